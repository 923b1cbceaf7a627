// The sRGB curve, from roots alone: libm's pow differs between platforms, and these values reach outputs.
#ifndef BR_IMPORT_SRGB_H
#define BR_IMPORT_SRGB_H

#include "base/vec.h"

// Both take and return values from 0 to 1.
static inline double br_linear_to_srgb(double linear) {
    if (linear <= 0.0031308)
        return 12.92 * linear;
    double third = br_cube_root(linear); // 1/2.4 is 1/3 + 1/12.
    return 1.055 * third * sqrt(sqrt(third)) - 0.055;
}

static inline double br_srgb_to_linear(double encoded) {
    if (encoded <= 0.04045)
        return encoded / 12.92;
    // 2.4 is 2 + 2/5. Newton's method finds the fifth root.
    double base = (encoded + 0.055) / 1.055, square = base * base, root = sqrt(base);
    for (int i = 0; i < 5; i++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return square * root;
}

#endif
