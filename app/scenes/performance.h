// A scene while it is simulated.
#ifndef APP_PERFORMANCE_H
#define APP_PERFORMANCE_H

#include "scenes/show.h"

typedef struct fastening {
    brunt_joint_id id;
    brunt_yield_def yield; // At full strength.
    double broke_at;       // s, or 0
    bool is_made;
} fastening;

typedef struct performance {
    show *show;
    brunt_error *error;
    brunt_physics *physics;
    brunt_world *world;
    brunt_traffic *traffic; // NULL with no cars.
    brunt_field_id *fields;
    fastening *joints;
    const entry *next_hit, *next_act;
    float seconds; // Of a step.
    double total_ms, longest_ms;
    uint32_t most_bodies, most_debris;
    uint64_t hash;
} performance;

// A cue belongs to the step that starts nearest to it.
static inline bool is_due(const performance *run, const entry *e, double end) {
    return e->at < end - run->seconds / 2;
}

// bodies.c
bool add_ground(performance *run);
brunt_vec3 first_velocity(const entry *e);
bool direct_body(performance *run, player *p, double end);

// driving.c
bool add_car(performance *run, player *p);
bool direct_car(performance *run, player *p, double end);
bool land_act(performance *run, const entry *e);
bool read_car(performance *run, player *p);

// joints.c
bool direct_joints(performance *run, double end);
void report_joints(const performance *run);

#endif
