// Bisection of longest edges, with Lawson's flips (1977) after each.
#include "geometry/refine.h"

#include "geometry/surface.h"

// Flips on a wall that is only nearly flat could go round for ever, so each point pays for this many.
enum { FLIPS_PER_POINT = 64 };
// The cosine of the angle within which two triangles count as one plane.
static const double FLAT = 0.9999;

static br_vec corner_at(const br_refiner *r, uint32_t half) {
    return r->points.at[r->corners.at[half]].at;
}

static void join(br_refiner *r, uint32_t half, uint32_t twin) {
    r->twins.at[half] = twin;
    if (twin != BRUNT_NONE)
        r->twins.at[twin] = half;
}

static void find_twins(br_refiner *r) {
    const uint32_t *corners = r->corners.at;
    BR_RESIZE(r->arena, r->twins, r->corners.count);
    BR_RESIZE(r->arena, r->next_out, r->corners.count);
    BR_RESIZE(r->arena, r->first_out, r->points.count);
    for (uint32_t p = 0; p < r->points.count; p++)
        r->first_out.at[p] = BRUNT_NONE;
    for (uint32_t half = 0; half < r->corners.count; half++) {
        uint32_t *link = &r->first_out.at[corners[br_next(half)]];
        while (*link != BRUNT_NONE && corners[br_next(*link)] != corners[half])
            link = &r->next_out.at[*link];
        join(r, half, *link);
        if (*link != BRUNT_NONE) {
            *link = r->next_out.at[*link];
        } else {
            r->next_out.at[half] = r->first_out.at[corners[half]];
            r->first_out.at[corners[half]] = half;
        }
    }
}

// The edge ab has c on its left and d on its right. It goes if the angles at those add up to over a half turn.
static bool should_flip(const br_refiner *r, br_vec a, br_vec b, br_vec c, br_vec d) {
    double at_c = br_dot(br_sub(a, c), br_sub(b, c)), at_d = br_dot(br_sub(a, d), br_sub(b, d));
    if (at_c >= 0 && at_d >= 0)
        return false;
    br_vec left = br_area_vector(a, b, c), right = br_area_vector(b, a, d);
    double left_size = br_length(left), right_size = br_length(right), blur = r->grain * br_length(br_sub(a, b));
    bool flat = br_min(left_size, right_size) < blur || br_dot(left, right) > FLAT * left_size * right_size;
    return flat && at_c * right_size + at_d * left_size < -blur * (fabs(at_c) + fabs(at_d));
}

static void flip_unchecked(br_refiner *r) {
    while (r->unchecked.count) {
        uint32_t ab = r->unchecked.at[--r->unchecked.count], ba = r->twins.at[ab];
        if (ba == BRUNT_NONE || !r->flips_left)
            continue;
        uint32_t bc = br_next(ab), ca = br_next(bc), ad = br_next(ba), db = br_next(ad), *corners = r->corners.at;
        if (corners[ca] == corners[db] ||
            !should_flip(r, corner_at(r, ab), corner_at(r, ba), corner_at(r, ca), corner_at(r, db)))
            continue;
        r->flips_left--;
        uint32_t beyond_ca = r->twins.at[ca], beyond_db = r->twins.at[db];
        corners[ab] = corners[db];
        corners[ba] = corners[ca];
        join(r, ab, beyond_db);
        join(r, ba, beyond_ca);
        join(r, ca, db);
        r->settled.at[ab / 3] = r->settled.at[ba / 3] = false;
        const uint32_t around[4] = {ab, bc, ba, ad};
        for (int k = 0; k < 4; k++)
            BR_PUSH(r->arena, r->unchecked, around[k]);
    }
}

