// The twin of shaders/lattice_noise.glsl.
#ifndef BR_LATTICE_NOISE_H
#define BR_LATTICE_NOISE_H

#include "base/vec.h"

static inline double br_smooth_step(double low, double high, double x) {
    double t = br_clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline br_vec br_floor_vec(br_vec v) {
    return (br_vec){floor(v.x), floor(v.y), floor(v.z)};
}

static inline uint32_t br_lattice_index(double whole) {
    return (uint32_t)(br_clamp(whole, -0x1p30, 0x1p30) + 0x1p30);
}

static inline br_vec br_lattice_draw(br_vec corner) {
    uint32_t bits = br_lattice_index(corner.x) * 0x9e3779b1u + br_lattice_index(corner.y) * 0x85ebca77u +
                    br_lattice_index(corner.z) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    bits ^= bits >> 15;
    return br_scale((br_vec){bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023}, 1.0 / 1023);
}

static inline br_vec br_lattice_noise(br_vec point) {
    br_vec corner = br_floor_vec(point), share = br_sub(point, corner), sum = br_splat(0);
    for (int k = 0; k < 8; k++) {
        br_vec side = {k & 1, k >> 1 & 1, k >> 2};
        double weight =
            (k & 1 ? share.x : 1 - share.x) * (k & 2 ? share.y : 1 - share.y) * (k & 4 ? share.z : 1 - share.z);
        sum = br_add_scaled(sum, br_lattice_draw(br_add(corner, side)), weight);
    }
    return br_add_scaled(br_splat(-1), sum, 2);
}

#endif
