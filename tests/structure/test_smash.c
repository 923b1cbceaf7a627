// brunt_smash's contract: options, progress, failure and repeatability.
#include "rubble.h"

#include "brunt/threads.h"
#include "support/hooks.h"

static brunt_fractured *cube_in(uint32_t pieces) {
    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(2));
    return fracture_shape(&s, pieces);
}

static uint64_t hash_of(const brunt_fractured *cube, brunt_smash_def def) {
    brunt_smashed *smashed = brunt_smash(cube, test_engine(), &def, NULL);
    assert_non_null(smashed);
    uint64_t hash = smashed->state_hash + smashed->events[BRUNT_EVENT_IMPACT];
    brunt_smashed_destroy(smashed);
    return hash;
}

TEST(the_result_follows_the_seed_and_not_the_threads) {
    brunt_fractured *cube = cube_in(120);
    brunt_smash_def def = brunt_smash_def_default();
    uint64_t alone = hash_of(cube, def);
    def.tasks = test_backward_tasks();
    assert_int_equal(hash_of(cube, def), alone);
    brunt_thread_pool *pool = brunt_thread_pool_create(2, NULL);
    def.tasks = brunt_thread_pool_tasks(pool);
    assert_int_equal(hash_of(cube, def), alone);
    def.seed++;
    assert_int_not_equal(hash_of(cube, def), alone);
    brunt_thread_pool_destroy(pool);
    brunt_fractured_destroy(cube);
}

TEST(the_frame_rate_samples_one_motion) {
    brunt_smash_def def = brunt_smash_def_default();
    rubble coarse = smash_box(br_splat(0), br_splat(2), 10, def);
    def.frame_rate = 240;
    rubble fine = smash_box(br_splat(0), br_splat(2), 10, def);
    assert_int_equal(fine.smashed->steps, coarse.smashed->steps);
    assert_near(fine.last_frame, 8.0 * coarse.last_frame, 8);
    for (uint32_t frame = 0; frame < coarse.last_frame; frame++)
        for (uint32_t i = 0; i < coarse.count; i++)
            assert_near(br_length(br_sub(travel_of(&coarse, frame, i), travel_of(&fine, 8 * frame, i))), 0, 1e-6);
    rubble_free(&coarse);
    rubble_free(&fine);
}

TEST(life_size_sets_the_pace) {
    brunt_smash_def def = brunt_smash_def_default();
    def.life_size = 4;
    rubble small = smash_box(br_splat(0), br_splat(2), 10, def);
    def.life_size = 16;
    rubble large = smash_box(br_splat(0), br_splat(2), 10, def);
    assert_near(large.last_frame, 2.0 * small.last_frame, 2);
    rubble_free(&small);
    rubble_free(&large);
}

TEST(a_short_duration_cuts_the_motion_off_and_says_so) {
    brunt_smash_def def = brunt_smash_def_default();
    for (int tiny = 0; tiny < 2; tiny++) {
        def.max_duration = tiny ? 0.001f : 0.7f;
        rubble r = smash_box(br_splat(0), br_splat(2), 10, def);
        assert_int_equal(r.smashed->motion.frame_count, tiny ? 2 : 22);
        assert_false(r.smashed->at_rest);
        rubble_free(&r);
    }
}

typedef struct watcher {
    uint32_t calls, cancel_at;
    brunt_smash_progress last;
} watcher;

static bool watch(void *user, const brunt_smash_progress *progress) {
    watcher *w = user;
    assert_int_equal(progress->steps, w->calls++);
    assert_true(progress->done >= w->last.done && progress->resting >= w->last.resting);
    w->last = *progress;
    return progress->steps != w->cancel_at;
}

