#include "conformance.h"

#define MASS 10.0
#define WEIGHT (MASS * GRAVITY)

static const brunt_joint_axis free_axis = {-BRUNT_UNLIMITED, BRUNT_UNLIMITED};

// A ball with an inertia of 1, to be joined to the world at the origin.
typedef struct rig {
    brunt_physics *world;
    brunt_body_def ball;
    brunt_body_id body;
    brunt_joint_def def;
    brunt_joint_id joint;
} rig;

static rig make_rig(double gravity, float arm) {
    rig r = {.world = new_world(gravity), .def = brunt_joint_def_default()};
    r.ball = body_of(add_sphere(r.world, 0.5f), BRUNT_BODY_DYNAMIC);
    r.ball.mass = MASS;
    r.ball.can_sleep = false;
    r.body = r.def.bodies[1] = add_body(r.world, r.ball, pose_at(arm, 0, 0));
    r.def.frames[1].position.x = -arm;
    r.joint = brunt_physics_add_joint(r.world, &r.def, &last_error);
    must(r.joint.generation);
    return r;
}

static void apply_and_run(rig *r, double seconds) {
    must(brunt_physics_change_joint(r->world, r->joint, &r->def, &last_error));
    run_for(r->world, seconds);
}

static brunt_joint_load load_of(const rig *r) {
    brunt_joint_load load;
    must(brunt_physics_get_load(r->world, r->joint, &load, &last_error));
    return load;
}

static brunt_vec3 position_of(const rig *r) {
    return state_of(r->world, r->body).pose.position;
}

static double angle_about(const rig *r, int axis) {
    brunt_quat q = state_of(r->world, r->body).pose.rotation;
    return 2 * atan(br_component((br_vec){q.x, q.y, q.z}, axis) / q.w);
}

