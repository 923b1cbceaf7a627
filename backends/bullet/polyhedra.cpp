#include "polyhedra.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>

namespace brunt_bullet {

constexpr double least_shrink = 0.002, most_shrink = 0.25; // Of a core, as shares of its part's size.
constexpr double flatness = 1e-3, flat_share = 0.02;       // m, and of the inner radius

static btVector3 area_of(const Points &points, const std::vector<int> &corners) {
    btVector3 area(0, 0, 0);
    for (size_t i = 2; i < corners.size(); i++)
        area += (points[corners[i - 1]] - points[corners[0]]).cross(points[corners[i]] - points[corners[0]]);
    return area;
}

static void add_face(Convex &hull, std::vector<int> corners) {
    btVector3 area = area_of(hull.points, corners);
    if (area.length2() > 0)
        hull.faces.push_back({area.normalized(), std::move(corners)});
}

void make_box(Convex &box, const brunt_shape_def &def) {
    btVector3 half = to_bullet(def.half_size);
    double least = half[half.minAxis()], by = btClamped<double>(def.rounding, least * least_shrink, least / 2);
    for (int i = 0; i < 8; i++) {
        btVector3 signs(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        box.points.push_back(signs * half);
        box.core.push_back(signs * (half - btVector3(by, by, by)));
    }
    const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto &side : sides)
        add_face(box, {side, side + 4});
}

// Bullet finds the hull on a coarse grid, so only which points it joins is taken from it.
void make_hull(Convex &hull, const brunt_shape_def &def) {
    btConvexHullComputer found;
    found.compute(&def.points->x, sizeof *def.points, int(def.count), 0, 0);
    for (int i = 0; i < found.vertices.size(); i++)
        hull.points.push_back(to_bullet(def.points[found.original_vertex_index[i]]));
    for (int i = 0; i < found.faces.size(); i++) {
        std::vector<int> corners;
        const btConvexHullComputer::Edge *first = &found.edges[found.faces[i]];
        for (const auto *edge = first; corners.empty() || edge != first; edge = edge->getNextEdgeOfFace())
            corners.push_back(edge->getSourceVertex());
        add_face(hull, corners);
    }
}

void shrink_core(Convex &hull, const btVector3 &center, double rounding) {
    double furthest = 0;
    for (const btVector3 &point : hull.points)
        furthest = std::max(furthest, point.distance(center));
    for (const btVector3 &point : hull.points)
        hull.core.push_back(point.lerp(center, btClamped(2 * rounding / furthest, least_shrink, most_shrink)));
}

// The outline of some points as seen along a normal, by Andrew's two chains.
static std::vector<int> outline(const Points &points, std::vector<int> near, const btVector3 &normal) {
    btVector3 across, up;
    btPlaneSpace1(normal, across, up);
    auto place = [&](int i) { return std::pair(points[i].dot(across), points[i].dot(up)); };
    std::sort(near.begin(), near.end(), [&](int a, int b) { return place(a) < place(b); });
    std::vector<int> ring;
    for (int chain = 0; chain < 2; chain++) {
        size_t start = ring.size();
        for (int i : near) {
            while (ring.size() > start + 1 && normal.triple(points[ring.back()] - points[ring[ring.size() - 2]],
                                                            points[i] - points[ring.back()]) <= 0)
                ring.pop_back();
            ring.push_back(i);
        }
        ring.pop_back();
        std::reverse(near.begin(), near.end());
    }
    return ring;
}

void merge_faces(Convex &hull, double inner_radius) {
    const double slack = std::min(flatness, flat_share * inner_radius);
    std::vector<Face> found = std::move(hull.faces);
    hull.faces.clear();
    // The normals of the large ones are the surest.
    std::stable_sort(found.begin(), found.end(), [&](const Face &a, const Face &b) {
        return area_of(hull.points, a.corners).length2() > area_of(hull.points, b.corners).length2();
    });
    auto is_on = [&](const Face &face, int point) {
        return face.normal.dot(hull.points[face.corners[0]] - hull.points[point]) <= slack;
    };
    for (const Face &face : found) {
        if (std::any_of(hull.faces.begin(), hull.faces.end(), [&](const Face &made) {
                return std::all_of(face.corners.begin(), face.corners.end(), [&](int i) { return is_on(made, i); });
            }))
            continue;
        std::vector<int> near;
        for (int i = 0; i < int(hull.points.size()); i++)
            if (is_on(face, i))
                near.push_back(i);
        std::vector<int> ring =
            near.size() > face.corners.size() ? outline(hull.points, near, face.normal) : face.corners;
        hull.faces.push_back({face.normal, ring});
    }
}

} // namespace brunt_bullet
