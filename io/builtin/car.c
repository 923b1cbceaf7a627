// Four cars, panel by panel.
#include "builtin/car.h"

// In `s` and `v`.
static const double GAP = 0.0012, BUMPER_TOP = 0.42, SILL_TOP = 0.09, LID = 0.84;
static const double SCREEN_EDGE = 1.5, PILLAR_END = 1.92, BACK_WINDOW = 3.6, TAIL_OPENING = 3.8;

// clang-format off
static const br_car_style SEDAN = {BR_BOOT, BR_AMBER_PAINT,
    {0.9, 2.3, -2.3, 0.42, 0.36, 0.13, 0.09}, {0.8, 1.08, -1.68, 0.24, 0.24, 0.15, 0.12},
    {0.62, 0.26, -0.98, 0.2, 0.2, 0.08, 0.06}, 0.19, 0.93, 0.72, 0.98, 1.44, 0.325, {1.4, -1.35}, {-0.22, -1.0}};
static const br_car_style HATCHBACK = {BR_HATCH, BR_BLUE_PAINT,
    {0.87, 2.0, -2.0, 0.42, 0.32, 0.13, 0.07}, {0.77, 1.08, -1.89, 0.24, 0.22, 0.15, 0.07},
    {0.61, 0.3, -1.55, 0.2, 0.2, 0.08, 0.05}, 0.19, 0.93, 0.72, 1.0, 1.48, 0.31, {1.22, -1.32}, {-0.2, -0.96}};
static const br_car_style VAN = {BR_BACK_DOORS, BR_PALE_PAINT,
    {0.98, 2.5, -2.5, 0.42, 0.2, 0.13, 0.01}, {0.885, 1.62, -2.405, 0.24, 0.14, 0.15, 0.01},
    {0.8, 0.85, -2.34, 0.2, 0.16, 0.08, 0.01}, 0.23, 1.2, 0.93, 1.2, 2.05, 0.35, {1.66, -1.45}, {0.15, 0.15}};
static const br_car_style PICKUP = {BR_BED, BR_GREEN_PAINT,
    {0.96, 2.6, -2.6, 0.36, 0.2, 0.08, 0.01}, {0.86, 1.25, -0.6, 0.24, 0.16, 0.14, 0.01},
    {0.72, 0.62, -0.52, 0.2, 0.16, 0.08, 0.01}, 0.32, 1.2, 1.08, 1.21, 1.82, 0.39, {1.68, -1.5}, {-0.22, -0.22}};
// clang-format on

static void add(const br_coachwork *c, br_skin_fn *skin, double from, double to, double low, double high,
                br_finish finish) {
    br_add_panel(c, (br_panel){skin, from + GAP, to - GAP, low, high, finish, .has_dark_edge = true});
}

// Across the middle of the car, where there is no gap.
static void add_end(const br_coachwork *c, br_skin_fn *skin, double from, double to, double low, double high,
                    br_finish finish, double proud) {
    br_add_panel(c, (br_panel){skin, from, to, low, high, finish, proud});
}

static double door_start(const br_car_style *s) {
    return br_side_at(&s->body,
                      br_min(s->cabin.front - s->cabin.front_bow - 0.1, s->axles[0] - br_arch_radius(s) - 0.05));
}

// Between two pillars, which stand upright unless one is at an end of the side.
static void add_upper(const br_coachwork *c, double front, double back, br_finish finish) {
    const br_car_style *s = c->style;
    double from = br_clamp(br_side_at(&s->cabin, front), PILLAR_END, 3), to = br_min(br_side_at(&s->cabin, back), 3);
    double top_from = br_clamp(br_side_at(&s->roof, front), PILLAR_END, 3),
           top_to = br_clamp(br_side_at(&s->roof, back), 2, 3);
    br_add_panel(c,
                 (br_panel){br_cabin_wall, from, to, 0, BR_SHOULDER, finish, .leans = {top_from - from, top_to - to}});
}

