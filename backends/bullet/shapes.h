// Every shape is a tree of convex parts: one, the children of a compound, or the triangles of a mesh.
#ifndef BR_BULLET_SHAPES_H
#define BR_BULLET_SHAPES_H

#include "convex.h"

#include "brunt/physics.h"

#include <memory>

namespace brunt_bullet {

inline btVector3 to_bullet(brunt_vec3 v) {
    return {v.x, v.y, v.z};
}

inline btQuaternion to_bullet(brunt_quat q) {
    return btQuaternion(q.x, q.y, q.z, q.w).normalized();
}

inline btTransform to_bullet(brunt_pose pose) {
    return btTransform(to_bullet(pose.rotation), to_bullet(pose.position));
}

inline brunt_vec3 from_bullet(const btVector3 &v) {
    return {float(v.x()), float(v.y()), float(v.z())};
}

inline btDbvtVolume grown(btDbvtVolume box, double by) {
    box.Expand({by, by, by});
    return box;
}

btDbvtVolume moved(const btDbvtVolume &box, const btTransform &pose);

// Whether the box, with `half` added to each side, is met within the first `most` of a ray.
bool is_crossed(const btDbvtVolume &box, const btVector3 &half, const btVector3 &start, const btVector3 &travel,
                double most);

// Calls `visit` with the index of each leaf whose box, like those above it, passes `test`.
template <typename Test, typename Visit> void search(const btDbvtNode *node, const Test &test, const Visit &visit) {
    for (; node && test(node->volume); node = node->childs[1]) {
        if (node->isleaf())
            return visit(uint32_t(node->dataAsInt));
        search(node->childs[0], test, visit);
    }
}

btDbvtNode *add_leaf(btDbvt &tree, const btDbvtVolume &box, uint32_t index);

struct Solid {
    double volume = 0;
    btVector3 first = {0, 0, 0};                      // The integral of position.
    btMatrix3x3 second = {0, 0, 0, 0, 0, 0, 0, 0, 0}; // That of its outer product.
    void add(const Solid &other, const btTransform &pose);
    btMatrix3x3 inertia_for(double mass) const; // About its own centre.
};

struct Child {
    std::shared_ptr<const Convex> convex;
    btTransform pose;
};

struct Triangle {
    uint32_t corners[3];
    uint32_t ridges; // Bit i: the edge from corner i juts out or is a rim. Nothing may catch on the others.
};

struct Shape {
    // `scratch` is where a triangle is made into a part.
    Placed part(uint32_t index, const btTransform &pose, Convex &scratch) const;

    std::vector<Child> children;
    Points vertices;
    std::vector<Triangle> triangles;
    btDbvt tree;
    Solid solid;
    double inner_radius = BT_LARGE_FLOAT; // Of its thinnest part.
};

using Shapes = std::vector<std::shared_ptr<const Shape>>;

// Empty if it has no thickness or no area.
std::shared_ptr<const Shape> make_shape(const brunt_shape_def &def, const Shapes &others);

} // namespace brunt_bullet

#endif
