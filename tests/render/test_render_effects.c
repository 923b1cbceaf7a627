// Sprites, bloom, motion blur, markers and the looks, on screen.
#include "brunt/render_effects.h"
#include "character/stage.h"
#include "studio.h"

#include <stdlib.h>

static const brunt_drawable *figure, *slab;

// The slab is 1 m square about the origin, and red.
static int open_all(void **state) {
    shape box = {0};
    brunt_material red = brunt_material_default();
    red.base_color[RED] = 0.4f;
    red.base_color[GREEN] = red.base_color[BLUE] = 0;
    if (mannequin_open(state) || studio_open(state))
        return -1;
    shape_box(&box, (br_vec){-0.5, -0.5, -0.02}, (br_vec){0.5, 0.5, 0});
    brunt_mesh mesh = shape_mesh(&box);
    slab = brunt_upload_mesh(
        studio, &mesh,
        brunt_upload_materials(
            studio, &(brunt_model){.materials = (const brunt_material *[]){&red}, .material_count = 1}, NULL),
        NULL);
    shape_free(&box);
    return !slab || !(figure = brunt_upload_figure(studio, mannequin, NULL, &stage_error));
}

static int close_all(void **state) {
    studio_close(state);
    return mannequin_close(state);
}

static photo shoot(void) {
    brunt_view_def view = studio_front_view();
    return studio_shoot(&view);
}

static void draw_slab(float x, brunt_draw_look look) {
    look.size = sizeof look;
    assert_went_well(brunt_draw(studio, slab, &(brunt_pose){{x, 0, 0}, BR_NO_TURN}, &stage_error) &&
                     brunt_set_look(studio, &look, &stage_error));
}

static void draw_sprite(brunt_form form, const brunt_picture *picture, brunt_sprite sprite) {
    brunt_emitter e = brunt_emitter_default();
    e.form = form;
    e.softness = 1;
    e.palette = (brunt_gradient){2, {{0, 0, 1}, {0, 1, 0}}};
    sprite.tail_radius = sprite.radius;
    assert_went_well(brunt_draw_sprites(studio, &e, picture, &sprite, 1, &stage_error));
}

static photo green_over_slab(float z) {
    draw_slab(0, (brunt_draw_look){0});
    draw_sprite(BRUNT_FORM_SPRITE, NULL, (brunt_sprite){{0, 0, z}, 0.4f, .color = {0, 1, 0}, .opacity = 1});
    return shoot();
}

// A dot thins from its very centre, so its middle pixel lets through a thirtieth of the light: 50 in sRGB.
TEST(a_sprite_fades_as_it_nears_a_surface_and_is_hidden_behind_it) {
    photo clear = green_over_slab(0.6f), near = green_over_slab(-0.05f), behind = green_over_slab(-0.3f);
    assert_true(photo_at(&clear, 0, 0)[RED] < 60 && photo_at(&clear, 0, 0)[GREEN] > 200);
    assert_true(photo_at(&near, 0, 0)[RED] > 100 && photo_at(&near, 0, 0)[GREEN] > 100);
    assert_true(photo_at(&behind, 0, 0)[GREEN] < 80);
}

TEST(sprites_are_sorted_across_emitters) {
    for (int order = 0; order < 2; order++) {
        for (int i = 0; i < 2; i++)
            draw_sprite(BRUNT_FORM_SPRITE, NULL,
                        (brunt_sprite){{0, 0, i == order}, 0.5f, .color = {i == order, 0, i != order}, .opacity = 1});
        photo p = shoot();
        assert_true(photo_at(&p, 0, 0)[RED] > 200 && photo_at(&p, 0, 0)[BLUE] < 60);
    }
}

TEST(streaks_ribbons_and_meshes_cover_their_own_shapes) {
    photo empty = shoot();
    for (brunt_form form = BRUNT_FORM_STREAK; form <= BRUNT_FORM_MESH; form++) {
        draw_sprite(
            form, NULL,
            (brunt_sprite){{-0.5f, 0.5f, 0}, 0.15f, {1, 0, 0}, .color = {1, 0, 0}, .opacity = 1, .rotation.w = 1});
        photo p = shoot();
        assert_true(photo_at(&p, -0.47, 0.52)[BLUE] < 120);
        assert_int_equal(photo_at(&p, 0, 0.5)[BLUE] + 20 < photo_at(&empty, 0, 0.5)[BLUE], form != BRUNT_FORM_MESH);
        assert_int_equal(photo_at(&p, -0.55, 0.51)[BLUE] + 20 < photo_at(&empty, -0.55, 0.51)[BLUE],
                         form != BRUNT_FORM_RIBBON);
        assert_near(photo_light(&p, 0, 0.2), photo_light(&empty, 0, 0.2), 1);
    }
}

