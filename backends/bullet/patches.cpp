#include "patches.h"

#include <algorithm>

namespace brunt_bullet {

constexpr double least_window_cosine = 0.5;
constexpr double depth_weight = 50; // A millimetre of depth counts for 5 cm along the patch.
constexpr double same_spot = 1e-4;  // m

// The corners and the normal of a face; or the point or segment of a round part, with a normal of zero.
static btVector3 face_along(const Placed &part, const btVector3 &way, Points &corners) {
    const Convex &convex = *part.convex;
    corners.clear();
    if (convex.faces.empty()) {
        for (const btVector3 &point : convex.points)
            corners.push_back(part.pose(point) + way * convex.radius);
        return {0, 0, 0};
    }
    const Face &best = *face_towards(part, way);
    for (int corner : best.corners)
        corners.push_back(part.pose(convex.points[corner]));
    return part.pose.getBasis() * best.normal;
}

static void cut(const Points &from, const btVector3 &origin, const btVector3 &inwards, Points &to) {
    to.clear();
    for (size_t i = 0; i < from.size(); i++) {
        const btVector3 &p = from[i], &q = from[(i + 1) % from.size()];
        double here = inwards.dot(p - origin), next = inwards.dot(q - origin);
        if (here >= 0)
            to.push_back(p);
        if ((here < 0) != (next < 0) && (from.size() > 2 || i == 0))
            to.push_back(p.lerp(q, here / (here - next)));
    }
}

void Clipper::clip(const Placed &a, const Placed &b, const btVector3 &normal, double lookahead, Spots &spots) {
    btVector3 facing = face_along(a, normal, window), other = face_along(b, -normal, shown), out = normal;
    bool is_swapped = -other.dot(normal) > facing.dot(normal);
    if (is_swapped) {
        window.swap(shown);
        facing = other;
        out = -normal;
    }
    if (facing.dot(out) < least_window_cosine)
        return;
    for (size_t i = 0; i < window.size(); i++) {
        cut(shown, window[i], out.cross(window[(i + 1) % window.size()] - window[i]), kept);
        shown.swap(kept);
    }
    for (const btVector3 &point : shown) {
        double distance = facing.dot(point - window[0]) / facing.dot(out);
        if (distance <= lookahead)
            spots.push_back({is_swapped ? point + normal * distance : point, distance});
    }
}

static btVector3 middle_of(const Spots &spots) {
    btVector3 low = spots[0].point, high = low;
    for (const Spot &spot : spots) {
        low.setMin(spot.point);
        high.setMax(spot.point);
    }
    return (low + high) / 2;
}

// The spots of a pair of parts lie together.
const Spot &central_spot(const Spots &spots) {
    const btVector3 middle = middle_of(spots);
    const Spot *best = spots.data();
    double least = BT_LARGE_FLOAT;
    for (size_t first = 0, end = 0; first < spots.size(); first = end) {
        btVector3 sum(0, 0, 0);
        double distance = BT_LARGE_FLOAT;
        for (; end < spots.size() && std::equal(spots[end].parts, spots[end].parts + 2, spots[first].parts); end++) {
            sum += spots[end].point;
            distance = std::min(distance, spots[end].distance);
        }
        double score = middle.distance(sum / double(end - first)) + depth_weight * distance;
        best = score < least ? &spots[first] : best;
        least = std::min(least, score);
    }
    return *best;
}

void prune(Spots &spots, const btVector3 &normal) {
    const btVector3 middle = middle_of(spots);
    size_t count = 0;
    auto take = [&](double least, auto score) {
        auto best = std::max_element(spots.begin() + long(count), spots.end(),
                                     [&](const Spot &a, const Spot &b) { return score(a) < score(b); });
        if (best != spots.end() && score(*best) > least)
            std::swap(spots[count++], *best);
    };
    take(-BT_LARGE_FLOAT, [&](const Spot &s) { return s.point.distance(middle) - depth_weight * s.distance; });
    take(same_spot, [&](const Spot &s) { return (s.point - spots[0].point).cross(normal).length(); });
    if (count == 2) {
        btVector3 side = (spots[1].point - spots[0].point).cross(normal).normalized();
        take(same_spot, [&](const Spot &s) { return side.dot(s.point - spots[0].point); });
        take(same_spot, [&](const Spot &s) { return -side.dot(s.point - spots[0].point); });
    }
    spots.resize(count);
}

} // namespace brunt_bullet
