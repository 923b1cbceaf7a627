#include "physics/checks.h"

#include "base/vec.h"
#include "brunt/physics.h"

// How far a quaternion's squared length may be from 1: to be left bit for bit, and to be accepted at all.
#define UNIT_ROUNDING 1e-6
#define UNIT_DRIFT 0.02

bool br_check_given(const void *pointer, const char *name, brunt_error *error) {
    return pointer || br_error(error, BRUNT_ERROR_ARGUMENT, "The %s is NULL.", name);
}

bool br_check_range(double value, double low, double high, const char *name, brunt_error *error) {
    return (value >= low && value <= high) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The %s is %g. It must be from %.10g to %.10g.", name, value, low,
                    high);
}

bool br_check_vector(brunt_vec3 v, const char *name, brunt_error *error) {
    if (fabsf(v.x) <= BRUNT_PHYSICS_RANGE && fabsf(v.y) <= BRUNT_PHYSICS_RANGE && fabsf(v.z) <= BRUNT_PHYSICS_RANGE)
        return true;
    return br_error(error, BRUNT_ERROR_ARGUMENT, "The %s has (%g, %g, %g). Each number must be within %g of zero.",
                    name, v.x, v.y, v.z, BRUNT_PHYSICS_RANGE);
}

bool br_check_pose(brunt_pose *pose, const char *name, brunt_error *error) {
    brunt_quat q = pose->rotation;
    double square = br_quat_dot(q, q), length = sqrt(square);
    if (!(fabs(square - 1) <= UNIT_DRIFT))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The %s has a rotation of length %g. Use a unit quaternion; (0, 0, 0, 1) is no rotation.", name,
                        length);
    if (fabs(square - 1) > UNIT_ROUNDING)
        pose->rotation =
            (brunt_quat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length), (float)(q.w / length)};
    return br_check_vector(pose->position, name, error);
}
