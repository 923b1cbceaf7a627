// Bad input and lack of memory are errors that name their cause, and leak nothing.
#include "measure.h"
#include "support/hooks.h"
#include "support/test.h"

static void expect_refusal(const brunt_mesh *mesh, brunt_fracture_def def, brunt_status code, const char *words) {
    test_heap heap = {0};
    brunt_error error;
    def.allocator = test_allocator(&heap);
    assert_null(brunt_fracture(mesh, &def, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, words);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(bad_meshes_are_refused) {
    const brunt_fracture_def def = brunt_fracture_def_default();
    float points[9] = {0, 0, 0, 1, 0, 0, 2, 0, 0};
    brunt_mesh line = {.vertex_count = 3, .triangle_count = 1, .positions = {points}}, mesh = line;
    expect_refusal(NULL, def, BRUNT_ERROR_MESH, "no triangles");
    expect_refusal(&line, def, BRUNT_ERROR_MESH, "encloses nothing");
    mesh.indices = (uint32_t[]){0, 1, 3};
    expect_refusal(&mesh, def, BRUNT_ERROR_MESH, "vertex 3 of 3");
    mesh.indices = (uint32_t[]){0, 1, 1};
    expect_refusal(&mesh, def, BRUNT_ERROR_MESH, "collapsed");
    mesh = line;
    mesh.positions.stride = 6;
    expect_refusal(&mesh, def, BRUNT_ERROR_ARGUMENT, "stride");
    mesh = line;
    mesh.materials = (uint32_t[]){BRUNT_NONE};
    expect_refusal(&mesh, def, BRUNT_ERROR_MESH, "material");
    points[4] = NAN;
    expect_refusal(&line, def, BRUNT_ERROR_MESH, "Vertex 1");
    points[4] = 1e20f;
    expect_refusal(&line, def, BRUNT_ERROR_LIMIT, "Scale the model down");
}

TEST(bad_options_are_refused) {
    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(1));
    const brunt_mesh mesh = shape_mesh(&s);
    const brunt_fracture_def good = brunt_fracture_def_default();
    brunt_fracture_def defs[7] = {{0}, good, good, good, good, good, good};
    brunt_repair_def repair = brunt_repair_def_default();
    repair.thickness = 0;
    defs[1].pieces = 0;
    defs[2].density = NAN;
    defs[3].hull_points = 3;
    defs[4].repair = &repair;
    defs[5].sites = (brunt_vec3[]){{0, 0, 0}, {1e6f, 0, 0}};
    defs[5].site_count = 2;
    defs[6].crumb_size = 2;
    const char *words[7] = {
        "brunt_fracture_def_default", "0 pieces", "density", "3 points", "thickness", "Site 1", "crumb_size"};
    for (int i = 0; i < 7; i++)
        expect_refusal(&mesh, defs[i], BRUNT_ERROR_ARGUMENT, words[i]);
    shape_free(&s);
}

TEST(a_def_from_an_older_header_leaves_newer_fields_at_their_defaults) {
    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(1));
    const brunt_mesh mesh = shape_mesh(&s);
    brunt_fracture_def def = {.size = offsetof(brunt_fracture_def, seed), .pieces = 1, .density = -5};
    brunt_fractured *model = break_mesh(&mesh, &def);
    assert_near(brunt_fractured_piece(model, 0)->mass, 2000, 0.01);
    assert_null(brunt_fractured_piece(model, 1));
    assert_null(brunt_fractured_bond(model, 0));
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(every_allocation_can_fail) {
    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(1));
    shape_remove(&s, 0, 2);
    shape_flip(&s, 0, 1);
    shape_box(&s, br_splat(0.5), br_splat(1.5));
    shape_flip(&s, 10, 12);
    shape_triangle(&s, br_splat(0), (br_vec){2, 0, 1}, (br_vec){0, 2, 1});
    const brunt_mesh mesh = shape_mesh(&s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 12;
    def.tasks = test_backward_tasks();
    brunt_fractured *model = NULL;
    size_t failures = 0;
    for (; !model; failures++) {
        test_heap heap = {.fail_at = failures + 1};
        brunt_error error;
        def.allocator = test_allocator(&heap);
        model = brunt_fracture(&mesh, &def, &error);
        assert_int_equal(error.code, model ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_fractured_destroy(model);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 100);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_def_from_an_older_header_leaves_newer_fields_at_their_defaults),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
