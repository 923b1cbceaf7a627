#include "physics/saving.h"

#include <string.h>

enum { LEAST_CHILD_BYTES = 1 + sizeof(brunt_pose) };

// The order of the free ones decides the ids to come. Returns a flag for each, which is set if it is free.
static const bool *keep_slots(br_archive *a, br_slots *slots) {
    BR_KEEP_COUNT(a, &a->physics->arena, slots->list, 1);
    uint32_t count = slots->list.count;
    slots->live_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        BR_KEEP(a, slots->list.at[i].generation);
        slots->live_count += br_slot_in_use(&slots->list.at[i]);
    }
    bool *is_free = BR_ZEROED(a->arena, bool, count);
    for (uint32_t *link = &slots->first_free; BR_KEEP_BELOW(a, *link, count + 1);) {
        br_slot *slot = &slots->list.at[*link - 1];
        br_expect(a, !is_free[*link - 1] && !br_slot_in_use(slot), "list of free ids");
        is_free[*link - 1] = true;
        link = &slot->next_free;
    }
    return is_free;
}

// A shape that has been removed, but is still used, has an id again while a load builds on it.
static void keep_used_shape(br_archive *a, brunt_shape_id *id) {
    const br_slots *shapes = &a->physics->shapes;
    BR_KEEP_BELOW(a, id->index, shapes->list.count);
    br_expect(a, a->physics->shape_defs.at[id->index].size, "shape");
    id->generation = shapes->list.at[id->index].generation | 1;
}

static void keep_shape(br_archive *a, brunt_shape_def *def) {
    br_arena *arena = &a->physics->arena;
    BR_KEEP_BELOW(a, def->kind, BRUNT_SHAPE_MESH + 1);
    BR_KEEP(a, def->rounding);
    if (def->kind < BRUNT_SHAPE_HULL) {
        BR_KEEP(a, def->radius, def->half_size);
    } else if (def->kind == BRUNT_SHAPE_COMPOUND) {
        def->count = br_kept_count(a, def->count, LEAST_CHILD_BYTES);
        brunt_shape_child *children =
            a->is_loading ? BR_ZEROED(arena, brunt_shape_child, def->count) : (brunt_shape_child *)def->children;
        def->children = children;
        for (uint32_t i = 0; i < def->count; i++) {
            keep_used_shape(a, &children[i].shape);
            BR_KEEP(a, children[i].pose);
        }
    } else {
        size_t each = def->kind == BRUNT_SHAPE_MESH ? sizeof(brunt_vec3[3]) : sizeof(brunt_vec3);
        def->count = br_kept_count(a, def->count, each);
        def->points = a->is_loading ? br_alloc(arena, def->count, each) : def->points;
        br_keep_floats(a, (void *)def->points, def->count * each);
    }
}

// Returns a flag for each that is in use only for the load.
static const bool *keep_shapes(br_archive *a) {
    brunt_physics *physics = a->physics;
    const bool *is_free = keep_slots(a, &physics->shapes);
    uint32_t count = physics->shapes.list.count;
    bool *is_revived = BR_ZEROED(a->arena, bool, count);
    for (uint32_t i = 0; a->is_loading && i < count; i++) {
        BR_PUSH(&physics->arena, physics->shape_defs, (brunt_shape_def){is_free[i] ? 0 : sizeof(brunt_shape_def)});
        is_revived[i] = !is_free[i] && !br_slot_in_use(&physics->shapes.list.at[i]);
        physics->shapes.list.at[i].generation += is_revived[i];
        physics->shapes.live_count += is_revived[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_free[i])
            continue;
        keep_shape(a, &physics->shape_defs.at[i]);
        physics->shapes.list.at[i].shape.kind = physics->shape_defs.at[i].kind;
    }
    brunt_error error;
    for (int compounds = 0; a->is_loading && compounds < 2; compounds++)
        for (uint32_t i = 0; i < count; i++)
            if (!is_free[i] && (physics->shape_defs.at[i].kind == BRUNT_SHAPE_COMPOUND) == compounds)
                br_expect_success(a, br_build_shape(physics, i, &error), &error);
    return is_revived;
}

static void remove_revived(br_archive *a, const bool *is_revived) {
    br_slots *shapes = &a->physics->shapes;
    brunt_error error;
    for (uint32_t i = 0; i < shapes->list.count; i++) {
        if (!is_revived[i])
            continue;
        brunt_shape_id id = {i, shapes->list.at[i].generation};
        br_expect_success(a, brunt_physics_remove_shape(a->physics, id, &error), &error);
        shapes->list.at[i].generation = id.generation - 1;
    }
}

