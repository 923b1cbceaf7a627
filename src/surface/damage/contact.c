// Scratches. The tree over a surface's sensors finds the blocks that are near something. Each of their sensors then
// measures its gap to that: to a plane of the world, or to the nearest sensor in the other surface's own tree.
#include "base/angle.h"
#include "brunt/physics.h"
#include "physics/checks.h"
#include "surface/damage/damage.h"

enum { DIRECTIONS = 8 };

// m of rubbing: that is only jitter, and that takes a scratch to its full depth.
#define LEAST_RUB 5e-4
#define FULL_RUB 0.12

// In reaches: how far behind the other's surface a sensor still feels it, and how near one on glass is pressed.
#define BURIED 3.0
#define PRESSED 0.35

#define ASIDE 2.5       // Texels, that the other's nearest sensor may lie to one side.
#define SAME_PAINT 0.02 // In linear colour.

typedef struct block_shape {
    float places[3][BR_BLOCK_SENSORS];
    uint32_t count; // A multiple of 4.
} block_shape;

// Poses take the marked part's space to another.
typedef struct rubbing {
    br_damage *d;
    double reach;
    brunt_vec3 paint;
    uint32_t steps;        // That its move stands for.
    uint32_t paint_number; // BRUNT_NONE until it is needed.
    brunt_pose to_world;
    brunt_pose carried; // To where the other thing has taken what was there a step ago.
    brunt_touch sum;
    br_vec position, normal, slide;

    br_vec point, plane; // Of a scrape, in the part's space.
    double radius;

    const br_damage *other;
    uint32_t other_part, nearest;
    brunt_pose to_other;
    br_vec sought;
    bool needs_map;
} rubbing;

static br_vec outward_normal(const br_damage *d, const br_sensor *sensor) {
    return br_scale(br_unit(br_net_vector(&d->net, sensor->site.triangle)), sensor->faces_in ? -1 : 1);
}

static uint32_t number_paint(brunt_marks *marks, brunt_vec3 paint) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 1; i < marks->paint_count; i++) {
        double apart = br_length(br_sub(br_widen(paint), br_widen(marks->paints[i])));
        nearest = apart < least ? i : nearest;
        least = br_min(apart, least);
    }
    if (least < SAME_PAINT || marks->paint_count == BRUNT_MAX_PAINTS)
        return nearest;
    marks->paints[marks->paint_count] = paint;
    return marks->paint_count++;
}

static uint32_t direction_in(const br_side_view *view, br_vec slide) {
    double turns = br_angle_of(br_dot(slide, view->chart.v), br_dot(slide, view->chart.u)) / BR_PI;
    return (uint32_t)(turns * DIRECTIONS + DIRECTIONS + 0.5) % DIRECTIONS;
}

// What all of a block's sensors share.
typedef struct stroke {
    const br_sensor_block *block;
    br_vec slide;
    double rate; // Of the way to its full depth.
    uint32_t direction;
    bool has_marked;
} stroke;

static bool begin_stroke(const rubbing *r, uint32_t index, stroke *s) {
    br_vec center = br_bounds_center(br_bounds_of(r->d->block_trees.boxes[index]));
    *s = (stroke){&r->d->p->blocks[index], br_sub(br_transform(r->carried, center), center)};
    s->rate = br_min(r->steps * br_length(s->slide) / FULL_RUB, 1);
    s->direction = BRUNT_NONE;
    return br_length(s->slide) > LEAST_RUB;
}

static void scratch_texel(rubbing *r, stroke *s, uint8_t *texel, double depth, bool is_painted) {
    double gain = (UINT8_MAX * depth - texel[BR_SCRATCH]) * s->rate;
    if (gain <= 0.5)
        return;
    if (is_painted && r->paint_number == BRUNT_NONE)
        r->paint_number = number_paint(&r->d->shown.marks, r->paint);
    if (s->direction == BRUNT_NONE)
        s->direction = direction_in(&r->d->p->views[s->block->view], s->slide);
    // A slight rub does not turn a deep scratch.
    if (8 * gain > texel[BR_SCRATCH])
        texel[BR_SCRATCH_CODE] = (uint8_t)(UINT8_MAX - s->direction - DIRECTIONS * (is_painted ? r->paint_number : 0));
    texel[BR_SCRATCH] = (uint8_t)(texel[BR_SCRATCH] + gain + 0.5);
    s->has_marked = true;
}

