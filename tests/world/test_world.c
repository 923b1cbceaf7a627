// Hits, stress, events and puppets in a live world.
#include "brunt/threads.h"
#include "support/hooks.h"
#include "world/yard.h"

static brunt_hit blast_at(br_vec position, double radius, float speed) {
    brunt_hit hit = hit_at(position, radius, 5e7);
    hit.kind = BRUNT_HIT_BLAST;
    hit.speed = speed;
    return hit;
}

TEST(a_hole_is_where_the_hit_was_in_a_structure_that_is_turned) {
    brunt_structure_def def = brunt_structure_def_default();
    def.pose = (brunt_pose){{10, 0, 0}, {0, sqrtf(0.5f), 0, sqrtf(0.5f)}};
    yard y = yard_make(standing_wall(300), (yard_def){.structure = &def});
    assert_int_equal(y.stats->engine_bodies, 1);
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position = (brunt_vec3){8, 2, -1};
    ray.travel.x = 4;
    brunt_cast_hit met;
    assert_true(brunt_physics_cast(y.physics, &ray, &met, NULL) && met.body.generation);
    yard_hit(&y, blast_at((br_vec){9.7, 2, -1}, 0.8, 15));
    yard_settle(&y, 10);
    assert_true(y.poses[piece_near(y.model, (br_vec){1, 2, 0})].position.x > 10.5);
    assert_near(y.poses[piece_near(y.model, (br_vec){-1, 2, 0})].position.y, 2, 0.3);
    assert_true(brunt_physics_cast(y.physics, &ray, &met, NULL) && !met.body.generation);
    ray.start.position.z = 1;
    assert_true(brunt_physics_cast(y.physics, &ray, &met, NULL) && met.body.generation);
    yard_free(&y);
}

TEST(what_breaks_off_keeps_the_velocity_that_it_had_there) {
    brunt_structure_def def = brunt_structure_def_default();
    def.velocity.x = 3;
    def.spin.y = 2;
    yard y = yard_make(cut_box((br_vec){-2, -0.1, -0.1}, (br_vec){2, 0.1, 0.1}, cut_into(8)),
                       (yard_def){.structure = &def, .height = 30});
    uint32_t tip = piece_near(y.model, (br_vec){2, 0, 0});
    yard_hit(&y, shattering());
    yard_step(&y);
    assert_int_equal(sections_in(&y), 8);
    assert_near(travel_of(&y, tip).x / STEP, 3, 0.15);
    assert_near(travel_of(&y, tip).z / STEP, -2 * brunt_fractured_piece(y.model, tip)->center.x, 0.15);
    yard_free(&y);
}

TEST(an_impulse_is_shared_by_what_it_frees) {
    yard y = yard_make(standing_wall(300), (yard_def){0});
    brunt_hit hit = hit_at((br_vec){0, 2, 0}, 0.5, 1e8);
    hit.impulse.z = 2000;
    yard_hit(&y, hit);
    yard_step(&y);
    double momentum = 0;
    for (uint32_t i = 0; i < y.model->piece_count; i++)
        momentum += brunt_fractured_piece(y.model, i)->mass * travel_of(&y, i).z / STEP;
    assert_true(momentum > 1200 && momentum < 2001);
    yard_free(&y);
}

static double roof_drop(bool stress, bool knocked) {
    brunt_structure_def def = brunt_structure_def_default();
    def.stress = stress;
    yard y = yard_make(roof_on_columns(), (yard_def){.structure = &def});
    for (int i = 0; i < 2 && knocked; i++)
        yard_hit(&y, blast_at((br_vec){3.5 * i, 1.6, -0.6}, 1.3, 15));
    yard_run(&y, 4);
    double drop = -travel_of(&y, piece_near(y.model, (br_vec){3.5, 3.3, 1.3})).y;
    yard_free(&y);
    return drop;
}

TEST(a_roof_falls_under_its_own_weight_when_its_columns_go) {
    assert_true(roof_drop(true, true) > 1.5);
    assert_true(roof_drop(true, false) == 0);
    assert_true(roof_drop(false, true) == 0);
}

