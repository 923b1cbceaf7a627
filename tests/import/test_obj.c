#include "samples.h"

#define PATH "obj/model.obj"
#define VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

// 4 x 3 x 0.25 m, with a 2 x 1 m window.
static bytes wall_with_window(void) {
    static const int OUTLINES[8][2] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}, {1, 1}, {3, 1}, {3, 2}, {1, 2}};
    bytes obj = {0};
    for (int i = 0; i < 16; i++)
        add_text(&obj, "v %d %d %s\n", OUTLINES[i % 8][0], OUTLINES[i % 8][1], i < 8 ? "0.25" : "0");
    for (int a = 1; a <= 4; a++) {
        int b = a % 4 + 1;
        add_text(&obj, "f %d %d %d %d\nf %d %d %d %d\n", a, b, b + 4, a + 4, a + 12, b + 12, b + 8, a + 8);
        add_text(&obj, "f %d %d %d %d\nf %d %d %d %d\n", a + 8, b + 8, b, a, a + 4, b + 4, b + 12, a + 12);
    }
    return obj;
}

TEST(a_wall_of_only_v_and_f_lines_breaks_and_gains_normals_and_uvs) {
    brunt_model *model = load_text(PATH, wall_with_window().at);
    assert_true(!model->mesh.normals.data && !model->mesh.uvs[0].data);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 30;
    def.interior_material = model->interior_material;
    brunt_fractured *pieces = break_mesh(&model->mesh, &def);
    assert_true(pieces->piece_count >= 25);
    assert_near(total_volume(pieces), 10 * 0.25, 1e-4);
    assert_near(area_of_material(pieces, 0), 2 * 10 + (14 + 6) * 0.25, 1e-3);
    assert_near(backward_area(pieces), 0, 1e-6);
    assert_int_equal(pieces->report.repairs[BRUNT_REPAIR_NORMALS_GENERATED], 32);
    assert_int_equal(pieces->report.repairs[BRUNT_REPAIR_UVS_GENERATED], 32);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
}

TEST(every_spelling_gives_the_same_mesh) {
    static const char *const SPELLINGS[] = {
        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 1 3 2\r\nf 1 2 4\r\nf 1 4 3\r\nf 2 3 4\r\n\x1a",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rv 0 0 1\rf 1 3 2\rf 1 2 4\rf 1 4 3\rf 2 3 4",
        "  v\t.0 0. -0 # origin\n\tV +1 0 0 1\n\nv 0 .1E1 0\nv 0,0 0,0 1,0\n" FACES,
        "# C:\\models\\\n" VERTICES "f 1 3 \\\r\n 2\nf -4 -3 -1\nf 1/1/1 4/1/1 3/1/1\ns off\nf 2// 3// 4// # last\n",
        FACES VERTICES,
    };
    for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; i++) {
        brunt_model *model = load_text("obj/Spelt So.OBJ", SPELLINGS[i]);
        assert_int_equal(model->mesh.triangle_count, 4);
        assert_int_equal(model->warning_count, 0);
        for (uint32_t corner = 0; corner < 12; corner++)
            assert_true(br_distance_squared(corner_of(&model->mesh, corner / 3, corner % 3),
                                            br_load(TETRA_POSITIONS + 3 * TETRA_INDICES[corner])) == 0);
        brunt_model_destroy(model);
    }
}

TEST(utf16_is_read_and_names_come_out_as_utf8) {
    bytes wide = {0};
    add_bytes(&wide, "\xff\xfeo\0 \0\xe9\0\x3d\xd8\x00\xde\n\0", 14);
    for (const char *c = VERTICES FACES; *c; c++)
        add_bytes(&wide, (char[]){*c, 0}, 2);
    save(PATH, wide.at, wide.size);
    brunt_model *model = load(PATH);
    assert_string_equal(model->parts[0]->name, "\xc3\xa9\xf0\x9f\x98\x80");
    assert_near(volume_of(&model->mesh), TETRA_VOLUME, 1e-7);
    brunt_model_destroy(model);
}

