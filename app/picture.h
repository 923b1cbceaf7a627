// One picture of a fractured model, with its pieces drawn apart.
#ifndef BR_PICTURE_H
#define BR_PICTURE_H

#include "preview/common.h"

#include "brunt/model.h"
#include "brunt/surfaces.h"

typedef enum br_show { BR_SHOW_MATERIALS, BR_SHOW_PIECES, BR_SHOW_CLUSTERS, BR_SHOW_HULLS } br_show;

typedef struct br_picture_def {
    const brunt_model *model; // For its materials and copyright.
    const brunt_fractured *fractured;
    br_show show;
    float explode;                    // Each piece moves this share of its distance from the middle.
    const brunt_hairlines *hairlines; // May be NULL.
    float hairline_time;
    brunt_vec3 view; // From the model towards the camera. All zero faces its broad side.
} br_picture_def;

bool br_draw_picture(const br_picture_def *def, br_output *png, brunt_error *error);

#endif
