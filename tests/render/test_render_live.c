// What a live window needs: few calls, drafts, lines, resizing and new shaders.
#include "brunt/fracture.h"
#include "brunt/render_effects.h"
#include "studio.h"
#include "vehicle/road.h"

static int open_both(void **state) {
    return sedan_open(state) || studio_open(state) ? -1 : 0;
}

static int close_both(void **state) {
    return studio_close(state) | sedan_close(state);
}

static const brunt_drawable *upload_cube(double half) {
    shape s = {0};
    shape_box(&s, br_splat(-half), br_splat(half));
    brunt_mesh mesh = shape_mesh(&s);
    const brunt_drawable *drawable = brunt_upload_mesh(studio, &mesh, NULL, &last_error);
    shape_free(&s);
    return drawable;
}

TEST(copies_are_one_call_with_the_same_picture_and_the_unseen_are_culled) {
    brunt_view_def view = studio_front_view();
    const brunt_render_stats *stats = brunt_renderer_get_stats(studio);
    const brunt_drawable *shared = upload_cube(0.1);
    photo photos[2];
    for (int shares = 0; shares < 2; shares++) {
        for (int i = 0; i < 8; i++)
            assert_done(brunt_draw(
                studio, shares ? shared : upload_cube(0.1),
                &(brunt_pose){{i < 6 ? 0.3f * (float)i - 0.8f : 40, 0, 0}, br_quat_of_turn((br_vec){i, 1, 0})},
                &last_error));
        photos[shares] = studio_shoot(&view);
        assert_true(stats->meshes == 8 && stats->culled == 2 && stats->triangles == 72);
        assert_int_equal(stats->draws, shares ? 1 : 6);
    }
    assert_int_equal(photo_differences(&photos[0], &photos[1], 2), 0);
}

TEST(intact_cars_share_their_calls_and_keep_their_own_paint) {
    brunt_view_def view = studio_front_view();
    brunt_car_drawable *drawable = brunt_upload_vehicle(studio, sedan, sedan_model, &last_error);
    brunt_rig *rigs[2];
    uint32_t draws[2];
    photo p;
    view.camera.eye.z *= 4;
    for (int count = 1; count <= 2; count++) {
        brunt_car_pose pose = {{{0, count == 1 ? 1.3f : -2.7f, -1}, br_quat_of_turn((br_vec){0, BR_PI / 2, 0})}};
        assert_done(brunt_rig_update(rigs[count - 1] = brunt_rig_create(sedan, NULL, &last_error), &pose, &last_error));
        for (int i = 0; i < count; i++)
            assert_done(brunt_draw_car(studio, drawable, rigs[i],
                                       &(brunt_car_look){sizeof(brunt_car_look), 0, {i ? 0 : 0.6f, 0, i ? 0.6f : 0}},
                                       &last_error));
        p = studio_shoot(&view);
        draws[count - 1] = brunt_renderer_get_stats(studio)->draws;
    }
    assert_true(draws[1] <= draws[0] + 2);
    // On each car's doors, under the sun's highlight.
    assert_true(photo_at(&p, 0.1, 0.38)[RED] > photo_at(&p, 0.1, 0.38)[BLUE] + 40);
    assert_true(photo_at(&p, 0.1, -0.58)[BLUE] > photo_at(&p, 0.1, -0.58)[RED] + 40);
    brunt_rig_destroy(rigs[0]);
    brunt_rig_destroy(rigs[1]);
}

TEST(pieces_are_one_call_for_each_material_and_a_draft_has_fewer_triangles) {
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = PHOTO_SIZE;
    def.simplifies = true;
    brunt_model *model = brunt_model_read("builtin:house", NULL, &last_error);
    brunt_fracture_def cut = brunt_fracture_def_default();
    cut.pieces = 20;
    cut.interior_material = model->interior_material;
    brunt_fractured *pieces = brunt_fracture(&model->mesh, &cut, &last_error);
    brunt_renderer *own = brunt_renderer_create(&def, &last_error);
    const brunt_drawable *house =
        brunt_upload_pieces(own, pieces, brunt_upload_materials(own, model, &last_error), &last_error);
    brunt_view_def view = brunt_view_def_default();
    brunt_render_stats stats[2];
    photo photos[2];
    for (int i = 0; i < 2; i++) {
        view.draft = i;
        assert_done(brunt_draw(own, house, NULL, &last_error) &&
                    brunt_render(own, &view, photos[i].pixels[0][0], &last_error));
        stats[i] = *brunt_renderer_get_stats(own);
    }
    assert_in_range(stats[0].draws, 2, model->material_count);
    assert_true(stats[1].triangles < stats[0].triangles / 2);
    assert_true(photo_differences(&photos[0], &photos[1], 90) < PHOTO_SIZE * PHOTO_SIZE / 20);
    brunt_renderer_destroy(own);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
}

