// The finished pieces and bonds, in the form that the caller gets.
#ifndef BR_PIECES_H
#define BR_PIECES_H

#include "fracture/fractured.h"
#include "fracture/fragments.h"

// Both allocate their results from `keep`.
brunt_piece *br_build_pieces(br_job *job, br_arena *keep, const br_cut *cut, const br_fragments *fragments,
                             const br_grouping *grouping, double density);

// Sets the model's bonds. `pieces` maps each owner in `contacts` to a piece or BRUNT_NONE; NULL if they are pieces.
void br_build_bonds(br_arena *keep, br_fractured *model, br_contacts contacts, const uint32_t *pieces, double grain);

#endif
