#include "json_options.h"

#include <stdlib.h>
#include <string.h>

void key_of(const char *name, char key[OPTION_TEXT_SIZE]) {
    format_text(key, OPTION_TEXT_SIZE, "%s", name);
    for (char *dash = key; (dash = strchr(dash, '-'));)
        *dash = '_';
}

const node *body_of(const node *file, const char *format, int version, const char *body, node_kind kind,
                    brunt_error *error) {
    const node *found = member(file, body);
    bool well = check_format(file, format, version, error) &&
                ((found && found->kind == kind) || mistake(found ? found : file, error, "it has no \"%s\" %s. Add one.",
                                                           body, kind == NODE_LIST ? "list" : "object"));
    for (const node *n = file->first; well && n; n = n->next)
        if (n != found && strcmp(n->key, "format") != 0 && strcmp(n->key, "version") != 0 &&
            strcmp(n->key, "$schema") != 0)
            well = mistake(n, error, "there is no key \"%s\" at the top. Settings go inside \"%s\".", n->key, body);
    return well ? found : NULL;
}

bool is_in_scope(const option *o, const json_scope *scope) {
    return scope->step ? o->steps & scope->step : o->in_scene != NEVER && o->commands & scope->command;
}

static bool unknown_key(const node *n, const json_scope *scope, brunt_error *error) {
    suggestion meant = {n->key, strlen(n->key)};
    offer(&meant, scope->own_key);
    for (const option *o = OPTIONS; o->name; o++)
        if (is_in_scope(o, scope))
            offer(&meant, o->name);
    const option *elsewhere = find_option(n->key, strlen(n->key));
    if (!meant.best || elsewhere)
        return mistake(n, error, "%s%s has no key \"%s\". %s", scope->where, scope->name, n->key,
                       !elsewhere || elsewhere->commands == COMMAND_SMASH ? "Remove it."
                       : elsewhere->steps                                 ? "It belongs to another kind of step."
                                                                          : "Give it on the command line.");
    char right[OPTION_TEXT_SIZE];
    key_of(meant.best, right);
    return mistake(n, error, "%s%s has no key \"%s\". Did you mean \"%s\"?", scope->where, scope->name, n->key, right);
}

// Each item has a comma before it.
static void print_items(FILE *out, const node *value) {
    if (value->kind != NODE_LIST)
        (void)fprintf(out, ",%s", value->text);
    else
        for (const node *item = value->first; item; item = item->next)
            print_items(out, item);
}

const char *flat_text(const node *value, pool *p, brunt_error *error) {
    char *items = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&items, &size);
    if (out)
        print_items(out, value);
    refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    const char *text = out && fclose(out) == 0 ? pool_text(p, items + (size > 0), error) : NULL;
    free(items);
    return text;
}

bool read_json_options(const node *object, const json_scope *scope, settings *s, brunt_error *error) {
    for (const node *n = object->first; n; n = n->next) {
        const option *o = find_option(n->key, strlen(n->key));
        if (strcmp(n->key, scope->own_key) == 0)
            continue;
        if (!o || !is_in_scope(o, scope))
            return unknown_key(n, scope, error);
        if (n->kind == NODE_NULL)
            continue;
        const char *text =
            o->kind == OPTION_PATH ? locate_path(n, scope->pool, error) : flat_text(n, scope->pool, error);
        if (!text)
            return false;
        if (!set_option(s, o, text, error))
            return mistake(n, error, "%s\"%s\" %s", scope->where, n->key, error->message);
    }
    return true;
}
