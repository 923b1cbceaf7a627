/// What a surface's marks look like: the settings of the shaders that draw them, and those shaders' twins in C.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_PAINTWORK_H
#define BRUNT_PAINTWORK_H

#include "damage.h"

/// How every damage map is drawn. Share one between all vehicles, and change it at any time.
typedef struct brunt_damage_look {
    uint32_t size;
    float crease_size;  ///< m, between creases
    float crease_depth; ///< 0 for none, and 1 as usual.
    float cracking;     ///< The strain at which paint begins to crack.
    float flaking;      ///< The strain at which much of it has come off.
    float scratches;    ///< 0 for none, and 1 as usual.
    float transfer;     ///< Likewise for the paint of others.
    brunt_vec3 primer;  ///< Linear
    brunt_vec3 metal;   ///< Linear
} brunt_damage_look;

static inline brunt_damage_look brunt_damage_look_default(void) {
    brunt_damage_look look = BRUNT_ZERO;
    look.size = sizeof look;
    look.crease_size = 0.09f;
    look.crease_depth = look.scratches = look.transfer = 1.0f;
    look.cracking = 0.08f;
    look.flaking = 0.45f;
    look.primer.x = look.primer.y = look.primer.z = 0.28f;
    look.metal.x = look.metal.y = look.metal.z = 0.5f;
    return look;
}

/// All but the first and the last are from 0 to 1.
typedef struct brunt_paintwork {
    brunt_vec3 tilt;       ///< To add to the normal, less its part along that.
    float crack;           ///< A hairline.
    float dull;            ///< The gloss is scuffed.
    float primer;          ///< The paint has gone...
    float bare;            ///< ...and so has the primer.
    float paint;           ///< Another's lies on top...
    uint32_t paint_number; ///< ...which is this one of the marks' paints.
} brunt_paintwork;

/// The twin of shaders/damage.glsl, at a UV of the map. `pixel` is the metres that a pixel covers there. `look` may be
/// NULL. Arguments that are missing or out of range give all zero, here and below.
BRUNT_API brunt_paintwork brunt_paintwork_at(const brunt_marks *marks, const brunt_damage_look *look, float u, float v,
                                             float pixel);

/// All but the last are from 0 to 1.
typedef struct brunt_piercing {
    float bore;   ///< There is nothing here.
    float primer; ///< On metal, the paint has gone...
    float bare;   ///< ...and so has the primer.
    float crack;  ///< On glass, it is cracked or crushed white.
    float depth;  ///< m, that metal is dented
} brunt_piercing;

/// The twin of shaders/holes.glsl, at a rest position that has a coat of brunt_laid_mesh.
BRUNT_API brunt_piercing brunt_piercing_at(const brunt_marks *marks, uint32_t coat, brunt_vec3 rest, float pixel);

/// The twin of shaders/dissolve.glsl.
BRUNT_API bool brunt_is_dissolved(brunt_vec3 rest, float dissolve);

#endif
