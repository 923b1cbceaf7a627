// The debug views of the physics world's own records, whoever they belong to.
#include "character/crowd.h"
#include "vehicle/traffic/traffic.h"
#include "world/debug/pen.h"

#define AXIS_SHARE 0.3    // Of a body's radius.
#define VELOCITY_TIME 0.1 // s of travel, that a velocity is drawn as
#define JOINT_SIZE 0.12   // m

static double radius_of(const br_slot *body) {
    return br_length(br_bounds_size(br_bounds_of(body->bounds))) / 2;
}

static bool read_body(const br_pen *pen, uint32_t index, brunt_body_state *state) {
    const br_slot *slot = &pen->world->physics->bodies.list.at[index];
    return br_slot_in_use(slot) &&
           brunt_physics_get_state(pen->world->physics, (brunt_body_id){index, slot->generation}, state, NULL);
}

// NULL if there is none, or if it is out of reach.
static const br_slot *enter_body(br_pen *pen, uint32_t index, brunt_body_state *state) {
    const br_slot *slot = &pen->world->physics->bodies.list.at[index];
    return read_body(pen, index, state) &&
                   br_pen_enter(pen, state->pose, br_bounds_center(br_bounds_of(slot->bounds)), radius_of(slot))
               ? slot
               : NULL;
}

void br_draw_centers(br_pen *pen) {
    brunt_body_state state;
    for (uint32_t i = 0; i < pen->world->physics->bodies.list.count; i++) {
        const br_slot *slot = enter_body(pen, i, &state);
        if (!slot || slot->body.kind != BRUNT_BODY_DYNAMIC)
            continue;
        br_vec center = br_widen(slot->body.center),
               velocity = br_unrotate(state.pose.rotation, br_widen(state.velocity));
        br_pen_axes(pen, center, AXIS_SHARE * radius_of(slot));
        pen->color = state.awake ? BR_INK_YELLOW : BR_INK_GREY;
        br_pen_cross(pen, center, AXIS_SHARE * AXIS_SHARE * radius_of(slot));
        br_pen_line(pen, center, br_add_scaled(center, velocity, VELOCITY_TIME));
    }
}

static bool find_joint_end(const br_pen *pen, const brunt_joint_def *def, int end, brunt_pose *frame) {
    brunt_body_state state = {.pose.rotation = BR_NO_TURN};
    if (BR_IS_ID(def->bodies[end]) && !read_body(pen, def->bodies[end].index, &state))
        return false;
    *frame = br_pose_mul(state.pose, def->frames[end]);
    return true;
}

static uint32_t ink_of_joint(const br_joint_record *joint) {
    const brunt_yield_def *yield = &joint->yield;
    if (!joint->can_yield || br_min(yield->break_force, yield->break_torque) >= BRUNT_UNLIMITED)
        return BR_INK_GREY;
    return brunt_heat_color(
        (float)br_max(br_length(br_widen(joint->state.load.force)) / br_max(yield->break_force, 1),
                      br_length(br_widen(joint->state.load.torque)) / br_max(yield->break_torque, 1)));
}

void br_draw_joints(br_pen *pen) {
    const brunt_physics *physics = pen->world->physics;
    for (uint32_t i = 0; i < physics->joints.list.count; i++) {
        const br_joint_record *joint = &physics->joint_records.at[i];
        brunt_pose ends[2];
        if (!br_slot_in_use(&physics->joints.list.at[i]) || joint->state.broken ||
            !find_joint_end(pen, &joint->def, 0, &ends[0]) || !find_joint_end(pen, &joint->def, 1, &ends[1]) ||
            !br_pen_enter(pen, ends[1], br_splat(0), JOINT_SIZE))
            continue;
        br_pen_axes(pen, br_splat(0), JOINT_SIZE);
        pen->color = ink_of_joint(joint);
        br_pen_box(pen, br_bounds_about(br_splat(0), br_splat(JOINT_SIZE / 3)));
        if (!joint->is_control)
            br_pen_line(pen, br_splat(0), br_untransform(ends[1], br_widen(ends[0].position)));
    }
}

static bool is_foreign(const brunt_world *world, uint32_t body) {
    return (body >= world->owners.count || world->owners.at[body].kind == BR_FOREIGN) &&
           !br_is_in_traffic(world->traffic, body) && !br_is_in_crowd(world->crowd, body);
}

void br_draw_other_hulls(br_pen *pen) {
    brunt_body_state state;
    for (uint32_t i = 0; i < pen->world->physics->bodies.list.count; i++) {
        const br_slot *slot = is_foreign(pen->world, i) ? enter_body(pen, i, &state) : NULL;
        if (!slot)
            continue;
        pen->color = state.awake ? BR_INK_GREEN : BR_INK_GREY;
        if (slot->body.shape_kind == BRUNT_SHAPE_SPHERE)
            br_pen_capsule(pen, 0, slot->bounds.max.x);
        else
            br_pen_box(pen, br_bounds_of(slot->bounds));
    }
}

void br_draw_body_boxes(br_pen *pen) {
    brunt_body_state state;
    for (uint32_t i = 0; i < pen->world->physics->bodies.list.count; i++) {
        const br_slot *slot = enter_body(pen, i, &state);
        if (!slot || slot->body.kind == BRUNT_BODY_STATIC)
            continue;
        pen->frame = (brunt_pose){.rotation = BR_NO_TURN};
        pen->color = state.awake ? BR_INK_WHITE : BR_INK_GREY;
        br_pen_box(pen, br_bounds_posed(state.pose, br_bounds_of(slot->bounds)));
    }
}
