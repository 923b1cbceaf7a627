/// Joints that bend for good, and joints that break. brunt_physics_step does both, on any back end.
///
/// Each call belongs to the thread that has the physics.
#ifndef BRUNT_JOINTS_H
#define BRUNT_JOINTS_H

#include "physics.h"

/// The ways in which an axis's rest position may move.
typedef enum brunt_plastic_mode {
    BRUNT_PLASTIC_NONE = 0,
    BRUNT_PLASTIC_FREE = 1,
    BRUNT_PLASTIC_SHRINK = 2, ///< Only towards lower values.
    BRUNT_PLASTIC_GROW = 3
} brunt_plastic_mode;

/// Past its yield an axis gives, and its rest position follows. Below that it is the axis's own spring, or rigid if it
/// has no `stiffness`. Its units are m and N for sliding, and rad and N m for turning.
typedef struct brunt_plasticity {
    brunt_plastic_mode mode;
    float yield;     ///< The force at which it starts to give.
    float hardening; ///< What that force gains for each unit that the rest position has moved.
    float travel;    ///< The furthest that the rest position may move.
} brunt_plasticity;

/// A plastic axis needs no limits or `max_force` of its own: one that is locked is freed as far as `travel`.
typedef struct brunt_yield_def {
    uint32_t size;
    brunt_plasticity slide[3], turn[3];
    float break_force;  ///< N, or BRUNT_UNLIMITED
    float break_torque; ///< N m, likewise
} brunt_yield_def;

static inline brunt_yield_def brunt_yield_def_default(void) {
    brunt_yield_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.break_force = def.break_torque = BRUNT_UNLIMITED;
    return def;
}

/// All that is known of a joint. The library may append fields.
typedef struct brunt_joint_state {
    const brunt_joint_def *def;   ///< As it was last given. Copy it, edit it and pass it to brunt_physics_change_joint.
    const brunt_yield_def *yield; ///< Likewise, for brunt_physics_set_yield.
    brunt_vec3 slide, turn;       ///< m and rad, of the second frame from the def's `target`
    brunt_vec3 rest_slide, rest_turn; ///< How far it has bent for good.
    brunt_joint_load load;            ///< In the last step, or in the one that broke it.
    bool broken;                      ///< It holds nothing, but keeps its id until it is removed.
} brunt_joint_state;

/// It may be called at any time. What has bent stays bent.
BRUNT_API bool brunt_physics_set_yield(brunt_physics *physics, brunt_joint_id id, const brunt_yield_def *def,
                                       brunt_error *error);

/// Moves the rest position of its plastic axes, within their travel. All zero straightens it.
BRUNT_API bool brunt_physics_set_rest(brunt_physics *physics, brunt_joint_id id, brunt_vec3 slide, brunt_vec3 turn,
                                      brunt_error *error);

/// It lasts until the next step, or the next call that adds or changes a joint. Returns NULL on failure.
BRUNT_API const brunt_joint_state *brunt_physics_get_joint_state(brunt_physics *physics, brunt_joint_id id,
                                                                 brunt_error *error);

/// The joints that the last step broke, in order. An index that is out of range gives no id.
BRUNT_API uint32_t brunt_physics_broken_joint_count(const brunt_physics *physics);
BRUNT_API brunt_joint_id brunt_physics_broken_joint(const brunt_physics *physics, uint32_t index);

#endif
