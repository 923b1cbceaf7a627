// Determinants whose sign is always right. Each is tried in plain doubles against an error bound, and summed exactly
// only when that cannot decide. Callers keep coordinates on an integer grid, so that their differences are exact too.
#ifndef BR_EXACT_H
#define BR_EXACT_H

#include "base/vec.h"

// Bounds the rounding error of a 3 x 3 determinant, as a share of the sum of its terms' sizes.
#define BR_DETERMINANT_ERROR 0x1p-50

// The determinant with rows a, b and c, to the last bit or two. It is zero only if the true value is.
double br_exact_determinant(br_vec a, br_vec b, br_vec c);

// The sum of weights[i] times the determinant of rows[i], likewise.
double br_exact_weighted_sum(const double *weights, br_vec (*rows)[3], int count);

// For each component of a x b, the sum of its terms' sizes.
static inline br_vec br_cross_size(br_vec a, br_vec b) {
    return (br_vec){fabs(a.y * b.z) + fabs(a.z * b.y), fabs(a.z * b.x) + fabs(a.x * b.z),
                    fabs(a.x * b.y) + fabs(a.y * b.x)};
}

// A value with the determinant's sign.
static inline double br_determinant(br_vec a, br_vec b, br_vec c) {
    double value = br_dot(br_cross(a, b), c);
    if (fabs(value) > BR_DETERMINANT_ERROR * br_dot(br_cross_size(a, b), br_abs(c)))
        return value;
    return br_exact_determinant(a, b, c);
}

// Positive when p is in front of the anticlockwise triangle abc.
static inline double br_side(br_vec a, br_vec b, br_vec c, br_vec p) {
    return br_determinant(br_sub(b, a), br_sub(c, a), br_sub(p, a));
}

// The same with an accurate size, for interpolating between two of them.
static inline double br_exact_side(br_vec a, br_vec b, br_vec c, br_vec p) {
    return br_exact_determinant(br_sub(b, a), br_sub(c, a), br_sub(p, a));
}

#endif
