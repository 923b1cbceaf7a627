// A car's wheels, and all that is under and inside its panels.
#include "builtin/car.h"

enum { WHEEL_SIDES = 28, SPOKES = 5, CUSHION_STEPS = 3 };

// m
static const double TYRE_WIDTH = 0.22, WELL_DEPTH = 0.34;

static br_shape_vertex cushion_vertex(br_vec on_cube, br_vec half) {
    double radius = 0.75 * br_min(half.x, br_min(half.y, half.z));
    br_vec core = br_sub(half, br_splat(radius)), size = br_abs(on_cube);
    br_vec normal =
        br_unit((br_vec){size.x > 0.5 ? on_cube.x : 0, size.y > 0.5 ? on_cube.y : 0, size.z > 0.5 ? on_cube.z : 0});
    core =
        (br_vec){on_cube.x > 0 ? core.x : -core.x, on_cube.y > 0 ? core.y : -core.y, on_cube.z > 0 ? core.z : -core.z};
    return (br_shape_vertex){br_add_scaled(core, normal, radius), normal};
}

void br_add_cushion(const br_coachwork *c, br_vec center, br_vec half_size, double pitch, br_finish finish) {
    brunt_quat turn = br_quat_of_turn((br_vec){pitch, 0, 0});
    for (int cell = 0; cell < 6 * CUSHION_STEPS * CUSHION_STEPS; cell++) {
        int face = cell % 6, column = cell / 6 % CUSHION_STEPS, row = cell / 6 / CUSHION_STEPS;
        br_shape_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            double at[3], sign = face < 3 ? 1 : -1;
            at[face % 3] = sign;
            at[(face + 1) % 3] = sign * (2.0 * (column + (k == 1 || k == 2)) / CUSHION_STEPS - 1);
            at[(face + 2) % 3] = 2.0 * (row + (k > 1)) / CUSHION_STEPS - 1;
            br_shape_vertex v = cushion_vertex((br_vec){at[0], at[1], at[2]}, half_size);
            corners[k] = (br_shape_vertex){br_add(center, br_rotate(turn, v.position)), br_rotate(turn, v.normal)};
        }
        br_shapes_polygon(c->shapes, corners, 4, finish);
    }
}

// A closed outline of distances along an axis and radii, spun about that axis through some of a turn.
typedef struct lathe {
    br_vec center, axis, start;
    double turns;
    br_finish finish;
} lathe;

static br_shape_vertex on_lathe(const lathe *l, br_flat at, br_flat slope, double share) {
    br_vec circle = br_on_circle(share * l->turns);
    br_vec out = br_add_scaled(br_scale(l->start, circle.x), br_cross(l->axis, l->start), circle.y);
    return (br_shape_vertex){br_add_scaled(br_add_scaled(l->center, l->axis, at.x), out, at.y),
                             br_unit(br_add_scaled(br_scale(l->axis, -slope.y), out, slope.x))};
}

static br_flat slope_at(const br_flat *outline, int count, int corner, int edge) {
    const double smooth = 0.6; // A cosine.
    br_vec ways[3];
    for (int k = 0; k < 3; k++) {
        int from = k == 2 ? edge : (corner + count - 1 + k) % count, to = (from + 1) % count;
        ways[k] = br_unit((br_vec){outline[to].x - outline[from].x, outline[to].y - outline[from].y, 0});
    }
    br_vec way = br_dot(ways[0], ways[1]) > smooth ? br_add(ways[0], ways[1]) : ways[2];
    return (br_flat){way.x, way.y};
}

static void add_lathed(const br_coachwork *c, lathe l, const br_flat *outline, int count) {
    int sides = (int)(WHEEL_SIDES * l.turns);
    for (int i = 0; i < count * sides; i++) {
        int edge = i % count, next = (edge + 1) % count, side = i / count;
        br_flat from = slope_at(outline, count, edge, edge), to = slope_at(outline, count, next, edge);
        double a = (double)side / sides, b = l.turns == 1 && side + 1 == sides ? 0 : (side + 1.0) / sides;
        br_shapes_polygon(c->shapes,
                          (br_shape_vertex[]){on_lathe(&l, outline[edge], from, a),
                                              on_lathe(&l, outline[edge], from, b), on_lathe(&l, outline[next], to, b),
                                              on_lathe(&l, outline[next], to, a)},
                          4, l.finish);
    }
}

static void add_ring(const br_coachwork *c, lathe l, double from, double to, double inner, double outer) {
    add_lathed(c, l, (br_flat[]){{from, inner}, {from, outer}, {to, outer}, {to, inner}}, 4);
}

