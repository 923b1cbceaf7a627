// Courses of bricks on a lattice, whose blocks are the largest part of a brick that all the joints agree on.
#include "fracture/patterns/lattice.h"

// Length over height, as a brick with its mortar has to within a third.
static const double ASPECT = 2.4;
// In blocks, at a variability of 1.
static const double SHIFT = 0.4;
// A shape that lies down and is this much thinner than it is wide is paved, so that the bond shows from above.
static const double PAVEMENT = 0.3;

// A course repeats every `period` blocks, from `offset`. In each period, a second brick starts at block `second`.
typedef struct course {
    uint32_t period, second, offset;
} course;

typedef struct bond {
    uint32_t blocks; // To a whole brick.
    double bricks;   // In the room of a whole one, on average.
    course courses[2];
} bond;

static const bond BONDS[] = {
    [BRUNT_BRICK_RUNNING] = {2, 1, {{2, 2, 0}, {2, 2, 1}}},
    [BRUNT_BRICK_STACK] = {1, 1, {{1, 1, 0}, {1, 1, 0}}},
    [BRUNT_BRICK_ENGLISH] = {4, 1.5, {{4, 4, 0}, {2, 2, 1}}},
    [BRUNT_BRICK_FLEMISH] = {4, 4.0 / 3, {{6, 4, 0}, {6, 4, 3}}},
};

typedef struct masonry {
    br_lattice lattice;
    const bond *bond;
    bool both_ways; // The bond runs in depth too, so that it shows on the side walls of a building.
} masonry;

static uint32_t brick_along(course c, uint32_t block) {
    return 2 * ((block + c.offset) / c.period) + ((block + c.offset) % c.period >= c.second);
}

static uint64_t brick_key(const void *context, const uint32_t block[3]) {
    const masonry *m = context;
    course c = m->bond->courses[block[1] % 2];
    return br_block_key(brick_along(c, block[0]) / (c.second == c.period ? 2 : 1), block[1],
                        m->both_ways ? brick_along(c, block[2]) / (c.second == c.period ? 2 : 1) : block[2]);
}

static br_lattice set_out(const br_pattern *p) {
    const br_surface *s = &p->solid->surface;
    br_vec up = br_unit(br_widen(p->def->axis));
    if (br_dot(up, up) == 0) {
        br_frame fit = br_fit_frame(s, br_splat(0));
        br_vec size = br_bounds_size(br_bounds_in_frame(&fit, s->points.at, s->points.count));
        bool paved = br_dominant_axis(fit.axes[2]) == 1 && size.z < PAVEMENT * size.y;
        up = paved ? fit.axes[1] : (br_vec){0, 1, 0};
    }
    br_frame fit = br_fit_frame(s, up);
    return br_make_lattice(p, br_across(fit.axes[fabs(br_dot(fit.axes[0], up)) > 0.5], up), up);
}

// Whole courses and whole blocks fit the box, so that a plain wall has no slivers at its ends.
static br_vec fitted_size(const br_pattern *p, const bond *b, br_vec box, double cells) {
    const brunt_mesh_report *solid = &p->solid->report;
    double count = cells / b->bricks;
    double height =
        br_max(br_cube_root(solid->volume / (count * ASPECT * ASPECT)), sqrt(solid->area / (2 * count * ASPECT)));
    double block = ASPECT * height / b->blocks,
           depth = box.z < ASPECT * height ? box.z : box.z / br_round(box.z / block);
    return (br_vec){b->blocks * box.x / br_max(1, br_round(box.x / block)), box.y / br_max(1, br_round(box.y / height)),
                    depth};
}

static void lay_courses(masonry *m, br_vec size) {
    br_lattice *l = &m->lattice;
    br_random random = br_random_for(l->pattern->def->seed, 0);
    double shift = SHIFT * br_variability(l->pattern, 0);
    br_lay_planes(l, 0, size.x / m->bond->blocks, shift, 0, &random);
    br_lay_planes(l, 1, size.y, shift, 0, &random);
    br_lay_planes(l, 2, size.z, shift, 0, &random);
}

static uint32_t lay_fitted(void *context, double cells) {
    masonry *m = context;
    lay_courses(m, fitted_size(m->lattice.pattern, m->bond, br_bounds_size(m->lattice.box), cells));
    return br_count_lattice(&m->lattice);
}

void br_brick_blade(const br_pattern *p, br_blade *blade) {
    masonry m = {set_out(p), &BONDS[p->def->brick_bond], p->def->brick_size.x == 0};
    m.lattice.cell_key = brick_key;
    m.lattice.context = &m;
    if (m.both_ways)
        br_fit_count(p, p->def->pieces, lay_fitted, &m);
    else
        lay_courses(&m, br_widen(p->def->brick_size));
    br_lattice_blade(&m.lattice, blade);
}
