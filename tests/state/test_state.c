// Saving and restoring a whole world.
#include "town.h"

#include "base/checksum.h"
#include "brunt/import.h"
#include "brunt/threads.h"
#include "character/crowd.h"
#include "glass/wear.h"

#include <stdlib.h>

enum { MID_CRASH = 22, CHECKSUM_AT = 12, BODY_AT = 16 };

static town restored_from(saved s, town t) {
    town_open(&t);
    assert_done(town_restore(&t, s.bytes, s.size, true));
    return t;
}

static saved saved_at(uint32_t step) {
    town t = town_make();
    town_run(&t, step);
    saved s = town_save(&t);
    town_free(&t);
    return s;
}

static void assert_refused(saved s, town t, brunt_status code, const char *words) {
    town_open(&t);
    assert_false(town_restore(&t, s.bytes, s.size, true));
    assert_int_equal(last_error.code, code);
    assert_contains(last_error.message, words);
    assert_int_equal(brunt_masked_vat_standing_count(t.baked), assets_of_town()->vat->piece_count);
    assert_true(t.weapon->time == 0);
    town_free(&t);
}

TEST(the_script_has_a_collapse_a_crash_and_a_stagger_at_once) {
    town t = town_make();
    town_run(&t, MID_CRASH);
    const brunt_world_stats *stats = brunt_world_get_stats(t.world);
    const brunt_car_status *car = brunt_car_get_status(brunt_world_traffic(t.world, NULL, NULL), t.ids.car);
    assert_true(stats->bodies > 0 && stats->debris > 0 && car->deformed && car->speed > 2);
    assert_true(brunt_character_get_status(brunt_world_crowd(t.world, NULL, NULL), t.ids.character)->tracking_error >
                0.05);
    assert_true(brunt_wear_get_stats(brunt_world_wear(t.world, NULL, NULL))->flying > 0 && t.weapon->projectile_count);
    town_run(&t, TOWN_STEPS);
    assert_true(stats->frozen > 0 && stats->events[BRUNT_EVENT_LOOSEN] > 0);
    town_free(&t);
}

// Each restore is of a world that was itself restored, so that nothing can be lost on the way.
TEST(a_restored_world_goes_on_as_one_that_never_stopped) {
    town unbroken = town_make(), relay = town_make();
    for (uint32_t step = 0; step < TOWN_STEPS; step++) {
        if (step < 30 || step % 5 == 0) {
            saved s = town_save(&relay);
            town_free(&relay);
            relay = restored_from(s, town_plan());
            free(s.bytes);
        }
        town_step(&unbroken);
        town_step(&relay);
        if (town_hash(&relay) != town_hash(&unbroken))
            fail_msg("They part in step %u.", step);
    }
    town_free(&unbroken);
    town_free(&relay);
}

TEST(one_moment_always_gives_the_same_bytes_on_any_threads) {
    brunt_thread_pool *pool = brunt_thread_pool_create(3, &last_error);
    saved first = saved_at(MID_CRASH), later = saved_at(2 * MID_CRASH);
    town t = town_plan();
    t.physics_def.tasks = brunt_thread_pool_tasks(pool);
    t = restored_from(first, t);
    for (const saved *wanted = &first; wanted; wanted = wanted == &first ? &later : NULL) {
        saved again = town_save(&t);
        assert_int_equal(again.size, wanted->size);
        assert_true(memcmp(again.bytes, wanted->bytes, again.size) == 0);
        free(again.bytes);
        town_run(&t, 2 * MID_CRASH);
    }
    town_free(&t);
    brunt_thread_pool_destroy(pool);
    free(first.bytes);
    free(later.bytes);
}

