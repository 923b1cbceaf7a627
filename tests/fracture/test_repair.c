// Each kind of dirt, on a mesh small enough that the right solid is known.
#include "measure.h"
#include "support/test.h"

static const br_vec ZERO = {0, 0, 0}, ONE = {1, 1, 1};

static shape cube(void) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    return s;
}

// Frees the shape.
static brunt_mesh_report expect_solid(shape *s, double volume, brunt_repair kind, uint32_t count) {
    brunt_fractured *model = break_into(s, 30);
    brunt_mesh_report report = model->report;
    assert_near(total_volume(model), volume, 2e-5 * br_max(1, volume));
    assert_near(backward_area(model), 0, 1e-4);
    assert_int_equal(report.repairs[kind], count);
    brunt_fractured_destroy(model);
    shape_free(s);
    return report;
}

static brunt_fractured *break_repaired(const shape *s, brunt_repair_def repair) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 12;
    def.repair = &repair;
    return break_mesh(&mesh, &def);
}

TEST(a_clean_cube_needs_no_repair) {
    shape s = cube();
    brunt_mesh_report report = expect_solid(&s, 1, BRUNT_REPAIR_HOLES_CLOSED, 0);
    for (int kind = 0; kind < BRUNT_REPAIR_KINDS; kind++)
        assert_int_equal(report.repairs[kind], 0);
    assert_near(report.area, 6, 1e-6);
}

TEST(a_missing_face_is_closed_and_reported) {
    for (uint32_t face = 0; face < 6; face++) {
        shape s = cube();
        shape_remove(&s, 2 * face, 2);
        assert_int_equal(expect_solid(&s, 1, BRUNT_REPAIR_HOLES_CLOSED, 1).open_edges, 4);
    }
    assert_string_equal(brunt_repair_name(BRUNT_REPAIR_HOLES_CLOSED), "holes_closed");
    assert_null(brunt_repair_name(BRUNT_REPAIR_KINDS));
}

TEST(a_bent_hole_gets_the_faces_that_it_lost) {
    shape s = cube();
    shape_remove(&s, 2, 4);
    expect_solid(&s, 1, BRUNT_REPAIR_HOLES_CLOSED, 1);
}

