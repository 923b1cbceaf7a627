#include "playback/vat.h"

#include "base/map.h"

#include <float.h>

#define MIN_FRAME_RATE 0.1
#define MAX_FRAME_RATE 10000.0

// A piece counts as still while it stays within the larger of these shares of its own diagonal and the model's.
#define STILL_SHARE_OF_PIECE 0.01
#define STILL_SHARE_OF_MODEL 0.001

typedef struct build_call {
    br_vat_builder builder;
    brunt_vat shape;
    br_vat_fill_fn *fill;
    const void *context;
} build_call;

static void build_tree(br_vat_builder *b) {
    br_vat *vat = b->vat;
    uint32_t count = vat->shown.piece_count;
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        all = br_bounds_join(all, br_bounds_of(vat->shown.boxes[i]));
    // The tree tests rays in floats, and must not lose one that the exact test would keep.
    double reach = br_max(br_largest(br_abs(all.min)), br_largest(br_abs(all.max)));
    double margin = FLT_EPSILON * (2 * reach + 8 * br_largest(br_bounds_size(all)));
    brunt_box *padded = BR_NEW(b->scratch, brunt_box, count);
    for (uint32_t i = 0; i < count; i++)
        padded[i] = br_box_of(br_bounds_pad(br_bounds_of(vat->shown.boxes[i]), margin));
    vat->rest_bounds = br_bounds_pad(all, margin);
    vat->tree = br_bvh_build(b->arena, padded, count);
}

static br_bounds posed_bounds(brunt_pose pose, br_bounds box) {
    br_vec half = br_scale(br_bounds_size(box), 0.5), center = br_transform(pose, br_bounds_center(box));
    br_vec reach = br_add(br_abs(br_rotate(pose.rotation, (br_vec){half.x, 0, 0})),
                          br_add(br_abs(br_rotate(pose.rotation, (br_vec){0, half.y, 0})),
                                 br_abs(br_rotate(pose.rotation, (br_vec){0, 0, half.z}))));
    return br_bounds_add((br_bounds){br_sub(center, reach), br_add(center, reach)}, br_widen(pose.position));
}

static void measure_bounds(br_vat *vat) {
    br_bounds all = vat->rest_bounds;
    for (uint32_t frame = 0; frame < vat->shown.frame_count; frame++)
        for (uint32_t i = 0; i < vat->shown.piece_count; i++)
            all = br_bounds_join(all,
                                 posed_bounds(br_vat_pose(&vat->shown, i, frame), br_box_about_pivot(&vat->shown, i)));
    vat->shown.bounds = br_box_of(all);
}

// Where a piece ends, if that is below `limit`. Its box spares most pieces a look at their triangles.
static double lowest_at_end(const br_vat *vat, uint32_t piece, double limit) {
    const brunt_vat *shown = &vat->shown;
    brunt_pose last = br_vat_pose(shown, piece, shown->frame_count - 1);
    if (!vat->triangles.first || posed_bounds(last, br_box_about_pivot(shown, piece)).min.y >= limit)
        return limit;
    for (uint32_t k = 0; k < br_group_size(vat->triangles, piece); k++) {
        br_vec corners[3];
        br_vat_triangle(shown, br_group_items(vat->triangles, piece)[k], corners);
        for (int c = 0; c < 3; c++)
            limit = br_min(limit, br_transform(last, br_sub(corners[c], br_widen(shown->pivots[piece]))).y);
    }
    return limit;
}

static void find_ground(br_vat *vat) {
    const double far_share = 0.05; // Of the model's diagonal.
    double standing = INFINITY;
    for (uint32_t i = 0; i < vat->shown.piece_count; i++)
        standing = br_min(standing, vat->shown.boxes[i].min.y);
    double far_below = standing - far_share * br_length(br_bounds_size(vat->rest_bounds)), fallen = far_below;
    for (uint32_t i = 0; i < vat->shown.piece_count; i++)
        fallen = lowest_at_end(vat, i, fallen);
    vat->shown.ground = (float)(fallen < far_below ? fallen : standing);
}

