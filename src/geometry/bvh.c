#include "geometry/bvh.h"

#include "base/map.h"
#include "base/sort.h"

enum { MORTON_STEPS = 1023, WIDTH = 4 };

static uint32_t spread_bits(uint32_t x) {
    x = (x | x << 16) & 0x030000ffu;
    x = (x | x << 8) & 0x0300f00fu;
    x = (x | x << 4) & 0x030c30c3u;
    return (x | x << 2) & 0x09249249u;
}

uint64_t *br_morton_order(br_arena *arena, const brunt_box *boxes, uint32_t count) {
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        all = br_bounds_add(all, br_bounds_center(br_bounds_of(boxes[i])));
    double extent = br_largest(br_bounds_size(all)), scale = extent > 0 ? MORTON_STEPS / extent : 0;
    uint64_t *order = BR_NEW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        br_vec at = br_scale(br_sub(br_bounds_center(br_bounds_of(boxes[i])), all.min), scale);
        uint32_t code =
            spread_bits((uint32_t)at.x) | spread_bits((uint32_t)at.y) << 1 | spread_bits((uint32_t)at.z) << 2;
        order[i] = br_key(code, i);
    }
    br_sort_by_high_word(arena, order, count);
    return order;
}

typedef struct builder {
    const brunt_box *boxes;
    const uint64_t *order;
    br_bvh bvh;
} builder;

// Where the highest differing Morton bit flips, or the middle if there is none.
static uint32_t find_split(const uint64_t *order, uint32_t begin, uint32_t end) {
    uint32_t first = (uint32_t)(order[begin] >> 32), last = (uint32_t)(order[end - 1] >> 32);
    if (first == last)
        return begin + (end - begin) / 2;
    uint32_t low = begin, high = end - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2, code = (uint32_t)(order[middle] >> 32);
        if ((code ^ first) < (code ^ last))
            low = middle;
        else
            high = middle;
    }
    return high;
}

// Fills `cuts` with the bounds of up to four runs, by splitting the longest again and again.
static uint32_t divide_range(const uint64_t *order, uint32_t begin, uint32_t end, uint32_t cuts[WIDTH + 1]) {
    if (end - begin <= WIDTH) {
        for (uint32_t i = 0; i <= WIDTH; i++)
            cuts[i] = begin + i;
        return end - begin;
    }
    cuts[0] = begin;
    cuts[1] = end;
    for (uint32_t runs = 1; runs < WIDTH; runs++) {
        uint32_t longest = 0;
        for (uint32_t i = 1; i < runs; i++)
            if (cuts[i + 1] - cuts[i] > cuts[longest + 1] - cuts[longest])
                longest = i;
        for (uint32_t i = runs; i > longest; i--)
            cuts[i + 1] = cuts[i];
        cuts[longest + 1] = find_split(order, cuts[longest], cuts[longest + 2]);
    }
    return WIDTH;
}

static void set_child(br_bvh_node *node, uint32_t lane, uint32_t child, brunt_box box) {
    node->min[0][lane] = box.min.x;
    node->min[1][lane] = box.min.y;
    node->min[2][lane] = box.min.z;
    node->max[0][lane] = box.max.x;
    node->max[1][lane] = box.max.y;
    node->max[2][lane] = box.max.z;
    node->children[lane] = child;
    node->lanes |= 1u << lane;
}

static brunt_box build_node(builder *b, uint32_t begin, uint32_t end) {
    br_bvh_node *node = &b->bvh.nodes[b->bvh.node_count++];
    *node = (br_bvh_node){0};
    uint32_t cuts[WIDTH + 1], runs = divide_range(b->order, begin, end, cuts);
    br_bounds all = br_bounds_empty();
    for (uint32_t lane = 0; lane < runs; lane++) {
        bool single = cuts[lane + 1] - cuts[lane] == 1;
        uint32_t item = (uint32_t)b->order[cuts[lane]], child = single ? item | BR_BVH_ITEM : b->bvh.node_count;
        brunt_box box = single ? b->boxes[item] : build_node(b, cuts[lane], cuts[lane + 1]);
        set_child(node, lane, child, box);
        all = br_bounds_join(all, br_bounds_of(box));
    }
    return br_box_of(all);
}

