// Quick, inexact cuts of a small mesh by a plane. They serve collision shapes, and never what is seen.
#ifndef BR_HALVE_H
#define BR_HALVE_H

#include "geometry/surface.h"

typedef struct br_plane {
    br_vec normal;
    double offset; // Of the plane along the normal.
} br_plane;

typedef struct br_patch {
    br_points points;
    br_indices corners; // Three for each triangle.
} br_patch;

typedef struct br_edge_cut {
    uint32_t to, point, next;
} br_edge_cut;

// Start from all zero but the arena, and keep it between cuts to reuse its memory.
typedef struct br_halver {
    br_arena *arena;
    BR_ARRAY(double) heights;
    br_indices numbers, first_cuts;
    BR_ARRAY(br_edge_cut) cuts;
} br_halver;

// Replaces `kept` by the part of `whole` that is behind the plane. `lid` closes the cut, and is for convex meshes.
void br_halve(br_halver *h, const br_patch *whole, br_plane plane, bool lid, br_patch *kept);

#endif
