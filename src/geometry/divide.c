// The first half of the cut: gives each triangle, or each part of one, to a cell.
#include "geometry/divide.h"

#include "base/map.h"
#include "geometry/clip.h"

enum { POINTS_PER_TASK = 4096, MOST_TASKS = 64 };

// A corner of a polygon, and the side that leaves it.
typedef struct corner {
    br_vec weights;  // Barycentric. On an edge, x is the share of the way from `from` to `to`.
    uint32_t wall;   // Of the side, if it is this cell's to trace. Otherwise BRUNT_NONE.
    int8_t from, to; // The triangle's corners that it lies between: equal on a corner, and -1 inside.
    int8_t step;
} corner;

// Names a point in a way that every polygon which has it agrees on.
typedef struct point_name {
    uint32_t words[3];
} point_name;

typedef struct polygon {
    uint32_t triangle, cell, corner_count;
} polygon;

typedef struct batch {
    BR_ARRAY(polygon) polygons;
    BR_ARRAY(corner) corners;
    BR_ARRAY(point_name) names; // For each corner that is a new point.
} batch;

typedef struct divider {
    br_division *division;
    br_vec *grid; // The points; at first, their outward moves.
    uint32_t *point_cells;
    br_indices crossed; // Triangles whose corners are in different cells.
    uint32_t chunk;
    batch *batches;
} divider;

typedef struct clip_task {
    const br_division *division;
    br_arena *arena;
    batch *batch;
    uint32_t triangle;
} clip_task;

static void place_points(void *context, uint32_t index, br_worker *worker) {
    (void)worker;
    divider *d = context;
    const br_surface *s = d->division->cut.surface;
    br_range range = br_chunk(s->points.count, POINTS_PER_TASK, index);
    for (uint32_t p = range.begin, cell = 0; p < range.end; p++) {
        d->grid[p] = br_round_vec(
            br_add_scaled(br_to_grid(d->division->voronoi->grid, s->points.at[p]), d->grid[p], -BR_DRAW_IN));
        d->point_cells[p] = cell = br_find_cell(d->division->voronoi, d->grid[p], cell);
    }
}

static point_name name_on_edge(const clip_task *task, uint32_t edge, const br_clip_side *wall, corner *c) {
    const uint32_t *points = task->division->cut.surface->triangles.at[task->triangle].points;
    c->from = (int8_t)edge;
    c->to = (int8_t)((edge + 1) % 3);
    if (points[c->from] > points[c->to])
        BR_SWAP(int8_t, c->from, c->to);
    double start = br_component(wall->line, c->from), end = br_component(wall->line, c->to);
    c->weights.x = start != end ? start / (start - end) : 0;
    return (point_name){{points[c->from], points[c->to], wall->wall}};
}

// Two sides in turn wind as the triangle does, so the Voronoi edge leaves the solid along the cross product of their
// walls' outward normals. The first wall's own edges run that way as seen from its first cell.
static point_name name_inside(const clip_task *task, uint32_t cell, const br_clip_side *in, const br_clip_side *out,
                              corner *c) {
    const br_voronoi *v = task->division->voronoi;
    const br_wall_edge *edge = &v->edges.at[v->walls.at[in->wall].first];
    while (edge->third_site != out->site)
        edge++;
    uint32_t twin = br_twin_facet(v, edge->facet);
    br_vec w = {br_max(out->weights.x, 0), br_max(out->weights.y, 0), br_max(out->weights.z, 0)};
    c->weights = w.x + w.y + w.z > 0 ? br_scale(w, 1 / (w.x + w.y + w.z)) : br_splat(1.0 / 3);
    c->step = (cell < in->site) == (edge->facet < twin) ? -1 : 1;
    return (point_name){{task->triangle, edge->facet < twin ? edge->facet : twin, BRUNT_NONE}};
}

