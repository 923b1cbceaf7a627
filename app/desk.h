// Files as the program sees them: an edit that has not been saved yet stands in for what is on disk.
#ifndef APP_DESK_H
#define APP_DESK_H

#include "text.h"

// It copies both. With no text, what is on disk shows again.
bool put_on_desk(const char *path, const char *text, brunt_error *error);
// NULL if the file has no such edit.
const char *text_on_desk(const char *path);
// The files that have one. NULL for an index that is out of range.
const char *path_on_desk(uint32_t index);

// It changes with any edit or save, whether an editor writes in place or renames a new file over the old.
uint64_t stamp_of(const char *path);

#endif
