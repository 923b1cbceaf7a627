// Driving, against what a saloon does on a dry road.
#include "vehicle/road.h"

#define GRAVITY 9.81

static br_vec up_of(const brunt_car_status *car) {
    return br_rotate(car->pose->body.rotation, (br_vec){0, 1, 0});
}

TEST(it_accelerates_through_its_gears_in_a_straight_line_and_reverses) {
    for (int rate = 30; rate <= 120; rate *= 2) {
        road r = plain_road();
        r.step = 1.0f / (float)rate;
        brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0)), backing = road_add(&r, car_at(sedan, 9, 0, 0, 0));
        road_run(&r, 2);
        road_control(&r, car, CONTROLS(.throttle = 1));
        road_control(&r, backing, CONTROLS(.throttle = -1));
        road_run(&r, 7);
        const brunt_car_status *s = status_of(&r, car);
        assert_near(s->speed, 105 * KM_H, 15 * KM_H);
        assert_true(s->gear > 1 && s->engine < sedan->def->handling.redline && s->wheels_down == 4);
        assert_near(s->pose->body.position.x, 0, 0.3);
        assert_true(status_of(&r, backing)->speed < -10 && status_of(&r, backing)->gear == 1);
        road_free(&r);
    }
}

TEST(a_gear_that_is_held_meets_the_redline) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0));
    road_control(&r, car, CONTROLS(.throttle = 1, .gear = 2));
    road_run(&r, 15);
    const brunt_handling *h = &sedan->def->handling;
    assert_near(status_of(&r, car)->speed, h->redline / h->gears[1] * sedan->def->wheels[0].radius, 1);
    road_free(&r);
}

TEST(it_stops_from_100_km_h_in_about_43_m_with_its_nose_down) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 100 * KM_H));
    const brunt_car_status *s = status_of(&r, car);
    road_control(&r, car, CONTROLS(.brake = 1));
    road_run(&r, 1.5);
    assert_true(up_of(s).z > 0.01 && s->pose->wheels[0].lift > 0.02 && s->pose->wheels[3].lift < -0.02);
    assert_true(s->slip[0] < 0.25 * s->speed);
    road_run(&r, 5);
    assert_near(s->pose->body.position.z, 43, 5);
    assert_true(s->asleep);
    road_free(&r);
}

TEST(the_handbrake_locks_the_rear_wheels_and_swings_the_tail) {
    double turned[2];
    for (int pulled = 0; pulled < 2; pulled++) {
        road r = plain_road();
        brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 20));
        road_control(&r, car, CONTROLS(.steer = 0.1f, .handbrake = (float)pulled));
        road_run(&r, 1);
        turned[pulled] = status_of(&r, car)->spin.y;
        assert_true((status_of(&r, car)->slip[3] > 10) == pulled);
        road_free(&r);
    }
    assert_true(turned[0] > 0.2 && turned[1] > 2 * turned[0]);
}

TEST(the_handbrake_holds_on_a_hill_and_without_it_the_car_rolls) {
    brunt_physics_def hill = brunt_physics_def_default();
    hill.gravity.z = -2;
    road r = {brunt_physics_create(test_engine(), &hill, &last_error), .step = 1.0f / 60};
    assert_done(r.physics && (r.traffic = brunt_traffic_create(r.physics, NULL, &last_error)));
    road_block(&r, (brunt_vec3){0, -5, 0}, (brunt_vec3){500, 5, 500});
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0));
    road_control(&r, car, CONTROLS(.handbrake = 1));
    road_run(&r, 10);
    assert_near(status_of(&r, car)->pose->body.position.z, 0, 0.05);
    road_control(&r, car, brunt_controls_default());
    road_run(&r, 3);
    assert_true(status_of(&r, car)->speed < -3);
    road_free(&r);
}

typedef struct bend {
    double radius, sideways, lean; // m, g and rad
} bend;

static bend take_bend(const brunt_vehicle *vehicle, float speed, float steer) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(vehicle, 0, 0, 0, speed));
    const brunt_car_status *s = status_of(&r, car);
    road_seat(&r, car, speed);
    road_control(&r, car, CONTROLS(.steer = steer));
    road_run(&r, 6);
    assert_true(!s->rolled_over && s->pose->wheels[0].steer > s->pose->wheels[1].steer);
    bend out = {s->speed / s->spin.y, s->speed * s->spin.y / GRAVITY,
                br_unrotate(s->pose->body.rotation, (br_vec){0, 1, 0}).x};
    road_free(&r);
    return out;
}

TEST(it_turns_by_its_geometry_when_slow_and_by_its_grip_when_fast) {
    const brunt_wheel *wheels = sedan->def->wheels;
    assert_near(take_bend(sedan, 2, 0.5f).radius, (wheels[0].center.z - wheels[3].center.z) / tanf(wheels[0].steer / 2),
                0.4);
    assert_near(take_bend(sedan, 22, 0.3f).sideways, 0.85, 0.15);
}

