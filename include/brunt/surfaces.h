/// A UV atlas for pieces, the masks that are baked into it, and the C twins of the shaders that read them.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_SURFACES_H
#define BRUNT_SURFACES_H

#include "pieces.h"

/// The channels of brunt_atlas's `masks`. Each runs from 0 to 255.
enum {
    BRUNT_MASK_DEPTH = 0,       ///< Below the nearest of the model's outside, over `depth_range`.
    BRUNT_MASK_LAYER_DEPTH = 1, ///< Below the faces that layers lie under, likewise. 255 where it is under none.
    BRUNT_MASK_EDGE = 2,        ///< From the nearest line where a cut meets the outside, over `edge_range`.
    BRUNT_MASK_CURVATURE = 3    ///< 128 is flat, more is a ridge, and less is a valley.
};

typedef struct brunt_atlas_def {
    uint32_t size;
    uint32_t resolution; ///< Texels along each side, 16 to BRUNT_MAX_ATLAS_SIZE. 0 follows the number of pieces.
    uint32_t padding;    ///< Texels around each chart, which repeat its edge. 1 to 16.
    bool outside;        ///< Chart the model's outside too. Otherwise its UV is (0, 0), where the masks are blank.
    bool masks;

    float depth_range; ///< m. BRUNT_AUTO follows the model's thickness.
    float edge_range;  ///< m. BRUNT_AUTO follows the size of the pieces.

    /// Layers lie under the outer faces that look within 45° of `layer_up`, or under all if that is zero. A list of
    /// materials narrows them further.
    brunt_vec3 layer_up;
    const uint32_t *layer_materials;
    uint32_t layer_material_count;

    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_atlas_def;

static inline brunt_atlas_def brunt_atlas_def_default(void) {
    brunt_atlas_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.padding = 2;
    def.masks = true;
    def.depth_range = def.edge_range = BRUNT_AUTO;
    def.layer_up.y = 1.0f;
    return def;
}

/// Returns a new model with one more UV set, in which no two charted faces overlap and all have one scale. An earlier
/// atlas is replaced. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_make_atlas(const brunt_fractured *model, const brunt_atlas_def *def,
                                            brunt_error *error);

/// A texel of the atlas, and the point of a piece that it shows. The library may append fields.
typedef struct brunt_texel {
    uint32_t x, y;
    uint32_t piece, triangle;
    brunt_vec3 weights;  ///< Barycentric.
    brunt_vec3 position; ///< m
} brunt_texel;

typedef void brunt_texel_fn(void *user, const brunt_texel *texel);

/// For baking your own maps: calls `visit` once for each texel within `padding` of a chart, on the calling thread.
BRUNT_API bool brunt_visit_texels(const brunt_fractured *model, brunt_texel_fn *visit, void *user,
                                  const brunt_allocator *allocator, brunt_error *error);

/// Up to three layers over a core.
typedef struct brunt_layers {
    float bottoms[3]; ///< m down to the underside of each, rising. Repeat the last for fewer layers.
    float ragged;     ///< m by which the boundaries wander.
} brunt_layers;

/// How much of each layer, and last of the core, shows at a point. `depth` is in metres, and `position` is where the
/// point is at rest. They add up to 1. The twin of brunt_layer_weights in shaders/layers.glsl.
BRUNT_API void brunt_layer_weights(const brunt_layers *layers, float depth, brunt_vec3 position, float weights[4]);

/// Fine cracks near the breaks, and coarse ones across faces, which spread from a point.
typedef struct brunt_hairlines {
    brunt_vec3 origin; ///< m, in the model's space
    float speed;       ///< m/s
    float fine;        ///< m between fine cracks
    float coarse;      ///< m between coarse cracks
    float width;       ///< m, of a coarse crack
} brunt_hairlines;

/// Sizes that suit a model with an atlas, spreading from its middle to all of it in one second.
BRUNT_API brunt_hairlines brunt_hairlines_make(const brunt_fractured *model);

/// 1 in a crack and 0 away from all, `time` seconds after they began. `edge` and `curvature` are those channels of the
/// masks, from 0 to 1. The twin of brunt_hairline in shaders/hairlines.glsl.
BRUNT_API float brunt_hairline(const brunt_hairlines *hairlines, float edge, float curvature, brunt_vec3 position,
                               float time);

#endif
