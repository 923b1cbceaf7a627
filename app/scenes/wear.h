// The marks and the glass of a scene's actors. They depend on all that went before, so they are written down as they
// are simulated, and the film reads them back at any time in an actor's take.
#ifndef APP_WEAR_H
#define APP_WEAR_H

#include "brunt/render.h"

typedef struct changed_texel {
    uint32_t place, value;
} changed_texel;

// The marks from one time on, with the texels that differ from those before.
typedef struct snapshot {
    double time;
    brunt_marks marks;
    changed_texel *texels;
    uint32_t texel_count;
    struct snapshot *next;
} snapshot;

// The shards of a pane, or an actor's droplets, as a take of their own.
typedef struct spill {
    brunt_shards shards; // A copy.
    bool is_water, is_shown;
    uint32_t first_frame, frames, seen_frame;
    double end;                  // s
    brunt_pose *poses, *earlier; // Of its last frame, and of the one before.
    brunt_pose *sampled;
    brunt_shard_pose *drawn;
    brunt_recorder *recorder;
    brunt_take *take;
    const brunt_drawable *drawable; // While the film is open.
    brunt_gpu_particles *gpu;       // Likewise, if the scene asks for it.
    uint32_t gpu_steps;
    double age; // s, as it is shown
    struct spill *next;
} spill;

typedef struct wearing {
    brunt_actor_id id;
    uint32_t version;
    bool is_culled;
    snapshot *first, *last;
    spill *spills;

    brunt_droplet *droplets;
    spill *water;
    uint64_t rain; // The state of its random numbers.

    // As of `shown`, or blank if that is NULL.
    const snapshot *shown;
    brunt_marks marks;
    uint32_t *pixels;
} wearing;

#endif
