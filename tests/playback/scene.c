#include "playback/scene.h"

#include "base/random.h"
#include "support/test.h"

#include <stdlib.h>

static brunt_pose flight_pose(brunt_vec3 center, uint32_t piece, uint32_t frame, uint32_t frames, br_vec travel) {
    br_random random = br_random_for(7, piece);
    br_vec axis = br_random_direction(&random);
    double speed = br_random_between(&random, 0.3, 1.5), start = scene_wait(piece);
    double elapsed = br_clamp(frame, start, frames - 3.0) - start, half_angle = speed * elapsed / 2;
    // A simulation may give either of a rotation's two quaternions.
    double sign = frame % 3 == 2 ? -1 : 1;
    br_vec v = br_scale(axis, sign * sin(half_angle));
    return (brunt_pose){br_narrow(br_add_scaled(br_widen(center), travel, elapsed / (frames - 3.0 - start))),
                        {(float)v.x, (float)v.y, (float)v.z, (float)(sign * cos(half_angle))}};
}

scene scene_make(const brunt_mesh *mesh, uint32_t pieces, uint32_t frames, br_vec travel) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.hull_points = 0;
    brunt_error error;
    scene s = {brunt_fracture(mesh, &def, &error)};
    assert_string_equal(error.message, "");
    assert_non_null(s.fractured);
    uint32_t count = s.fractured->piece_count;
    s.poses = malloc(sizeof *s.poses * count * frames);
    assert_non_null(s.poses);
    for (uint32_t frame = 0; frame < frames; frame++)
        for (uint32_t i = 0; i < count; i++)
            s.poses[frame * count + i] =
                flight_pose(brunt_fractured_piece(s.fractured, i)->center, i, frame, frames, travel);
    s.motion = (brunt_motion){count, frames, SCENE_RATE, s.poses};
    s.vat = brunt_vat_bake(s.fractured, &s.motion, NULL, &error);
    assert_string_equal(error.message, "");
    assert_non_null(s.vat);
    return s;
}

scene scene_of_shape(shape *s, uint32_t pieces, uint32_t frames, br_vec travel) {
    brunt_mesh mesh = shape_mesh(s);
    scene made = scene_make(&mesh, pieces, frames, travel);
    shape_free(s);
    return made;
}

scene scene_wall(uint32_t pieces, uint32_t frames) {
    shape s = {0};
    shape_box(&s, (br_vec){-2, 0, -0.15}, (br_vec){2, 3, 0.15});
    return scene_of_shape(&s, pieces, frames, (br_vec){1, -2, -3});
}

void scene_free(scene *s) {
    brunt_vat_destroy(s->vat);
    brunt_fractured_destroy(s->fractured);
    free(s->poses);
}

uint32_t piece_of_vertex(const brunt_vat *vat, uint32_t vertex) {
    const float *uv = brunt_stream_at(vat->mesh.uvs[1], 2, vertex);
    return (uint32_t)(uv[1] * (float)vat->height) * vat->width + (uint32_t)(uv[0] * (float)vat->width);
}

double worst_vertex_error(const scene *s, const brunt_vat *vat) {
    double worst = 0;
    for (uint32_t v = 0; v < vat->mesh.vertex_count; v++) {
        uint32_t piece = piece_of_vertex(vat, v);
        const float *x = brunt_stream_at(vat->mesh.uvs[2], 2, v), *yz = brunt_stream_at(vat->mesh.uvs[3], 2, v);
        br_vec rest = br_load(brunt_stream_at(vat->mesh.positions, 3, v)), pivot = {x[0], yz[0], yz[1]};
        br_vec center = br_widen(brunt_fractured_piece(s->fractured, piece)->center);
        for (uint32_t frame = 0; frame < vat->frame_count; frame++) {
            br_vec decoded = br_transform(brunt_vat_sample(vat, piece, (float)frame), br_sub(rest, pivot));
            br_vec simulated = br_transform(scene_pose(s, piece, frame), br_sub(rest, center));
            worst = br_max(worst, br_length(br_sub(decoded, simulated)));
        }
    }
    return worst;
}

brunt_vat_def arrays_of(const brunt_vat *vat) {
    brunt_vat_def def = brunt_vat_def_default();
    def.piece_count = vat->piece_count;
    def.frame_count = vat->frame_count;
    def.frame_rate = vat->frame_rate;
    def.positions = vat->positions;
    def.rotations = vat->rotations;
    def.boxes = vat->boxes;
    def.neighbor_starts = vat->neighbor_starts;
    def.neighbors = vat->neighbors;
    def.mesh = &vat->mesh;
    return def;
}

void assert_same_vat(const brunt_vat *a, const brunt_vat *b) {
    size_t count = a->piece_count, texture_bytes = sizeof(float) * 4 * a->width * a->height;
    assert_int_equal(a->piece_count, b->piece_count);
    assert_int_equal(a->frame_count, b->frame_count);
    assert_true(a->frame_rate == b->frame_rate);
    assert_memory_equal(a->positions, b->positions, texture_bytes);
    assert_memory_equal(a->rotations, b->rotations, texture_bytes);
    assert_memory_equal(a->pivots, b->pivots, count * sizeof *a->pivots);
    assert_memory_equal(a->boxes, b->boxes, count * sizeof *a->boxes);
    assert_memory_equal(a->anchors, b->anchors, count);
    assert_memory_equal(a->lead_ins, b->lead_ins, count * sizeof *a->lead_ins);
    assert_memory_equal(a->neighbor_starts, b->neighbor_starts, (count + 1) * sizeof(uint32_t));
    assert_memory_equal(a->neighbors, b->neighbors, a->neighbor_starts[count] * sizeof(uint32_t));
    assert_int_equal(a->mesh.vertex_count, b->mesh.vertex_count);
    assert_int_equal(a->mesh.triangle_count, b->mesh.triangle_count);
    assert_int_equal(a->mesh.positions.stride, b->mesh.positions.stride);
    assert_memory_equal(a->mesh.indices, b->mesh.indices, sizeof(uint32_t) * 3 * a->mesh.triangle_count);
    assert_memory_equal(a->mesh.positions.data, b->mesh.positions.data,
                        (size_t)a->mesh.vertex_count * a->mesh.positions.stride);
}
