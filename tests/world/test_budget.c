// The budget, the debris path, and rubble that freezes and wakes.
#include "world/yard.h"

static yard blasted_block(uint32_t bodies, uint32_t pieces, double height, float speed) {
    brunt_world_def def = brunt_world_def_default();
    def.budget.bodies = bodies;
    yard y = yard_make(cut_box((br_vec){-1, 0, -1}, (br_vec){1, 1, 1}, cut_into(pieces)),
                       (yard_def){&def, .height = height});
    brunt_hit blast = hit_at((br_vec){0, height + 0.3, 0}, 5, 1e9);
    blast.kind = BRUNT_HIT_BLAST;
    blast.speed = speed;
    yard_hit(&y, blast);
    return y;
}

TEST(the_budget_holds_and_nothing_vanishes_or_jumps) {
    yard y = blasted_block(20, 300, 1, 5);
    brunt_pose before[400];
    for (int step = 0; step < 200; step++) {
        memcpy(before, y.poses, y.model->piece_count * sizeof *before);
        yard_step(&y);
        assert_true(y.stats->bodies <= 20 && (step > 30 || y.stats->bodies + y.stats->debris == y.model->piece_count));
        for (uint32_t i = 0; i < y.model->piece_count; i++)
            assert_true(br_length(br_sub(br_widen(y.poses[i].position), br_widen(before[i].position))) < 15 * STEP);
    }
    yard_settle(&y, 10);
    assert_int_equal(y.stats->frozen, y.model->piece_count);
    yard_free(&y);
}

TEST(the_heaviest_get_the_bodies_and_a_lower_budget_holds_at_once) {
    yard y = blasted_block(40, 100, 30, 5);
    yard_run(&y, 0.2);
    assert_int_equal(y.stats->bodies, 40);
    brunt_budget budget = brunt_world_def_default().budget;
    budget.bodies = 1;
    assert_done(brunt_world_set_budget(y.world, &budget, &last_error));
    yard_step(&y);
    assert_int_equal(y.stats->bodies, 1);
    uint32_t heaviest = 0;
    for (uint32_t i = 0; i < y.model->piece_count; i++)
        heaviest =
            brunt_fractured_piece(y.model, i)->mass > brunt_fractured_piece(y.model, heaviest)->mass ? i : heaviest;
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position = y.poses[heaviest].position;
    ray.travel.x = 0.01f;
    brunt_cast_hit met;
    assert_true(brunt_physics_cast(y.physics, &ray, &met, NULL) && met.body.generation);
    yard_free(&y);
}

TEST(debris_lies_on_the_ground) {
    yard y = blasted_block(0, 150, 2, 14);
    yard_settle(&y, 12);
    uint32_t grounded_pieces = 0;
    for (uint32_t i = 0; i < y.model->piece_count; i++) {
        assert_true(lowest_of(&y, i) > -0.08 && lowest_of(&y, i) < 0.6);
        grounded_pieces += fabs(lowest_of(&y, i)) < 0.03;
    }
    assert_true(grounded_pieces > 0.8 * y.model->piece_count);
    yard_free(&y);
}

TEST(debris_stays_on_a_table_and_within_walls) {
    yard y = blasted_block(0, 150, 3, 9);
    yard_body(&y, BRUNT_BODY_STATIC, (brunt_vec3){3, 0.05f, 3}, 1, state_at(0, 2, 0));
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? 3 : -3;
        yard_body(&y, BRUNT_BODY_STATIC, i < 2 ? (brunt_vec3){0.05f, 10, 3.1f} : (brunt_vec3){3.1f, 10, 0.05f}, 1,
                  i < 2 ? state_at(side, 10, 0) : state_at(0, 10, side));
    }
    yard_settle(&y, 12);
    for (uint32_t i = 0; i < y.model->piece_count; i++) {
        brunt_vec3 at = y.poses[i].position;
        if (at.y < 2 || at.y > 3.5 || fabsf(at.x) > 3 || fabsf(at.z) > 3)
            fail_msg("Piece %u is at %g, %g, %g", i, at.x, at.y, at.z);
    }
    yard_free(&y);
}

TEST(frozen_rubble_wakes_when_it_is_hit) {
    for (uint32_t bodies = 0; bodies <= 100; bodies += 100) {
        yard y = blasted_block(bodies, 30, 0, 6);
        yard_settle(&y, 10);
        brunt_vec3 first = y.poses[0].position;
        brunt_hit kick = hit_at(br_widen(first), 0.2, 0);
        kick.impulse.y = 4 * brunt_fractured_piece(y.model, 0)->mass;
        yard_hit(&y, kick);
        yard_run(&y, 0.2);
        assert_true(y.poses[0].position.y > first.y + 0.1 && y.stats->frozen > 15);
        yard_settle(&y, 10);
        yard_free(&y);
    }
}

TEST(a_frozen_block_gives_way_to_a_ball) {
    yard y = yard_make(cut_box((br_vec){-0.2, 0, -0.2}, (br_vec){0.2, 0.4, 0.2}, cut_into(1)), (yard_def){0});
    yard_settle(&y, 2);
    assert_int_equal(y.stats->frozen, 1);
    brunt_body_state rolling = state_at(-1, 0.2f, 0);
    rolling.velocity.x = 4;
    brunt_body_id ball = yard_body(&y, BRUNT_BODY_DYNAMIC, (brunt_vec3){0.2f}, 1000, rolling);
    yard_run(&y, 0.8);
    assert_true(travel_of(&y, 0).x > 0.5 && state_of(&y, ball).pose.position.x > 0.1);
    yard_free(&y);
}

TEST(rubble_falls_when_what_it_lies_on_does) {
    for (uint32_t bodies = 0; bodies <= 100; bodies += 100) {
        yard y = blasted_block(bodies, 12, 3.35, 0);
        yard_step(&y);
        brunt_fractured *roof = roof_on_columns();
        brunt_structure_def def = brunt_structure_def_default();
        brunt_blueprint *blueprint = brunt_blueprint_create(roof, NULL, NULL);
        def.blueprint = blueprint;
        brunt_hit all = shattering();
        all.target = brunt_world_add_structure(y.world, &def, &last_error);
        yard_settle(&y, 10);
        uint32_t low = piece_near(y.model, (br_vec){0.6, 0, 0});
        assert_true(y.poses[low].position.y > 3.3);
        yard_hit(&y, all);
        yard_run(&y, 6);
        for (uint32_t i = 0; i < y.model->piece_count; i++)
            assert_true(y.poses[i].position.y < 3);
        yard_free(&y);
        brunt_blueprint_destroy(blueprint);
        brunt_fractured_destroy(roof);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_holds_and_nothing_vanishes_or_jumps),
        cmocka_unit_test(the_heaviest_get_the_bodies_and_a_lower_budget_holds_at_once),
        cmocka_unit_test(debris_lies_on_the_ground),
        cmocka_unit_test(debris_stays_on_a_table_and_within_walls),
        cmocka_unit_test(frozen_rubble_wakes_when_it_is_hit),
        cmocka_unit_test(a_frozen_block_gives_way_to_a_ball),
        cmocka_unit_test(rubble_falls_when_what_it_lies_on_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
