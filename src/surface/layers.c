// The twin of shaders/layers.glsl. Its numbers were chosen by eye.
#include "brunt/surfaces.h"

#include "base/lattice_noise.h"

void brunt_layer_weights(const brunt_layers *layers, float depth, brunt_vec3 position, float weights[4]) {
    if (!layers || !weights)
        return;
    double ragged = br_max(layers->ragged, 1e-6), above = 1, wander = 0;
    // The noise is most of the cost, and far from every boundary it decides nothing.
    if (depth < layers->bottoms[2] + 2 * ragged)
        wander = 0.7 * br_lattice_noise(br_scale(br_widen(position), 1 / (5 * ragged))).x +
                 0.5 * br_lattice_noise(br_scale(br_widen(position), 1 / (1.5 * ragged))).y;
    for (int i = 0; i < 3; i++) {
        double below = br_smooth_step(-0.25, 0.25, (depth - layers->bottoms[i]) / ragged + wander);
        weights[i] = (float)(above - below);
        above = below;
    }
    weights[3] = (float)above;
}
