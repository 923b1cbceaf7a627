// Angles, from polynomials, because libm's trigonometry differs between platforms.
#ifndef BR_ANGLE_H
#define BR_ANGLE_H

#include "base/pose.h"

// To about 1e-9.
static inline double br_sine(double angle) {
    double halves = br_round(angle * (1 / BR_PI)), x = angle - halves * BR_PI, s = x * x;
    double tail = 1 - s * (1 / 72.0) * (1 - s * (1 / 110.0) * (1 - s * (1 / 156.0)));
    double sine = x * (1 - s * (1 / 6.0) * (1 - s * (1 / 20.0) * (1 - s * (1 / 42.0) * tail)));
    return halves == 2 * br_round(halves / 2) ? sine : -sine;
}

static inline double br_cosine(double angle) {
    return br_sine(angle + BR_PI / 2);
}

// As atan2, to about 1e-8. Halving the angle three times leaves one that a short series covers.
static inline double br_angle_of(double y, double x) {
    double length = sqrt(x * x + y * y);
    if (!(length + x > 1e-12 * length))
        return x < 0 ? BR_PI : 0;
    double t = y / (length + x);
    for (int i = 0; i < 3; i++)
        t /= 1 + sqrt(1 + t * t);
    double s = t * t;
    return 16 * t * (1 - s * (1 / 3.0 - s * (1 / 5.0 - s * (1 / 7.0 - s / 9))));
}

// `turn` is the axis times the angle.
static inline brunt_quat br_quat_of_turn(br_vec turn) {
    double angle = br_length(turn);
    if (angle == 0)
        return BR_NO_TURN;
    brunt_vec3 axis = br_narrow(br_scale(turn, br_sine(angle / 2) / angle));
    return (brunt_quat){axis.x, axis.y, axis.z, (float)br_cosine(angle / 2)};
}

// Its inverse, the shorter way round.
static inline br_vec br_turn_of(brunt_quat q) {
    br_vec axis = {q.x, q.y, q.z};
    double square = br_dot(axis, axis), twice = q.w < 0 ? -2 : 2;
    if (square < 0.01)
        return br_scale(axis, twice * (1 + square * (1 / 6.0 + square * 0.075)));
    return br_scale(axis, twice * br_angle_of(sqrt(square), fabsf(q.w)) / sqrt(square));
}

// A twist about X, and then a swing about Y and Z.
static inline br_vec br_angles_of(brunt_quat q) {
    q = q.w < 0 ? br_quat_negated(q) : q;
    double twist = 2 * br_angle_of(q.x, q.w);
    brunt_quat swing = br_quat_mul(q, br_quat_of_turn((br_vec){-twist, 0, 0}));
    return (br_vec){twist, 2 * br_angle_of(swing.y, swing.w), 2 * br_angle_of(swing.z, swing.w)};
}

static inline brunt_quat br_quat_of_angles(br_vec angles) {
    double cy = br_cosine(angles.y / 2), cz = br_cosine(angles.z / 2);
    brunt_quat swing = {0, (float)(br_sine(angles.y / 2) * cz), (float)(br_sine(angles.z / 2) * cy), (float)(cy * cz)};
    return br_quat_mul(br_quat_unit(swing), br_quat_of_turn((br_vec){angles.x, 0, 0}));
}

// The rotation that takes X, Y and Z to these, which are of unit length, square and right-handed.
static inline brunt_quat br_quat_of_axes(br_vec x, br_vec y, br_vec z) {
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const double *q = rows[best];
    return br_quat_unit((brunt_quat){(float)q[0], (float)q[1], (float)q[2], (float)q[3]});
}

// The pose that turns about a point.
static inline brunt_pose br_pose_about(br_vec point, brunt_quat turn) {
    return (brunt_pose){br_narrow(br_sub(point, br_rotate(turn, point))), turn};
}

// From 0 at `from` to 1 at `to`, with level ends.
static inline double br_ease(double from, double to, double x) {
    double t = br_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

#endif
