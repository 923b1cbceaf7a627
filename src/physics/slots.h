// Hands out small indices with a generation, and knows which are stale.
#ifndef BR_SLOTS_H
#define BR_SLOTS_H

#include "base/array.h"

typedef struct br_slot {
    uint32_t generation; // Odd while the slot is in use.
    uint32_t next_free;  // One more than the next free index, or 0.
    brunt_box bounds;    // Of a shape, or of a body's, in its own space.
    union {
        struct {
            uint32_t kind;
            uint32_t users; // Its id, and each body and compound that has it. The slot is free only once all have gone.
        } shape;
        struct {
            uint32_t shape_kind, joint_count, kind;
            bool is_adopted;
            float mass, friction;
            brunt_vec3 center, gyration; // The second is its moments of inertia for each kg.
        } body;
        uint32_t joined[2]; // Body indices; BRUNT_NONE is the world.
    };
} br_slot;

// All zero but the noun is an empty set.
typedef struct br_slots {
    const char *noun; // For messages.
    BR_ARRAY(br_slot) list;
    uint32_t first_free; // As next_free.
    uint32_t live_count;
} br_slots;

// Returns the index of a slot that is now in use, or BRUNT_NONE for lack of memory. `root` is a root arena.
uint32_t br_slots_take(br_slots *slots, br_arena *root, brunt_error *error);

void br_slots_release(br_slots *slots, uint32_t index);

// The two halves of that: its id goes stale, and then its index may be used again.
void br_slots_retire(br_slots *slots, uint32_t index);
void br_slots_recycle(br_slots *slots, uint32_t index);

// NULL, with an error, unless the slot is in use under that generation.
br_slot *br_slots_find(const br_slots *slots, uint32_t index, uint32_t generation, brunt_error *error);

static inline bool br_slot_in_use(const br_slot *slot) {
    return slot->generation & 1;
}

#define BR_IS_ID(id) ((id).index || (id).generation)

#endif
