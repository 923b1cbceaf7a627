// Finds wheels by their shape: round things that pair up into axles, of which two make a chassis. That fixes the car's
// axes too, however the model is turned.
#include "vehicle/guess/survey.h"

enum { FEWEST_TRIANGLES = 6, SUPPORTS = 12, MOST_DISCS = 64, MOST_SAMPLES = 3000 };

#define ROUND_ENOUGH 0.84   // Its narrowest over its widest. A hexagon has 0.87, and a square 0.71.
#define SMALLEST_DISC 0.004 // Of the model's size.
#define LONGEST_WHEEL 2.4   // Radii. What is longer is a whole axle, or no wheel.
#define SAME_RADIUS 0.06
#define STRAIGHT_ENOUGH 0.9996 // The cosine within which an axis is taken for one of the model's.

typedef struct disc {
    br_vec center, axis;
    double radius, width, roundness;
} disc;

typedef struct axle {
    const disc *ends[2];
    br_vec middle, along;
    double radius, track;
} axle;

typedef struct search {
    br_survey *v;
    br_points points;
    BR_ARRAY(disc) discs;
    BR_ARRAY(axle) axles;
} search;

// The area's second moments about its middle.
static br_tensor spread_of(const br_surface *s, const br_patch *patch) {
    br_vec origin = br_bounds_center(patch->bounds), first = {0};
    br_tensor second = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        const br_triangle *t = &s->triangles.at[patch->triangles[i]];
        double share = br_triangle_area(s, t) / patch->area / 3;
        for (int k = 0; k < 3; k++) {
            br_vec at = br_sub(br_lerp(br_corner(s, t, k), br_corner(s, t, (k + 1) % 3), 0.5), origin);
            first = br_add_scaled(first, at, share);
            second = br_tensor_add_scaled(second, br_outer(at), share);
        }
    }
    return br_tensor_add_scaled(second, br_outer(first), -1);
}

// Two of a round thing's moments are equal. Less their mean, the third is the largest, so powers find its axis.
static br_vec odd_axis(br_tensor spread) {
    double mean = br_diagonal_sum(spread) / 3;
    spread = br_tensor_add_scaled(spread, (br_tensor){mean, mean, mean}, -1);
    br_vec axis = BR_OFF_EVERY_AXIS;
    for (int i = 0; i < 24; i++)
        axis = br_unit(br_apply(spread, axis));
    return br_length(axis) > 0 ? axis : BR_OFF_EVERY_AXIS;
}

static disc measure_disc(const br_points *points, br_vec axis) {
    br_frame frame = br_frame_about(axis);
    br_bounds box = br_bounds_in_frame(&frame, points->at, points->count);
    br_vec center = br_out_of_frame(&frame, br_bounds_center(box));
    double least = INFINITY, most = 0;
    for (int k = 0; k < SUPPORTS; k++) {
        double angle = BR_PI * k / SUPPORTS, low = 0, high = 0;
        br_vec way = br_out_of_frame(&frame, (br_vec){br_cosine(angle), br_sine(angle), 0});
        for (uint32_t p = 0; p < points->count; p++) {
            double reach = br_dot(br_sub(points->at[p], center), way);
            low = br_min(low, reach);
            high = br_max(high, reach);
        }
        least = br_min(least, br_min(high, -low));
        most = br_max(most, br_max(high, -low));
    }
    return (disc){center, axis, most, br_bounds_size(box).z, most > 0 ? least / most : 0};
}

// Both wheels of an axle in one piece: they have a rim at each end, and none between.
static void split_axle(search *f, const br_patch *patch, disc whole) {
    const double rim = 0.7;
    double inner = whole.width / 2;
    for (uint32_t i = 0; i < patch->count; i++) {
        br_vec at = br_sub(br_middle_of(&f->v->s, &f->v->s.triangles.at[patch->triangles[i]]), whole.center);
        if (br_length(br_cross(at, whole.axis)) > rim * whole.radius)
            inner = br_min(inner, fabs(br_dot(at, whole.axis)));
    }
    double width = whole.width / 2 - inner;
    for (int side = -1; side <= 1 && inner > whole.width / 8; side += 2)
        BR_PUSH(f->v->arena, f->discs,
                (disc){br_add_scaled(whole.center, whole.axis, side * (inner + width / 2)), whole.axis, whole.radius,
                       width, whole.roundness});
}

