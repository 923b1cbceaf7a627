// Disjoint sets, as an array of parents. A set's root is always its lowest member.
#ifndef BR_SETS_H
#define BR_SETS_H

#include "base/arena.h"

static inline uint32_t *br_sets_make(br_arena *arena, uint32_t count) {
    uint32_t *parents = BR_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static inline uint32_t br_sets_find(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

// Returns whether they were apart.
static inline bool br_sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = br_sets_find(parents, a);
    b = br_sets_find(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
    return a != b;
}

// Replaces each parent by its set's number, counted from 0 in order of roots, and returns how many sets there are.
static inline uint32_t br_sets_number(uint32_t *parents, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    return sets;
}

#endif
