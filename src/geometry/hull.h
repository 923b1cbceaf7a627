// Convex hulls within a budget of points.
#ifndef BR_HULL_H
#define BR_HULL_H

#include "base/array.h"
#include "base/vec.h"

typedef struct br_hull_point {
    br_vec at; // On an integer grid.
    uint32_t next_outside;
    uint32_t new_face; // While a corner is added: the new face whose outer edge starts here.
} br_hull_point;

typedef struct br_hull_face {
    br_vec normal; // Unit length
    double offset;
    double doubt;           // Bounds the error of a height that is found from those two.
    double furthest_height; // Of the points outside it, or 0 if there is none.
    uint32_t points[3];
    uint32_t neighbours[3]; // Across the edge from each point.
    uint32_t first_outside, furthest;
    bool gone;
} br_hull_face;

// Start from all zero but the arena, and keep it between hulls to reuse its memory.
typedef struct br_huller {
    br_arena *arena;
    br_indices corners;   // Out: which of the given points the hull uses.
    br_indices triangles; // Out: three indices into `corners` each.

    double least_height;
    BR_ARRAY(br_hull_point) points;
    BR_ARRAY(br_hull_face) faces;
    br_indices visible, live;
} br_huller;

// Adds the furthest point first, so a hull that runs out of budget misses as little as it can. Points that all lie in
// one plane give no hull. A point may be left out if it is outside by under `slack`, a share of the hull's length.
void br_make_hull(br_huller *huller, const br_vec *points, uint32_t count, uint32_t budget, double slack);

#endif
