// The files that a command has read, for a build system to watch.
#ifndef APP_INPUTS_H
#define APP_INPUTS_H

#include "brunt/import.h"

// Nothing is noted before this.
void start_noting_inputs(void);

void note_input(const char *path);
// Every file in it, and in its subfolders.
void note_input_folder(const char *folder);

// brunt_model_load, which notes the model's buffers, materials and textures too.
brunt_model *load_noted_model(const char *path, const brunt_import_def *def, brunt_error *error);

// A rule in the syntax that Make and Ninja share.
bool write_depfile(const char *path, const char *target, brunt_error *error);

#endif
