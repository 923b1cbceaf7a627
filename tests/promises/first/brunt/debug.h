/// The inside of a world as coloured lines, for any renderer.
///
/// Drawing belongs to the thread that has the world.
#ifndef BRUNT_DEBUG_H
#define BRUNT_DEBUG_H

#include "world.h"

/// Later versions may add more.
typedef enum brunt_debug_view {
    BRUNT_DEBUG_CENTERS = 0, ///< The centre of mass of each moving body, with its axes and its velocity.
    BRUNT_DEBUG_SENSORS = 1, ///< Each car's crush sensors, as hot as the share of their travel that they have used.
    BRUNT_DEBUG_JOINTS = 2,  ///< As hot as their load over the one that breaks them. Grey if none does.
    BRUNT_DEBUG_BONDS = 3,   ///< As hot as their stress: blue at a thousandth of their limit, and red at the limit.
    BRUNT_DEBUG_ANCHORS = 4,
    BRUNT_DEBUG_FIELDS = 5, ///< Grey before they start.
    BRUNT_DEBUG_HULLS = 6,  ///< What pieces, cars and characters collide as. Any other body shows as its box.
    BRUNT_DEBUG_TREE = 7, ///< The tree of boxes in which hits find bonds or a Masked VAT's pieces, and the upright box
                          ///< of each moving body.
    BRUNT_DEBUG_TARGETS = 8, ///< Where each character's bodies are driven to, and how far they are from that.
    BRUNT_DEBUG_DAMAGE = 9,  ///< A hair for each marked texel of a damage map, in that texel's colour.
    BRUNT_DEBUG_VIEWS = 10
} brunt_debug_view;

/// A stable name, such as "bonds". NULL for an unknown view.
BRUNT_API const char *brunt_debug_view_name(brunt_debug_view view);

typedef struct brunt_line {
    brunt_vec3 from, to; ///< m, in the world
    uint32_t color;      ///< sRGB, as 0xRRGGBB
} brunt_line;

/// From blue at 0, through green and yellow, to red at 1.
BRUNT_API uint32_t brunt_heat_color(float heat);

typedef struct brunt_debug_def {
    uint32_t size;
    uint32_t views;    ///< Bit `1 << view` for each to draw.
    brunt_vec3 center; ///< m. What lies further from here than `reach` is left out.
    float reach;       ///< m

    /// It runs on the calling thread, and must not change the world. The line lasts until it returns.
    void (*draw_line)(void *user, const brunt_line *line);
    void *user;
} brunt_debug_def;

static inline brunt_debug_def brunt_debug_def_default(void) {
    brunt_debug_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.reach = BRUNT_UNLIMITED;
    return def;
}

/// Call it between steps. It changes nothing that the simulation depends on, even when it fails.
BRUNT_API bool brunt_world_debug_draw(brunt_world *world, const brunt_debug_def *def, brunt_error *error);

#endif
