// The built-in cars. A body is a few smooth surfaces, and each panel, pane and lamp is a patch of one of them.
#ifndef BR_BUILTIN_CAR_H
#define BR_BUILTIN_CAR_H

#include "base/angle.h"
#include "builtin/shapes.h"

typedef enum br_car_tail { BR_BOOT, BR_HATCH, BR_BACK_DOORS, BR_BED } br_car_tail;

// A rounded box in plan, whose ends bow out.
typedef struct br_plan {
    double half_width, front, back;
    double front_radius, back_radius, front_bow, back_bow;
} br_plan;

// m
typedef struct br_car_style {
    br_car_tail tail;
    br_finish paint;
    br_plan body, cabin, roof;
    double sill, belt, nose, rump, height;
    double wheel_radius, axles[2];
    double pillars[2]; // The z at which each door ends. The second is the first again if there is no rear door.
} br_car_style;

// `s` goes round the left half in plan: the front to 1, its corner to 2, the side to 3, the corner to 4, the back to 5.
// `v` goes from 0 to 1: up a wall, or out from the middle of a deck.
typedef br_vec br_skin_fn(const br_car_style *style, double s, double v);

// Where each wall starts to round over into what is on top of it.
#define BR_SHOULDER 0.78

br_vec br_body_wall(const br_car_style *style, double s, double v);
br_vec br_body_deck(const br_car_style *style, double s, double v);
br_vec br_cabin_wall(const br_car_style *style, double s, double v);
br_vec br_cabin_roof(const br_car_style *style, double s, double v);

// The `s` of a place on a plan's side.
double br_side_at(const br_plan *plan, double z);

static inline double br_arch_radius(const br_car_style *style) {
    return 1.16 * style->wheel_radius;
}

// A closed slab of a surface.
typedef struct br_panel {
    br_skin_fn *skin;
    double from, to, low, high; // `s` and `v`
    br_finish finish;
    double proud;       // m off the surface
    double leans[2];    // Added to `from` and `to` at `v` = 1.
    bool has_dark_edge; // For a shut line.
    double tapers[2];   // Added to `low` and `high` at `to`.
} br_panel;

typedef struct br_coachwork {
    br_shapes *shapes;
    const br_car_style *style;
    double side; // 1 for the left, -1 for the right, or 0 for both.
} br_coachwork;

// car_skin.c
void br_add_panel(const br_coachwork *c, br_panel panel);

// car_fittings.c
// A box with soft edges, tipped forwards by `pitch` radians.
void br_add_cushion(const br_coachwork *c, br_vec center, br_vec half_size, double pitch, br_finish finish);
void br_add_car_wheel(const br_coachwork *c, double z);
void br_add_underbody(const br_coachwork *c);
void br_add_interior(const br_coachwork *c);

#endif
