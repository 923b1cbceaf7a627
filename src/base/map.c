#include "base/map.h"

#include "base/random.h"

#include <string.h>

// At most half full, which keeps linear probing short.
static size_t table_size(size_t count) {
    size_t size = 16;
    while (size < 2 * count)
        size *= 2;
    return size;
}

br_map br_map_make(br_arena *arena, size_t expected) {
    size_t size = table_size(expected);
    return (br_map){arena, br_alloc_filled(arena, size, sizeof(br_map_slot), 0xff), size - 1, 0};
}

static br_map_slot *locate(const br_map *map, uint64_t key) {
    for (size_t i = (size_t)br_mix(key) & map->mask;; i = (i + 1) & map->mask) {
        br_map_slot *slot = &map->slots[i];
        if (slot->value == BRUNT_NONE || br_key(slot->key_high, slot->key_low) == key)
            return slot;
    }
}

static void enlarge(br_map *map) {
    br_map larger = br_map_make(map->arena, map->mask + 1);
    for (size_t i = 0; i <= map->mask; i++)
        if (map->slots[i].value != BRUNT_NONE)
            *locate(&larger, br_key(map->slots[i].key_high, map->slots[i].key_low)) = map->slots[i];
    larger.count = map->count;
    br_free(map->arena, map->slots);
    *map = larger;
}

uint32_t br_map_find(const br_map *map, uint64_t key) {
    return locate(map, key)->value;
}

uint32_t br_map_claim(br_map *map, uint64_t key, uint32_t value) {
    br_map_slot *slot = locate(map, key);
    if (slot->value != BRUNT_NONE)
        return slot->value;
    *slot = (br_map_slot){(uint32_t)key, (uint32_t)(key >> 32), value};
    if (2 * ++map->count > map->mask + 1)
        enlarge(map);
    return value;
}

uint32_t br_number_triples(br_arena *arena, const uint32_t *triples, uint32_t count, uint32_t *numbers) {
    size_t mask = table_size(count) - 1;
    uint32_t *firsts = BR_NONES(arena, mask + 1), distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *triple = triples + 3 * (size_t)i;
        size_t slot = (size_t)br_mix(br_mix(br_key(triple[0], triple[1])) + triple[2]) & mask;
        while (firsts[slot] != BRUNT_NONE &&
               memcmp(triples + 3 * (size_t)firsts[slot], triple, 3 * sizeof *triple) != 0)
            slot = (slot + 1) & mask;
        if (firsts[slot] == BRUNT_NONE) {
            firsts[slot] = i;
            numbers[i] = distinct++;
        } else {
            numbers[i] = numbers[firsts[slot]];
        }
    }
    br_free(arena, firsts);
    return distinct;
}
