// Plastic and breakable joints, which Brunt builds on any back end's drives and loads.
#include "brunt/joints.h"
#include "conformance.h"

#define MASS 10.0
#define YIELD 500.0f // N

// A ball with an inertia of 1, locked to the world at the origin.
typedef struct rig {
    brunt_physics *world;
    brunt_body_id body;
    brunt_joint_id joint;
} rig;

static rig make_rig(double gravity, brunt_joint_def def, brunt_yield_def yield) {
    rig r = {new_world(gravity)};
    brunt_body_def ball = body_of(add_sphere(r.world, 0.5f), BRUNT_BODY_DYNAMIC);
    ball.mass = MASS;
    r.body = def.bodies[1] = add_body(r.world, ball, pose_at(0, 0, 0));
    r.joint = brunt_physics_add_joint(r.world, &def, &last_error);
    must(r.joint.generation && brunt_physics_set_yield(r.world, r.joint, &yield, &last_error));
    return r;
}

static rig slider(brunt_plastic_mode mode, float hardening, float travel) {
    brunt_yield_def yield = brunt_yield_def_default();
    yield.slide[0] = (brunt_plasticity){mode, YIELD, hardening, travel};
    return make_rig(0, brunt_joint_def_default(), yield);
}

static const brunt_joint_state *joint_of(const rig *r) {
    const brunt_joint_state *state = brunt_physics_get_joint_state(r->world, r->joint, &last_error);
    assert_non_null(state);
    return state;
}

// Returns where it comes to rest.
static double strike(const rig *r, float speed) {
    set_motion(r->world, r->body, (brunt_vec3){speed, 0, 0}, (brunt_vec3){0});
    run_for(r->world, 2);
    assert_near(joint_of(r)->rest_slide.x, state_of(r->world, r->body).pose.position.x, 0.01);
    return joint_of(r)->rest_slide.x;
}

TEST(a_slider_gives_until_its_work_is_the_energy_of_the_blow) {
    rig r = slider(BRUNT_PLASTIC_FREE, 0, 10);
    assert_near(strike(&r, 10), 1, 0.06);
    assert_near(strike(&r, -10), 0, 0.01);
    brunt_physics_destroy(r.world);
    // 500 J = 500 x + 4000 x² / 2
    r = slider(BRUNT_PLASTIC_FREE, 4000, 10);
    assert_near(strike(&r, 10), 0.39, 0.04);
    brunt_physics_destroy(r.world);
}

TEST(shrink_and_grow_each_give_one_way_only) {
    for (int sign = -1; sign <= 1; sign += 2) {
        rig r = slider(sign < 0 ? BRUNT_PLASTIC_SHRINK : BRUNT_PLASTIC_GROW, 0, 10);
        assert_near(strike(&r, (float)(-10 * sign)), 0, 0);
        double bent = strike(&r, (float)(10 * sign));
        assert_near(bent, sign, 0.06);
        assert_near(strike(&r, (float)(-10 * sign)), bent, 0);
        brunt_physics_destroy(r.world);
    }
}

TEST(travel_ends_it_and_set_rest_straightens_it) {
    rig r = slider(BRUNT_PLASTIC_SHRINK, 0, 0.3f);
    assert_near(strike(&r, -10), -0.3, 1e-3);
    must(brunt_physics_set_rest(r.world, r.joint, (brunt_vec3){-5, 1, 1}, (brunt_vec3){1, 1, 1}, &last_error));
    assert_vec(joint_of(&r)->rest_slide, -0.3, 0, 0, 1e-6);
    must(brunt_physics_set_rest(r.world, r.joint, (brunt_vec3){0}, (brunt_vec3){0}, &last_error));
    run_for(r.world, 1);
    assert_vec(state_of(r.world, r.body).pose.position, 0, 0, 0, 0.01);
    assert_near(strike(&r, -10), -0.3, 1e-3);
    brunt_physics_destroy(r.world);
}

TEST(a_spring_comes_back_from_below_its_yield_and_not_from_above) {
    brunt_joint_def def = brunt_joint_def_default();
    brunt_yield_def yield = brunt_yield_def_default();
    def.slide[0] = (brunt_joint_axis){.stiffness = 5000, .damping = 100};
    yield.slide[0] = (brunt_plasticity){BRUNT_PLASTIC_FREE, YIELD, 0, 10};
    rig r = make_rig(0, def, yield);
    assert_near(strike(&r, 1), 0, 0);
    assert_near(strike(&r, 10), 0.9, 0.1);
    brunt_physics_destroy(r.world);
}

