#include "playback/scene.h"
#include "support/hooks.h"
#include "support/test.h"

TEST(a_lopsided_piece_spinning_far_from_the_origin_decodes_to_its_motion) {
    shape s = {0};
    shape_box(&s, (br_vec){500, 200, -300}, (br_vec){503, 200.5, -299.5});
    shape_box(&s, (br_vec){500, 200, -300}, (br_vec){500.5, 202, -299.5});
    scene spin = scene_of_shape(&s, 1, 60, (br_vec){0, 0, 0});
    br_vec box_center = br_bounds_center(br_bounds_of(spin.vat->boxes[0]));
    assert_int_equal(spin.vat->piece_count, 1);
    assert_true(br_length(br_sub(br_widen(spin.vat->pivots[0]), box_center)) > 0.3);
    assert_near(worst_vertex_error(&spin, spin.vat), 0, 1e-5);
    scene_free(&spin);
}

// Decodes by the published table, sharing nothing with the library.
static brunt_quat quaternion_at(const brunt_vat *vat, uint32_t texel, int *dropped) {
    const float *t = vat->rotations + 4 * texel;
    float r = t[0], g = t[1], b = t[2], k = sqrtf(1 - r * r - g * g - b * b);
    const brunt_quat table[4] = {{r, g, b, k}, {k, g, b, r}, {r, k, b, g}, {r, g, k, b}};
    *dropped = (int)(4 * vat->positions[4 * texel + 3]);
    return table[*dropped];
}

TEST(texels_follow_the_vat_3_layout) {
    scene s = scene_wall(40, 20);
    uint32_t count = s.vat->piece_count, cases = 0, negated = 0;
    for (uint32_t texel = 0; texel < count * 19; texel++) {
        int dropped, next_dropped;
        brunt_quat q = quaternion_at(s.vat, texel, &dropped), next = quaternion_at(s.vat, texel + count, &next_dropped);
        double dot = br_quat_dot(q, next), turns = s.vat->rotations[4 * texel + 3];
        assert_near(fabs(br_quat_dot(q, s.poses[texel].rotation)), 1, 1e-6);
        assert_memory_equal(s.vat->positions + 4 * texel, &s.poses[texel].position, sizeof(brunt_vec3));
        assert_near(copysign(cos(turns * BR_PI), turns), dot, 1e-6);
        cases |= 1u << dropped;
        negated += turns < 0;
    }
    assert_int_equal(cases, 15);
    assert_true(negated > 0);
    scene_free(&s);
}