static void record_polygon(void *context, uint32_t cell, const br_clip_side *sides, uint32_t count) {
    const clip_task *task = context;
    batch *b = task->batch;
    BR_PUSH(task->arena, b->polygons, (polygon){task->triangle, cell, count});
    for (uint32_t k = 0; k < count; k++) {
        const br_clip_side *in = &sides[(k ? k : count) - 1], *out = &sides[k];
        corner c = {.wall = out->site != BRUNT_NONE && cell < out->site ? out->wall : BRUNT_NONE, .from = -1, .to = -1};
        if (in->site == BRUNT_NONE && out->site == BRUNT_NONE)
            c.from = c.to = (int8_t)out->wall;
        else if (in->site == BRUNT_NONE)
            BR_PUSH(task->arena, b->names, name_on_edge(task, in->wall, out, &c));
        else if (out->site == BRUNT_NONE)
            BR_PUSH(task->arena, b->names, name_on_edge(task, out->wall, in, &c));
        else
            BR_PUSH(task->arena, b->names, name_inside(task, cell, in, out, &c));
        BR_PUSH(task->arena, b->corners, c);
    }
}

static void clip_triangles(void *context, uint32_t index, br_worker *worker) {
    const divider *d = context;
    if (!worker->state)
        worker->state =
            br_clone(&worker->arena, &(br_clipper){&worker->arena, d->division->voronoi}, 1, sizeof(br_clipper));
    br_range range = br_chunk(d->crossed.count, d->chunk, index);
    for (uint32_t i = range.begin; i < range.end; i++) {
        clip_task task = {d->division, &worker->arena, &d->batches[index], d->crossed.at[i]};
        const uint32_t *p = d->division->cut.surface->triangles.at[task.triangle].points;
        br_clip_triangle(worker->state, (br_vec[]){d->grid[p[0]], d->grid[p[1]], d->grid[p[2]]}, d->point_cells[p[0]],
                         record_polygon, &task);
    }
}

// Turns the batches into points, rows and triangles, in an order that no thread count changes.
typedef struct joiner {
    br_division *division;
    const point_name *name;
    const uint32_t *number; // Of the name, among the distinct ones.
    uint32_t first_new;
    uint32_t *row_owners, *rows; // By number: the triangle that last gave the point a row, and that row.
    double snap_squared;
} joiner;

static br_vec position_of(const joiner *j, const br_triangle *t, const corner *c) {
    const br_surface *s = j->division->cut.surface;
    br_vec at = c->from < 0 ? br_blend_points(s, t, c->weights)
                            : br_lerp(br_corner(s, t, c->from), br_corner(s, t, c->to), c->weights.x);
    for (int k = 0; k < 3; k++)
        if ((c->from < 0 || k == c->from || k == c->to) &&
            br_distance_squared(at, br_corner(s, t, k)) <= j->snap_squared)
            return br_corner(s, t, k);
    return at;
}

static uint32_t row_of(br_surface *s, const br_triangle *t, const corner *c, uint32_t point) {
    for (int k = 0; k < 3; k++)
        if (br_distance_squared(s->points.at[point], br_corner(s, t, k)) == 0)
            return t->rows[k];
    return c->from < 0 ? br_blend_rows(s, t, c->weights)
                       : br_mix_rows(s, t->rows[c->from], t->rows[c->to], c->weights.x);
}

typedef struct vertex {
    uint32_t point, row;
} vertex;

static vertex vertex_of(joiner *j, uint32_t triangle, const corner *c) {
    br_surface *s = j->division->cut.surface;
    const br_triangle *t = &s->triangles.at[triangle];
    if (c->from >= 0 && c->from == c->to)
        return (vertex){t->points[c->from], t->rows[c->from]};
    const point_name *name = j->name++;
    uint32_t number = *j->number++, point = j->first_new + number;
    if (point == s->points.count) {
        br_add_point(s, position_of(j, t, c));
        if (c->from < 0)
            BR_PUSH(s->arena, j->division->piercings, (br_piercing){name->words[1], point, c->step});
    }
    if (j->row_owners[number] != triangle)
        j->rows[number] = row_of(s, t, c, point);
    j->row_owners[number] = triangle;
    return (vertex){point, j->rows[number]};
}

