#include "structure/coarsen.h"

#include "base/map.h"
#include "base/sort.h"
#include "base/vec.h"

#include <string.h>

// The best share of the seams that one round may close.
#define ROUND_SHARE 0.3

// A group that many cling to would otherwise need a round for each.
enum { PATIENT_ROUNDS = 100 };

br_coarsening br_coarsening_make(br_arena *arena, uint32_t count) {
    return (br_coarsening){arena, br_sets_make(arena, count), BR_ZEROED(arena, double, count), .group_count = count,
                           .merged_in = BR_ZEROED(arena, uint32_t, count)};
}

static void add_up_seams(br_coarsening *c, br_arena *scratch) {
    br_map places = br_map_make(scratch, c->seams.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->seams.count; i++) {
        br_seam seam = c->seams.at[i];
        uint32_t a = br_sets_find(c->parents, seam.groups[0]), b = br_sets_find(c->parents, seam.groups[1]);
        if (a == b)
            continue;
        uint32_t place = br_map_claim(&places, br_pair_key(a, b), kept);
        if (place == kept)
            c->seams.at[kept++] = (br_seam){{a, b}, seam.area};
        else
            c->seams.at[place].area += seam.area;
    }
    c->seams.count = kept;
}

// Lowest first. The bits of a positive double sort as it does.
static uint32_t rank_of(const br_coarsening *c, const br_seam *seam) {
    double volume = c->volumes[seam->groups[0]] + c->volumes[seam->groups[1]];
    double rank = fabs(volume * sqrt(fabs(volume))) / br_max(seam->area, 1e-100);
    uint64_t bits;
    memcpy(&bits, &rank, sizeof bits);
    return (uint32_t)(bits >> 32);
}

bool br_coarsen(br_coarsening *c, uint32_t fewest) {
    br_arena *scratch = br_arena_open(c->arena);
    add_up_seams(c, scratch);
    uint64_t *order = BR_NEW(scratch, uint64_t, c->seams.count);
    for (uint32_t i = 0; i < c->seams.count; i++)
        order[i] = br_key(rank_of(c, &c->seams.at[i]), i);
    br_sort_by_high_word(scratch, order, c->seams.count);
    uint32_t before = c->group_count, round = ++c->rounds;
    for (uint32_t i = 0; i < ROUND_SHARE * c->seams.count && c->group_count > fewest; i++) {
        const uint32_t *ends = c->seams.at[(uint32_t)order[i]].groups;
        if (round < PATIENT_ROUNDS && (c->merged_in[ends[0]] == round || c->merged_in[ends[1]] == round))
            continue;
        uint32_t a = br_sets_find(c->parents, ends[0]), b = br_sets_find(c->parents, ends[1]);
        if (!br_sets_join(c->parents, a, b))
            continue;
        c->volumes[a] = c->volumes[b] = c->volumes[a] + c->volumes[b];
        c->merged_in[a] = c->merged_in[b] = round;
        c->group_count--;
    }
    br_arena_close(scratch);
    return c->group_count < before;
}
