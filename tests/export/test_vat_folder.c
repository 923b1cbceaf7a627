#include "brunt/files.h"
#include "export/files.h"
#include "playback/scene.h"
#include "support/hooks.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <tinyexr.h>

// Returns the error that the export reports.
static double export_as(const scene *s, const char *folder, brunt_vat_encoding encoding, const brunt_tasks *tasks) {
    brunt_exporter *exporter = brunt_exporter_create(plain_model(), NULL, tasks, NULL);
    brunt_vat_export_def def = brunt_vat_export_def_default();
    def.encoding = encoding;
    float worst = -1;
    assert_true(brunt_export_vat(exporter, s->vat, folder, &def, &worst, NULL));
    brunt_exporter_destroy(exporter);
    return worst;
}

static brunt_vat *read_back(const char *folder) {
    brunt_error error;
    brunt_vat *vat = brunt_vat_read(folder, NULL, &error);
    assert_string_equal(error.message, "");
    assert_non_null(vat);
    return vat;
}

static double error_after_reading(const scene *s, const char *folder) {
    brunt_vat *vat = read_back(folder);
    double error = worst_vertex_error(s, vat);
    brunt_vat_destroy(vat);
    return error;
}

static void assert_reads_as(const char *folder, const brunt_vat *wanted) {
    brunt_vat *vat = read_back(folder);
    assert_same_vat(vat, wanted);
    brunt_vat_destroy(vat);
}

static double hidden_fraction(double bound) {
    float tenths = (float)bound * 10;
    return tenths - floorf(tenths);
}

static void assert_bounds_carry_settings(const char *data_path, const char *mesh_path, const brunt_vat *vat, bool hdr) {
    json_object *data = json_object_from_file(data_path);
    assert_int_equal(count_at(data, "/0/Frame Count", 0), vat->frame_count);
    assert_int_equal(hidden_fraction(number_at(data, "/0/Bound Max Z", 0)) >= 0.5, hdr);
    assert_true(hidden_fraction(number_at(data, "/0/Bound Max Z", 0)) < 0.75);
    assert_int_equal(lround(100 * hidden_fraction(-number_at(data, "/0/Bound Min Y", 0))), vat->rows_per_frame);
    assert_near(hidden_fraction(number_at(data, "/0/Bound Max X", 0)), 0, 0.01);
    assert_near(hidden_fraction(number_at(data, "/0/Bound Max Y", 0)), 0, 0.01);
    assert_near(hidden_fraction(-number_at(data, "/0/Bound Min X", 0)), 0, 0.01);
    assert_near(hidden_fraction(-number_at(data, "/0/Bound Min Z", 0)), 0, 0.01);

    glb mesh = glb_open(mesh_path);
    uint32_t last = count_at(mesh.json, "/meshes/0/primitives/1/attributes/POSITION", 0);
    for (uint32_t axis = 0; axis < 3; axis++) {
        json_object *accessor = json_at(mesh.json, "/accessors/%u", last);
        assert_true(number_at(accessor, "/max/%u", axis) == number_at(data, "/0/Bound Max %c", 'X' + axis));
        assert_true(number_at(accessor, "/min/%u", axis) == number_at(data, "/0/Bound Min %c", 'X' + axis));
    }
    glb_close(&mesh);
    json_object_put(data);
}

TEST(an_hdr_folder_reads_back_bit_for_bit_at_any_size) {
    const double sizes[] = {0.03, 2000, 1};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        shape cube = {0};
        shape_box(&cube, br_splat(-sizes[i] / 2), br_splat(sizes[i] / 2));
        scene s = scene_of_shape(&cube, 25, 40, br_splat(-sizes[i] / 3));
        assert_true(export_as(&s, "hdr", BRUNT_VAT_HDR, NULL) == 0);
        assert_reads_as("hdr", s.vat);
        assert_near(error_after_reading(&s, "hdr"), 0, 5e-7 * sizes[i]);
        assert_bounds_carry_settings("hdr/data.json", "hdr/mesh.glb", s.vat, true);
        scene_free(&s);
    }
}