TEST(ids_stay_good_or_stale_and_new_ones_are_the_same) {
    town t = town_make();
    town_run(&t, MID_CRASH);
    assert_done(brunt_physics_remove_body(t.physics, t.ids.post, &last_error));
    saved s = town_save(&t);
    town twin = restored_from(s, town_plan());
    brunt_body_state body;
    assert_false(brunt_physics_get_state(twin.physics, twin.ids.post, &body, NULL));
    assert_null(brunt_world_structure(twin.world, (brunt_actor_id){0, 1}));
    assert_true(brunt_physics_get_joint_state(twin.physics, twin.ids.joint, NULL)->rest_turn.z < 0);
    brunt_actor_id car = town_add_car(&t, (brunt_vec3){0, 0, -9}, 30),
                   other = town_add_car(&twin, (brunt_vec3){0, 0, -9}, 30);
    assert_memory_equal(&car, &other, sizeof car);
    town_run(&t, 3 * MID_CRASH);
    town_run(&twin, 3 * MID_CRASH);
    assert_int_equal(town_hash(&twin), town_hash(&t));
    town_free(&t);
    town_free(&twin);
    free(s.bytes);
}

TEST(an_engine_that_stores_nothing_still_goes_on_from_the_same_place) {
    saved s = saved_at(MID_CRASH);
    brunt_physics_backend plain = *test_engine();
    plain.size = offsetof(brunt_physics_backend, save);
    town t = town_plan(), exact = restored_from(s, town_plan());
    t.engine = &plain;
    assert_refused(s, t, BRUNT_ERROR_PHYSICS, "bit for bit");
    town_open(&t);
    assert_done(town_restore(&t, s.bytes, s.size, false));
    assert_int_equal(brunt_world_hash(t.world), brunt_world_hash(exact.world));
    town_run(&t, 2 * MID_CRASH);
    town_run(&exact, 2 * MID_CRASH);
    assert_near(brunt_car_get_status(brunt_world_traffic(t.world, NULL, NULL), t.ids.car)->pose->body.position.z,
                brunt_car_get_status(brunt_world_traffic(exact.world, NULL, NULL), t.ids.car)->pose->body.position.z,
                0.1);
    town_free(&t);
    town_free(&exact);
    free(s.bytes);
}

TEST(its_heading_is_read_without_its_assets) {
    town t = town_make();
    town_run(&t, 3);
    saved s = town_save(&t);
    brunt_state_info info;
    assert_done(brunt_state_describe(s.bytes, s.size, &info, &last_error));
    assert_true(info.version == BRUNT_STATE_VERSION && info.steps == 3 && info.hash == brunt_world_hash(t.world));
    assert_string_equal(info.backend, test_engine()->name);
    assert_memory_equal(info.extra, &t.ids, sizeof t.ids);
    town_free(&t);
    free(s.bytes);
}

TEST(a_save_names_what_it_lacks) {
    town t = town_make();
    brunt_state_def def = town_state_def(&t);
    def.vehicle_count = 0;
    assert_false(brunt_world_save(t.world, &def, NULL, 0, &last_error));
    assert_contains(last_error.message, "vehicle");
    def = town_state_def(&t);
    def.masked_vat_count = 0;
    assert_false(brunt_world_save(t.world, &def, NULL, 0, &last_error));
    assert_contains(last_error.message, "Masked VAT");
    uint8_t few[20];
    def = town_state_def(&t);
    assert_true(brunt_world_save(t.world, &def, few, sizeof few, &last_error) > sizeof few);
    assert_done(brunt_world_begin_step(t.world, STEP, &last_error));
    assert_false(brunt_world_save(t.world, &def, NULL, 0, &last_error));
    assert_contains(last_error.message, "in a step");
    town_free(&t);
}

TEST(a_restore_needs_a_new_physics_with_room_and_the_same_assets) {
    saved s = saved_at(MID_CRASH);
    town t = town_plan();
    t.physics_def.max_bodies = 8;
    assert_refused(s, t, BRUNT_ERROR_PHYSICS, "max_bodies");
    t = town_make();
    assert_null(brunt_world_restore(t.physics, s.bytes, s.size, NULL, &last_error));
    assert_contains(last_error.message, "new one");
    town_step(&t);
    town_free(&t);

    t = town_plan();
    town_open(&t);
    brunt_state_def def = town_state_def(&t);
    def.proxy_count = 1;
    assert_null(brunt_world_restore(t.physics, s.bytes, s.size, &def, &last_error));
    assert_contains(last_error.message, "proxy");
    assert_false(brunt_physics_step(t.physics, STEP, &last_error));
    assert_contains(last_error.message, "Destroy it");
    town_free(&t);
    free(s.bytes);
}

