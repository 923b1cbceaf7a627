// Tileable textures of broken material.
#ifndef BR_LOOKS_H
#define BR_LOOKS_H

#include "base/arena.h"
#include "brunt/interior.h"

// It is named "interior". `color` is its mean in linear RGB, or NULL for the look's own. `look` is not BRUNT_LOOK_OWN.
brunt_material br_look_material(br_arena *arena, brunt_look look, const float *color);

brunt_material br_steel_material(void);

#endif
