// Two players' worlds stay in step by exchanging hits alone. Their hashes show when a hit is lost, and a saved state
// mends that. A third player joins late, and gets the ruin in a compact state.
#include <brunt/clusters.h>
#include <brunt/compact.h>
#include <brunt/fracture.h>
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/state.h>

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 300, STEPS_PER_HIT = 40, STEPS_PER_CHECK = 10, LOST_STEP = 120 };

static brunt_error error;
static const brunt_blueprint *blueprint;

typedef struct player {
    brunt_physics *physics;
    brunt_world *world;
    brunt_actor_id wall;
} player;

static bool join(player *p) {
    brunt_shape_def box = brunt_shape_def_default();
    brunt_body_def ground = brunt_body_def_default();
    brunt_structure_def wall = brunt_structure_def_default();
    box.half_size = (brunt_vec3){50, 1, 50};
    ground.kind = BRUNT_BODY_STATIC;
    wall.blueprint = blueprint;
    return (p->physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error)) &&
           (p->world = brunt_world_create(p->physics, NULL, &error)) &&
           (ground.shape = brunt_physics_add_shape(p->physics, &box, &error)).generation &&
           brunt_physics_add_body(p->physics, &ground, &(brunt_body_state){{{0, -1, 0}, {0, 0, 0, 1}}}, &error)
               .generation &&
           (p->wall = brunt_world_add_structure(p->world, &wall, &error)).generation;
}

static void leave(player *p) {
    brunt_world_destroy(p->world);
    brunt_physics_destroy(p->physics);
}

// The client's ids stay good, so only its two pointers change.
static bool resynchronise(const player *server, player *client) {
    brunt_state_def def = brunt_state_def_default();
    def.blueprints = &blueprint;
    def.blueprint_count = 1;
    def.exact = true;
    size_t size = brunt_world_save(server->world, &def, NULL, 0, &error);
    void *bytes = size ? malloc(size) : NULL;
    player fresh = {.wall = client->wall};
    bool well = bytes && brunt_world_save(server->world, &def, bytes, size, &error) &&
                (fresh.physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error)) &&
                (fresh.world = brunt_world_restore(fresh.physics, bytes, size, &def, &error));
    free(bytes);
    leave(well ? client : &fresh);
    *client = well ? fresh : *client;
    return well;
}

// A message is a hit and the step at which it lands. Both sides must land the same hits in the same order.
static bool play(player *server, player *client) {
    for (int step = 0; step < STEPS; step++) {
        brunt_hit hit = brunt_hit_default();
        hit.kind = BRUNT_HIT_BLAST;
        hit.position = (brunt_vec3){(float)step / 80 - 1.5f, 1.5f, 0.2f};
        hit.radius = 0.8f;
        hit.stress = 60e6f;
        hit.speed = 4;
        if (step % STEPS_PER_HIT == 0 && (!brunt_world_hit(server->world, &hit, &error) ||
                                          (step != LOST_STEP && !brunt_world_hit(client->world, &hit, &error))))
            return false;
        if (!brunt_world_step(server->world, 1.0f / 60, &error) || !brunt_world_step(client->world, 1.0f / 60, &error))
            return false;
        if ((step + 1) % STEPS_PER_CHECK || brunt_world_hash(server->world) == brunt_world_hash(client->world))
            continue;
        printf("Step %d: the hashes differ, so the server sends its state.\n", step + 1);
        if (!resynchronise(server, client))
            return false;
    }
    printf("Step %d: the hashes %s.\n", STEPS,
           brunt_world_hash(server->world) == brunt_world_hash(client->world) ? "agree" : "differ");
    return true;
}

static bool catch_up(const player *server, player *late) {
    uint8_t bytes[4096];
    size_t size = brunt_world_save_damage(server->world, server->wall, bytes, sizeof bytes, &error);
    if (!size || size > sizeof bytes || !brunt_world_load_damage(late->world, late->wall, bytes, size, &error))
        return false;
    printf("A late player gets %u sections of %u in %zu bytes.\n",
           brunt_structure_section_count(brunt_world_structure(late->world, late->wall)),
           brunt_structure_section_count(brunt_world_structure(server->world, server->wall)), size);
    return true;
}

int main(void) {
    brunt_model *model = brunt_model_read("builtin:wall", NULL, &error);
    brunt_fractured *pieces = model ? brunt_fracture(&model->mesh, NULL, &error) : NULL;
    brunt_anchor_def footing = brunt_anchor_def_default();
    footing.ground = true;
    brunt_fractured *anchored = pieces ? brunt_anchor(pieces, &footing, &error) : NULL;
    brunt_blueprint *own = anchored ? brunt_blueprint_create(anchored, NULL, &error) : NULL;
    player server = {0}, client = {0}, late = {0};
    blueprint = own;
    bool well =
        own && join(&server) && join(&client) && play(&server, &client) && join(&late) && catch_up(&server, &late);
    if (!well)
        (void)fprintf(stderr, "%s\n", error.message);
    leave(&server);
    leave(&client);
    leave(&late);
    brunt_blueprint_destroy(own);
    brunt_fractured_destroy(anchored);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
    return !well;
}
