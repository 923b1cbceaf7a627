#include "world.h"

namespace brunt_jolt {

using Axis = JPH::SixDOFConstraint::EAxis;

// Jolt locks a turn whose limits are both within half a degree of zero.
constexpr float locked_turn = JPH::DegreesToRadians(0.5f);

static bool is_free(const brunt_joint_axis &axis) {
    return axis.lower <= -BRUNT_UNLIMITED && axis.upper >= BRUNT_UNLIMITED;
}

// Jolt ignores where slides are locked once all three are, so that offset goes into the first frame.
static JPH::Vec3 locked_offset(const brunt_joint_def &def) {
    auto offset = [&](int i) { return def.slide[i].lower == def.slide[i].upper ? def.slide[i].lower : 0.0f; };
    return {offset(0), offset(1), offset(2)};
}

static bool same_pose(const brunt_pose &a, const brunt_pose &b) {
    return to_jolt(a.position) == to_jolt(b.position) && to_jolt(a.rotation) == to_jolt(b.rotation);
}

static bool same_limits(const brunt_joint_def &a, const brunt_joint_def &b) {
    bool same = true;
    for (int i = 0; i < 3; i++)
        same &= a.slide[i].lower == b.slide[i].lower && a.slide[i].upper == b.slide[i].upper &&
                a.turn[i].lower == b.turn[i].lower && a.turn[i].upper == b.turn[i].upper;
    return same;
}

void set_limits(JPH::SixDOFConstraint &constraint, const brunt_joint_def &def) {
    JPH::Vec3 offset = locked_offset(def), zero = JPH::Vec3::sZero();
    JPH::Vec3 slide_min = zero, slide_max = zero, turn_min = zero, turn_max = zero;
    for (JPH::uint i = 0; i < 3; i++) {
        slide_min.SetComponent(i, is_free(def.slide[i]) ? -FLT_MAX : def.slide[i].lower - offset[i]);
        slide_max.SetComponent(i, is_free(def.slide[i]) ? FLT_MAX : def.slide[i].upper - offset[i]);
        turn_min.SetComponent(i, std::max(def.turn[i].lower, -JPH::JPH_PI));
        turn_max.SetComponent(i, std::min(def.turn[i].upper, JPH::JPH_PI));
    }
    constraint.SetTranslationLimits(slide_min, slide_max);
    constraint.SetRotationLimits(turn_min, turn_max);
}

// Returns how far to lead the spring's target. Jolt damps towards standstill, and k (x' - x) + c (v' - v) is the same
// force as k (x' + c v' / k - x) - c v.
static float set_drive(JPH::SixDOFConstraint &constraint, Axis index, const brunt_joint_axis &axis) {
    JPH::MotorSettings &motor = constraint.GetMotorSettings(index);
    motor.mSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, axis.stiffness, axis.damping};
    motor.SetForceLimit(axis.max_force);
    motor.SetTorqueLimit(axis.max_force);
    bool driven = axis.max_force > 0 && axis.lower < axis.upper, sprung = driven && axis.stiffness > 0;
    constraint.SetMotorState(index, sprung   ? JPH::EMotorState::Position
                                    : driven ? JPH::EMotorState::Velocity
                                             : JPH::EMotorState::Off);
    if (!sprung)
        return 0;
    return std::clamp(axis.damping * axis.velocity / axis.stiffness, -BRUNT_PHYSICS_RANGE, BRUNT_PHYSICS_RANGE);
}

