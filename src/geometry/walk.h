// A straight walk over a triangle mesh: at each edge the next triangle is unfolded into the plane of the last.
#ifndef BR_WALK_H
#define BR_WALK_H

#include "base/vec.h"

// Four floats wide, for SIMD. The last is 0.
typedef struct br_point4 {
    float at[4];
} br_point4;

// Half-edge 3t + k runs from corner k of triangle t to the next. Its twin runs back along it, or is BRUNT_NONE.
typedef struct br_net {
    const br_point4 *points;
    const uint32_t *corners, *twins;
} br_net;

static inline void br_net_corners(const br_net *net, uint32_t triangle, br_vec corners[3]) {
    for (size_t k = 0; k < 3; k++)
        corners[k] = br_load(net->points[net->corners[3 * (size_t)triangle + k]].at);
}

// Twice the triangle's area, along its normal.
static inline br_vec br_net_vector(const br_net *net, uint32_t triangle) {
    br_vec c[3];
    br_net_corners(net, triangle, c);
    return br_area_vector(c[0], c[1], c[2]);
}

typedef struct br_walker {
    uint32_t triangle;
    double weights[3];
    br_vec way; // It is laid into the triangle at the start.
} br_walker;

// Any edge may be crossed.
#define BR_ANY_TURN (-2.0)

// Returns what is left of the distance. It stops at an open edge, and at one where the cosine between the two normals
// is below `sharpest`.
double br_walk(const br_net *net, br_walker *walker, double distance, double sharpest);

#endif
