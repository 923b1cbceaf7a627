// Range checks that keep NaNs and absurd numbers away from a physics engine. Each names the field that fails.
#ifndef BR_CHECKS_H
#define BR_CHECKS_H

#include "base/error.h"

bool br_check_given(const void *pointer, const char *name, brunt_error *error);
bool br_check_range(double value, double low, double high, const char *name, brunt_error *error);

// Each component is within BRUNT_PHYSICS_RANGE.
bool br_check_vector(brunt_vec3 v, const char *name, brunt_error *error);

// Also normalises a rotation that has drifted a little.
bool br_check_pose(brunt_pose *pose, const char *name, brunt_error *error);

#endif
