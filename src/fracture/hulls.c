#include "fracture/hulls.h"

#include "geometry/weld.h"

#include <string.h>

enum { PIECES_PER_TASK = 8 };

typedef struct bench {
    br_decomposer decomposer;
    br_welder welder;
} bench;

typedef struct fitting {
    const br_hull_job *job;
    bool *fresh;
    bench *benches; // One for each worker, so that their memory can be told from the results.
} fitting;

void br_store_hulls(br_arena *arena, brunt_piece *piece, br_hull_room *const *hulls, uint32_t count) {
    size_t points = 0, triangles = 0;
    for (uint32_t i = 0; i < count; i++) {
        points += hulls[i]->point_count;
        triangles += hulls[i]->triangle_count;
    }
    brunt_hull *stored = br_alloc(arena, count * sizeof *stored + points * sizeof(brunt_vec3) + 3 * triangles, 1);
    brunt_vec3 *next_point = (brunt_vec3 *)(stored + count);
    uint8_t *next_corner = (uint8_t *)(next_point + points);
    for (uint32_t i = 0; i < count; i++) {
        const br_hull_room *hull = hulls[i];
        stored[i] = (brunt_hull){memcpy(next_point, hull->points, hull->point_count * sizeof *next_point),
                                 memcpy(next_corner, hull->triangles, 3 * hull->triangle_count), hull->point_count,
                                 hull->triangle_count};
        next_point += hull->point_count;
        next_corner += 3 * hull->triangle_count;
    }
    piece->hulls = stored;
    piece->hull_count = count;
}

// A point is on about three vertices, and a hull costs by the point.
static void weld_mesh(bench *b, const brunt_mesh *mesh) {
    br_arena *arena = b->decomposer.arena;
    br_patch *patch = &b->decomposer.mesh;
    br_weld(arena, &b->welder, mesh, &patch->points);
    BR_RESIZE(arena, patch->corners, 3 * mesh->triangle_count);
    for (uint32_t i = 0; i < patch->corners.count; i++)
        patch->corners.at[i] = b->welder.numbers.at[mesh->indices[i]];
}

static double volume_around(const br_fractured *model, uint32_t index) {
    const brunt_piece *piece = &model->pieces[index];
    double volume = piece->bond_count ? 0 : INFINITY;
    for (uint32_t i = 0; i < piece->bond_count; i++) {
        const uint32_t *ends = model->bonds[piece->bonds[i]].pieces;
        volume += model->pieces[ends[ends[0] == index]].volume;
    }
    return volume;
}

static void fit_some(void *context, uint32_t index, br_worker *worker) {
    const fitting *f = context;
    const brunt_fracture_def *def = f->job->def;
    bench *b = &f->benches[worker->index];
    if (!b->decomposer.arena)
        b->decomposer =
            (br_decomposer){br_arena_open(&worker->arena), def->hulls, def->hull_points, def->hull_tolerance};
    br_range range = br_chunk(f->job->model->shown.piece_count, PIECES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++) {
        brunt_piece *piece = &f->job->model->pieces[i];
        f->fresh[i] = !piece->hull_count;
        if (!f->fresh[i])
            continue;
        weld_mesh(b, &piece->mesh);
        br_decompose(&b->decomposer, piece->volume, volume_around(f->job->model, i));
        br_store_hulls(&worker->arena, piece, b->decomposer.hulls.at, b->decomposer.hulls.count);
    }
}

void br_fit_hulls(const br_hull_job *h) {
    if (!h->def->hull_points)
        return;
    br_job *job = h->job;
    uint32_t count = h->model->shown.piece_count;
    fitting f = {h, BR_NEW(&job->arena, bool, count), BR_ZEROED(&job->arena, bench, job->worker_count)};
    br_parallel(job, br_chunk_count(count, PIECES_PER_TASK), fit_some, &f);
    for (uint32_t i = 0; i < job->worker_count; i++)
        if (f.benches[i].decomposer.arena)
            br_arena_close(f.benches[i].decomposer.arena);
    br_job_collect(job, h->keep);
    br_part_hulls(h, f.fresh);
}