TEST(more_than_1024_pieces_export_the_same_on_any_threads) {
    scene s = scene_wall(1100, 24);
    brunt_tasks backward = test_backward_tasks();
    export_as(&s, "wrapped", BRUNT_VAT_HDR, NULL);
    export_as(&s, "backward", BRUNT_VAT_HDR, &backward);
    assert_reads_as("wrapped", s.vat);
    assert_bounds_carry_settings("wrapped/data.json", "wrapped/mesh.glb", s.vat, true);
    assert_same_file("wrapped/pos.exr", "backward/pos.exr");
    assert_same_file("wrapped/rot.exr", "backward/rot.exr");
    assert_same_file("wrapped/mesh.glb", "backward/mesh.glb");
    scene_free(&s);
}

static void assert_from_0_to_1(const char *path) {
    float *pixels = NULL;
    int width, height;
    assert_true(LoadEXR(&pixels, &width, &height, path, NULL) == TINYEXR_SUCCESS);
    for (int i = 0; i < 4 * width * height; i++)
        assert_true(pixels[i] >= 0 && pixels[i] <= 1);
    free(pixels);
}

TEST(motion_through_negative_coordinates_fits_0_to_1) {
    scene s = scene_wall(30, 20);
    assert_true(s.vat->bounds.min.x < -1 && s.vat->bounds.min.y < -1 && s.vat->bounds.min.z < -1);
    double reported = export_as(&s, "normalized", BRUNT_VAT_NORMALIZED, NULL);
    assert_from_0_to_1("normalized/pos.exr");
    assert_from_0_to_1("normalized/rot.exr");
    assert_bounds_carry_settings("normalized/data.json", "normalized/mesh.glb", s.vat, false);
    assert_true(reported > 0 && reported < 1e-5);
    assert_near(error_after_reading(&s, "normalized"), 0, 1e-5);
    scene_free(&s);
}

TEST(a_20_m_flight_in_8_bits_reports_its_error) {
    shape cube = {0};
    shape_box(&cube, br_splat(0), br_splat(1));
    scene s = scene_of_shape(&cube, 30, 40, (br_vec){20, 0, 0});
    export_as(&s, "bytes", BRUNT_VAT_HDR, NULL);
    double reported = export_as(&s, "bytes", BRUNT_VAT_8_BIT, NULL), measured = error_after_reading(&s, "bytes");
    assert_false(file_exists("bytes/pos.exr"));
    // Half a step of 21 m in 255 is 41 mm. A wrong quaternion component would cost ten times that.
    assert_true(measured > 0.035 && measured <= reported && reported < 0.06);
    scene_free(&s);
}

// Replaces the first `old` in a file.
static void edit(const char *path, const char *old, const char *replacement) {
    size_t size, old_size = strlen(old), new_size = strlen(replacement), at = 0;
    char *before = load_file(path, &size), *after = malloc(size + new_size + 1);
    while (at + old_size <= size && memcmp(before + at, old, old_size) != 0)
        at++;
    assert_true(after && at + old_size <= size);
    memcpy(after, before, at);
    memcpy(after + at, replacement, new_size + 1);
    memcpy(after + at + new_size, before + at + old_size, size - at - old_size);
    assert_true(brunt_write_file(path, after, size - old_size + new_size, NULL));
    free(before);
    free(after);
}

