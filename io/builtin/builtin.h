// The models that Brunt generates.
#ifndef BR_BUILTIN_H
#define BR_BUILTIN_H

#include "import/importer.h"

#define BR_BUILTIN_PREFIX "builtin:"

// Fills the importer's mesh, parts and materials with the model that its path names.
void br_make_builtin(br_importer *importer);

#endif
