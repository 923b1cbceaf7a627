/// Takes: recorded motion in a compact, versioned file, which plays at any time, in any order, with no physics.
///
/// A recorder belongs to one thread at a time. Any number may play a take.
#ifndef BRUNT_TAKE_H
#define BRUNT_TAKE_H

#include "motion.h"
#include "pieces.h"

#define BRUNT_MAX_TAKE_FRAMES 4000000u
#define BRUNT_MAX_TRACKS 100000u

typedef struct brunt_recorder brunt_recorder;

/// One actor to record. Nothing that it points to is kept.
typedef struct brunt_track_def {
    const char *name;             ///< UTF-8
    const brunt_fractured *model; ///< Its pieces' sizes set how finely their turns are kept.

    /// With no `model`, it is any other set of poses, such as a car's from brunt_car_track.
    uint32_t pose_count;
    float radius;  ///< m, the furthest that any of them carries a vertex.
    uint64_t hash; ///< Becomes the track's `model_hash`.
} brunt_track_def;

typedef struct brunt_recorder_def {
    uint32_t size;
    const brunt_track_def *tracks;
    uint32_t track_count;
    float frame_rate; ///< frames per second
    float tolerance;  ///< m, the furthest that any vertex may be from where it was, in any frame
    brunt_allocator allocator;
} brunt_recorder_def;

static inline brunt_recorder_def brunt_recorder_def_default(void) {
    brunt_recorder_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.frame_rate = 60.0f;
    def.tolerance = 0.002f;
    return def;
}

/// Any number may record at once. Returns NULL on failure.
BRUNT_API brunt_recorder *brunt_recorder_create(const brunt_recorder_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_recorder_destroy(brunt_recorder *recorder);

/// After a failure for lack of memory, the recorder can only be destroyed.
///
/// `poses[track]` has a pose for each of that track's pieces, as brunt_world_get_poses gives them.
BRUNT_API bool brunt_recorder_add_frame(brunt_recorder *recorder, const brunt_pose *const *poses, brunt_error *error);

/// The library may append fields.
typedef struct brunt_track {
    const char *name;
    uint32_t piece_count;
    uint64_t model_hash; ///< brunt_take_model_hash of the model that was recorded.
} brunt_track;

/// It is immutable, so any number of threads may play it. The library may append fields.
typedef struct brunt_take {
    uint32_t track_count;
    uint32_t frame_count;
    float frame_rate;     ///< frames per second
    float duration;       ///< s
    float worst_error;    ///< m, of any vertex in any frame
    const uint8_t *bytes; ///< The file.
    size_t byte_count;
} brunt_take;

/// A take of the frames so far, of which there must be one. Recording may go on, with the last of them as a key.
/// Returns NULL on failure.
BRUNT_API brunt_take *brunt_recorder_finish(brunt_recorder *recorder, brunt_error *error);

/// From a take's `bytes`, which are copied. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_take *brunt_take_load(const void *bytes, size_t size, const brunt_allocator *allocator,
                                      brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_take_destroy(brunt_take *take);

/// NULL for an index that is out of range.
BRUNT_API const brunt_track *brunt_take_track(const brunt_take *take, uint32_t index);

/// Tells whether a track was recorded from these pieces. Clusters, anchors, atlases and embedded geometry do not count.
BRUNT_API uint64_t brunt_take_model_hash(const brunt_fractured *model);

/// Fills a pose for each piece of a track, `time` seconds into the take. Outside the take, its nearer end holds.
BRUNT_API bool brunt_take_pose(const brunt_take *take, uint32_t track, double time, brunt_pose *poses,
                               brunt_error *error);

/// How a take lies on a clock.
typedef struct brunt_playback {
    uint32_t size;
    float offset; ///< s on the clock, at which it starts.
    float speed;  ///< 1 as recorded. Below 0 it runs from `to` back to `from`, and 0 holds the pose at `from`.
    float from;   ///< s into the take
    float to;     ///< s into the take, or BRUNT_AUTO for its end.
    bool loop;
} brunt_playback;

static inline brunt_playback brunt_playback_default(void) {
    brunt_playback playback = BRUNT_ZERO;
    playback.size = sizeof playback;
    playback.speed = 1.0f;
    playback.to = BRUNT_AUTO;
    return playback;
}

/// The time in the take at a time on the clock. `playback` may be NULL.
BRUNT_API double brunt_take_time(const brunt_take *take, const brunt_playback *playback, double clock);

/// A track, sampled for brunt_export_animation or brunt_vat_bake, in the model's own space. Its first frame is always
/// the rest pose. `placement` is the pose that the actor had in the world. It and `allocator` may be NULL. Returns NULL
/// on failure.
BRUNT_API brunt_motion *brunt_take_motion(const brunt_take *take, uint32_t track, const brunt_fractured *model,
                                          const brunt_pose *placement, float frame_rate,
                                          const brunt_allocator *allocator, brunt_error *error);

/// Frees what brunt_take_motion returned. NULL is allowed.
BRUNT_API void brunt_motion_destroy(brunt_motion *motion);

#endif