static void add_door(const br_coachwork *c, int row) {
    const br_car_style *s = c->style;
    const double pillar = 0.05; // m
    double from = row ? br_side_at(&s->body, s->pillars[0]) : door_start(s), to = br_side_at(&s->body, s->pillars[row]);
    add(c, br_body_wall, from, to, SILL_TOP + 0.006, 1, s->paint);
    add_upper(c, row ? s->pillars[0] - pillar : s->body.front, s->pillars[row] + (row ? 0 : pillar), BR_TINTED_GLASS);
    br_vec handle = br_body_wall(s, to - 0.045, 0.68), lining = br_body_wall(s, (from + to) / 2, 0.47);
    double half = (br_body_wall(s, from, 0.5).z - br_body_wall(s, to, 0.5).z) / 2;
    br_add_cushion(c, (br_vec){c->side * (handle.x + 0.008), handle.y, handle.z}, (br_vec){0.016, 0.014, 0.085}, 0,
                   BR_ALLOY);
    br_add_cushion(c, (br_vec){c->side * (lining.x - 0.115), lining.y + 0.05, lining.z + 0.1 * row},
                   (br_vec){0.03, (s->belt - s->sill) * 0.3, half - 0.05 - 0.12 * row}, 0, BR_CLOTH);
}

static void add_mirror(const br_coachwork *c) {
    br_vec foot = br_body_wall(c->style, door_start(c->style) + 0.045, 0.93);
    br_add_cushion(c, (br_vec){c->side * (foot.x + 0.14), foot.y + 0.085, foot.z}, (br_vec){0.09, 0.055, 0.04}, 0,
                   c->style->paint);
    br_add_cushion(c, (br_vec){c->side * (foot.x + 0.14), foot.y + 0.085, foot.z - 0.036}, (br_vec){0.07, 0.04, 0.008},
                   0, BR_ALLOY);
    br_add_cushion(c, (br_vec){c->side * (foot.x + 0.06), foot.y + 0.025, foot.z}, (br_vec){0.085, 0.016, 0.028}, 0,
                   BR_BLACK_PLASTIC);
}

static void add_side(br_coachwork c, double side) {
    static const char *const NAMES[2][8] = {
        {"door_front_right", "door_rear_right", "mirror_right", "lamp_front_right", "lamp_rear_right",
         "wheel_front_right", "wheel_rear_right", "door_back_right"},
        {"door_front_left", "door_rear_left", "mirror_left", "lamp_front_left", "lamp_rear_left", "wheel_front_left",
         "wheel_rear_left", "door_back_left"}};
    const char *const *name = NAMES[side > 0];
    const br_car_style *s = c.style;
    c.side = side;
    for (int row = 0; row < (s->pillars[1] < s->pillars[0] ? 2 : 1); row++) {
        br_shapes_name(c.shapes, name[row]);
        add_door(&c, row);
    }
    br_shapes_name(c.shapes, name[2]);
    add_mirror(&c);
    br_shapes_name(c.shapes, name[3]);
    br_add_panel(&c, (br_panel){br_body_wall, 0.92, 1.72, 0.56, 0.8, BR_HEADLIGHT, 0.008, .leans = {0.12},
                                .tapers = {0.12, 0.02}});
    br_shapes_name(c.shapes, name[4]);
    bool is_upright = s->tail >= BR_BACK_DOORS;
    br_add_panel(&c,
                 (br_panel){br_body_wall, 3.15, s->tail == BR_BOOT ? 4.2 : TAIL_OPENING - 0.02,
                            is_upright ? 0.47 : 0.66, 0.79, BR_TAIL_LIGHT, 0.008, .tapers = {is_upright ? 0 : -0.07}});
    for (int axle = 0; axle < 2; axle++) {
        br_shapes_name(c.shapes, name[5 + axle]);
        br_add_car_wheel(&c, s->axles[axle]);
    }
    if (s->tail != BR_BACK_DOORS)
        return;
    br_shapes_name(c.shapes, name[7]);
    add(&c, br_body_wall, TAIL_OPENING, 4.997, BUMPER_TOP / 2 + 0.006, 1, s->paint);
    add(&c, br_cabin_wall, TAIL_OPENING, 4.997, 0, BR_SHOULDER, s->paint);
    add_end(&c, br_cabin_wall, 4.12, 4.88, 0.15, 0.62, BR_GLASS, 0.014);
}

