// Gives each wheel its triangles and its name.
#include "vehicle/guess/survey.h"

#include <stdio.h>

// In radii: how far past a tyre its rim, its hub and its tread may reach.
#define RADIAL_SLACK 1.07
#define AXIAL_SLACK 0.35

void br_add_wheel(br_survey *v, br_vec center, double radius, double width, double turn) {
    if (v->def->wheel_count < BRUNT_MAX_WHEELS)
        v->def->wheels[v->def->wheel_count++] =
            (brunt_wheel){BRUNT_NONE, br_narrow(center), (float)radius, (float)width, (float)turn};
}

typedef struct cylinder {
    br_vec center, axis;
    double radius, half_length;
} cylinder;

static bool holds(const cylinder *c, const br_surface *s, uint32_t triangle) {
    for (int k = 0; k < 3; k++) {
        br_vec at = br_sub(br_corner(s, &s->triangles.at[triangle], k), c->center);
        if (fabs(br_dot(at, c->axis)) > c->half_length || br_length(br_cross(at, c->axis)) > c->radius)
            return false;
    }
    return true;
}

// A shell that is all about the axle may be both wheels and the bar between, so it is shared out by its triangles.
static void gather(br_survey *v, brunt_wheel *wheel, bool merged) {
    br_vec axis = {br_cosine(wheel->modelled_turn), 0, -br_sine(wheel->modelled_turn)};
    cylinder tyre = {br_widen(wheel->center), axis, RADIAL_SLACK * wheel->radius,
                     wheel->width / 2 + AXIAL_SLACK * wheel->radius};
    cylinder axle = {tyre.center, axis, tyre.radius, INFINITY};
    for (uint32_t shell = 0; shell < v->shell_count; shell++) {
        const uint32_t *triangles = br_group_items(v->shells, shell), count = br_group_size(v->shells, shell);
        uint32_t about_axle = 0;
        while (!merged && about_axle < count && holds(&axle, &v->s, triangles[about_axle]))
            about_axle++;
        for (uint32_t i = 0; i < count && (merged || about_axle == count); i++)
            if (!v->parts[triangles[i]] && holds(&tyre, &v->s, triangles[i]))
                br_give_triangle(v, triangles[i], wheel->part);
    }
}

void br_gather_wheels(br_survey *v, bool merged) {
    for (uint32_t i = 0; i < v->def->wheel_count; i++) {
        char name[BRUNT_NAME_SIZE];
        (void)snprintf(name, sizeof name, "wheel %u", i);
        v->def->wheels[i].part = br_claim_part(v, name, BRUNT_PART_WHEEL);
        gather(v, &v->def->wheels[i], merged);
    }
}

static bool comes_before(const brunt_wheel *a, const brunt_wheel *b) {
    return fabsf(a->center.z - b->center.z) > a->radius ? a->center.z > b->center.z : a->center.x > b->center.x;
}

void br_label_wheels(br_survey *v) {
    brunt_wheel *wheels = v->def->wheels;
    uint32_t count = v->def->wheel_count;
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = i; k > 0 && comes_before(&wheels[k], &wheels[k - 1]); k--)
            BR_SWAP(brunt_wheel, wheels[k], wheels[k - 1]);
    for (uint32_t i = 0; i < count && wheels[i].part != BRUNT_NONE; i++) {
        char *name = v->def->parts[wheels[i].part].name;
        const char *side = br_side_name(wheels[i].center.x);
        if (i < 2 || i + 2 >= count)
            (void)snprintf(name, BRUNT_NAME_SIZE, "wheel %s %s", i < 2 ? "front" : "rear", side);
        else
            (void)snprintf(name, BRUNT_NAME_SIZE, "wheel %u %s", i / 2 + 1, side);
    }
}
