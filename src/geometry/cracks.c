// Open edges that lie on other open edges: hairline cracks and T-junctions.
#include "geometry/mend.h"

#include "base/sets.h"
#include "geometry/bvh.h"

// In grains: about a hundred-thousandth of the model, which covers files written with six digits.
static const double CRACK_WIDTH = 16;

typedef struct crack_search {
    br_surface *surface;
    br_arena *scratch;
    double width;
    br_indices halves;
    uint32_t *sets;
    uint32_t welds;
    br_splits splits;
} crack_search;

static void visit_open_edge_pairs(crack_search *search, const br_links *links, br_pair_fn *visit) {
    const br_surface *s = search->surface;
    search->halves.count = 0;
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++)
        if (links->twins[half] == BRUNT_NONE)
            BR_PUSH(search->scratch, search->halves, half);
    brunt_box *boxes = BR_NEW(search->scratch, brunt_box, search->halves.count);
    for (uint32_t i = 0; i < search->halves.count; i++) {
        br_vec from = s->points.at[br_from(s, search->halves.at[i])], to = s->points.at[br_to(s, search->halves.at[i])];
        boxes[i] = br_box_of(br_bounds_pad(br_bounds_add((br_bounds){from, from}, to), search->width));
    }
    br_bvh bvh = br_bvh_build(search->scratch, boxes, search->halves.count);
    br_bvh_visit_pairs(&bvh, (br_bvh_pair){0, 0}, visit, search);
}

static void weld_close_ends(void *context, uint32_t a, uint32_t b) {
    crack_search *search = context;
    const br_surface *s = search->surface;
    uint32_t first = search->halves.at[a], second = search->halves.at[b];
    for (int i = 0; i < 4; i++) {
        uint32_t p = i / 2 ? br_to(s, first) : br_from(s, first), q = i % 2 ? br_to(s, second) : br_from(s, second);
        if (br_distance_squared(s->points.at[p], s->points.at[q]) <= search->width * search->width)
            search->welds += br_sets_join(search->sets, p, q);
    }
}

// Splits `half` at the ends of `other`, if that runs back along it.
static void split_at_ends(crack_search *search, uint32_t half, uint32_t other) {
    const br_surface *s = search->surface;
    br_vec start = s->points.at[br_from(s, half)], edge = br_sub(s->points.at[br_to(s, half)], start);
    uint32_t ends[2] = {br_from(s, other), br_to(s, other)};
    br_vec back = br_sub(s->points.at[ends[1]], s->points.at[ends[0]]);
    double length = br_length(edge), shorter = br_min(length, br_length(back));
    if (br_dot(edge, back) >= 0 || br_length(br_cross(br_unit(edge), br_unit(back))) * shorter > 2 * search->width)
        return;
    for (int i = 0; i < 2; i++) {
        br_vec offset = br_sub(s->points.at[ends[i]], start);
        double along = br_dot(offset, edge) / length;
        bool between = along > search->width && along < length - search->width;
        if (between && br_length(br_cross(offset, edge)) <= search->width * length &&
            ends[i] != br_to(s, br_next(half)))
            BR_PUSH(search->scratch, search->splits, (br_split){half, ends[i], along / length});
    }
}

static void find_t_junctions(void *context, uint32_t a, uint32_t b) {
    crack_search *search = context;
    split_at_ends(search, search->halves.at[a], search->halves.at[b]);
    split_at_ends(search, search->halves.at[b], search->halves.at[a]);
}

void br_close_cracks(br_surface *s, br_links *links, brunt_mesh_report *report) {
    crack_search search = {.surface = s, .scratch = br_arena_open(s->arena), .width = CRACK_WIDTH * s->grain};
    search.sets = br_sets_make(search.scratch, s->points.count);
    visit_open_edge_pairs(&search, links, weld_close_ends);
    if (search.welds) {
        report->repairs[BRUNT_REPAIR_WELDED_VERTICES] = search.welds;
        report->repairs[BRUNT_REPAIR_DEGENERATE_TRIANGLES] += br_merge_points(s, search.sets);
        br_link(s, links);
    }
    visit_open_edge_pairs(&search, links, find_t_junctions);
    if (search.splits.count) {
        uint32_t before = s->triangles.count;
        br_split_edges(s, search.splits);
        report->repairs[BRUNT_REPAIR_T_JUNCTIONS] = s->triangles.count > before ? s->triangles.count - before : 0;
        br_link(s, links);
    }
    br_arena_close(search.scratch);
}
