// What holds each piece up: the anchors, and neighbour lists ordered so that the first ones lead down to them.
#include "base/map.h"
#include "playback/vat.h"

// A piece touches the lowest plane when it is within the smaller of these shares of the model's height and its own.
// The first forgives legs of uneven length; the second keeps small pieces of the second course from counting.
#define GROUND_SHARE_OF_MODEL 0.01
#define GROUND_SHARE_OF_PIECE 0.1

static uint32_t set_anchors(br_vat_builder *b) {
    brunt_vat *vat = &b->vat->shown;
    double lowest = INFINITY, height = br_bounds_size(b->vat->rest_bounds).y;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        lowest = br_min(lowest, vat->boxes[i].min.y);
    uint8_t *anchors = BR_NEW(b->arena, uint8_t, vat->piece_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        br_bounds box = br_bounds_of(vat->boxes[i]);
        double slack = br_min(GROUND_SHARE_OF_MODEL * height, GROUND_SHARE_OF_PIECE * br_bounds_size(box).y);
        bool anchored = b->fractured && brunt_fractured_piece(b->fractured, i)->anchored;
        anchors[i] = b->anchors ? b->anchors[i] != 0 : anchored || box.min.y <= lowest + slack;
        count += anchors[i];
    }
    vat->anchors = anchors;
    return count;
}

// Each link from both of its ends, with repeats and a piece's links to itself left out.
static br_groups list_neighbors(br_vat_builder *b) {
    br_map seen = br_map_make(b->scratch, b->links.count);
    br_indices ends = {0};
    for (uint32_t i = 0; i < b->links.count; i++) {
        uint32_t first = (uint32_t)(b->links.at[i] >> 32), second = (uint32_t)b->links.at[i];
        if (first != second && br_map_claim(&seen, b->links.at[i], i) == i) {
            BR_PUSH(b->scratch, ends, first);
            BR_PUSH(b->scratch, ends, second);
        }
    }
    br_groups lists = br_group(b->scratch, ends.at, ends.count, b->vat->shown.piece_count);
    for (uint32_t i = 0; i < ends.count; i++)
        lists.items[i] = ends.at[lists.items[i] ^ 1];
    return lists;
}

// The same lists, each following `order`; NULL is rising index. Links go both ways, so dealing each piece out to its
// neighbours in turn sorts them all.
static br_groups sort_neighbors(br_arena *arena, br_groups lists, const uint32_t *order, uint32_t count) {
    br_groups sorted = {br_clone(arena, lists.first, (size_t)count + 1, sizeof(uint32_t)),
                        BR_NEW(arena, uint32_t, lists.first[count])};
    uint32_t *next = br_clone(arena, lists.first, count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t piece = order ? order[i] : i;
        for (uint32_t at = lists.first[piece]; at < lists.first[piece + 1]; at++)
            sorted.items[next[lists.items[at]]++] = piece;
    }
    br_free(arena, next);
    return sorted;
}

// Sets the ranks, and returns the pieces in that order.
static uint32_t *walk_from_anchors(br_vat_builder *b, br_groups lists) {
    const brunt_vat *vat = &b->vat->shown;
    uint32_t *ranks = BR_NONES(b->arena, vat->piece_count), *order = BR_NEW(b->scratch, uint32_t, vat->piece_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        if (vat->anchors[i])
            order[ranks[i] = count++] = i;
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t at = lists.first[order[next]]; at < lists.first[order[next] + 1]; at++)
            if (ranks[lists.items[at]] == BRUNT_NONE)
                order[ranks[lists.items[at]] = count++] = lists.items[at];
    b->vat->ranks = ranks;
    return order;
}

void br_build_support(br_vat_builder *b) {
    brunt_vat *vat = &b->vat->shown;
    b->vat->anchor_count = set_anchors(b);
    bool anchored = b->vat->anchor_count > 0;
    if (anchored)
        vat->link_count = br_link_loose_groups(b);
    // Sorting by index first makes the result independent of the order in which links arrived.
    br_groups lists = sort_neighbors(b->scratch, list_neighbors(b), NULL, vat->piece_count);
    lists = sort_neighbors(b->arena, lists, anchored ? walk_from_anchors(b, lists) : NULL, vat->piece_count);
    vat->neighbor_starts = lists.first;
    vat->neighbors = lists.items;
}
