// Controls, which Brunt builds on any back end's drives.
#include "base/angle.h"
#include "base/pose.h"
#include "brunt/control.h"
#include "conformance.h"

typedef struct rig {
    brunt_physics *world;
    brunt_control_def def;
    brunt_control_id control;
} rig;

static brunt_body_id add_ball(brunt_physics *world, float mass, float x) {
    brunt_body_def ball = body_of(add_sphere(world, 0.2f), BRUNT_BODY_DYNAMIC);
    ball.mass = mass;
    return add_body(world, ball, pose_at(x, 0, 0));
}

static rig make_rig(double gravity, float mass, brunt_drive drive) {
    rig r = {new_world(gravity), brunt_control_def_default()};
    r.def.body = add_ball(r.world, mass, 0);
    r.def.drive = drive;
    must((r.control = brunt_physics_add_control(r.world, &r.def, &last_error)).generation);
    return r;
}

static brunt_body_state follow(const rig *r, double seconds, float step) {
    must(brunt_physics_change_control(r->world, r->control, &r->def, &last_error));
    for (int i = 0; i < (int)round(seconds / step); i++)
        must(brunt_physics_step(r->world, step, &last_error));
    return state_of(r->world, r->def.body);
}

TEST(a_spring_closes_alike_for_any_mass_and_step) {
    for (int i = 0; i < 6; i++) {
        rig r = make_rig(0, i < 3 ? 0.1f : 5000, brunt_drive_make(1, 1));
        r.def.target = (brunt_pose){{1, 0, 0}, turn_about((br_vec){0, 1, 0}, 0.5)};
        brunt_pose now = follow(&r, 0.4, 1 / (float)(30 << i % 3)).pose;
        // An implicit spring is a few per cent late at 30 Hz.
        double left = (1 + 0.8 * BR_PI) * exp(-0.8 * BR_PI);
        assert_near(now.position.x, 1 - left, 0.04);
        assert_near(br_turn_of(now.rotation).y, 0.5 * (1 - left), 0.02);
        brunt_physics_destroy(r.world);
    }
}

TEST(a_low_damping_ratio_overshoots_and_a_multiplier_frees_an_axis) {
    rig r = make_rig(0, 1, brunt_drive_make(1, 1));
    r.def.drive.linear.damping_ratio = 0.2f;
    r.def.drive.linear.multiplier.y = 0;
    r.def.target = pose_at(1, 1, 0);
    assert_vec(follow(&r, 0.5, STEP).pose.position, 1.5, 0, 0, 0.05);
    brunt_physics_destroy(r.world);
}

TEST(with_the_targets_velocities_it_does_not_lag) {
    for (int told = 0; told < 2; told++) {
        rig r = make_rig(0, 3, brunt_drive_make(3, 3));
        brunt_pose now;
        r.def.velocity.x = r.def.spin.z = 2;
        r.def.drive.linear.velocity_multiplier = r.def.drive.angular.velocity_multiplier = (float)told;
        for (int step = 1; step <= 120; step++) {
            r.def.target = (brunt_pose){{2 * STEP * (float)step, 0, 0}, turn_about((br_vec){0, 0, 1}, 2 * STEP * step)};
            now = follow(&r, STEP, STEP).pose;
        }
        double lag = told ? 0 : 2 * 2 / (6 * BR_PI);
        assert_near(now.position.x, 2 - lag, 0.005);
        assert_near(br_turn_of(now.rotation).z, 2 - lag, 0.005);
        brunt_physics_destroy(r.world);
    }
}

TEST(limits_cap_its_force_and_its_torque) {
    rig r = make_rig(0, 10, brunt_drive_make(20, 20));
    r.def.drive.linear.limit = 20;
    r.def.drive.angular.limit = 0.16f;
    r.def.target = (brunt_pose){{50, 0, 0}, turn_about((br_vec){1, 0, 0}, 2)};
    brunt_body_state now = follow(&r, 0.5, STEP);
    assert_near(now.velocity.x, 1, 0.02);
    assert_near(now.spin.x, 0.5, 0.02);
    brunt_physics_destroy(r.world);
}