void br_add_car_wheel(const br_coachwork *c, double z) {
    double r = c->style->wheel_radius, half = TYRE_WIDTH / 2, rim = 0.7 * r;
    lathe l = {{c->side * (c->style->body.half_width - half - 0.012), r, z}, {c->side, 0, 0}, {0, -1, 0}, 1, BR_RUBBER};
    const br_flat tyre[] = {{-0.85 * half, rim}, {-half, 0.83 * r},       {-0.93 * half, 0.95 * r}, {-0.62 * half, r},
                            {0.62 * half, r},    {0.93 * half, 0.95 * r}, {half, 0.83 * r},         {0.85 * half, rim}};
    add_lathed(c, l, tyre, BR_COUNT_OF(tyre));
    l.finish = BR_UNDERSEAL;
    add_ring(c, l, -0.5 * half, 0.1 * half, 0.02 * r, 1.01 * rim);
    l.finish = BR_ALLOY;
    add_ring(c, l, 0.55 * half, 0.92 * half, 0.92 * rim, 1.02 * rim);
    add_ring(c, l, 0, 0.88 * half, 0.02 * r, 0.17 * r);
    for (int i = 0; i < 2 * SPOKES; i++) {
        int pair = i / 2;
        double angle = 2 * BR_PI * pair / SPOKES + (i % 2 ? 0.16 : -0.16);
        br_vec center = br_add(
            l.center, (br_vec){c->side * 0.68 * half, 0.55 * rim * br_cosine(angle), 0.55 * rim * br_sine(angle)});
        br_add_cushion(c, center, (br_vec){0.14 * half, 0.43 * rim, 0.055 * rim}, angle, BR_ALLOY);
    }
}

static void add_block(const br_coachwork *c, double half_width, double low, double high, double back, double front,
                      br_finish finish) {
    br_add_box(c->shapes, (br_vec){-half_width, low, back}, (br_vec){half_width, high, front}, finish);
}

void br_add_underbody(const br_coachwork *c) {
    const br_car_style *s = c->style;
    double w = s->body.half_width, arch = br_arch_radius(s), cowl = s->cabin.front, bay = (s->body.front + cowl) / 2;
    add_block(c, w - WELL_DEPTH, s->sill + 0.02, 2 * s->wheel_radius - 0.1, s->body.back + 0.2, s->cabin.back + 0.2,
              BR_UNDERSEAL);
    add_block(c, w - WELL_DEPTH + 0.01, s->sill + 0.01, s->sill + 0.1, s->body.back + 0.22, s->body.front - 0.26,
              BR_UNDERSEAL);
    add_block(c, w - 0.09, s->sill, s->sill + 0.09, s->axles[1] + arch + 0.02, s->axles[0] - arch - 0.02, BR_UNDERSEAL);
    add_block(c, w - WELL_DEPTH + 0.02, s->sill + 0.05, s->nose - 0.16, cowl - 0.05, s->body.front - 0.24,
              BR_UNDERSEAL);
    br_add_cushion(c, (br_vec){0.03, s->nose - 0.15, bay - 0.08}, (br_vec){0.3, 0.11, br_min(0.24, (bay - cowl) / 2)},
                   0, BR_ALLOY);
    for (int i = 0; i < 4; i++) {
        double side = i % 2 ? 1 : -1;
        lathe well = {{side * (w - WELL_DEPTH), s->wheel_radius, s->axles[i / 2]},
                      {side, 0, 0},
                      {0, -br_sine(0.2), side * -br_cosine(0.2)},
                      0.565,
                      BR_UNDERSEAL};
        add_ring(c, well, -0.02, WELL_DEPTH - 0.07, arch + 0.004, arch + 0.025);
        add_ring(c, well, -0.03, -0.01, 0.01, arch + 0.02);
    }
}

static void add_seat(const br_coachwork *c, double x, double half_width, double z) {
    double base = c->style->belt - 0.47, back = 0.27;
    bool is_bench = x == 0;
    br_add_cushion(c, (br_vec){x, base, z + 0.26}, (br_vec){half_width, 0.08, 0.27}, -0.08, BR_CLOTH);
    br_add_cushion(c, (br_vec){x, base + back + 0.04, z - 0.05}, (br_vec){half_width, back + 0.03, 0.07}, -0.25,
                   BR_CLOTH);
    for (int side = -1; side <= 1; side += 2) {
        br_add_cushion(c, (br_vec){x + side * (half_width - 0.02), base + 0.06, z + 0.24}, (br_vec){0.04, 0.09, 0.27},
                       -0.08, BR_CLOTH);
        if (is_bench || side > 0)
            br_add_cushion(c, (br_vec){x + is_bench * side * half_width / 2, base + 2 * back + 0.14, z - 0.14},
                           (br_vec){0.12, 0.08, 0.05}, -0.1, BR_CLOTH);
    }
}

void br_add_interior(const br_coachwork *c) {
    const br_car_style *s = c->style;
    double w = s->cabin.half_width, dash = s->cabin.front - 0.58, seat = s->pillars[0] + 0.12;
    br_add_cushion(c, (br_vec){0, s->belt - 0.15, dash + 0.1}, (br_vec){w - 0.06, 0.15, 0.24}, 0, BR_BLACK_PLASTIC);
    br_add_cushion(c, (br_vec){0, s->belt - 0.5, seat + 0.45}, (br_vec){0.09, 0.13, 0.5}, 0, BR_BLACK_PLASTIC);
    br_vec hub = {w / 2, s->belt - 0.04, dash - 0.28};
    const br_flat grip[] = {{-0.016, 0.175}, {0, 0.19}, {0.016, 0.175}, {0, 0.16}};
    add_lathed(c, (lathe){hub, br_unit((br_vec){0, 0.4, -1}), {1, 0, 0}, 1, BR_BLACK_PLASTIC}, grip, BR_COUNT_OF(grip));
    br_add_cushion(c, hub, (br_vec){0.17, 0.04, 0.03}, 0.4, BR_BLACK_PLASTIC);
    for (int side = -1; side <= 1; side += 2)
        add_seat(c, side * w / 2, 0.25, seat);
    if (s->pillars[1] < s->pillars[0])
        add_seat(c, 0, 0.535, s->pillars[1] + 0.02);
}
