#include "geometry/arrangement.h"

#include "base/map.h"
#include "geometry/exact.h"

// In nudged units: what rounding can do to a new point's place, and to a dot product with it.
static const double ROUGH_ERROR = 4;
// A side that is this many times its error places a stop far more finely than the shake keeps stops apart.
static const double ACCURATE_ENOUGH = 0x1p38;

static double side_of(const br_arrangement *a, uint32_t triangle, uint32_t point) {
    br_vec c[3];
    br_nudged_corners(a->surface, a->nudged.at, triangle, c);
    return br_exact_side(c[0], c[1], c[2], a->nudged.at[point]);
}

static uint32_t add_point_between(br_arrangement *a, uint32_t from, uint32_t to, double along) {
    BR_PUSH(a->arena, a->nudged, br_lerp(a->nudged.at[from], a->nudged.at[to], along));
    return br_add_point(a->surface, br_lerp(a->surface->points.at[from], a->surface->points.at[to], along));
}

static void add_edge_stop(br_arrangement *a, br_seam_end end) {
    uint32_t from = br_from(a->surface, end.half), to = br_to(a->surface, end.half);
    double start = side_of(a, end.triangle, from), along = start / (start - side_of(a, end.triangle, to));
    br_stop stop = {end.half, add_point_between(a, from, to, along), start > 0 ? 1 : -1, along};
    BR_PUSH(a->arena, a->on_edges.list, stop);
}

static void place_seam_ends(br_arrangement *a) {
    br_map points = br_map_make(a->arena, a->seams.list.count);
    a->seam_ends = BR_NEW(a->arena, uint32_t, 2 * (size_t)a->seams.list.count);
    for (uint32_t i = 0; i < 2 * a->seams.list.count; i++) {
        br_seam_end end = a->seams.list.at[i / 2].ends[i % 2];
        if (end.triangle == BRUNT_NONE) {
            a->seam_ends[i] = br_from(a->surface, end.half);
            continue;
        }
        a->seam_ends[i] = br_map_claim(&points, br_key(end.half, end.triangle), a->surface->points.count);
        if (a->seam_ends[i] == a->surface->points.count)
            add_edge_stop(a, end);
    }
}

typedef struct plane {
    uint32_t triangle;
    br_vec origin, normal;
    double error; // Bounds that of a rough side, for any nudged point, old or new.
} plane;

static plane plane_of(const br_arrangement *a, uint32_t triangle) {
    br_vec c[3];
    br_nudged_corners(a->surface, a->nudged.at, triangle, c);
    br_vec u = br_sub(c[1], c[0]), v = br_sub(c[2], c[0]);
    return (plane){triangle, c[0], br_cross(u, v), ROUGH_ERROR * br_dot(br_cross_size(u, v), br_splat(1))};
}

static double rough_side(const br_arrangement *a, const plane *p, uint32_t point) {
    return br_dot(p->normal, br_sub(a->nudged.at[point], p->origin));
}

// A new point's own coordinates are rounded, so near the plane its side is blended from those of its edge's ends.
static double side_of_end(const br_arrangement *a, const plane *p, uint32_t point) {
    double rough = rough_side(a, p, point);
    if (fabs(rough) > ACCURATE_ENOUGH * p->error)
        return rough;
    if (point - a->first_new >= a->on_edges.list.count)
        return side_of(a, p->triangle, point);
    const br_stop *stop = &a->on_edges.list.at[point - a->first_new];
    return (1 - stop->along) * side_of(a, p->triangle, br_from(a->surface, stop->track)) +
           stop->along * side_of(a, p->triangle, br_to(a->surface, stop->track));
}

static bool seam_clearly_misses(const br_arrangement *a, uint32_t seam, const plane *p) {
    double start = rough_side(a, p, a->seam_ends[2 * seam]), end = rough_side(a, p, a->seam_ends[2 * seam + 1]);
    return br_min(start, end) > p->error || br_max(start, end) < -p->error;
}

static bool seam_meets_plane(const br_arrangement *a, uint32_t seam, const plane *p, br_stop *stop) {
    double start = side_of_end(a, p, a->seam_ends[2 * seam]), end = side_of_end(a, p, a->seam_ends[2 * seam + 1]);
    if (start == 0 || end == 0 || (start > 0) == (end > 0))
        return false;
    *stop = (br_stop){.track = seam, .step = start > 0 ? 1 : -1, .along = start / (start - end)};
    return true;
}

