// Each octave is three shears: a point moves along one axis by a noise of the other two. A shear can be undone however
// strong it is, which a sum of noise vectors cannot.
#include "geometry/warp.h"

#include "base/random.h"

// The height of the noise over its step, at a roughness of 1.
static const double STEEPEST = 0.44;

br_warp br_make_warp(uint64_t seed, double roughness, double size, uint32_t octaves, br_vec origin) {
    br_warp warp = {.octave_count = roughness > 0 ? octaves : 0, .origin = origin};
    br_random random = br_random_for(seed, UINT64_MAX - 1);
    for (br_octave *o = warp.octaves; o < warp.octaves + warp.octave_count; o++) {
        o->axes[0] = br_random_direction(&random);
        o->axes[1] = br_across(br_random_direction(&random), o->axes[0]);
        o->axes[2] = br_cross(o->axes[0], o->axes[1]);
        o->step = size /= 2;
        o->height = STEEPEST * roughness * o->step;
        o->seed = br_random_bits(&random);
        warp.reach += sqrt(3) * o->height;
    }
    return warp;
}

static double lattice_value(uint64_t seed, int64_t x, int64_t y) {
    uint64_t bits = br_mix(seed + (uint64_t)x * 0x9e3779b97f4a7c15u + (uint64_t)y * 0xc2b2ae3d27d4eb4fu);
    return (double)(int64_t)(bits >> 11) * 0x1p-52 - 1;
}

// From -1 to 1. It is linear between lattice points, as broken stone has creases and not waves.
static double noise(uint64_t seed, double x, double y) {
    double left = br_round(x - 0.5), bottom = br_round(y - 0.5), u = x - left, v = y - bottom;
    int64_t i = (int64_t)left, j = (int64_t)bottom;
    double lower = lattice_value(seed, i, j) * (1 - u) + lattice_value(seed, i + 1, j) * u;
    double upper = lattice_value(seed, i, j + 1) * (1 - u) + lattice_value(seed, i + 1, j + 1) * u;
    return lower + (upper - lower) * v;
}

br_vec br_warp_point(const br_warp *warp, br_vec point) {
    for (const br_octave *o = warp->octaves; o < warp->octaves + warp->octave_count; o++) {
        br_vec local = br_scale(br_sub(point, warp->origin), 1 / o->step);
        double at[3] = {br_dot(local, o->axes[0]), br_dot(local, o->axes[1]), br_dot(local, o->axes[2])};
        for (int k = 0; k < 3; k++) {
            double move = o->height * noise(o->seed + (uint64_t)k, at[(k + 1) % 3], at[(k + 2) % 3]);
            at[k] += move / o->step;
            point = br_add_scaled(point, o->axes[k], move);
        }
    }
    return point;
}
