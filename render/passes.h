// Draws one picture: the sun's depths, the camera's, occlusion, then light.
#ifndef BR_PASSES_H
#define BR_PASSES_H

#include "stage.h"

// Leaves the picture in targets.picture.
bool br_run_passes(brunt_renderer *renderer, const br_stage *stage, brunt_error *error);

#endif
