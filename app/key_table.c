#include "key_table.h"

#include "json_options.h"
#include "lists.h"
#include "report.h"
#include "smash_scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *name_of_kind(const key_table *table, unsigned kind) {
    size_t bit = 0;
    while (!(kind >> bit & 1))
        bit++;
    return table->kind_names[bit];
}

bool read_fields(const key_table *table, session *s, const node *object, unsigned kind, void *target) {
    if (object->kind != NODE_OBJECT)
        return mistake(object, &s->error, "%s needs to be an object, in { }.", name_of_kind(table, kind));
    for (const node *n = object->first; n; n = n->next) {
        suggestion meant = {n->key, strlen(n->key)};
        const key *k = table->keys;
        for (; k->name && !(k->kinds & kind && strcmp(k->name, n->key) == 0); k++)
            offer(&meant, k->kinds & kind ? k->name : "");
        if (!k->name && meant.best && *meant.best)
            return mistake(n, &s->error, "%s has no key \"%s\". Did you mean \"%s\"?", name_of_kind(table, kind),
                           n->key, meant.best);
        if (!k->name)
            return mistake(n, &s->error, "%s has no key \"%s\". Remove it, or see %s.", name_of_kind(table, kind),
                           n->key, table->manual);
        if (n->kind != NODE_NULL && !read_key_value(n, k, (char *)target + k->offset, &s->memory, &s->error))
            return false;
    }
    return true;
}

bool needs_fields(const key_table *table, session *s, const node *object, unsigned kind, const char *const *names) {
    for (; *names; names++)
        if (!member(object, *names))
            return mistake(object, &s->error, "%s needs \"%s\".", name_of_kind(table, kind), *names);
    return true;
}

bool read_own_name(session *s, const node *object, char name[BRUNT_NAME_SIZE], bool is_taken) {
    const node *n = member(object, "name");
    if (is_taken)
        return mistake(n, &s->error, "\"%s\" is a name already. Choose another.", n->text);
    return (n->kind == NODE_TEXT && *n->text && format_text(name, BRUNT_NAME_SIZE, "%s", n->text)) ||
           mistake(n, &s->error, "\"name\" needs text of 1 to %u bytes, in quotes.", BRUNT_NAME_SIZE - 1);
}

// A file's frame is kept exactly, since all else is measured from it.
float rounded_field(const key *k, float value) {
    const double fine = 1e4, coarse_from = 100;
    double shown = value / units_of(k->quantity).bare_size;
    if (k->kinds == 1 && k->quantity == PLAIN)
        return value;
    return (float)((fabs(shown) < coarse_from ? round(shown * fine) / fine : round(shown)) + 0.0);
}

// One value stands alone. NULL for none.
static json_object *list_of(const key *k, const float *values, uint32_t count, uint32_t width) {
    json_object *list = count > 1 ? json_object_new_array() : NULL, *item = NULL;
    for (const float *v = values; v < values + (size_t)count * width; v += width) {
        item = width == 1
                   ? json_float(rounded_field(k, *v))
                   : json_point((brunt_vec3){rounded_field(k, v[0]), rounded_field(k, v[1]), rounded_field(k, v[2])});
        if (list)
            json_object_array_add(list, item);
    }
    return list ? list : item;
}

// NULL for what is zero, and may be left out.
static json_object *value_of(const key *k, const void *field, bool keep_zero) {
    const float *v = field;
    switch (k->kind) {
    case KEY_NUMBER:
        return keep_zero || *v != 0 ? json_float(rounded_field(k, *v)) : NULL;
    case KEY_VECTOR:
        return keep_zero || v[0] != 0 || v[1] != 0 || v[2] != 0
                   ? json_point((brunt_vec3){rounded_field(k, v[0]), rounded_field(k, v[1]), rounded_field(k, v[2])})
                   : NULL;
    case KEY_COUNT:
        return keep_zero || *(const uint32_t *)field ? json_object_new_uint64(*(const uint32_t *)field) : NULL;
    case KEY_FLAG:
        return json_object_new_boolean(*(const bool *)field);
    case KEY_CHOICE:
        return json_word(k->words, *(const uint32_t *)field);
    case KEY_SPAN:
        return list_of(k, v, v[0] == v[1] ? 1 : 2, 1);
    case KEY_CURVE:
        return list_of(k, ((const brunt_curve *)field)->keys, ((const brunt_curve *)field)->count, 1);
    case KEY_GRADIENT:
        return list_of(k, &((const brunt_gradient *)field)->keys->x, ((const brunt_gradient *)field)->count, 3);
    default:
        return NULL;
    }
}

// A chance that is left out is 1.
json_object *put_fields(const key_table *table, json_object *object, unsigned kind, const void *source) {
    for (const key *k = table->keys; k->name; k++) {
        bool keep_zero = !(kind & table->sparse_kinds) || strcmp(k->name, "chance") == 0;
        json_object *value = k->kinds & kind ? value_of(k, (const char *)source + k->offset, keep_zero) : NULL;
        if (value)
            put(object, k->name, value);
    }
    return object;
}

bool read_source(const node *file, const char *format, int version, session *s) {
    const node *model = member(file, "model"), *nodes = member(file, "nodes");
    if (!check_format(file, format, version, &s->error))
        return false;
    if (!model || model->kind != NODE_TEXT || !*model->text)
        return mistake(file, &s->error, "the file needs a \"model\": a path from its own folder, or a built-in name.");
    s->settings.nodes = nodes ? flat_text(nodes, &s->memory, &s->error) : NULL;
    return (s->settings.input = locate_path(model, &s->memory, &s->error)) && (!nodes || s->settings.nodes);
}

void put_source(const session *s, const char *folder, json_object *file) {
    word_list names;
    put(file, "model", path_from(folder, s->settings.input));
    json_object *nodes = s->settings.nodes ? put(file, "nodes", json_object_new_array()) : NULL;
    for (uint32_t i = 0, count = split_words(s->settings.nodes, &names, NULL) ? names.count : 0; i < count; i++)
        json_object_array_add(nodes, json_text(names.words[i]));
    free((void *)names.words);
}

void report_notes(session *s, const node *file, const char *const *notes, uint32_t count, json_object *report) {
    json_object *list = put(report, "guesses", json_object_new_array());
    const node *kept = member(file, "guesses");
    for (const node *n = kept ? kept->first : NULL; n; n = n->next)
        json_object_array_add(list, json_text(n->text));
    for (uint32_t i = 0; !kept && i < count; i++)
        json_object_array_add(list, json_text(notes[i]));
    if (s && kept)
        say(s, "  Guessed from the model, before any edits to its rig:");
    for (size_t i = 0; s && i < json_object_array_length(list); i++)
        say(s, "  %s", json_object_get_string(json_object_array_get_idx(list, i)));
}

uint32_t find_name(const char *first, size_t stride, uint32_t count, const node *name, const char *what,
                   brunt_error *error) {
    suggestion meant = {name->text, strlen(name->text)};
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(first + i * stride, name->text) == 0)
            return i;
        offer(&meant, first + i * stride);
    }
    if (error)
        mistake(name, error, "there is no %s \"%s\". %s%s%s", what, name->text,
                meant.best ? "Did you mean \"" : "Use the \"name\" of one in the rig's JSON file.",
                meant.best ? meant.best : "", meant.best ? "\"?" : "");
    return BRUNT_NONE;
}
