// One Jolt physics system, and the records that tie Brunt's ids to it.
#ifndef BR_JOLT_WORLD_H
#define BR_JOLT_WORLD_H

#include "engine_memory.h"
#include "jobs.h"
#include "scratch.h"

#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "brunt/jolt.h"

#include <memory>
#include <vector>

namespace brunt_jolt {

using namespace brunt_backend;

// Jolt's layers only keep still bodies in a tree of their own. Brunt's 32 layers are tested by PairFilter.
enum : JPH::ObjectLayer { still_layer, moving_layer, layer_count };

struct BodyRecord {
    JPH::Body *body = nullptr;
    JPH::RefConst<JPH::Shape> shape; // As it was given, without the wrapper that moves its centre of mass.
    brunt_body_id id = {};
    brunt_vec3 center = {};
    uint32_t layers = 0, mask = 0;
    std::vector<uint32_t> ignored; // Body indices. Each pair is listed on both sides.
    std::vector<uint32_t> joints;
    bool is_adopted = false;
};

struct JointRecord {
    JPH::Ref<JPH::SixDOFConstraint> constraint;
    brunt_joint_def def = {};
    brunt_joint_load load = {};
};

// By Brunt's index. A body's user data is left at 0, since a host may read it as its own.
struct BodyRecords : std::vector<BodyRecord> {
    // NULL for a body of the host's that has not been adopted.
    const BodyRecord *find(const JPH::Body &body) const {
        uint32_t index = by_jolt_index[body.GetID().GetIndex()];
        return index == BRUNT_NONE ? nullptr : &(*this)[index];
    }
    std::vector<uint32_t> by_jolt_index;
};

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter {
    JPH::uint GetNumBroadPhaseLayers() const override;
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override;
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override {
        return "brunt";
    }
#endif
};

// A body's group id is its index.
struct PairFilter final : JPH::GroupFilter {
    explicit PairFilter(const BodyRecords &records);
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override;
    const BodyRecords &bodies;
};

// Jolt's workers write here, in any order. A host's own listener hears of everything too.
struct ContactLog final : JPH::ContactListener {
    ContactLog(const BodyRecords &records, uint32_t room);
    void OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
    void OnContactPersisted(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                            JPH::ContactSettings &settings) override;
    JPH::ValidateResult OnContactValidate(const JPH::Body &a, const JPH::Body &b, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult &result) override;
    void OnContactRemoved(const JPH::SubShapeIDPair &pair) override;
    void note(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold);
    JPH::ContactListener *host = nullptr;
    const BodyRecords &bodies;
    std::unique_ptr<brunt_contact[]> contacts;
    uint32_t capacity;
    std::atomic<uint32_t> count{0};
};

// The public members serve brunt_physics_backend. They may throw std::bad_alloc, which table.h catches.
class World : public Mortal {
  public:
    static World *create(void *user, const brunt_physics_def &def, brunt_error *error);
    ~World();

    bool add_shape(brunt_error *error, brunt_shape_id id, const brunt_shape_def *shape);
    void remove_shape(brunt_shape_id id);

    bool add_body(brunt_error *error, brunt_body_id id, const brunt_body_def *body, const brunt_body_state *state);
    bool adopt_body(brunt_error *error, brunt_body_id id, uint64_t native, brunt_body_def *described,
                    brunt_box *bounds);
    void remove_body(brunt_body_id id);
    void change_body(brunt_body_id id, const brunt_body_def *body);
    void get_state(brunt_body_id id, brunt_body_state *state);
    void set_state(brunt_body_id id, const brunt_body_state *state);
    void push(brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse);
    void ignore_pair(brunt_body_id a, brunt_body_id b, bool ignore);

    void add_joint(brunt_joint_id id, const brunt_joint_def *joint);
    void remove_joint(brunt_joint_id id);
    void change_joint(brunt_joint_id id, const brunt_joint_def *joint);
    void get_load(brunt_joint_id id, brunt_joint_load *load);

    void cast(const brunt_cast_def *query, brunt_cast_hit *hit);

    bool step(brunt_error *error, float seconds, uint32_t *contact_count);
    void get_contact(uint32_t index, brunt_contact *contact) const;
    void save(void *bytes, size_t capacity, size_t *size);
    bool restore(brunt_error *error, const void *bytes, size_t size);

  private:
    World(const brunt_physics_def &given, const brunt_jolt_host *host);
    void start_system();
    bool update(float seconds);
    JPH::ObjectLayer layer_for(brunt_body_kind kind) const;
    JPH::BodyInterface &interface();
    void wake(const JPH::Body &body);
    void wake_around(const JPH::Body &body);
    void reshape(BodyRecord &record, const JPH::Shape *shape, brunt_vec3 center);
    void note_insertion();
    void tidy_broad_phase(uint32_t allowed_insertions);
    JPH::Body &end_of(const brunt_joint_def &joint, int end);
    void build_constraint(JointRecord &joint, const JPH::Vec3 anchors[2]);
    void keep_body(Memory &memory, JPH::Body &body);
    void keep_joints(Memory &memory);
    void keep_joint(Memory &memory, JointRecord &joint);
    void keep_all(Memory &memory);
    void record_loads(float seconds);

    Jobs jobs;
    brunt_physics_def def;
    BodyRecords bodies;
    std::vector<JPH::RefConst<JPH::Shape>> shapes;
    Layers layers;
    JPH::ObjectLayerPairFilter any_layers;
    PairFilter pair_filter;
    ContactLog log;
    Scratch scratch;
    std::unique_ptr<JPH::PhysicsSystem> own_system; // Empty if the host has one.
    JPH::PhysicsSystem &system;
    JPH::ObjectLayer still = still_layer, moving = moving_layer;
    std::vector<JointRecord> joints;
    uint32_t insertions = 0; // Into the broad phase, since it was last rebuilt.
};

// The child or triangle that Jolt's path leads to.
uint32_t part_of(const BodyRecord &record, const JPH::SubShapeID &path);

void set_limits(JPH::SixDOFConstraint &constraint, const brunt_joint_def &def);
void set_drives(JPH::SixDOFConstraint &constraint, const brunt_joint_def &def);

// contact_cache.cpp. Checks the bytes of Jolt's own record of its contacts, and mends those that have gone stale.
bool vet_contact_cache(std::vector<uint8_t> &bytes, const JPH::PhysicsSystem &system, const BodyRecords &bodies);

inline JPH::Vec3 to_jolt(brunt_vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(brunt_quat q) {
    return {q.x, q.y, q.z, q.w};
}

inline brunt_vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline brunt_quat from_jolt(JPH::QuatArg q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

} // namespace brunt_jolt

#endif
