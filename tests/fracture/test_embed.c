// Embedded geometry, and the filter that keeps what shows.
#include "fixtures.h"

#include "brunt/embed.h"
#include "brunt/vat.h"

static br_vec vertex_of_instance(const brunt_fractured *model, const brunt_embedded *e, uint32_t vertex) {
    br_vec p = br_load(brunt_stream_at(brunt_fractured_exemplar(model, e->exemplar)->positions, 3, vertex));
    return br_transform(e->pose, (br_vec){p.x * e->scale.x, p.y * e->scale.y, p.z * e->scale.z});
}

static uint32_t vertex_count_of(const brunt_fractured *model, const brunt_embedded *e) {
    return brunt_fractured_exemplar(model, e->exemplar)->vertex_count;
}

TEST(every_kind_lies_hidden_in_a_curved_road_and_rides_with_the_piece_that_holds_it) {
    shape s = {0};
    shape_road(&s);
    brunt_fractured *road = break_shape(&s, def_of(BRUNT_PATTERN_UNIFORM, 60));
    for (brunt_embed_kind kind = 0; kind <= BRUNT_EMBED_MESH; kind++) {
        brunt_embed_def def = brunt_embed_def_default();
        def.kind = kind;
        brunt_fractured *model = made(brunt_embed(road, &def, &last_error));
        assert_true(model->exemplar_count == 3 && model->embedded_count > (kind == BRUNT_EMBED_REBAR ? 200 : 10));
        assert_true(is_closed(brunt_fractured_exemplar(model, 0)) && volume_of(brunt_fractured_exemplar(model, 0)) > 0);
        assert_int_equal(brunt_fractured_exemplar(model, 0)->materials[0], road->interior_material + 1);
        for (uint32_t i = 0; i < model->embedded_count; i++) {
            const brunt_embedded *e = brunt_fractured_embedded(model, i);
            assert_near(winding_number(&brunt_fractured_piece(model, e->piece)->mesh, br_widen(e->pose.position)), 1,
                        0.51);
            for (uint32_t v = 0; v < vertex_count_of(model, e); v++) {
                br_vec at = vertex_of_instance(model, e, v);
                assert_near(hypot(at.x, at.z), 10, 1.002);
                assert_near(road_height(at) - at.y, 0.3, 0.302);
            }
        }
        brunt_fractured_destroy(model);
    }
    brunt_fractured_destroy(road);
}

TEST(bars_keep_the_spacing_and_cover_that_are_asked_for) {
    brunt_fractured *wall = break_wall(def_of(BRUNT_PATTERN_UNIFORM, 20));
    brunt_embed_def def = brunt_embed_def_default();
    def.spacing = 0.25f;
    def.length = 0.9f;
    def.cover = 0.05f;
    def.diameter = 0.02f;
    brunt_fractured *model = made(brunt_embed(wall, &def, &last_error));
    uint32_t main_bars = 0;
    for (uint32_t i = 0; i < model->embedded_count; i++) {
        brunt_pose pose = brunt_fractured_embedded(model, i)->pose;
        if (fabs(br_rotate(pose.rotation, (br_vec){1, 0, 0}).x) < 0.99 ||
            fabs(br_rotate(pose.rotation, (br_vec){0, 1, 0}).z) < 0.99)
            continue;
        assert_near(fabsf(pose.position.z), 0.1, 1e-5);
        assert_near(fmod(pose.position.y, 0.25), 0.125, 1e-5);
        main_bars++;
    }
    assert_in_range(main_bars, 2 * 12 * 3, 2 * 12 * 4);
    brunt_fractured_destroy(wall);
    brunt_fractured_destroy(model);
}

