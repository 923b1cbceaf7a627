// Ties the names in a scene to what they name.
#include "lists.h"
#include "scenes/scene.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct resolving {
    scene *scene;
    pool *pool;
    brunt_error *error;
} resolving;

void append_entry(entries *list, entry *e) {
    *(list->last ? &list->last->next : &list->first) = e;
    list->last = e;
    e->index = list->count++;
}

bool add_prefix(const entry *e, const char **name, pool *p, brunt_error *error) {
    char whole[PATH_MAX];
    if (!*name || !*e->prefix)
        return true;
    format_text(whole, sizeof whole, "%s%s", e->prefix, *name);
    return (*name = pool_text(p, whole, error));
}

entry *named(entries list, const char *name) {
    EACH (e, list) {
        if (e->name && strcmp(e->name, name) == 0)
            return e;
    }
    return NULL;
}

static entry *resolve(resolving *r, const node *where, const char *name, const entries *lists, size_t count,
                      const char *what) {
    suggestion meant = {name, strlen(name)};
    for (size_t i = 0; i < count; i++) {
        if (named(lists[i], name))
            return named(lists[i], name);
        EACH (e, lists[i]) {
            offer(&meant, e->name ? e->name : "");
        }
    }
    bool is_close = meant.best && *meant.best;
    mistake(where, r->error, "there is no %s \"%s\". %s%s%s", what, name,
            is_close ? "Did you mean \"" : "Check its \"name\".", is_close ? meant.best : "", is_close ? "\"?" : "");
    return NULL;
}

static bool aim_at_character(resolving *r, entry *e) {
    if (e->held && !(e->other = resolve(r, source_of(e, "body"), e->held, &r->scene->actors, 1, "actor")))
        return false;
    if (e->other && !(e->other->kind & (IN_BODY | IN_CAR)))
        return mistake(source_of(e, "body"), r->error, "\"%s\" cannot be held. Name a body or a car.", e->held);
    return (e->about = resolve(r, source_of(e, e->kind == IN_HIT ? "target" : "of"), e->target, &r->scene->actors, 1,
                               "actor")) &&
           (e->about->kind == IN_CHARACTER ||
            mistake(e->source, r->error, "\"%s\" is no character. Name one that is.", e->target));
}

static bool aim_at_actor(resolving *r, entry *e) {
    if (e->kind == IN_ACT && e->variety == ACT_STRAIGHTEN)
        return (e->about = resolve(r, source_of(e, "of"), e->target, &r->scene->joints, 1, "joint"));
    if (e->kind & (IN_DIRECTION | IN_WOUND) || has_key(e, "on"))
        return aim_at_character(r, e);
    if (e->target && !(e->about = resolve(r, source_of(e, "target"), e->target, &r->scene->actors, 1, "actor")))
        return false;
    return !e->about || (e->kind == IN_HIT && e->about->kind == IN_CHARACTER) ||
           (e->about->kind & (e->kind == IN_HIT   ? IN_STRUCTURE | IN_CAR
                              : e->kind == IN_ACT ? IN_CAR
                                                  : IN_STRUCTURE) &&
            !has_key(e->about, "play")) ||
           mistake(source_of(e, "target"), r->error,
                   e->kind == IN_ACT ? "\"%s\" is no live car. Name one that is."
                                     : "\"%s\" cannot break. Aim at a live structure, or remove \"target\".",
                   e->target);
}

static bool aim_key(resolving *r, entry *e) {
    const scene *sc = r->scene;
    entry *about = e->about =
        resolve(r, source_of(e, "of"), e->target,
                (entries[]){sc->actors, sc->fields, sc->cameras, sc->joints, sc->controls}, 5, "body, field or camera");
    if (!about)
        return false;
    if (about->kind == IN_STRUCTURE || (about->kind == IN_BODY && about->motion != BRUNT_BODY_KINEMATIC))
        return mistake(source_of(e, "of"), r->error,
                       "\"%s\" cannot be keyed. Make it a body with \"motion\": \"kinematic\".", e->target);
    for (const node *n = e->source->first; n; n = n->next) {
        bool is_pose = strcmp(n->key, "position") == 0 || strcmp(n->key, "rotation") == 0;
        if (find_key(IN_KEY, n->key)->kinds & ~(IN_KEY | IN_ACT | IN_THROW | IN_DIRECTION | IN_WOUND) &&
            (!find_key(about->kind, n->key) || (about->kind & (IN_BODY | IN_CONTROL) && !is_pose) ||
             (about->kind & (IN_CAR | IN_JOINT) && is_pose)))
            return mistake(n, r->error, "\"%s\" cannot be keyed on %s. Remove it.", n->key, kind_name(about->kind));
        if (about->kind & (IN_CAR | IN_CHARACTER) && strcmp(n->key, "speed") == 0 && !has_key(about, "speed"))
            return mistake(n, r->error, "\"%s\" has no speed to change. Give it one, even of 0.", e->target);
    }
    link_key(e);
    return true;
}

