#include "geometry/halve.h"

// The new point on the edge from a kept point to a lost one.
static uint32_t cut_edge(br_halver *h, const br_patch *whole, uint32_t from, uint32_t to, br_patch *kept) {
    for (uint32_t i = h->first_cuts.at[from]; i != BRUNT_NONE; i = h->cuts.at[i].next)
        if (h->cuts.at[i].to == to)
            return h->cuts.at[i].point;
    double start = h->heights.at[from], end = h->heights.at[to];
    BR_PUSH(h->arena, h->cuts, (br_edge_cut){to, kept->points.count, h->first_cuts.at[from]});
    h->first_cuts.at[from] = h->cuts.count - 1;
    BR_PUSH(h->arena, kept->points, br_lerp(whole->points.at[from], whole->points.at[to], start / (start - end)));
    return kept->points.count - 1;
}

static void add_triangle(br_halver *h, br_patch *kept, uint32_t a, uint32_t b, uint32_t c) {
    BR_RESERVE(h->arena, kept->corners, 3);
    kept->corners.at[kept->corners.count++] = a;
    kept->corners.at[kept->corners.count++] = b;
    kept->corners.at[kept->corners.count++] = c;
}

static void sort_points(br_halver *h, const br_patch *whole, br_plane plane, br_patch *kept) {
    uint32_t count = whole->points.count;
    BR_RESIZE(h->arena, h->heights, count);
    BR_RESIZE(h->arena, h->numbers, count);
    BR_RESIZE(h->arena, h->first_cuts, count);
    BR_RESERVE(h->arena, kept->points, count);
    for (uint32_t p = 0; p < count; p++) {
        h->heights.at[p] = br_dot(plane.normal, whole->points.at[p]) - plane.offset;
        h->first_cuts.at[p] = BRUNT_NONE;
        h->numbers.at[p] = h->heights.at[p] < 0 ? kept->points.count : BRUNT_NONE;
        kept->points.at[kept->points.count] = whole->points.at[p];
        kept->points.count += h->heights.at[p] < 0;
    }
}

void br_halve(br_halver *h, const br_patch *whole, br_plane plane, bool lid, br_patch *kept) {
    kept->points.count = kept->corners.count = h->cuts.count = 0;
    sort_points(h, whole, plane, kept);
    const uint32_t *numbers = h->numbers.at, hub = kept->points.count;
    for (uint32_t first = 0; first < whole->corners.count; first += 3) {
        const uint32_t *t = whole->corners.at + first;
        uint32_t polygon[4], count = 0, leaves = hub, enters = hub;
        for (int k = 0; k < 3; k++) {
            uint32_t from = t[k], to = t[k == 2 ? 0 : k + 1];
            if (numbers[from] != BRUNT_NONE)
                polygon[count++] = numbers[from];
            if (numbers[from] != BRUNT_NONE && numbers[to] == BRUNT_NONE)
                polygon[count++] = leaves = cut_edge(h, whole, from, to, kept);
            else if (numbers[from] == BRUNT_NONE && numbers[to] != BRUNT_NONE)
                polygon[count++] = enters = cut_edge(h, whole, to, from, kept);
        }
        for (uint32_t k = 2; k < count; k++)
            add_triangle(h, kept, polygon[0], polygon[k - 1], polygon[k]);
        if (lid && leaves != hub && enters != hub)
            add_triangle(h, kept, hub, enters, leaves);
    }
}
