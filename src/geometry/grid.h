// The integer grid on which a cut takes its decisions. No grid position reaches the outside of a piece.
#ifndef BR_GRID_H
#define BR_GRID_H

#include "base/vec.h"

// Everything on the grid lies within this of 0. It keeps every squared distance and cross product exact in a double.
#define BR_GRID_REACH 0x1p23

// Grid units left free at the border, for the small moves that a cut makes.
#define BR_GRID_MARGIN 64.0

// In grid units. Points are drawn this far into the solid before they are sorted into cells, so that a face which lies
// on a wall goes to the cell that has its solid, and leaves no film in the other.
#define BR_DRAW_IN 2.0

// In grains. A new point that is this near a corner of its triangle takes that corner's place.
#define BR_SNAP 2.0

// In grains. The union's nudge and the snapping of new points leave crossings of up to this size in an outline.
#define BR_FILL_TOLERANCE 4.0

typedef struct br_grid {
    br_vec origin; // Where the grid's 0 is in real space.
    double scale;  // Grid units per metre.
} br_grid;

// The scale is a power of two, so that sites and faces placed in exact symmetry stay in it.
static inline br_grid br_grid_over(br_bounds bounds) {
    double extent = br_largest(br_bounds_size(bounds));
    return (br_grid){br_bounds_center(bounds), br_power_of_two_below(2 * (BR_GRID_REACH - BR_GRID_MARGIN) / extent)};
}

static inline br_vec br_to_grid(br_grid grid, br_vec point) {
    return br_scale(br_sub(point, grid.origin), grid.scale);
}

static inline br_vec br_from_grid(br_grid grid, br_vec point) {
    return br_add_scaled(grid.origin, point, 1 / grid.scale);
}

// m. Features smaller than this are rounding noise.
static inline double br_grid_grain(br_grid grid) {
    return 4 / grid.scale;
}

#endif
