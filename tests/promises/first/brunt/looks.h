/// Looks that any mesh can wear, and target markers. Each is plain data for a shader include. docs/effects.md shows
/// them.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_LOOKS_H
#define BRUNT_LOOKS_H

#include "emitter.h"

/// Falling glyphs cover a mesh, and it then goes or comes. Give two meshes the same `progress`, one that leaves and one
/// that arrives, and the first turns into the second. For shaders/text_rain.glsl.
typedef struct brunt_text_rain {
    uint32_t size;
    float progress;    ///< From 0 to 1. Glyphs cover it by 0.4, it goes or comes by 0.6, and they then run off.
    float time;        ///< s, by which they fall and change
    float glyph_size;  ///< m
    float top, bottom; ///< m, the heights between which it sweeps, in the mesh's own space. Equal for its own.
    brunt_vec3 color;  ///< Linear, where 1 is sunlit white.
    bool arrives;
} brunt_text_rain;

static inline brunt_text_rain brunt_text_rain_default(void) {
    brunt_text_rain rain = BRUNT_ZERO;
    rain.size = sizeof rain;
    rain.progress = 0.4f;
    rain.glyph_size = 0.05f;
    rain.color.x = 0.25f;
    rain.color.y = 3.2f;
    rain.color.z = 0.7f;
    return rain;
}

/// The twin of brunt_rain_cover: 0 where a point shows as it is, 1 where it is glyphs, and below 0 where it is not
/// there.
BRUNT_API float brunt_text_rain_cover(const brunt_text_rain *rain, brunt_vec3 point);

/// A mesh burns away from a point, and sheds motes and lightning at the edge. For shaders/erosion.glsl.
typedef struct brunt_erosion {
    uint32_t size;
    float time;          ///< s since it began
    float duration;      ///< s, until all has gone. The last motes fade `mote_life` later.
    brunt_vec3 origin;   ///< m, in the mesh's own space
    float reach;         ///< m from there to the last of it. BRUNT_AUTO takes the mesh's farthest corner.
    brunt_vec3 color;    ///< Linear, of the edge, the motes and the lightning.
    brunt_vec3 velocity; ///< m/s, that the motes drift with
    float scatter;       ///< m/s, that each has of its own
    float mote_life;     ///< s
    uint32_t bolts;      ///< Of lightning at once, up to 32.
} brunt_erosion;

static inline brunt_erosion brunt_erosion_default(void) {
    brunt_erosion erosion = BRUNT_ZERO;
    erosion.size = sizeof erosion;
    erosion.duration = 2.0f;
    erosion.reach = BRUNT_AUTO;
    erosion.color.x = 1.0f;
    erosion.color.y = 3.4f;
    erosion.color.z = 5.0f;
    erosion.velocity.x = erosion.velocity.y = 0.5f;
    erosion.scatter = 0.35f;
    erosion.mote_life = 0.9f;
    erosion.bolts = 5;
    return erosion;
}

/// The twin of brunt_erosion_time: the share of the duration after which a point has gone. `reach` must be above 0.
BRUNT_API float brunt_erosion_share(const brunt_erosion *erosion, brunt_vec3 point);

/// Smeared copies of a figure lean every way from its feet. For shaders/dodge.glsl.
typedef struct brunt_dodge {
    uint32_t size;
    float time;      ///< s
    float strength;  ///< From 0 to 1, to fade it in and out.
    uint32_t ghosts; ///< Up to 16.
    float lean;      ///< rad, the most that one's head is bent over by
    float rate;      ///< Sways in a second.
    float smear;     ///< s of that motion that each is drawn out over
    float opacity;   ///< Of one ghost.
} brunt_dodge;

static inline brunt_dodge brunt_dodge_default(void) {
    brunt_dodge dodge = BRUNT_ZERO;
    dodge.size = sizeof dodge;
    dodge.strength = 1.0f;
    dodge.ghosts = 5;
    dodge.lean = 1.7f;
    dodge.rate = 2.4f;
    dodge.smear = 0.045f;
    dodge.opacity = 0.4f;
    return dodge;
}

#define BRUNT_MAX_MARKER_LAYERS 8u

/// Later versions may add more.
typedef enum brunt_marker_shape {
    BRUNT_MARKER_RING = 0,
    BRUNT_MARKER_ARCS = 1,     ///< A ring in three parts.
    BRUNT_MARKER_BRACKETS = 2, ///< The corners of a square.
    BRUNT_MARKER_CROSS = 3,    ///< With an open middle.
    BRUNT_MARKER_DIAMOND = 4,
    BRUNT_MARKER_DOT = 5
} brunt_marker_shape;

typedef struct brunt_marker_layer {
    brunt_marker_shape shape;
    float radius, thickness; ///< pixels
    float delay, period;     ///< s, before its curves begin, and that they take
    float spin;              ///< rad/s
    bool loops;              ///< Otherwise their ends hold.
    brunt_curve growth, opacity;
    brunt_gradient color;
    float reserved[4];
} brunt_marker_layer;

typedef struct brunt_marker_style {
    uint32_t layer_count;
    brunt_marker_layer layers[BRUNT_MAX_MARKER_LAYERS];
} brunt_marker_style;

/// "target", which locks on and then pulses, or "waypoint". NULL for any other name.
BRUNT_API const brunt_marker_style *brunt_standard_marker(const char *name);

typedef struct brunt_marker {
    brunt_vec3 position; ///< m
    float age;           ///< s
    float scale;         ///< Multiplies its pixels.
    brunt_vec3 tint;     ///< Linear.
} brunt_marker;

/// One instance to draw: three RGBA32F texels, as shaders/markers.glsl has them.
typedef struct brunt_marker_quad {
    brunt_vec3 position; ///< m
    float radius;        ///< pixels
    brunt_vec3 color;    ///< Linear.
    float opacity;
    float shape, angle, thickness, reserved;
} brunt_marker_quad;

/// Fills a quad for each layer of each marker that shows, and returns how many that is.
BRUNT_API uint32_t brunt_marker_quads(const brunt_marker_style *style, const brunt_marker *markers, uint32_t count,
                                      brunt_marker_quad *quads);

#endif
