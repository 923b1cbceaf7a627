// Rates, magazines, spread and redefinition, with no world.
#include "base/pose.h"
#include "brunt/weapon.h"
#include "support/hooks.h"
#include "support/test.h"

static brunt_error error;

static brunt_weapon_def endless(const char *name, float rate) {
    brunt_weapon_def def = *brunt_standard_weapon(name);
    def.rate = rate;
    def.magazine = 0;
    return def;
}

static brunt_weapon *held(brunt_weapon_def def) {
    brunt_weapon *weapon = brunt_weapon_create(&def, 1, NULL, &error);
    assert_non_null(weapon);
    brunt_weapon_pull(weapon, BRUNT_NONE);
    return weapon;
}

// Fills the times of its rounds, and returns how many there were.
static uint32_t fire_for(brunt_weapon *weapon, float step, int steps, double *times) {
    uint32_t count = 0;
    for (int i = 0; i < steps; i++) {
        assert_true(brunt_weapon_step(weapon, NULL, step, &error));
        for (uint32_t k = 0; k < brunt_weapon_round_count(weapon); k++)
            times[count++] = brunt_weapon_round(weapon, k)->time;
    }
    return count;
}

TEST(the_rate_is_exact_at_any_step_size) {
    static double times[6000];
    const float rates[] = {0.5f, 10, 13.7f, 60, 997};
    const int steps[] = {1, 7, 30, 60, 144, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
            brunt_weapon *weapon = held(endless("smg", rates[i]));
            uint32_t count = fire_for(weapon, 1.0f / (float)steps[k], 6 * steps[k], times);
            assert_int_equal(count, ceil(6.0 * rates[i]));
            for (uint32_t n = 0; n < count; n++)
                assert_near(times[n], n / (double)rates[i], 1e-12);
            brunt_weapon_destroy(weapon);
        }
    }
}

TEST(a_magazine_runs_out_and_the_trigger_can_neither_beat_the_rate_nor_save_rounds_up) {
    double times[100];
    brunt_weapon_def def = endless("rifle", 8);
    def.magazine = 3;
    def.reload = 1;
    brunt_weapon *weapon = held(def);
    assert_int_equal(fire_for(weapon, 0.25f, 6, times), 4);
    assert_near(times[3], 1.375, 1e-9);
    brunt_weapon_pull(weapon, 0);
    assert_int_equal(fire_for(weapon, 1, 3, times), 0);
    for (int i = 0; i < 2; i++) {
        brunt_weapon_pull(weapon, 1);
        assert_int_equal(fire_for(weapon, 1 / 64.0f, i ? 30 : 2, times), 1);
        assert_near(times[0], 4.5 + i / 8.0, 1e-9);
    }
    brunt_weapon_destroy(weapon);
}

TEST(a_redefinition_keeps_the_running_state_and_a_bad_one_keeps_the_old_data) {
    double times[100] = {0};
    brunt_weapon_def def = endless("smg", 4);
    def.magazine = 30;
    brunt_weapon *weapon = held(def);
    assert_int_equal(fire_for(weapon, 0.3f, 2, times), 3);
    def.rate = -1;
    assert_false(brunt_weapon_redefine(weapon, &def, &error));
    assert_contains(error.message, "rate");
    assert_near(weapon->def->rate, 4, 0);
    def.rate = 2;
    def.damage = 5;
    assert_true(brunt_weapon_redefine(weapon, &def, &error) && weapon->spent == 3 && weapon->wanted == BRUNT_NONE);
    assert_int_equal(fire_for(weapon, 1, 1, times), 2);
    assert_true(times[0] == 1 && times[1] == 1.5 && weapon->fired == 5);
    assert_near(brunt_weapon_round(weapon, 0)->hit.stress, 5, 0);
    brunt_weapon_destroy(weapon);

    weapon = held(endless("grenade", 0.1f));
    fire_for(weapon, 1, 1, times);
    assert_true(brunt_weapon_redefine(weapon, brunt_standard_weapon("grenade"), &error) &&
                weapon->projectile_count == 1);
    assert_int_equal(fire_for(weapon, 0.7f, 1, times), 1);
    assert_near(times[0], weapon->def->fuse, 1e-6);
    brunt_weapon_destroy(weapon);
}

