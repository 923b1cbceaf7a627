/// A perspective view, for the effects and weapons that depend on what the player sees.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_LENS_H
#define BRUNT_LENS_H

#include "base.h"

typedef struct brunt_lens {
    brunt_vec3 eye;                ///< m
    brunt_vec3 right, up, forward; ///< Of unit length, and square to each other.
    float slope_x, slope_y;        ///< The tangents of half its angles, across and up.
} brunt_lens;

/// With up as near +Y as it can be. `fov` is in radians from top to bottom, and `aspect` is width over height.
BRUNT_API brunt_lens brunt_lens_make(brunt_vec3 eye, brunt_vec3 target, float fov, float aspect);

/// x and y run from -1 to 1 over the picture, rightwards and upwards. z is in metres ahead of the eye, and the others
/// mean nothing unless it is above 0.
BRUNT_API brunt_vec3 brunt_lens_project(const brunt_lens *lens, brunt_vec3 point);
BRUNT_API brunt_vec3 brunt_lens_unproject(const brunt_lens *lens, brunt_vec3 seen);

/// What a lens sees, as a depth buffer in metres.
typedef struct brunt_depth_map {
    brunt_lens lens;
    uint32_t width, height;
    const float *ranges; ///< m ahead of the eye, bottom row first
} brunt_depth_map;

#endif
