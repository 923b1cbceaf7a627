// Checks calls on joints before a back end sees them, and tracks which bodies they hold.
#include "physics/world.h"

#include "base/vec.h"

#define MAX_SPRING 1e15f

static bool check_axis(const brunt_joint_axis *axis, brunt_error *error) {
    return br_check_range(axis->lower, -BRUNT_UNLIMITED, BRUNT_PHYSICS_RANGE, "joint's lower limit", error) &&
           br_check_range(axis->upper, br_max(axis->lower, -BRUNT_PHYSICS_RANGE), BRUNT_UNLIMITED,
                          "joint's upper limit", error) &&
           br_check_range(axis->max_force, 0, BRUNT_UNLIMITED, "joint's max_force", error) &&
           br_check_range(axis->stiffness, 0, MAX_SPRING, "joint's stiffness", error) &&
           br_check_range(axis->damping, 0, MAX_SPRING, "joint's damping", error) &&
           br_check_range(axis->velocity, -BRUNT_PHYSICS_RANGE, BRUNT_PHYSICS_RANGE, "joint's velocity", error);
}

static bool check_turn(const brunt_joint_axis *axis, brunt_error *error) {
    if (axis->lower == axis->upper && axis->lower != 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A joint's turn can be locked only at 0. Turn its frame instead.");
    if (axis->lower >= BR_PI || axis->upper <= -BR_PI)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "A joint's turn is limited to %g to %g, which is past half a turn. Angles are in radians.",
                        axis->lower, axis->upper);
    return true;
}

static bool read_joint_def(const brunt_physics *physics, const brunt_joint_def *given, brunt_joint_def *def,
                           brunt_error *error) {
    *def = brunt_joint_def_default();
    if (!br_check_given(given, "joint def", error) || !br_read_def(def, given, "brunt_joint_def", error) ||
        (BR_IS_ID(def->bodies[0]) && !br_find_body(physics, def->bodies[0], error)) ||
        !br_find_body(physics, def->bodies[1], error))
        return false;
    def->size = sizeof *def;
    if (BR_IS_ID(def->bodies[0]) && def->bodies[0].index == def->bodies[1].index)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A joint needs two different bodies.");
    for (int i = 0; i < 3; i++)
        if (!check_axis(&def->slide[i], error) || !check_axis(&def->turn[i], error) ||
            !check_turn(&def->turn[i], error))
            return false;
    return br_check_pose(&def->frames[0], "joint's first frame", error) &&
           br_check_pose(&def->frames[1], "joint's second frame", error) &&
           br_check_pose(&def->target, "joint's target", error) &&
           br_check_range(def->iterations, 0, BRUNT_MAX_ITERATIONS, "joint's iterations", error);
}

static uint32_t index_or_world(brunt_body_id id) {
    return BR_IS_ID(id) ? id.index : BRUNT_NONE;
}

static br_slot *find_joint(const brunt_physics *physics, brunt_joint_id id, brunt_error *error) {
    return br_slots_find(&physics->joints, id.index, id.generation, error);
}

static void make_room(void *context) {
    brunt_physics *physics = context;
    while (physics->joint_records.count <= physics->joints.list.count)
        BR_PUSH(&physics->arena, physics->joint_records, (br_joint_record){0});
    BR_RESERVE(&physics->arena, physics->breaks, physics->joint_records.count);
}

bool br_build_joint(brunt_physics *physics, uint32_t index, brunt_error *error) {
    const br_joint_record *joint = &physics->joint_records.at[index];
    br_slot *slot = &physics->joints.list.at[index];
    if (!joint->state.broken &&
        !physics->backend.add_joint(physics->world, (brunt_joint_id){index, slot->generation}, &joint->sent, error))
        return false;
    for (int i = 0; i < 2; i++) {
        slot->joined[i] = index_or_world(joint->def.bodies[i]);
        if (slot->joined[i] != BRUNT_NONE)
            physics->bodies.list.at[slot->joined[i]].body.joint_count++;
    }
    return true;
}

brunt_joint_id brunt_physics_add_joint(brunt_physics *physics, const brunt_joint_def *def, brunt_error *error) {
    brunt_joint_def full;
    if (!br_physics_enter(physics, &error) || !read_joint_def(physics, def, &full, error) ||
        !br_try(&physics->arena, make_room, physics, error))
        return (brunt_joint_id){0};
    uint32_t index = br_slots_take(&physics->joints, &physics->arena, error);
    if (index == BRUNT_NONE)
        return (brunt_joint_id){0};
    physics->joint_records.at[index] = (br_joint_record){full, full, brunt_yield_def_default()};
    if (br_build_joint(physics, index, error))
        return (brunt_joint_id){index, physics->joints.list.at[index].generation};
    br_slots_release(&physics->joints, index);
    return (brunt_joint_id){0};
}

bool brunt_physics_remove_joint(brunt_physics *physics, brunt_joint_id id, brunt_error *error) {
    const br_slot *slot = br_physics_enter(physics, &error) ? find_joint(physics, id, error) : NULL;
    if (!slot || (!physics->joint_records.at[id.index].state.broken &&
                  !physics->backend.remove_joint(physics->world, id, error)))
        return false;
    for (int i = 0; i < 2; i++)
        if (slot->joined[i] != BRUNT_NONE)
            physics->bodies.list.at[slot->joined[i]].body.joint_count--;
    br_slots_release(&physics->joints, id.index);
    return true;
}

bool br_remove_joints_of(brunt_physics *physics, uint32_t body, brunt_error *error) {
    for (uint32_t i = 0; physics->bodies.list.at[body].body.joint_count; i++) {
        const br_slot *slot = &physics->joints.list.at[i];
        if (br_slot_in_use(slot) && (slot->joined[0] == body || slot->joined[1] == body) &&
            !brunt_physics_remove_joint(physics, (brunt_joint_id){i, slot->generation}, error))
            return false;
    }
    return true;
}

bool brunt_physics_change_joint(brunt_physics *physics, brunt_joint_id id, const brunt_joint_def *def,
                                brunt_error *error) {
    const br_slot *slot = br_physics_enter(physics, &error) ? find_joint(physics, id, error) : NULL;
    brunt_joint_def full;
    if (!slot || !read_joint_def(physics, def, &full, error))
        return false;
    if (slot->joined[0] != index_or_world(full.bodies[0]) || slot->joined[1] != full.bodies[1].index)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A joint cannot change its bodies. Remove it and add another.");
    br_joint_record *joint = &physics->joint_records.at[id.index];
    joint->def = full;
    full = br_effective_def(joint);
    return br_send_joint(physics, id, &full, error);
}

bool brunt_physics_get_load(brunt_physics *physics, brunt_joint_id id, brunt_joint_load *load, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !find_joint(physics, id, error) ||
        !br_check_given(load, "place for the load", error))
        return false;
    *load = (brunt_joint_load){0};
    return physics->joint_records.at[id.index].state.broken ||
           physics->backend.get_load(physics->world, id, load, error);
}
