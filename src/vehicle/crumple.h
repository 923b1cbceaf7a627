// How dents move a car's metal straight in. The rig adds folds to this; the physics makes do with it alone.
#ifndef BR_CRUMPLE_H
#define BR_CRUMPLE_H

#include "vehicle/vehicle.h"

// No zone loses more of its length than this.
#define BR_TIGHTEST 0.8

// From -1 to 1 across a sensor.
static inline double br_probe_place(int probe) {
    return (2 * probe + 1.0) / BR_PROBES - 1;
}

// m, of a place from -1 to 1 across a patch.
static inline double br_across_patch(brunt_box patch, brunt_face face, double place) {
    return br_component(br_lerp(br_widen(patch.min), br_widen(patch.max), (place + 1) / 2), br_across_axis(face));
}

// One link's dent, as a plateau with a shoulder on each side.
typedef struct br_imprint {
    float depth, from, to, per_shoulder;
    float back, front, lean; // For the roof: its ends along Z, and how far it is pushed to the left.
} br_imprint;

// Fills those of a face that have any depth, and returns how many.
uint32_t br_list_imprints(const br_vehicle *v, const brunt_dent *dents, brunt_face face, br_imprint *imprints);

static inline float br_imprint_across(const br_imprint *p, float across) {
    float off = (across < p->from ? p->from - across : across > p->to ? across - p->to : 0) * p->per_shoulder;
    return off < 1 ? p->depth * (1 - off) * (1 - off / 2) : 0;
}

static inline float br_imprint_along(const br_imprint *p, float z) {
    const double shoulder = 1.1; // m
    return (float)br_ease(shoulder, 0, br_max(p->back - z, z - p->front));
}

// A dent's metal bunches up at the face first, and further back as it deepens.
typedef struct br_squeeze {
    float depth, per_length, curve;
} br_squeeze;

static inline br_squeeze br_squeeze_of(double depth, double zone) {
    const double reach = 2.1, least_reach = 0.3, tightest_slope = 0.84;
    depth = br_min(depth, BR_TIGHTEST * zone);
    double length = br_min(reach * depth + least_reach, zone);
    return (br_squeeze){(float)depth, (float)(1 / length),
                        (float)br_min(tightest_slope * length / (depth + 1e-9) - 1, 1)};
}

// m, that what lies this far behind the face goes in.
static inline float br_squeezed(br_squeeze s, float behind) {
    float t = behind * s.per_length;
    return t < 1 ? s.depth * (1 - t) * (1 - s.curve * t) : 0;
}

// How a point moves when one face has a dent of this depth over it.
br_vec br_push_in(const br_vehicle *v, brunt_face face, double depth, br_vec point);

// How it moves under all the dents.
br_vec br_crumple_at(const br_vehicle *v, const brunt_dent *dents, br_vec point);

// A wheel stays round, so it is pushed about whole, and its axle bends.
typedef struct br_wheel_fit {
    br_vec center;
    double toe, camber; // rad, about Y and Z
    double jam;         // From 0 to 1, as it is pushed into its arch.
} br_wheel_fit;

void br_fit_wheels(const br_vehicle *v, const brunt_dent *dents, br_wheel_fit *fits);

#endif
