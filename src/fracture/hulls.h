// Collision shapes for finished pieces.
#ifndef BR_HULLS_H
#define BR_HULLS_H

#include "brunt/fracture.h"
#include "fracture/fractured.h"

// Gives hulls to every piece that has none, as the def's three hull options say. The model has its bonds.
void br_fit_hulls(br_job *job, br_arena *keep, br_fractured *model, const brunt_fracture_def *def);

#endif
