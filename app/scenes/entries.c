// One object of a scene, from its JSON.
#include "json_options.h"
#include "scenes/keys.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 100 };

static bool unknown_key(const node *n, kind_set kind, brunt_error *error) {
    suggestion meant = {n->key, strlen(n->key)};
    for (const key *k = KEYS; k->name; k++)
        if (k->kinds & kind)
            offer(&meant, k->name);
    const key *elsewhere = find_key(~(kind_set)0, n->key);
    const option *of_fracture = find_option(n->key, strlen(n->key));
    const char *name = kind_name(kind);
    if (kind == IN_STRUCTURE && find_key(IN_BODY, n->key))
        return mistake(n, error, "%s has no key \"%s\". Add \"type\": \"body\" if it is one.", name, n->key);
    if (kind == IN_STRUCTURE && find_key(IN_CAR, n->key))
        return mistake(n, error, "%s has no key \"%s\". Add \"type\": \"car\" if it is one.", name, n->key);
    if (kind == IN_STRUCTURE && find_key(IN_CHARACTER, n->key))
        return mistake(n, error, "%s has no key \"%s\". Add \"type\": \"character\" if it is one.", name, n->key);
    if (kind == IN_STRUCTURE && of_fracture && of_fracture->steps)
        return mistake(n, error, "%s has no key \"%s\". Put it inside \"fracture\".", name, n->key);
    if (kind == IN_CHARACTER && strcmp(n->key, "velocity") == 0)
        return mistake(n, error, "%s has no key \"%s\". Give it a \"speed\" and a \"rotation\".", name, n->key);
    if (meant.best)
        return mistake(n, error, "%s has no key \"%s\". Did you mean \"%s\"?", name, n->key, meant.best);
    if (elsewhere)
        return mistake(n, error, "%s has no key \"%s\". It belongs in %s.", name, n->key, kind_name(elsewhere->kinds));
    return mistake(n, error, "%s has no key \"%s\". Remove it, or see docs/scenes.md.", name, n->key);
}

static bool read_number(const node *n, const key *k, double *value, brunt_error *error) {
    unit_list units = units_of(k->quantity);
    if (!read_quantity(n->text, k->quantity, value))
        return mistake(n, error, "\"%s\" needs a number%s%s, not \"%s\".%s", k->name, k->quantity ? " in one of " : "",
                       units.text, n->text, strchr(n->text, ',') ? " Write decimals with a point." : "");
    if ((float)fmin(fmax(*value, -1e30), 1e30) < (float)k->least || *value > k->most)
        return mistake(n, error, "\"%s\" must be from %g to %g%s%s, not %s.", k->name, k->least / units.bare_size,
                       k->most / units.bare_size, k->quantity ? " " : "", units.bare, n->text);
    return k->kind != KEY_COUNT || *value == floor(*value) ||
           mistake(n, error, "\"%s\" needs a whole number, not %s.", k->name, n->text);
}

static bool read_vector(const node *n, const key *k, brunt_vec3 *vector, brunt_error *error) {
    double v[3] = {0}, *next = v;
    if (n->kind != NODE_LIST || n->count != 3)
        return mistake(n, error, "\"%s\" needs a list of three numbers, such as [0, 1.5, -2].", k->name);
    for (const node *item = n->first; item; item = item->next)
        if (!read_number(item, k, next++, error))
            return false;
    *vector = (brunt_vec3){(float)v[0], (float)v[1], (float)v[2]};
    return true;
}

static bool read_choice(const node *n, const key *k, uint32_t *choice, brunt_error *error) {
    const char *word = k->words;
    for (*choice = 0; *word; ++*choice) {
        size_t length = strcspn(word, "|");
        if (strlen(n->text) == length && strncasecmp(n->text, word, length) == 0)
            return true;
        word += length + (word[length] == '|');
    }
    return mistake(n, error, "\"%s\" needs one of %s, not \"%s\".", k->name, k->words, n->text);
}

static bool read_color(const node *n, const key *k, brunt_vec3 *color, pool *p, brunt_error *error) {
    settings scratch = {0};
    const char *text = flat_text(n, p, error);
    if (!text || !set_option(&scratch, find_option("interior-color", strlen("interior-color")), text, error))
        return mistake(n, error, "\"%s\" %s", k->name, error->message);
    *color = scratch.interior_color.value;
    return true;
}

// Names become those of files, on any system, and are listed with commas between them.
static bool read_name(const node *n, const key *k, const char **name, brunt_error *error) {
    size_t length = strlen(n->text);
    *name = n->text;
    bool is_plain = length && length <= LONGEST_NAME && strcspn(n->text, "/\\:*?\"<>|,\t") == length &&
                    !strchr(". ", n->text[0]) && !strchr(". ", n->text[length - 1]);
    return (n->kind <= NODE_TEXT && is_plain) || mistake(n, error,
                                                         "\"%s\" needs a name of 1 to %d bytes with none of / \\ : * ? "
                                                         "\" < > | , and no dot or space at its ends.",
                                                         k->name, LONGEST_NAME);
}

