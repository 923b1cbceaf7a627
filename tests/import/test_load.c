#include "gltf_builder.h"
#include "support/hooks.h"

#define TRIANGLE "v 1 2 3\nv 0 0 0\nv 1 0 0\nvn 0 0 1\nf 1//1 2//1 3//1\n"

static void assert_def_refused(brunt_import_def def, const char *message_part) {
    brunt_error error;
    assert_null(brunt_model_read("builtin:wall", &def, &error));
    assert_int_equal(error.code, BRUNT_ERROR_ARGUMENT);
    assert_contains(error.message, message_part);
}

TEST(scale_and_up_turn_positions_and_normals) {
    static const br_vec POSITIONS[] = {{2, 4, 6}, {2, 4, 6}, {2, 6, -4}, {-4, 2, 6}};
    save_text("load/triangle.obj", TRIANGLE);
    brunt_import_def def = brunt_import_def_default();
    def.scale = 2;
    for (def.up = BRUNT_UP_AUTO; def.up <= BRUNT_UP_X; def.up++) {
        brunt_model *model = brunt_model_read("load/triangle.obj", &def, NULL);
        assert_non_null(model);
        assert_true(br_distance_squared(corner_of(&model->mesh, 0, 0), POSITIONS[def.up]) == 0);
        assert_vec(br_load(model->mesh.normals.data), 0, def.up == BRUNT_UP_Z, def.up != BRUNT_UP_Z);
        brunt_model_destroy(model);
    }
}

TEST(bad_options_are_named) {
    const brunt_import_def usual = brunt_import_def_default();
    const float scales[] = {0, -1, NAN, INFINITY, 3e38f};
    brunt_import_def def = usual;
    for (int i = 0; i < 5; i++) {
        def.scale = scales[i];
        assert_def_refused(def, "scale");
    }
    def = usual;
    def.up = (brunt_up)7;
    assert_def_refused(def, "up axis");
    def = usual;
    def.interior_color[1] = NAN;
    assert_def_refused(def, "interior colour");
    assert_def_refused((brunt_import_def){0}, "brunt_import_def_default");
    assert_null(brunt_model_read(NULL, NULL, NULL));
    brunt_model_destroy(NULL);
}

TEST(what_is_not_a_model_is_explained) {
    assert_text_refused("load/empty.glb", "", "empty");
    assert_text_refused("load/scene.blend", "BLENDER", ".gltf");
    assert_text_refused("load/big.fbx", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
    assert_refused("load/lost.glb", BRUNT_ERROR_FILE, "load/lost.glb");
    assert_refused("load", BRUNT_ERROR_FILE, "folder");
    assert_refused("", BRUNT_ERROR_ARGUMENT, "No model");
    assert_refused("builtin:castle", BRUNT_ERROR_ARGUMENT, "builtin:house, builtin:wall");
}

TEST(a_glb_is_known_by_its_content) {
    gltf_builder b = tetra_builder();
    brunt_model *model = load_glb(&b, "load/download", "'nodes':[{'mesh':0}]," TETRA_MESH);
    assert_int_equal(model->mesh.triangle_count, 4);
    brunt_model_destroy(model);
}

static void fail_each_allocation(const char *path) {
    brunt_import_def def = brunt_import_def_default();
    brunt_model *model = NULL;
    for (size_t fail_at = 1; !model; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        def.allocator = test_allocator(&heap);
        brunt_error error;
        model = brunt_model_read(path, &def, &error);
        assert_int_equal(error.code, model ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        assert_true(!model || heap.calls < fail_at);
        brunt_model_destroy(model);
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST(lack_of_memory_is_an_error_that_leaks_nothing) {
    save_png("load/map.png", RED_THEN_CLEAR_BLUE, 2);
    save_text("load/textured.mtl", "newmtl a\nmap_Kd MAP.png\n");
    save_text("load/textured.obj", "mtllib textured.mtl\nusemtl a\n" TRIANGLE);
    fail_each_allocation("load/textured.obj");
    gltf_builder b = tetra_builder();
    bytes glb = glb_of(&b, "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" TETRA_PRIMITIVE ",'material':0}]}],"
                           "'materials':[{'normalTexture':{'index':0}}],'textures':[{'source':0}],"
                           "'images':[{'uri':'map.png'}]");
    save("load/textured.glb", glb.at, glb.size);
    fail_each_allocation("load/textured.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scale_and_up_turn_positions_and_normals),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(what_is_not_a_model_is_explained),
        cmocka_unit_test(a_glb_is_known_by_its_content),
        cmocka_unit_test(lack_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
