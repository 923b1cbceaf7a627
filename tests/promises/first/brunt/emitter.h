/// Emitters: plain data that says how particles are born, how they move, and how they look. An effect is a list of
/// them.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_EMITTER_H
#define BRUNT_EMITTER_H

#include "model.h"

#define BRUNT_CURVE_KEYS 16u
#define BRUNT_MAX_EMITTERS 16u        ///< In one effect.
#define BRUNT_MAX_PARTICLES 16000000u ///< Of one emitter.

/// Each particle draws its own value from between these.
typedef struct brunt_span {
    float low, high;
} brunt_span;

/// Keys that are evenly spaced from birth to death, with straight lines between them. With none it is 1.
typedef struct brunt_curve {
    uint32_t count;
    float keys[BRUNT_CURVE_KEYS];
} brunt_curve;

/// Likewise for linear colours. With none it is white.
typedef struct brunt_gradient {
    uint32_t count;
    brunt_vec3 keys[BRUNT_CURVE_KEYS];
} brunt_gradient;

/// `share` is from 0 to 1.
BRUNT_API float brunt_curve_at(const brunt_curve *curve, float share);
BRUNT_API brunt_vec3 brunt_gradient_at(const brunt_gradient *gradient, float share);

/// How a particle is drawn. Later versions may add more.
typedef enum brunt_form {
    BRUNT_FORM_SPRITE = 0, ///< It faces the camera, and fades where it nears a surface.
    BRUNT_FORM_STREAK = 1, ///< It is drawn out along its motion.
    BRUNT_FORM_RIBBON = 2, ///< It is joined to the one that was born before it.
    BRUNT_FORM_MESH = 3,   ///< It tumbles, and lies flat once it rests.
    BRUNT_FORM_WAKE = 4    ///< A lens of air that faces along its motion, and bends the scene behind it.
} brunt_form;

typedef enum brunt_collision {
    BRUNT_COLLIDE_NEVER = 0,
    BRUNT_COLLIDE_BOUNCE = 1,
    BRUNT_COLLIDE_DIE = 2
} brunt_collision;

/// A cue's `scale` multiplies these lengths. Its root multiplies the lives and the speeds, so large things seem large.
typedef struct brunt_emitter {
    uint32_t size;
    uint32_t capacity; ///< Particles at once, from all its cues together. Past this, none is born.

    // When they are born.
    float delay;    ///< s after the cue
    float burst;    ///< Particles at once. A fraction is the chance of one more.
    float rate;     ///< Particles in a second, for `duration`.
    float duration; ///< s, unless the cue has its own
    float travel;   ///< m/s, at which the source moves along the cue's direction, until the cue's reach

    // How they start.
    brunt_span life;   ///< s
    brunt_span speed;  ///< m/s
    brunt_span cone;   ///< rad from the cue's direction, up to pi
    brunt_span radius; ///< m
    float scatter;     ///< m, within which of the source they are born
    float offset;      ///< m along the cue's direction, to the source
    float inherit;     ///< The share of the cue's velocity that they have too.
    float tilt;        ///< rad, the most that one starts turned by
    float spin;        ///< rad/s, the fastest that one turns

    // How they move.
    float gravity;    ///< Multiplies the world's. Below 0 they rise.
    float drag;       ///< 1/s, at which they take on the wind's velocity
    float swirl;      ///< m/s², of curl noise
    float swirl_size; ///< m, of its largest eddies
    brunt_collision collision;
    float bounce;   ///< The share of its speed into a surface that it gets back.
    float friction; ///< The share of its speed along it that it loses.

    // How they look.
    brunt_form form;
    char picture[BRUNT_NAME_SIZE]; ///< The name of its flipbook or its mesh. Empty for a soft dot, or a chip.
    float frame_rate;              ///< Of that flipbook. 0 plays it once in a life.
    float stretch;                 ///< s of motion that a streak spans; or for a wake, its thickness over its width
    float softness;                ///< The radii from a surface within which it fades.
    brunt_curve growth;            ///< Multiplies the radius.
    brunt_curve opacity;           ///< Of the part that is lit, and hides what is behind it.
    brunt_curve glow;              ///< The light that it gives, where 1 is sunlit white. With no keys it gives none.
    brunt_gradient color;
    brunt_gradient palette; ///< The lookup table, by a grey flipbook's value or by a pyro flipbook's temperature.
    bool is_tinted;         ///< The cue's tint multiplies its colour.
    bool is_cosmetic;       ///< It may run on the GPU, where the game cannot read it. No ribbon does.
} brunt_emitter;

static inline brunt_emitter brunt_emitter_default(void) {
    brunt_emitter emitter = BRUNT_ZERO;
    emitter.size = sizeof emitter;
    emitter.capacity = 500;
    emitter.life.low = emitter.life.high = 1.0f;
    emitter.radius.low = emitter.radius.high = 0.1f;
    emitter.swirl_size = 1.0f;
    emitter.bounce = emitter.friction = 0.3f;
    emitter.stretch = 0.02f;
    emitter.softness = 0.6f;
    return emitter;
}

/// Whether all its fields are in range. `whole` may be NULL, or gets it with the fields that an older header lacks.
BRUNT_API bool brunt_emitter_check(const brunt_emitter *emitter, brunt_emitter *whole, brunt_error *error);

#define BRUNT_EMITTER_ROWS 3u

/// A whole emitter as the RGBA32F texture that shaders/particles.glsl reads, which is BRUNT_CURVE_KEYS wide.
BRUNT_API void brunt_emitter_texels(const brunt_emitter *emitter,
                                    float texels[BRUNT_EMITTER_ROWS * BRUNT_CURVE_KEYS * 4]);

/// The names of the effects that Brunt ships, such as "explosion". An index that is out of range gives NULL.
BRUNT_API const char *brunt_standard_effect_name(uint32_t index);

/// Fills their emitters and returns how many there are, or 0 for an unknown name.
BRUNT_API uint32_t brunt_standard_effect(const char *name, brunt_emitter emitters[BRUNT_MAX_EMITTERS]);

/// "chip", "splinter" or "shell", which reach about 1 m from their middle and lie flat on XZ. They have no normals.
/// NULL for any other name.
BRUNT_API const brunt_mesh *brunt_standard_particle_mesh(const char *name);

#endif
