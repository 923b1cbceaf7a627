// Sorts the glass into panes. Each connected piece is one, unless it is too round to flatten, or lies against a larger
// one as its inner face does.
#include "base/map.h"
#include "base/pose.h"
#include "base/sets.h"
#include "geometry/rays.h"
#include "surface/proxy/proxy.h"

#define SMALLEST 4e-4  // m²
#define THICKEST 0.025 // m

// A piece is round if more than this share of its area has less than that cosine to its axis.
#define ROUND_SHARE 0.2
#define EDGE_ON 0.4

typedef struct piece {
    const uint32_t *triangles;
    uint32_t count, pane;
    double area;
    br_vec axis, middle; // The second is on the glass.
    br_bounds bounds;
} piece;

typedef struct finding {
    br_proxy *p;
    br_arena *scratch;
    uint32_t *keys; // For each triangle. Those that differ are never one piece, and BRUNT_NONE is no glass.
    piece *pieces;
    uint32_t count;
} finding;

static br_vec middle_of(const br_net *net, uint32_t triangle) {
    return br_site_point(net, (brunt_site){triangle, {1 / 3.0f, 1 / 3.0f}});
}

// The axis is the one that its normals lie nearest to, whichever way they point.
static piece measure_piece(const br_net *net, const uint32_t *triangles, uint32_t count) {
    enum { REFINEMENTS = 24 };
    piece made = {triangles, count, BRUNT_NONE, .bounds = br_bounds_empty()};
    br_tensor spread = {0};
    br_vec sum = {0};
    double largest = 0, nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        br_vec c[3], vector = br_net_vector(net, triangles[i]);
        double area = br_length(vector) / 2;
        br_net_corners(net, triangles[i], c);
        spread = br_tensor_add_scaled(spread, br_outer(br_unit(vector)), area);
        sum = br_add_scaled(sum, middle_of(net, triangles[i]), area);
        made.bounds = br_bounds_join(made.bounds, br_point_bounds(c, 3));
        made.axis = area > largest ? vector : made.axis;
        made.area += area;
        largest = br_max(area, largest);
    }
    for (int i = 0; i < REFINEMENTS; i++)
        made.axis = br_unit(br_apply(spread, made.axis));
    for (uint32_t i = 0; i < count && made.area > 0; i++) {
        double square = br_distance_squared(middle_of(net, triangles[i]), br_scale(sum, 1 / made.area));
        made.middle = square < nearest ? middle_of(net, triangles[i]) : made.middle;
        nearest = br_min(square, nearest);
    }
    return made;
}

static void list_pieces(finding *f) {
    const br_proxy *p = f->p;
    uint32_t *sets = br_sets_make(f->scratch, p->triangle_count), *numbers = BR_NONES(f->scratch, p->triangle_count);
    br_map firsts = br_map_make(f->scratch, 0);
    for (uint32_t half = 0; half < 3 * p->triangle_count; half++)
        if (f->keys[half / 3] != BRUNT_NONE)
            br_sets_join(sets, half / 3,
                         br_map_claim(&firsts, br_key(f->keys[half / 3], p->net.corners[half]), half / 3));
    f->count = 0;
    for (uint32_t t = 0; t < p->triangle_count; t++)
        if (f->keys[t] != BRUNT_NONE)
            numbers[t] = br_sets_find(sets, t) == t ? f->count++ : numbers[br_sets_find(sets, t)];
    br_groups groups = br_group(f->scratch, numbers, p->triangle_count, f->count);
    f->pieces = BR_NEW(f->scratch, piece, f->count);
    for (uint32_t i = 0; i < f->count; i++)
        f->pieces[i] = measure_piece(&p->net, br_group_items(groups, i), br_group_size(groups, i));
}

