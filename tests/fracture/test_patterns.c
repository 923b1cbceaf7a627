// What each pattern looks like, and its noise and gap.
#include "fixtures.h"

#include <stdlib.h>

static double mean_volume_between(const brunt_fractured *model, brunt_vec3 point, double near, double far) {
    double volume = 0, count = 0;
    EACH_PIECE (piece, model) {
        double distance = br_length(br_sub(br_widen(piece->center), br_widen(point)));
        volume += distance >= near && distance < far ? piece->volume : 0;
        count += distance >= near && distance < far;
    }
    assert_true(count > 0);
    return volume / count;
}

TEST(every_pattern_gives_the_count_or_a_few_more_in_one_bonded_whole) {
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        for (int ball = 0; ball < 2; ball++) {
            shape s = {0};
            shape_sphere(&s, br_splat(0), 1, 12);
            brunt_fractured *model = ball ? break_shape(&s, def_of(pattern, 120)) : break_wall(def_of(pattern, 120));
            assert_in_range(model->piece_count, 120, 190);
            assert_int_equal(count_islands(model), 1);
            assert_near(bond_area(model), cut_area(model) / 2, 1e-3 * cut_area(model));
            assert_near(backward_area(model), 0, 1e-4);
            brunt_fractured_destroy(model);
            shape_free(&s);
        }
    }
}

TEST(radial_glass_and_clustered_pieces_shrink_towards_the_impact) {
    const brunt_pattern patterns[] = {BRUNT_PATTERN_RADIAL, BRUNT_PATTERN_GLASS, BRUNT_PATTERN_CLUSTERED};
    const brunt_vec3 impact = {1, 2, 0.15f};
    for (int i = 0; i < 3; i++) {
        brunt_fracture_def def = def_of(patterns[i], 150);
        def.impact = &impact;
        brunt_fractured *model = break_wall(def);
        assert_true(mean_volume_between(model, impact, 1.5, 9) > 8 * mean_volume_between(model, impact, 0, 0.4));
        brunt_fractured_destroy(model);
    }
}

TEST(a_regular_web_has_its_rings_and_spokes) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_RADIAL, 100);
    def.rings = 4;
    def.spokes = 8;
    def.variability = 0;
    brunt_fractured *model = break_box((br_vec){-1, -1, 0}, (br_vec){1, 1, 0.01}, def);
    assert_int_equal(model->piece_count, 32);
    EACH_PIECE (piece, model) {
        uint32_t alike = 0;
        EACH_PIECE (other, model)
            alike += fabsf(other->volume / piece->volume - 1) < 1e-3;
        assert_int_equal(alike, 8);
    }
    brunt_fractured_destroy(model);
    def.variability = 1;
    model = break_box((br_vec){-1, -1, 0}, (br_vec){1, 1, 0.01}, def);
    EACH_PIECE (piece, model)
        assert_true(piece == brunt_fractured_piece(model, 0) ||
                    fabsf(piece->volume / brunt_fractured_piece(model, 0)->volume - 1) > 1e-3);
    brunt_fractured_destroy(model);
}

TEST(glass_cracks_straight_through) {
    brunt_fractured *model = break_wall(def_of(BRUNT_PATTERN_GLASS, 80));
    EACH_PIECE (piece, model) {
        assert_near(size_of(piece).z, 0.3, 1e-6);
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++)
            assert_near(piece->is_cut[t] ? area_vector_of(&piece->mesh, t).z : 0, 0, 1e-6);
    }
    brunt_fractured_destroy(model);
}

TEST(slices_follow_a_turned_model) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_SLICE, 2);
    memcpy(def.slices, (uint32_t[]){4, 3, 2}, sizeof def.slices);
    for (int wild = 0; wild < 2; wild++) {
        shape s = {0};
        shape_box(&s, br_splat(0), (br_vec){4, 3, 1});
        shape_move(&s, 0, (brunt_pose){{5, 0, 0}, {0, 0.28f, 0, 0.96f}});
        def.variability = (float)wild;
        brunt_fractured *model = break_shape(&s, def);
        assert_int_equal(model->piece_count, 24);
        assert_int_equal(model->bond_count, 3 * 3 * 2 + 4 * 2 * 2 + 4 * 3);
        double furthest = 0;
        EACH_PIECE (piece, model)
            furthest = br_max(furthest, fabs(piece->volume - 0.5));
        assert_true(wild ? furthest > 0.05 : furthest < 1e-4);
        brunt_fractured_destroy(model);
    }
}