TEST(progress_comes_every_step_and_can_cancel) {
    test_heap heap = {0};
    watcher w = {.cancel_at = BRUNT_NONE};
    brunt_smash_def def = brunt_smash_def_default();
    def.progress = watch;
    def.progress_user = &w;
    def.allocator = test_allocator(&heap);
    rubble r = smash_box(br_splat(0), br_splat(2), 10, def);
    assert_int_equal(w.calls, r.smashed->steps + 1);
    assert_true(w.last.done == 1 && w.last.resting == r.count);
    assert_near(w.last.seconds, r.last_frame / 30.0, 1 / 30.0);
    w = (watcher){.cancel_at = 7};
    brunt_error error;
    assert_null(brunt_smash(r.fractured, test_engine(), &def, &error));
    assert_int_equal(error.code, BRUNT_ERROR_CANCELLED);
    assert_int_equal(w.calls, 8);
    rubble_free(&r);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(every_allocation_may_fail) {
    brunt_fractured *cube = cube_in(4);
    brunt_smash_def def = brunt_smash_def_default();
    def.max_duration = 0.3f;
    brunt_smashed *smashed = NULL;
    size_t failures = 0;
    for (; !smashed; failures++) {
        test_heap heap = {.fail_at = failures + 1};
        def.allocator = test_allocator(&heap);
        brunt_error error;
        smashed = brunt_smash(cube, test_engine(), &def, &error);
        assert_int_equal(error.code, smashed ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_smashed_destroy(smashed);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 20);
    brunt_fractured_destroy(cube);
}

static void assert_refused(const brunt_fractured *model, const brunt_physics_backend *backend,
                           const brunt_smash_def *def, const char *words) {
    brunt_error error;
    assert_null(brunt_smash(model, backend, def, &error));
    assert_int_equal(error.code, BRUNT_ERROR_ARGUMENT);
    assert_contains(error.message, words);
}

#define REFUSE(change, words)                                                                                          \
    do {                                                                                                               \
        brunt_smash_def def = brunt_smash_def_default();                                                               \
        def.change;                                                                                                    \
        assert_refused(cube, jolt, &def, words);                                                                       \
    } while (0)

TEST(bad_arguments_are_named) {
    const brunt_physics_backend *jolt = test_engine();
    brunt_fractured *cube = cube_in(2);
    assert_refused(NULL, jolt, NULL, "fractured model");
    assert_refused(cube, NULL, NULL, "back end");
    REFUSE(size = 0, "brunt_smash_def_default");
    REFUSE(force = -1, "force");
    REFUSE(force = NAN, "force");
    REFUSE(impact = &((brunt_vec3){0, INFINITY, 0}), "impact");
    REFUSE(frame_rate = 0, "frame rate");
    REFUSE(max_duration = 0, "duration");
    REFUSE(friction = -0.1f, "friction");
    REFUSE(life_size = 0, "life size");
    brunt_fractured_destroy(cube);

    shape s = {0};
    shape_box(&s, br_splat(0), br_splat(1));
    brunt_mesh mesh = shape_mesh(&s);
    brunt_fracture_def no_hulls = brunt_fracture_def_default();
    no_hulls.hull_points = 0;
    cube = brunt_fracture(&mesh, &no_hulls, NULL);
    assert_refused(cube, jolt, NULL, "hull_points");
    brunt_fractured_destroy(cube);
    shape_free(&s);
}

TEST(an_impact_at_the_center_or_far_outside_still_smashes) {
    const brunt_vec3 impacts[] = {{1, 1, 1}, {1, -500, 1}, {3e38f, 0, -3e38f}};
    for (int i = 0; i < 3; i++) {
        brunt_smash_def def = brunt_smash_def_default();
        def.impact = &impacts[i];
        rubble r = smash_box(br_splat(0), br_splat(2), 10, def);
        assert_sound(&r);
        assert_true(r.smashed->events[BRUNT_EVENT_IMPACT] >= r.count);
        rubble_free(&r);
    }
}

static bool refuse_all_but_boxes(void *world, brunt_shape_id id, const brunt_shape_def *def, brunt_error *error) {
    if (def->kind != BRUNT_SHAPE_HULL || def->count == 8)
        return test_engine()->add_shape(world, id, def, error);
    *error = (brunt_error){BRUNT_ERROR_PHYSICS, "Refused."};
    return false;
}

TEST(a_hull_that_the_engine_refuses_becomes_a_box) {
    brunt_physics_backend fussy = *test_engine();
    fussy.add_shape = refuse_all_but_boxes;
    brunt_fractured *cube = cube_in(10);
    brunt_smashed *smashed = brunt_smash(cube, &fussy, NULL, NULL);
    assert_non_null(smashed);
    assert_true(smashed->at_rest);
    assert_int_equal(smashed->motion.piece_count, cube->piece_count);
    brunt_smashed_destroy(smashed);
    brunt_fractured_destroy(cube);
}

TEST(events_have_names) {
    assert_string_equal(brunt_event_name(BRUNT_EVENT_IMPACT), "impact");
    assert_null(brunt_event_name(BRUNT_EVENT_KINDS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_result_follows_the_seed_and_not_the_threads),
        cmocka_unit_test(the_frame_rate_samples_one_motion),
        cmocka_unit_test(life_size_sets_the_pace),
        cmocka_unit_test(a_short_duration_cuts_the_motion_off_and_says_so),
        cmocka_unit_test(progress_comes_every_step_and_can_cancel),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(an_impact_at_the_center_or_far_outside_still_smashes),
        cmocka_unit_test(a_hull_that_the_engine_refuses_becomes_a_box),
        cmocka_unit_test(events_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
