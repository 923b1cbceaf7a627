#include "conformance.h"

#include "base/random.h"
#include "brunt/threads.h"
#include "support/hooks.h"

enum { HEAP = 300 };

static brunt_physics *world_from(brunt_physics_def def) {
    brunt_physics *world = brunt_physics_create(tested_backend, &def, &last_error);
    must(world);
    return world;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = hash * 1000003 + ((const unsigned char *)bytes)[i];
    return hash;
}

static void add_heap(brunt_physics *world, brunt_body_id bodies[HEAP]) {
    br_random random = {7};
    add_ground(world);
    brunt_body_def def = body_of(add_box(world, 0.5f, 0.3f, 0.4f), BRUNT_BODY_DYNAMIC);
    for (int i = 0; i < HEAP; i++) {
        int row = i / 7 % 7, level = i / 49;
        brunt_pose pose = pose_at((float)(i % 7), 0.6f + 0.8f * level, 0.9f * row);
        pose.rotation = turn_about(br_random_direction(&random), 0.4);
        bodies[i] = add_body(world, def, pose);
    }
}

// Hashes all that can be seen of a tumbling heap, some of it jointed, from which bodies are taken as it falls.
static uint64_t hash_of_heap(brunt_tasks tasks) {
    brunt_physics_def def = brunt_physics_def_default();
    def.tasks = tasks;
    brunt_physics *world = world_from(def);
    brunt_body_id bodies[HEAP];
    add_heap(world, bodies);
    brunt_joint_def joint = brunt_joint_def_default();
    for (int i = 0; i < 3; i++)
        joint.slide[i] = joint.turn[i] = (brunt_joint_axis){-1, 1};
    for (int i = 0; i < 40; i += 2) {
        joint.bodies[0] = bodies[i];
        joint.bodies[1] = bodies[i + 1];
        must(brunt_physics_add_joint(world, &joint, &last_error).generation);
    }
    uint64_t hash = 0;
    for (int step = 0; step < 40; step++) {
        must(brunt_physics_step(world, 1.0f / 60, &last_error));
        uint64_t last_pair = 0;
        for (uint32_t i = 0; i < brunt_physics_contact_count(world); i++) {
            const brunt_contact *contact = brunt_physics_contact(world, i);
            uint64_t pair = (uint64_t)contact->bodies[0].index << 32 | contact->bodies[1].index;
            assert_true(contact->bodies[0].index < contact->bodies[1].index && pair >= last_pair);
            last_pair = pair;
            hash = hash_bytes(hash, contact, sizeof *contact);
        }
        must(brunt_physics_remove_body(world, bodies[step], &last_error));
    }
    assert_true(brunt_physics_contact_count(world) > HEAP);
    for (int i = 40; i < HEAP; i++) {
        brunt_pose pose = state_of(world, bodies[i]).pose;
        hash = hash_bytes(hash, &pose, sizeof pose);
    }
    brunt_physics_destroy(world);
    return hash;
}

TEST(results_are_the_same_on_any_number_of_threads) {
    uint64_t alone = hash_of_heap((brunt_tasks){0});
    assert_int_equal(hash_of_heap(test_backward_tasks()), alone);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        brunt_thread_pool *pool = brunt_thread_pool_create(threads, &last_error);
        must(pool);
        assert_int_equal(hash_of_heap(brunt_thread_pool_tasks(pool)), alone);
        brunt_thread_pool_destroy(pool);
    }
}

TEST(too_many_contacts_fail_the_step_and_not_the_world) {
    brunt_physics_def def = brunt_physics_def_default();
    def.max_contacts = 20;
    brunt_physics *world = world_from(def);
    brunt_body_id bodies[HEAP];
    add_heap(world, bodies);
    assert_false(brunt_physics_step(world, STEP, &last_error));
    assert_int_equal(last_error.code, BRUNT_ERROR_PHYSICS);
    assert_int_equal(brunt_physics_contact_count(world), 0);
    for (int i = 1; i < HEAP; i++)
        must(brunt_physics_remove_body(world, bodies[i], &last_error));
    run_for(world, 1);
    assert_true(state_of(world, bodies[0]).pose.position.y > 0.25);
    brunt_physics_destroy(world);
}

