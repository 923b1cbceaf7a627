#include "vehicle/road.h"

brunt_error last_error;
brunt_model *sedan_model;
brunt_vehicle_guess *sedan_guess;
brunt_vehicle *sedan;
brunt_car_mesh *sedan_mesh;

int sedan_open(void **state __attribute__((unused))) {
    assert_done((sedan_model = brunt_model_read("builtin:sedan", NULL, &last_error)));
    assert_done((sedan_guess = brunt_guess_vehicle(sedan_model, NULL, &last_error)));
    assert_done((sedan = brunt_vehicle_create(sedan_model, sedan_guess->def, &last_error)));
    assert_done((sedan_mesh = brunt_car_mesh_create(sedan, BRUNT_LAYER_BOTH, 0, true, NULL, &last_error)));
    return 0;
}

int sedan_close(void **state __attribute__((unused))) {
    brunt_car_mesh_destroy(sedan_mesh);
    brunt_vehicle_destroy(sedan);
    brunt_vehicle_guess_destroy(sedan_guess);
    brunt_model_destroy(sedan_model);
    return 0;
}

uint32_t part_named(const brunt_vehicle_def *def, const char *name) {
    for (uint32_t i = 0; i < def->part_count; i++)
        if (strcmp(def->parts[i].name, name) == 0)
            return i;
    fail_msg("There is no part \"%s\"", name);
    return 0;
}

uint32_t sensor_named(const brunt_vehicle_def *def, const char *name) {
    for (uint32_t i = 0; i < def->sensor_count; i++)
        if (strcmp(def->sensors[i].name, name) == 0)
            return i;
    fail_msg("There is no sensor \"%s\"", name);
    return 0;
}

double crush_of(const brunt_car_pose *pose, brunt_face face) {
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    assert_done(rig && brunt_rig_update(rig, pose, &last_error));
    double crush = brunt_rig_crush(rig, sedan_mesh, face);
    brunt_rig_destroy(rig);
    return crush;
}

double deepest_dent(const brunt_car_pose *pose) {
    double deepest = 0;
    for (uint32_t i = 0; i < BRUNT_MAX_SENSORS; i++)
        deepest = fmax(deepest, pose->dents[i].depth);
    return deepest;
}

static void add_fixture(road *r, const brunt_shape_def *form, brunt_vec3 center) {
    brunt_body_def def = brunt_body_def_default();
    def.kind = BRUNT_BODY_STATIC;
    def.shape = brunt_physics_add_shape(r->physics, form, &last_error);
    assert_done(
        brunt_physics_add_body(r->physics, &def, &(brunt_body_state){{center, BR_NO_TURN}}, &last_error).generation);
}

void road_block(road *r, brunt_vec3 center, brunt_vec3 half_size) {
    brunt_shape_def form = brunt_shape_def_default();
    form.kind = BRUNT_SHAPE_BOX;
    form.half_size = half_size;
    add_fixture(r, &form, center);
}

void road_pole(road *r, float x, float z) {
    brunt_shape_def form = brunt_shape_def_default();
    form.kind = BRUNT_SHAPE_CAPSULE;
    form.radius = 0.15f;
    form.half_size.y = 3;
    add_fixture(r, &form, (brunt_vec3){x, 2, z});
}

road road_make(uint64_t seed, brunt_tasks tasks) {
    brunt_physics_def physics = brunt_physics_def_default();
    brunt_traffic_def traffic = brunt_traffic_def_default();
    physics.tasks = tasks;
    physics.reserve = 0; // So that every failed allocation shows. test_shortages tries the reserve.
    traffic.seed = seed;
    road r = {brunt_physics_create(test_engine(), &physics, &last_error), .step = 1.0f / 60};
    assert_done(r.physics && (r.traffic = brunt_traffic_create(r.physics, &traffic, &last_error)));
    road_block(&r, (brunt_vec3){0, -5, 0}, (brunt_vec3){1500, 5, 1500});
    return r;
}

void road_free(road *r) {
    brunt_traffic_destroy(r->traffic);
    brunt_physics_destroy(r->physics);
}

void road_run(road *r, double seconds) {
    for (long i = 0; i < lround(seconds / r->step); i++) {
        assert_done(brunt_traffic_step(r->traffic, r->step, &last_error));
        for (uint32_t k = 0; k < brunt_traffic_event_count(r->traffic); k++)
            r->events[brunt_traffic_event(r->traffic, k)->kind]++;
    }
}

brunt_car_def car_at(const brunt_vehicle *vehicle, float x, float z, double heading, float speed) {
    brunt_car_def def = brunt_car_def_default();
    def.vehicle = vehicle;
    def.pose = (brunt_pose){{x, 0, z}, br_quat_of_turn((br_vec){0, heading, 0})};
    def.velocity = br_narrow(br_rotate(def.pose.rotation, (br_vec){0, 0, speed}));
    def.variation = 0;
    return def;
}

brunt_actor_id road_add(road *r, brunt_car_def def) {
    brunt_actor_id car = brunt_traffic_add_car(r->traffic, &def, &last_error);
    assert_done(car.generation);
    return car;
}

void road_control(road *r, brunt_actor_id car, brunt_controls controls) {
    assert_done(brunt_car_set_controls(r->traffic, car, &controls, &last_error));
}

void road_seat(road *r, brunt_actor_id car, float speed) {
    brunt_driver_def driver = brunt_driver_def_default();
    driver.speed = speed;
    assert_done(brunt_car_set_driver(r->traffic, car, &driver, &last_error));
}
