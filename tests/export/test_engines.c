// Exports for each engine, read by the tables that other people's shaders use, and by Brunt itself.
#include "base/pose.h"
#include "brunt/files.h"
#include "brunt/import.h"
#include "export/engine_files.h"
#include "support/hooks.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static scene lopsided(void) {
    shape s = {0};
    shape_box(&s, (br_vec){0.5, 0, -1}, (br_vec){3, 0.5, -0.2});
    shape_box(&s, (br_vec){0.5, 0.4, -1}, (br_vec){1, 1.7, 0.4});
    return scene_of_shape(&s, 7, 21, (br_vec){1, 2, 3});
}

static brunt_quat unfold(brunt_engine engine, const float *t, int dropped) {
    float r = t[0], g = t[1], b = t[2], k = sqrtf(fmaxf(0, 1 - r * r - g * g - b * b));
    const brunt_quat TABLES[][4] = {{{r, g, b, k}, {k, g, b, r}, {r, k, b, g}, {r, g, k, b}},
                                    {{r, g, b, k}, {k, g, b, r}, {r, -k, b, -g}, {r, g, -k, -b}},
                                    {{r, g, b, k}, {-k, g, b, -r}, {r, g, -k, -b}, {r, -k, b, -g}}};
    return TABLES[engine == BRUNT_ENGINE_UNITY ? 1 : engine == BRUNT_ENGINE_UNREAL ? 2 : 0][dropped];
}

static double setting(json_object *data, brunt_engine engine, const char *name) {
    char pointer[64];
    (void)snprintf(pointer, sizeof pointer, engine == BRUNT_ENGINE_UNITY ? "/vat/0/_%s" : "/0/%s", name);
    return number_at(data, pointer, 0);
}

typedef struct stock_shader {
    brunt_vat_export_def form;
    texture textures[2];
    json_object *data;
} stock_shader;

// Where it puts a vertex of the mesh, in the engine's space. Import has given the UVs glTF's V.
static br_vec shade(const stock_shader *s, const brunt_vat *vat, const brunt_mesh *mesh, uint32_t v, uint32_t frame) {
    brunt_engine engine = s->form.engine;
    const float *uv = brunt_stream_at(mesh->uvs[1], 2, v), *rest = brunt_stream_at(mesh->uvs[3], 2, v);
    size_t row = (size_t)(uv[1] * (float)vat->height) + frame * vat->rows_per_frame;
    size_t at = 4 * (row * (size_t)s->textures[0].width + (size_t)(uv[0] * (float)vat->width));
    const float *p = s->textures[0].texels + at, *r = s->textures[1].texels + at;
    br_vec vertex = in_engine(engine, br_load(brunt_stream_at(mesh->positions, 3, v)));
    if (s->form.layout == BRUNT_VAT_3_0) {
        br_vec stored = {brunt_stream_at(mesh->uvs[2], 2, v)[0], rest[0], rest[1]};
        br_vec pivot = br_scale(in_engine(engine, stored), 1 / unit_of(engine));
        return br_add(br_rotate(unfold(engine, r, (int)(p[3] * 4)), br_sub(vertex, pivot)), br_load(p));
    }
    double low = setting(s->data, engine, "posMin"), least = setting(s->data, engine, "pivMin");
    br_vec pivot = br_add_scaled(br_splat(least), br_load(brunt_stream_at(mesh->colors, 4, v)),
                                 setting(s->data, engine, "pivMax") - least);
    brunt_quat q = {2 * r[0] - 1, 2 * r[1] - 1, 2 * r[2] - 1, 2 * r[3] - 1};
    return br_add(br_rotate(q, br_sub(vertex, pivot)),
                  br_add_scaled(br_splat(low), br_load(p), setting(s->data, engine, "posMax") - low));
}