static bool aim_throw(resolving *r, entry *e) {
    return (e->about = resolve(r, source_of(e, "of"), e->target, &r->scene->actors, 1, "actor")) &&
           ((e->about->kind == IN_BODY && e->about->motion == BRUNT_BODY_DYNAMIC) ||
            mistake(source_of(e, "of"), r->error, "\"%s\" cannot be thrown. Name a dynamic body.", e->target));
}

// The car must be in the world before it is.
static bool seat_rider(resolving *r, entry *e) {
    return !e->held || ((e->other = resolve(r, source_of(e, "rides"), e->held, &r->scene->actors, 1, "actor")) &&
                        ((e->other->kind == IN_CAR && e->other->index < e->index) ||
                         mistake(source_of(e, "rides"), r->error,
                                 "\"%s\" cannot be ridden. Name a car that comes earlier in \"actors\".", e->held)));
}

static entry *find_camera(resolving *r, const entry *e) {
    return resolve(r, source_of(e, e->kind == IN_CUE ? "cut" : "camera"), e->cut, &r->scene->cameras, 1, "camera");
}

// An actor's `about` becomes its take.
static bool cast_take(resolving *r, entry *take) {
    word_list names;
    const node *where = source_of(take, take->nodes ? "actors" : "name");
    bool well = split_words(take->nodes ? take->nodes : where->text, &names, r->error);
    for (uint32_t i = 0; well && i < names.count; i++) {
        const char *name = names.words[i];
        entry *actor =
            add_prefix(take, &name, r->pool, r->error) ? resolve(r, where, name, &r->scene->actors, 1, "actor") : NULL;
        well = actor &&
               (!actor->about || mistake(where, r->error, "\"%s\" is in the take \"%s\" already. Remove it from one.",
                                         name, actor->about->name));
        if (well)
            actor->about = take;
    }
    free((void *)names.words);
    return well;
}

// Whatever shows and has no take goes in one called "scene".
static bool cast_the_rest(resolving *r) {
    entry *rest = named(r->scene->takes, "scene");
    EACH (actor, r->scene->actors) {
        if (actor->about || !actor->is_visible)
            continue;
        if (!rest) {
            node *nothing = pool_alloc(r->pool, 1, sizeof *nothing, r->error);
            if (!nothing || !(rest = pool_alloc(r->pool, 1, sizeof *rest, r->error)))
                return false;
            *nothing = (node){NODE_OBJECT, .file = actor->source->file, .line = actor->source->line};
            *rest = default_entry(IN_TAKE);
            rest->source = nothing;
            append_entry(&r->scene->takes, rest);
            rest->name = "scene";
        }
        actor->about = rest;
    }
    return true;
}

// What a control drives, which is the last of its names, may also be a character.
static bool can_fasten(resolving *r, const entry *joint, const node *where, bool is_last) {
    const entry *end = joint->about;
    bool is_driven = joint->kind == IN_CONTROL && is_last;
    if (is_driven && (end->kind == IN_CHARACTER) != has_key(joint, "on"))
        return mistake(source_of(joint, "on"), r->error,
                       has_key(joint, "on") ? "\"%s\" is no character. Remove \"on\"."
                                            : "\"%s\" is a character. Name its body with \"on\", such as \"chest\".",
                       end->name);
    return end->kind & (IN_BODY | IN_CAR | (is_driven ? IN_CHARACTER : 0)) ||
           mistake(where, r->error, "\"%s\" is %s. Join bodies and cars.", end->name, kind_name(end->kind));
}

static bool fasten(resolving *r, entry *joint) {
    word_list names;
    const node *where = source_of(joint, "bodies");
    bool well = split_words(joint->nodes, &names, r->error) &&
                (names.count - 1 < 2 || mistake(where, r->error, "\"bodies\" needs one or two names."));
    for (uint32_t i = 0; well && i < names.count; i++) {
        const char *name = names.words[i];
        joint->other = joint->about;
        joint->about =
            add_prefix(joint, &name, r->pool, r->error) ? resolve(r, where, name, &r->scene->actors, 1, "actor") : NULL;
        well = joint->about && can_fasten(r, joint, where, i + 1 == names.count);
    }
    free((void *)names.words);
    return well;
}

