// A character's compact state: its wounds, oldest first.
#include "base/packet.h"
#include "brunt/compact.h"
#include "physics/checks.h"
#include "surface/wound.h"

#define TICKS_PER_SECOND 4.0
#define LATEST 1e12 // s
#define MARGIN 0.05 // Of the figure's size, by which a wound may lie outside its bounds.
#define MOST_AMOUNT 1e3f
enum { TIME_BITS = 22, PLACE_BITS = 11, NORMAL_BITS = 6, DOWN_BITS = 5, CORNER_BITS = 7, REACHES = 8 };

typedef struct keeping {
    br_wound_list *list;
    double now;
} keeping;

static float pack_unless_usual(br_packet *p, float value, float usual) {
    return br_pack_bits(p, value != usual, 1) ? br_pack_amount(p, value) : usual;
}

// They lie in a cube about the spot, which is halved for as long as it holds them.
static void pack_corners(br_packet *p, brunt_wound_def *def, br_vec middle, double size) {
    uint32_t count = def->shape == BRUNT_WOUND_QUAD ? 3 : def->shape == BRUNT_WOUND_CAPSULE, halvings = 0;
    double reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        br_vec offset = br_abs(br_sub(br_widen(def->corners[i]), middle));
        reach = br_max(reach, br_max(offset.x, br_max(offset.y, offset.z)));
    }
    while (halvings + 1 < REACHES && size / (2u << halvings) >= reach)
        halvings++;
    halvings = count ? br_pack_below(p, halvings, REACHES) : 0;
    for (uint32_t i = 0; i < count; i++)
        def->corners[i] =
            br_pack_within(p, def->corners[i], br_bounds_about(middle, br_splat(size / (1u << halvings))), CORNER_BITS);
}

static void pack_def(br_packet *p, const brunt_figure *figure, brunt_wound_def *def) {
    const brunt_wound_def usual = brunt_wound_def_default();
    brunt_spot *spot = &def->spot;
    spot->bone = br_pack_below(p, spot->bone, figure->bone_count);
    spot->triangle = BRUNT_NONE;
    spot->position = br_pack_within(p, spot->position,
                                    br_bounds_pad(br_bounds_of(figure->bounds), MARGIN * figure->size), PLACE_BITS);
    spot->normal = br_pack_direction(p, spot->normal, NORMAL_BITS);
    def->down = br_pack_direction(p, def->down, DOWN_BITS);
    def->shape = br_pack_below(p, def->shape, BRUNT_WOUND_STAMP + 1);
    def->stain = br_pack_below(p, def->stain, BRUNT_STAINS);
    def->stamp = def->shape == BRUNT_WOUND_STAMP ? br_pack_number(p, def->stamp, 2) : 0;
    pack_corners(p, def, br_widen(spot->position), figure->size);
    def->radius = fminf(br_pack_amount(p, def->radius), MOST_AMOUNT);
    def->damage = fminf(pack_unless_usual(p, def->damage, usual.damage), MOST_AMOUNT);
    def->spread = fminf(pack_unless_usual(p, def->spread, usual.spread), MOST_AMOUNT);
    def->run = fminf(pack_unless_usual(p, def->run, usual.run), MOST_AMOUNT);
    def->dent = fminf(pack_unless_usual(p, def->dent, usual.dent), MOST_AMOUNT);
    def->flow = pack_unless_usual(p, def->flow, usual.flow);
    def->drying = pack_unless_usual(p, def->drying, usual.drying);
    def->healing = pack_unless_usual(p, def->healing, usual.healing);
}

static uint32_t oldest_of(const br_wound_list *list, uint64_t places) {
    uint32_t oldest = BRUNT_NONE;
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++)
        if (places >> i & 1 && (oldest == BRUNT_NONE || list->times[i] < list->times[oldest]))
            oldest = i;
    return oldest;
}

static void keep(br_packet *p, void *context) {
    const keeping *k = context;
    const brunt_figure *figure = k->list->shown.figure;
    uint64_t left = p->in ? 0 : k->list->live;
    if (p->stores)
        brunt_wounds_clear(&k->list->shown);
    for (uint32_t count = 0; br_pack_item(p, left); count++) {
        uint32_t place = oldest_of(k->list, left);
        brunt_wound_def def = left ? k->list->defs[place] : brunt_wound_def_default();
        double time = br_pack_time(p, left ? k->list->times[place] : 0, k->now, TICKS_PER_SECOND, TIME_BITS);
        left &= left ? ~((uint64_t)1 << place) : 0;
        def.run = br_length(br_widen(def.down)) > 0 ? def.run : 0;
        pack_def(p, figure, &def);
        p->is_damaged |=
            count == BRUNT_MAX_WOUNDS || !br_read_wound(br_figure_of(figure), &(brunt_wound_def){0}, &def, NULL);
        if (p->stores)
            br_settle_wound(k->list, count, &def, time);
    }
}

static br_packing packing_of(keeping *k) {
    return (br_packing){BR_PACKET_WOUNDS, br_print_figure(k->list->shown.figure), keep, k};
}

size_t brunt_wounds_save_damage(const brunt_wounds *wounds, void *bytes, size_t capacity, brunt_error *error) {
    keeping k = {(br_wound_list *)wounds};
    return br_check_given(wounds, "list of wounds", error) ? br_save_packet(packing_of(&k), bytes, capacity, error) : 0;
}

bool brunt_wounds_load_damage(brunt_wounds *wounds, double time, const void *bytes, size_t size, brunt_error *error) {
    keeping k = {(br_wound_list *)wounds, time};
    return br_check_given(wounds, "list of wounds", error) && br_check_range(time, -LATEST, LATEST, "time", error) &&
           br_load_packet(packing_of(&k), bytes, size, error);
}
