// Lays a scene over the one that it names as its "base".
#include "scenes/scene.h"
#include "smash_scene.h"

#include <string.h>

// A few files that each include the next many times would otherwise be read without end.
enum { DEEPEST_BASE = 16, MOST_MEGABYTES = 32 };

typedef struct merging {
    scene *scene;
    pool *pool;
    brunt_error *error;
} merging;

// Unlike member(), it finds a null too.
static const node *child_of(const node *object, const char *name) {
    const node *n = object->first;
    while (n && strcmp(n->key, name) != 0)
        n = n->next;
    return n;
}

static node *add_copy(const merging *m, node *parent, const node ***end, const node *child) {
    node *copy = pool_alloc(m->pool, 1, sizeof *copy, m->error);
    if (!copy)
        return NULL;
    *copy = *child;
    copy->next = NULL;
    **end = copy;
    *end = &copy->next;
    parent->count++;
    return copy;
}

// Objects are merged key by key, and the top level's lists are joined. Any other value replaces the base's.
static bool merge(const merging *m, node *into, const node *under, bool is_top) {
    const node over = *into, **end = &into->first;
    bool is_object = over.kind == NODE_OBJECT;
    *end = NULL;
    into->count = 0;
    for (const node *n = under->first; n; n = n->next)
        if (!(is_object && child_of(&over, n->key)) && !add_copy(m, into, &end, n))
            return false;
    for (const node *n = over.first; n; n = n->next) {
        const node *old = is_object ? child_of(under, n->key) : NULL;
        node *copy = add_copy(m, into, &end, n);
        if (!copy || (old && old->kind == n->kind && (n->kind == NODE_OBJECT || (n->kind == NODE_LIST && is_top)) &&
                      !merge(m, copy, old, false)))
            return false;
    }
    return true;
}

const node *read_other_scene(const node *name, const char *path, scene *sc, pool *p, brunt_error *error) {
    const char *text = read_text_file(path, p, error);
    if (!text && error->code == BRUNT_ERROR_FILE)
        mistake(name, error, "%s", error->message);
    if (!text)
        return NULL;
    if ((sc->bytes_read += strlen(text)) <= (size_t)MOST_MEGABYTES << 20)
        return parse_json(text, path, p, error);
    mistake(name, error, "the scene has over %d MB of includes and bases, counting repeats. Use fewer.",
            MOST_MEGABYTES);
    return NULL;
}

static const node *unfold(const merging *m, const node *file, uint32_t depth) {
    const node *name = member(file, "base");
    if (!name || !member(file, "format") || strcmp(member(file, "format")->text, SCENE_FORMAT) != 0)
        return file;
    entry *own = pool_alloc(m->pool, 1, sizeof *own, m->error);
    node *merged = own ? pool_alloc(m->pool, 1, sizeof *merged, m->error) : NULL;
    if (!merged || !read_key_value(name, find_key(IN_SCENE, "base"), &own->path, m->pool, m->error) ||
        (depth == DEEPEST_BASE &&
         !mistake(name, m->error, "bases are nested over %d deep. Check that none is its own.", DEEPEST_BASE)))
        return NULL;
    const node *base = read_other_scene(name, own->path, m->scene, m->pool, m->error);
    if (!base || !check_scene_format(base, m->error) || !(base = unfold(m, base, depth + 1)))
        return NULL;
    append_entry(&m->scene->files, own);
    *merged = *file;
    return merge(m, merged, base, true) ? merged : NULL;
}

const node *unfold_base(const node *file, scene *sc, pool *p, brunt_error *error) {
    return unfold(&(merging){sc, p, error}, file, 0);
}
