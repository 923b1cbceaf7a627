#include "physics/region.h"

#include "brunt/physics.h"
#include "physics/checks.h"

#define LEAST_RADIUS 1e-6 // m
#define MOST_STRESS 1e20  // Pa
#define MOST_IMPULSE 1e15 // N s

const char *brunt_event_name(brunt_event_kind kind) {
    static const char *const names[BRUNT_EVENT_KINDS] = {
        "break",  "impact", "rest",    "crumple", "loosen", "spawn",    "disable", "wound", "shot",
        "scrape", "crack",  "shatter", "cull",    "blast",  "puncture", "skid",    "fade"};
    return (unsigned)kind < BRUNT_EVENT_KINDS ? names[kind] : NULL;
}

static bool comes_before(const brunt_event *a, const brunt_event *b) {
    return a->kind != b->kind ? a->kind < b->kind : a->actor.index < b->actor.index;
}

void br_sort_few_events(brunt_event *events, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        brunt_event moved = events[i];
        uint32_t place = i;
        for (; place > 0 && comes_before(&moved, &events[place - 1]); place--)
            events[place] = events[place - 1];
        events[place] = moved;
    }
}

bool br_read_whole_hit(brunt_hit *hit, const brunt_hit *given, brunt_error *error) {
    *hit = brunt_hit_default();
    return br_check_given(given, "hit", error) && br_read_def(hit, given, "brunt_hit", error) &&
           br_check_range(hit->kind, BRUNT_HIT_POINT, BRUNT_HIT_BULLET, "hit's kind", error) &&
           br_check_range(hit->weapon, BRUNT_WEAPON_NONE, BRUNT_WEAPON_MACHINE_GUN, "hit's weapon", error) &&
           br_check_vector(hit->position, "hit's position", error) && br_check_vector(hit->end, "hit's end", error) &&
           br_check_range(hit->radius, LEAST_RADIUS, BRUNT_PHYSICS_RANGE, "hit's radius", error) &&
           br_check_range(hit->falloff, BRUNT_FALLOFF_NONE, BRUNT_FALLOFF_SQUARE, "hit's falloff", error) &&
           br_check_range(hit->stress, 0, MOST_STRESS, "hit's stress", error) &&
           br_check_range(br_length(br_widen(hit->impulse)), 0, MOST_IMPULSE, "size of the hit's impulse", error) &&
           br_check_range(hit->speed, 0, BRUNT_PHYSICS_RANGE, "hit's speed", error) &&
           br_check_range(hit->penetration, 0, BRUNT_PHYSICS_RANGE, "hit's penetration", error);
}

bool br_read_hit(brunt_hit *hit, const brunt_hit *given, brunt_error *error) {
    if (!br_read_whole_hit(hit, given, error))
        return false;
    if (hit->kind == BRUNT_HIT_BULLET) {
        hit->kind = BRUNT_HIT_POINT;
        hit->position = hit->end;
    }
    return true;
}

br_region br_region_of(const brunt_hit *hit) {
    br_vec extent = br_sub(br_widen(hit->end), br_widen(hit->position));
    bool is_long = hit->kind == BRUNT_HIT_CAPSULE && br_dot(extent, extent) > 0;
    return (br_region){is_long ? BR_CAPSULE : BR_BALL, hit->falloff, {hit->position, BR_NO_TURN}, extent, hit->radius};
}

br_bounds br_region_bounds(const br_region *region) {
    br_vec middle = br_widen(region->pose.position);
    br_bounds bounds = {middle, middle};
    switch (region->shape) {
    case BR_BALL:
        return br_bounds_pad(bounds, region->radius);
    case BR_CAPSULE:
        return br_bounds_pad(br_bounds_add(bounds, br_transform(region->pose, region->extent)), region->radius);
    case BR_BOX:
        return br_bounds_posed(region->pose, br_bounds_about(br_splat(0), region->extent));
    default:
        return br_bounds_pad(bounds, 4 * BRUNT_PHYSICS_RANGE);
    }
}

double br_outwardness(const br_region *region, br_vec point, double slack) {
    br_vec at = br_untransform(region->pose, point), extent = region->extent;
    if (region->shape == BR_HALF_SPACE)
        return 1 + (at.y - slack) / region->radius;
    if (region->shape == BR_CAPSULE) {
        double along = br_clamp(br_dot(at, extent) / br_dot(extent, extent), 0, 1);
        return (br_length(br_add_scaled(at, extent, -along)) - slack) / region->radius;
    }
    at = br_sub(br_abs(at), br_splat(slack));
    return br_max(at.x / extent.x, br_max(at.y / extent.y, at.z / extent.z));
}
