// Flat tyres, skids, traffic that brakes, and rotors.
#include "vehicle/road.h"

static void shoot_at(road *r, brunt_vec3 position) {
    brunt_hit hit = brunt_hit_default();
    hit.position = position;
    hit.weapon = BRUNT_WEAPON_MACHINE_GUN;
    assert_done(brunt_traffic_hit(r->traffic, &hit, &last_error));
}

TEST(a_shot_in_a_wheel_bursts_its_tyre_and_that_corner_sinks) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0));
    const brunt_car_status *s = status_of(&r, car);
    road_run(&r, 1);
    shoot_at(&r, (brunt_vec3){0.9f, 0.7f, 0});
    road_run(&r, 0.1);
    assert_int_equal(s->flat_tyres, 0);
    shoot_at(&r, sedan->def->wheels[0].center);
    shoot_at(&r, sedan->def->wheels[0].center);
    road_run(&r, 2);
    assert_int_equal(s->flat_tyres, 1);
    assert_int_equal(r.events[BRUNT_EVENT_PUNCTURE], 1);
    br_vec corner = br_widen(sedan->def->wheels[0].center);
    assert_true(br_transform(s->pose->body, corner).y < corner.y - 0.04);
    assert_false(brunt_car_puncture(r.traffic, car, 4, &last_error));
    road_free(&r);
}

TEST(a_burst_at_speed_takes_the_car_from_its_driver_and_it_skids) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 30));
    road_seat(&r, car, 30);
    road_run(&r, 1);
    assert_int_equal(r.events[BRUNT_EVENT_SKID], 0);
    assert_done(brunt_car_puncture(r.traffic, car, 1, &last_error));
    road_run(&r, 3);
    assert_true(status_of(&r, car)->out_of_control && status_of(&r, car)->speed < 20);
    assert_true(r.events[BRUNT_EVENT_SKID] > 10);
    road_free(&r);
}

// m, of crush.
static double run_up_behind(float headway, float speed_ahead, double *gap) {
    road r = plain_road();
    brunt_actor_id ahead = road_add(&r, car_at(sedan, 0, 90, 0, speed_ahead)),
                   car = road_add(&r, car_at(sedan, 0, 0, 0, 25));
    brunt_driver_def driver = brunt_driver_def_default();
    driver.speed = 25;
    driver.headway = headway;
    road_seat(&r, ahead, speed_ahead);
    assert_done(brunt_car_set_driver(r.traffic, car, &driver, &last_error));
    road_run(&r, 16);
    *gap = status_of(&r, ahead)->pose->body.position.z - status_of(&r, car)->pose->body.position.z -
           (sedan->bounds.max.z - sedan->bounds.min.z);
    double dent = deepest_dent(status_of(&r, car)->pose);
    road_free(&r);
    return dent;
}

TEST(a_driver_with_a_headway_follows_or_stops_and_one_without_crashes) {
    double gap;
    assert_true(run_up_behind(0, 0, &gap) > 0.1);
    assert_true(run_up_behind(1, 0, &gap) == 0);
    assert_near(gap, 2.5, 1.5);
    assert_true(run_up_behind(1, 12, &gap) == 0);
    assert_near(gap, 14.5, 3);
}

TEST(a_helicopter_is_rigged_with_rotors_that_spin_and_shatter) {
    brunt_model *model = brunt_model_read("builtin:helicopter", NULL, &last_error);
    brunt_vehicle *v = brunt_vehicle_create(model, NULL, &last_error);
    assert_non_null(v);
    uint32_t main_rotor = part_named(v->def, "main rotor"), loose = 0;
    assert_true(v->def->parts[main_rotor].axis.y == 1 && v->def->parts[part_named(v->def, "tail rotor")].axis.x == 1);
    assert_true(v->def->forward.z == 1 && v->def->parts[main_rotor].hinge.z > 1);
    assert_near(v->bounds.max.z - v->bounds.min.z, 9.6, 0.1);
    road r = plain_road();
    road_block(&r, (brunt_vec3){0, 2, 14}, (brunt_vec3){4, 2, 1});
    const brunt_car_status *s = status_of(&r, road_add(&r, car_at(v, 0, 0, 0, 14)));
    road_run(&r, 0.5);
    assert_near(s->pose->parts[main_rotor].swing, 0.5 * v->def->parts[main_rotor].spin, 0.5);
    road_run(&r, 1);
    for (uint32_t i = 0; i < v->def->part_count; i++)
        loose += v->def->parts[i].parent == main_rotor && s->pose->parts[i].phase == BRUNT_PHASE_LOOSE;
    assert_true(deepest_dent(s->pose) > 0.1 && loose == v->def->parts[main_rotor].shards);
    road_free(&r);
    brunt_vehicle_destroy(v);
    brunt_model_destroy(model);
}

TEST(a_car_whose_brakes_are_called_rotors_is_no_helicopter) {
    brunt_model renamed = *sedan_model;
    brunt_part parts[BRUNT_MAX_CAR_PARTS];
    const brunt_part *list[BRUNT_MAX_CAR_PARTS];
    assert_true(renamed.part_count <= BRUNT_MAX_CAR_PARTS);
    for (uint32_t i = 0; i < renamed.part_count; i++) {
        parts[i] = *renamed.parts[i];
        parts[i].name = strstr(parts[i].name, "wheel") ? "brake_rotor" : parts[i].name;
        list[i] = &parts[i];
    }
    renamed.parts = list;
    brunt_vehicle_guess *guess = brunt_guess_vehicle(&renamed, NULL, &last_error);
    assert_true(guess && guess->found_wheels);
    for (uint32_t i = 0; i < guess->def->part_count; i++)
        assert_int_not_equal(guess->def->parts[i].kind, BRUNT_PART_ROTOR);
    brunt_vehicle_guess_destroy(guess);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_in_a_wheel_bursts_its_tyre_and_that_corner_sinks),
        cmocka_unit_test(a_burst_at_speed_takes_the_car_from_its_driver_and_it_skids),
        cmocka_unit_test(a_driver_with_a_headway_follows_or_stops_and_one_without_crashes),
        cmocka_unit_test(a_helicopter_is_rigged_with_rotors_that_spin_and_shatter),
        cmocka_unit_test(a_car_whose_brakes_are_called_rotors_is_no_helicopter),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