TEST(a_concave_polygon_is_filled_inside_its_outline) {
    brunt_model *model = load_text(PATH, "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
    assert_int_equal(model->mesh.triangle_count, 4);
    for (uint32_t t = 0; t < 4; t++)
        assert_true(area_vector_of(&model->mesh, t).z >= 0);
    brunt_model_destroy(model);
}

TEST(uvs_turn_top_down_and_colours_turn_linear) {
    brunt_model *model =
        load_text(PATH, "v 0 0 0 255 128 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nvn 0 0 2\nvn nan nan nan\n"
                        "f 1/1/1 2/1/2 3/1/1\nf 1 3 2\nl 1 2\n");
    assert_near(at_corner(model, model->mesh.uvs[0], 2, 0)[0], 0.25, 0);
    assert_near(at_corner(model, model->mesh.uvs[0], 2, 0)[1], 0.875, 0);
    assert_vec(br_load(at_corner(model, model->mesh.normals, 3, 0)), 0, 0, 1);
    assert_vec(br_load(at_corner(model, model->mesh.normals, 3, 1)), 0, 0, 0);
    assert_vec(br_load(at_corner(model, model->mesh.normals, 3, 3)), 0, 0, 0);
    assert_vec(br_load(at_corner(model, model->mesh.colors, 4, 0)), 1, 0.21586, 0);
    assert_vec(br_load(at_corner(model, model->mesh.colors, 4, 1)), 1, 1, 1);
    assert_vec(br_load(model->materials[0]->base_color), 1, 1, 1);
    assert_contains(model->warnings[0], "lines");
    brunt_model_destroy(model);
}

TEST(materials_follow_their_faces_across_objects) {
    save_text("obj/two words.mtl", "\xef\xbb\xbfnewmtl gr\xfcn paint\r\n\tKd 0.1 0.5 0.2\r\nNs 250\r\nd 0.5\r\n"
                                   "newmtl steel\r\nKd 0.7\r\nPr 0.3\r\nNs 0\r\nPm 1\r\nKe 4 2 0\r\nTr 1");
    brunt_model *model = load_text(PATH, VERTICES "o first\nf 1 3 2\nusemtl gr\xc3\xbcn paint\nf 1 2 4\no second one\n"
                                                  "f 1 4 3\ng side\nusemtl steel\nf 2 3 4\nmtllib two words.mtl\n");
    assert_int_equal(model->warning_count, 0);
    assert_memory_equal(model->mesh.materials, ((uint32_t[]){0, 1, 1, 2}), 4 * sizeof(uint32_t));
    assert_int_equal(model->part_count, 2);
    assert_string_equal(model->parts[1]->name, "second one");
    const brunt_material *paint = model->materials[1], *steel = model->materials[2];
    assert_string_equal(paint->name, "gr\xc3\xbcn paint");
    assert_vec(br_load(paint->base_color), 0.1, 0.5, 0.2);
    assert_true(paint->roughness == 0.5f && paint->alpha == BRUNT_ALPHA_BLEND && paint->base_color[3] == 0.5f);
    assert_vec(br_load(steel->base_color), 0.7, 0.7, 0.7);
    assert_vec(br_load(steel->emissive), 1, 0.5, 0);
    assert_true(steel->roughness == 0.3f && steel->metallic == 1 && steel->alpha == BRUNT_ALPHA_OPAQUE);
    brunt_model_destroy(model);
}

TEST(maps_are_found_after_a_move_from_windows_and_packed) {
    save_png("obj/Maps/Leaf Color.png", (uint8_t[]){10, 200, 30, 255, 10, 200, 30, 255}, 2);
    save_png("obj/Textures/mask.png", (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 255}, 2);
    save_png("obj/normals.png", (uint8_t[]){128, 128, 255, 255}, 1);
    save_png("obj/grey.png", (uint8_t[]){77, 77, 77, 255}, 1);
    save_text("obj/maps.mtl", "newmtl leaf\nKd 0 0 0\nmap_Kd -clamp on -s 2 4 1 -o 0.5 0.25 maps\\leaf color.PNG\n"
                              "map_d C:\\Users\\me\\mask.png\nmap_Bump -bm 0.5 normals.png\nmap_Pr \"grey.png\"\n"
                              "newmtl bark\nbump grey.png\nmap_Kd lost.png\n");
    brunt_model *model = load_text(PATH, "mtllib maps.mtl\n" VERTICES "usemtl leaf\nf 1 3 2\nusemtl bark\nf 1 2 4\n");
    const brunt_material *leaf = model->materials[0];
    const brunt_texture *map = &leaf->base_color_map;
    assert_memory_equal(map->image->pixels, ((uint8_t[]){10, 200, 30, 255, 10, 200, 30, 0}), 8);
    assert_true(leaf->alpha == BRUNT_ALPHA_MASK && leaf->base_color[0] == 1 && map->wrap[1] == BRUNT_WRAP_CLAMP);
    // The file's V of 0 is 1 here, and must land on its 0.25, which is 0.75 here.
    assert_true(map->scale[0] == 2 && map->offset[0] == 0.5f && map->scale[1] + map->offset[1] == 0.75f);
    assert_true(leaf->normal_map.image && leaf->normal_scale == 0.5f);
    assert_true(leaf->metallic_roughness_map.image->pixels[1] == 77 && leaf->roughness == 1 && leaf->metallic == 0);
    assert_null(model->materials[1]->normal_map.image);
    assert_int_equal(model->warning_count, 2);
    assert_contains(model->warnings[0], "lost.png");
    assert_contains(model->warnings[1], "heights");
    brunt_model_destroy(model);
}

TEST(a_missing_library_is_one_warning) {
    brunt_model *model = load_text(PATH, "mtllib lost.mtl\n" VERTICES "usemtl a\nf 1 3 2\nusemtl b\nf 1 2 4\n");
    assert_int_equal(model->warning_count, 1);
    assert_contains(model->warnings[0], "lost.mtl");
    assert_string_equal(model->materials[1]->name, "b");
    brunt_model_destroy(model);
}

TEST(damage_is_named_with_its_line) {
    assert_text_refused(PATH, VERTICES "f 1 2 5\n", "line 5 uses vertex 5");
    assert_text_refused(PATH, VERTICES "f 0 1 2\n", "line 5 uses vertex 0");
    assert_text_refused(PATH, VERTICES "vt 0 0\nf 1/1 2/2 3/1\n", "line 6 uses UV 2");
    assert_text_refused(PATH, VERTICES "f 1 2 x\n", "line 5 has \"x\"");
    assert_text_refused(PATH, VERTICES "f 1 2 3\nf 1 2", "cut short");
    assert_text_refused(PATH, "v 0 0 nan\n" VERTICES FACES, "line 1 has \"nan\"");
    assert_text_refused(PATH, "v 0 0 1e39\n" VERTICES FACES, "line 1 has \"1e39\"");
    assert_text_refused(PATH, "v 0 0 \xff\n", "line 1 has \"?\"");
    assert_text_refused(PATH, "v 0 0\n" VERTICES FACES, "line 1 has too few");
    save_text(PATH, VERTICES "l 1 2\n");
    assert_refused(PATH, BRUNT_ERROR_MESH, "no triangles");
    save(PATH, "\x4c\x01\0\0.text", 9);
    assert_refused(PATH, BRUNT_ERROR_FORMAT, "not text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_of_only_v_and_f_lines_breaks_and_gains_normals_and_uvs),
        cmocka_unit_test(every_spelling_gives_the_same_mesh),
        cmocka_unit_test(utf16_is_read_and_names_come_out_as_utf8),
        cmocka_unit_test(a_concave_polygon_is_filled_inside_its_outline),
        cmocka_unit_test(uvs_turn_top_down_and_colours_turn_linear),
        cmocka_unit_test(materials_follow_their_faces_across_objects),
        cmocka_unit_test(maps_are_found_after_a_move_from_windows_and_packed),
        cmocka_unit_test(a_missing_library_is_one_warning),
        cmocka_unit_test(damage_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
