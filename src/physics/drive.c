#include "physics/drive.h"

#include "physics/checks.h"

#define STRONGEST 1000.0 // Hz

static bool check_spring(const brunt_spring *s, brunt_error *error) {
    const double most = 100;
    br_vec m = br_widen(s->multiplier);
    return br_check_range(s->strength, 0, STRONGEST, "drive's strength", error) &&
           br_check_range(s->damping_ratio, 0, most, "drive's damping_ratio", error) &&
           br_check_range(s->limit, 0, BRUNT_UNLIMITED, "drive's limit", error) &&
           br_check_range(br_length(m), 0, most, "drive's multiplier", error) &&
           br_check_range(br_min(m.x, br_min(m.y, m.z)), 0, most, "drive's multiplier", error) &&
           br_check_range(s->velocity_multiplier, 0, most, "drive's velocity_multiplier", error);
}

bool br_check_drive(const brunt_drive *drive, brunt_error *error) {
    return br_check_given(drive, "drive", error) &&
           br_check_range(drive->kind, BRUNT_DRIVE_SPRING, BRUNT_DRIVE_VELOCITY, "drive's kind", error) &&
           br_check_range(drive->turn_mode, BRUNT_TURN_SLERP, BRUNT_TURN_SWING_TWIST, "drive's turn_mode", error) &&
           br_check_range(drive->support, 0, 1, "drive's support", error) && check_spring(&drive->linear, error) &&
           check_spring(&drive->angular, error);
}

br_vec br_turn_error(brunt_quat current, brunt_quat target, brunt_turn_mode mode) {
    brunt_quat left = br_quat_mul(br_quat_inverse(current), target);
    if (mode == BRUNT_TURN_SLERP)
        return br_turn_of(left);
    brunt_quat swing = br_quat_between((br_vec){1, 0, 0}, br_rotate(left, (br_vec){1, 0, 0}));
    return br_add(br_turn_of(swing), br_turn_of(br_quat_mul(br_quat_inverse(swing), left)));
}

brunt_quat br_spring_target(brunt_quat current, brunt_quat target, brunt_turn_mode mode) {
    const double most = 3; // rad. Past half a turn, the spring would go the other way.
    if (mode == BRUNT_TURN_SLERP)
        return target;
    br_vec error = br_turn_error(current, target, mode);
    return br_quat_mul(current, br_quat_of_turn(br_scale(error, most / br_max(br_length(error), most))));
}

// exp(-x), with no call into libm.
static double decay(double x) {
    x /= 16;
    double root = 1 / (1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4))));
    for (int i = 0; i < 4; i++)
        root *= root;
    return root;
}

// These put the step's two poles where the true spring has them, whatever its length.
br_gains br_gains_of(brunt_drive_kind kind, double strength, double damping_ratio, double seconds) {
    double angle = 2 * BR_PI * strength * seconds, split = angle * sqrt(fabs(1 - damping_ratio * damping_ratio));
    if (kind == BRUNT_DRIVE_VELOCITY)
        return (br_gains){1 - decay(angle), strength > 0};
    double mean = damping_ratio * angle, product = decay(2 * mean);
    double sum = damping_ratio < 1 ? 2 * decay(mean) * br_cosine(br_min(split, BR_PI / 2))
                                   : decay(mean - split) + decay(mean + split);
    return (br_gains){1 - sum + product, 1 - product};
}

void br_drive_axes(brunt_joint_axis axes[3], brunt_drive_kind kind, const brunt_spring *spring, br_vec inertia,
                   br_vec error, br_vec velocity, double seconds) {
    for (int i = 0; i < 3; i++) {
        double strength = spring->strength * br_component(br_widen(spring->multiplier), i), rate = 2 * BR_PI * strength;
        double mass = kind == BRUNT_DRIVE_SPRING ? br_component(inertia, i) : 0,
               speed = spring->velocity_multiplier * br_component(velocity, i);
        speed += kind == BRUNT_DRIVE_VELOCITY
                     ? br_gains_of(kind, strength, 1, seconds).gap * br_component(error, i) / seconds
                     : 0;
        axes[i] = (brunt_joint_axis){axes[i].lower,
                                     axes[i].upper,
                                     strength > 0 ? spring->limit : 0,
                                     (float)(mass * rate * rate),
                                     (float)(2 * spring->damping_ratio * mass * rate),
                                     (float)br_clamp(speed, -BRUNT_PHYSICS_RANGE, BRUNT_PHYSICS_RANGE)};
    }
}
