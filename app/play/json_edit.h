// Changes one value in the text of a JSON file, and leaves its comments and its layout as they are.
#ifndef APP_JSON_EDIT_H
#define APP_JSON_EDIT_H

#include "json_tree.h"

// Each returns the whole new text, or NULL. The node is of `text`, and `value` is JSON.
const char *replace_node(const char *text, const node *old, const char *value, pool *p, brunt_error *error);
// With a name that is NULL, it adds to a list.
const char *set_member(const char *text, const node *holder, const char *name, const char *value, pool *p,
                       brunt_error *error);

// Sets a key of the object that begins at a place in a file, or of its member `inner`, which is made if need be. The
// result is left on the desk. A `begin` of 0 is the top level.
bool edit_file(const char *path, uint32_t begin, const char *inner, const char *name, const char *value,
               brunt_error *error);

// As a JSON string. NULL on failure.
const char *quoted(const char *text, pool *p, brunt_error *error);

#endif
