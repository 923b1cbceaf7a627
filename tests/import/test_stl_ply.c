#include "samples.h"

#define STL "stl_ply/model.stl"
#define PLY "stl_ply/model.ply"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define TRIANGLE_HEADER "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ "element face 1\n" CORNERS "end_header\n"

static void assert_is_tetra(const char *path) {
    brunt_model *model = load(path);
    assert_int_equal(model->mesh.triangle_count, 4);
    assert_true(is_closed(&model->mesh));
    assert_near(volume_of(&model->mesh), TETRA_VOLUME, 1e-7);
    assert_int_equal(model->warning_count, 0);
    brunt_model_destroy(model);
}

static bytes binary_stl(void) {
    bytes stl = {"solid, as some programs start even a binary file", 80};
    add_bytes(&stl, &(uint32_t){4}, 4);
    for (int t = 0; t < 4; t++) {
        add_bytes(&stl, (float[]){0, 0, -1}, 12);
        for (int k = 0; k < 3; k++)
            add_bytes(&stl, TETRA_POSITIONS + 3 * TETRA_INDICES[3 * t + k], 12);
        add_bytes(&stl, "\xff\xff", 2);
    }
    return stl;
}

static bytes text_stl(void) {
    bytes stl = {0};
    add_text(&stl, "\xef\xbb\xbfSOLID my vertex part\r\n");
    for (int t = 0; t < 4; t++) {
        add_text(&stl, " Facet Normal nan 0 0\r\n  outer loop\r\n");
        for (int k = 0; k < 3; k++) {
            const float *p = TETRA_POSITIONS + 3 * TETRA_INDICES[3 * t + k];
            add_text(&stl, "\tVERTEX %.0f,0 %e %g\r\n", p[0], p[1], p[2]);
        }
        add_text(&stl, "  endloop\r\n endfacet\r\n%s", t == 1 ? "endsolid\r\nsolid other\r\n" : "");
    }
    add_text(&stl, "endsolid");
    return stl;
}

TEST(stl_is_read_as_binary_and_as_text) {
    bytes binary = binary_stl();
    add_text(&binary, "\r\n");
    save(STL, binary.at, binary.size);
    assert_is_tetra(STL);
    save_text(STL, text_stl().at);
    assert_is_tetra(STL);
}

TEST(only_facet_normals_that_fit_their_triangle_are_kept) {
    bytes binary = binary_stl();
    save(STL, binary.at, binary.size);
    brunt_model *model = load(STL);
    assert_vec(br_load(at_corner(model, model->mesh.normals, 3, 0)), 0, 0, -1);
    assert_vec(br_load(at_corner(model, model->mesh.normals, 3, 3)), 0, 0, 0);
    assert_null(model->mesh.colors.data);
    assert_true(model->materials[0]->base_color[0] > 2 * model->materials[0]->base_color[2]);
    brunt_model_destroy(model);
}

TEST(a_damaged_stl_is_an_error) {
    bytes binary = binary_stl(), text = text_stl();
    assert_int_equal(load_every_truncation(STL, binary.at, binary.size, 1), 0);
    size_t first_end = (size_t)(strstr(text.at, "endsolid") - text.at);
    assert_int_equal(load_every_truncation(STL, text.at, first_end, 1), 0);
    assert_text_refused(STL, "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 oops\n", "line 4 has \"oops\"");
    assert_text_refused(STL, "<html>Not found</html>", "not STL");
}

static void add_ordered(bytes *to, const void *value, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++)
        add_bytes(to, (const char *)value + (big_endian ? size - 1 - i : i), 1);
}

// Its data starts with a line feed and ends with zeros, and neither may be taken for white space.
static bytes binary_ply(bool big_endian, const char *line_end) {
    static const char *const LINES[] = {"element vertex 4",
                                        "property uchar quality",
                                        "property double x",
                                        "property double y",
                                        "property double z",
                                        "element face 4",
                                        "property list uchar ushort vertex_index",
                                        "property int flags",
                                        "end_header"};
    bytes ply = {0};
    add_text(&ply, "ply%sformat binary_%s_endian 1.0%s", line_end, big_endian ? "big" : "little", line_end);
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++)
        add_text(&ply, "%s%s", LINES[i], line_end);
    for (int i = 0; i < 12; i++) {
        add_bytes(&ply, "\n", i % 3 == 0);
        add_ordered(&ply, &(double){TETRA_POSITIONS[i]}, 8, big_endian);
    }
    for (int i = 0; i < 12; i++) {
        add_bytes(&ply, "\3", i % 3 == 0);
        add_ordered(&ply, &(uint16_t){(uint16_t)TETRA_INDICES[i]}, 2, big_endian);
        add_bytes(&ply, "\0\0\0", i % 3 == 2 ? 4 : 0);
    }
    return ply;
}

