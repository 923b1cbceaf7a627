// Fires a rifle at a wall, and lets the world's events raise the dust. A game would draw each batch's sprites.
#include "brunt/import.h"
#include "brunt/jolt.h"
#include "brunt/world.h"

#include <stdio.h>

static const float STEP = 1.0f / 60;

static bool step(brunt_world *world, brunt_weapon *rifle, brunt_effects *effects, brunt_error *error) {
    bool well = brunt_world_fire(world, rifle, STEP, error) && brunt_world_step(world, STEP, error);
    for (uint32_t i = 0; well && i < brunt_weapon_cue_count(rifle); i++)
        well = brunt_effects_start(effects, brunt_weapon_cue(rifle, i), NULL, error);
    for (uint32_t i = 0; well && i < brunt_world_event_count(world); i++)
        well = brunt_effects_answer(effects, brunt_world_event(world, i), error);
    return well && brunt_effects_step(effects, STEP, error);
}

static bool shoot(brunt_world *world, brunt_error *error) {
    const brunt_weapon_def *def = brunt_standard_weapon("rifle");
    brunt_weapon *rifle = brunt_weapon_create(def, 1, NULL, error);
    brunt_effects *effects = rifle ? brunt_effects_create(NULL, error) : NULL;
    brunt_pose pose = brunt_weapon_aim(def, (brunt_vec3){0, 1.5f, 6}, (brunt_vec3){0, 2, 0}, (brunt_vec3){0});
    bool well =
        effects && brunt_weapon_teach(rifle, effects, error) && brunt_weapon_place(rifle, pose, (brunt_vec3){0}, error);
    brunt_weapon_pull(rifle, 5);
    for (int i = 0; well && i < 30; i++)
        well = step(world, rifle, effects, error);
    for (uint32_t i = 0; well && i < brunt_effects_batch_count(effects); i++) {
        const brunt_batch *batch = brunt_effects_batch(effects, i);
        if (batch->count)
            printf("%s: %u of %s\n", batch->effect, batch->count, batch->emitter->picture);
    }
    brunt_effects_destroy(effects);
    brunt_weapon_destroy(rifle);
    return well;
}

int main(void) {
    brunt_error error;
    brunt_model *model = brunt_model_read("builtin:wall", NULL, &error);
    brunt_fractured *pieces = model ? brunt_fracture(&model->mesh, NULL, &error) : NULL;
    brunt_blueprint *blueprint = pieces ? brunt_blueprint_create(pieces, NULL, &error) : NULL;
    const brunt_physics_backend *backend = blueprint ? brunt_jolt_backend(&error) : NULL;
    brunt_physics_def weightless = brunt_physics_def_default();
    weightless.gravity.y = 0;
    brunt_physics *physics = backend ? brunt_physics_create(backend, &weightless, &error) : NULL;
    brunt_world *world = physics ? brunt_world_create(physics, NULL, &error) : NULL;

    brunt_structure_def wall = brunt_structure_def_default();
    wall.blueprint = blueprint;
    wall.material = BRUNT_MATTER_BRICK;
    bool well = world && brunt_world_add_structure(world, &wall, &error).generation && shoot(world, &error);
    if (!well)
        (void)fprintf(stderr, "%s\n", error.message);
    brunt_world_destroy(world);
    brunt_physics_destroy(physics);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
    return !well;
}
