// A chart grows from its largest triangle over those that face much the same way. That rules out folds but not spirals,
// so what still overlaps is found and charted on its own.
#include "geometry/charts.h"

#include "base/map.h"
#include "base/sort.h"
#include "geometry/bvh.h"
#include "geometry/frame.h"
#include "geometry/weld.h"

enum { TURNS_TRIED = 4 };
// Cosines to a chart's normal: to join it, to stay in it, and for it to count as flat.
static const double JOINS = 0.6, STAYS = 0.25, FLAT = 0.9999;

uint32_t *br_find_twins(br_arena *arena, const brunt_mesh *mesh) {
    uint32_t halves = 3 * mesh->triangle_count, *twins = BR_NONES(arena, halves);
    br_arena *scratch = br_arena_open(arena);
    br_welder welder = {0};
    br_weld(scratch, &welder, mesh, &(br_points){0});
    const uint32_t *points = welder.numbers.at;
    br_map by_ends = br_map_make(scratch, halves);
    for (uint32_t half = 0; half < halves; half++)
        br_map_claim(&by_ends, br_key(points[mesh->indices[half]], points[mesh->indices[br_next(half)]]), half);
    for (uint32_t half = 0; half < halves; half++)
        twins[half] = br_map_find(&by_ends, br_key(points[mesh->indices[br_next(half)]], points[mesh->indices[half]]));
    br_arena_close(scratch);
    return twins;
}

typedef struct charter {
    br_arena *scratch;
    const brunt_mesh *mesh;
    const uint32_t *kinds, *twins;
    double grain;
    br_vec *vectors; // For each triangle. Zero for a sliver, which joins any chart.
    bool *alone;
    uint32_t *chart_of;
    br_indices members;
    br_points flat; // Three for each member.
} charter;

static br_vec grow(charter *c, uint32_t seed, uint32_t chart) {
    br_vec sum = c->vectors[seed];
    c->members.count = 0;
    BR_PUSH(c->scratch, c->members, seed);
    c->chart_of[seed] = chart;
    for (uint32_t i = 0; i < 3 * c->members.count && !c->alone[seed]; i++) {
        uint32_t twin = c->twins[3 * c->members.at[i / 3] + i % 3], next = twin / 3;
        if (twin == BRUNT_NONE || c->chart_of[next] != BRUNT_NONE || c->kinds[next] != c->kinds[seed] ||
            c->alone[next] || br_dot(c->vectors[next], sum) < JOINS * br_length(c->vectors[next]) * br_length(sum))
            continue;
        c->chart_of[next] = chart;
        sum = br_add(sum, c->vectors[next]);
        BR_PUSH(c->scratch, c->members, next);
    }
    return br_dot(sum, sum) > 0 ? br_unit(sum) : (br_vec){0, 1, 0};
}

static void flatten(charter *c, const br_frame *frame) {
    BR_RESIZE(c->scratch, c->flat, 3 * c->members.count);
    for (uint32_t i = 0; i < c->flat.count; i++) {
        c->flat.at[i] =
            br_into_frame(frame, br_mesh_point(c->mesh, c->mesh->indices[3 * c->members.at[i / 3] + i % 3]));
        c->flat.at[i].z = 0;
    }
}

// Whether all of `b` is outside one of the sides of the anticlockwise `a`.
static bool keeps_out(const br_vec *a, const br_vec *b, double grain) {
    for (int k = 0; k < 3; k++) {
        br_vec from = a[k], to = a[(k + 1) % 3];
        double slack = grain * (fabs(to.x - from.x) + fabs(to.y - from.y));
        if (br_area_vector(from, to, b[0]).z <= slack && br_area_vector(from, to, b[1]).z <= slack &&
            br_area_vector(from, to, b[2]).z <= slack)
            return true;
    }
    return false;
}

static void evict_if_overlapping(void *context, uint32_t first, uint32_t second) {
    charter *c = context;
    const br_vec *a = c->flat.at + 3 * (size_t)first, *b = c->flat.at + 3 * (size_t)second;
    if (!c->alone[c->members.at[first]] && !c->alone[c->members.at[second]] && !keeps_out(a, b, c->grain) &&
        !keeps_out(b, a, c->grain))
        c->alone[c->members.at[first > second ? first : second]] = true;
}

