// Births, motion, collisions and sprites.
#include "effects/spray.h"
#include "support/hooks.h"
#include "vehicle/road.h"

#include <stdlib.h>

TEST(a_rate_bears_the_same_particles_at_any_step_and_a_burst_waits_for_its_delay) {
    const int steps[] = {2, 64, 1024};
    brunt_emitter e = still_emitter(7);
    e.rate = 100;
    e.duration = 0.505f;
    e.delay = 0.25f;
    e.speed = (brunt_span){1, 2};
    brunt_particle first = {0};
    for (int i = 0; i < 3; i++) {
        brunt_effects *effects = make_spray(&e, NULL);
        start_spray(effects, cue_at(0, 0, 0));
        run_spray(effects, 0.25f, 1);
        assert_int_equal(live_in(effects), 0);
        run_spray(effects, 1.0f / (float)steps[i], steps[i]);
        assert_int_equal(live_in(effects), 7 + 51);
        assert_int_equal(brunt_effects_get_stats(effects)->sources, 0);
        first = i ? first : particle_of(effects, 40);
        assert_near(particle_of(effects, 40).position.y, first.position.y, 1e-4);
        assert_near(first.position.y, first.velocity.y * (1 - 0.33), 1e-5);
        brunt_effects_destroy(effects);
    }
}

TEST(births_keep_to_their_cone_and_spans_and_go_with_the_cues_scale) {
    brunt_emitter e = still_emitter(500);
    e.speed = (brunt_span){2, 3};
    e.cone = (brunt_span){0.3f, 0.5f};
    e.inherit = 0.5f;
    brunt_effects *effects = make_spray(&e, NULL);
    brunt_cue cue = cue_at(0, 0, 0);
    cue.direction = (brunt_vec3){5, 0, 0};
    cue.velocity = (brunt_vec3){0, 0, 8};
    cue.scale = 4;
    start_spray(effects, cue);
    run_spray(effects, FRAME, 1);
    for (uint32_t i = 0; i < 500; i++) {
        brunt_particle p = particle_of(effects, i);
        br_vec own = br_sub(br_widen(p.velocity), (br_vec){0, 0, 4});
        assert_near(br_length(own), 5, 1.001);
        assert_near(acos(br_unit(own).x), 0.4, 0.101);
        assert_near(p.radius, 0.4, 1e-6);
        assert_near(p.life, 20, 1e-5);
    }
    brunt_effects_destroy(effects);
}

TEST(drag_brings_them_to_the_wind_and_their_terminal_speed) {
    brunt_emitter e = still_emitter(1);
    brunt_effects_def def = bare_def();
    e.gravity = 0.5f;
    e.drag = 3;
    def.air.wind = (brunt_vec3){2, 0, -1};
    brunt_effects *effects = make_spray(&e, &def);
    start_spray(effects, cue_at(0, 0, 0));
    run_spray(effects, FRAME, 300);
    assert_near(br_length(br_sub(br_widen(particle_of(effects, 0).velocity), (br_vec){2, -9.81 / 6, -1})), 0, 1e-3);
    brunt_effects_destroy(effects);
}

TEST(new_air_takes_over_and_bad_air_changes_nothing) {
    brunt_emitter e = still_emitter(1);
    e.drag = 3;
    brunt_effects *effects = make_spray(&e, NULL);
    start_spray(effects, cue_at(0, 0, 0));
    run_spray(effects, FRAME, 10);
    assert_near(particle_of(effects, 0).velocity.x, 0, 0);
    brunt_air air = bare_def().air;
    air.wind.x = 4;
    assert_true(brunt_effects_set_air(effects, &air, &spray_error));
    air.wind.x = NAN;
    assert_false(brunt_effects_set_air(effects, &air, &spray_error));
    run_spray(effects, FRAME, 300);
    assert_near(particle_of(effects, 0).velocity.x, 4, 1e-3);
    brunt_effects_destroy(effects);
}