static void try_patch(search *f, br_patch patch) {
    const double preference = 0.004; // For the model's own axes.
    const br_surface *s = &f->v->s;
    if (patch.count < FEWEST_TRIANGLES || !(patch.area > 0) ||
        br_largest(br_bounds_size(patch.bounds)) < SMALLEST_DISC * br_largest(br_bounds_size(s->bounds)))
        return;
    f->points.count = 0;
    for (uint32_t i = 0; i < 3 * patch.count; i += 1 + patch.count / MOST_SAMPLES * 3)
        BR_PUSH(f->v->arena, f->points, br_corner(s, &s->triangles.at[patch.triangles[i / 3]], (int)(i % 3)));
    disc best = measure_disc(&f->points, odd_axis(spread_of(s, &patch)));
    best.roundness -= preference;
    for (int axis = 0; axis < 3; axis++) {
        disc other = measure_disc(&f->points, br_axis(axis, 1));
        best = other.roundness > best.roundness ? other : best;
    }
    if (best.roundness < ROUND_ENOUGH)
        return;
    if (best.width > LONGEST_WHEEL * best.radius)
        split_axle(f, &patch, best);
    else
        BR_PUSH(f->v->arena, f->discs, best);
}

// The largest discs, with each one's rim, hub and sidewalls taken into it.
static void keep_largest(search *f) {
    br_ranked *order = BR_NEW(f->v->arena, br_ranked, f->discs.count);
    disc *kept = BR_NEW(f->v->arena, disc, MOST_DISCS);
    uint32_t count = 0;
    for (uint32_t i = 0; i < f->discs.count; i++)
        order[i] = (br_ranked){-f->discs.at[i].radius - f->discs.at[i].width / 16, i};
    br_sort_ranked(f->v->arena, order, f->discs.count);
    for (uint32_t i = 0; i < f->discs.count && count < MOST_DISCS; i++) {
        const disc *d = &f->discs.at[order[i].item];
        bool is_within = false;
        for (const disc *k = kept; k < kept + count; k++)
            is_within |= br_length(br_sub(d->center, k->center)) < k->radius / 2 && d->radius > k->radius / 3;
        if (!is_within)
            kept[count++] = *d;
    }
    f->discs.at = kept;
    f->discs.count = count;
}

static void pair_discs(search *f) {
    const double most_steered = 0.7; // A cosine.
    for (const disc *a = f->discs.at; a < f->discs.at + f->discs.count; a++) {
        for (const disc *b = f->discs.at; b < a; b++) {
            br_vec span = br_sub(a->center, b->center), along = br_unit(span);
            if (fabs(a->radius - b->radius) < SAME_RADIUS * a->radius && br_length(span) > 1.5 * a->radius &&
                br_min(fabs(br_dot(a->axis, along)), fabs(br_dot(b->axis, along))) > most_steered)
                BR_PUSH(f->v->arena, f->axles,
                        (axle){{a, b}, br_lerp(a->center, b->center, 0.5), along, a->radius, br_length(span)});
        }
    }
}

static double ratio_of(double a, double b) {
    return br_min(a, b) / br_max(a, b);
}

// 0 unless they could carry a car.
static double chassis_score(const axle *a, const axle *b, br_vec up) {
    br_vec base = br_sub(a->middle, b->middle);
    double length = br_length(base);
    bool fits = fabs(br_dot(a->along, b->along)) > 0.99 && fabs(br_dot(base, a->along)) < 0.05 * length &&
                length > a->radius + b->radius && length > 0.6 * a->track && length < 40 * a->radius &&
                ratio_of(a->radius, b->radius) > 0.5 && ratio_of(a->track, b->track) > 0.7 &&
                fabs(br_dot(br_unit(base), up)) < 0.5 && fabs(br_dot(a->along, up)) < 0.5;
    return fits ? (a->radius + b->radius) * sqrt((a->track + b->track) * length) : 0;
}

static br_vec straightened(br_vec axis) {
    int nearest = br_dominant_axis(axis);
    double along = br_component(axis, nearest);
    return fabs(along) > STRAIGHT_ENOUGH ? br_axis(nearest, along > 0 ? 1 : -1) : axis;
}