void set_drives(JPH::SixDOFConstraint &constraint, const brunt_joint_def &def) {
    JPH::Vec3 slide_lead = JPH::Vec3::sZero(), turn_lead = JPH::Vec3::sZero();
    for (JPH::uint i = 0; i < 3; i++) {
        slide_lead.SetComponent(i, set_drive(constraint, Axis(Axis::TranslationX + i), def.slide[i]));
        turn_lead.SetComponent(i, set_drive(constraint, Axis(Axis::RotationX + i), def.turn[i]));
    }
    // Jolt measures a turn as twice the sine of its half angle.
    JPH::Vec3 sines = turn_lead / 2;
    JPH::Quat lead = JPH::Quat(JPH::Vec4(sines, std::sqrt(std::max(0.0f, 1 - sines.LengthSq())))).Normalized();
    constraint.SetTargetPositionCS(to_jolt(def.target.position) - locked_offset(def) + slide_lead);
    constraint.SetTargetOrientationCS(to_jolt(def.target.rotation) * lead);
    constraint.SetTargetVelocityCS({def.slide[0].velocity, def.slide[1].velocity, def.slide[2].velocity});
    constraint.SetTargetAngularVelocityCS({def.turn[0].velocity, def.turn[1].velocity, def.turn[2].velocity});
}

JPH::Body &World::end_of(const brunt_joint_def &joint, int end) {
    return joint.bodies[end].generation ? *bodies[joint.bodies[end].index].body : JPH::Body::sFixedToWorld;
}

// The anchors are from each body's centre of mass.
void World::build_constraint(JointRecord &joint, const JPH::Vec3 anchors[2]) {
    const brunt_pose *frames = joint.def.frames;
    JPH::Quat first_axes = to_jolt(frames[0].rotation), second_axes = to_jolt(frames[1].rotation);
    JPH::SixDOFConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mSwingType = JPH::ESwingType::Pyramid;
    settings.mPosition1 = anchors[0];
    settings.mPosition2 = anchors[1];
    settings.mAxisX1 = first_axes.RotateAxisX();
    settings.mAxisY1 = first_axes.RotateAxisY();
    settings.mAxisX2 = second_axes.RotateAxisX();
    settings.mAxisY2 = second_axes.RotateAxisY();
    if (joint.constraint)
        system.RemoveConstraint(joint.constraint);
    joint.constraint = new JPH::SixDOFConstraint(end_of(joint.def, 0), end_of(joint.def, 1), settings);
    system.AddConstraint(joint.constraint);
}

void World::add_joint(brunt_joint_id id, const brunt_joint_def *joint) {
    slot(joints, id.index) = JointRecord();
    for (brunt_body_id body : joint->bodies)
        if (body.generation)
            bodies[body.index].joints.push_back(id.index);
    change_joint(id, joint);
}

void World::remove_joint(brunt_joint_id id) {
    JointRecord &record = joints[id.index];
    for (brunt_body_id body : record.def.bodies)
        if (body.generation) {
            forget(bodies[body.index].joints, id.index);
            wake(*bodies[body.index].body);
        }
    system.RemoveConstraint(record.constraint);
    record = JointRecord();
}

// Jolt cannot move a joint's frames. Otherwise the constraint stays, and with it the solver's warm start.
void World::change_joint(brunt_joint_id id, const brunt_joint_def *joint) {
    JointRecord &record = joints[id.index];
    bool keep = record.constraint && same_pose(record.def.frames[0], joint->frames[0]) &&
                same_pose(record.def.frames[1], joint->frames[1]) && locked_offset(record.def) == locked_offset(*joint);
    bool keep_limits = keep && same_limits(record.def, *joint);
    record.def = *joint;
    if (!keep) {
        const brunt_pose *frames = joint->frames;
        const JPH::Vec3 anchors[2] = {to_jolt(frames[0].position) +
                                          to_jolt(frames[0].rotation) * locked_offset(*joint) -
                                          end_of(*joint, 0).GetShape()->GetCenterOfMass(),
                                      to_jolt(frames[1].position) - end_of(*joint, 1).GetShape()->GetCenterOfMass()};
        build_constraint(record, anchors);
    }
    if (!keep_limits)
        set_limits(*record.constraint, *joint);
    set_drives(*record.constraint, *joint);
    record.constraint->SetNumVelocityStepsOverride(joint->iterations > def.iterations ? joint->iterations : 0);
    wake(*record.constraint->GetBody1());
    wake(*record.constraint->GetBody2());
}

