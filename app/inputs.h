// The files that a command has read, which no output may replace, and which a build system watches.
#ifndef APP_INPUTS_H
#define APP_INPUTS_H

#include "brunt/base.h"

// Nothing is noted before this.
void start_noting_inputs(void);

void note_input(const char *path);

// An error if writing `output`, which may be NULL, would replace any of them, by whatever name or link.
bool spares_noted(const char *output, brunt_error *error);
// Removes what an earlier run left, unless it is one of them. Returns whether it did.
bool remove_output(const char *path);

// A rule in the syntax that Make and Ninja share.
bool write_depfile(const char *path, const char *target, brunt_error *error);

#endif
