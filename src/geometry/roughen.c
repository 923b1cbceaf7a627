// Both sides of a gap are made from one set of triangles, so they cannot cross however narrow it is.
#include "geometry/roughen.h"

#include "geometry/rays.h"
#include "geometry/refine.h"

enum { WALLS_PER_TASK = 32 };

// Its faces count their points from the start of the batch.
typedef struct batch {
    br_points points;
    br_caps faces;
} batch;

typedef struct roughener {
    const br_blade *blade;
    const br_roughness *roughness;
    const br_surface *surface;
    const br_bvh *bvh;
    const br_vec *moves;  // NULL with no gap.
    uint32_t *first_face; // For each wall, and one past the last.
    batch *batches;
} roughener;

typedef struct bench {
    br_refiner refiner;
    uint32_t *owners, *numbers; // For each point of the blade: the wall that last used it, and its number there.
    br_points warped;
} bench;

// The balls on a triangle's three edges cover it, so no part of the solid is missed.
static bool is_near_solid(const void *context, br_vec middle, double length) {
    const roughener *all = context;
    br_stretch stretch = all->roughness->stretch;
    br_vec half = br_add_scaled(br_splat(1), br_abs(stretch.axis), stretch.factor - 1);
    half = br_scale(half, length / 2 + br_rough_reach(all->roughness));
    return br_box_meets_solid(all->surface, all->bvh, br_bounds_about(br_stretched(stretch, middle), half));
}

static void load_wall(const roughener *all, bench *b, uint32_t wall) {
    br_refiner *r = &b->refiner;
    r->points.count = r->corners.count = 0;
    for (size_t corner = 3 * (size_t)all->first_face[wall]; corner < 3 * (size_t)all->first_face[wall + 1]; corner++) {
        uint32_t point = all->blade->faces.at[corner / 3].points[corner % 3];
        if (b->owners[point] != wall) {
            br_wall_point fresh = {br_squashed(all->roughness->stretch, all->blade->points.at[point])};
            for (int side = 0; side < 2 && all->moves; side++)
                fresh.moves[side] = all->moves[2 * corner + side];
            b->owners[point] = wall;
            b->numbers[point] = r->points.count;
            BR_PUSH(r->arena, r->points, fresh);
        }
        BR_PUSH(r->arena, r->corners, b->numbers[point]);
    }
}

static void write_wall(const bench *b, int side, double shift, uint32_t wall, batch *out) {
    const br_refiner *r = &b->refiner;
    uint32_t first = out->points.count;
    for (uint32_t p = 0; p < r->points.count; p++)
        BR_PUSH(r->arena, out->points, br_add_scaled(b->warped.at[p], r->points.at[p].moves[side], shift));
    for (const uint32_t *c = r->corners.at; c < r->corners.at + r->corners.count; c += 3)
        BR_PUSH(r->arena, out->faces, (br_cap){{first + c[0], first + c[1], first + c[2]}, wall});
}

static void roughen_wall(const roughener *all, bench *b, uint32_t wall, batch *out) {
    const br_roughness *how = all->roughness;
    const uint32_t *cells = all->blade->walls.at[wall].cells;
    br_refiner *r = &b->refiner;
    load_wall(all, b, wall);
    if (how->warp.octave_count)
        br_refine_wall(r, cells[0] == BRUNT_NONE || cells[1] == BRUNT_NONE);
    BR_RESIZE(r->arena, b->warped, r->points.count);
    for (uint32_t p = 0; p < r->points.count; p++)
        b->warped.at[p] = br_stretched(how->stretch, br_warp_point(&how->warp, r->points.at[p].at));
    if (!all->moves)
        write_wall(b, 0, 0, wall, out);
    for (int side = 0; side < 2 && all->moves; side++)
        if (cells[side] != BRUNT_NONE)
            write_wall(b, side, how->gap / 2, 2 * wall + (uint32_t)side, out);
}

static void roughen_walls(void *context, uint32_t index, br_worker *worker) {
    const roughener *all = context;
    if (!worker->state) {
        uint32_t count = all->blade->points.count;
        bench fresh = {
            {&worker->arena, br_rough_edge(all->roughness), br_grid_grain(all->blade->grid), is_near_solid, all},
            BR_NONES(&worker->arena, count),
            BR_NEW(&worker->arena, uint32_t, count)};
        worker->state = br_clone(&worker->arena, &fresh, 1, sizeof fresh);
    }
    br_range range = br_chunk(all->blade->walls.count, WALLS_PER_TASK, index);
    for (uint32_t wall = range.begin; wall < range.end; wall++)
        if (all->first_face[wall] < all->first_face[wall + 1])
            roughen_wall(all, worker->state, wall, &all->batches[index]);
}

static void take_batches(br_blade *blade, const batch *batches, uint32_t count) {
    size_t points = 0, faces = 0;
    for (uint32_t i = 0; i < count; i++) {
        points += batches[i].points.count;
        faces += batches[i].faces.count;
    }
    blade->points.count = blade->faces.count = 0;
    BR_RESERVE(blade->arena, blade->points, points);
    BR_RESERVE(blade->arena, blade->faces, faces);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = blade->points.count;
        for (uint32_t p = 0; p < batches[i].points.count; p++)
            BR_PUSH(blade->arena, blade->points, batches[i].points.at[p]);
        for (uint32_t k = 0; k < batches[i].faces.count; k++) {
            const br_cap *f = &batches[i].faces.at[k];
            BR_PUSH(blade->arena, blade->faces,
                    (br_cap){{first + f->points[0], first + f->points[1], first + f->points[2]}, f->wall});
        }
    }
}

static void part_walls(br_blade *blade) {
    br_cut_walls whole = blade->walls;
    blade->walls = (br_cut_walls){0};
    for (uint32_t i = 0; i < whole.count; i++) {
        br_begin_wall(blade, whole.at[i].cells[0], BRUNT_NONE, whole.at[i].normal);
        br_begin_wall(blade, BRUNT_NONE, whole.at[i].cells[1], whole.at[i].normal);
    }
    br_free(blade->arena, whole.at);
}

void br_roughen_blade(br_job *job, br_blade *blade, const br_roughness *roughness, const br_surface *s,
                      const br_bvh *bvh) {
    br_arena *scratch = br_arena_open(blade->arena);
    uint32_t batch_count = br_chunk_count(blade->walls.count, WALLS_PER_TASK);
    roughener all = {blade,
                     roughness,
                     s,
                     bvh,
                     roughness->gap > 0 ? br_shrinking_moves(scratch, blade) : NULL,
                     BR_ZEROED(scratch, uint32_t, (size_t)blade->walls.count + 1),
                     BR_ZEROED(scratch, batch, batch_count)};
    for (uint32_t i = 0; i < blade->faces.count; i++)
        all.first_face[blade->faces.at[i].wall + 1]++;
    for (uint32_t wall = 0; wall < blade->walls.count; wall++)
        all.first_face[wall + 1] += all.first_face[wall];
    br_parallel(job, batch_count, roughen_walls, &all);
    br_job_collect(job, scratch);
    take_batches(blade, all.batches, batch_count);
    br_arena_close(scratch);
    if (roughness->gap > 0)
        part_walls(blade);
    blade->gap = roughness->gap;
    blade->curved |= roughness->warp.octave_count > 0;
}
