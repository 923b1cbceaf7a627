// The second half of the cut: fills the part of each wall that lies inside the solid.
//
// A cap's outline is the wall's trace on the surface, and the stretches of the wall's own edges that are inside.
// Which those are is counted, not measured: the winding number starts at 0 far away and changes at each piercing.
#include "geometry/divide.h"

#include "geometry/outline.h"

#include <limits.h>
#include <stdlib.h>

enum { WALLS_PER_TASK = 128, UNKNOWN = INT_MIN };

typedef struct capper {
    br_division *division;
    br_groups piercings; // By facet, in order along the edge.
    br_groups traces;    // By wall
    int *windings;       // At each corner
    uint32_t *corner_points;
    br_caps *batches;
} capper;

// The edge leaves its tetrahedron at right angles to the facet.
static br_vec edge_direction(const br_voronoi *v, uint32_t facet) {
    const uint32_t *sites = v->tetrahedra.at[facet / 4].sites, k = facet % 4;
    br_vec normal =
        br_area_vector(v->sites[sites[(k + 1) % 4]], v->sites[sites[(k + 2) % 4]], v->sites[sites[(k + 3) % 4]]);
    return br_scale(normal, k % 2 ? -1 : 1);
}

// Rounding may swap two piercings that nearly coincide. That moves nothing that can be seen, and opens nothing.
static void sort_piercings(capper *c, br_arena *scratch) {
    const br_division *division = c->division;
    uint32_t total = division->piercings.count, facets = 4 * division->voronoi->tetrahedra.count;
    c->piercings =
        br_group_by(scratch, total ? &division->piercings.at->facet : NULL, sizeof(br_piercing), total, facets);
    br_ranked *order = BR_NEW(scratch, br_ranked, total);
    for (uint32_t facet = 0; facet < facets; facet++) {
        uint32_t count = br_group_size(c->piercings, facet), *items = br_group_items(c->piercings, facet);
        if (count < 2)
            continue;
        br_vec direction = edge_direction(division->voronoi, facet);
        for (uint32_t i = 0; i < count; i++)
            order[i] = (br_ranked){
                br_dot(division->cut.surface->points.at[division->piercings.at[items[i]].point], direction), items[i]};
        br_sort_ranked(scratch, order, count);
        for (uint32_t i = 0; i < count; i++)
            items[i] = order[i].item;
    }
}

static int net_steps(const capper *c, uint32_t facet) {
    int steps = 0;
    for (uint32_t i = 0; i < br_group_size(c->piercings, facet); i++)
        steps += c->division->piercings.at[br_group_items(c->piercings, facet)[i]].step;
    return steps;
}

static void wind_corners(capper *c, br_arena *scratch) {
    const br_voronoi *v = c->division->voronoi;
    uint32_t *queue = BR_NEW(scratch, uint32_t, v->tetrahedra.count), queued = 0;
    c->windings = BR_NEW(scratch, int, v->tetrahedra.count);
    for (uint32_t t = 0; t < v->tetrahedra.count; t++) {
        const uint32_t *sites = v->tetrahedra.at[t].sites, far = v->site_count;
        bool outside = sites[0] >= far || sites[1] >= far || sites[2] >= far || sites[3] >= far;
        c->windings[t] = outside ? 0 : UNKNOWN;
        if (outside && sites[0] != BRUNT_NONE)
            queue[queued++] = t;
    }
    for (uint32_t i = 0; i < queued; i++) {
        for (uint32_t facet = 4 * queue[i]; facet < 4 * queue[i] + 4; facet++) {
            uint32_t twin = br_twin_facet(v, facet);
            if (twin != BRUNT_NONE && c->windings[twin / 4] == UNKNOWN) {
                c->windings[twin / 4] = c->windings[facet / 4] + net_steps(c, facet) - net_steps(c, twin);
                queue[queued++] = twin / 4;
            }
        }
    }
}

