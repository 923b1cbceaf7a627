// One car's side of a collision: which strips of which sensors the other body is about to press on.
#ifndef BR_PRESS_H
#define BR_PRESS_H

#include "vehicle/traffic/traffic.h"

typedef struct br_strip {
    uint32_t sensor;
    br_vec point;  // In the car's frame.
    double facing; // The cosine between the push and its slider.
    double gap;    // m that the other body must come on to meet it, or INFINITY.
    double drawn;  // m, likewise, before it or a neighbour that drags it along is met.
} br_strip;

typedef struct br_press {
    br_car *car; // NULL if this side does not crumple.
    br_strip strips[BRUNT_MAX_SENSORS * BR_PROBES];
    uint32_t count;
    double deepest; // m, at which its sliders reach their stops
    double spring;  // J, that it takes with no harm
} br_press;

// `push` is the way that the car is pushed, in world axes. `gap_share` is its own share of each gap.
void br_find_press(brunt_traffic *t, br_press *press, brunt_body_id other, const brunt_contact *contact, br_vec push,
                   double gap_share);

// m, that each side gives, so that both bear the same force and together take this much energy.
void br_share_energy(const br_press presses[2], double energy, double depths[2]);

// Sinks the sensors. Returns by how many metres that lets the other body come on.
double br_apply_press(const br_press *press, double depth, double flex, br_pulse *pulse);

#endif
