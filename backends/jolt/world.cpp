// Setting a world up, stepping it, and collecting its contacts.
#include "world.h"

#include <cstdio>

namespace brunt_jolt {

// Jolt sizes its broad phase from the body limit, and a small one would need rebuilding all the time.
constexpr uint32_t min_body_limit = 1024;

// Jolt also remembers pairs whose boxes overlap though they do not touch.
constexpr uint32_t pairs_per_contact = 4;
constexpr uint32_t min_pair_limit = 1024;

// Jolt's scratch holds every possible contact constraint. Pages that are never used cost nothing.
constexpr size_t scratch_base = 2 << 20, scratch_per_contact = 1024, scratch_per_body = 256;
constexpr size_t max_scratch = size_t(1) << 30;

// Bodies that are added one by one make a slow tree, which a step searches once more before it rebuilds it.
constexpr uint32_t untidy_insertions = 128;

constexpr uint32_t min_bodies_to_share = 64;
constexpr float lookahead_in_tolerances = 4;

// Of a continuous body's inner radius: it is swept when it moves further in a step. At Jolt's 0.75, two vans that meet
// head on sink so far into each other that they are pushed apart sideways.
constexpr float swept_share = 0.3f;

bool fail(brunt_error *error, brunt_status code, const char *sentence, const char *detail) {
    error->code = code;
    (void)std::snprintf(error->message, sizeof error->message, "%s%s", sentence, detail);
    return false;
}

JPH::uint Layers::GetNumBroadPhaseLayers() const {
    return layer_count;
}

JPH::BroadPhaseLayer Layers::GetBroadPhaseLayer(JPH::ObjectLayer layer) const {
    return JPH::BroadPhaseLayer(JPH::BroadPhaseLayer::Type(layer));
}

PairFilter::PairFilter(const BodyRecords &records) : bodies(records) {
    SetEmbedded();
}

bool PairFilter::CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const {
    const BodyRecord *first = &bodies[a.GetGroupID()], *second = &bodies[b.GetGroupID()];
    if (!(first->mask & second->layers) || !(second->mask & first->layers))
        return false;
    if (first->ignored.size() > second->ignored.size())
        std::swap(first, second);
    return std::find(first->ignored.begin(), first->ignored.end(), second->id.index) == first->ignored.end();
}

ContactLog::ContactLog(const BodyRecords &records, uint32_t room)
    : bodies(records), contacts(new brunt_contact[room]), capacity(room) {
}

void ContactLog::OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                                JPH::ContactSettings &) {
    uint32_t index = count.fetch_add(1, std::memory_order_relaxed);
    if (index >= capacity)
        return;
    JPH::Vec3 sum = JPH::Vec3::sZero();
    JPH::uint points = manifold.mRelativeContactPointsOn1.size();
    for (JPH::uint i = 0; i < points; i++)
        sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
    JPH::Vec3 middle = sum / float(2 * points), point = manifold.mBaseOffset + middle;
    float radius = 0;
    for (JPH::Vec3 corner : manifold.mRelativeContactPointsOn1)
        radius = std::max(radius, (corner - middle).Length());
    const BodyRecord &first = bodies[a.GetUserData()], &second = bodies[b.GetUserData()];
    contacts[index] = {{first.id, second.id},
                       {part_of(first, manifold.mSubShapeID1), part_of(second, manifold.mSubShapeID2)},
                       from_jolt(point),
                       from_jolt(manifold.mWorldSpaceNormal),
                       manifold.mPenetrationDepth,
                       manifold.mWorldSpaceNormal.Dot(a.GetPointVelocity(point) - b.GetPointVelocity(point)),
                       radius};
}

void ContactLog::OnContactPersisted(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                                    JPH::ContactSettings &settings) {
    OnContactAdded(a, b, manifold, settings);
}

static JPH::uint scratch_size(const brunt_physics_def &def) {
    size_t bytes = scratch_base + scratch_per_contact * def.max_contacts + scratch_per_body * def.max_bodies;
    return JPH::uint(std::min(bytes, max_scratch));
}

World::World(const brunt_physics_def &given)
    : jobs(given.tasks), def(given), pair_filter(bodies), log(bodies, def.max_contacts), scratch(scratch_size(def)) {
}

// Jolt's system cannot be destroyed half initialised, so that happens outside the constructor.
World *World::create(const brunt_physics_def &def) {
    World *world = new World(def);
    JPH::PhysicsSystem &system = world->system;
    system.Init(std::max(def.max_bodies, min_body_limit), 0,
                std::max(def.max_contacts * pairs_per_contact, min_pair_limit), std::max(def.max_contacts, 4u),
                world->layers, world->layers, world->any_layers);
    system.SetGravity(to_jolt(def.gravity));
    system.SetContactListener(&world->log);
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = def.iterations;
    settings.mPenetrationSlop = def.tolerance;
    settings.mSpeculativeContactDistance = lookahead_in_tolerances * def.tolerance;
    settings.mLinearCastThreshold = swept_share;
    system.SetPhysicsSettings(settings);
    return world;
}

JPH::BodyInterface &World::interface() {
    return system.GetBodyInterfaceNoLock();
}

void World::tidy_broad_phase(uint32_t allowed_insertions) {
    if (insertions <= allowed_insertions)
        return;
    system.OptimizeBroadPhase();
    insertions = 0;
}

// Each insertion can take a tree node that only a rebuild gives back, and Jolt aborts when there are none left.
void World::note_insertion() {
    insertions++;
    tidy_broad_phase(system.GetMaxBodies() / 8);
}

bool World::step(brunt_error *error, float seconds, uint32_t *contact_count) {
    tidy_broad_phase(untidy_insertions);
    insertions = 0;
    JPH::PhysicsSettings settings = system.GetPhysicsSettings();
    settings.mMaxPenetrationDistance =
        def.push_out * seconds / (settings.mBaumgarte * float(settings.mNumPositionSteps));
    system.SetPhysicsSettings(settings);
    jobs.share_work(system.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= min_bodies_to_share);
    log.count = 0;
    JPH::EPhysicsUpdateError overflow = system.Update(seconds, 1, &scratch, &jobs);
    record_loads(seconds);
    if (overflow != JPH::EPhysicsUpdateError::None || log.count > log.capacity)
        return fail(error, BRUNT_ERROR_PHYSICS, "The step found more contacts than fit. Raise max_contacts.");
    *contact_count = log.count;
    return true;
}

void World::get_contact(uint32_t index, brunt_contact *contact) const {
    *contact = log.contacts[index];
}

} // namespace brunt_jolt
