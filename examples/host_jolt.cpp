// A game that already owns and steps a Jolt world gives it a wall that breaks. Brunt uses the game's allocator and
// jobs.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <brunt/clusters.h>
#include <brunt/fracture.h>
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/world.h>

#include <cstdio>

enum : JPH::ObjectLayer { still, moving };
constexpr uint32_t workers = 2, game_layer = 1;
constexpr float step = 1 / 60.0f;

// All of this is the game's, from before it had Brunt.
struct Game final : JPH::ContactListener {
    Game() {
        trees.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(1));
        system.Init(8192, 0, 65536, 16384, trees, any_tree, any_pair);
        system.SetContactListener(this);
        JPH::BodyInterface &bodies = system.GetBodyInterface();
        ground = bodies.CreateAndAddBody(
            {new JPH::BoxShape({200, 1, 200}), {0, -1, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, still},
            JPH::EActivation::DontActivate);
        JPH::BodyCreationSettings shot(new JPH::SphereShape(0.4f), {0, 1.8f, 5}, JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, moving);
        shot.mLinearVelocity = {0, 0, -40};
        shot.mMotionQuality = JPH::EMotionQuality::LinearCast;
        ball = bodies.CreateAndAddBody(shot, JPH::EActivation::Activate);
    }

    void OnContactAdded(const JPH::Body &, const JPH::Body &, const JPH::ContactManifold &,
                        JPH::ContactSettings &) override {
        contacts++;
    }

    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    JPH::ObjectLayerPairFilter any_pair;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, workers - 1};
    JPH::PhysicsSystem system;
    JPH::BodyID ground, ball;
    std::atomic<size_t> contacts{0}, lent_bytes{0};
};

static brunt_allocator allocator_of(Game &game) {
    return {[](void *user, size_t bytes) {
                static_cast<Game *>(user)->lent_bytes += bytes;
                return JPH::Allocate(bytes);
            },
            [](void *user, void *memory, size_t bytes) {
                static_cast<Game *>(user)->lent_bytes -= bytes;
                JPH::Free(memory);
            },
            &game};
}

// One job for each worker, so that no two calls share one.
static void run_tasks(void *user, uint32_t count, brunt_task_fn *task, void *context) {
    JPH::JobSystem &jobs = static_cast<Game *>(user)->jobs;
    JPH::JobSystem::Barrier *barrier = jobs.CreateBarrier();
    std::atomic<uint32_t> next{0};
    for (uint32_t worker = 0; worker < workers; worker++)
        barrier->AddJob(jobs.CreateJob("brunt", JPH::Color::sOrange, [&, worker] {
            for (uint32_t index = next++; index < count; index = next++)
                task(context, index, worker);
        }));
    jobs.WaitForJobs(barrier);
    jobs.DestroyBarrier(barrier);
}

static brunt_fractured *make_wall(Game &game, brunt_error *error) {
    brunt_fracture_def cut = brunt_fracture_def_default();
    cut.pieces = 300;
    cut.allocator = allocator_of(game);
    cut.tasks = {run_tasks, &game, workers};
    brunt_anchor_def footing = brunt_anchor_def_default();
    footing.ground = true;
    footing.allocator = cut.allocator;
    brunt_model *model = brunt_model_read("builtin:wall", nullptr, error);
    brunt_fractured *loose = model ? brunt_fracture(&model->mesh, &cut, error) : nullptr;
    brunt_fractured *anchored = loose ? brunt_anchor(loose, &footing, error) : nullptr;
    brunt_fractured_destroy(loose);
    brunt_model_destroy(model);
    return anchored;
}

static brunt_physics *attach(Game &game, brunt_error *error) {
    const brunt_physics_backend *jolt = brunt_jolt_backend(error);
    if (!jolt)
        return nullptr;
    brunt_jolt_host host = {sizeof host, &game.system, still, moving};
    brunt_physics_backend hosted = brunt_jolt_hosted(jolt, &host);
    brunt_physics_def def = brunt_physics_def_default();
    def.allocator = allocator_of(game);
    return brunt_physics_create(&hosted, &def, error);
}

static bool play(Game &game, brunt_physics *physics, brunt_world *world, brunt_error *error) {
    // Brunt's debris lands on what it knows of, and what it knows of does damage.
    for (JPH::BodyID body : {game.ground, game.ball})
        if (!brunt_physics_adopt_body(physics, body.GetIndexAndSequenceNumber(), game_layer, error).generation)
            return false;
    for (int i = 0; i < 90; i++) {
        if (!brunt_world_begin_step(world, step, error) || !brunt_physics_begin_step(physics, step, error))
            return false;
        game.system.Update(step, 1, &game.scratch, &game.jobs);
        if (!brunt_physics_end_step(physics, error) || !brunt_world_end_step(world, error))
            return false;
    }
    std::printf("The game heard %zu contacts, and lent %zu kB. Its ball is %s the wall.\n", game.contacts.load(),
                game.lent_bytes / 1000,
                game.system.GetBodyInterface().GetPosition(game.ball).GetZ() < -1 ? "beyond" : "in front of");
    return true;
}

static bool run_game(brunt_error *error) {
    Game game;
    brunt_world_def world_def = brunt_world_def_default();
    world_def.allocator = allocator_of(game);
    brunt_physics *physics = attach(game, error);
    brunt_fractured *pieces = physics ? make_wall(game, error) : nullptr;
    brunt_blueprint *blueprint = pieces ? brunt_blueprint_create(pieces, nullptr, error) : nullptr;
    brunt_world *world = blueprint ? brunt_world_create(physics, &world_def, error) : nullptr;
    brunt_structure_def wall = brunt_structure_def_default();
    wall.blueprint = blueprint;
    bool done = world && brunt_world_add_structure(world, &wall, error).generation && play(game, physics, world, error);
    brunt_world_destroy(world);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(pieces);
    brunt_physics_destroy(physics);
    std::printf("Afterwards it has %u bodies, and is owed %zu bytes.\n", game.system.GetNumBodies(),
                game.lent_bytes.load());
    return done;
}

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    brunt_error error;
    bool done = run_game(&error);
    if (!done)
        std::puts(error.message);
    return !done;
}
