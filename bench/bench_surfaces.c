// A car's damage map in crashes, and bullets against the wreck. Each stands beside the plain way of doing the same.
//
//     bench_surfaces [CAR]
#include "stage.h"
#include "timing.h"

#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/traffic.h>
#include <brunt/wear.h>

#include <math.h>

enum { STEPS = 480, CARS = 2, RAYS = 20000, SLOW_RAYS = 200, ROUNDS = 5, SENSORS_IN_A_FRAME = 2000 };
static const float STEP = 1.0f / 60, SPEED = 56 / 3.6f;

typedef struct crash {
    brunt_physics *physics;
    brunt_traffic *traffic;
    brunt_wear *wear;
    brunt_actor_id cars[CARS];
    brunt_rig *rigs[CARS];
    brunt_surface *surfaces[CARS];
    int count;
} crash;

static brunt_vehicle *vehicle;
static brunt_proxy *proxy;

// Laminated, so that no shards are in these times.
static void make_vehicle(const char *path) {
    brunt_model *model = brunt_model_read(path, NULL, &error);
    brunt_vehicle_guess *guess = model ? brunt_guess_vehicle(model, NULL, &error) : NULL;
    require(guess);
    brunt_vehicle_def def = *guess->def;
    for (uint32_t i = 0; i < def.part_count; i++)
        def.parts[i].substance =
            def.parts[i].kind == BRUNT_PART_GLASS ? BRUNT_SUBSTANCE_LAMINATED : BRUNT_SUBSTANCE_AUTO;
    require((vehicle = brunt_vehicle_create(model, &def, &error)));
    brunt_vehicle_guess_destroy(guess);
    brunt_model_destroy(model);
}

static void time_proxy(void) {
    brunt_proxy_def def = brunt_proxy_def_default();
    def.deferred = true;
    double began = bench_seconds(), longest = 0;
    require((proxy = brunt_vehicle_proxy(vehicle, &def, &error)));
    double read = bench_seconds() - began;
    int frames = 0;
    for (; !proxy->ready; frames++) {
        double start = bench_seconds();
        require(brunt_proxy_prepare(proxy, SENSORS_IN_A_FRAME, &error));
        longest = fmax(longest, bench_seconds() - start);
    }
    printf(
        "\nA proxy of %u sensors, %.1f cm apart: %.0f ms. Deferred, %.0f ms and then %d frames of at most %.1f ms.\n",
        proxy->sensor_count, 100 * proxy->texel, 1e3 * (bench_seconds() - began), 1e3 * read, frames, 1e3 * longest);
}

static void add_car(crash *c, brunt_pose pose, brunt_vec3 velocity) {
    brunt_car_def def = brunt_car_def_default();
    def.vehicle = vehicle;
    def.pose = pose;
    def.velocity = velocity;
    require((c->cars[c->count] = brunt_traffic_add_car(c->traffic, &def, &error)).generation);
    brunt_worn_def worn = {sizeof worn, proxy, pose, vehicle->paint,
                           .body = brunt_car_get_status(c->traffic, c->cars[c->count])->body};
    require((c->rigs[c->count] = brunt_rig_create(vehicle, NULL, &error)));
    require((c->surfaces[c->count++] = brunt_wear_surface(c->wear, brunt_wear_add_surface(c->wear, &worn, &error))));
}

static crash set_up(bool is_from_side, uint32_t budget) {
    brunt_wear_def def = brunt_wear_def_default();
    def.sensors = budget;
    crash c = {brunt_physics_create(brunt_jolt_backend(NULL), NULL, &error)};
    require((c.traffic = brunt_traffic_create(c.physics, NULL, &error)) &&
            (c.wear = brunt_wear_create(c.physics, &def, &error)));
    add_ground(c.physics);
    add_car(&c, (brunt_pose){{0, 0, -5}, {0, 0, 0, 1}}, (brunt_vec3){0, 0, SPEED});
    if (is_from_side)
        add_car(&c, (brunt_pose){{0, 0, 1}, {0, sqrtf(0.5f), 0, sqrtf(0.5f)}}, (brunt_vec3){0});
    else
        add_block(c.physics, (brunt_vec3){0, 1, 1}, (brunt_vec3){3, 1, 1});
    return c;
}

static void tear_down(crash *c) {
    for (int i = 0; i < c->count; i++)
        brunt_rig_destroy(c->rigs[i]);
    brunt_wear_destroy(c->wear);
    brunt_traffic_destroy(c->traffic);
    brunt_physics_destroy(c->physics);
}

// Returns the seconds for each car, and says whether any map's tension changed.
static double time_step(crash *c, bool *is_hit) {
    require(brunt_traffic_step(c->traffic, STEP, &error));
    *is_hit = false;
    for (int i = 0; i < c->count; i++) {
        uint32_t before = c->rigs[i]->lattice_version;
        require(brunt_rig_update(c->rigs[i], brunt_car_get_status(c->traffic, c->cars[i])->pose, &error));
        *is_hit |= c->rigs[i]->lattice_version != before;
    }
    double began = bench_seconds();
    for (int i = 0; i < c->count; i++)
        require(brunt_surface_follow_rig(c->surfaces[i], c->rigs[i], &error));
    require(brunt_wear_step(c->wear, STEP, &error));
    return (bench_seconds() - began) / c->count;
}

