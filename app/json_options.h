// Settings from JSON files. Values go through the command line's parser, so that both accept and refuse the same.
#ifndef APP_JSON_OPTIONS_H
#define APP_JSON_OPTIONS_H

#include "json_tree.h"
#include "settings.h"

// Checks a file's "format" and "version", and that its only other key is `body`, which it returns. NULL on failure.
const node *body_of(const node *file, const char *format, int version, const char *body, node_kind kind,
                    brunt_error *error);

typedef struct json_scope {
    const char *where;   // For messages, such as "step 2: ", or "".
    const char *name;    // Likewise, such as "a smash".
    const char *own_key; // The one key that is no option.
    unsigned step;       // The options that it takes: a step's, or with 0 those of `command` that a scene records.
    unsigned command;
    pool *pool; // Keeps the text that settings come to point to.
} json_scope;

bool is_in_scope(const option *o, const json_scope *scope);

// null leaves a setting as it is.
bool read_json_options(const node *object, const json_scope *scope, settings *s, brunt_error *error);

// A value's text, or the items of lists at any depth with commas between them. NULL on failure.
const char *flat_text(const node *value, pool *p, brunt_error *error);

// An option's name as a key.
void key_of(const char *name, char key[OPTION_TEXT_SIZE]);

#endif