TEST(each_turn_bends_for_good) {
    for (int axis = 0; axis < 3; axis++) {
        brunt_yield_def yield = brunt_yield_def_default();
        yield.turn[axis] = (brunt_plasticity){BRUNT_PLASTIC_GROW, 16, 0, 2};
        rig r = make_rig(0, brunt_joint_def_default(), yield);
        for (int sign = 1; sign >= -1; sign -= 2) {
            set_motion(r.world, r.body, (brunt_vec3){0},
                       br_narrow(br_scale((br_vec){axis == 0, axis == 1, axis == 2}, 4 * sign)));
            run_for(r.world, 1);
            assert_near(br_component(br_widen(joint_of(&r)->rest_turn), axis), 0.5, 0.04);
            assert_near(br_component(br_widen(joint_of(&r)->turn), axis), 0.5, 0.04);
        }
        must(brunt_physics_set_rest(r.world, r.joint, (brunt_vec3){0}, (brunt_vec3){0}, &last_error));
        run_for(r.world, 1);
        assert_vec(joint_of(&r)->turn, 0, 0, 0, 0.01);
        brunt_physics_destroy(r.world);
    }
}

TEST(a_load_below_the_yield_never_creeps_and_the_yield_can_be_lowered) {
    brunt_yield_def yield = brunt_yield_def_default();
    yield.slide[1] = (brunt_plasticity){BRUNT_PLASTIC_SHRINK, (float)(1.1 * MASS * GRAVITY), 0, 0.5f};
    rig r = make_rig(GRAVITY, brunt_joint_def_default(), yield);
    run_for(r.world, 20);
    assert_near(joint_of(&r)->rest_slide.y, 0, 0);
    assert_false(state_of(r.world, r.body).awake);
    yield = *joint_of(&r)->yield;
    yield.slide[1].yield /= 2;
    must(brunt_physics_set_yield(r.world, r.joint, &yield, &last_error));
    run_for(r.world, 2);
    assert_near(joint_of(&r)->rest_slide.y, -0.5, 1e-3);
    brunt_physics_destroy(r.world);
}

TEST(a_joint_breaks_once_and_keeps_its_id) {
    for (int by_torque = 0; by_torque < 2; by_torque++) {
        brunt_yield_def yield = brunt_yield_def_default();
        *(by_torque ? &yield.break_torque : &yield.break_force) = 200;
        rig r = make_rig(GRAVITY, brunt_joint_def_default(), yield);
        run_for(r.world, 1);
        assert_false(joint_of(&r)->broken);
        set_motion(r.world, r.body, (brunt_vec3){by_torque ? 0 : 3, 0, 0}, (brunt_vec3){by_torque ? 3 : 0, 0, 0});
        run_for(r.world, STEP);
        assert_int_equal(brunt_physics_broken_joint_count(r.world), 1);
        assert_int_equal(brunt_physics_broken_joint(r.world, 0).generation, r.joint.generation);
        run_for(r.world, 1);
        assert_true(joint_of(&r)->broken && joint_of(&r)->slide.y < -4 && !brunt_physics_broken_joint_count(r.world));
        must(brunt_physics_change_joint(r.world, r.joint, joint_of(&r)->def, &last_error));
        must(brunt_physics_remove_joint(r.world, r.joint, &last_error));
        assert_null(brunt_physics_get_joint_state(r.world, r.joint, NULL));
        brunt_physics_destroy(r.world);
    }
}

TEST(a_bad_yield_changes_nothing) {
    rig r = slider(BRUNT_PLASTIC_FREE, 0, 1);
    brunt_yield_def yield = brunt_yield_def_default();
    yield.turn[2].hardening = NAN;
    assert_false(brunt_physics_set_yield(r.world, r.joint, &yield, &last_error));
    assert_contains(last_error.message, "hardening");
    assert_near(joint_of(&r)->yield->slide[0].yield, YIELD, 0);
    brunt_physics_destroy(r.world);
}

int conformance_yield(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slider_gives_until_its_work_is_the_energy_of_the_blow),
        cmocka_unit_test(shrink_and_grow_each_give_one_way_only),
        cmocka_unit_test(travel_ends_it_and_set_rest_straightens_it),
        cmocka_unit_test(a_spring_comes_back_from_below_its_yield_and_not_from_above),
        cmocka_unit_test(each_turn_bends_for_good),
        cmocka_unit_test(a_load_below_the_yield_never_creeps_and_the_yield_can_be_lowered),
        cmocka_unit_test(a_joint_breaks_once_and_keeps_its_id),
        cmocka_unit_test(a_bad_yield_changes_nothing),
    };
    return cmocka_run_group_tests_name("yield", tests, NULL, NULL);
}
