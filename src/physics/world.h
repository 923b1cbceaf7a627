// Brunt's side of a physics world. It owns ids, checks and the order of contacts, so that no back end has to.
#ifndef BR_PHYSICS_WORLD_H
#define BR_PHYSICS_WORLD_H

#include "brunt/control.h"
#include "brunt/joints.h"
#include "physics/checks.h"
#include "physics/slots.h"

#define BR_MIN_STEP 1e-6f // s

typedef struct br_joint_record {
    brunt_joint_def def; // As the host gave it.
    brunt_yield_def yield;
    brunt_joint_state state;
    bool is_plastic, can_yield;
    bool is_returning; // To a rest position that the host has set. Until it is there, it cannot yield.

    brunt_control_def control;
    bool is_control, is_stale;
} br_joint_record;

struct brunt_physics {
    br_arena arena;
    brunt_physics_backend backend;
    void *world;
    uint32_t max_bodies;
    brunt_vec3 gravity;
    br_slots shapes, bodies, joints;
    BR_ARRAY(br_joint_record) joint_records; // By a joint's index.
    BR_ARRAY(brunt_joint_id) breaks;         // With room for every joint.

    BR_ARRAY(brunt_contact) contacts; // In the back end's order.
    br_indices order, spare_order;
    uint32_t contact_count;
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
    return br_succeed(*error);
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

// controls.c
bool br_run_controls(brunt_physics *physics, double seconds, brunt_error *error);

// yield.c

// What the back end is told: the def, with plasticity as drives and limits.
brunt_joint_def br_effective_def(const br_joint_record *joint);
// After a step, bends and breaks the joints that it overloaded.
bool br_judge_joints(brunt_physics *physics, brunt_error *error);
bool br_check_plasticity(const brunt_plasticity *p, brunt_error *error);

#endif
