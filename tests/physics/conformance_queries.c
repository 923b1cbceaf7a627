#include "conformance.h"

static brunt_cast_def downwards_from(float x, float y, float z) {
    brunt_cast_def def = brunt_cast_def_default();
    def.start = pose_at(x, y, z);
    def.travel.y = -10;
    return def;
}

static brunt_cast_hit cast(brunt_physics *world, brunt_cast_def def) {
    brunt_cast_hit hit;
    must(brunt_physics_cast(world, &def, &hit, &last_error));
    return hit;
}

TEST(a_ray_finds_the_nearest_body_that_it_may_see) {
    brunt_physics *world = new_world(0);
    brunt_body_id ground = add_ground(world);
    brunt_body_def def = body_of(add_sphere(world, 1), BRUNT_BODY_DYNAMIC);
    def.layers = 1u << 30;
    brunt_body_id ball = add_body(world, def, pose_at(0, 2, 0));
    brunt_cast_def ray = downwards_from(0.6f, 5, 0);
    brunt_cast_hit hit = cast(world, ray);
    assert_true(same_body(hit.body, ball));
    assert_near(hit.fraction, 0.22, 1e-4);
    assert_vec(hit.point, 0.6, 2.8, 0, 1e-3);
    assert_vec(hit.normal, 0.6, 0.8, 0, 1e-3);
    ray.skip = ball;
    assert_true(same_body(cast(world, ray).body, ground));
    ray.mask = def.layers;
    hit = cast(world, ray);
    assert_int_equal(hit.body.generation, 0);
    assert_near(hit.fraction, 1, 0);

    hit = cast(world, downwards_from(0, 2, 0));
    assert_true(same_body(hit.body, ball) && hit.fraction == 0);
    assert_near(br_length(br_widen(hit.normal)), 1, 1e-4);
    must(brunt_physics_set_state(world, ball, &(brunt_body_state){pose_at(20, 2, 0)}, &last_error));
    assert_true(same_body(cast(world, downwards_from(20, 5, 0)).body, ball));
    brunt_physics_destroy(world);
}

TEST(casts_name_the_child_or_triangle) {
    brunt_physics *world = new_world(0);
    add_body(world, body_of(add_floor_mesh(world), BRUNT_BODY_STATIC), pose_at(0, 0, 0));
    brunt_body_def def = body_of(add_three_boxes(world), BRUNT_BODY_DYNAMIC);
    def.center.x = 1;
    add_body(world, def, pose_at(0, 2, 0));
    const brunt_shape_id probes[] = {{0}, add_sphere(world, 0.1f)};
    for (int i = 0; i < 2; i++) {
        const float places[5][3] = {{-2, 0, 0}, {0, 0, 1}, {2, 0, 2}, {5, -5, 0}, {-5, 5, 1}};
        for (int k = 0; k < 5; k++) {
            brunt_cast_def query = downwards_from(places[k][0], 5, places[k][1]);
            query.shape = probes[i];
            brunt_cast_hit hit = cast(world, query);
            assert_int_equal(hit.part, (int)places[k][2]);
            assert_vec(hit.point, places[k][0], k < 3 ? 2.5 : 0, places[k][1], 0.005);
            assert_vec(hit.normal, 0, 1, 0, 0.01);
        }
    }
    brunt_cast_def from_behind = downwards_from(5, -5, 0);
    from_behind.travel.y = 10;
    assert_int_equal(cast(world, from_behind).body.generation, 0);
    brunt_physics_destroy(world);
}