TEST(anti_roll_bars_lessen_the_lean) {
    brunt_vehicle_def def = *sedan_guess->def;
    def.handling.anti_roll = 0;
    brunt_vehicle *soft = brunt_vehicle_create(sedan_model, &def, &last_error);
    assert_done(soft);
    double lean = take_bend(sedan, 15, 0.1f).lean;
    assert_true(lean > 0.01 && take_bend(soft, 15, 0.1f).lean > 1.5 * lean);
    brunt_vehicle_destroy(soft);
}

TEST(a_driver_laps_a_ring_no_faster_than_it_can_corner) {
    enum { POINTS = 32 };
    const double radius = 30;
    brunt_vec3 ring[POINTS];
    for (int i = 0; i < POINTS; i++)
        ring[i] = br_narrow((br_vec){radius * cos(2 * BR_PI * i / POINTS), 0, radius * sin(2 * BR_PI * i / POINTS)});
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, (float)radius, 0, 0, 0));
    brunt_driver_def driver = {sizeof driver, ring, POINTS, 40, 5, true};
    assert_done(brunt_car_set_driver(r.traffic, car, &driver, &last_error));
    for (int second = 0; second < 40; second++) {
        road_run(&r, 1);
        assert_near(br_length(br_widen(status_of(&r, car)->pose->body.position)), radius, 1);
    }
    assert_near(status_of(&r, car)->speed, sqrt(5 * radius), 1.5);
    assert_done(brunt_car_set_speed(r.traffic, car, 6, &last_error));
    road_run(&r, 5);
    assert_near(status_of(&r, car)->speed, 6, 0.5);
    road_free(&r);
}

TEST(a_driver_takes_a_square_corner_and_stops_at_the_end) {
    const brunt_vec3 path[] = {{0, 0, 0}, {0, 0, 80}, {60, 0, 80}};
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 1, 0, 0, 0));
    brunt_driver_def driver = {sizeof driver, path, 3, 20, 5};
    assert_done(brunt_car_set_driver(r.traffic, car, &driver, &last_error));
    for (int i = 0; i < 250; i++) {
        road_run(&r, 0.1);
        brunt_vec3 at = status_of(&r, car)->pose->body.position;
        assert_true(fminf(fabsf(at.x), fabsf(at.z - 80)) < 3);
    }
    assert_near(br_length(br_sub(br_widen(status_of(&r, car)->pose->body.position), br_widen(path[2]))), 0, 3);
    assert_true(status_of(&r, car)->asleep);
    road_free(&r);
}

TEST(fast_wheels_drift_both_ways_under_a_growing_blur) {
    static const float SPEEDS[] = {2, 15, 30};
    double blur = -1;
    for (int i = 0; i < 3; i++) {
        road r = plain_road();
        brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, SPEEDS[i]));
        const brunt_wheel_pose *wheel = status_of(&r, car)->pose->wheels;
        double slowest = INFINITY, fastest = -INFINITY;
        road_seat(&r, car, SPEEDS[i]);
        for (int step = 0; step < 240; step++) {
            double before = wheel->angle;
            road_run(&r, r.step);
            slowest = fmin(slowest, remainder(wheel->angle - before, 2 * BR_PI) / r.step);
            fastest = fmax(fastest, remainder(wheel->angle - before, 2 * BR_PI) / r.step);
        }
        assert_near(slowest, i ? -3.5 : 2 / sedan->def->wheels[0].radius, 0.6);
        assert_near(fastest, i ? 3.5 : 2 / sedan->def->wheels[0].radius, 0.6);
        assert_true(wheel->blur > blur && (i || wheel->blur == 0));
        blur = wheel->blur;
        road_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_accelerates_through_its_gears_in_a_straight_line_and_reverses),
        cmocka_unit_test(a_gear_that_is_held_meets_the_redline),
        cmocka_unit_test(it_stops_from_100_km_h_in_about_43_m_with_its_nose_down),
        cmocka_unit_test(the_handbrake_locks_the_rear_wheels_and_swings_the_tail),
        cmocka_unit_test(the_handbrake_holds_on_a_hill_and_without_it_the_car_rolls),
        cmocka_unit_test(it_turns_by_its_geometry_when_slow_and_by_its_grip_when_fast),
        cmocka_unit_test(anti_roll_bars_lessen_the_lean),
        cmocka_unit_test(a_driver_laps_a_ring_no_faster_than_it_can_corner),
        cmocka_unit_test(a_driver_takes_a_square_corner_and_stops_at_the_end),
        cmocka_unit_test(fast_wheels_drift_both_ways_under_a_growing_blur),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
