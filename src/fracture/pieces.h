// The finished pieces and bonds, in the form that the caller gets.
#ifndef BR_PIECES_H
#define BR_PIECES_H

#include "fracture/fragments.h"

// Both allocate their results from `keep`.
brunt_piece *br_build_pieces(br_job *job, br_arena *keep, const br_cut *cut, const br_fragments *fragments,
                             const br_grouping *grouping, const brunt_fracture_def *def);

brunt_bond *br_build_bonds(br_arena *keep, const br_cut *cut, const br_fragments *fragments,
                           const br_grouping *grouping, brunt_piece *pieces, uint32_t *bond_count);

#endif
