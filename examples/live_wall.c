// Fires a cannon ball through a wall that stands live in a physics world, and listens for what to make a noise about.
#include <brunt/clusters.h>
#include <brunt/fracture.h>
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/world.h>

#include <stdio.h>

enum { STEPS = 120 };

static brunt_fractured *make_wall(brunt_error *error) {
    brunt_fracture_def cut = brunt_fracture_def_default();
    cut.pieces = 300;
    brunt_anchor_def footing = brunt_anchor_def_default();
    footing.ground = true;
    brunt_model *model = brunt_model_read("builtin:wall", NULL, error);
    brunt_fractured *loose = model ? brunt_fracture(&model->mesh, &cut, error) : NULL;
    brunt_fractured *anchored = loose ? brunt_anchor(loose, &footing, error) : NULL;
    brunt_fractured_destroy(loose);
    brunt_model_destroy(model);
    return anchored;
}

// The ground and the ball are the game's own bodies. The world needs no word of them.
static bool add_ground(brunt_physics *physics, brunt_error *error) {
    brunt_shape_def slab = brunt_shape_def_default();
    slab.kind = BRUNT_SHAPE_BOX;
    slab.half_size = (brunt_vec3){200, 1, 200};
    brunt_body_def def = brunt_body_def_default();
    def.kind = BRUNT_BODY_STATIC;
    def.shape = brunt_physics_add_shape(physics, &slab, error);
    brunt_body_state state = {.pose = {{0, -1, 0}, {0, 0, 0, 1}}};
    return def.shape.generation && brunt_physics_add_body(physics, &def, &state, error).generation;
}

static brunt_body_id fire(brunt_physics *physics, brunt_error *error) {
    brunt_shape_def ball = brunt_shape_def_default();
    ball.kind = BRUNT_SHAPE_SPHERE;
    ball.radius = 0.25f;
    brunt_body_def def = brunt_body_def_default();
    def.mass = 500;
    def.continuous = true;
    def.shape = brunt_physics_add_shape(physics, &ball, error);
    brunt_body_state state = {{{0, 1.8f, 5}, {0, 0, 0, 1}}, {0, 0, -40}, {0, 0, 0}, true};
    return def.shape.generation ? brunt_physics_add_body(physics, &def, &state, error) : (brunt_body_id){0};
}

static bool play(brunt_physics *physics, brunt_world *world, brunt_error *error) {
    brunt_body_id ball = fire(physics, error);
    float loudest = 0;
    for (int step = 0; ball.generation && step < STEPS; step++) {
        if (!brunt_world_step(world, 1 / 60.0f, error))
            return false;
        // A game calls brunt_world_get_poses here, and draws each piece at its pose.
        for (uint32_t i = 0; i < brunt_world_event_count(world); i++) {
            const brunt_event *event = brunt_world_event(world, i);
            loudest = event->kind == BRUNT_EVENT_BREAK && event->energy > loudest ? event->energy : loudest;
        }
    }
    brunt_body_state state;
    if (!ball.generation || !brunt_physics_get_state(physics, ball, &state, error))
        return false;
    printf("The loudest break took %.0f J. The ball is %s the wall.\n", loudest,
           state.pose.position.z < 0 ? "beyond" : "in front of");
    return true;
}

int main(void) {
    brunt_error error;
    const brunt_physics_backend *jolt = brunt_jolt_backend(&error);
    brunt_physics *physics = jolt ? brunt_physics_create(jolt, NULL, &error) : NULL;
    brunt_fractured *pieces = physics && add_ground(physics, &error) ? make_wall(&error) : NULL;
    brunt_blueprint *blueprint = pieces ? brunt_blueprint_create(pieces, NULL, &error) : NULL;
    brunt_world *world = blueprint ? brunt_world_create(physics, NULL, &error) : NULL;
    brunt_structure_def wall = brunt_structure_def_default();
    wall.blueprint = blueprint;
    bool done = world && brunt_world_add_structure(world, &wall, &error).generation && play(physics, world, &error);
    if (!done)
        puts(error.message);
    brunt_world_destroy(world);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(pieces);
    brunt_physics_destroy(physics);
    return !done;
}
