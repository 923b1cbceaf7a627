// A bounding volume hierarchy over boxes, four wide so that one SIMD test covers a node.
#ifndef BR_BVH_H
#define BR_BVH_H

#include "base/array.h"
#include "base/simd.h"
#include "base/vec.h"

// Marks a child that is one of the original boxes rather than a node.
#define BR_BVH_ITEM 0x80000000u

// Enough for any traversal: a level uses up a Morton bit or halves its range, and leaves three children waiting.
enum { BR_BVH_STACK = 3 * (30 + 31) + 4 };

typedef struct br_bvh_node {
    float min[3][4], max[3][4]; // [axis][child]
    uint32_t children[4];
    uint32_t lanes; // A bit for each child in use.
} br_bvh_node;

// Node 0 is the root, even when there are no boxes. A child node comes after its parent.
typedef struct br_bvh {
    br_bvh_node *nodes;
    uint32_t node_count;
} br_bvh;

br_bvh br_bvh_build(br_arena *arena, const brunt_box *boxes, uint32_t count);

// The boxes' indices in the low words, ordered along a Morton curve, whose codes are the high words.
uint64_t *br_morton_order(br_arena *arena, const brunt_box *boxes, uint32_t count);

static inline brunt_box br_bvh_child_box(const br_bvh_node *node, uint32_t lane) {
    return (brunt_box){{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                       {node->max[0][lane], node->max[1][lane], node->max[2][lane]}};
}

// The children that overlap or touch the box, a bit each.
static inline uint32_t br_bvh_overlaps(const br_bvh_node *node, const brunt_box *box) {
    return node->lanes & br_f4_at_most(br_f4_load(node->min[0]), br_f4_splat(box->max.x)) &
           br_f4_at_most(br_f4_load(node->min[1]), br_f4_splat(box->max.y)) &
           br_f4_at_most(br_f4_load(node->min[2]), br_f4_splat(box->max.z)) &
           br_f4_at_most(br_f4_splat(box->min.x), br_f4_load(node->max[0])) &
           br_f4_at_most(br_f4_splat(box->min.y), br_f4_load(node->max[1])) &
           br_f4_at_most(br_f4_splat(box->min.z), br_f4_load(node->max[2]));
}

// Appends the items whose boxes meet `box`.
void br_bvh_query(const br_bvh *bvh, brunt_box box, br_arena *arena, br_indices *found);

// The same, less the boxes that are wholly further than `slack` from the plane through `point`. It is tested in floats.
void br_bvh_query_plane(const br_bvh *bvh, brunt_box box, br_vec point, br_vec unit_normal, double slack,
                        br_arena *arena, br_indices *found);

bool br_bvh_meets(const br_bvh *bvh, brunt_box box);

// Called for each item whose box is within `reach` of the point. Returns the reach from then on.
typedef double br_near_fn(void *context, uint32_t item, double reach);

// Takes the nearer boxes first, so that the reach shrinks early.
void br_bvh_visit_near(const br_bvh *bvh, br_vec point, double reach, br_near_fn *visit, void *context);

// Called for each item whose box the ray enters within `reach`. Returns the reach from then on.
typedef double br_ray_fn(void *context, uint32_t item, double reach);

// The ray is origin + t * direction, for t from 0 to `reach`. It is tested in floats, so pad the boxes a little.
void br_bvh_cast(const br_bvh *bvh, br_vec origin, br_vec direction, double reach, br_ray_fn *visit, void *context);

// The same, taking the nearer boxes first, for a search that wants only the first hit.
void br_bvh_cast_nearest(const br_bvh *bvh, br_vec origin, br_vec direction, double reach, br_ray_fn *visit,
                         void *context);

// Two nodes whose items are to be paired. The same node twice pairs its items among themselves.
typedef struct br_bvh_pair {
    uint32_t a, b;
} br_bvh_pair;

typedef BR_ARRAY(br_bvh_pair) br_bvh_pairs;
typedef void br_pair_fn(void *context, uint32_t a, uint32_t b);

// Divides the search for all overlapping pairs of items into about `wanted` parts, which threads can share.
br_bvh_pairs br_bvh_divide_pairs(const br_bvh *bvh, br_arena *arena, uint32_t wanted);

// Visits the pairs of one part. Over all parts each pair comes once. {0, 0} is the whole search.
void br_bvh_visit_pairs(const br_bvh *bvh, br_bvh_pair part, br_pair_fn *visit, void *context);

#endif
