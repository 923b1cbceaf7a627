// Two hulls that overlap are both cut back to one plane, which passes between their middles so that neither vanishes.
// Bonded pieces go first, along the face that they share. That clears most of the other overlaps too.
#include "fracture/hulls.h"

#include "base/sort.h"
#include "fracture/shapes.h"
#include "geometry/bvh.h"
#include "physics/overlap.h"

enum { HULLS_PER_TASK = 32, PIECES_PER_TASK = 8 };
// In grains: hulls that overlap by less are only touching.
static const double TOUCH = 8;
// A bond's own plane is taken while the overlap along it is under this share of the way between the middles.
static const double SHALLOW = 0.6;
// As a share of the way between the middles: the least that each hull keeps.
static const double LEAST_KEPT = 0.1;
// Even the snuggest hull counts as this much empty.
static const double SNUG = 0.03;

typedef struct entry {
    const brunt_hull *hull;
    br_vec middle;
    uint32_t piece; // BRUNT_NONE for a neighbour in the source.
    uint32_t cell;
    bool fresh;
} entry;

typedef struct trim {
    br_plane plane;
    uint32_t piece, hull;
} trim;

typedef BR_ARRAY(trim) trims;

typedef struct parting {
    const br_hull_job *job;
    bool bonded; // Which pairs this pass takes.
    double touch;
    BR_ARRAY(entry) entries;
    brunt_box *boxes;
    br_bvh bvh;
    trims *batches, all;
    br_groups by_piece;
    const brunt_hull **replaced; // For each piece, the hulls that it no longer has.
} parting;

static double reach_of(const brunt_hull *hull, br_vec direction) {
    double reach = -INFINITY;
    for (uint32_t i = 0; i < hull->point_count; i++)
        reach = br_max(reach, br_dot(br_widen(hull->points[i]), direction));
    return reach;
}

// How far `a` reaches past the start of `b` along the unit vector.
static double overlap_along(const entry *a, const entry *b, br_vec direction) {
    return reach_of(a->hull, direction) + reach_of(b->hull, br_scale(direction, -1));
}

// `a` is moved back a little, so that hulls which only touch do not count.
static bool overlap(const parting *p, const entry *a, const entry *b) {
    br_vec back = br_scale(br_unit(br_sub(a->middle, b->middle)), p->touch);
    br_convex first = {a->hull->points, a->hull->point_count, 1, {br_narrow(back), {0, 0, 0, 1}}};
    br_convex second = {b->hull->points, b->hull->point_count, 1, {{0}, {0, 0, 0, 1}}};
    return br_convex_overlap(&first, &second);
}

typedef struct choice {
    br_vec direction;
    double depth; // Of the overlap, over the way between the middles.
} choice;

// Only the other hull is measured, since a face is as far as its own hull reaches.
static void try_faces(const entry *own, const entry *other, double sign, choice *best) {
    const brunt_vec3 *at = own->hull->points;
    for (const uint8_t *t = own->hull->triangles, *end = t + 3 * own->hull->triangle_count; t < end; t += 3) {
        br_vec corner = br_widen(at[t[0]]), normal = br_area_vector(corner, br_widen(at[t[1]]), br_widen(at[t[2]]));
        double way = br_dot(normal, br_sub(other->middle, own->middle));
        if (way <= 0)
            continue;
        double depth = (br_dot(normal, corner) + reach_of(other->hull, br_scale(normal, -1))) / way;
        if (depth < best->depth)
            *best = (choice){br_scale(br_unit(normal), sign), depth};
    }
}

static choice measure(const entry *a, const entry *b, br_vec direction) {
    double way = br_dot(direction, br_sub(b->middle, a->middle));
    return (choice){direction, way > 0 ? overlap_along(a, b, direction) / way : INFINITY};
}

static const brunt_bond *bond_between(const br_fractured *model, const entry *a, const entry *b) {
    if (a->piece == BRUNT_NONE || b->piece == BRUNT_NONE)
        return NULL;
    const brunt_piece *first = &model->pieces[a->piece];
    for (uint32_t i = 0; i < first->bond_count; i++)
        if (model->bonds[first->bonds[i]].pieces[0] == b->piece || model->bonds[first->bonds[i]].pieces[1] == b->piece)
            return &model->bonds[first->bonds[i]];
    return NULL;
}

