// Making small smashes, and measuring them.
#ifndef TEST_RUBBLE_H
#define TEST_RUBBLE_H

#include "brunt/smash.h"
#include "support/engine.h"
#include "support/shapes.h"
#include "support/test.h"

typedef struct rubble {
    brunt_fractured *fractured;
    brunt_smashed *smashed;
    uint32_t count, last_frame;
    double size; // The model's longest side.
} rubble;

// Each of these takes its first argument over.
brunt_fractured *fracture_with(shape *s, brunt_fracture_def def);
rubble smash_fractured(brunt_fractured *fractured, brunt_smash_def def);
brunt_fractured *fracture_shape(shape *s, uint32_t pieces);
rubble smash_shape(shape *s, uint32_t pieces, brunt_smash_def def);

rubble smash_box(br_vec min, br_vec max, uint32_t pieces, brunt_smash_def def);
void rubble_free(rubble *r);

brunt_pose pose_of(const rubble *r, uint32_t frame, uint32_t piece);

// Of the piece's centre, from where it started, in model sizes.
br_vec travel_of(const rubble *r, uint32_t frame, uint32_t piece);

// Of the piece's lowest vertex above the ground, in model sizes.
double clearance_of(const rubble *r, uint32_t frame, uint32_t piece);

// The first frame in which the piece is not exactly at rest.
uint32_t first_move_of(const rubble *r, uint32_t piece);

// What holds for every finished smash: an exact start, nothing in the ground, a still end, and nothing in the air.
void assert_sound(const rubble *r);

#endif
