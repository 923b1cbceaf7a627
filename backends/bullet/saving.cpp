// All that a world remembers between steps: poses in double precision, sleep timers, and its warm starts.
#include "world.h"

namespace brunt_bullet {

constexpr uint64_t layout = 1;
constexpr uint64_t tag = layout << 32 | BT_BULLET_VERSION;
constexpr double farthest = 1e9; // m
constexpr double unit_drift = 1e-3;

static void keep(Memory &memory, btVector3 &v) {
    for (int i = 0; i < 3; i++)
        memory.keep(v[i]);
}

static void keep(Memory &memory, btTransform &pose) {
    keep(memory, pose.getOrigin());
    for (int i = 0; i < 3; i++) {
        keep(memory, pose.getBasis()[i]);
        memory.expect(std::abs(pose.getBasis()[i].length2() - 1) < unit_drift);
    }
    memory.expect(pose.getOrigin().length() < farthest && std::abs(pose.getBasis().determinant() - 1) < unit_drift);
}

void World::keep_body(Memory &memory, Body &body) {
    btTransform center = body.rigid->getCenterOfMassTransform();
    btVector3 velocity = body.rigid->getLinearVelocity(), spin = body.rigid->getAngularVelocity();
    btVector3 low = body.box.Mins(), high = body.box.Maxs();
    bool was_awake = body.is_awake;
    for (btTransform *pose : {&body.pose, &center})
        keep(memory, *pose);
    for (btVector3 *v : {&velocity, &spin, &low, &high})
        keep(memory, *v);
    for (int i = 0; i < 4; i++)
        memory.keep(body.rotation[i]);
    memory.keep(body.is_awake);
    if (body.is_awake) {
        keep(memory, body.stillness);
        memory.keep(body.still_time);
    }
    std::vector<uint32_t> given = body.joints;
    for (uint32_t &joint : body.joints)
        memory.keep(joint);
    memory.expect(std::is_permutation(given.begin(), given.end(), body.joints.begin()) &&
                  std::abs(body.rotation.length2() - 1) < unit_drift && (was_awake || !body.is_awake));
    if (!memory.is_loading() || !memory.is_sound())
        return;
    body.rigid->setCenterOfMassTransform(center);
    body.rigid->setLinearVelocity(velocity);
    body.rigid->setAngularVelocity(spin);
    refit(body);
    body.box = btDbvtVolume::FromMM(low, high);
}

// Only what the next step reads of it.
static void keep(Memory &memory, btPersistentManifold &manifold) {
    uint32_t count = memory.kept_count(size_t(manifold.getNumContacts()));
    if (!memory.expect(count >= 1 && count <= MANIFOLD_CACHE_SIZE))
        return;
    manifold.setNumContacts(int(count));
    for (int i = 0; i < int(count); i++) {
        btManifoldPoint &p = manifold.getContactPoint(i);
        for (btVector3 *v :
             {&p.m_positionWorldOnA, &p.m_normalWorldOnB, &p.m_lateralFrictionDir1, &p.m_lateralFrictionDir2})
            keep(memory, *v);
        for (btScalar *impulse : {&p.m_appliedImpulse, &p.m_appliedImpulseLateral1, &p.m_appliedImpulseLateral2})
            memory.keep(*impulse);
    }
}

void World::keep_all(Memory &memory) {
    for (Body &body : bodies)
        if (body.rigid && memory.is_sound())
            keep_body(memory, body);
    for (Joint &joint : joints) {
        if (!joint.def.size)
            continue;
        memory.keep(joint.load);
        for (auto &axis : joint.forces)
            for (double &force : axis)
                memory.keep(force);
    }
    memory.keep(now.seconds);
    uint32_t count = memory.kept_count(now.by_pair.size());
    memory.expect(now.seconds <= 1 && (now.seconds >= 1e-7 || !count));
    for (uint32_t i = 0; i < count && memory.is_sound(); i++) {
        if (memory.is_loading()) {
            now.by_pair.emplace_back(0, i);
            now.manifolds.emplace_back();
        }
        memory.keep(now.by_pair[i].first);
        keep(memory, now.manifolds[now.by_pair[i].second]);
    }
}

void World::save(void *bytes, size_t capacity, size_t *size) {
    Memory memory = Memory::to(bytes, capacity);
    memory.has_tag(tag, nullptr);
    keep_all(memory);
    *size = memory.used();
}

bool World::restore(brunt_error *error, const void *bytes, size_t size) {
    Memory memory = Memory::from(bytes, size);
    if (!memory.has_tag(tag, error))
        return false;
    keep_all(memory);
    return memory.finish(error);
}

} // namespace brunt_bullet