// The wall is 8 bricks long and 10 high. A course that is shifted has part of a brick at each end.
TEST(bricks_follow_their_bond) {
    const uint32_t counts[] = {[BRUNT_BRICK_RUNNING] = 5 * (8 + 9),
                               [BRUNT_BRICK_STACK] = 80,
                               [BRUNT_BRICK_ENGLISH] = 5 * (8 + 17),
                               [BRUNT_BRICK_FLEMISH] = 5 * (11 + 12)};
    for (brunt_brick_bond bond = 0; bond <= BRUNT_BRICK_FLEMISH; bond++) {
        brunt_fracture_def def = def_of(BRUNT_PATTERN_BRICK, 2);
        def.brick_size = (brunt_vec3){0.5f, 0.3f, 0.3f};
        def.brick_bond = bond;
        brunt_fractured *model = break_wall(def);
        assert_int_equal(model->piece_count, counts[bond]);
        EACH_PIECE (piece, model) {
            assert_near(size_of(piece).y, 0.3, 1e-5);
            assert_near(8 * size_of(piece).x, round(8 * size_of(piece).x), 1e-4);
        }
        // Where joints line up, a brick rests on one other and not on two.
        assert_true((model->bond_count == 7 * 10 + 8 * 9) == (bond == BRUNT_BRICK_STACK));
        brunt_fractured_destroy(model);
    }
}

TEST(splinters_follow_the_grain) {
    for (int upright = 0; upright < 2; upright++) {
        brunt_fracture_def def = def_of(BRUNT_PATTERN_SPLINTER, 200);
        def.axis.y = (float)upright;
        brunt_fractured *model = break_wall(def);
        br_vec sum = br_splat(0);
        EACH_PIECE (piece, model)
            sum = br_add(sum, size_of(piece));
        assert_true(upright ? sum.y > 4 * sum.x : sum.x > 4 * sum.y);
        brunt_fractured_destroy(model);
    }
}

static double distance_outside_wall(br_vec p) {
    return br_largest(br_sub(br_abs(br_sub(p, (br_vec){0, 1.5, 0})), (br_vec){2, 1.5, 0.15f}));
}

static int compare_points(const void *a, const void *b) {
    return memcmp(a, b, sizeof(brunt_vec3));
}

// Every triangle of a cut face has one with the same middle, in the piece across the cut.
static void assert_faces_match(const brunt_fractured *model) {
    size_t count = 0;
    EACH_PIECE (piece, model)
        count += piece->mesh.triangle_count;
    brunt_vec3 *middles = calloc(count + 1, sizeof *middles);
    assert_non_null(middles);
    count = 0;
    EACH_PIECE (piece, model)
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++)
            if (piece->is_cut[t])
                middles[count++] = br_narrow(centroid_of(&piece->mesh, t));
    qsort(middles, count, sizeof *middles, compare_points);
    assert_true(count > 0 && count % 2 == 0);
    for (size_t i = 0; i < count; i += 2)
        assert_memory_equal(&middles[i], &middles[i + 1], sizeof *middles);
    free(middles);
}

TEST(noise_roughens_every_pattern_matches_across_cuts_and_stays_inside) {
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        brunt_fracture_def def = def_of(pattern, 30);
        brunt_fractured *flat = break_wall(def);
        def.noise = 1;
        brunt_fractured *rough = break_wall(def);
        assert_faces_match(rough);
        assert_true(cut_area(rough) > 1.04 * cut_area(flat));
        assert_near(backward_area(rough), 0, 3e-3 * cut_area(rough));
        assert_near(area_of_material(rough, 0), area_of_material(flat, 0), 1e-4);
        EACH_PIECE (piece, rough)
            for (uint32_t i = 0; i < 3 * piece->mesh.triangle_count; i++)
                assert_true(distance_outside_wall(corner_of(&piece->mesh, i / 3, i % 3)) <= 0);
        brunt_fractured_destroy(flat);
        brunt_fractured_destroy(rough);
    }
}

TEST(noise_has_the_size_and_detail_that_are_asked_for) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_SLICE, 2);
    def.slices[0] = 2;
    def.variability = 0;
    def.noise = 1;
    double bulges[3], triangles[3];
    for (int i = 0; i < 3; i++) {
        def.noise_size = i == 0 ? 0.8f : 0.2f;
        def.noise_detail = i == 2 ? 2 : 1;
        brunt_fractured *model = break_box(br_splat(0), br_splat(2), def);
        bulges[i] = size_of(brunt_fractured_piece(model, 0)).x - 1;
        triangles[i] = brunt_fractured_piece(model, 0)->mesh.triangle_count;
        brunt_fractured_destroy(model);
    }
    assert_true(bulges[0] > 2 * bulges[1] && bulges[1] > 0.02);
    assert_near(triangles[2] / triangles[1], 4, 1);
}

TEST(a_gap_takes_its_width_from_each_cut_and_keeps_the_bonds) {
    for (int i = 0; i < 2 * BRUNT_PATTERNS; i++) {
        brunt_fracture_def def = def_of(i / 2, 30);
        def.noise = i % 2 ? 0.5f : 0;
        brunt_fractured *tight = break_wall(def);
        def.gap = 0.004f;
        brunt_fractured *model = break_wall(def);
        double lost = total_volume(tight) - total_volume(model);
        // A splinter's tips are too sharp to be taken back in full.
        assert_near(lost, def.gap * cut_area(tight) / 2, (def.pattern == BRUNT_PATTERN_SPLINTER ? 0.15 : 0.06) * lost);
        assert_near(bond_area(model), bond_area(tight), 0.04 * bond_area(tight));
        assert_int_equal(count_islands(model), 1);
        assert_near(model->gap, def.gap, 0);
        brunt_fractured_destroy(tight);
        brunt_fractured_destroy(model);
    }
}

