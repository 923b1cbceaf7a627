// All that Jolt remembers between steps: exact poses, sleep timers, the order of its joints, and its warm starts.
#include "world.h"

#include <Jolt/Physics/StateRecorder.h>

#include <unordered_map>

namespace brunt_jolt {

constexpr uint64_t layout = 1;
constexpr uint64_t tag = layout << 32 | JPH_VERSION_MAJOR << 16 | JPH_VERSION_MINOR << 8 | JPH_VERSION_PATCH;
constexpr float farthest = 1e9f; // m
constexpr float unit_drift = 1e-3f;

namespace {

struct PlainStream : JPH::StateRecorder {
    explicit PlainStream(Memory &given) : memory(given) {
    }
    void WriteBytes(const void *bytes, size_t count) override {
        memory.write(bytes, count);
    }
    void ReadBytes(void *bytes, size_t count) override {
        memory.keep_bytes(bytes, count);
    }
    bool IsEOF() const override {
        return false;
    }
    bool IsFailed() const override {
        return !memory.is_sound();
    }
    Memory &memory;
};

// Jolt trusts what it reads. A body or a joint has only flags and floats, which are told apart here by their size.
struct CheckedStream final : PlainStream {
    using PlainStream::PlainStream;
    void ReadBytes(void *bytes, size_t count) override {
        if (count == sizeof(bool)) {
            bool flag = false;
            memory.keep(flag);
            std::memcpy(bytes, &flag, count);
        }
        for (size_t at = 0; at + sizeof(float) <= count; at += sizeof(float)) {
            float value = 0;
            memory.keep(value);
            std::memcpy(static_cast<uint8_t *>(bytes) + at, &value, sizeof value);
        }
    }
};

} // namespace

void World::keep_body(Memory &memory, JPH::Body &body) {
    CheckedStream stream(memory);
    bool is_invalid = body.IsCollisionCacheInvalid(), is_active = body.IsActive();
    memory.keep(is_invalid);
    if (!memory.is_loading())
        return system.SaveBodyState(body, stream);
    Memory(memory).keep(is_active); // Jolt's record starts with it.
    if (!memory.expect(!is_active || !body.IsStatic()))
        return;
    system.RestoreBodyState(body, stream);
    memory.expect(body.GetRotation().IsNormalized(unit_drift) &&
                  body.GetCenterOfMassPosition().Abs().ReduceMax() < farthest);
    if (is_invalid)
        interface().InvalidateContactCache(body.GetID());
}

// Its anchors have the roundings of every shift of its bodies' centres.
void World::keep_joint(Memory &memory, JointRecord &joint) {
    JPH::Vec3 anchors[2] = {joint.constraint->GetConstraintToBody1Matrix().GetTranslation(),
                            joint.constraint->GetConstraintToBody2Matrix().GetTranslation()};
    for (JPH::Vec3 &anchor : anchors) {
        brunt_vec3 at = from_jolt(anchor);
        for (float *part : {&at.x, &at.y, &at.z})
            memory.keep(*part);
        anchor = to_jolt(at);
    }
    memory.keep(joint.load);
    CheckedStream stream(memory);
    if (!memory.is_loading())
        return joint.constraint->SaveState(stream);
    JPH::uint passes = joint.constraint->GetNumVelocityStepsOverride();
    build_constraint(joint, anchors);
    joint.constraint->SetNumVelocityStepsOverride(passes);
    set_limits(*joint.constraint, joint.def);
    set_drives(*joint.constraint, joint.def);
    joint.constraint->RestoreState(stream);
    set_drives(*joint.constraint, joint.def); // The same again, unless the bytes are damaged.
}

// Jolt solves them in the order of its own list.
void World::keep_joints(Memory &memory) {
    std::unordered_map<const JPH::Constraint *, uint32_t> indices;
    for (uint32_t i = 0; i < joints.size(); i++)
        if (joints[i].constraint)
            indices[joints[i].constraint] = i;
    std::vector<uint32_t> order;
    std::vector<bool> is_kept(joints.size());
    for (const JPH::Constraint *constraint : system.GetConstraints())
        order.push_back(indices[constraint]);
    for (uint32_t &index : order) {
        memory.keep(index);
        if (!memory.expect(index < joints.size() && joints[index].constraint && !is_kept[index]))
            return;
        is_kept[index] = true;
        keep_joint(memory, joints[index]);
    }
    for (size_t i = 0; memory.is_loading() && i < order.size(); i++)
        system.RemoveConstraint(joints[order[i]].constraint);
    for (size_t i = 0; memory.is_loading() && i < order.size(); i++)
        system.AddConstraint(joints[order[i]].constraint);
}

void World::keep_all(Memory &memory) {
    for (BodyRecord &record : bodies)
        if (record.body && memory.is_sound())
            keep_body(memory, *record.body);
    keep_joints(memory);
}

// A host's system holds more than is Brunt's, so nothing is stored of it.
void World::save(void *bytes, size_t capacity, size_t *size) {
    Memory memory = Memory::to(bytes, capacity);
    PlainStream stream(memory);
    if (own_system && memory.has_tag(tag, nullptr)) {
        keep_all(memory);
        system.SaveState(stream, JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts);
    }
    *size = memory.used();
}

bool World::restore(brunt_error *error, const void *bytes, size_t size) {
    Memory memory = Memory::from(bytes, size);
    if (!own_system)
        return fail(error, BRUNT_ERROR_PHYSICS, "The host's own Jolt cannot take a state's memory.");
    if (!memory.has_tag(tag, error))
        return false;
    keep_all(memory);
    std::vector<uint8_t> rest(memory.left());
    if (memory.expect(!rest.empty()))
        memory.keep_bytes(rest.data(), rest.size());
    Memory contacts = Memory::from(rest.data(), rest.size());
    PlainStream stream(contacts);
    memory.expect(memory.is_sound() && vet_contact_cache(rest, system, bodies) && system.RestoreState(stream));
    system.SetGravity(to_jolt(def.gravity));
    return memory.finish(error);
}

} // namespace brunt_jolt
