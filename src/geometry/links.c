#include "geometry/links.h"

#include "base/sets.h"

// Where two faces coincide, the solid that ends there is taken before the one that begins.
static const double TOUCHING_ANGLE = 1e-5;

typedef BR_ARRAY(br_ranked) ranked_list;

typedef struct linker {
    br_surface *surface;
    br_links *links;
    br_arena *scratch;
    ranked_list order;
    br_indices crowds; // The half-edges of each crowded edge, each run preceded by its length.
    br_indices waiting;
} linker;

static void pair(linker *l, uint32_t a, uint32_t b) {
    l->links->twins[a] = b;
    l->links->twins[b] = a;
    l->links->unpaired -= 2;
}

static bool runs_upward(const br_surface *s, uint32_t half) {
    return br_from(s, half) < br_to(s, half);
}

static void link_edge(linker *l, const br_ranked *halves, uint32_t count) {
    if (count == 1) {
        l->links->open_edges++;
    } else if (count > 2) {
        l->links->crowded_edges++;
        BR_PUSH(l->scratch, l->crowds, count);
        for (uint32_t i = 0; i < count; i++)
            BR_PUSH(l->scratch, l->crowds, halves[i].item);
    } else if (br_from(l->surface, halves[0].item) != br_from(l->surface, halves[1].item)) {
        pair(l, halves[0].item, halves[1].item);
    } else {
        BR_PUSH(l->surface->arena, l->links->clashes, (br_edge){halves[0].item, halves[1].item});
    }
}

// Half-edges are grouped by their lower point and sorted by their higher, which brings each edge's together.
static void link_plain_edges(linker *l) {
    const br_surface *s = l->surface;
    uint32_t halves = 3 * s->triangles.count;
    uint32_t *lower = BR_NEW(l->scratch, uint32_t, halves), *higher = BR_NEW(l->scratch, uint32_t, halves);
    for (uint32_t t = 0; t < s->triangles.count; t++) {
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t a = s->triangles.at[t].points[k], b = s->triangles.at[t].points[k == 2 ? 0 : k + 1];
            lower[3 * t + k] = a < b ? a : b;
            higher[3 * t + k] = a < b ? b : a;
        }
    }
    br_groups at_point = br_group(l->scratch, lower, halves, s->points.count);
    for (uint32_t point = 0; point < s->points.count; point++) {
        uint32_t count = br_group_size(at_point, point);
        const uint32_t *items = br_group_items(at_point, point);
        BR_RESIZE(l->scratch, l->order, count);
        for (uint32_t i = 0; i < count; i++)
            l->order.at[i] = (br_ranked){higher[items[i]], items[i]};
        br_sort_ranked(l->scratch, l->order.at, count);
        for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
            while (end < count && l->order.at[end].rank == l->order.at[begin].rank)
                end++;
            link_edge(l, l->order.at + begin, end - begin);
        }
    }
}

static uint32_t *join_triangles(br_arena *arena, const br_surface *s, const uint32_t *twins) {
    uint32_t *sets = br_sets_make(arena, s->triangles.count);
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++)
        if (twins[half] < half)
            br_sets_join(sets, half / 3, twins[half] / 3);
    return sets;
}

// Two triangles that are the only ones of their patch on the edge belong together, whatever else touches there.
static void pair_within_patches(linker *l, uint32_t *patches, const uint32_t *halves, uint32_t count) {
    BR_RESIZE(l->scratch, l->order, count);
    br_ranked *order = l->order.at;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (br_ranked){br_sets_find(patches, halves[i] / 3), halves[i]};
    br_sort_ranked(l->scratch, order, count);
    for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && order[end].rank == order[begin].rank)
            end++;
        if (end - begin == 2 &&
            runs_upward(l->surface, order[begin].item) != runs_upward(l->surface, order[end - 1].item))
            pair(l, order[begin].item, order[end - 1].item);
    }
}

// Rises from 0 to 4 as the true angle goes once round, with no trigonometry.
static double turn_of(double x, double y) {
    double size = fabs(x) + fabs(y), ratio = size > 0 ? x / size : 1;
    return y >= 0 ? 1 - ratio : 3 + ratio;
}

