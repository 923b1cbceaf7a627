#include "world.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace brunt_jolt {

using Result = JPH::Shape::ShapeResult;

// Jolt merges a hull's faces within a millimetre, which would flatten a small one.
constexpr float hull_tolerance_share = 0.002f;

static Result make_box(const brunt_shape_def &def) {
    JPH::Vec3 half_size = to_jolt(def.half_size);
    return JPH::BoxShapeSettings(half_size, std::min(def.rounding, half_size.ReduceMin() / 2)).Create();
}

static Result make_hull(const brunt_shape_def &def) {
    JPH::ConvexHullShapeSettings settings;
    JPH::AABox bounds;
    settings.mPoints.reserve(def.count);
    for (uint32_t i = 0; i < def.count; i++) {
        settings.mPoints.push_back(to_jolt(def.points[i]));
        bounds.Encapsulate(settings.mPoints.back());
    }
    settings.mHullTolerance = std::min(settings.mHullTolerance, hull_tolerance_share * bounds.GetSize().ReduceMax());
    settings.mMaxConvexRadius = settings.mMaxErrorConvexRadius = def.rounding;
    Result result = settings.Create();
    if (result.IsValid() && !(result.Get()->GetVolume() > 0 && result.Get()->GetInnerRadius() > 0))
        result.SetError("the hull is too thin.");
    return result;
}

static Result make_compound(const brunt_shape_def &def, const std::vector<JPH::RefConst<JPH::Shape>> &shapes) {
    JPH::StaticCompoundShapeSettings settings;
    for (uint32_t i = 0; i < def.count; i++) {
        const brunt_shape_child &child = def.children[i];
        settings.AddShape(to_jolt(child.pose.position), to_jolt(child.pose.rotation), shapes[child.shape.index], i);
    }
    return settings.Create();
}

// Loose triangles let Jolt weld the mesh itself, so that nothing catches on a seam in the UVs.
static Result make_mesh(const brunt_mesh &mesh) {
    JPH::TriangleList triangles(mesh.triangle_count);
    for (uint32_t t = 0; t < mesh.triangle_count; t++) {
        for (uint32_t k = 0; k < 3; k++) {
            const float *p = brunt_stream_at(mesh.positions, 3, mesh.indices ? mesh.indices[3 * t + k] : 3 * t + k);
            triangles[t].mV[k] = JPH::Float3(p[0], p[1], p[2]);
        }
        triangles[t].mUserData = t;
    }
    JPH::MeshShapeSettings settings(triangles);
    settings.mPerTriangleUserData = true;
    return settings.Create();
}

bool World::add_shape(brunt_error *error, brunt_shape_id id, const brunt_shape_def *shape) {
    Result result;
    switch (shape->kind) {
    case BRUNT_SHAPE_SPHERE:
        result = JPH::SphereShapeSettings(shape->radius).Create();
        break;
    case BRUNT_SHAPE_BOX:
        result = make_box(*shape);
        break;
    case BRUNT_SHAPE_CAPSULE:
        result = JPH::CapsuleShapeSettings(shape->half_size.y, shape->radius).Create();
        break;
    case BRUNT_SHAPE_HULL:
        result = make_hull(*shape);
        break;
    case BRUNT_SHAPE_COMPOUND:
        result = make_compound(*shape, shapes);
        break;
    case BRUNT_SHAPE_MESH:
        result = make_mesh(*shape->mesh);
        break;
    }
    if (!result.IsValid())
        return fail(error, BRUNT_ERROR_PHYSICS,
                    "Jolt refused the shape: ", result.HasError() ? result.GetError().c_str() : "its kind is unknown.");
    slot(shapes, id.index) = result.Get();
    return true;
}

void World::remove_shape(brunt_shape_id id) {
    shapes[id.index] = nullptr;
}

uint32_t part_of(const BodyRecord &record, const JPH::SubShapeID &path) {
    const JPH::Shape *shape = record.shape;
    if (record.is_adopted)
        return 0; // Its user data means what the host likes.
    if (shape->GetType() == JPH::EShapeType::Mesh)
        return static_cast<const JPH::MeshShape *>(shape)->GetTriangleUserData(path);
    if (shape->GetType() != JPH::EShapeType::Compound)
        return 0; // Jolt makes no compound of a single child.
    const auto *compound = static_cast<const JPH::CompoundShape *>(shape);
    JPH::SubShapeID rest;
    return compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(path, rest));
}

} // namespace brunt_jolt
