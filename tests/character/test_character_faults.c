// Bad arguments, and memory that runs out.
#include "character/stage.h"
#include "support/hooks.h"

#define assert_refused(outcome, words)                                                                                 \
    do {                                                                                                               \
        assert_false(outcome);                                                                                         \
        assert_contains(stage_error.message, words);                                                                   \
    } while (0)

#define assert_edit_refused(edit, words)                                                                               \
    do {                                                                                                               \
        def = *mannequin_doll->def;                                                                                    \
        def.edit;                                                                                                      \
        assert_refused(brunt_ragdoll_create(mannequin, &def, &stage_error), words);                                    \
    } while (0)

TEST(a_bad_ragdoll_or_model_is_refused_by_name) {
    brunt_ragdoll_def def;
    assert_edit_refused(body_count = 0, "number of bodies");
    assert_edit_refused(bodies[3].parent = 3, "earlier one");
    assert_edit_refused(bodies[3].bone = 0, "one bone");
    assert_edit_refused(bodies[3].mass = NAN, "mass");
    assert_edit_refused(bodies[3].upper.x = -3, "upper limit");
    assert_edit_refused(sets[0].bodies = 1u << 31, "A set needs");
    brunt_model bare = *mannequin_model;
    bare.skin = NULL;
    assert_refused(brunt_figure_create(&bare, NULL, &stage_error), "skin");
}

TEST(bad_calls_on_a_character_are_refused_and_change_nothing) {
    stage s = stage_make(IDLE);
    brunt_actor_id stale = {s.id.index, s.id.generation + 1};
    brunt_drive drive = brunt_drive_make(-1, 1);
    brunt_wound_def wound = brunt_wound_def_default();
    brunt_play_def play = brunt_play_def_make(BRUNT_PLAY_CARRY);
    posed broken = s.animation;
    broken.bones[4].position.y = NAN;
    wound.spot.bone = BRUNT_NONE;
    assert_refused(brunt_character_animate(s.crowd, s.id, broken.bones, false, &stage_error), "Bone 4");
    assert_refused(brunt_character_animate(s.crowd, stale, s.animation.bones, false, &stage_error), "stale");
    assert_refused(brunt_character_set_drive(s.crowd, s.id, "wing", BRUNT_SPACE_WORLD, &drive, &stage_error),
                   "\"wing\"");
    assert_refused(brunt_character_set_drive(s.crowd, s.id, NULL, BRUNT_SPACE_WORLD, &drive, &stage_error), "strength");
    assert_refused(
        brunt_character_set_modifier(s.crowd, s.id, NULL, &(brunt_modifier){.physics_weight = 2}, &stage_error),
        "physics_weight");
    assert_refused(brunt_character_play(s.crowd, s.id, &play, &stage_error), "body");
    assert_refused(brunt_wounds_add(s.status->wounds, &wound, 0, &stage_error) != BRUNT_NONE, "bone");
    assert_refused(brunt_figure_sample(mannequin, CLIPS, 0, true, broken.bones, &stage_error), "clip");
    assert_refused(brunt_crowd_step(s.crowd, 0, &stage_error), "step");
    assert_refused(brunt_crowd_end_step(s.crowd, &stage_error), "No step");
    stage_run(&s, 0.1);
    assert_false(s.status->is_simulated);
    stage_play(&s, BRUNT_PLAY_HANG, NULL);
    stage_run(&s, 0.1);
    brunt_body_id pelvis = *s.status->bodies;
    assert_went_well(brunt_crowd_remove_character(s.crowd, s.id, &stage_error) &&
                     brunt_crowd_step(s.crowd, s.step, &stage_error));
    assert_null(brunt_character_get_status(s.crowd, s.id));
    assert_refused(brunt_physics_get_state(s.physics, pelvis, &(brunt_body_state){0}, &stage_error), "stale");
    stage_free(&s);
}

static bool make_figure(brunt_allocator allocator) {
    brunt_figure *figure = brunt_figure_create(mannequin_model, &allocator, &stage_error);
    brunt_figure_destroy(figure);
    return figure;
}

static bool make_ragdoll(brunt_allocator allocator) {
    brunt_ragdoll_guess *guess = brunt_guess_ragdoll(mannequin, &allocator, &stage_error);
    brunt_ragdoll *doll = guess ? brunt_ragdoll_create(mannequin, guess->def, &stage_error) : NULL;
    brunt_ragdoll_destroy(doll);
    brunt_ragdoll_guess_destroy(guess);
    return doll;
}

static bool make_canvas(brunt_allocator allocator) {
    brunt_rest_map *map = brunt_rest_map_create(mannequin, 256, &allocator, &stage_error);
    brunt_canvas *canvas = map ? brunt_canvas_create(map, &allocator, &stage_error) : NULL;
    brunt_canvas_destroy(canvas);
    brunt_rest_map_destroy(map);
    return canvas;
}

static bool shoot_someone(brunt_allocator allocator) {
    stage s = stage_make(IDLE);
    brunt_crowd_def def = brunt_crowd_def_default();
    brunt_character_def character = {sizeof character, mannequin_doll, s.animation.bones, 0, true, true};
    brunt_hit hit = hit_on(&s, "chest", (brunt_vec3){0, 0, -300});
    def.allocator = allocator;
    brunt_crowd *crowd = brunt_crowd_create(s.physics, &def, &stage_error);
    bool well = crowd && brunt_crowd_add_character(crowd, &character, &stage_error).generation &&
                brunt_crowd_hit(crowd, &hit, &stage_error);
    for (int step = 0; well && step < 3; step++)
        well = brunt_crowd_step(crowd, s.step, &stage_error);
    brunt_crowd_destroy(crowd);
    stage_free(&s);
    return well;
}

TEST(each_allocation_may_fail_and_nothing_leaks) {
    bool (*const jobs[])(brunt_allocator) = {make_figure, make_ragdoll, make_canvas, shoot_someone};
    for (size_t job = 0; job < sizeof jobs / sizeof *jobs; job++) {
        test_heap heap = {.fail_at = 1};
        for (; !jobs[job](test_allocator(&heap)); heap = (test_heap){.fail_at = heap.fail_at + 1 + heap.fail_at / 8}) {
            assert_int_equal(stage_error.code, BRUNT_ERROR_MEMORY);
            assert_int_equal(heap.live_bytes, 0);
        }
        assert_true(heap.fail_at > 1 && heap.live_bytes == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_ragdoll_or_model_is_refused_by_name),
        cmocka_unit_test(bad_calls_on_a_character_are_refused_and_change_nothing),
        cmocka_unit_test(each_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