static double rear_bumper_top(const br_car_style *s) {
    return s->tail >= BR_BACK_DOORS ? BUMPER_TOP / 2 : BUMPER_TOP;
}

static void add_bumpers(const br_coachwork *c) {
    const br_car_style *s = c->style;
    br_finish finish = s->tail == BR_BED ? BR_ALLOY : s->tail == BR_BACK_DOORS ? BR_BLACK_PLASTIC : s->paint;
    br_shapes_name(c->shapes, "bumper_front");
    add_end(c, br_body_wall, 0, 1.9, 0, BUMPER_TOP, finish, 0.012);
    add_end(c, br_body_wall, 0, 1.05, 0.07, 0.24, BR_BLACK_PLASTIC, 0.018);
    add_end(c, br_body_wall, 0, 0.48, 0.26, 0.4, BR_WHITE_PAINT, 0.022);
    br_shapes_name(c->shapes, "bumper_rear");
    add_end(c, br_body_wall, 3.05, 5, 0, rear_bumper_top(s), finish, 0.012);
    add_end(c, br_body_wall, 3.6, 5, 0, 0.11, BR_BLACK_PLASTIC, 0.018);
    br_shapes_name(c->shapes, "grille");
    add_end(c, br_body_wall, 0, 0.9, 0.48, 0.8, BR_BLACK_PLASTIC, 0.004);
    for (int bar = 0; bar < 3; bar++)
        add_end(c, br_body_wall, 0, 0.86, 0.53 + 0.09 * bar, 0.555 + 0.09 * bar, BR_ALLOY, 0.012);
}

static void add_bed(const br_coachwork *c) {
    const br_car_style *s = c->style;
    double w = s->body.half_width - 0.1, floor = 2.1 * s->wheel_radius, back = s->body.back + 0.1,
           front = s->cabin.back;
    br_add_box(c->shapes, (br_vec){-w, floor - 0.04, back}, (br_vec){w, floor, front}, BR_BLACK_PLASTIC);
    br_add_box(c->shapes, (br_vec){-w + 0.01, s->sill + 0.05, front - 0.03},
               (br_vec){w - 0.01, s->belt + 0.03, front + 0.03}, s->paint);
    for (int side = -1; side <= 1; side += 2)
        br_add_box(c->shapes, (br_vec){side * w - 0.03, floor - 0.02, back + 0.05},
                   (br_vec){side * w + 0.02, s->belt + 0.01, front + 0.01}, BR_BLACK_PLASTIC);
}

static void add_tail(const br_coachwork *c) {
    const br_car_style *s = c->style;
    double deck = br_side_at(&s->body, s->cabin.back), low = rear_bumper_top(s) + 0.006;
    if (s->tail == BR_BOOT) {
        add_end(c, br_body_wall, TAIL_OPENING, 5, low, 1, s->paint, 0);
        add_end(c, br_body_deck, deck - 0.12, deck, 0, LID, s->paint, 0);
        add_end(c, br_body_deck, deck - 0.12, 4, LID, 1, s->paint, 0);
    }
    if (s->tail == BR_BED)
        add_bed(c);
    if (s->tail == BR_BOOT || s->tail == BR_BED)
        add_end(c, br_cabin_wall, BACK_WINDOW, 5, 0, BR_SHOULDER, BR_TINTED_GLASS, 0);
    if (s->tail == BR_BACK_DOORS)
        return;
    br_shapes_name(c->shapes, s->tail == BR_BOOT ? "boot" : "tailgate");
    if (s->tail == BR_BOOT) {
        add_end(c, br_body_deck, deck + GAP, 4, 0, LID - 0.006, s->paint, 0);
        return;
    }
    add_end(c, br_body_wall, TAIL_OPENING + GAP, 5, low, 1, s->paint, 0);
    if (s->tail == BR_HATCH)
        add_end(c, br_cabin_wall, BACK_WINDOW, 5, 0, BR_SHOULDER, BR_TINTED_GLASS, 0);
}

