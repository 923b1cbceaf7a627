// Merges neighbouring groups of pieces, small and well joined ones first, so that the weak places stay between groups.
#ifndef BR_COARSEN_H
#define BR_COARSEN_H

#include "base/array.h"
#include "base/sets.h"

typedef struct br_seam {
    uint32_t groups[2];
    double area;
} br_seam;

typedef struct br_coarsening {
    br_arena *arena;
    uint32_t *parents;
    double *volumes;         // By a group's root. The caller fills them.
    BR_ARRAY(br_seam) seams; // Likewise. A pair may come many times.
    uint32_t group_count;
    uint32_t *merged_in, rounds;
} br_coarsening;

br_coarsening br_coarsening_make(br_arena *arena, uint32_t count);

// One round, which leaves at least `fewest` groups. Returns whether it merged any.
bool br_coarsen(br_coarsening *c, uint32_t fewest);

#endif
