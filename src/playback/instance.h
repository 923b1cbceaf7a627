// A Masked VAT instance, and the three steps of a hit: begin, strike each piece, finish.
#ifndef BR_INSTANCE_H
#define BR_INSTANCE_H

#include "brunt/masked_vat.h"
#include "playback/vat.h"

// Between hits a piece is only ever standing or gone. The rest are marks of the search for support: next to the hole
// and waiting its turn, seen by the search that is running, and known to have a path to an anchor.
enum { BR_STANDING = 0, BR_EXPOSED = 1, BR_GONE = 2, BR_VISITED = 3, BR_HELD = 4 };

struct brunt_masked_vat {
    const br_vat *vat;
    br_arena arena;
    float *mask;
    uint8_t *states;

    // The latest hit's pieces grow from the front, and the search's marked pieces from the back. No piece is both.
    uint32_t *list;
    uint32_t *path; // The search's stack.
    uint32_t ejected_count, struck_count, marked_from;

    uint32_t standing_count;
    uint32_t
        safe_ranks; // A standing piece of lower rank is an anchor, or still has the path to one that it had at rest.
    uint32_t changed_begin, changed_end;
    double epoch;      // s, the game time at which the shader's clock reads 0
    double latest_hit; // s, in game time
};

void br_mark_all_changed(brunt_masked_vat *instance);

// Makes a piece fall as if a hit had ejected it at a game time, which may be -INFINITY. It checks no support, and
// `now` is the present.
void br_eject_at(brunt_masked_vat *instance, uint32_t piece, double time, double now);

bool br_begin_hit(brunt_masked_vat *instance, double time, brunt_error *error);

// An anchor that never moves is still there to be seen after a hit, so it goes on standing.
static inline void br_strike(brunt_masked_vat *instance, uint32_t piece) {
    const brunt_vat *vat = &instance->vat->shown;
    if (instance->states[piece] == BR_GONE || (vat->anchors[piece] && vat->lead_ins[piece] + 1 == vat->frame_count))
        return;
    // The rest of the hit reads these, which lie far apart.
    br_prefetch(&vat->neighbor_starts[piece]);
    br_prefetch(&vat->lead_ins[piece]);
    br_prefetch(&instance->mask[piece]);
    instance->states[piece] = BR_GONE;
    instance->list[instance->ejected_count++] = piece;
}

// falling.c: strikes every piece that the struck ones have left with no path to an anchor.
void br_drop_unsupported(brunt_masked_vat *instance);

// Drops what has lost its support, and writes the mask. Returns true.
bool br_finish_hit(brunt_masked_vat *instance, double time, brunt_error *error);

#endif