TEST(rows_wrap_past_1024_pieces_in_the_mask_too) {
    scene s = scene_wall(1100, 8);
    assert_true(s.vat->piece_count > 1030);
    assert_int_equal(s.vat->width, 1024);
    assert_int_equal(s.vat->rows_per_frame, 2);
    assert_int_equal(s.vat->height, 16);
    assert_near(worst_vertex_error(&s, s.vat), 0, 1e-5);
    const float *texel = s.vat->positions + 4 * ((5 * 2 + 1) * 1024 + 6);
    assert_true(texel[2] == scene_pose(&s, 1030, 5).position.z);

    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    assert_int_equal(brunt_masked_vat_take_changes(instance).count, 2048);
    assert_true(brunt_masked_vat_eject_pieces(instance, (const uint32_t[]){1030}, 1, 0, NULL));
    brunt_mask_range changed = brunt_masked_vat_take_changes(instance);
    assert_memory_equal(&changed, (&(brunt_mask_range){1030, 1, 1, 1}), sizeof changed);
    assert_true(brunt_masked_vat_mask(instance)[1024 + 6] > 0);
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(sampling_blends_frames_and_holds_both_ends) {
    scene s = scene_wall(30, 20);
    for (uint32_t i = 0; i < s.vat->piece_count; i++) {
        for (uint32_t frame = 4; frame < 16; frame++) {
            brunt_pose a = scene_pose(&s, i, frame), b = scene_pose(&s, i, frame + 1);
            brunt_pose middle = brunt_vat_sample(s.vat, i, (float)frame + 0.5f);
            double half_step = sqrt((1 + fabs(br_quat_dot(a.rotation, b.rotation))) / 2);
            assert_near(middle.position.z, (a.position.z + b.position.z) / 2, 1e-6);
            assert_near(fabs(br_quat_dot(middle.rotation, a.rotation)), half_step, 1e-6);
            assert_near(fabs(br_quat_dot(middle.rotation, b.rotation)), half_step, 1e-6);
        }
        assert_true(brunt_vat_sample(s.vat, i, 1e30f).position.z == scene_pose(&s, i, 19).position.z);
        assert_true(brunt_vat_sample(s.vat, i, -5).position.z == s.vat->pivots[i].z);
        assert_true(brunt_vat_sample(s.vat, i, NAN).position.z == s.vat->pivots[i].z);
    }
    assert_true(brunt_vat_sample(s.vat, BRUNT_NONE, 3).rotation.w == 1);
    scene_free(&s);
}

TEST(the_mesh_is_sorted_by_material_and_moves_extra_uv_sets_up) {
    shape box = {0};
    shape_box(&box, br_splat(0), br_splat(1));
    for (uint32_t t = 0; t < box.count; t++)
        box.materials[t] = t % 4 < 2;
    brunt_mesh source = shape_mesh(&box);
    source.uvs[1] = source.positions;
    scene s = scene_make(&source, 20, 8, br_splat(1));
    const brunt_mesh *mesh = &s.vat->mesh;
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < s.vat->piece_count; i++)
        triangles += brunt_fractured_piece(s.fractured, i)->mesh.triangle_count;
    assert_int_equal(mesh->triangle_count, triangles);
    assert_null(mesh->uvs[5].data);
    for (uint32_t t = 1; t < triangles; t++) {
        uint32_t vertex = mesh->indices[3 * t];
        assert_true(mesh->materials[t - 1] <= mesh->materials[t]);
        if (mesh->materials[t] != s.fractured->interior_material)
            assert_near(brunt_stream_at(mesh->uvs[4], 2, vertex)[1], brunt_stream_at(mesh->positions, 3, vertex)[1],
                        1e-5);
    }
    assert_int_equal(mesh->materials[triangles - 1], 2);
    shape_free(&box);
    scene_free(&s);
}

TEST(lead_ins_count_the_wait_and_ignore_a_tremble) {
    scene s = scene_wall(20, 12);
    for (uint32_t i = 0; i < s.vat->piece_count; i++)
        assert_int_equal(s.vat->lead_ins[i], scene_wait(i));
    s.poses[s.vat->piece_count + 3].position.y -= 0.001f;
    for (uint32_t frame = 0; frame < 12; frame++)
        s.poses[frame * s.vat->piece_count + 1] = s.poses[1];
    brunt_vat_bake_def def = brunt_vat_bake_def_default();
    brunt_vat *forgiving = brunt_vat_bake(s.fractured, &s.motion, &def, NULL);
    def.still_distance = 0.0005f;
    brunt_vat *strict = brunt_vat_bake(s.fractured, &s.motion, &def, NULL);
    assert_true(forgiving && strict);
    assert_int_equal(forgiving->lead_ins[3], 3);
    assert_int_equal(forgiving->lead_ins[1], 11);
    assert_int_equal(strict->lead_ins[3], 0);
    brunt_vat_destroy(forgiving);
    brunt_vat_destroy(strict);
    scene_free(&s);
}

TEST(plain_arrays_rebuild_the_same_vat) {
    scene s = scene_wall(60, 8);
    brunt_vat_def def = arrays_of(s.vat);
    brunt_vat *copy = brunt_vat_create(&def, NULL);
    assert_non_null(copy);
    assert_same_vat(copy, s.vat);
    brunt_vat_destroy(copy);
    scene_free(&s);
}

