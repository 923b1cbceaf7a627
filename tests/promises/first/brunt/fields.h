/// Shaped, timed regions of a world that strain, push, hold or still what is in them.
///
/// Each call belongs to the thread that has the world.
#ifndef BRUNT_FIELDS_H
#define BRUNT_FIELDS_H

#include "world.h"

/// All zero is no id.
typedef struct brunt_field_id {
    uint32_t index, generation;
} brunt_field_id;

/// Later versions may add more.
typedef enum brunt_field_kind {
    BRUNT_FIELD_STRAIN = 0, ///< Breaks the bonds that are weaker than `strength`, in Pa. It does not add up.
    BRUNT_FIELD_FORCE = 1,  ///< Speeds loose pieces up by `strength`, in m/s², along `direction`.
    BRUNT_FIELD_TORQUE = 2, ///< Spins them up by `strength`, in rad/s², about `direction`.
    BRUNT_FIELD_ANCHOR = 3, ///< Holds pieces where they are, for as long as it covers them.
    BRUNT_FIELD_SLEEP = 4,  ///< Freezes pieces that are slower than `strength`, in m/s, until they are hit.
    BRUNT_FIELD_DISABLE = 5 ///< Stops them for good, likewise. They stay in sight, and nothing collides with them.
} brunt_field_kind;

typedef enum brunt_field_shape {
    BRUNT_FIELD_SPHERE = 0, ///< `radius`
    BRUNT_FIELD_BOX = 1,    ///< `half_size`
    BRUNT_FIELD_PLANE = 2   ///< All that is below the pose's XZ plane. With a falloff it is full at `radius` below.
} brunt_field_shape;

/// A piece is in a field when its centre of mass is, and a bond when its middle is.
typedef struct brunt_field_def {
    uint32_t size;
    brunt_field_kind kind;
    brunt_field_shape shape;
    brunt_pose pose;
    float radius;         ///< m
    brunt_vec3 half_size; ///< m
    brunt_falloff falloff;
    float strength;

    /// In world axes, of any length. All zero pushes away from the pose's origin, or spins each piece its own way.
    brunt_vec3 direction;

    float start;           ///< s, on the world's clock
    float duration;        ///< s, or BRUNT_UNLIMITED. 0 acts for one step.
    brunt_actor_id target; ///< No id acts on every structure.
} brunt_field_def;

static inline brunt_field_def brunt_field_def_default(void) {
    brunt_field_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pose.rotation.w = 1.0f;
    def.radius = def.half_size.x = def.half_size.y = def.half_size.z = 1.0f;
    def.duration = BRUNT_UNLIMITED;
    return def;
}

/// Returns no id on failure.
BRUNT_API brunt_field_id brunt_world_add_field(brunt_world *world, const brunt_field_def *def, brunt_error *error);

/// Everything may change, on every step if you like: that is how a field moves.
BRUNT_API bool brunt_world_change_field(brunt_world *world, brunt_field_id id, const brunt_field_def *def,
                                        brunt_error *error);

/// What it held is let go at the next step.
BRUNT_API bool brunt_world_remove_field(brunt_world *world, brunt_field_id id, brunt_error *error);

#endif
