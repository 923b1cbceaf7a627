// The search of Gilbert, Johnson and Keerthi (1988), reduced to yes or no: the hulls overlap when a tetrahedron of
// differences between their points holds the origin.
#include "physics/overlap.h"

// Only hulls that graze each other take this many.
enum { MAX_ROUNDS = 48 };

typedef struct simplex {
    br_vec points[4]; // The newest comes first.
    int count;
    br_vec direction; // Towards the origin.
} simplex;

br_vec br_convex_support(const br_convex *hull, br_vec direction) {
    brunt_quat q = hull->pose.rotation;
    br_vec local = br_rotate((brunt_quat){-q.x, -q.y, -q.z, q.w}, direction);
    uint32_t best = 0;
    double best_reach = -INFINITY;
    for (uint32_t i = 0; i < hull->count; i++) {
        double reach = br_dot(br_widen(hull->points[i]), local);
        if (reach > best_reach) {
            best_reach = reach;
            best = i;
        }
    }
    return br_transform(hull->pose, br_scale(br_widen(hull->points[best]), hull->scale));
}

// Each of these keeps the feature that is nearest to the origin, knowing that the origin is not behind `a`.
static simplex from_segment(br_vec a, br_vec b) {
    br_vec ab = br_sub(b, a);
    if (br_dot(ab, a) >= 0)
        return (simplex){{a}, 1, br_scale(a, -1)};
    br_vec towards = br_cross(br_cross(a, ab), ab);
    return (simplex){{a, b}, 2, br_dot(towards, towards) > 0 ? towards : br_perpendicular(ab)};
}

static simplex from_triangle(br_vec a, br_vec b, br_vec c) {
    br_vec ab = br_sub(b, a), ac = br_sub(c, a), normal = br_cross(ab, ac);
    if (br_dot(br_cross(normal, ac), a) < 0)
        return br_dot(ac, a) < 0 ? from_segment(a, c) : from_segment(a, b);
    if (br_dot(br_cross(ab, normal), a) < 0)
        return from_segment(a, b);
    return br_dot(normal, a) <= 0 ? (simplex){{a, b, c}, 3, normal} : (simplex){{a, c, b}, 3, br_scale(normal, -1)};
}

// `base` faces `a`. A result of four points holds the origin.
static simplex from_tetrahedron(br_vec a, const br_vec base[3]) {
    for (int i = 0; i < 3; i++) {
        br_vec b = base[i], c = base[(i + 1) % 3];
        if (br_dot(br_area_vector(a, b, c), a) < 0)
            return from_triangle(a, b, c);
    }
    return (simplex){.count = 4};
}

static br_vec support_of_difference(const br_convex *a, const br_convex *b, br_vec direction) {
    return br_sub(br_convex_support(a, direction), br_convex_support(b, br_scale(direction, -1)));
}

bool br_convex_overlap(const br_convex *a, const br_convex *b) {
    br_vec first = support_of_difference(a, b, br_sub(br_widen(b->pose.position), br_widen(a->pose.position)));
    simplex s = {{first}, 1, br_scale(first, -1)};
    for (int round = 0; round < MAX_ROUNDS && s.count < 4; round++) {
        br_vec next = support_of_difference(a, b, s.direction);
        if (br_dot(next, s.direction) < 0)
            return false;
        s = s.count == 1   ? from_segment(next, s.points[0])
            : s.count == 2 ? from_triangle(next, s.points[0], s.points[1])
                           : from_tetrahedron(next, s.points);
    }
    return true;
}
