// Brunt's side of a physics world. It owns ids, checks and the order of contacts, so that no back end has to.
#ifndef BR_PHYSICS_WORLD_H
#define BR_PHYSICS_WORLD_H

#include "base/vec.h"
#include "brunt/control.h"
#include "brunt/joints.h"
#include "physics/checks.h"
#include "physics/slots.h"

#define BR_MIN_STEP 1e-6f // s

typedef struct br_joint_record {
    brunt_joint_def def;  // As the host gave it.
    brunt_joint_def sent; // As the back end has it.
    brunt_yield_def yield;
    brunt_joint_state state;
    bool is_plastic, can_yield;
    bool is_returning; // To a rest position that the host has set. Until it is there, it cannot yield.

    brunt_control_def control;
    bool is_control, is_stale;
} br_joint_record;

// What a save needs of a body, which a back end cannot tell.
typedef struct br_body_record {
    brunt_body_def def;
    BR_ARRAY(brunt_body_id) ignored; // Those of higher index, some of which may be stale.
} br_body_record;

struct brunt_physics {
    br_arena arena;
    brunt_physics_backend backend;
    void *world;
    brunt_physics_def def;
    br_reserve reserve; // For all that lives in it.
    brunt_physics_stats stats;
    br_slots shapes, bodies, joints;
    // By a shape's index. Their arrays are copies, and a mesh is three `points` for each of `count` triangles.
    BR_ARRAY(brunt_shape_def) shape_defs;
    BR_ARRAY(br_body_record) body_records;
    BR_ARRAY(br_joint_record) joint_records; // By a joint's index.
    BR_ARRAY(brunt_joint_id) breaks;         // With room for every joint.

    BR_ARRAY(brunt_contact) contacts; // In the back end's order.
    br_indices order, spare_order;
    uint32_t contact_count;
    float seconds;     // Of the step that has begun, or 0.
    bool has_controls; // It has had one at some time.

    brunt_error unwanted_error;
};

// Starts a public call. `*error` becomes a cleared error that is never NULL, unless the world itself is.
static inline bool br_physics_enter(brunt_physics *physics, brunt_error **error) {
    if (!physics) {
        br_check_given(physics, "physics world", *error);
        return false;
    }
    if (!*error)
        *error = &physics->unwanted_error;
    return physics->world ? br_succeed(*error)
                          : br_error(*error, BRUNT_ERROR_ARGUMENT, "A restore has failed in this physics. Destroy it.");
}

static inline br_slot *br_find_shape(const brunt_physics *physics, brunt_shape_id id, brunt_error *error) {
    return br_slots_find(&physics->shapes, id.index, id.generation, error);
}

static inline br_slot *br_find_body(const brunt_physics *physics, brunt_body_id id, brunt_error *error) {
    return br_slots_find(&physics->bodies, id.index, id.generation, error);
}

// Fails too for a compound or a mesh. `use` ends the sentence "... cannot be".
bool br_check_convex(const brunt_physics *physics, brunt_shape_id id, const char *use, brunt_error *error);

bool br_remove_joints_of(brunt_physics *physics, uint32_t body, brunt_error *error);

// world.c: after a restore that has failed half way. Every later call is an error.
void br_abandon_physics(brunt_physics *physics);

// shapes.c
// For one of `shape_defs`, whose slot is in use: checks it, and hands it to the back end.
bool br_build_shape(brunt_physics *physics, uint32_t index, brunt_error *error);
void br_stop_using_shape(brunt_physics *physics, uint32_t index);

// bodies.c. Its slot is in use, and it has a record.
bool br_build_body(brunt_physics *physics, brunt_body_id id, const brunt_body_def *def, const brunt_body_state *state,
                   brunt_error *error);

// joints.c. Likewise.
bool br_build_joint(brunt_physics *physics, uint32_t index, brunt_error *error);

// Tells the back end of a def that needs no checking, unless the joint has broken.
static inline bool br_send_joint(brunt_physics *physics, brunt_joint_id id, const brunt_joint_def *def,
                                 brunt_error *error) {
    br_joint_record *joint = &physics->joint_records.at[id.index];
    joint->sent = *def;
    return joint->state.broken || physics->backend.change_joint(physics->world, id, def, error);
}

// Whether there is room for so many more bodies. If not, they count as refused.
static inline bool br_has_room_for(brunt_physics *physics, uint32_t count) {
    bool fits = physics->def.max_bodies - physics->bodies.live_count >= count;
    physics->stats.refused_bodies += fits ? 0 : count;
    return fits;
}

// It has fallen out of the world, and must be stopped before it leaves the range that the physics takes.
static inline bool br_is_lost(brunt_vec3 position) {
    return fabsf(position.x) + fabsf(position.y) + fabsf(position.z) > 0.9f * BRUNT_PHYSICS_RANGE;
}

// Of unit length, against gravity.
static inline br_vec br_up_of(const brunt_physics *physics) {
    br_vec gravity = br_widen(physics->def.gravity);
    return br_length(gravity) > 0 ? br_scale(br_unit(gravity), -1) : (br_vec){0, 1, 0};
}

// controls.c
bool br_run_controls(brunt_physics *physics, double seconds, brunt_error *error);

// yield.c

// What the back end is told: the def, with plasticity as drives and limits.
brunt_joint_def br_effective_def(const br_joint_record *joint);
// After a step, bends and breaks the joints that it overloaded.
bool br_judge_joints(brunt_physics *physics, brunt_error *error);
bool br_check_plasticity(const brunt_plasticity *p, brunt_error *error);

#endif
