// Seams cut up where they meet edges and each other, and which stretches lie on the outside of the whole solid.
//
// A stretch's depth is the winding number just in front of it: how many solids it is buried in. Those of depth 0
// outline the part of each triangle that the union keeps.
#ifndef BR_ARRANGEMENT_H
#define BR_ARRANGEMENT_H

#include "geometry/seams.h"

// A new point, and how the depth changes on passing it along the edge or seam that it is listed for.
typedef struct br_stop {
    uint32_t track; // The lower half-edge of an edge, or a seam.
    uint32_t point;
    int step;
    double along;
} br_stop;

typedef struct br_stops {
    BR_ARRAY(br_stop) list;
    br_groups by_track; // Each in order along its track.
} br_stops;

typedef struct br_arrangement {
    br_arena *arena;
    br_surface *surface;
    const uint32_t *twins;
    br_seams seams;
    br_groups seams_of_triangle; // Items are 2 * seam + the triangle's place in it.

    br_points nudged;    // For all points, old and new.
    uint32_t first_new;  // The point of edge stop 0; the rest follow in order.
    uint32_t *seam_ends; // Two points for each seam.
    br_stops on_edges, on_seams;
    int *edge_depths, *seam_depths; // At the start of each track.
    bool consistent;
} br_arrangement;

// Adds the new points to the surface. If the result is not `consistent`, drop them and try another nudge.
br_arrangement br_arrange(br_arena *arena, br_surface *s, const br_links *links, const br_bvh *bvh, br_seams seams);

// The second half of br_arrange.
void br_find_depths(br_arrangement *a, const br_bvh *bvh);

static inline const br_stop *br_stop_on(const br_stops *stops, uint32_t track, uint32_t i) {
    return &stops->list.at[br_group_items(stops->by_track, track)[i]];
}

#endif