static uint32_t measure_lead_in(const br_vat_builder *b, uint32_t piece) {
    const brunt_vat *vat = &b->vat->shown;
    br_bounds box = br_box_about_pivot(vat, piece);
    double still = b->still_distance;
    if (still < 0)
        still = br_max(STILL_SHARE_OF_PIECE * br_length(br_bounds_size(box)),
                       STILL_SHARE_OF_MODEL * br_length(br_bounds_size(b->vat->rest_bounds)));
    uint32_t frame = 1;
    while (frame < vat->frame_count &&
           br_pose_gap(br_vat_pose(vat, piece, frame), br_rest_pose(vat->pivots[piece]), box) <= still)
        frame++;
    return frame - 1;
}

static void set_lead_ins(br_vat_builder *b) {
    brunt_vat *vat = &b->vat->shown;
    uint32_t *lead_ins = BR_NEW(b->arena, uint32_t, vat->piece_count);
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        lead_ins[i] = b->lead_ins ? b->lead_ins[i] : measure_lead_in(b, i);
        if (lead_ins[i] >= vat->frame_count)
            br_fail(b->arena, BRUNT_ERROR_ARGUMENT, "Piece %u has a lead-in of %u. Keep it below the %u frames.", i,
                    lead_ins[i], vat->frame_count);
    }
    vat->lead_ins = lead_ins;
}

static void run_build(void *context) {
    build_call *call = context;
    br_vat_builder *b = &call->builder;
    b->scratch = br_arena_open(b->arena);
    b->vat = BR_ZEROED(b->arena, br_vat, 1);
    b->vat->shown = call->shape;
    call->fill(b, call->context);
    build_tree(b);
    measure_bounds(b->vat);
    find_ground(b->vat);
    set_lead_ins(b);
    br_build_support(b);
    br_arena_close(b->scratch);
}

static bool check_shape(uint32_t piece_count, uint32_t frame_count, float frame_rate, brunt_error *error) {
    if (piece_count == 0 || piece_count > BRUNT_MAX_PIECES)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The VAT has %u pieces. Give it 1 to %u.", piece_count,
                        BRUNT_MAX_PIECES);
    if (frame_count < 2)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The VAT has %u frames. Give it two or more.", frame_count);
    if (!(frame_rate >= MIN_FRAME_RATE && frame_rate <= MAX_FRAME_RATE))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The frame rate is %g. Use %g to %g frames per second.",
                        frame_rate, MIN_FRAME_RATE, MAX_FRAME_RATE);
    uint32_t most_frames = BRUNT_VAT_MAX_HEIGHT / br_vat_rows(piece_count);
    if (frame_count > most_frames)
        return br_error(error, BRUNT_ERROR_LIMIT,
                        "%u frames of %u pieces need a texture more than %u rows high. Use at most %u frames, or fewer "
                        "pieces.",
                        frame_count, piece_count, BRUNT_VAT_MAX_HEIGHT, most_frames);
    return true;
}

brunt_vat *br_vat_build(uint32_t piece_count, uint32_t frame_count, float frame_rate, const brunt_allocator *allocator,
                        br_vat_fill_fn *fill, const void *context, brunt_error *error) {
    if (!check_shape(piece_count, frame_count, frame_rate, error))
        return NULL;
    br_arena arena = br_arena_make(allocator);
    build_call call = {.builder = {.arena = &arena, .still_distance = BRUNT_AUTO}, .fill = fill, .context = context};
    call.shape = (brunt_vat){.piece_count = piece_count,
                             .frame_count = frame_count,
                             .frame_rate = frame_rate,
                             .width = br_vat_width(piece_count),
                             .height = br_vat_rows(piece_count) * frame_count,
                             .rows_per_frame = br_vat_rows(piece_count)};
    if (!br_try(&arena, run_build, &call, error)) {
        br_arena_close(&arena);
        return NULL;
    }
    call.builder.vat->arena = arena;
    return &call.builder.vat->shown;
}

void brunt_vat_destroy(brunt_vat *vat) {
    if (!vat)
        return;
    br_close_owner(&br_vat_of(vat)->arena);
}

