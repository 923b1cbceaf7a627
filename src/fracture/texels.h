// From the texels of an atlas back to the pieces.
#ifndef BR_TEXELS_OF_PIECES_H
#define BR_TEXELS_OF_PIECES_H

#include "brunt/surfaces.h"
#include "fracture/fractured.h"

// For each texel, the nearest triangle so far. Charts keep their padding apart, so threads can share one of these.
typedef struct br_texel_claims {
    uint32_t *triangles;
    float *distances;
} br_texel_claims;

br_texel_claims br_make_texel_claims(br_arena *arena, const brunt_atlas *atlas);

void br_visit_piece_texels(br_arena *arena, const br_fractured *model, uint32_t index, br_texel_claims claims,
                           brunt_texel_fn *visit, void *user);

// Fills the atlas's masks and their ranges.
void br_bake_masks(br_job *job, br_arena *keep, br_fractured *model, const brunt_atlas_def *def);

#endif
