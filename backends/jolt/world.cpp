// Setting a world up, stepping it, and collecting its contacts.
#include "world.h"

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

JPH::uint Layers::GetNumBroadPhaseLayers() const {
    return layer_count;
}

JPH::BroadPhaseLayer Layers::GetBroadPhaseLayer(JPH::ObjectLayer layer) const {
    return JPH::BroadPhaseLayer(JPH::BroadPhaseLayer::Type(layer));
}

PairFilter::PairFilter(const BodyRecords &records) : bodies(records) {
    SetEmbedded();
}

static bool can_collide(const BodyRecord *first, const BodyRecord *second) {
    if (!(first->mask & second->layers) || !(second->mask & first->layers))
        return false;
    if (first->ignored.size() > second->ignored.size())
        std::swap(first, second);
    return std::find(first->ignored.begin(), first->ignored.end(), second->id.index) == first->ignored.end();
}

bool PairFilter::CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const {
    return a.GetGroupFilter() != b.GetGroupFilter() || can_collide(&bodies[a.GetGroupID()], &bodies[b.GetGroupID()]);
}

ContactLog::ContactLog(const BodyRecords &records, uint32_t room)
    : bodies(records), contacts(new brunt_contact[room]), capacity(room) {
}

void ContactLog::note(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold) {
    if (!bodies.find(a) || !bodies.find(b) || a.IsSensor() || b.IsSensor())
        return;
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
    const BodyRecord &first = *bodies.find(a), &second = *bodies.find(b);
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
    note(a, b, manifold);
    if (host)
        host->OnContactPersisted(a, b, manifold, settings);
}

void ContactLog::OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                                JPH::ContactSettings &settings) {
    note(a, b, manifold);
    if (host)
        host->OnContactAdded(a, b, manifold, settings);
}

void ContactLog::OnContactRemoved(const JPH::SubShapeIDPair &pair) {
    if (host)
        host->OnContactRemoved(pair);
}

// An adopted body keeps the host's group filter, so Brunt's layers are tested here for it.
JPH::ValidateResult ContactLog::OnContactValidate(const JPH::Body &a, const JPH::Body &b, JPH::RVec3Arg offset,
                                                  const JPH::CollideShapeResult &result) {
    const BodyRecord *first = bodies.find(a), *second = bodies.find(b);
    if (first && second && first->is_adopted != second->is_adopted && !can_collide(first, second))
        return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    return host ? host->OnContactValidate(a, b, offset, result) : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
}

static JPH::uint scratch_size(const brunt_physics_def &def) {
    size_t bytes = scratch_base + scratch_per_contact * def.max_contacts + scratch_per_body * def.max_bodies;
    return JPH::uint(std::min(bytes, max_scratch));
}

World::World(const brunt_physics_def &given, const brunt_jolt_host *host)
    : jobs(given.tasks), def(given), pair_filter(bodies), log(bodies, def.max_contacts),
      scratch(host ? 0 : scratch_size(def)), own_system(host ? nullptr : new JPH::PhysicsSystem),
      system(host ? *static_cast<JPH::PhysicsSystem *>(host->system) : *own_system) {
    if (host) {
        still = JPH::ObjectLayer(host->still_layer);
        moving = JPH::ObjectLayer(host->moving_layer);
    }
}

// A host gets its system back as it was.
World::~World() {
    if (own_system)
        return;
    system.SetContactListener(log.host);
    for (const JointRecord &joint : joints)
        if (joint.constraint)
            system.RemoveConstraint(joint.constraint);
    for (const BodyRecord &record : bodies)
        if (record.body && !record.is_adopted) {
            JPH::BodyID id = record.body->GetID();
            interface().RemoveBody(id);
            interface().DestroyBody(id);
        }
}

static bool check_host(const brunt_jolt_host &host, const brunt_physics_def &def, brunt_error *error) {
    if (host.size < sizeof host || !host.system)
        return fail(error, BRUNT_ERROR_ARGUMENT, "The brunt_jolt_host is incomplete. Set its size and its system.");
    return static_cast<JPH::PhysicsSystem *>(host.system)->GetGravity().IsClose(to_jolt(def.gravity), 1e-6f) ||
           fail(error, BRUNT_ERROR_ARGUMENT,
                "The host's Jolt has another gravity. Give the same in brunt_physics_def.");
}

// Jolt's system cannot be destroyed half initialised, so that happens outside the constructor.
World *World::create(void *user, const brunt_physics_def &def, brunt_error *error) {
    const auto *host = static_cast<const brunt_jolt_host *>(user);
    if (host && !check_host(*host, def, error))
        return nullptr;
    World *world = new World(def, host);
    if (!host)
        world->start_system();
    world->bodies.by_jolt_index.resize(world->system.GetMaxBodies(), BRUNT_NONE);
    world->log.host = world->system.GetContactListener();
    world->system.SetContactListener(&world->log);
    return world;
}

void World::start_system() {
    system.Init(std::max(def.max_bodies, min_body_limit), 0,
                std::max(def.max_contacts * pairs_per_contact, min_pair_limit), std::max(def.max_contacts, 4u), layers,
                layers, any_layers);
    system.SetGravity(to_jolt(def.gravity));
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = def.iterations;
    settings.mPenetrationSlop = def.tolerance;
    settings.mSpeculativeContactDistance = lookahead_in_tolerances * def.tolerance;
    settings.mLinearCastThreshold = swept_share;
    system.SetPhysicsSettings(settings);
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

bool World::update(float seconds) {
    tidy_broad_phase(untidy_insertions);
    JPH::PhysicsSettings settings = system.GetPhysicsSettings();
    settings.mMaxPenetrationDistance =
        def.push_out * seconds / (settings.mBaumgarte * float(settings.mNumPositionSteps));
    system.SetPhysicsSettings(settings);
    jobs.share_work(system.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= min_bodies_to_share);
    return system.Update(seconds, 1, &scratch, &jobs) == JPH::EPhysicsUpdateError::None;
}

// A host has made the update already.
bool World::step(brunt_error *error, float seconds, uint32_t *contact_count) {
    bool fits = !own_system || update(seconds);
    insertions = 0;
    record_loads(seconds);
    *contact_count = log.count.exchange(0);
    return (fits && *contact_count <= log.capacity) || too_many_contacts(error);
}

void World::get_contact(uint32_t index, brunt_contact *contact) const {
    *contact = log.contacts[index];
}

} // namespace brunt_jolt
