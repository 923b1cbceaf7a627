// A program that knows only the first public headers. It must go on working with every later library.
// Quoted names find the copies beside this file, and never today's.
#include "brunt/clusters.h"
#include "brunt/fracture.h"
#include "brunt/import.h"
#include "brunt/jolt.h"
#include "brunt/masked_vat.h"
#include "brunt/smash.h"
#include "brunt/threads.h"
#include "brunt/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIECES = 30 };
#define WALL_VOLUME (4 * 3 * 0.3)

static brunt_error error;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    (void)fprintf(stderr, "%s has changed. %s\n", what, error.message);
    exit(1);
}

// Through a back end's table of the first size, and a def of the first size.
static void drop_ball(brunt_physics_backend table) {
    table.size = sizeof table;
    brunt_physics_def def = brunt_physics_def_default();
    def.gravity.y = -10;
    brunt_physics *physics = brunt_physics_create(&table, &def, &error);
    require(physics, "brunt_physics_create");
    brunt_shape_def ball = brunt_shape_def_default();
    brunt_body_def body = brunt_body_def_default();
    brunt_body_state state = {{{0, 0, 0}, {0, 0, 0, 1}}, .awake = true};
    body.shape = brunt_physics_add_shape(physics, &ball, &error);
    brunt_body_id id = brunt_physics_add_body(physics, &body, &state, &error);
    for (int i = 0; i < 100; i++)
        require(brunt_physics_step(physics, 0.01f, &error), "brunt_physics_step");
    require(brunt_physics_get_state(physics, id, &state, &error) && fabsf(state.velocity.y + 10) < 0.01f, "A fall");
    brunt_physics_destroy(physics);
}

static void crash(const brunt_physics_backend *backend, const brunt_fractured *pieces) {
    brunt_anchor_def footing = brunt_anchor_def_default();
    brunt_structure_def wall = brunt_structure_def_default();
    brunt_car_def car = brunt_car_def_default();
    brunt_hit hit = brunt_hit_default();
    brunt_physics_def weightless = brunt_physics_def_default();
    footing.ground = true;
    weightless.gravity.y = 0;
    brunt_fractured *anchored = brunt_anchor(pieces, &footing, &error);
    brunt_model *sedan = brunt_model_read("builtin:sedan", NULL, &error);
    brunt_vehicle *vehicle = brunt_vehicle_create(sedan, NULL, &error);
    brunt_blueprint *blueprint = brunt_blueprint_create(anchored, NULL, &error);
    brunt_physics *physics = brunt_physics_create(backend, &weightless, &error);
    brunt_world *world = brunt_world_create(physics, NULL, &error);
    brunt_traffic *traffic = brunt_world_traffic(world, NULL, &error);
    wall.blueprint = blueprint;
    wall.fragility = 0;
    car.vehicle = vehicle;
    car.pose.position.z = -5;
    car.velocity.z = 15;
    hit.position = (brunt_vec3){1.8f, 2.8f, 0};
    hit.radius = 1.2f;
    hit.stress = 1e9f;
    brunt_actor_id id = brunt_traffic_add_car(traffic, &car, &error);
    require(id.generation && brunt_world_add_structure(world, &wall, &error).generation &&
                brunt_world_hit(world, &hit, &error),
            "A world");
    for (int i = 0; i < 40; i++)
        require(brunt_world_step(world, 1.0f / 60, &error), "brunt_world_step");
    const uint64_t *events = brunt_world_get_stats(world)->events;
    const brunt_car_status *status = brunt_car_get_status(traffic, id);
    require(events[BRUNT_EVENT_BREAK] && events[BRUNT_EVENT_CRUMPLE] && status->deformed && status->speed < 5,
            "A crash");
    brunt_world_destroy(world);
    brunt_physics_destroy(physics);
    brunt_blueprint_destroy(blueprint);
    brunt_vehicle_destroy(vehicle);
    brunt_model_destroy(sedan);
    brunt_fractured_destroy(anchored);
}

static void shoot(const brunt_vat *vat) {
    brunt_masked_vat *wall = brunt_masked_vat_create(vat, NULL, &error);
    const brunt_vec3 from = {0, 1.5f, 5}, way = {0, 0, -1};
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(wall, from, way, 10);
    require(hit.piece < PIECES && hit.normal.z > 0.99f, "A ray's hit");
    require(brunt_masked_vat_eject_ray(wall, from, way, 10, 1, &error) && brunt_masked_vat_mask(wall)[hit.piece] > 0 &&
                brunt_masked_vat_ejected(wall).pieces[0] == hit.piece,
            "An ejection");
    brunt_masked_vat_destroy(wall);
}

int main(void) {
    brunt_thread_pool *pool = brunt_thread_pool_create(2, &error);
    const brunt_physics_backend *backend = brunt_jolt_backend(&error);
    brunt_import_def import = brunt_import_def_default();
    brunt_model *model = brunt_model_read("builtin:wall", &import, &error);
    require(pool && backend && model && model->materials[model->interior_material]->name[0] == 'i', "A model");
    drop_ball(*backend);

    brunt_fracture_def cut = brunt_fracture_def_default();
    cut.pieces = PIECES;
    cut.tasks = brunt_thread_pool_tasks(pool);
    brunt_fractured *pieces = brunt_fracture(&model->mesh, &cut, &error);
    require(pieces && pieces->piece_count == PIECES, "brunt_fracture");
    double volume = 0;
    for (uint32_t i = 0; i < PIECES; i++)
        volume += brunt_fractured_piece(pieces, i)->volume;
    require(fabs(volume / WALL_VOLUME - 1) < 1e-4, "A piece");

    crash(backend, pieces);

    brunt_smash_def smash = brunt_smash_def_default();
    brunt_smashed *smashed = brunt_smash(pieces, backend, &smash, &error);
    brunt_vat_bake_def bake = brunt_vat_bake_def_default();
    brunt_vat *vat = smashed ? brunt_vat_bake(pieces, &smashed->motion, &bake, &error) : NULL;
    require(vat && vat->piece_count == PIECES && vat->frame_count == smashed->motion.frame_count, "A VAT");
    shoot(vat);

    brunt_vat_destroy(vat);
    brunt_smashed_destroy(smashed);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
    brunt_thread_pool_destroy(pool);
    return 0;
}
