#include "report.h"

#include "text.h"

#include "brunt/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The length of the well-formed UTF-8 sequence at `text`, or 0.
static size_t sequence_length(const unsigned char *text) {
    if (*text < 0x80)
        return 1;
    size_t length = *text < 0xc2 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    bool overlong = length > 2 && ((*text == 0xe0 && text[1] < 0xa0) || (*text == 0xf0 && text[1] < 0x90));
    bool no_character = length > 2 && ((*text == 0xed && text[1] >= 0xa0) || (*text == 0xf4 && text[1] >= 0x90));
    return overlong || no_character ? 0 : length;
}

json_object *json_text(const char *text) {
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    for (unsigned char *c = (unsigned char *)copy; *c; c += sequence_length(c))
        if (!sequence_length(c))
            *c = '?';
    json_object *value = json_object_new_string(copy);
    free(copy);
    return value;
}

json_object *json_float(float value) {
    return isfinite(value) ? json_object_new_double_s(value, shortest(value).text) : NULL;
}

json_object *json_point(brunt_vec3 point) {
    json_object *array = json_object_new_array();
    json_object_array_add(array, json_float(point.x));
    json_object_array_add(array, json_float(point.y));
    json_object_array_add(array, json_float(point.z));
    return array;
}

json_object *json_word(const char *words, uint32_t index) {
    for (; index && strchr(words, '|'); index--)
        words = strchr(words, '|') + 1;
    return json_object_new_string_len(words, (int)strcspn(words, "|"));
}

json_object *put(json_object *object, const char *key, json_object *value) {
    json_object_object_add(object, key, value);
    return value;
}

void put_text(json_object *object, const char *key, const char *text) {
    put(object, key, json_text(text));
}

void put_count(json_object *object, const char *key, uint64_t count) {
    put(object, key, json_object_new_uint64(count));
}

void put_float(json_object *object, const char *key, float value) {
    put(object, key, json_float(value));
}

void put_milliseconds(json_object *object, const char *key, double milliseconds) {
    put_float(object, key, (float)(round(milliseconds * 1000) / 1000));
}

void report_steps(json_object *report, uint64_t state_hash, uint32_t steps, double total_ms, double longest_ms) {
    char hash[2 * sizeof state_hash + 1];
    format_text(hash, sizeof hash, "%016llx", (unsigned long long)state_hash);
    put_text(report, "state_hash", hash);
    put_count(report, "steps", steps);
    json_object *step_ms = put(report, "step_ms", json_object_new_object());
    put_milliseconds(step_ms, "mean", steps ? total_ms / steps : 0);
    put_milliseconds(step_ms, "max", longest_ms);
}

const char *json_as_text(json_object *object) {
    const char *text = json_object_to_json_string_ext(object, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                                  JSON_C_TO_STRING_NOSLASHESCAPE);
    return text ? text : "";
}

static void print_lines(FILE *out, json_object *value) {
    const int flags = JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    json_object *first = json_object_is_type(value, json_type_array) ? json_object_array_get_idx(value, 0) : NULL;
    if (!json_object_is_type(first, json_type_object) && !json_object_is_type(first, json_type_string)) {
        (void)fputs(json_object_to_json_string_ext(value, flags), out);
        return;
    }
    for (size_t i = 0; i < json_object_array_length(value); i++)
        (void)fprintf(out, "%c\n    %s", i ? ',' : '[',
                      json_object_to_json_string_ext(json_object_array_get_idx(value, i), flags));
    (void)fputs("\n  ]", out);
}

const char *json_as_lines(json_object *object, pool *p, brunt_error *error) {
    char *text = NULL, before = '{';
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    json_object_object_foreach(object, name, value) {
        if (out && fprintf(out, "%c\n  \"%s\": ", before, name) > 0)
            print_lines(out, value);
        before = ',';
    }
    bool is_whole = out && fputs("\n}\n", out) >= 0;
    is_whole = out && fclose(out) == 0 && is_whole;
    const char *kept = is_whole ? pool_text(p, text, error) : NULL;
    free(text);
    if (!kept)
        refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    return kept;
}

const char *json_as_file(json_object *object, pool *p, brunt_error *error) {
    const char *text = json_as_text(object);
    size_t length = strlen(text);
    if (!length) {
        refuse(error, BRUNT_ERROR_MEMORY, "Out of memory while writing JSON.");
        return NULL;
    }
    char *lines = pool_alloc(p, length + 2, 1, error);
    if (lines)
        format_text(lines, length + 2, "%s\n", text);
    return lines;
}

bool write_json(json_object *object, const char *path, brunt_error *error) {
    pool scratch = {0};
    const char *text = json_as_file(object, &scratch, error);
    bool written = text && brunt_write_file(path, text, strlen(text), error);
    pool_free(&scratch);
    return written;
}
