/// Particles, looks and markers in the reference renderer. Link brunt::render.
///
/// Each call belongs to the renderer's thread.
#ifndef BRUNT_RENDER_EFFECTS_H
#define BRUNT_RENDER_EFFECTS_H

#include "effects.h"
#include "looks.h"
#include "pyro.h"
#include "render.h"

/// A flipbook or a mesh for particles, uploaded. It lasts as long as its renderer.
typedef struct brunt_picture brunt_picture;

/// Copies it. Returns NULL on failure.
BRUNT_API const brunt_picture *brunt_upload_flipbook(brunt_renderer *renderer, const brunt_flipbook *book,
                                                     brunt_error *error);

/// Copies a mesh, which is drawn at each particle's radius times its own size. `materials` may be NULL, for plain
/// white. Returns NULL on failure.
BRUNT_API const brunt_picture *brunt_upload_particle_mesh(brunt_renderer *renderer, const brunt_mesh *mesh,
                                                          const brunt_material_set *materials, brunt_error *error);

/// Makes it the one for the emitters that name it so, in place of any before. A picture has one name.
BRUNT_API bool brunt_name_picture(brunt_renderer *renderer, const brunt_picture *picture, const char *name,
                                  brunt_error *error);

/// NULL if none has that name.
BRUNT_API const brunt_picture *brunt_find_picture(const brunt_renderer *renderer, const char *name);

/// Copies sprites into the next picture, where all are sorted together. With NULL for `picture` it takes the one that
/// the emitter names; a standard one that has not been named is made on the spot, which can take seconds.
BRUNT_API bool brunt_draw_sprites(brunt_renderer *renderer, const brunt_emitter *emitter, const brunt_picture *picture,
                                  const brunt_sprite *sprites, uint32_t count, brunt_error *error);

/// Likewise for every batch that is not on the GPU, as it will be so many seconds after the last step.
BRUNT_API bool brunt_draw_effects(brunt_renderer *renderer, const brunt_effects *effects, float ahead,
                                  brunt_error *error);

/// Particles or shards that are born, moved and drawn by shaders. They last as long as their renderer.
typedef struct brunt_gpu_particles brunt_gpu_particles;

/// With room for the emitter's capacity. Returns NULL on failure.
BRUNT_API brunt_gpu_particles *brunt_upload_emitter(brunt_renderer *renderer, const brunt_emitter *emitter,
                                                    brunt_error *error);

/// For the drawable of brunt_upload_shards. `shards` is what that was made from. Returns NULL on failure.
BRUNT_API brunt_gpu_particles *brunt_upload_gpu_shards(brunt_renderer *renderer, const brunt_drawable *drawable,
                                                       const brunt_shards *shards, brunt_error *error);

/// Replaces all its particles, and forgets any steps that wait. `count` may be 0.
BRUNT_API bool brunt_gpu_set(brunt_gpu_particles *gpu, const brunt_particle *particles, uint32_t count,
                             brunt_error *error);

/// Likewise for shards, with a pose and a velocity in m/s for each.
BRUNT_API bool brunt_gpu_launch(brunt_gpu_particles *gpu, const brunt_shard_pose *poses, const brunt_vec3 *velocities,
                                brunt_error *error);

/// Repeats the step that some effects have just taken, with the births and the emitter of `batch` unless that is NULL.
/// It waits for the next picture that draws them, and collides with that picture's depth buffer.
BRUNT_API bool brunt_gpu_step(brunt_gpu_particles *gpu, const brunt_effects_stats *stats, const brunt_batch *batch,
                              brunt_error *error);

/// Sprites among them are not sorted. `ahead` is in seconds.
BRUNT_API bool brunt_draw_gpu_particles(brunt_renderer *renderer, brunt_gpu_particles *gpu, float ahead,
                                        brunt_error *error);

/// Runs any steps that wait, with no depth buffer, and reads back the first `count` places, dead ones too.
BRUNT_API bool brunt_gpu_read(brunt_gpu_particles *gpu, brunt_particle *particles, uint32_t count, brunt_error *error);

/// Any of these may be NULL. They are copied, but for `before`.
typedef struct brunt_draw_look {
    uint32_t size;

    /// For motion blur, where it was when the shutter opened: a pose for each piece or bone, or else one for the whole.
    /// brunt_render reads them, so keep them until then.
    const brunt_pose *before;

    const brunt_text_rain *rain;
    const brunt_erosion *erosion;
    const brunt_dodge *dodge; ///< Only for a figure.
} brunt_draw_look;

static inline brunt_draw_look brunt_draw_look_default(void) {
    brunt_draw_look look = BRUNT_ZERO;
    look.size = sizeof look;
    return look;
}

/// For the mesh, the pieces, the car or the figure that was drawn last.
BRUNT_API bool brunt_set_look(brunt_renderer *renderer, const brunt_draw_look *look, brunt_error *error);

/// Copies markers into the next picture. They are drawn last, over all else, in one call.
BRUNT_API bool brunt_draw_markers(brunt_renderer *renderer, const brunt_marker_style *style,
                                  const brunt_marker *markers, uint32_t count, brunt_error *error);

#endif
