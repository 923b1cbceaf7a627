#include "geometry/forest.h"

br_forest br_plant_forest(br_arena *arena, brunt_box *boxes, const uint32_t *counts, uint32_t tree_count) {
    br_tree *trees = BR_NEW(arena, br_tree, tree_count);
    br_forest forest = {trees, NULL, boxes, BR_NEW(arena, brunt_box, tree_count), tree_count};
    br_arena *scratch = br_arena_open(arena);
    BR_ARRAY(br_bvh_node) nodes = {0};
    for (uint32_t i = 0; i < tree_count; i++) {
        br_bvh bvh = br_bvh_build(scratch, boxes + forest.item_count, counts[i]);
        trees[i] = (br_tree){forest.item_count, counts[i], nodes.count, bvh.node_count};
        for (uint32_t n = 0; n < bvh.node_count; n++)
            BR_PUSH(scratch, nodes, bvh.nodes[n]);
        forest.item_count += counts[i];
    }
    forest.nodes = br_clone(arena, nodes.at, nodes.count, sizeof *nodes.at);
    forest.node_count = nodes.count;
    forest.node_boxes = BR_NEW(arena, br_node_box, nodes.count);
    for (uint32_t i = 0; i < tree_count; i++) {
        forest.tops[i] = br_box_of(br_bounds_empty());
        br_refit_tree(&forest, i);
    }
    br_arena_close(scratch);
    return forest;
}

br_forest br_copy_forest(br_arena *arena, const br_forest *forest) {
    br_forest copy = *forest;
    copy.nodes = br_clone(arena, forest->nodes, forest->node_count, sizeof *forest->nodes);
    copy.boxes = br_clone(arena, forest->boxes, forest->item_count, sizeof *forest->boxes);
    copy.tops = br_clone(arena, forest->tops, forest->tree_count, sizeof *forest->tops);
    copy.node_boxes = BR_NEW(arena, br_node_box, forest->node_count);
    return copy;
}

// A lane that is not in use repeats the first.
void br_refit_tree(br_forest *forest, uint32_t tree) {
    const br_tree *own = &forest->trees[tree];
    const brunt_box *items = forest->boxes + own->first_item;
    br_node_box *inner = forest->node_boxes + own->first_node;
    for (uint32_t n = own->item_count ? own->node_count : 0; n-- > 0;) {
        br_bvh_node *node = &forest->nodes[own->first_node + n];
        br_f4 low[4], high[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            uint32_t child = node->children[node->lanes >> lane ? lane : 0];
            bool is_item = child & BR_BVH_ITEM;
            const float *box = is_item ? (const void *)&items[child & ~BR_BVH_ITEM] : (const void *)&inner[child];
            low[lane] = br_f4_load(box);
            high[lane] = br_f4_load(box + 4 - 2 * is_item);
        }
        br_f4_store(inner[n].first, br_f4_min(br_f4_min(low[0], low[1]), br_f4_min(low[2], low[3])));
        br_f4_store(inner[n].last, br_f4_max(br_f4_max(high[0], high[1]), br_f4_max(high[2], high[3])));
        br_f4_transpose(low);
        br_f4_transpose(high);
        for (int axis = 0; axis < 3; axis++) {
            br_f4_store(node->min[axis], low[axis]);
            br_f4_store(node->max[axis], high[axis + 1]);
        }
    }
    if (own->item_count)
        forest->tops[tree] = (brunt_box){{inner->first[0], inner->first[1], inner->first[2]},
                                         {inner->last[1], inner->last[2], inner->last[3]}};
}

void br_visit_tree(const br_forest *forest, uint32_t tree, brunt_box box, br_branch_fn *may_enter, br_item_fn *visit,
                   void *context) {
    br_bvh bvh = br_tree_of(forest, tree);
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *node = &bvh.nodes[stack[--depth]];
        for (uint32_t lanes = br_bvh_overlaps(node, &box); lanes;) {
            uint32_t lane = br_take_lane(&lanes), child = node->children[lane];
            if (may_enter && !(child & BR_BVH_ITEM) && !may_enter(context, br_bvh_child_box(node, lane)))
                continue;
            if (child & BR_BVH_ITEM)
                visit(context, forest->trees[tree].first_item + (child & ~BR_BVH_ITEM));
            else
                stack[depth++] = child;
        }
    }
}
