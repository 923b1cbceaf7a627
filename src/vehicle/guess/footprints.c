// Finds wheels that are one skin with the body, from the four places where the model meets the ground.
#include "vehicle/guess/survey.h"

enum { SECTORS = 8, RADII = 48 };

#define SOLE 0.02 // Of the height: what is this low stands on the ground.

typedef struct stance {
    br_frame frame;
    br_bounds box;
    br_bounds feet[4];
    bool has_feet;
} stance;

static stance stand(const br_survey *v, br_vec up) {
    br_vec hint = br_widen(v->hints.forward);
    stance st = {br_car_axes(br_length(hint) > 0 ? hint : br_fit_frame(&v->s, up).axes[0], up), br_bounds_empty()};
    for (uint32_t half = 0; half < 3 * v->s.triangles.count; half++)
        if (!v->parts[half / 3])
            st.box = br_bounds_add(st.box, br_into_frame(&st.frame, v->s.points.at[br_from(&v->s, half)]));
    br_vec size = br_bounds_size(st.box), middle = br_bounds_center(st.box);
    for (int i = 0; i < 4; i++)
        st.feet[i] = br_bounds_empty();
    st.has_feet = size.z >= size.y;
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        br_vec center = br_into_frame(&st.frame, br_middle_of(&v->s, &v->s.triangles.at[t]));
        for (int k = 0; k < 3 && !v->parts[t]; k++) {
            br_vec p = br_into_frame(&st.frame, br_corner(&v->s, &v->s.triangles.at[t], k));
            br_bounds *foot = &st.feet[(p.x > middle.x) + 2 * (p.z > middle.z)];
            if (p.y > st.box.min.y + SOLE * size.y)
                continue;
            *foot = br_bounds_add(*foot, p);
            // A flat floor has triangles that reach in from its corners.
            st.has_feet &= center.y > st.box.min.y + SOLE * size.y ||
                           (fabs(center.x - middle.x) > size.x / 5 && fabs(center.z - middle.z) > size.z / 6);
        }
    }
    for (int i = 0; i < 4; i++)
        st.has_feet &= st.feet[i].min.x <= st.feet[i].max.x;
    return st;
}

// How many eighths of a circle that stands on the foot have a point of the model on them.
static int sectors_met(const br_survey *v, br_bounds foot, double radius) {
    const double tolerance = 0.05;
    double z = br_bounds_center(foot).z;
    bool met[SECTORS] = {false};
    int count = 0;
    for (uint32_t p = 0; p < v->s.points.count; p++) {
        br_vec at = v->s.points.at[p], arm = {0, at.y - radius, at.z - z};
        if (at.x < foot.min.x - tolerance * radius || at.x > foot.max.x + tolerance * radius ||
            fabs(br_length(arm) - radius) > tolerance * radius)
            continue;
        int sector = ((int)br_round(br_angle_of(arm.y, arm.z) * SECTORS / (2 * BR_PI) + 0.1) + SECTORS) % SECTORS;
        count += !met[sector];
        met[sector] = true;
    }
    return count;
}

// The middle of the radii that fit best. `sectors` gets how well they do.
static double fit_radius(const br_survey *v, br_bounds foot, double length, int *sectors) {
    const double least = 0.035, most = 0.18; // Of the length.
    double first = 0, last = 0;
    *sectors = -1;
    for (int i = 0; i < RADII; i++) {
        double radius = length * (least + (most - least) * i / RADII);
        int met = sectors_met(v, foot, radius);
        first = met > *sectors ? radius : first;
        last = met > *sectors || (met == *sectors && radius < 1.15 * first) ? radius : last;
        *sectors = met > *sectors ? met : *sectors;
    }
    return (first + last) / 2;
}

static void add_unseen_wheels(br_survey *v, br_vec size) {
    double radius = br_min(0.075 * size.z, 0.25 * size.y);
    for (int i = 0; i < 4; i++)
        br_add_wheel(v, (br_vec){(i & 1 ? 0.42 : -0.42) * size.x, radius, (i & 2 ? 0.3 : -0.3) * size.z}, radius,
                     0.12 * size.x, 0);
    br_note(v, "Wheels: none found, so it stands on four that do not show.");
}

void br_find_footprints(br_survey *v) {
    static const br_vec UPS[] = {{0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}};
    bool is_told = br_length(br_widen(v->hints.up)) > 0;
    stance st = stand(v, is_told ? br_unit(br_widen(v->hints.up)) : UPS[0]);
    for (size_t i = 1; i < BR_COUNT_OF(UPS) && !st.has_feet && !is_told; i++) {
        stance other = stand(v, UPS[i]);
        st = other.has_feet ? other : st;
    }
    br_vec origin = br_bounds_center(st.box), size = br_bounds_size(st.box);
    origin.y = st.box.min.y;
    br_reframe(v, &st.frame, br_out_of_frame(&st.frame, origin), 1);
    if (!st.has_feet) {
        add_unseen_wheels(v, size);
        return;
    }
    bool are_round = true;
    for (int i = 0; i < 4; i++) {
        br_bounds foot = {br_sub(st.feet[i].min, origin), br_sub(st.feet[i].max, origin)};
        int sectors;
        double radius = fit_radius(v, foot, size.z, &sectors);
        br_vec center = br_bounds_center(foot);
        br_add_wheel(v, (br_vec){center.x, radius, center.z}, radius, br_max(br_bounds_size(foot).x, radius / 4), 0);
        are_round &= sectors >= SECTORS - 1;
    }
    if (are_round)
        br_gather_wheels(v, true);
    v->found_wheels = true;
    br_note(v, "Wheels: 4, from where it meets the ground. They are one skin with the body, %s.",
            are_round ? "and were cut from it" : "and not whole, so they do not turn");
}
