#include "geometry/lids.h"

#include "base/sets.h"
#include "geometry/outline.h"

// The least-area search costs the cube of a hole's size, and nesting the square of their number.
enum { LARGEST_SEARCHED_HOLE = 128, MOST_NESTED_HOLES = 2048 };
// A hole is flat when it is this thin for its size.
static const double FLATNESS = 1e-3, LEVEL_COSINE = 0.999;
// A lid that doubles back over its neighbour leaves that with no thickness, so it is made to look costly.
static const double FOLD_COSINE = -0.9, FOLD_COST = 8;

// A ring of open half-edges. The lid runs the other way round.
typedef struct hole {
    uint32_t first, count;
    br_vec vector; // Twice the lid's area, along its normal.
    br_vec anchor;
    br_bounds bounds;
    bool flat;
} hole;

typedef struct lid_maker {
    br_arena *arena;
    br_surface *surface;
    uint32_t *leaving; // For each point, an unused open half-edge that leaves it.
    uint32_t *others;  // For each such half-edge, the next from the same point.
    uint32_t *places;  // For each point, where it is on the path.
    br_indices path, rims;
    BR_ARRAY(hole) holes;
    br_filler filler;
    br_lids lids;
} lid_maker;

static br_vec rim_point(const lid_maker *m, const hole *h, uint32_t i) {
    return m->surface->points.at[br_from(m->surface, m->rims.at[h->first + i])];
}

static void add_hole(lid_maker *m, uint32_t begin) {
    hole h = {.first = m->rims.count, .count = m->path.count - begin, .bounds = br_bounds_empty(), .flat = true};
    for (uint32_t i = begin; i < m->path.count; i++) {
        m->places[br_from(m->surface, m->path.at[i])] = BRUNT_NONE;
        BR_PUSH(m->arena, m->rims, m->path.at[i]);
    }
    m->path.count = begin;
    h.anchor = rim_point(m, &h, 0);
    for (uint32_t i = 0; i < h.count; i++) {
        h.vector = br_add(h.vector, br_area_vector(h.anchor, rim_point(m, &h, (i + 1) % h.count), rim_point(m, &h, i)));
        h.bounds = br_bounds_add(h.bounds, rim_point(m, &h, i));
    }
    br_vec normal = br_unit(h.vector);
    double limit = FLATNESS * br_largest(br_bounds_size(h.bounds));
    for (uint32_t i = 0; i < h.count; i++)
        h.flat &= fabs(br_dot(br_sub(rim_point(m, &h, i), h.anchor), normal)) <= limit;
    h.flat &= br_dot(normal, normal) > 0;
    BR_PUSH(m->arena, m->holes, h);
}

// Walks open edges from a point, and cuts off a hole whenever the walk meets itself. As many open edges leave each
// point as arrive, so it ends where it began.
static void trace_holes(lid_maker *m, uint32_t point) {
    while (m->leaving[point] != BRUNT_NONE) {
        uint32_t half = m->leaving[point];
        m->leaving[point] = m->others[half];
        m->places[point] = m->path.count;
        BR_PUSH(m->arena, m->path, half);
        point = br_to(m->surface, half);
        if (m->places[point] != BRUNT_NONE)
            add_hole(m, m->places[point]);
    }
}

static bool nests_in(const hole *inner, const hole *outer) {
    if (!inner->flat || !outer->flat)
        return false;
    br_vec normal = br_unit(outer->vector);
    double limit = FLATNESS * br_largest(br_bounds_size(outer->bounds));
    br_bounds room = br_bounds_pad(outer->bounds, limit);
    return br_dot(br_unit(inner->vector), normal) < -0.999 &&
           fabs(br_dot(br_sub(inner->anchor, outer->anchor), normal)) <= limit &&
           br_bounds_gap(room, (br_bounds){inner->bounds.min, inner->bounds.min}) == 0 &&
           br_bounds_gap(room, (br_bounds){inner->bounds.max, inner->bounds.max}) == 0;
}

static void add_lid_triangle(br_surface *s, uint32_t a, uint32_t b, uint32_t c) {
    br_triangle t = {.points = {a, b, c}, .material = s->interior, .flags = BR_ADDED};
    br_flat_look look = br_flat_look_of(s, br_triangle_vector(s, &t));
    for (int k = 0; k < 3; k++) {
        float values[BR_WIDEST_ROW];
        br_flat_row(s, &look, br_corner(s, &t, k), values);
        t.rows[k] = br_add_row(s, values);
    }
    BR_PUSH(s->arena, s->triangles, t);
}

static void cover_flat(lid_maker *m, const uint32_t *holes, uint32_t count) {
    br_surface *s = m->surface;
    br_vec normal = br_splat(0);
    m->filler.edges.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hole *h = &m->holes.at[holes[i]];
        normal = br_add(normal, h->vector);
        for (uint32_t k = h->first; k < h->first + h->count; k++)
            BR_PUSH(m->arena, m->filler.edges, (br_edge){br_to(s, m->rims.at[k]), br_from(s, m->rims.at[k])});
    }
    br_fill_outline(&m->filler, s->points.at, normal, s->grain);
    for (const uint32_t *p = m->filler.triangles.at, *end = p + m->filler.triangles.count; p < end; p += 3)
        add_lid_triangle(s, p[0], p[1], p[2]);
}

