#include "smash_scene.h"

#include "json_options.h"
#include "report.h"
#include "staging.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *scene_in(const char *path, pool *p, brunt_error *error) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISDIR(about.st_mode))
        return path;
    file_path inner = join_path(path, "scene.json");
    if (stat(inner.text, &about) == 0)
        return pool_text(p, inner.text, error);
    refuse(error, BRUNT_ERROR_FILE, "The folder \"%s\" has no scene.json. Name a scene's file.", path);
    return NULL;
}

bool read_smash_scene(const node *file, settings *s, pool *p, brunt_error *error) {
    const node *smash = body_of(file, SCENE_FORMAT, SCENE_VERSION, "smash", NODE_OBJECT, error),
               *model = member(smash, "model");
    if (!smash || !read_json_options(smash, &(json_scope){"", "a smash", "model", 0, COMMAND_SMASH, p}, s, error))
        return false;
    if (!model || model->kind != NODE_TEXT || !*model->text)
        return mistake(smash, error,
                       "\"smash\" needs a \"model\": a path from the scene's folder, or a built-in name.");
    return (s->input = locate_path(model, p, error));
}

json_object *path_from(const char *folder, const char *model) {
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
    put_text(scene, "format", SCENE_FORMAT);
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
