// The surface walk, and droplets.
#include "surface/sheet.h"

// Returns what was left of the distance.
static double walk(const brunt_surface *surface, brunt_site *site, br_vec *way, double distance) {
    brunt_vec3 direction = br_narrow(*way);
    float left = (float)distance;
    assert_done(brunt_surface_walk(surface, site, &direction, &left, &last_error));
    *way = br_widen(direction);
    return left;
}

TEST(on_a_sphere_it_follows_a_great_circle) {
    sheet s = make_sheet(make_grid(ball_form, 256, 128, 0), BRUNT_SUBSTANCE_METAL, 32);
    br_random random = {1};
    for (int i = 0; i < 200; i++) {
        br_vec out = br_random_direction(&random), way = br_across(br_random_direction(&random), out);
        double distance = br_random_between(&random, 0.2, 6);
        br_vec end_point = br_add_scaled(br_scale(out, cos(distance)), way, sin(distance));
        brunt_site site = trace(s.surface, br_scale(out, 2), br_splat(0)).site;
        assert_true(walk(s.surface, &site, &way, distance) == 0);
        assert_near(br_length(br_sub(place_of(s.surface, site), end_point)), 0, 0.01 * distance);
    }
    free_sheet(&s);
}

static br_vec widen_tube(br_vec rest, double times) {
    return (br_vec){times * rest.x, rest.y, times * rest.z};
}

TEST(on_a_cylinder_it_follows_a_helix_of_the_deformed_and_placed_shape) {
    sheet s = make_sheet(make_grid(tube_form, 48, 9, 0), BRUNT_SUBSTANCE_METAL, 32);
    const brunt_pose pose = {{3, -2, 5}, br_quat_of_turn((br_vec){0.4, 1, -0.7})};
    br_random random = {2};
    assert_done(brunt_surface_place(s.surface, pose, NULL, &last_error));
    for (int i = 0; i < 200; i++) {
        double radius = i < 100 ? 0.5 : 0.8, turn = br_random_between(&random, 0, 7),
               slant = br_random_between(&random, 0, 7);
        double distance = br_random_between(&random, 0.3, 2.9), end = turn + distance * cos(slant) / radius;
        bend_sheet(&s, s.surface, widen_tube, 2 * radius);
        br_vec way = br_rotate(pose.rotation, (br_vec){cos(slant) * cos(turn), sin(slant), -cos(slant) * sin(turn)});
        br_vec end_point = br_transform(pose, (br_vec){radius * sin(end), distance * sin(slant), radius * cos(end)});
        brunt_site site =
            trace(s.surface, br_transform(pose, (br_vec){sin(turn), 0, cos(turn)}), br_widen(pose.position)).site;
        assert_true(walk(s.surface, &site, &way, distance) == 0);
        assert_near(br_length(br_sub(place_of(s.surface, site), end_point)), 0, 0.01 * distance);
        assert_near(br_unrotate(pose.rotation, way).y, sin(slant), 0.01);
    }
    free_sheet(&s);
}

TEST(it_goes_through_vertices_and_stops_at_an_open_edge) {
    sheet s = make_sheet(make_grid(flat_form, 8, 8, 0), BRUNT_SUBSTANCE_METAL, 32);
    for (int k = 0; k < 8; k++) {
        br_vec way = {cos(k * BR_PI / 4), sin(k * BR_PI / 4), 0}, end_point = br_scale(way, k % 2 ? sqrt(0.5) : 0.5);
        brunt_site site = trace(s.surface, (br_vec){0, 0, 1}, (br_vec){0, 0, -1}).site;
        assert_near(walk(s.surface, &site, &way, 2), 2 - br_length(end_point), 1e-4);
        assert_near(br_length(br_sub(place_of(s.surface, site), end_point)), 0, 1e-4);
    }
    free_sheet(&s);
}

static brunt_droplet drip(const sheet *s, float radius, brunt_vec3 wind, double seconds) {
    brunt_droplet drop = {trace(s->surface, (br_vec){0, 0, 1}, (br_vec){0, 0, -1}).site, radius};
    for (int i = 0; i < seconds / STEP; i++)
        assert_done(brunt_surface_drip(s->surface, &drop, 1, (brunt_vec3){0, -9.81f, 0}, wind, STEP, &last_error));
    return drop;
}

TEST(a_droplet_clings_runs_down_is_blown_along_and_drips_off) {
    sheet s = make_sheet(make_grid(flat_form, 9, 9, 0.3), BRUNT_SUBSTANCE_METAL, 32);
    const brunt_vec3 calm = {0};
    assert_near(drip(&s, 0.001f, calm, 1).pose.position.y, 0, 1e-6);
    brunt_droplet running = drip(&s, 0.003f, calm, 0.5), blown = drip(&s, 0.001f, (brunt_vec3){25, 0, 0}, 0.5);
    assert_true(running.pose.position.y < -0.1f && fabsf(running.pose.position.x) < 0.05f && running.velocity.y < 0);
    assert_true(running.pose.position.z == 0);
    assert_true(blown.pose.position.x > 0.2f && fabsf(blown.pose.position.y) < 0.1f);
    assert_int_equal(drip(&s, 0.003f, calm, 3).site.triangle, BRUNT_NONE);
    assert_done(
        brunt_surface_place(s.surface, (brunt_pose){{0}, br_quat_of_turn((br_vec){0, 0, 2})}, NULL, &last_error));
    assert_true(drip(&s, 0.003f, calm, 0.5).pose.position.y < -0.1f);
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_sphere_it_follows_a_great_circle),
        cmocka_unit_test(on_a_cylinder_it_follows_a_helix_of_the_deformed_and_placed_shape),
        cmocka_unit_test(it_goes_through_vertices_and_stops_at_an_open_edge),
        cmocka_unit_test(a_droplet_clings_runs_down_is_blown_along_and_drips_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
