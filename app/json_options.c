#include "json_options.h"

#include "text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };
static const char BOM[] = "\xef\xbb\xbf";

static json_object *parse_json(const char *path, const char *text, size_t size, brunt_error *error) {
    if (memchr(text, '\0', size)) {
        refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" is binary or UTF-16, not JSON. Save it as UTF-8.", path);
        return NULL;
    }
    text += strncmp(text, BOM, strlen(BOM)) == 0 ? strlen(BOM) : 0;
    json_tokener *tokener = json_tokener_new();
    json_object *value = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    size_t end = json_tokener_get_parse_end(tokener), line = 1;
    if (!value || end < strlen(text)) {
        for (size_t i = 0; i < end && text[i]; i++)
            line += text[i] == '\n';
        refuse(error, BRUNT_ERROR_FORMAT,
               "\"%s\", line %zu, is not valid JSON: %s. Check the commas, quotes and brackets there.", path, line,
               value ? "text after the end" : json_tokener_error_desc(json_tokener_get_error(tokener)));
        json_object_put(value);
        value = NULL;
    }
    json_tokener_free(tokener);
    return value;
}

json_object *read_json(const char *path, brunt_error *error) {
    char *text = calloc(LARGEST_FILE + 1, 1);
    FILE *file = text ? fopen(path, "rb") : NULL;
    size_t size = file ? fread(text, 1, LARGEST_FILE, file) : 0;
    json_object *value = NULL;
    if (!file || ferror(file))
        refuse(error, BRUNT_ERROR_FILE, "Cannot read \"%s\": %s. Check the path.", path, strerror(errno));
    else if (size == LARGEST_FILE)
        refuse(error, BRUNT_ERROR_LIMIT, "\"%s\" is over 1 MB, so it is not a scene or a recipe. Check the path.",
               path);
    else
        value = parse_json(path, text, size, error);
    if (file)
        (void)fclose(file);
    free(text);
    return value;
}

void key_of(const char *name, char key[OPTION_TEXT_SIZE]) {
    format_text(key, OPTION_TEXT_SIZE, "%s", name);
    for (char *dash = key; (dash = strchr(dash, '-'));)
        *dash = '_';
}

bool check_json_frame(json_object *file, const char *format, int version, const char *body, json_type type,
                      brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_FORMAT;
    const char *given = json_object_get_string(json_object_object_get(file, "format"));
    if (!given || strcmp(given, format) != 0)
        return refuse(error, bad, "it lacks \"format\": \"%s\". Add that, and \"version\": %d, if it is one.", format,
                      version);
    if (json_object_get_double(json_object_object_get(file, "version")) != version)
        return refuse(error, bad, "its \"version\" is not %d, the one that this Brunt reads. Fix it, or update Brunt.",
                      version);
    if (!json_object_is_type(json_object_object_get(file, body), type))
        return refuse(error, bad, "it has no \"%s\" %s. Add one.", body, json_type_to_name(type));
    for (struct lh_entry *entry = lh_table_head(json_object_get_object(file)); entry; entry = lh_entry_next(entry)) {
        const char *key = lh_entry_k(entry);
        if (strcmp(key, "format") != 0 && strcmp(key, "version") != 0 && strcmp(key, body) != 0)
            return refuse(error, bad, "there is no key \"%s\" at the top. Settings go inside \"%s\".", key, body);
    }
    return true;
}

static bool is_in_scope(const option *o, const json_scope *scope) {
    return scope->step ? o->steps & scope->step : o->in_scene != NEVER;
}

static bool unknown_key(const char *key, const json_scope *scope, brunt_error *error) {
    suggestion meant = {key, strlen(key)};
    offer(&meant, scope->own_key);
    for (const option *o = OPTIONS; o->name; o++)
        if (is_in_scope(o, scope))
            offer(&meant, o->name);
    const option *elsewhere = find_option(key, strlen(key));
    if (!meant.best || elsewhere)
        return refuse(error, BRUNT_ERROR_FORMAT, "%s has no key \"%s\". %s", scope->name, key,
                      !elsewhere         ? "Remove it."
                      : elsewhere->steps ? "It belongs to another kind of step."
                                         : "Give it on the command line.");
    char right[OPTION_TEXT_SIZE];
    key_of(meant.best, right);
    return refuse(error, BRUNT_ERROR_FORMAT, "%s has no key \"%s\". Did you mean \"%s\"?", scope->name, key, right);
}

static const char *keep_text(const json_scope *scope, const char *text) {
    json_object *kept = json_object_new_string(text);
    return kept && json_object_array_add(scope->texts, kept) == 0 ? json_object_get_string(kept) : NULL;
}

const char *locate_path(const json_scope *scope, const char *name) {
    const char *slash = strrchr(scope->path, '/');
    int folder_length = *name && *name != '/' && !is_built_in(name) && slash ? (int)(slash + 1 - scope->path) : 0;
    char path[PATH_MAX];
    return keep_text(scope, format_text(path, sizeof path, "%.*s%s", folder_length, scope->path, name) ? path : name);
}

// The items of arrays at any depth, each with a comma before it.
static void print_items(FILE *out, json_object *value) {
    if (!json_object_is_type(value, json_type_array))
        (void)fprintf(out, ",%s", value ? json_object_get_string(value) : "null");
    else
        for (size_t i = 0; i < json_object_array_length(value); i++)
            print_items(out, json_object_array_get_idx(value, i));
}

static const char *text_of(const json_scope *scope, json_object *value) {
    char *items = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&items, &size);
    if (out)
        print_items(out, value);
    const char *text = out && fclose(out) == 0 ? keep_text(scope, items + (size > 0)) : NULL;
    free(items);
    return text;
}

bool read_json_options(json_object *object, const json_scope *scope, settings *s, brunt_error *error) {
    for (struct lh_entry *entry = lh_table_head(json_object_get_object(object)); entry; entry = lh_entry_next(entry)) {
        const char *key = lh_entry_k(entry);
        const option *o = find_option(key, strlen(key));
        if (strcmp(key, scope->own_key) == 0)
            continue;
        if (!o || !is_in_scope(o, scope))
            return unknown_key(key, scope, error);
        if (!lh_entry_v(entry))
            continue;
        const char *text = text_of(scope, lh_entry_v(entry));
        text = text && o->kind == OPTION_PATH ? locate_path(scope, text) : text;
        if (!text)
            return refuse(error, BRUNT_ERROR_MEMORY, "there is not enough memory to read it.");
        if (!set_option(s, o, text, error))
            return refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" %s", key, error->message);
    }
    return true;
}
