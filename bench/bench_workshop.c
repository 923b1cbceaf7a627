// Brunt against its own budgets: a break at run time, every pattern, the steps after a cut, and growth with size.
// Usage: bench_workshop [MODEL...]. Each model that is small enough is broken at run time too.
#include "scan.h"
#include "timing.h"

#include "brunt/asset.h"
#include "brunt/clusters.h"
#include "brunt/embed.h"
#include "brunt/fracture.h"
#include "brunt/import.h"
#include "brunt/surfaces.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RUNS = 3, HITS = 101, RUN_TIME_PIECES = 30, LARGEST_PROP = 2000 };

static brunt_error error;

static void *sure(void *result) {
    if (!result) {
        (void)fprintf(stderr, "%s\n", error.code ? error.message : "Out of memory.");
        exit(1);
    }
    return result;
}

static uint32_t count_triangles(const brunt_fractured *model) {
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < model->piece_count; i++)
        triangles += brunt_fractured_piece(model, i)->mesh.triangle_count;
    return triangles;
}

static uint32_t largest_piece(const brunt_fractured *model) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < model->piece_count; i++)
        best = brunt_fractured_piece(model, i)->volume > brunt_fractured_piece(model, best)->volume ? i : best;
    return best;
}

// Each hit lands on another vertex, with another seed.
static void time_hits(const brunt_fractured *whole, brunt_fracture_def def) {
    uint32_t piece = largest_piece(whole);
    const brunt_mesh *mesh = &brunt_fractured_piece(whole, piece)->mesh;
    double times[HITS];
    for (uint32_t i = 0; i < HITS; i++) {
        const float *at = brunt_stream_at(mesh->positions, 3, i * mesh->vertex_count / HITS);
        def.impact = &(brunt_vec3){at[0], at[1], at[2]};
        def.seed = i;
        times[i] = INFINITY;
        for (int run = 0; run < RUNS; run++) {
            double start = bench_seconds();
            brunt_fractured *shards = sure(brunt_fracture_piece(whole, piece, &def, &error));
            times[i] = fmin(times[i], 1000 * (bench_seconds() - start));
            brunt_fractured_destroy(shards);
        }
    }
    double median = bench_median(times, HITS);
    printf(" %.2f ms; %.2f |", median, times[HITS - 1]);
}

static void run_time_row(const char *name, const brunt_mesh *mesh) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 1;
    brunt_fractured *whole = sure(brunt_fracture(mesh, &def, &error));
    printf("| %s | %u |", name, brunt_fractured_piece(whole, largest_piece(whole))->mesh.triangle_count);
    def.pieces = RUN_TIME_PIECES;
    for (int column = 0; column < 3; column++) {
        def.pattern = column == 0   ? BRUNT_PATTERN_UNIFORM
                      : column == 1 ? BRUNT_PATTERN_CLUSTERED
                                    : BRUNT_PATTERN_RADIAL;
        time_hits(whole, def);
    }
    printf("\n");
    brunt_fractured_destroy(whole);
}

static void run_time_table(char **paths) {
    printf("\n| %d pieces with hulls: median; slowest | Triangles | Uniform | Clustered | Radial "
           "|\n|---|---|---|---|---|\n",
           RUN_TIME_PIECES);
    brunt_mesh scan = bench_make_scan(BENCH_SIDE_FOR_1K);
    run_time_row("scan", &scan);
    bench_free_scan(&scan);
    for (; *paths; paths++) {
        brunt_model *model = sure(brunt_model_read(*paths, NULL, &error));
        if (model->mesh.triangle_count <= LARGEST_PROP)
            run_time_row(strrchr(*paths, '/') ? strrchr(*paths, '/') + 1 : *paths, &model->mesh);
        brunt_model_destroy(model);
    }
}

typedef struct heap {
    size_t live, peak;
} heap;

static void *counted_allocate(void *user, size_t bytes) {
    heap *h = user;
    h->live += bytes;
    h->peak = h->live > h->peak ? h->live : h->peak;
    return malloc(bytes);
}

static void counted_release(void *user, void *memory, size_t bytes) {
    ((heap *)user)->live -= bytes;
    free(memory);
}

typedef struct cost {
    double ms, megabytes;
    uint32_t pieces, triangles;
} cost;