TEST(a_damaged_roof_gives_way_under_what_is_laid_on_it) {
    for (int heavy = 0; heavy < 2; heavy++) {
        brunt_structure_def def = brunt_structure_def_default();
        def.fragility = 0;
        yard y = yard_make(roof_on_columns(), (yard_def){.structure = &def});
        yard_hit(&y, hit_at((br_vec){-4, 3.3, 1.5}, 0.5, 1e8));
        yard_run(&y, 0.5);
        brunt_body_id load = yard_body(&y, BRUNT_BODY_DYNAMIC, (brunt_vec3){0.4f, 0.3f, 0.4f}, heavy ? 40000 : 200,
                                       state_at(1.75f, 3.6f, 0));
        yard_run(&y, 3);
        assert_int_equal(state_of(&y, load).pose.position.y < 2.5, heavy);
        yard_free(&y);
    }
}

TEST(events_are_sorted_and_tell_place_material_and_energy) {
    brunt_structure_def def = brunt_structure_def_default();
    def.material = BRUNT_PRESET_BRICK;
    yard y = yard_make(standing_wall(200), (yard_def){.structure = &def});
    yard_hit(&y, blast_at((br_vec){0, 2, -0.3}, 0.8, 8));
    uint64_t counts[BRUNT_EVENT_KINDS] = {0};
    for (int step = 0; step < 400; step++) {
        yard_step(&y);
        for (uint32_t i = 0; i < brunt_world_event_count(y.world); i++) {
            const brunt_event *e = brunt_world_event(y.world, i);
            assert_true(i == 0 || brunt_world_event(y.world, i - 1)->kind <= e->kind);
            counts[e->kind]++;
            if (e->kind == BRUNT_EVENT_BLAST)
                continue;
            assert_true(e->material == BRUNT_PRESET_BRICK && e->actor.index == y.actor.index);
            assert_true((e->energy > 0) == (e->kind != BRUNT_EVENT_REST));
            assert_true(br_distance_squared(br_widen(e->position), br_widen(y.poses[e->piece].position)) < 4);
        }
    }
    assert_true(counts[BRUNT_EVENT_BREAK] > 10 && counts[BRUNT_EVENT_IMPACT] > 10 &&
                counts[BRUNT_EVENT_REST] >= sections_in(&y) - 1);
    assert_int_equal(counts[BRUNT_EVENT_BLAST], 1);
    assert_memory_equal(counts, y.stats->events, sizeof counts);
    assert_null(brunt_world_event(y.world, brunt_world_event_count(y.world)));
    yard_free(&y);
}

TEST(a_puppet_pushes_what_has_frozen_and_is_not_pushed_back) {
    yard y = yard_make(cut_box((br_vec){-0.3, 0, -0.3}, (br_vec){0.3, 0.6, 0.3}, cut_into(1)), (yard_def){0});
    yard_settle(&y, 2);
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = y.blueprint;
    brunt_actor_id puppet = brunt_world_add_puppet(y.world, &def, &last_error);
    brunt_pose pose = {{-2, 0.31f, 0}, BR_NO_TURN}, got;
    for (int step = 0; step <= 120; step++) {
        pose.position.x = -2 + 2 * STEP * (float)step;
        assert_done(brunt_world_pose_puppet(y.world, puppet, &pose, step == 0, &last_error));
        yard_step(&y);
        assert_true(step > 30 || br_length(travel_of(&y, 0)) < 0.02);
    }
    assert_true(travel_of(&y, 0).x > 2.5);
    assert_true(brunt_world_get_poses(y.world, puppet, &got, NULL) && got.position.x == pose.position.x);
    assert_false(brunt_world_pose_puppet(y.world, y.actor, &pose, false, &last_error));
    assert_contains(last_error.message, "is live");
    yard_free(&y);
}

static uint64_t collapse_hash(uint32_t threads, uint64_t seed, bool steps_itself) {
    brunt_thread_pool *pool = brunt_thread_pool_create(threads, NULL);
    brunt_world_def def = brunt_world_def_default();
    def.seed = seed;
    def.budget.bodies = 80;
    yard y = yard_make(standing_wall(300), (yard_def){&def, .tasks = brunt_thread_pool_tasks(pool)});
    yard_hit(&y, blast_at((br_vec){0, 1, -0.3}, 2, 6));
    for (int step = 0; step < 120; step++)
        assert_done(steps_itself ? brunt_world_begin_step(y.world, STEP, &last_error) &&
                                       brunt_physics_step(y.physics, STEP, &last_error) &&
                                       brunt_world_end_step(y.world, &last_error)
                                 : brunt_world_step(y.world, STEP, &last_error));
    uint64_t hash = brunt_world_hash(y.world);
    yard_free(&y);
    brunt_thread_pool_destroy(pool);
    return hash;
}

