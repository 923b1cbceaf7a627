// Finding the files that a model names, after it has moved from the machine that made it.
#ifndef BR_IMPORT_FIND_H
#define BR_IMPORT_FIND_H

#include "import/importer.h"

// The path of the file that `name` means, or NULL. Backslashes and wrong case are forgiven. If the name as written
// leads nowhere from `folder`, its last part is tried there and in the usual texture folders.
const char *br_find_file(br_importer *importer, const char *folder, const char *name);

// Empty, or ending in a slash.
const char *br_folder_of(br_arena *arena, const char *path);

// What follows the last slash or backslash.
const char *br_file_name_of(const char *path);

// The path up to its extension.
const char *br_stem_of(br_arena *arena, const char *path);

#endif
