// Where the preview's camera stands.
#ifndef BR_SHOT_H
#define BR_SHOT_H

#include "brunt/render.h"
#include "survey.h"

#define BR_SHOT_ASPECT 1.6f

typedef struct br_shot {
    brunt_camera camera;
    vec3s right, up, forward; // Right and up reach the picture's edges, one unit ahead.
    brunt_box bounds;         // For shadows.
} br_shot;

bool br_shot_choose(br_shot *shot, const br_survey *survey, brunt_error *error);

// The picture runs from -1 to 1, rightwards and upwards. What is behind the camera lands far outside it.
vec2s br_shot_project(const br_shot *shot, vec3s point);
vec3s br_shot_ray(const br_shot *shot, vec2s at);

#endif
