// Tracking, blows, drives and modifiers.
#include "brunt/threads.h"
#include "character/stage.h"

#define HEIGHT 1.78

static const brunt_vec3 SHOVE = {-25, 0, -85};

static void drive(stage *s, const char *set, brunt_space space, brunt_drive given) {
    assert_went_well(brunt_character_set_drive(s->crowd, s->id, set, space, &given, &stage_error));
}

static void modify(stage *s, const char *set, brunt_modifier given) {
    assert_went_well(brunt_character_set_modifier(s->crowd, s->id, set, &given, &stage_error));
}

static brunt_modifier modifier_of(const stage *s, const char *body) {
    return s->status->settings[body_named(body)].modifier;
}

TEST(it_tracks_reels_and_recovers_at_any_rate) {
    for (int i = 0; i < 6; i++) {
        stage s = stage_for(mannequin_doll, i < 3 ? WALK : RUN, (float)(30 << i % 3), (brunt_tasks){0});
        stage_play(&s, BRUNT_PLAY_WORLD, NULL);
        assert_true(stage_run(&s, 2) < 1 * DEGREE && s.status->is_simulated);
        stage_hit(&s, "chest", SHOVE);
        stage_run(&s, 1.2);
        assert_near(s.peak, 32 * DEGREE, 14 * DEGREE);
        assert_true(stage_run(&s, 0.3) < 1 * DEGREE && s.gap < 0.02 * HEIGHT);
        assert_true(s.events[BRUNT_EVENT_IMPACT] == 1 && s.events[BRUNT_EVENT_WOUND] == 2 &&
                    s.status->wounds->count == 2);
        stage_free(&s);
    }
}

TEST(a_giants_mass_needs_no_new_strengths) {
    brunt_ragdoll_def def = *mannequin_doll->def;
    for (uint32_t i = 0; i < def.body_count; i++)
        def.bodies[i].mass *= 50;
    brunt_ragdoll *giant = brunt_ragdoll_create(mannequin, &def, &stage_error);
    for (brunt_character_preset preset = BRUNT_PLAY_WORLD; preset <= BRUNT_PLAY_PARENT; preset++) {
        double peaks[2];
        for (int heavy = 0; heavy < 2; heavy++) {
            stage s = stage_for(heavy ? giant : mannequin_doll, WALK, 60, (brunt_tasks){0});
            stage_play(&s, preset, NULL);
            stage_hit(&s, "chest", br_narrow(br_scale(br_widen(SHOVE), heavy ? 50 : 1)));
            stage_run(&s, 1.5);
            peaks[heavy] = s.peak;
            assert_true(stage_run(&s, 1) < 3 * DEGREE);
            stage_free(&s);
        }
        assert_near(peaks[1], peaks[0], 1 * DEGREE);
    }
    brunt_ragdoll_destroy(giant);
}

TEST(an_unhurt_character_has_no_bodies_until_something_comes_near) {
    stage s = stage_make(IDLE);
    stage_run(&s, 0.5);
    assert_true(!s.status->is_simulated && !s.status->bodies->generation);
    assert_memory_equal(s.status->pose, s.animation.bones, mannequin->bone_count * sizeof(brunt_pose));
    brunt_body_id brick = stage_box(&s, BRUNT_BODY_DYNAMIC, 20, (brunt_vec3){0, 2, 3}, (brunt_vec3){0.1f, 0.1f, 0.1f});
    assert_went_well(brunt_physics_set_state(
        s.physics, brick, &(brunt_body_state){{{0, 2, 3}, BR_NO_TURN}, {0, 0, -7}, .awake = true}, &stage_error));
    stage_run(&s, 0.8);
    assert_true(s.status->is_simulated && s.events[BRUNT_EVENT_IMPACT] && !s.status->wounds->count);
    assert_near(s.peak, 30 * DEGREE, 20 * DEGREE);
    stage_run(&s, 5);
    assert_false(s.status->is_simulated);
    stage_free(&s);
}

TEST(switching_physics_on_and_off_in_a_run_does_not_twitch) {
    stage s = stage_make(RUN);
    int changes = 0;
    for (int step = 0; step < 400; step++) {
        bool was_simulated = s.status->is_simulated;
        if (step % 43 == 5)
            stage_play(&s, was_simulated ? BRUNT_PLAY_ANIMATE : BRUNT_PLAY_WORLD, NULL);
        stage_run(&s, s.step);
        changes += was_simulated != s.status->is_simulated;
        for (uint32_t i = 0; i < mannequin->bone_count; i++)
            assert_near(distance_between(s.status->pose[i].position, s.animation.bones[i].position), 0, 0.005);
    }
    assert_true(changes >= 8);
    stage_free(&s);
}

