// One cell to each block of a lattice.
#include "fracture/patterns/lattice.h"

static const double USUAL_VARIABILITY = 0.6;
// In steps, at a variability of 1. Together they stay under a half, so that no two planes cross.
static const double SHIFT = 0.2, TILT = 0.28;

// Of the shape's own axes, the one that is most like `wanted`.
static br_vec closest_axis(const br_frame *frame, br_vec wanted) {
    br_vec likeness = br_into_frame(frame, wanted);
    int best = br_dominant_axis(likeness);
    return br_scale(frame->axes[best], br_component(likeness, best) < 0 ? -1 : 1);
}

static void lay_slabs(br_lattice *l, br_vec slabs) {
    br_random random = br_random_for(l->pattern->def->seed, 0);
    double variability = br_variability(l->pattern, USUAL_VARIABILITY);
    for (int axis = 0; axis < 3; axis++)
        br_lay_planes(l, axis, br_component(br_bounds_size(l->box), axis) / br_max(1, br_component(slabs, axis)),
                      SHIFT * variability, TILT * variability, &random);
}

static uint32_t lay_cubes(void *context, double cells) {
    br_lattice *l = context;
    lay_slabs(l, br_round_vec(br_scale(br_bounds_size(l->box), 1 / br_pattern_width(l->pattern, cells))));
    return br_count_lattice(l);
}

void br_slice_blade(const br_pattern *p, br_blade *blade) {
    const uint32_t *asked = p->def->slices;
    br_vec given = br_unit(br_widen(p->def->axis));
    br_frame fit = br_fit_frame(&p->solid->surface, given);
    br_vec up = br_dot(given, given) > 0 ? given : closest_axis(&fit, (br_vec){0, 1, 0});
    br_lattice l = br_make_lattice(p, closest_axis(&fit, br_across((br_vec){1, 0, 0}, up)), up);
    if (asked[0] || asked[1] || asked[2])
        lay_slabs(&l, (br_vec){asked[0], asked[1], asked[2]});
    else
        br_fit_count(p, p->def->pieces, lay_cubes, &l);
    br_lattice_blade(&l, blade);
}