static br_vec swirl_at(br_vec at) {
    brunt_emitter e = still_emitter(1);
    e.swirl = 1;
    brunt_effects *effects = make_spray(&e, NULL);
    start_spray(effects, brunt_cue_make("own", br_narrow(at)));
    run_spray(effects, 1, 2);
    br_vec velocity = br_widen(particle_of(effects, 0).velocity);
    brunt_effects_destroy(effects);
    return velocity;
}

TEST(curl_noise_stirs_and_has_no_divergence) {
    const double step = 1e-3;
    double stirring = 0;
    for (int i = 0; i < 20; i++) {
        br_vec at = {0.13 * i, 0.07 * i - 0.5, 0.9 - 0.11 * i};
        double divergence = 0;
        for (int k = 0; k < 3; k++) {
            br_vec side = {step * (k == 0), step * (k == 1), step * (k == 2)};
            double slope = br_component(br_sub(swirl_at(br_add(at, side)), swirl_at(br_sub(at, side))), k) / (2 * step);
            divergence += slope;
            stirring += fabs(slope) / 20;
        }
        assert_near(divergence, 0, 0.05);
    }
    assert_true(stirring > 3);
}

TEST(the_budget_holds_the_dead_go_and_no_step_allocates) {
    test_heap heap = {0};
    brunt_emitter e = lively_emitter(9000);
    brunt_effects_def def = bare_def();
    def.allocator = test_allocator(&heap);
    e.capacity = 5001;
    e.life = (brunt_span){0.1f, 1};
    brunt_effects *effects = make_spray(&e, &def);
    size_t calls = heap.calls;
    start_spray(effects, cue_at(0, 0, 0));
    run_spray(effects, FRAME, 1);
    assert_int_equal(live_in(effects), 5001);
    assert_int_equal(brunt_effects_get_stats(effects)->dropped, 3999);
    uint32_t lasting = 0;
    for (uint32_t i = 0; i < 5001; i++)
        lasting += particle_of(effects, i).left > 0.5f;
    run_spray(effects, 0.125f, 4);
    assert_int_equal(live_in(effects), lasting);
    for (uint32_t i = 0; i < lasting; i++)
        assert_near(particle_of(effects, i).life - particle_of(effects, i).left, 0.5 + FRAME, 1e-5);
    assert_int_equal(heap.calls, calls);
    brunt_effects_destroy(effects);
    assert_int_equal(heap.live_bytes, 0);
}

static uint64_t hash_after(brunt_tasks tasks, uint64_t seed) {
    brunt_emitter e = lively_emitter(15000);
    brunt_effects_def def = bare_def();
    def.tasks = tasks;
    def.seed = seed;
    def.air.ground = 0;
    e.life.low = 0.1f;
    brunt_effects *effects = make_spray(&e, &def);
    start_spray(effects, cue_at(0, 0.3f, 0));
    run_spray(effects, FRAME, 20);
    uint64_t hash = brunt_effects_hash(effects);
    brunt_effects_destroy(effects);
    return hash;
}

TEST(the_bits_depend_on_the_seed_and_not_on_the_threads) {
    uint64_t hash = hash_after((brunt_tasks){0}, 1);
    assert_true(hash == hash_after(test_backward_tasks(), 1) && hash != hash_after((brunt_tasks){0}, 2));
}

// They start 1 m over a table at y = 1. Returns how many come to rest on it.
static uint32_t drop_on_table(const brunt_effects_def *def, const brunt_depth_map *depths, brunt_collision collision) {
    brunt_emitter e = lively_emitter(200);
    e.speed = (brunt_span){0, 0.5f};
    e.swirl = 0;
    e.collision = collision;
    brunt_effects *effects = make_spray(&e, def);
    assert_true(brunt_effects_set_depths(effects, depths, &spray_error));
    start_spray(effects, cue_at(0, 2, 0));
    run_spray(effects, FRAME, 120);
    uint32_t resting = 0;
    for (uint32_t i = 0; i < live_in(effects); i++)
        resting += fabsf(particle_of(effects, i).position.y - 1) < 0.01f && particle_of(effects, i).rested > 0;
    brunt_effects_destroy(effects);
    return resting;
}

