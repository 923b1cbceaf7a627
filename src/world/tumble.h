// The cheap path: a rigid body of eight corners against two planes, four bodies at a time.
#ifndef BR_TUMBLE_H
#define BR_TUMBLE_H

#include "brunt/base.h"

enum { BR_CORNERS = 8, BR_LANES = 4 };

// Its normal points at the body, and `offset` is the normal times any point of it.
typedef struct br_barrier {
    brunt_vec3 normal;
    float offset;
} br_barrier;

// All floats, so that it can be turned into lanes as it is.
typedef struct br_tumbler {
    brunt_pose pose;
    brunt_vec3 velocity, spin;
    float gap; // Out: m from the floor to the lowest corner.

    brunt_vec3 corners[BR_CORNERS]; // About the centre of mass.
    float nimbleness;               // Mass over inertia, taken to be the same about every axis.
    float core;                     // m, the radius of the ball that meets the wall.
    float friction;
    float drag; // 1/s, on its spin and on its speed over the floor
    br_barrier floor, wall;
    brunt_vec3 floor_velocity;
} br_tumbler;

// The same one may stand in several lanes.
void br_tumble(br_tumbler *const bodies[BR_LANES], brunt_vec3 gravity, brunt_vec3 up, float seconds);

#endif