static void add_corner_points(capper *c, br_arena *scratch) {
    const br_voronoi *v = c->division->voronoi;
    c->division->cut.first_corner = c->division->cut.surface->points.count;
    c->corner_points = BR_NONES(scratch, v->tetrahedra.count);
    for (uint32_t t = 0; t < v->tetrahedra.count; t++)
        if (c->windings[t])
            c->corner_points[t] = br_add_point(c->division->cut.surface,
                                               br_from_grid(v->grid, br_circumcenter(v->sites, &v->tetrahedra.at[t])));
}

// A stretch is added as many times as the winding number says, so the outline closes whatever that is.
static void outline_edge(const capper *c, br_filler *f, uint32_t facet) {
    uint32_t twin = br_twin_facet(c->division->voronoi, facet), lower = facet < twin ? facet : twin,
             higher = facet + twin - lower;
    uint32_t count = br_group_size(c->piercings, lower), from = c->corner_points[lower / 4];
    int winding = c->windings[lower / 4];
    for (uint32_t i = 0; i <= count; i++) {
        br_piercing next = i < count ? c->division->piercings.at[br_group_items(c->piercings, lower)[i]]
                                     : (br_piercing){.point = c->corner_points[higher / 4]};
        bool forward = (winding > 0) == (facet == lower);
        for (int copy = 0; copy < abs(winding); copy++)
            BR_PUSH(f->arena, f->edges, forward ? (br_edge){from, next.point} : (br_edge){next.point, from});
        winding += next.step;
        from = next.point;
    }
}

static void cap_wall(const capper *c, br_filler *f, uint32_t index, br_caps *out) {
    const br_division *division = c->division;
    const br_voronoi *v = division->voronoi;
    const br_wall *wall = &v->walls.at[index];
    f->edges.count = 0;
    for (uint32_t i = wall->first; i < wall->first + wall->count; i++)
        outline_edge(c, f, v->edges.at[i].facet);
    uint32_t trace_count = br_group_size(c->traces, index);
    if (!trace_count && f->edges.count == wall->count) {
        // The whole wall is inside, and it is convex.
        for (uint32_t i = 1; i + 1 < wall->count; i++)
            BR_PUSH(f->arena, *out, (br_cap){{f->edges.at[0].from, f->edges.at[i].from, f->edges.at[i].to}, index});
        return;
    }
    for (uint32_t i = 0; i < trace_count; i++)
        BR_PUSH(f->arena, f->edges, division->traces.at[br_group_items(c->traces, index)[i]].edge);
    if (!f->edges.count)
        return;
    br_fill_cut(f, division->cut.surface->points.at, br_wall_normal(v, index), BR_FILL_TOLERANCE * division->cut.grain);
    for (const uint32_t *p = f->triangles.at, *end = p + f->triangles.count; p < end; p += 3)
        BR_PUSH(f->arena, *out, (br_cap){{p[0], p[1], p[2]}, index});
}

static void cap_some_walls(void *context, uint32_t index, br_worker *worker) {
    const capper *c = context;
    if (!worker->state)
        worker->state = br_clone(&worker->arena, &(br_filler){.arena = &worker->arena}, 1, sizeof(br_filler));
    br_range range = br_chunk(c->division->voronoi->walls.count, WALLS_PER_TASK, index);
    for (uint32_t wall = range.begin; wall < range.end; wall++)
        cap_wall(c, worker->state, wall, &c->batches[index]);
}

void br_cap_walls(br_job *job, br_division *division) {
    br_arena *scratch = br_arena_open(division->cut.surface->arena);
    uint32_t walls = division->voronoi->walls.count, batch_count = br_chunk_count(walls, WALLS_PER_TASK);
    capper c = {.division = division, .batches = BR_ZEROED(scratch, br_caps, batch_count)};
    c.traces = br_group_by(scratch, division->traces.count ? &division->traces.at->wall : NULL, sizeof(br_trace_edge),
                           division->traces.count, walls);
    sort_piercings(&c, scratch);
    wind_corners(&c, scratch);
    add_corner_points(&c, scratch);
    br_parallel(job, batch_count, cap_some_walls, &c);
    br_job_collect(job, scratch);
    br_gather_caps(&division->cut, c.batches, batch_count);
    br_arena_close(scratch);
}
