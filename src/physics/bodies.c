// Checks calls on bodies before a back end sees them.
#include "physics/world.h"

#include "base/pose.h"

#define MIN_MASS 1e-9f // kg
#define MAX_MASS 1e12f
#define MAX_IMPULSE 1e15

// The least and the most inertia for each kilogram, in m².
#define MIN_GYRATION 1e-12
#define MAX_GYRATION 1e12

#define ASYMMETRY 1e-3

// m and rad. Nearer than this to its target, a steered body stops, so that what rests on it can sleep.
#define ARRIVED 5e-5

// All zero, or symmetric and positive definite by Sylvester's criterion.
static bool check_inertia(const float given[9], float mass, brunt_error *error) {
    double m[9], total = 0;
    for (int i = 0; i < 9; i++) {
        m[i] = (double)given[i] / mass;
        total += fabs(m[i]);
    }
    if (total == 0)
        return true;
    double asymmetry = fabs(m[1] - m[3]) + fabs(m[2] - m[6]) + fabs(m[5] - m[7]);
    double determinant =
        br_dot((br_vec){m[0], m[1], m[2]}, br_cross((br_vec){m[3], m[4], m[5]}, (br_vec){m[6], m[7], m[8]}));
    if (total >= MIN_GYRATION && total <= MAX_GYRATION && asymmetry <= ASYMMETRY * total && m[0] > 0 &&
        m[0] * m[4] > m[1] * m[3] && determinant > 0)
        return true;
    return br_error(error, BRUNT_ERROR_ARGUMENT,
                    "The body's inertia is not that of any solid of its mass. Give a symmetric, positive definite "
                    "tensor, or all zero for the shape's own.");
}

// `shape_kind` arrives as the body's present one, or BRUNT_NONE for a new body, and leaves as the one that it will
// have.
static bool read_body_def(const brunt_physics *physics, const brunt_body_def *given, brunt_body_def *def,
                          uint32_t *shape_kind, brunt_error *error) {
    *def = brunt_body_def_default();
    if (!br_check_given(given, "body def", error) || !br_read_def(def, given, "brunt_body_def", error))
        return false;
    def->size = sizeof *def;
    if (*shape_kind == BRUNT_NONE || BR_IS_ID(def->shape)) {
        const br_slot *shape = br_find_shape(physics, def->shape, error);
        if (!shape)
            return false;
        *shape_kind = shape->shape.kind;
    }
    if (*shape_kind == BRUNT_SHAPE_MESH && def->kind == BRUNT_BODY_DYNAMIC)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A dynamic body cannot be a mesh. Use a hull or a compound.");
    return br_check_range(def->kind, BRUNT_BODY_STATIC, BRUNT_BODY_DYNAMIC, "body's kind", error) &&
           br_check_range(def->mass, MIN_MASS, MAX_MASS, "body's mass", error) &&
           br_check_vector(def->center, "body's center", error) && check_inertia(def->inertia, def->mass, error) &&
           br_check_range(def->friction, 0, BRUNT_PHYSICS_RANGE, "body's friction", error) &&
           br_check_range(def->restitution, 0, 1, "body's restitution", error) &&
           br_check_range(def->linear_damping, 0, BRUNT_PHYSICS_RANGE, "body's linear_damping", error) &&
           br_check_range(def->angular_damping, 0, BRUNT_PHYSICS_RANGE, "body's angular_damping", error) &&
           br_check_range(def->gravity_scale, -BRUNT_PHYSICS_RANGE, BRUNT_PHYSICS_RANGE, "body's gravity_scale", error);
}

static bool read_state(const brunt_body_state *given, brunt_body_state *state, brunt_error *error) {
    if (!br_check_given(given, "body's state", error))
        return false;
    *state = *given;
    state->awake = state->awake || br_length(br_widen(state->velocity)) > 0 || br_length(br_widen(state->spin)) > 0;
    return br_check_pose(&state->pose, "body's pose", error) &&
           br_check_vector(state->velocity, "body's velocity", error) &&
           br_check_vector(state->spin, "body's spin", error);
}

// What the layers above need to know of any body, the host's too.
static void remember(const brunt_physics *physics, br_slot *slot, const brunt_body_def *def, uint32_t shape_kind) {
    slot->body.shape_kind = shape_kind;
    slot->body.kind = def->kind;
    slot->body.mass = def->mass;
    slot->body.friction = def->friction;
    slot->body.center = def->center;
    if (BR_IS_ID(def->shape))
        slot->bounds = physics->shapes.list.at[def->shape.index].bounds;
    // With no inertia given, it is taken to be its box, or a share of that if it is rounded.
    br_vec size = br_bounds_size(br_bounds_of(slot->bounds)),
           squares = {size.x * size.x, size.y * size.y, size.z * size.z};
    double share = shape_kind == BRUNT_SHAPE_BOX ? 1 : shape_kind == BRUNT_SHAPE_SPHERE ? 0.6 : 0.75;
    slot->body.gyration = br_narrow(
        def->inertia[0] > 0
            ? br_scale((br_vec){def->inertia[0], def->inertia[4], def->inertia[8]}, 1 / def->mass)
            : br_scale((br_vec){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y}, share / 12));
}