// Measured on the engine's own bodies, and not by the status.
static double widest_gap(const stage *s) {
    double widest = 0;
    for (uint32_t i = 1; i < mannequin_doll->def->body_count; i++) {
        const brunt_ragdoll_body *b = &mannequin_doll->def->bodies[i];
        br_vec joint = br_widen(mannequin_model->skin->bones[b->bone].bind.position), ends[2];
        for (int k = 0; k < 2; k++) {
            const brunt_ragdoll_body *own = &mannequin_doll->def->bodies[k ? b->parent : i];
            br_vec span = br_sub(br_widen(own->to), br_widen(own->from));
            brunt_pose rest = {br_narrow(br_add_scaled(br_widen(own->from), span, 0.5)),
                               br_quat_between((br_vec){0, 1, 0}, br_unit(span))};
            brunt_body_state state;
            assert_went_well(
                brunt_physics_get_state(s->physics, s->status->bodies[k ? b->parent : i], &state, &stage_error));
            ends[k] = br_transform(state.pose, br_untransform(rest, joint));
        }
        widest = fmax(widest, br_length(br_sub(ends[0], ends[1])));
    }
    return widest;
}

TEST(a_foot_that_clips_a_ledge_at_30_metres_a_second_stays_on) {
    stage s = stage_make(BRUNT_NONE);
    stage_box(&s, BRUNT_BODY_STATIC, 1, (brunt_vec3){0.55f, 0, 2.5f}, (brunt_vec3){0.5f, 0.3f, 0.5f});
    brunt_play_def throw = brunt_play_def_make(BRUNT_PLAY_LIMP);
    s.speed = 30;
    stage_run(&s, s.step);
    stage_play(&s, BRUNT_PLAY_WORLD, NULL);
    stage_run(&s, s.step);
    assert_went_well(brunt_character_play(s.crowd, s.id, &throw, &stage_error));
    for (int step = 0; step < 60; step++) {
        stage_run(&s, s.step);
        assert_true(widest_gap(&s) < 0.02 * HEIGHT);
        if (step == 5)
            assert_true(s.events[BRUNT_EVENT_IMPACT] &&
                        body_place(&s, "foot left").z < body_place(&s, "head").z - 0.5 && body_place(&s, "head").z > 3);
    }
    stage_free(&s);
}

// Its chest is turned aside by hand. A head in world space stays as it was, and one in parent space goes with it.
TEST(the_two_spaces_mix_joint_by_joint) {
    for (brunt_space space = BRUNT_SPACE_WORLD; space <= BRUNT_SPACE_PARENT; space++) {
        stage s = stage_make(IDLE);
        stage_play(&s, BRUNT_PLAY_PARENT, NULL);
        drive(&s, "head", BRUNT_SPACE_PARENT, brunt_drive_make(0, space == BRUNT_SPACE_PARENT ? 8 : 0));
        drive(&s, "head", BRUNT_SPACE_WORLD, brunt_drive_make(0, space == BRUNT_SPACE_WORLD ? 8 : 0));
        drive(&s, "chest", BRUNT_SPACE_PARENT, brunt_drive_make(0, 1.5f));
        for (int step = 0; step < 90; step++) {
            stage_run(&s, s.step);
            assert_went_well(brunt_physics_push(s.physics, s.status->bodies[body_named("chest")], (brunt_vec3){0},
                                                (brunt_vec3){0, 1.2f, 0}, &stage_error));
        }
        assert_true(turn_off_clip(&s, "chest") > 15 * DEGREE);
        assert_near(turn_off_clip(&s, "head"), space == BRUNT_SPACE_PARENT ? turn_off_clip(&s, "chest") : 0,
                    4 * DEGREE);
        stage_free(&s);
    }
}

TEST(modifiers_blend_pin_lift_and_aim) {
    stage s = stage_make(WALK);
    s.speed = 0;
    stage_play(&s, BRUNT_PLAY_LIMP, "arms");
    brunt_modifier floating = modifier_of(&s, "hand left"), hidden = floating;
    floating.gravity = -1;
    hidden.physics_weight = 0;
    hidden.gravity = -1;
    hidden.uses_animation = true;
    modify(&s, "arm left", floating);
    modify(&s, "arm right", hidden);
    stage_run(&s, 3);
    assert_true(body_place(&s, "hand left").y > 1.5 && turn_off_clip(&s, "hand right") < 3 * DEGREE);

    brunt_modifier aimed = floating;
    aimed.movement = BRUNT_MOVE_KINEMATIC;
    aimed.has_target = true;
    aimed.target = s.status->pose[bone_named("hand_left")];
    aimed.target.position.y -= 0.15f;
    modify(&s, "hand left", aimed);
    stage_run(&s, 1);
    assert_near(distance_between(s.status->pose[bone_named("hand_left")].position, aimed.target.position), 0, 0.03);

    floating.movement = BRUNT_MOVE_STATIC;
    modify(&s, NULL, floating);
    stage_run(&s, 0.1);
    brunt_vec3 foot = body_place(&s, "foot left");
    stage_run(&s, 0.4);
    assert_near(distance_between(body_place(&s, "foot left"), foot), 0, 1e-3);
    stage_free(&s);
}

