// One box tree for each rigid part of a mesh. The trees keep their shape as the boxes move.
#ifndef BR_FOREST_H
#define BR_FOREST_H

#include "geometry/bvh.h"

typedef struct br_tree {
    uint32_t first_item, item_count, first_node, node_count;
} br_tree;

// The first four of a box's six floats, and the last four.
typedef struct br_node_box {
    float first[4], last[4];
} br_node_box;

typedef struct br_forest {
    const br_tree *trees;
    br_bvh_node *nodes;
    brunt_box *boxes; // For each item.
    brunt_box *tops;  // For each tree. It is empty if the tree is.
    uint32_t tree_count, node_count, item_count;
    br_node_box *node_boxes; // Room for a refit to work in.
} br_forest;

// Items are in order of their trees, and `counts` says how many each has. It keeps `boxes`.
br_forest br_plant_forest(br_arena *arena, brunt_box *boxes, const uint32_t *counts, uint32_t tree_count);

// One that can move without the other.
br_forest br_copy_forest(br_arena *arena, const br_forest *forest);

// After its items' boxes have changed.
void br_refit_tree(br_forest *forest, uint32_t tree);

// Its items are numbered from the tree's first.
static inline br_bvh br_tree_of(const br_forest *forest, uint32_t tree) {
    return (br_bvh){forest->nodes + forest->trees[tree].first_node, forest->trees[tree].node_count};
}

typedef void br_item_fn(void *context, uint32_t item);
typedef bool br_branch_fn(void *context, brunt_box box);

// Visits the items whose boxes meet `box`, by their numbers in the whole forest. `may_enter` can rule out a branch,
// and may be NULL.
void br_visit_tree(const br_forest *forest, uint32_t tree, brunt_box box, br_branch_fn *may_enter, br_item_fn *visit,
                   void *context);

static inline bool br_boxes_meet(brunt_box a, brunt_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static inline brunt_box br_box_between(br_f4 low, br_f4 high) {
    float min[4], max[4];
    br_f4_store(min, low);
    br_f4_store(max, high);
    return (brunt_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

#endif