// A number stands for a list of one.
static bool read_numbers(const node *n, const key *k, uint32_t most, float *values, uint32_t *count,
                         brunt_error *error) {
    bool is_list = n->kind == NODE_LIST;
    double number = 0;
    if (is_list && (!n->count || n->count > most))
        return mistake(n, error, "\"%s\" needs a number, or a list of up to %u.", k->name, most);
    *count = 0;
    for (const node *item = is_list ? n->first : n; item; item = is_list ? item->next : NULL) {
        if (!read_number(item, k, &number, error))
            return false;
        values[(*count)++] = (float)number;
    }
    return true;
}

static bool read_span(const node *n, const key *k, brunt_span *span, brunt_error *error) {
    float ends[2] = {0};
    uint32_t count = 0;
    if (!read_numbers(n, k, 2, ends, &count, error))
        return false;
    *span = (brunt_span){ends[0], ends[count == 2]};
    return span->low <= span->high || mistake(n, error, "\"%s\" needs its lower number first.", k->name);
}

// One colour stands for a list of one.
static bool read_gradient(const node *n, const key *k, brunt_gradient *gradient, pool *p, brunt_error *error) {
    bool is_list = n->kind == NODE_LIST && n->first && (n->first->kind == NODE_LIST || *n->first->text == '#');
    if (is_list && n->count > BRUNT_CURVE_KEYS)
        return mistake(n, error, "\"%s\" has over %u colours. Use fewer.", k->name, BRUNT_CURVE_KEYS);
    gradient->count = 0;
    for (const node *item = is_list ? n->first : n; item; item = is_list ? item->next : NULL) {
        brunt_vec3 *color = &gradient->keys[gradient->count++];
        if (!(item->kind == NODE_LIST ? read_vector(item, k, color, error) : read_color(item, k, color, p, error)))
            return false;
    }
    return true;
}

bool read_key_value(const node *n, const key *k, void *field, pool *p, brunt_error *error) {
    double number = 0;
    switch (k->kind) {
    case KEY_NUMBER:
        return read_number(n, k, &number, error) && (*(float *)field = (float)number, true);
    case KEY_COUNT:
        return read_number(n, k, &number, error) && (*(uint32_t *)field = (uint32_t)number, true);
    case KEY_VECTOR:
        return read_vector(n, k, field, error);
    case KEY_FLAG:
        *(bool *)field = strcasecmp(n->text, "true") == 0;
        return *(bool *)field || strcasecmp(n->text, "false") == 0 ||
               mistake(n, error, "\"%s\" needs true or false, not \"%s\".", k->name, n->text);
    case KEY_CHOICE:
        return read_choice(n, k, field, error);
    case KEY_COLOR:
        return read_color(n, k, field, p, error);
    case KEY_SPAN:
        return read_span(n, k, field, error);
    case KEY_CURVE:
        return read_numbers(n, k, BRUNT_CURVE_KEYS, ((brunt_curve *)field)->keys, &((brunt_curve *)field)->count,
                            error);
    case KEY_GRADIENT:
        return read_gradient(n, k, field, p, error);
    case KEY_NAME:
        return read_name(n, k, field, error);
    case KEY_NAMES:
    case KEY_PATH:
        *(const char **)field = k->kind == KEY_PATH ? locate_path(n, p, error) : flat_text(n, p, error);
        return *(const char **)field &&
               (((n->kind == NODE_TEXT || (n->kind == NODE_LIST && k->kind == KEY_NAMES)) && **(const char **)field) ||
                mistake(n, error, "\"%s\" needs %s, in quotes.", k->name,
                        k->kind == KEY_PATH ? "a path" : "a list of names"));
    case KEY_OBJECT:
        return n->kind == NODE_OBJECT || mistake(n, error, "\"%s\" needs an object, in { }.", k->name);
    case KEY_LIST:
        return n->kind == NODE_LIST || mistake(n, error, "\"%s\" needs a list, in [ ].", k->name);
    default:
        return true;
    }
}

bool read_entry(const node *object, entry *e, pool *p, brunt_error *error) {
    e->source = object;
    if (object->kind != NODE_OBJECT)
        return mistake(object, error, "%s needs to be an object, in { }.", kind_name(e->kind));
    for (const node *n = object->first; n; n = n->next) {
        const key *k = find_key(e->kind, n->key);
        if (!k)
            return unknown_key(n, e->kind, error);
        e->given[k - KEYS] = n->kind != NODE_NULL;
        if (n->kind != NODE_NULL && !read_key_value(n, k, (char *)e + k->offset, p, error))
            return false;
    }
    return true;
}