// Two frames, each of one colour.
static const brunt_picture *upload_book(brunt_packing packing, const uint8_t first[4], const uint8_t second[4]) {
    uint8_t pixels[8][16][4];
    for (int i = 0; i < 8 * 16; i++)
        memcpy(pixels[i / 16][i % 16], i % 16 < 8 ? first : second, 4);
    return brunt_upload_flipbook(
        studio, &(brunt_flipbook){sizeof(brunt_flipbook), packing, 16, 8, 2, 1, 2, false, **pixels}, NULL);
}

static photo play(const brunt_picture *book, float frame, float albedo, float glow) {
    draw_slab(0, (brunt_draw_look){0});
    draw_sprite(
        BRUNT_FORM_SPRITE, book,
        (brunt_sprite){{0, 0, 1}, 0.3f, .color = {albedo, albedo, albedo}, .opacity = 1, .frame = frame, .glow = glow});
    return shoot();
}

TEST(the_pyro_shader_lights_smoke_makes_heat_glow_and_blends_frames) {
    const brunt_picture *heat =
                            upload_book(BRUNT_PACKING_PYRO, (uint8_t[]){0, 0, 128, 255}, (uint8_t[]){0, 255, 128, 255}),
                        *light = upload_book(BRUNT_PACKING_PYRO, (uint8_t[]){20, 0, 128, 255},
                                             (uint8_t[]){255, 0, 128, 255});
    photo cold = play(heat, 0, 0, 0.5f), warm = play(heat, 0.5f, 0, 0.5f), hot = play(heat, 1, 0, 0.5f);
    assert_true(photo_at(&cold, 0, 0)[GREEN] < 20 && photo_at(&hot, 0, 0)[GREEN] > 170 &&
                photo_at(&hot, 0, 0)[RED] < 20);
    assert_near(photo_at(&warm, 0, 0)[GREEN], photo_at(&warm, 0, 0)[BLUE], 3);
    photo shaded = play(light, 0, 0.5f, 0), lit = play(light, 1, 0.5f, 0);
    assert_true(photo_light(&lit, 0, 0) > photo_light(&shaded, 0, 0) + 80);
}

TEST(a_grey_flipbook_takes_its_colour_from_the_table_and_its_opacity_from_its_value) {
    const brunt_picture *book =
        upload_book(BRUNT_PACKING_GREY, (uint8_t[]){60, 60, 60, 255}, (uint8_t[]){255, 255, 255, 255});
    photo faint = play(book, 0, 1, 0), full = play(book, 1, 1, 0);
    assert_true(photo_at(&faint, 0, 0)[RED] > 180 && photo_at(&faint, 0, 0)[BLUE] > photo_at(&faint, 0, 0)[GREEN] + 20);
    assert_true(photo_at(&full, 0, 0)[GREEN] > 200 && photo_at(&full, 0, 0)[RED] < 60);
}

TEST(a_wake_bends_and_tints_what_is_behind_it_from_any_side) {
    draw_slab(-0.5f, (brunt_draw_look){0});
    photo plain = shoot();
    for (int axis = 0; axis < 3; axis++) {
        draw_slab(-0.5f, (brunt_draw_look){0});
        draw_sprite(BRUNT_FORM_WAKE, NULL,
                    (brunt_sprite){{0.16f, 0, 1},
                                   0.45f,
                                   br_narrow(br_scale((br_vec){axis == 0, axis == 1, axis == 2}, 0.3)),
                                   .color = {0.3f, 1, 0.3f},
                                   .opacity = 1});
        photo p = shoot();
        // The slab's edge is pushed away from the wake's middle.
        assert_true(photo_at(&plain, -0.02, 0)[GREEN] < 80 && photo_at(&p, -0.02, 0)[GREEN] > 100);
        assert_true(photo_at(&p, 0.25, 0)[GREEN] > photo_at(&p, 0.25, 0)[RED] + 30);
        assert_near(photo_light(&p, -0.8, 0), photo_light(&plain, -0.8, 0), 1);
    }
}

static photo glow(float brightness, float bloom, float streak) {
    brunt_view_def view = studio_front_view();
    view.bloom = bloom;
    view.bloom_streak = streak;
    draw_slab(0, (brunt_draw_look){0});
    draw_sprite(BRUNT_FORM_SPRITE, NULL, (brunt_sprite){{0, 0, 0.5f}, 0.06f, .color = {0, 1, 0}, .glow = brightness});
    return studio_shoot(&view);
}

