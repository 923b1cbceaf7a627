// Bad arguments, and memory that runs out.
#include "support/hooks.h"
#include "vehicle/road.h"

#define assert_refused(outcome, words)                                                                                 \
    do {                                                                                                               \
        assert_false(outcome);                                                                                         \
        assert_contains(last_error.message, words);                                                                    \
    } while (0)

static bool is_accepted(const brunt_vehicle_def *def) {
    brunt_vehicle *vehicle = brunt_vehicle_create(sedan_model, def, &last_error);
    brunt_vehicle_destroy(vehicle);
    return vehicle;
}

#define assert_edit_refused(edit, words)                                                                               \
    do {                                                                                                               \
        def = *sedan_guess->def;                                                                                       \
        def.edit;                                                                                                      \
        assert_refused(is_accepted(&def), words);                                                                      \
    } while (0)

TEST(a_bad_vehicle_is_refused_by_name) {
    brunt_vehicle_def def;
    assert_edit_refused(mass = NAN, "mass");
    assert_edit_refused(forward = def.up, "different ways");
    assert_edit_refused(wheel_count = BRUNT_MAX_WHEELS + 1, "wheels");
    assert_edit_refused(wheels[0].part = 0, "kind is wheel");
    assert_edit_refused(parts[5].parent = 6, "before its parent");
    assert_edit_refused(sensors[3].slider.mode = BRUNT_PLASTIC_GROW, "only shrink");
    assert_edit_refused(links[0].sensor = 14, "link's sensor");
    assert_edit_refused(triggers[0].chance = 2, "chance");
    assert_edit_refused(handling.gears[2] = 100, "gear");
}

TEST(bad_calls_on_a_car_are_refused_and_change_nothing) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0)), stale = {car.index, car.generation + 1};
    brunt_car_def def = car_at(NULL, 0, 0, 0, 0);
    uint64_t hash = brunt_traffic_hash(r.traffic);
    assert_refused(brunt_traffic_add_car(r.traffic, &def, &last_error).generation, "vehicle");
    assert_refused(brunt_car_set_controls(r.traffic, car, &CONTROLS(.steer = NAN), &last_error), "steer");
    assert_refused(brunt_car_set_controls(r.traffic, stale, &CONTROLS(.steer = 0), &last_error), "stale");
    assert_refused(brunt_car_set_speed(r.traffic, car, 5, &last_error), "no driver");
    assert_refused(
        brunt_car_set_driver(r.traffic, car, &(brunt_driver_def){sizeof(brunt_driver_def), NULL, 2, 5, 5}, &last_error),
        "path");
    assert_refused(brunt_car_set_slider(r.traffic, car, 14, &sedan->def->sensors[0].slider, &last_error), "sensor");
    assert_refused(brunt_traffic_step(r.traffic, 0, &last_error), "step");
    assert_refused(brunt_traffic_end_step(r.traffic, &last_error), "No step");
    assert_true(brunt_traffic_hash(r.traffic) == hash);
    assert_done(brunt_traffic_begin_step(r.traffic, r.step, &last_error));
    assert_refused(brunt_traffic_remove_car(r.traffic, car, &last_error), "in a step");
    assert_done(brunt_physics_step(r.physics, r.step, &last_error) && brunt_traffic_end_step(r.traffic, &last_error));
    road_free(&r);
}

static bool make_guess(brunt_allocator allocator) {
    brunt_guess_def def = brunt_guess_def_default();
    def.allocator = allocator;
    brunt_vehicle_guess *guess = brunt_guess_vehicle(sedan_model, &def, &last_error);
    brunt_vehicle_guess_destroy(guess);
    return guess;
}

static bool make_vehicle(brunt_allocator allocator) {
    brunt_vehicle_def def = *sedan_guess->def;
    def.allocator = allocator;
    return is_accepted(&def);
}

static bool make_mesh_and_rig(brunt_allocator allocator) {
    brunt_rig_def def = brunt_rig_def_default();
    def.allocator = allocator;
    brunt_car_mesh *mesh = brunt_car_mesh_create(sedan, BRUNT_LAYER_EXTERIOR, 2, true, &allocator, &last_error);
    brunt_rig *rig = mesh ? brunt_rig_create(sedan, &def, &last_error) : NULL;
    bool done =
        rig && brunt_rig_update(rig, &(brunt_car_pose){.body.rotation.w = 1, .dents = {{0.3f, -1, 1}}}, &last_error);
    brunt_rig_destroy(rig);
    brunt_car_mesh_destroy(mesh);
    return done;
}

// The physics must be left fit to use, and as it was.
static bool crash(brunt_allocator allocator) {
    road r = plain_road();
    road_pole(&r, 0.4f, 3);
    brunt_traffic_def def = brunt_traffic_def_default();
    brunt_car_def car = car_at(sedan, 0, 0, 0, 25);
    def.allocator = allocator;
    brunt_traffic *traffic = brunt_traffic_create(r.physics, &def, &last_error);
    brunt_actor_id id = traffic ? brunt_traffic_add_car(traffic, &car, &last_error) : (brunt_actor_id){0};
    bool done =
        id.generation &&
        brunt_car_set_driver(
            traffic, id, &(brunt_driver_def){sizeof(brunt_driver_def), (brunt_vec3[]){{0, 0, 0}, {0, 0, 90}}, 2, 25, 5},
            &last_error);
    for (int i = 0; done && i < 20; i++)
        done = brunt_traffic_step(traffic, r.step, &last_error);
    brunt_traffic_destroy(traffic);
    assert_true(brunt_physics_step(r.physics, r.step, NULL) && brunt_physics_contact_count(r.physics) == 0);
    road_free(&r);
    return done;
}

TEST(a_failed_allocation_is_an_error_and_leaks_nothing) {
    enum { MOST_TRIES = 24 };
    bool (*const jobs[])(brunt_allocator) = {make_guess, make_vehicle, make_mesh_and_rig, crash};
    for (int job = 0; job < 4; job++) {
        test_heap whole = {0};
        assert_done(jobs[job](test_allocator(&whole)));
        assert_true(whole.calls > 0 && whole.live_bytes == 0);
        for (size_t call = 1; call <= whole.calls; call += 1 + whole.calls / MOST_TRIES) {
            test_heap heap = {.fail_at = call};
            assert_false(jobs[job](test_allocator(&heap)));
            assert_true(last_error.code == BRUNT_ERROR_MEMORY && heap.live_bytes == 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_vehicle_is_refused_by_name),
        cmocka_unit_test(bad_calls_on_a_car_are_refused_and_change_nothing),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
