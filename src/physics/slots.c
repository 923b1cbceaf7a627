#include "physics/slots.h"

typedef struct growth {
    br_slots *slots;
    br_arena *arena;
} growth;

static void append_free_slot(void *context) {
    growth *g = context;
    BR_PUSH(g->arena, g->slots->list, (br_slot){0});
    g->slots->first_free = g->slots->list.count;
}

uint32_t br_slots_take(br_slots *slots, br_arena *root, brunt_error *error) {
    if (!slots->first_free && !br_try(root, append_free_slot, &(growth){slots, root}, error))
        return BRUNT_NONE;
    uint32_t index = slots->first_free - 1;
    br_slot *slot = &slots->list.at[index];
    slots->first_free = slot->next_free;
    slots->live_count++;
    *slot = (br_slot){.generation = slot->generation + 1};
    return index;
}

void br_slots_retire(br_slots *slots, uint32_t index) {
    slots->list.at[index].generation++;
    slots->live_count--;
}

void br_slots_recycle(br_slots *slots, uint32_t index) {
    slots->list.at[index].next_free = slots->first_free;
    slots->first_free = index + 1;
}

void br_slots_release(br_slots *slots, uint32_t index) {
    br_slots_retire(slots, index);
    br_slots_recycle(slots, index);
}

br_slot *br_slots_find(const br_slots *slots, uint32_t index, uint32_t generation, brunt_error *error) {
    br_slot *slot = index < slots->list.count ? &slots->list.at[index] : NULL;
    if (slot && br_slot_in_use(slot) && slot->generation == generation)
        return slot;
    if (index || generation)
        br_error(error, BRUNT_ERROR_ARGUMENT, "The %s id %u:%u is stale. It was removed, or is from another world.",
                 slots->noun, index, generation);
    else
        br_error(error, BRUNT_ERROR_ARGUMENT, "A %s is needed, but its id is all zero.", slots->noun);
    return NULL;
}