// The first `count` of these vehicles, with the pane's proxy and then theirs. Returns whether it made a world in `t`.
static bool restore_with(town *t, saved s, const brunt_vehicle *const *vehicles, const brunt_proxy *const *proxies,
                         uint32_t count, bool exact) {
    *t = town_plan();
    town_open(t);
    brunt_state_def def = town_state_def(t);
    brunt_state_info info;
    def.vehicles = vehicles;
    def.vehicle_count = count;
    def.proxies = proxies;
    def.proxy_count = 1 + count;
    def.exact = exact;
    assert_done(brunt_state_describe(s.bytes, s.size, &info, &last_error));
    memcpy(&t->ids, info.extra, sizeof t->ids);
    return (t->world = brunt_world_restore(t->physics, s.bytes, s.size, &def, &last_error));
}

static brunt_vehicle *slippery_vehicle(const brunt_model *model) {
    brunt_vehicle_guess *guess = brunt_guess_vehicle(model, NULL, &last_error);
    brunt_vehicle_def def = *guess->def;
    def.handling.grip /= 2;
    def.trigger_count--;
    brunt_vehicle *vehicle = brunt_vehicle_create(model, &def, &last_error);
    brunt_vehicle_guess_destroy(guess);
    return vehicle;
}

TEST(an_asset_is_told_from_a_retuned_one_which_serves_only_if_it_is_missing) {
    const town_assets *own = assets_of_town();
    brunt_model *sedan = brunt_model_read("builtin:sedan", NULL, &last_error);
    brunt_vehicle *retuned = slippery_vehicle(sedan);
    brunt_proxy_def def = brunt_proxy_def_default();
    def.map_size = own->proxies[0]->map_size;
    brunt_proxy *its_proxy = brunt_vehicle_proxy(retuned, &def, &last_error);
    const brunt_vehicle *vehicles[] = {retuned, own->vehicle};
    const brunt_proxy *proxies[] = {own->proxies[1], its_proxy, own->proxies[0]}, *odd[] = {proxies[0], proxies[2]};
    town t, unbroken = town_make();
    saved s = saved_at(2);
    assert_done(restore_with(&t, s, vehicles, proxies, 2, true));
    town_run(&t, 2 * MID_CRASH);
    town_run(&unbroken, 2 * MID_CRASH);
    assert_int_equal(town_hash(&t), town_hash(&unbroken));
    town_free(&t);
    assert_false(restore_with(&t, s, vehicles, proxies, 1, true));
    assert_contains(last_error.message, "another vehicle");
    town_free(&t);
    assert_false(restore_with(&t, s, vehicles, odd, 1, false));
    assert_contains(last_error.message, "proxy is of another");
    town_free(&t);
    assert_done(restore_with(&t, s, vehicles, proxies, 1, false));
    town_run(&t, MID_CRASH);
    town_free(&t);
    town_free(&unbroken);
    brunt_proxy_destroy(its_proxy);
    brunt_vehicle_destroy(retuned);
    brunt_model_destroy(sedan);
    free(s.bytes);
}

TEST(other_room_for_contacts_or_another_weapons_tag_is_not_exact) {
    saved s = saved_at(MID_CRASH);
    town t = town_plan();
    t.physics_def.max_contacts /= 2;
    assert_refused(s, t, BRUNT_ERROR_PHYSICS, "bit for bit");
    t = town_plan();
    town_open(&t);
    brunt_weapon_destroy(t.weapon);
    t.weapon = brunt_weapon_create(brunt_standard_weapon("grenade"), 2, NULL, &last_error);
    assert_false(town_restore(&t, s.bytes, s.size, true));
    assert_contains(last_error.message, "another weapon");
    town_free(&t);
    free(s.bytes);
}

