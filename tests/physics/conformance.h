// What every physics back end must pass. It sees only brunt/physics.h, and checks against mechanics, not recordings.
#ifndef TEST_CONFORMANCE_H
#define TEST_CONFORMANCE_H

#include "base/vec.h"
#include "brunt/physics.h"
#include "support/test.h"

// Returns the number of tests that failed.
int conformance_run(const brunt_physics_backend *backend);

// The rest is for the suite's own files.

int conformance_bodies(void);
int conformance_controls(void);
int conformance_joints(void);
int conformance_queries(void);
int conformance_world(void);
int conformance_yield(void);

#define GRAVITY 9.81
#define STEP (1.0f / 120)

extern const brunt_physics_backend *tested_backend;
extern brunt_error last_error;

#define must(call)                                                                                                     \
    do {                                                                                                               \
        if (!(call))                                                                                                   \
            fail_msg("%s failed: %s", #call, last_error.message);                                                      \
    } while (0)

#define assert_vec(actual, wanted_x, wanted_y, wanted_z, tolerance)                                                    \
    assert_vec_at(actual, (br_vec){wanted_x, wanted_y, wanted_z}, tolerance, __FILE__, __LINE__)
void assert_vec_at(brunt_vec3 actual, br_vec wanted, double tolerance, const char *file, int line);

brunt_physics *new_world(double gravity);
brunt_pose pose_at(float x, float y, float z);
brunt_quat turn_about(br_vec axis, double angle);

brunt_shape_id add_shape(brunt_physics *world, brunt_shape_def def);
brunt_shape_id add_sphere(brunt_physics *world, float radius);
brunt_shape_id add_box(brunt_physics *world, float x, float y, float z);
// A square from -10 to 10 at y = 0. Triangle 0 is the half where x > z.
brunt_shape_id add_floor_mesh(brunt_physics *world);
// Boxes of half size 0.5 at x = -2, 0 and 2.
brunt_shape_id add_three_boxes(brunt_physics *world);

brunt_body_def body_of(brunt_shape_id shape, brunt_body_kind kind);
brunt_body_id add_body(brunt_physics *world, brunt_body_def def, brunt_pose pose);
// Its top is at y = 0.
brunt_body_id add_ground(brunt_physics *world);

brunt_body_state state_of(brunt_physics *world, brunt_body_id body);
void set_motion(brunt_physics *world, brunt_body_id body, brunt_vec3 velocity, brunt_vec3 spin);
void run_for(brunt_physics *world, double seconds);

static inline bool same_body(brunt_body_id a, brunt_body_id b) {
    return a.index == b.index && a.generation == b.generation;
}

#endif
