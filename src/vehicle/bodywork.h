// A car's triangles, for the guess and for the vehicle.
#ifndef BR_BODYWORK_H
#define BR_BODYWORK_H

#include "base/angle.h"
#include "brunt/vehicle.h"
#include "geometry/frame.h"
#include "geometry/rays.h"

// Further flags of a triangle.
enum {
    BR_UNSEEN = 1 << 8,    // Ignored, or a prop.
    BR_APPENDAGE = 1 << 9, // A wheel or a mirror, which are no part of the car's outline.
    BR_INSIDE = 1 << 10,
    BR_OFF_OUTLINE = BR_UNSEEN | BR_APPENDAGE
};

// In the model's own space. Fails the arena on a bad model.
br_surface br_load_bodywork(br_arena *arena, const brunt_model *model);

// The car's X, Y and Z in the model's axes.
br_frame br_car_axes(br_vec forward, br_vec up);

// Takes each point to scale * (point - origin), in the frame.
void br_move_bodywork(br_surface *s, const br_frame *frame, br_vec origin, double scale);

// Of the triangles that have none of these flags.
br_bounds br_bodywork_bounds(const br_surface *s, uint16_t ignored);

// Numbers the sets of triangles that share points and have the same key, and returns how many there are.
uint32_t br_number_shells(br_arena *scratch, const br_surface *s, const uint32_t *keys, uint32_t *shells);

// sRGB, from 0 to 1.
br_vec br_color_at(const brunt_model *model, const br_surface *s, const br_triangle *t, br_vec weights);

// Linear. Of the outside that has this material and does not face down, or black if there is none.
brunt_vec3 br_commonest_paint(const brunt_model *model, const br_surface *s, uint32_t material);

static inline br_vec br_middle_of(const br_surface *s, const br_triangle *t) {
    return br_blend_points(s, t, br_splat(1 / 3.0));
}

static inline br_vec br_axis(int axis, double length) {
    return (br_vec){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

// The axis that a face looks along, the one across it, and which way is out.
static inline int br_face_axis(brunt_face face) {
    return face <= BRUNT_FACE_REAR ? 2 : face == BRUNT_FACE_ROOF ? 1 : 0;
}

static inline int br_across_axis(brunt_face face) {
    return br_face_axis(face) == 0 ? 2 : 0;
}

static inline double br_face_sign(brunt_face face) {
    return face == BRUNT_FACE_REAR || face == BRUNT_FACE_RIGHT ? -1 : 1;
}

static inline br_vec br_face_normal(brunt_face face) {
    return br_axis(br_face_axis(face), br_face_sign(face));
}

// How far out a box reaches on a face.
static inline double br_reach_of(br_bounds box, brunt_face face) {
    return br_max(br_dot(box.min, br_face_normal(face)), br_dot(box.max, br_face_normal(face)));
}

#endif
