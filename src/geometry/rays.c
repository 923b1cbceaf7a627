#include "geometry/rays.h"

// In grains.
static const double BOX_PADDING = 12;

br_bvh br_triangle_bvh(br_arena *arena, const br_surface *s) {
    brunt_box *boxes = BR_NEW(arena, brunt_box, s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        const br_triangle *t = &s->triangles.at[i];
        br_bounds b = {br_corner(s, t, 0), br_corner(s, t, 0)};
        b = br_bounds_add(br_bounds_add(b, br_corner(s, t, 1)), br_corner(s, t, 2));
        boxes[i] = br_box_of(br_bounds_pad(b, BOX_PADDING * s->grain));
    }
    br_bvh bvh = br_bvh_build(arena, boxes, s->triangles.count);
    br_free(arena, boxes);
    return bvh;
}

bool br_ray_meets(br_vec origin, br_vec direction, br_vec a, br_vec b, br_vec c, br_hit *hit) {
    a = br_sub(a, origin);
    b = br_sub(b, origin);
    c = br_sub(c, origin);
    // Neighbours compute opposite values for the edge that they share, so no ray slips between them.
    double u = br_dot(direction, br_cross(b, c)), v = br_dot(direction, br_cross(c, a));
    double w = br_dot(direction, br_cross(a, b)), sum = u + v + w;
    if ((u > 0) != (v > 0) || (v > 0) != (w > 0) || sum == 0)
        return false;
    hit->distance = (u * br_dot(a, direction) + v * br_dot(b, direction) + w * br_dot(c, direction)) / sum;
    hit->crossing = sum > 0 ? 1 : -1;
    return hit->distance > 0;
}

typedef struct tracer {
    const br_surface *surface;
    br_vec origin, direction;
    br_hit_fn *visit;
    void *context;
} tracer;

static double test_triangle(void *context, uint32_t triangle, double reach) {
    const tracer *ray = context;
    const br_surface *s = ray->surface;
    const br_triangle *t = &s->triangles.at[triangle];
    br_hit hit = {.triangle = triangle};
    if (br_ray_meets(ray->origin, ray->direction, br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2), &hit) &&
        hit.distance < reach)
        return ray->visit(ray->context, hit, reach);
    return reach;
}

void br_trace(const br_surface *s, const br_bvh *bvh, br_vec origin, br_vec direction, br_hit_fn *visit,
              void *context) {
    br_bvh_cast(bvh, origin, direction, INFINITY, test_triangle, &(tracer){s, origin, direction, visit, context});
}

typedef struct nearest {
    const br_surface *surface;
    uint16_t ignored;
    br_hit hit;
} nearest;

static double keep_nearest(void *context, br_hit hit, double reach) {
    nearest *found = context;
    if (found->surface->triangles.at[hit.triangle].flags & found->ignored)
        return reach;
    found->hit = hit;
    return hit.distance;
}

br_hit br_first_hit(const br_surface *s, const br_bvh *bvh, br_vec origin, br_vec direction, uint16_t ignored) {
    nearest found = {s, ignored, {.triangle = BRUNT_NONE}};
    br_trace(s, bvh, origin, direction, keep_nearest, &found);
    return found.hit;
}

bool br_meets_segment(const br_surface *s, const br_bvh *bvh, br_vec from, br_vec to) {
    nearest found = {s, 0, {.triangle = BRUNT_NONE}};
    tracer ray = {s, from, br_unit(br_sub(to, from)), keep_nearest, &found};
    br_bvh_cast(bvh, from, ray.direction, br_length(br_sub(to, from)), test_triangle, &ray);
    return found.hit.triangle != BRUNT_NONE;
}

static double count_crossing(void *context, br_hit hit, double reach) {
    *(int *)context += hit.crossing;
    return reach;
}

// All the crossings are counted, since the nearest may be one of two faces that touch.
bool br_is_in_solid(const br_surface *s, const br_bvh *bvh, br_vec point) {
    int winding = 0;
    br_trace(s, bvh, point, BR_OFF_EVERY_AXIS, count_crossing, &winding);
    return winding > 0;
}

