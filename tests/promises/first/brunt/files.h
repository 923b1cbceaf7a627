/// Writing files so that each appears whole or not at all. Link brunt::io.
///
/// Any number of threads may call these, each for a path of its own.
#ifndef BRUNT_FILES_H
#define BRUNT_FILES_H

#include "base.h"

/// Writes beside `path` under a temporary name, then renames. On failure an earlier file at `path` is untouched.
BRUNT_API bool brunt_write_file(const char *path, const void *bytes, size_t size, brunt_error *error);

/// Makes a folder and any of its parents that are missing.
BRUNT_API bool brunt_make_folder(const char *path, brunt_error *error);

#endif
