// Divides one wall of a blade into small, well-shaped triangles.
//
// An edge is split at its middle, and whether it is split depends on its two ends alone. So walls that share an edge
// divide it alike, to the bit, without knowing of each other.
#ifndef BR_REFINE_H
#define BR_REFINE_H

#include "base/array.h"
#include "base/vec.h"

typedef struct br_wall_point {
    br_vec at;
    br_vec moves[2]; // Carried along, and mixed at each split.
} br_wall_point;

// Must give the same answer whichever end comes first.
typedef bool br_wanted_fn(const void *context, br_vec middle, double length);

// Start from all zero but the first five fields, and keep it between walls to reuse its memory.
typedef struct br_refiner {
    br_arena *arena;
    double longest, grain; // m
    br_wanted_fn *wanted;  // Whether an edge that is over `longest` is worth splitting.
    const void *context;

    BR_ARRAY(br_wall_point) points; // In and out
    br_indices corners;             // In and out: three for each triangle.

    br_indices twins, unchecked, first_out, next_out;
    BR_ARRAY(bool) settled;
    size_t flips_left;
} br_refiner;

// With `border_only` the wall just keeps up with its neighbours.
void br_refine_wall(br_refiner *r, bool border_only);

#endif
