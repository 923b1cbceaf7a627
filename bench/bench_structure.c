// Damage and splitting beside Blast's published figures, the cost of intact structures, and posing a take.
#include "brunt/clusters.h"
#include "brunt/fracture.h"
#include "brunt/import.h"
#include "brunt/jolt.h"
#include "brunt/take.h"
#include "brunt/world.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>

enum { TRIALS = 101, STRUCTURES = 1000, STEPS = 600, WALL_PIECES = 10000 };

static const float STEP = 1.0f / 60;
static brunt_error error;

static void require(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void *allocate(void *user, size_t bytes) {
    *(size_t *)user += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    *(size_t *)user -= bytes;
    free(memory);
}

// builtin:wall, made wider and taller so that its pieces keep their size.
static brunt_fractured *wall_of(uint32_t pieces, float stretch, uint32_t hull_points) {
    brunt_model *model = brunt_model_read("builtin:wall", NULL, &error);
    brunt_vec3 *points = model ? calloc(model->mesh.vertex_count, sizeof *points) : NULL;
    require(points);
    brunt_mesh mesh = model->mesh;
    for (uint32_t v = 0; v < mesh.vertex_count; v++) {
        const float *at = brunt_stream_at(mesh.positions, 3, v);
        points[v] = (brunt_vec3){stretch * at[0], stretch * at[1], at[2]};
    }
    mesh.positions = (brunt_stream){&points->x};
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.hull_points = hull_points;
    brunt_anchor_def ground = brunt_anchor_def_default();
    ground.ground = true;
    brunt_fractured *loose = brunt_fracture(&mesh, &def, &error),
                    *wall = loose ? brunt_anchor(loose, &ground, &error) : NULL;
    require(wall);
    brunt_fractured_destroy(loose);
    brunt_model_destroy(model);
    free(points);
    return wall;
}

// Each hit is the first on a new instance, somewhere new, and breaks every bond in reach.
static void time_hits(const brunt_blueprint *blueprint, float stretch, float radius, size_t *most_bytes) {
    double times[TRIALS];
    uint32_t sections = 0;
    for (int i = 0; i < TRIALS; i++) {
        size_t bytes = 0;
        brunt_structure *structure =
            brunt_structure_create(blueprint, &(brunt_allocator){allocate, release, &bytes}, &error);
        brunt_hit hit = brunt_hit_default();
        hit.position =
            (brunt_vec3){1.4f * stretch * sinf(2.4f * (float)i), stretch * (1.5f + 0.9f * cosf(1.7f * (float)i)), 0};
        hit.radius = radius;
        hit.falloff = BRUNT_FALLOFF_NONE;
        double start = bench_seconds();
        const brunt_damage *damage = brunt_structure_hit(structure, BRUNT_NONE, &hit, &error);
        times[i] = bench_seconds() - start;
        require(damage);
        sections += damage->section_count;
        *most_bytes = bytes > *most_bytes ? bytes : *most_bytes;
        brunt_structure_destroy(structure);
    }
    printf(" %.0f us, %u freed |", 1e6 * bench_median(times, TRIALS), sections / TRIALS);
}

static void bench_hits(uint32_t pieces, float stretch) {
    brunt_fractured *wall = wall_of(pieces, stretch, 0);
    brunt_blueprint *blueprint = brunt_blueprint_create(wall, NULL, &error);
    require(blueprint);
    size_t bytes = 0;
    printf("| %u pieces, %u bonds |", wall->piece_count, wall->bond_count);
    time_hits(blueprint, stretch, 0.1f, &bytes);
    time_hits(blueprint, stretch, 0.25f, &bytes);
    time_hits(blueprint, stretch, 0.5f, &bytes);
    printf(" %.0f kB |\n", (double)bytes / 1000);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(wall);
}

static double time_steps(const brunt_blueprint *blueprint, uint32_t count) {
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error);
    brunt_world *world = brunt_world_create(physics, NULL, &error);
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = blueprint;
    for (uint32_t i = 0; i < count; i++, def.pose.position.z += 2)
        require(brunt_world_add_structure(world, &def, &error).generation);
    double times[STEPS];
    for (int i = 0; i < STEPS; i++) {
        double start = bench_seconds();
        require(brunt_world_step(world, STEP, &error));
        times[i] = bench_seconds() - start;
    }
    brunt_world_destroy(world);
    brunt_physics_destroy(physics);
    return bench_median(times, STEPS);
}

static void bench_intact(void) {
    brunt_fractured *wall = wall_of(100, 1, 16);
    brunt_blueprint *blueprint = brunt_blueprint_create(wall, NULL, &error);
    require(blueprint);
    printf("\nA step takes %.4f ms with no structure, and %.4f ms with %d intact ones.\n",
           1e3 * time_steps(blueprint, 0), 1e3 * time_steps(blueprint, STRUCTURES), STRUCTURES);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(wall);
}

// Every piece bounces and spins for the whole take, which is the worst case.
static brunt_take *restless_take(const brunt_fractured *wall, brunt_pose *poses) {
    brunt_recorder_def def = brunt_recorder_def_default();
    def.tracks = &(brunt_track_def){"wall", wall};
    def.track_count = 1;
    brunt_recorder *recorder = brunt_recorder_create(&def, &error);
    double recording = 0;
    for (int frame = 0; frame < STEPS; frame++) {
        for (uint32_t i = 0; i < wall->piece_count; i++) {
            float time = STEP * (float)frame, flight = 0.6f + 1e-4f * (float)i, age = fmodf(time, flight);
            brunt_vec3 at = brunt_fractured_piece(wall, i)->center;
            poses[i] = (brunt_pose){{at.x * (1 + time), at.y + 4.9f * age * (flight - age), time},
                                    {sinf(3 * time * flight), 0, 0, cosf(3 * time * flight)}};
        }
        recording -= bench_seconds();
        require(brunt_recorder_add_frame(recorder, (const brunt_pose *[]){poses}, &error));
        recording += bench_seconds();
    }
    brunt_take *take = brunt_recorder_finish(recorder, &error);
    require(take);
    brunt_recorder_destroy(recorder);
    printf("\nRecording %u moving pieces takes %.2f ms a frame.", wall->piece_count, 1e3 * recording / STEPS);
    return take;
}

static void bench_posing(void) {
    brunt_fractured *wall = wall_of(WALL_PIECES, 1, 0);
    brunt_pose *poses = calloc(wall->piece_count, sizeof *poses);
    require(poses);
    brunt_take *take = restless_take(wall, poses);
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        double times[STEPS];
        for (int i = 0; i < STEPS; i++) {
            double start = bench_seconds();
            require(brunt_take_pose(take, 0, STEP * ((shuffled ? i * 251 % STEPS : i) + 0.4), poses, &error));
            times[i] = bench_seconds() - start;
        }
        printf(" Posing them takes %.3f ms %s.", 1e3 * bench_median(times, STEPS),
               shuffled ? "at random times" : "in order");
    }
    printf("\n");
    brunt_take_destroy(take);
    brunt_fractured_destroy(wall);
    free(poses);
}

int main(void) {
    printf("\n| Damage and split, median | 0.1 m | 0.25 m | 0.5 m | Instance |\n|---|---|---|---|---|\n");
    bench_hits(WALL_PIECES / 10, 1);
    bench_hits(WALL_PIECES, 1);
    bench_hits(WALL_PIECES * 10, sqrtf(10));
    bench_intact();
    bench_posing();
    return 0;
}