static void rub_sensor(rubbing *r, stroke *s, const br_sensor *sensor, br_vec point, double gap, bool is_painted) {
    if (gap > r->reach || gap < -BURIED * r->reach || br_is_gone(r->d, sensor->site.triangle))
        return;
    r->needs_map = !r->d->pixels;
    if (r->needs_map)
        return;
    uint8_t coat = r->d->p->coats[sensor->site.triangle];
    if (coat >= BRUNT_COAT_PANE && gap < PRESSED * r->reach)
        r->sum.panes |= (uint64_t)1 << (coat - BRUNT_COAT_PANE);
    r->sum.sensors++;
    r->position = br_add(r->position, br_transform(r->to_world, point));
    scratch_texel(r, s, r->d->pixels + BR_MAP_CHANNELS * (size_t)sensor->texel, br_min(1 - gap / r->reach, 1),
                  is_painted && r->paint.x != BRUNT_AUTO);
}

static void end_stroke(rubbing *r, const stroke *s, uint32_t sensors_before) {
    double felt = r->sum.sensors - sensors_before;
    r->d->shown.sensor_visits += s->block->count;
    if (felt == 0)
        return;
    r->normal = br_add_scaled(
        r->normal, br_rotate(r->to_world.rotation, outward_normal(r->d, &r->d->p->sensors[s->block->first])), felt);
    r->slide = br_add_scaled(r->slide, br_rotate(r->to_world.rotation, s->slide), felt);
    if (s->has_marked)
        br_soil_block(r->d, s->block);
}

static void scrape_block(void *context, uint32_t index) {
    rubbing *r = context;
    br_bounds box = br_bounds_of(r->d->block_trees.boxes[index]);
    double height = br_dot(br_sub(br_bounds_center(box), r->point), r->plane),
           half = br_dot(br_bounds_size(box), br_abs(r->plane)) / 2;
    uint32_t before = r->sum.sensors;
    stroke s;
    if (height - half > r->reach || height + half < -BURIED * r->reach || !begin_stroke(r, index, &s))
        return;
    for (const br_sensor *sensor = r->d->p->sensors + s.block->first, *end = sensor + s.block->count; sensor < end;
         sensor++) {
        br_vec point = br_site_point(&r->d->net, sensor->site), offset = br_sub(point, r->point);
        double gap = br_dot(offset, r->plane), aside = sqrt(br_max(br_dot(offset, offset) - gap * gap, 0));
        // Past its radius the patch curves away.
        rub_sensor(r, &s, sensor, point, aside > r->radius ? br_max(gap, aside - r->radius) : gap, true);
    }
    end_stroke(r, &s, before);
}

static double try_block(void *context, uint32_t item, double reach) {
    rubbing *r = context;
    uint32_t index = r->other->block_trees.trees[r->other_part].first_item + item;
    double distance = br_length(br_sub(br_bounds_center(br_bounds_of(r->other->block_trees.boxes[index])), r->sought));
    r->nearest = distance < reach ? index : r->nearest;
    return br_min(distance, reach);
}

static block_shape shape_of(const br_damage *d, const br_sensor_block *block) {
    block_shape shape = {.count = (block->count + 3u) / 4 * 4};
    for (uint32_t i = 0; i < shape.count; i++) {
        br_vec at = br_site_point(&d->net, d->p->sensors[block->first + i].site);
        for (int axis = 0; axis < 3; axis++)
            shape.places[axis][i] = (float)br_component(at, axis);
    }
    return shape;
}

static uint32_t nearest_in(const block_shape *shape, br_vec point) {
    float squares[BR_BLOCK_SENSORS] = {0};
    for (uint32_t i = 0; i < shape->count; i += 4) {
        br_f4 offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] =
                br_f4_sub(br_f4_load(shape->places[axis] + i), br_f4_splat((float)br_component(point, axis)));
        br_f4_store(squares + i, br_f4_dot(offset, offset));
    }
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < shape->count; i++)
        nearest = squares[i] < squares[nearest] ? i : nearest;
    return nearest;
}

