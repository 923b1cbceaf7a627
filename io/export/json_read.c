#include "export/json_read.h"

#include "import/text.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

br_bytes br_load_file(br_arena *arena, const char *path) {
    br_bytes bytes;
    brunt_error error;
    if (!br_read_file(arena, path, &bytes, &error))
        br_fail(arena, error.code, "%s", error.message);
    return bytes;
}

// Other text is left as it is, since it may be a chunk in the middle of a file.
static br_bytes without_byte_order_mark(br_arena *arena, br_bytes text) {
    if (text.size >= 3 && memcmp(text.at, "\xef\xbb\xbf", 3) == 0)
        return (br_bytes){text.at + 3, text.size - 3};
    bool is_utf16 = text.size >= 2 && (memcmp(text.at, "\xff\xfe", 2) == 0 || memcmp(text.at, "\xfe\xff", 2) == 0);
    return is_utf16 ? br_plain_text(arena, text) : text;
}

void br_json_parse(br_json_file *file, br_bytes text) {
    text = without_byte_order_mark(file->arena, text);
    if (text.size > INT_MAX)
        br_fail(file->arena, BRUNT_ERROR_LIMIT, "\"%s\" is over 2 GB, which no VAT needs. Export it again.",
                file->path);
    json_tokener *tokener = json_tokener_new();
    if (!tokener)
        br_fail(file->arena, BRUNT_ERROR_MEMORY, "Out of memory while reading \"%s\".", file->path);
    file->root = json_tokener_parse_ex(tokener, (const char *)text.at, (int)text.size);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener), line = 1;
    json_tokener_free(tokener);
    if (cause == json_tokener_success && end == text.size)
        return;
    for (size_t i = 0; i < end && i < text.size; i++)
        line += text.at[i] == '\n';
    const char *reason = cause == json_tokener_success    ? "there is text after the end"
                         : cause == json_tokener_continue ? "it ends too soon"
                                                          : json_tokener_error_desc(cause);
    br_fail(file->arena, BRUNT_ERROR_FORMAT, "\"%s\" is not valid JSON at line %zu: %s. Mend it, or export it again.",
            file->path, line, reason);
}

void br_json_reject(const br_json_file *file, const char *name, json_object *value, const char *wanted) {
    const char *place = file->item ? br_format(file->arena, " of %s %u", file->item, file->item_index) : "";
    const char *found = value ? json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN) : NULL;
    br_fail(file->arena, BRUNT_ERROR_FORMAT, "In \"%s\", \"%s\"%s is %.40s. It must be %s.", file->path, name, place,
            found ? found : "missing", wanted);
}

json_object *br_json_find(json_object *object, const char *key) {
    json_object *value = NULL;
    return json_object_object_get_ex(object, key, &value) ? value : NULL;
}

json_object *br_json_array(const br_json_file *file, json_object *object, const char *key, size_t fewest) {
    json_object *value = br_json_find(object, key);
    if (!json_object_is_type(value, json_type_array) || json_object_array_length(value) < fewest)
        br_json_reject(file, key, value, fewest ? "a list that is not empty" : "a list");
    return value;
}

// NaN for anything that is not a number.
static double number_of(json_object *value) {
    bool numeric = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return numeric ? json_object_get_double(value) : NAN;
}

uint32_t br_json_as_count(const br_json_file *file, json_object *value, const char *name, uint32_t low, uint32_t high) {
    double number = number_of(value);
    if (!(number >= low && number <= high) || number != floor(number))
        br_json_reject(file, name, value,
                       low == high ? br_format(file->arena, "%u", low)
                                   : br_format(file->arena, "a whole number from %u to %u", low, high));
    return (uint32_t)number;
}

uint32_t br_json_count(const br_json_file *file, json_object *object, const char *key, uint32_t low, uint32_t high) {
    return br_json_as_count(file, br_json_find(object, key), key, low, high);
}

float br_json_float(const br_json_file *file, json_object *object, const char *key) {
    json_object *value = br_json_find(object, key);
    if (!(fabs(number_of(value)) <= FLT_MAX))
        br_json_reject(file, key, value, "a number");
    return (float)number_of(value);
}

brunt_vec3 br_json_vec3(const br_json_file *file, json_object *object, const char *key) {
    json_object *value = br_json_find(object, key);
    bool triple = json_object_is_type(value, json_type_array) && json_object_array_length(value) == 3;
    double v[3];
    for (size_t i = 0; i < 3; i++) {
        v[i] = triple ? number_of(json_object_array_get_idx(value, i)) : NAN;
        if (!(fabs(v[i]) <= FLT_MAX))
            br_json_reject(file, key, value, "a list of three numbers");
    }
    return (brunt_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

bool br_json_flag(const br_json_file *file, json_object *object, const char *key) {
    json_object *value = br_json_find(object, key);
    if (!json_object_is_type(value, json_type_boolean) && number_of(value) != 0 && number_of(value) != 1)
        br_json_reject(file, key, value, "true or false");
    return json_object_get_boolean(value);
}

bool br_json_is_text(json_object *value, const char *text) {
    return json_object_is_type(value, json_type_string) && strcmp(json_object_get_string(value), text) == 0;
}