static void assert_plays(const scene *sc, brunt_vat_export_def form) {
    export_form(sc->vat, "engine", form);
    stock_shader s = {form,
                      {load_texture("engine/pos.exr"), load_texture("engine/rot.exr")},
                      json_object_from_file("engine/data.json")};
    assert_int_equal(s.textures[0].width, form.padded ? 8 : sc->vat->width);
    assert_int_equal(s.textures[1].height, form.padded ? 32 : sc->vat->height);
    assert_int_equal(file_exists("engine/mesh.fbx"), form.engine >= BRUNT_ENGINE_UNITY);
    brunt_model *model =
        brunt_model_read(form.engine >= BRUNT_ENGINE_UNITY ? "engine/mesh.fbx" : "engine/mesh.glb", NULL, NULL);
    assert_non_null(model);
    const brunt_mesh *mesh = &model->mesh;
    assert_int_equal(mesh->triangle_count, sc->vat->mesh.triangle_count + (form.layout == BRUNT_VAT_3_0 ? 2 : 0));
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *uv = brunt_stream_at(mesh->uvs[1], 2, v);
        uint32_t piece = (uint32_t)(uv[0] * (float)sc->vat->width);
        br_vec arm = br_sub(br_load(brunt_stream_at(mesh->positions, 3, v)), br_widen(sc->vat->pivots[piece]));
        for (uint32_t frame = 0; uv[1] < 1 && frame < sc->vat->frame_count; frame++) {
            br_vec truth = in_engine(form.engine, br_transform(scene_pose(sc, piece, frame), arm));
            assert_near(br_length(br_sub(shade(&s, sc->vat, mesh, v, frame), truth)) / unit_of(form.engine), 0, 1e-4);
        }
    }
    brunt_model_destroy(model);
    json_object_put(s.data);
    free(s.textures[0].texels);
    free(s.textures[1].texels);
}

TEST(a_lopsided_shape_moving_1_2_and_3_m_is_right_under_each_engines_axes_and_units) {
    scene s = lopsided();
    for (int i = 15; i >= 0; i--)
        assert_plays(&s, (brunt_vat_export_def){0, BRUNT_VAT_HDR, i % 4, i / 4 % 2, i / 8});
    scene_free(&s);
}

TEST(every_form_reads_back_within_the_error_that_it_reports) {
    scene s = lopsided();
    for (int i = 0; i < 32; i++) {
        brunt_vat_export_def form = {0, i % 4, i / 4 % 4, i / 16, i % 3 == 0};
        double reported = export_form(s.vat, "form", form);
        brunt_vat *vat = brunt_vat_read("form", NULL, NULL);
        assert_non_null(vat);
        double measured = worst_vertex_error(&s, vat);
        assert_true(measured <= reported + 1e-5);
        assert_true(form.encoding != BRUNT_VAT_HALF || (measured > 1e-4 && reported < 0.03));
        assert_null(vat->mesh.colors.data);
        for (uint32_t k = 0; k < vat->piece_count; k++)
            assert_near(br_length(br_sub(br_widen(vat->boxes[k].min), br_widen(s.vat->boxes[k].min))), 0, 1e-5);
        brunt_vat_destroy(vat);
    }
    scene_free(&s);
}

TEST(padding_is_told_in_the_bounds_and_rows_wrap_inside_it) {
    scene s = scene_wall(1100, 10);
    export_form(s.vat, "padded", (brunt_vat_export_def){.padded = true});
    json_object *data = json_object_from_file("padded/data.json");
    assert_near(fmod(-10 * number_at(data, "/0/Bound Min X", 0), 1), 1 - 20 / 32.0, 1e-3);
    brunt_vat *vat = brunt_vat_read("padded", NULL, NULL);
    assert_non_null(vat);
    assert_same_vat(vat, s.vat);
    brunt_vat_destroy(vat);
    json_object_put(data);
    scene_free(&s);
}

// Houdini's folders and names, with nothing that only Brunt writes.
static void export_as_houdini(const scene *s, brunt_vat_export_def form) {
    const char *moves[][2] = {{"h/mesh.fbx", "h/geo/wall_mesh.fbx"},
                              {"h/pos.exr", "h/tex/wall_pos.exr"},
                              {"h/rot.exr", "h/tex/wall_rot.exr"},
                              {"h/data.json", "h/data/wall_data.json"}};
    export_form(s->vat, "h", form);
    assert_true(brunt_make_folder("h/geo", NULL) && brunt_make_folder("h/tex", NULL) &&
                brunt_make_folder("h/data", NULL));
    for (int i = 0; i < 4; i++)
        assert_int_equal(rename(moves[i][0], moves[i][1]), 0);
    assert_int_equal(remove("h/mesh.glb") + remove("h/bounds.json") + remove("h/import.txt"), 0);
}