static void rub_against(rubbing *r, stroke *s, const br_sensor_block *facing) {
    const br_damage *other = r->other;
    block_shape shape = shape_of(other, facing);
    double aside = ASIDE * br_max(other->p->shown.texel, r->d->p->shown.texel);
    uint32_t last_triangle = BRUNT_NONE;
    br_vec normal = {0};
    for (const br_sensor *sensor = r->d->p->sensors + s->block->first, *end = sensor + s->block->count; sensor < end;
         sensor++) {
        br_vec point = br_site_point(&r->d->net, sensor->site), there = br_transform(r->to_other, point);
        uint32_t k = nearest_in(&shape, there);
        const br_sensor *met = &other->p->sensors[facing->first + k];
        normal = met->site.triangle == last_triangle ? normal : outward_normal(other, met);
        last_triangle = met->site.triangle;
        br_vec offset = br_sub(there, (br_vec){shape.places[0][k], shape.places[1][k], shape.places[2][k]});
        double gap = br_dot(offset, normal);
        if (br_dot(offset, offset) - gap * gap < aside * aside && !br_is_gone(other, last_triangle))
            rub_sensor(r, s, sensor, point, gap, other->p->coats[last_triangle] == BRUNT_COAT_METAL);
    }
}

static bool nears_other(void *context, brunt_box box) {
    const rubbing *r = context;
    br_bvh bvh = br_tree_of(&r->other->block_trees, r->other_part);
    return br_bvh_meets(&bvh, br_box_of(br_bounds_pad(br_bounds_posed(r->to_other, br_bounds_of(box)), r->reach)));
}

static void touch_block(void *context, uint32_t index) {
    rubbing *r = context;
    br_bounds box = br_bounds_of(r->d->block_trees.boxes[index]);
    br_bvh bvh = br_tree_of(&r->other->block_trees, r->other_part);
    uint32_t before = r->sum.sensors;
    stroke s;
    if (!begin_stroke(r, index, &s))
        return;
    r->sought = br_transform(r->to_other, br_bounds_center(box));
    r->nearest = BRUNT_NONE;
    br_bvh_visit_near(&bvh, r->sought, r->reach + ASIDE * (r->d->p->shown.texel + r->other->p->shown.texel) / 2,
                      try_block, r);
    if (r->nearest == BRUNT_NONE)
        return;
    rub_against(r, &s, &r->other->p->blocks[r->nearest]);
    end_stroke(r, &s, before);
}

static void scrape_parts(rubbing *r, const void *context) {
    const brunt_scrape *scrape = context;
    for (uint32_t part = 0; part < r->d->p->shown.part_count; part++) {
        if (r->d->parts[part].is_hidden || !r->d->block_trees.trees[part].item_count)
            continue;
        r->to_world = br_part_in_world(r->d, part);
        r->point = br_untransform(r->to_world, br_widen(scrape->position));
        brunt_box box = br_box_of(br_bounds_about(r->point, br_splat(scrape->radius + r->reach)));
        if (!br_boxes_meet(box, r->d->block_trees.tops[part]))
            continue;
        r->plane = br_unrotate(r->to_world.rotation, br_unit(br_widen(scrape->normal)));
        r->carried = br_pose_mul(br_pose_mul(br_pose_inverse(r->to_world), (brunt_pose){scrape->move, BR_NO_TURN}),
                                 br_part_a_step_ago(r->d, part));
        br_visit_tree(&r->d->block_trees, part, box, NULL, scrape_block, r);
    }
}

