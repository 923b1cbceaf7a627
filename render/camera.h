// The axes of something that looks along a direction.
#ifndef BR_CAMERA_H
#define BR_CAMERA_H

#include "brunt/base.h"

#include <cglm/struct.h>

typedef struct br_axes {
    vec3s right, up, back;
} br_axes;

// `back` has any length but zero. Up is as near +Y as it can be.
br_axes br_axes_from(vec3s back);

bool br_check_fov(float fov, brunt_error *error);

static inline vec3s br_to_glm(brunt_vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static inline bool br_is_zero(brunt_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

#endif
