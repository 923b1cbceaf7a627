// Rays against the pieces that still stand.
#include "playback/instance.h"

// Triangles overlap by this share of their size, so that no ray slips along a shared edge.
#define EDGE_OVERLAP 1e-9

typedef struct ray {
    const brunt_masked_vat *instance;
    br_vec origin, direction;
    uint32_t piece;
    double distance;
    br_vec normal;
} ray;

// Where the ray enters a box, at 0 if it starts inside, or INFINITY.
static double enter_box(const ray *r, br_bounds box, br_vec *normal) {
    double enter = 0, leave = INFINITY;
    *normal = br_scale(r->direction, -1);
    for (int axis = 0; axis < 3; axis++) {
        double origin = br_component(r->origin, axis), speed = br_component(r->direction, axis);
        double low = br_component(box.min, axis) - origin, high = br_component(box.max, axis) - origin;
        if (speed == 0) {
            if (low > 0 || high < 0)
                return INFINITY;
            continue;
        }
        leave = br_min(leave, br_max(low / speed, high / speed));
        if (br_min(low / speed, high / speed) > enter) {
            enter = br_min(low / speed, high / speed);
            *normal = (br_vec){axis == 0, axis == 1, axis == 2};
        }
    }
    return enter <= leave ? enter : INFINITY;
}

// From either side (Möller and Trumbore, 1997). INFINITY for a miss.
static double meet_triangle(const ray *r, const br_vec corners[3]) {
    br_vec first = br_sub(corners[1], corners[0]), second = br_sub(corners[2], corners[0]);
    br_vec across = br_cross(r->direction, second), from_corner = br_sub(r->origin, corners[0]);
    double determinant = br_dot(first, across);
    if (determinant == 0)
        return INFINITY;
    double u = br_dot(from_corner, across) / determinant;
    if (u < -EDGE_OVERLAP || u > 1 + EDGE_OVERLAP)
        return INFINITY;
    br_vec up = br_cross(from_corner, first);
    double v = br_dot(r->direction, up) / determinant, distance = br_dot(second, up) / determinant;
    return v >= -EDGE_OVERLAP && u + v <= 1 + EDGE_OVERLAP && distance >= 0 ? distance : INFINITY;
}

static bool is_nearer(const ray *r, double distance) {
    return distance < r->distance || (r->piece == BRUNT_NONE && distance == r->distance && distance < INFINITY);
}

static double visit_piece(void *context, uint32_t piece, double reach) {
    ray *r = context;
    const br_vat *vat = r->instance->vat;
    if (r->instance->states[piece] == BR_GONE)
        return reach;
    br_vec corners[3], normal;
    if (!vat->triangles.first) {
        double distance = enter_box(r, br_bounds_of(vat->shown.boxes[piece]), &normal);
        if (is_nearer(r, distance))
            *r = (ray){r->instance, r->origin, r->direction, piece, distance, normal};
        return r->distance;
    }
    for (uint32_t i = 0; i < br_group_size(vat->triangles, piece); i++) {
        br_vat_triangle(&vat->shown, br_group_items(vat->triangles, piece)[i], corners);
        double distance = meet_triangle(r, corners);
        if (is_nearer(r, distance)) {
            normal = br_area_vector(corners[0], corners[1], corners[2]);
            *r = (ray){r->instance, r->origin, r->direction, piece, distance, normal};
        }
    }
    return r->distance;
}

static bool is_usable(brunt_vec3 origin, brunt_vec3 direction, float reach) {
    return br_is_finite(br_widen(origin)) && br_is_finite(br_widen(direction)) && br_length(br_widen(direction)) > 0 &&
           reach >= 0;
}

brunt_piece_hit brunt_masked_vat_cast_ray(const brunt_masked_vat *instance, brunt_vec3 origin, brunt_vec3 direction,
                                          float reach) {
    brunt_piece_hit miss = {.piece = BRUNT_NONE};
    if (!instance || !is_usable(origin, direction, reach))
        return miss;
    ray r = {instance, br_widen(origin), br_unit(br_widen(direction)), BRUNT_NONE};
    // The tree works in floats, so a ray from far away is first brought up to the model in doubles.
    double skipped = enter_box(&r, instance->vat->rest_bounds, &r.normal);
    if (skipped > reach || skipped == INFINITY)
        return miss;
    r.origin = br_add_scaled(r.origin, r.direction, skipped);
    r.distance = reach - skipped;
    br_bvh_cast(&instance->vat->tree, r.origin, r.direction, r.distance, visit_piece, &r);
    if (r.piece == BRUNT_NONE)
        return miss;
    br_vec normal = br_scale(br_unit(r.normal), br_dot(r.normal, r.direction) > 0 ? -1 : 1);
    return (brunt_piece_hit){r.piece, (float)(skipped + r.distance),
                             br_narrow(br_add_scaled(r.origin, r.direction, r.distance)), br_narrow(normal)};
}

bool brunt_masked_vat_eject_ray(brunt_masked_vat *instance, brunt_vec3 origin, brunt_vec3 direction, float reach,
                                double time, brunt_error *error) {
    if (!br_begin_hit(instance, time, error))
        return false;
    if (!is_usable(origin, direction, reach))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The ray needs a finite origin, a direction that is not zero, and a reach of 0 or more.");
    uint32_t piece = brunt_masked_vat_cast_ray(instance, origin, direction, reach).piece;
    if (piece != BRUNT_NONE)
        br_strike(instance, piece);
    return br_finish_hit(instance, time, error);
}

// A ray from inside a piece first meets that piece's own surface from behind.
static double stop_if_inside(void *context, uint32_t piece, double reach) {
    ray *found = context, alone = {found->instance, found->origin, found->direction, BRUNT_NONE, INFINITY};
    visit_piece(&alone, piece, reach);
    if (alone.piece != BRUNT_NONE && (alone.distance == 0 || br_dot(alone.normal, alone.direction) > 0))
        found->piece = piece;
    return reach;
}

uint32_t brunt_masked_vat_piece_at(const brunt_masked_vat *instance, brunt_vec3 point) {
    ray r = {instance, br_widen(point), {0, 1, 0}, BRUNT_NONE};
    if (instance && br_is_finite(r.origin))
        br_bvh_cast(&instance->vat->tree, r.origin, r.direction, 0, stop_if_inside, &r);
    return r.piece;
}