static br_vec along(int axis, double length) {
    return (br_vec){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

TEST(a_cantilever_reports_its_load_in_world_axes) {
    rig r = make_rig(GRAVITY, 1);
    r.def.frames[0].rotation = r.def.frames[1].rotation = turn_about((br_vec){1, 2, 3}, 1);
    r.def.iterations = 60;
    apply_and_run(&r, 2);
    assert_vec(position_of(&r), 1, 0, 0, 0.01);
    assert_vec(load_of(&r).force, 0, WEIGHT, 0, 1);
    assert_vec(load_of(&r).torque, 0, 0, WEIGHT, 1);

    // The same through limits and friction, which engines solve by other means.
    r.def.slide[0] = r.def.turn[1] = (brunt_joint_axis){-1, 1, .max_force = 1000};
    apply_and_run(&r, 2);
    assert_vec(position_of(&r), 1, 0, 0, 0.02);
    assert_vec(load_of(&r).force, 0, WEIGHT, 0, 2);
    assert_vec(load_of(&r).torque, 0, 0, WEIGHT, 2);
    brunt_physics_destroy(r.world);
}

TEST(slide_limits_hold_and_can_move_or_lock_away_from_zero) {
    rig r = make_rig(GRAVITY, 0);
    r.def.slide[1] = (brunt_joint_axis){-1, 2};
    apply_and_run(&r, 1.5);
    assert_vec(position_of(&r), 0, -1, 0, 0.01);
    assert_vec(load_of(&r).force, 0, WEIGHT, 0, 1);
    r.def.slide[1] = (brunt_joint_axis){-3, -2};
    apply_and_run(&r, 1.5);
    assert_vec(position_of(&r), 0, -3, 0, 0.01);
    r.def.slide[1] = (brunt_joint_axis){-2.5f, -2.5f};
    apply_and_run(&r, 1);
    assert_vec(position_of(&r), 0, -2.5, 0, 0.01);
    brunt_physics_destroy(r.world);
}

// A steady torque presses the ball against each end of each turn, with the other two turns locked and then open.
TEST(lopsided_turn_limits_hold_and_report_their_torque) {
    for (int trial = 0; trial < 12; trial++) {
        int axis = trial % 3;
        double torque = trial / 3 % 2 ? -5 : 5;
        rig r = make_rig(0, 0);
        for (int i = 0; i < 3; i++)
            if (i == axis || trial >= 6)
                r.def.turn[i] = (brunt_joint_axis){-0.3f, 0.8f};
        apply_and_run(&r, 0);
        for (int step = 0; step < 180; step++) {
            must(brunt_physics_push(r.world, r.body, (brunt_vec3){0}, br_narrow(along(axis, torque * STEP)), NULL));
            run_for(r.world, STEP);
        }
        assert_near(angle_about(&r, axis), torque > 0 ? 0.8 : -0.3, 0.02);
        br_vec reaction = along(axis, -torque);
        assert_vec(load_of(&r).torque, reaction.x, reaction.y, reaction.z, 0.25);
        brunt_physics_destroy(r.world);
    }
}

TEST(a_spring_sags_by_weight_over_stiffness) {
    rig r = make_rig(GRAVITY, 0);
    r.def.slide[1] = (brunt_joint_axis){-9, 9, BRUNT_UNLIMITED, .stiffness = 500, .damping = 140};
    r.def.target.position.y = 1;
    apply_and_run(&r, 3);
    assert_vec(position_of(&r), 0, 1 - WEIGHT / 500, 0, 0.005);
    assert_vec(load_of(&r).force, 0, WEIGHT, 0, 1);
    brunt_physics_destroy(r.world);
}

TEST(turn_springs_reach_any_target) {
    rig r = make_rig(0, 0);
    for (int i = 0; i < 3; i++)
        r.def.turn[i] = (brunt_joint_axis){-BRUNT_UNLIMITED, BRUNT_UNLIMITED, 1000, .stiffness = 100, .damping = 20};
    r.def.target.rotation = turn_about((br_vec){1, -2, 1}, 2);
    apply_and_run(&r, 3);
    assert_near(fabs(br_quat_dot(state_of(r.world, r.body).pose.rotation, r.def.target.rotation)), 1, 1e-4);
    brunt_physics_destroy(r.world);
}

// Without the target's velocity, each would trail by damping * velocity / stiffness: 0.2 and 0.1.
TEST(springs_follow_a_moving_target_without_lag) {
    rig r = make_rig(0, 0);
    r.def.slide[0] = (brunt_joint_axis){-9, 9, BRUNT_UNLIMITED, .stiffness = 1000, .damping = 200, .velocity = 1};
    r.def.turn[0] = (brunt_joint_axis){-3, 3, BRUNT_UNLIMITED, .stiffness = 100, .damping = 20, .velocity = 0.5f};
    for (int step = 1; step <= 240; step++) {
        r.def.target = (brunt_pose){{(float)step * STEP, 0, 0}, turn_about(along(0, 1), 0.5 * step * STEP)};
        apply_and_run(&r, STEP);
    }
    assert_vec(position_of(&r), 2, 0, 0, 0.02);
    assert_near(angle_about(&r, 0), 1, 0.01);
    brunt_physics_destroy(r.world);
}

TEST(friction_absorbs_energy_at_its_force) {
    rig r = make_rig(0, 0);
    r.def.slide[2] = free_axis;
    r.def.slide[2].max_force = 40;
    set_motion(r.world, r.body, (brunt_vec3){0, 0, 4}, (brunt_vec3){0});
    apply_and_run(&r, 0.5);
    assert_vec(load_of(&r).force, 0, 0, -40, 0.1);
    run_for(r.world, 1);
    assert_vec(position_of(&r), 0, 0, MASS * 16 / 2 / 40, 0.03);
    brunt_physics_destroy(r.world);
}

TEST(a_motor_turns_two_free_bodies_against_each_other) {
    rig r = make_rig(0, 0);
    must(brunt_physics_remove_joint(r.world, r.joint, &last_error));
    r.def.bodies[0] = add_body(r.world, r.ball, pose_at(-2, 0, 0));
    r.def.frames[0].position.x = 2;
    r.def.turn[0] = (brunt_joint_axis){-BRUNT_UNLIMITED, BRUNT_UNLIMITED, .max_force = 2, .velocity = 6};
    r.joint = brunt_physics_add_joint(r.world, &r.def, &last_error);
    run_for(r.world, 1);
    assert_vec(state_of(r.world, r.body).spin, 2, 0, 0, 0.02);
    assert_vec(load_of(&r).torque, 2, 0, 0, 0.02);
    run_for(r.world, 1);
    assert_vec(state_of(r.world, r.body).spin, 3, 0, 0, 0.02);
    assert_vec(state_of(r.world, r.def.bodies[0]).spin, -3, 0, 0, 0.02);

    must(brunt_physics_remove_body(r.world, r.def.bodies[0], &last_error));
    assert_false(brunt_physics_remove_joint(r.world, r.joint, &last_error));
    run_for(r.world, 0.1);
    assert_vec(state_of(r.world, r.body).spin, 3, 0, 0, 0.02);
    brunt_physics_destroy(r.world);
}

TEST(a_joint_stays_put_when_the_center_of_mass_moves) {
    rig r = make_rig(GRAVITY, 0);
    r.ball.center.x = 0.25f;
    must(brunt_physics_change_body(r.world, r.body, &r.ball, &last_error));
    run_for(r.world, 1);
    assert_vec(position_of(&r), 0, 0, 0, 0.005);
    assert_vec(load_of(&r).torque, 0, 0, 0.25 * WEIGHT, 0.5);
    r.def.frames[0].position.z = 0.5f;
    apply_and_run(&r, 1);
    assert_vec(position_of(&r), 0, 0, 0.5, 0.01);
    brunt_physics_destroy(r.world);
}

TEST(a_sleeping_joint_keeps_its_load_and_drops_its_body_when_removed) {
    rig r = make_rig(GRAVITY, 0);
    r.ball.can_sleep = true;
    must(brunt_physics_change_body(r.world, r.body, &r.ball, &last_error));
    run_for(r.world, 3);
    assert_false(state_of(r.world, r.body).awake);
    assert_vec(load_of(&r).force, 0, WEIGHT, 0, 1);
    must(brunt_physics_remove_joint(r.world, r.joint, &last_error));
    run_for(r.world, 1);
    assert_vec(position_of(&r), 0, -GRAVITY / 2, 0, 0.05);
    brunt_physics_destroy(r.world);
}

int conformance_joints(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_reports_its_load_in_world_axes),
        cmocka_unit_test(slide_limits_hold_and_can_move_or_lock_away_from_zero),
        cmocka_unit_test(lopsided_turn_limits_hold_and_report_their_torque),
        cmocka_unit_test(a_spring_sags_by_weight_over_stiffness),
        cmocka_unit_test(turn_springs_reach_any_target),
        cmocka_unit_test(springs_follow_a_moving_target_without_lag),
        cmocka_unit_test(friction_absorbs_energy_at_its_force),
        cmocka_unit_test(a_motor_turns_two_free_bodies_against_each_other),
        cmocka_unit_test(a_joint_stays_put_when_the_center_of_mass_moves),
        cmocka_unit_test(a_sleeping_joint_keeps_its_load_and_drops_its_body_when_removed),
    };
    return cmocka_run_group_tests_name("joints", tests, NULL, NULL);
}
