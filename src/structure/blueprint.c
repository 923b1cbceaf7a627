#include "structure/blueprint.h"

#include "physics/checks.h"
#include "structure/coarsen.h"

#include <float.h>

#define MOST_FACTOR 1e3
#define MOST_STRENGTH 1e15 // Pa

// Bonds within a cluster count as this much wider for each level, so that groups fill a cluster before they leave it.
#define CLUSTER_PULL 8.0

// A face is taken to be at least this share as wide as it is long.
#define NARROWEST 0.05

typedef struct drafting {
    br_arena arena;
    brunt_blueprint draft, *made;
} drafting;

// How many clusters hold both of a bond's pieces.
static uint32_t shared_levels(const brunt_blueprint *b, const brunt_bond *bond) {
    const brunt_cluster *clusters = br_inside(b->model)->clusters;
    uint32_t first = b->pieces[bond->pieces[0]].cluster, second = b->pieces[bond->pieces[1]].cluster;
    while (first != second && first != BRUNT_NONE && second != BRUNT_NONE) {
        uint32_t *later = first > second ? &first : &second;
        *later = clusters[*later].parent;
    }
    return first == second && first != BRUNT_NONE ? clusters[first].level + 1 : 0;
}

static double power(double base, uint32_t exponent) {
    double result = 1;
    while (exponent--)
        result *= base;
    return result;
}

// A bond does not record its outline. This is the rectangle of its area whose proportions are those of its pieces.
static br_tensor spread_of(const brunt_blueprint *b, const brunt_bond *bond) {
    br_vec normal = br_widen(bond->normal);
    const brunt_piece *first = &b->pieces[bond->pieces[0]], *second = &b->pieces[bond->pieces[1]];
    const brunt_piece *smaller = first->volume < second->volume ? first : second;
    br_tensor round = br_flatten((br_tensor){1, 1, 1}, normal);
    br_tensor shape = br_flatten(br_moments_of(br_tensor_of(smaller->inertia)), normal);
    double trace = br_diagonal_sum(shape);
    shape = trace > 0 && isfinite(trace)
                ? br_tensor_add_scaled(br_tensor_scale(shape, 1 / trace), round, NARROWEST * NARROWEST)
                : round;
    double determinant = shape.xx * shape.yy + shape.xx * shape.zz + shape.yy * shape.zz - shape.xy * shape.xy -
                         shape.xz * shape.xz - shape.yz * shape.yz;
    return determinant > 0 ? br_tensor_scale(shape, bond->area / (12 * sqrt(determinant)))
                           : br_tensor_scale(round, bond->area / 12);
}

static void lay_out_bonds(br_arena *keep, br_arena *scratch, brunt_blueprint *b, const brunt_bond *bonds) {
    brunt_box *boxes = BR_NEW(scratch, brunt_box, b->bond_count);
    for (uint32_t i = 0; i < b->bond_count; i++)
        boxes[i] = (brunt_box){bonds[i].center, bonds[i].center};
    const uint64_t *order = b->bond_count ? br_morton_order(scratch, boxes, b->bond_count) : NULL;
    b->spots = BR_NEW(keep, br_spot, b->bond_count);
    b->faces = BR_NEW(keep, br_face, b->bond_count);
    br_bounds run = br_bounds_empty();
    for (uint32_t i = 0; order && i < b->bond_count; i++) {
        uint32_t index = (uint32_t)order[i];
        const brunt_bond *bond = &bonds[index];
        double strength = b->def.strength.tension * power(b->def.cluster_strength, shared_levels(b, bond));
        br_tensor s = spread_of(b, bond);
        b->spots[i] = (br_spot){bond->center,
                                (float)(1 / strength),
                                {bond->pieces[0], bond->pieces[1]},
                                index,
                                (float)br_min(bond->area * strength * BR_CRACK_OPENING, FLT_MAX)};
        b->faces[index] = (br_face){bond->normal, br_max(bond->area, FLT_MIN), {s.xx, s.yy, s.zz, s.xy, s.xz, s.yz}, i};
        run = br_bounds_add(i % BR_SPOTS_IN_RUN ? run : br_bounds_empty(), br_widen(bond->center));
        boxes[i / BR_SPOTS_IN_RUN] = br_box_of(run);
    }
    b->runs = br_bvh_build(keep, boxes, br_chunk_count(b->bond_count, BR_SPOTS_IN_RUN));
}

static void list_edges(br_arena *keep, br_arena *scratch, brunt_blueprint *b, const brunt_bond *bonds) {
    uint32_t *ends = BR_NEW(scratch, uint32_t, 2 * (size_t)b->bond_count);
    for (uint32_t i = 0; i < 2 * b->bond_count; i++)
        ends[i] = bonds[i / 2].pieces[i % 2];
    br_groups by_piece = br_group(scratch, ends, 2 * b->bond_count, b->piece_count);
    b->first_edge = br_clone(keep, by_piece.first, b->piece_count + 1, sizeof(uint32_t));
    b->edges = BR_NEW(keep, br_neighbour, 2 * (size_t)b->bond_count);
    for (uint32_t i = 0; i < 2 * b->bond_count; i++)
        b->edges[i] = (br_neighbour){ends[by_piece.items[i] ^ 1], by_piece.items[i] / 2};
}

