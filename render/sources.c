// The text of the shaders: what is embedded, and what the host has put in its place.
#include "renderer.h"

#include <string.h>

const char *brunt_shader_name(uint32_t index) {
    const br_shader_file *file = br_shader_files;
    for (; file->name && index; index--)
        file++;
    return file->name;
}

static const br_shader_file *find_embedded(const char *name, size_t length) {
    for (const br_shader_file *file = br_shader_files; file->name; file++)
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0)
            return file;
    return NULL;
}

const char *br_shader_text(const br_programs *programs, const char *name, size_t length) {
    const br_shader_file *file = find_embedded(name, length);
    const char *own = file && programs ? programs->edits[file - br_shader_files] : NULL;
    return own ? own : file ? file->text : NULL;
}

bool brunt_renderer_set_shader(brunt_renderer *renderer, const char *name, const char *text, brunt_error *error) {
    const br_shader_file *file = name ? find_embedded(name, strlen(name)) : NULL;
    if (!br_check_renderer(renderer, error))
        return false;
    if (!file)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "There is no shader \"%.100s\". Use one of brunt_shader_name's.", name ? name : "");
    if (strcmp(text ? text : file->text, br_shader_text(&renderer->programs, name, strlen(name))) == 0)
        return br_render_succeed(error);
    char **edit = &renderer->programs.edits[file - br_shader_files], *old = *edit;
    char *copy = text ? br_render_alloc(&renderer->def.allocator, strlen(text) + 1, 1, error) : NULL;
    if (text && !copy)
        return false;
    *edit = copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
    bool well = br_context_enter(&renderer->context, error) &&
                br_context_leave(&renderer->context, br_relink_programs(&renderer->programs, error), error);
    *edit = well ? copy : old;
    br_render_free(&renderer->def.allocator, well ? old : copy);
    return well;
}
