// scene.json: the settings of a smash, written so that `brunt run` repeats it. docs/command-line.md has the format.
#ifndef APP_SMASH_SCENE_H
#define APP_SMASH_SCENE_H

#include "json_tree.h"
#include "settings.h"

#include <json.h>
#include <limits.h>

#define SCENE_FORMAT "brunt-scene"
enum { SCENE_VERSION = 1 };

// The path itself, or if it is a folder, its scene.json. NULL on failure.
const char *scene_in(const char *path, pool *p, brunt_error *error);

// Lays the scene's settings over `s`, with its model as the input.
bool read_smash_scene(const node *file, settings *s, pool *p, brunt_error *error);

// `folder` is where the scene will be saved, and exists.
json_object *make_scene(const settings *s, const char *folder);

// Relative wherever the two share a folder, so that a project can be moved whole.
json_object *path_from(const char *folder, const char *model);

#endif
