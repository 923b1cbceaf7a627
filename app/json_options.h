// Settings from JSON files. Values go through the command line's parser, so that both accept and refuse the same.
#ifndef APP_JSON_OPTIONS_H
#define APP_JSON_OPTIONS_H

#include "settings.h"

#include <json.h>

// Returns NULL on failure.
json_object *read_json(const char *path, brunt_error *error);

// Checks a file's "format" and "version", and that its only other key is `body`, of the given type.
bool check_json_frame(json_object *file, const char *format, int version, const char *body, json_type type,
                      brunt_error *error);

typedef struct json_scope {
    const char *path;    // Of the file. Paths within it start from its folder.
    const char *name;    // For messages, such as "a smash".
    const char *own_key; // The one key that is no option.
    unsigned step;       // The options that it takes. 0 for all that a scene records.
    json_object *texts;  // An array, which keeps the text that settings come to point to.
} json_scope;

// null leaves a setting as it is.
bool read_json_options(json_object *object, const json_scope *scope, settings *s, brunt_error *error);

// A path as the file means it. Built-in names stay as they are. NULL if memory runs out.
const char *locate_path(const json_scope *scope, const char *name);

// An option's name as a key.
void key_of(const char *name, char key[OPTION_TEXT_SIZE]);

#endif
