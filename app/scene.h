// scene.json: the settings of a smash, so that it can be edited and run again.
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "settings.h"

#include <json.h>
#include <limits.h>

// NULL, with an error that names the line, unless the file holds a JSON value. A BOM, comments and trailing commas
// pass.
json_object *read_json(const char *path, brunt_error *error);

// Lays the scene over `s`. `model` gets the model's path, as seen from the current folder.
bool read_scene(const char *path, settings *s, char model[PATH_MAX], brunt_error *error);

// The scene as it would be kept in `folder`, from which its model's path starts.
json_object *make_scene(const settings *s, const char *folder);

#endif
