// A control is a joint with every axis free, whose drives are set before the step.
#include "physics/drive.h"
#include "physics/world.h"

static bool read_control(brunt_control_def *def, const brunt_control_def *given, brunt_error *error) {
    *def = brunt_control_def_default();
    return br_check_given(given, "control", error) && br_read_def(def, given, "brunt_control_def", error) &&
           br_check_pose(&def->point, "control's point", error) &&
           br_check_pose(&def->target, "control's target", error) &&
           br_check_vector(def->velocity, "control's velocity", error) &&
           br_check_vector(def->spin, "control's spin", error) &&
           br_check_range(def->mass, 0, 1e12, "control's mass", error) && br_check_drive(&def->drive, error);
}

static brunt_joint_def free_joint(const brunt_control_def *control) {
    brunt_joint_def def = brunt_joint_def_default();
    def.bodies[0] = control->parent;
    def.bodies[1] = control->body;
    def.frames[1] = control->point;
    for (int i = 0; i < 3; i++)
        def.slide[i] = def.turn[i] = (brunt_joint_axis){-BRUNT_UNLIMITED, BRUNT_UNLIMITED};
    return def;
}

brunt_control_id brunt_physics_add_control(brunt_physics *physics, const brunt_control_def *def, brunt_error *error) {
    brunt_control_def full;
    if (!br_physics_enter(physics, &error) || !read_control(&full, def, error))
        return (brunt_control_id){0};
    brunt_joint_def joint = free_joint(&full);
    brunt_joint_id id = brunt_physics_add_joint(physics, &joint, error);
    if (BR_IS_ID(id)) {
        br_joint_record *record = &physics->joint_records.at[id.index];
        record->control = full;
        record->is_control = record->is_stale = physics->has_controls = true;
    }
    return (brunt_control_id){id.index, id.generation};
}

static br_joint_record *find_control(brunt_physics *physics, brunt_control_id id, brunt_error *error) {
    if (br_slots_find(&physics->joints, id.index, id.generation, NULL) &&
        physics->joint_records.at[id.index].is_control)
        return &physics->joint_records.at[id.index];
    br_error(error, BRUNT_ERROR_ARGUMENT,
             "The control's id is stale, or was never given out. Use one from this world.");
    return NULL;
}

bool brunt_physics_change_control(brunt_physics *physics, brunt_control_id id, const brunt_control_def *def,
                                  brunt_error *error) {
    br_joint_record *record = br_physics_enter(physics, &error) ? find_control(physics, id, error) : NULL;
    brunt_control_def full;
    if (!record || !read_control(&full, def, error))
        return false;
    const brunt_control_def *old = &record->control;
    if (full.body.index != old->body.index || full.body.generation != old->body.generation ||
        full.parent.index != old->parent.index || full.parent.generation != old->parent.generation)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A control cannot change its bodies. Remove it and add another.");
    record->control = full;
    return record->is_stale = true;
}

bool brunt_physics_remove_control(brunt_physics *physics, brunt_control_id id, brunt_error *error) {
    return br_physics_enter(physics, &error) && find_control(physics, id, error) &&
           brunt_physics_remove_joint(physics, (brunt_joint_id){id.index, id.generation}, error);
}

// kg m² for each kg, about the control point's axes.
static br_vec gyration_of(const br_slot *slot, brunt_pose point) {
    br_vec own = br_widen(slot->body.gyration),
           arm = br_unrotate(point.rotation, br_sub(br_widen(point.position), br_widen(slot->body.center)));
    double about[3];
    for (int i = 0; i < 3; i++) {
        br_vec axis = br_rotate(point.rotation, (br_vec){i == 0, i == 1, i == 2});
        about[i] = br_dot(br_apply((br_tensor){own.x, own.y, own.z}, axis), axis) + br_dot(arm, arm) -
                   br_component(arm, i) * br_component(arm, i);
    }
    return (br_vec){about[0], about[1], about[2]};
}

static brunt_joint_def driven_joint(const brunt_physics *physics, const brunt_control_def *c, brunt_pose parent,
                                    brunt_pose now, double seconds) {
    const br_slot *slot = &physics->bodies.list.at[c->body.index],
                  *other = BR_IS_ID(c->parent) ? &physics->bodies.list.at[c->parent.index] : NULL;
    const brunt_drive *drive = &c->drive;
    double own = c->mass > 0 ? c->mass : slot->body.mass, rate = 2 * BR_PI * drive->linear.strength;
    double mass =
        c->mass == 0 && other && other->body.kind == BRUNT_BODY_DYNAMIC ? 1 / (1 / own + 1 / other->body.mass) : own;
    brunt_joint_def def = free_joint(c);
    // The gap is measured from where the target is now, as its velocity takes it the rest of the way.
    br_vec gap =
        br_add_scaled(br_sub(br_widen(c->target.position), br_widen(now.position)), br_widen(c->velocity), -seconds);
    br_vec spin = br_unrotate(now.rotation, br_widen(c->spin));
    br_drive_axes(def.slide, drive->kind, &drive->linear, br_splat(mass), gap, br_widen(c->velocity), seconds);
    br_drive_axes(def.turn, drive->kind, &drive->angular, br_scale(gyration_of(slot, c->point), mass),
                  br_add_scaled(br_turn_error(now.rotation, c->target.rotation, drive->turn_mode), spin, -seconds),
                  spin, seconds);
    br_vec sag = br_scale(br_unrotate(parent.rotation, br_widen(physics->def.gravity)),
                          rate > 0 ? drive->support * own / (mass * rate * rate) : 0);
    def.target = (brunt_pose){br_narrow(br_sub(br_widen(c->target.position), sag)),
                              br_spring_target(now.rotation, c->target.rotation, drive->turn_mode)};
    return def;
}

// Setting the joint wakes its bodies, so one whose bodies sleep is left alone.
bool br_run_controls(brunt_physics *physics, double seconds, brunt_error *error) {
    for (uint32_t i = 0; physics->has_controls && i < physics->joints.list.count; i++) {
        br_joint_record *record = &physics->joint_records.at[i];
        const brunt_control_def *c = &record->control;
        brunt_body_state parent = {.pose.rotation.w = 1}, body;
        if (!br_slot_in_use(&physics->joints.list.at[i]) || !record->is_control)
            continue;
        if (!brunt_physics_get_state(physics, c->body, &body, error) ||
            (BR_IS_ID(c->parent) && !brunt_physics_get_state(physics, c->parent, &parent, error)))
            return false;
        if (!record->is_stale && !body.awake && !parent.awake)
            continue;
        record->is_stale = false;
        record->def =
            driven_joint(physics, c, parent.pose,
                         br_pose_mul(br_pose_inverse(parent.pose), br_pose_mul(body.pose, c->point)), seconds);
        if (!br_send_joint(physics, (brunt_joint_id){i, physics->joints.list.at[i].generation}, &record->def, error))
            return false;
    }
    return true;
}
