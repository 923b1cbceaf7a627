// A fractured box and a made-up collapse of it, with no physics.
#ifndef TEST_COLLAPSE_H
#define TEST_COLLAPSE_H

#include "brunt/masked_vat.h"

enum { COLLAPSE_FRAMES = 16, COLLAPSE_FRAME_RATE = 20 };

typedef struct collapse {
    brunt_fractured *fractured;
    brunt_vat *vat;
} collapse;

// The box stands on the origin. Pieces fly outwards, turn one whole time, and end on the ground; but those whose centre
// has an x below `hover_below` end at their own height, as if on a pile. UV set 1 is u = 0.25 throughout.
collapse collapse_make(brunt_vec3 size, uint32_t pieces, float hover_below);
void collapse_free(collapse *c);

#endif
