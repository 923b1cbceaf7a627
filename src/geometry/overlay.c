// Cuts a solid by a blade. Each crossed triangle of either shape is rebuilt, once for each cell of the other, from an
// outline: its crossings, and the stretches of its own edges that are in that cell. A stretch is added as many times
// as the cell winds around it, so the outline closes whatever order rounding has given to the punctures.
#include "geometry/crossings.h"
#include "geometry/outline.h"

#include <stdlib.h>

enum { TRIANGLES_PER_TASK = 1024, LONG_TASKS = 32 };

// A triangle that is made of another, in the surface's points.
typedef struct part {
    uint32_t points[3];
    uint32_t source, cell;
} part;

typedef BR_ARRAY(part) parts;

typedef struct rebuild {
    br_overlay overlay;
    br_crossings crossings;
    br_windings windings;
    br_cut *cut;
    uint32_t chunk; // Of the solid's triangles, for one task.
    parts *parts;
    br_caps *caps;
} rebuild;

// One task's memory.
typedef struct bench {
    br_arena *arena;
    const rebuild *all;
    br_filler filler;
    BR_ARRAY(br_ranked) stops, by_cell;
    br_edges edges;
    br_winding_list windings;
    parts made;
} bench;

// The surface holds the solid's points, then the punctures, then the blade's points.
static uint32_t surface_point(const rebuild *r, uint32_t point) {
    return point < r->overlay.first_point[BR_BLADE] ? point : point + r->crossings.punctures.count;
}

static uint32_t puncture_point(const rebuild *r, uint32_t puncture) {
    return r->overlay.first_point[BR_BLADE] + puncture;
}

static void add_edge(bench *b, uint32_t cell, uint32_t from, uint32_t to, int count) {
    for (int copy = 0; cell != BRUNT_NONE && copy < abs(count); copy++) {
        BR_PUSH(b->arena, b->by_cell, (br_ranked){cell, b->edges.count});
        BR_PUSH(b->arena, b->edges, count > 0 ? (br_edge){from, to} : (br_edge){to, from});
    }
}

// The punctures of an edge, in an order that every triangle on that edge arrives at.
static void list_stops(bench *b, int shape, uint32_t triangle, uint32_t from, uint32_t to) {
    const br_crossings *all = &b->all->crossings;
    b->stops.count = 0;
    for (uint32_t i = 0; i < 2 * br_group_size(all->of_triangle[shape], triangle); i++) {
        uint32_t end = all->list.at[br_group_items(all->of_triangle[shape], triangle)[i / 2]].ends[i % 2];
        if (all->punctures.at[end].from == from && all->punctures.at[end].to == to)
            BR_PUSH(b->arena, b->stops, (br_ranked){end, end});
    }
    if (b->stops.count < 2)
        return;
    br_sort_ranked(b->arena, b->stops.at, b->stops.count);
    for (uint32_t i = 0; i < b->stops.count; i++)
        b->stops.at[i].rank = all->punctures.at[b->stops.at[i].item].along;
    br_sort_ranked(b->arena, b->stops.at, b->stops.count);
}

static void load_windings(bench *b, uint32_t point) {
    const br_windings *w = &b->all->windings;
    b->windings.count = 0;
    for (uint32_t i = w->first[w->regions[point]]; i < w->first[w->regions[point] + 1]; i++)
        BR_PUSH(b->arena, b->windings, w->list.at[i]);
}

static void outline_edge(bench *b, int shape, uint32_t triangle, uint32_t start, uint32_t end) {
    const rebuild *r = b->all;
    uint32_t lower = start < end ? start : end, higher = start + end - lower, from = surface_point(r, lower);
    list_stops(b, shape, triangle, lower, higher);
    load_windings(b, lower);
    for (uint32_t i = 0; i <= b->stops.count; i++) {
        uint32_t to = i < b->stops.count ? puncture_point(r, b->stops.at[i].item) : surface_point(r, higher);
        for (uint32_t k = 0; k < b->windings.count; k++)
            add_edge(b, b->windings.at[k].cell, from, to, b->windings.at[k].count * (start < end ? 1 : -1));
        if (i < b->stops.count) {
            const br_puncture *p = &r->crossings.punctures.at[b->stops.at[i].item];
            br_wind(b->arena, &b->windings, 0, br_overlay_cells(&r->overlay, !shape, p->triangle), p->dives ? 1 : -1);
        }
        from = to;
    }
}

static void outline_crossings(bench *b, int shape, uint32_t triangle) {
    const rebuild *r = b->all;
    for (uint32_t i = 0; i < br_group_size(r->crossings.of_triangle[shape], triangle); i++) {
        const br_crossing *c = &r->crossings.list.at[br_group_items(r->crossings.of_triangle[shape], triangle)[i]];
        const uint32_t *cells = br_overlay_cells(&r->overlay, !shape, c->triangles[!shape]);
        uint32_t from = puncture_point(r, c->ends[shape]), to = puncture_point(r, c->ends[!shape]);
        add_edge(b, cells[0], to, from, 1);
        add_edge(b, cells[1], from, to, 1);
    }
}