// Three pieces in a row, parted at x = -1 and x = 1. Bars lie across each cut, within the middle piece, and in the air.
static brunt_fractured *wall_with_own_bars(void) {
    brunt_fracture_def cut = def_of(BRUNT_PATTERN_UNIFORM, 3);
    cut.sites = (brunt_vec3[]){{-2, 1, 0}, {0, 1, 0}, {2, 1, 0}};
    cut.site_count = 3;
    shape bar = {0};
    shape_box(&bar, (br_vec){-0.1, -0.01, -0.01}, (br_vec){0.1, 0.01, 0.01});
    brunt_mesh mesh = shape_mesh(&bar);
    mesh.materials = NULL;
    const brunt_vec3 places[] = {{-1.1f, 1, 0}, {0.9f, 1, 0}, {0, 1, 0}, {1.5f, 3.5f, 0}};
    brunt_embedded instances[4];
    for (int i = 0; i < 4; i++)
        instances[i] = (brunt_embedded){0, 99, {3, 1, 1}, {places[i], {0, 0, 0, 1}}};
    brunt_embed_def def = brunt_embed_def_default();
    def.exemplars = &mesh;
    def.exemplar_count = 1;
    def.instances = instances;
    def.instance_count = 4;
    def.material = 7;
    brunt_fractured *wall = break_wall(cut), *model = made(brunt_embed(wall, &def, &last_error));
    instances[2].exemplar = 1;
    assert_refused(brunt_embed(wall, &def, &last_error), BRUNT_ERROR_ARGUMENT, "Instance 2");
    brunt_fractured_destroy(wall);
    shape_free(&bar);
    return model;
}

// The last piece leaves, and the first two move as one.
static brunt_motion parting_motion(const brunt_fractured *model, brunt_pose poses[6]) {
    for (uint32_t i = 0; i < 6; i++) {
        poses[i] = (brunt_pose){brunt_fractured_piece(model, i % 3)->center, {0, 0, 0, 1}};
        poses[i].position.z += i == 5 ? 2.0f : i >= 3 ? -1.0f : 0;
    }
    return (brunt_motion){3, 2, 30, poses};
}

TEST(the_filter_keeps_what_a_motion_or_any_break_shows) {
    brunt_fractured *model = wall_with_own_bars();
    const uint32_t holders[] = {0, 1, 1, 2};
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(brunt_fractured_embedded(model, i)->piece, holders[i]);
    brunt_pose poses[6];
    brunt_motion motion = parting_motion(model, poses);
    brunt_fractured *any = made(brunt_keep_exposed(model, NULL, NULL, NULL, &last_error));
    brunt_fractured *shown = made(brunt_keep_exposed(model, &motion, NULL, NULL, &last_error));
    assert_true(any->embedded_count == 3 && shown->embedded_count == 2);
    assert_near(brunt_fractured_embedded(shown, 0)->pose.position.x, 0.9f, 0);
    motion.piece_count = 2;
    assert_refused(brunt_keep_exposed(model, &motion, NULL, NULL, &last_error), BRUNT_ERROR_ARGUMENT, "2 pieces");
    brunt_fractured_destroy(model);
    brunt_fractured_destroy(any);
    brunt_fractured_destroy(shown);
}

TEST(a_vat_carries_each_instance_on_its_piece) {
    brunt_fractured *model = wall_with_own_bars();
    brunt_pose poses[6];
    brunt_motion motion = parting_motion(model, poses);
    brunt_vat *vat = brunt_vat_bake(model, &motion, NULL, NULL);
    assert_non_null(vat);
    double volumes[3] = {0};
    for (uint32_t t = 0; t < vat->mesh.triangle_count; t++) {
        uint32_t piece = (uint32_t)(brunt_stream_at(vat->mesh.uvs[1], 2, vat->mesh.indices[3 * t])[0] * 3);
        volumes[piece] +=
            vat->mesh.materials[t] == 7 ? br_dot(centroid_of(&vat->mesh, t), area_vector_of(&vat->mesh, t)) / 3 : 0;
    }
    for (int piece = 0; piece < 3; piece++)
        assert_near(volumes[piece], (piece == 1 ? 2 : 1) * 0.6 * 0.02 * 0.02, 1e-7);
    brunt_vat_destroy(vat);
    brunt_fractured_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_lies_hidden_in_a_curved_road_and_rides_with_the_piece_that_holds_it),
        cmocka_unit_test(bars_keep_the_spacing_and_cover_that_are_asked_for),
        cmocka_unit_test(the_filter_keeps_what_a_motion_or_any_break_shows),
        cmocka_unit_test(a_vat_carries_each_instance_on_its_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
