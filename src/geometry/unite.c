#include "geometry/unite.h"

#include "base/sets.h"
#include "geometry/arrangement.h"
#include "geometry/outline.h"

enum { MOST_NUDGES = 8 };
// In grains. The steps between shells that were flush before the nudge are no longer than this.
static const double NUDGE_STEP = 6;
// In grains. Outlines are filled on the nudged points, which never cross, so this need only cover rounding.
static const double FILL_TOLERANCE = 1e-6;

typedef struct rebuilder {
    br_arrangement *arrangement;
    br_filler filler;
    double tolerance;
    br_triangles kept;
    uint32_t *row_owners, *rows; // For each point: the triangle that last gave it a row, and that row.
    uint32_t buried;
} rebuilder;

// Adds the stretches of a track that are at depth 0 to the outline.
static void add_stretches(rebuilder *r, const br_stops *stops, uint32_t track, br_edge ends, int depth, bool reversed) {
    uint32_t count = br_group_size(stops->by_track, track), from = ends.from;
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t to = i < count ? br_stop_on(stops, track, i)->point : ends.to;
        if (depth == 0)
            BR_PUSH(r->filler.arena, r->filler.edges, reversed ? (br_edge){to, from} : (br_edge){from, to});
        depth += i < count ? br_stop_on(stops, track, i)->step : 0;
        from = to;
    }
}

static void outline_triangle(rebuilder *r, uint32_t triangle) {
    const br_arrangement *a = r->arrangement;
    r->filler.edges.count = 0;
    for (uint32_t half = 3 * triangle; half < 3 * triangle + 3; half++) {
        uint32_t track = half < a->twins[half] ? half : a->twins[half];
        br_edge ends = {br_from(a->surface, track), br_to(a->surface, track)};
        add_stretches(r, &a->on_edges, track, ends, a->edge_depths[track], track != half);
    }
    for (uint32_t i = 0; i < br_group_size(a->seams_of_triangle, triangle); i++) {
        uint32_t item = br_group_items(a->seams_of_triangle, triangle)[i], seam = item / 2;
        br_edge ends = {a->seam_ends[2 * seam], a->seam_ends[2 * seam + 1]};
        add_stretches(r, &a->on_seams, seam, ends, a->seam_depths[seam], item % 2);
        // Where a shell has folded inside out, the depth is -1 in front of a seam, and what lies behind it is kept.
        add_stretches(r, &a->on_seams, seam, ends, a->seam_depths[seam] + 1, !(item % 2));
    }
}

static uint32_t make_row(const br_arrangement *a, uint32_t triangle, uint32_t point) {
    br_surface *s = a->surface;
    const br_triangle *t = &s->triangles.at[triangle];
    for (int k = 0; k < 3; k++)
        if (t->points[k] == point)
            return t->rows[k];
    // On its own edge, the triangle mixes rows in the order that its neighbour does, so that they can share a vertex.
    const br_stop *stop =
        point - a->first_new < a->on_edges.list.count ? &a->on_edges.list.at[point - a->first_new] : NULL;
    if (stop && stop->track / 3 == triangle)
        return br_mix_rows(s, t->rows[stop->track % 3], t->rows[br_next(stop->track) % 3], stop->along);
    if (stop && a->twins[stop->track] / 3 == triangle)
        return br_mix_rows(s, t->rows[br_next(a->twins[stop->track]) % 3], t->rows[a->twins[stop->track] % 3],
                           stop->along);
    br_vec c[3], p = a->nudged.at[point];
    br_nudged_corners(s, a->nudged.at, triangle, c);
    br_vec areas = {br_length(br_area_vector(p, c[1], c[2])), br_length(br_area_vector(p, c[2], c[0])),
                    br_length(br_area_vector(p, c[0], c[1]))};
    double total = areas.x + areas.y + areas.z;
    return total > 0 ? br_blend_rows(s, t, br_scale(areas, 1 / total)) : t->rows[0];
}

