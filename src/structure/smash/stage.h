// A fractured model, moved and scaled to where a physics engine is at its best, with a sturdy collider for each piece.
//
// On the stage the ground is at y = 0 and the model's longest side is BR_STAGE_SIZE. Falling looks the same at every
// scale once time is stretched by the square root of it, so one set of constants serves all models.
#ifndef BR_SMASH_STAGE_H
#define BR_SMASH_STAGE_H

#include "brunt/fracture.h"
#include "structure/collider.h"

#define BR_STAGE_SIZE 20.0       // m
#define BR_STAGE_GRAVITY 9.81    // m/s²
#define BR_STAGE_STEP (1.0 / 48) // s
#define BR_STAGE_TOLERANCE 0.005 // m

typedef struct br_smash_stage {
    br_collider *colliders;
    uint32_t count, loose_count; // All the pieces, and those that are not anchored.
    br_vec origin;               // In the model's space, the middle of its footprint.
    double model_size;           // Its longest side.
    double scale;                // Stage metres per unit of the model.
} br_smash_stage;

br_smash_stage br_smash_stage_make(br_arena *arena, const brunt_fractured *fractured);

static inline br_vec br_to_stage(const br_smash_stage *stage, br_vec point) {
    return br_scale(br_sub(point, stage->origin), stage->scale);
}

static inline br_vec br_from_stage(const br_smash_stage *stage, br_vec point) {
    return br_add_scaled(stage->origin, point, 1 / stage->scale);
}

#endif
