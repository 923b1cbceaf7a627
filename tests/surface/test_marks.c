// Scratches and holes, with no physics.
#include "surface/sheet.h"

enum { SIDE = 128 };

static const brunt_vec3 GREEN = {0, 0.5f, 0.1f};

static br_vec small_ball_form(double u, double v) {
    return br_scale(ball_form(u, v), 0.2);
}

static int direction_of(const uint8_t *texel) {
    return (255 - texel[CODE]) % 8;
}

static int paint_of(const uint8_t *texel) {
    return (255 - texel[CODE]) / 8;
}

// A green ball goes over the sheet's face, from -way to way, with this gap.
static brunt_touch rub(sheet *s, br_vec way, double gap, uint32_t *marked_on_ball) {
    sheet ball = make_sheet(make_grid(small_ball_form, 32, 16, 0), BRUNT_SUBSTANCE_METAL, SIDE / 2);
    brunt_surface_def def = brunt_surface_def_default();
    def.paint = GREEN;
    def.pose.position = br_narrow((br_vec){-way.x, -way.y, 0.2 + gap});
    brunt_surface *green = brunt_surface_create(ball.proxy, &def, &last_error);
    brunt_touch touch = {0};
    for (int step = -9; step <= 10; step++) {
        def.pose.position = br_narrow((br_vec){way.x * step / 10, way.y * step / 10, 0.2 + gap});
        assert_done(brunt_surface_place(green, def.pose, NULL, &last_error) &&
                    brunt_surface_touch(s->surface, green, 0.02f, &touch, &last_error) &&
                    brunt_surface_touch(green, s->surface, 0.02f, NULL, &last_error));
    }
    *marked_on_ball = count_marked(&green->marks, SCRATCH);
    brunt_surface_destroy(green);
    free_sheet(&ball);
    return touch;
}

TEST(a_scratch_runs_along_the_slide_and_carries_the_others_paint) {
    for (int eighth = 0; eighth < 8; eighth++) {
        sheet s = make_sheet(make_grid(flat_form, 3, 3, 0), BRUNT_SUBSTANCE_METAL, SIDE);
        // V runs down the map, so an angle in it is clockwise.
        br_vec way = {0.35 * cos(eighth * BR_PI / 8), -0.35 * sin(eighth * BR_PI / 8), 0};
        uint32_t on_ball;
        brunt_touch touch = rub(&s, way, 0, &on_ball);
        const uint8_t *on = texel_near(s.surface, br_scale(way, 0.5));
        assert_true(on[SCRATCH] > 100 && on_ball > 20);
        assert_int_equal(direction_of(on), eighth);
        assert_memory_equal(&s.surface->marks.paints[paint_of(on)], &GREEN, sizeof GREEN);
        assert_int_equal(texel_near(s.surface, (br_vec){-way.y / 2, way.x / 2, 0})[SCRATCH], 0);
        assert_near(br_length(br_sub(br_widen(touch.position), way)), 0, 0.02);
        assert_near(br_length(br_sub(br_widen(touch.slide), br_scale(way, 0.1))), 0, 1e-4);
        assert_near(touch.normal.z, 1, 1e-5);
        free_sheet(&s);
    }
}

static br_vec bulge(br_vec rest, double height) {
    return (br_vec){rest.x, rest.y, height * br_max(1 - 5 * br_length(rest), 0)};
}

TEST(a_near_miss_or_a_rest_leaves_nothing_and_a_bulge_is_touched) {
    sheet s = make_sheet(make_grid(flat_form, 20, 20, 0), BRUNT_SUBSTANCE_METAL, SIDE);
    uint32_t on_ball;
    rub(&s, (br_vec){0.35, 0, 0}, 0.05, &on_ball);
    rub(&s, br_splat(0), 0, &on_ball);
    assert_true(s.surface->version == 0 && !s.surface->marks.pixels && on_ball == 0);
    bend_sheet(&s, s.surface, bulge, 0.05);
    rub(&s, (br_vec){0.35, 0, 0}, 0.05, &on_ball);
    assert_true(texel_near(s.surface, (br_vec){0, 0, 0.05})[SCRATCH] > 50);
    assert_int_equal(texel_near(s.surface, (br_vec){0.25, 0, 0})[SCRATCH], 0);
    free_sheet(&s);
}

