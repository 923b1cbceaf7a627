// Building and writing the JSON that the commands report in.
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include "json_tree.h"

#include <json.h>

// Bytes that are not UTF-8, as a path may have, become "?".
json_object *json_text(const char *text);
json_object *json_float(float value);
json_object *json_point(brunt_vec3 point);
// One of some words with "|" between them.
json_object *json_word(const char *words, uint32_t index);

// Takes over `value`, and returns it.
json_object *put(json_object *object, const char *key, json_object *value);
void put_text(json_object *object, const char *key, const char *text);
void put_count(json_object *object, const char *key, uint64_t count);
void put_float(json_object *object, const char *key, float value);
void put_milliseconds(json_object *object, const char *key, double milliseconds);

// The keys that every simulation has, but for its events.
void report_steps(json_object *report, uint64_t state_hash, uint32_t steps, double total_ms, double longest_ms);

// Valid until the object changes.
const char *json_as_text(json_object *object);
// The same, with a line break at its end. NULL on failure.
const char *json_as_file(json_object *object, pool *p, brunt_error *error);
// An object with a line for each key, and for each item of its lists of objects or text. NULL on failure.
const char *json_as_lines(json_object *object, pool *p, brunt_error *error);
bool write_json(json_object *object, const char *path, brunt_error *error);

#endif
