// A built-in car, and traffic on a ground at y = 0.
#ifndef TEST_ROAD_H
#define TEST_ROAD_H

#include "base/angle.h"
#include "base/pose.h"
#include "brunt/import.h"
#include "brunt/traffic.h"
#include "support/engine.h"
#include "support/test.h"

#define KM_H (1 / 3.6f)

extern brunt_error last_error;

// Fails the test with `last_error` unless it is true.
#define assert_done(outcome)                                                                                           \
    do {                                                                                                               \
        if (!(outcome)) {                                                                                              \
            print_error("%s\n", last_error.message);                                                                   \
            fail();                                                                                                    \
        }                                                                                                              \
    } while (0)

// builtin:sedan as the guess rigs it, for a whole test program.
extern brunt_model *sedan_model;
extern brunt_vehicle_guess *sedan_guess;
extern brunt_vehicle *sedan;
extern brunt_car_mesh *sedan_mesh; // Both layers, deformable.

// For cmocka's group set-up and tear-down.
int sedan_open(void **state);
int sedan_close(void **state);

uint32_t part_named(const brunt_vehicle_def *def, const char *name);
uint32_t sensor_named(const brunt_vehicle_def *def, const char *name);

// m, on the sedan's mesh.
double crush_of(const brunt_car_pose *pose, brunt_face face);
double deepest_dent(const brunt_car_pose *pose);

typedef struct road {
    brunt_physics *physics;
    brunt_traffic *traffic;
    float step; // s
    uint32_t events[BRUNT_EVENT_KINDS];
} road;

road road_make(uint64_t seed, brunt_tasks tasks);
void road_free(road *r);
void road_run(road *r, double seconds);

void road_block(road *r, brunt_vec3 center, brunt_vec3 half_size);
void road_pole(road *r, float x, float z);

// With no variation. `heading` is in radians to the left of +Z.
brunt_car_def car_at(const brunt_vehicle *vehicle, float x, float z, double heading, float speed);
brunt_actor_id road_add(road *r, brunt_car_def def);
void road_control(road *r, brunt_actor_id car, brunt_controls controls);
void road_seat(road *r, brunt_actor_id car, float speed);

static inline road plain_road(void) {
    return road_make(1, (brunt_tasks){0});
}

static inline const brunt_car_status *status_of(const road *r, brunt_actor_id car) {
    return brunt_car_get_status(r->traffic, car);
}

#define CONTROLS(...) ((brunt_controls){sizeof(brunt_controls), __VA_ARGS__})

#endif