// They all draw on the actor's take.
static bool find_shown(resolving *r, entry *e, const char *key_name) {
    return !e->target || ((e->about = resolve(r, source_of(e, key_name), e->target, &r->scene->actors, 1, "actor")) &&
                          (e->about->is_visible || mistake(source_of(e, key_name), r->error,
                                                           "\"%s\" is not visible. Choose one that is.", e->target)));
}

static bool aim_order(resolving *r, entry *e) {
    return (e->about = resolve(r, source_of(e, "of"), e->target, &r->scene->weapons, 1, "weapon")) &&
           (!e->held || (e->other = resolve(r, source_of(e, "target"), e->held, &r->scene->actors, 1, "actor"))) &&
           (!e->is_staged || r->scene->cameras.count ||
            mistake(source_of(e, "staged"), r->error, "staged fire needs a camera. Add one to \"cameras\"."));
}

static bool add_wearer(resolving *r, const entry *look, const char *name, bool arrives) {
    const node *where = source_of(look, arrives ? "into" : "of");
    const entry *actor =
        add_prefix(look, &name, r->pool, r->error) ? resolve(r, where, name, &r->scene->actors, 1, "actor") : NULL;
    wearer **end = &r->scene->wearers;
    while (*end)
        end = &(*end)->next;
    if (!actor || !(*end = pool_alloc(r->pool, 1, sizeof **end, r->error)))
        return false;
    **end = (wearer){look, actor, arrives};
    return look->variety != LOOK_DODGE || actor->kind == IN_CHARACTER ||
           mistake(where, r->error, "\"%s\" is no character, and cannot dodge.", name);
}

static bool find_wearers(resolving *r, const entry *look, bool arrives) {
    word_list names = {0};
    const char *text = arrives ? look->into : look->nodes;
    bool well = !text || split_words(text, &names, r->error);
    for (uint32_t i = 0; well && i < names.count; i++)
        well = add_wearer(r, look, names.words[i], arrives);
    free((void *)names.words);
    return well;
}

bool resolve_cue(scene *sc, entry *e, pool *p, brunt_error *error) {
    resolving *r = &(resolving){sc, p, error};
    switch (e->kind) {
    case IN_KEY:
        return aim_key(r, e);
    case IN_FIRE:
        return aim_order(r, e);
    case IN_EFFECT:
        return find_shown(r, e, "of");
    case IN_LOOK:
        return find_wearers(r, e, false) && find_wearers(r, e, true);
    case IN_THROW:
        return aim_throw(r, e);
    case IN_CUE:
    case IN_SHOT:
        return !e->cut || (e->about = find_camera(r, e));
    default:
        return aim_at_actor(r, e);
    }
}

static bool resolve_fixture(resolving *r, entry *e) {
    return e->kind & IN_ACTOR                  ? seat_rider(r, e)
           : e->kind & (IN_JOINT | IN_CONTROL) ? fasten(r, e)
           : e->kind == IN_TAKE                ? cast_take(r, e)
                                               : find_shown(r, e, e->kind == IN_CAMERA ? "follow" : "of");
}

bool resolve_scene(scene *sc, pool *p, brunt_error *error) {
    resolving *r = &(resolving){sc, p, error};
    const entries fixtures[] = {sc->actors, sc->cameras, sc->joints, sc->controls, sc->takes, sc->weapons, sc->markers};
    const entries cues[] = {sc->acts, sc->hits, sc->fields, sc->keys, sc->cuts, sc->shows, sc->looks, sc->shots};
    bool well = find_shown(r, &sc->outputs, "subject") &&
                (!sc->outputs.cut || (sc->outputs.other = find_camera(r, &sc->outputs)));
    for (size_t i = 0; i < sizeof fixtures / sizeof *fixtures; i++)
        for (entry *e = fixtures[i].first; well && e; e = e->next)
            well = resolve_fixture(r, e);
    for (size_t i = 0; i < sizeof cues / sizeof *cues; i++)
        for (entry *e = cues[i].first; well && e; e = e->next)
            well = resolve_cue(sc, e, p, error);
    return well && cast_the_rest(r);
}
