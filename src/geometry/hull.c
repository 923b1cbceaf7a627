// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on points snapped to a grid, where it needs no tolerances to be safe.
#include "geometry/hull.h"

// Differences have 16 bits and normals 33, so heights are exact.
static const double GRID_REACH = 0x1p15;
// In grid units. Snapping alone can lift a point of a flat face this far.
static const double LEAST_HEIGHT = 2;

static double height(const br_hull_face *face, br_vec point) {
    return br_dot(face->normal, point) - face->offset;
}

// Each axis is stretched to fill the grid, which keeps convexity and gives a thin piece its share of precision.
static void snap_points(br_huller *h, const br_vec *points, uint32_t count) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = br_bounds_add(bounds, points[i]);
    br_vec center = br_bounds_center(bounds), size = br_bounds_size(bounds);
    br_vec scale = {size.x > 0 ? 2 * GRID_REACH / size.x : 0, size.y > 0 ? 2 * GRID_REACH / size.y : 0,
                    size.z > 0 ? 2 * GRID_REACH / size.z : 0};
    BR_RESIZE(h->arena, h->points, count);
    for (uint32_t i = 0; i < count; i++) {
        br_vec p = br_sub(points[i], center);
        h->points.at[i].at = br_round_vec((br_vec){p.x * scale.x, p.y * scale.y, p.z * scale.z});
    }
}

static uint32_t add_face(br_huller *h, uint32_t a, uint32_t b, uint32_t c) {
    br_vec normal = br_area_vector(h->points.at[a].at, h->points.at[b].at, h->points.at[c].at);
    BR_PUSH(h->arena, h->faces,
            (br_hull_face){.normal = normal,
                           .offset = br_dot(normal, h->points.at[a].at),
                           .points = {a, b, c},
                           .first_outside = BRUNT_NONE});
    return h->faces.count - 1;
}

// Gives the point to the first face, from `first` on, that it is clearly in front of.
static void assign(br_huller *h, uint32_t point, uint32_t first) {
    br_hull_point *p = &h->points.at[point];
    for (br_hull_face *face = h->faces.at + first, *end = h->faces.at + h->faces.count; face < end; face++) {
        double above = height(face, p->at);
        if (above <= 0 || above * above <= LEAST_HEIGHT * LEAST_HEIGHT * br_dot(face->normal, face->normal))
            continue;
        p->next_outside = face->first_outside;
        face->first_outside = point;
        if (above > face->furthest_height) {
            face->furthest_height = above;
            face->furthest = point;
        }
        return;
    }
}

static void queue_faces(br_huller *h, uint32_t first) {
    for (uint32_t f = first; f < h->faces.count; f++) {
        br_hull_face *face = &h->faces.at[f];
        if (face->first_outside != BRUNT_NONE) {
            face->priority = face->furthest_height * face->furthest_height / br_dot(face->normal, face->normal);
            BR_PUSH(h->arena, h->live, f);
        }
    }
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
        else if (br_dot(reach, normal) > 0)
            BR_SWAP(uint32_t, chosen[1], chosen[2]);
    }
    return true;
}

static void start_hull(br_huller *h, const uint32_t chosen[4]) {
    static const uint8_t POINTS[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint8_t NEIGHBOURS[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (uint32_t f = 0; f < 4; f++) {
        add_face(h, chosen[POINTS[f][0]], chosen[POINTS[f][1]], chosen[POINTS[f][2]]);
        for (int k = 0; k < 3; k++)
            h->faces.at[f].neighbours[k] = NEIGHBOURS[f][k];
    }
    for (uint32_t i = 0; i < h->points.count; i++)
        assign(h, i, 0);
    queue_faces(h, 0);
}

static uint32_t most_urgent_face(br_huller *h) {
    uint32_t best = BRUNT_NONE, kept = 0;
    for (uint32_t i = 0; i < h->live.count; i++) {
        uint32_t f = h->live.at[i];
        if (h->faces.at[f].gone)
            continue;
        h->live.at[kept++] = f;
        if (best == BRUNT_NONE || h->faces.at[f].priority > h->faces.at[best].priority)
            best = f;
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
    h->visible.count = 0;
    h->faces.at[seen].gone = true;
    BR_PUSH(h->arena, h->visible, seen);
    for (uint32_t i = 0; i < h->visible.count; i++) {
        for (int k = 0; k < 3; k++) {
            const br_hull_face *face = &h->faces.at[h->visible.at[i]];
            uint32_t next = face->neighbours[k];
            if (h->faces.at[next].gone)
                continue;
            if (height(&h->faces.at[next], h->points.at[apex].at) > 0) {
                h->faces.at[next].gone = true;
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
    queue_faces(h, first_new);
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

void br_make_hull(br_huller *h, const br_vec *points, uint32_t count, uint32_t budget) {
    h->corners.count = h->triangles.count = h->faces.count = h->live.count = 0;
    snap_points(h, points, count);
    uint32_t chosen[4] = {0};
    if (!choose_tetrahedron(h, chosen))
        return;
    start_hull(h, chosen);
    for (uint32_t used = 4, face; used < budget && (face = most_urgent_face(h)) != BRUNT_NONE; used++)
        add_corner(h, face);
    write_result(h);
}
