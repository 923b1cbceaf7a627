// Characters on screen.
#include "character/stage.h"
#include "studio.h"

static brunt_rest_map *map;
static const brunt_drawable *drawable;

static int open_both(void **state) {
    return mannequin_open(state) || studio_open(state) || !(map = brunt_rest_map_create(mannequin, 512, NULL, NULL)) ||
           !(drawable = brunt_upload_figure(studio, mannequin, map, &stage_error));
}

static int close_both(void **state) {
    studio_close(state);
    brunt_rest_map_destroy(map);
    return mannequin_close(state);
}

// Its hips are in the middle, and it is moved `aside`.
static photo shoot(float aside, brunt_figure_look look) {
    brunt_view_def view = studio_front_view();
    posed p = pose_in(mannequin, BRUNT_NONE, 0);
    for (uint32_t i = 0; i < mannequin->bone_count; i++)
        p.bones[i].position = br_narrow(br_add(br_widen(p.bones[i].position), (br_vec){aside, -1, -0.1}));
    look.size = sizeof look;
    assert_went_well(brunt_draw_figure(studio, drawable, p.bones, &look, &stage_error));
    return studio_shoot(&view);
}

static bool is_bloody(const photo *p, double x) {
    return photo_at(p, x, 0.28)[RED] > 1.4 * photo_at(p, x, 0.28)[GREEN];
}

static brunt_wound_def chest_wound(void) {
    brunt_wound_def def = brunt_wound_def_default();
    def.spot = spot_at(0, 1.33f);
    def.radius = 0.05f;
    def.dent = 0;
    return def;
}

TEST(a_wound_shows_and_moves_with_the_skin) {
    brunt_wounds *wounds = brunt_wounds_create(mannequin, NULL, &stage_error);
    brunt_wound_def def = chest_wound();
    photo clean = shoot(0, (brunt_figure_look){0}), unhurt = shoot(0, (brunt_figure_look){.wounds = wounds});
    assert_int_equal(photo_differences(&clean, &unhurt, 0), 0);
    assert_went_well(brunt_wounds_add(wounds, &def, 0, &stage_error) == 0);
    brunt_wounds_update(wounds, 3);
    photo hurt = shoot(0, (brunt_figure_look){.wounds = wounds}),
          moved = shoot(0.3f, (brunt_figure_look){.wounds = wounds});
    assert_true(!is_bloody(&clean, 0) && is_bloody(&hurt, 0) && is_bloody(&moved, 0.3) && !is_bloody(&moved, 0));
    assert_in_range(photo_differences(&clean, &hurt, 12), 30, 200);
    brunt_wounds_destroy(wounds);
}

TEST(a_canvas_shows_in_the_same_place) {
    brunt_canvas *canvas = brunt_canvas_create(map, NULL, &stage_error);
    brunt_wound_def def = chest_wound();
    assert_went_well(canvas && brunt_canvas_splat(canvas, &def, NULL, &stage_error));
    photo clean = shoot(0, (brunt_figure_look){0}), painted = shoot(0, (brunt_figure_look){.canvas = canvas});
    assert_true(is_bloody(&painted, 0));
    assert_in_range(photo_differences(&clean, &painted, 12), 30, 200);
    brunt_canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wound_shows_and_moves_with_the_skin),
        cmocka_unit_test(a_canvas_shows_in_the_same_place),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}
