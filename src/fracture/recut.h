// Cuts pieces that are already cut.
#ifndef BR_RECUT_H
#define BR_RECUT_H

#include "brunt/fracture.h"
#include "fracture/fractured.h"

// Replaces each piece that is marked in `open` by its shards, and makes the bonds and clusters afresh. It is one round:
// with def->cutter it only bites. def->repair is not NULL. Returns the marks for the new pieces, which shards inherit.
bool *br_recut(br_job *job, br_arena *keep, br_fractured *model, const bool *open, const brunt_fracture_def *def);

#endif
