// Jolt on its own, on one thread, with flat ground: what the baselines run on.
#ifndef BENCH_JOLT_STAGE_H
#define BENCH_JOLT_STAGE_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

constexpr JPH::ObjectLayer fixed = 0, moving = 1;

struct Layers final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(JPH::BroadPhaseLayer::Type(layer));
    }
};

// Call it before making a Stage.
inline void start_jolt() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
}

struct Stage {
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    JPH::ObjectLayerPairFilter any_pair;
    JPH::TempAllocatorImpl scratch{32 << 20};
    JPH::PhysicsSystem system;

    Stage() {
        system.Init(4096, 0, 16384, 16384, layers, any_layer, any_pair);
        system.GetBodyInterface().CreateAndAddBody({new JPH::BoxShape(JPH::Vec3(900, 5, 900)), JPH::RVec3(0, -5, 0),
                                                    JPH::Quat::sIdentity(), JPH::EMotionType::Static, fixed},
                                                   JPH::EActivation::DontActivate);
    }

    void step(float seconds) {
        system.Update(seconds, 1, &scratch, &jobs);
    }
};

#endif
