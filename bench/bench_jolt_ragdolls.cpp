// The baseline for characters: Jolt's own ragdoll, driven by its motors from a kinematic pelvis. It has the capsules
// and masses of Brunt's, and follows the same clip. Its limits are wide and its bodies do not collide with each other,
// which is the cheapest that it can be.
#include "jolt_stage.h"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>

#include "timing.h"
#include "walkers.h"

#include <brunt/import.h>

#include <cstdio>

namespace {

JPH::Vec3 to_jolt(brunt_vec3 v) {
    return {v.x, v.y, v.z};
}

JPH::Quat to_jolt(brunt_quat q) {
    return {q.x, q.y, q.z, q.w};
}

// The mannequin's bones are not turned in its reference pose, so a body's own axes are the model's.
void describe_part(const brunt_ragdoll *ragdoll, const brunt_ragdoll_body &body, JPH::RagdollSettings::Part &part) {
    JPH::Vec3 joint = to_jolt(ragdoll->figure->model->skin->bones[body.bone].bind.position);
    JPH::Vec3 span = to_jolt(body.to) - to_jolt(body.from);
    part.SetShape(new JPH::RotatedTranslatedShape(
        to_jolt(body.from) + span / 2 - joint, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), span),
        new JPH::CapsuleShape(JPH::max(span.Length() / 2, 1e-3f), body.radius)));
    part.mPosition = joint;
    part.mObjectLayer = moving;
    part.mMotionType = body.parent == BRUNT_NONE ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic;
    part.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    part.mMassPropertiesOverride.mMass = body.mass;
    if (body.parent == BRUNT_NONE)
        return;
    auto *to_parent = new JPH::SwingTwistConstraintSettings;
    to_parent->mPosition1 = to_parent->mPosition2 = joint;
    to_parent->mTwistAxis1 = to_parent->mTwistAxis2 = to_jolt(body.axis).Normalized();
    to_parent->mPlaneAxis1 = to_parent->mPlaneAxis2 = to_parent->mTwistAxis1.GetNormalizedPerpendicular();
    to_parent->mNormalHalfConeAngle = to_parent->mPlaneHalfConeAngle = to_parent->mTwistMaxAngle = 2.5f;
    to_parent->mTwistMinAngle = -2.5f;
    to_parent->mSwingMotorSettings = to_parent->mTwistMotorSettings = JPH::MotorSettings(20, 2);
    part.mToParent = to_parent;
}

JPH::Ref<JPH::RagdollSettings> describe(const brunt_ragdoll *ragdoll) {
    const brunt_ragdoll_def *def = ragdoll->def;
    JPH::Ref<JPH::RagdollSettings> settings = new JPH::RagdollSettings;
    auto *filter = new JPH::GroupFilterTable(def->body_count);
    settings->mSkeleton = new JPH::Skeleton;
    settings->mParts.resize(def->body_count);
    for (uint32_t i = 0; i < def->body_count; i++) {
        settings->mSkeleton->AddJoint(def->bodies[i].name, int(def->bodies[i].parent));
        describe_part(ragdoll, def->bodies[i], settings->mParts[i]);
        settings->mParts[i].mCollisionGroup.SetGroupFilter(filter);
        settings->mParts[i].mCollisionGroup.SetGroupID(0);
        settings->mParts[i].mCollisionGroup.SetSubGroupID(i);
        for (uint32_t k = 0; k < i; k++)
            filter->DisableCollision(i, k);
    }
    settings->Stabilize();
    settings->CalculateBodyIndexToConstraintIndex();
    return settings;
}

struct Walker {
    JPH::Ref<JPH::Ragdoll> doll;
    JPH::SkeletonPose wanted, found;
};

void animate(const brunt_ragdoll *ragdoll, int index, int step, Walker &walker) {
    brunt_pose pose[MOST_WALKER_BONES];
    pose_walker(ragdoll->figure, index, step, pose);
    for (uint32_t i = 0; i < ragdoll->def->body_count; i++) {
        brunt_pose own = pose[ragdoll->def->bodies[i].bone];
        walker.wanted.GetJointMatrix(int(i)) =
            JPH::Mat44::sRotationTranslation(to_jolt(own.rotation), to_jolt(own.position));
    }
    walker.wanted.CalculateJointStates();
}

double mean_square_error(const Walker &walker) {
    double sum = 0;
    for (int i = 0; i < int(walker.found.GetJointCount()); i++) {
        float cosine =
            walker.found.GetJointMatrix(i).GetQuaternion().Dot(walker.wanted.GetJointMatrix(i).GetQuaternion());
        sum += std::pow(2 * std::acos(std::min(std::abs(cosine), 1.0f)), 2);
    }
    return sum / walker.found.GetJointCount();
}

void time_walkers(const brunt_ragdoll *ragdoll) {
    Stage stage;
    JPH::Ref<JPH::RagdollSettings> settings = describe(ragdoll);
    Walker walkers[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        walkers[i].doll = settings->CreateRagdoll(JPH::uint32(i), 0, &stage.system);
        walkers[i].wanted.SetSkeleton(settings->mSkeleton);
        walkers[i].found.SetSkeleton(settings->mSkeleton);
        animate(ragdoll, i, 0, walkers[i]);
        walkers[i].doll->SetPose(walkers[i].wanted);
        walkers[i].doll->AddToPhysicsSystem(JPH::EActivation::Activate);
    }
    stage.system.OptimizeBroadPhase();
    double times[WALK_STEPS], squares = 0;
    for (int step = 0; step < WALK_STEPS; step++) {
        for (int i = 0; i < WALKERS; i++)
            animate(ragdoll, i, step + 1, walkers[i]);
        double began = bench_seconds();
        for (Walker &walker : walkers) {
            const JPH::SkeletonPose::JointState &root = walker.wanted.GetJoint(0);
            stage.system.GetBodyInterfaceNoLock().MoveKinematic(walker.doll->GetBodyID(0), root.mTranslation,
                                                                root.mRotation, WALK_STEP);
            walker.doll->DriveToPoseUsingMotors(walker.wanted);
        }
        stage.step(WALK_STEP);
        for (Walker &walker : walkers)
            walker.doll->GetPose(walker.found, false);
        times[step] = bench_seconds() - began;
        squares += mean_square_error(*walkers);
    }
    for (Walker &walker : walkers)
        walker.doll->RemoveFromPhysicsSystem();
    std::printf("{\"step_ms\": %.4f, \"degrees\": %.2f}\n", 1e3 * bench_median(times, WALK_STEPS),
                std::sqrt(squares / WALK_STEPS) * 180 / JPH::JPH_PI);
}

} // namespace

int main() {
    brunt_import_def import = brunt_import_def_default();
    import.skinned = true;
    brunt_model *model = brunt_model_read("builtin:mannequin", &import, nullptr);
    brunt_figure *figure = brunt_figure_create(model, nullptr, nullptr);
    brunt_ragdoll *ragdoll = brunt_ragdoll_create(figure, nullptr, nullptr);
    if (!ragdoll)
        return 1;
    start_jolt();
    time_walkers(ragdoll);
    brunt_ragdoll_destroy(ragdoll);
    brunt_figure_destroy(figure);
    brunt_model_destroy(model);
}
