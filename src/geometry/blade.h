// A blade is any set of triangles that divides space into cells: bricks, shards, rough Voronoi cells, or the inside
// and outside of a cutter. Each cell's faces must be closed. Where a blade crosses itself, pieces overlap by as much,
// but are still closed.
#ifndef BR_BLADE_H
#define BR_BLADE_H

#include "base/job.h"
#include "geometry/bvh.h"
#include "geometry/cut.h"
#include "geometry/grid.h"

typedef struct br_blade {
    br_arena *arena;
    br_points points;
    br_caps faces; // In order of wall.
    br_cut_walls walls;
    uint32_t cell_count;
    uint32_t outer_cell; // The one that reaches to infinity, or BRUNT_NONE.
    bool curved;
    double gap;
    br_grid grid; // Set by br_weld_blade.
} br_blade;

static inline br_blade br_blade_make(br_arena *arena) {
    return (br_blade){.arena = arena, .outer_cell = BRUNT_NONE};
}

// Faces that are added from now on have `behind` at their back and `in_front` at their front.
static inline void br_begin_wall(br_blade *blade, uint32_t behind, uint32_t in_front, br_vec normal) {
    BR_PUSH(blade->arena, blade->walls, (br_cut_wall){{behind, in_front}, normal});
}

// Adds a convex polygon to the latest wall, with points of its own.
void br_add_polygon(br_blade *blade, const br_vec *corners, uint32_t count);

// Moves the points onto a grid that also covers `bounds`, and joins those that meet. It is the last step of building.
void br_weld_blade(br_blade *blade, br_bounds bounds);

// For each corner of each face, its move for the cell behind and then for the cell in front, which takes that cell's
// faces back by one unit.
br_vec *br_shrinking_moves(br_arena *arena, const br_blade *blade);

// In the units of br_shrinking_moves. A sharper corner is taken back by less than it needs.
#define BR_LONGEST_SHRINK 4.0

// Cuts a solid, and appends to its points, rows and triangles. The aids are from br_triangle_bvh and br_outward_moves.
br_cut br_cut_by_blade(br_job *job, br_surface *s, const br_bvh *bvh, const br_blade *blade, const br_vec *moves);

#endif
