// One step: who moves, whom they touch, the solve of each island, the move, and sleep.
#include "world.h"

#include <tuple>
#include <utility>

namespace brunt_bullet {

constexpr double sleep_time = 0.5;      // s
constexpr double still_distance = 0.02; // m, that any point may stray in that time
constexpr int mending_passes = 3;

void World::enlist(Body &body) {
    if (body.place != BRUNT_NONE)
        return;
    if (!body.is_awake)
        wake(body);
    body.place = uint32_t(moving.size());
    moving.push_back(body.id.index);
    islands.push_back(body.place);
}

uint32_t World::island_of(uint32_t place) {
    while (islands[place] != place)
        place = islands[place] = islands[islands[place]];
    return place;
}

void World::join(const Body &a, const Body &b) {
    if (a.is_dynamic() && b.is_dynamic())
        islands[island_of(b.place)] = island_of(a.place);
}

// Of two that move, the one that is earlier in the list deals with their pair.
void World::find_pairs(Body &body) {
    auto meet = [&](Body &other) {
        if (other.is_dynamic())
            enlist(other);
        join(body, other);
    };
    find_near(grown(body.box, lookahead()));
    for (uint32_t index : near)
        if (bodies[index].place > body.place && can_collide(body, bodies[index]) && collide(body, bodies[index]))
            meet(bodies[index]);
    for (uint32_t index : body.joints) {
        Body &other = end_of(joints[index], &end_of(joints[index], 0) == &body);
        if (other.place > body.place && (body.is_dynamic() || other.is_dynamic())) {
            meet(other);
            live_joints.push_back(index);
        }
    }
}

void World::solve_islands() {
    enum Kind : uint32_t { body_item, contact_item, joint_item };
    std::vector<std::tuple<uint32_t, Kind, uint32_t>> items;
    auto island = [&](const brunt_body_id *ids) {
        return island_of(bodies[ids[bodies[ids[1].index].is_dynamic()].index].place);
    };
    for (uint32_t index : moving)
        if (bodies[index].is_dynamic())
            items.emplace_back(island_of(bodies[index].place), body_item, index);
    for (uint32_t i = 0; i < now.contacts.size(); i++)
        items.emplace_back(island(now.contacts[i].bodies), contact_item, i);
    for (uint32_t index : live_joints)
        items.emplace_back(island(joints[index].def.bodies), joint_item, index);
    std::sort(items.begin(), items.end());
    Island &own = solver.island;
    for (size_t i = 0; i < items.size(); i++) {
        auto [name, kind, index] = items[i];
        if (kind == body_item)
            own.bodies.push_back(bodies[index].rigid.get());
        if (kind == contact_item)
            own.manifolds.push_back(&now.manifolds[index]);
        for (uint32_t row = kind == joint_item ? joints[index].first_row : 0;
             kind == joint_item && row < joints[index].end_row; row++)
            own.rows.push_back(&rows[row]);
        own.iterations =
            std::max({own.iterations, def.iterations, kind == joint_item ? joints[index].def.iterations : 0});
        if (i + 1 < items.size() && std::get<0>(items[i + 1]) == name)
            continue;
        if (kind != body_item)
            solver.solve(now.seconds);
        own.clear();
    }
}

// The solver may have pushed it out of an overlap.
static void follow_solver(Body &body) {
    set_velocity(body, body.rigid->getLinearVelocity(), body.rigid->getAngularVelocity());
    body.pose = body.rigid->getCenterOfMassTransform() * body.principal.inverse();
    body.rotation = body.rotation.nearest(body.pose.getRotation());
}

// A swept body has its collision in the step in which it arrives.
void World::strike(Body &body) {
    Body &other = bodies[std::exchange(body.obstacle, BRUNT_NONE)];
    other.obstacle = other.obstacle == body.id.index ? BRUNT_NONE : other.obstacle;
    size_t first = now.manifolds.size();
    if (!collide(body, other))
        return;
    for (size_t i = first; i < now.manifolds.size(); i++)
        solver.island.manifolds.push_back(&now.manifolds[i]);
    solver.island.iterations = def.iterations;
    solver.solve(now.seconds);
    solver.island.clear();
    now.by_pair.resize(now.by_pair.size() - (now.manifolds.size() - first)); // A blow is no start for the next step.
    for (Body *side : {&body, &other})
        if (side->is_dynamic()) {
            follow_solver(*side);
            side->rigid->updateInertiaTensor();
            wake(*side);
        }
}

void World::move() {
    for (uint32_t index : moving) {
        follow_solver(bodies[index]);
        bodies[index].travel = bodies[index].rigid->getLinearVelocity() * now.seconds;
    }
    for (uint32_t index : moving)
        limit_travel(bodies[index]);
    for (uint32_t index : moving)
        displace(bodies[index], bodies[index].travel, bodies[index].rigid->getAngularVelocity() * now.seconds);
    for (uint32_t index : moving)
        if (bodies[index].obstacle != BRUNT_NONE)
            strike(bodies[index]);
    for (int pass = 0; pass < mending_passes; pass++)
        for (uint32_t index : live_joints)
            mend(joints[index]);
    for (uint32_t index : moving)
        refit(bodies[index]);
}

static bool is_drowsy(Body &body, double seconds) {
    const btTransform &pose = body.rigid->getCenterOfMassTransform();
    double turn = 0, size = body.shape->tree.m_root->volume.Extents().length();
    for (int i = 0; i < 3; i++)
        turn = std::max(turn, pose.getBasis().getColumn(i).distance(body.stillness.getBasis().getColumn(i)));
    bool is_driven =
        !body.is_dynamic() && (!body.rigid->getLinearVelocity().isZero() || !body.rigid->getAngularVelocity().isZero());
    if (is_driven || pose.getOrigin().distance(body.stillness.getOrigin()) + turn * size > still_distance)
        wake(body);
    body.still_time += seconds;
    return body.def.can_sleep && body.still_time >= sleep_time;
}

// An island sleeps as one.
void World::put_to_sleep() {
    near.assign(moving.size(), false);
    for (uint32_t place = 0; place < moving.size(); place++)
        near[island_of(place)] |= !is_drowsy(bodies[moving[place]], now.seconds);
    for (uint32_t place = 0; place < moving.size(); place++) {
        Body &body = bodies[moving[place]];
        body.place = BRUNT_NONE;
        body.is_awake = near[island_of(place)];
        if (!body.is_awake)
            set_velocity(body, {0, 0, 0}, {0, 0, 0});
    }
}

static void accelerate(Body &body, const btVector3 &gravity, double seconds) {
    const brunt_body_def &def = body.def;
    btVector3 velocity = body.rigid->getLinearVelocity() + gravity * (def.gravity_scale * seconds);
    set_velocity(body, velocity * std::max(0.0, 1 - def.linear_damping * seconds),
                 body.rigid->getAngularVelocity() * std::max(0.0, 1 - def.angular_damping * seconds));
}

bool World::step(brunt_error *error, float seconds, uint32_t *contact_count) {
    std::swap(now, before);
    std::sort(before.by_pair.begin(), before.by_pair.end());
    now.contacts.clear();
    now.manifolds.clear();
    now.by_pair.clear();
    now.seconds = seconds;
    for (auto *list : {&moving, &islands, &live_joints})
        list->clear();
    rows.clear();
    for (Body &body : bodies) {
        if (body.is_awake)
            enlist(body);
        if (body.is_awake && body.is_dynamic())
            accelerate(body, to_bullet(def.gravity), seconds);
    }
    for (size_t place = 0; place < moving.size(); place++) // The list grows as sleepers are touched.
        find_pairs(bodies[moving[place]]);
    for (uint32_t index : live_joints)
        add_rows(joints[index], false);
    solve_islands();
    for (uint32_t index : live_joints)
        record_load(joints[index]);
    move();
    put_to_sleep();
    tree.optimizeIncremental(1 + int(moving.size() / 16));
    *contact_count = uint32_t(now.contacts.size());
    return *contact_count <= def.max_contacts || too_many_contacts(error);
}

} // namespace brunt_bullet
