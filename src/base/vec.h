// Double-precision vectors, boxes and rotations. They use only operations that IEEE 754 rounds exactly, so every
// platform gets the same bits.
#ifndef BR_VEC_H
#define BR_VEC_H

#include "brunt/base.h"

#include <math.h>

#define BR_PI 3.14159265358979323846

typedef struct br_vec {
    double x, y, z;
} br_vec;

typedef struct br_bounds {
    br_vec min, max;
} br_bounds;

static inline double br_min(double a, double b) {
    return a < b ? a : b;
}

static inline double br_max(double a, double b) {
    return a > b ? a : b;
}

static inline double br_clamp(double x, double low, double high) {
    return br_min(br_max(x, low), high);
}

// The nearest integer, for sizes below 2^51, with no call into libm.
static inline double br_round(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

// The largest power of two that is not above x.
static inline double br_power_of_two_below(double x) {
    int exponent;
    (void)frexp(x, &exponent);
    return ldexp(1, exponent - 1);
}

// Newton's method from a power of two, because libm's cbrt differs between platforms.
static inline double br_cube_root(double x) {
    if (!(x > 0))
        return 0;
    int exponent;
    (void)frexp(x, &exponent);
    double root = ldexp(1, exponent / 3);
    for (int i = 0; i < 8; i++)
        root = (2 * root + x / (root * root)) / 3;
    return root;
}

// The n-th root of x, for x from 1, by bisection.
static inline double br_root(double x, uint32_t n) {
    double low = 1, high = x;
    for (int step = 0; step < 64; step++) {
        double middle = (low + high) / 2, power = 1;
        for (uint32_t i = 0; i < n && power <= x; i++)
            power *= middle;
        *(power > x ? &high : &low) = middle;
    }
    return low;
}

// (cos, sin, 0) of an angle in whole turns, from their series, because libm's differ between platforms.
static inline br_vec br_on_circle(double turns) {
    double angle = 2 * BR_PI * (turns - br_round(turns)), cosine = 1, sine = 1;
    for (int n = 26; n > 0; n -= 2) {
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    return (br_vec){cosine, sine * angle, 0};
}

static inline br_vec br_widen(brunt_vec3 v) {
    return (br_vec){v.x, v.y, v.z};
}

static inline brunt_vec3 br_narrow(br_vec v) {
    return (brunt_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline br_vec br_load(const float *v) {
    return (br_vec){v[0], v[1], v[2]};
}

static inline void br_store(float *out, br_vec v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static inline bool br_is_finite(br_vec v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline double br_component(br_vec v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline br_vec br_splat(double x) {
    return (br_vec){x, x, x};
}

static inline br_vec br_add(br_vec a, br_vec b) {
    return (br_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline br_vec br_sub(br_vec a, br_vec b) {
    return (br_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline br_vec br_scale(br_vec v, double s) {
    return (br_vec){v.x * s, v.y * s, v.z * s};
}

static inline br_vec br_add_scaled(br_vec a, br_vec b, double s) {
    return br_add(a, br_scale(b, s));
}

static inline br_vec br_lerp(br_vec a, br_vec b, double t) {
    return br_add_scaled(a, br_sub(b, a), t);
}

static inline br_vec br_round_vec(br_vec v) {
    return (br_vec){br_round(v.x), br_round(v.y), br_round(v.z)};
}

static inline double br_dot(br_vec a, br_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline br_vec br_cross(br_vec a, br_vec b) {
    return (br_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double br_length(br_vec v) {
    return sqrt(br_dot(v, v));
}

static inline double br_distance_squared(br_vec a, br_vec b) {
    br_vec d = br_sub(a, b);
    return br_dot(d, d);
}

// Zero stays zero.
static inline br_vec br_unit(br_vec v) {
    double length = br_length(v);
    return length > 0 ? br_scale(v, 1 / length) : br_splat(0);
}

static inline br_vec br_abs(br_vec v) {
    return (br_vec){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double br_largest(br_vec v) {
    return br_max(v.x, br_max(v.y, v.z));
}

static inline int br_dominant_axis(br_vec v) {
    br_vec a = br_abs(v);
    return a.x >= a.y && a.x >= a.z ? 0 : a.y >= a.z ? 1 : 2;
}

// A unit vector at right angles to `v`, level with the ground unless `v` is nearly vertical.
static inline br_vec br_perpendicular(br_vec v) {
    return br_unit(br_cross(br_dominant_axis(v) == 1 ? (br_vec){0, 0, -1} : (br_vec){0, 1, 0}, v));
}

// The unit vector nearest to `v` that is at right angles to the unit vector `normal`.
static inline br_vec br_across(br_vec v, br_vec normal) {
    br_vec rest = br_add_scaled(v, normal, -br_dot(v, normal));
    return br_dot(rest, rest) > 1e-12 * br_dot(v, v) ? br_unit(rest) : br_perpendicular(normal);
}

// Twice the triangle's area, along its normal.
static inline br_vec br_area_vector(br_vec a, br_vec b, br_vec c) {
    return br_cross(br_sub(b, a), br_sub(c, a));
}

static inline br_bounds br_bounds_empty(void) {
    return (br_bounds){br_splat(INFINITY), br_splat(-INFINITY)};
}

static inline br_bounds br_bounds_join(br_bounds a, br_bounds b) {
    return (br_bounds){{br_min(a.min.x, b.min.x), br_min(a.min.y, b.min.y), br_min(a.min.z, b.min.z)},
                       {br_max(a.max.x, b.max.x), br_max(a.max.y, b.max.y), br_max(a.max.z, b.max.z)}};
}

static inline br_bounds br_bounds_add(br_bounds b, br_vec p) {
    return br_bounds_join(b, (br_bounds){p, p});
}

static inline br_bounds br_bounds_about(br_vec center, br_vec half_size) {
    return (br_bounds){br_sub(center, half_size), br_add(center, half_size)};
}

static inline br_bounds br_bounds_pad(br_bounds b, double margin) {
    return (br_bounds){br_sub(b.min, br_splat(margin)), br_add(b.max, br_splat(margin))};
}

static inline br_vec br_bounds_size(br_bounds b) {
    return br_sub(b.max, b.min);
}

static inline br_vec br_bounds_center(br_bounds b) {
    return br_scale(br_add(b.min, b.max), 0.5);
}

// The distance between two boxes, which is 0 when they meet.
static inline double br_bounds_gap(br_bounds a, br_bounds b) {
    br_vec before = br_sub(a.min, b.max), after = br_sub(b.min, a.max);
    return br_length((br_vec){br_max(0, br_max(before.x, after.x)), br_max(0, br_max(before.y, after.y)),
                              br_max(0, br_max(before.z, after.z))});
}

static inline br_bounds br_bounds_of(brunt_box box) {
    return (br_bounds){br_widen(box.min), br_widen(box.max)};
}

static inline brunt_box br_box_of(br_bounds b) {
    return (brunt_box){br_narrow(b.min), br_narrow(b.max)};
}

static inline br_vec br_rotate(brunt_quat q, br_vec v) {
    br_vec axis = {q.x, q.y, q.z};
    return br_add_scaled(v, br_cross(axis, br_add_scaled(br_cross(axis, v), v, q.w)), 2);
}

static inline br_vec br_transform(brunt_pose pose, br_vec v) {
    return br_add(br_rotate(pose.rotation, v), br_widen(pose.position));
}

static inline double br_quat_dot(brunt_quat a, brunt_quat b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
}

#endif
