// A command's outputs are made in a hidden folder and moved into place together, so that a failure or an interruption
// leaves the earlier ones as they were.
#ifndef APP_STAGING_H
#define APP_STAGING_H

#include "brunt/base.h"

#include <limits.h>

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

// Empty if the result would be too long, which any use then reports.
file_path join_path(const char *folder, const char *name);
file_path folder_of(const char *path);

// An error if writing `output` would replace `input`, which may be NULL.
bool spares_input(const char *output, const char *input, brunt_error *error);

typedef struct staging {
    const char *destination;
    file_path folder; // Empty until it exists.
    bool made_destination;
} staging;

bool begin_staging(staging *stage, const char *destination, brunt_error *error);

// Moves the named files or subfolders' files, of a list that ends with NULL. Names that were not staged are passed
// over. None is moved if any would replace an input.
bool publish(staging *stage, const char *const *names, brunt_error *error);

// Removes the hidden folder.
void drop_staged(staging *stage);
// Likewise, and the destination too if this made it and it is empty. Safe on all zero.
void end_staging(staging *stage);

#endif
