// Volume, centre of mass and inertia.
#ifndef BR_MASS_H
#define BR_MASS_H

#include "brunt/fracture.h"

// Fills the piece's volume, mass, centre and inertia from its closed mesh and its bounds.
void br_weigh_piece(brunt_piece *piece, double density);

#endif
