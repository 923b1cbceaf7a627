// One character's live wounds.
#include "physics/checks.h"
#include "surface/wound.h"

#include <string.h>

_Static_assert(sizeof(br_wound_texels) == sizeof(float[4 * BRUNT_WOUND_TEXELS]), "The shader reads it as texels.");

#define LATEST 1e12 // s

static void fill(void *owner, const void *given) {
    br_wound_list *list = owner;
    const brunt_figure *figure = given;
    list->masks = BR_ZEROED(&list->arena, uint64_t, figure->bone_count);
    list->shown = (brunt_wounds){figure, 0, &list->texels->a.x, list->masks};
}

brunt_wounds *brunt_wounds_create(const brunt_figure *figure, const brunt_allocator *allocator, brunt_error *error) {
    return br_check_given(figure, "figure", error)
               ? (brunt_wounds *)BR_BUILD_OWNER(br_wound_list, allocator, fill, figure, error)
               : NULL;
}

void brunt_wounds_destroy(brunt_wounds *wounds) {
    if (wounds)
        br_close_owner(&((br_wound_list *)wounds)->arena);
}

static void drop(br_wound_list *list, uint32_t place) {
    uint64_t others = ~((uint64_t)1 << place);
    for (uint32_t i = 0; i < list->shown.figure->bone_count; i++)
        list->masks[i] &= others;
    list->live &= others;
    list->shown.count--;
}

void br_settle_wound(br_wound_list *list, uint32_t place, const brunt_wound_def *def, double time) {
    uint16_t bones[BRUNT_MAX_BONES];
    br_vec size = br_bounds_size(br_wound_bounds(def));
    for (uint32_t i = br_wound_bones(br_figure_of(list->shown.figure), def, bones); i-- > 0;)
        list->masks[bones[i]] |= (uint64_t)1 << place;
    list->live |= (uint64_t)1 << place;
    list->shown.count++;
    list->defs[place] = *def;
    list->times[place] = time;
    list->areas[place] = (float)br_dot(size, size);
    list->texels[place] = br_wound_at(def, 0);
}

static bool can_join(const brunt_wound_def *old, const brunt_wound_def *def) {
    double reach = old->radius * old->spread;
    return old->spot.bone == def->spot.bone && old->stain == def->stain && old->shape == BRUNT_WOUND_SPHERE &&
           def->shape == BRUNT_WOUND_SPHERE &&
           br_distance_squared(br_widen(old->spot.position), br_widen(def->spot.position)) <
               reach * reach * old->damage;
}

// The old one stays where it is, takes on the other's area, and is fresh again but for having spread already.
static uint32_t join(br_wound_list *list, uint32_t place, const brunt_wound_def *def, double time) {
    const double most_damage = 16;
    brunt_wound_def both = list->defs[place];
    double ratio = def->radius / both.radius, added = def->damage * ratio * ratio;
    both.damage = (float)br_max(both.damage, br_min(both.damage + added / 2, most_damage));
    time -= br_clamp(time - list->times[place], 0, br_min(both.flow, both.healing / 4));
    drop(list, place);
    br_settle_wound(list, place, &both, time);
    list->shown.merged++;
    return place;
}

static uint32_t least_important(const br_wound_list *list, double time) {
    const double ageing = 30; // s, over which one comes to count half as much
    uint32_t least = 0;
    double lowest = INFINITY;
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        double age = br_max(time - list->times[i], 0);
        double importance = age < list->defs[i].healing ? list->areas[i] / (1 + age / ageing) : 0;
        least = importance < lowest ? i : least;
        lowest = br_min(importance, lowest);
    }
    return least;
}

uint32_t brunt_wounds_add(brunt_wounds *wounds, const brunt_wound_def *def, double time, brunt_error *error) {
    br_wound_list *list = (br_wound_list *)wounds;
    brunt_wound_def full;
    if (!br_check_given(wounds, "list of wounds", error) || !br_check_range(time, -LATEST, LATEST, "time", error) ||
        !br_read_wound(br_figure_of(wounds->figure), &full, def, error))
        return BRUNT_NONE;
    uint32_t place = 0;
    if (wounds->count == BRUNT_MAX_WOUNDS) {
        for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++)
            if (list->masks[full.spot.bone] >> i & 1 && can_join(&list->defs[i], &full))
                return join(list, i, &full, time);
        drop(list, place = least_important(list, time));
        wounds->recycled++;
    }
    while (list->live >> place & 1)
        place++;
    br_settle_wound(list, place, &full, time);
    return place;
}

const brunt_wound_def *brunt_wounds_get(const brunt_wounds *wounds, uint32_t place) {
    const br_wound_list *list = (const br_wound_list *)wounds;
    return list && place < BRUNT_MAX_WOUNDS && list->live >> place & 1 ? &list->defs[place] : NULL;
}

void brunt_wounds_clear(brunt_wounds *wounds) {
    br_wound_list *list = (br_wound_list *)wounds;
    if (!list)
        return;
    memset(list->masks, 0, wounds->figure->bone_count * sizeof *list->masks);
    list->live = wounds->count = wounds->merged = wounds->recycled = 0;
}

void brunt_wounds_update(brunt_wounds *wounds, double time) {
    br_wound_list *list = (br_wound_list *)wounds;
    for (uint32_t i = 0; list && fabs(time) <= LATEST && i < BRUNT_MAX_WOUNDS && list->live >> i; i++) {
        if (!(list->live >> i & 1))
            continue;
        if (time - list->times[i] < list->defs[i].healing)
            list->texels[i] = br_wound_at(&list->defs[i], time - list->times[i]);
        else
            drop(list, i);
    }
}
