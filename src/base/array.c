#include "base/array.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 16 };

// Indices keep their top bit free for flags.
static const size_t LARGEST_CAPACITY = INT32_MAX;

void *br_grow(br_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > LARGEST_CAPACITY)
        br_fail(arena, BRUNT_ERROR_LIMIT, "The job needs over 2^31 items of one kind. Use a smaller input.");
    size_t room = *capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : (size_t)*capacity * 2;
    if (room < needed || room > LARGEST_CAPACITY)
        room = needed;
    void *moved = br_alloc(arena, room, item_size);
    if (count)
        memcpy(moved, items, count * item_size);
    br_free(arena, items);
    *capacity = (uint32_t)room;
    return moved;
}
