// A million particles on one thread, beside a plain copy of the same bytes and the GPU path; and the default pyro bake.
#include "timing.h"

#include "brunt/render_effects.h"
#include "brunt/threads.h"

#include <stdio.h>
#include <string.h>

enum { PARTICLES = 1000000, STEPS = 101, GPU_STEPS = 7, BYTES_EACH = 7 * sizeof(float) };

static const float STEP = 1.0f / 60;

static brunt_error error;

static void insist(bool well) {
    if (well)
        return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static brunt_emitter simple_emitter(void) {
    brunt_emitter e = brunt_emitter_default();
    e.capacity = PARTICLES;
    e.burst = PARTICLES;
    e.life = (brunt_span){100, 200};
    e.speed = (brunt_span){1, 10};
    e.cone.high = 3;
    e.gravity = 1;
    e.drag = 0.5f;
    e.is_cosmetic = true;
    return e;
}

static brunt_effects *start(const brunt_emitter *e, bool uses_gpu) {
    brunt_effects_def def = brunt_effects_def_default();
    def.has_standard = false;
    def.uses_gpu = uses_gpu;
    def.air.wind.x = 1;
    brunt_effects *effects = brunt_effects_create(&def, &error);
    brunt_cue cue = brunt_cue_make("bench", (brunt_vec3){0, 2, 0});
    insist(effects && brunt_effects_define(effects, "bench", e, 1, &error) &&
           brunt_effects_start(effects, &cue, NULL, &error));
    return effects;
}

static void time_steps(const char *name, brunt_emitter e, int warm_up) {
    brunt_effects *effects = start(&e, false);
    double times[STEPS];
    for (int i = -warm_up; i < STEPS; i++) {
        double began = bench_seconds();
        insist(brunt_effects_step(effects, STEP, &error));
        times[i < 0 ? 0 : i] = bench_seconds() - began;
    }
    printf("%-52s %6.2f ms for %u\n", name, 1e3 * bench_median(times, STEPS),
           brunt_effects_get_stats(effects)->particles);
    brunt_effects_destroy(effects);
}

// Each copy goes the other way, so that none can be left out.
static void time_copy(void) {
    const size_t bytes = (size_t)PARTICLES * BYTES_EACH;
    char *memory = malloc(2 * bytes);
    double times[STEPS];
    insist(memory);
    memset(memory, 1, 2 * bytes);
    for (size_t i = 0; i < STEPS; i++) {
        double began = bench_seconds();
        memcpy(memory + i % 2 * bytes, memory + (i + 1) % 2 * bytes, bytes);
        times[i] = bench_seconds() - began;
    }
    printf("%-52s %6.2f ms for %d MB\n", "memcpy of the bytes that a step reads and writes",
           1e3 * bench_median(times, STEPS), memory[bytes] * (int)(bytes / 1000000));
    free(memory);
}

// Reading one particle back waits for the step.
static void time_gpu(const char *name, brunt_emitter e) {
    brunt_renderer *renderer = brunt_renderer_create(NULL, &error);
    brunt_gpu_particles *gpu = renderer ? brunt_upload_emitter(renderer, &e, &error) : NULL;
    insist(gpu);
    brunt_effects *effects = start(&e, true);
    double times[GPU_STEPS];
    for (int i = -2; i < GPU_STEPS; i++) {
        brunt_particle first;
        double began = bench_seconds();
        insist(brunt_effects_step(effects, STEP, &error) &&
               brunt_gpu_step(gpu, brunt_effects_get_stats(effects), brunt_effects_batch(effects, 0), &error) &&
               brunt_gpu_read(gpu, &first, 1, &error));
        times[i < 0 ? 0 : i] = bench_seconds() - began;
    }
    printf("%-52s %6.2f ms for %u\n", name, 1e3 * bench_median(times, GPU_STEPS), e.capacity);
    brunt_effects_destroy(effects);
    brunt_renderer_destroy(renderer);
}

static void time_bake(void) {
    brunt_thread_pool *pool = brunt_thread_pool_create(2, &error);
    brunt_pyro_def def = brunt_pyro_def_default();
    def.tasks = brunt_thread_pool_tasks(pool);
    double began = bench_seconds();
    brunt_pyro *pyro = pool ? brunt_pyro_create(&def, &error) : NULL;
    brunt_flipbook *book = pyro ? brunt_pyro_bake(pyro, &error) : NULL;
    insist(book);
    printf("The default explosion, on 2 threads: %.1f s, with a divergence of %.1g\n", bench_seconds() - began,
           pyro ? pyro->worst_divergence : 0);
    brunt_flipbook_destroy(book);
    brunt_pyro_destroy(pyro);
    brunt_thread_pool_destroy(pool);
}

int main(void) {
    brunt_emitter simple = simple_emitter(), turning = simple, swirling = simple, shards = simple;
    turning.burst = 0;
    turning.life = (brunt_span){1, 3};
    turning.rate = PARTICLES / 2.0f;
    turning.duration = 100;
    swirling.swirl = 1;
    shards.form = BRUNT_FORM_MESH;
    shards.collision = BRUNT_COLLIDE_BOUNCE;
    time_steps("Simple particles: gravity, drag and wind", simple, 2);
    time_copy();
    time_steps("The same, as 500,000 die and are born each second", turning, 180);
    time_steps("With curl noise", swirling, 2);
    time_steps("Shards, which bounce on the ground", shards, 2);
    time_gpu("Simple particles by transform feedback", simple);
    time_gpu("Shards likewise", shards);
    time_bake();
    return 0;
}
