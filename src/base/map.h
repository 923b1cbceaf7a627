// A hash map from 64-bit keys to indices. It cannot be iterated, so no result can come to depend on its order.
#ifndef BR_MAP_H
#define BR_MAP_H

#include "base/arena.h"

typedef struct br_map_slot {
    uint32_t key_low, key_high;
    uint32_t value; // BRUNT_NONE in an empty slot.
} br_map_slot;

typedef struct br_map {
    br_arena *arena;
    br_map_slot *slots;
    size_t mask;
    size_t count;
} br_map;

br_map br_map_make(br_arena *arena, size_t expected);

// The key's value, or BRUNT_NONE.
uint32_t br_map_find(const br_map *map, uint64_t key);

// The key's value; a new key takes `value` first.
uint32_t br_map_claim(br_map *map, uint64_t key, uint32_t value);

static inline uint64_t br_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

// The same key whichever comes first.
static inline uint64_t br_pair_key(uint32_t a, uint32_t b) {
    return a < b ? br_key(a, b) : br_key(b, a);
}

// Numbers the distinct triples among `count` in order of first appearance, and returns how many there are.
uint32_t br_number_triples(br_arena *arena, const uint32_t *triples, uint32_t count, uint32_t *numbers);

#endif