static void divide_if_round(finding *f, const piece *own) {
    const uint32_t key_step = BRUNT_SUBSTANCE_PLATE + 1;
    double edge_on = 0;
    for (uint32_t i = 0; i < own->count; i++) {
        br_vec vector = br_net_vector(&f->p->net, own->triangles[i]);
        edge_on += fabs(br_dot(br_unit(vector), own->axis)) < EDGE_ON ? br_length(vector) / 2 : 0;
    }
    for (uint32_t i = 0; i < own->count && edge_on > ROUND_SHARE * own->area; i++)
        f->keys[own->triangles[i]] +=
            key_step * (1 + (uint32_t)br_dominant_axis(br_net_vector(&f->p->net, own->triangles[i])));
}

static bool lies_against(const br_proxy *p, const piece *small, const piece *large) {
    if (p->parts[*small->triangles] != p->parts[*large->triangles] ||
        br_bounds_gap(large->bounds, (br_bounds){small->middle, small->middle}) > THICKEST)
        return false;
    for (uint32_t i = 0; i < large->count; i++) {
        br_vec c[3];
        br_net_corners(&p->net, large->triangles[i], c);
        if (br_distance_squared(br_nearest_on_triangle(small->middle, c[0], c[1], c[2]), small->middle) <
            THICKEST * THICKEST)
            return true;
    }
    return false;
}

// Fills the piece that each pane started from.
static void choose_panes(finding *f, uint32_t firsts[BRUNT_MAX_PANES]) {
    br_proxy *p = f->p;
    br_ranked *order = BR_NEW(f->scratch, br_ranked, f->count);
    for (uint32_t i = 0; i < f->count; i++)
        order[i] = (br_ranked){-f->pieces[i].area, i};
    br_sort_ranked(f->scratch, order, f->count);
    for (uint32_t i = 0; i < f->count; i++) {
        piece *own = &f->pieces[order[i].item];
        for (uint32_t k = 0; k < p->shown.pane_count && own->pane == BRUNT_NONE; k++)
            own->pane = lies_against(p, own, &f->pieces[firsts[k]]) ? k : BRUNT_NONE;
        if (own->pane == BRUNT_NONE && own->area >= SMALLEST && p->shown.pane_count < BRUNT_MAX_PANES)
            firsts[own->pane = p->shown.pane_count++] = order[i].item;
    }
}

void br_find_panes(br_proxy *p) {
    finding f = {p, br_arena_open(&p->arena)};
    f.keys = BR_NEW(f.scratch, uint32_t, p->triangle_count);
    for (uint32_t t = 0; t < p->triangle_count; t++) {
        uint8_t substance = p->draft.substances[p->draft.order[t]];
        f.keys[t] = br_is_glass(substance) ? substance : BRUNT_NONE;
    }
    list_pieces(&f);
    uint32_t *wholes = BR_NEW(f.scratch, uint32_t, p->triangle_count);
    for (uint32_t i = 0; i < f.count; i++) {
        divide_if_round(&f, &f.pieces[i]);
        for (uint32_t k = 0; k < f.pieces[i].count; k++)
            wholes[f.pieces[i].triangles[k]] = i;
    }
    list_pieces(&f);
    uint32_t firsts[BRUNT_MAX_PANES] = {0}, *pane_of = BR_NONES(f.scratch, p->triangle_count);
    choose_panes(&f, firsts);
    for (const piece *own = f.pieces; own < f.pieces + f.count; own++) {
        for (uint32_t i = 0; i < own->count && own->pane != BRUNT_NONE; i++) {
            pane_of[own->triangles[i]] = own->pane;
            p->coats[own->triangles[i]] = (uint8_t)(BRUNT_COAT_PANE + own->pane);
        }
    }
    br_groups panes = br_group(f.scratch, pane_of, p->triangle_count, p->shown.pane_count);
    p->is_all_glass = panes.first[p->shown.pane_count] == p->triangle_count;
    p->sheets = BR_ZEROED(&p->arena, br_pane_sheet, p->shown.pane_count);
    for (uint32_t i = 0; i < p->shown.pane_count; i++) {
        br_flatten_pane(p, i, br_group_items(panes, i), br_group_size(panes, i), f.pieces[firsts[i]].axis);
        p->sheets[i].whole = wholes[*f.pieces[firsts[i]].triangles];
    }
    br_arena_close(f.scratch);
}
