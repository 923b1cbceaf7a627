// A grid of nodes of four floats each, and the blend of the eight around a point.
#ifndef BR_NODE_GRID_H
#define BR_NODE_GRID_H

#include "base/simd.h"
#include "base/vec.h"

// Node (x, y, z) is number (z * size[0] + x) * size[1] + y. Each size is at least 2.
typedef struct br_node_grid {
    brunt_vec3 origin;
    float spacing;
    uint32_t size[3];
} br_node_grid;

typedef struct br_grid_place {
    float shares[3];
    uint32_t node; // The lowest of its eight.
} br_grid_place;

// A point outside is taken to the edge.
static inline br_grid_place br_place_in_grid(const br_node_grid *grid, br_vec point) {
    br_vec place = br_scale(br_sub(point, br_widen(grid->origin)), 1 / (double)grid->spacing);
    br_grid_place found;
    uint32_t cell[3];
    for (int axis = 0; axis < 3; axis++) {
        double at = br_clamp(br_component(place, axis), 0, grid->size[axis] - 1);
        cell[axis] = (uint32_t)br_min(at, grid->size[axis] - 2);
        found.shares[axis] = (float)(at - cell[axis]);
    }
    found.node = (cell[2] * grid->size[0] + cell[0]) * grid->size[1] + cell[1];
    return found;
}

static inline br_f4 br_f4_between(br_f4 a, br_f4 b, float t) {
    return br_f4_add_product(a, br_f4_sub(b, a), br_f4_splat(t));
}

static inline br_f4 br_blend_nodes(const br_node_grid *grid, const float *nodes, const br_grid_place *place) {
    size_t step_x = 4 * (size_t)grid->size[1], step_z = step_x * grid->size[0];
    const float *first = nodes + 4 * (size_t)place->node, *t = place->shares;
    br_f4 columns[4];
    for (size_t k = 0; k < 4; k++) {
        const float *node = first + (k & 1) * step_x + (k >> 1) * step_z;
        columns[k] = br_f4_between(br_f4_load(node), br_f4_load(node + 4), t[1]);
    }
    return br_f4_between(br_f4_between(columns[0], columns[1], t[0]), br_f4_between(columns[2], columns[3], t[0]),
                         t[2]);
}

#endif
