#include "base/map.h"
#include "playback/vat.h"

#include <float.h>

// Frame 0 may stray from rest by this share of the piece's diagonal, for motions that passed through other formats.
#define REST_TOLERANCE 1e-3

typedef struct bake_input {
    const brunt_fractured *fractured;
    const brunt_motion *motion;
    brunt_vat_bake_def def;
} bake_input;

static bool starts_at_rest(const brunt_piece *piece, brunt_pose pose) {
    br_vec center = br_widen(piece->center);
    br_bounds box = {br_sub(br_widen(piece->bounds.min), center), br_sub(br_widen(piece->bounds.max), center)};
    pose.rotation = br_quat_unit(pose.rotation);
    return br_pose_gap(pose, br_rest_pose(piece->center), box) <=
           REST_TOLERANCE * br_length(br_bounds_size(box)) + 4 * FLT_EPSILON * br_length(center);
}

bool br_check_motion(const brunt_fractured *fractured, const brunt_motion *motion, brunt_error *error) {
    if (!fractured || !motion || !motion->poses || motion->frame_count == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The pieces or their motion are missing. Pass both.");
    if (motion->piece_count != fractured->piece_count)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The motion has %u pieces and the model has %u. Use the motion that was recorded for it.",
                        motion->piece_count, fractured->piece_count);
    if (!(motion->frame_rate > 0) || !isfinite(motion->frame_rate) ||
        !isfinite((float)motion->frame_count / motion->frame_rate))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The motion's frame rate is %g. Use one such as 30.",
                        motion->frame_rate);
    for (size_t i = 0; i < (size_t)motion->piece_count * motion->frame_count; i++)
        if (!br_pose_is_usable(motion->poses[i]))
            return br_error(error, BRUNT_ERROR_ARGUMENT,
                            "Piece %u has no usable pose in frame %u. Use finite numbers and unit quaternions.",
                            (uint32_t)(i % motion->piece_count), (uint32_t)(i / motion->piece_count));
    for (uint32_t i = 0; i < motion->piece_count; i++)
        if (!starts_at_rest(brunt_fractured_piece(fractured, i), motion->poses[i]))
            return br_error(error, BRUNT_ERROR_ARGUMENT,
                            "Piece %u is not at rest in frame 0. Start it at its centre of mass, with no rotation.", i);
    return true;
}

static void bake_textures(br_vat_builder *b, const brunt_motion *motion) {
    brunt_vat *vat = &b->vat->shown;
    size_t floats = br_texel_at(vat, 0, vat->frame_count);
    float *positions = BR_ZEROED(b->arena, float, floats), *rotations = BR_ZEROED(b->arena, float, floats);
    vat->positions = positions;
    vat->rotations = rotations;
    for (uint32_t frame = 0; frame < vat->frame_count; frame++) {
        for (uint32_t i = 0; i < vat->piece_count; i++) {
            size_t at = br_texel_at(vat, i, frame);
            brunt_pose pose =
                frame ? motion->poses[(size_t)frame * vat->piece_count + i] : br_rest_pose(vat->pivots[i]);
            br_encode_pose(pose, positions + at, rotations + at);
            // From the decoded quaternions, because encoding may have negated either.
            if (frame)
                rotations[br_texel_at(vat, i, frame - 1) + 3] =
                    br_turns_between(br_vat_pose(vat, i, frame - 1).rotation, br_vat_pose(vat, i, frame).rotation);
        }
    }
}

static void fill_from_motion(br_vat_builder *b, const void *context) {
    const bake_input *input = context;
    brunt_vat *vat = &b->vat->shown;
    brunt_vec3 *pivots = BR_NEW(b->arena, brunt_vec3, vat->piece_count);
    brunt_box *boxes = BR_NEW(b->arena, brunt_box, vat->piece_count);
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(input->fractured, i);
        pivots[i] = piece->center;
        boxes[i] = piece->bounds;
    }
    vat->pivots = pivots;
    vat->boxes = boxes;
    for (uint32_t i = 0; i < input->fractured->bond_count; i++) {
        const brunt_bond *bond = brunt_fractured_bond(input->fractured, i);
        BR_PUSH(b->scratch, b->links, br_pair_key(bond->pieces[0], bond->pieces[1]));
    }
    b->fractured = input->fractured;
    b->anchors = input->def.anchors;
    b->still_distance = input->def.still_distance;
    bake_textures(b, input->motion);
    br_vat_mesh_from_pieces(b, input->fractured);
}

brunt_vat *brunt_vat_bake(const brunt_fractured *fractured, const brunt_motion *motion, const brunt_vat_bake_def *def,
                          brunt_error *error) {
    bake_input input = {fractured, motion, brunt_vat_bake_def_default()};
    if (!br_read_def(&input.def, def, "brunt_vat_bake_def", error) || !br_check_motion(fractured, motion, error))
        return NULL;
    float still = input.def.still_distance;
    if (still != BRUNT_AUTO && !(still >= 0 && isfinite(still))) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "still_distance is %g. Use 0 or more metres, or BRUNT_AUTO.", still);
        return NULL;
    }
    return br_vat_build(motion->piece_count, motion->frame_count, motion->frame_rate, &input.def.allocator,
                        fill_from_motion, &input, error);
}
