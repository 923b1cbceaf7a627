// Depths spread along edges, changing by one at each stop. A ray is cast only where they cannot spread: once for each
// shell, and at points whose own fan crosses itself.
#include "geometry/arrangement.h"

#include "geometry/exact.h"

#include <limits.h>

enum { UNKNOWN = INT_MIN };

typedef struct sounding {
    br_arrangement *arrangement;
    uint32_t half;
    br_vec from, to; // Nudged. `to` is outside everything.
    int depth;
    bool tied;
} sounding;

static double count_crossing(void *context, uint32_t triangle, double reach) {
    sounding *ray = context;
    const br_arrangement *a = ray->arrangement;
    if (triangle == ray->half / 3 || triangle == a->twins[ray->half] / 3)
        return reach;
    br_vec c[3];
    br_nudged_corners(a->surface, a->nudged.at, triangle, c);
    bool starts_behind = br_side(c[0], c[1], c[2], ray->from) < 0, ends_behind = br_side(c[0], c[1], c[2], ray->to) < 0;
    if (starts_behind != ends_behind && br_line_pierces(ray->from, ray->to, c, &ray->tied))
        ray->depth += starts_behind ? 1 : -1;
    return reach;
}

// Whether the ray sets off into the solid between the edge's own two triangles.
static bool starts_inside_wedge(const sounding *ray) {
    const br_arrangement *a = ray->arrangement;
    const br_surface *s = a->surface;
    br_vec p = a->nudged.at[br_from(s, ray->half)], q = a->nudged.at[br_to(s, ray->half)];
    br_vec left = a->nudged.at[br_to(s, br_next(ray->half))],
           right = a->nudged.at[br_to(s, br_next(a->twins[ray->half]))];
    bool behind_left = br_side(p, q, left, ray->to) < 0, behind_right = br_side(q, p, right, ray->to) < 0;
    return br_side(p, q, left, right) < 0 ? behind_left && behind_right : behind_left || behind_right;
}

// The depth at the start of an edge, measured from the middle of its longest stretch.
static int sound_edge(br_arrangement *a, const br_bvh *bvh, uint32_t half) {
    const br_surface *s = a->surface;
    uint32_t count = br_group_size(a->on_edges.by_track, half);
    double last = 0, longest = -1, along = 0;
    int steps = 0, steps_before = 0;
    for (uint32_t i = 0; i <= count; i++) {
        double next = i < count ? br_stop_on(&a->on_edges, half, i)->along : 1;
        if (next - last > longest) {
            longest = next - last;
            along = last + 0.4817 * longest;
            steps_before = steps;
        }
        steps += i < count ? br_stop_on(&a->on_edges, half, i)->step : 0;
        last = next;
    }
    uint32_t from = br_from(s, half), to = br_to(s, half);
    const br_vec direction = {0.3271, 1, 0.2113};
    sounding ray = {a, half, br_round_vec(br_lerp(a->nudged.at[from], a->nudged.at[to], along))};
    ray.to = br_add(ray.from, br_round_vec(br_scale(direction, 2.5 * BR_NUDGED_REACH)));
    br_bvh_cast(bvh, br_lerp(s->points.at[from], s->points.at[to], along), direction, INFINITY, count_crossing, &ray);
    a->consistent &= !ray.tied;
    return ray.depth - starts_inside_wedge(&ray) - steps_before;
}

static int net_steps(const br_stops *stops, uint32_t track) {
    int steps = 0;
    for (uint32_t i = 0; i < br_group_size(stops->by_track, track); i++)
        steps += br_stop_on(stops, track, i)->step;
    return steps;
}

typedef struct flood {
    br_arrangement *arrangement;
    bool *tangled;   // Points where a seam ends. Edges leave these at different depths.
    bool *visited;   // Points
    br_indices todo; // Half-edges that leave a point whose depth they carry.
} flood;

static void visit_point(flood *f, uint32_t leaving) {
    uint32_t point = br_from(f->arrangement->surface, leaving);
    if (!f->tangled[point] && !f->visited[point]) {
        f->visited[point] = true;
        BR_PUSH(f->arrangement->arena, f->todo, leaving);
    }
}

// Both half-edges get the depth at their own start.
static void set_depth(flood *f, uint32_t half, int depth) {
    br_arrangement *a = f->arrangement;
    uint32_t twin = a->twins[half];
    a->edge_depths[half] = depth;
    a->edge_depths[twin] = depth + net_steps(&a->on_edges, half) - net_steps(&a->on_edges, twin);
    visit_point(f, half);
    visit_point(f, twin);
}

static void spread(flood *f) {
    br_arrangement *a = f->arrangement;
    while (f->todo.count) {
        uint32_t first = f->todo.at[--f->todo.count];
        int depth = a->edge_depths[first];
        for (uint32_t half = br_next(a->twins[first]); half != first; half = br_next(a->twins[half])) {
            if (a->edge_depths[half] == UNKNOWN)
                set_depth(f, half, depth);
            a->consistent &= a->edge_depths[half] == depth;
        }
    }
}

static void find_edge_depths(br_arrangement *a, const br_bvh *bvh) {
    uint32_t halves = 3 * a->surface->triangles.count;
    flood f = {a, BR_ZEROED(a->arena, bool, a->first_new), BR_ZEROED(a->arena, bool, a->first_new)};
    for (uint32_t i = 0; i < 2 * a->seams.list.count; i++)
        if (a->seam_ends[i] < a->first_new)
            f.tangled[a->seam_ends[i]] = true;
    a->edge_depths = BR_NEW(a->arena, int, halves);
    for (uint32_t half = 0; half < halves; half++)
        a->edge_depths[half] = UNKNOWN;
    for (uint32_t half = 0; half < halves; half++) {
        if (a->edge_depths[half] == UNKNOWN) {
            set_depth(&f, half, sound_edge(a, bvh, half));
            spread(&f);
        }
    }
}

// A seam starts at the depth of the shallower side of the edge stop where it starts.
static void find_seam_depths(br_arrangement *a) {
    int *stop_depths = BR_ZEROED(a->arena, int, a->on_edges.list.count), depth = 0;
    for (uint32_t i = 0; i < a->on_edges.list.count; i++) {
        uint32_t index = a->on_edges.by_track.items[i];
        const br_stop *stop = &a->on_edges.list.at[index];
        if (i == a->on_edges.by_track.first[stop->track])
            depth = a->edge_depths[stop->track];
        stop_depths[index] = stop->step < 0 ? depth - 1 : depth;
        depth += stop->step;
    }
    a->seam_depths = BR_NEW(a->arena, int, a->seams.list.count);
    for (uint32_t seam = 0; seam < a->seams.list.count; seam++) {
        uint32_t start = a->seam_ends[2 * seam], end = a->seam_ends[2 * seam + 1];
        a->seam_depths[seam] = start >= a->first_new ? stop_depths[start - a->first_new]
                                                     : stop_depths[end - a->first_new] - net_steps(&a->on_seams, seam);
    }
}

void br_find_depths(br_arrangement *a, const br_bvh *bvh) {
    find_edge_depths(a, bvh);
    find_seam_depths(a);
}