TEST(a_target_can_be_taken_from_the_simulation_and_then_held) {
    stage s = stage_make(IDLE);
    stage_play(&s, BRUNT_PLAY_LIMP, "arm left");
    brunt_modifier m = modifier_of(&s, "hand left");
    m.gravity = -1;
    m.follows_simulation = true;
    modify(&s, "arm left", m);
    stage_run(&s, 3);
    brunt_vec3 raised = body_place(&s, "hand left");
    m.gravity = 1;
    m.follows_simulation = false;
    modify(&s, "arm left", m);
    drive(&s, "arm left", BRUNT_SPACE_PARENT, brunt_drive_make(0, 8));
    stage_run(&s, 1);
    assert_true(raised.y > 1.5 && distance_between(body_place(&s, "hand left"), raised) < 0.06);
    m.uses_animation = true;
    modify(&s, "arm left", m);
    stage_run(&s, 1);
    assert_true(turn_off_clip(&s, "hand left") < 5 * DEGREE);
    stage_free(&s);
}

TEST(with_no_collision_it_falls_through_the_ground) {
    stage s = stage_make(IDLE);
    stage_play(&s, BRUNT_PLAY_LIMP, NULL);
    brunt_modifier ghost = modifier_of(&s, "head");
    ghost.collides = false;
    modify(&s, NULL, ghost);
    stage_run(&s, 1);
    assert_true(body_place(&s, "head").y < -2);
    stage_free(&s);
}

TEST(a_blade_slashes_and_a_blast_throws_and_burns) {
    stage s = stage_make(IDLE);
    brunt_hit hit = hit_on(&s, "spine", (brunt_vec3){0, 0, -5});
    hit.kind = BRUNT_HIT_CAPSULE;
    hit.position = (brunt_vec3){-0.1f, 1.1f, 0.12f};
    hit.end = (brunt_vec3){0.1f, 1.35f, 0.12f};
    assert_went_well(brunt_crowd_hit(s.crowd, &hit, &stage_error));
    stage_run(&s, 0.1);
    uint32_t slashes = s.status->wounds->count;
    assert_true(slashes >= 4 && brunt_wounds_get(s.status->wounds, 0)->shape == BRUNT_WOUND_CAPSULE &&
                !s.status->is_down);
    hit = (brunt_hit){sizeof hit, BRUNT_HIT_BLAST, .position = {0, 0.5f, 1}, .radius = 5, .stress = 1e7f, .speed = 15};
    assert_went_well(brunt_crowd_hit(s.crowd, &hit, &stage_error));
    stage_run(&s, 1);
    assert_true(s.status->is_down && body_place(&s, "pelvis").z < -2 &&
                brunt_wounds_get(s.status->wounds, slashes)->stain == BRUNT_STAIN_BURN);
    stage_free(&s);
}

static uint64_t hash_of_a_fall(brunt_tasks tasks) {
    stage s = stage_for(mannequin_doll, RUN, 60, tasks);
    stage_run(&s, 0.2);
    stage_hit(&s, "chest", (brunt_vec3){100, 0, -250});
    stage_run(&s, 2);
    uint64_t hash = brunt_crowd_hash(s.crowd);
    stage_free(&s);
    return hash;
}

TEST(threads_change_no_bit) {
    brunt_thread_pool *pool = brunt_thread_pool_create(3, &stage_error);
    assert_went_well(pool);
    assert_true(hash_of_a_fall((brunt_tasks){0}) == hash_of_a_fall(brunt_thread_pool_tasks(pool)));
    brunt_thread_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_tracks_reels_and_recovers_at_any_rate),
        cmocka_unit_test(a_giants_mass_needs_no_new_strengths),
        cmocka_unit_test(an_unhurt_character_has_no_bodies_until_something_comes_near),
        cmocka_unit_test(switching_physics_on_and_off_in_a_run_does_not_twitch),
        cmocka_unit_test(a_foot_that_clips_a_ledge_at_30_metres_a_second_stays_on),
        cmocka_unit_test(the_two_spaces_mix_joint_by_joint),
        cmocka_unit_test(modifiers_blend_pin_lift_and_aim),
        cmocka_unit_test(a_target_can_be_taken_from_the_simulation_and_then_held),
        cmocka_unit_test(with_no_collision_it_falls_through_the_ground),
        cmocka_unit_test(a_blade_slashes_and_a_blast_throws_and_burns),
        cmocka_unit_test(threads_change_no_bit),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