// A crash repeats exactly, so each step keeps its best time of several.
static crash time_crash(const char *name, bool is_from_side, uint32_t budget) {
    double best[STEPS], hits[STEPS];
    size_t hit_count = 0;
    uint64_t visits = 0;
    crash c = {0};
    for (int round = 0; round < ROUNDS; round++) {
        tear_down(&c);
        c = set_up(is_from_side, budget);
        for (int step = 0; step < STEPS; step++) {
            bool is_hit;
            double seconds = time_step(&c, &is_hit);
            best[step] = round ? fmin(best[step], seconds) : seconds;
            if (is_hit && round + 1 == ROUNDS)
                hits[hit_count++] = best[step];
            visits = step < STEPS * 7 / 8 ? c.surfaces[0]->sensor_visits : visits;
        }
    }
    require(hit_count);
    double median = bench_median(hits, hit_count);
    printf("| %s | %.2f ms | %.2f ms | %.1f µs, and %d sensors |\n", name, 1e3 * median, 1e3 * hits[hit_count - 1],
           1e6 * best[STEPS - 1], (int)(c.surfaces[0]->sensor_visits - visits));
    return c;
}

static void time_whole_map(const brunt_car_mesh *mesh, brunt_vec3 *points) {
    brunt_surface *surface = brunt_surface_create(proxy, NULL, &error);
    double times[2 * ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++) {
        for (uint32_t v = 0; v < mesh->mesh.vertex_count; v++)
            points[v].y += i % 2 ? -0.5f : 0.5f;
        double began = bench_seconds();
        require(brunt_surface_deform(surface, (brunt_stream){&points->x}, &error));
        times[i] = bench_seconds() - began;
    }
    printf("| Every vertex and sensor, from an array | %.2f ms | | |\n", 1e3 * bench_median(times, (size_t)2 * ROUNDS));
    brunt_surface_destroy(surface);
}

static brunt_vec3 less(brunt_vec3 a, brunt_vec3 b) {
    return (brunt_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static float volume(brunt_vec3 a, brunt_vec3 b, brunt_vec3 c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

static float cast_at_all(const brunt_mesh *mesh, const brunt_vec3 *points, brunt_vec3 from, brunt_vec3 travel) {
    float nearest = 1;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * (size_t)mesh->triangle_count; t += 3) {
        brunt_vec3 a = less(points[t[0]], from), b = less(points[t[1]], from), c = less(points[t[2]], from);
        float u = volume(travel, b, c), v = volume(travel, c, a), w = volume(travel, a, b);
        if ((u > 0) == (v > 0) && (v > 0) == (w > 0) && u + v + w != 0)
            nearest = fminf(nearest, volume(a, b, c) / (u + v + w));
    }
    return nearest;
}

// From all around, at points along the car.
static void time_traces(const crash *c, const brunt_mesh *mesh, const brunt_vec3 *points) {
    static double times[RAYS];
    double slow[SLOW_RAYS];
    int met = 0, slow_met = 0;
    require(brunt_surface_place(c->surfaces[0], (brunt_pose){.rotation.w = 1}, NULL, &error));
    for (int i = 0; i < RAYS; i++) {
        float turn = 2.399963f * (float)i;
        brunt_vec3 from = {10 * sinf(turn), 2.5f + 2 * sinf(0.7f * (float)i), 10 * cosf(turn)};
        brunt_vec3 aim = {0, 0.7f + 0.4f * sinf(1.3f * (float)i), 1.9f * sinf(0.37f * (float)i)};
        brunt_vec3 travel = less(less(aim, from), less(from, aim));
        brunt_impact impact;
        double began = bench_seconds();
        require(brunt_surface_trace(c->surfaces[0], from, travel, &impact, &error));
        times[i] = bench_seconds() - began;
        met += impact.site.triangle != BRUNT_NONE;
        if (i < SLOW_RAYS) {
            began = bench_seconds();
            slow_met += cast_at_all(mesh, points, from, travel) < 1;
            slow[i] = bench_seconds() - began;
        }
    }
    double median = bench_median(times, RAYS);
    printf("\nA bullet at a wreck of %u triangles: %.1f µs; 99%% take under %.1f µs, and %d%% hit.\n",
           mesh->triangle_count, 1e6 * median, 1e6 * times[RAYS * 99 / 100], 100 * met / RAYS);
    printf("Testing every triangle: %.0f µs, and %d%% hit.\n", 1e6 * bench_median(slow, SLOW_RAYS),
           100 * slow_met / SLOW_RAYS);
}

int main(int argc, char **argv) {
    make_vehicle(argc > 1 ? argv[1] : "builtin:sedan");
    time_proxy();
    puts("\n| A 256 x 256 map | While it crumples, median | Longest | Once it is at rest |\n|---|---|---|---|");
    crash side = time_crash("One car into another's side, for each", true, brunt_wear_def_default().sensors);
    crash wall = time_crash("Into a wall", false, brunt_wear_def_default().sensors);
    tear_down(&wall);
    wall = time_crash("The same with no budget", false, UINT32_MAX);
    brunt_car_mesh *mesh = brunt_car_mesh_create(vehicle, BRUNT_LAYER_BOTH, 0, true, NULL, &error);
    brunt_vec3 *points = mesh ? calloc(mesh->mesh.vertex_count, 2 * sizeof *points) : NULL;
    require(points && brunt_rig_vertices(wall.rigs[0], mesh, true, points, points + mesh->mesh.vertex_count, &error));
    time_whole_map(mesh, points);
    time_traces(&wall, &mesh->mesh, points);
    free(points);
    brunt_car_mesh_destroy(mesh);
    tear_down(&side);
    tear_down(&wall);
    brunt_proxy_destroy(proxy);
    brunt_vehicle_destroy(vehicle);
    return 0;
}