TEST(a_cast_shape_is_turned_and_placed_by_its_own_origin) {
    brunt_physics *world = new_world(0);
    brunt_body_id ground = add_ground(world);
    const brunt_vec3 spike[] = {{0, -1, -1}, {0, 1, -1}, {0, 0, 1}, {3, 0, 0}};
    brunt_cast_def query = downwards_from(1, 5, 2);
    query.shape = add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_HULL, .count = 4, .points = spike});
    query.start.rotation = turn_about((br_vec){0, 0, 1}, -BR_PI / 2);
    brunt_cast_hit hit = cast(world, query);
    assert_near(hit.fraction, 0.2, 1e-3);
    assert_vec(hit.point, 1, 0, 2, 0.01);
    query.start.position.y = 2;
    for (int way = -1; way <= 1; way++) {
        query.travel.y = (float)way;
        hit = cast(world, query);
        assert_true(same_body(hit.body, ground) && hit.fraction == 0);
    }
    brunt_physics_destroy(world);
}

TEST(a_tie_goes_to_the_lowest_index) {
    brunt_physics *world = new_world(0);
    brunt_shape_id box = add_box(world, 1, 1, 1);
    brunt_body_id first = add_body(world, body_of(box, BRUNT_BODY_KINEMATIC), pose_at(0, 0, 0));
    for (int i = 0; i < 20; i++)
        add_body(world, body_of(box, BRUNT_BODY_STATIC), pose_at(0, 0, 0));
    assert_true(same_body(cast(world, downwards_from(0, 5, 0)).body, first));
    brunt_physics_destroy(world);
}

TEST(a_contact_gives_place_normal_part_and_closing_speed) {
    brunt_physics *world = new_world(0);
    brunt_body_id ball = add_body(world, body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC), pose_at(2, 1.2f, 0));
    brunt_body_id boxes = add_body(world, body_of(add_three_boxes(world), BRUNT_BODY_STATIC), pose_at(0, 0, 0));
    set_motion(world, ball, (brunt_vec3){0, -3, 0}, (brunt_vec3){0});
    for (int step = 0; step < 20 && !brunt_physics_contact_count(world); step++)
        run_for(world, STEP);
    assert_int_equal(brunt_physics_contact_count(world), 1);
    const brunt_contact *contact = brunt_physics_contact(world, 0);
    assert_true(same_body(contact->bodies[0], ball) && same_body(contact->bodies[1], boxes));
    assert_true(contact->parts[0] == 0 && contact->parts[1] == 2);
    assert_vec(contact->point, 2, 0.5, 0, 0.03);
    assert_vec(contact->normal, 0, -1, 0, 1e-3);
    assert_near(contact->depth, 0, 0.03);
    assert_near(contact->speed, 3, 0.01);
    assert_null(brunt_physics_contact(world, 1));
    set_motion(world, ball, (brunt_vec3){0, 3, 0}, (brunt_vec3){0});
    run_for(world, 0.2);
    assert_int_equal(brunt_physics_contact_count(world), 0);
    brunt_physics_destroy(world);
}

TEST(resting_contacts_come_every_step_until_sleep) {
    brunt_physics *world = new_world(GRAVITY);
    add_ground(world);
    add_body(world, body_of(add_box(world, 0.5f, 0.5f, 0.5f), BRUNT_BODY_DYNAMIC), pose_at(3, 0.5f, 0));
    for (int step = 0; step < 10; step++) {
        run_for(world, STEP);
        assert_int_equal(brunt_physics_contact_count(world), 1);
        assert_vec(brunt_physics_contact(world, 0)->point, 3, 0, 0, 0.02);
    }
    run_for(world, 3);
    assert_int_equal(brunt_physics_contact_count(world), 0);
    brunt_physics_destroy(world);
}

int conformance_queries(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_finds_the_nearest_body_that_it_may_see),
        cmocka_unit_test(casts_name_the_child_or_triangle),
        cmocka_unit_test(a_cast_shape_is_turned_and_placed_by_its_own_origin),
        cmocka_unit_test(a_tie_goes_to_the_lowest_index),
        cmocka_unit_test(a_contact_gives_place_normal_part_and_closing_speed),
        cmocka_unit_test(resting_contacts_come_every_step_until_sleep),
    };
    return cmocka_run_group_tests_name("casts and contacts", tests, NULL, NULL);
}
