#include "convex.h"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace brunt_bullet {

constexpr double touching = 1e-7; // m
constexpr double arrived = 1e-5;  // m
constexpr int most_advances = 32;

static const btVector3 &furthest(const Points &points, const btVector3 &way) {
    btScalar unused = 0;
    return points[size_t(std::max(0L, way.maxDot(points.data(), long(points.size()), unused)))];
}

Convex::Convex() {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = 0;
}

btVector3 Convex::localGetSupportingVertexWithoutMargin(const btVector3 &way) const {
    return furthest(core, way);
}

void Convex::batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *ways, btVector3 *found,
                                                               int count) const {
    for (int i = 0; i < count; i++)
        found[i] = furthest(core, ways[i]);
}

// Bullet's own is a diagonal guess from the box. Shape has the whole tensor.
void Convex::calculateLocalInertia(btScalar, btVector3 &inertia) const {
    inertia.setZero();
}

const char *Convex::getName() const {
    return "brunt";
}

double reach(const Placed &part, const btVector3 &way) {
    return part.pose(furthest(part.convex->points, way * part.pose.getBasis())).dot(way) + part.convex->radius;
}

const Face *face_towards(const Placed &part, const btVector3 &way) {
    const btVector3 local = way * part.pose.getBasis();
    const Face *best = nullptr;
    for (const Face &face : part.convex->faces)
        best = !best || face.normal.dot(local) > best->normal.dot(local) ? &face : best;
    return best;
}

static double distance_along(const Placed &a, const Placed &b, const btVector3 &normal) {
    return -reach(b, -normal) - reach(a, normal);
}

// Near an edge, the cores' normal can show an overlap where a face's shows that there is none.
static btVector3 best_normal(const Placed &a, const Placed &b, const btVector3 &normal) {
    btVector3 best = normal;
    double widest = distance_along(a, b, normal);
    for (int end = 0; end < 2 && widest < 0; end++) {
        const Placed &part = end ? b : a;
        const Face *face = face_towards(part, end ? -normal : normal);
        btVector3 other = face ? part.pose.getBasis() * (end ? -face->normal : face->normal) : normal;
        double distance = distance_along(a, b, other);
        best = distance > widest ? other : best;
        widest = std::max(widest, distance);
    }
    return best;
}

btDbvtVolume box_of(const Placed &part) {
    btVector3 low = part.pose(part.convex->points[0]), high = low;
    for (const btVector3 &point : part.convex->points) {
        low.setMin(part.pose(point));
        high.setMax(part.pose(point));
    }
    btVector3 radii = btVector3(1, 1, 1) * part.convex->radius;
    return btDbvtVolume::FromMM(low - radii, high + radii);
}

// The cores give the normal, and the whole parts the distance along it.
Gap gap_between(const Placed &a, const Placed &b) {
    btVector3 normal = b.pose(b.convex->core[0]) - a.pose(a.convex->core[0]);
    normal = normal.length() > touching ? normal.normalized() : btVector3(0, 1, 0);
    btVector3 guess = -normal * a.pose.getBasis(), point = b.pose(b.convex->core[0]);
    btGjkEpaSolver2::sResults found = {};
    if (btGjkEpaSolver2::Distance(a.convex, a.pose, b.convex, b.pose, guess, found) && found.distance > touching) {
        normal = (found.witnesses[1] - found.witnesses[0]).normalized();
        point = found.witnesses[1];
    } else if (btGjkEpaSolver2::Penetration(a.convex, a.pose, b.convex, b.pose, guess, found, false) &&
               found.normal.length2() > 0.5) {
        normal = -(a.pose.getBasis() * found.normal).normalized();
        point = found.witnesses[1];
    }
    normal = best_normal(a, b, normal);
    double near = -reach(b, -normal);
    return {near - reach(a, normal), normal, point + normal * (near - point.dot(normal))};
}

// Each advance goes as far as the plane between the two allows.
double sweep(const Placed &from, const btVector3 &travel, const Placed &b, double most, Gap *at) {
    Placed a = from;
    double share = 0;
    for (int i = 0; i < most_advances; i++) {
        *at = gap_between(a, b);
        if (at->distance < arrived)
            return share;
        double closing = at->normal.dot(travel);
        if (closing * (most - share) < at->distance)
            break;
        double advance = (at->distance - arrived / 2) / closing;
        a.pose.getOrigin() += travel * advance;
        share += advance;
    }
    return BT_LARGE_FLOAT;
}

} // namespace brunt_bullet