// Seam i is that of the two triangles other than triangle i. Where all three meet, each passes the third's plane.
static void test_triple(br_arrangement *a, const uint32_t triangles[3], const uint32_t seams[3]) {
    const uint32_t *ends = a->seam_ends;
    for (int k = 0; k < 4; k++)
        if (ends[2 * seams[0] + k / 2] == ends[2 * seams[1] + k % 2])
            return; // Seams that share an end meet nowhere else.
    br_stop stops[3];
    plane planes[3];
    for (int i = 0; i < 3; i++) {
        planes[i] = plane_of(a, triangles[i]);
        if (seam_clearly_misses(a, seams[i], &planes[i]))
            return;
    }
    for (int i = 0; i < 3; i++)
        if (!seam_meets_plane(a, seams[i], &planes[i], &stops[i]))
            return;
    uint32_t point = add_point_between(a, a->seam_ends[2 * seams[0]], a->seam_ends[2 * seams[0] + 1], stops[0].along);
    for (int i = 0; i < 3; i++) {
        stops[i].point = point;
        BR_PUSH(a->arena, a->on_seams.list, stops[i]);
    }
}

static void place_triple_points(br_arrangement *a) {
    br_map seam_of_pair = br_map_make(a->arena, a->seams.list.count);
    const br_seam *seams = a->seams.list.at;
    for (uint32_t i = 0; i < a->seams.list.count; i++)
        br_map_claim(&seam_of_pair, br_key(seams[i].triangles[0], seams[i].triangles[1]), i);
    for (uint32_t i = 0; i < a->seams.list.count; i++) {
        // Third triangles are sought among the partners of whichever of the two has fewer.
        uint32_t quiet = seams[i].triangles[0], busy = seams[i].triangles[1];
        if (br_group_size(a->seams_of_triangle, quiet) > br_group_size(a->seams_of_triangle, busy))
            BR_SWAP(uint32_t, quiet, busy);
        for (uint32_t k = 0; k < br_group_size(a->seams_of_triangle, quiet); k++) {
            uint32_t item = br_group_items(a->seams_of_triangle, quiet)[k],
                     third = seams[item / 2].triangles[!(item % 2)];
            uint32_t closing =
                third > seams[i].triangles[1] ? br_map_find(&seam_of_pair, br_key(busy, third)) : BRUNT_NONE;
            if (closing != BRUNT_NONE)
                test_triple(a, (uint32_t[]){third, busy, quiet}, (uint32_t[]){i, item / 2, closing});
        }
    }
}

static void sort_stops(br_arena *arena, br_stops *stops, uint32_t track_count) {
    br_ranked *order = BR_NEW(arena, br_ranked, stops->list.count);
    const uint32_t *tracks = stops->list.count ? &stops->list.at->track : NULL;
    stops->by_track = br_group_by(arena, tracks, sizeof(br_stop), stops->list.count, track_count);
    for (uint32_t track = 0; track < track_count; track++) {
        uint32_t count = br_group_size(stops->by_track, track), *items = br_group_items(stops->by_track, track);
        for (uint32_t i = 0; i < count; i++)
            order[i] = (br_ranked){stops->list.at[items[i]].along, items[i]};
        br_sort_ranked(arena, order, count);
        for (uint32_t i = 0; i < count; i++)
            items[i] = order[i].item;
    }
}

br_arrangement br_arrange(br_arena *arena, br_surface *s, const br_links *links, const br_bvh *bvh, br_seams seams) {
    br_arrangement a = {.arena = arena,
                        .surface = s,
                        .twins = links->twins,
                        .seams = seams,
                        .nudged = {seams.nudged, s->points.count, s->points.count},
                        .first_new = s->points.count,
                        .consistent = true};
    uint32_t *triangles = BR_NEW(arena, uint32_t, 2 * (size_t)seams.list.count);
    for (uint32_t i = 0; i < 2 * seams.list.count; i++)
        triangles[i] = seams.list.at[i / 2].triangles[i % 2];
    a.seams_of_triangle = br_group(arena, triangles, 2 * seams.list.count, s->triangles.count);
    place_seam_ends(&a);
    place_triple_points(&a);
    sort_stops(arena, &a.on_edges, 3 * s->triangles.count);
    sort_stops(arena, &a.on_seams, seams.list.count);
    br_find_depths(&a, bvh);
    return a;
}