// More reuse than an engine's own id can count, and more insertions than its broad phase holds, with no step between.
TEST(a_full_world_survives_endless_churn) {
    enum { ROOM = 1500 };
    brunt_physics_def def = brunt_physics_def_default();
    def.max_bodies = ROOM;
    brunt_physics *world = world_from(def);
    brunt_body_def ball = body_of(add_sphere(world, 0.4f), BRUNT_BODY_DYNAMIC);
    static brunt_body_id bodies[ROOM];
    for (int i = 0; i < ROOM; i++)
        bodies[i] = add_body(world, ball, pose_at((float)i, 0, 0));
    brunt_body_state spare = {pose_at(0, 9, 0)};
    assert_int_equal(brunt_physics_add_body(world, &ball, &spare, &last_error).generation, 0);
    assert_int_equal(last_error.code, BRUNT_ERROR_PHYSICS);
    brunt_body_id stale = bodies[0];
    for (int i = 0; i < 10000; i++) {
        must(brunt_physics_remove_body(world, bodies[0], &last_error));
        bodies[0] = add_body(world, ball, pose_at(0, (float)i, 0));
        assert_false(brunt_physics_get_state(world, stale, &spare, &last_error));
        ball.kind = ball.kind == BRUNT_BODY_STATIC ? BRUNT_BODY_DYNAMIC : BRUNT_BODY_STATIC;
        must(brunt_physics_change_body(world, bodies[1 + i % (ROOM - 1)], &ball, &last_error));
    }
    run_for(world, STEP);
    assert_near(state_of(world, bodies[0]).pose.position.y, 9999, 0.01);
    brunt_physics_destroy(world);
}

// An engine may take or refuse each of these. It may not crash on them, or answer with a NaN.
TEST(awkward_hulls_are_refused_or_simulated) {
    brunt_physics *world = new_world(GRAVITY);
    add_ground(world);
    br_random random = {3};
    brunt_body_id bodies[100];
    int count = 0;
    for (int trial = 0; trial < 100; trial++) {
        brunt_vec3 points[BRUNT_MAX_SHAPE_POINTS];
        br_vec size = {pow(10, -(trial % 3)), pow(10, -(trial % 5)), pow(10, -(trial % 4))};
        brunt_shape_def def = brunt_shape_def_default();
        def.kind = BRUNT_SHAPE_HULL;
        def.points = points;
        def.count = trial % 7 ? 4u + trial % 9 : BRUNT_MAX_SHAPE_POINTS;
        for (uint32_t i = 0; i < def.count; i++) {
            br_vec v = br_random_direction(&random);
            points[i] = i % 5 == 4 ? points[0] : br_narrow((br_vec){v.x * size.x, v.y * size.y, v.z * size.z});
        }
        brunt_shape_id shape = brunt_physics_add_shape(world, &def, &last_error);
        assert_true(shape.generation || (last_error.code != BRUNT_OK && last_error.message[0]));
        if (shape.generation)
            bodies[count++] = add_body(world, body_of(shape, BRUNT_BODY_DYNAMIC), pose_at(0.9f * trial - 45, 1, 0));
    }
    assert_true(count > 50);
    run_for(world, 1);
    for (int i = 0; i < count; i++)
        assert_true(br_is_finite(br_widen(state_of(world, bodies[i]).pose.position)));
    brunt_physics_destroy(world);
}

TEST(two_worlds_do_not_affect_each_other) {
    brunt_physics *first = new_world(GRAVITY), *second = new_world(GRAVITY);
    add_ground(first);
    brunt_body_id ball = add_body(second, body_of(add_sphere(second, 0.5f), BRUNT_BODY_DYNAMIC), pose_at(0, 1, 0));
    run_for(first, 0.5);
    run_for(second, 0.5);
    brunt_physics_destroy(first);
    run_for(second, 0.5);
    assert_near(state_of(second, ball).pose.position.y, 1 - GRAVITY / 2, 0.05);
    brunt_physics_destroy(second);
}

int conformance_world(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_the_same_on_any_number_of_threads),
        cmocka_unit_test(too_many_contacts_fail_the_step_and_not_the_world),
        cmocka_unit_test(a_full_world_survives_endless_churn),
        cmocka_unit_test(awkward_hulls_are_refused_or_simulated),
        cmocka_unit_test(two_worlds_do_not_affect_each_other),
    };
    return cmocka_run_group_tests_name("worlds", tests, NULL, NULL);
}
