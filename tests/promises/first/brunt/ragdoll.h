/// A figure's bodies and joints, guessed from its skeleton and its skin and then yours to edit. crowd.h simulates it.
///
/// All places and directions here are in the reference pose.
///
/// A ragdoll is immutable, so any number of threads may use it until it is destroyed.
#ifndef BRUNT_RAGDOLL_H
#define BRUNT_RAGDOLL_H

#include "figure.h"

#define BRUNT_MAX_RAGDOLL_BODIES 32u
#define BRUNT_MAX_SETS 32u

/// What presets take a body for. A quadruped's forelegs have the roles of arms. Later versions may add more.
typedef enum brunt_role {
    BRUNT_ROLE_PELVIS = 0,
    BRUNT_ROLE_SPINE = 1,
    BRUNT_ROLE_CHEST = 2,
    BRUNT_ROLE_NECK = 3,
    BRUNT_ROLE_HEAD = 4,
    BRUNT_ROLE_TAIL = 5,
    BRUNT_ROLE_UPPER_ARM = 6,
    BRUNT_ROLE_FOREARM = 7,
    BRUNT_ROLE_HAND = 8,
    BRUNT_ROLE_THIGH = 9,
    BRUNT_ROLE_SHANK = 10,
    BRUNT_ROLE_FOOT = 11
} brunt_role;

/// A capsule, joined to its parent at its bone's origin. The bones below that one go with it.
typedef struct brunt_ragdoll_body {
    char name[BRUNT_NAME_SIZE];
    brunt_role role;
    uint32_t bone;
    uint32_t parent;     ///< An earlier body. The first has BRUNT_NONE.
    brunt_vec3 from, to; ///< m, the middles of its two ends
    float radius;        ///< m
    float mass;          ///< kg

    brunt_vec3 axis;         ///< The joint twists about this, and a knee or an elbow bends anticlockwise about it...
    brunt_vec3 across;       ///< ...and it swings about this, and about the axis that is square to both.
    brunt_vec3 middle;       ///< Where `axis` points when it has not swung.
    brunt_vec3 lower, upper; ///< rad, for those three turns. They open further wherever the animation needs it.
    float reserved[4];
} brunt_ragdoll_body;

typedef struct brunt_body_set {
    char name[BRUNT_NAME_SIZE];
    uint32_t bodies; ///< A bit for each.
} brunt_body_set;

/// Start from a copy of a guess's. `reserved` fields stay 0.
typedef struct brunt_ragdoll_def {
    uint32_t size;
    brunt_vec3 forward;
    float friction;
    uint32_t body_count, set_count;
    brunt_ragdoll_body bodies[BRUNT_MAX_RAGDOLL_BODIES];
    brunt_body_set sets[BRUNT_MAX_SETS];
    brunt_allocator allocator;
} brunt_ragdoll_def;

/// The library may append fields.
typedef struct brunt_ragdoll_guess {
    const brunt_ragdoll_def *def;
    const char *const *notes; ///< What was guessed. One line each.
    uint32_t note_count;
    uint32_t legs, arms;
} brunt_ragdoll_guess;

/// Finds the limbs from the skeleton's shape first, and its names second. +Y must be up. `allocator` may be NULL.
/// Returns NULL on failure.
BRUNT_API brunt_ragdoll_guess *brunt_guess_ragdoll(const brunt_figure *figure, const brunt_allocator *allocator,
                                                   brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_ragdoll_guess_destroy(brunt_ragdoll_guess *guess);

/// What all characters of one figure share. It is immutable. The library may append fields.
typedef struct brunt_ragdoll {
    const brunt_figure *figure;
    const brunt_ragdoll_def *def;
    const uint8_t *owners; ///< For each bone, the body that it goes with.
    float mass;            ///< kg
} brunt_ragdoll;

/// `figure` must outlive it. With no `def` it makes a guess. Returns NULL on failure.
BRUNT_API brunt_ragdoll *brunt_ragdoll_create(const brunt_figure *figure, const brunt_ragdoll_def *def,
                                              brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_ragdoll_destroy(brunt_ragdoll *ragdoll);

/// A bit for each body of the set, the body or the bone that has this name, tried in that order. NULL and "all" are
/// every body. 0 is an error.
BRUNT_API uint32_t brunt_ragdoll_find(const brunt_ragdoll *ragdoll, const char *name, brunt_error *error);

/// m, in the world, of a body's middle.
BRUNT_API brunt_vec3 brunt_ragdoll_center(const brunt_ragdoll *ragdoll, const brunt_pose *world, uint32_t body);

typedef struct brunt_stride {
    float speed;       ///< m/s forwards, at which to move the model so that its feet do not slide
    brunt_vec3 travel; ///< m, that the clip itself moves it from its first frame to its last
} brunt_stride;

/// All zero for a clip that is not there.
BRUNT_API brunt_stride brunt_ragdoll_stride(const brunt_ragdoll *ragdoll, uint32_t clip);

#endif
