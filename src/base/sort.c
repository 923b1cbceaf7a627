#include "base/sort.h"

#include "base/array.h"

#include <string.h>

enum { SHORT_LIST = 24, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

static void insertion_sort(br_ranked *list, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        br_ranked moving = list[i];
        uint32_t at = i;
        for (; at > 0 && list[at - 1].rank > moving.rank; at--)
            list[at] = list[at - 1];
        list[at] = moving;
    }
}

static void merge_sort(br_ranked *list, uint32_t count, br_ranked *spare) {
    if (count <= SHORT_LIST) {
        insertion_sort(list, count);
        return;
    }
    uint32_t half = count / 2;
    merge_sort(list, half, spare);
    merge_sort(list + half, count - half, spare);
    memcpy(spare, list, half * sizeof *list);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++)
        list[out] = right < count && list[right].rank < spare[left].rank ? list[right++] : spare[left++];
}

void br_sort_ranked(br_arena *arena, br_ranked *list, uint32_t count) {
    if (count <= SHORT_LIST) {
        insertion_sort(list, count);
        return;
    }
    br_ranked *spare = BR_NEW(arena, br_ranked, count / 2);
    merge_sort(list, count, spare);
    br_free(arena, spare);
}

// Four passes, so the result ends where it began.
void br_sort_by_high_word(br_arena *arena, uint64_t *list, uint32_t count) {
    uint64_t *spare = BR_NEW(arena, uint64_t, count), *from = list, *to = spare;
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        uint32_t next[DIGIT_VALUES + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(from[i] >> shift) % DIGIT_VALUES + 1]++;
        for (uint32_t digit = 1; digit < DIGIT_VALUES; digit++)
            next[digit] += next[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[next[(from[i] >> shift) % DIGIT_VALUES]++] = from[i];
        BR_SWAP(uint64_t *, from, to);
    }
    br_free(arena, spare);
}

br_groups br_group_by(br_arena *arena, const uint32_t *keys, size_t stride, uint32_t item_count, uint32_t group_count) {
    size_t step = stride / sizeof *keys;
    // Counting two places along leaves each group's start one place along, and filling then moves it home.
    uint32_t *first = BR_ZEROED(arena, uint32_t, (size_t)group_count + 2);
    for (uint32_t i = 0; i < item_count; i++)
        if (keys[i * step] != BRUNT_NONE)
            first[keys[i * step] + 2]++;
    for (uint32_t g = 0; g < group_count; g++)
        first[g + 2] += first[g + 1];
    uint32_t *items = BR_NEW(arena, uint32_t, first[group_count + 1]);
    for (uint32_t i = 0; i < item_count; i++)
        if (keys[i * step] != BRUNT_NONE)
            items[first[keys[i * step] + 1]++] = i;
    return (br_groups){first, items};
}
