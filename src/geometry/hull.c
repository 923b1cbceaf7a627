// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Which faces a new corner sees is decided exactly, so the result is
// truly convex, down to its thinnest triangle.
#include "geometry/hull.h"

#include "geometry/exact.h"

// Points go on a grid that is far finer than floats, where their differences are exact.
static const double GRID_REACH = 0x1p48;
// As a share of the largest coordinate: rounding to floats alone can lift a point of a flat face this far.
static const double FLOAT_NOISE = 0x1p-22;

// In grid units: bounds what rounding in a well-shaped face's normal does to a height, across the whole grid.
static const double NORMAL_DOUBT = 8;
// However much slack there is, a thin hull keeps all but this share of its thickness.
static const double SLACK_OF_THICKNESS = 0.04;

static void place_points(br_huller *h, const br_vec *points, uint32_t count) {
    double reach = 0;
    for (uint32_t i = 0; i < count; i++)
        reach = br_max(reach, br_largest(br_abs(points[i])));
    double scale = reach > 0 ? br_power_of_two_below(GRID_REACH / reach) : 0;
    h->least_height = FLOAT_NOISE * reach * scale;
    BR_RESIZE(h->arena, h->points, count);
    for (uint32_t i = 0; i < count; i++)
        h->points.at[i].at = br_round_vec(br_scale(points[i], scale));
}

static uint32_t add_face(br_huller *h, uint32_t a, uint32_t b, uint32_t c) {
    BR_RESERVE(h->arena, h->faces, 1);
    br_hull_face *face = &h->faces.at[h->faces.count];
    br_vec u = br_sub(h->points.at[b].at, h->points.at[a].at), v = br_sub(h->points.at[c].at, h->points.at[a].at);
    br_vec cross = br_cross(u, v);
    double square = br_dot(cross, cross), shrink = square > 0 ? 1 / sqrt(square) : 0;
    face->normal = br_scale(cross, shrink);
    face->doubt = NORMAL_DOUBT * (1 + (br_dot(u, u) + br_dot(v, v)) * shrink);
    face->offset = br_dot(face->normal, h->points.at[a].at);
    face->furthest_height = 0;
    face->points[0] = a;
    face->points[1] = b;
    face->points[2] = c;
    face->first_outside = BRUNT_NONE;
    face->gone = false;
    return h->faces.count++;
}

static bool sees_exactly(const br_huller *h, uint32_t face, uint32_t point) {
    const br_hull_point *p = h->points.at;
    const uint32_t *corners = h->faces.at[face].points;
    return br_side(p[corners[0]].at, p[corners[1]].at, p[corners[2]].at, p[point].at) > 0;
}

static inline bool sees(const br_huller *h, uint32_t face, uint32_t point) {
    const br_hull_face *f = &h->faces.at[face];
    double height = br_dot(f->normal, h->points.at[point].at) - f->offset;
    return fabs(height) > f->doubt ? height > 0 : sees_exactly(h, face, point);
}

// Gives the point to the face, from `first` on, that it is furthest in front of, if there is one.
static inline void assign(br_huller *h, uint32_t point, uint32_t first) {
    br_hull_point *p = &h->points.at[point];
    const br_vec at = p->at;
    double most = h->least_height;
    br_hull_face *face = NULL;
    for (br_hull_face *f = h->faces.at + first, *end = h->faces.at + h->faces.count; f < end; f++) {
        double above = br_dot(f->normal, at) - f->offset;
        face = above > most ? f : face;
        most = br_max(above, most);
    }
    if (!face)
        return;
    if (face->first_outside == BRUNT_NONE)
        BR_PUSH(h->arena, h->live, (uint32_t)(face - h->faces.at));
    p->next_outside = face->first_outside;
    face->first_outside = point;
    face->furthest = most > face->furthest_height ? point : face->furthest;
    face->furthest_height = br_max(most, face->furthest_height);
}

// Each of the four is the furthest from the point, line or plane of those before it.
static bool choose_tetrahedron(const br_huller *h, uint32_t chosen[4]) {
    br_vec origin = br_splat(0), line = origin, normal = origin;
    for (int k = 0; k < 4; k++) {
        double most = 0;
        for (uint32_t i = 0; i < h->points.count; i++) {
            br_vec p = br_sub(h->points.at[i].at, origin), off = k == 2 ? br_cross(p, line) : p;
            double distance = k == 3 ? fabs(br_dot(p, normal)) : br_dot(off, off);
            if (distance > most) {
                most = distance;
                chosen[k] = i;
            }
        }
        if (most == 0)
            return false;
        br_vec reach = br_sub(h->points.at[chosen[k]].at, origin);
        if (k == 0)
            origin = reach;
        else if (k == 1)
            line = reach;
        else if (k == 2)
            normal = br_cross(line, reach);
    }
    const br_hull_point *p = h->points.at;
    double side = br_side(p[chosen[0]].at, p[chosen[1]].at, p[chosen[2]].at, p[chosen[3]].at);
    if (side > 0)
        BR_SWAP(uint32_t, chosen[1], chosen[2]);
    return side != 0;
}

