// Flattens a mesh into charts, and packs charts into a square.
#ifndef BR_CHARTS_H
#define BR_CHARTS_H

#include "geometry/surface.h"

// Triangles that are projected onto one plane, where none covers another.
typedef struct br_chart {
    br_vec u, v;       // Unit vectors. It is longer along u.
    double low[2];     // m, the least of its points along each
    double size[2];    // m
    uint32_t place[2]; // Set by br_pack_charts: the texel where its padding starts.
} br_chart;

typedef BR_ARRAY(br_chart) br_charts;

// For each half-edge of an indexed mesh, the one that runs back along it when positions are welded, or BRUNT_NONE.
uint32_t *br_find_twins(br_arena *arena, const brunt_mesh *mesh);

// A chart holds triangles of one kind, and kind BRUNT_NONE gets none. Fills `chart_of`, which has room for each
// triangle.
br_charts br_make_charts(br_arena *arena, const brunt_mesh *mesh, const uint32_t *kinds, double grain,
                         uint32_t *chart_of);

// Returns the metres to a texel, or 0 if the charts cannot fit at any scale. The first row of texels stays empty.
double br_pack_charts(br_arena *arena, br_charts charts, uint32_t side, uint32_t padding);

#endif