TEST(only_what_is_brighter_than_white_blooms_and_its_kernel_can_streak_vertically) {
    photo off = glow(50, 0, 0), round = glow(50, 1, 0), tall = glow(50, 1, 1), dim = glow(0.5f, 1, 0);
    int base = photo_at(&off, 0.14, 0)[GREEN];
    assert_true(photo_at(&round, 0.14, 0)[GREEN] > base + 15);
    assert_near(photo_at(&round, 0, 0.14)[GREEN], photo_at(&round, 0.14, 0)[GREEN], 12);
    assert_true(photo_at(&tall, 0, 0.14)[GREEN] > photo_at(&tall, 0.14, 0)[GREEN] + 60);
    assert_near(photo_at(&dim, 0.14, 0)[GREEN], base, 2);
}

// The pixels along the middle row that are neither red nor clear.
static int blurred_between(const photo *p, double left, double right) {
    int count = 0;
    for (int x = (int)((left + 1) * PHOTO_SIZE / 2); x < (right + 1) * PHOTO_SIZE / 2; x++)
        count += p->pixels[PHOTO_SIZE / 2 - 18][x][BLUE] > 90 &&
                 p->pixels[PHOTO_SIZE / 2 - 18][x][BLUE] < p->pixels[PHOTO_SIZE / 2 - 18][PHOTO_SIZE / 2][BLUE] - 8;
    return count;
}

TEST(only_what_moves_is_blurred_and_all_is_when_the_camera_does) {
    draw_slab(-0.8f, (brunt_draw_look){.before = &(brunt_pose){{-1.05f, 0, 0}, BR_NO_TURN}});
    draw_slab(0.8f, (brunt_draw_look){0});
    photo one = shoot();
    assert_in_range(blurred_between(&one, -0.6, 0), 7, 13);
    assert_in_range(blurred_between(&one, 0, 0.6), 0, 1);
    brunt_view_def view = studio_front_view();
    view.camera_before = view.camera;
    view.camera_before.eye.x = view.camera_before.target.x = 0.25f;
    draw_slab(-0.8f, (brunt_draw_look){.before = &(brunt_pose){{-0.55f, 0, 0}, BR_NO_TURN}});
    draw_slab(0.8f, (brunt_draw_look){0});
    photo tracked = studio_shoot(&view);
    assert_in_range(blurred_between(&tracked, -0.6, -0.2), 0, 1);
    assert_in_range(blurred_between(&tracked, 0, 0.6), 7, 13);
}

// Only the marker's own pixels, which are pure green.
static photo marker_at(float z, bool is_moving, int *count) {
    const brunt_marker_style ring = {1, {{BRUNT_MARKER_RING, 24, 4, .color = {1, {{0, 1, 0}}}}}};
    const brunt_pose before = {{0.3f, 0.1f, 0}, BR_NO_TURN};
    draw_slab(0, (brunt_draw_look){.before = is_moving ? &before : NULL});
    assert_went_well(brunt_draw_markers(studio, &ring, &(brunt_marker){{0, 0, z}, 0, 1, {1, 1, 1}}, 1, &stage_error));
    photo p = shoot();
    *count = 0;
    for (int i = 0; i < PHOTO_SIZE * PHOTO_SIZE; i++) {
        uint8_t *pixel = p.pixels[i / PHOTO_SIZE][i % PHOTO_SIZE];
        bool is_marker = pixel[GREEN] == UINT8_MAX && pixel[RED] == 0;
        *count += is_marker;
        memset(pixel, is_marker, 4);
    }
    return p;
}

TEST(a_marker_keeps_its_size_in_pixels_and_is_not_blurred) {
    int count = 0, other = 0;
    photo near = marker_at(2, false, &count), far = marker_at(-500, false, &other), moving = marker_at(0, true, &other);
    assert_near(count, 2 * BR_PI * 24 * 3, 25);
    assert_int_equal(photo_differences(&near, &far, 0) + photo_differences(&near, &moving, 0), 0);
    marker_at(5, false, &other);
    assert_int_equal(other, 0);
}

static photo shoot_figure(brunt_draw_look look) {
    posed p = pose_in(mannequin, IDLE, 0);
    for (uint32_t i = 0; i < mannequin->bone_count; i++)
        p.bones[i].position.y -= 1;
    look.size = sizeof look;
    assert_went_well(brunt_draw_figure(studio, figure, p.bones, NULL, &stage_error) &&
                     brunt_set_look(studio, &look, &stage_error));
    return shoot();
}

