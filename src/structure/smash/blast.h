// When and how each piece is thrown. All of it is in the stage's space and time.
#ifndef BR_BLAST_H
#define BR_BLAST_H

#include "structure/smash/stage.h"

typedef struct br_blast_def {
    const br_vec *impact; // NULL for a blast from within.
    double force;
    double max_spin; // rad/s, at a force of 1
    uint64_t seed;
} br_blast_def;

typedef struct br_launch {
    double delay; // s, until the shock front arrives
    br_vec velocity, spin;
} br_launch;

typedef struct br_blast {
    br_launch *launches; // One for each piece.
    br_vec origin;
} br_blast;

br_blast br_blast_plan(br_arena *arena, const br_smash_stage *stage, const br_blast_def *def);

#endif
