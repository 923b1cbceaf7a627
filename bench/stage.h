// What the benchmarks that simulate have in common.
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include <brunt/physics.h>

#include <stdio.h>
#include <stdlib.h>

static brunt_error error;

static inline void require(bool succeeded) {
    if (succeeded)
        return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static inline void add_block(brunt_physics *physics, brunt_vec3 center, brunt_vec3 half_size) {
    brunt_shape_def box = brunt_shape_def_default();
    box.kind = BRUNT_SHAPE_BOX;
    box.half_size = half_size;
    brunt_body_def body = brunt_body_def_default();
    body.kind = BRUNT_BODY_STATIC;
    body.shape = brunt_physics_add_shape(physics, &box, &error);
    require(brunt_physics_add_body(physics, &body, &(brunt_body_state){{center, {0, 0, 0, 1}}}, &error).generation);
}

static inline void add_ground(brunt_physics *physics) {
    add_block(physics, (brunt_vec3){0, -5, 0}, (brunt_vec3){900, 5, 900});
}

#endif
