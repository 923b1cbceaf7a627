// Sensors, their layout, and the tension that they map.
#include "surface/sheet.h"

enum { SIDE = 64 };

static br_vec uneven_form(double u, double v) {
    return flat_form(u * u * u, sqrt(v));
}

// Along a direction that no edge has.
static br_vec pull(br_vec rest, double strain) {
    const br_vec way = {0.8, 0.6, 0};
    return br_add_scaled(rest, way, strain * br_dot(rest, way));
}

static br_vec swell(br_vec rest, double strain) {
    return br_scale(rest, 1 + strain);
}

static br_vec carry_off(br_vec rest, double far) {
    return br_transform((brunt_pose){{(float)far, 1, -2}, br_quat_of_turn((br_vec){0.3, -1.1, 2})}, rest);
}

static br_vec pull_corner(br_vec rest, double strain) {
    return (br_vec){rest.x + (rest.y > 0.2 ? strain * br_max(rest.x - 0.25, 0) : 0), rest.y, 0};
}

static void assert_every_sensor_reads(const sheet *s, double compression, double stretch) {
    const double level = BRUNT_FULL_STRAIN / 255;
    uint32_t count = 0;
    assert_non_null(s->surface->marks.pixels);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *texel = s->surface->marks.pixels + 4 * (size_t)i;
        bool has_sensor = brunt_proxy_sensor(s->proxy, i % SIDE, i / SIDE, (brunt_site[4]){{0}});
        assert_near(texel[COMPRESSION] * level, has_sensor * compression, level);
        assert_near(texel[STRETCH] * level, has_sensor * stretch, level);
        count += has_sensor;
    }
    assert_true(count == s->proxy->sensor_count && count > SIDE * SIDE / 3);
}

TEST(a_tenth_reads_as_a_tenth_on_coarse_fine_and_uneven_meshes) {
    const shape shapes[] = {make_grid(flat_form, 1, 1, 0), make_grid(flat_form, 150, 150, 0),
                            make_grid(uneven_form, 23, 7, 0.3)};
    for (int i = 0; i < 3; i++) {
        sheet s = make_sheet(shapes[i], BRUNT_SUBSTANCE_METAL, SIDE);
        bend_sheet(&s, s.surface, pull, 0.1);
        assert_every_sensor_reads(&s, 0, 0.1);
        bend_sheet(&s, s.surface, pull, -0.1);
        assert_every_sensor_reads(&s, 0.1, 0);
        bend_sheet(&s, s.surface, pull, 0);
        assert_every_sensor_reads(&s, 0, 0);
        free_sheet(&s);
    }
    sheet ball = make_sheet(make_grid(ball_form, 24, 12, 0.2), BRUNT_SUBSTANCE_METAL, SIDE);
    bend_sheet(&ball, ball.surface, swell, 0.1);
    assert_every_sensor_reads(&ball, 0, 0.1);
    free_sheet(&ball);
}

TEST(an_undamaged_or_rigidly_moved_mesh_reads_zero) {
    sheet s = make_sheet(make_grid(ball_form, 40, 20, 0.3), BRUNT_SUBSTANCE_METAL, 256);
    bend_sheet(&s, s.surface, swell, 0);
    assert_true(s.surface->sensor_visits == 0);
    bend_sheet(&s, s.surface, carry_off, 5);
    assert_true(s.surface->sensor_visits == s.proxy->sensor_count);
    assert_true(!s.surface->marks.pixels && s.surface->version == 0);
    free_sheet(&s);
}

TEST(probes_lie_at_one_distance_whatever_the_triangles) {
    for (int cells = 1; cells < 200; cells *= 12) {
        sheet s = make_sheet(make_grid(flat_form, cells, cells, 0.3), BRUNT_SUBSTANCE_METAL, SIDE);
        for (uint32_t i = 10; i < SIDE - 10; i++) {
            brunt_site sites[4];
            assert_true(brunt_proxy_sensor(s.proxy, i, SIDE - i, sites));
            for (int k = 1; k < 4; k++) {
                br_vec probe = place_of(s.surface, sites[k]);
                assert_near(br_length(br_sub(probe, place_of(s.surface, *sites))), s.proxy->probe, 1e-5);
                assert_near(br_length(br_sub(probe, place_of(s.surface, sites[k % 3 + 1]))), sqrt(3) * s.proxy->probe,
                            1e-5);
            }
        }
        free_sheet(&s);
    }
}

TEST(only_what_moved_is_visited_and_is_in_a_dirty_rectangle) {
    sheet s = make_sheet(make_grid(flat_form, 40, 40, 0), BRUNT_SUBSTANCE_METAL, SIDE);
    brunt_rect rects[BRUNT_MAX_DIRTY];
    bend_sheet(&s, s.surface, pull_corner, 0.2);
    uint64_t visits = s.surface->sensor_visits;
    assert_in_range(visits, 1, s.proxy->sensor_count / 4);
    assert_int_equal(brunt_surface_take_changes(s.surface, rects), 1);
    assert_true(rects->width * rects->height < SIDE * SIDE / 6 && count_marked(&s.surface->marks, STRETCH) > 100);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_true(!s.surface->marks.pixels[4 * i + STRETCH] ||
                    (i % SIDE - rects->x < rects->width && i / SIDE - rects->y < rects->height));
    bend_sheet(&s, s.surface, pull_corner, 0.2);
    assert_true(s.surface->sensor_visits == visits && brunt_surface_take_changes(s.surface, rects) == 0);
    brunt_surface_reset(s.surface);
    assert_true(!s.surface->marks.pixels && s.surface->version == 0);
    free_sheet(&s);
}

