#include "conformance.h"

static const brunt_vec3 zero = {0};

static double height_of(brunt_physics *world, brunt_body_id body) {
    return state_of(world, body).pose.position.y;
}

TEST(bodies_fall_by_their_gravity_scale) {
    brunt_physics *world = new_world(GRAVITY);
    brunt_body_def def = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    brunt_body_id plain = add_body(world, def, pose_at(0, 0, 0));
    def.gravity_scale = -0.5f;
    brunt_body_id rising = add_body(world, def, pose_at(5, 0, 0));
    run_for(world, 1);
    assert_vec(state_of(world, plain).velocity, 0, -GRAVITY, 0, 1e-3);
    assert_near(height_of(world, plain), -GRAVITY / 2, 0.05);
    assert_vec(state_of(world, rising).velocity, 0, GRAVITY / 2, 0, 1e-3);
    brunt_physics_destroy(world);
}

TEST(every_shape_rests_at_its_own_height_on_a_box_and_on_a_mesh) {
    for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
        brunt_physics *world = new_world(GRAVITY);
        if (on_mesh)
            add_body(world, body_of(add_floor_mesh(world), BRUNT_BODY_STATIC), pose_at(0, 0, 0));
        else
            add_ground(world);
        const brunt_vec3 pyramid[] = {{-1, -0.6f, -1}, {1, -0.6f, -1}, {1, -0.6f, 1}, {-1, -0.6f, 1}, {0, 1, 0}};
        const brunt_shape_id shapes[] = {
            add_sphere(world, 0.3f), add_box(world, 1, 0.4f, 1), add_three_boxes(world),
            add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_HULL, .count = 5, .points = pyramid}),
            add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_CAPSULE, .radius = 0.5f, .half_size.y = 0.2f})};
        brunt_body_id bodies[5];
        for (int i = 0; i < 5; i++) {
            brunt_body_def def = body_of(shapes[i], BRUNT_BODY_DYNAMIC);
            def.center.y = i == 4 ? -0.5f : 0; // Weighted, so that the capsule stays upright.
            bodies[i] = add_body(world, def, pose_at(0, 1, 3.0f * i - 6));
            must(brunt_physics_remove_shape(world, shapes[i], &last_error));
        }
        run_for(world, 3);
        for (int i = 0; i < 5; i++) {
            assert_vec(state_of(world, bodies[i]).pose.position, 0, 0.3 + 0.1 * i, 3 * i - 6, 0.02);
            assert_false(state_of(world, bodies[i]).awake);
        }
        brunt_physics_destroy(world);
    }
}

// The tiny one has less inertia than some engines take seriously.
TEST(impulses_obey_the_given_mass_and_inertia) {
    brunt_physics *world = new_world(0);
    const float scales[] = {1, 1e-8f, 1e6f};
    for (int i = 0; i < 3; i++) {
        float k = scales[i], inertia[9] = {3 * k, k, 0, k, 2 * k, 0, 0, 0, 4 * k};
        brunt_body_def def = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
        def.mass = 5 * k;
        memcpy(def.inertia, inertia, sizeof inertia);
        brunt_body_id body = add_body(world, def, pose_at(5.0f * i, 0, 0));
        must(brunt_physics_push(world, body, (brunt_vec3){10 * k, 0, 0}, (brunt_vec3){5 * k, 5 * k, 12 * k}, NULL));
        assert_vec(state_of(world, body).velocity, 2, 0, 0, 1e-4);
        assert_vec(state_of(world, body).spin, 1, 2, 3, 1e-3);
    }
    brunt_body_def ball = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    ball.mass = 10;
    brunt_body_id own_inertia = add_body(world, ball, pose_at(0, 5, 0));
    must(brunt_physics_push(world, own_inertia, zero, (brunt_vec3){0, 2, 0}, &last_error));
    assert_vec(state_of(world, own_inertia).spin, 0, 2 / (0.4 * 10 * 0.25), 0, 1e-3);
    brunt_physics_destroy(world);
}

TEST(a_body_spins_about_its_center_even_when_that_moves) {
    brunt_physics *world = new_world(0);
    brunt_body_def def = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    def.center.x = 1;
    brunt_body_id body = add_body(world, def, pose_at(0, 0, 0));
    set_motion(world, body, zero, (brunt_vec3){0, 0, BR_PI});
    run_for(world, 1);
    assert_vec(state_of(world, body).pose.position, 2, 0, 0, 0.01);
    def.center.x = 0;
    def.shape = (brunt_shape_id){0};
    must(brunt_physics_change_body(world, body, &def, &last_error));
    assert_vec(state_of(world, body).pose.position, 2, 0, 0, 0.01);
    assert_vec(state_of(world, body).velocity, 0, BR_PI, 0, 0.02);
    brunt_physics_destroy(world);
}