br_bvh br_bvh_build(br_arena *arena, const brunt_box *boxes, uint32_t count) {
    uint64_t *order = br_morton_order(arena, boxes, count);
    // The worst case is two items in each bottom node and four children in each of the rest.
    builder b = {boxes, order, {BR_NEW(arena, br_bvh_node, (size_t)count * 2 / 3 + 2), 0}};
    build_node(&b, 0, count);
    br_free(arena, order);
    return b.bvh;
}

void br_bvh_query(const br_bvh *bvh, brunt_box box, br_arena *arena, br_indices *found) {
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *node = &bvh->nodes[stack[--depth]];
        for (uint32_t lanes = br_bvh_overlaps(node, &box); lanes;) {
            uint32_t child = node->children[br_take_lane(&lanes)];
            if (child & BR_BVH_ITEM)
                BR_PUSH(arena, *found, child & ~BR_BVH_ITEM);
            else
                stack[depth++] = child;
        }
    }
}

static uint32_t near_plane(const br_bvh_node *node, const br_f4 point[3], const br_f4 normal[3], float slack) {
    br_f4 low = br_f4_splat(0), high = low;
    for (int axis = 0; axis < 3; axis++) {
        br_f4 a = br_f4_mul(br_f4_sub(br_f4_load(node->min[axis]), point[axis]), normal[axis]);
        br_f4 b = br_f4_mul(br_f4_sub(br_f4_load(node->max[axis]), point[axis]), normal[axis]);
        low = br_f4_add(low, br_f4_min(a, b));
        high = br_f4_add(high, br_f4_max(a, b));
    }
    return br_f4_at_most(low, br_f4_splat(slack)) & br_f4_at_most(br_f4_splat(-slack), high);
}

void br_bvh_query_plane(const br_bvh *bvh, brunt_box box, br_vec point, br_vec unit_normal, double slack,
                        br_arena *arena, br_indices *found) {
    br_f4 at[3], normal[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = br_f4_splat((float)br_component(point, axis));
        normal[axis] = br_f4_splat((float)br_component(unit_normal, axis));
    }
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *node = &bvh->nodes[stack[--depth]];
        for (uint32_t lanes = br_bvh_overlaps(node, &box) & near_plane(node, at, normal, (float)slack); lanes;) {
            uint32_t child = node->children[br_take_lane(&lanes)];
            if (child & BR_BVH_ITEM)
                BR_PUSH(arena, *found, child & ~BR_BVH_ITEM);
            else
                stack[depth++] = child;
        }
    }
}

bool br_bvh_meets(const br_bvh *bvh, brunt_box box) {
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *node = &bvh->nodes[stack[--depth]];
        for (uint32_t lanes = br_bvh_overlaps(node, &box); lanes;)
            if ((stack[depth++] = node->children[br_take_lane(&lanes)]) & BR_BVH_ITEM)
                return true;
    }
    return false;
}

typedef struct near_child {
    float square; // Of the distance to its box.
    uint32_t child;
} near_child;

static void square_distances(const br_bvh_node *node, const br_f4 point[3], float squares[WIDTH]) {
    br_f4 sum = br_f4_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        br_f4 before = br_f4_sub(br_f4_load(node->min[axis]), point[axis]);
        br_f4 gap = br_f4_max(br_f4_max(before, br_f4_sub(point[axis], br_f4_load(node->max[axis]))), br_f4_splat(0));
        sum = br_f4_add(sum, br_f4_mul(gap, gap));
    }
    br_f4_store(squares, sum);
}

