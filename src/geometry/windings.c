// One ray for each region, counted against every triangle of the other shape. The rays are few, so it is they that go
// in a BVH.
#include "geometry/crossings.h"

#include "base/sets.h"

enum { TRIANGLES_PER_TASK = 4096 };

typedef struct passage {
    uint32_t region, triangle;
    int step;
} passage;

typedef BR_ARRAY(passage) passages;

// The rays of one shape's regions, against the triangles of `target`.
typedef struct volley {
    const br_overlay *overlay;
    int target, axis;
    const uint32_t *points; // One for each ray.
    br_bvh bvh;
    passages *batches;
} volley;

static void add_winding(br_arena *arena, br_winding_list *list, uint32_t first, br_winding more) {
    if (more.cell == BRUNT_NONE)
        return;
    uint32_t at = first;
    while (at < list->count && list->at[at].cell != more.cell)
        at++;
    if (at >= list->count)
        BR_PUSH(arena, *list, more);
    else if ((list->at[at].count += more.count) == 0)
        list->at[at] = list->at[--list->count];
}

void br_wind(br_arena *arena, br_winding_list *list, uint32_t first, const uint32_t cells[2], int step) {
    add_winding(arena, list, first, (br_winding){cells[0], step});
    add_winding(arena, list, first, (br_winding){cells[1], -step});
}

static bool is_punctured(const br_crossings *all, int shape, uint32_t triangle, uint32_t a, uint32_t b) {
    for (uint32_t i = 0; i < 2 * br_group_size(all->of_triangle[shape], triangle); i++) {
        const br_crossing *crossing = &all->list.at[br_group_items(all->of_triangle[shape], triangle)[i / 2]];
        const br_puncture *p = &all->punctures.at[crossing->ends[i % 2]];
        if ((p->from == a && p->to == b) || (p->from == b && p->to == a))
            return true;
    }
    return false;
}

static void join_regions(const br_overlay *o, const br_crossings *crossings, int shape, uint32_t *sets) {
    for (uint32_t t = 0; t < o->triangle_counts[shape]; t++) {
        uint32_t p[3];
        br_overlay_corners(o, shape, t, p);
        for (int k = 0; k < 3; k++)
            if (sets[p[k]] != sets[p[(k + 1) % 3]] && !is_punctured(crossings, shape, t, p[k], p[(k + 1) % 3]))
                br_sets_join(sets, p[k], p[(k + 1) % 3]);
    }
}

// Where a ray to the point starts: beyond the grid, on the nearer side.
static br_vec start_of_ray(br_vec point, int axis) {
    double far = br_component(point, axis) < 0 ? -2 * BR_GRID_REACH : 2 * BR_GRID_REACH;
    return (br_vec){axis == 0 ? far : point.x, axis == 1 ? far : point.y, axis == 2 ? far : point.z};
}

static void stop_rays(void *context, uint32_t index, br_worker *worker) {
    const volley *v = context;
    const br_overlay *o = v->overlay;
    br_indices rays = {0};
    br_range range = br_chunk(o->triangle_counts[v->target], TRIANGLES_PER_TASK, index);
    for (uint32_t t = range.begin; t < range.end; t++) {
        uint32_t p[3];
        br_overlay_corners(o, v->target, t, p);
        rays.count = 0;
        // Grid coordinates are exact in floats.
        br_bounds box = br_point_bounds((br_vec[]){o->on_grid[p[0]], o->on_grid[p[1]], o->on_grid[p[2]]}, 3);
        br_bvh_query(&v->bvh, br_box_of(box), &worker->arena, &rays);
        for (uint32_t i = 0; i < rays.count; i++) {
            br_vec end = o->on_grid[v->points[rays.at[i]]];
            int step = br_passes_through(o, start_of_ray(end, v->axis), end, v->target, t);
            if (step)
                BR_PUSH(&worker->arena, v->batches[index], (passage){rays.at[i], t, step});
        }
    }
}

static passages shoot(br_job *job, br_arena *scratch, const br_overlay *o, int target, const uint32_t *points,
                      uint32_t count) {
    // Across the solid's thinnest side, where there is least to pass through.
    br_vec size = br_bounds_size(o->surface->bounds);
    volley v = {o, target, size.x < size.y && size.x < size.z ? 0 : size.y < size.z ? 1 : 2, points};
    brunt_box *boxes = BR_NEW(scratch, brunt_box, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = br_box_of(
            br_point_bounds((br_vec[]){o->on_grid[points[i]], start_of_ray(o->on_grid[points[i]], v.axis)}, 2));
    v.bvh = br_bvh_build(scratch, boxes, count);
    uint32_t batch_count = br_chunk_count(o->triangle_counts[target], TRIANGLES_PER_TASK);
    v.batches = BR_ZEROED(scratch, passages, batch_count);
    br_parallel(job, batch_count, stop_rays, &v);
    br_job_collect(job, scratch);
    passages all = {0};
    BR_RESERVE(scratch, all, count + 1);
    for (uint32_t i = 0; i < batch_count; i++)
        for (uint32_t k = 0; k < v.batches[i].count; k++)
            BR_PUSH(scratch, all, v.batches[i].at[k]);
    return all;
}

// Appends the windings of one shape's regions, and returns the number of the next region.
static uint32_t wind_shape(br_job *job, br_arena *arena, const br_overlay *o, int shape, uint32_t first,
                           br_windings *w) {
    br_arena *scratch = br_arena_open(arena);
    br_indices points = {0};
    for (uint32_t p = o->first_point[shape]; p < o->first_point[shape + 1]; p++)
        if (w->regions[p] == first + points.count)
            BR_PUSH(scratch, points, p);
    passages all = shoot(job, scratch, o, !shape, points.at, points.count);
    br_groups by_ray = br_group_by(scratch, &all.at->region, sizeof(passage), all.count, points.count);
    for (uint32_t ray = 0; ray < points.count; ray++) {
        uint32_t start = w->first[first + ray];
        if (shape == BR_SOLID)
            add_winding(arena, &w->list, start, (br_winding){o->blade->outer_cell, 1});
        for (uint32_t i = 0; i < br_group_size(by_ray, ray); i++) {
            const passage *p = &all.at[br_group_items(by_ray, ray)[i]];
            br_wind(arena, &w->list, start, br_overlay_cells(o, !shape, p->triangle), p->step);
        }
        w->first[first + ray + 1] = w->list.count;
    }
    br_arena_close(scratch);
    return first + points.count;
}

br_windings br_find_windings(br_job *job, br_arena *arena, const br_overlay *o, const br_crossings *crossings) {
    br_windings w = {br_sets_make(arena, o->first_point[2])};
    join_regions(o, crossings, BR_SOLID, w.regions);
    join_regions(o, crossings, BR_BLADE, w.regions);
    w.first = BR_ZEROED(arena, uint32_t, (size_t)br_sets_number(w.regions, o->first_point[2]) + 1);
    wind_shape(job, arena, o, BR_BLADE, wind_shape(job, arena, o, BR_SOLID, 0, &w), &w);
    return w;
}