static void add_polygon(joiner *j, polygon p, const corner *corners) {
    br_division *division = j->division;
    br_surface *s = division->cut.surface;
    br_triangle part = s->triangles.at[p.triangle];
    vertex first = vertex_of(j, p.triangle, corners), from = first;
    for (uint32_t k = 1; k <= p.corner_count; k++) {
        vertex to = k < p.corner_count ? vertex_of(j, p.triangle, &corners[k]) : first;
        if (corners[k - 1].wall != BRUNT_NONE)
            BR_PUSH(s->arena, division->traces, (br_trace_edge){corners[k - 1].wall, {to.point, from.point}});
        if (k > 1 && k < p.corner_count) {
            BR_PUSH(
                s->arena, s->triangles,
                (br_triangle){
                    {first.point, from.point, to.point}, {first.row, from.row, to.row}, 0, part.material, part.flags});
            BR_PUSH(s->arena, division->cut.cells, p.cell);
        }
        from = to;
    }
}

static void join_batches(br_division *division, br_arena *scratch, const batch *batches, uint32_t count) {
    BR_ARRAY(point_name) names = {0};
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += batches[i].names.count;
    BR_RESERVE(scratch, names, total + 1);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < batches[i].names.count; k++)
            BR_PUSH(scratch, names, batches[i].names.at[k]);
    uint32_t *numbers = BR_NEW(scratch, uint32_t, names.count);
    uint32_t distinct = br_number_triples(scratch, (const uint32_t *)(const void *)names.at, names.count, numbers);
    br_surface *s = division->cut.surface;
    double snap = BR_SNAP * division->cut.grain;
    joiner j = {division,
                names.at,
                numbers,
                s->points.count,
                BR_NONES(scratch, distinct),
                BR_NEW(scratch, uint32_t, distinct),
                snap * snap};
    BR_RESERVE(s->arena, s->points, (size_t)distinct + division->voronoi->tetrahedra.count);
    BR_RESERVE(s->arena, s->triangles, total);
    BR_RESERVE(s->arena, division->traces, total / 2);
    for (uint32_t i = 0; i < count; i++) {
        const corner *corners = batches[i].corners.at;
        for (uint32_t k = 0; k < batches[i].polygons.count; k++) {
            add_polygon(&j, batches[i].polygons.at[k], corners);
            corners += batches[i].polygons.at[k].corner_count;
        }
    }
}

static void divide_surface(br_job *job, br_division *division, br_vec *moves) {
    br_surface *s = division->cut.surface;
    br_indices *cells = &division->cut.cells;
    br_arena *scratch = br_arena_open(s->arena);
    divider d = {division, moves, BR_NEW(scratch, uint32_t, s->points.count)};
    br_parallel(job, br_chunk_count(s->points.count, POINTS_PER_TASK), place_points, &d);
    BR_RESIZE(s->arena, *cells, s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        const uint32_t *p = s->triangles.at[i].points, cell = d.point_cells[p[0]];
        // Cells are convex, so one that has all three corners has the whole triangle.
        cells->at[i] = cell == d.point_cells[p[1]] && cell == d.point_cells[p[2]] ? cell : BRUNT_NONE;
        if (cells->at[i] == BRUNT_NONE)
            BR_PUSH(scratch, d.crossed, i);
    }
    d.chunk = 1 + d.crossed.count / MOST_TASKS;
    uint32_t batch_count = br_chunk_count(d.crossed.count, d.chunk);
    d.batches = BR_ZEROED(scratch, batch, batch_count);
    br_parallel(job, batch_count, clip_triangles, &d);
    br_job_collect(job, scratch);
    join_batches(division, scratch, d.batches, batch_count);
    br_arena_close(scratch);
}

br_cut br_cut_by_voronoi(br_job *job, br_surface *s, const br_voronoi *voronoi, br_vec *moves) {
    br_cut cut = {s, voronoi->site_count, .grain = br_max(s->grain, br_grid_grain(voronoi->grid))};
    BR_RESIZE(s->arena, cut.walls, voronoi->walls.count);
    for (uint32_t i = 0; i < cut.walls.count; i++) {
        const uint32_t *sites = voronoi->walls.at[i].sites;
        cut.walls.at[i] = (br_cut_wall){{sites[0], sites[1]}, br_wall_normal(voronoi, i)};
    }
    br_division division = {cut, voronoi};
    divide_surface(job, &division, moves);
    br_cap_walls(job, &division);
    br_free(s->arena, division.traces.at);
    br_free(s->arena, division.piercings.at);
    return division.cut;
}
