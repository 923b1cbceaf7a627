// The pieces of a smash as bodies, from the blast until they lie still. All of it is in the stage's space and time.
#ifndef BR_DEBRIS_H
#define BR_DEBRIS_H

#include "base/array.h"
#include "brunt/smash.h"
#include "physics/overlap.h"
#include "structure/smash/blast.h"

typedef enum br_phase {
    BR_WAITING, // Held in place until the shock front arrives.
    BR_LEAVING, // Just thrown. It meets only the ground, or its snug neighbours would jam it and stop its spin.
    BR_LOOSE,
    BR_RESTING // Fixed for good, and free of cost. An anchored piece starts so.
} br_phase;

// What a piece touched in the last step, a bit each.
enum { BR_TOUCHES_SUPPORT = 1, BR_TOUCHES_STILL = 2, BR_TOUCHES_RESTLESS = 4 };

typedef struct br_shard {
    brunt_body_id body;
    br_phase phase;
    brunt_body_state state;
    brunt_pose previous; // Before the last step.

    uint32_t touches;
    uint32_t landed_step; // When it came down on something, or 0.
    uint32_t struck_step; // When it last struck anything, or 0.
    brunt_pose anchor;    // Where it has stayed since `anchor_step`.
    uint32_t anchor_step;
} br_shard;

// Two pieces whose hulls overlapped at rest, and have not parted yet.
typedef struct br_tangle {
    uint32_t pieces[2];
} br_tangle;

typedef struct br_debris {
    // Set by the caller.
    br_arena *arena;
    const brunt_fractured *fractured;
    const br_smash_stage *stage;
    const br_launch *launches;
    const brunt_smash_def *def;

    brunt_physics *physics; // The caller destroys it, also after a failure.
    brunt_error error;
    double ground_reach; // m
    br_shard *shards;
    uint32_t *piece_of_body; // By a body's index. BRUNT_NONE for the ground.
    BR_ARRAY(br_tangle) tangles;
    uint32_t steps;
    uint32_t events[BRUNT_EVENT_KINDS];
} br_debris;

// These fail through the arena.
void br_debris_start(br_debris *debris, const brunt_physics_backend *backend);
void br_debris_step(br_debris *debris);

// The rest is shared by debris.c, settle.c and tangles.c.

// Passes on the error of a physics call that was given `&debris->error`.
void br_debris_require(br_debris *debris, bool succeeded);

void br_debris_set_phase(br_debris *debris, uint32_t piece, br_phase phase);

// Before the first step, and after each.
void br_debris_find_tangles(br_debris *debris);
void br_debris_untangle(br_debris *debris);

// After a step: reads the bodies back, keeps them above the ground, calms them, and fixes those that lie still.
void br_debris_settle(br_debris *debris);

static inline bool br_is_moving(const br_shard *shard) {
    return shard->phase == BR_LEAVING || shard->phase == BR_LOOSE;
}

#endif