TEST(a_line_is_faint_behind_a_mesh) {
    brunt_view_def view = studio_front_view();
    const brunt_line lines[] = {{{-2, 0.01f, -1}, {2, 0.01f, -1}, 0xff0000}};
    assert_done(brunt_draw(studio, upload_cube(0.3), NULL, &last_error) &&
                brunt_draw_lines(studio, lines, 1, &last_error));
    photo p = studio_shoot(&view);
    const uint8_t *open = p.pixels[PHOTO_SIZE / 2 - 1][5], *hidden = p.pixels[PHOTO_SIZE / 2 - 1][PHOTO_SIZE / 2];
    assert_true(open[RED] == 255 && open[GREEN] == 0);
    assert_in_range(hidden[RED] - hidden[GREEN], 20, 80);
}

TEST(a_glowing_sprite_lights_what_is_near_and_haze_hides_what_is_far) {
    brunt_view_def view = studio_front_view();
    brunt_emitter emitter = brunt_emitter_default();
    const brunt_drawable *cube = upload_cube(0.3);
    photo photos[3];
    for (int i = 0; i < 3; i++) {
        brunt_sprite sprite = {{0.9f, 0, 1}, 0.4f, .color = {1, 0, 0}, .glow = i == 1 ? 20 : 0};
        view.visibility = i == 2 ? 0.5f : 0;
        assert_done(brunt_draw(studio, cube, NULL, &last_error) &&
                    brunt_draw_sprites(studio, &emitter, NULL, &sprite, 1, &last_error));
        photos[i] = studio_shoot(&view);
    }
    assert_true(photo_at(&photos[1], 0, 0)[RED] > photo_at(&photos[0], 0, 0)[RED] + 3);
    assert_true(photo_at(&photos[2], 0, 0)[BLUE] > photo_at(&photos[2], 0, 0)[RED] + 15);
}

TEST(a_shader_is_swapped_unless_it_is_broken_and_a_picture_is_resized) {
    brunt_view_def view = studio_front_view();
    photo before = studio_shoot(&view);
    assert_done(brunt_renderer_set_shader(studio, "tone_map.glsl",
                                          "vec3 brunt_tone_map(vec3 c) { return vec3(0.0, 1.0, 0.0); }", &last_error));
    assert_false(brunt_renderer_set_shader(studio, "tone_map.glsl", "vec3 broken(", &last_error));
    assert_false(brunt_renderer_set_shader(studio, "none.glsl", "", &last_error));
    photo green = studio_shoot(&view);
    assert_memory_equal(photo_at(&green, 0, 0), ((uint8_t[]){0, 255, 0, 255}), 4);
    uint8_t small[2][2][4] = {0};
    assert_false(brunt_renderer_resize(studio, 0, 2, 1, &last_error));
    assert_done(brunt_renderer_resize(studio, 2, 2, 1, &last_error) &&
                brunt_render(studio, &view, small[0][0], &last_error));
    assert_int_equal(small[1][1][GREEN], 255);
    assert_done(brunt_renderer_resize(studio, PHOTO_SIZE, PHOTO_SIZE, 2, &last_error) &&
                brunt_renderer_set_shader(studio, "tone_map.glsl", NULL, &last_error));
    photo after = studio_shoot(&view);
    assert_int_equal(photo_differences(&before, &after, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_is_swapped_unless_it_is_broken_and_a_picture_is_resized),
        cmocka_unit_test(copies_are_one_call_with_the_same_picture_and_the_unseen_are_culled),
        cmocka_unit_test(intact_cars_share_their_calls_and_keep_their_own_paint),
        cmocka_unit_test(pieces_are_one_call_for_each_material_and_a_draft_has_fewer_triangles),
        cmocka_unit_test(a_line_is_faint_behind_a_mesh),
        cmocka_unit_test(a_glowing_sprite_lights_what_is_near_and_haze_hides_what_is_far),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}
