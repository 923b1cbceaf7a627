// The atlas and its masks.
#include "fixtures.h"

#include "brunt/surfaces.h"

enum { SIDE = 256 };

static brunt_fractured *with_atlas(brunt_fractured *model, brunt_atlas_def def) {
    def.resolution = SIDE;
    brunt_fractured *mapped = made(brunt_make_atlas(model, &def, &last_error));
    assert_whole(mapped);
    assert_near(total_volume(mapped), total_volume(model), 1e-9);
    brunt_fractured_destroy(model);
    return mapped;
}

static br_vec texel_of(const brunt_fractured *model, const brunt_mesh *mesh, uint32_t triangle, uint32_t k) {
    const float *uv = brunt_stream_at(mesh->uvs[model->atlas.uv_set], 2, mesh->indices[3 * triangle + k]);
    assert_true(uv[0] >= 0 && uv[0] <= 1 && uv[1] >= 0 && uv[1] <= 1);
    return (br_vec){uv[0] * SIDE, uv[1] * SIDE, 0};
}

// Counts on a grid twice as fine as the texels. Returns the share of the atlas that is in use.
static double assert_no_overlap(const brunt_fractured *model) {
    static uint8_t covers[2 * SIDE][2 * SIDE];
    memset(covers, 0, sizeof covers);
    double used = 0;
    EACH_PIECE (piece, model) {
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
            br_vec a = texel_of(model, &piece->mesh, t, 0), b = texel_of(model, &piece->mesh, t, 1),
                   c = texel_of(model, &piece->mesh, t, 2);
            br_bounds box = br_bounds_add(br_bounds_add((br_bounds){a, a}, b), c);
            for (int y = (int)(2 * box.min.y); y < 2 * box.max.y; y++) {
                for (int x = (int)(2 * box.min.x); x < 2 * box.max.x; x++) {
                    br_vec p = {x / 2.0 + 0.2113, y / 2.0 + 0.2719, 0};
                    if (br_area_vector(a, b, p).z < 0 && br_area_vector(b, c, p).z < 0 &&
                        br_area_vector(c, a, p).z < 0) {
                        assert_int_equal(covers[y][x]++, 0);
                        used += 0.25 / SIDE / SIDE;
                    }
                }
            }
        }
    }
    return used;
}

TEST(rough_cut_faces_get_charts_of_one_scale_that_do_not_overlap) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 12);
    def.noise = 1;
    brunt_fractured *model = with_atlas(break_wall(def), brunt_atlas_def_default());
    assert_int_equal(model->atlas.uv_set, 1);
    double used = assert_no_overlap(model), square = model->atlas.texel * SIDE * model->atlas.texel * SIDE;
    assert_true(used > 0.4);
    assert_near(used * square, cut_area(model), 0.15 * cut_area(model));
    EACH_PIECE (piece, model)
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++)
            assert_true(piece->is_cut[t] == (br_length(texel_of(model, &piece->mesh, t, 0)) > 0));
    assert_memory_equal(model->atlas.masks, ((uint8_t[]){0, 255, 255, 128}), 4);
    assert_refused(brunt_refracture(model, NULL, &last_error), BRUNT_ERROR_ARGUMENT, "Cut first");
    brunt_fractured_destroy(model);
}

// Seen from above, a ramp that winds twice covers itself, though all of it faces up.
TEST(the_outside_can_be_charted_too_even_where_it_spirals) {
    shape s = {0};
    for (int i = 0; i < 48; i++) {
        br_vec from = {cos(i * BR_PI / 12), 0, -sin(i * BR_PI / 12)},
               to = {cos((i + 1) * BR_PI / 12), 0, -sin((i + 1) * BR_PI / 12)};
        br_vec low = {0, i * 0.04, 0}, high = {0, (i + 1) * 0.04, 0};
        shape_quad(&s, br_add(from, low), br_add_scaled(low, from, 2), br_add_scaled(high, to, 2), br_add(to, high));
    }
    brunt_atlas_def def = brunt_atlas_def_default();
    brunt_fractured *model = with_atlas(break_shape(&s, def_of(BRUNT_PATTERN_UNIFORM, 1)), def);
    def.outside = true;
    def.masks = false;
    model = with_atlas(model, def);
    assert_true(model->atlas.uv_set == 1 && !model->atlas.masks && !brunt_fractured_piece(model, 0)->mesh.uvs[2].data);
    double side = model->atlas.texel * SIDE;
    assert_near(assert_no_overlap(model) * side * side, model->report.area, 0.1 * model->report.area);
    brunt_fractured_destroy(model);
}

typedef struct tally {
    const brunt_fractured *model;
    uint32_t checked;
} tally;

static double channel(const brunt_fractured *model, const brunt_texel *texel, int which) {
    return model->atlas.masks[4 * (texel->y * SIDE + texel->x) + which] / 255.0;
}

static void check_road_depth(void *user, const brunt_texel *texel) {
    tally *t = user;
    br_vec at = br_widen(texel->position);
    double radius = hypot(at.x, at.z), slope = 3 * cos(2 * atan2(at.z, at.x)) / radius;
    double under_top = (road_height(at) - at.y) / sqrt(1 + slope * slope), range = t->model->atlas.depth_range;
    if (fabs(at.x) < 1 || fabs(at.z) < 1)
        return;
    double nearest = br_min(br_min(under_top, 0.6 / sqrt(1 + slope * slope) - under_top), 1 - fabs(radius - 10));
    assert_near(channel(t->model, texel, BRUNT_MASK_DEPTH) * range, nearest, 0.012);
    assert_near(channel(t->model, texel, BRUNT_MASK_LAYER_DEPTH) * range, br_min(under_top, range), 0.012);
    t->checked++;
}