TEST(they_collide_with_the_ground_a_depth_map_and_the_physics) {
    static float ranges[32 * 32];
    brunt_effects_def def = bare_def();
    assert_int_equal(drop_on_table(&def, NULL, BRUNT_COLLIDE_BOUNCE), 0);
    for (int i = 0; i < 32 * 32; i++)
        ranges[i] = 4;
    brunt_depth_map depths = {brunt_lens_make((brunt_vec3){0, 5, 0}, (brunt_vec3){0}, 0.6f, 1), 32, 32, ranges};
    assert_int_equal(drop_on_table(&def, &depths, BRUNT_COLLIDE_BOUNCE), 200);

    road r = plain_road();
    road_block(&r, (brunt_vec3){0, 0.5f, 0}, (brunt_vec3){2, 0.5f, 2});
    def.physics = r.physics;
    def.casts = 50;
    assert_int_equal(drop_on_table(&def, NULL, BRUNT_COLLIDE_BOUNCE), 200);
    road_free(&r);

    def = bare_def();
    def.air.ground = 1;
    assert_int_equal(drop_on_table(&def, NULL, BRUNT_COLLIDE_BOUNCE), 200);
    assert_int_equal(drop_on_table(&def, NULL, BRUNT_COLLIDE_DIE), 0);
    assert_int_equal(drop_on_table(&def, NULL, BRUNT_COLLIDE_NEVER), 0);
}

TEST(a_sprite_follows_its_curves_and_a_streak_its_motion_as_far_as_the_reach) {
    brunt_emitter e = still_emitter(1);
    e.form = BRUNT_FORM_STREAK;
    e.speed = (brunt_span){4, 4};
    e.growth = (brunt_curve){3, {0, 2, 6}};
    e.opacity = (brunt_curve){2, {1, 0}};
    e.color = (brunt_gradient){2, {{1, 1, 1}, {1, 0, 1}}};
    e.is_tinted = true;
    brunt_effects *effects = make_spray(&e, NULL);
    brunt_cue cue = cue_at(0, 0, 0);
    cue.reach = 8;
    cue.tint.z = 0.2f;
    start_spray(effects, cue);
    run_spray(effects, 1, 1);
    brunt_sprite s;
    brunt_batch_sprites(brunt_effects_batch(effects, 0), 0.5f, &s);
    assert_near(s.position.y, 6, 1e-5);
    assert_near(s.tail.y, -4 * e.stretch, 1e-6);
    assert_near(s.radius, 0.4, 1e-6);
    assert_near(s.opacity, 0.25, 1e-6);
    assert_near(br_length(br_sub(br_widen(s.color), (br_vec){1, 0.25, 0.2})), 0, 1e-5);
    run_spray(effects, 1, 1);
    assert_int_equal(live_in(effects), 0);
    brunt_effects_destroy(effects);
}

TEST(each_moving_source_leaves_a_ribbon_of_its_own) {
    brunt_emitter e = still_emitter(0);
    e.form = BRUNT_FORM_RIBBON;
    e.rate = 8;
    e.duration = 100;
    e.life = (brunt_span){1.01f, 1.01f};
    brunt_effects *effects = make_spray(&e, NULL);
    brunt_source_id ids[2] = {start_spray(effects, cue_at(0, 0, 0)), start_spray(effects, cue_at(0, 5, 0))};
    for (int i = 1; i <= 4; i++) {
        assert_true(brunt_effects_move(effects, ids[0], (brunt_vec3){(float)i, 0, 0}) &&
                    brunt_effects_move(effects, ids[1], (brunt_vec3){0, 5, (float)i}));
        run_spray(effects, 0.5f, 1);
    }
    brunt_sprite sprites[16];
    assert_int_equal(live_in(effects), 16);
    brunt_batch_sprites(brunt_effects_batch(effects, 0), 0, sprites);
    double lengths[2] = {0};
    for (int i = 0; i < 16; i++) {
        lengths[0] -= sprites[i].tail.x;
        lengths[1] -= sprites[i].tail.z;
        assert_near(sprites[i].tail.y, 0, 0);
    }
    assert_true(fabs(lengths[0] - 1.75) + fabs(lengths[1] - 1.75) < 1e-5);
    brunt_effects_stop(effects, ids[0]);
    assert_false(brunt_effects_move(effects, ids[0], (brunt_vec3){0}));
    run_spray(effects, 1, 2);
    assert_int_equal(live_in(effects), 8);
    brunt_effects_destroy(effects);
}

