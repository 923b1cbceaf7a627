// The models and the interior material that Brunt generates.
#ifndef BR_BUILTIN_H
#define BR_BUILTIN_H

#include "import/importer.h"

#define BR_BUILTIN_PREFIX "builtin:"

// Fills the importer's mesh, parts and materials with the model that its path names.
void br_make_builtin(br_importer *importer);

// Broken concrete, whose mean is the linear `color`.
brunt_material br_interior_material(br_arena *arena, const float color[3]);

#endif