TEST(binary_ply_is_read_in_both_byte_orders) {
    for (int i = 0; i < 4; i++) {
        bytes ply = binary_ply(i % 2, i < 2 ? "\n" : "\r\n");
        save(PLY, ply.at, ply.size);
        assert_is_tetra(PLY);
    }
}

TEST(text_ply_brings_normals_colours_and_polygons) {
    brunt_model *model = load_text(
        PLY, "\xef\xbb\xbfply\r\nformat ascii 1.0\r\ncomment end_header comes later\r\nelement vertex 4\r\n" XYZ
             "property float nx\nproperty float ny\nproperty float nz\n"
             "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n" CORNERS "end_header\r\n"
             "0 0 0 0 0 1 255 128 0\r\n\r\n 1 0 0 0 0 1 0 0 0\r\n1 1 0 0 0 1 0 0 0\r\n0 1 0 0 0 1 0 0 0\r\n4 0 1 2 3");
    assert_true(model->mesh.triangle_count == 2 && model->mesh.vertex_count == 4);
    assert_vec(br_load(model->mesh.normals.data), 0, 0, 1);
    assert_vec(br_load(model->mesh.colors.data), 1, 0.21586, 0);
    assert_near(model->mesh.colors.data[3], 1, 0);
    brunt_model_destroy(model);
}

TEST(a_scan_keeps_its_texture_and_its_seams) {
    save_png("stl_ply/scan 0.png", RED_THEN_CLEAR_BLUE, 2);
    brunt_model *model = load_text(PLY, "ply\nformat ascii 1.0\ncomment TextureFile scan 0.png\nelement vertex 3\n" XYZ
                                        "element face 2\n" CORNERS "property list uchar float texcoord\nend_header\n"
                                        "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0.25 0 1 0 0 1\n3 0 2 1 6 0.75 0.25 0 0 0 0\n");
    assert_near(at_corner(model, model->mesh.uvs[0], 2, 0)[0], 0.25, 0);
    assert_near(at_corner(model, model->mesh.uvs[0], 2, 3)[0], 0.75, 0);
    assert_near(at_corner(model, model->mesh.uvs[0], 2, 3)[1], 0.75, 0);
    assert_memory_equal(model->materials[0]->base_color_map.image->pixels, RED_THEN_CLEAR_BLUE, 8);
    brunt_model_destroy(model);
}

TEST(a_damaged_ply_is_an_error) {
    static const char TEXT[] = TRIANGLE_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1 2";
    bytes binary = binary_ply(false, "\n");
    assert_int_equal(load_every_truncation(PLY, binary.at, binary.size, 1), 0);
    assert_int_equal(load_every_truncation(PLY, TEXT, sizeof TEXT - 1, 1), 0);
    assert_text_refused(PLY, TRIANGLE_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n", "vertex 3");
    assert_text_refused(PLY, TRIANGLE_HEADER "0 0 0\n1 0 0\n3 0 1 2\n", "line 12 has more values");
    assert_text_refused(PLY, TRIANGLE_HEADER "0 0 0\n1 x 0\n0 1 0\n3 0 1 2\n", "line 11 has \"x\"");
    save_text(PLY, "ply\nformat ascii 1.0\nelement vertex 1\n" XYZ "end_header\n0 0 0\n");
    assert_refused(PLY, BRUNT_ERROR_MESH, "no triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stl_is_read_as_binary_and_as_text),
        cmocka_unit_test(only_facet_normals_that_fit_their_triangle_are_kept),
        cmocka_unit_test(a_damaged_stl_is_an_error),
        cmocka_unit_test(binary_ply_is_read_in_both_byte_orders),
        cmocka_unit_test(text_ply_brings_normals_colours_and_polygons),
        cmocka_unit_test(a_scan_keeps_its_texture_and_its_seams),
        cmocka_unit_test(a_damaged_ply_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
