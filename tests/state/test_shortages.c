// A whole world that runs short of memory, of bodies or of ground.
#include "town.h"

#include "support/hooks.h"

#include <stdlib.h>

enum { STEPS = 24 };

typedef struct outcome {
    uint64_t hash;
    size_t calls;
    uint32_t refusals, shortages;
} outcome;

static town on_heap(test_heap *heap) {
    town t = town_plan();
    t.physics_def.allocator = test_allocator(heap);
    town_open(&t);
    return t;
}

static outcome live_with(test_heap heap) {
    town t = on_heap(&heap);
    town_found(&t);
    town_settle(&t);
    town_run(&t, STEPS);
    outcome o = {town_hash(&t), heap.calls, t.refusals, brunt_physics_get_stats(t.physics)->shortages};
    town_free(&t);
    assert_int_equal(heap.live_bytes, 0);
    return o;
}

// BRUNT_EVERY_ALLOCATION in the environment tries them all, which is too slow under the sanitizers. Otherwise it tries
// a spread.
static size_t stride_for(size_t calls) {
    return getenv("BRUNT_EVERY_ALLOCATION") ? 1 : (calls / 60) | 1;
}

TEST(each_allocation_may_fail_and_the_world_goes_on) {
    outcome sound = live_with((test_heap){0});
    uint32_t refusals = 0, shortages = 0;
    for (size_t call = 1; call <= sound.calls; call += stride_for(sound.calls)) {
        outcome o = live_with((test_heap){.fail_at = call});
        assert_int_equal(o.refusals + o.shortages, 1);
        assert_true(o.refusals || o.hash == sound.hash);
        refusals += o.refusals;
        shortages += o.shortages;
    }
    assert_true(refusals && shortages);
}

static bool is_starved;

static void *starving(void *user, size_t bytes) {
    return is_starved ? NULL : test_allocator(user).allocate(user, bytes);
}

// Returns whether it got through a crash with no memory but its reserve.
static bool survives_on(size_t reserve) {
    test_heap heap = {0};
    town t = town_plan();
    t.physics_def.allocator = test_allocator(&heap);
    t.physics_def.allocator.allocate = starving;
    t.physics_def.reserve = reserve;
    town_open(&t);
    town_found(&t);
    town_settle(&t);
    town_run(&t, 5);
    bool well = is_starved = true;
    for (int i = 0; well && i < TOWN_STEPS; i++)
        well = brunt_world_step(t.world, STEP, &last_error);
    is_starved = false;
    assert_true(well || (last_error.code == BRUNT_ERROR_MEMORY && !brunt_world_step(t.world, STEP, NULL)));
    town_free(&t);
    assert_int_equal(heap.live_bytes, 0);
    return well;
}

TEST(steps_need_no_allocator_until_the_reserve_is_spent) {
    assert_true(survives_on(brunt_physics_def_default().reserve));
    for (size_t reserve = 0; reserve < 200000; reserve = 3 * reserve + 100)
        assert_false(survives_on(reserve));
}

TEST(each_allocation_of_a_save_or_a_restore_may_fail) {
    test_heap heap = {0};
    town t = on_heap(&heap);
    town_found(&t);
    town_settle(&t);
    town_run(&t, STEPS);
    saved s = town_save(&t);
    brunt_state_def def = town_state_def(&t);
    for (size_t call = 1; heap.fail_at = heap.calls + call, !brunt_world_save(t.world, &def, NULL, 0, &last_error);
         call++)
        assert_int_equal(last_error.code, BRUNT_ERROR_MEMORY);
    heap.fail_at = 0;
    town_step(&t);
    town_free(&t);
    bool restored = false;
    for (size_t call = 1; !restored; call += stride_for(1000)) {
        t = on_heap(&heap);
        heap.fail_at = heap.calls + call;
        restored = town_restore(&t, s.bytes, s.size, true);
        assert_true(restored ? heap.calls < heap.fail_at : last_error.code == BRUNT_ERROR_MEMORY);
        heap.fail_at = 0;
        town_free(&t);
        assert_int_equal(heap.live_bytes, 0);
    }
    free(s.bytes);
}

TEST(a_full_physics_degrades_and_says_so) {
    town t = town_make();
    uint32_t at_start = brunt_physics_get_stats(t.physics)->bodies;
    town_free(&t);
    for (uint32_t spare = 0; spare < 20; spare += 6) {
        t = town_plan();
        t.physics_def.max_bodies = at_start + spare;
        town_open(&t);
        town_found(&t);
        town_settle(&t);
        town_run(&t, TOWN_STEPS);
        const uint64_t *events = brunt_world_get_stats(t.world)->events;
        assert_true(brunt_physics_get_stats(t.physics)->refused_bodies > 0);
        assert_true(events[BRUNT_EVENT_BREAK] && events[BRUNT_EVENT_CRUMPLE] && events[BRUNT_EVENT_WOUND]);
        free(town_save(&t).bytes);
        town_free(&t);
    }
}

TEST(what_falls_for_ever_is_stopped_and_the_world_goes_on) {
    const brunt_vec3 far_down = {0, 20 - 0.9f * BRUNT_PHYSICS_RANGE, 0};
    town t = town_plan();
    town_open(&t);
    town_found(&t);
    town_add_wall(&t, far_down);
    brunt_actor_id car = town_add_car(&t, far_down, 0), character = town_add_character(&t, far_down);
    brunt_play_def limp = brunt_play_def_make(BRUNT_PLAY_LIMP);
    assert_done(brunt_character_play(brunt_world_crowd(t.world, NULL, NULL), character, &limp, &last_error));
    town_hit(&t, hit_at(br_widen(far_down), 10, 1e9));
    for (int i = 0; i < 3000; i++)
        assert_done(brunt_world_step(t.world, 0.1f, &last_error));
    assert_int_equal(brunt_world_get_stats(t.world)->bodies + brunt_world_get_stats(t.world)->debris, 0);
    assert_true(brunt_car_get_status(brunt_world_traffic(t.world, NULL, NULL), car)->pose->body.position.y >
                far_down.y - 1000);
    assert_true(brunt_character_get_status(brunt_world_crowd(t.world, NULL, NULL), character)->pose->position.y >
                far_down.y - 1000);
    town_free(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail_and_the_world_goes_on),
        cmocka_unit_test(steps_need_no_allocator_until_the_reserve_is_spent),
        cmocka_unit_test(each_allocation_of_a_save_or_a_restore_may_fail),
        cmocka_unit_test(a_full_physics_degrades_and_says_so),
        cmocka_unit_test(what_falls_for_ever_is_stopped_and_the_world_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
