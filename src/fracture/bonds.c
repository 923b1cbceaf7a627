#include "fracture/pieces.h"

#include "base/map.h"

// In grains. Cells that meet only along an edge or at a corner share a face no wider than this.
static const double THINNEST_BOND = 4;

typedef BR_ARRAY(br_contact) contact_list;

// Sums the contacts of each pair of pieces. `fragments` then holds the pieces, the lower first.
static contact_list sum_by_pieces(br_arena *arena, const br_fragments *fragments, const br_grouping *grouping) {
    br_map places = br_map_make(arena, fragments->contacts.count);
    contact_list sums = {0};
    BR_RESERVE(arena, sums, fragments->contacts.count);
    for (uint32_t i = 0; i < fragments->contacts.count; i++) {
        const br_contact *contact = &fragments->contacts.at[i];
        uint32_t a = grouping->piece_of_fragment[contact->fragments[0]],
                 b = grouping->piece_of_fragment[contact->fragments[1]];
        if (a == b || a == BRUNT_NONE || b == BRUNT_NONE)
            continue;
        uint32_t place = br_map_claim(&places, br_pair_key(a, b), sums.count);
        if (place == sums.count)
            BR_PUSH(arena, sums, (br_contact){.fragments = {a < b ? a : b, a < b ? b : a}});
        br_contact *sum = &sums.at[place];
        sum->area += contact->area;
        sum->normal = br_add_scaled(sum->normal, contact->normal, a < b ? 1 : -1);
        sum->center = br_add(sum->center, contact->center);
    }
    return sums;
}

brunt_bond *br_build_bonds(br_arena *keep, const br_cut *cut, const br_fragments *fragments,
                           const br_grouping *grouping, brunt_piece *pieces, uint32_t *bond_count) {
    br_arena *scratch = br_arena_open(keep);
    contact_list sums = sum_by_pieces(scratch, fragments, grouping);
    brunt_bond *bonds = BR_NEW(keep, brunt_bond, sums.count);
    uint32_t count = 0;
    for (const br_contact *sum = sums.at; sum < sums.at + sums.count; sum++) {
        const brunt_piece *a = &pieces[sum->fragments[0]], *b = &pieces[sum->fragments[1]];
        double width = br_min(br_largest(br_bounds_size(br_bounds_of(a->bounds))),
                              br_largest(br_bounds_size(br_bounds_of(b->bounds))));
        if (sum->area <= THINNEST_BOND * br_cut_grain(cut) * width)
            continue;
        br_vec normal = br_length(sum->normal) > 0 ? br_unit(sum->normal) : (br_vec){0, 1, 0};
        bonds[count++] = (brunt_bond){{sum->fragments[0], sum->fragments[1]},
                                      (float)sum->area,
                                      br_narrow(normal),
                                      br_narrow(br_scale(sum->center, 1 / sum->area))};
    }
    br_arena_close(scratch);
    *bond_count = count;
    return bonds;
}