TEST(friction_restitution_and_damping_have_their_textbook_effects) {
    brunt_physics *world = new_world(GRAVITY);
    add_ground(world);
    brunt_body_def slider = body_of(add_box(world, 1, 0.2f, 1), BRUNT_BODY_DYNAMIC);
    slider.friction = 0.15f; // With the ground's 0.6, that makes 0.3.
    brunt_body_id sliding = add_body(world, slider, pose_at(0, 0.2f, 0));
    set_motion(world, sliding, (brunt_vec3){2, 0, 0}, zero);
    brunt_body_def ball = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    ball.restitution = 0.5f;
    ball.gravity_scale = 0;
    brunt_body_id bouncing = add_body(world, ball, pose_at(0, 1, 5));
    set_motion(world, bouncing, (brunt_vec3){0, -6, 0}, zero);
    ball.linear_damping = 1;
    ball.angular_damping = 2;
    brunt_body_id damped = add_body(world, ball, pose_at(0, 5, 10));
    set_motion(world, damped, (brunt_vec3){3, 0, 0}, (brunt_vec3){0, 5, 0});
    run_for(world, 1);
    assert_near(state_of(world, sliding).pose.position.x, 4 / (2 * 0.3 * GRAVITY), 0.04);
    assert_vec(state_of(world, bouncing).velocity, 0, 3, 0, 0.1);
    assert_vec(state_of(world, damped).velocity, 3 * exp(-1), 0, 0, 0.02);
    assert_vec(state_of(world, damped).spin, 0, 5 * exp(-2), 0, 0.02);
    brunt_physics_destroy(world);
}

TEST(a_kinematic_body_lifts_any_load) {
    brunt_physics *world = new_world(GRAVITY);
    brunt_body_id lift = add_body(world, body_of(add_box(world, 2, 0.5f, 2), BRUNT_BODY_KINEMATIC), pose_at(0, 0, 0));
    brunt_body_def crate = body_of(add_box(world, 0.5f, 0.5f, 0.5f), BRUNT_BODY_DYNAMIC);
    crate.mass = 1e5f;
    brunt_body_id load = add_body(world, crate, pose_at(0, 1, 0));
    set_motion(world, lift, (brunt_vec3){0, 1, 0}, zero);
    must(brunt_physics_push(world, lift, (brunt_vec3){100, 0, 0}, zero, &last_error));
    run_for(world, 2);
    assert_vec(state_of(world, lift).pose.position, 0, 2, 0, 1e-3);
    assert_near(height_of(world, load), 3, 0.02);
    brunt_physics_destroy(world);
}

TEST(a_body_changes_kind_and_shape_in_place) {
    brunt_physics *world = new_world(GRAVITY);
    add_ground(world);
    brunt_body_def def = body_of(add_sphere(world, 0.5f), BRUNT_BODY_STATIC);
    brunt_body_id body = add_body(world, def, pose_at(0, 3, 0));
    set_motion(world, body, (brunt_vec3){1, 0, 0}, zero);
    run_for(world, 0.2);
    assert_vec(state_of(world, body).pose.position, 0, 3, 0, 0);
    assert_false(state_of(world, body).awake);
    def.kind = BRUNT_BODY_DYNAMIC;
    must(brunt_physics_change_body(world, body, &def, &last_error));
    run_for(world, 0.5);
    def.kind = BRUNT_BODY_STATIC;
    must(brunt_physics_change_body(world, body, &def, &last_error));
    run_for(world, 0.5);
    assert_near(height_of(world, body), 3 - GRAVITY / 8, 0.03);
    assert_vec(state_of(world, body).velocity, 0, 0, 0, 0);
    def = body_of(add_box(world, 1, 1, 1), BRUNT_BODY_DYNAMIC);
    must(brunt_physics_change_body(world, body, &def, &last_error));
    run_for(world, 1.5);
    assert_near(height_of(world, body), 1, 0.02);
    brunt_physics_destroy(world);
}

TEST(masks_must_agree_both_ways_on_all_32_layers) {
    brunt_physics *world = new_world(GRAVITY);
    brunt_body_def floor = body_of(add_box(world, 50, 1, 50), BRUNT_BODY_STATIC);
    floor.layers = 1u << 31;
    floor.mask = 1u << 20;
    add_body(world, floor, pose_at(0, -1, 0));
    brunt_body_def ball = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    brunt_body_id bodies[4];
    for (int i = 0; i < 4; i++) {
        ball.layers = i & 1 ? floor.mask : ~floor.mask;
        ball.mask = i & 2 ? floor.layers : ~floor.layers;
        bodies[i] = add_body(world, ball, pose_at(3.0f * i, 0.5f, 0));
    }
    run_for(world, 1);
    for (int i = 0; i < 4; i++)
        assert_true((height_of(world, bodies[i]) > 0) == (i == 3));
    ball.mask = 0;
    must(brunt_physics_change_body(world, bodies[3], &ball, &last_error));
    run_for(world, 2);
    assert_true(height_of(world, bodies[3]) < -15);
    brunt_physics_destroy(world);
}

