// What goes wrong in other destruction tools.
#include "world/yard.h"

static brunt_fractured *cube(uint32_t pieces) {
    return cut_box((br_vec){-0.5, 0, -0.5}, (br_vec){0.5, 1, 0.5}, cut_into(pieces));
}

// J, of height and of straight motion.
static double energy_of(const yard *y, const brunt_pose *before) {
    double energy = 0;
    for (uint32_t i = 0; i < y->model->piece_count; i++)
        energy +=
            brunt_fractured_piece(y->model, i)->mass *
            (9.81 * y->poses[i].position.y +
             br_distance_squared(br_widen(y->poses[i].position), br_widen(before[i].position)) / (2 * STEP * STEP));
    return energy;
}

TEST(a_resting_cube_of_unbonded_pieces_gains_no_energy) {
    yard y = yard_make(cube(50), (yard_def){0});
    brunt_pose before[64];
    double first = energy_of(&y, y.poses);
    yard_hit(&y, shattering());
    for (int step = 0; step < 300; step++) {
        memcpy(before, y.poses, y.model->piece_count * sizeof *before);
        yard_step(&y);
        assert_true(energy_of(&y, before) <= 1.001 * first);
    }
    assert_int_equal(sections_in(&y), y.model->piece_count);
    yard_free(&y);
}

TEST(a_cube_that_is_dropped_breaks_and_spreads) {
    yard y = yard_make(cube(20), (yard_def){.height = 10});
    yard_run(&y, 1.3);
    assert_int_equal(sections_in(&y), 1);
    yard_settle(&y, 8);
    double spread = 0;
    for (uint32_t i = 0; i < y.model->piece_count; i++) {
        spread += hypot(travel_of(&y, i).x, travel_of(&y, i).z) / y.model->piece_count;
        assert_true(lowest_of(&y, i) > -0.04);
    }
    assert_true(sections_in(&y) >= 12 && spread > 0.5 && spread < 5);
    yard_free(&y);
}

TEST(a_cube_that_is_set_down_stays_whole) {
    yard y = yard_make(cube(20), (yard_def){.height = 0.1});
    yard_settle(&y, 3);
    assert_int_equal(sections_in(&y), 1);
    yard_free(&y);
}

// What takes the time is making bodies, so that is what is counted.
TEST(a_dense_sphere_that_is_hit_once_makes_no_hitch) {
    shape ball = {0};
    shape_sphere(&ball, (br_vec){0, 1, 0}, 1, 24);
    yard y = yard_make(cut_shape(&ball, cut_into(100)), (yard_def){0});
    brunt_hit blast = hit_at((br_vec){0, 1, 0}, 3, 1e9);
    blast.kind = BRUNT_HIT_BLAST;
    yard_hit(&y, blast);
    uint32_t most = brunt_world_def_default().budget.new_bodies;
    for (int step = 0; step < 8; step++) {
        uint32_t before = y.stats->engine_bodies;
        yard_step(&y);
        assert_true(y.stats->engine_bodies <= before + most);
        assert_int_equal(y.stats->bodies + y.stats->debris, y.model->piece_count);
        for (uint32_t i = 0; i < y.model->piece_count; i++)
            assert_true(br_length(travel_of(&y, i)) > 0);
    }
    assert_true(y.stats->bodies > 90);
    yard_free(&y);
}

TEST(the_centre_of_a_pane_falls_when_a_ring_is_knocked_out) {
    const brunt_box rim[] = {{{-2, 0, -1}, {2, 1.01f, 1}},
                             {{-2, 3.99f, -1}, {2, 5, 1}},
                             {{-2, 0, -1}, {-1.49f, 5, 1}},
                             {{1.49f, 0, -1}, {2, 5, 1}}};
    yard y = yard_make(anchored_in(cut_box((br_vec){-1.5, 1, -0.005}, (br_vec){1.5, 4, 0.005}, cut_into(400)), rim, 4),
                       (yard_def){0});
    for (int i = 0; i < 24; i++) {
        br_vec way = br_on_circle(i / 24.0);
        brunt_hit hit = hit_at((br_vec){0.85 * way.x, 2.5 + 0.85 * way.y, 0}, 0.25, 1e8);
        hit.impulse.z = 6;
        yard_hit(&y, hit);
    }
    uint32_t middle = piece_near(y.model, (br_vec){0, 2.5, 0});
    yard_step(&y);
    const brunt_structure *s = brunt_world_structure(y.world, y.actor);
    assert_true(brunt_structure_section(s, brunt_structure_section_of(s, middle))->piece_count > 20);
    yard_run(&y, 4);
    assert_true(y.poses[middle].position.y < 0.7);
    assert_true(br_length(travel_of(&y, piece_near(y.model, (br_vec){-1.45, 3.95, 0}))) == 0);
    yard_free(&y);
}

TEST(an_anchored_wall_is_no_weaker_after_ten_minutes) {
    yard y = yard_make(standing_wall(100), (yard_def){0});
    yard_body(&y, BRUNT_BODY_DYNAMIC, (brunt_vec3){0.3f, 0.1f, 0.1f}, 200, state_at(0, 3.1f, 0));
    for (int step = 0; step < 600 * 60; step++)
        assert_done(brunt_world_step(y.world, STEP, &last_error));
    for (uint32_t i = 0; i < y.model->bond_count; i++)
        assert_true(brunt_structure_health(brunt_world_structure(y.world, y.actor), i) == 1);
    assert_true(y.stats->engine_bodies == 1 && y.stats->solves == 0);
    yard_free(&y);
}

static brunt_body_state fire_at_wall(float strength, float speed, uint64_t seed, uint32_t *sections) {
    brunt_fracture_def def = cut_into(200);
    def.strength = (brunt_strength){strength, 10 * strength, 1.5f * strength};
    def.seed = seed;
    yard y = yard_make(grounded(cut_box((br_vec){-2, 0, -0.1}, (br_vec){2, 3, 0.1}, def)), (yard_def){0});
    brunt_body_state shot = state_at(0, 1.7f, -2);
    shot.velocity.z = speed;
    brunt_body_id ball = yard_body(&y, BRUNT_BODY_DYNAMIC, (brunt_vec3){0.18f}, 190, shot);
    yard_run(&y, 0.3);
    shot = state_of(&y, ball);
    *sections = sections_in(&y);
    yard_free(&y);
    return shot;
}

TEST(a_cannon_ball_goes_through_a_weak_wall_and_is_slowed) {
    uint32_t sections;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        float speed = seed % 2 ? 30 : 80;
        brunt_body_state ball = fire_at_wall(0.5e6f, speed, seed, &sections);
        if (ball.pose.position.z < 1 || ball.velocity.z < 0.25 * speed || ball.velocity.z > 0.95 * speed ||
            sections < 3)
            fail_msg("Seed %d: at %g m and %g m/s, with %u sections", (int)seed, ball.pose.position.z, ball.velocity.z,
                     sections);
    }
    assert_true(fire_at_wall(100e6f, 30, 1, &sections).pose.position.z < 0 && sections == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_cube_of_unbonded_pieces_gains_no_energy),
        cmocka_unit_test(a_cube_that_is_dropped_breaks_and_spreads),
        cmocka_unit_test(a_cube_that_is_set_down_stays_whole),
        cmocka_unit_test(a_dense_sphere_that_is_hit_once_makes_no_hitch),
        cmocka_unit_test(the_centre_of_a_pane_falls_when_a_ring_is_knocked_out),
        cmocka_unit_test(an_anchored_wall_is_no_weaker_after_ten_minutes),
        cmocka_unit_test(a_cannon_ball_goes_through_a_weak_wall_and_is_slowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
