// Brunt's half of the cutting benchmark; fracture.js runs it and then the peer.
// Usage: bench_fracture MODEL PIECES FILE, where MODEL may be "scan". It prints its times as JSON, and writes the mesh
// and the sites to FILE: three counts, then positions, indices and sites, all 32 bits.
#include "scan.h"
#include "timing.h"

#include "brunt/fracture.h"
#include "brunt/import.h"
#include "brunt/threads.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RUNS = 5 };

static const double LEAST_SECONDS = 0.4;

static double best_ms(const brunt_mesh *mesh, const brunt_fracture_def *def) {
    double best = INFINITY;
    double until = bench_seconds() + LEAST_SECONDS;
    for (int run = 0; run < RUNS || bench_seconds() < until; run++) {
        double start = bench_seconds();
        brunt_fractured *model = brunt_fracture(mesh, def, NULL);
        best = fmin(best, 1000 * (bench_seconds() - start));
        brunt_fractured_destroy(model);
    }
    return best;
}

static bool write_workload(const char *path, const brunt_mesh *mesh, const brunt_fractured *model) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    (void)fwrite((uint32_t[]){mesh->vertex_count, mesh->triangle_count, model->site_count}, sizeof(uint32_t), 3, file);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        (void)fwrite(brunt_stream_at(mesh->positions, 3, v), sizeof(float), 3, file);
    (void)fwrite(mesh->indices, 3 * sizeof(uint32_t), mesh->triangle_count, file);
    (void)fwrite(model->sites, sizeof(brunt_vec3), model->site_count, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

// The timed calls are given the sites, as the peer is. They do all the rest: repair, cells, mass and bonds. Hulls,
// which the peer does not make, are timed apart.
static bool measure(const brunt_mesh *mesh, uint32_t pieces, const char *path, brunt_error *error) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    brunt_fractured *model = brunt_fracture(mesh, &def, error);
    brunt_thread_pool *pool = model ? brunt_thread_pool_create(brunt_processor_count(), error) : NULL;
    bool ready = pool && write_workload(path, mesh, model);
    if (ready) {
        def.sites = model->sites;
        def.site_count = model->site_count;
        double with_hulls = best_ms(mesh, &def), volume = 0;
        def.hull_points = 0;
        double alone = best_ms(mesh, &def);
        def.tasks = brunt_thread_pool_tasks(pool);
        for (uint32_t i = 0; i < model->piece_count; i++)
            volume += brunt_fractured_piece(model, i)->volume;
        printf("{\"withHulls\": %f, \"alone\": %f, \"threaded\": %f, \"threads\": %u, \"volume\": %.9g}\n", with_hulls,
               alone, best_ms(mesh, &def), def.tasks.worker_count, volume);
    }
    brunt_thread_pool_destroy(pool);
    brunt_fractured_destroy(model);
    return ready;
}

int main(int count, char **arguments) {
    if (count != 4) {
        (void)fputs("Usage: bench_fracture MODEL PIECES FILE\n", stderr);
        return 2;
    }
    brunt_error error = {0};
    bool scan = strcmp(arguments[1], "scan") == 0;
    brunt_model *model = scan ? NULL : brunt_model_read(arguments[1], NULL, &error);
    brunt_mesh mesh = model ? model->mesh : bench_make_scan(BENCH_SIDE_FOR_100K);
    bool measured = (scan || model) && measure(&mesh, (uint32_t)strtoul(arguments[2], NULL, 10), arguments[3], &error);
    if (!measured)
        (void)fprintf(stderr, "%s\n", error.code ? error.message : "Cannot write the workload file.");
    if (!model)
        bench_free_scan(&mesh);
    brunt_model_destroy(model);
    return !measured;
}
