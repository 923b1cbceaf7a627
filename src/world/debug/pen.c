#include "world/debug/pen.h"

#include "base/angle.h"

enum { CIRCLE_SIDES = 16 };

bool br_pen_enter(br_pen *pen, brunt_pose frame, br_vec center, double radius) {
    pen->frame = frame;
    return br_length(br_sub(br_transform(frame, center), br_widen(pen->def.center))) - radius <= pen->def.reach;
}

void br_pen_line(const br_pen *pen, br_vec from, br_vec to) {
    pen->def.draw_line(pen->def.user, &(brunt_line){br_narrow(br_transform(pen->frame, from)),
                                                    br_narrow(br_transform(pen->frame, to)), pen->color});
}

static br_vec along(int axis, double length) {
    return (br_vec){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

void br_pen_cross(const br_pen *pen, br_vec at, double size) {
    for (int axis = 0; axis < 3; axis++)
        br_pen_line(pen, br_sub(at, along(axis, size)), br_add(at, along(axis, size)));
}

void br_pen_axes(br_pen *pen, br_vec at, double size) {
    static const uint32_t INKS[] = {BR_INK_RED, BR_INK_GREEN, BR_INK_BLUE};
    for (int axis = 0; axis < 3; axis++) {
        pen->color = INKS[axis];
        br_pen_line(pen, at, br_add(at, along(axis, size)));
    }
}

static br_vec corner_of(br_bounds box, int bits) {
    return (br_vec){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                    bits & 4 ? box.max.z : box.min.z};
}

void br_pen_box(const br_pen *pen, br_bounds box) {
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                br_pen_line(pen, corner_of(box, corner), corner_of(box, corner | bit));
}

// On an outline through both of its ends, or with `axis` 1 around its middle.
static br_vec on_capsule(int axis, int side, double half_length, double radius) {
    double angle = 2 * BR_PI * (side + 0.5) / CIRCLE_SIDES, out = radius * br_cosine(angle),
           up = radius * br_sine(angle);
    return axis == 1 ? (br_vec){out, 0, up}
                     : br_add(along(axis, out), along(1, up + (up > 0 ? half_length : -half_length)));
}

void br_pen_capsule(const br_pen *pen, double half_length, double radius) {
    for (int axis = 0; axis < 3; axis++)
        for (int side = 0; side < CIRCLE_SIDES; side++)
            br_pen_line(pen, on_capsule(axis, side, half_length, radius),
                        on_capsule(axis, side + 1, half_length, radius));
}

void br_pen_hull(const br_pen *pen, const brunt_hull *hull) {
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++) {
        uint8_t from = hull->triangles[i], to = hull->triangles[i % 3 == 2 ? i - 2 : i + 1];
        if (from < to)
            br_pen_line(pen, br_widen(hull->points[from]), br_widen(hull->points[to]));
    }
}