static void add_shell(const br_coachwork *c) {
    const br_car_style *s = c->style;
    double doors = door_start(s), last = br_side_at(&s->body, s->pillars[1]),
           cowl = br_side_at(&s->body, s->cabin.front - 0.04);
    bool has_quarter_light = s->tail == BR_HATCH || s->tail == BR_BOOT;
    br_shapes_name(c->shapes, "bonnet");
    add_end(c, br_body_deck, 1, cowl, 0, LID - 0.006, s->paint, 0);
    br_shapes_name(c->shapes, "body");
    // What a lost grille or lamp leaves is dark.
    add_end(c, br_body_wall, 0, 1.05, BUMPER_TOP - 0.02, 0.49, s->paint, 0);
    add_end(c, br_body_wall, 0, 1.05, 0.49, 0.79, BR_UNDERSEAL, 0);
    add_end(c, br_body_wall, 0, 1.05, 0.79, 1, s->paint, 0);
    add_end(c, br_body_wall, 1.05, 1.9, BUMPER_TOP - 0.02, 1, s->paint, 0);
    add_end(c, br_body_wall, 1.9, doors, 0, 1, s->paint, 0);
    add_end(c, br_body_deck, 1, doors + 0.04, LID, 1, s->paint, 0);
    add_end(c, br_body_deck, cowl + GAP, doors + 0.04, 0, LID - GAP, BR_BLACK_PLASTIC, 0);
    add(c, br_body_wall, doors, last, 0, SILL_TOP, BR_BLACK_PLASTIC);
    add_end(c, br_body_wall, last, 3.05, 0, 1, s->paint, 0);
    add_end(c, br_body_wall, 3.05, TAIL_OPENING, rear_bumper_top(s) - 0.02, 1, s->paint, 0);
    add_end(c, br_cabin_wall, 0, SCREEN_EDGE, 0, BR_SHOULDER, BR_TINTED_GLASS, 0);
    add_end(c, br_cabin_wall, SCREEN_EDGE, PILLAR_END, 0, BR_SHOULDER, s->paint, 0);
    add_upper(c, s->pillars[0] + 0.05, s->pillars[0] - 0.05, BR_BLACK_PLASTIC);
    if (s->tail == BR_HATCH)
        add_upper(c, s->pillars[1], s->pillars[1] - 0.06, BR_BLACK_PLASTIC);
    add_upper(c,
              s->pillars[1] - (s->tail == BR_HATCH ? 0.06
                               : has_quarter_light ? 0
                                                   : 0.05),
              s->body.back, s->tail == BR_HATCH ? BR_TINTED_GLASS : s->paint);
    add_end(c, br_cabin_wall, 3, s->tail == BR_BACK_DOORS ? TAIL_OPENING : BACK_WINDOW, 0, BR_SHOULDER, s->paint, 0);
    for (int stretch = 0; stretch < 5; stretch++)
        add_end(c, br_cabin_wall, stretch, stretch + 1, BR_SHOULDER, 1, s->paint, 0);
    for (int stretch = 1; stretch < 4; stretch++)
        add_end(c, br_cabin_roof, stretch, stretch + 1, 0, 1, s->paint, 0);
    br_add_underbody(c);
    add_tail(c);
}

static void add_car(br_shapes *shapes, const br_car_style *style) {
    br_coachwork c = {shapes, style};
    add_shell(&c);
    add_bumpers(&c);
    add_side(c, 1);
    add_side(c, -1);
    br_shapes_name(shapes, "interior");
    br_add_interior(&c);
}

void br_add_sedan(br_shapes *shapes) {
    add_car(shapes, &SEDAN);
}

void br_add_hatchback(br_shapes *shapes) {
    add_car(shapes, &HATCHBACK);
}

void br_add_van(br_shapes *shapes) {
    add_car(shapes, &VAN);
}

void br_add_pickup(br_shapes *shapes) {
    add_car(shapes, &PICKUP);
}