static void start_hull(br_huller *h, const uint32_t chosen[4], double slack) {
    static const uint8_t POINTS[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint8_t NEIGHBOURS[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (uint32_t f = 0; f < 4; f++) {
        add_face(h, chosen[POINTS[f][0]], chosen[POINTS[f][1]], chosen[POINTS[f][2]]);
        for (int k = 0; k < 3; k++)
            h->faces.at[f].neighbours[k] = NEIGHBOURS[f][k];
    }
    double length = br_length(br_sub(h->points.at[chosen[0]].at, h->points.at[chosen[1]].at));
    double thickness = h->faces.at[0].offset - br_dot(h->faces.at[0].normal, h->points.at[chosen[3]].at);
    h->least_height = br_max(h->least_height, br_min(slack * length, SLACK_OF_THICKNESS * thickness));
    for (uint32_t i = 0; i < h->points.count; i++)
        assign(h, i, 0);
}

static uint32_t most_urgent_face(br_huller *h) {
    uint32_t best = BRUNT_NONE, kept = 0;
    double most = 0;
    for (uint32_t i = 0, count = h->live.count; i < count; i++) {
        uint32_t f = h->live.at[i];
        double height = h->faces.at[f].furthest_height;
        h->live.at[kept] = f;
        kept += height > 0;
        best = height > most ? f : best;
        most = br_max(height, most);
    }
    h->live.count = kept;
    return best;
}

static void raise_face(br_huller *h, uint32_t from, uint32_t to, uint32_t apex, uint32_t outer) {
    uint32_t face = add_face(h, from, to, apex);
    br_hull_face *kept = &h->faces.at[outer];
    h->faces.at[face].neighbours[0] = outer;
    kept->neighbours[(kept->points[1] == to) + 2 * (kept->points[2] == to)] = face;
    h->points.at[from].new_face = face;
}

// Removes the faces that see the apex, and raises a cone to it from the horizon.
static void add_corner(br_huller *h, uint32_t seen) {
    uint32_t apex = h->faces.at[seen].furthest, first_new = h->faces.count;
    h->faces.at[seen].furthest_height = 0;
    if (!sees(h, seen, apex))
        return; // A sliver's normal misled the estimate.
    h->visible.count = 0;
    h->faces.at[seen].gone = true;
    BR_PUSH(h->arena, h->visible, seen);
    for (uint32_t i = 0; i < h->visible.count; i++) {
        for (int k = 0; k < 3; k++) {
            const br_hull_face *face = &h->faces.at[h->visible.at[i]];
            uint32_t next = face->neighbours[k];
            if (h->faces.at[next].gone)
                continue;
            if (sees(h, next, apex)) {
                h->faces.at[next].gone = true;
                h->faces.at[next].furthest_height = 0;
                BR_PUSH(h->arena, h->visible, next);
            } else {
                raise_face(h, face->points[k], face->points[k == 2 ? 0 : k + 1], apex, next);
            }
        }
    }
    for (uint32_t f = first_new; f < h->faces.count; f++) {
        uint32_t after = h->points.at[h->faces.at[f].points[1]].new_face;
        h->faces.at[f].neighbours[1] = after;
        h->faces.at[after].neighbours[2] = f;
    }
    for (uint32_t i = 0; i < h->visible.count; i++) {
        for (uint32_t point = h->faces.at[h->visible.at[i]].first_outside, next; point != BRUNT_NONE; point = next) {
            next = h->points.at[point].next_outside;
            if (point != apex)
                assign(h, point, first_new);
        }
    }
}

static void write_result(br_huller *h) {
    // `new_face` has done its work, and now numbers the corners.
    for (uint32_t i = 0; i < h->points.count; i++)
        h->points.at[i].new_face = BRUNT_NONE;
    for (uint32_t f = 0; f < h->faces.count; f++) {
        for (int k = 0; k < 3 && !h->faces.at[f].gone; k++) {
            uint32_t point = h->faces.at[f].points[k], *number = &h->points.at[point].new_face;
            if (*number == BRUNT_NONE) {
                *number = h->corners.count;
                BR_PUSH(h->arena, h->corners, point);
            }
            BR_PUSH(h->arena, h->triangles, *number);
        }
    }
}

void br_make_hull(br_huller *h, const br_vec *points, uint32_t count, uint32_t budget, double slack) {
    h->corners.count = h->triangles.count = h->faces.count = h->live.count = 0;
    place_points(h, points, count);
    uint32_t chosen[4] = {0};
    if (!choose_tetrahedron(h, chosen))
        return;
    start_hull(h, chosen, slack);
    for (uint32_t used = 4, face; used < budget && (face = most_urgent_face(h)) != BRUNT_NONE; used++)
        add_corner(h, face);
    write_result(h);
}