static bool are_neighbors(const brunt_vat *vat, uint32_t a, uint32_t b) {
    bool found = false;
    for (uint32_t at = vat->neighbor_starts[a]; at < vat->neighbor_starts[a + 1]; at++)
        found |= vat->neighbors[at] == b;
    return found;
}

TEST(a_vat_of_houdinis_gets_boxes_and_neighbours_from_its_mesh) {
    scene s = scene_wall(40, 9);
    for (int i = 0; i < 4; i++) {
        export_as_houdini(&s, (brunt_vat_export_def){0, i % 2, BRUNT_ENGINE_UNITY + i / 2, .padded = i % 3});
        brunt_error error;
        brunt_vat *vat = brunt_vat_read("h", NULL, &error);
        assert_string_equal(error.message, "");
        assert_non_null(vat);
        assert_true(vat->piece_count == s.vat->piece_count && vat->frame_count == 9);
        assert_near(worst_vertex_error(&s, vat), 0, 1e-4);
        assert_memory_equal(vat->anchors, s.vat->anchors, vat->piece_count);
        uint32_t missed = 0;
        for (uint32_t k = 0; k < s.fractured->bond_count; k++) {
            const uint32_t *ends = brunt_fractured_bond(s.fractured, k)->pieces;
            missed += !are_neighbors(vat, ends[0], ends[1]) && !(vat->anchors[ends[0]] && vat->anchors[ends[1]]);
        }
        assert_int_equal(missed, 0);
        brunt_vat_destroy(vat);
    }
    brunt_error error;
    scene other = scene_wall(40, 12);
    export_form(other.vat, "other", (brunt_vat_export_def){.engine = BRUNT_ENGINE_UNREAL});
    scene_free(&other);
    assert_int_equal(rename("other/mesh.fbx", "h/geo/wall_mesh.fbx"), 0);
    assert_null(brunt_vat_read("h", NULL, &error));
    assert_contains(error.message, "files of one export");
    assert_int_equal(remove("h/data/wall_data.json"), 0);
    assert_null(brunt_vat_read("h", NULL, &error));
    assert_contains(error.message, "has no data.json");
    scene_free(&s);
}

TEST(the_ground_is_where_pieces_end_if_that_is_far_below) {
    shape box = {0};
    shape_box(&box, (br_vec){0, 3, 0}, (br_vec){1, 4, 1});
    scene dropped = scene_of_shape(&box, 4, 9, (br_vec){0, -3, 0}), thrown = lopsided();
    assert_near(dropped.vat->ground, 0, 0.6);
    assert_near(thrown.vat->ground, 0, 0);
    scene_free(&dropped);
    scene_free(&thrown);
}

TEST(lack_of_memory_in_an_export_for_an_engine_leaks_nothing) {
    scene s = lopsided();
    brunt_vat_export_def form = {sizeof form, BRUNT_VAT_HALF, BRUNT_ENGINE_UNREAL, BRUNT_VAT_2_1};
    size_t failures = 0;
    for (bool done = false; !done; failures++) {
        test_heap heap = {.fail_at = failures + 1};
        brunt_allocator allocator = test_allocator(&heap);
        brunt_error error;
        brunt_exporter *exporter = brunt_exporter_create(plain_model(), &allocator, NULL, &error);
        done = exporter && brunt_export_vat(exporter, s.vat, "starved", &form, NULL, &error) &&
               brunt_export_page(exporter, s.vat, "", "starved/page.html", &error);
        assert_int_equal(error.code, done ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_exporter_destroy(exporter);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 20);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lopsided_shape_moving_1_2_and_3_m_is_right_under_each_engines_axes_and_units),
        cmocka_unit_test(every_form_reads_back_within_the_error_that_it_reports),
        cmocka_unit_test(padding_is_told_in_the_bounds_and_rows_wrap_inside_it),
        cmocka_unit_test(a_vat_of_houdinis_gets_boxes_and_neighbours_from_its_mesh),
        cmocka_unit_test(the_ground_is_where_pieces_end_if_that_is_far_below),
        cmocka_unit_test(lack_of_memory_in_an_export_for_an_engine_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
