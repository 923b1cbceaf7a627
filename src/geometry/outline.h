// Fills flat outlines with triangles.
//
// Whatever the points' positions, the triangles' border is exactly the edges given, so a surface that is closed around
// the outline stays closed. Positions decide only whether the triangles also lie neatly side by side, and they do when
// the outline is free of crossings larger than the tolerance.
#ifndef BR_OUTLINE_H
#define BR_OUTLINE_H

#include "base/sort.h"
#include "geometry/surface.h"

typedef struct br_outline_node {
    double x, y;
    uint32_t point;
    uint32_t previous, next;
    uint32_t ring; // A node of the outer ring that this is part of. BRUNT_NONE for a loose hole, and once clipped.
} br_outline_node;

// Start from all zero but the arena, and keep it between outlines to reuse its memory.
typedef struct br_filler {
    br_arena *arena;
    br_edges edges;       // In: anticlockwise around solid, clockwise around holes, in any order.
    br_indices triangles; // Out: three points each.

    double tolerance;
    BR_ARRAY(br_outline_node) nodes;
    BR_ARRAY(br_ranked) holes, blockers;
    br_indices table, rings;
} br_filler;

// Returns false, with no triangles, if some point has more edges arriving than leaving.
bool br_fill_outline(br_filler *filler, const br_vec *points, br_vec normal, double tolerance);

// The same for an outline that exact arithmetic has made. It fails the arena if that does not close.
void br_fill_cut(br_filler *filler, const br_vec *points, br_vec normal, double tolerance);

// Cuts one ring of nodes into triangles. It is the second half of br_fill_outline.
void br_clip_ears(br_filler *filler, uint32_t start);

// Twice the area of abc, positive when it is anticlockwise.
static inline double br_turn(const br_outline_node *a, const br_outline_node *b, const br_outline_node *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static inline double br_gap_squared(const br_outline_node *a, const br_outline_node *b) {
    return (b->x - a->x) * (b->x - a->x) + (b->y - a->y) * (b->y - a->y);
}

#endif
