// Reading what an export wrote, with none of the library's own reading code.
#ifndef TEST_EXPORT_FILES_H
#define TEST_EXPORT_FILES_H

#include "brunt/export.h"

#include <json.h>

// The bytes end in an extra zero. Free them with free.
char *load_file(const char *path, size_t *size);
bool file_exists(const char *path);
void assert_same_file(const char *a, const char *b);

// One plain material. Cut faces take the index after it.
const brunt_model *plain_model(void);

// The value at a JSON pointer such as "/nodes/%u/name". The test fails if there is none.
json_object *json_at(json_object *root, const char *pointer, uint32_t index);

static inline double number_at(json_object *root, const char *pointer, uint32_t index) {
    return json_object_get_double(json_at(root, pointer, index));
}

static inline uint32_t count_at(json_object *root, const char *pointer, uint32_t index) {
    return (uint32_t)json_object_get_int(json_at(root, pointer, index));
}

static inline uint32_t length_at(json_object *root, const char *pointer, uint32_t index) {
    return (uint32_t)json_object_array_length(json_at(root, pointer, index));
}

static inline const char *text_at(json_object *root, const char *pointer, uint32_t index) {
    return json_object_get_string(json_at(root, pointer, index));
}

typedef struct glb {
    char *bytes;
    const uint8_t *binary;
    json_object *json;
} glb;

glb glb_open(const char *path);
void glb_close(glb *file);
const uint8_t *glb_view(const glb *file, uint32_t view);
// An accessor of floats.
brunt_stream glb_stream(const glb *file, uint32_t accessor);

#endif