static br_vec choose_direction(const entry *a, const entry *b, const brunt_bond *bond) {
    choice best = {{0, 1, 0}, INFINITY};
    if (bond)
        best = measure(a, b, br_scale(br_widen(bond->normal), bond->pieces[0] == a->piece ? 1 : -1));
    if (best.depth < SHALLOW)
        return best.direction;
    choice direct = measure(a, b, br_unit(br_sub(b->middle, a->middle)));
    best = direct.depth < best.depth ? direct : best;
    try_faces(a, b, 1, &best);
    try_faces(b, a, -1, &best);
    return best.direction;
}

static void add_trim(const parting *p, br_arena *arena, trims *out, const entry *e, br_plane plane) {
    if (e->fresh)
        BR_PUSH(arena, *out, (trim){plane, e->piece, (uint32_t)(e->hull - p->job->model->pieces[e->piece].hulls)});
}

static double volume_of_hulls(const brunt_piece *piece) {
    double volume = 0;
    for (const brunt_hull *hull = piece->hulls; hull < piece->hulls + piece->hull_count; hull++)
        for (const uint8_t *t = hull->triangles; t < hull->triangles + 3 * hull->triangle_count; t += 3)
            volume += br_cone_volume(br_widen(hull->points[0]), br_widen(hull->points[t[0]]),
                                     br_widen(hull->points[t[1]]), br_widen(hull->points[t[2]]));
    return volume;
}

// How readily a hull gives way: one that is mostly air should, and a snug one should not.
static double looseness_of(const parting *p, const entry *e) {
    const brunt_piece *piece = &p->job->model->pieces[e->piece];
    double empty = br_max(1 - piece->volume / volume_of_hulls(piece), 0) + SNUG;
    return empty * empty;
}

// `a` is fresh. If `b` is not, `a` gives way alone.
static void part_pair(const parting *p, const entry *a, const entry *b, br_arena *arena, trims *out) {
    const brunt_bond *bond = bond_between(p->job->model, a, b);
    if (p->bonded != (bond != NULL) || !overlap(p, a, b))
        return;
    br_vec direction = choose_direction(a, b, bond), back = br_scale(direction, -1);
    double end = reach_of(a->hull, direction), start = -reach_of(b->hull, back);
    if (end - start <= p->touch)
        return;
    double low = br_dot(direction, a->middle), high = br_dot(direction, b->middle), margin = LEAST_KEPT * (high - low);
    double own = looseness_of(p, a), share = b->fresh ? own / (own + looseness_of(p, b)) : 1;
    double at = b->fresh ? br_clamp(end - (end - start) * share, low + margin, high - margin) : start;
    add_trim(p, arena, out, a, (br_plane){direction, at});
    add_trim(p, arena, out, b, (br_plane){back, -at});
}

static void search_some(void *context, uint32_t index, br_worker *worker) {
    const parting *p = context;
    br_indices near = {0};
    br_range range = br_chunk(p->entries.count, HULLS_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++) {
        const entry *a = &p->entries.at[i];
        near.count = 0;
        if (a->fresh)
            br_bvh_query(&p->bvh, p->boxes[i], &worker->arena, &near);
        for (uint32_t k = 0; k < near.count; k++) {
            const entry *b = &p->entries.at[near.at[k]];
            bool cells_apart = a->cell != b->cell && a->cell != BRUNT_NONE && b->cell != BRUNT_NONE;
            if (a->piece != b->piece && !cells_apart && (!b->fresh || near.at[k] > i))
                part_pair(p, a, b, &worker->arena, &p->batches[index]);
        }
    }
}

typedef struct bench {
    br_halver halver;
    br_huller huller;
    br_patch patches[2];
} bench;

static void trim_hull(const parting *p, bench *b, uint32_t piece, uint32_t index, br_hull_room *out) {
    const brunt_hull *hull = &p->job->model->pieces[piece].hulls[index];
    br_patch *patch = &b->patches[0];
    patch->points.count = patch->corners.count = 0;
    for (uint32_t i = 0; i < hull->point_count; i++)
        BR_PUSH(b->halver.arena, patch->points, br_widen(hull->points[i]));
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++)
        BR_PUSH(b->halver.arena, patch->corners, hull->triangles[i]);
    bool changed = false;
    for (uint32_t i = 0; i < br_group_size(p->by_piece, piece); i++) {
        const trim *t = &p->all.at[br_group_items(p->by_piece, piece)[i]];
        if (t->hull != index)
            continue;
        br_halve(&b->halver, patch, t->plane, true, &b->patches[1]);
        BR_SWAP(br_patch, b->patches[0], b->patches[1]);
        changed = true;
    }
    br_round_to_floats(patch->points);
    if (changed)
        br_fill_hull(&b->huller, patch->points, p->job->def->hull_points, out);
    else
        br_copy_hull(hull, out);
}