static void sort_around_edge(linker *l, const uint32_t *halves, uint32_t count) {
    const br_surface *s = l->surface;
    br_vec start = s->points.at[br_from(s, halves[0])];
    br_vec axis =
        br_scale(br_unit(br_sub(s->points.at[br_to(s, halves[0])], start)), runs_upward(s, halves[0]) ? 1 : -1);
    // Skewed, so that faces on the axes, which often coincide, are not where the angle wraps.
    br_vec level = br_perpendicular(axis), u = br_add_scaled(level, br_cross(axis, level), 0.37), v = br_cross(axis, u);
    l->order.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (l->links->twins[halves[i]] != BRUNT_NONE)
            continue;
        br_vec out = br_sub(s->points.at[br_to(s, br_next(halves[i]))], start);
        double turn = turn_of(br_dot(out, u), br_dot(out, v)) + (runs_upward(s, halves[i]) ? 0 : TOUCHING_ANGLE);
        BR_PUSH(l->scratch, l->order, (br_ranked){turn, halves[i]});
    }
    br_sort_ranked(l->scratch, l->order.at, l->order.count);
}

// Going round the edge, a downward half-edge opens a solid and an upward one closes it. They pair like brackets.
static void pair_around_edge(linker *l, const uint32_t *halves, uint32_t count) {
    sort_around_edge(l, halves, count);
    l->waiting.count = 0;
    for (uint32_t i = 0, lap = l->order.count; i < 2 * lap; i++) {
        uint32_t half = l->order.at[i < lap ? i : i - lap].item;
        if (!runs_upward(l->surface, half)) {
            if (i < lap)
                BR_PUSH(l->scratch, l->waiting, half);
        } else if (l->waiting.count && l->links->twins[half] == BRUNT_NONE) {
            pair(l, half, l->waiting.at[--l->waiting.count]);
        }
    }
}

void br_link(br_surface *s, br_links *links) {
    br_free(s->arena, links->twins);
    br_free(s->arena, links->clashes.at);
    *links =
        (br_links){.twins = BR_NONES(s->arena, 3 * (size_t)s->triangles.count), .unpaired = 3 * s->triangles.count};
    linker l = {.surface = s, .links = links, .scratch = br_arena_open(s->arena)};
    link_plain_edges(&l);
    uint32_t *patches = l.crowds.count ? join_triangles(l.scratch, s, links->twins) : NULL;
    for (uint32_t at = 0; at < l.crowds.count; at += l.crowds.at[at] + 1) {
        pair_within_patches(&l, patches, l.crowds.at + at + 1, l.crowds.at[at]);
        pair_around_edge(&l, l.crowds.at + at + 1, l.crowds.at[at]);
    }
    br_arena_close(l.scratch);
}

static void claim_fan(br_surface *s, const uint32_t *twins, uint32_t start, uint32_t point, bool *visited) {
    uint32_t half = start;
    while (half != BRUNT_NONE && !visited[half]) {
        visited[half] = true;
        s->triangles.at[half / 3].points[half % 3] = point;
        half = twins[half] == BRUNT_NONE ? BRUNT_NONE : br_next(twins[half]);
    }
    // An open fan goes on in the other direction too.
    for (half = twins[br_next(br_next(start))]; half != BRUNT_NONE && !visited[half];
         half = twins[br_next(br_next(half))]) {
        visited[half] = true;
        s->triangles.at[half / 3].points[half % 3] = point;
    }
}

void br_separate_fans(br_surface *s, const br_links *links) {
    bool *visited = BR_ZEROED(s->arena, bool, 3 * (size_t)s->triangles.count);
    bool *taken = BR_ZEROED(s->arena, bool, s->points.count);
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++) {
        if (visited[half])
            continue;
        uint32_t point = br_from(s, half);
        claim_fan(s, links->twins, half, taken[point] ? br_add_point(s, s->points.at[point]) : point, visited);
        taken[point] = true;
    }
    br_free(s->arena, taken);
    br_free(s->arena, visited);
}

br_shells br_find_shells(br_arena *arena, const br_surface *s, const br_links *links) {
    br_shells shells = {.of_triangle = join_triangles(arena, s, links->twins)};
    shells.count = br_sets_number(shells.of_triangle, s->triangles.count);
    shells.triangles = br_group(arena, shells.of_triangle, s->triangles.count, shells.count);
    shells.at = BR_ZEROED(arena, br_shell, shells.count);
    for (uint32_t i = 0; i < shells.count; i++)
        shells.at[i].origin = br_corner(s, &s->triangles.at[*br_group_items(shells.triangles, i)], 0);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_shell *shell = &shells.at[shells.of_triangle[i]];
        br_vec vector = br_triangle_vector(s, &s->triangles.at[i]);
        shell->area += br_length(vector) / 2;
        shell->volume += br_dot(br_sub(br_corner(s, &s->triangles.at[i], 0), shell->origin), vector) / 6;
        for (uint32_t k = 0; k < 3; k++)
            shell->open |= links->twins[3 * i + k] == BRUNT_NONE;
    }
    return shells;
}
