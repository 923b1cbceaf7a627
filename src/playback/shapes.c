// Hits by sphere, box and capsule: each walks the tree with an exact test of its shape against a node's boxes.
#include "playback/instance.h"

#include <float.h>

// The children whose boxes touch the shape, a bit each.
typedef uint32_t touch_fn(const void *shape, const br_bvh_node *node);

static inline void strike_touched(brunt_masked_vat *instance, touch_fn *touch, const void *shape) {
    uint32_t stack[BR_BVH_STACK], depth = 0;
    stack[depth++] = 0;
    while (depth) {
        const br_bvh_node *nodes = instance->vat->tree.nodes, *node = &nodes[stack[--depth]];
        for (uint32_t lanes = touch(shape, node); lanes;) {
            uint32_t child = node->children[br_take_lane(&lanes)];
            if (child & BR_BVH_ITEM) {
                br_strike(instance, child & ~BR_BVH_ITEM);
                continue;
            }
            // A wall is seldom in the cache when it is hit, so those that wait on the stack are fetched meanwhile.
            br_prefetch(&nodes[child]);
            br_prefetch(&nodes[child].lanes);
            stack[depth++] = child;
        }
    }
}

static bool is_length(float x) {
    return x >= 0 && x <= FLT_MAX;
}

static br_bounds child_bounds(const br_bvh_node *node, uint32_t lane) {
    return br_bounds_of(br_bvh_child_box(node, lane));
}

// The part of `bounds` that can meet a piece, which always fits in floats.
static brunt_box clip_to_model(const brunt_masked_vat *instance, br_bounds bounds) {
    br_bounds model = instance->vat->rest_bounds;
    model = br_bounds_pad(model, br_largest(br_bounds_size(model)));
    br_vec *ends[2] = {&bounds.min, &bounds.max};
    for (int i = 0; i < 2; i++)
        *ends[i] =
            (br_vec){br_clamp(ends[i]->x, model.min.x, model.max.x), br_clamp(ends[i]->y, model.min.y, model.max.y),
                     br_clamp(ends[i]->z, model.min.z, model.max.z)};
    return br_box_of(bounds);
}

typedef struct sphere {
    br_f4 center[3], radius_squared;
} sphere;

static uint32_t touch_sphere(const void *shape, const br_bvh_node *node) {
    const sphere *s = shape;
    br_f4 square = br_f4_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        br_f4 nearest = br_f4_min(br_f4_max(s->center[axis], br_f4_load(node->min[axis])), br_f4_load(node->max[axis]));
        br_f4 apart = br_f4_sub(nearest, s->center[axis]);
        square = br_f4_add(square, br_f4_mul(apart, apart));
    }
    return node->lanes & br_f4_at_most(square, s->radius_squared);
}

bool brunt_masked_vat_eject_sphere(brunt_masked_vat *instance, brunt_vec3 center, float radius, double time,
                                   brunt_error *error) {
    if (!br_begin_hit(instance, time, error))
        return false;
    if (!br_is_finite(br_widen(center)) || !is_length(radius))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The sphere needs a finite centre, and a radius of 0 or more.");
    sphere s = {{br_f4_splat(center.x), br_f4_splat(center.y), br_f4_splat(center.z)}, br_f4_splat(radius * radius)};
    strike_touched(instance, touch_sphere, &s);
    return br_finish_hit(instance, time, error);
}

// The separating axes that are not the world's: the box's three, and each of them crossed with each world axis.
enum { BOX_AXES = 12 };

typedef struct turned_box {
    brunt_box bounds;
    br_vec center, axes[BOX_AXES];
    double reaches[BOX_AXES];
} turned_box;

static bool box_touches(const turned_box *box, br_bounds other) {
    br_vec apart = br_sub(br_bounds_center(other), box->center), half = br_scale(br_bounds_size(other), 0.5);
    for (int i = 0; i < BOX_AXES; i++)
        if (fabs(br_dot(apart, box->axes[i])) > box->reaches[i] + br_dot(half, br_abs(box->axes[i])))
            return false;
    return true;
}

static uint32_t touch_box(const void *shape, const br_bvh_node *node) {
    const turned_box *box = shape;
    uint32_t touched = 0;
    for (uint32_t lanes = br_bvh_overlaps(node, &box->bounds); lanes;) {
        uint32_t lane = br_take_lane(&lanes);
        touched |= (uint32_t)box_touches(box, child_bounds(node, lane)) << lane;
    }
    return touched;
}