static void touch_part(rubbing *r, uint32_t part, brunt_box in_other) {
    const br_damage *other = r->other;
    r->to_world = br_part_in_world(r->d, part);
    for (uint32_t k = r->other_part = 0; k < other->p->shown.part_count; r->other_part = ++k) {
        if (!other->block_trees.trees[k].item_count || !br_boxes_meet(in_other, other->reaches[k]))
            continue;
        r->to_other = br_pose_mul(br_pose_inverse(br_part_in_world(other, k)), r->to_world);
        brunt_pose to_own = br_pose_inverse(r->to_other);
        r->carried = br_pose_mul(
            to_own, br_pose_mul(br_pose_inverse(br_part_a_step_ago(other, k)), br_part_a_step_ago(r->d, part)));
        br_bounds box = br_bounds_posed(to_own, br_bounds_of(other->block_trees.tops[k]));
        br_visit_tree(&r->d->block_trees, part, br_box_of(br_bounds_pad(box, r->reach)), nears_other, touch_block, r);
    }
}

static void touch_parts(rubbing *r, const void *context) {
    brunt_pose to_other = br_pose_mul(br_pose_inverse(r->other->pose), r->d->pose);
    (void)context;
    for (uint32_t part = 0; part < r->d->p->shown.part_count; part++) {
        if (r->d->parts[part].is_hidden || !r->d->block_trees.trees[part].item_count)
            continue;
        brunt_box box =
            br_box_of(br_bounds_pad(br_bounds_posed(to_other, br_bounds_of(r->d->reaches[part])), r->reach));
        if (br_boxes_meet(box, br_box_of(r->other->whole)))
            touch_part(r, part, box);
    }
}

static void need_map(void *context) {
    br_need_map(context);
}

// A surface has no map until something is found to touch it.
static bool rub(rubbing *r, void (*search)(rubbing *r, const void *context), const void *context, brunt_touch *touch,
                brunt_error *error) {
    r->paint_number = BRUNT_NONE;
    search(r, context);
    if (r->needs_map) {
        if (!br_try(&r->d->arena, need_map, r->d, error))
            return false;
        search(r, context);
    }
    double share = r->sum.sensors ? 1.0 / r->sum.sensors : 0;
    if (touch)
        *touch = (brunt_touch){r->sum.sensors, br_narrow(br_scale(r->position, share)), br_narrow(br_unit(r->normal)),
                               br_narrow(br_scale(r->slide, share)), r->sum.panes};
    return br_succeed(error);
}

bool br_rub_together(br_damage *d, const br_damage *other, double reach, uint32_t steps, brunt_touch *touch,
                     brunt_error *error) {
    return rub(&(rubbing){d, reach, other->paint, steps, .other = other}, touch_parts, NULL, touch, error);
}

bool brunt_surface_touch(brunt_surface *surface, const brunt_surface *other, float reach, brunt_touch *touch,
                         brunt_error *error) {
    if (!br_check_given(surface, "surface", error) || !br_check_given(other, "other surface", error) ||
        !br_check_range(reach, 1e-5, BRUNT_PHYSICS_RANGE, "touch's reach", error))
        return false;
    if (surface == other)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A surface cannot touch itself. Pass two.");
    return br_rub_together((br_damage *)surface, (const br_damage *)other, reach, 1, touch, error);
}

bool brunt_surface_scrape(brunt_surface *surface, const brunt_scrape *scrape, brunt_touch *touch, brunt_error *error) {
    brunt_scrape full = brunt_scrape_default();
    if (!br_check_given(surface, "surface", error) || !br_check_given(scrape, "scrape", error) ||
        !br_read_def(&full, scrape, "brunt_scrape", error) ||
        !br_check_vector(full.position, "scrape's position", error) ||
        !br_check_vector(full.move, "scrape's move", error) ||
        !br_check_range(br_length(br_widen(full.normal)), 1e-6, BRUNT_PHYSICS_RANGE, "length of the scrape's normal",
                        error) ||
        !br_check_range(full.radius, 0, BRUNT_PHYSICS_RANGE, "scrape's radius", error) ||
        !br_check_range(full.reach, 1e-5, BRUNT_PHYSICS_RANGE, "scrape's reach", error) ||
        !br_check_paint(full.paint, error))
        return false;
    rubbing r = {(br_damage *)surface, full.reach, full.paint, 1, .radius = full.radius};
    return rub(&r, scrape_parts, &full, touch, error);
}
