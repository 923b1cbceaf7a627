// Marks that are painted into a texture.
#include "brunt/export.h"
#include "character/puppet.h"
#include "character/stage.h"

enum { SIZE = 512 };

static size_t texel_of(const brunt_rest_map *map, uint32_t triangle) {
    const float *uv = map->uvs + 6 * (size_t)triangle;
    return (size_t)((uv[1] + uv[3] + uv[5]) / 3 * (float)map->size) * map->size +
           (size_t)((uv[0] + uv[2] + uv[4]) / 3 * (float)map->size);
}

TEST(each_triangles_texel_knows_where_it_lies) {
    brunt_rest_map *map = brunt_rest_map_create(mannequin, SIZE, NULL, &stage_error);
    assert_went_well(map && map->is_generated);
    for (uint32_t t = 0; t < mannequin_model->mesh.triangle_count; t++) {
        br_vec corner =
            br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, mannequin_model->mesh.indices[3 * (size_t)t]));
        assert_near(br_length(br_sub(br_load(map->positions + 4 * texel_of(map, t)), corner)), 0, 0.035);
    }
    brunt_rest_map_destroy(map);
}

TEST(a_canvas_takes_any_number_of_marks_and_says_what_changed) {
    brunt_rest_map *map = brunt_rest_map_create(mannequin, SIZE, NULL, &stage_error);
    brunt_canvas *canvas = brunt_canvas_create(map, NULL, &stage_error);
    brunt_wound_def def = brunt_wound_def_default();
    assert_went_well(canvas);
    def.run = 0;
    def.radius = 0.02f;
    for (int i = 0; i < 100; i++) {
        def.spot = spot_at(0.11f, 0.2f + 0.006f * (float)i);
        def.stain = i < 50 ? BRUNT_STAIN_MUD : BRUNT_STAIN_BLOOD;
        assert_went_well(brunt_canvas_splat(canvas, &def, NULL, &stage_error));
    }
    const uint8_t *shin = canvas->pixels + 4 * texel_of(map, spot_at(0.11f, 0.2f).triangle),
                  *thigh = canvas->pixels + 4 * texel_of(map, def.spot.triangle);
    assert_true(shin[2] == 255 && !shin[0] && thigh[0] == 255 && !thigh[2]);
    assert_memory_equal(canvas->pixels + 4 * texel_of(map, spot_at(-0.11f, 0.7f).triangle), (uint8_t[4]){0}, 4);
    for (size_t i = 0; i < (size_t)SIZE * SIZE; i++)
        assert_true(!canvas->pixels[4 * i] || (i % SIZE >= canvas->dirty_from[0] && i % SIZE < canvas->dirty_to[0] &&
                                               i / SIZE >= canvas->dirty_from[1] && i / SIZE < canvas->dirty_to[1]));
    brunt_canvas_clear(canvas);
    assert_int_equal(thigh[0], 0);
    brunt_canvas_destroy(canvas);
    brunt_rest_map_destroy(map);
}

static bool needs_atlas(float second_u) {
    static puppet p;
    float uvs[2 * BOX_CORNERS][2] = {
        {0, 0}, {0.4f, 0}, {0, 1}, [BOX_CORNERS] = {second_u, 0}, {second_u + 0.4f, 0}, {second_u, 1}};
    memset(&p, 0, sizeof p);
    puppet_bone(&p, puppet_bone(&p, BRUNT_NONE, (br_vec){0}, (br_vec){1, 0, 0}, 0.1), (br_vec){1, 0, 0},
                (br_vec){2, 0, 0}, 0.1);
    memcpy(p.indices, (uint32_t[]){0, 1, 2, BOX_CORNERS, BOX_CORNERS + 1, BOX_CORNERS + 2}, sizeof(uint32_t[6]));
    p.model.mesh.triangle_count = 2;
    p.model.mesh.uvs[0].data = *uvs;
    brunt_figure *figure = puppet_figure(&p);
    brunt_rest_map *map = brunt_rest_map_create(figure, 64, NULL, &stage_error);
    assert_went_well(map);
    bool is_generated = map->is_generated;
    assert_true(map->positions[4 * texel_of(map, 0) + 3] == 0 && map->positions[4 * texel_of(map, 1) + 3] == 1);
    brunt_rest_map_destroy(map);
    brunt_figure_destroy(figure);
    p.model.mesh.uvs[0].data = NULL;
    return is_generated;
}

TEST(the_models_own_uvs_are_used_unless_they_overlap) {
    assert_false(needs_atlas(0.5f));
    assert_true(needs_atlas(0));
}

TEST(an_export_takes_only_its_own_figures_map) {
    brunt_figure *twin = brunt_figure_create(mannequin_model, NULL, &stage_error);
    brunt_rest_map *map = brunt_rest_map_create(twin, SIZE, NULL, &stage_error);
    brunt_exporter *exporter = brunt_exporter_create(mannequin_model, NULL, NULL, &stage_error);
    assert_went_well(map && exporter);
    posed rest = pose_in(twin, BRUNT_NONE, 0);
    assert_went_well(brunt_export_character(exporter, twin, map, rest.bones, 1, 30, "twin.glb", &stage_error));
    assert_false(brunt_export_character(exporter, mannequin, map, rest.bones, 1, 30, "twin.glb", &stage_error));
    assert_contains(stage_error.message, "another figure's");
    brunt_exporter_destroy(exporter);
    brunt_rest_map_destroy(map);
    brunt_figure_destroy(twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_triangles_texel_knows_where_it_lies),
        cmocka_unit_test(a_canvas_takes_any_number_of_marks_and_says_what_changed),
        cmocka_unit_test(the_models_own_uvs_are_used_unless_they_overlap),
        cmocka_unit_test(an_export_takes_only_its_own_figures_map),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