static void fill_cells(bench *b, uint32_t triangle, br_vec normal) {
    const br_cut *cut = b->all->cut;
    br_filler *f = &b->filler;
    br_sort_ranked(b->arena, b->by_cell.at, b->by_cell.count);
    for (uint32_t i = 0; i < b->by_cell.count;) {
        uint32_t cell = (uint32_t)b->by_cell.at[i].rank;
        for (f->edges.count = 0; i < b->by_cell.count && b->by_cell.at[i].rank == cell; i++)
            BR_PUSH(b->arena, f->edges, b->edges.at[b->by_cell.at[i].item]);
        br_fill_cut(f, cut->surface->points.at, normal, BR_FILL_TOLERANCE * cut->grain);
        for (const uint32_t *p = f->triangles.at, *end = p + f->triangles.count; p < end; p += 3)
            BR_PUSH(b->arena, b->made, (part){{p[0], p[1], p[2]}, triangle, cell});
    }
}

// Fills `made`.
static void rebuild_triangle(bench *b, int shape, uint32_t triangle) {
    const rebuild *r = b->all;
    uint32_t p[3];
    br_overlay_corners(&r->overlay, shape, triangle, p);
    const uint32_t q[3] = {surface_point(r, p[0]), surface_point(r, p[1]), surface_point(r, p[2])};
    b->made.count = b->edges.count = b->by_cell.count = 0;
    if (br_group_size(r->crossings.of_triangle[shape], triangle)) {
        for (int k = 0; k < 3; k++)
            outline_edge(b, shape, triangle, p[k], p[(k + 1) % 3]);
        outline_crossings(b, shape, triangle);
        const br_vec *at = r->overlay.on_grid;
        fill_cells(b, triangle, br_area_vector(at[p[0]], at[p[1]], at[p[2]]));
        return;
    }
    load_windings(b, p[0]);
    for (uint32_t k = 0; k < b->windings.count; k++) {
        br_winding w = b->windings.at[k];
        for (int copy = 0; copy < abs(w.count); copy++)
            BR_PUSH(b->arena, b->made,
                    (part){{q[0], q[w.count > 0 ? 1 : 2], q[w.count > 0 ? 2 : 1]}, triangle, w.cell});
    }
}

static bench *bench_of(const rebuild *r, br_worker *worker) {
    if (!worker->state)
        worker->state = br_clone(&worker->arena, &(bench){&worker->arena, r, {&worker->arena}}, 1, sizeof(bench));
    return worker->state;
}

static void divide_triangles(void *context, uint32_t index, br_worker *worker) {
    const rebuild *r = context;
    bench *b = bench_of(r, worker);
    br_range range = br_chunk(r->overlay.triangle_counts[BR_SOLID], r->chunk, index);
    for (uint32_t t = range.begin; t < range.end; t++) {
        rebuild_triangle(b, BR_SOLID, t);
        bool whole =
            !br_group_size(r->crossings.of_triangle[BR_SOLID], t) && b->made.count == 1 && b->windings.at[0].count == 1;
        r->cut->cells.at[t] = whole ? b->made.at[0].cell : BRUNT_NONE;
        for (uint32_t i = 0; i < b->made.count && !whole; i++)
            BR_PUSH(b->arena, r->parts[index], b->made.at[i]);
    }
}

static void cap_faces(void *context, uint32_t index, br_worker *worker) {
    const rebuild *r = context;
    bench *b = bench_of(r, worker);
    br_range range = br_chunk(r->overlay.triangle_counts[BR_BLADE], TRIANGLES_PER_TASK, index);
    for (uint32_t face = range.begin; face < range.end; face++) {
        rebuild_triangle(b, BR_BLADE, face);
        for (uint32_t i = 0; i < b->made.count; i++) {
            const uint32_t *p = b->made.at[i].points;
            BR_PUSH(b->arena, r->caps[index], (br_cap){{p[0], p[1], p[2]}, r->overlay.blade->faces.at[face].wall});
        }
    }
}

// On the solid as it really is, so that the outside keeps its shape.
static br_vec position_of(const rebuild *r, const br_puncture *p) {
    const br_surface *s = r->cut->surface;
    bool on_edge = p->from < r->overlay.first_point[BR_BLADE];
    const uint32_t ends[2] = {p->from, p->to}, *near = on_edge ? ends : s->triangles.at[p->triangle].points;
    br_vec at = on_edge ? br_lerp(s->points.at[p->from], s->points.at[p->to], p->along)
                        : br_blend_points(s, &s->triangles.at[p->triangle], p->weights);
    double snap = BR_SNAP * r->cut->grain;
    for (int k = 0; k < (on_edge ? 2 : 3); k++)
        if (br_distance_squared(at, s->points.at[near[k]]) <= snap * snap)
            return s->points.at[near[k]];
    return at;
}

