// Models often have parts that only nearly touch, such as a lamp by a wall. Glue makes each fall with its neighbour.
#include "base/sets.h"
#include "structure/blueprint.h"

// Of a face of the smaller piece, taken as a cube.
#define GLUE_SHARE 0.25

typedef struct search {
    const brunt_blueprint *blueprint;
    uint32_t *parents;
    uint32_t from;
    double least;
    uint32_t pair[2];
} search;

static double consider(void *context, uint32_t piece, double reach) {
    search *s = context;
    const brunt_piece *a = &s->blueprint->pieces[s->from], *b = &s->blueprint->pieces[piece];
    double distance = br_length(br_sub(br_widen(a->center), br_widen(b->center)));
    if (distance >= s->least || br_sets_find(s->parents, piece) == br_sets_find(s->parents, s->from))
        return reach;
    s->least = distance;
    s->pair[0] = s->from < piece ? s->from : piece;
    s->pair[1] = s->from < piece ? piece : s->from;
    return distance;
}

static brunt_bond glue_between(const brunt_blueprint *blueprint, const uint32_t pair[2]) {
    const brunt_piece *a = &blueprint->pieces[pair[0]], *b = &blueprint->pieces[pair[1]];
    br_vec way = br_sub(br_widen(b->center), br_widen(a->center));
    double side = br_cube_root(br_max(br_min(a->volume, b->volume), 1e-30));
    return (brunt_bond){{pair[0], pair[1]},
                        (float)(GLUE_SHARE * side * side),
                        br_narrow(br_dot(way, way) > 0 ? br_unit(way) : (br_vec){0, 1, 0}),
                        br_narrow(br_add_scaled(br_widen(a->center), way, 0.5))};
}

// One round of Borůvka's algorithm. The largest island would cost the most, and is reached from the others.
static uint32_t join_islands(br_arena *arena, search *s, const br_bvh *bvh, br_bonds *bonds) {
    uint32_t count = s->blueprint->piece_count, largest = 0, joined = 0;
    uint32_t *numbers = br_clone(arena, s->parents, count, sizeof *numbers);
    uint32_t island_count = br_sets_number(numbers, count);
    br_groups islands = br_group(arena, numbers, count, island_count);
    for (uint32_t i = 0; i < island_count; i++)
        largest = br_group_size(islands, i) > br_group_size(islands, largest) ? i : largest;
    for (uint32_t i = 0; i < island_count; i++) {
        s->least = INFINITY;
        for (uint32_t k = 0; i != largest && k < br_group_size(islands, i); k++) {
            s->from = br_group_items(islands, i)[k];
            br_bvh_visit_near(bvh, br_widen(s->blueprint->pieces[s->from].center), s->least, consider, s);
        }
        if (s->least < INFINITY && br_sets_join(s->parents, s->pair[0], s->pair[1])) {
            BR_PUSH(arena, *bonds, glue_between(s->blueprint, s->pair));
            joined++;
        }
    }
    return joined;
}

void br_glue(br_arena *arena, const brunt_blueprint *blueprint, br_bonds *bonds) {
    search s = {blueprint, br_sets_make(arena, blueprint->piece_count)};
    uint32_t islands = blueprint->piece_count;
    for (uint32_t i = 0; i < bonds->count; i++)
        islands -= br_sets_join(s.parents, bonds->at[i].pieces[0], bonds->at[i].pieces[1]);
    if (islands <= 1)
        return;
    brunt_box *boxes = BR_NEW(arena, brunt_box, blueprint->piece_count);
    for (uint32_t i = 0; i < blueprint->piece_count; i++)
        boxes[i] = (brunt_box){blueprint->pieces[i].center, blueprint->pieces[i].center};
    br_bvh bvh = br_bvh_build(arena, boxes, blueprint->piece_count);
    for (uint32_t joined = 1; islands > 1 && joined; islands -= joined)
        joined = join_islands(arena, &s, &bvh, bonds);
}
