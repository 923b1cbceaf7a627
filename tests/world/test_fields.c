// Each kind and shape of field, and kinematic supports.
#include "world/yard.h"

static brunt_field_def field_of(brunt_field_kind kind, br_vec position, float radius, float strength) {
    brunt_field_def def = brunt_field_def_default();
    def.kind = kind;
    def.pose.position = br_narrow(position);
    def.radius = radius;
    def.strength = strength;
    return def;
}

static yard block_at(double height) {
    return yard_make(cut_box(br_splat(-0.3), br_splat(0.3), cut_into(1)), (yard_def){.height = height});
}

static bool has_broken_near(const yard *y, br_vec point) {
    const brunt_piece *piece = brunt_fractured_piece(y->model, piece_near(y->model, point));
    return brunt_structure_health(brunt_world_structure(y->world, y->actor), piece->bonds[0]) == 0;
}

TEST(strain_breaks_what_is_in_its_shape_while_it_lasts) {
    brunt_structure_def sturdy = brunt_structure_def_default();
    sturdy.stress = false;
    sturdy.fragility = 0;
    for (brunt_field_shape form = BRUNT_FIELD_SPHERE; form <= BRUNT_FIELD_PLANE; form++) {
        yard y = yard_make(standing_wall(400), (yard_def){.structure = &sturdy});
        brunt_field_def def =
            field_of(BRUNT_FIELD_STRAIN, (br_vec){-1, form == BRUNT_FIELD_PLANE ? 1.8 : 2.4, 0}, 0.6f, 3e6f);
        def.shape = form;
        def.half_size = (brunt_vec3){3.5f, 0.5f, 1};
        def.pose.rotation = form == BRUNT_FIELD_PLANE ? (brunt_quat){1, 0, 0, 0} : BR_NO_TURN;
        def.start = 0.5f;
        def.duration = 0;
        yard_field(&y, def);
        yard_run(&y, 0.5);
        assert_int_equal(sections_in(&y), 1);
        yard_step(&y);
        assert_true(has_broken_near(&y, (br_vec){-1, 2.4, 0}) && !has_broken_near(&y, (br_vec){-1, 1, 0}));
        assert_int_equal(has_broken_near(&y, (br_vec){1.5, 2.4, 0}), form != BRUNT_FIELD_SPHERE);
        yard_free(&y);
    }
}

TEST(a_strain_field_moves_and_weak_strain_never_adds_up) {
    yard y = yard_make(standing_wall(300), (yard_def){0});
    brunt_field_def def = field_of(BRUNT_FIELD_STRAIN, (br_vec){-1.5, 2.8, 0}, 0.5f, 1.9e6f);
    brunt_field_id id = yard_field(&y, def);
    yard_run(&y, 1);
    assert_int_equal(y.stats->events[BRUNT_EVENT_BREAK], 0);
    def.strength = 3e6f;
    def.pose.position.x = 1.5f;
    assert_done(brunt_world_change_field(y.world, id, &def, &last_error));
    yard_step(&y);
    assert_true(has_broken_near(&y, (br_vec){1.5, 2.8, 0}) && !has_broken_near(&y, (br_vec){-1.5, 2.8, 0}));
    assert_done(brunt_world_remove_field(y.world, id, &last_error));
    assert_false(brunt_world_change_field(y.world, id, &def, &last_error));
    assert_contains(last_error.message, "stale");
    yard_free(&y);
}

TEST(force_accelerates_and_wakes) {
    yard y = block_at(0.3);
    yard_settle(&y, 2);
    brunt_field_def def = field_of(BRUNT_FIELD_FORCE, (br_vec){0, -1, 0}, 100, 9.81f + 4);
    def.start = (float)y.stats->time;
    def.duration = 1;
    yard_field(&y, def);
    yard_run(&y, 1);
    assert_near(y.poses[0].position.y, 0.3 + 2, 0.1);
    yard_run(&y, 1);
    assert_near(y.poses[0].position.y, 0.3 + 2 + 4 - 9.81 / 2, 0.2);
    yard_free(&y);
}

TEST(torque_spins) {
    yard y = block_at(50);
    brunt_field_def def = field_of(BRUNT_FIELD_TORQUE, (br_vec){0, 50, 0}, 100, 2);
    def.direction.z = 5;
    yard_field(&y, def);
    yard_run(&y, 1);
    assert_near(2 * asinf(y.poses[0].rotation.z), 1, 0.06);
    yard_free(&y);
}