static void record_def(brunt_physics *physics, uint32_t index, brunt_body_def def) {
    brunt_body_def *kept = &physics->body_records.at[index].def;
    if (BR_IS_ID(def.shape))
        physics->shapes.list.at[def.shape.index].shape.users++;
    if (BR_IS_ID(def.shape) && BR_IS_ID(kept->shape))
        br_stop_using_shape(physics, kept->shape.index);
    def.shape = BR_IS_ID(def.shape) ? def.shape : kept->shape;
    *kept = def;
}

static void make_room(void *context) {
    brunt_physics *physics = context;
    BR_PUSH(&physics->arena, physics->body_records, (br_body_record){0});
}

static brunt_body_id take_id(brunt_physics *physics, bool is_adopted, brunt_error *error) {
    if (!br_has_room_for(physics, 1)) {
        br_error(error, BRUNT_ERROR_PHYSICS, "The world is full, at %u bodies. Raise max_bodies.",
                 physics->def.max_bodies);
        return (brunt_body_id){0};
    }
    if (physics->body_records.count <= physics->bodies.list.count &&
        !br_try(&physics->arena, make_room, physics, error))
        return (brunt_body_id){0};
    uint32_t index = br_slots_take(&physics->bodies, &physics->arena, error);
    if (index == BRUNT_NONE)
        return (brunt_body_id){0};
    br_slot *slot = &physics->bodies.list.at[index];
    slot->body.joint_count = 0;
    slot->body.is_adopted = is_adopted;
    return (brunt_body_id){index, slot->generation};
}

static bool add_checked(brunt_physics *physics, brunt_body_id id, const brunt_body_def *def,
                        const brunt_body_state *state, brunt_error *error) {
    remember(physics, &physics->bodies.list.at[id.index], def, physics->shapes.list.at[def->shape.index].shape.kind);
    if (!physics->backend.add_body(physics->world, id, def, state, error))
        return false;
    record_def(physics, id.index, *def);
    return true;
}

bool br_build_body(brunt_physics *physics, brunt_body_id id, const brunt_body_def *def, const brunt_body_state *state,
                   brunt_error *error) {
    brunt_body_def full;
    return read_body_def(physics, def, &full, &(uint32_t){BRUNT_NONE}, error) &&
           add_checked(physics, id, &full, state, error);
}

brunt_body_id brunt_physics_add_body(brunt_physics *physics, const brunt_body_def *def, const brunt_body_state *state,
                                     brunt_error *error) {
    brunt_body_def full_def;
    brunt_body_state checked_state;
    uint32_t shape_kind = BRUNT_NONE;
    if (!br_physics_enter(physics, &error) || !read_body_def(physics, def, &full_def, &shape_kind, error) ||
        !read_state(state, &checked_state, error))
        return (brunt_body_id){0};
    brunt_body_id id = take_id(physics, false, error);
    if (!BR_IS_ID(id) || add_checked(physics, id, &full_def, &checked_state, error))
        return id;
    br_slots_release(&physics->bodies, id.index);
    return (brunt_body_id){0};
}

brunt_body_id brunt_physics_adopt_body(brunt_physics *physics, uint64_t native, uint32_t layers, brunt_error *error) {
    if (!br_physics_enter(physics, &error) ||
        !(physics->backend.adopt_body ||
          br_error(error, BRUNT_ERROR_ARGUMENT, "This back end shares no engine. Use brunt_physics_add_body.")))
        return (brunt_body_id){0};
    brunt_body_id id = take_id(physics, true, error);
    if (!BR_IS_ID(id))
        return id;
    br_slot *slot = &physics->bodies.list.at[id.index];
    brunt_body_def def = brunt_body_def_default();
    def.layers = layers;
    if (!physics->backend.adopt_body(physics->world, id, native, &def, &slot->bounds, error)) {
        br_slots_release(&physics->bodies, id.index);
        return (brunt_body_id){0};
    }
    remember(physics, slot, &def, BRUNT_SHAPE_COMPOUND);
    return id;
}

