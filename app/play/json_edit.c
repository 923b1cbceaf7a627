#include "play/json_edit.h"

#include "desk.h"
#include "report.h"

#include <string.h>

enum { PUNCTUATION = 16 }; // Bytes, which is room for all that goes about a key.

static const char *splice(const char *text, size_t begin, size_t end, const char *middle, pool *p, brunt_error *error) {
    size_t size = strlen(text) + strlen(middle) + 1;
    char *whole = pool_alloc(p, size, 1, error);
    if (whole)
        format_text(whole, size, "%.*s%s%s", (int)begin, text, middle, text + end);
    return whole;
}

const char *replace_node(const char *text, const node *old, const char *value, pool *p, brunt_error *error) {
    return splice(text, old->begin, old->end, value, p, error);
}

// A new member follows the last. If the last is the first on its line, it gets a line of its own with the same indent.
static size_t break_before(const char *text, const node *holder, const node *last, const char **start) {
    const char *line = text + last->begin;
    while (line > text + holder->begin && line[-1] != '\n')
        line--;
    *start = line - 1 - (line - 1 > text && line[-2] == '\r');
    for (const node *n = holder->first; n != last; n = n->next)
        if (text + n->end > line)
            return 0;
    return line > text + holder->begin ? (size_t)(line - *start) + strspn(line, " \t") : 0;
}

const char *set_member(const char *text, const node *holder, const char *name, const char *value, pool *p,
                       brunt_error *error) {
    const node *last = NULL;
    for (const node *n = holder->first; n; n = n->next) {
        if (name && strcmp(n->key, name) == 0)
            return replace_node(text, n, value, p, error);
        last = n;
    }
    const char *gap = NULL;
    size_t gap_length = last ? break_before(text, holder, last, &gap) : 0;
    size_t size = gap_length + (name ? strlen(name) : 0) + strlen(value) + PUNCTUATION,
           at = last ? last->end : holder->begin + 1;
    char *added = pool_alloc(p, size, 1, error);
    if (!added)
        return NULL;
    format_text(added, size, "%s%.*s%s%s%s%s", last ? "," : "", gap_length ? (int)gap_length : last != NULL,
                gap_length ? gap : " ", name ? "\"" : "", name ? name : "", name ? "\": " : "", value);
    return splice(text, at, at, added, p, error);
}

static const node *object_at(const node *n, uint32_t begin) {
    while (n && begin && n->begin != begin)
        n = begin < n->end ? n->first : n->next;
    return n && n->kind == NODE_OBJECT ? n : NULL;
}

static const char *edit_text(const char *text, const node *object, const char *inner, const char *name,
                             const char *value, pool *p, brunt_error *error) {
    const node *within = inner ? member(object, inner) : object;
    if (within && within->kind == NODE_OBJECT)
        return set_member(text, within, name, value, p, error);
    const char *made = set_member("{}", &(node){NODE_OBJECT}, name, value, p, error);
    return made ? set_member(text, object, inner, made, p, error) : NULL;
}

bool edit_file(const char *path, uint32_t begin, const char *inner, const char *name, const char *value,
               brunt_error *error) {
    pool memory = {0};
    const char *text = read_text_file(path, &memory, error);
    const node *root = text ? parse_json(text, path, &memory, error) : NULL, *object = object_at(root, begin);
    if (root && !object)
        refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" has just been changed. Try again.", path);
    text = object ? edit_text(text, object, inner, name, value, &memory, error) : NULL;
    bool well = text && put_on_desk(path, text, error);
    pool_free(&memory);
    return well;
}

const char *quoted(const char *text, pool *p, brunt_error *error) {
    json_object *own = json_object_new_string(text);
    const char *kept = pool_text(p, json_as_text(own), error);
    json_object_put(own);
    return kept;
}