static bool is_locked_turn(const brunt_joint_axis &axis) {
    return axis.lower > -locked_turn && axis.upper < locked_turn;
}

// The angle of a turn about one axis, from its quaternion's parts.
static float angle_of(float sine, float cosine) {
    return 2 * JPH::ATan2(cosine < 0 ? -sine : sine, std::abs(cosine));
}

// Which limit a turn is against: -1 for the lower, 1 for the upper.
static float side_of(float angle, const brunt_joint_axis &axis) {
    return angle - std::max(axis.lower, -JPH::JPH_PI) < std::min(axis.upper, JPH::JPH_PI) - angle ? -1.0f : 1.0f;
}

// Jolt gives each limit's impulse along an axis that it keeps to itself, and that points out of the allowed range.
// This finds those axes again, in the first frame.
static JPH::Vec3 turn_limit_impulse(const JPH::SixDOFConstraint &constraint, const brunt_joint_axis *turn) {
    JPH::Vec3 impulse = constraint.GetTotalLambdaRotation();
    if (impulse == JPH::Vec3::sZero())
        return impulse;
    JPH::Quat swing, twist;
    constraint.GetRotationInConstraintSpace().GetSwingTwist(swing, twist);
    JPH::Vec3 angles(angle_of(twist.GetX(), twist.GetW()), angle_of(swing.GetY(), swing.GetW()),
                     angle_of(swing.GetZ(), swing.GetW()));
    JPH::Vec3 sides = JPH::Vec3::sOne();
    for (JPH::uint i = 0; i < 3; i++)
        if (!is_locked_turn(turn[i]))
            sides.SetComponent(i, side_of(angles[i], turn[i]));
    if (is_locked_turn(turn[1]) || is_locked_turn(turn[2]))
        return swing * (impulse * sides);
    // Two open swings share one impulse, along the limits that they have reached.
    JPH::Vec3 outwards = JPH::Vec3::sZero();
    for (JPH::uint i = 1; i < 3; i++) {
        float beyond = sides[i] * (angles[i] - (sides[i] < 0 ? turn[i].lower : turn[i].upper));
        outwards.SetComponent(i, sides[i] * std::max(0.0f, beyond + locked_turn));
    }
    return swing.RotateAxisX() * impulse[0] * sides[0] + outwards.NormalizedOr(JPH::Vec3::sZero()) * impulse[1];
}

static brunt_joint_load measure_load(const JointRecord &joint, float seconds) {
    const JPH::SixDOFConstraint &constraint = *joint.constraint;
    auto all_fixed = [&](int first) {
        return constraint.IsFixedAxis(Axis(first)) && constraint.IsFixedAxis(Axis(first + 1)) &&
               constraint.IsFixedAxis(Axis(first + 2));
    };
    JPH::Quat first = constraint.GetBody1()->GetRotation() * to_jolt(joint.def.frames[0].rotation);
    JPH::Quat second = constraint.GetBody2()->GetRotation() * to_jolt(joint.def.frames[1].rotation);
    JPH::Vec3 linear = constraint.GetTotalLambdaPosition(), angular = constraint.GetTotalLambdaRotation();
    if (!all_fixed(Axis::TranslationX))
        linear = first * (linear + constraint.GetTotalLambdaMotorTranslation());
    if (!all_fixed(Axis::RotationX))
        angular =
            first * turn_limit_impulse(constraint, joint.def.turn) + second * constraint.GetTotalLambdaMotorRotation();
    return {from_jolt(linear / seconds), from_jolt(angular / seconds)};
}

// Measured now, since a later change to the joint or its bodies would alter what Jolt's impulses mean.
void World::record_loads(float seconds) {
    for (JointRecord &joint : joints)
        if (joint.constraint && joint.constraint->IsActive())
            joint.load = measure_load(joint, seconds);
}

void World::get_load(brunt_joint_id id, brunt_joint_load *load) {
    *load = joints[id.index].load;
}

} // namespace brunt_jolt
