#include "fracture/hulls.h"

#include "geometry/hull.h"

enum { PIECES_PER_TASK = 8 };

typedef struct fitting {
    br_fractured *model;
    const brunt_fracture_def *def;
} fitting;

static brunt_hull *write_hull(br_arena *arena, const br_huller *h, const br_vec *points) {
    brunt_hull *hull = br_alloc(arena, sizeof *hull + h->corners.count * sizeof(brunt_vec3) + h->triangles.count, 1);
    brunt_vec3 *corners = (brunt_vec3 *)(hull + 1);
    uint8_t *triangles = (uint8_t *)(corners + h->corners.count);
    for (uint32_t i = 0; i < h->corners.count; i++)
        corners[i] = br_narrow(points[h->corners.at[i]]);
    for (uint32_t i = 0; i < h->triangles.count; i++)
        triangles[i] = (uint8_t)h->triangles.at[i];
    *hull = (brunt_hull){corners, triangles, h->corners.count, h->triangles.count / 3};
    return hull;
}

static void fit_some(void *context, uint32_t index, br_worker *worker) {
    const fitting *f = context;
    br_arena *scratch = br_arena_open(&worker->arena);
    br_huller huller = {.arena = scratch};
    br_range range = br_chunk(f->model->shown.piece_count, PIECES_PER_TASK, index);
    for (brunt_piece *piece = f->model->pieces + range.begin; piece < f->model->pieces + range.end; piece++) {
        if (piece->hull_count)
            continue;
        br_vec *points = BR_NEW(scratch, br_vec, piece->mesh.vertex_count);
        for (uint32_t v = 0; v < piece->mesh.vertex_count; v++)
            points[v] = br_load(brunt_stream_at(piece->mesh.positions, 3, v));
        br_make_hull(&huller, points, piece->mesh.vertex_count, f->def->hull_points);
        piece->hulls = write_hull(&worker->arena, &huller, points);
        piece->hull_count = huller.corners.count > 0;
    }
    br_arena_close(scratch);
}

void br_fit_hulls(br_job *job, br_arena *keep, br_fractured *model, const brunt_fracture_def *def) {
    if (!def->hull_points)
        return;
    br_parallel(job, br_chunk_count(model->shown.piece_count, PIECES_PER_TASK), fit_some, &(fitting){model, def});
    br_job_collect(job, keep);
}
