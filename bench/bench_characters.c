// Active ragdolls, wounds, traces and skinning. Prints JSON for characters.js.
#include "stage.h"
#include "timing.h"
#include "walkers.h"

#include <brunt/crowd.h>
#include <brunt/import.h>
#include <brunt/jolt.h>

#include <math.h>

enum { RAYS = 1000 };

static brunt_pose poses[WALKERS][MOST_WALKER_BONES];

static void time_crowd(const brunt_ragdoll *ragdoll, const char *name, brunt_character_preset preset) {
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error);
    brunt_crowd *crowd = brunt_crowd_create(physics, NULL, &error);
    brunt_play_def play = brunt_play_def_make(preset);
    brunt_character_def def = brunt_character_def_default();
    brunt_actor_id walkers[WALKERS];
    add_ground(physics);
    def.ragdoll = ragdoll;
    for (int i = 0; i < WALKERS; i++) {
        pose_walker(ragdoll->figure, i, 0, poses[i]);
        def.pose = poses[i];
        require(
            brunt_character_play(crowd, walkers[i] = brunt_crowd_add_character(crowd, &def, &error), &play, &error));
    }
    double times[WALK_STEPS], squares = 0;
    for (int step = 0; step < WALK_STEPS; step++) {
        for (int i = 0; i < WALKERS; i++)
            pose_walker(ragdoll->figure, i, step + 1, poses[i]);
        double began = bench_seconds();
        for (int i = 0; i < WALKERS; i++)
            require(brunt_character_animate(crowd, walkers[i], poses[i], false, &error));
        require(brunt_crowd_step(crowd, WALK_STEP, &error));
        times[step] = bench_seconds() - began;
        squares += pow(brunt_character_get_status(crowd, *walkers)->tracking_error, 2);
    }
    printf("\"%s\": {\"step_ms\": %.4f, \"degrees\": %.2f}, ", name, 1e3 * bench_median(times, WALK_STEPS),
           sqrt(squares / WALK_STEPS) * 180 / acos(-1));
    brunt_crowd_destroy(crowd);
    brunt_physics_destroy(physics);
}

// Level rays from all round, at every height. Only those that hit are timed, each in a new pose.
static void time_traces(const brunt_figure *figure, brunt_spot *spots) {
    static double times[RAYS];
    for (int ray = 0, hits = 0; hits < RAYS; ray++) {
        brunt_vec3 way = {sinf((float)ray), 0, cosf((float)ray)};
        brunt_trace trace;
        pose_walker(figure, 0, ray, *poses);
        double began = bench_seconds();
        require(brunt_figure_trace(figure, *poses, (brunt_vec3){-2 * way.x, 0.018f * (float)(ray % 100), -2 * way.z},
                                   (brunt_vec3){4 * way.x, 0, 4 * way.z}, &trace, &error));
        times[hits] = bench_seconds() - began;
        spots[hits] = trace.entry;
        hits += trace.entry.bone != BRUNT_NONE;
    }
    double median = bench_median(times, RAYS);
    printf("\"trace_us\": %.2f, \"slow_trace_us\": %.2f, ", 1e6 * median, 1e6 * times[RAYS * 99 / 100]);
}

static void *count_allocation(void *user, size_t bytes) {
    ++*(size_t *)user;
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

// `when_full` leaves all 64 places taken, so that each one is merged or recycles another.
static void time_wounds(const brunt_figure *figure, const brunt_spot *spots, const char *name, bool when_full) {
    enum { BATCH = 50, BATCHES = 200 };
    size_t allocations = 0;
    brunt_wounds *wounds =
        brunt_wounds_create(figure, &(brunt_allocator){count_allocation, release, &allocations}, &error);
    brunt_wound_def def = brunt_wound_def_default();
    double times[BATCHES];
    allocations = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        if (!when_full)
            brunt_wounds_clear(wounds);
        double began = bench_seconds();
        for (int i = 0; i < BATCH; i++) {
            def.spot = spots[(batch * BATCH + i) % RAYS];
            require(brunt_wounds_add(wounds, &def, batch, &error) != BRUNT_NONE);
        }
        times[batch] = (bench_seconds() - began) / BATCH;
    }
    printf("\"%s\": %.3f, \"%s_allocations\": %zu, ", name, 1e6 * bench_median(times, BATCHES), name, allocations);
    brunt_wounds_destroy(wounds);
}

static void time_skinning(const brunt_figure *figure) {
    enum { FRAMES = 200 };
    size_t count = figure->model->mesh.vertex_count;
    brunt_vec3 *out = calloc(2 * count, sizeof *out);
    double times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        pose_walker(figure, 0, frame, *poses);
        double began = bench_seconds();
        require(out && brunt_figure_skin(figure, *poses, out, out + count, &error));
        times[frame] = bench_seconds() - began;
    }
    printf("\"skin_us\": %.1f, \"triangles\": %u", 1e6 * bench_median(times, FRAMES),
           figure->model->mesh.triangle_count);
    free(out);
}

int main(void) {
    static brunt_spot spots[RAYS];
    brunt_import_def import = brunt_import_def_default();
    import.skinned = true;
    brunt_model *model = brunt_model_read("builtin:mannequin", &import, &error);
    brunt_figure *figure = model ? brunt_figure_create(model, NULL, &error) : NULL;
    brunt_ragdoll *ragdoll = figure ? brunt_ragdoll_create(figure, NULL, &error) : NULL;
    require(ragdoll);
    printf("{");
    time_crowd(ragdoll, "world", BRUNT_PLAY_WORLD);
    time_crowd(ragdoll, "parent", BRUNT_PLAY_PARENT);
    time_crowd(ragdoll, "unhurt", BRUNT_PLAY_ANIMATE);
    time_traces(figure, spots);
    time_wounds(figure, spots, "wound_us", false);
    time_wounds(figure, spots, "full_wound_us", true);
    time_skinning(figure);
    puts("}");
    brunt_ragdoll_destroy(ragdoll);
    brunt_figure_destroy(figure);
    brunt_model_destroy(model);
    return 0;
}
