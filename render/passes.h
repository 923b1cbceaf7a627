// Draws one picture: the sun's depths, the camera's, occlusion, then light.
#ifndef BR_PASSES_H
#define BR_PASSES_H

#include "stage.h"

// Leaves targets.picture bound, with the picture in it, top row first.
bool br_run_passes(brunt_renderer *renderer, const br_stage *stage, brunt_error *error);

#endif