TEST(depth_follows_a_road_that_bends_and_humps) {
    for (int by_material = 0; by_material < 2; by_material++) {
        shape s = {0};
        shape_road(&s);
        brunt_atlas_def def = brunt_atlas_def_default();
        def.depth_range = 0.5f;
        def.layer_up.y = (float)!by_material;
        def.layer_materials = (uint32_t[]){1};
        def.layer_material_count = by_material;
        tally t = {with_atlas(break_shape(&s, def_of(BRUNT_PATTERN_UNIFORM, 20)), def)};
        assert_true(brunt_visit_texels(t.model, check_road_depth, &t, NULL, NULL));
        assert_true(t.checked > SIDE * SIDE / 4);
        brunt_fractured_destroy((brunt_fractured *)t.model);
    }
}

// The wall is cut in two at x = 0.
static void check_edges(void *user, const brunt_texel *texel) {
    tally *t = user;
    br_vec at = br_widen(texel->position);
    if (fabs(at.z) < 0.149 || brunt_fractured_piece(t->model, texel->piece)->is_cut[texel->triangle])
        return;
    double to_rim = br_min(br_min(fabs(at.x), 2 - fabs(at.x)), 1.5 - fabs(at.y - 1.5));
    assert_near(channel(t->model, texel, BRUNT_MASK_EDGE), br_min(fabs(at.x) / 0.5, 1), 0.012);
    assert_near(channel(t->model, texel, BRUNT_MASK_CURVATURE), 1 - br_min(to_rim / 0.25, 1) / 2, 0.012);
    t->checked++;
}

TEST(the_edge_mask_measures_from_the_breaks_and_curvature_marks_ridges) {
    brunt_fracture_def cut = def_of(BRUNT_PATTERN_UNIFORM, 2);
    cut.sites = (brunt_vec3[]){{-1, 1, 0}, {1, 1, 0}};
    cut.site_count = 2;
    brunt_atlas_def def = brunt_atlas_def_default();
    def.outside = true;
    def.edge_range = 0.5f;
    tally t = {with_atlas(break_wall(cut), def)};
    assert_true(brunt_visit_texels(t.model, check_edges, &t, NULL, NULL));
    assert_true(t.checked > SIDE * SIDE / 4);
    brunt_fractured_destroy((brunt_fractured *)t.model);
}

TEST(hairlines_are_finer_near_breaks_and_spread_with_time) {
    const brunt_hairlines cracks = {{0, 0, 0}, 2, 0.1f, 0.5f, 0.008f};
    double near_break = 0, on_face = 0, ahead = 0;
    for (int i = 0; i < 20000; i++) {
        brunt_vec3 at = {(float)(i % 200) / 200, (float)i / 20000, 0};
        near_break += brunt_hairline(&cracks, 0, 0.5f, at, 1);
        on_face += brunt_hairline(&cracks, 1, 0.5f, at, 1);
        ahead += br_length(br_widen(at)) > 0.8 ? brunt_hairline(&cracks, 0, 0.5f, at, 0.4f) : 0;
    }
    assert_true(on_face > 200 && near_break > 3 * on_face && near_break < 8000);
    assert_near(ahead, 0, 0);
}

TEST(layers_take_their_turns_with_depth) {
    const brunt_layers layers = {{0.1f, 0.3f, 0.3f}, 0.02f};
    const int expected[] = {0, 1, 1, 3};
    for (int i = 0; i < 400; i++) {
        float weights[4];
        brunt_layer_weights(&layers, 0.05f + 0.1f * (float)(i % 4), (brunt_vec3){(float)i * 0.013f, 0, 1}, weights);
        for (int k = 0; k < 4; k++)
            assert_near(weights[k], k == expected[i % 4], 1e-6);
    }
}

TEST(bad_atlases_are_refused) {
    brunt_fractured *wall = break_wall(def_of(BRUNT_PATTERN_UNIFORM, 30));
    brunt_atlas_def def = brunt_atlas_def_default();
    def.resolution = 16;
    assert_refused(brunt_make_atlas(wall, &def, &last_error), BRUNT_ERROR_LIMIT, "no room");
    def.depth_range = 0;
    assert_refused(brunt_make_atlas(wall, &def, &last_error), BRUNT_ERROR_ARGUMENT, "cannot span");
    assert_false(brunt_visit_texels(wall, check_edges, NULL, NULL, NULL));
    brunt_fractured_destroy(wall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_cut_faces_get_charts_of_one_scale_that_do_not_overlap),
        cmocka_unit_test(the_outside_can_be_charted_too_even_where_it_spirals),
        cmocka_unit_test(depth_follows_a_road_that_bends_and_humps),
        cmocka_unit_test(the_edge_mask_measures_from_the_breaks_and_curvature_marks_ridges),
        cmocka_unit_test(hairlines_are_finer_near_breaks_and_spread_with_time),
        cmocka_unit_test(layers_take_their_turns_with_depth),
        cmocka_unit_test(bad_atlases_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