TEST(your_own_sites_can_be_rough_too) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_BRICK, 500);
    def.sites = (brunt_vec3[]){{-1, 1, 0}, {1, 1, 0}, {0, 2.5f, 0}};
    def.site_count = 3;
    def.noise = 0.8f;
    brunt_fractured *model = break_wall(def);
    assert_int_equal(model->piece_count, 3);
    assert_int_equal(model->bond_count, 3);
    assert_true(brunt_fractured_piece(model, 0)->mesh.triangle_count > 40);
    brunt_fractured_destroy(model);
}

TEST(presets_set_the_pattern_and_the_physics) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 20);
    assert_true(brunt_apply_preset(&def, BRUNT_PRESET_WOOD, NULL));
    assert_true(def.pattern == BRUNT_PATTERN_SPLINTER && def.noise > 0 && def.pieces == 20);
    brunt_fractured *model = break_wall(def);
    assert_near(brunt_fractured_piece(model, 0)->mass / brunt_fractured_piece(model, 0)->volume, 550, 0.1);
    assert_near(model->strength.compression, 35e6, 1);
    assert_false(brunt_apply_preset(&def, BRUNT_PRESETS, NULL));
    assert_string_equal(brunt_preset_name(BRUNT_PRESET_CERAMIC), "ceramic");
    brunt_fractured_destroy(model);
}

static void expect_refusal(brunt_fracture_def def, brunt_status code, const char *words) {
    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(1));
    brunt_mesh mesh = shape_mesh(&s);
    assert_refused(brunt_fracture(&mesh, &def, &last_error), code, words);
    shape_free(&s);
}

#define EXPECT_REFUSAL(pattern, change, code, words)                                                                   \
    do {                                                                                                               \
        brunt_fracture_def def = def_of(pattern, 20);                                                                  \
        (change);                                                                                                      \
        expect_refusal(def, code, words);                                                                              \
    } while (0)

TEST(bad_patterns_are_refused) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    EXPECT_REFUSAL(BRUNT_PATTERNS, def.seed = 1, bad, "pattern");
    EXPECT_REFUSAL(BRUNT_PATTERN_RADIAL, def.spokes = 2, bad, "spokes");
    EXPECT_REFUSAL(BRUNT_PATTERN_RADIAL, def.impact = &(brunt_vec3){.x = NAN}, bad, "finite");
    EXPECT_REFUSAL(BRUNT_PATTERN_GLASS, def.impact = &(brunt_vec3){.x = 1000}, bad, "impact");
    EXPECT_REFUSAL(BRUNT_PATTERN_BRICK, def.brick_size.x = 1, bad, "three lengths");
    EXPECT_REFUSAL(BRUNT_PATTERN_BRICK, def.brick_size = br_narrow(br_splat(1e-3)), BRUNT_ERROR_LIMIT, "coarser");
    EXPECT_REFUSAL(BRUNT_PATTERN_SPLINTER, def.stretch = 0, bad, "stretch");
    EXPECT_REFUSAL(BRUNT_PATTERN_UNIFORM, def.noise = 2, bad, "noise");
    EXPECT_REFUSAL(BRUNT_PATTERN_UNIFORM, (def.noise = 1, def.noise_size = 1e-4f), BRUNT_ERROR_LIMIT, "noise size");
    EXPECT_REFUSAL(BRUNT_PATTERN_UNIFORM, def.gap = 1, bad, "smaller gap");
    EXPECT_REFUSAL(BRUNT_PATTERN_UNIFORM, def.levels = 0, bad, "levels");
    EXPECT_REFUSAL(BRUNT_PATTERN_UNIFORM, def.hulls = 0, bad, "hulls");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_gives_the_count_or_a_few_more_in_one_bonded_whole),
        cmocka_unit_test(radial_glass_and_clustered_pieces_shrink_towards_the_impact),
        cmocka_unit_test(a_regular_web_has_its_rings_and_spokes),
        cmocka_unit_test(glass_cracks_straight_through),
        cmocka_unit_test(slices_follow_a_turned_model),
        cmocka_unit_test(bricks_follow_their_bond),
        cmocka_unit_test(splinters_follow_the_grain),
        cmocka_unit_test(noise_roughens_every_pattern_matches_across_cuts_and_stays_inside),
        cmocka_unit_test(noise_has_the_size_and_detail_that_are_asked_for),
        cmocka_unit_test(a_gap_takes_its_width_from_each_cut_and_keeps_the_bonds),
        cmocka_unit_test(your_own_sites_can_be_rough_too),
        cmocka_unit_test(presets_set_the_pattern_and_the_physics),
        cmocka_unit_test(bad_patterns_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