static void keep_body(br_archive *a, brunt_body_id id) {
    brunt_physics *physics = a->physics;
    brunt_body_def def = physics->body_records.at[id.index].def;
    brunt_body_state state = {0};
    brunt_error error;
    if (physics->bodies.list.at[id.index].body.is_adopted)
        br_fail(
            a->arena, BRUNT_ERROR_ARGUMENT,
            "The physics has an adopted body, which only its engine can store. Remove it, save, and adopt it again.");
    br_expect_success(a, a->is_loading || brunt_physics_get_state(physics, id, &state, &error), &error);
    keep_used_shape(a, &def.shape);
    br_keep_body_def(a, &def);
    BR_KEEP(a, state);
    br_expect(a, br_quat_dot(state.pose.rotation, state.pose.rotation) > 0, "rotation");
    br_expect_success(a, !a->is_loading || br_build_body(physics, id, &def, &state, &error), &error);
}

static brunt_body_id body_at(br_archive *a, uint32_t index) {
    br_expect(a, br_slot_in_use(&a->physics->bodies.list.at[index]), "body");
    return (brunt_body_id){index, a->physics->bodies.list.at[index].generation};
}

// The list ends with BRUNT_NONE.
static void keep_ignored(br_archive *a, brunt_body_id id) {
    brunt_physics *physics = a->physics;
    const br_body_record *record = &physics->body_records.at[id.index];
    uint32_t count = physics->bodies.list.count;
    brunt_error error;
    for (uint32_t i = 0; !a->is_loading && i < record->ignored.count; i++)
        if (br_find_body(physics, record->ignored.at[i], NULL))
            br_kept_or_none(a, record->ignored.at[i].index, count, "pair");
    for (uint32_t other; (other = br_kept_or_none(a, BRUNT_NONE, count, "pair")) != BRUNT_NONE;)
        br_expect_success(a, brunt_physics_ignore_pair(physics, id, body_at(a, other), true, &error), &error);
}

static void keep_bodies(br_archive *a) {
    brunt_physics *physics = a->physics;
    const bool *is_free = keep_slots(a, &physics->bodies);
    uint32_t count = physics->bodies.list.count;
    if (count > physics->def.max_bodies)
        br_fail(a->arena, BRUNT_ERROR_PHYSICS, "The state needs room for %u bodies. Raise max_bodies.", count);
    while (physics->body_records.count < count)
        BR_PUSH(&physics->arena, physics->body_records, (br_body_record){0});
    for (uint32_t i = 0; i < count; i++)
        if (!is_free[i])
            keep_body(a, body_at(a, i));
    for (uint32_t i = 0; i < count; i++)
        if (!is_free[i])
            keep_ignored(a, body_at(a, i));
}

static void keep_yielding(br_archive *a, br_joint_record *joint) {
    brunt_joint_state *state = &joint->state;
    joint->yield.size = sizeof joint->yield;
    for (int i = 0; i < 3; i++) {
        br_keep_plasticity(a, &joint->yield.slide[i]);
        br_keep_plasticity(a, &joint->yield.turn[i]);
    }
    BR_KEEP(a, joint->yield.break_force, joint->yield.break_torque, joint->is_plastic, joint->can_yield,
            joint->is_returning);
    BR_KEEP(a, state->slide, state->turn, state->rest_slide, state->rest_turn, state->broken);
    BR_KEEP_FLOATS(a, state->load);
}

static void keep_control(br_archive *a, br_joint_record *joint) {
    brunt_control_def *c = &joint->control;
    c->size = sizeof *c;
    c->parent = joint->def.bodies[0];
    c->body = joint->def.bodies[1];
    BR_KEEP(a, c->point, c->target, c->velocity, c->spin, c->mass, joint->is_stale);
    br_keep_drive(a, &c->drive);
    br_expect(a, c->mass >= 0, "control");
    a->physics->has_controls = true;
}

static void keep_joint(br_archive *a, uint32_t index) {
    br_joint_record *joint = &a->physics->joint_records.at[index];
    brunt_body_id *ends = joint->def.bodies;
    uint32_t count = a->physics->bodies.list.count;
    uint32_t first = br_kept_or_none(a, BR_IS_ID(ends[0]) ? ends[0].index : BRUNT_NONE, count, "joint");
    joint->sent.bodies[0] = ends[0] = first == BRUNT_NONE ? (brunt_body_id){0} : body_at(a, first);
    joint->sent.bodies[1] = ends[1] = body_at(a, br_kept_below(a, ends[1].index, count, "joint"));
    br_keep_joint_def(a, &joint->def);
    br_keep_joint_def(a, &joint->sent);
    keep_yielding(a, joint);
    BR_KEEP(a, joint->is_control);
    if (joint->is_control)
        keep_control(a, joint);
    brunt_error error;
    brunt_joint_def copy = joint->sent;
    br_expect(a, first != ends[1].index, "joint");
    br_expect_success(a,
                      br_check_pose(&copy.frames[0], "joint's first frame", &error) &&
                          br_check_pose(&copy.frames[1], "joint's second frame", &error) &&
                          (!a->is_loading || br_build_joint(a->physics, index, &error)),
                      &error);
}