static bool folds_over(const lid_maker *m, const hole *h, uint32_t rim, br_vec normal) {
    const br_surface *s = m->surface;
    return br_dot(br_unit(br_triangle_vector(s, &s->triangles.at[m->rims.at[h->first + rim] / 3])), normal) <
           FOLD_COSINE;
}

static double triangle_cost(const lid_maker *m, const hole *h, uint32_t i, uint32_t k, uint32_t j) {
    br_vec vector = br_area_vector(rim_point(m, h, i), rim_point(m, h, j), rim_point(m, h, k));
    bool folds = (k == i + 1 && folds_over(m, h, i, br_unit(vector))) ||
                 (j == k + 1 && folds_over(m, h, k, br_unit(vector))) ||
                 (j - i == h->count - 1 && folds_over(m, h, j, br_unit(vector)));
    return br_length(vector) * (folds ? FOLD_COST : 1);
}

static void add_chosen_triangles(lid_maker *m, const hole *h, const uint32_t *apexes, uint32_t i, uint32_t j) {
    if (j - i < 2)
        return;
    br_surface *s = m->surface;
    const uint32_t *rim = m->rims.at + h->first, k = apexes[i * h->count + j];
    add_lid_triangle(s, br_from(s, rim[i]), br_from(s, rim[j]), br_from(s, rim[k]));
    add_chosen_triangles(m, h, apexes, i, k);
    add_chosen_triangles(m, h, apexes, k, j);
}

// The triangulation of least area, by dynamic programming (Barequet and Sharir, 1995).
static void cover_bent(lid_maker *m, const hole *h) {
    uint32_t n = h->count, *apexes = BR_ZEROED(m->arena, uint32_t, n * n);
    double *costs = BR_ZEROED(m->arena, double, n *n);
    for (uint32_t span = 2; span < n; span++) {
        for (uint32_t i = 0, j = span; j < n; i++, j++) {
            for (uint32_t k = i + 1; k < j; k++) {
                double cost = costs[i * n + k] + costs[k * n + j] + triangle_cost(m, h, i, k, j);
                if (k == i + 1 || cost < costs[i * n + j]) {
                    costs[i * n + j] = cost;
                    apexes[i * n + j] = k;
                }
            }
        }
    }
    add_chosen_triangles(m, h, apexes, 0, n - 1);
    br_free(m->arena, costs);
    br_free(m->arena, apexes);
}

static br_groups group_nested_holes(lid_maker *m, uint32_t *group_count) {
    uint32_t count = m->holes.count, *sets = br_sets_make(m->arena, count);
    for (uint32_t i = 0; i < count && count <= MOST_NESTED_HOLES; i++)
        for (uint32_t j = 0; j < count; j++)
            if (nests_in(&m->holes.at[i], &m->holes.at[j]))
                br_sets_join(sets, i, j);
    *group_count = br_sets_number(sets, count);
    return br_group(m->arena, sets, count, *group_count);
}

static bool is_in_wall(const lid_maker *m, const hole *h) {
    const br_surface *s = m->surface;
    uint32_t level = 0;
    for (uint32_t i = h->first; i < h->first + h->count; i++)
        level += br_dot(br_unit(br_triangle_vector(s, &s->triangles.at[m->rims.at[i] / 3])), br_unit(h->vector)) >
                 LEVEL_COSINE;
    return h->flat && h->count > 3 && 2 * level > h->count;
}

static void cover_holes(lid_maker *m, uint32_t shell) {
    br_surface *s = m->surface;
    uint32_t count;
    br_groups groups = group_nested_holes(m, &count);
    for (uint32_t g = 0; g < count; g++) {
        const hole *h = &m->holes.at[*br_group_items(groups, g)];
        br_lid lid = {.shell = shell, .first = s->triangles.count, .in_wall = is_in_wall(m, h)};
        if (h->flat || h->count > LARGEST_SEARCHED_HOLE)
            cover_flat(m, br_group_items(groups, g), br_group_size(groups, g));
        else
            cover_bent(m, h);
        lid.count = s->triangles.count - lid.first;
        for (uint32_t i = lid.first; i < s->triangles.count; i++)
            lid.area += br_triangle_area(s, &s->triangles.at[i]);
        BR_PUSH(m->arena, m->lids, lid);
    }
}

br_lids br_add_lids(br_arena *arena, br_surface *s, const br_links *links, const br_shells *shells) {
    uint32_t halves = 3 * s->triangles.count;
    lid_maker m = {.arena = arena,
                   .surface = s,
                   .leaving = BR_NONES(arena, s->points.count),
                   .others = BR_NEW(arena, uint32_t, halves),
                   .places = BR_NONES(arena, s->points.count),
                   .filler = {.arena = arena}};
    for (uint32_t half = 0; half < halves; half++) {
        if (links->twins[half] == BRUNT_NONE) {
            m.others[half] = m.leaving[br_from(s, half)];
            m.leaving[br_from(s, half)] = half;
        }
    }
    for (uint32_t shell = 0; shell < shells->count; shell++) {
        if (!shells->at[shell].open)
            continue;
        m.holes.count = m.rims.count = 0;
        for (uint32_t i = 0; i < br_group_size(shells->triangles, shell); i++)
            for (int k = 0; k < 3; k++)
                trace_holes(&m, s->triangles.at[br_group_items(shells->triangles, shell)[i]].points[k]);
        cover_holes(&m, shell);
    }
    return m.lids;
}
