/// Materials for what a fracture lays bare. Link brunt::io.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_INTERIOR_H
#define BRUNT_INTERIOR_H

#include "fracture.h"
#include "import.h"

#define BRUNT_MAX_LAYERS 3u

/// A broken surface that Brunt generates. Later versions may add more.
typedef enum brunt_look {
    BRUNT_LOOK_OWN = 0, ///< The model's own interior material.
    BRUNT_LOOK_CONCRETE = 1,
    BRUNT_LOOK_BRICK = 2,
    BRUNT_LOOK_WOOD = 3,
    BRUNT_LOOK_GLASS = 4,
    BRUNT_LOOK_STONE = 5,
    BRUNT_LOOK_CERAMIC = 6,
    BRUNT_LOOK_ASPHALT = 7,
    BRUNT_LOOK_RUBBLE = 8,
    BRUNT_LOOK_PLASTER = 9,
    BRUNT_LOOKS = 10
} brunt_look;

/// A stable name, such as "asphalt". NULL for an unknown look.
BRUNT_API const char *brunt_look_name(brunt_look look);

/// The look that goes with a preset.
BRUNT_API brunt_look brunt_preset_look(brunt_preset preset);

typedef struct brunt_layer {
    brunt_look look;
    float thickness; ///< m
} brunt_layer;

typedef struct brunt_interior_def {
    uint32_t size;
    brunt_look core;
    const float *color; ///< Linear RGB from 0 to 1 for a generated core, or NULL for the look's own.

    /// From the surface down, at most BRUNT_MAX_LAYERS. They are baked into the atlas, whose masks must reach as deep.
    const brunt_layer *layers;
    uint32_t layer_count;

    brunt_allocator allocator;
} brunt_interior_def;

static inline brunt_interior_def brunt_interior_def_default(void) {
    brunt_interior_def def = BRUNT_ZERO;
    def.size = sizeof def;
    return def;
}

/// Returns the model with the materials that `fractured` should be drawn and exported with: a new interior, steel for
/// any embedded geometry at the index `model->material_count`, and the atlas's masks as every material's `mask_map`.
///
/// It shares all else with its arguments, which must outlive it. Free it with brunt_model_destroy. `def` may be NULL.
/// Returns NULL on failure.
BRUNT_API brunt_model *brunt_dress(const brunt_model *model, const brunt_fractured *fractured,
                                   const brunt_interior_def *def, brunt_error *error);

#endif