bool br_box_meets_solid(const br_surface *s, const br_bvh *bvh, br_bounds box) {
    return br_bvh_meets(bvh, br_box_of(box)) || br_is_in_solid(s, bvh, br_bounds_center(box));
}

static br_vec nearest_on_segment(br_vec p, br_vec a, br_vec b) {
    double square = br_distance_squared(a, b), along = br_dot(br_sub(p, a), br_sub(b, a));
    return along <= 0 ? a : along >= square ? b : br_lerp(a, b, along / square);
}

static br_vec nearer_of(br_vec p, br_vec a, br_vec b) {
    return br_distance_squared(p, a) <= br_distance_squared(p, b) ? a : b;
}

// The weights of p's foot on the plane, times `whole`, say which edges can hold the nearest point.
br_vec br_nearest_on_triangle(br_vec p, br_vec a, br_vec b, br_vec c) {
    br_vec u = br_sub(b, a), v = br_sub(c, a), w = br_sub(p, a);
    double uu = br_dot(u, u), uv = br_dot(u, v), vv = br_dot(v, v), wu = br_dot(w, u), wv = br_dot(w, v);
    double whole = uu * vv - uv * uv, of_b = vv * wu - uv * wv, of_c = uu * wv - uv * wu;
    if (whole <= 1e-14 * uu * vv)
        return nearer_of(p, nearest_on_segment(p, a, uu > vv ? b : c), nearest_on_segment(p, b, c));
    if (of_b + of_c > whole)
        return of_b >= 0 && of_c >= 0
                   ? nearest_on_segment(p, b, c)
                   : nearer_of(p, nearest_on_segment(p, b, c), nearest_on_segment(p, a, of_b < 0 ? c : b));
    if (of_b < 0 && of_c < 0)
        return nearer_of(p, nearest_on_segment(p, a, b), nearest_on_segment(p, a, c));
    if (of_b < 0 || of_c < 0)
        return nearest_on_segment(p, a, of_b < 0 ? c : b);
    return br_add_scaled(br_add_scaled(a, u, of_b / whole), v, of_c / whole);
}

typedef struct near_search {
    const br_surface *surface;
    br_vec point;
    br_hit hit;
} near_search;

static double keep_if_nearer(void *context, uint32_t triangle, double reach) {
    near_search *search = context;
    const br_surface *s = search->surface;
    const br_triangle *t = &s->triangles.at[triangle];
    br_vec on = br_nearest_on_triangle(search->point, br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2));
    double square = br_distance_squared(on, search->point);
    if (square < reach * reach)
        search->hit = (br_hit){triangle, sqrt(square)};
    return search->hit.distance;
}

br_hit br_nearest_triangle(const br_surface *s, const br_bvh *bvh, br_vec point, double reach) {
    near_search search = {s, point, {BRUNT_NONE, reach}};
    br_bvh_visit_near(bvh, point, reach, keep_if_nearer, &search);
    return search.hit;
}

br_sample br_sample_triangle(const br_surface *s, const br_triangle *t, br_random *random) {
    double u = br_random_unit(random), v = br_random_unit(random);
    br_vec weights = u + v > 1 ? (br_vec){u + v - 1, 1 - u, 1 - v} : (br_vec){1 - u - v, u, v};
    return (br_sample){br_blend_points(s, t, weights), br_unit(br_triangle_vector(s, t))};
}

uint32_t br_scatter(const br_surface *s, const uint32_t *triangles, uint32_t triangle_count, br_random *random,
                    br_sample *samples, uint32_t count) {
    double total = 0, passed = 0, phase = br_random_unit(random);
    for (uint32_t i = 0; i < triangle_count; i++)
        total += br_triangle_area(s, &s->triangles.at[triangles ? triangles[i] : i]);
    uint32_t made = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        const br_triangle *t = &s->triangles.at[triangles ? triangles[i] : i];
        passed += br_triangle_area(s, t);
        while (made < count && (made + phase) * total < passed * count)
            samples[made++] = br_sample_triangle(s, t, random);
    }
    return made;
}
