// Small models and shorthands for the tests of patterns and of the steps after a cut.
#ifndef TEST_FRACTURE_FIXTURES_H
#define TEST_FRACTURE_FIXTURES_H

#include "measure.h"
#include "support/test.h"

extern brunt_error last_error;

// Fails the test with `last_error` if the model is NULL.
brunt_fractured *made(brunt_fractured *model);

// Fails the test unless the model is NULL, and `last_error` has the code and the words.
void assert_refused(const void *model, brunt_status code, const char *words);

brunt_fracture_def def_of(brunt_pattern pattern, uint32_t pieces);

// These check as break_mesh does, and free the shape. The wall is 4 x 3 x 0.3 m, on y = 0 and centred in x and z.
brunt_fractured *break_shape(shape *s, brunt_fracture_def def);
brunt_fractured *break_box(br_vec min, br_vec max, brunt_fracture_def def);
brunt_fractured *break_wall(brunt_fracture_def def);

// A road that bends through a quarter turn about Y, from a radius of 9 m to one of 11, 0.6 m thick, and humped. Its top
// has material 1.
void shape_road(shape *s);
// m, the height of its top.
double road_height(br_vec point);

// Fails unless every piece is closed and has volume.
void assert_whole(const brunt_fractured *model);
// Fails unless each bond joins two pieces that list it, and those lists hold nothing else.
void assert_bonds_listed(const brunt_fractured *model);
// How many sets of pieces the bonds join.
uint32_t count_islands(const brunt_fractured *model);
double bond_area(const brunt_fractured *model);
double cut_area(const brunt_fractured *model);

static inline br_vec size_of(const brunt_piece *piece) {
    return br_bounds_size(br_bounds_of(piece->bounds));
}

#define EACH_PIECE(piece, model)                                                                                       \
    for (const brunt_piece *piece = brunt_fractured_piece(model, 0), *end_of_##piece = piece + (model)->piece_count;   \
         piece < end_of_##piece; piece++) // NOLINT(bugprone-macro-parentheses): it is a name.

#endif