static cost cost_of(const brunt_mesh *mesh, brunt_fracture_def def) {
    heap h = {0};
    cost c = {INFINITY};
    def.allocator = (brunt_allocator){counted_allocate, counted_release, &h};
    for (int run = 0; run < RUNS; run++) {
        double start = bench_seconds();
        brunt_fractured *model = sure(brunt_fracture(mesh, &def, &error));
        c = (cost){fmin(c.ms, 1000 * (bench_seconds() - start)), (double)h.peak / 1e6, model->piece_count,
                   count_triangles(model)};
        brunt_fractured_destroy(model);
    }
    return c;
}

static void pattern_table(const brunt_mesh *scan) {
    printf("\n| 100k scan, 1,000 asked for | Pieces | Flat | With hulls | With noise | Noise and hulls "
           "|\n|---|---|---|---|---|---|\n");
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        brunt_fracture_def def = brunt_fracture_def_default();
        uint32_t hull_points = def.hull_points;
        def.pieces = 1000;
        def.pattern = pattern;
        for (int column = 0; column < 4; column++) {
            def.noise = column < 2 ? 0 : 0.7f;
            def.hull_points = column % 2 ? hull_points : 0;
            cost c = cost_of(scan, def);
            if (column == 0)
                printf("| %s | %u |", brunt_pattern_name(pattern), c.pieces);
            printf(" %.0f ms |", c.ms);
        }
        printf("\n");
    }
}

static void growth_row(const brunt_mesh *scan, uint32_t pieces, float noise) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.noise = noise;
    def.noise_detail = 1;
    cost c = cost_of(scan, def);
    printf("| %u | %u | %s | %u | %.0f ms | %.0f MB | %.2f us, %.0f bytes |\n", scan->triangle_count, pieces,
           noise > 0 ? "rough" : "flat", c.triangles, c.ms, c.megabytes, 1000 * c.ms / c.triangles,
           1e6 * c.megabytes / c.triangles);
}

static void growth_table(const brunt_mesh *scan) {
    brunt_mesh large = bench_make_scan(BENCH_SIDE_FOR_1M);
    printf("\n| Triangles in | Pieces | Faces | Triangles out | Time | Peak memory | For each triangle out "
           "|\n|---|---|---|---|---|---|---|\n");
    for (int row = 0; row < 8; row++)
        growth_row(row & 2 ? &large : scan, row & 1 ? 10000 : 1000, row & 4 ? 0.7f : 0);
    bench_free_scan(&large);
}

// `made` is the result of a step that began at *clock.
static brunt_fractured *lap(const char *name, double *clock, brunt_fractured *before, brunt_fractured *made) {
    printf("| %s | %.0f ms |\n", name, 1000 * (bench_seconds() - *clock));
    brunt_fractured_destroy(before);
    *clock = bench_seconds();
    return sure(made);
}

static void step_table(void) {
    brunt_model *deck = sure(brunt_model_read("builtin:deck", NULL, &error));
    brunt_fracture_def def = brunt_fracture_def_default();
    brunt_apply_preset(&def, BRUNT_PRESET_CONCRETE, NULL);
    def.pieces = 1000;
    printf("\n| builtin:deck in 1,000 pieces of concrete | Time |\n|---|---|\n");
    double clock = bench_seconds();
    brunt_fractured *model = lap("Cut, with hulls", &clock, NULL, brunt_fracture(&deck->mesh, &def, &error));
    model = lap("Clusters", &clock, model, brunt_make_clusters(model, NULL, &error));
    model = lap("Atlas and masks", &clock, model, brunt_make_atlas(model, NULL, &error));
    model = lap("Rebar", &clock, model, brunt_embed(model, NULL, &error));
    model = lap("Exposure filter", &clock, model, brunt_keep_exposed(model, NULL, NULL, NULL, &error));
    size_t size = brunt_fractured_save(model, NULL, NULL, 0, &error);
    void *bytes = sure(malloc(size));
    brunt_fractured_save(model, NULL, bytes, size, &error);
    char name[64];
    (void)snprintf(name, sizeof name, "Load the asset, %.0f MB", (double)size / 1e6);
    clock = bench_seconds();
    brunt_fractured_destroy(lap(name, &clock, model, brunt_fractured_load(bytes, size, NULL, &error)));
    free(bytes);
    brunt_model_destroy(deck);
}

int main(int count, char **arguments) {
    run_time_table(arguments + (count > 0));
    brunt_mesh scan = bench_make_scan(BENCH_SIDE_FOR_100K);
    pattern_table(&scan);
    growth_table(&scan);
    bench_free_scan(&scan);
    step_table();
    return 0;
}