TEST(text_rain_covers_a_skin_in_falling_glyphs_and_then_takes_it_away) {
    brunt_text_rain rain = brunt_text_rain_default();
    rain.glyph_size = 0.2f;
    photo empty = shoot(), plain = shoot_figure((brunt_draw_look){0}),
          covered = shoot_figure((brunt_draw_look){.rain = &rain});
    rain.time = 0.4f;
    photo later = shoot_figure((brunt_draw_look){.rain = &rain});
    assert_true(photo_light(&plain, 0, 0.3) > 180 && photo_at(&covered, 0, 0.3)[RED] < 120);
    assert_true(photo_differences(&covered, &later, 30) > 50);
    rain.progress = 0.61f;
    photo gone = shoot_figure((brunt_draw_look){.rain = &rain});
    rain.progress = 1;
    rain.arrives = true;
    photo arrived = shoot_figure((brunt_draw_look){.rain = &rain});
    assert_int_equal(photo_differences(&gone, &empty, 1) + photo_differences(&arrived, &plain, 1), 0);
}

TEST(an_erosion_eats_from_its_origin_and_sheds_motes_and_lightning_that_then_go) {
    brunt_erosion e = brunt_erosion_default();
    e.origin = (brunt_vec3){0, 0.5f, 0};
    e.velocity = (brunt_vec3){0, 2, 0};
    e.color = (brunt_vec3){0, 4, 0};
    e.bolts = 0;
    e.time = 1.1f;
    photo empty = shoot(), shots[3];
    for (int i = 0; i < 3; i++) {
        draw_slab(0, (brunt_draw_look){.erosion = &e});
        shots[i] = shoot();
        e.bolts = 8;
        e.time = i ? e.duration + e.mote_life : e.time;
    }
    assert_true(photo_at(shots, -0.45, -0.45)[BLUE] < 80 && photo_at(shots, 0, 0.45)[BLUE] > 100);
    int drifting = 0;
    for (int i = 0; i < PHOTO_SIZE * PHOTO_SIZE / 5; i++)
        drifting += abs(shots->pixels[i / PHOTO_SIZE][i % PHOTO_SIZE][GREEN] -
                        empty.pixels[i / PHOTO_SIZE][i % PHOTO_SIZE][GREEN]) > 10;
    assert_true(drifting > 50 && photo_differences(&shots[0], &shots[1], 30) > 20);
    assert_int_equal(photo_differences(&shots[2], &empty, 1), 0);
}

TEST(a_dodges_ghosts_lean_out_above_the_knees_in_the_figures_own_colours) {
    brunt_dodge dodge = brunt_dodge_default();
    photo plain = shoot_figure((brunt_draw_look){0}), dodging = shoot_figure((brunt_draw_look){.dodge = &dodge});
    int ghostly = 0;
    for (int i = 0; i < PHOTO_SIZE * PHOTO_SIZE; i++) {
        int y = i / PHOTO_SIZE, x = i % PHOTO_SIZE, warmer = dodging.pixels[y][x][RED] - plain.pixels[y][x][RED];
        ghostly += abs(x - PHOTO_SIZE / 2) > 16 && warmer > 5;
        assert_true(y < 0.85 * PHOTO_SIZE || abs(x - PHOTO_SIZE / 2) < 16 || abs(warmer) <= 1);
    }
    assert_true(ghostly > 150);
    assert_went_well(brunt_draw(studio, slab, NULL, &stage_error));
    assert_false(brunt_set_look(studio, &(brunt_draw_look){sizeof(brunt_draw_look), .dodge = &dodge}, &stage_error));
    assert_contains(stage_error.message, "for a figure");
    shoot();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_fades_as_it_nears_a_surface_and_is_hidden_behind_it),
        cmocka_unit_test(sprites_are_sorted_across_emitters),
        cmocka_unit_test(streaks_ribbons_and_meshes_cover_their_own_shapes),
        cmocka_unit_test(the_pyro_shader_lights_smoke_makes_heat_glow_and_blends_frames),
        cmocka_unit_test(a_grey_flipbook_takes_its_colour_from_the_table_and_its_opacity_from_its_value),
        cmocka_unit_test(a_wake_bends_and_tints_what_is_behind_it_from_any_side),
        cmocka_unit_test(only_what_is_brighter_than_white_blooms_and_its_kernel_can_streak_vertically),
        cmocka_unit_test(only_what_moves_is_blurred_and_all_is_when_the_camera_does),
        cmocka_unit_test(a_marker_keeps_its_size_in_pixels_and_is_not_blurred),
        cmocka_unit_test(text_rain_covers_a_skin_in_falling_glyphs_and_then_takes_it_away),
        cmocka_unit_test(an_erosion_eats_from_its_origin_and_sheds_motes_and_lightning_that_then_go),
        cmocka_unit_test(a_dodges_ghosts_lean_out_above_the_knees_in_the_figures_own_colours),
    };
    return cmocka_run_group_tests(tests, open_all, close_all);
}
