/// Masked VAT: each piece of a baked collapse plays on its own clock, from the moment that a hit ejects it.
///
/// It needs no physics. Shapes and rays are in the model's space, and `time` is the game's clock in seconds, from any
/// origin. Only creation allocates, and there is nothing to step. An instance belongs to one thread at a time, except
/// that any number may make the calls that take it as const.
#ifndef BRUNT_MASKED_VAT_H
#define BRUNT_MASKED_VAT_H

#include "vat.h"

typedef struct brunt_masked_vat brunt_masked_vat;

/// A whole copy of the model. `vat` must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_masked_vat *brunt_masked_vat_create(const brunt_vat *vat, const brunt_allocator *allocator,
                                                    brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_masked_vat_destroy(brunt_masked_vat *instance);

/// The VAT that the instance was made from.
BRUNT_API const brunt_vat *brunt_masked_vat_asset(const brunt_masked_vat *instance);

/// Makes every piece stand again.
BRUNT_API void brunt_masked_vat_reset(brunt_masked_vat *instance);

/// Hits. Each ejects the standing pieces that it picks, and then all that are left with no path to an anchor. A hit
/// that meets nothing succeeds. They return false only for a bad argument, and then eject nothing.
/// An anchor that never moves, such as what a bite has left, is never ejected.
///
/// The sphere, box and capsule pick every piece whose box they touch.
BRUNT_API bool brunt_masked_vat_eject_sphere(brunt_masked_vat *instance, brunt_vec3 center, float radius, double time,
                                             brunt_error *error);
BRUNT_API bool brunt_masked_vat_eject_box(brunt_masked_vat *instance, brunt_pose pose, brunt_vec3 half_size,
                                          double time, brunt_error *error);
BRUNT_API bool brunt_masked_vat_eject_capsule(brunt_masked_vat *instance, brunt_vec3 from, brunt_vec3 to, float radius,
                                              double time, brunt_error *error);
/// Picks the piece that brunt_masked_vat_cast_ray finds.
BRUNT_API bool brunt_masked_vat_eject_ray(brunt_masked_vat *instance, brunt_vec3 origin, brunt_vec3 direction,
                                          float reach, double time, brunt_error *error);
BRUNT_API bool brunt_masked_vat_eject_pieces(brunt_masked_vat *instance, const uint32_t *pieces, uint32_t count,
                                             double time, brunt_error *error);
BRUNT_API bool brunt_masked_vat_eject_all(brunt_masked_vat *instance, double time, brunt_error *error);

typedef struct brunt_ejected {
    const uint32_t *pieces; ///< Valid until the instance's next hit or reset.
    uint32_t count;
    uint32_t struck_count; ///< The hit picked this many, which come first. The rest lost their support.
} brunt_ejected;

/// What the latest hit ejected, for dust, sound and score.
BRUNT_API brunt_ejected brunt_masked_vat_ejected(const brunt_masked_vat *instance);

/// Of pieces that no hit has ejected. 0 for no instance.
BRUNT_API uint32_t brunt_masked_vat_standing_count(const brunt_masked_vat *instance);

/// The standing piece that a point is inside, or BRUNT_NONE.
BRUNT_API uint32_t brunt_masked_vat_piece_at(const brunt_masked_vat *instance, brunt_vec3 point);

typedef struct brunt_piece_hit {
    uint32_t piece;    ///< BRUNT_NONE for a miss.
    float distance;    ///< m
    brunt_vec3 point;  ///< m
    brunt_vec3 normal; ///< Unit length, facing the ray.
} brunt_piece_hit;

/// The first standing piece within `reach` metres, which may be INFINITY. `direction` may have any length but zero.
/// Rays pass through the holes that hits have left. A ray that is not finite misses.
BRUNT_API brunt_piece_hit brunt_masked_vat_cast_ray(const brunt_masked_vat *instance, brunt_vec3 origin,
                                                    brunt_vec3 direction, float reach);

/// The R32F mask texture, vat->width by vat->rows_per_frame. Float i belongs to piece i: 0 while it stands, and then
/// the clock reading at which its frame 0 would have played. The pointer lasts as long as the instance.
BRUNT_API const float *brunt_masked_vat_mask(const brunt_masked_vat *instance);

typedef struct brunt_mask_range {
    uint32_t first, count;         ///< In floats, for a buffer. `count` is 0 when nothing has changed.
    uint32_t first_row, row_count; ///< The whole rows that hold them, for a texture.
} brunt_mask_range;

/// The part of the mask that has changed since the previous call. The first call gives all of it.
BRUNT_API brunt_mask_range brunt_masked_vat_take_changes(brunt_masked_vat *instance);

/// The shader's `clock` at a game time. It stays small however long the game has run. A hit may move its origin, so
/// read it after the frame's hits, and upload the mask's changes in the same frame.
BRUNT_API float brunt_masked_vat_clock(const brunt_masked_vat *instance, double time);

/// Where the shader draws a piece at a game time: the C twin of brunt_masked_vat_pose in shaders/masked_vat.glsl.
BRUNT_API brunt_pose brunt_masked_vat_pose(const brunt_masked_vat *instance, uint32_t piece, double time);

#endif
