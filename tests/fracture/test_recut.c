// Bites, levels, cutting again, and cutting at run time.
#include "fixtures.h"

static const brunt_piece *piece_at(const brunt_fractured *model, uint32_t index) {
    return brunt_fractured_piece(model, index);
}

static double loose_volume(const brunt_fractured *model) {
    double volume = 0;
    EACH_PIECE (piece, model)
        volume += piece->anchored ? 0 : piece->volume;
    return volume;
}

// An L, of 1.75 m² where it passes through the wall, made of two boxes that overlap.
static shape concave_cutter(void) {
    shape s = {0};
    shape_box(&s, (br_vec){-1, 0.5, -1}, (br_vec){1, 1, 1});
    shape_box(&s, (br_vec){-1, 0.5, -1}, (br_vec){-0.5, 2.5, 1});
    return s;
}

TEST(a_concave_cutter_bites_out_its_shape_and_the_rest_is_one_anchor) {
    shape cutter = concave_cutter();
    brunt_mesh mesh = shape_mesh(&cutter);
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        brunt_fracture_def def = def_of(pattern, 20);
        def.cutter = &mesh;
        brunt_fractured *model = break_wall(def);
        assert_near(loose_volume(model), 1.75 * 0.3, 1e-4);
        assert_true(model->piece_count > 15);
        uint32_t anchors = 0;
        EACH_PIECE (piece, model) {
            anchors += piece->anchored;
            assert_true(piece->anchored == (piece->cluster == BRUNT_NONE));
            for (uint32_t t = 0; t < piece->mesh.triangle_count; t++)
                if (!piece->is_cut[t] && br_length(area_vector_of(&piece->mesh, t)) > 1e-5)
                    assert_true(piece->anchored == (winding_number(&mesh, centroid_of(&piece->mesh, t)) < 0.5));
        }
        assert_int_equal(anchors, 1);
        assert_int_equal(count_islands(model), 1);
        assert_near(bond_area(model), cut_area(model) / 2, 1e-3 * cut_area(model));
        brunt_fractured_destroy(model);
    }
    shape_free(&cutter);
}

TEST(a_small_bite_is_no_crumb_and_one_within_leaves_a_cavity) {
    shape cutter = {0};
    shape_sphere(&cutter, (br_vec){0, 1, 0}, 0.1, 8);
    brunt_mesh mesh = shape_mesh(&cutter);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 1);
    def.cutter = &mesh;
    brunt_fractured *model = break_wall(def);
    assert_int_equal(model->piece_count, 2);
    assert_near(loose_volume(model), volume_of(&mesh), 1e-6);
    assert_int_equal(model->cluster_count, 0);
    brunt_fractured_destroy(model);
    shape_free(&cutter);
}

TEST(a_cutter_that_is_flush_with_the_model_leaves_no_film) {
    shape cutter = {0};
    shape_box(&cutter, (br_vec){1, 2, -0.15}, (br_vec){2, 3, 0.15});
    brunt_mesh mesh = shape_mesh(&cutter);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 1);
    def.cutter = &mesh;
    brunt_fractured *model = break_wall(def);
    assert_int_equal(model->piece_count, 2);
    assert_near(cut_area(model), 4 * 0.3, 1e-4);
    brunt_fractured_destroy(model);
    shape_free(&cutter);
}

TEST(bad_cutters_are_refused) {
    shape wall = {0}, cutter = {0};
    shape_box(&wall, br_splat(0), br_splat(1));
    shape_box(&cutter, br_splat(2), br_splat(3));
    brunt_mesh mesh = shape_mesh(&wall), missing = shape_mesh(&cutter), empty = {0};
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 5);
    def.cutter = &missing;
    assert_refused(brunt_fracture(&mesh, &def, &last_error), BRUNT_ERROR_ARGUMENT, "bites nothing");
    shape_move(&cutter, 0, (brunt_pose){{500, 0, 0}, {0, 0, 0, 1}});
    assert_refused(brunt_fracture(&mesh, &def, &last_error), BRUNT_ERROR_ARGUMENT, "Move it nearer");
    def.cutter = &empty;
    assert_refused(brunt_fracture(&mesh, &def, &last_error), BRUNT_ERROR_MESH, "The cutter cannot be used");
    shape_free(&wall);
    shape_free(&cutter);
}

TEST(levels_nest_and_are_bonded_across_their_clusters) {
    for (int rough = 0; rough < 2; rough++) {
        brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 125);
        def.levels = 3;
        def.noise = 0.6f * (float)rough;
        def.noise_detail = 1;
        brunt_fractured *model = break_wall(def);
        assert_in_range(model->piece_count, 125, 135);
        assert_int_equal(model->level_count, 3);
        uint32_t at_level[2] = {0}, held = 0;
        for (uint32_t c = 0; c < model->cluster_count; c++) {
            const brunt_cluster *cluster = brunt_fractured_cluster(model, c);
            at_level[cluster->level]++;
            held += cluster->level ? 0 : cluster->piece_count;
            assert_true(cluster->level ? cluster->parent < c : cluster->parent == BRUNT_NONE);
        }
        assert_int_equal(at_level[0], 5);
        assert_in_range(at_level[1], 21, 28);
        assert_int_equal(held, model->piece_count);
        assert_near(bond_area(model), cut_area(model) / 2, 2e-3 * cut_area(model));
        assert_near(area_of_material(model, 0), model->report.area, 1e-3);
        brunt_fractured_destroy(model);
    }
}

