#include "scene.h"

#include "report.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SCENE_VERSION = 1, LARGEST_FILE = 1 << 20 };
static const char FORMAT[] = "brunt-scene", BUILT_IN[] = "builtin:", BOM[] = "\xef\xbb\xbf";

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
        refuse(error, BRUNT_ERROR_LIMIT, "\"%s\" is over 1 MB, so it is not a scene. Name the scene.json of a smash.",
               path);
    else
        value = parse_json(path, text, size, error);
    if (file)
        (void)fclose(file);
    free(text);
    return value;
}

static void key_of(const char *name, char key[OPTION_TEXT_SIZE]) {
    format_text(key, OPTION_TEXT_SIZE, "%s", name);
    for (char *dash = key; (dash = strchr(dash, '-'));)
        *dash = '_';
}

static bool unknown_key(const char *key, brunt_error *error) {
    suggestion meant = {key, strlen(key)};
    offer(&meant, "model");
    for (const option *o = OPTIONS; o->name; o++)
        if (o->in_scene)
            offer(&meant, o->name);
    if (!meant.best)
        return refuse(error, BRUNT_ERROR_FORMAT, "a smash has no key \"%s\". Remove it.", key);
    char right[OPTION_TEXT_SIZE];
    key_of(meant.best, right);
    return refuse(error, BRUNT_ERROR_FORMAT, "a smash has no key \"%s\". Did you mean \"%s\"?", key, right);
}

// Values go through the command line's parser, so that both accept and refuse the same. null keeps the default.
static bool read_setting(const char *key, json_object *value, settings *s, brunt_error *error) {
    const option *o = find_option(key, strlen(key));
    if (!o || !o->in_scene)
        return unknown_key(key, error);
    if (!value)
        return true;
    char list[4 * OPTION_TEXT_SIZE];
    const char *text = json_object_get_string(value);
    if (json_object_is_type(value, json_type_array) && format_text(list, sizeof list, "%s", text + 1)) {
        list[strlen(list) - 1] = '\0';
        text = list;
    }
    return set_option(s, o, text, error) || refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" %s", key, error->message);
}

static bool locate_model(const char *scene_path, json_object *value, char model[PATH_MAX], brunt_error *error) {
    const char *name = json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
    const char *slash = strrchr(scene_path, '/');
    bool relative = *name != '/' && strncmp(name, BUILT_IN, strlen(BUILT_IN)) != 0;
    int folder_length = relative && slash ? (int)(slash + 1 - scene_path) : 0;
    return (*name && format_text(model, PATH_MAX, "%.*s%s", folder_length, scene_path, name)) ||
           refuse(error, BRUNT_ERROR_FORMAT,
                  "\"smash\" needs a \"model\": a path from the scene's folder, or a built-in name.");
}

static bool check_frame(json_object *scene, brunt_error *error) {
    const char *format = json_object_get_string(json_object_object_get(scene, "format"));
    if (!format || strcmp(format, FORMAT) != 0)
        return refuse(error, BRUNT_ERROR_FORMAT, "it lacks \"format\": \"%s\". Start from the scene.json of a smash.",
                      FORMAT);
    if (json_object_get_double(json_object_object_get(scene, "version")) != SCENE_VERSION)
        return refuse(error, BRUNT_ERROR_FORMAT,
                      "its \"version\" is not %d, the one that this Brunt reads. Fix it, or update Brunt.",
                      SCENE_VERSION);
    if (!json_object_is_type(json_object_object_get(scene, "smash"), json_type_object))
        return refuse(error, BRUNT_ERROR_FORMAT, "it has no \"smash\" object. Start from the scene.json of a smash.");
    for (struct lh_entry *entry = lh_table_head(json_object_get_object(scene)); entry; entry = lh_entry_next(entry)) {
        const char *key = lh_entry_k(entry);
        if (strcmp(key, "format") != 0 && strcmp(key, "version") != 0 && strcmp(key, "smash") != 0)
            return refuse(error, BRUNT_ERROR_FORMAT, "a scene has no key \"%s\". Settings go inside \"smash\".", key);
    }
    return true;
}

static bool read_smash(const char *path, json_object *smash, settings *s, char model[PATH_MAX], brunt_error *error) {
    for (struct lh_entry *entry = lh_table_head(json_object_get_object(smash)); entry; entry = lh_entry_next(entry))
        if (strcmp(lh_entry_k(entry), "model") != 0 && !read_setting(lh_entry_k(entry), lh_entry_v(entry), s, error))
            return false;
    return locate_model(path, json_object_object_get(smash, "model"), model, error);
}

bool read_scene(const char *path, settings *s, char model[PATH_MAX], brunt_error *error) {
    json_object *scene = read_json(path, error);
    if (!scene)
        return false;
    bool read = check_frame(scene, error) && read_smash(path, json_object_object_get(scene, "smash"), s, model, error);
    json_object_put(scene);
    return read || refuse(error, error->code, "In \"%s\", %s", path, error->message);
}

// Relative wherever the two share a folder, so that a project can be moved whole.
static json_object *path_from(const char *folder, const char *model) {
    char from[PATH_MAX], to[PATH_MAX], path[4 * PATH_MAX] = "";
    if (strncmp(model, BUILT_IN, strlen(BUILT_IN)) == 0 || !realpath(folder, from) || !realpath(model, to))
        return json_text(model);
    size_t shared = 0, length = 0;
    for (size_t i = 0; to[i] && (i == 0 || from[i - 1] == to[i - 1]); i++)
        if (to[i] == '/' && (from[i] == '/' || !from[i]))
            shared = i;
    if (!shared)
        return json_text(to);
    for (const char *c = from + shared; *c; c++)
        if (*c == '/' && format_text(path + length, sizeof path - length, "../"))
            length += strlen("../");
    format_text(path + length, sizeof path - length, "%s", to + shared + 1);
    return json_text(path);
}

static json_object *value_of(const settings *s, const option *o) {
    char text[OPTION_TEXT_SIZE];
    format_option(s, o, text);
    if (o->kind == OPTION_POINT || o->kind == OPTION_COLOR)
        return *text ? json_point(((const triple *)(const void *)((const char *)s + o->offset))->value) : NULL;
    return o->kind == OPTION_CHOICE || strcmp(text, "auto") == 0 ? json_text(text) : json_tokener_parse(text);
}

json_object *make_scene(const settings *s, const char *folder) {
    json_object *scene = json_object_new_object();
    put_text(scene, "format", FORMAT);
    put_count(scene, "version", SCENE_VERSION);
    json_object *smash = put(scene, "smash", json_object_new_object());
    put(smash, "model", path_from(folder, s->input));
    for (const option *o = OPTIONS; o->name; o++) {
        char key[OPTION_TEXT_SIZE];
        key_of(o->name, key);
        if (o->in_scene)
            put(smash, key, value_of(s, o));
    }
    return scene;
}
