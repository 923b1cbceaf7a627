// The cost of a Masked VAT hit that ejects about 50 pieces of a 10,000-piece wall, support check included, beside the
// plain way to do it: test every box, then flood from the anchors.
#include "brunt/masked_vat.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PIECES = 10000, MOST_PIECES = 2 * PIECES, FRAMES = 60, STRUCK = 50, HITS = 400, HITS_PER_WALL = 10 };
// More than any processor's first two levels of cache hold.
enum { EVICTION_BYTES = 32 << 20, CACHE_LINE = 64 };

typedef struct shot {
    brunt_vec3 center;
    float radius;
} shot;

typedef struct plain_wall {
    bool gone[MOST_PIECES], held[MOST_PIECES];
    uint32_t queue[MOST_PIECES];
} plain_wall;

static brunt_vat *bake_wall(brunt_error *error) {
    static const uint32_t INDICES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    brunt_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (brunt_vec3){i & 1 ? 4.0f : 0, i & 2 ? 3.0f : 0, i & 4 ? 0.3f : 0};
    brunt_mesh mesh = {.vertex_count = 8, .triangle_count = 12, .positions = {&corners->x}, .indices = INDICES};
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = PIECES;
    def.hull_points = 0;
    brunt_fractured *wall = brunt_fracture(&mesh, &def, error);
    if (!wall)
        return NULL;
    uint32_t count = wall->piece_count;
    brunt_pose *poses = malloc(sizeof *poses * count * FRAMES);
    for (uint32_t i = 0; poses && i < count * FRAMES; i++) {
        uint32_t frame = i / count;
        poses[i] = (brunt_pose){brunt_fractured_piece(wall, i % count)->center, {0, 0, 0, 1}};
        poses[i].position.z += 0.05f * (float)frame;
    }
    brunt_vat *vat = brunt_vat_bake(wall, &(brunt_motion){count, FRAMES, 30, poses}, NULL, error);
    free(poses);
    brunt_fractured_destroy(wall);
    return vat;
}

static float outside(float x, float low, float high) {
    return x < low ? low - x : x > high ? x - high : 0;
}

static float distance_squared(brunt_box box, brunt_vec3 p) {
    float x = outside(p.x, box.min.x, box.max.x), y = outside(p.y, box.min.y, box.max.y);
    float z = outside(p.z, box.min.z, box.max.z);
    return x * x + y * y + z * z;
}

// Returns how many pieces it ejected.
static uint32_t plain_hit(const brunt_vat *vat, plain_wall *wall, shot s) {
    uint32_t ejected = 0, count = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        bool struck = !wall->gone[i] && distance_squared(vat->boxes[i], s.center) <= s.radius * s.radius;
        ejected += struck;
        wall->gone[i] |= struck;
        wall->held[i] = vat->anchors[i] && !wall->gone[i];
        if (wall->held[i])
            wall->queue[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t at = vat->neighbor_starts[wall->queue[next]]; at < vat->neighbor_starts[wall->queue[next] + 1];
             at++)
            if (!wall->gone[vat->neighbors[at]] && !wall->held[vat->neighbors[at]])
                wall->held[wall->queue[count++] = vat->neighbors[at]] = true;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        ejected += !wall->gone[i] && !wall->held[i];
        wall->gone[i] = !wall->held[i];
    }
    return ejected;
}

// Spreads shots evenly over the wall's face, each just wide enough for STRUCK of the pieces that still stand.
static void aim(const brunt_vat *vat, plain_wall *wall, shot *shots) {
    static double distances[MOST_PIECES];
    for (uint32_t hit = 0; hit < HITS; hit++) {
        if (hit % HITS_PER_WALL == 0)
            memset(wall, 0, sizeof *wall);
        brunt_vec3 center = {4 * (float)fmod(0.5 + hit * 0.7548777, 1), 3 * (float)fmod(0.5 + hit * 0.5698403, 1),
                             0.3f};
        for (uint32_t i = 0; i < vat->piece_count; i++)
            distances[i] = wall->gone[i] ? INFINITY : sqrtf(distance_squared(vat->boxes[i], center));
        qsort(distances, vat->piece_count, sizeof *distances, bench_compare);
        shots[hit] = (shot){center, (float)(distances[STRUCK - 1] + distances[STRUCK]) / 2};
        plain_hit(vat, wall, shots[hit]);
    }
}

static void evict_caches(void) {
    static volatile uint8_t memory[EVICTION_BYTES];
    for (size_t i = 0; i < sizeof memory; i += CACHE_LINE)
        memory[i]++;
}

static void report(const char *name, double *times, uint32_t ejected) {
    double median = bench_median(times, HITS);
    printf("%-44s %10.2f %10.2f %10.1f\n", name, 1e6 * median, 1e6 * times[HITS * 99 / 100], (double)ejected / HITS);
}

// Each wall takes several hits before it is reset, so most hits meet one that is already holed.
static void time_brunt(const char *name, brunt_masked_vat *instance, const shot *shots, double seconds_apart,
                       bool cold) {
    double times[HITS];
    uint32_t ejected = 0;
    for (uint32_t hit = 0; hit < HITS; hit++) {
        if (hit % HITS_PER_WALL == 0)
            brunt_masked_vat_reset(instance);
        if (cold)
            evict_caches();
        double start = bench_seconds();
        brunt_masked_vat_eject_sphere(instance, shots[hit].center, shots[hit].radius, hit * seconds_apart, NULL);
        (void)brunt_masked_vat_take_changes(instance);
        times[hit] = bench_seconds() - start;
        ejected += brunt_masked_vat_ejected(instance).count;
    }
    report(name, times, ejected);
}

static void time_plain(const char *name, const brunt_vat *vat, plain_wall *wall, const shot *shots, bool cold) {
    double times[HITS];
    uint32_t ejected = 0;
    for (uint32_t hit = 0; hit < HITS; hit++) {
        if (hit % HITS_PER_WALL == 0)
            memset(wall, 0, sizeof *wall);
        if (cold)
            evict_caches();
        double start = bench_seconds();
        ejected += plain_hit(vat, wall, shots[hit]);
        times[hit] = bench_seconds() - start;
    }
    report(name, times, ejected);
}

int main(void) {
    static plain_wall wall;
    static shot shots[HITS];
    brunt_error error;
    brunt_vat *vat = bake_wall(&error);
    brunt_masked_vat *instance = vat ? brunt_masked_vat_create(vat, NULL, &error) : NULL;
    if (!instance) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    aim(vat, &wall, shots);
    printf("Masked VAT: %u pieces, %d sphere hits, %d to a wall\n", vat->piece_count, HITS, HITS_PER_WALL);
    printf("%-44s %10s %10s %10s\n", "", "median us", "99% us", "ejected");
    time_brunt("Brunt", instance, shots, 1, false);
    time_brunt("Brunt, an hour apart (each moves the epoch)", instance, shots, 3600, false);
    time_plain("Every box, then a flood fill", vat, &wall, shots, false);
    time_brunt("Brunt, caches emptied first", instance, shots, 1, true);
    time_plain("Flood fill, caches emptied first", vat, &wall, shots, true);
    brunt_masked_vat_destroy(instance);
    brunt_vat_destroy(vat);
    return 0;
}