TEST(overlapping_cubes_are_one_solid_with_no_doubled_faces) {
    shape s = cube();
    shape_box(&s, br_splat(0.5), br_splat(1.5));
    brunt_fractured *model = break_into(&s, 40);
    double mass = 0, bonded = 0;
    for (uint32_t i = 0; i < model->piece_count; i++)
        mass += brunt_fractured_piece(model, i)->mass;
    for (uint32_t i = 0; i < model->bond_count; i++)
        bonded += brunt_fractured_bond(model, i)->area;
    assert_near(mass, 1.875 * 2000, 0.1);
    assert_near(area_of_material(model, 0), 12 - 6 * 0.25, 1e-4);
    assert_near(area_of_material(model, model->interior_material), 2 * bonded, 1e-3);
    assert_true(model->report.repairs[BRUNT_REPAIR_OVERLAPS_MERGED] > 0);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(cubes_that_only_touch_become_one_piece) {
    const br_vec offsets[] = {{1, 0, 0}, {1, 0.5, 0}, {1, 0.25, 0.5}};
    for (size_t i = 0; i < 3; i++) {
        shape s = cube();
        shape_box(&s, offsets[i], br_add(offsets[i], ONE));
        brunt_fractured *model = break_into(&s, 1);
        assert_int_equal(model->piece_count, 1);
        assert_near(model->report.volume, 2, 1e-4);
        assert_near(model->report.area, 12 - 2 * (1 - offsets[i].y) * (1 - offsets[i].z), 1e-4);
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(cubes_that_share_an_edge_keep_their_volume) {
    shape s = cube();
    shape_box(&s, (br_vec){1, 1, 0}, (br_vec){2, 2, 1});
    expect_solid(&s, 2, BRUNT_REPAIR_NON_MANIFOLD_EDGES, 1);
}

TEST(an_inside_out_shell_is_turned) {
    shape s = cube();
    shape_flip(&s, 0, 12);
    expect_solid(&s, 1, BRUNT_REPAIR_SHELLS_TURNED, 1);
    s = cube();
    shape_flip(&s, 0, 12);
    shape_remove(&s, 6, 2);
    expect_solid(&s, 1, BRUNT_REPAIR_SHELLS_TURNED, 1);
}

TEST(a_cavity_stays_hollow_even_if_the_model_is_inside_out) {
    for (uint32_t first = 0; first <= 12; first += 12) {
        shape s = cube();
        shape_box(&s, br_splat(0.25), br_splat(0.75));
        shape_flip(&s, first, 12);
        brunt_fractured *whole = break_into(&s, 1);
        assert_int_equal(whole->piece_count, 1);
        brunt_fractured_destroy(whole);
        expect_solid(&s, 0.875, BRUNT_REPAIR_CAVITIES_KEPT, 1);
    }
}

TEST(a_buried_shell_goes) {
    shape s = cube();
    shape_box(&s, br_splat(0.25), br_splat(0.75));
    expect_solid(&s, 1, BRUNT_REPAIR_BURIED_TRIANGLES, 12);
}

TEST(stray_flips_duplicates_and_collapsed_triangles_are_undone) {
    shape s = cube();
    shape_flip(&s, 3, 3);
    expect_solid(&s, 1, BRUNT_REPAIR_FLIPPED_TRIANGLES, 3);
    s = cube();
    shape_box(&s, ZERO, ONE);
    expect_solid(&s, 1, BRUNT_REPAIR_DUPLICATE_TRIANGLES, 12);
    s = cube();
    shape_triangle(&s, ZERO, ONE, ONE);
    expect_solid(&s, 1, BRUNT_REPAIR_DEGENERATE_TRIANGLES, 1);
}

TEST(cracks_and_t_junctions_close_with_no_lid) {
    shape s = cube();
    shape_move(&s, 10, (brunt_pose){{0, 0, 2e-6f}, {0, 0, 0, 1}});
    assert_int_equal(expect_solid(&s, 1, BRUNT_REPAIR_WELDED_VERTICES, 4).repairs[BRUNT_REPAIR_HOLES_CLOSED], 0);
    s = cube();
    shape_remove(&s, 10, 2);
    shape_quad(&s, (br_vec){0, 0, 1}, (br_vec){0.3, 0, 1}, (br_vec){0.3, 1, 1}, (br_vec){0, 1, 1});
    shape_quad(&s, (br_vec){0.3, 0, 1}, (br_vec){1, 0, 1}, (br_vec){1, 1, 1}, (br_vec){0.3, 1, 1});
    assert_int_equal(expect_solid(&s, 1, BRUNT_REPAIR_T_JUNCTIONS, 2).repairs[BRUNT_REPAIR_HOLES_CLOSED], 0);
}

static void add_card(shape *s) {
    shape_quad(s, ZERO, (br_vec){2, 0, 0}, (br_vec){2, 1, 0}, (br_vec){0, 1, 0});
}

TEST(a_sheet_is_thickened_behind_its_front) {
    shape s = {0};
    add_card(&s);
    brunt_repair_def repair = brunt_repair_def_default();
    repair.thickness = 0.05f;
    brunt_fractured *model = break_repaired(&s, repair);
    assert_near(total_volume(model), 0.1, 1e-5);
    for (uint32_t i = 0; i < model->piece_count; i++)
        assert_true(brunt_fractured_piece(model, i)->bounds.max.z <= 0);
    brunt_fractured_destroy(model);
    expect_solid(&s, 2 * 0.01 * sqrt(2), BRUNT_REPAIR_SHEETS_THICKENED, 1);
}

TEST(a_two_sided_sheet_keeps_both_materials) {
    shape s = {0};
    add_card(&s);
    s.material = 1;
    add_card(&s);
    shape_flip(&s, 2, 2);
    brunt_fractured *model = break_into(&s, 8);
    assert_near(area_of_material(model, 1), 2, 1e-4);
    assert_int_equal(model->report.repairs[BRUNT_REPAIR_SHEETS_THICKENED], 1);
    brunt_fractured_destroy(model);

    // The same with the other diagonal on the back, which makes a closed shell with no volume.
    shape_remove(&s, 2, 2);
    shape_quad(&s, (br_vec){2, 0, 0}, ZERO, (br_vec){0, 1, 0}, (br_vec){2, 1, 0});
    expect_solid(&s, 2 * 0.01 * sqrt(2), BRUNT_REPAIR_SHEETS_THICKENED, 1);
}

TEST(cuts_through_a_sheer_sheet_keep_its_material) {
    shape s = {0};
    add_card(&s);
    brunt_repair_def repair = brunt_repair_def_default();
    repair.sheer_materials = (uint32_t[]){0};
    repair.sheer_material_count = 1;
    brunt_fractured *model = break_repaired(&s, repair);
    assert_true(model->bond_count > 10);
    assert_near(area_of_material(model, model->interior_material), 0, 0);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(an_open_box_can_be_kept_hollow) {
    shape s = cube();
    shape_remove(&s, 6, 2);
    brunt_repair_def repair = brunt_repair_def_default();
    repair.open_shells = BRUNT_OPEN_THICKEN;
    repair.thickness = 0.1f;
    brunt_fractured *model = break_repaired(&s, repair);
    assert_near(total_volume(model), 1 - 0.8 * 0.8 * 0.9, 0.01);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_lid_never_hides_what_was_in_view) {
    shape s = cube();
    shape_remove(&s, 10, 2);
    s.material = 1;
    shape_box(&s, (br_vec){0.05, 0.05, 0.8}, (br_vec){0.95, 0.95, 0.9});
    brunt_fractured *model = break_into(&s, 10);
    assert_near(area_of_material(model, 1), 2 * 0.81 + 4 * 0.09, 1e-4);
    brunt_fractured_destroy(model);
    brunt_repair_def repair = brunt_repair_def_default();
    repair.open_shells = BRUNT_OPEN_FILL;
    model = break_repaired(&s, repair);
    assert_near(area_of_material(model, 1), 0, 0);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(windows_stay_open_though_one_lost_face_is_closed) {
    for (int gaps = 1; gaps <= 2; gaps++) {
        shape s = cube();
        shape_remove(&s, 10, 2);
        for (int row = 0; row < 5; row++) {
            for (int column = 0; column < 5; column++) {
                double x = column / 5.0, y = row / 5.0, right = (column + 1) / 5.0, top = (row + 1) / 5.0;
                if (row != 2 || column % 2 == 0 || column > 2 * gaps)
                    shape_quad(&s, (br_vec){x, y, 1}, (br_vec){right, y, 1}, (br_vec){right, top, 1},
                               (br_vec){x, top, 1});
            }
        }
        brunt_fractured *model = break_into(&s, 10);
        assert_int_equal(model->report.repairs[BRUNT_REPAIR_HOLES_CLOSED], gaps == 1);
        assert_int_equal(model->report.repairs[BRUNT_REPAIR_SHEETS_THICKENED], gaps == 2);
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(a_sheet_does_not_grow_through_the_one_behind_it) {
    shape s = {0};
    add_card(&s);
    s.material = 1;
    shape_quad(&s, (br_vec){2, 0, -0.005}, (br_vec){0, 0, -0.005}, (br_vec){0, 1, -0.005}, (br_vec){2, 1, -0.005});
    brunt_fractured *model = break_into(&s, 4);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        assert_true(brunt_fractured_piece(model, i)->bounds.max.z <= 0);
        assert_true(brunt_fractured_piece(model, i)->bounds.min.z >= -0.005f);
    }
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_closed_shell_drawn_from_both_sides_is_solid) {
    shape s = cube();
    shape_flip(&s, 0, 12);
    s.material = 1;
    shape_box(&s, ZERO, ONE);
    brunt_fractured *model = break_into(&s, 5);
    assert_near(area_of_material(model, 1), 6, 1e-5);
    brunt_fractured_destroy(model);
    expect_solid(&s, 1, BRUNT_REPAIR_OVERLAPS_MERGED, 0);
}

TEST(a_cavity_goes_with_the_innermost_solid_around_it) {
    shape s = {0};
    for (uint32_t layer = 0; layer < 4; layer++) {
        shape_box(&s, br_splat(layer), br_splat(8 - layer));
        shape_flip(&s, 12 * layer, layer % 2 * 12);
    }
    brunt_fractured *model = break_into(&s, 1);
    assert_int_equal(model->piece_count, 2);
    assert_near(fabsf(brunt_fractured_piece(model, 0)->volume - brunt_fractured_piece(model, 1)->volume),
                (512 - 216) - (64 - 8), 1e-3);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_fin_on_an_open_shell_is_not_lost) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    shape_remove(&s, 4, 2);
    s.material = 1;
    shape_quad(&s, (br_vec){1, 0, 0}, (br_vec){1, 0, 1}, (br_vec){1.3, 0, 1}, (br_vec){1.3, 0, 0});
    brunt_fractured *model = break_into(&s, 10);
    assert_true(area_of_material(model, 1) >= 0.3);
    assert_near(model->report.volume, 1, 0.01);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(inspecting_gives_the_same_report_as_fracturing) {
    shape s = cube();
    shape_remove(&s, 0, 1);
    shape_sphere(&s, ONE, 0.4, 6);
    brunt_mesh mesh = shape_mesh(&s);
    brunt_mesh_report report;
    assert_true(brunt_mesh_inspect(&mesh, NULL, NULL, NULL, &report, NULL));
    brunt_fractured *model = break_into(&s, 5);
    assert_memory_equal(&report, &model->report, sizeof report);
    assert_int_equal(report.shells, 2);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_cube_needs_no_repair),
        cmocka_unit_test(a_missing_face_is_closed_and_reported),
        cmocka_unit_test(a_bent_hole_gets_the_faces_that_it_lost),
        cmocka_unit_test(overlapping_cubes_are_one_solid_with_no_doubled_faces),
        cmocka_unit_test(cubes_that_only_touch_become_one_piece),
        cmocka_unit_test(cubes_that_share_an_edge_keep_their_volume),
        cmocka_unit_test(an_inside_out_shell_is_turned),
        cmocka_unit_test(a_cavity_stays_hollow_even_if_the_model_is_inside_out),
        cmocka_unit_test(a_buried_shell_goes),
        cmocka_unit_test(stray_flips_duplicates_and_collapsed_triangles_are_undone),
        cmocka_unit_test(cracks_and_t_junctions_close_with_no_lid),
        cmocka_unit_test(a_sheet_is_thickened_behind_its_front),
        cmocka_unit_test(a_two_sided_sheet_keeps_both_materials),
        cmocka_unit_test(cuts_through_a_sheer_sheet_keep_its_material),
        cmocka_unit_test(an_open_box_can_be_kept_hollow),
        cmocka_unit_test(a_lid_never_hides_what_was_in_view),
        cmocka_unit_test(windows_stay_open_though_one_lost_face_is_closed),
        cmocka_unit_test(a_sheet_does_not_grow_through_the_one_behind_it),
        cmocka_unit_test(a_closed_shell_drawn_from_both_sides_is_solid),
        cmocka_unit_test(a_cavity_goes_with_the_innermost_solid_around_it),
        cmocka_unit_test(a_fin_on_an_open_shell_is_not_lost),
        cmocka_unit_test(inspecting_gives_the_same_report_as_fracturing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
