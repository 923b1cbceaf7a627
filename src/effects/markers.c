// Plays the layers of target markers.
#include "base/vec.h"
#include "brunt/looks.h"

#include <string.h>

// clang-format off
static const brunt_marker_style TARGET = {4, {
    {BRUNT_MARKER_BRACKETS, 20, 2, 0, 0.3f, .growth = {4, {2.6f, 1.4f, 0.95f, 1}}, .opacity = {3, {0, 1, 1}}, .color = {2, {{1, 1, 1}, {1, 0.16f, 0.06f}}}},
    {BRUNT_MARKER_ARCS, 13, 1.5f, 0.15f, 0.2f, 2.5f, .opacity = {2, {0, 1}}},
    {BRUNT_MARKER_DOT, 2.5f, 0, 0.3f, 0.5f, .loops = true, .opacity = {3, {1, 0.3f, 1}}, .color = {1, {{1, 0.16f, 0.06f}}}},
    {BRUNT_MARKER_RING, 34, 1.5f, 0.3f, 1, .loops = true, .growth = {3, {0.4f, 0.85f, 1}}, .opacity = {3, {0.9f, 0.35f, 0}}, .color = {1, {{1, 0.3f, 0.15f}}}}}};
static const brunt_marker_style WAYPOINT = {2, {
    {BRUNT_MARKER_DIAMOND, 12, 2, 0, 1.2f, .loops = true, .growth = {3, {1, 1.2f, 1}}, .color = {1, {{0.2f, 0.9f, 1}}}},
    {BRUNT_MARKER_CROSS, 24, 1.5f, 0.1f, 0.3f, .growth = {2, {1.8f, 1}}, .opacity = {2, {0, 0.9f}}}}};
// clang-format on

const brunt_marker_style *brunt_standard_marker(const char *name) {
    return !name ? NULL : strcmp(name, "target") == 0 ? &TARGET : strcmp(name, "waypoint") == 0 ? &WAYPOINT : NULL;
}

static brunt_marker_quad quad_of(const brunt_marker_layer *layer, const brunt_marker *m) {
    float age = m->age - layer->delay, share = layer->period > 0 ? age / layer->period : 1;
    share = layer->loops ? share - floorf(share) : share;
    brunt_vec3 color = brunt_gradient_at(&layer->color, share);
    return (brunt_marker_quad){m->position,
                               layer->radius * m->scale * brunt_curve_at(&layer->growth, share),
                               {color.x * m->tint.x, color.y * m->tint.y, color.z * m->tint.z},
                               age >= 0 ? brunt_curve_at(&layer->opacity, share) : 0,
                               (float)layer->shape,
                               (float)fmod((double)layer->spin * age, 2 * BR_PI),
                               layer->thickness * m->scale};
}

uint32_t brunt_marker_quads(const brunt_marker_style *style, const brunt_marker *markers, uint32_t count,
                            brunt_marker_quad *quads) {
    uint32_t made = 0;
    for (uint32_t i = 0; style && markers && quads && i < count; i++) {
        for (uint32_t k = 0; k < style->layer_count && k < BRUNT_MAX_MARKER_LAYERS; k++) {
            brunt_marker_quad quad = quad_of(&style->layers[k], &markers[i]);
            if (quad.opacity > 0 && quad.radius > 0)
                quads[made++] = quad;
        }
    }
    return made;
}
