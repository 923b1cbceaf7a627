// Collision hulls for pieces.
#ifndef BR_HULLS_H
#define BR_HULLS_H

#include "brunt/fracture.h"
#include "fracture/fractured.h"
#include "geometry/decompose.h"

typedef struct br_hull_job {
    br_job *job;
    br_arena *keep;
    br_fractured *model;
    const brunt_fracture_def *def;

    // For each piece, the convex cell that holds all of it, or BRUNT_NONE. NULL if that is not known.
    const uint32_t *convex_cells;

    // If the model is the shards of one piece: its source, and which piece. Shards keep clear of its neighbours.
    const br_fractured *source;
    uint32_t source_piece;
} br_hull_job;

// Fits every piece that has no hull, and trims those hulls until none overlaps another piece's.
void br_fit_hulls(const br_hull_job *h);

// The second half of that. Only the pieces that are marked `fresh` change.
void br_part_hulls(const br_hull_job *h, const bool *fresh);

// Gives the piece a copy of the hulls, in one allocation.
void br_store_hulls(br_arena *arena, brunt_piece *piece, br_hull_room *const *hulls, uint32_t count);

#endif
