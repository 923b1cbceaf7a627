// From two bodies that are near, to contacts for Brunt and manifolds for the solver.
#include "world.h"

namespace brunt_bullet {

constexpr double same_patch_cosine = 0.996; // 5 degrees
constexpr double on_edge = 1e-3;            // Of a triangle's height.
constexpr double least_slide = 0.1;         // m/s
constexpr double least_bounce = 1;          // m/s

static bool is_on_ridge(const Placed &triangle, uint32_t ridges, const btVector3 &point) {
    const Points &p = triangle.convex->points;
    const btVector3 &normal = triangle.convex->faces[0].normal, local = triangle.pose.invXform(point);
    for (int k = 0; k < 3; k++) {
        btVector3 inwards = normal.cross(p[(k + 1) % 3] - p[k]);
        if (ridges >> k & 1 && inwards.dot(local - p[k]) < on_edge * inwards.dot(p[(k + 2) % 3] - p[k]))
            return true;
    }
    return false;
}

// A mesh is always the second body.
void World::collide_parts(const Body &a, const Body &b, uint32_t first, uint32_t second) {
    Placed own = a.shape->part(first, a.pose, triangles[0]), other = b.shape->part(second, b.pose, triangles[1]);
    bool is_mesh = !b.shape->triangles.empty(), is_smoothed = false;
    btVector3 front = is_mesh ? b.pose.getBasis() * other.convex->faces[0].normal : btVector3(0, 0, 0);
    if (is_mesh && reach(own, front) - reach(own, -front) < 2 * reach(other, front))
        return;
    Gap gap = gap_between(own, other);
    if (gap.distance > lookahead())
        return;
    if (is_mesh && -front.dot(gap.normal) < same_patch_cosine)
        is_smoothed = !is_on_ridge(other, b.shape->triangles[second].ridges, gap.point);
    if (is_smoothed)
        gap.normal = -front;
    spots.clear();
    clipper.clip(own, other, gap.normal, lookahead(), spots);
    bool has_deepest = false;
    for (Spot &spot : spots) {
        spot.distance = std::max(spot.distance, gap.distance);
        has_deepest |= spot.distance < gap.distance + def.tolerance;
    }
    if (!has_deepest && !is_smoothed)
        spots.push_back({gap.point, gap.distance});
    if (spots.empty())
        return;
    size_t at = 0;
    while (at < patch_count && patches[at].normal.dot(gap.normal) < same_patch_cosine)
        at++;
    Patch &patch = slot(patches, uint32_t(at));
    if (at == patch_count || gap.distance < patch.distance) {
        patch.spots.resize(at == patch_count ? 0 : patch.spots.size());
        patch = {gap.normal, gap.distance, std::move(patch.spots)};
    }
    patch_count += at == patch_count;
    for (const Spot &spot : spots)
        patch.spots.push_back({spot.point, spot.distance, {first, second}});
}

static void hand_on(const btManifoldPoint &old, double share, btPersistentManifold &manifold) {
    btManifoldPoint *heir = &manifold.getContactPoint(0);
    for (int i = 1; i < manifold.getNumContacts(); i++)
        if (manifold.getContactPoint(i).m_positionWorldOnA.distance2(old.m_positionWorldOnA) <
            heir->m_positionWorldOnA.distance2(old.m_positionWorldOnA))
            heir = &manifold.getContactPoint(i);
    btVector3 grip = old.m_lateralFrictionDir1 * old.m_appliedImpulseLateral1 +
                     old.m_lateralFrictionDir2 * old.m_appliedImpulseLateral2;
    heir->m_appliedImpulse += share * old.m_appliedImpulse;
    heir->m_appliedImpulseLateral1 += share * grip.dot(heir->m_lateralFrictionDir1);
    heir->m_appliedImpulseLateral2 += share * grip.dot(heir->m_lateralFrictionDir2);
}

// Each of the last step's impulses goes to the nearest point. Which four are kept flickers, and no load may be lost by
// it.
void World::recall_impulses(uint64_t pair, btPersistentManifold &manifold) const {
    auto found = std::lower_bound(before.by_pair.begin(), before.by_pair.end(), std::pair(pair, 0u));
    for (; found != before.by_pair.end() && found->first == pair; ++found) {
        const btPersistentManifold &old = before.manifolds[found->second];
        if (old.getContactPoint(0).m_normalWorldOnB.dot(manifold.getContactPoint(0).m_normalWorldOnB) >
            same_patch_cosine)
            for (int i = 0; i < old.getNumContacts(); i++)
                hand_on(old.getContactPoint(i), now.seconds / before.seconds, manifold);
    }
}

static brunt_contact contact_of(const Body &a, const Body &b, const Patch &patch, const Spot &central) {
    btVector3 middle(0, 0, 0);
    for (const Spot &spot : patch.spots)
        middle += (spot.point - patch.normal * (spot.distance / 2)) / double(patch.spots.size());
    double radius = 0;
    for (const Spot &spot : patch.spots)
        radius = std::max(radius, spot.point.distance(middle));
    return {{a.id, b.id},           {central.parts[0], central.parts[1]},
            from_bullet(middle),    from_bullet(patch.normal),
            float(-patch.distance), float(patch.normal.dot(a.velocity_at(middle) - b.velocity_at(middle))),
            float(radius)};
}

// Each of the two directions is bounded by itself, so the first lies along any sliding.
static void aim_friction(btManifoldPoint &point, const btVector3 &slide) {
    btPlaneSpace1(point.m_normalWorldOnB, point.m_lateralFrictionDir1, point.m_lateralFrictionDir2);
    if (slide.length() > least_slide) {
        point.m_lateralFrictionDir1 = slide.normalized();
        point.m_lateralFrictionDir2 = point.m_normalWorldOnB.cross(point.m_lateralFrictionDir1);
    }
    point.m_contactPointFlags |= BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
}

// Bullet has no allowance for overlap and no cap on undoing it, so it is told of only the depth that it may undo.
void World::record_patch(const Body &a, const Body &b, Patch &patch) {
    const Spot central = central_spot(patch.spots);
    prune(patch.spots, patch.normal);
    uint64_t pair = uint64_t(a.id.index) << 32 | b.id.index;
    now.by_pair.emplace_back(pair, uint32_t(now.contacts.size()));
    now.contacts.push_back(contact_of(a, b, patch, central));
    btPersistentManifold &manifold = now.manifolds.emplace_back(a.rigid.get(), b.rigid.get(), 0, 0, BT_LARGE_FLOAT);
    for (const Spot &spot : patch.spots) {
        btVector3 middle = spot.point - patch.normal * (spot.distance / 2);
        btVector3 velocity = a.velocity_at(middle) - b.velocity_at(middle);
        double speed = patch.normal.dot(velocity);
        double bounce = speed > std::max(least_bounce, spot.distance / now.seconds)
                            ? std::max(a.def.restitution, b.def.restitution)
                            : 0;
        double depth = btClamped(-spot.distance - def.tolerance, 0.0, def.push_out * now.seconds / push_share);
        btManifoldPoint point(a.pose.invXform(middle), b.pose.invXform(middle), -patch.normal,
                              spot.distance > 0 && bounce == 0 ? spot.distance : -depth);
        point.m_positionWorldOnA = point.m_positionWorldOnB = middle;
        point.m_combinedFriction = std::sqrt(double(a.def.friction) * b.def.friction);
        point.m_combinedRestitution = bounce;
        aim_friction(point, velocity - patch.normal * speed);
        manifold.addManifoldPoint(point, true);
    }
    recall_impulses(pair, manifold);
}

bool World::collide(const Body &a, const Body &b) {
    bool is_mesh[] = {!a.shape->triangles.empty(), !b.shape->triangles.empty()};
    if (is_mesh[0] || (!is_mesh[1] && a.id.index > b.id.index))
        return collide(b, a);
    btTransform into_b = b.pose.inverseTimes(a.pose);
    btDbvtVolume around_b = grown(moved(b.shape->tree.m_root->volume, into_b.inverse()), lookahead());
    patch_count = 0;
    search(
        a.shape->tree.m_root, [&](const btDbvtVolume &box) { return Intersect(box, around_b); },
        [&](uint32_t first) {
            const Child &child = a.shape->children[first];
            btDbvtVolume around = grown(box_of({child.convex.get(), into_b * child.pose}), lookahead());
            search(
                b.shape->tree.m_root, [&](const btDbvtVolume &box) { return Intersect(box, around); },
                [&](uint32_t second) { collide_parts(a, b, first, second); });
        });
    for (size_t i = 0; i < patch_count; i++)
        record_patch(a, b, patches[i]);
    return patch_count > 0;
}

void World::get_contact(uint32_t index, brunt_contact *contact) const {
    *contact = now.contacts[index];
}

} // namespace brunt_bullet