static void trim_some(void *context, uint32_t index, br_worker *worker) {
    const parting *p = context;
    br_arena *scratch = br_arena_open(&worker->arena);
    bench b = {{scratch}, {scratch}};
    br_hull_room *rooms = BR_NEW(scratch, br_hull_room, p->job->def->hulls), *kept[BRUNT_MAX_HULLS];
    br_range range = br_chunk(p->job->model->shown.piece_count, PIECES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++) {
        brunt_piece *piece = &p->job->model->pieces[i];
        if (!br_group_size(p->by_piece, i))
            continue;
        uint32_t count = 0;
        for (uint32_t k = 0; k < piece->hull_count; k++) {
            trim_hull(p, &b, i, k, kept[count] = &rooms[count]);
            count += rooms[count].point_count > 0;
        }
        p->replaced[i] = piece->hulls;
        br_store_hulls(&worker->arena, piece, kept, count);
    }
    br_arena_close(scratch);
}

static void add_entries(br_arena *arena, parting *p, const brunt_piece *piece, entry e) {
    for (e.hull = piece->hulls; e.hull < piece->hulls + piece->hull_count; e.hull++) {
        e.middle = br_splat(0);
        for (uint32_t i = 0; i < e.hull->point_count; i++)
            e.middle = br_add_scaled(e.middle, br_widen(e.hull->points[i]), 1.0 / e.hull->point_count);
        BR_PUSH(arena, p->entries, e);
    }
}

static void list_entries(br_arena *arena, parting *p, const bool *fresh) {
    const br_hull_job *h = p->job;
    for (uint32_t i = 0; i < h->model->shown.piece_count; i++)
        add_entries(arena, p, &h->model->pieces[i],
                    (entry){.piece = i, h->convex_cells ? h->convex_cells[i] : BRUNT_NONE, fresh[i]});
    for (uint32_t i = 0; h->source && i < h->source->pieces[h->source_piece].bond_count; i++) {
        const uint32_t *ends = h->source->bonds[h->source->pieces[h->source_piece].bonds[i]].pieces;
        add_entries(arena, p, &h->source->pieces[ends[ends[0] == h->source_piece]],
                    (entry){.piece = BRUNT_NONE, BRUNT_NONE});
    }
    p->boxes = BR_NEW(arena, brunt_box, p->entries.count);
    for (uint32_t i = 0; i < p->entries.count; i++) {
        br_bounds box = br_bounds_empty();
        for (uint32_t k = 0; k < p->entries.at[i].hull->point_count; k++)
            box = br_bounds_add(box, br_widen(p->entries.at[i].hull->points[k]));
        p->boxes[i] = br_box_of(br_bounds_pad(box, -p->touch / 2));
    }
    p->bvh = br_bvh_build(arena, p->boxes, p->entries.count);
}

static void run_pass(const br_hull_job *h, const bool *fresh, bool bonded) {
    br_arena *scratch = br_arena_open(&h->job->arena);
    parting p = {h, bonded, TOUCH * br_model_grain(&h->model->shown)};
    list_entries(scratch, &p, fresh);
    uint32_t batch_count = br_chunk_count(p.entries.count, HULLS_PER_TASK), pieces = h->model->shown.piece_count;
    p.batches = BR_ZEROED(scratch, trims, batch_count);
    br_parallel(h->job, batch_count, search_some, &p);
    br_job_collect(h->job, scratch);
    for (uint32_t i = 0; i < batch_count; i++)
        for (uint32_t k = 0; k < p.batches[i].count; k++)
            BR_PUSH(scratch, p.all, p.batches[i].at[k]);
    if (p.all.count) {
        p.by_piece = br_group_by(scratch, &p.all.at->piece, sizeof(trim), p.all.count, pieces);
        p.replaced = BR_ZEROED(scratch, const brunt_hull *, pieces); // NOLINT(bugprone-sizeof-expression): pointers
        br_parallel(h->job, br_chunk_count(pieces, PIECES_PER_TASK), trim_some, &p);
        br_job_collect(h->job, h->keep);
        for (uint32_t i = 0; i < pieces; i++)
            br_free(h->keep, (void *)p.replaced[i]);
    }
    br_arena_close(scratch);
}

void br_part_hulls(const br_hull_job *h, const bool *fresh) {
    run_pass(h, fresh, true);
    run_pass(h, fresh, false);
}
