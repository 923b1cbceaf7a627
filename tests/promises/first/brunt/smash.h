/// Blasts a fractured model apart, and records its pieces until they lie still on the ground.
///
/// Any number of threads may each run a smash, on the same pieces too.
#ifndef BRUNT_SMASH_H
#define BRUNT_SMASH_H

#include "fracture.h"
#include "hit.h"
#include "motion.h"
#include "physics.h"

#define BRUNT_MAX_FORCE 10.0f
#define BRUNT_MAX_FRAME_RATE 1000.0f
#define BRUNT_MAX_DURATION 600.0f

/// How far a smash has come. The library may append fields.
typedef struct brunt_smash_progress {
    uint32_t steps;   ///< 0 once the bodies are built, then one more after each step.
    uint32_t resting; ///< Pieces that have come to rest.
    float seconds;    ///< Of motion so far.
    float done;       ///< An estimate from 0 to 1, which never falls.
} brunt_smash_progress;

/// Runs on the calling thread. Return false to cancel.
typedef bool brunt_smash_progress_fn(void *user, const brunt_smash_progress *progress);

typedef struct brunt_smash_def {
    uint32_t size;

    /// Multiplies every piece's speed, up to BRUNT_MAX_FORCE. 1 suits a model of any size; 0 just lets go.
    float force;

    /// m, in the model's space: where it is hit. NULL is a blast from within, which throws every piece outwards.
    const brunt_vec3 *impact;
    uint64_t seed;

    float frame_rate;   ///< Frames per second, 1 to BRUNT_MAX_FRAME_RATE. It samples the motion and does not change it.
    float max_duration; ///< s. Motion is cut off here, at rest or not.
    float friction;     ///< 0 to 10

    /// m, how large the model's longest side seems, which sets the pace: large things fall slowly. BRUNT_AUTO takes
    /// its real size where that is plausible.
    float life_size;

    /// False lets pieces pass through each other, so that every one ends on the ground. In a Masked VAT no piece then
    /// lies on a pile that is not there.
    bool pieces_collide;

    brunt_smash_progress_fn *progress; ///< May be NULL.
    void *progress_user;
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_smash_def;

static inline brunt_smash_def brunt_smash_def_default(void) {
    brunt_smash_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.force = 1.0f;
    def.seed = 1;
    def.frame_rate = 30.0f;
    def.max_duration = 30.0f;
    def.friction = 0.7f;
    def.life_size = BRUNT_AUTO;
    def.pieces_collide = true;
    return def;
}

/// A finished smash. It is immutable, so any number of threads may read it. The library may append fields.
typedef struct brunt_smashed {
    brunt_motion motion; ///< At least two frames.
    uint64_t state_hash; ///< Of every pose in `motion`.
    uint32_t steps;
    uint32_t events[32]; ///< Counts, indexed by brunt_event_kind.
    bool at_rest;        ///< False when `max_duration` cut the motion off.
    brunt_vec3 impact;   ///< m, the point that was given, or the centre of the blast
    float force;
    float life_size; ///< m, as it was given or chosen
    float ground;    ///< m, the height of the ground: the model's lowest point
} brunt_smashed;

/// The pieces need collision hulls. Anchored ones stay where they are. The same model, back end and def give the same
/// bits on any number of threads. Nothing is kept of the arguments except the allocator. `def` may be NULL. Returns
/// NULL on failure.
BRUNT_API brunt_smashed *brunt_smash(const brunt_fractured *fractured, const brunt_physics_backend *backend,
                                     const brunt_smash_def *def, brunt_error *error);

/// Frees the result and its motion. NULL is allowed.
BRUNT_API void brunt_smashed_destroy(brunt_smashed *smashed);

#endif
