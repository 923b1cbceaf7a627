// Intact cars on the move, and the rig. Prints JSON for cars.js.
#include "stage.h"
#include "timing.h"
#include "traffic.h"

#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/traffic.h>

static void time_driving(const brunt_vehicle *vehicle) {
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error);
    brunt_traffic *traffic = brunt_traffic_create(physics, NULL, &error);
    brunt_actor_id cars[BENCH_CARS];
    add_ground(physics);
    for (int i = 0; i < BENCH_CARS; i++) {
        brunt_car_def def = brunt_car_def_default();
        int row = i / BENCH_LANES;
        def.vehicle = vehicle;
        def.pose.position = (brunt_vec3){BENCH_GAP * (float)(i % BENCH_LANES), 0, BENCH_GAP * (float)row};
        def.velocity.z = BENCH_SPEED;
        require((cars[i] = brunt_traffic_add_car(traffic, &def, &error)).generation);
    }
    double times[BENCH_STEPS];
    for (int step = 0; step < BENCH_STEPS; step++) {
        double began = bench_seconds();
        brunt_controls controls = brunt_controls_default();
        controls.steer = bench_steer(step);
        for (int i = 0; i < BENCH_CARS; i++) {
            controls.throttle = bench_throttle(brunt_car_get_status(traffic, cars[i])->speed);
            require(brunt_car_set_controls(traffic, cars[i], &controls, &error));
        }
        require(brunt_traffic_step(traffic, BENCH_STEP, &error));
        times[step] = bench_seconds() - began;
    }
    printf("{\"step_ms\": %.4f, \"speed\": %.2f", 1e3 * bench_median(times, BENCH_STEPS),
           brunt_car_get_status(traffic, cars[0])->speed);
    brunt_traffic_destroy(traffic);
    brunt_physics_destroy(physics);
}

// Every sensor is dented, and the first `moving` of them sink further on each update.
static void time_rig(const brunt_vehicle *vehicle, const char *name, uint32_t moving) {
    enum { UPDATES = 2000, DEPTHS = 20 };
    static double times[UPDATES];
    brunt_rig *rig = brunt_rig_create(vehicle, NULL, &error);
    brunt_car_pose pose = {.body.rotation.w = 1};
    for (int update = 0; update < UPDATES; update++) {
        for (uint32_t i = 0; i < vehicle->def->sensor_count; i++) {
            float share = i < moving ? 0.3f + 0.5f * (float)(update % DEPTHS) / DEPTHS : 0.5f;
            pose.dents[i] = (brunt_dent){share * vehicle->def->sensors[i].slider.travel, -1, 1};
        }
        double began = bench_seconds();
        require(brunt_rig_update(rig, &pose, &error));
        times[update] = bench_seconds() - began;
    }
    printf(", \"%s\": {\"us\": %.1f, \"evaluated\": %d}", name, 1e6 * bench_median(times, UPDATES),
           (int)(rig->updates - rig->lazy_updates) - 1);
    brunt_rig_destroy(rig);
}

int main(void) {
    brunt_model *model = brunt_model_read("builtin:sedan", NULL, &error);
    brunt_vehicle *vehicle = model ? brunt_vehicle_create(model, NULL, &error) : NULL;
    require(vehicle);
    time_driving(vehicle);
    time_rig(vehicle, "settled", 0);
    time_rig(vehicle, "front", 3);
    time_rig(vehicle, "whole", BRUNT_MAX_SENSORS);
    puts("}");
    brunt_vehicle_destroy(vehicle);
    brunt_model_destroy(model);
    return 0;
}
