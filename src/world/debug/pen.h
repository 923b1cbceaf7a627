// Draws simple shapes through a host's line function.
#ifndef BR_PEN_H
#define BR_PEN_H

#include "brunt/debug.h"
#include "world/world.h"

enum {
    BR_INK_WHITE = 0xffffff,
    BR_INK_GREY = 0x9098a0,
    BR_INK_RED = 0xff4030,
    BR_INK_GREEN = 0x40e050,
    BR_INK_BLUE = 0x4080ff,
    BR_INK_YELLOW = 0xffe030,
    BR_INK_CYAN = 0x30e0f0,
    BR_INK_MAGENTA = 0xff50e0
};

typedef struct br_pen {
    brunt_world *world;
    brunt_debug_def def;
    br_arena *scratch;
    brunt_pose frame; // Takes what is drawn to the world.
    uint32_t color;
} br_pen;

// pen.c
// Sets the frame, and returns whether a ball about a point of it is within reach.
bool br_pen_enter(br_pen *pen, brunt_pose frame, br_vec center, double radius);
void br_pen_line(const br_pen *pen, br_vec from, br_vec to);
void br_pen_cross(const br_pen *pen, br_vec at, double size);
// Red, green and blue along X, Y and Z.
void br_pen_axes(br_pen *pen, br_vec at, double size);
void br_pen_box(const br_pen *pen, br_bounds box);
// About the frame's origin, and along its Y. With no length it is a ball.
void br_pen_capsule(const br_pen *pen, double half_length, double radius);
// The edges of a closed mesh, each once.
void br_pen_hull(const br_pen *pen, const brunt_hull *hull);

// Each of the rest draws its own share of one view.

// structure_views.c
void br_draw_bonds(br_pen *pen);
void br_draw_anchors(br_pen *pen);
void br_draw_piece_hulls(br_pen *pen);
void br_draw_bond_trees(br_pen *pen);
void br_draw_vat_trees(br_pen *pen);
void br_draw_fields(br_pen *pen);

// body_views.c
void br_draw_centers(br_pen *pen);
void br_draw_joints(br_pen *pen);
void br_draw_other_hulls(br_pen *pen);
void br_draw_body_boxes(br_pen *pen);

// actor_views.c
void br_draw_sensors(br_pen *pen);
void br_draw_car_hulls(br_pen *pen);
void br_draw_character_hulls(br_pen *pen);
void br_draw_targets(br_pen *pen);
void br_draw_damage(br_pen *pen);

#endif
