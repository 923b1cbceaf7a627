// Joins a draft's triangles into a net, part by part, and groups them into shingles.
#include "base/map.h"
#include "surface/proxy/proxy.h"

// The least cosine between a shingle's first triangle and another.
#define ALIKE 0.7

typedef struct weaving {
    br_proxy *p;
    const br_proxy_draft *d;
    br_arena *scratch;
    uint32_t *corners, *twins; // Of the draft's triangles. Parts share no points.
    uint32_t *places;          // In the new order, or BRUNT_NONE until then.
    uint32_t placed;
    BR_ARRAY(br_shingle) shingles;
} weaving;

static void join_triangles(weaving *w) {
    uint32_t halves = 3 * w->p->triangle_count;
    br_map points = br_map_make(w->scratch, w->d->s.points.count), edges = br_map_make(w->scratch, halves);
    w->corners = BR_NEW(w->scratch, uint32_t, halves);
    w->twins = BR_NEW(w->scratch, uint32_t, halves);
    for (uint32_t half = 0; half < halves; half++)
        w->corners[half] =
            br_map_claim(&points, br_key(w->d->parts[half / 3], br_from(&w->d->s, half)), (uint32_t)points.count);
    for (uint32_t half = 0; half < halves; half++)
        br_map_claim(&edges, br_key(w->corners[half], w->corners[br_next(half)]), half);
    for (uint32_t half = 0; half < halves; half++)
        w->twins[half] = br_map_find(&edges, br_key(w->corners[br_next(half)], w->corners[half]));
    w->p->point_count = (uint32_t)points.count;
}

static void take_triangle(weaving *w, uint32_t triangle) {
    w->places[triangle] = w->placed;
    w->d->order[w->placed++] = triangle;
}

static void grow_shingle(weaving *w, uint32_t seed) {
    const br_surface *s = &w->d->s;
    br_vec normal = br_unit(br_triangle_vector(s, &s->triangles.at[seed]));
    uint32_t first = w->placed;
    take_triangle(w, seed);
    for (uint32_t i = 3 * first; i < 3 * w->placed && w->placed < first + BR_SHINGLE_TRIANGLES; i++) {
        uint32_t twin = w->twins[3 * w->d->order[i / 3] + i % 3];
        if (twin == BRUNT_NONE || w->places[twin / 3] != BRUNT_NONE)
            continue;
        br_vec vector = br_triangle_vector(s, &s->triangles.at[twin / 3]);
        if (br_dot(vector, normal) >= ALIKE * br_length(vector))
            take_triangle(w, twin / 3);
    }
    BR_PUSH(w->scratch, w->shingles, (br_shingle){first, w->placed});
}

// Points are numbered as they are first used, so that those of a shingle lie together.
static void renumber_points(weaving *w) {
    br_proxy *p = w->p;
    br_point4 *points = BR_ZEROED(&p->arena, br_point4, p->point_count);
    uint32_t *corners = BR_NEW(&p->arena, uint32_t, 3 * (size_t)p->triangle_count),
             *twins = BR_NEW(&p->arena, uint32_t, 3 * (size_t)p->triangle_count);
    uint32_t *numbers = BR_NONES(w->scratch, p->point_count), count = 0;
    p->sources = BR_NEW(&p->arena, uint32_t, p->point_count);
    for (br_shingle *s = p->shingles; s < p->shingles + w->shingles.count; s++) {
        s->first_point = count;
        for (uint32_t half = 3 * s->first; half < 3 * s->end; half++) {
            uint32_t old = 3 * w->d->order[half / 3] + half % 3, *number = &numbers[w->corners[old]];
            if (*number == BRUNT_NONE) {
                br_store(points[count].at, w->d->s.points.at[br_from(&w->d->s, old)]);
                p->sources[count] = w->d->vertices[old];
                *number = count++;
            }
            corners[half] = *number;
            twins[half] =
                w->twins[old] == BRUNT_NONE ? BRUNT_NONE : 3 * w->places[w->twins[old] / 3] + w->twins[old] % 3;
        }
        s->end_point = count;
    }
    p->net = (br_net){points, corners, twins};
}

static void list_triangles(br_proxy *p) {
    const br_proxy_draft *d = &p->draft;
    p->originals = BR_NEW(&p->arena, uint32_t, p->triangle_count);
    p->places = BR_NONES(&p->arena, p->given_count);
    p->parts = BR_NEW(&p->arena, uint8_t, p->triangle_count);
    p->coats = BR_NEW(&p->arena, uint8_t, p->triangle_count);
    p->materials = BR_NEW(&p->arena, uint16_t, p->triangle_count);
    for (uint32_t t = 0; t < p->triangle_count; t++) {
        const br_triangle *own = &d->s.triangles.at[d->order[t]];
        p->places[p->originals[t] = own->reverse] = t;
        p->parts[t] = d->parts[d->order[t]];
        p->coats[t] = d->substances[d->order[t]] == BRUNT_SUBSTANCE_METAL ? BRUNT_COAT_METAL : BRUNT_COAT_PLAIN;
        p->materials[t] = own->material;
    }
}