TEST(a_spring_sags_unless_it_is_supported_and_a_velocity_drive_does_not) {
    for (int kind = 0; kind < 3; kind++) {
        rig r = make_rig(GRAVITY, 70, brunt_drive_make(1, 1));
        r.def.drive.support = kind == 1;
        r.def.drive.kind = kind == 2 ? BRUNT_DRIVE_VELOCITY : BRUNT_DRIVE_SPRING;
        assert_near(follow(&r, 2, STEP).pose.position.y, kind ? 0 : -GRAVITY / (4 * BR_PI * BR_PI), 0.005);
        brunt_physics_destroy(r.world);
    }
}

TEST(a_body_hangs_from_its_control_point) {
    rig r = make_rig(GRAVITY, 2, brunt_drive_make(10, 0));
    r.def.point.position = (brunt_vec3){0.5f, 0, 0};
    r.def.target = r.def.point;
    r.def.drive.support = 1;
    brunt_pose now = follow(&r, 0.35, STEP).pose;
    assert_vec(br_narrow(br_transform(now, br_widen(r.def.point.position))), 0.5, 0, 0, 0.01);
    assert_true(now.position.y < -0.35f);
    brunt_physics_destroy(r.world);
}

// Both end at the target. On the way, only swing and twist keeps X near the plane between its two directions.
TEST(swing_and_twist_takes_the_axis_straight_there) {
    double aside[2];
    for (brunt_turn_mode mode = BRUNT_TURN_SLERP; mode <= BRUNT_TURN_SWING_TWIST; mode++) {
        rig r = make_rig(0, 1, brunt_drive_make(1, 1));
        r.def.drive.turn_mode = mode;
        r.def.target.rotation = br_quat_mul(turn_about((br_vec){0, 0, 1}, 1.2), turn_about((br_vec){1, 0, 0}, 2));
        aside[mode] = fabs(br_rotate(follow(&r, 0.3, STEP).pose.rotation, (br_vec){1, 0, 0}).z);
        assert_near(fabs(br_quat_dot(follow(&r, 2, STEP).pose.rotation, r.def.target.rotation)), 1, 1e-3);
        brunt_physics_destroy(r.world);
    }
    assert_true(aside[BRUNT_TURN_SWING_TWIST] < aside[BRUNT_TURN_SLERP] / 2);
}

TEST(a_parent_feels_the_reaction_and_takes_the_control_with_it) {
    rig r = {new_world(0), brunt_control_def_default()};
    r.def.parent = add_ball(r.world, 3, 0);
    r.def.body = add_ball(r.world, 1, 1);
    r.def.target = pose_at(3, 0, 0);
    must((r.control = brunt_physics_add_control(r.world, &r.def, &last_error)).generation);
    assert_vec(follow(&r, 1, STEP).pose.position, 2.5, 0, 0, 0.01);
    assert_vec(state_of(r.world, r.def.parent).pose.position, -0.5, 0, 0, 0.01);
    must(brunt_physics_remove_body(r.world, r.def.parent, &last_error));
    run_for(r.world, 0.1);
    assert_false(brunt_physics_remove_control(r.world, r.control, &last_error));
    assert_contains(last_error.message, "stale");
    brunt_physics_destroy(r.world);
}

int conformance_controls(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_closes_alike_for_any_mass_and_step),
        cmocka_unit_test(a_low_damping_ratio_overshoots_and_a_multiplier_frees_an_axis),
        cmocka_unit_test(with_the_targets_velocities_it_does_not_lag),
        cmocka_unit_test(limits_cap_its_force_and_its_torque),
        cmocka_unit_test(a_spring_sags_unless_it_is_supported_and_a_velocity_drive_does_not),
        cmocka_unit_test(a_body_hangs_from_its_control_point),
        cmocka_unit_test(swing_and_twist_takes_the_axis_straight_there),
        cmocka_unit_test(a_parent_feels_the_reaction_and_takes_the_control_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