// Merges pieces into ever larger groups, and notes the round in which each bond comes to lie within one.
static void number_rounds(br_arena *scratch, brunt_blueprint *b, const brunt_bond *bonds) {
    br_coarsening c = br_coarsening_make(scratch, b->piece_count);
    br_indices open = {0};
    for (uint32_t i = 0; i < b->piece_count; i++)
        c.volumes[i] = b->pieces[i].volume;
    for (uint32_t i = 0; i < b->bond_count; i++) {
        const uint32_t *ends = bonds[i].pieces;
        if (b->pieces[ends[0]].anchored || b->pieces[ends[1]].anchored)
            continue;
        BR_PUSH(scratch, open, i);
        BR_PUSH(scratch, c.seams,
                (br_seam){{ends[0], ends[1]}, bonds[i].area * power(CLUSTER_PULL, shared_levels(b, &bonds[i]))});
    }
    for (b->round_count = 1; open.count; b->round_count++) {
        br_coarsen(&c, 1);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < open.count; i++) {
            const uint32_t *ends = bonds[open.at[i]].pieces;
            b->faces[open.at[i]].round = b->round_count - 1;
            if (br_sets_find(c.parents, ends[0]) != br_sets_find(c.parents, ends[1]))
                open.at[kept++] = open.at[i];
        }
        open.count = kept;
    }
}

static void measure(brunt_blueprint *b) {
    double volume = 0, area = 0;
    b->bounds = br_bounds_empty();
    for (const brunt_piece *piece = b->pieces; piece < b->pieces + b->piece_count; piece++) {
        b->bounds = br_bounds_join(b->bounds, br_bounds_of(piece->bounds));
        b->anchor_count += piece->anchored;
        volume += piece->anchored ? 0 : piece->volume;
    }
    for (uint32_t i = 0; i < b->model->bond_count; i++)
        area += brunt_fractured_bond(b->model, i)->area;
    bool can_move = volume > 0;
    b->piece_size = can_move ? br_cube_root(volume / (b->piece_count - b->anchor_count)) : 1;
    b->crack_energy =
        b->def.strength.tension * BR_CRACK_OPENING * br_max(can_move ? area / volume : 0, 1 / b->piece_size);
}

static void draw_up(void *context) {
    drafting *d = context;
    brunt_blueprint *b = &d->draft;
    br_arena *scratch = br_arena_open(&d->arena);
    measure(b);
    br_bonds bonds = {0};
    for (uint32_t i = 0; i < b->model->bond_count; i++)
        BR_PUSH(scratch, bonds, *brunt_fractured_bond(b->model, i));
    br_glue(scratch, b, &bonds);
    b->bond_count = bonds.count;
    lay_out_bonds(&d->arena, scratch, b, bonds.at);
    list_edges(&d->arena, scratch, b, bonds.at);
    number_rounds(scratch, b, bonds.at);
    b->reinforcement = BR_NEW(&d->arena, float, b->piece_count);
    br_reinforce(scratch, b);
    br_arena_close(scratch);
    d->made = br_clone(&d->arena, b, 1, sizeof *b);
}

static bool check_def(const brunt_blueprint_def *def, brunt_error *error) {
    return br_check_range(def->strength.tension, 1e-3, MOST_STRENGTH, "strength in tension", error) &&
           br_check_range(def->strength.compression, 1e-3, MOST_STRENGTH, "strength in compression", error) &&
           br_check_range(def->strength.shear, 1e-3, MOST_STRENGTH, "strength in shear", error) &&
           br_check_range(def->cluster_strength, 1, MOST_FACTOR, "blueprint's cluster_strength", error) &&
           br_check_range(def->safety, 0, MOST_FACTOR, "blueprint's safety", error) &&
           br_check_vector(def->gravity, "blueprint's gravity", error) &&
           br_check_range(def->stress_nodes, 2, BRUNT_MAX_STRESS_NODES, "blueprint's stress_nodes", error);
}

brunt_blueprint *brunt_blueprint_create(const brunt_fractured *model, const brunt_blueprint_def *def,
                                        brunt_error *error) {
    brunt_blueprint_def full = brunt_blueprint_def_default();
    if (!br_check_model(model, error) || !br_read_def(&full, def, "brunt_blueprint_def", error))
        return NULL;
    if (full.strength.tension == 0 && full.strength.compression == 0 && full.strength.shear == 0)
        full.strength = model->strength;
    if (!check_def(&full, error))
        return NULL;
    drafting d = {br_arena_make(&full.allocator),
                  {.def = full, .model = model, .pieces = br_inside(model)->pieces, .piece_count = model->piece_count}};
    if (!br_try(&d.arena, draw_up, &d, error)) {
        br_arena_close(&d.arena);
        return NULL;
    }
    d.made->arena = d.arena;
    return d.made;
}

void brunt_blueprint_destroy(brunt_blueprint *blueprint) {
    if (!blueprint)
        return;
    br_close_owner(&blueprint->arena);
}
