// Small anchored models, for the tests of structures and of the world.
#ifndef TEST_STRUCTURE_MODELS_H
#define TEST_STRUCTURE_MODELS_H

#include "brunt/clusters.h"
#include "brunt/fracture.h"
#include "brunt/structure.h"
#include "support/shapes.h"
#include "support/test.h"

extern brunt_error last_error;

// Fails the test with `last_error` unless it is true.
#define assert_done(outcome)                                                                                           \
    do {                                                                                                               \
        if (!(outcome)) {                                                                                              \
            print_error("%s\n", last_error.message);                                                                   \
            fail();                                                                                                    \
        }                                                                                                              \
    } while (0)

// With few hull points, which is quicker.
brunt_fracture_def cut_into(uint32_t pieces);

// These take their first argument over.
brunt_fractured *cut_shape(shape *s, brunt_fracture_def def);
brunt_fractured *anchored_in(brunt_fractured *model, const brunt_box *boxes, uint32_t count);
brunt_fractured *grounded(brunt_fractured *model);

brunt_fractured *cut_box(br_vec min, br_vec max, brunt_fracture_def def);

// 4 x 3 x 0.3 m, anchored on y = 0.
brunt_fractured *standing_wall(uint32_t pieces);

// A roof of 8 x 3 m at a height of 3 m, on a column at each of x = -3.5, 0 and 3.5.
brunt_fractured *roof_on_columns(void);

brunt_hit hit_at(br_vec position, double radius, double stress);

// The one whose centre is nearest.
uint32_t piece_near(const brunt_fractured *model, br_vec point);

#endif