TEST(the_hash_follows_the_seed_and_not_the_threads) {
    uint64_t hash = collapse_hash(1, 1, false);
    assert_true(collapse_hash(2, 1, false) == hash && collapse_hash(3, 1, true) == hash &&
                collapse_hash(1, 2, false) != hash);
}

TEST(a_removed_actor_takes_its_bodies_along_and_its_id_goes_stale) {
    yard y = yard_make(standing_wall(100), (yard_def){0});
    yard_hit(&y, blast_at((br_vec){0, 2, -0.3}, 1, 8));
    yard_run(&y, 1);
    brunt_actor_id old = y.actor;
    assert_done(brunt_world_remove_actor(y.world, old, &last_error));
    assert_int_equal(y.stats->engine_bodies, 0);
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = y.blueprint;
    y.actor = brunt_world_add_structure(y.world, &def, &last_error);
    yard_run(&y, 0.1);
    assert_true(y.actor.index == old.index && sections_in(&y) == 1 &&
                y.stats->bodies + y.stats->debris + y.stats->frozen == 0);
    assert_false(brunt_world_get_poses(y.world, old, y.poses, &last_error));
    assert_contains(last_error.message, "stale");
    assert_false(brunt_world_step(y.world, 0, &last_error) || brunt_world_step(y.world, NAN, &last_error) ||
                 brunt_world_end_step(y.world, &last_error));
    yard_step(&y);
    yard_free(&y);
}

TEST(a_quiet_step_allocates_nothing) {
    test_heap heap = {0};
    brunt_world_def def = brunt_world_def_default();
    def.allocator = test_allocator(&heap);
    yard y = yard_make(standing_wall(100), (yard_def){&def});
    yard_hit(&y, blast_at((br_vec){0, 2, -0.3}, 1, 8));
    yard_settle(&y, 10);
    size_t calls = heap.calls;
    yard_run(&y, 1);
    assert_int_equal(heap.calls, calls);
    yard_free(&y);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(each_allocation_can_fail) {
    yard y = yard_make(standing_wall(12), (yard_def){0});
    assert_done(brunt_world_remove_actor(y.world, y.actor, &last_error));
    brunt_structure_def wall = brunt_structure_def_default();
    wall.blueprint = y.blueprint;
    brunt_hit hit = blast_at((br_vec){0, 2.5, -0.3}, 1.5, 8);
    bool done = false;
    for (size_t failing = 1; !done; failing++) {
        test_heap heap = {.fail_at = failing};
        brunt_world_def def = brunt_world_def_default();
        def.allocator = test_allocator(&heap);
        brunt_world *world = brunt_world_create(y.physics, &def, &last_error);
        done = world && brunt_world_add_structure(world, &wall, &last_error).generation &&
               brunt_world_hit(world, &hit, &last_error);
        for (int step = 0; step < 3; step++)
            done = done && brunt_world_step(world, STEP, &last_error);
        assert_int_equal(last_error.code, done ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_world_destroy(world);
        assert_int_equal(heap.live_bytes, 0);
    }
    yard_free(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_is_where_the_hit_was_in_a_structure_that_is_turned),
        cmocka_unit_test(what_breaks_off_keeps_the_velocity_that_it_had_there),
        cmocka_unit_test(an_impulse_is_shared_by_what_it_frees),
        cmocka_unit_test(a_roof_falls_under_its_own_weight_when_its_columns_go),
        cmocka_unit_test(a_damaged_roof_gives_way_under_what_is_laid_on_it),
        cmocka_unit_test(events_are_sorted_and_tell_place_material_and_energy),
        cmocka_unit_test(a_puppet_pushes_what_has_frozen_and_is_not_pushed_back),
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_threads),
        cmocka_unit_test(a_removed_actor_takes_its_bodies_along_and_its_id_goes_stale),
        cmocka_unit_test(a_quiet_step_allocates_nothing),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