TEST(an_anchor_field_holds_a_beam_by_one_end_and_lets_it_go) {
    yard y = yard_make(cut_box((br_vec){0, 3, -0.2}, (br_vec){3, 3.4, 0.2}, cut_into(30)), (yard_def){0});
    brunt_field_def def = field_of(BRUNT_FIELD_ANCHOR, (br_vec){0, 3.2, 0}, 0.6f, 0);
    def.duration = 2;
    yard_field(&y, def);
    uint32_t root = piece_near(y.model, (br_vec){0, 3.2, 0}), tip = piece_near(y.model, (br_vec){3, 3.2, 0});
    yard_run(&y, 0.5);
    assert_true(br_length(travel_of(&y, tip)) < 1e-5);
    yard_hit(&y, hit_at((br_vec){1.8, 3.2, 0}, 0.5, 1e9));
    yard_run(&y, 1.4);
    assert_true(br_length(travel_of(&y, root)) < 1e-5 && travel_of(&y, tip).y < -2);
    yard_run(&y, 1.5);
    assert_true(travel_of(&y, root).y < -2);
    yard_free(&y);
}

TEST(an_anchor_field_catches_what_is_falling) {
    yard y = yard_make(cut_box((br_vec){-1, 9, -0.2}, (br_vec){1, 9.4, 0.2}, cut_into(4)), (yard_def){0});
    brunt_field_def def = field_of(BRUNT_FIELD_ANCHOR, (br_vec){0, 6, 0}, 1, 0);
    def.shape = BRUNT_FIELD_PLANE;
    brunt_field_id id = yard_field(&y, def);
    yard_hit(&y, shattering());
    yard_run(&y, 2);
    assert_near(y.poses[0].position.y, 5.9, 0.15);
    assert_done(brunt_world_remove_field(y.world, id, &last_error));
    yard_run(&y, 2);
    assert_true(y.poses[0].position.y < 1);
    yard_free(&y);
}

TEST(what_sleeps_wakes_when_hit_and_what_is_disabled_stays_in_sight) {
    for (brunt_field_kind kind = BRUNT_FIELD_SLEEP; kind <= BRUNT_FIELD_DISABLE; kind++) {
        yard y = block_at(5);
        brunt_field_def def = field_of(kind, (br_vec){0, 5, 0}, 2, 1);
        def.duration = 0.5f;
        yard_field(&y, def);
        yard_run(&y, 1);
        assert_true(y.poses[0].position.y == 5 && y.stats->engine_bodies == (kind == BRUNT_FIELD_SLEEP));
        brunt_hit hit = hit_at((br_vec){0, 5, 0}, 1, 0);
        hit.impulse.x = 500;
        yard_hit(&y, hit);
        yard_run(&y, 1);
        assert_int_equal(y.poses[0].position.y == 5, kind == BRUNT_FIELD_DISABLE);
        yard_free(&y);
    }
}

TEST(kinematic_supports_hold_a_deck_up_and_let_it_down) {
    yard y = yard_make(cut_box((br_vec){-3, 4, -1}, (br_vec){3, 4.4, 1}, cut_into(40)), (yard_def){0});
    brunt_body_id props[2];
    for (int i = 0; i < 2; i++)
        props[i] = yard_body(&y, BRUNT_BODY_KINEMATIC, (brunt_vec3){0.4f, 0.5f, 1}, 1, state_at(i ? 2 : -2, 3.5f, 0));
    yard_run(&y, 3);
    assert_near(travel_of(&y, 0).y, 0, 0.03);
    assert_int_equal(y.stats->bodies, 0);
    for (int step = 1; step <= 120; step++) {
        for (int i = 0; i < 2; i++)
            assert_done(brunt_physics_steer(
                y.physics, props[i], state_at(i ? 2 : -2, 3.5f - STEP * (float)step, 0).pose, STEP, &last_error));
        yard_step(&y);
    }
    assert_near(travel_of(&y, 0).y, -2, 0.04);
    yard_free(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strain_breaks_what_is_in_its_shape_while_it_lasts),
        cmocka_unit_test(a_strain_field_moves_and_weak_strain_never_adds_up),
        cmocka_unit_test(force_accelerates_and_wakes),
        cmocka_unit_test(torque_spins),
        cmocka_unit_test(an_anchor_field_holds_a_beam_by_one_end_and_lets_it_go),
        cmocka_unit_test(an_anchor_field_catches_what_is_falling),
        cmocka_unit_test(what_sleeps_wakes_when_hit_and_what_is_disabled_stays_in_sight),
        cmocka_unit_test(kinematic_supports_hold_a_deck_up_and_let_it_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
