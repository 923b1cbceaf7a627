// One convex part of a shape, and the questions that are asked of two.
#ifndef BR_BULLET_CONVEX_H
#define BR_BULLET_CONVEX_H

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>

#include <cstdint>
#include <vector>

namespace brunt_bullet {

using Points = std::vector<btVector3>;

struct Face {
    btVector3 normal;
    std::vector<int> corners; // Anticlockwise from outside.
};

// The hull of `points`, grown by `radius`. Bullet's GJK sees only `core`, which is a little smaller, so that resting
// bodies seldom need its slow search for the depth of an overlap.
struct Convex final : btConvexInternalShape {
    Convex();
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &way) const override;
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *ways, btVector3 *found,
                                                           int count) const override;
    void calculateLocalInertia(btScalar mass, btVector3 &inertia) const override;
    const char *getName() const override;

    Points points, core;
    std::vector<Face> faces; // A sphere and a capsule have none, and a triangle has one.
    double radius = 0;
};

struct Placed {
    const Convex *convex;
    btTransform pose;
};

struct Gap {
    double distance = 0;          // Negative for an overlap.
    btVector3 normal = {0, 1, 0}; // From the first into the second.
    btVector3 point = {0, 0, 0};  // On the second.
};

// How far the part reaches along a unit vector.
double reach(const Placed &part, const btVector3 &way);

// The face that looks most nearly along `way`, or NULL for a round part.
const Face *face_towards(const Placed &part, const btVector3 &way);

btDbvtVolume box_of(const Placed &part);

Gap gap_between(const Placed &a, const Placed &b);

// The share of `travel` after which one part meets `b`, or more than `most` if it does not by then.
double sweep(const Placed &from, const btVector3 &travel, const Placed &b, double most, Gap *at);

} // namespace brunt_bullet

#endif