void br_bvh_visit_near(const br_bvh *bvh, br_vec point, double reach, br_near_fn *visit, void *context) {
    const br_f4 at[3] = {br_f4_splat((float)point.x), br_f4_splat((float)point.y), br_f4_splat((float)point.z)};
    near_child stack[BR_BVH_STACK];
    uint32_t depth = 0;
    stack[depth++] = (near_child){0, 0};
    while (depth) {
        near_child next = stack[--depth];
        if (next.square > reach * reach)
            continue;
        if (next.child & BR_BVH_ITEM) {
            reach = visit(context, next.child & ~BR_BVH_ITEM, reach);
            continue;
        }
        const br_bvh_node *node = &bvh->nodes[next.child];
        float squares[WIDTH];
        square_distances(node, at, squares);
        for (uint32_t lane = 0, first = depth; node->lanes >> lane; lane++) {
            if (squares[lane] > reach * reach)
                continue;
            uint32_t place = depth++;
            for (; place > first && stack[place - 1].square < squares[lane]; place--)
                stack[place] = stack[place - 1];
            stack[place] = (near_child){squares[lane], node->children[lane]};
        }
    }
}

typedef struct slab_ray {
    br_f4 origin[3], inverse[3];
} slab_ray;

static slab_ray make_slab_ray(br_vec origin, br_vec direction) {
    // A finite inverse keeps 0 * infinity out of the slab test.
    const double steepest = 1e30;
    slab_ray ray;
    for (int axis = 0; axis < 3; axis++) {
        double d = br_component(direction, axis);
        ray.origin[axis] = br_f4_splat((float)br_component(origin, axis));
        ray.inverse[axis] = br_f4_splat((float)(fabs(d) * steepest > 1 ? 1 / d : steepest));
    }
    return ray;
}

static uint32_t ray_enters(const br_bvh_node *node, const slab_ray *ray, double reach, float entries[WIDTH]) {
    br_f4 enter = br_f4_splat(0), leave = br_f4_splat((float)reach);
    for (int axis = 0; axis < 3; axis++) {
        br_f4 a = br_f4_mul(br_f4_sub(br_f4_load(node->min[axis]), ray->origin[axis]), ray->inverse[axis]);
        br_f4 b = br_f4_mul(br_f4_sub(br_f4_load(node->max[axis]), ray->origin[axis]), ray->inverse[axis]);
        enter = br_f4_max(enter, br_f4_min(a, b));
        leave = br_f4_min(leave, br_f4_max(a, b));
    }
    br_f4_store(entries, enter);
    return node->lanes & br_f4_at_most(enter, leave);
}

void br_bvh_cast_nearest(const br_bvh *bvh, br_vec origin, br_vec direction, double reach, br_ray_fn *visit,
                         void *context) {
    slab_ray ray = make_slab_ray(origin, direction);
    struct {
        float entry;
        uint32_t child;
    } stack[BR_BVH_STACK];
    stack[0].entry = 0;
    stack[0].child = 0;
    for (uint32_t depth = 1; depth;) {
        uint32_t child = stack[--depth].child, first = depth;
        if (stack[depth].entry > reach)
            continue;
        if (child & BR_BVH_ITEM) {
            reach = visit(context, child & ~BR_BVH_ITEM, reach);
            continue;
        }
        float entries[WIDTH];
        for (uint32_t lanes = ray_enters(&bvh->nodes[child], &ray, reach, entries); lanes;) {
            uint32_t lane = br_take_lane(&lanes), place = depth++;
            for (; place > first && stack[place - 1].entry < entries[lane]; place--)
                stack[place] = stack[place - 1];
            stack[place].entry = entries[lane];
            stack[place].child = bvh->nodes[child].children[lane];
        }
    }
}

void br_bvh_cast(const br_bvh *bvh, br_vec origin, br_vec direction, double reach, br_ray_fn *visit, void *context) {
    slab_ray ray = make_slab_ray(origin, direction);
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *node = &bvh->nodes[stack[--depth]];
        for (uint32_t lanes = ray_enters(node, &ray, reach, (float[WIDTH]){0}); lanes;) {
            uint32_t child = node->children[br_take_lane(&lanes)];
            if (child & BR_BVH_ITEM)
                reach = visit(context, child & ~BR_BVH_ITEM, reach);
            else
                stack[depth++] = child;
        }
    }
}

typedef struct pair_search {
    const br_bvh_node *nodes;
    br_pair_fn *visit;
    void *context;
} pair_search;