bool brunt_masked_vat_eject_box(brunt_masked_vat *instance, brunt_pose pose, brunt_vec3 half_size, double time,
                                brunt_error *error) {
    static const br_vec WORLD[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (!br_begin_hit(instance, time, error))
        return false;
    if (!br_pose_is_usable(pose) || !is_length(half_size.x) || !is_length(half_size.y) || !is_length(half_size.z))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The box needs a finite position, a unit quaternion, and half sizes of 0 or more.");
    turned_box box = {.center = br_widen(pose.position)};
    br_vec edges[3], reach = br_splat(0);
    for (int i = 0; i < 3; i++) {
        box.axes[i] = br_rotate(br_quat_unit(pose.rotation), WORLD[i]);
        edges[i] = br_scale(box.axes[i], br_component(br_widen(half_size), i));
        reach = br_add(reach, br_abs(edges[i]));
        for (int j = 0; j < 3; j++)
            box.axes[3 + 3 * i + j] = br_cross(box.axes[i], WORLD[j]);
    }
    for (int i = 0; i < BOX_AXES; i++)
        for (int j = 0; j < 3; j++)
            box.reaches[i] += fabs(br_dot(edges[j], box.axes[i]));
    box.bounds = clip_to_model(instance, (br_bounds){br_sub(box.center, reach), br_add(box.center, reach)});
    strike_touched(instance, touch_box, &box);
    return br_finish_hit(instance, time, error);
}

typedef struct capsule {
    brunt_box bounds;
    br_vec from, along;
    double radius_squared;
} capsule;

// From the nearest point of the box to the point at `t` along the capsule.
static br_vec offset_from_box(const capsule *c, br_bounds box, double t) {
    br_vec p = br_add_scaled(c->from, c->along, t);
    return (br_vec){p.x - br_clamp(p.x, box.min.x, box.max.x), p.y - br_clamp(p.y, box.min.y, box.max.y),
                    p.z - br_clamp(p.z, box.min.z, box.max.z)};
}

// The squared distance is convex in t, and its slope is linear between the crossings of the box's six planes. So the
// crossings narrow the minimum down to one linear stretch.
static double nearest_along(const capsule *c, br_bounds box) {
    double low = 0, low_slope = br_dot(offset_from_box(c, box, 0), c->along);
    double high = 1, high_slope = br_dot(offset_from_box(c, box, 1), c->along);
    if (low_slope >= 0 || high_slope <= 0)
        return low_slope >= 0 ? 0 : 1;
    for (int plane = 0; plane < 6; plane++) {
        int axis = plane / 2;
        double speed = br_component(c->along, axis), edge = br_component(plane % 2 ? box.max : box.min, axis);
        double t = speed != 0 ? (edge - br_component(c->from, axis)) / speed : low;
        if (t <= low || t >= high)
            continue;
        double slope = br_dot(offset_from_box(c, box, t), c->along);
        *(slope < 0 ? &low : &high) = t;
        *(slope < 0 ? &low_slope : &high_slope) = slope;
    }
    return low + (high - low) * low_slope / (low_slope - high_slope);
}

static uint32_t touch_capsule(const void *shape, const br_bvh_node *node) {
    const capsule *c = shape;
    uint32_t touched = 0;
    for (uint32_t lanes = br_bvh_overlaps(node, &c->bounds); lanes;) {
        uint32_t lane = br_take_lane(&lanes);
        br_bounds box = child_bounds(node, lane);
        br_vec offset = offset_from_box(c, box, nearest_along(c, box));
        touched |= (uint32_t)(br_dot(offset, offset) <= c->radius_squared) << lane;
    }
    return touched;
}

bool brunt_masked_vat_eject_capsule(brunt_masked_vat *instance, brunt_vec3 from, brunt_vec3 to, float radius,
                                    double time, brunt_error *error) {
    if (!br_begin_hit(instance, time, error))
        return false;
    br_vec a = br_widen(from), b = br_widen(to);
    if (!br_is_finite(a) || !br_is_finite(b) || !is_length(radius))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The capsule needs finite ends, and a radius of 0 or more.");
    // A bare segment still has to meet the boxes that it crosses, whatever the rounding.
    double reach = radius + 4 * DBL_EPSILON * (br_length(a) + br_length(b));
    br_bounds bounds = br_bounds_pad(br_bounds_add((br_bounds){a, a}, b), reach);
    capsule c = {clip_to_model(instance, bounds), a, br_sub(b, a), reach * reach};
    strike_touched(instance, touch_capsule, &c);
    return br_finish_hit(instance, time, error);
}
