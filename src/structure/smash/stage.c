#include "structure/smash/stage.h"

static void set_weights(br_smash_stage *stage, const brunt_fractured *fractured) {
    double total = 0;
    for (uint32_t i = 0; i < stage->count; i++)
        total += stage->colliders[i].anchored ? 0 : brunt_fractured_piece(fractured, i)->mass;
    for (uint32_t i = 0; i < stage->count; i++) {
        double mass = brunt_fractured_piece(fractured, i)->mass;
        if (!stage->colliders[i].anchored)
            stage->colliders[i].weight =
                total > 0 && isfinite(total) ? br_max(0, mass) * stage->loose_count / total : 1;
    }
}

br_smash_stage br_smash_stage_make(br_arena *arena, const brunt_fractured *fractured) {
    br_smash_stage stage = {.count = fractured->piece_count};
    br_bounds bounds = br_bounds_empty();
    bool has_hulls = false;
    for (uint32_t i = 0; i < stage.count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(fractured, i);
        bounds = br_bounds_join(bounds, br_bounds_of(piece->bounds));
        has_hulls = has_hulls || piece->hull_count;
        stage.loose_count += !piece->anchored;
    }
    if (!stage.loose_count)
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "Every piece is anchored, so nothing can move. Anchor less of the model.");
    if (!has_hulls)
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "The pieces have no collision hulls. Fracture with hull_points above 0.");
    stage.origin = br_bounds_center(bounds);
    stage.origin.y = bounds.min.y;
    stage.model_size = br_largest(br_bounds_size(bounds));
    stage.scale = BR_STAGE_SIZE / stage.model_size;
    stage.colliders = BR_ZEROED(arena, br_collider, stage.count);
    for (uint32_t i = 0; i < stage.count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(fractured, i);
        stage.colliders[i] = br_collider_make(arena, piece, stage.scale);
        stage.colliders[i].center = br_to_stage(&stage, br_widen(piece->center));
    }
    set_weights(&stage, fractured);
    return stage;
}
