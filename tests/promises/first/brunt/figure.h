/// A skinned model made ready to animate, to skin and to shoot at. It needs no physics.
///
/// A pose is an array with a brunt_pose for each bone. In a local pose each is measured from its parent. In a world
/// pose it is not, and that is all that skinning, wounds and ragdolls need, so it may come from your own animation.
///
/// A figure is immutable, so any number of threads may use it until it is destroyed.
#ifndef BRUNT_FIGURE_H
#define BRUNT_FIGURE_H

#include "model.h"

/// It is immutable, so any number of threads may use it. The library may append fields.
typedef struct brunt_figure {
    const brunt_model *model;
    uint32_t bone_count;
    const brunt_influence *influences; ///< The model's, heaviest first and adding up to 1.
    brunt_box bounds;                  ///< In the reference pose.
    float size;                        ///< m, the greater of its height and its depth
} brunt_figure;

/// `model` needs a `skin` and `indices`, and must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_figure *brunt_figure_create(const brunt_model *model, const brunt_allocator *allocator,
                                            brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_figure_destroy(brunt_figure *figure);

/// 1 for a figure of plausible height. Otherwise the scale to load its model again with: a usual unit's if one fits,
/// or else the one that makes it as tall as a person.
BRUNT_API float brunt_figure_life_scale(const brunt_figure *figure);

/// Fills a local pose, `time` seconds into a clip. Without `loop` its nearer end holds. BRUNT_NONE for the clip gives
/// the rest pose.
BRUNT_API bool brunt_figure_sample(const brunt_figure *figure, uint32_t clip, double time, bool loop, brunt_pose *local,
                                   brunt_error *error);

/// A cross-fade: moves one local pose this `share` of the way to another.
BRUNT_API void brunt_figure_blend(const brunt_figure *figure, brunt_pose *local, const brunt_pose *other, float share);

/// From a local pose to a world pose, for a model that stands at `placement`. The two arrays may be the same.
BRUNT_API void brunt_figure_resolve(const brunt_figure *figure, brunt_pose placement, const brunt_pose *local,
                                    brunt_pose *world);

/// The twin of shaders/skin.glsl. It fills a position for each vertex, and a normal unless `normals` is NULL.
BRUNT_API bool brunt_figure_skin(const brunt_figure *figure, const brunt_pose *world, brunt_vec3 *positions,
                                 brunt_vec3 *normals, brunt_error *error);

/// A place on the skin. It stays on the same skin in every pose.
typedef struct brunt_spot {
    uint32_t bone;       ///< That moves it most, or BRUNT_NONE for no place.
    uint32_t triangle;   ///< BRUNT_NONE if only the bone is known.
    brunt_vec3 position; ///< m, in the reference pose
    brunt_vec3 normal;   ///< Likewise, of unit length.
    brunt_quat turn;     ///< Takes a direction there to the world, as the figure stood when it was found.
} brunt_spot;

typedef struct brunt_trace {
    brunt_spot entry, exit; ///< The exit is where the ray leaves that part of the figure, if it is closed.
    brunt_vec3 point;       ///< m, of the entry in the world
    float fraction;         ///< Of `travel`. 1 for a miss.
} brunt_trace;

/// Finds exactly where a ray first meets the posed skin, from the front. It allocates nothing, and returns whether the
/// call was sound: after a miss the entry has no bone.
BRUNT_API bool brunt_figure_trace(const brunt_figure *figure, const brunt_pose *world, brunt_vec3 start,
                                  brunt_vec3 travel, brunt_trace *trace, brunt_error *error);

/// For a host that knows only which bone was hit. The point and the normal are in the world.
BRUNT_API brunt_spot brunt_figure_spot(const brunt_figure *figure, const brunt_pose *world, uint32_t bone,
                                       brunt_vec3 point, brunt_vec3 normal);

/// m, where a spot is in the world.
BRUNT_API brunt_vec3 brunt_figure_place(const brunt_figure *figure, const brunt_pose *world, const brunt_spot *spot);

#endif