static void assert_not_created(brunt_vat_def def, brunt_status code, const char *part) {
    brunt_error error;
    assert_null(brunt_vat_create(&def, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

TEST(bad_arrays_are_refused) {
    scene s = scene_wall(4, 8);
    const brunt_vat_def good = arrays_of(s.vat);
    assert_int_equal(good.piece_count, 4);
    brunt_vat_def def[9] = {good, good, good, good, good, good, good, good, good};
    def[0].piece_count = 0;
    assert_not_created(def[0], BRUNT_ERROR_ARGUMENT, "0 pieces");
    def[1].frame_count = 20000;
    assert_not_created(def[1], BRUNT_ERROR_LIMIT, "at most 16384 frames");
    def[2].frame_rate = NAN;
    assert_not_created(def[2], BRUNT_ERROR_ARGUMENT, "frame rate");
    def[3].boxes = NULL;
    assert_not_created(def[3], BRUNT_ERROR_ARGUMENT, "needs positions");
    def[4].rotations = good.positions;
    assert_not_created(def[4], BRUNT_ERROR_ARGUMENT, "not a pose");
    def[5].lead_ins = (const uint32_t[]){0, 8, 0, 0};
    assert_not_created(def[5], BRUNT_ERROR_ARGUMENT, "lead-in of 8");
    def[6].neighbor_starts = (const uint32_t[]){0, 1, 1, 1, 1};
    def[6].neighbors = (const uint32_t[]){4};
    assert_not_created(def[6], BRUNT_ERROR_ARGUMENT, "neighbour 4");
    def[7].boxes = (const brunt_box[4]){{{1, 0, 0}, {0, 0, 0}}};
    assert_not_created(def[7], BRUNT_ERROR_ARGUMENT, "box or pivot of piece 0");
    brunt_mesh mesh = s.vat->mesh;
    mesh.uvs[1] = mesh.uvs[3];
    def[8].mesh = &mesh;
    assert_not_created(def[8], BRUNT_ERROR_MESH, "no piece's texel");
    assert_null(brunt_vat_create(NULL, NULL));
    scene_free(&s);
}

static void assert_not_baked(const scene *s, brunt_motion motion, const char *part) {
    brunt_error error;
    assert_null(brunt_vat_bake(s->fractured, &motion, NULL, &error));
    assert_contains(error.message, part);
}

TEST(bad_motions_are_refused) {
    scene s = scene_wall(4, 8);
    assert_not_baked(&s, (brunt_motion){4, 8, 30, NULL}, "missing");
    assert_not_baked(&s, (brunt_motion){3, 8, 30, s.poses}, "has 3 pieces");
    assert_not_baked(&s, (brunt_motion){4, 1, 30, s.poses}, "two or more");
    assert_not_baked(&s, (brunt_motion){4, 8, -1, s.poses}, "frame rate");
    assert_not_baked(&s, (brunt_motion){4, 4, 30, s.poses + 16}, "not at rest");
    s.poses[9].position.x = NAN;
    assert_not_baked(&s, s.motion, "Piece 1 has no usable pose in frame 2");
    scene_free(&s);
}

TEST(lack_of_memory_is_an_error_and_leaks_nothing) {
    shape two = {0};
    shape_box(&two, br_splat(0), br_splat(1));
    shape_box(&two, br_splat(2), br_splat(3));
    scene s = scene_of_shape(&two, 10, 8, br_splat(1));
    brunt_vat_bake_def def = brunt_vat_bake_def_default();
    brunt_error error = {BRUNT_ERROR_MEMORY};
    for (size_t fail_at = 1; error.code != BRUNT_OK; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        def.allocator = test_allocator(&heap);
        brunt_vat *vat = brunt_vat_bake(s.fractured, &s.motion, &def, &error);
        brunt_masked_vat *instance = vat ? brunt_masked_vat_create(vat, &def.allocator, &error) : NULL;
        assert_int_equal(error.code, instance ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_masked_vat_destroy(instance);
        brunt_vat_destroy(vat);
        assert_int_equal(heap.live_bytes, 0);
    }
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lopsided_piece_spinning_far_from_the_origin_decodes_to_its_motion),
        cmocka_unit_test(texels_follow_the_vat_3_layout),
        cmocka_unit_test(rows_wrap_past_1024_pieces_in_the_mask_too),
        cmocka_unit_test(sampling_blends_frames_and_holds_both_ends),
        cmocka_unit_test(the_mesh_is_sorted_by_material_and_moves_extra_uv_sets_up),
        cmocka_unit_test(lead_ins_count_the_wait_and_ignore_a_tremble),
        cmocka_unit_test(plain_arrays_rebuild_the_same_vat),
        cmocka_unit_test(bad_arrays_are_refused),
        cmocka_unit_test(bad_motions_are_refused),
        cmocka_unit_test(lack_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
