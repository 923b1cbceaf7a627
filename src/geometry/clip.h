// Divides one triangle among the Voronoi cells that it passes through.
//
// The work is done in barycentric space, where a wall is a line whose three coefficients are exact integers: how much
// nearer each corner is to the cell's site than to its neighbour's. A polygon's corner is known by the two lines that
// meet there, and never by rounded coordinates, so every cell and every neighbouring triangle decides alike.
#ifndef BR_CLIP_H
#define BR_CLIP_H

#include "geometry/voronoi.h"

// A side of a polygon, and the corner where it starts.
typedef struct br_clip_side {
    br_vec line;    // The cell lies where its dot product with the barycentric weights is positive.
    br_vec weights; // Of the corner, up to a positive factor.
    br_vec doubt;   // Bounds the error of a dot product with `weights`.
    uint32_t site;  // Across the side. BRUNT_NONE where it is part of the triangle's border.
    uint32_t wall;  // Or, on the border, k for the triangle's edge from corner k.
} br_clip_side;

typedef BR_ARRAY(br_clip_side) br_clip_sides;

// Start from all zero but the first two fields, and keep it between triangles.
typedef struct br_clipper {
    br_arena *arena;
    const br_voronoi *voronoi;
    br_clip_sides polygon, spare;
    uint32_t *visits; // For each cell, the number of the last call that reached it.
    uint32_t calls;
    br_indices todo;
} br_clipper;

typedef void br_polygon_fn(void *context, uint32_t cell, const br_clip_side *sides, uint32_t count);

// `corners` are on the grid, and `cell` holds one of them. Polygons wind as the triangle does.
void br_clip_triangle(br_clipper *clipper, const br_vec corners[3], uint32_t cell, br_polygon_fn *visit, void *context);

#endif
