// Joins the vertices of a mesh that have exactly one position.
#ifndef BR_WELD_H
#define BR_WELD_H

#include "geometry/surface.h"

// Start from all zero, and keep it between meshes to reuse its memory.
typedef struct br_welder {
    br_indices numbers; // Out: each vertex's point.
    br_indices table;
} br_welder;

// Replaces `points`. The positions are finite.
void br_weld(br_arena *arena, br_welder *w, const brunt_mesh *mesh, br_points *points);

#endif
