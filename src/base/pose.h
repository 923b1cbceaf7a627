// Rotations, poses and 3 x 3 tensors, with no trigonometry.
#ifndef BR_POSE_H
#define BR_POSE_H

#include "base/vec.h"

#define BR_NO_TURN ((brunt_quat){0, 0, 0, 1})

static inline brunt_quat br_quat_unit(brunt_quat q) {
    double scale = 1 / sqrt(br_quat_dot(q, q));
    return (brunt_quat){(float)(q.x * scale), (float)(q.y * scale), (float)(q.z * scale), (float)(q.w * scale)};
}

static inline brunt_quat br_quat_negated(brunt_quat q) {
    return (brunt_quat){-q.x, -q.y, -q.z, -q.w};
}

static inline brunt_quat br_quat_inverse(brunt_quat q) {
    return (brunt_quat){-q.x, -q.y, -q.z, q.w};
}

// `b`, and then `a`.
static inline brunt_quat br_quat_mul(brunt_quat a, brunt_quat b) {
    br_vec u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    br_vec axis = br_add_scaled(br_add_scaled(br_cross(u, v), v, a.w), u, b.w);
    return (brunt_quat){(float)axis.x, (float)axis.y, (float)axis.z, (float)((double)a.w * b.w - br_dot(u, v))};
}

// The shorter way round.
static inline brunt_quat br_quat_blend(brunt_quat a, brunt_quat b, double t) {
    double s = br_quat_dot(a, b) < 0 ? t - 1 : 1 - t;
    br_vec v = {s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z};
    double w = s * a.w + t * b.w, length = sqrt(br_dot(v, v) + w * w);
    return (brunt_quat){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length), (float)(w / length)};
}

// The axis of the turn from one to the other, in world axes. Its length is the chord, which is nearly the angle.
static inline br_vec br_turn_between(brunt_quat from, brunt_quat to) {
    brunt_quat turn = br_quat_mul(to, br_quat_inverse(from));
    return br_scale((br_vec){turn.x, turn.y, turn.z}, turn.w < 0 ? -2 : 2);
}

static inline br_vec br_unrotate(brunt_quat q, br_vec v) {
    return br_rotate(br_quat_inverse(q), v);
}

static inline br_vec br_untransform(brunt_pose pose, br_vec v) {
    return br_unrotate(pose.rotation, br_sub(v, br_widen(pose.position)));
}

// `b`, and then `a`.
static inline brunt_pose br_pose_mul(brunt_pose a, brunt_pose b) {
    return (brunt_pose){br_narrow(br_transform(a, br_widen(b.position))), br_quat_mul(a.rotation, b.rotation)};
}

static inline brunt_pose br_pose_blend(brunt_pose a, brunt_pose b, double t) {
    return (brunt_pose){br_narrow(br_lerp(br_widen(a.position), br_widen(b.position), t)),
                        br_quat_blend(a.rotation, b.rotation, t)};
}

// The shortest turn from one unit vector to another.
static inline brunt_quat br_quat_between(br_vec from, br_vec to) {
    double w = 1 + br_dot(from, to);
    brunt_vec3 axis = br_narrow(w > 1e-9 ? br_cross(from, to) : br_perpendicular(from));
    return br_quat_unit((brunt_quat){axis.x, axis.y, axis.z, (float)w});
}

static inline brunt_pose br_pose_inverse(brunt_pose pose) {
    return (brunt_pose){br_narrow(br_untransform(pose, br_splat(0))), br_quat_inverse(pose.rotation)};
}

// The upright box about a posed one.
static inline br_bounds br_bounds_posed(brunt_pose pose, br_bounds box) {
    br_vec half = br_scale(br_bounds_size(box), 0.5);
    br_vec reach = br_add(br_add(br_abs(br_rotate(pose.rotation, (br_vec){half.x, 0, 0})),
                                 br_abs(br_rotate(pose.rotation, (br_vec){0, half.y, 0}))),
                          br_abs(br_rotate(pose.rotation, (br_vec){0, 0, half.z})));
    return br_bounds_about(br_transform(pose, br_bounds_center(box)), reach);
}

// A symmetric 3 x 3 matrix, such as an inertia.
typedef struct br_tensor {
    double xx, yy, zz, xy, xz, yz;
} br_tensor;

static inline br_tensor br_tensor_of(const float m[9]) {
    return (br_tensor){m[0], m[4], m[8], m[1], m[2], m[5]};
}

static inline br_tensor br_tensor_add_scaled(br_tensor a, br_tensor b, double s) {
    return (br_tensor){a.xx + s * b.xx, a.yy + s * b.yy, a.zz + s * b.zz,
                       a.xy + s * b.xy, a.xz + s * b.xz, a.yz + s * b.yz};
}

static inline br_tensor br_tensor_scale(br_tensor t, double s) {
    return br_tensor_add_scaled((br_tensor){0}, t, s);
}

static inline br_tensor br_outer(br_vec v) {
    return (br_tensor){v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

static inline double br_diagonal_sum(br_tensor t) {
    return t.xx + t.yy + t.zz;
}

static inline br_vec br_apply(br_tensor t, br_vec v) {
    return (br_vec){t.xx * v.x + t.xy * v.y + t.xz * v.z, t.xy * v.x + t.yy * v.y + t.yz * v.z,
                    t.xz * v.x + t.yz * v.y + t.zz * v.z};
}

// The inertia of matter whose second moments, the sums of m r rᵀ, are these.
static inline br_tensor br_inertia_of(br_tensor moments) {
    double trace = br_diagonal_sum(moments);
    return br_tensor_add_scaled((br_tensor){trace, trace, trace}, moments, -1);
}

static inline br_tensor br_moments_of(br_tensor inertia) {
    double half = br_diagonal_sum(inertia) / 2;
    return br_tensor_add_scaled((br_tensor){half, half, half}, inertia, -1);
}

// What is left of second moments when all is pressed into the plane of a unit normal.
static inline br_tensor br_flatten(br_tensor t, br_vec normal) {
    br_vec along = br_apply(t, normal);
    br_vec half = br_add_scaled(along, normal, -br_dot(along, normal) / 2);
    t = br_tensor_add_scaled(t, br_outer(br_add(half, normal)), -0.5);
    return br_tensor_add_scaled(t, br_outer(br_sub(half, normal)), 0.5);
}

// The x for which t x = v, or zero if `t` is not positive definite.
static inline br_vec br_solve(br_tensor t, br_vec v) {
    br_vec a = {t.xx, t.xy, t.xz}, b = {t.xy, t.yy, t.yz}, c = {t.xz, t.yz, t.zz};
    double determinant = br_dot(a, br_cross(b, c));
    br_vec x = {br_dot(v, br_cross(b, c)), br_dot(v, br_cross(c, a)), br_dot(v, br_cross(a, b))};
    return determinant > 1e-300 ? br_scale(x, 1 / determinant) : br_splat(0);
}

#endif
