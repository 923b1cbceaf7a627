// Boxes that are turned to fit a shape.
#ifndef BR_FRAME_H
#define BR_FRAME_H

#include "geometry/surface.h"

// Three unit vectors at right angles.
typedef struct br_frame {
    br_vec axes[3];
} br_frame;

static inline br_vec br_into_frame(const br_frame *f, br_vec v) {
    return (br_vec){br_dot(v, f->axes[0]), br_dot(v, f->axes[1]), br_dot(v, f->axes[2])};
}

static inline br_vec br_out_of_frame(const br_frame *f, br_vec v) {
    return br_add_scaled(br_add_scaled(br_scale(f->axes[0], v.x), f->axes[1], v.y), f->axes[2], v.z);
}

// A right-handed frame whose last axis is the unit vector `axis`.
static inline br_frame br_frame_about(br_vec axis) {
    br_vec first = br_perpendicular(axis);
    return (br_frame){{first, br_cross(axis, first), axis}};
}

// In the frame's own coordinates.
br_bounds br_bounds_in_frame(const br_frame *frame, const br_vec *points, uint32_t count);

// The axes of a tight box around the surface, longest side first, each towards its positive end. They are the world's
// unless others fit clearly better. One of them is the unit vector `fixed`, unless that is zero.
br_frame br_fit_frame(const br_surface *s, br_vec fixed);

#endif
