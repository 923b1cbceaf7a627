// Jolt reads its record of contacts on trust, and hands what is in it to the contact listener. This walks it first.
#include "world.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/StateRecorder.h>

namespace brunt_jolt {

constexpr int pair_floats = 6, normal_floats = 3, point_floats = 9, most_points = 4;
constexpr float search_margin = 1; // m
// A pair whose bodies are said to have been this far apart is looked at afresh.
constexpr float never_near = 1e15f;

static void skip_floats(Memory &memory, int count) {
    float value = 0;
    for (int i = 0; i < count; i++)
        memory.keep(value);
}

// A mesh cannot tell whether a path is one of its own, so this asks for the triangles that are near the other body.
static bool has_triangle(const JPH::Body &mesh, const JPH::Body &other, uint32_t path) {
    JPH::AABox near = other.GetWorldSpaceBounds();
    JPH::BoxShape box(near.GetExtent() + JPH::Vec3::sReplicate(search_margin), 0);
    box.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> found;
    mesh.GetTransformedShape().CollideShape(&box, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(near.GetCenter()),
                                            settings, near.GetCenter(), found);
    return std::any_of(found.mHits.begin(), found.mHits.end(),
                       [&](const JPH::CollideShapeResult &hit) { return hit.mSubShapeID2.GetValue() == path; });
}

static bool has_part(const BodyRecord &record, const JPH::Body &other, uint32_t path) {
    JPH::SubShapeID id;
    id.SetValue(path);
    if (record.shape->GetType() == JPH::EShapeType::Compound)
        return static_cast<const JPH::CompoundShape *>(record.shape.GetPtr())->IsSubShapeIDValid(id);
    return record.shape->GetType() != JPH::EShapeType::Mesh || has_triangle(*record.body, other, path);
}

// Returns whether its bodies are there, and have the parts that it names. A change since the last step can undo that.
static bool read_pair(Memory &memory, const JPH::PhysicsSystem &system, const BodyRecords &bodies,
                      const uint32_t ids[2]) {
    const JPH::Body *ends[2] = {};
    for (int i = 0; i < 2; i++)
        if (ids[i] < JPH::BodyID::cBroadPhaseBit)
            ends[i] = system.GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(ids[i]));
    bool is_current = ends[0] && ends[1];
    skip_floats(memory, pair_floats);
    for (uint32_t left = memory.kept_count(0); left && memory.is_sound(); left--) {
        for (int i = 0; i < 2; i++) {
            uint32_t body = 0, path = 0;
            memory.keep(body);
            memory.keep(path);
            is_current =
                memory.expect(body == ids[i]) && is_current && has_part(*bodies.find(*ends[i]), *ends[!i], path);
        }
        uint16_t points = 0;
        memory.keep(points);
        if (memory.expect(points >= 1 && points <= most_points))
            skip_floats(memory, normal_floats + points * point_floats);
    }
    return is_current;
}

bool vet_contact_cache(std::vector<uint8_t> &bytes, const JPH::PhysicsSystem &system, const BodyRecords &bodies) {
    Memory memory = Memory::from(bytes.data(), bytes.size());
    uint8_t contents = 0;
    float last_step = 0;
    memory.keep(contents);
    memory.keep(last_step);
    memory.expect(contents == uint8_t(JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts) &&
                  (last_step == 0 || (last_step >= 1e-6f && last_step <= 1)));
    skip_floats(memory, normal_floats); // Gravity.
    for (uint32_t left = memory.kept_count(0); left && memory.is_sound(); left--) {
        uint32_t ids[2] = {};
        memory.keep_bytes(ids, sizeof ids);
        size_t offset_at = memory.used();
        if (!read_pair(memory, system, bodies, ids) && memory.is_sound())
            std::memcpy(&bytes[offset_at], &never_near, sizeof never_near);
    }
    // Those that sweeps found are only keys.
    size_t swept = memory.kept_count(0);
    return memory.expect(memory.left() == swept * sizeof(JPH::SubShapeIDPair));
}

} // namespace brunt_jolt