// More of a car is above its wheels than below them.
static br_vec upward(const br_survey *v, const axle *a, const axle *b) {
    br_vec up = br_unit(br_cross(a->along, br_sub(a->middle, b->middle)));
    double votes = br_dot(up, (br_vec){0, 0.5, 0.25}) + br_dot(up, br_unit(br_widen(v->hints.up))) * 1e9;
    for (uint32_t p = 0; p < v->s.points.count; p++) {
        double height = br_dot(br_sub(v->s.points.at[p], a->middle), up);
        votes += fabs(height) < 1.1 * br_max(a->radius, b->radius) ? 0 : height > 0 ? 1 : -1;
    }
    return votes < 0 ? br_scale(up, -1) : up;
}

// A second tyre beside one widens it.
static void add_wheel(search *f, const br_frame *frame, br_vec origin, const disc *d) {
    br_vec center = br_into_frame(frame, br_sub(d->center, origin)), axis = br_into_frame(frame, d->axis);
    double low = center.x - d->width / 2, high = center.x + d->width / 2;
    for (const disc *twin = f->discs.at; twin < f->discs.at + f->discs.count; twin++) {
        br_vec at = br_into_frame(frame, br_sub(twin->center, origin));
        if (at.x * center.x > 0 && fabs(at.y - center.y) + fabs(at.z - center.z) < SAME_RADIUS * d->radius &&
            fabs(twin->radius - d->radius) < SAME_RADIUS * d->radius) {
            low = br_min(low, at.x - twin->width / 2);
            high = br_max(high, at.x + twin->width / 2);
        }
    }
    const double least_turn = 0.03; // rad
    double turn = br_angle_of(axis.x < 0 ? axis.z : -axis.z, fabs(axis.x));
    br_add_wheel(f->v, (br_vec){(low + high) / 2, center.y, center.z}, d->radius, high - low,
                 fabs(turn) < least_turn ? 0 : turn);
}

static bool is_taken(const brunt_vehicle_def *def, double z) {
    for (uint32_t i = 0; i < def->wheel_count; i++)
        if (fabs(def->wheels[i].center.z - z) < def->wheels[i].radius)
            return true;
    return false;
}

static void stand_on(search *f, const axle *a, const axle *b) {
    br_vec up = upward(f->v, a, b), origin = br_add_scaled(a->middle, up, -a->radius);
    br_vec forward = br_unit(br_sub(origin, br_add_scaled(b->middle, up, -b->radius)));
    br_frame frame = br_car_axes(straightened(forward), straightened(br_across(up, forward)));
    br_reframe(f->v, &frame, origin, 1);
    for (uint32_t i = 0; i < 2 + f->axles.count; i++) {
        const axle *x = i == 0 ? a : i == 1 ? b : &f->axles.at[i - 2];
        br_vec at = br_into_frame(&frame, br_sub(x->middle, origin));
        bool is_further = ratio_of(x->radius, a->radius) > 0.7 && ratio_of(x->track, a->track) > 0.7 &&
                          fabs(at.y - x->radius) + fabs(at.x) < 0.2 * x->radius && !is_taken(f->v->def, at.z) &&
                          fabs(br_dot(x->along, frame.axes[0])) > 0.99;
        for (int end = 0; end < 2 && (i < 2 || is_further); end++)
            add_wheel(f, &frame, origin, x->ends[end]);
    }
}

bool br_find_round_wheels(br_survey *v) {
    search f = {v};
    for (uint32_t i = 0; i < v->shell_count; i++)
        try_patch(&f, br_shell_patch(v, i));
    for (uint32_t i = 0; i < v->node_count; i++)
        try_patch(&f, br_node_patch(v, i));
    keep_largest(&f);
    pair_discs(&f);
    const axle *best[2] = {0};
    double best_score = 0;
    for (uint32_t i = 0; i < f.axles.count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            double score = chassis_score(&f.axles.at[i], &f.axles.at[k], br_unit(br_widen(v->hints.up)));
            if (score > best_score) {
                best_score = score;
                best[0] = &f.axles.at[i];
                best[1] = &f.axles.at[k];
            }
        }
    }
    if (!best[0])
        return false;
    stand_on(&f, best[0], best[1]);
    br_gather_wheels(v, false);
    br_note(v, "Wheels: %u, from their round shapes, which also gave the axes.", v->def->wheel_count);
    return v->found_wheels = true;
}
