// Merges scraps into their neighbours, smallest first.
#include "fracture/fragments.h"

#include "base/sets.h"
#include "base/sort.h"

// A fragment with little volume is still a piece if it is broad, like a leaf, unless it is mostly cut face: a shaving.
static const double BROAD_SHARES = 3, SHAVING_CUT_SHARE = 0.25;
// In grains. Rounding to floats could leave something this thin with no volume, so it never stays a piece.
static const double FILM = 4;
// A loose crumb joins a fragment of its cell that is within this share of the mean piece's width.
static const double LOOSE_REACH = 0.1;

typedef struct merger {
    const br_fragments *fragments;
    br_groups contacts; // By fragment. Items are 2 * contact + the fragment's place in it.
    uint32_t *sets;
    uint32_t *members;   // Each set's members form a ring.
    br_fragment *totals; // For each root
    double *shared;      // For each root: the area that it shares with the crumb at hand.
    double film, small_volume, small_area, reach;
    double graded_share;
} merger;

// The second term catches a needle, whose area is as doubtful as its volume.
static bool is_film(const merger *m, uint32_t root) {
    const br_fragment *total = &m->totals[root];
    return total->volume <= m->film * (total->area + m->film * br_largest(br_bounds_size(total->bounds)));
}

// Calls on each contact between the set and another. The first pass sums areas; the second picks, and clears the sums.
static uint32_t best_neighbour(merger *m, uint32_t root, double *cut_area) {
    uint32_t best = BRUNT_NONE;
    double most = -INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        uint32_t member = root;
        do {
            for (uint32_t i = 0; i < br_group_size(m->contacts, member); i++) {
                uint32_t item = br_group_items(m->contacts, member)[i];
                const br_contact *contact = &m->fragments->contacts.at[item / 2];
                uint32_t other = br_sets_find(m->sets, contact->owners[!(item % 2)]);
                if (other == root)
                    continue;
                if (pass == 1 && m->shared[other] > most) {
                    most = m->shared[other];
                    best = other;
                }
                m->shared[other] = pass == 0 ? m->shared[other] + fabs(contact->area) : 0;
                *cut_area += pass == 0 ? contact->area : 0;
            }
            member = m->members[member];
        } while (member != root);
    }
    return best;
}

// Within the crumb's own cell, so that the joint hull still stays out of the other cells.
static uint32_t nearest_in_cell(merger *m, uint32_t root) {
    const br_fragment *list = m->fragments->list.at;
    uint32_t first = root, best = BRUNT_NONE;
    while (first > 0 && list[first - 1].cell == list[root].cell)
        first--;
    double least = m->reach;
    for (uint32_t i = first; i < m->fragments->list.count && list[i].cell == list[root].cell; i++) {
        uint32_t other = br_sets_find(m->sets, i);
        double gap = br_bounds_gap(list[i].bounds, m->totals[root].bounds);
        if (other != root && gap < least && m->totals[other].volume > m->totals[root].volume) {
            least = gap;
            best = other;
        }
    }
    return best;
}

static void merge(merger *m, uint32_t a, uint32_t b) {
    br_fragment sum = {m->totals[a].volume + m->totals[b].volume, m->totals[a].area + m->totals[b].area,
                       br_bounds_join(m->totals[a].bounds, m->totals[b].bounds)};
    br_sets_join(m->sets, a, b);
    m->totals[a < b ? a : b] = sum;
    BR_SWAP(uint32_t, m->members[a], m->members[b]);
}

static bool merge_if_crumb(merger *m, uint32_t root, bool films_only) {
    const br_fragment *total = &m->totals[root];
    bool film = is_film(m, root);
    if (!film && (films_only || total->volume >= m->small_volume))
        return false;
    double cut_area = 0;
    uint32_t neighbour = best_neighbour(m, root, &cut_area);
    if (!film && total->area > m->small_area && cut_area < SHAVING_CUT_SHARE * total->area)
        return false;
    if (neighbour == BRUNT_NONE && !film)
        neighbour = nearest_in_cell(m, root);
    if (neighbour != BRUNT_NONE && !film && total->volume > m->graded_share * fabs(m->totals[neighbour].volume))
        return false;
    if (neighbour != BRUNT_NONE)
        merge(m, root, neighbour);
    return neighbour != BRUNT_NONE;
}

static merger make_merger(br_arena *arena, const br_cut *cut, const br_fragments *fragments, double crumb_size) {
    uint32_t count = fragments->list.count, sides = 2 * fragments->contacts.count;
    uint32_t *owners = BR_NEW(arena, uint32_t, sides), cells = 0;
    for (uint32_t i = 0; i < sides; i++)
        owners[i] = fragments->contacts.at[i / 2].owners[i % 2];
    double volume = 0, area = 0;
    for (uint32_t i = 0; i < count; i++) {
        volume += fragments->list.at[i].volume;
        area += fragments->list.at[i].area;
        cells += i == 0 || fragments->list.at[i].cell != fragments->list.at[i - 1].cell;
    }
    return (merger){.fragments = fragments,
                    .contacts = br_group(arena, owners, sides, count),
                    .sets = br_sets_make(arena, count),
                    .members = br_sets_make(arena, count),
                    .totals = br_clone(arena, fragments->list.at, count, sizeof(br_fragment)),
                    .shared = BR_ZEROED(arena, double, count),
                    .film = FILM * cut->grain / 2,
                    .small_volume = crumb_size * volume / cells,
                    .small_area = BROAD_SHARES * crumb_size * area / cells,
                    .reach = LOOSE_REACH * sqrt(area / cells / 6)};
}

br_grouping br_merge_crumbs(br_arena *arena, const br_cut *cut, const br_fragments *fragments, br_crumb_rule rule) {
    uint32_t count = fragments->list.count, sound = 0;
    br_grouping result = {.piece_of_fragment = BR_NONES(arena, count)};
    br_arena *scratch = br_arena_open(arena);
    merger m = make_merger(scratch, cut, fragments, rule.size);
    m.graded_share = rule.graded ? rule.size : INFINITY;
    br_ranked *order = BR_NEW(scratch, br_ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (br_ranked){fragments->list.at[i].volume, i};
        sound += !is_film(&m, i);
    }
    br_sort_ranked(scratch, order, count);
    for (uint32_t i = 0; i < count; i++) {
        for (bool merged = true; merged;) {
            uint32_t root = br_sets_find(m.sets, order[i].item);
            bool film = is_film(&m, root);
            merged = merge_if_crumb(&m, root, sound <= rule.fewest);
            result.crumbs_merged += merged;
            sound -= merged && !film && sound;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t root = br_sets_find(m.sets, i);
        if (!is_film(&m, root))
            result.piece_of_fragment[i] = root == i ? result.piece_count++ : result.piece_of_fragment[root];
    }
    br_arena_close(scratch);
    return result;
}
