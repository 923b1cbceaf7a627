#include "world.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tuple>

namespace brunt_jolt {

// Hits this near to the best one are still looked at, so that ties do not go to whichever Jolt met first.
constexpr float tie_margin = 1e-4f;

namespace {

struct Visible final : JPH::BodyFilter {
    Visible(const BodyRecords &records, const brunt_cast_def &def) : bodies(records), query(def) {
    }

    bool ShouldCollideLocked(const JPH::Body &body) const override {
        const BodyRecord *record = bodies.find(body);
        return record && (record->layers & query.mask) &&
               !(query.skip.generation && query.skip.index == record->id.index);
    }

    const BodyRecords &bodies;
    const brunt_cast_def &query;
};

template <typename Collector> struct Nearest final : Collector {
    using Result = typename Collector::ResultType;

    explicit Nearest(const BodyRecords &records) : bodies(records) {
    }

    void OnBody(const JPH::Body &body) override {
        visiting = bodies.find(body);
    }

    void AddHit(const Result &result) override {
        uint32_t its_part = part_of(*visiting, result.mSubShapeID2);
        if (found &&
            std::tie(result.mFraction, visiting->id.index, its_part) >= std::tie(best.mFraction, found->id.index, part))
            return;
        best = result;
        found = visiting;
        part = its_part;
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), result.mFraction + tie_margin));
    }

    const BodyRecords &bodies;
    const BodyRecord *visiting = nullptr, *found = nullptr;
    Result best = {};
    uint32_t part = 0;
};

} // namespace

void World::cast(const brunt_cast_def *query, brunt_cast_hit *hit) {
    const JPH::NarrowPhaseQuery &narrow = system.GetNarrowPhaseQueryNoLock();
    JPH::Vec3 start = to_jolt(query->start.position), travel = to_jolt(query->travel);
    JPH::Vec3 backwards = -travel.NormalizedOr(-JPH::Vec3::sAxisY());
    Visible visible(bodies, *query);
    if (!query->shape.generation) {
        Nearest<JPH::CastRayCollector> nearest(bodies);
        narrow.CastRay(JPH::RRayCast(start, travel), JPH::RayCastSettings(), nearest, {}, {}, visible);
        if (!nearest.found)
            return;
        float fraction = nearest.best.mFraction;
        JPH::Vec3 point = start + travel * fraction;
        JPH::Vec3 normal = fraction > 0
                               ? nearest.found->body->GetWorldSpaceSurfaceNormal(nearest.best.mSubShapeID2, point)
                               : backwards;
        *hit = {nearest.found->id, nearest.part, fraction, from_jolt(point), from_jolt(normal)};
        return;
    }
    JPH::RShapeCast sweep = JPH::RShapeCast::sFromWorldTransform(
        shapes[query->shape.index], JPH::Vec3::sOne(),
        JPH::Mat44::sRotationTranslation(to_jolt(query->start.rotation), start), travel);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
    Nearest<JPH::CastShapeCollector> nearest(bodies);
    narrow.CastShape(sweep, settings, start, nearest, {}, {}, visible);
    if (nearest.found)
        *hit = {nearest.found->id, nearest.part, nearest.best.mFraction,
                from_jolt(start + nearest.best.mContactPointOn2),
                from_jolt((-nearest.best.mPenetrationAxis).NormalizedOr(backwards))};
}

} // namespace brunt_jolt
