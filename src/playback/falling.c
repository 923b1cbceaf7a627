// The support check. Everything had a path to an anchor before the hit, so whatever is loose now touches a struck
// piece, and the search need only start from the rim of the hole.
//
// The time goes on cache misses and on branches that cannot be predicted, so the loops over neighbours avoid both.
#include "playback/instance.h"

enum { RIM_BATCH = 256 };

static bool is_unseen(uint8_t state) {
    return state <= BR_EXPOSED;
}

static bool is_surely_held(const brunt_masked_vat *instance, uint32_t piece) {
    const brunt_vat *vat = &instance->vat->shown;
    uint32_t states = 0;
    for (uint32_t at = vat->neighbor_starts[piece], end = vat->neighbor_starts[piece + 1]; at < end; at++)
        states |= instance->states[vat->neighbors[at]];
    return states & BR_HELD || instance->vat->ranks[piece] < instance->safe_ranks;
}

static uint32_t first_unseen_neighbor(const brunt_masked_vat *instance, uint32_t piece) {
    const brunt_vat *vat = &instance->vat->shown;
    for (uint32_t at = vat->neighbor_starts[piece], end = vat->neighbor_starts[piece + 1]; at < end; at++)
        if (is_unseen(instance->states[vat->neighbors[at]]))
            return vat->neighbors[at];
    return BRUNT_NONE;
}

// A depth-first search. Neighbours nearest an anchor come first, so it usually runs straight down, and it stops as soon
// as it comes alongside the track of an earlier one.
static bool reaches_anchor(brunt_masked_vat *instance, uint32_t piece) {
    for (uint32_t depth = 0;;) {
        instance->states[piece] = BR_VISITED;
        instance->list[--instance->marked_from] = piece;
        if (is_surely_held(instance, piece))
            return true;
        instance->path[depth++] = piece;
        while ((piece = first_unseen_neighbor(instance, instance->path[depth - 1])) == BRUNT_NONE)
            if (--depth == 0)
                return false;
    }
}

// All that one search visits is connected, so it is either all held or all falling.
static void check_support(brunt_masked_vat *instance, uint32_t start) {
    uint32_t end = instance->marked_from;
    if (reaches_anchor(instance, start)) {
        for (uint32_t i = instance->marked_from; i < end; i++)
            instance->states[instance->list[i]] = BR_HELD;
        return;
    }
    while (instance->marked_from < end)
        br_strike(instance, instance->list[instance->marked_from++]);
}

static void check_rim(brunt_masked_vat *instance, const uint32_t *rim, uint32_t count) {
    const brunt_vat *vat = &instance->vat->shown;
    for (uint32_t i = 0; i < count; i++) {
        br_prefetch(&instance->vat->ranks[rim[i]]);
        br_prefetch(vat->neighbors + vat->neighbor_starts[rim[i]]);
        br_prefetch(vat->neighbors + vat->neighbor_starts[rim[i] + 1]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (instance->states[rim[i]] == BR_EXPOSED)
            check_support(instance, rim[i]);
}

// A piece that falls had its path cut by a struck piece of lower rank, so only the struck ones matter here.
static void lower_safe_ranks(brunt_masked_vat *instance) {
    const brunt_vat *vat = &instance->vat->shown;
    uint32_t lowest = instance->safe_ranks;
    for (uint32_t i = 0; i < instance->struck_count; i++) {
        uint32_t piece = instance->list[i], rank = instance->vat->ranks[piece];
        lowest = rank < lowest ? rank : lowest;
        br_prefetch(vat->neighbors + vat->neighbor_starts[piece]);
        br_prefetch(vat->neighbors + vat->neighbor_starts[piece + 1]);
    }
    instance->safe_ranks = lowest > instance->vat->anchor_count ? lowest : instance->vat->anchor_count;
}

void br_drop_unsupported(brunt_masked_vat *instance) {
    const brunt_vat *vat = &instance->vat->shown;
    const uint32_t *neighbors = vat->neighbors;
    uint8_t *states = instance->states;
    uint32_t rim[RIM_BATCH] = {0}, count = 0;
    lower_safe_ranks(instance);
    instance->marked_from = vat->piece_count;
    for (uint32_t i = 0; i < instance->struck_count; i++) {
        uint32_t piece = instance->list[i];
        for (uint32_t at = vat->neighbor_starts[piece], end = vat->neighbor_starts[piece + 1]; at < end; at++) {
            uint32_t neighbor = neighbors[at], is_new = states[neighbor] == BR_STANDING;
            states[neighbor] |= (uint8_t)(is_new * BR_EXPOSED);
            rim[count] = neighbor;
            br_prefetch(&vat->neighbor_starts[neighbor]);
            count += is_new;
            if (count == RIM_BATCH) {
                check_rim(instance, rim, count);
                count = 0;
            }
        }
    }
    check_rim(instance, rim, count);
    for (uint32_t i = instance->marked_from; i < vat->piece_count; i++)
        states[instance->list[i]] = BR_STANDING;
}