TEST(a_budget_spreads_the_same_map_over_calls) {
    sheet s = make_sheet(make_grid(ball_form, 24, 12, 0.2), BRUNT_SUBSTANCE_METAL, SIDE);
    brunt_surface_def def = brunt_surface_def_default();
    def.budget = 300;
    brunt_surface *slow = brunt_surface_create(s.proxy, &def, &last_error);
    bend_sheet(&s, s.surface, pull, 0.3);
    bend_sheet(&s, slow, pull, 0.1);
    assert_in_range(slow->sensor_visits, 300, 316);
    assert_int_equal(slow->pending, s.proxy->sensor_count - slow->sensor_visits);
    bend_sheet(&s, slow, pull, 0.3);
    for (int calls = 0; calls < 20; calls++)
        brunt_surface_catch_up(slow);
    assert_int_equal(slow->pending, 0);
    assert_memory_equal(slow->marks.pixels, s.surface->marks.pixels, 4 * SIDE * SIDE);
    brunt_surface_destroy(slow);
    free_sheet(&s);
}

TEST(a_deferred_proxy_comes_out_the_same) {
    sheet s = make_sheet(make_grid(ball_form, 24, 12, 0.2), BRUNT_SUBSTANCE_METAL, SIDE);
    brunt_proxy_def def = {sizeof def, SIDE, BRUNT_AUTO, true};
    brunt_proxy *slow = brunt_proxy_create(&s.panels, &def, &last_error);
    assert_null(brunt_surface_create(slow, NULL, &last_error));
    assert_contains(last_error.message, "not ready");
    uint32_t frames = 0;
    for (; !slow->ready; frames++)
        assert_done(brunt_proxy_prepare(slow, 100, &last_error));
    assert_true(frames > s.proxy->sensor_count / 120);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        brunt_site first[4] = {{0}}, second[4] = {{0}};
        assert_true(brunt_proxy_sensor(s.proxy, i % SIDE, i / SIDE, first) ==
                    brunt_proxy_sensor(slow, i % SIDE, i / SIDE, second));
        assert_memory_equal(first, second, sizeof first);
    }
    brunt_proxy_destroy(slow);
    free_sheet(&s);
}

// The share of triangles whose texel's sensor is within two texels of them.
static double share_laid_well(const sheet *s, const brunt_laid_mesh *laid) {
    const brunt_mesh *mesh = &laid->panels.mesh;
    uint32_t good = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        br_vec middle = {0}, uv = {0};
        for (size_t k = 0; k < 3; k++) {
            const float *own = brunt_stream_at(mesh->uvs[laid->uv_set], 2, mesh->indices[3 * t + k]);
            middle =
                br_add_scaled(middle, br_load(brunt_stream_at(mesh->positions, 3, mesh->indices[3 * t + k])), 1 / 3.0);
            uv = br_add_scaled(uv, (br_vec){own[0], own[1], 0}, SIDE / 3.0);
        }
        brunt_site sites[4];
        good += brunt_proxy_sensor(s->proxy, (uint32_t)uv.x, (uint32_t)uv.y, sites) &&
                br_length(br_sub(place_of(s->surface, *sites), middle)) < 2 * s->proxy->texel;
    }
    return (double)good / mesh->triangle_count;
}

TEST(any_level_of_detail_shares_the_layout_and_what_is_hidden_has_none) {
    sheet s = make_sheet(make_grid(ball_form, 48, 24, 0.2), BRUNT_SUBSTANCE_METAL, SIDE);
    shape levels[3] = {make_grid(ball_form, 13, 9, 0)};
    shape_sphere(&levels[1], br_splat(0), 1, 40);
    shape_sphere(&levels[2], br_splat(0), 0.4, 6);
    for (int i = 0; i < 3; i++) {
        brunt_panels panels = {shape_mesh(&levels[i])};
        panels.mesh.uvs[0].data = i ? panels.mesh.uvs[0].data : NULL;
        brunt_laid_mesh *laid = brunt_proxy_lay_out(s.proxy, &panels, NULL, &last_error);
        assert_done(laid);
        assert_true(laid->uv_set == (i > 0) && laid->panels.mesh.triangle_count == levels[i].count);
        assert_near(share_laid_well(&s, laid), i < 2, i ? 0 : 0.12);
        assert_true(i < 2 || *laid->uvs.data < 1.0f / SIDE);
        brunt_laid_mesh_destroy(laid);
        shape_free(&levels[i]);
    }
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tenth_reads_as_a_tenth_on_coarse_fine_and_uneven_meshes),
        cmocka_unit_test(an_undamaged_or_rigidly_moved_mesh_reads_zero),
        cmocka_unit_test(probes_lie_at_one_distance_whatever_the_triangles),
        cmocka_unit_test(only_what_moved_is_visited_and_is_in_a_dirty_rectangle),
        cmocka_unit_test(a_budget_spreads_the_same_map_over_calls),
        cmocka_unit_test(a_deferred_proxy_comes_out_the_same),
        cmocka_unit_test(any_level_of_detail_shares_the_layout_and_what_is_hidden_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
