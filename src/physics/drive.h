// The arithmetic that controls and characters share.
#ifndef BR_DRIVE_H
#define BR_DRIVE_H

#include "base/angle.h"
#include "brunt/control.h"

bool br_check_drive(const brunt_drive *drive, brunt_error *error);

// The turn that is left to make, about `current`'s own axes.
br_vec br_turn_error(brunt_quat current, brunt_quat target, brunt_turn_mode mode);

// Sets the drives of three of a joint's axes, and leaves their limits. `error` is read only by a velocity drive.
void br_drive_axes(brunt_joint_axis axes[3], brunt_drive_kind kind, const brunt_spring *spring, br_vec inertia,
                   br_vec error, br_vec velocity, double seconds);

// What to give a joint's turn springs as their target.
brunt_quat br_spring_target(brunt_quat current, brunt_quat target, brunt_turn_mode mode);

// The shares of a gap, and of a difference in speed, that one step is to take up.
typedef struct br_gains {
    double gap, speed;
} br_gains;

br_gains br_gains_of(brunt_drive_kind kind, double strength, double damping_ratio, double seconds);

#endif
