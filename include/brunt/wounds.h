/// Wounds, dirt and burns that stay on a figure's skin. They need no physics.
///
/// A wound is a shape in the reference pose, which the shader tests each pixel's unskinned position against. So it
/// needs no UVs and no render target. A canvas takes any number of them into a texture instead.
///
/// A list of wounds or a canvas belongs to one thread at a time. Any number may share a rest map.
#ifndef BRUNT_WOUNDS_H
#define BRUNT_WOUNDS_H

#include "figure.h"

#define BRUNT_MAX_WOUNDS 64u
#define BRUNT_WOUND_TEXELS 6u
#define BRUNT_MAX_CANVAS_SIZE 4096u

typedef enum brunt_wound_shape {
    BRUNT_WOUND_SPHERE = 0,  ///< About the spot.
    BRUNT_WOUND_CAPSULE = 1, ///< From the spot to `corners[0]`.
    BRUNT_WOUND_QUAD = 2,    ///< What a blade swept: the spot, and then the three `corners` in order round it.
    BRUNT_WOUND_STAMP = 3    ///< A picture, projected along the spot's normal.
} brunt_wound_shape;

typedef enum brunt_stain {
    BRUNT_STAIN_BLOOD = 0,
    BRUNT_STAIN_WET = 1,
    BRUNT_STAIN_MUD = 2,
    BRUNT_STAIN_BURN = 3,
    BRUNT_STAIN_ASH = 4,
    BRUNT_STAINS = 5
} brunt_stain;

/// Places and directions are in the reference pose.
typedef struct brunt_wound_def {
    uint32_t size;
    brunt_spot spot;
    brunt_wound_shape shape;
    brunt_stain stain;
    brunt_vec3 corners[3]; ///< m
    uint32_t stamp;        ///< Which square of the stamps, from the left.

    float radius; ///< m, at a `damage` of 1
    float damage; ///< Its area goes with this.
    float spread; ///< It grows to this many times its radius...
    float run;    ///< ...and runs this many radii along `down`...
    float flow;   ///< ...in about this many seconds.
    brunt_vec3 down;
    float dent;    ///< Radii, that the skin sinks at its middle. Above 0 it also shows a dark core.
    float drying;  ///< s, until it is dry
    float healing; ///< s, until it has gone; or BRUNT_FOR_EVER
} brunt_wound_def;

#define BRUNT_FOR_EVER 1e30f

/// A bullet wound.
static inline brunt_wound_def brunt_wound_def_default(void) {
    brunt_wound_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.spot.turn.w = def.spot.normal.z = 1.0f;
    def.radius = 0.035f;
    def.damage = 1.0f;
    def.spread = 1.8f;
    def.run = 6.0f;
    def.flow = 2.0f;
    def.down.y = -1.0f;
    def.dent = 0.25f;
    def.drying = 60.0f;
    def.healing = BRUNT_FOR_EVER;
    return def;
}

/// Sets the def's spot, and its `down` from the world's as the figure stood.
BRUNT_API void brunt_wound_aim(brunt_wound_def *def, const brunt_spot *spot, brunt_vec3 down);

/// One character's. It belongs to one thread at a time. The library may append fields.
typedef struct brunt_wounds {
    const brunt_figure *figure;
    uint32_t count; ///< Of those that are live. At 0, draw it with no wound code at all.

    /// For shaders/wounds.glsl: BRUNT_WOUND_TEXELS RGBA texels for each of BRUNT_MAX_WOUNDS places, as of the last
    /// update.
    const float *texels;
    const uint64_t *masks; ///< For each bone, a bit for each place whose wound can reach that bone's skin.

    uint32_t merged, recycled; ///< Wounds that came when it was full: those that joined another, and the rest.
} brunt_wounds;

/// `figure` must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_wounds *brunt_wounds_create(const brunt_figure *figure, const brunt_allocator *allocator,
                                            brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_wounds_destroy(brunt_wounds *wounds);

/// Returns its place, or BRUNT_NONE on failure. It allocates nothing. When all are taken it joins a wound of its kind
/// that it touches, or else replaces the one that shows least. `time` is in seconds, on any clock.
BRUNT_API uint32_t brunt_wounds_add(brunt_wounds *wounds, const brunt_wound_def *def, double time, brunt_error *error);

/// NULL if that place is empty.
BRUNT_API const brunt_wound_def *brunt_wounds_get(const brunt_wounds *wounds, uint32_t place);

/// Heals them all at once. NULL is allowed.
BRUNT_API void brunt_wounds_clear(brunt_wounds *wounds);

/// Fills the texels for a time, and drops the wounds that have healed by then.
BRUNT_API void brunt_wounds_update(brunt_wounds *wounds, double time);

/// What covers one point of the skin, each from 0 to 1.
typedef struct brunt_cover {
    float stains[BRUNT_STAINS];
    float dry;  ///< How dry the blood or the mud is.
    float core; ///< The opening itself.
} brunt_cover;

/// The twins of shaders/wounds.glsl. `stamps` may be NULL; otherwise it is a row of squares, whose red is read.
BRUNT_API brunt_cover brunt_wounds_cover(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest,
                                         const brunt_image *stamps);
BRUNT_API brunt_vec3 brunt_wounds_dent(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest);

/// Likewise, from 0 to 1: how much of a burn is there that still glows. It cools in the first fifth of its `drying`.
BRUNT_API float brunt_wounds_embers(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest,
                                    const brunt_image *stamps);

/// Draws a splatter, claw marks, a hand print and a bite, into RGBA pixels that are `size` high and four times as wide.
#define BRUNT_STAMPS 4u
BRUNT_API void brunt_standard_stamps(uint32_t size, uint8_t *pixels);

/// Where each texel of a figure's canvas lies. All canvases of the figure share it. The library may append fields.
typedef struct brunt_rest_map {
    const brunt_figure *figure;
    uint32_t size;          ///< Texels a side.
    bool is_generated;      ///< The model's first UVs overlap, or it has none, so `uvs` are an atlas of Brunt's.
    const float *uvs;       ///< Two for each corner of each triangle.
    const float *positions; ///< Four for each texel: its place in the reference pose, and its bone or -1.
} brunt_rest_map;

/// `figure` must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_rest_map *brunt_rest_map_create(const brunt_figure *figure, uint32_t size,
                                                const brunt_allocator *allocator, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_rest_map_destroy(brunt_rest_map *map);

/// A texture of one character's marks. They do not change with time. The library may append fields.
typedef struct brunt_canvas {
    const brunt_rest_map *map;
    const uint8_t *pixels; ///< RGBA: blood, wet and mud; and in alpha, burn up to 127 and then ash.

    /// The texels that have changed, from the first corner up to the second. Zero them once you have uploaded those.
    uint32_t dirty_from[2], dirty_to[2];
} brunt_canvas;

/// `map` must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_canvas *brunt_canvas_create(const brunt_rest_map *map, const brunt_allocator *allocator,
                                            brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_canvas_destroy(brunt_canvas *canvas);

/// Paints a wound as it is once it has spread. It allocates nothing. `stamps` may be NULL.
BRUNT_API bool brunt_canvas_splat(brunt_canvas *canvas, const brunt_wound_def *def, const brunt_image *stamps,
                                  brunt_error *error);

/// Makes it blank, and all of it dirty. NULL is allowed.
BRUNT_API void brunt_canvas_clear(brunt_canvas *canvas);

#endif
