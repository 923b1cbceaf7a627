// scene.json: the settings of a smash, written so that `brunt run` repeats it. docs/command-line.md has the format.
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "settings.h"

#include <json.h>
#include <limits.h>

// Lays the scene's settings over `s`, with its model as the input. `texts` is as in json_scope.
bool read_scene(const char *path, settings *s, json_object *texts, brunt_error *error);

// `folder` is where the scene will be saved, and exists.
json_object *make_scene(const settings *s, const char *folder);

#endif
