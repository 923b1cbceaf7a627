// Each preset, on the mannequin.
#include "character/stage.h"

static void play(stage *s, brunt_play_def def) {
    def.size = sizeof def;
    assert_went_well(brunt_character_play(s->crowd, s->id, &def, &stage_error));
}

TEST(a_flinch_is_local_and_a_stagger_is_not) {
    for (int is_stagger = 0; is_stagger < 2; is_stagger++) {
        stage s = stage_make(IDLE);
        float standing = body_place(&s, "pelvis").y;
        play(&s, (brunt_play_def){
                     .preset = is_stagger ? BRUNT_PLAY_STAGGER : BRUNT_PLAY_FLINCH, "forearm left", {0, 0, 6}});
        stage_run(&s, 0.15);
        assert_true(turn_off_clip(&s, "forearm left") > 8 * DEGREE);
        stage_run(&s, 0.2);
        assert_int_equal(body_place(&s, "pelvis").y < standing - 0.03, is_stagger);
        stage_run(&s, 1.5);
        assert_false(s.status->is_simulated);
        stage_free(&s);
    }
}

TEST(a_second_blow_does_not_snap_its_knees_straight) {
    stage s = stage_make(IDLE);
    stage_play(&s, BRUNT_PLAY_STAGGER, "chest");
    stage_run(&s, 0.35);
    float sunk = body_place(&s, "pelvis").y;
    stage_play(&s, BRUNT_PLAY_STAGGER, "chest");
    stage_run(&s, 0.1);
    assert_near(body_place(&s, "pelvis").y, sunk, 0.015);
    stage_free(&s);
}

TEST(a_limp_arm_dangles_while_the_rest_runs_on) {
    stage s = stage_make(RUN);
    stage_play(&s, BRUNT_PLAY_LIMP, "arm left");
    stage_run(&s, 2);
    assert_true(body_place(&s, "hand left").y < body_place(&s, "hand right").y - 0.05 &&
                turn_off_clip(&s, "forearm left") > 25 * DEGREE);
    assert_true(turn_off_clip(&s, "forearm right") < 3 * DEGREE && !s.status->is_down && s.status->pace == 1);
    stage_play(&s, BRUNT_PLAY_ANIMATE, "arm left");
    stage_run(&s, 1);
    assert_false(s.status->is_simulated);
    stage_free(&s);
}

TEST(the_limp_and_the_dead_come_to_rest_at_any_rate) {
    for (int i = 0; i < 3 * CLIPS * 2; i++) {
        stage s = stage_for(mannequin_doll, i / 3 % CLIPS, (float)(30 << i % 3), (brunt_tasks){0});
        stage_run(&s, 0.1 * i);
        stage_play(&s, i < 3 * CLIPS ? BRUNT_PLAY_LIMP : BRUNT_PLAY_DEATH, NULL);
        stage_run(&s, 5);
        assert_true(s.status->asleep && s.status->is_down && s.status->pace == 0 && s.events[BRUNT_EVENT_REST] == 1);
        assert_true(body_place(&s, "chest").y < 0.45 && body_place(&s, "head").y > 0.05 && s.gap < 0.02 * 1.78);
        stage_free(&s);
    }
}

TEST(a_hard_hit_knocks_it_down_and_it_gets_up_where_it_lay_without_a_jump) {
    stage s = stage_make(WALK);
    stage_hit(&s, "chest", (brunt_vec3){0, 0, -300});
    stage_run(&s, 1.4);
    brunt_vec3 lay = body_place(&s, "pelvis");
    assert_true(s.status->is_down && lay.y < 0.3 && lay.z < -0.7);
    for (int step = 0; step < 300 && s.status->pace < 1; step++) {
        brunt_vec3 before = body_place(&s, "head");
        stage_run(&s, s.step);
        assert_true(distance_between(before, body_place(&s, "head")) < 0.06);
    }
    assert_true(s.status->pace == 1 && body_place(&s, "pelvis").y > 0.85);
    assert_near(s.status->drift.z, lay.z, 0.2);
    stage_run(&s, 1);
    assert_true(!s.status->is_simulated && s.status->drift.y == 0);
    stage_free(&s);
}

TEST(it_hangs_without_sagging_climbs_with_its_hold_and_lands_when_it_lets_go) {
    stage s = stage_make(IDLE);
    for (int rung = 0; rung < 2; rung++) {
        float height = 2.4f + 0.5f * (float)rung;
        play(&s, (brunt_play_def){.preset = BRUNT_PLAY_HANG, .point = {0, height, 0.2f}});
        stage_run(&s, 3);
        assert_near(body_place(&s, "hand left").y, height, 0.04);
        assert_near(body_place(&s, "hand right").y, height, 0.04);
        assert_true(body_place(&s, "foot left").y > height - 2.2 && s.status->pace == 0);
    }
    stage_play(&s, BRUNT_PLAY_ANIMATE, NULL);
    stage_run(&s, 6);
    assert_true(!s.status->is_simulated && s.status->drift.y == 0);
    stage_free(&s);
}

TEST(it_carries_a_load_as_it_walks_and_drops_it_when_it_falls) {
    stage s = stage_make(WALK);
    brunt_body_state load;
    brunt_body_id crate =
        stage_box(&s, BRUNT_BODY_DYNAMIC, 10, (brunt_vec3){0, 0.15f, 1}, (brunt_vec3){0.2f, 0.15f, 0.15f});
    play(&s, (brunt_play_def){.preset = BRUNT_PLAY_CARRY, .body = crate});
    stage_run(&s, 3);
    assert_went_well(brunt_physics_get_state(s.physics, crate, &load, &stage_error));
    assert_near(load.pose.position.z - body_place(&s, "chest").z, 0.35, 0.1);
    assert_true(load.pose.position.y > 1 && distance_between(body_place(&s, "hand left"), load.pose.position) < 0.33);
    stage_play(&s, BRUNT_PLAY_KNOCK_DOWN, NULL);
    stage_run(&s, 1.4);
    assert_went_well(brunt_physics_get_state(s.physics, crate, &load, &stage_error));
    assert_true(load.pose.position.y < 0.6);
    stage_free(&s);
}

TEST(a_wobbly_walker_flops_about_and_stays_up) {
    stage s = stage_make(WALK);
    stage_play(&s, BRUNT_PLAY_WOBBLE, NULL);
    assert_near(stage_run(&s, 5), 20 * DEGREE, 10 * DEGREE);
    assert_true(body_place(&s, "head").y > 1.4 && body_place(&s, "pelvis").z > 5);
    stage_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flinch_is_local_and_a_stagger_is_not),
        cmocka_unit_test(a_second_blow_does_not_snap_its_knees_straight),
        cmocka_unit_test(a_limp_arm_dangles_while_the_rest_runs_on),
        cmocka_unit_test(the_limp_and_the_dead_come_to_rest_at_any_rate),
        cmocka_unit_test(a_hard_hit_knocks_it_down_and_it_gets_up_where_it_lay_without_a_jump),
        cmocka_unit_test(it_hangs_without_sagging_climbs_with_its_hold_and_lands_when_it_lets_go),
        cmocka_unit_test(it_carries_a_load_as_it_walks_and_drops_it_when_it_falls),
        cmocka_unit_test(a_wobbly_walker_flops_about_and_stays_up),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
