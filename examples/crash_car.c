// Rigs a car from its model, drives it into a wall, and crumples its mesh as a renderer would.
//
//     crash_car [MODEL]
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/traffic.h>

#include <stdio.h>

static bool add_block(brunt_physics *physics, brunt_vec3 center, brunt_vec3 half_size, brunt_error *error) {
    brunt_shape_def box = brunt_shape_def_default();
    box.kind = BRUNT_SHAPE_BOX;
    box.half_size = half_size;
    brunt_body_def body = brunt_body_def_default();
    body.kind = BRUNT_BODY_STATIC;
    body.shape = brunt_physics_add_shape(physics, &box, error);
    return brunt_physics_add_body(physics, &body, &(brunt_body_state){{center, {0, 0, 0, 1}}}, error).generation;
}

static bool drive(brunt_traffic *traffic, brunt_rig *rig, brunt_error *error) {
    brunt_car_def def = brunt_car_def_default();
    def.vehicle = rig->vehicle;
    brunt_controls controls = brunt_controls_default();
    controls.throttle = 1;
    brunt_actor_id car = brunt_traffic_add_car(traffic, &def, error);
    bool well = car.generation && brunt_car_set_controls(traffic, car, &controls, error);
    for (int frame = 0; well && frame < 300; frame++) {
        // After this, a renderer uploads rig->bones, and rig->lattice if its version has changed.
        well = brunt_traffic_step(traffic, 1.0f / 60, error) &&
               brunt_rig_update(rig, brunt_car_get_status(traffic, car)->pose, error);
        for (uint32_t i = 0; i < brunt_traffic_event_count(traffic); i++) {
            const brunt_event *event = brunt_traffic_event(traffic, i);
            printf("%.2f s: %s, %.0f J\n", frame / 60.0, brunt_event_name(event->kind), event->energy);
        }
    }
    return well;
}

int main(int argc, char **argv) {
    brunt_error error;
    brunt_model *model = brunt_model_read(argc > 1 ? argv[1] : "builtin:sedan", NULL, &error);
    brunt_vehicle *vehicle = model ? brunt_vehicle_create(model, NULL, &error) : NULL;
    brunt_car_mesh *mesh = vehicle ? brunt_car_mesh_create(vehicle, BRUNT_LAYER_BOTH, 0, true, NULL, &error) : NULL;
    brunt_rig *rig = mesh ? brunt_rig_create(vehicle, NULL, &error) : NULL;
    brunt_physics *physics = rig ? brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error) : NULL;
    brunt_traffic *traffic = physics ? brunt_traffic_create(physics, NULL, &error) : NULL;
    bool well = traffic && add_block(physics, (brunt_vec3){0, -1, 0}, (brunt_vec3){50, 1, 50}, &error) &&
                add_block(physics, (brunt_vec3){0, 2, 25}, (brunt_vec3){4, 2, 1}, &error) &&
                drive(traffic, rig, &error);
    float crush = well ? brunt_rig_crush(rig, mesh, BRUNT_FACE_FRONT) : 0;
    if (well)
        printf("Its nose is %.2f m shorter.\n", crush);
    else
        (void)fprintf(stderr, "%s\n", error.message);

    brunt_traffic_destroy(traffic);
    brunt_physics_destroy(physics);
    brunt_rig_destroy(rig);
    brunt_car_mesh_destroy(mesh);
    brunt_vehicle_destroy(vehicle);
    brunt_model_destroy(model);
    return crush > 0 ? 0 : 1;
}