TEST(the_ground_scrapes_only_what_slides_on_it) {
    sheet s = make_sheet(make_grid(ball_form, 48, 24, 0), BRUNT_SUBSTANCE_METAL, SIDE);
    brunt_scrape ground = brunt_scrape_default();
    ground.position.y = -1;
    ground.radius = 3;
    for (int step = 0; step < 10; step++)
        assert_done(
            brunt_surface_place(s.surface, (brunt_pose){{0, 0, 0.05f * (float)step}, BR_NO_TURN}, NULL, &last_error) &&
            brunt_surface_scrape(s.surface, &ground, NULL, &last_error));
    const uint8_t *under = texel_near(s.surface, (br_vec){0, -1, 0.45});
    assert_true(under[SCRATCH] > 200 && paint_of(under) == 0 && direction_of(under) == 0);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        brunt_site sites[4];
        double height = brunt_proxy_sensor(s.proxy, i % SIDE, i / SIDE, sites) ? place_of(s.surface, *sites).y + 1 : 2;
        assert_true(s.surface->marks.pixels[4 * i + SCRATCH] ? height < ground.reach : height > 0.9 * ground.reach);
    }
    free_sheet(&s);
}

TEST(a_hole_stays_on_the_metal_as_that_bends_and_the_oldest_gives_way) {
    sheet s = make_sheet(make_grid(flat_form, 20, 20, 0.2), BRUNT_SUBSTANCE_METAL, SIDE);
    bend_sheet(&s, s.surface, bulge, 0.2);
    brunt_impact at = trace(s.surface, (br_vec){0.1, 0, 1}, (br_vec){0.1, 0, -1});
    assert_near(at.position.z, 0.1, 0.01);
    assert_done(brunt_surface_pierce(s.surface, at.site, 0.007f, 0.04f, &last_error));
    bend_sheet(&s, s.surface, bulge, -0.3);
    const brunt_marks *marks = &s.surface->marks;
    assert_near(place_of(s.surface, at.site).z, -0.15, 0.015);
    assert_true(brunt_piercing_at(marks, BRUNT_COAT_METAL, (brunt_vec3){0.1f, 0, 0}, 1e-3f).bore == 1);
    brunt_piercing rim = brunt_piercing_at(marks, BRUNT_COAT_METAL, (brunt_vec3){0.109f, 0, 0}, 1e-4f);
    assert_true(rim.bore == 0 && rim.primer == 1 && rim.depth > 0);
    assert_true(brunt_piercing_at(marks, BRUNT_COAT_PANE, (brunt_vec3){0.1f, 0, 0}, 1e-3f).bore == 0);
    for (uint32_t i = 0; i < BRUNT_MAX_HOLES; i++)
        assert_done(brunt_surface_pierce(s.surface, (brunt_site){i, {0.3f, 0.3f}}, 0.007f, 0.04f, &last_error));
    assert_true(marks->hole_count == BRUNT_MAX_HOLES &&
                brunt_piercing_at(marks, BRUNT_COAT_METAL, (brunt_vec3){0.1f, 0, 0}, 1e-3f).bore == 0);
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scratch_runs_along_the_slide_and_carries_the_others_paint),
        cmocka_unit_test(a_near_miss_or_a_rest_leaves_nothing_and_a_bulge_is_touched),
        cmocka_unit_test(the_ground_scrapes_only_what_slides_on_it),
        cmocka_unit_test(a_hole_stays_on_the_metal_as_that_bends_and_the_oldest_gives_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
