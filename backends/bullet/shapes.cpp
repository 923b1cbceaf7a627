#include "shapes.h"

#include "polyhedra.h"

#include <array>
#include <map>

namespace brunt_bullet {

constexpr double ridge_cosine = 0.996; // 5 degrees

btDbvtVolume moved(const btDbvtVolume &box, const btTransform &pose) {
    return btDbvtVolume::FromCE(pose(box.Center()), pose.getBasis().absolute() * box.Extents());
}

bool is_crossed(const btDbvtVolume &box, const btVector3 &half, const btVector3 &start, const btVector3 &travel,
                double most) {
    const btVector3 low = box.Mins() - half - start, high = box.Maxs() + half - start;
    double enter = 0, leave = most;
    for (int i = 0; i < 3; i++) {
        if (travel[i] == 0 && (low[i] > 0 || high[i] < 0))
            return false;
        if (travel[i] != 0) {
            enter = std::max(enter, (travel[i] > 0 ? low[i] : high[i]) / travel[i]);
            leave = std::min(leave, (travel[i] > 0 ? high[i] : low[i]) / travel[i]);
        }
    }
    return enter <= leave;
}

btDbvtNode *add_leaf(btDbvt &tree, const btDbvtVolume &box, uint32_t index) {
    btDbvtNode *leaf = tree.insert(box, nullptr);
    leaf->dataAsInt = int(index); // It shares its place with the first child. A leaf is known by having no second.
    return leaf;
}

static btMatrix3x3 outer(const btVector3 &a, const btVector3 &b) {
    return {b * a.x(), b * a.y(), b * a.z()};
}

void Solid::add(const Solid &other, const btTransform &pose) {
    const btVector3 shift = pose.getOrigin(), turned = pose.getBasis() * other.first;
    volume += other.volume;
    first += turned + shift * other.volume;
    second += pose.getBasis() * other.second * pose.getBasis().transpose() + outer(turned, shift) +
              outer(shift, turned) + outer(shift, shift) * other.volume;
}

btMatrix3x3 Solid::inertia_for(double mass) const {
    if (!(volume > 0))
        return btMatrix3x3::getIdentity() * mass; // A mesh, which is never dynamic.
    btMatrix3x3 spread = (second - outer(first, first / volume)) * (mass / volume);
    return btMatrix3x3::getIdentity() * (spread[0][0] + spread[1][1] + spread[2][2]) - spread;
}

static Solid solid_of_hull(const Convex &hull) {
    Solid solid;
    for (const Face &face : hull.faces)
        for (size_t i = 2; i < face.corners.size(); i++) {
            const btVector3 &a = hull.points[face.corners[0]], &b = hull.points[face.corners[i - 1]],
                            &c = hull.points[face.corners[i]], sum = a + b + c;
            double volume = a.triple(b, c) / 6;
            solid.volume += volume;
            solid.first += sum * (volume / 4);
            solid.second += (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (volume / 20);
        }
    return solid;
}

static Solid solid_of_capsule(double radius, double half) {
    double square = radius * radius, ball = 4 * SIMD_PI * square * radius / 3, tube = 2 * SIMD_PI * square * half;
    double across = ball * square / 5 + tube * square / 4;
    double along = ball * (square / 5 + half * half + 0.75 * half * radius) + tube * half * half / 3;
    return {ball + tube, {0, 0, 0}, {across, 0, 0, 0, along, 0, 0, 0, across}};
}

static void make_convex(Shape &shape, const brunt_shape_def &def) {
    auto convex = std::make_shared<Convex>();
    if (def.kind == BRUNT_SHAPE_SPHERE || def.kind == BRUNT_SHAPE_CAPSULE) {
        double half = def.kind == BRUNT_SHAPE_CAPSULE ? def.half_size.y : 0;
        convex->core = convex->points = half > 0 ? Points{{0, -half, 0}, {0, half, 0}} : Points{{0, 0, 0}};
        shape.inner_radius = convex->radius = def.radius;
        shape.solid = solid_of_capsule(def.radius, half);
    } else {
        (def.kind == BRUNT_SHAPE_BOX ? make_box : make_hull)(*convex, def);
        shape.solid = solid_of_hull(*convex);
        if (!(shape.solid.volume > 0))
            return;
        btVector3 center = shape.solid.first / shape.solid.volume;
        for (const Face &face : convex->faces)
            btSetMin(shape.inner_radius, btFabs(face.normal.dot(convex->points[face.corners[0]] - center)));
        if (def.kind == BRUNT_SHAPE_HULL) {
            merge_faces(*convex, shape.inner_radius);
            shrink_core(*convex, center, def.rounding);
        }
    }
    shape.children.push_back({convex, btTransform::getIdentity()});
}

static void make_compound(Shape &shape, const brunt_shape_def &def, const Shapes &others) {
    for (uint32_t i = 0; i < def.count; i++) {
        const Shape &child = *others[def.children[i].shape.index];
        shape.children.push_back({child.children[0].convex, to_bullet(def.children[i].pose)});
        shape.solid.add(child.solid, shape.children.back().pose);
        btSetMin(shape.inner_radius, child.inner_radius);
    }
}

static btVector3 area_of(const Shape &mesh, const Triangle &t) {
    const btVector3 &first = mesh.vertices[t.corners[0]];
    return (mesh.vertices[t.corners[1]] - first).cross(mesh.vertices[t.corners[2]] - first);
}

static void find_ridges(Shape &mesh) {
    std::map<std::pair<uint32_t, uint32_t>, btVector3> normals;
    for (const Triangle &t : mesh.triangles)
        for (int k = 0; k < 3 && area_of(mesh, t).length2() > 0; k++)
            normals[{t.corners[k], t.corners[(k + 1) % 3]}] = area_of(mesh, t).normalized();
    for (Triangle &t : mesh.triangles)
        for (int k = 0; k < 3 && area_of(mesh, t).length2() > 0; k++) {
            uint32_t from = t.corners[k], to = t.corners[(k + 1) % 3];
            auto other = normals.find({to, from});
            btVector3 own = area_of(mesh, t).normalized(), edge = mesh.vertices[to] - mesh.vertices[from];
            if (other == normals.end() ||
                (own.dot(other->second) < ridge_cosine && own.cross(other->second).dot(edge) >= 0))
                t.ridges |= 1u << k;
        }
}

// It is welded, so that a seam in the UVs is no rim.
static void make_mesh(Shape &shape, const brunt_mesh &mesh) {
    std::map<std::array<float, 3>, uint32_t> welded;
    shape.triangles.resize(mesh.triangle_count);
    for (uint32_t t = 0; t < mesh.triangle_count; t++) {
        btVector3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            const float *p = brunt_stream_at(mesh.positions, 3, mesh.indices ? mesh.indices[3 * t + k] : 3 * t + k);
            auto [place, is_new] = welded.insert({{p[0], p[1], p[2]}, uint32_t(shape.vertices.size())});
            corners[k] = {p[0], p[1], p[2]};
            if (is_new)
                shape.vertices.push_back(corners[k]);
            shape.triangles[t].corners[k] = place->second;
        }
        if (area_of(shape, shape.triangles[t]).length2() > 0)
            add_leaf(shape.tree, btDbvtVolume::FromPoints(corners, 3), t);
    }
    find_ridges(shape);
}

std::shared_ptr<const Shape> make_shape(const brunt_shape_def &def, const Shapes &others) {
    constexpr int leaves_paired_by_search = 4; // Bullet's own 128 take cubic time.
    auto shape = std::make_shared<Shape>();
    if (def.kind == BRUNT_SHAPE_MESH)
        make_mesh(*shape, *def.mesh);
    else if (def.kind == BRUNT_SHAPE_COMPOUND)
        make_compound(*shape, def, others);
    else
        make_convex(*shape, def);
    for (uint32_t i = 0; i < shape->children.size(); i++)
        add_leaf(shape->tree, box_of({shape->children[i].convex.get(), shape->children[i].pose}), i);
    shape->tree.optimizeTopDown(leaves_paired_by_search);
    return shape->tree.empty() ? nullptr : shape;
}

Placed Shape::part(uint32_t index, const btTransform &pose, Convex &scratch) const {
    if (triangles.empty())
        return {children[index].convex.get(), pose * children[index].pose};
    const Triangle &t = triangles[index];
    scratch.core = scratch.points = {vertices[t.corners[0]], vertices[t.corners[1]], vertices[t.corners[2]]};
    if (scratch.faces.empty())
        scratch.faces.push_back({{0, 0, 0}, {0, 1, 2}});
    scratch.faces[0].normal = area_of(*this, t).normalized();
    return {&scratch, pose};
}

} // namespace brunt_bullet