TEST(an_ignored_pair_overlaps_until_it_is_heeded_again) {
    brunt_physics *world = new_world(0);
    brunt_body_def ball = body_of(add_sphere(world, 0.5f), BRUNT_BODY_DYNAMIC);
    brunt_body_id a = add_body(world, ball, pose_at(0, 0, 0)), b = add_body(world, ball, pose_at(0.4f, 0, 0));
    must(brunt_physics_ignore_pair(world, a, b, true, &last_error));
    must(brunt_physics_ignore_pair(world, b, a, true, &last_error));
    run_for(world, 1);
    assert_vec(state_of(world, b).pose.position, 0.4, 0, 0, 1e-6);
    must(brunt_physics_ignore_pair(world, b, a, false, &last_error));
    run_for(world, 0.05);
    double gap = state_of(world, b).pose.position.x - state_of(world, a).pose.position.x;
    assert_near(gap, 0.4 + 0.05 * brunt_physics_def_default().push_out, 0.1);
    run_for(world, 1);
    assert_vec(state_of(world, b).pose.position, 0.7, 0, 0, 0.02); // Pushed out, and not thrown.

    must(brunt_physics_ignore_pair(world, a, b, true, &last_error));
    must(brunt_physics_remove_body(world, b, &last_error));
    add_body(world, ball, pose_at(0, 0, 0));
    run_for(world, STEP);
    assert_int_equal(brunt_physics_contact_count(world), 1);
    brunt_physics_destroy(world);
}

TEST(a_continuous_bullet_stops_at_a_thin_wall) {
    brunt_physics *world = new_world(0);
    add_body(world, body_of(add_box(world, 0.01f, 5, 5), BRUNT_BODY_STATIC), pose_at(10, 0, 0));
    brunt_body_def def = body_of(add_sphere(world, 0.02f), BRUNT_BODY_DYNAMIC);
    def.continuous = true;
    brunt_body_id bullet = add_body(world, def, pose_at(0, 0, 0));
    set_motion(world, bullet, (brunt_vec3){900, 0, 0}, zero);
    run_for(world, 0.1);
    assert_vec(state_of(world, bullet).pose.position, 9.97, 0, 0, 0.02);
    brunt_physics_destroy(world);
}

TEST(sleepers_stay_put_until_their_support_goes) {
    brunt_physics *world = new_world(GRAVITY);
    brunt_body_id ground = add_ground(world);
    brunt_body_def def = body_of(add_box(world, 0.5f, 0.5f, 0.5f), BRUNT_BODY_DYNAMIC);
    brunt_body_id sleeper = add_body(world, def, pose_at(0, 0.5f, 0)), hanging = add_body(world, def, pose_at(9, 1, 0));
    must(brunt_physics_set_state(world, hanging, &(brunt_body_state){pose_at(9, 5, 0)}, &last_error));
    def.can_sleep = false;
    brunt_body_id sleepless = add_body(world, def, pose_at(3, 0.5f, 0));
    run_for(world, 3);
    assert_false(state_of(world, sleeper).awake);
    assert_true(state_of(world, sleepless).awake);
    assert_near(height_of(world, hanging), 5, 0);
    must(brunt_physics_remove_body(world, ground, &last_error));
    must(brunt_physics_push(world, hanging, zero, zero, &last_error));
    run_for(world, 1);
    assert_near(height_of(world, sleeper), 0.5 - GRAVITY / 2, 0.1);
    assert_near(height_of(world, hanging), 5 - GRAVITY / 2, 0.1);
    brunt_physics_destroy(world);
}

int conformance_bodies(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_fall_by_their_gravity_scale),
        cmocka_unit_test(every_shape_rests_at_its_own_height_on_a_box_and_on_a_mesh),
        cmocka_unit_test(impulses_obey_the_given_mass_and_inertia),
        cmocka_unit_test(a_body_spins_about_its_center_even_when_that_moves),
        cmocka_unit_test(friction_restitution_and_damping_have_their_textbook_effects),
        cmocka_unit_test(a_kinematic_body_lifts_any_load),
        cmocka_unit_test(a_body_changes_kind_and_shape_in_place),
        cmocka_unit_test(masks_must_agree_both_ways_on_all_32_layers),
        cmocka_unit_test(an_ignored_pair_overlaps_until_it_is_heeded_again),
        cmocka_unit_test(a_continuous_bullet_stops_at_a_thin_wall),
        cmocka_unit_test(sleepers_stay_put_until_their_support_goes),
    };
    return cmocka_run_group_tests_name("bodies", tests, NULL, NULL);
}
