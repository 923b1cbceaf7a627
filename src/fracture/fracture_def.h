#ifndef BR_FRACTURE_DEF_H
#define BR_FRACTURE_DEF_H

#include "brunt/fracture.h"

// Reads and checks the caller's def, which may be NULL. Afterwards def->repair points to `repair`.
bool br_read_fracture_def(brunt_fracture_def *def, brunt_repair_def *repair, const brunt_fracture_def *given,
                          brunt_error *error);

#endif
