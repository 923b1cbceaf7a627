// Growable arrays in an arena. All zero is an empty array. Growing moves the items.
#ifndef BR_ARRAY_H
#define BR_ARRAY_H

#include "base/arena.h"

#define BR_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        uint32_t count, capacity;                                                                                      \
    }

typedef BR_ARRAY(uint32_t) br_indices;

#define BR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *br_grow(br_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t needed, size_t item_size);

// Makes room for `extra` more items.
#define BR_RESERVE(arena, array, extra)                                                                                \
    ((size_t)(array).count + (extra) > (array).capacity                                                                \
         ? (void)((array).at = br_grow(arena, (array).at, (array).count, &(array).capacity,                            \
                                       (size_t)(array).count + (extra), sizeof *(array).at))                           \
         : (void)0)

// The value may read the array's items, but not its count.
#define BR_PUSH(arena, array, ...) (BR_RESERVE(arena, array, 1), (void)((array).at[(array).count++] = (__VA_ARGS__)))

// Discards the items, and leaves `size` uninitialised ones.
#define BR_RESIZE(arena, array, size)                                                                                  \
    ((array).count = 0, BR_RESERVE(arena, array, size), (void)((array).count = (size)))

#define BR_SWAP(type, a, b)                                                                                            \
    do {                                                                                                               \
        type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

#endif