// Makes (a, m, c) and (m, b, c) of the triangle (a, b, c). Returns the half-edge from m to b, which has no twin yet.
static uint32_t split_triangle(br_refiner *r, uint32_t ab, uint32_t middle) {
    uint32_t bc = br_next(ab), ca = br_next(bc), added = r->corners.count;
    const uint32_t corners[3] = {middle, r->corners.at[bc], r->corners.at[ca]};
    for (int k = 0; k < 3; k++) {
        BR_PUSH(r->arena, r->corners, corners[k]);
        BR_PUSH(r->arena, r->twins, BRUNT_NONE);
    }
    r->corners.at[bc] = middle;
    join(r, added + 1, r->twins.at[bc]);
    join(r, bc, added + 2);
    r->settled.at[ab / 3] = false;
    BR_PUSH(r->arena, r->settled, false);
    BR_PUSH(r->arena, r->unchecked, ca);
    BR_PUSH(r->arena, r->unchecked, added + 1);
    return added;
}

static br_vec halfway(br_vec a, br_vec b) {
    return br_scale(br_add(a, b), 0.5);
}

static bool split_if_wanted(br_refiner *r, uint32_t half) {
    const br_wall_point *a = &r->points.at[r->corners.at[half]], *b = &r->points.at[r->corners.at[br_next(half)]];
    double square = br_distance_squared(a->at, b->at);
    if (square <= r->longest * r->longest || !r->wanted(r->context, halfway(a->at, b->at), sqrt(square)))
        return false;
    br_wall_point middle = {halfway(a->at, b->at),
                            {halfway(a->moves[0], b->moves[0]), halfway(a->moves[1], b->moves[1])}};
    BR_PUSH(r->arena, r->points, middle);
    r->flips_left += FLIPS_PER_POINT;
    uint32_t twin = r->twins.at[half], onward = split_triangle(r, half, r->points.count - 1);
    if (twin != BRUNT_NONE) {
        join(r, half, split_triangle(r, twin, r->points.count - 1));
        join(r, twin, onward);
    }
    return true;
}

// Flips would move the border's half-edges about, so they wait until all are split.
static void split_border(br_refiner *r) {
    for (uint32_t half = 0; half < r->corners.count; half++)
        while (r->twins.at[half] == BRUNT_NONE && split_if_wanted(r, half))
            continue;
}

// BRUNT_NONE if it is on the border.
static uint32_t longest_edge(const br_refiner *r, uint32_t triangle) {
    uint32_t best = 3 * triangle;
    double most = 0;
    for (uint32_t half = 3 * triangle; half < 3 * triangle + 3; half++) {
        double square = br_distance_squared(corner_at(r, half), corner_at(r, br_next(half)));
        best = square > most ? half : best;
        most = br_max(most, square);
    }
    return r->twins.at[best] == BRUNT_NONE ? BRUNT_NONE : best;
}

// Each round leaves the triangles that it makes to the next, so that the points spread from coarse to fine.
static bool split_inside(br_refiner *r) {
    bool any = false;
    for (uint32_t t = 0, count = r->settled.count; t < count; t++) {
        if (r->settled.at[t])
            continue;
        uint32_t half = longest_edge(r, t);
        r->settled.at[t] = true;
        if (half != BRUNT_NONE && split_if_wanted(r, half)) {
            flip_unchecked(r);
            any = true;
        }
    }
    return any;
}

void br_refine_wall(br_refiner *r, bool border_only) {
    // Two or three rounds halve every edge, so this is far more than the grid's 24 bits can use.
    enum { MOST_ROUNDS = 100 };
    find_twins(r);
    BR_RESIZE(r->arena, r->settled, r->corners.count / 3);
    for (uint32_t t = 0; t < r->settled.count; t++)
        r->settled.at[t] = false;
    r->flips_left = (size_t)FLIPS_PER_POINT * r->points.count;
    split_border(r);
    r->unchecked.count = 0;
    if (border_only)
        return;
    for (uint32_t half = 0; half < r->corners.count; half++)
        if (half < r->twins.at[half])
            BR_PUSH(r->arena, r->unchecked, half);
    flip_unchecked(r);
    for (int round = 0; round < MOST_ROUNDS && split_inside(r); round++)
        continue;
}