TEST(pellets_fill_their_spread_about_the_aim_with_one_flash_and_one_shell) {
    brunt_weapon_def def = endless("shotgun", 1);
    def.pellets = BRUNT_MAX_PELLETS;
    brunt_weapon *weapon = held(def);
    brunt_vec3 target = {-4, 3, 1};
    assert_true(brunt_weapon_place(weapon, brunt_weapon_aim(&def, (brunt_vec3){1, 1, 1}, target, (brunt_vec3){0}),
                                   (brunt_vec3){0}, &error));
    assert_true(brunt_weapon_step(weapon, NULL, 0.1f, &error));
    assert_int_equal(brunt_weapon_round_count(weapon), BRUNT_MAX_PELLETS);
    double widest = 0;
    for (uint32_t i = 0; i < BRUNT_MAX_PELLETS; i++) {
        const brunt_hit *hit = &brunt_weapon_round(weapon, i)->hit;
        br_vec flight = br_sub(br_widen(hit->end), br_widen(hit->position));
        widest = fmax(widest,
                      br_length(br_cross(br_unit(flight), br_unit(br_sub(br_widen(target), br_widen(hit->position))))));
        assert_near(br_length(flight), def.range, 1e-3);
        assert_near(br_length(br_widen(hit->impulse)), def.impulse, 1e-3);
    }
    assert_true(widest > 0.9 * def.spread && widest < 1.001 * def.spread);
    assert_int_equal(brunt_weapon_cue_count(weapon), 2);
    assert_string_equal(brunt_weapon_cue(weapon, 0)->effect, "flash");
    assert_near(br_length(br_sub(br_widen(brunt_weapon_cue(weapon, 1)->position),
                                 br_transform(weapon->pose, br_widen(def.port)))),
                0, 1e-6);
    brunt_weapon_destroy(weapon);
}

TEST(a_throw_is_aimed_to_pass_through_its_target) {
    brunt_weapon_def def = endless("grenade", 0.1f);
    def.spread = 0;
    brunt_weapon *weapon = held(def);
    brunt_vec3 target = {8, 0, -3};
    assert_true(brunt_weapon_place(weapon,
                                   brunt_weapon_aim(&def, (brunt_vec3){0, 2, 0}, target, (brunt_vec3){0, -9.81f, 0}),
                                   (brunt_vec3){0}, NULL));
    double nearest = INFINITY;
    for (int i = 0; i < 500 && brunt_weapon_step(weapon, NULL, 0.002f, NULL); i++)
        nearest = fmin(nearest, br_length(br_sub(br_widen(weapon->projectiles->pose.position), br_widen(target))));
    assert_near(nearest, 0, 0.02);
    brunt_weapon_destroy(weapon);
}

TEST(its_squibs_answer_only_its_own_shots_until_it_forgets_them) {
    brunt_weapon_def def = endless("rifle", 1);
    memcpy(def.squibs[BRUNT_MATTER_BRICK], "blood", sizeof "blood");
    brunt_weapon *weapon = held(def);
    brunt_effects *effects = brunt_effects_create(NULL, &error);
    uint64_t born[3];
    for (uint32_t i = 0; i < 3; i++) {
        *def.squibs[BRUNT_MATTER_BRICK] = i == 2 ? '\0' : 'b';
        uint64_t before = brunt_effects_get_stats(effects)->born;
        assert_true(brunt_weapon_redefine(weapon, &def, &error) && brunt_weapon_teach(weapon, effects, &error) &&
                    brunt_effects_answer(effects,
                                         &(brunt_event){BRUNT_EVENT_SHOT, .material = BRUNT_MATTER_BRICK, .tag = i > 0},
                                         &error) &&
                    brunt_effects_step(effects, 0.01f, &error));
        born[i] = brunt_effects_get_stats(effects)->born - before;
    }
    assert_true(born[0] > 0 && born[1] > 2 * born[0] && born[2] == born[0]);
    brunt_effects_destroy(effects);
    brunt_weapon_destroy(weapon);
}

TEST(each_allocation_can_fail) {
    for (uint32_t i = 0; brunt_standard_weapon_name(i); i++) {
        bool is_done = false;
        for (size_t call = 1; !is_done; call++) {
            test_heap heap = {.fail_at = call};
            brunt_allocator allocator = test_allocator(&heap);
            brunt_weapon *weapon =
                brunt_weapon_create(brunt_standard_weapon(brunt_standard_weapon_name(i)), 1, &allocator, &error);
            brunt_weapon_pull(weapon, 3);
            is_done =
                weapon && brunt_weapon_step(weapon, NULL, 1, &error) && brunt_weapon_step(weapon, NULL, 1, &error);
            assert_true(is_done || error.code == BRUNT_ERROR_MEMORY);
            brunt_weapon_destroy(weapon);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_is_exact_at_any_step_size),
        cmocka_unit_test(a_magazine_runs_out_and_the_trigger_can_neither_beat_the_rate_nor_save_rounds_up),
        cmocka_unit_test(a_redefinition_keeps_the_running_state_and_a_bad_one_keeps_the_old_data),
        cmocka_unit_test(pellets_fill_their_spread_about_the_aim_with_one_flash_and_one_shell),
        cmocka_unit_test(a_throw_is_aimed_to_pass_through_its_target),
        cmocka_unit_test(its_squibs_answer_only_its_own_shots_until_it_forgets_them),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