TEST(cutting_again_changes_only_the_chosen_pieces) {
    brunt_fractured *first = break_wall(def_of(BRUNT_PATTERN_UNIFORM, 10));
    uint64_t before = hash_of(first);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_RADIAL, 40);
    def.only = (uint32_t[]){3};
    def.only_count = 1;
    brunt_fractured *second = made(brunt_refracture(first, &def, &last_error));
    assert_whole(second);
    assert_true(hash_of(first) == before);
    assert_int_equal(second->cluster_count, 1);
    const brunt_cluster *shards = brunt_fractured_cluster(second, 0);
    assert_int_equal(shards->piece_count, second->piece_count - 9);
    assert_near(shards->mass, piece_at(first, 3)->mass, 1e-4 * shards->mass);
    assert_memory_equal(piece_at(second, 2)->inertia, piece_at(first, 2)->inertia, sizeof(float[9]));
    assert_near(bond_area(second), cut_area(second) / 2, 1e-3 * cut_area(second));
    def.only = (uint32_t[]){10};
    assert_refused(brunt_refracture(first, &def, &last_error), BRUNT_ERROR_ARGUMENT, "no piece 10");
    assert_refused(brunt_refracture(NULL, &def, &last_error), BRUNT_ERROR_ARGUMENT, "no model");
    brunt_fractured_destroy(first);
    brunt_fractured_destroy(second);
}

TEST(a_second_bite_takes_from_the_remainder) {
    shape cutter = concave_cutter();
    brunt_mesh mesh = shape_mesh(&cutter);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 8);
    def.cutter = &mesh;
    brunt_fractured *first = break_wall(def);
    shape_move(&cutter, 0, (brunt_pose){{0.75f, 0, 0}, {0, 0, 0, 1}});
    brunt_fractured *second = made(brunt_refracture(first, &def, &last_error));
    assert_whole(second);
    assert_near(loose_volume(second), (2 * 1.75 - 1.25 * 0.5) * 0.3, 1e-4);
    assert_near(total_volume(second), 3.6, 1e-4);
    brunt_fractured_destroy(first);
    brunt_fractured_destroy(second);
    shape_free(&cutter);
}

TEST(a_piece_breaks_at_run_time_with_every_pattern) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 6);
    def.density = 700;
    def.interior_material = 9;
    brunt_fractured *wall = break_wall(def);
    const brunt_piece *whole = piece_at(wall, 2);
    double outside = 0;
    for (uint32_t t = 0; t < whole->mesh.triangle_count; t++)
        outside += whole->is_cut[t] ? 0 : br_length(area_vector_of(&whole->mesh, t));
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        def = def_of(pattern, 30);
        def.impact = &whole->center;
        brunt_fractured *shards = made(brunt_fracture_piece(wall, 2, &def, &last_error));
        assert_whole(shards);
        assert_in_range(shards->piece_count, 28, 60);
        assert_near(total_volume(shards), whole->volume, 1e-5);
        assert_near(area_of_material(shards, 0), outside, 1e-4);
        assert_near(area_of_material(shards, 9), cut_area(shards), 1e-9);
        assert_near(piece_at(shards, 0)->mass / piece_at(shards, 0)->volume, 700, 0.1);
        assert_true(piece_at(shards, 0)->hull_count > 0 && count_islands(shards) == 1);
        brunt_fractured *again = made(brunt_fracture_piece(shards, 0, &def, &last_error));
        assert_whole(again);
        brunt_fractured_destroy(again);
        brunt_fractured_destroy(shards);
    }
    assert_refused(brunt_fracture_piece(wall, 6, NULL, &last_error), BRUNT_ERROR_ARGUMENT, "no piece 6");
    brunt_fractured_destroy(wall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_cutter_bites_out_its_shape_and_the_rest_is_one_anchor),
        cmocka_unit_test(a_small_bite_is_no_crumb_and_one_within_leaves_a_cavity),
        cmocka_unit_test(a_cutter_that_is_flush_with_the_model_leaves_no_film),
        cmocka_unit_test(bad_cutters_are_refused),
        cmocka_unit_test(levels_nest_and_are_bonded_across_their_clusters),
        cmocka_unit_test(cutting_again_changes_only_the_chosen_pieces),
        cmocka_unit_test(a_second_bite_takes_from_the_remainder),
        cmocka_unit_test(a_piece_breaks_at_run_time_with_every_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
