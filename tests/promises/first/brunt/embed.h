/// Rebar, cable and mesh inside a model: instances of a few exemplars, each riding with the piece that holds it.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_EMBED_H
#define BRUNT_EMBED_H

#include "motion.h"
#include "pieces.h"

/// Later versions may add more.
typedef enum brunt_embed_kind {
    BRUNT_EMBED_REBAR = 0, ///< Ribbed bars, both ways under every face.
    BRUNT_EMBED_CABLE = 1, ///< Long twisted strands along the model, halfway through it.
    BRUNT_EMBED_MESH = 2   ///< Panels of welded wire under every face.
} brunt_embed_kind;

typedef struct brunt_embed_def {
    uint32_t size;
    brunt_embed_kind kind; ///< How instances are laid out, and what they look like unless `exemplars` says.

    /// Your own, in metres: each lies along X about its origin, with Y towards the surface. May be NULL.
    const brunt_mesh *exemplars;
    uint32_t exemplar_count;

    /// Your own places for the exemplars, instead of a layout. Their `piece` is not read: each joins the nearest.
    const brunt_embedded *instances;
    uint32_t instance_count;

    /// For exemplars that have no materials of their own. BRUNT_NONE takes one past the highest that the model uses.
    uint32_t material;

    /// m. BRUNT_AUTO follows the size of the pieces.
    float spacing;  ///< From one bar or wire to the next.
    float length;   ///< Of one instance.
    float diameter; ///< Of a bar, cable or wire.
    float cover;    ///< From the surface down to a bar's middle.

    brunt_vec3 axis; ///< Any length: the way that the main bars run. All zero takes the model's longest side.
    uint64_t seed;
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_embed_def;

static inline brunt_embed_def brunt_embed_def_default(void) {
    brunt_embed_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.material = BRUNT_NONE;
    def.spacing = def.length = def.diameter = def.cover = BRUNT_AUTO;
    def.seed = 1;
    return def;
}

/// Returns a new model with more exemplars and instances. A layout keeps them near the pieces that can move, and wholly
/// inside the solid, so a model that is too thin gets none. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_embed(const brunt_fractured *model, const brunt_embed_def *def, brunt_error *error);

/// Returns a new model with only the instances that `motion` ever shows: those that reach into a piece which moves
/// against their own, or into the open. With NULL for `motion`, those that any break could show. The pieces do not
/// change, so the motion fits the new model too. `allocator` and `tasks` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_keep_exposed(const brunt_fractured *model, const brunt_motion *motion,
                                              const brunt_allocator *allocator, const brunt_tasks *tasks,
                                              brunt_error *error);

#endif
