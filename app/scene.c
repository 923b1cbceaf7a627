#include "scene.h"

#include "json_options.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { SCENE_VERSION = 1 };
static const char FORMAT[] = "brunt-scene";

static bool read_smash(json_object *smash, const json_scope *scope, settings *s, brunt_error *error) {
    json_object *model = json_object_object_get(smash, "model");
    if (!read_json_options(smash, scope, s, error))
        return false;
    s->input = json_object_is_type(model, json_type_string) ? locate_path(scope, json_object_get_string(model)) : NULL;
    return (s->input && *s->input) ||
           refuse(error, BRUNT_ERROR_FORMAT,
                  "\"smash\" needs a \"model\": a path from the scene's folder, or a built-in name.");
}

bool read_scene(const char *path, settings *s, json_object *texts, brunt_error *error) {
    json_object *scene = read_json(path, error);
    if (!scene)
        return false;
    bool read =
        check_json_frame(scene, FORMAT, SCENE_VERSION, "smash", json_type_object, error) &&
        read_smash(json_object_object_get(scene, "smash"), &(json_scope){path, "a smash", "model", 0, texts}, s, error);
    json_object_put(scene);
    return read || refuse(error, error->code, "In \"%s\", %s", path, error->message);
}

// Relative wherever the two share a folder, so that a project can be moved whole.
static json_object *path_from(const char *folder, const char *model) {
    char from[PATH_MAX], to[PATH_MAX], path[4 * PATH_MAX] = "";
    if (is_built_in(model) || !realpath(folder, from) || !realpath(model, to))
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

static json_object *value_of(const settings *s, const option *o, const char *folder) {
    const void *field = (const char *)s + o->offset;
    if (o->kind == OPTION_PATH || o->kind == OPTION_TEXT)
        return o->kind == OPTION_PATH ? path_from(folder, *(const char *const *)field)
                                      : json_text(*(const char *const *)field);
    char text[OPTION_TEXT_SIZE];
    format_option(s, o, text);
    if (o->kind == OPTION_POINT || o->kind == OPTION_COLOR)
        return *text ? json_point(((const triple *)field)->value) : NULL;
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
        if (o->in_scene == ALWAYS || (o->in_scene == IF_GIVEN && s->given[o - OPTIONS]))
            put(smash, key, value_of(s, o, folder));
    }
    return scene;
}
