// Stable sorting and grouping. qsort is avoided because its order of ties differs between C libraries.
#ifndef BR_SORT_H
#define BR_SORT_H

#include "base/arena.h"

typedef struct br_ranked {
    double rank;
    uint32_t item;
} br_ranked;

// Lowest rank first. Short lists allocate nothing.
void br_sort_ranked(br_arena *arena, br_ranked *list, uint32_t count);

// Sorts by the high 32 bits; the low 32 ride along.
void br_sort_by_high_word(br_arena *arena, uint64_t *list, uint32_t count);

// Group g holds items[first[g]] up to, but not including, items[first[g + 1]], in rising order.
typedef struct br_groups {
    uint32_t *first;
    uint32_t *items;
} br_groups;

// Groups the numbers below `item_count` by a key that is read every `stride` bytes. BRUNT_NONE leaves an item out.
br_groups br_group_by(br_arena *arena, const uint32_t *keys, size_t stride, uint32_t item_count, uint32_t group_count);

static inline br_groups br_group(br_arena *arena, const uint32_t *keys, uint32_t item_count, uint32_t group_count) {
    return br_group_by(arena, keys, sizeof *keys, item_count, group_count);
}

static inline uint32_t br_group_size(br_groups groups, uint32_t group) {
    return groups.first[group + 1] - groups.first[group];
}

static inline uint32_t *br_group_items(br_groups groups, uint32_t group) {
    return groups.items + groups.first[group];
}

#endif
