// Generating tileable textures, from arithmetic that gives the same bits everywhere.
#ifndef BR_BUILTIN_PAINT_H
#define BR_BUILTIN_PAINT_H

#include "base/arena.h"
#include "base/vec.h"
#include "brunt/model.h"

typedef struct br_texel {
    br_vec color;  // sRGB, 0 to 1
    double height; // As a share of the tile's width.
} br_texel;

// `u` runs right and `v` down, each from 0 to 1.
typedef br_texel br_pattern(double u, double v);

// Gives the material a colour map, multiplied by the sRGB `tint`, and a normal map. `side` is a power of two.
void br_paint(br_arena *arena, br_pattern *pattern, uint32_t side, br_vec tint, brunt_material *material);

// From 0 to 1, and unrelated from one argument to the next.
static inline double br_scatter(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t bits = x * 0x9e3779b1u + y * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return (double)(bits >> 8) * 0x1p-24;
}

// 0 below `low`, 1 above `high`, and smooth between.
static inline double br_ramp(double low, double high, double x) {
    double t = br_clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

// Smooth noise from -1 to 1 with this many bumps across and down the tile, each a power of two. `u` and `v` are above
// -1.
double br_noise(double u, double v, uint32_t across, uint32_t down, uint32_t seed);

// Three octaves of noise, from `bumps` up.
double br_clouds(double u, double v, uint32_t bumps, uint32_t seed);

// The cell of a Voronoi pattern that a point is in.
typedef struct br_cell {
    double choice;    // From 0 to 1, the same all over the cell.
    double margin;    // Roughly how far the point is from the cell's border, in cells.
    double offset[2]; // From the cell's centre, in cells.
} br_cell;

// `cells` is a power of two.
br_cell br_cell_at(double u, double v, uint32_t cells, uint32_t seed);

#endif