// Each stretch is used by two triangles in opposite directions. So if every outline closes, the whole surface does.
static bool rebuild_triangle(rebuilder *r, uint32_t triangle) {
    const br_arrangement *a = r->arrangement;
    br_surface *s = a->surface;
    br_vec c[3];
    br_nudged_corners(s, a->nudged.at, triangle, c);
    outline_triangle(r, triangle);
    if (!br_fill_outline(&r->filler, a->nudged.at, br_area_vector(c[0], c[1], c[2]), r->tolerance))
        return false;
    br_triangle part = s->triangles.at[triangle];
    r->buried += !r->filler.triangles.count && !(part.flags & BR_ADDED);
    for (uint32_t i = 0; i < r->filler.triangles.count; i++) {
        uint32_t point = r->filler.triangles.at[i];
        if (r->row_owners[point] != triangle)
            r->rows[point] = make_row(a, triangle, point);
        r->row_owners[point] = triangle;
        part.points[i % 3] = point;
        part.rows[i % 3] = r->rows[point];
        if (i % 3 == 2)
            BR_PUSH(a->arena, r->kept, part);
    }
    return true;
}

// Undoes the tiny steps that the nudge left. A point of the source is always the one that stays.
static void collapse_short_edges(br_surface *s, br_arena *scratch, uint32_t first_new) {
    uint32_t *sets = br_sets_make(scratch, s->points.count);
    double limit = NUDGE_STEP * s->grain;
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++) {
        uint32_t from = br_sets_find(sets, br_from(s, half)), to = br_sets_find(sets, br_to(s, half));
        double gap = br_distance_squared(s->points.at[from], s->points.at[to]);
        if (gap == 0 || (gap < limit * limit && (from >= first_new || to >= first_new)))
            br_sets_join(sets, from, to);
    }
    br_merge_points(s, sets);
}

static bool rebuild_surface(br_arrangement *a, double nudged_scale, brunt_mesh_report *report) {
    br_surface *s = a->surface;
    rebuilder r = {.arrangement = a,
                   .filler = {.arena = a->arena},
                   .tolerance = FILL_TOLERANCE * s->grain * nudged_scale,
                   .row_owners = BR_NONES(a->arena, s->points.count),
                   .rows = BR_NEW(a->arena, uint32_t, s->points.count)};
    for (uint32_t i = 0; i < s->triangles.count; i++)
        if (!rebuild_triangle(&r, i))
            return false;
    s->triangles.count = 0;
    for (uint32_t i = 0; i < r.kept.count; i++)
        BR_PUSH(s->arena, s->triangles, r.kept.at[i]);
    collapse_short_edges(s, a->arena, a->first_new);
    report->repairs[BRUNT_REPAIR_BURIED_TRIANGLES] = r.buried;
    return true;
}

bool br_unite(br_job *job, br_surface *s, const br_links *links, const br_bvh *bvh, const br_vec *moves,
              brunt_mesh_report *report) {
    uint32_t point_count = s->points.count, row_count = s->row_count, seam_count = 0;
    for (uint64_t seed = 0; seed < MOST_NUDGES; seed++) {
        br_arena *scratch = br_arena_open(s->arena);
        br_seams seams = br_find_seams(job, scratch, s, links, bvh, moves, seed);
        seam_count = seams.list.count;
        bool clean = !seams.tied && !seam_count && seams.shell_count == 1, united = false;
        if (!clean && !seams.tied) {
            double scale = br_nudged_scale(s);
            br_arrangement arrangement = br_arrange(scratch, s, links, bvh, seams);
            united = arrangement.consistent && rebuild_surface(&arrangement, scale, report);
        }
        br_arena_close(scratch);
        if (clean || united) {
            report->repairs[BRUNT_REPAIR_OVERLAPS_MERGED] = seam_count;
            return united;
        }
        s->points.count = point_count;
        s->row_count = row_count;
        s->values.count = row_count * s->layout.width;
    }
    report->repairs[BRUNT_REPAIR_OVERLAPS_LEFT] = seam_count ? seam_count : 1;
    return false;
}