bool brunt_physics_remove_body(brunt_physics *physics, brunt_body_id id, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_find_body(physics, id, error) ||
        !br_remove_joints_of(physics, id.index, error) || !physics->backend.remove_body(physics->world, id, error))
        return false;
    br_body_record *record = &physics->body_records.at[id.index];
    if (BR_IS_ID(record->def.shape))
        br_stop_using_shape(physics, record->def.shape.index);
    record->def.shape = (brunt_shape_id){0};
    record->ignored.count = 0;
    br_slots_release(&physics->bodies, id.index);
    return true;
}

bool brunt_physics_change_body(brunt_physics *physics, brunt_body_id id, const brunt_body_def *def,
                               brunt_error *error) {
    br_slot *slot = br_physics_enter(physics, &error) ? br_find_body(physics, id, error) : NULL;
    if (!slot)
        return false;
    if (slot->body.is_adopted)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The body is adopted. Change it in the engine, and adopt it again.");
    brunt_body_def full;
    uint32_t shape_kind = slot->body.shape_kind;
    if (!read_body_def(physics, def, &full, &shape_kind, error) ||
        !physics->backend.change_body(physics->world, id, &full, error))
        return false;
    remember(physics, slot, &full, shape_kind);
    record_def(physics, id.index, full);
    return true;
}

bool brunt_physics_get_state(brunt_physics *physics, brunt_body_id id, brunt_body_state *state, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_find_body(physics, id, error) ||
        !br_check_given(state, "place for the state", error))
        return false;
    *state = (brunt_body_state){0};
    return physics->backend.get_state(physics->world, id, state, error);
}

bool brunt_physics_set_state(brunt_physics *physics, brunt_body_id id, const brunt_body_state *state,
                             brunt_error *error) {
    brunt_body_state checked;
    return br_physics_enter(physics, &error) && br_find_body(physics, id, error) &&
           read_state(state, &checked, error) && physics->backend.set_state(physics->world, id, &checked, error);
}

bool brunt_physics_push(brunt_physics *physics, brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse,
                        brunt_error *error) {
    return br_physics_enter(physics, &error) && br_find_body(physics, id, error) &&
           br_check_range(br_length(br_widen(impulse)), 0, MAX_IMPULSE, "size of the impulse", error) &&
           br_check_range(br_length(br_widen(angular_impulse)), 0, MAX_IMPULSE, "size of the angular impulse", error) &&
           physics->backend.push(physics->world, id, impulse, angular_impulse, error);
}

// From where the body is and not where it was sent last, so that errors do not add up.
bool brunt_physics_steer(brunt_physics *physics, brunt_body_id id, brunt_pose target, float seconds,
                         brunt_error *error) {
    brunt_body_state state;
    if (!brunt_physics_get_state(physics, id, &state, error) || !br_check_pose(&target, "body's target", error) ||
        !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    const br_slot *slot = &physics->bodies.list.at[id.index];
    if (slot->body.kind != BRUNT_BODY_KINEMATIC)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "Only a kinematic body can be steered. Change its kind first.");
    br_vec center = br_widen(slot->body.center);
    br_vec way = br_sub(br_transform(target, center), br_transform(state.pose, center));
    br_vec turn = br_turn_between(state.pose.rotation, target.rotation);
    bool there = br_length(way) < ARRIVED && br_length(turn) < ARRIVED;
    state.velocity = br_narrow(br_scale(way, there ? 0 : 1 / seconds));
    state.spin = br_narrow(br_scale(turn, there ? 0 : 1 / seconds));
    return brunt_physics_set_state(physics, id, &state, error);
}

typedef struct pairing {
    brunt_physics *physics;
    br_body_record *record;
} pairing;

static void make_room_for_pair(void *context) {
    pairing *p = context;
    BR_RESERVE(&p->physics->arena, p->record->ignored, 1);
}

static bool record_pair(brunt_physics *physics, brunt_body_id low, brunt_body_id high, bool ignore,
                        brunt_error *error) {
    br_body_record *record = &physics->body_records.at[low.index];
    if (ignore && record->ignored.count == record->ignored.capacity &&
        !br_try(&physics->arena, make_room_for_pair, &(pairing){physics, record}, error))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < record->ignored.count; i++) {
        brunt_body_id other = record->ignored.at[i];
        if (other.index != high.index && physics->bodies.list.at[other.index].generation == other.generation)
            record->ignored.at[kept++] = other;
    }
    if (ignore)
        record->ignored.at[kept++] = high;
    record->ignored.count = kept;
    return true;
}

bool brunt_physics_ignore_pair(brunt_physics *physics, brunt_body_id a, brunt_body_id b, bool ignore,
                               brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_find_body(physics, a, error) || !br_find_body(physics, b, error))
        return false;
    if (a.index == b.index)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A pair needs two different bodies.");
    return record_pair(physics, a.index < b.index ? a : b, a.index < b.index ? b : a, ignore, error) &&
           physics->backend.ignore_pair(physics->world, a, b, ignore, error);
}
