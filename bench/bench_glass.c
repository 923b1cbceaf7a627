// Shards in flight, beside a ray for each; and a pile of them in a car that weaves.
#include "stage.h"
#include "timing.h"

#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/world.h>

#include <math.h>

enum { PANES = 4, PILLARS = 25, FLYING = 20000, PILED = 2000, STEPS = 600 };
static const float STEP = 1.0f / 60;

static brunt_proxy *make_pane(void) {
    static const float CORNERS[] = {-0.9f, 0, 0, 0.9f, 0, 0, 0.9f, 1.8f, 0, -0.9f, 1.8f, 0};
    static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
    static const uint8_t GLASS[] = {BRUNT_SUBSTANCE_TEMPERED, BRUNT_SUBSTANCE_TEMPERED};
    return brunt_proxy_create(&(brunt_panels){{4, 2, {CORNERS}, .indices = INDICES}, .substances = GLASS}, NULL,
                              &error);
}

static double time_rays(brunt_physics *physics, const brunt_wear *wear) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit hit;
    def.travel = (brunt_vec3){0, -0.2f, 0.1f};
    double began = bench_seconds();
    for (uint32_t k = 0; k < brunt_wear_shards_count(wear); k++) {
        for (uint32_t i = 0; i < brunt_wear_shards(wear, k)->count; i++) {
            def.start.position = brunt_wear_shards(wear, k)->poses[i].position;
            require(brunt_physics_cast(physics, &def, &hit, &error));
        }
    }
    return bench_seconds() - began;
}

static void blow_out_panes(brunt_wear *wear, const brunt_proxy *pane) {
    brunt_worn_def def = brunt_worn_def_default();
    brunt_hit blast = brunt_hit_default();
    def.proxy = pane;
    def.is_frameless = true;
    blast.kind = BRUNT_HIT_BLAST;
    blast.position = (brunt_vec3){0, 19, -3};
    blast.radius = 30;
    for (int i = 0; i < PANES; i++) {
        def.pose.position = (brunt_vec3){2 * (float)i - 3, 20, 0};
        require(brunt_wear_add_surface(wear, &def, &error).generation);
    }
    double began = bench_seconds();
    require(brunt_wear_hit(wear, &blast, &error));
    printf("\nCutting a pane into %u crumbs: %.1f ms.\n", brunt_wear_shards(wear, 0)->count,
           1e3 * (bench_seconds() - began) / PANES);
}

// From high up, among pillars.
static void time_flight(void) {
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error);
    brunt_wear *wear = brunt_wear_create(physics, NULL, &error);
    brunt_proxy *pane = make_pane();
    require(wear && pane);
    add_ground(physics);
    for (int i = 0, row = 0; i < PILLARS; row = ++i / 5)
        add_block(physics, (brunt_vec3){3 * (float)(i % 5) - 6, 3, 3 * (float)row + 1}, (brunt_vec3){0.3f, 3, 0.3f});
    blow_out_panes(wear, pane);
    const brunt_wear_stats *stats = brunt_wear_get_stats(wear);
    double flying[STEPS], last = 0, longest = 0, rays = 0;
    size_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        double began = bench_seconds();
        require(brunt_wear_step(wear, STEP, &error));
        longest = fmax(longest, last = bench_seconds() - began);
        if (stats->flying >= FLYING)
            flying[count++] = last;
        rays = step == STEPS / 10 ? time_rays(physics, wear) : rays;
    }
    require(count);
    printf("A step with over %d in flight: %.2f ms, the median of %zu. The longest, as they leave or land: %.1f ms.\n",
           FLYING, 1e3 * bench_median(flying, count), count, 1e3 * longest);
    printf("One ray for each, and nothing else: %.1f ms. A step once %u have settled: %.1f µs.\n", 1e3 * rays,
           stats->resting, 1e6 * last);
    brunt_wear_destroy(wear);
    brunt_proxy_destroy(pane);
    brunt_physics_destroy(physics);
}

static void weave(brunt_world *world, brunt_actor_id car, int step) {
    brunt_traffic *traffic = brunt_world_traffic(world, NULL, &error);
    brunt_controls controls = brunt_controls_default();
    controls.throttle = brunt_car_get_status(traffic, car)->speed < 10 ? 0.6f : 0;
    controls.steer = 0.35f * sinf(2 * STEP * (float)step);
    require(brunt_car_set_controls(traffic, car, &controls, &error));
}

// The car's own cost is in the time, and is about a hundredth of it.
static void time_pile(const brunt_vehicle *vehicle, const brunt_proxy *proxy) {
    brunt_physics *physics = brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error);
    brunt_world *world = brunt_world_create(physics, NULL, &error);
    brunt_wear_def def = brunt_wear_def_default();
    def.grain = 0.0265f;
    brunt_wear *wear = brunt_world_wear(world, &def, &error);
    brunt_car_def saloon = brunt_car_def_default();
    saloon.vehicle = vehicle;
    saloon.clip_speed = BRUNT_UNLIMITED;
    brunt_actor_id car = brunt_traffic_add_car(brunt_world_traffic(world, NULL, &error), &saloon, &error);
    require(brunt_world_add_car_surface(world, car, proxy, vehicle->paint, &error).generation);
    add_ground(physics);
    for (int i = 0; i < 3; i++) {
        brunt_vec3 at = i == 2 ? (brunt_vec3){0, 1.3f, -2.2f} : (brunt_vec3){i ? 1.3f : -1.3f, 1.3f, -0.2f};
        require(brunt_wear_hit(
            wear, &(brunt_hit){sizeof(brunt_hit), BRUNT_HIT_BLAST, at, .radius = 0.8f, .speed = 2.5f}, &error));
    }
    double times[STEPS], sizes[STEPS];
    size_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        weave(world, car, step);
        double began = bench_seconds();
        require(brunt_world_step(world, STEP, &error));
        times[count] = bench_seconds() - began;
        sizes[count] = brunt_wear_get_stats(wear)->piled;
        count += sizes[count] >= PILED && step > STEPS / 10;
    }
    require(count);
    printf("A step with %.0f sliding in a car: %.2f ms, the median of %zu.\n", bench_median(sizes, count),
           1e3 * bench_median(times, count), count);
    brunt_world_destroy(world);
    brunt_physics_destroy(physics);
}

int main(void) {
    brunt_model *model = brunt_model_read("builtin:sedan", NULL, &error);
    brunt_vehicle *vehicle = model ? brunt_vehicle_create(model, NULL, &error) : NULL;
    brunt_proxy *proxy = vehicle ? brunt_vehicle_proxy(vehicle, NULL, &error) : NULL;
    require(proxy);
    time_flight();
    time_pile(vehicle, proxy);
    brunt_proxy_destroy(proxy);
    brunt_vehicle_destroy(vehicle);
    brunt_model_destroy(model);
    return 0;
}
