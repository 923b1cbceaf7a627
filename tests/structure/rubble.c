#include "rubble.h"

#include "physics/overlap.h"

#include <stdlib.h>

// In model sizes.
#define TOUCHING 0.002

brunt_fractured *fracture_with(shape *s, brunt_fracture_def def) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_error error;
    brunt_fractured *fractured = brunt_fracture(&mesh, &def, &error);
    assert_string_equal(error.message, "");
    assert_non_null(fractured);
    shape_free(s);
    return fractured;
}

brunt_fractured *fracture_shape(shape *s, uint32_t pieces) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    return fracture_with(s, def);
}

rubble smash_fractured(brunt_fractured *fractured, brunt_smash_def def) {
    rubble r = {fractured};
    brunt_error error;
    r.smashed = brunt_smash(r.fractured, test_engine(), &def, &error);
    assert_string_equal(error.message, "");
    assert_non_null(r.smashed);
    r.count = r.fractured->piece_count;
    r.last_frame = r.smashed->motion.frame_count - 1;
    r.size = br_largest(br_bounds_size(br_bounds_of(r.fractured->report.bounds)));
    return r;
}

rubble smash_shape(shape *s, uint32_t pieces, brunt_smash_def def) {
    return smash_fractured(fracture_shape(s, pieces), def);
}

rubble smash_box(br_vec min, br_vec max, uint32_t pieces, brunt_smash_def def) {
    shape s = {0};
    shape_box(&s, min, max);
    return smash_shape(&s, pieces, def);
}

void rubble_free(rubble *r) {
    brunt_smashed_destroy(r->smashed);
    brunt_fractured_destroy(r->fractured);
}

brunt_pose pose_of(const rubble *r, uint32_t frame, uint32_t piece) {
    return r->smashed->motion.poses[frame * r->count + piece];
}

br_vec travel_of(const rubble *r, uint32_t frame, uint32_t piece) {
    return br_scale(br_sub(br_widen(pose_of(r, frame, piece).position), br_widen(pose_of(r, 0, piece).position)),
                    1 / r->size);
}

double clearance_of(const rubble *r, uint32_t frame, uint32_t piece) {
    const brunt_piece *p = brunt_fractured_piece(r->fractured, piece);
    double lowest = INFINITY;
    for (uint32_t v = 0; v < p->mesh.vertex_count; v++) {
        br_vec local = br_sub(br_load(brunt_stream_at(p->mesh.positions, 3, v)), br_widen(p->center));
        lowest = br_min(lowest, br_transform(pose_of(r, frame, piece), local).y);
    }
    return (lowest - r->smashed->ground) / r->size;
}

uint32_t first_move_of(const rubble *r, uint32_t piece) {
    uint32_t frame = 0;
    while (frame < r->last_frame && br_length(travel_of(r, frame, piece)) == 0)
        frame++;
    return frame;
}

// The final hull, grown by half the distance that counts as touching: each point becomes a small cube.
static br_convex padded_hull(const rubble *r, uint32_t piece, uint32_t index, brunt_vec3 *points) {
    const brunt_piece *p = brunt_fractured_piece(r->fractured, piece);
    for (uint32_t i = 0; i < 8 * p->hulls[index].point_count; i++) {
        br_vec corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        br_vec local = br_sub(br_widen(p->hulls[index].points[i / 8]), br_widen(p->center));
        points[i] = br_narrow(br_add_scaled(local, corner, TOUCHING * r->size / 2));
    }
    return (br_convex){points, 8 * p->hulls[index].point_count, 1, pose_of(r, r->last_frame, piece)};
}

static bool touch(const rubble *r, uint32_t a, uint32_t b) {
    static brunt_vec3 points[2][8 * BRUNT_MAX_HULL_POINTS];
    uint32_t count = brunt_fractured_piece(r->fractured, a)->hull_count;
    for (uint32_t i = 0; i < count * brunt_fractured_piece(r->fractured, b)->hull_count; i++) {
        br_convex first = padded_hull(r, a, i % count, points[0]), second = padded_hull(r, b, i / count, points[1]);
        if (br_convex_overlap(&first, &second))
            return true;
    }
    return false;
}

// Spreads from the pieces on the ground through all that touch.
static uint32_t count_supported(const rubble *r) {
    assert_true(r->count > 0);
    uint32_t *order = malloc(r->count * sizeof *order), supported = 0;
    assert_non_null(order);
    for (uint32_t i = 0, rest = r->count; i < r->count; i++)
        order[clearance_of(r, r->last_frame, i) < TOUCHING ? supported++ : --rest] = i;
    for (uint32_t next = 0; next < supported; next++)
        for (uint32_t i = supported; i < r->count; i++)
            if (touch(r, order[next], order[i])) {
                uint32_t found = order[i];
                order[i] = order[supported];
                order[supported++] = found;
            }
    free(order);
    return supported;
}

void assert_sound(const rubble *r) {
    assert_true(r->smashed->at_rest);
    assert_int_equal(r->smashed->events[BRUNT_EVENT_REST], r->count);
    assert_int_equal(r->smashed->events[BRUNT_EVENT_BREAK], r->fractured->bond_count);
    for (uint32_t i = 0; i < r->count; i++) {
        brunt_pose rest = {brunt_fractured_piece(r->fractured, i)->center, {0, 0, 0, 1}};
        assert_memory_equal(&r->smashed->motion.poses[i], &rest, sizeof rest);
        for (uint32_t frame = 1; frame <= r->last_frame; frame++) {
            brunt_quat q = pose_of(r, frame, i).rotation;
            assert_near(br_quat_dot(q, q), 1, 1e-5);
            assert_true(br_quat_dot(q, pose_of(r, frame - 1, i).rotation) >= 0);
            assert_near(br_min(0, clearance_of(r, frame, i)), 0, TOUCHING);
        }
        br_vec last_move = br_sub(travel_of(r, r->last_frame, i), travel_of(r, r->last_frame - 1, i));
        assert_near(br_length(last_move), 0, TOUCHING);
    }
    assert_int_equal(count_supported(r), r->count);
}
