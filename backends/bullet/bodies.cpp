#include "world.h"

namespace brunt_bullet {

constexpr double max_speed = 2000; // m/s
constexpr double max_spin = 500;   // rad/s
constexpr double min_moment_share = 1e-6;
constexpr double leaf_margin = 0.05; // m. A body keeps its place in the tree until it has moved so far.

static void put(Body &body, const btVector3 &position, const btQuaternion &rotation) {
    body.rotation = rotation;
    body.pose = btTransform(rotation, position);
    body.rigid->setCenterOfMassTransform(body.pose * body.principal);
}

void displace(Body &body, const btVector3 &shift, const btVector3 &turn) {
    btQuaternion rotation = body.rotation;
    if (turn.length2() > 0)
        rotation = (btQuaternion(turn, turn.length()) * rotation).normalized();
    put(body, body.center() + shift - quatRotate(rotation, body.principal.getOrigin()), rotation);
}

static btVector3 capped(const btVector3 &v, double most) {
    return v.length2() > most * most ? v * (most / v.length()) : v;
}

void set_velocity(Body &body, const btVector3 &velocity, const btVector3 &spin) {
    double share = body.def.kind != BRUNT_BODY_STATIC;
    body.rigid->setLinearVelocity(capped(velocity, max_speed) * share);
    body.rigid->setAngularVelocity(capped(spin, max_spin) * share);
}

void wake(Body &body) {
    body.is_awake = body.def.kind != BRUNT_BODY_STATIC;
    body.still_time = 0;
    body.stillness = body.rigid->getCenterOfMassTransform();
}

bool can_collide(const Body &a, const Body &b) {
    if (&a == &b || !(a.is_dynamic() || b.is_dynamic()) || !(a.def.mask & b.def.layers) || !(b.def.mask & a.def.layers))
        return false;
    const Body &few = a.ignored.size() < b.ignored.size() ? a : b, &other = &few == &a ? b : a;
    return std::find(few.ignored.begin(), few.ignored.end(), other.id.index) == few.ignored.end();
}

// Bullet wants a diagonal inertia, and stops diagonalising at a fixed size, so that is done at unit size.
static void set_mass(Body &body) {
    const brunt_body_def &def = body.def;
    const float *m = def.inertia;
    btMatrix3x3 axes, inertia = m[0] > 0 ? btMatrix3x3(m[0], m[1], m[2], m[1], m[4], m[5], m[2], m[5], m[8])
                                         : body.shape->solid.inertia_for(def.mass);
    double trace = inertia[0][0] + inertia[1][1] + inertia[2][2];
    inertia = inertia * (1 / trace);
    inertia.diagonalize(axes, 1e-9, 32);
    btVector3 moments(inertia[0][0], inertia[1][1], inertia[2][2]);
    moments.setMax({min_moment_share, min_moment_share, min_moment_share});
    body.principal = btTransform(axes, to_bullet(def.center));
    body.rigid->setMassProps(body.is_dynamic() ? def.mass : 0, moments * (body.is_dynamic() ? trace : 0));
    body.rigid->setCollisionFlags(body.is_dynamic()                  ? 0
                                  : def.kind == BRUNT_BODY_KINEMATIC ? btCollisionObject::CF_KINEMATIC_OBJECT
                                                                     : btCollisionObject::CF_STATIC_OBJECT);
}

static void make_rigid(Body &body) {
    body.rigid = std::make_unique<btRigidBody>(0, nullptr, nullptr);
    body.rigid->setFlags(0); // No gyroscopic force.
    body.rigid->setWorldArrayIndex(int(body.id.index));
}

World *World::create(void *, const brunt_physics_def &def, brunt_error *) {
    auto world = std::make_unique<World>();
    world->def = def;
    make_rigid(world->fixed);
    world->fixed.principal.setIdentity();
    put(world->fixed, {0, 0, 0}, btQuaternion::getIdentity());
    return world.release();
}

bool World::add_shape(brunt_error *error, brunt_shape_id id, const brunt_shape_def *shape) {
    auto made = make_shape(*shape, shapes);
    slot(shapes, id.index) = made;
    return made || fail(error, BRUNT_ERROR_PHYSICS, "Bullet refused the shape: it is too thin.");
}

void World::remove_shape(brunt_shape_id id) {
    shapes[id.index] = nullptr;
}

void World::refit(Body &body) {
    body.box = moved(body.shape->tree.m_root->volume, body.pose);
    if (!body.leaf)
        body.leaf = add_leaf(tree, body.box, body.id.index);
    btDbvtVolume roomy = grown(body.box, leaf_margin);
    if (!body.leaf->volume.Contain(body.box) || !grown(roomy, leaf_margin).Contain(body.leaf->volume))
        tree.update(body.leaf, roomy);
}

// The tree's order goes with where its nodes lie in memory, which must not reach the simulation.
void World::find_near(const btDbvtVolume &box) {
    near.clear();
    search(
        tree.m_root, [&](const btDbvtVolume &other) { return Intersect(box, other); },
        [&](uint32_t index) {
            if (Intersect(box, bodies[index].box))
                near.push_back(index);
        });
    std::sort(near.begin(), near.end());
}

void World::wake_around(const Body &body) {
    find_near(grown(body.box, lookahead()));
    for (uint32_t index : near)
        if (!bodies[index].is_awake)
            wake(bodies[index]);
}

void World::add_body(brunt_body_id id, const brunt_body_def *given, const brunt_body_state *state) {
    Body &body = slot(bodies, id.index);
    body.id = id;
    body.def = *given;
    body.shape = shapes[given->shape.index];
    make_rigid(body);
    set_mass(body);
    set_state(id, state);
}

void World::remove_body(brunt_body_id id) {
    Body &body = bodies[id.index];
    for (uint32_t other : body.ignored)
        forget(bodies[other].ignored, id.index);
    wake_around(body);
    tree.remove(body.leaf);
    body = Body();
}

void World::change_body(brunt_body_id id, const brunt_body_def *given) {
    Body &body = bodies[id.index];
    if (given->kind == BRUNT_BODY_STATIC && body.def.kind == BRUNT_BODY_STATIC)
        wake_around(body); // It cannot wake, so what rests on it must.
    btVector3 velocity = body.velocity_at(body.pose(to_bullet(given->center)));
    body.def = *given;
    if (given->shape.generation)
        body.shape = shapes[given->shape.index];
    set_mass(body);
    put(body, body.pose.getOrigin(), body.rotation);
    set_velocity(body, velocity, body.rigid->getAngularVelocity());
    refit(body);
    wake(body);
}

void World::get_state(brunt_body_id id, brunt_body_state *state) {
    const Body &body = bodies[id.index];
    const btQuaternion &q = body.rotation;
    *state = {{from_bullet(body.pose.getOrigin()), {float(q.x()), float(q.y()), float(q.z()), float(q.w())}},
              from_bullet(body.rigid->getLinearVelocity()),
              from_bullet(body.rigid->getAngularVelocity()),
              body.is_awake};
}

void World::set_state(brunt_body_id id, const brunt_body_state *state) {
    Body &body = bodies[id.index];
    put(body, to_bullet(state->pose.position), to_bullet(state->pose.rotation));
    set_velocity(body, to_bullet(state->velocity), to_bullet(state->spin));
    refit(body);
    if (!state->awake)
        body.is_awake = false;
    else if (!body.is_awake)
        wake(body);
}

void World::push(brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse) {
    Body &body = bodies[id.index];
    if (!body.is_dynamic())
        return;
    body.rigid->applyCentralImpulse(to_bullet(impulse));
    body.rigid->applyTorqueImpulse(to_bullet(angular_impulse));
    set_velocity(body, body.rigid->getLinearVelocity(), body.rigid->getAngularVelocity());
    wake(body);
}

void World::ignore_pair(brunt_body_id a, brunt_body_id b, bool ignore) {
    for (auto [self, other] : {std::pair(a.index, b.index), std::pair(b.index, a.index)}) {
        forget(bodies[self].ignored, other);
        if (ignore)
            bodies[self].ignored.push_back(other);
        wake(bodies[self]);
    }
}

} // namespace brunt_bullet