static void evict(charter *c, const br_frame *frame) {
    bool flat = true;
    for (uint32_t i = 0; i < c->members.count; i++) {
        br_vec vector = c->vectors[c->members.at[i]];
        flat &= br_dot(vector, frame->axes[2]) >= FLAT * br_length(vector);
        c->alone[c->members.at[i]] = br_dot(vector, frame->axes[2]) < STAYS * br_length(vector);
    }
    if (!flat) {
        br_arena *scratch = br_arena_open(c->scratch);
        brunt_box *boxes = BR_NEW(scratch, brunt_box, c->members.count);
        for (uint32_t i = 0; i < c->members.count; i++)
            boxes[i] = br_box_of(br_point_bounds(c->flat.at + 3 * (size_t)i, 3));
        br_bvh bvh = br_bvh_build(scratch, boxes, c->members.count);
        br_bvh_visit_pairs(&bvh, (br_bvh_pair){0, 0}, evict_if_overlapping, c);
        br_arena_close(scratch);
    }
    for (uint32_t i = 0; i < c->members.count; i++)
        if (c->alone[c->members.at[i]])
            c->chart_of[c->members.at[i]] = BRUNT_NONE;
}

// The smallest box among a few turns, and those that lie along the sides of the first triangle.
static br_chart fit_box(const charter *c, const br_frame *frame) {
    br_chart best = {.size = {INFINITY, INFINITY}};
    for (int k = 0; k < TURNS_TRIED + 3; k++) {
        br_vec u =
            k < 3 ? br_unit(br_sub(c->flat.at[(k + 1) % 3], c->flat.at[k])) : br_on_circle(0.25 * k / TURNS_TRIED);
        br_frame turned = {{u, {-u.y, u.x, 0}}};
        br_bounds box = br_bounds_in_frame(&turned, c->flat.at, c->flat.count);
        br_vec size = br_bounds_size(box), along = br_out_of_frame(frame, u),
               across = br_out_of_frame(frame, turned.axes[1]);
        if (br_dot(u, u) == 0 || size.x * size.y >= best.size[0] * best.size[1])
            continue;
        // V runs down the picture, so one axis is reversed for the chart to read as seen from outside.
        best = size.x >= size.y ? (br_chart){along, br_scale(across, -1), {box.min.x, -box.max.y}, {size.x, size.y}}
                                : (br_chart){across, along, {box.min.y, box.min.x}, {size.y, size.x}};
    }
    return best;
}

br_charts br_make_charts(br_arena *arena, const brunt_mesh *mesh, const uint32_t *kinds, double grain,
                         uint32_t *chart_of) {
    br_arena *scratch = br_arena_open(arena);
    uint32_t count = mesh->triangle_count;
    charter c = {scratch,
                 mesh,
                 kinds,
                 br_find_twins(scratch, mesh),
                 grain,
                 BR_NEW(scratch, br_vec, count),
                 BR_ZEROED(scratch, bool, count),
                 chart_of};
    br_ranked *order = BR_NEW(scratch, br_ranked, count);
    for (uint32_t t = 0; t < count; t++) {
        br_vec p[3];
        br_mesh_corners(mesh, t, p);
        c.vectors[t] = br_is_sliver(p, grain) ? br_splat(0) : br_area_vector(p[0], p[1], p[2]);
        order[t] = (br_ranked){-br_dot(c.vectors[t], c.vectors[t]), t};
        chart_of[t] = BRUNT_NONE;
    }
    br_sort_ranked(scratch, order, count);
    br_charts charts = {0};
    // The second lap is for those that were evicted after their turn.
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        uint32_t seed = order[i < count ? i : i - count].item;
        if (chart_of[seed] != BRUNT_NONE || kinds[seed] == BRUNT_NONE)
            continue;
        br_frame frame = br_frame_about(grow(&c, seed, charts.count));
        flatten(&c, &frame);
        if (c.members.count > 1)
            evict(&c, &frame);
        BR_PUSH(arena, charts, fit_box(&c, &frame));
    }
    br_arena_close(scratch);
    return charts;
}
