// A rig's lattice is the sum of five sections, one for each face.
#ifndef BR_SECTIONS_H
#define BR_SECTIONS_H

#include "vehicle/crumple.h"

// Replaces what a section has added to the lattice with what these dents add. `columns` is its pose cache: four floats
// for each column of its zone, which start at 0.
void br_evaluate_section(const br_vehicle *v, brunt_face face, const brunt_dent *dents, float *columns, float *lattice);

#endif