static void assert_refused(const char *folder, const char *part) {
    brunt_error error;
    assert_null(brunt_vat_read(folder, NULL, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, BRUNT_ERROR_FORMAT);
}

TEST(a_fault_in_a_file_is_named) {
    static const char *const FAULTS[][4] = {
        {"faulty/bounds.json", "\"version\":1", "\"version\":3", "version 3"},
        {"faulty/bounds.json", "\"hdr\"", "\"double\"", "\"encoding\" is \"double\""},
        {"faulty/bounds.json", "\"piece_count\":5", "\"piece_count\":6", "lists 5 of its 6"},
        {"faulty/bounds.json", "\"index\":2", "\"index\":3", "\"index\" of piece 2 is 3"},
        {"faulty/bounds.json", "\"neighbors\":[", "\"neighbors\":[5,", "\"neighbors\" of piece 0 is 5"},
        {"faulty/bounds.json", "\"lead_in\":1", "\"lead_in\":-1", "\"lead_in\" of piece 1 is -1"},
        {"faulty/bounds.json", "\"min\":[", "\"min\":[1,", "three numbers"},
        {"faulty/bounds.json", "\"pieces\":[", "\"pieces\":", "not valid JSON at line 7"},
        {"faulty/data.json", "Frame Count", "Frames", "\"Frame Count\" is missing"},
        {"faulty/data.json", "Count\":8", "Count\":9", "need 5 by 9"},
        {"faulty/data.json", "FPS\":30", "FPS\":0", "frame rate is 0"},
        {"faulty/data.json", "FPS\":30", "FPS\":NaN", "must be a number"},
        {"faulty/data.json", "Textures\":1", "Textures\":0", "in agreement"},
        {"faulty/data.json", "Right-Handed Y-Up", "Left-Handed Z-Up", "Axis System"},
        {"faulty/data.json", "}]", "}] []", "text after the end"},
        {"faulty/mesh.glb", "glTF", "FBX ", "not a binary glTF"},
        {"faulty/mesh.glb", "\"byteStride\":56", "\"byteStride\":96", "outside its buffer"},
        {"faulty/mesh.glb", "\"POSITION\":0", "\"POSITION\":2", "POSITION in a form"},
    };
    scene s = scene_wall(5, 8);
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        export_as(&s, "faulty", BRUNT_VAT_HDR, NULL);
        edit(FAULTS[i][0], FAULTS[i][1], FAULTS[i][2]);
        assert_refused("faulty", FAULTS[i][3]);
    }
    brunt_error error;
    assert_null(brunt_vat_read("no_such_folder", NULL, &error));
    assert_int_equal(error.code, BRUNT_ERROR_FILE);
    scene_free(&s);
}

TEST(a_file_that_is_cut_short_is_named) {
    static const char *const PATHS[] = {"cut/bounds.json", "cut/data.json", "cut/mesh.glb", "cut/rot.exr",
                                        "cut/pos.png"};
    scene s = scene_wall(5, 40);
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++) {
        export_as(&s, "cut", strstr(PATHS[i], "png") ? BRUNT_VAT_8_BIT : BRUNT_VAT_HDR, NULL);
        size_t size;
        char *bytes = load_file(PATHS[i], &size);
        for (size_t kept = 0; kept + 20 < size; kept += 1 + kept / 8) {
            assert_true(brunt_write_file(PATHS[i], bytes, kept, NULL));
            assert_refused("cut", PATHS[i]);
        }
        free(bytes);
    }
    scene_free(&s);
}

TEST(json_that_an_editor_has_saved_again_still_reads) {
    scene s = scene_wall(5, 8);
    export_as(&s, "edited", BRUNT_VAT_HDR, NULL);
    edit("edited/bounds.json", "{\n", "\xef\xbb\xbf{\r\n\"note\": \"mine\",\r\n");
    edit("edited/data.json", "Count\":8", "Count\": 8.0");
    size_t size;
    char *text = load_file("edited/data.json", &size), wide[2048] = "\xff\xfe";
    assert_true(2 * size + 2 <= sizeof wide);
    for (size_t i = 0; i < size; i++)
        wide[2 * i + 2] = text[i];
    assert_true(brunt_write_file("edited/data.json", wide, 2 * size + 2, NULL));
    assert_reads_as("edited", s.vat);
    free(text);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hdr_folder_reads_back_bit_for_bit_at_any_size),
        cmocka_unit_test(more_than_1024_pieces_export_the_same_on_any_threads),
        cmocka_unit_test(motion_through_negative_coordinates_fits_0_to_1),
        cmocka_unit_test(a_20_m_flight_in_8_bits_reports_its_error),
        cmocka_unit_test(a_fault_in_a_file_is_named),
        cmocka_unit_test(a_file_that_is_cut_short_is_named),
        cmocka_unit_test(json_that_an_editor_has_saved_again_still_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