static void keep_joints(br_archive *a) {
    brunt_physics *physics = a->physics;
    const bool *is_free = keep_slots(a, &physics->joints);
    while (physics->joint_records.count < physics->joints.list.count)
        BR_PUSH(&physics->arena, physics->joint_records, (br_joint_record){0});
    if (a->is_loading)
        BR_RESERVE(&physics->arena, physics->breaks, physics->joint_records.count);
    for (uint32_t i = 0; i < physics->joints.list.count; i++) {
        br_expect(a, is_free[i] || br_slot_in_use(&physics->joints.list.at[i]), "list of free ids");
        if (!is_free[i])
            keep_joint(a, i);
    }
}

// Adding a joint or a pair wakes its bodies, so those that slept are stilled again.
static void keep_sleepers(br_archive *a) {
    brunt_physics *physics = a->physics;
    for (uint32_t i = 0; i < physics->bodies.list.count; i++) {
        brunt_body_id id = {i, physics->bodies.list.at[i].generation};
        brunt_body_state state;
        brunt_error error;
        if (!brunt_physics_get_state(physics, id, &state, NULL) || br_kept_flag(a, state.awake) || !state.awake)
            continue;
        br_expect_success(a, physics->backend.set_state(physics->world, id, &(brunt_body_state){state.pose}, &error),
                          &error);
    }
}

void br_keep_physics(br_archive *a) {
    const bool *is_revived = keep_shapes(a);
    keep_bodies(a);
    remove_revived(a, is_revived);
    keep_joints(a);
    keep_sleepers(a);
    a->claims = BR_ZEROED(a->arena, uint8_t, (size_t)a->physics->bodies.list.count + a->physics->joints.list.count);
}

static bool claim(br_archive *a, const br_slots *slots, uint8_t *claims, uint32_t *index, uint32_t *generation) {
    uint32_t kept = br_kept_or_none(a, *index || *generation ? *index : BRUNT_NONE, slots->list.count, slots->noun);
    if (kept == BRUNT_NONE)
        return false;
    *index = kept;
    *generation = a->is_loading ? slots->list.at[kept].generation : *generation;
    br_expect(a, br_slots_find(slots, kept, *generation, NULL) && !claims[kept]++, slots->noun);
    return true;
}

bool br_keep_own_body(br_archive *a, brunt_body_id *id) {
    return claim(a, &a->physics->bodies, a->claims, &id->index, &id->generation);
}

bool br_keep_own_joint(br_archive *a, brunt_joint_id *id) {
    return claim(a, &a->physics->joints, a->claims + a->physics->bodies.list.count, &id->index, &id->generation);
}

static bool keep_settings(br_archive *a) {
    const brunt_physics_def *own = &a->physics->def;
    const char *name = a->physics->backend.name ? a->physics->backend.name : "";
    brunt_physics_def then = *own;
    size_t length = strlen(name);
    const void *old_name = br_keep_span(a, name, &length);
    BR_KEEP(a, then.max_bodies, then.max_contacts, then.iterations, then.gravity, then.tolerance, then.push_out);
    return length == strlen(name) && memcmp(old_name, name, length) == 0 && then.max_bodies == own->max_bodies &&
           then.max_contacts == own->max_contacts && then.iterations == own->iterations &&
           then.tolerance == own->tolerance && then.push_out == own->push_out &&
           br_distance_squared(br_widen(then.gravity), br_widen(own->gravity)) == 0;
}

// The back end's bytes are all that is left of the archive, so they need no length.
bool br_keep_engine(br_archive *a) {
    const brunt_physics_backend *backend = &a->physics->backend;
    bool is_same = keep_settings(a) && backend->save && backend->restore;
    size_t size = 0, room = a->at < a->size ? a->size - a->at : 0;
    brunt_error error = {BRUNT_OK};
    if (!a->is_loading) {
        uint8_t *out = room ? a->out + a->at : NULL;
        br_expect_success(a, !is_same || backend->save(a->physics->world, out, room, &size, &error), &error);
        a->at += size;
        return size;
    }
    is_same = is_same && room && backend->restore(a->physics->world, a->in + a->at, room, &error);
    br_expect_success(a, error.code == BRUNT_OK || error.code == BRUNT_ERROR_PHYSICS, &error);
    a->at += room;
    return is_same;
}
