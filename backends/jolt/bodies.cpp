#include "world.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

namespace brunt_jolt {

constexpr float max_speed = 2000; // m/s
constexpr float max_spin = 500;   // rad/s

// Floats cannot resolve a principal moment that is a smaller share of their sum.
constexpr float min_moment_share = 1e-6f;

static JPH::EMotionType motion_type(brunt_body_kind kind) {
    return kind == BRUNT_BODY_STATIC      ? JPH::EMotionType::Static
           : kind == BRUNT_BODY_KINEMATIC ? JPH::EMotionType::Kinematic
                                          : JPH::EMotionType::Dynamic;
}

JPH::ObjectLayer World::layer_for(brunt_body_kind kind) const {
    return kind == BRUNT_BODY_STATIC ? still : moving;
}

static JPH::EMotionQuality quality(const brunt_body_def &def) {
    return def.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
}

// A new wrapper belongs to whichever reference takes it first.
static const JPH::Shape *centered(const JPH::Shape *shape, brunt_vec3 center) {
    JPH::Vec3 offset = to_jolt(center) - shape->GetCenterOfMass();
    return offset == JPH::Vec3::sZero() ? shape : new JPH::OffsetCenterOfMassShape(shape, offset);
}

static JPH::Mat44 inertia_of(const brunt_body_def &def, const JPH::Shape &shape) {
    const float *m = def.inertia;
    if (m[0] > 0)
        return {JPH::Vec4(m[0], m[1], m[2], 0), JPH::Vec4(m[1], m[4], m[5], 0), JPH::Vec4(m[2], m[5], m[8], 0),
                JPH::Vec4(0, 0, 0, 1)};
    JPH::MassProperties own = shape.GetMassProperties();
    if (!(own.mMass > 0))
        return JPH::Mat44::sScale(def.mass); // A mesh, which is never dynamic.
    own.ScaleToMass(def.mass);
    return own.mInertia;
}

// Jolt's own setter takes any small inertia for a mistake and swaps in that of a 1 m ball, so work at unit size.
static void set_mass(JPH::MotionProperties &motion, const brunt_body_def &def, const JPH::Shape &shape) {
    JPH::Mat44 inertia = inertia_of(def, shape);
    float trace = std::max(inertia(0, 0) + inertia(1, 1) + inertia(2, 2), FLT_MIN / min_moment_share);
    JPH::MassProperties unit;
    unit.mInertia = inertia * (1 / trace);
    unit.mInertia(3, 3) = 1;
    JPH::Mat44 axes;
    JPH::Vec3 moments;
    if (!unit.DecomposePrincipalMomentsOfInertia(axes, moments)) {
        axes = JPH::Mat44::sIdentity();
        moments = unit.mInertia.GetDiagonal3();
    }
    moments = JPH::Vec3::sMax(moments, JPH::Vec3::sReplicate(min_moment_share)) * trace;
    motion.SetInverseMass(1 / def.mass);
    motion.SetInverseInertia(moments.Reciprocal(), axes.GetQuaternion().Normalized());
}

// All that can be set without telling the rest of the system.
static void set_properties(BodyRecord &record, const brunt_body_def &def) {
    JPH::Body &body = *record.body;
    JPH::MotionProperties &motion = *body.GetMotionPropertiesUnchecked();
    record.layers = def.layers;
    record.mask = def.mask;
    body.SetFriction(def.friction);
    body.SetRestitution(def.restitution);
    body.SetAllowSleeping(def.can_sleep);
    motion.SetLinearDamping(def.linear_damping);
    motion.SetAngularDamping(def.angular_damping);
    motion.SetGravityFactor(def.gravity_scale);
    set_mass(motion, def, *record.shape);
}

static void set_velocity(JPH::Body &body, JPH::Vec3Arg velocity, JPH::Vec3Arg spin) {
    if (body.IsStatic())
        return;
    body.SetLinearVelocityClamped(velocity);
    body.SetAngularVelocityClamped(spin);
}

void World::wake(const JPH::Body &body) {
    if (!body.IsStatic())
        interface().ActivateBody(body.GetID());
}

// The broad phase reports in no fixed order, and its boxes may be stale and wide. Neither may reach the simulation.
void World::wake_around(const JPH::Body &body) {
    struct Sleepers final : JPH::CollideShapeBodyCollector {
        void AddHit(const JPH::BodyID &id) override {
            const JPH::Body *found = lookup->TryGetBody(id);
            if (!found->IsActive() && !found->IsStatic() && found->GetWorldSpaceBounds().Overlaps(box))
                ids.push_back(id);
        }
        const JPH::BodyLockInterfaceNoLock *lookup = nullptr;
        JPH::AABox box;
        std::vector<JPH::BodyID> ids;
    } sleepers;
    sleepers.lookup = &system.GetBodyLockInterfaceNoLock();
    sleepers.box = body.GetWorldSpaceBounds();
    sleepers.box.ExpandBy(JPH::Vec3::sReplicate(system.GetPhysicsSettings().mSpeculativeContactDistance));
    const JPH::SpecifiedBroadPhaseLayerFilter only_moving{JPH::BroadPhaseLayer(moving_layer)};
    const JPH::BroadPhaseLayerFilter any;
    system.GetBroadPhaseQuery().CollideAABox(sleepers.box, sleepers, own_system ? only_moving : any);
    std::sort(sleepers.ids.begin(), sleepers.ids.end());
    interface().ActivateBodies(sleepers.ids.data(), int(sleepers.ids.size()));
}

bool World::add_body(brunt_error *error, brunt_body_id id, const brunt_body_def *body, const brunt_body_state *state) {
    BodyRecord &record = slot(bodies, id.index);
    const JPH::Shape *shape = shapes[body->shape.index];
    JPH::BodyCreationSettings settings(centered(shape, body->center), to_jolt(state->pose.position),
                                       to_jolt(state->pose.rotation), motion_type(body->kind), layer_for(body->kind));
    settings.mCollisionGroup = JPH::CollisionGroup(&pair_filter, id.index, 0);
    settings.mAllowDynamicOrKinematic = true;
    settings.mMotionQuality = quality(*body);
    settings.mMaxLinearVelocity = max_speed;
    settings.mMaxAngularVelocity = max_spin;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
    // Jolt orders its work by these ids, so they follow from Brunt's, which a restore brings back.
    JPH::BodyID own_id(id.index, JPH::uint8(id.generation / 2 + 1));
    record.body = own_system ? interface().CreateBodyWithID(own_id, settings) : interface().CreateBody(settings);
    if (!record.body)
        return fail(error, BRUNT_ERROR_PHYSICS, "Jolt has no room for another body. Raise max_bodies.");
    bodies.by_jolt_index[record.body->GetID().GetIndex()] = id.index;
    record.id = id;
    record.shape = shape;
    record.center = body->center;
    set_properties(record, *body);
    set_velocity(*record.body, to_jolt(state->velocity), to_jolt(state->spin));
    interface().AddBody(record.body->GetID(),
                        state->awake ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    note_insertion();
    return true;
}

static void describe(const JPH::Body &body, brunt_body_def &def) {
    def.kind = body.IsDynamic() ? BRUNT_BODY_DYNAMIC : body.IsKinematic() ? BRUNT_BODY_KINEMATIC : BRUNT_BODY_STATIC;
    def.center = from_jolt(body.GetShape()->GetCenterOfMass());
    def.friction = body.GetFriction();
    const JPH::MotionProperties *motion = body.IsDynamic() ? body.GetMotionProperties() : nullptr;
    if (!motion || !(motion->GetInverseMass() > 0))
        return;
    def.mass = 1 / motion->GetInverseMass();
    if (!(motion->GetInverseInertiaDiagonal().ReduceMin() > 0))
        return;
    JPH::Mat44 inertia = motion->GetLocalSpaceInverseInertia().Inversed3x3();
    for (JPH::uint i = 0; i < 9; i++)
        def.inertia[i] = inertia(i / 3, i % 3);
}

bool World::adopt_body(brunt_error *error, brunt_body_id id, uint64_t native, brunt_body_def *described,
                       brunt_box *bounds) {
    JPH::Body *body = native < JPH::BodyID::cBroadPhaseBit
                          ? system.GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(uint32_t(native)))
                          : nullptr;
    if (!body || !body->IsRigidBody() || !body->IsInBroadPhase() || bodies.find(*body))
        return fail(error, BRUNT_ERROR_ARGUMENT,
                    "Jolt has no such rigid body, or Brunt knows it already. Add it to the system, and adopt it once.");
    describe(*body, *described);
    JPH::AABox box = body->GetShape()->GetLocalBounds();
    box.Translate(to_jolt(described->center));
    *bounds = {from_jolt(box.mMin), from_jolt(box.mMax)};
    slot(bodies, id.index) = {body, body->GetShape(), id, described->center, described->layers, UINT32_MAX, {}, {},
                              true};
    bodies.by_jolt_index[body->GetID().GetIndex()] = id.index;
    return true;
}

void World::remove_body(brunt_body_id id) {
    BodyRecord &record = bodies[id.index];
    for (uint32_t other : record.ignored)
        forget(bodies[other].ignored, id.index);
    wake_around(*record.body);
    JPH::BodyID jolt_id = record.body->GetID();
    bodies.by_jolt_index[jolt_id.GetIndex()] = BRUNT_NONE;
    if (!record.is_adopted) {
        interface().RemoveBody(jolt_id);
        interface().DestroyBody(jolt_id);
    }
    record = BodyRecord();
}

// Jolt keeps velocities and joint anchors relative to the centre of mass, and corrects neither when that moves.
void World::reshape(BodyRecord &record, const JPH::Shape *shape, brunt_vec3 center) {
    JPH::Body &body = *record.body;
    JPH::Vec3 before = body.GetShape()->GetCenterOfMass();
    record.shape = shape;
    record.center = center;
    interface().SetShape(body.GetID(), centered(shape, center), false, JPH::EActivation::DontActivate);
    JPH::Vec3 shift = body.GetShape()->GetCenterOfMass() - before, spin = body.GetAngularVelocity();
    set_velocity(body, body.GetLinearVelocity() + spin.Cross(body.GetRotation() * shift), spin);
    for (uint32_t joint : record.joints)
        joints[joint].constraint->NotifyShapeChanged(body.GetID(), shift);
}

void World::change_body(brunt_body_id id, const brunt_body_def *body) {
    BodyRecord &record = bodies[id.index];
    JPH::BodyID jolt_id = record.body->GetID();
    const JPH::Shape *shape = body->shape.generation ? shapes[body->shape.index] : record.shape;
    if (body->kind == BRUNT_BODY_STATIC && record.body->IsStatic())
        wake_around(*record.body); // It cannot wake, so what rests on it must.
    if (shape != record.shape || to_jolt(body->center) != to_jolt(record.center))
        reshape(record, shape, body->center);
    set_properties(record, *body);
    interface().SetMotionType(jolt_id, motion_type(body->kind), JPH::EActivation::DontActivate);
    interface().SetMotionQuality(jolt_id, quality(*body));
    if (record.body->GetObjectLayer() != layer_for(body->kind)) {
        interface().SetObjectLayer(jolt_id, layer_for(body->kind));
        note_insertion();
    }
    wake(*record.body);
}

void World::get_state(brunt_body_id id, brunt_body_state *state) {
    const JPH::Body &body = *bodies[id.index].body;
    state->pose = {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
    state->velocity = from_jolt(body.GetLinearVelocity());
    state->spin = from_jolt(body.GetAngularVelocity());
    state->awake = body.IsActive();
}

void World::set_state(brunt_body_id id, const brunt_body_state *state) {
    JPH::Body &body = *bodies[id.index].body;
    JPH::Vec3 position = to_jolt(state->pose.position);
    JPH::Quat rotation = to_jolt(state->pose.rotation);
    if (position != body.GetPosition() || rotation != body.GetRotation())
        interface().SetPositionAndRotation(body.GetID(), position, rotation, JPH::EActivation::DontActivate);
    set_velocity(body, to_jolt(state->velocity), to_jolt(state->spin));
    if (!state->awake)
        interface().DeactivateBody(body.GetID());
    else if (!body.IsActive())
        wake(body);
}

void World::push(brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse) {
    JPH::Body &body = *bodies[id.index].body;
    if (!body.IsDynamic())
        return;
    body.AddImpulse(to_jolt(impulse));
    body.AddAngularImpulse(to_jolt(angular_impulse));
    wake(body);
}

void World::ignore_pair(brunt_body_id a, brunt_body_id b, bool ignore) {
    for (auto [self, other] : {std::pair(a.index, b.index), std::pair(b.index, a.index)}) {
        forget(bodies[self].ignored, other);
        if (ignore)
            bodies[self].ignored.push_back(other);
        wake(*bodies[self].body);
    }
}

} // namespace brunt_jolt
