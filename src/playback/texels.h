// One pose as the two texels of a rigid VAT 3.0 in HDR mode. docs/formats.md describes the layout.
#ifndef BR_TEXELS_H
#define BR_TEXELS_H

#include "base/pose.h"
#include "brunt/vat.h"

enum { BR_TEXEL = 4 }; // Floats in a texel.

static inline uint32_t br_vat_width(uint32_t piece_count) {
    return piece_count < BRUNT_VAT_MAX_WIDTH ? piece_count : BRUNT_VAT_MAX_WIDTH;
}

static inline uint32_t br_vat_rows(uint32_t piece_count) {
    return (piece_count + BRUNT_VAT_MAX_WIDTH - 1) / BRUNT_VAT_MAX_WIDTH;
}

// Where a texel's floats start.
static inline size_t br_texel_at(const brunt_vat *vat, uint32_t piece, uint32_t frame) {
    return ((size_t)frame * vat->rows_per_frame * vat->width + piece) * BR_TEXEL;
}

// Leaves rotation[3] at 0, because it depends on the next frame. The pose's quaternion may have any length but zero.
void br_encode_pose(brunt_pose pose, float *position, float *rotation);
brunt_pose br_decode_pose(const float *position, const float *rotation);

static inline brunt_pose br_vat_pose(const brunt_vat *vat, uint32_t piece, uint32_t frame) {
    size_t at = br_texel_at(vat, piece, frame);
    return br_decode_pose(vat->positions + at, vat->rotations + at);
}

// The angle between two rotations in whole turns, negative when their quaternions lie on opposite sides.
float br_turns_between(brunt_quat a, brunt_quat b);

// The furthest apart that two poses put any point of a box, which is given about the pivot.
double br_pose_gap(brunt_pose a, brunt_pose b, br_bounds box);

static inline br_bounds br_box_about_pivot(const brunt_vat *vat, uint32_t piece) {
    br_vec pivot = br_widen(vat->pivots[piece]);
    return (br_bounds){br_sub(br_widen(vat->boxes[piece].min), pivot), br_sub(br_widen(vat->boxes[piece].max), pivot)};
}

static inline brunt_pose br_rest_pose(brunt_vec3 pivot) {
    return (brunt_pose){pivot, {0, 0, 0, 1}};
}

static inline bool br_pose_is_usable(brunt_pose pose) {
    double square = br_quat_dot(pose.rotation, pose.rotation);
    return br_is_finite(br_widen(pose.position)) && isfinite(square) && square > 0;
}

#endif
