/// Physics control: drives one body towards a moving target, in the world or in relation to another body.
///
/// Each call belongs to the thread that has the physics.
#ifndef BRUNT_CONTROL_H
#define BRUNT_CONTROL_H

#include "physics.h"

/// It is given as a frequency, so that it behaves alike for any mass and any step.
typedef struct brunt_spring {
    float strength;            ///< Hz, at which it would swing with no damping. 0 turns it off.
    float damping_ratio;       ///< 1 settles soonest without overshooting.
    float limit;               ///< N or N m, the most that it exerts along each axis; or BRUNT_UNLIMITED
    brunt_vec3 multiplier;     ///< Of `strength`, for each axis. X is the twist.
    float velocity_multiplier; ///< Of the target's velocity. At 0 it is damped towards standstill.
} brunt_spring;

typedef enum brunt_drive_kind {
    BRUNT_DRIVE_SPRING = 0,

    /// Sets the velocity that closes the gap at `strength`, with all the force that it may. It neither sags nor swings,
    /// which suits a hand on a ledge.
    BRUNT_DRIVE_VELOCITY = 1
} brunt_drive_kind;

typedef enum brunt_turn_mode {
    BRUNT_TURN_SLERP = 0,      ///< By the shortest turn.
    BRUNT_TURN_SWING_TWIST = 1 ///< X swings straight to its place, while it twists about itself.
} brunt_turn_mode;

typedef struct brunt_drive {
    brunt_drive_kind kind;
    brunt_turn_mode turn_mode;
    brunt_spring linear, angular;

    /// 0 to 1: the share of the body's weight that is carried for it. A character's world drive also gets that share of
    /// its animation's acceleration, so that even a weak one tracks it.
    float support;
    float reserved[3];
} brunt_drive;

/// Critically damped, with no limits.
static inline brunt_drive brunt_drive_make(float linear_strength, float angular_strength) {
    brunt_drive drive = BRUNT_ZERO;
    drive.linear.damping_ratio = drive.linear.velocity_multiplier = 1.0f;
    drive.linear.multiplier.x = drive.linear.multiplier.y = drive.linear.multiplier.z = 1.0f;
    drive.linear.limit = BRUNT_UNLIMITED;
    drive.angular = drive.linear;
    drive.linear.strength = linear_strength;
    drive.angular.strength = angular_strength;
    return drive;
}

typedef struct brunt_control_id {
    uint32_t index, generation;
} brunt_control_id;

typedef struct brunt_control_def {
    uint32_t size;
    brunt_body_id parent; ///< No id is the world. It feels the reaction.
    brunt_body_id body;
    brunt_pose point;    ///< In the body's space: what is driven. Linear multipliers are along the parent's axes, and
                         ///< angular ones about this pose's.
    brunt_pose target;   ///< In the parent's space, for the end of the next step.
    brunt_vec3 velocity; ///< m/s, of the target, in the parent's space
    brunt_vec3 spin;     ///< rad/s, likewise
    brunt_drive drive;
    float mass; ///< kg, that it is tuned to move, if more hangs on the body. 0 takes the body's own.
} brunt_control_def;

static inline brunt_control_def brunt_control_def_default(void) {
    brunt_control_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.point.rotation.w = def.target.rotation.w = 1.0f;
    def.drive = brunt_drive_make(3.0f, 3.0f);
    return def;
}

/// It is solved together with joints and contacts, and goes when either body does. Returns no id on failure.
BRUNT_API brunt_control_id brunt_physics_add_control(brunt_physics *physics, const brunt_control_def *def,
                                                     brunt_error *error);

/// Everything but the two bodies may change.
BRUNT_API bool brunt_physics_change_control(brunt_physics *physics, brunt_control_id id, const brunt_control_def *def,
                                            brunt_error *error);

/// Its bodies wake, and go on without it.
BRUNT_API bool brunt_physics_remove_control(brunt_physics *physics, brunt_control_id id, brunt_error *error);

#endif