static void copy_textures(br_vat_builder *b, const brunt_vat_def *def) {
    // Eight bits round each of three components by half a step, and a texel in the wrong mode is much further out.
    const double longest_squared = 1.01;
    brunt_vat *vat = &b->vat->shown;
    for (uint32_t frame = 0; frame < vat->frame_count; frame++) {
        for (uint32_t i = 0; i < vat->piece_count; i++) {
            const float *position = def->positions + br_texel_at(vat, i, frame);
            const float *rotation = def->rotations + br_texel_at(vat, i, frame);
            if (!br_is_finite(br_load(position)) || !(position[3] >= 0 && position[3] < 1) || !isfinite(rotation[3]) ||
                !(br_dot(br_load(rotation), br_load(rotation)) <= longest_squared))
                br_fail(b->arena, BRUNT_ERROR_ARGUMENT,
                        "The texels of piece %u in frame %u are not a pose. Use a rigid VAT 3.0 in HDR mode.", i,
                        frame);
        }
    }
    size_t floats = br_texel_at(vat, 0, vat->frame_count);
    vat->positions = br_clone(b->arena, def->positions, floats, sizeof(float));
    vat->rotations = br_clone(b->arena, def->rotations, floats, sizeof(float));
}

static void copy_pieces(br_vat_builder *b, const brunt_vat_def *def) {
    brunt_vat *vat = &b->vat->shown;
    brunt_vec3 *pivots = BR_NEW(b->arena, brunt_vec3, vat->piece_count);
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        pivots[i] = def->pivots ? def->pivots[i] : br_vat_pose(vat, i, 0).position;
        br_vec size = br_bounds_size(br_bounds_of(def->boxes[i]));
        if (!br_is_finite(br_widen(pivots[i])) || !br_is_finite(size) || size.x < 0 || size.y < 0 || size.z < 0)
            br_fail(b->arena, BRUNT_ERROR_ARGUMENT,
                    "The box or pivot of piece %u is unusable. Use finite numbers, with no min above its max.", i);
    }
    vat->pivots = pivots;
    vat->boxes = br_clone(b->arena, def->boxes, vat->piece_count, sizeof(brunt_box));
}

static void copy_links(br_vat_builder *b, const brunt_vat_def *def) {
    for (uint32_t i = 0; i < def->piece_count; i++)
        if (def->neighbor_starts[i] > def->neighbor_starts[i + 1])
            br_fail(b->arena, BRUNT_ERROR_ARGUMENT, "neighbor_starts falls after piece %u. It must only rise.", i);
    for (uint32_t i = 0; i < def->piece_count; i++) {
        for (uint32_t at = def->neighbor_starts[i]; at < def->neighbor_starts[i + 1]; at++) {
            if (def->neighbors[at] >= def->piece_count)
                br_fail(b->arena, BRUNT_ERROR_ARGUMENT, "Piece %u has the neighbour %u. Name pieces below %u.", i,
                        def->neighbors[at], def->piece_count);
            BR_PUSH(b->scratch, b->links, br_pair_key(i, def->neighbors[at]));
        }
    }
}

static void fill_from_arrays(br_vat_builder *b, const void *context) {
    const brunt_vat_def *def = context;
    if (!def->positions || !def->rotations || !def->boxes || !def->neighbor_starts != !def->neighbors)
        br_fail(b->arena, BRUNT_ERROR_ARGUMENT,
                "A brunt_vat_def needs positions, rotations and boxes, and both neighbour arrays or neither.");
    b->anchors = def->anchors;
    b->lead_ins = def->lead_ins;
    copy_textures(b, def);
    copy_pieces(b, def);
    if (def->neighbors)
        copy_links(b, def);
    if (def->mesh)
        br_vat_mesh_from_copy(b, def->mesh);
}

brunt_vat *brunt_vat_create(const brunt_vat_def *def, brunt_error *error) {
    brunt_vat_def full = brunt_vat_def_default();
    if (!br_read_def(&full, def, "brunt_vat_def", error))
        return NULL;
    return br_vat_build(full.piece_count, full.frame_count, full.frame_rate, &full.allocator, fill_from_arrays, &full,
                        error);
}