static void add_points(const rebuild *r) {
    br_surface *s = r->cut->surface;
    const br_blade *blade = r->overlay.blade;
    BR_RESERVE(s->arena, s->points, (size_t)r->crossings.punctures.count + blade->points.count);
    for (uint32_t i = 0; i < r->crossings.punctures.count; i++)
        br_add_point(s, position_of(r, &r->crossings.punctures.at[i]));
    r->cut->first_corner = s->points.count;
    for (uint32_t i = 0; i < blade->points.count; i++)
        br_add_point(s, blade->points.at[i]);
}

static uint32_t row_at(const br_triangle *t, uint32_t point) {
    return t->rows[(t->points[1] == point) + 2 * (t->points[2] == point)];
}

static uint32_t make_row(const rebuild *r, const br_triangle *t, uint32_t puncture) {
    br_surface *s = r->cut->surface;
    const br_puncture *p = &r->crossings.punctures.at[puncture];
    for (int k = 0; k < 3; k++)
        if (br_distance_squared(s->points.at[puncture_point(r, puncture)], br_corner(s, t, k)) == 0)
            return t->rows[k];
    return p->from < r->overlay.first_point[BR_BLADE] ? br_mix_rows(s, row_at(t, p->from), row_at(t, p->to), p->along)
                                                      : br_blend_rows(s, t, p->weights);
}

static void add_parts(const rebuild *r, br_arena *scratch, uint32_t batch_count) {
    br_surface *s = r->cut->surface;
    uint32_t first_new = r->overlay.first_point[BR_BLADE], count = r->crossings.punctures.count;
    uint32_t *row_owners = BR_NONES(scratch, count), *rows = BR_NEW(scratch, uint32_t, count);
    for (uint32_t batch = 0; batch < batch_count; batch++) {
        for (uint32_t i = 0; i < r->parts[batch].count; i++) {
            const part *p = &r->parts[batch].at[i];
            br_triangle source = s->triangles.at[p->source], made = source;
            for (int k = 0; k < 3; k++) {
                uint32_t puncture = p->points[k] - first_new;
                made.points[k] = p->points[k];
                if (p->points[k] >= first_new && row_owners[puncture] != p->source) {
                    row_owners[puncture] = p->source;
                    rows[puncture] = make_row(r, &source, puncture);
                }
                made.rows[k] = p->points[k] < first_new ? row_at(&source, p->points[k]) : rows[puncture];
            }
            BR_PUSH(s->arena, s->triangles, made);
            BR_PUSH(s->arena, r->cut->cells, p->cell);
        }
    }
}

static br_overlay make_overlay(br_arena *arena, const br_surface *s, const br_blade *blade, const br_vec *moves) {
    uint32_t own = s->points.count, all = own + blade->points.count;
    br_vec *on_grid = BR_NEW(arena, br_vec, all);
    for (uint32_t p = 0; p < own; p++)
        on_grid[p] = br_round_vec(br_add_scaled(br_to_grid(blade->grid, s->points.at[p]), moves[p], -BR_DRAW_IN));
    for (uint32_t p = own; p < all; p++)
        on_grid[p] = br_round_vec(br_to_grid(blade->grid, blade->points.at[p - own]));
    return (br_overlay){s, blade, on_grid, {0, own, all}, {s->triangles.count, blade->faces.count}};
}

br_cut br_cut_by_blade(br_job *job, br_surface *s, const br_bvh *bvh, const br_blade *blade, const br_vec *moves) {
    br_cut cut = {s,
                  blade->cell_count,
                  .walls = blade->walls,
                  .grain = br_max(s->grain, br_grid_grain(blade->grid)),
                  .gap = blade->gap,
                  .curved = blade->curved};
    br_arena *scratch = br_arena_open(s->arena);
    rebuild r = {make_overlay(scratch, s, blade, moves), .cut = &cut};
    r.crossings = br_find_crossings(job, scratch, &r.overlay, bvh);
    r.windings = br_find_windings(job, scratch, &r.overlay, &r.crossings);
    add_points(&r);
    // A few large triangles may hold all the work.
    r.chunk =
        s->triangles.count < LONG_TASKS * TRIANGLES_PER_TASK ? 1 + s->triangles.count / LONG_TASKS : TRIANGLES_PER_TASK;
    uint32_t part_batches = br_chunk_count(s->triangles.count, r.chunk);
    uint32_t cap_batches = br_chunk_count(blade->faces.count, TRIANGLES_PER_TASK);
    r.parts = BR_ZEROED(scratch, parts, part_batches);
    r.caps = BR_ZEROED(scratch, br_caps, cap_batches);
    BR_RESIZE(s->arena, cut.cells, s->triangles.count);
    br_parallel(job, part_batches, divide_triangles, &r);
    br_parallel(job, cap_batches, cap_faces, &r);
    br_job_collect(job, scratch);
    add_parts(&r, scratch, part_batches);
    br_gather_caps(&cut, r.caps, cap_batches);
    br_arena_close(scratch);
    return cut;
}
