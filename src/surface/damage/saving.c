// A surface in an archive. What is large is stored only where it differs from the proxy's.
#include "base/random.h"
#include "brunt/state.h"
#include "physics/checks.h"
#include "surface/damage/damage.h"

uint64_t br_print_proxy(const void *asset) {
    const br_proxy *p = asset;
    const uint32_t counts[] = {p->point_count,    p->triangle_count,   p->block_count,
                               p->shown.map_size, p->shown.part_count, p->shown.pane_count};
    return br_mix_words(br_mix_words(0, counts, sizeof counts), &p->shown.bounds, sizeof p->shown.bounds);
}

static uint64_t print_tuning(const void *asset) {
    const br_proxy *p = asset;
    uint64_t hash = p->vehicle_tuning;
    for (uint32_t i = 0; i < p->shown.pane_count; i++)
        hash = br_mix(hash + p->panes[i].substance);
    return hash;
}

const brunt_proxy *br_kept_proxy(br_archive *a, const brunt_proxy *proxy) {
    return br_kept_asset(a, proxy,
                         (br_asset_list){a->def->proxies, a->def->proxy_count, br_print_proxy, print_tuning, "proxy"});
}

static void keep_place(br_archive *a, br_damage *d) {
    BR_KEEP(a, d->pose, d->last_pose, d->has_moved, d->shape, d->loading_steps);
    for (br_placed_part *part = d->parts; part < d->parts + d->p->shown.part_count; part++)
        BR_KEEP(a, part->pose, part->last_pose, part->is_fixed, part->is_hidden);
}

static void refit(br_damage *d) {
    const br_proxy *p = d->p;
    for (uint32_t i = 0; i < p->shingle_trees.item_count; i++) {
        d->shingle_trees.boxes[i] = br_shingle_box(p, d->net.points, &p->shingles[i]);
        d->bent.discs[i].radius = BR_STALE_DISC;
    }
    for (uint32_t part = 0; part < p->shown.part_count; part++) {
        br_refit_tree(&d->shingle_trees, part);
        br_refit_tree(&d->block_trees, part);
    }
}

static void keep_shape(br_archive *a, br_damage *d) {
    const br_proxy *p = d->p;
    if (a->is_loading)
        br_need_own_shape(d);
    br_keep_changes(a, d->bent.points, p->net.points, p->point_count * sizeof *d->bent.points, true);
    br_keep_changes(a, d->block_trees.boxes, p->block_trees.boxes, p->block_count * sizeof(brunt_box), true);
    for (uint32_t i = 0; i < p->point_count; i++)
        br_expect(a, br_check_vector(br_narrow(br_load(d->bent.points[i].at)), "point", NULL), "surface");
    BR_KEEP_BELOW(a, d->bent.cursor, p->block_count ? p->block_count : 1);
    BR_KEEP(a, d->shown.pending);
    for (uint32_t i = 0; d->shown.pending && i < p->block_count; i++)
        d->bent.blocks[i] = (uint8_t)br_kept_below(a, d->bent.blocks[i], BR_WAITING + 1, "surface");
    if (a->is_loading)
        refit(d);
}

// A host has none of the map after a load, so all of it counts as changed.
static void keep_map(br_archive *a, br_damage *d) {
    uint32_t side = d->p->shown.map_size;
    size_t bytes = (size_t)BR_MAP_CHANNELS * side * side;
    br_need_map(d);
    uint8_t *blank = BR_NEW(a->arena, uint8_t, bytes);
    br_clear_map(blank, side);
    br_keep_changes(a, d->pixels, blank, bytes, false);
    br_free(a->arena, blank);
    d->shown.marks.pixels = d->pixels;
    if (a->is_loading)
        d->dirty[0] = (br_texel_span){{0, 0}, {side, side}};
}

static void keep_holes(br_archive *a, br_damage *d) {
    BR_KEEP(a, d->holes_made);
    if (!d->holes_made)
        return;
    br_need_holes(d);
    d->shown.marks.holes = d->holes;
    d->shown.marks.hole_count = d->holes_made < BRUNT_MAX_HOLES ? d->holes_made : BRUNT_MAX_HOLES;
    for (brunt_hole *h = d->holes; h < d->holes + d->shown.marks.hole_count; h++) {
        BR_KEEP(a, h->position, h->radius, h->normal, h->coat, h->bore, h->seed);
        br_expect(a, h->coat >= 0 && h->coat <= UINT8_MAX && h->seed >= 0 && h->seed <= UINT16_MAX, "hole");
    }
}

void br_keep_surface(br_archive *a, br_damage *d) {
    brunt_marks *marks = &d->shown.marks;
    keep_place(a, d);
    if (br_kept_flag(a, d->bent.points))
        keep_shape(a, d);
    if (br_kept_flag(a, marks->pixels))
        keep_map(a, d);
    keep_holes(a, d);
    BR_KEEP_BELOW(a, marks->paint_count, BRUNT_MAX_PAINTS + 1);
    br_keep_floats(a, marks->paints, marks->paint_count * sizeof *marks->paints);
    BR_KEEP(a, marks->gone, marks->dissolve, d->shown.version, d->shown.sensor_visits, d->followed_updates);
    for (int view = 0; view < BR_VIEWS; view++)
        BR_KEEP(a, d->evaluations[view]);
    if (a->is_loading)
        br_measure_reach(d);
}
