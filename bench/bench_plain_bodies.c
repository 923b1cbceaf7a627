// The baseline for a scene: the pieces that `brunt run` left in a folder, each a plain body of the same engine.
//
//     bench_plain_bodies FOLDER ACTOR...
//
// A piece is static until it first moves in its take, and then starts with the velocity that it has there. Anchored
// pieces are meshes, bodies may sleep, and the threads and solver settings are those of the scene.
#include "brunt/export.h"
#include "brunt/jolt.h"
#include "brunt/threads.h"
#include "timing.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { MOST_ACTORS = 16, BODIES = 20000, CONTACTS = 400000 };

static const float STEP = 1.0f / 60, LEAST_MOVE = 0.005f; // s, m

typedef struct actor {
    brunt_fractured *model;
    brunt_take *take;
    brunt_body_id *bodies; // No id once it is loose, or if it is anchored.
    brunt_pose *now, *next;
} actor;

static brunt_error error;

static void require(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static brunt_body_def body_def(const brunt_piece *piece, brunt_body_kind kind) {
    brunt_body_def def = brunt_body_def_default();
    def.kind = kind;
    def.mass = piece->mass;
    def.center = piece->center;
    def.friction = 0.7f;
    return def;
}

// No id for a piece that the engine refuses.
static brunt_body_id add_piece(brunt_physics *physics, const brunt_piece *piece) {
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = piece->anchored || !piece->hull_count ? BRUNT_SHAPE_MESH : BRUNT_SHAPE_HULL;
    shape.mesh = &piece->mesh;
    shape.points = piece->hull_count ? piece->hulls->points : NULL;
    shape.count = piece->hull_count ? piece->hulls->point_count : 0;
    shape.rounding = 0;
    brunt_body_def def = body_def(piece, BRUNT_BODY_STATIC);
    def.shape = brunt_physics_add_shape(physics, &shape, NULL);
    brunt_body_id body = brunt_physics_add_body(physics, &def, &(brunt_body_state){.pose.rotation.w = 1}, NULL);
    return shape.kind == BRUNT_SHAPE_HULL ? body : (brunt_body_id){0};
}

static actor load_actor(brunt_physics *physics, const char *folder, const char *name) {
    char path[PATH_MAX];
    actor a;
    (void)snprintf(path, sizeof path, "%s/actors/%s/pieces.brunt", folder, name);
    require((a.model = brunt_fractured_read(path, NULL, &error)));
    (void)snprintf(path, sizeof path, "%s/takes/%s.take", folder, name);
    require((a.take = brunt_take_read(path, NULL, &error)));
    a.bodies = calloc(a.model->piece_count, sizeof *a.bodies);
    a.now = calloc(a.model->piece_count, sizeof *a.now);
    a.next = calloc(a.model->piece_count, sizeof *a.next);
    require(a.bodies && a.now && a.next);
    for (uint32_t i = 0; i < a.model->piece_count; i++)
        a.bodies[i] = add_piece(physics, brunt_fractured_piece(a.model, i));
    return a;
}

static void release_pieces(brunt_physics *physics, const actor *a, double time) {
    require(brunt_take_pose(a->take, 0, time + STEP, a->now, &error) &&
            brunt_take_pose(a->take, 0, time + 2 * STEP, a->next, &error));
    for (uint32_t i = 0; i < a->model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(a->model, i);
        brunt_vec3 at = a->now[i].position, then = a->next[i].position, rest = piece->center;
        if (!a->bodies[i].generation || hypotf(hypotf(at.x - rest.x, at.y - rest.y), at.z - rest.z) < LEAST_MOVE)
            continue;
        brunt_body_def def = body_def(piece, BRUNT_BODY_DYNAMIC);
        brunt_body_state state = {
            {.rotation.w = 1}, {(then.x - at.x) / STEP, (then.y - at.y) / STEP, (then.z - at.z) / STEP}, .awake = true};
        require(brunt_physics_change_body(physics, a->bodies[i], &def, &error) &&
                brunt_physics_set_state(physics, a->bodies[i], &state, &error));
        a->bodies[i] = (brunt_body_id){0};
    }
}

static void add_ground(brunt_physics *physics) {
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_BOX;
    shape.half_size = (brunt_vec3){1000, 20, 1000};
    brunt_body_def def = brunt_body_def_default();
    def.kind = BRUNT_BODY_STATIC;
    def.shape = brunt_physics_add_shape(physics, &shape, &error);
    require(brunt_physics_add_body(physics, &def, &(brunt_body_state){{{0, -20, 0}, {0, 0, 0, 1}}}, &error).generation);
}

int main(int count, char **arguments) {
    static actor actors[MOST_ACTORS];
    if (count < 3 || count - 2 > MOST_ACTORS) {
        (void)fprintf(stderr, "Usage: bench_plain_bodies FOLDER ACTOR...\n");
        return 2;
    }
    brunt_thread_pool *pool = brunt_thread_pool_create(brunt_processor_count(), &error);
    brunt_physics_def def = brunt_physics_def_default();
    def.max_bodies = BODIES;
    def.max_contacts = CONTACTS;
    def.tasks = brunt_thread_pool_tasks(pool);
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), &def, &error);
    add_ground(physics);
    for (int i = 2; i < count; i++)
        actors[i - 2] = load_actor(physics, arguments[1], arguments[i]);
    uint32_t steps = actors->take->frame_count - 1;
    double total = 0, longest = 0;
    for (uint32_t step = 0; step < steps; step++) {
        for (int i = 0; i < count - 2; i++)
            release_pieces(physics, &actors[i], (double)step * STEP);
        double start = bench_seconds();
        require(brunt_physics_step(physics, STEP, &error));
        total += bench_seconds() - start;
        longest = fmax(longest, bench_seconds() - start);
    }
    printf("{\"mean\": %.3f, \"max\": %.3f}\n", 1e3 * total / steps, 1e3 * longest);
    brunt_physics_destroy(physics);
    brunt_thread_pool_destroy(pool);
    return 0;
}
