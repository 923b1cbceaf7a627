// Checked reading of a json-c tree. Anything missing or of the wrong kind fails the arena, with a message that names
// the file, the place and the value.
#ifndef BR_JSON_READ_H
#define BR_JSON_READ_H

#include "files.h"

#include <json.h>

typedef struct br_json_file {
    br_arena *arena;
    const char *path;
    json_object *root; // The owner passes this to json_object_put, whether or not reading failed.
    const char *item;  // With `item_index`, the list entry that messages name. NULL for none.
    uint32_t item_index;
} br_json_file;

// Fails the arena if the file cannot be read.
br_bytes br_load_file(br_arena *arena, const char *path);

// Takes UTF-8, with or without a byte order mark, and UTF-16 with one.
void br_json_parse(br_json_file *file, br_bytes text);

_Noreturn void br_json_reject(const br_json_file *file, const char *name, json_object *value, const char *wanted);

// NULL where `object` is no object or lacks the key.
json_object *br_json_find(json_object *object, const char *key);

// An array of at least `fewest` items.
json_object *br_json_array(const br_json_file *file, json_object *object, const char *key, size_t fewest);

uint32_t br_json_as_count(const br_json_file *file, json_object *value, const char *name, uint32_t low, uint32_t high);
uint32_t br_json_count(const br_json_file *file, json_object *object, const char *key, uint32_t low, uint32_t high);
float br_json_float(const br_json_file *file, json_object *object, const char *key);
brunt_vec3 br_json_vec3(const br_json_file *file, json_object *object, const char *key);
// true, false, 1 or 0.
bool br_json_flag(const br_json_file *file, json_object *object, const char *key);

bool br_json_is_text(json_object *value, const char *text);

#endif
