// The meshes of embedded geometry.
#ifndef BR_EXEMPLARS_H
#define BR_EXEMPLARS_H

#include "brunt/embed.h"
#include "fracture/fractured.h"

// Adds the def's exemplars to the model, or generates those of its kind, with the attributes that the pieces have.
// None of the def's lengths is BRUNT_AUTO, and it has its material.
void br_add_exemplars(br_arena *scratch, br_arena *keep, br_fractured *model, const brunt_embed_def *def);

#endif
