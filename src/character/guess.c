// The order of the guess, and what it says of itself.
#include "character/anatomy.h"
#include "physics/checks.h"

#include <stdio.h>

enum { NOTE_SIZE = 160 };

typedef struct owned_guess {
    brunt_ragdoll_guess shown;
    br_arena arena;
    brunt_ragdoll_def def;
    const char *notes[BR_MOST_NOTES];
    char texts[BR_MOST_NOTES][NOTE_SIZE];
} owned_guess;

typedef struct guessing {
    br_arena arena;
    const brunt_figure *figure;
    owned_guess *made;
} guessing;

static char *next_note(owned_guess *g) {
    g->notes[g->shown.note_count] = g->texts[g->shown.note_count];
    return g->texts[g->shown.note_count++];
}

static void take_notes(const br_anatomy *a, owned_guess *g) {
    double mass = 0;
    uint32_t hinges = 0;
    for (const brunt_ragdoll_body *b = g->def.bodies; b < g->def.bodies + g->def.body_count; b++) {
        mass += b->mass;
        hinges += b->role == BRUNT_ROLE_SHANK || b->role == BRUNT_ROLE_FOREARM;
    }
    (void)snprintf(next_note(g), NOTE_SIZE, "Legs: %u. Arms: %u. Bodies: %u, from %u bones.", a->legs, a->arms,
                   g->def.body_count, a->count);
    (void)snprintf(next_note(g), NOTE_SIZE, "Forward is %g,0,%g. It is %.2f m %s, so about %.0f kg.", g->def.forward.x,
                   g->def.forward.z, a->size, a->legs > 2 ? "long" : "tall", mass);
    (void)snprintf(next_note(g), NOTE_SIZE,
                   "Knees and elbows: %u bend as the clips do, and %u as the pose or anatomy has it.",
                   a->hinges_by_clips, hinges - a->hinges_by_clips);
    if (a->strays)
        (void)snprintf(next_note(g), NOTE_SIZE,
                       "Bones that are not under the body, and were joined to the nearest skin: %u.", a->strays);
    if (a->gear)
        (void)snprintf(next_note(g), NOTE_SIZE, "Rigid gear, which rides on its bones and shapes no body: %u.",
                       a->gear);
}

static void guess(void *context) {
    const float skin_friction = 0.7f;
    guessing *g = context;
    owned_guess *made = g->made = BR_ZEROED(&g->arena, owned_guess, 1);
    made->def = (brunt_ragdoll_def){sizeof made->def, .friction = skin_friction, .allocator = g->arena.allocator};
    br_anatomy a = {br_arena_open(&g->arena), br_figure_of(g->figure), g->figure->bone_count, .def = &made->def};
    br_study_flesh(&a);
    br_find_limbs(&a);
    br_fit_bodies(&a);
    made->shown = (brunt_ragdoll_guess){&made->def, made->notes, 0, a.legs, a.arms};
    take_notes(&a, made);
    br_arena_close(a.arena);
}

brunt_ragdoll_guess *brunt_guess_ragdoll(const brunt_figure *figure, const brunt_allocator *allocator,
                                         brunt_error *error) {
    guessing g = {br_arena_make(allocator), figure};
    if (!br_check_given(figure, "figure", error) || !br_try(&g.arena, guess, &g, error)) {
        br_arena_close(&g.arena);
        return NULL;
    }
    g.made->arena = g.arena;
    return &g.made->shown;
}

void brunt_ragdoll_guess_destroy(brunt_ragdoll_guess *guess) {
    if (!guess)
        return;
    br_close_owner(&((owned_guess *)guess)->arena);
}
