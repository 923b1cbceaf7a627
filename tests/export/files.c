#include "export/files.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };

char *load_file(const char *path, size_t *size) {
    struct stat about;
    assert_true(stat(path, &about) == 0);
    *size = (size_t)about.st_size;
    char *bytes = calloc(*size + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_true(bytes && file);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    assert_int_equal(fclose(file), 0);
    return bytes;
}

bool file_exists(const char *path) {
    struct stat about;
    return stat(path, &about) == 0;
}

void assert_same_file(const char *a, const char *b) {
    size_t first_size, second_size;
    char *first = load_file(a, &first_size), *second = load_file(b, &second_size);
    assert_true(first_size == second_size && memcmp(first, second, first_size) == 0);
    free(first);
    free(second);
}

const brunt_model *plain_model(void) {
    static brunt_material material;
    static const brunt_material *const MATERIALS[] = {&material};
    static const brunt_model MODEL = {.materials = MATERIALS, .material_count = 1};
    material = brunt_material_default();
    return &MODEL;
}

json_object *json_at(json_object *root, const char *pointer, uint32_t index) {
    json_object *value = NULL;
    if (json_pointer_getf(root, &value, pointer, index) != 0)
        fail_msg("There is no %s, with %u", pointer, index);
    return value;
}

glb glb_open(const char *path) {
    size_t size;
    uint32_t json_size;
    glb file = {load_file(path, &size)};
    memcpy(&json_size, file.bytes + JSON_SIZE_AT, sizeof json_size);
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    file.json = json_tokener_parse_ex(tokener, file.bytes + JSON_AT, (int)json_size);
    json_tokener_free(tokener);
    assert_non_null(file.json);
    file.binary = (const uint8_t *)file.bytes + JSON_AT + json_size + CHUNK_HEADER;
    return file;
}

void glb_close(glb *file) {
    json_object_put(file->json);
    free(file->bytes);
}

const uint8_t *glb_view(const glb *file, uint32_t view) {
    return file->binary + count_at(file->json, "/bufferViews/%u/byteOffset", view);
}

brunt_stream glb_stream(const glb *file, uint32_t accessor) {
    uint32_t view = count_at(file->json, "/accessors/%u/bufferView", accessor);
    const void *start = glb_view(file, view) + count_at(file->json, "/accessors/%u/byteOffset", accessor);
    json_object *stride = json_object_object_get(json_at(file->json, "/bufferViews/%u", view), "byteStride");
    return (brunt_stream){start, (uint32_t)json_object_get_int(stride)};
}