TEST(a_world_that_is_full_can_be_saved_before_its_new_debris_has_moved) {
    town t = town_plan();
    t.physics_def.max_bodies = 64;
    town_open(&t);
    town_found(&t);
    town_settle(&t);
    town_run(&t, 8);
    assert_true(brunt_world_get_stats(t.world)->bodies > 0);
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = assets_of_town()->blueprint;
    while (!brunt_physics_get_stats(t.physics)->refused_bodies) {
        def.pose.position.z -= 5;
        assert_done(brunt_world_add_structure(t.world, &def, &last_error).generation);
    }
    free(town_save(&t).bytes);
    town_free(&t);
}

static void assert_unsavable(town *t, const char *words) {
    brunt_state_def def = town_state_def(t);
    assert_false(brunt_world_save(t->world, &def, NULL, 0, &last_error));
    assert_contains(last_error.message, words);
}

// One function both writes and reads each thing, so what a save refuses, a load does too.
TEST(too_many_hands_and_a_flying_lane_with_no_shard_are_refused) {
    town t = town_make();
    town_run(&t, MID_CRASH);
    br_character *c = br_find_character(brunt_world_crowd(t.world, NULL, NULL), t.ids.character, NULL);
    c->holders = c->r->all;
    assert_unsavable(&t, "hold");
    c->holders = 0;
    br_spray *spray = brunt_world_wear(t.world, NULL, NULL)->sprays.at[0];
    uint32_t count = spray->shown.count;
    spray->lanes[(count - 1) / 4].pace[3] = 1;
    spray->shown.count -= count % 4 == 0;
    assert_unsavable(&t, "shard");
    town_free(&t);
}

// With its checksum made good, so that the reader itself meets the end.
TEST(one_that_is_cut_short_or_altered_is_refused_and_changes_nothing) {
    saved s = saved_at(MID_CRASH);
    s.bytes[s.size / 2] ^= 1;
    assert_refused(s, town_plan(), BRUNT_ERROR_FORMAT, "damaged");
    s.bytes[s.size / 2] ^= 1;
    s.bytes[8]++;
    assert_refused(s, town_plan(), BRUNT_ERROR_FORMAT, "Update Brunt");
    s.bytes[8]--;
    for (size_t size = s.size - 1; size > BODY_AT; size -= 1 + size / 24) {
        br_write_word(s.bytes + CHECKSUM_AT, br_checksum(s.bytes + BODY_AT, size - BODY_AT));
        assert_refused((saved){s.bytes, size}, town_plan(), BRUNT_ERROR_FORMAT, "damaged");
    }
    free(s.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_script_has_a_collapse_a_crash_and_a_stagger_at_once),
        cmocka_unit_test(a_restored_world_goes_on_as_one_that_never_stopped),
        cmocka_unit_test(one_moment_always_gives_the_same_bytes_on_any_threads),
        cmocka_unit_test(ids_stay_good_or_stale_and_new_ones_are_the_same),
        cmocka_unit_test(an_engine_that_stores_nothing_still_goes_on_from_the_same_place),
        cmocka_unit_test(its_heading_is_read_without_its_assets),
        cmocka_unit_test(a_save_names_what_it_lacks),
        cmocka_unit_test(a_restore_needs_a_new_physics_with_room_and_the_same_assets),
        cmocka_unit_test(an_asset_is_told_from_a_retuned_one_which_serves_only_if_it_is_missing),
        cmocka_unit_test(other_room_for_contacts_or_another_weapons_tag_is_not_exact),
        cmocka_unit_test(a_world_that_is_full_can_be_saved_before_its_new_debris_has_moved),
        cmocka_unit_test(too_many_hands_and_a_flying_lane_with_no_shard_are_refused),
        cmocka_unit_test(one_that_is_cut_short_or_altered_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
