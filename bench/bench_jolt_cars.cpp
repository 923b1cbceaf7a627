// The baseline for cars: Jolt's own wheeled vehicle, as a box on four rays. Prints the median step in ms.
#include "jolt_stage.h"

#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "timing.h"
#include "traffic.h"

#include <cstdio>

namespace {

JPH::VehicleConstraint *add_car(JPH::PhysicsSystem &system, JPH::RVec3 place) {
    JPH::BodyCreationSettings box(new JPH::BoxShape(JPH::Vec3(0.9f, 0.3f, 2.3f)), place, JPH::Quat::sIdentity(),
                                  JPH::EMotionType::Dynamic, moving);
    box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    box.mMassPropertiesOverride.mMass = 1530;
    box.mLinearVelocity = JPH::Vec3(0, 0, BENCH_SPEED);
    JPH::Body &body = *system.GetBodyInterface().CreateBody(box);
    system.GetBodyInterface().AddBody(body.GetID(), JPH::EActivation::Activate);
    JPH::VehicleConstraintSettings settings;
    for (int i = 0; i < 4; i++) {
        auto *wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = JPH::Vec3(i % 2 ? -0.78f : 0.78f, -0.1f, i < 2 ? 1.4f : -1.35f);
        wheel->mMaxSteerAngle = i < 2 ? 0.6f : 0;
        settings.mWheels.push_back(wheel);
    }
    settings.mAntiRollBars = {{}, {}};
    settings.mAntiRollBars[1].mLeftWheel = 2;
    settings.mAntiRollBars[1].mRightWheel = 3;
    auto *controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 0;
    controller->mDifferentials[0].mRightWheel = 1;
    settings.mController = controller;
    auto *car = new JPH::VehicleConstraint(body, settings);
    car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving));
    system.AddConstraint(car);
    system.AddStepListener(car);
    return car;
}

float speed_of(const JPH::VehicleConstraint *car) {
    return car->GetVehicleBody()->GetLinearVelocity().Length();
}

} // namespace

int main() {
    start_jolt();
    Stage stage;
    JPH::PhysicsSystem &system = stage.system;
    JPH::VehicleConstraint *cars[BENCH_CARS];
    for (int i = 0; i < BENCH_CARS; i++) {
        int row = i / BENCH_LANES;
        cars[i] = add_car(system, JPH::RVec3(BENCH_GAP * float(i % BENCH_LANES), 0.75f, BENCH_GAP * float(row)));
    }
    system.OptimizeBroadPhase();
    double times[BENCH_STEPS];
    for (int step = 0; step < BENCH_STEPS; step++) {
        double began = bench_seconds();
        for (JPH::VehicleConstraint *car : cars)
            static_cast<JPH::WheeledVehicleController *>(car->GetController())
                ->SetDriverInput(bench_throttle(speed_of(car)), bench_steer(step), 0, 0);
        stage.step(BENCH_STEP);
        times[step] = bench_seconds() - began;
    }
    std::printf("{\"step_ms\": %.4f, \"speed\": %.2f}\n", 1e3 * bench_median(times, BENCH_STEPS), speed_of(cars[0]));
}
