// Rays, swept shapes, and the sweep that keeps a continuous body out of thin things.
#include "world.h"

namespace brunt_bullet {

constexpr double miss = BT_LARGE_FLOAT;
constexpr double box_slack = 1e-4;  // m
constexpr double swept_share = 0.3; // Of a continuous body's inner radius: it is swept when it moves further in a step.

static double shoot_triangle(const Convex &triangle, const btVector3 &start, const btVector3 &travel) {
    const Points &p = triangle.points;
    const btVector3 &normal = triangle.faces[0].normal;
    double share = normal.dot(p[0] - start) / normal.dot(travel);
    for (int k = 0; k < 3; k++)
        if (travel.triple(p[k] - start, p[(k + 1) % 3] - start) > 0)
            return miss;
    return share >= 0 ? share : miss;
}

// Flat faces are met exactly. Round parts are swept with a point.
static double shoot(const Placed &ray, const btVector3 &way, const Placed &part, double most, Gap *at) {
    const Convex &convex = *part.convex;
    if (convex.faces.empty())
        return sweep(ray, way, part, most, at);
    btVector3 start = part.pose.invXform(ray.pose.getOrigin()), travel = way * part.pose.getBasis();
    btVector3 normal = convex.faces[0].normal;
    double enter = convex.faces.size() == 1 ? shoot_triangle(convex, start, travel) : 0, leave = most;
    for (size_t i = 0; convex.faces.size() > 1 && i < convex.faces.size(); i++) {
        const Face &face = convex.faces[i];
        double height = face.normal.dot(start - convex.points[face.corners[0]]), closing = -face.normal.dot(travel);
        if (closing <= 0 && height > 0)
            return miss;
        if (closing < 0)
            leave = std::min(leave, height / closing);
        if (closing > 0 && height / closing > enter) {
            enter = height / closing;
            normal = face.normal;
        }
    }
    *at = {0, -(part.pose.getBasis() * normal), ray.pose.getOrigin() + way * enter};
    return enter <= leave ? enter : miss;
}

// Calls `meet` with each part of a body that the moving part's box crosses, but for triangles seen from behind.
template <typename Meet>
static void cross(const Placed &part, const btVector3 &travel, const Body &body, const double &most, Convex &scratch,
                  Meet meet) {
    btDbvtVolume own = grown(box_of({part.convex, body.pose.inverseTimes(part.pose)}), box_slack);
    btVector3 way = travel * body.pose.getBasis();
    search(
        body.shape->tree.m_root,
        [&](const btDbvtVolume &box) { return is_crossed(box, own.Extents(), own.Center(), way, most); },
        [&](uint32_t index) {
            Placed other = body.shape->part(index, body.pose, scratch);
            if (body.shape->triangles.empty() || other.convex->faces[0].normal.dot(way) < 0)
                meet(index, other);
        });
}

void World::cast(const brunt_cast_def *query, brunt_cast_hit *hit) {
    bool is_ray = !query->shape.generation;
    triangles[0].core = triangles[0].points = {{0, 0, 0}};
    Placed own = {is_ray ? &triangles[0] : shapes[query->shape.index]->children[0].convex.get(),
                  to_bullet(query->start)};
    btVector3 travel = to_bullet(query->travel);
    btDbvtVolume start = grown(box_of(own), box_slack);
    double best = 1;
    auto visit = [&](uint32_t index) {
        const Body &body = bodies[index];
        if (!(body.def.layers & query->mask) || (query->skip.generation && query->skip.index == index))
            return;
        cross(own, travel, body, best, triangles[1], [&](uint32_t part, const Placed &other) {
            Gap at;
            double share = (is_ray ? shoot : sweep)(own, travel, other, best + 1e-9, &at);
            if (!(share <= best) || (share == best && hit->body.generation &&
                                     std::pair(index, part) > std::pair(hit->body.index, hit->part)))
                return;
            if (is_ray && share == 0)
                at = {0, travel.fuzzyZero() ? btVector3(0, -1, 0) : travel.normalized(), own.pose.getOrigin()};
            best = share;
            *hit = {body.id, part, float(share), from_bullet(at.point), from_bullet(-at.normal)};
        });
    };
    search(
        tree.m_root,
        [&](const btDbvtVolume &box) { return is_crossed(box, start.Extents(), start.Center(), travel, best); }, visit);
}

// The body stops where it would first touch. What it is already near was the solver's to deal with.
void World::limit_travel(Body &body) {
    const btVector3 whole = body.rigid->getLinearVelocity() * now.seconds;
    if (!body.is_dynamic() || !body.def.continuous || whole.length() < swept_share * body.shape->inner_radius)
        return;
    btDbvtVolume path = body.box;
    path.SignedExpand(whole);
    find_near(grown(path, whole.length()));
    double best = 1;
    for (uint32_t index : near) {
        const Body &other = bodies[index];
        btVector3 carried = other.rigid->getLinearVelocity() * now.seconds, travel = whole - carried;
        if (!can_collide(body, other) || !is_crossed(other.box, body.box.Extents(), body.box.Center(), travel, best))
            continue;
        for (const Child &child : body.shape->children) {
            Placed own = {child.convex.get(), body.pose * child.pose};
            cross(own, travel, other, best, triangles[1], [&](uint32_t, const Placed &part) {
                Gap at;
                double share = sweep(own, travel, part, best, &at);
                if (share >= best || gap_between(own, part).distance <= lookahead())
                    return;
                best = share;
                body.obstacle = index;
                body.travel = other.is_dynamic() && other.def.continuous ? whole * share : carried + travel * share;
            });
        }
    }
}

} // namespace brunt_bullet