TEST(sprites_are_sorted_farthest_first) {
    enum { COUNT = 999 };
    static brunt_sprite sprites[COUNT];
    static uint32_t order[4 * COUNT];
    for (int i = 0; i < COUNT; i++)
        sprites[i].position = (brunt_vec3){(float)(i % 7), 0, -0.01f * (float)(i * 412 % COUNT * (i * 412 % COUNT))};
    brunt_lens lens = brunt_lens_make((brunt_vec3){0, 0, 1}, (brunt_vec3){0}, 1, 1);
    brunt_sort_sprites(sprites, COUNT, &lens, order);
    for (int i = 1; i < COUNT; i++)
        assert_true(sprites[order[i - 1]].position.z < sprites[order[i]].position.z);
}

TEST(a_new_definition_keeps_the_particles_and_a_bad_one_changes_nothing) {
    brunt_emitter pair[2] = {still_emitter(10), still_emitter(3)};
    brunt_effects *effects = make_spray(pair, NULL);
    start_spray(effects, cue_at(0, 0, 0));
    run_spray(effects, FRAME, 1);
    uint64_t hash = brunt_effects_hash(effects);
    pair[0].gravity = 1;
    pair[1].drag = NAN;
    assert_false(brunt_effects_define(effects, "own", pair, 2, &spray_error));
    assert_contains(spray_error.message, "drag");
    assert_near(brunt_effects_batch(effects, 0)->emitter->gravity, 0, 0);
    pair[1].drag = 0;
    assert_true(brunt_effects_define(effects, "own", pair, 2, &spray_error) && brunt_effects_hash(effects) == hash);
    start_spray(effects, cue_at(0, 0, 0));
    run_spray(effects, FRAME, 1);
    assert_true(live_in(effects) == 23 && particle_of(effects, 0).velocity.y < 0);
    assert_true(brunt_effects_define(effects, "own", pair, 1, &spray_error));
    run_spray(effects, FRAME, 1);
    assert_int_equal(live_in(effects), 20);
    brunt_effects_destroy(effects);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_bears_the_same_particles_at_any_step_and_a_burst_waits_for_its_delay),
        cmocka_unit_test(births_keep_to_their_cone_and_spans_and_go_with_the_cues_scale),
        cmocka_unit_test(drag_brings_them_to_the_wind_and_their_terminal_speed),
        cmocka_unit_test(new_air_takes_over_and_bad_air_changes_nothing),
        cmocka_unit_test(curl_noise_stirs_and_has_no_divergence),
        cmocka_unit_test(the_budget_holds_the_dead_go_and_no_step_allocates),
        cmocka_unit_test(the_bits_depend_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(they_collide_with_the_ground_a_depth_map_and_the_physics),
        cmocka_unit_test(a_sprite_follows_its_curves_and_a_streak_its_motion_as_far_as_the_reach),
        cmocka_unit_test(each_moving_source_leaves_a_ribbon_of_its_own),
        cmocka_unit_test(sprites_are_sorted_farthest_first),
        cmocka_unit_test(a_new_definition_keeps_the_particles_and_a_bad_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