static void list_loans(weaving *w) {
    br_proxy *p = w->p;
    uint32_t *borrowers = BR_NONES(w->scratch, p->point_count);
    br_indices loans = {0};
    for (uint32_t i = 0; i < w->shingles.count; i++) {
        br_shingle *s = &p->shingles[i];
        s->first_loan = loans.count;
        for (uint32_t half = 3 * s->first; half < 3 * s->end; half++) {
            uint32_t point = p->net.corners[half];
            if (point < s->first_point && borrowers[point] != i)
                BR_PUSH(w->scratch, loans, point);
            borrowers[point] = i;
        }
        s->end_loan = loans.count;
    }
    p->loans = br_clone(&p->arena, loans.at, loans.count, sizeof *loans.at);
}

brunt_box br_shingle_box(const br_proxy *p, const br_point4 *points, const br_shingle *shingle) {
    br_f4 low = br_f4_splat(INFINITY), high = br_f4_splat(-INFINITY), margin = br_f4_splat(BR_BOX_MARGIN);
    for (uint32_t i = shingle->first_point; i < shingle->end_point; i++) {
        low = br_f4_min(low, br_f4_load(points[i].at));
        high = br_f4_max(high, br_f4_load(points[i].at));
    }
    for (uint32_t i = shingle->first_loan; i < shingle->end_loan; i++) {
        low = br_f4_min(low, br_f4_load(points[p->loans[i]].at));
        high = br_f4_max(high, br_f4_load(points[p->loans[i]].at));
    }
    return br_box_between(br_f4_sub(low, margin), br_f4_add(high, margin));
}

br_shingle_disc br_fit_disc(const br_net *net, const br_shingle *shingle, brunt_box box) {
    const double tilt_margin = 1e-3;
    br_vec vectors[BR_SHINGLE_TRIANGLES], sum = {0};
    for (uint32_t t = shingle->first; t < shingle->end; t++)
        sum = br_add(sum, vectors[t - shingle->first] = br_net_vector(net, t));
    br_shingle_disc disc = {br_narrow(br_bounds_center(br_bounds_of(box))), br_narrow(br_unit(sum))};
    double square = 0, below = INFINITY, above = -INFINITY, upright = 1;
    for (uint32_t half = 3 * shingle->first; half < 3 * shingle->end; half++) {
        br_vec offset = br_sub(br_load(net->points[net->corners[half]].at), br_widen(disc.center));
        square = br_max(square, br_dot(offset, offset));
        below = br_min(below, br_dot(offset, br_widen(disc.normal)));
        above = br_max(above, br_dot(offset, br_widen(disc.normal)));
    }
    for (uint32_t i = 0; i < shingle->end - shingle->first; i++) {
        double along = br_dot(vectors[i], br_widen(disc.normal));
        upright = br_min(upright, along > 0 ? along * along / br_dot(vectors[i], vectors[i]) : 0);
    }
    disc.radius = (float)sqrt(square) + BR_BOX_MARGIN;
    disc.below = (float)below - BR_BOX_MARGIN;
    disc.above = (float)above + BR_BOX_MARGIN;
    disc.tilt = (float)(1 - upright + tilt_margin);
    return disc;
}

void br_weave_net(br_proxy *p) {
    uint32_t count = p->triangle_count, counts[BRUNT_MAX_PROXY_PARTS] = {0};
    p->draft.order = BR_NEW(p->draft.arena, uint32_t, count);
    weaving w = {p, &p->draft, br_arena_open(&p->arena)};
    join_triangles(&w);
    w.places = BR_NONES(w.scratch, count);
    uint64_t *by_part = BR_NEW(w.scratch, uint64_t, count);
    for (uint32_t t = 0; t < count; t++)
        by_part[t] = br_key(p->draft.parts[t], t);
    br_sort_by_high_word(w.scratch, by_part, count);
    for (uint32_t i = 0; i < count; i++) {
        if (w.places[(uint32_t)by_part[i]] != BRUNT_NONE)
            continue;
        grow_shingle(&w, (uint32_t)by_part[i]);
        counts[by_part[i] >> 32]++;
    }
    p->shingles = br_clone(&p->arena, w.shingles.at, w.shingles.count, sizeof *p->shingles);
    renumber_points(&w);
    list_loans(&w);
    list_triangles(p);
    brunt_box *boxes = BR_NEW(&p->arena, brunt_box, w.shingles.count);
    p->discs = BR_NEW(&p->arena, br_shingle_disc, w.shingles.count);
    for (uint32_t i = 0; i < w.shingles.count; i++) {
        boxes[i] = br_shingle_box(p, p->net.points, &p->shingles[i]);
        p->discs[i] = br_fit_disc(&p->net, &p->shingles[i], boxes[i]);
    }
    p->shingle_trees = br_plant_forest(&p->arena, boxes, counts, p->shown.part_count);
    br_arena_close(w.scratch);
}