static void pair_item_with_node(const pair_search *search, uint32_t item, const brunt_box *box, uint32_t index) {
    const br_bvh_node *node = &search->nodes[index];
    for (uint32_t lanes = br_bvh_overlaps(node, box); lanes;) {
        uint32_t child = node->children[br_take_lane(&lanes)];
        if (child & BR_BVH_ITEM)
            search->visit(search->context, item & ~BR_BVH_ITEM, child & ~BR_BVH_ITEM);
        else
            pair_item_with_node(search, item, box, child);
    }
}

// Bit 4i + j is set where child i of `a` overlaps child j of `b`. Within one node, only for j > i, so that no pair
// comes twice. One mask means one loop, whose end is the only branch that is hard to predict.
static uint32_t overlapping_children(const br_bvh_node *a, const br_bvh_node *b) {
    const uint32_t later_children = 0x08ceu;
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < WIDTH; i++) {
        brunt_box box = br_bvh_child_box(a, i);
        pairs |= (br_bvh_overlaps(b, &box) * (a->lanes >> i & 1)) << WIDTH * i;
    }
    return a == b ? pairs & later_children : pairs;
}

static void pair_nodes(const pair_search *search, const br_bvh_node *a, const br_bvh_node *b) {
    for (uint32_t i = 0; a == b && a->lanes >> i; i++)
        if (!(a->children[i] & BR_BVH_ITEM))
            pair_nodes(search, &search->nodes[a->children[i]], &search->nodes[a->children[i]]);
    for (uint32_t pairs = overlapping_children(a, b); pairs;) {
        uint32_t pair = br_take_lane(&pairs), first = a->children[pair / WIDTH], second = b->children[pair % WIDTH];
        if (first & second & BR_BVH_ITEM) {
            search->visit(search->context, first & ~BR_BVH_ITEM, second & ~BR_BVH_ITEM);
        } else if (first & BR_BVH_ITEM) {
            brunt_box box = br_bvh_child_box(a, pair / WIDTH);
            pair_item_with_node(search, first, &box, second);
        } else if (second & BR_BVH_ITEM) {
            brunt_box box = br_bvh_child_box(b, pair % WIDTH);
            pair_item_with_node(search, second, &box, first);
        } else {
            pair_nodes(search, &search->nodes[first], &search->nodes[second]);
        }
    }
}

void br_bvh_visit_pairs(const br_bvh *bvh, br_bvh_pair part, br_pair_fn *visit, void *context) {
    pair_nodes(&(pair_search){bvh->nodes, visit, context}, &bvh->nodes[part.a], &bvh->nodes[part.b]);
}

static bool holds_only_nodes(const br_bvh_node *node) {
    return node->lanes &&
           !((node->children[0] | node->children[1] | node->children[2] | node->children[3]) & BR_BVH_ITEM);
}

br_bvh_pairs br_bvh_divide_pairs(const br_bvh *bvh, br_arena *arena, uint32_t wanted) {
    br_bvh_pairs queue = {0}, parts = {0};
    BR_PUSH(arena, queue, (br_bvh_pair){0, 0});
    for (uint32_t next = 0; next < queue.count; next++) {
        const br_bvh_node *a = &bvh->nodes[queue.at[next].a], *b = &bvh->nodes[queue.at[next].b];
        if (parts.count + queue.count - next >= wanted || !holds_only_nodes(a) || !holds_only_nodes(b)) {
            BR_PUSH(arena, parts, queue.at[next]);
            continue;
        }
        for (uint32_t i = 0; a == b && a->lanes >> i; i++)
            BR_PUSH(arena, queue, (br_bvh_pair){a->children[i], a->children[i]});
        for (uint32_t pairs = overlapping_children(a, b); pairs;) {
            uint32_t pair = br_take_lane(&pairs);
            BR_PUSH(arena, queue, (br_bvh_pair){a->children[pair / WIDTH], b->children[pair % WIDTH]});
        }
    }
    br_free(arena, queue.at);
    return parts;
}
