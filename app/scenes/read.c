// Reads a scene and those that it includes, and checks that its parts agree.
#include "lists.h"
#include "scenes/scene.h"
#include "smash_scene.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_INCLUDE = 16, MOST_ENTRIES = 20000 };

typedef struct reading {
    scene *scene;
    pool *pool;
    brunt_error *error;
    uint32_t entry_count, depth;
    char open_files[DEEPEST_INCLUDE + 1][PATH_MAX];
} reading;

bool read_inner(const entry *outer, const char *name, entry *inner, pool *p, brunt_error *error) {
    *inner = default_entry(find_key(outer->kind, name)->inner);
    inner->source = outer->source;
    return !member(outer->source, name) || read_entry(member(outer->source, name), inner, p, error);
}

static bool add_prefix(reading *r, const entry *e, const char **name) {
    char whole[PATH_MAX];
    if (!*name || !*e->prefix)
        return true;
    format_text(whole, sizeof whole, "%s%s", e->prefix, *name);
    return (*name = pool_text(r->pool, whole, r->error));
}

// `place` is the include that it is within. NULL on failure.
static entry *new_entry(reading *r, const node *object, unsigned kind, const entry *place) {
    if (++r->entry_count > MOST_ENTRIES) {
        mistake(object, r->error, "the scene has over %d entries, with its includes. Use fewer.", MOST_ENTRIES);
        return NULL;
    }
    entry *e = pool_alloc(r->pool, 1, sizeof *e, r->error);
    if (!e)
        return NULL;
    *e = default_entry(kind);
    e->frame = place->frame;
    e->delay = place->delay;
    e->prefix = place->prefix;
    bool well = read_entry(object, e, r->pool, r->error) && add_prefix(r, e, &e->name) && add_prefix(r, e, &e->target);
    e->at += e->delay;
    return well ? e : NULL;
}

static bool append(entries *list, entry *e) {
    if (!e)
        return false;
    *(list->last ? &list->last->next : &list->first) = e;
    list->last = e;
    e->index = list->count++;
    return true;
}

// After those of the same time.
static void insert_by_time(entries *list, entry *e) {
    if (!list->last || list->last->at <= e->at) {
        append(list, e);
        return;
    }
    entry **link = &list->first;
    while ((*link)->at <= e->at)
        link = &(*link)->next;
    e->next = *link;
    *link = e;
    e->index = list->count++;
}

static entry *named(entries list, const char *name) {
    EACH (e, list) {
        if (e->name && strcmp(e->name, name) == 0)
            return e;
    }
    return NULL;
}

static bool needs(reading *r, const entry *e, const char *name) {
    return has_key(e, name) || mistake(e->source, r->error, "%s needs \"%s\". %s.", kind_name(e->kind), name,
                                       find_key(e->kind, name)->help);
}

// Names become files, which some systems tell apart only by more than case.
static bool is_new_name(reading *r, const entry *e, entries list) {
    EACH (other, list) {
        if (e->name && other->name && strcasecmp(e->name, other->name) == 0)
            return mistake(
                source_of(e, "name"), r->error,
                "\"%s\" is already the name of %s, on line %u. Choose another, or give an include a \"name\".", e->name,
                kind_name(other->kind), other->source->line);
    }
    return true;
}

static bool is_unique(reading *r, const entry *e) {
    return is_new_name(r, e, r->scene->actors) && is_new_name(r, e, r->scene->fields) &&
           is_new_name(r, e, r->scene->cameras);
}

// Whatever would be ignored is a mistake.
static bool only_if(reading *r, const entry *e, const char *name, bool applies, const char *what) {
    return applies || !has_key(e, name) ||
           mistake(source_of(e, name), r->error, "\"%s\" is only for %s. Remove it, or change that.", name, what);
}

static bool read_actor(reading *r, const node *object, const entry *place) {
    const node *type = member(object, "type");
    bool is_body = type ? strcasecmp(type->text, "structure") != 0 : member(object, "shape") != NULL;
    entry *e = new_entry(r, object, is_body ? IN_BODY : IN_STRUCTURE, place), inner;
    if (!e || !needs(r, e, "name") || !is_unique(r, e) || (!has_key(e, "shape") && !needs(r, e, "model")))
        return false;
    if (!has_key(e, "shape") != !!e->path)
        return mistake(object, r->error, "a body has both a \"shape\" and a \"model\". Remove one.");
    bool moves = e->motion == BRUNT_BODY_DYNAMIC && !has_key(e, "play");
    return only_if(r, e, "radius", !e->path && e->shape == SHAPE_SPHERE, "a sphere") &&
           only_if(r, e, "size", e->shape == SHAPE_BOX, "a box") &&
           only_if(r, e, "speed", has_key(e, "aim"), "an actor with an \"aim\"") &&
           (!has_key(e, "aim") || needs(r, e, "speed")) && only_if(r, e, "aim", moves, "what moves freely") &&
           only_if(r, e, "velocity", moves, "what moves freely") && only_if(r, e, "color", !e->path, "a shape") &&
           only_if(r, e, "nodes", e->path, "a model") &&
           (is_body ||
            (read_inner(e, "hairlines", &inner, r->pool, r->error) &&
             read_inner(e, "play", &inner, r->pool, r->error) && (!has_key(e, "play") || needs(r, &inner, "take")))) &&
           append(&r->scene->actors, e);
}

static bool check_field(reading *r, const entry *e) {
    static const char *const STRENGTHS[] = {"stress", "acceleration", "spin_up"};
    uint32_t kind = e->variety;
    return needs(r, e, "kind") && is_unique(r, e) &&
           only_if(r, e, "stress", kind == BRUNT_FIELD_STRAIN, "a strain field") &&
           only_if(r, e, "acceleration", kind == BRUNT_FIELD_FORCE, "a force field") &&
           only_if(r, e, "spin_up", kind == BRUNT_FIELD_TORQUE, "a torque field") &&
           only_if(r, e, "direction", kind == BRUNT_FIELD_FORCE || kind == BRUNT_FIELD_TORQUE,
                   "a force or a torque field") &&
           only_if(r, e, "speed", kind >= BRUNT_FIELD_SLEEP, "a sleep or a disable field") &&
           only_if(r, e, "size", e->shape == BRUNT_FIELD_BOX, "a field whose \"shape\" is a box") &&
           only_if(r, e, "radius", e->shape != BRUNT_FIELD_BOX, "a sphere or a plane") &&
           (kind > BRUNT_FIELD_TORQUE || needs(r, e, STRENGTHS[kind]));
}

static bool check_hit(reading *r, const entry *e) {
    return needs(r, e, "position") &&
           only_if(r, e, "speed", e->variety == BRUNT_HIT_BLAST, "a hit whose \"kind\" is blast") &&
           (e->variety == BRUNT_HIT_CAPSULE ? needs(r, e, "end")
                                            : only_if(r, e, "end", false, "a hit whose \"kind\" is capsule"));
}

// An included scene's cuts are left out: the film is the outer one's.
static bool read_cue(reading *r, const node *object, const entry *place) {
    entry *cue = new_entry(r, object, IN_CUE, place);
    if (!cue)
        return false;
    if (has_key(cue, "hit") + has_key(cue, "field") + has_key(cue, "key") + has_key(cue, "cut") != 1)
        return mistake(object, r->error, "a timeline entry needs just one of \"hit\", \"field\", \"key\" and \"cut\".");
    if (cue->cut) {
        if (!r->depth)
            insert_by_time(&r->scene->cuts, cue);
        return true;
    }
    const char *name = has_key(cue, "hit") ? "hit" : has_key(cue, "field") ? "field" : "key";
    entry *e = new_entry(r, member(object, name), find_key(IN_CUE, name)->inner, place);
    if (!e || !(e->kind == IN_HIT ? check_hit(r, e) : e->kind == IN_FIELD ? check_field(r, e) : needs(r, e, "of")))
        return false;
    e->at = cue->at;
    insert_by_time(e->kind == IN_HIT ? &r->scene->hits : e->kind == IN_FIELD ? &r->scene->fields : &r->scene->keys, e);
    return true;
}

static bool read_camera(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_CAMERA, place);
    return e && needs(r, e, "position") && needs(r, e, "look_at") && is_unique(r, e) && append(&r->scene->cameras, e);
}

static bool read_take(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_TAKE, place);
    return e && needs(r, e, "name") && is_new_name(r, e, r->scene->takes) && append(&r->scene->takes, e);
}

static bool read_content(reading *r, const node *file, const entry *place);

static bool read_include(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_INCLUDE, place);
    if (!e || !needs(r, e, "scene"))
        return false;
    if (r->depth == DEEPEST_INCLUDE)
        return mistake(object, r->error, "includes are nested over %d deep. Flatten some.", DEEPEST_INCLUDE);
    const node *file = read_json(e->path, r->pool, r->error);
    if (!file)
        return r->error->code == BRUNT_ERROR_FILE && mistake(source_of(e, "scene"), r->error, "%s", r->error->message);
    char *real = realpath(e->path, r->open_files[r->depth + 1]), prefix[PATH_MAX];
    for (uint32_t i = 0; real && i <= r->depth; i++)
        if (strcmp(real, r->open_files[i]) == 0)
            return mistake(source_of(e, "scene"), r->error, "\"%s\" comes to include itself. Remove this include.",
                           e->path);
    entry inner = {.frame = pose_of(e, &e->values), .delay = e->at, .prefix = e->prefix};
    format_text(prefix, sizeof prefix, "%s.", e->name ? e->name : "");
    r->depth++;
    bool well = (!e->name || (inner.prefix = pool_text(r->pool, prefix, r->error))) && read_content(r, file, &inner);
    r->depth--;
    return well;
}

static bool read_content(reading *r, const node *file, const entry *place) {
    static const struct {
        const char *name;
        bool (*read)(reading *r, const node *object, const entry *place);
    } LISTS[] = {{"cameras", read_camera},
                 {"actors", read_actor},
                 {"include", read_include},
                 {"timeline", read_cue},
                 {"takes", read_take}};
    if (member(file, "smash"))
        return mistake(file, r->error, "the scene of a smash cannot be included. Make an actor of its model.");
    entry *top = check_format(file, SCENE_FORMAT, SCENE_VERSION, r->error) ? new_entry(r, file, IN_SCENE, place) : NULL;
    if (!append(&r->scene->files, top))
        return false;
    top->path = file->file;
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++)
        for (const node *n = member(file, LISTS[i].name) ? member(file, LISTS[i].name)->first : NULL; n; n = n->next)
            if (!LISTS[i].read(r, n, place))
                return false;
    return true;
}

static entry *resolve(reading *r, const node *where, const char *name, const entries *lists, size_t count,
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

static bool aim_at_structure(reading *r, entry *e) {
    if (e->target && !(e->about = resolve(r, source_of(e, "target"), e->target, &r->scene->actors, 1, "actor")))
        return false;
    return !e->about || (e->about->kind == IN_STRUCTURE && !has_key(e->about, "play")) ||
           mistake(source_of(e, "target"), r->error,
                   "\"%s\" cannot break. Aim at a live structure, or remove \"target\".", e->target);
}

static bool aim_key(reading *r, entry *e) {
    const scene *sc = r->scene;
    entry *about = e->about = resolve(r, source_of(e, "of"), e->target,
                                      (entries[]){sc->actors, sc->fields, sc->cameras}, 3, "body, field or camera");
    if (!about)
        return false;
    if (about->kind & IN_ACTOR && (about->kind != IN_BODY || about->motion != BRUNT_BODY_KINEMATIC))
        return mistake(source_of(e, "of"), r->error,
                       "\"%s\" cannot be keyed. Make it a body with \"motion\": \"kinematic\".", e->target);
    for (const node *n = e->source->first; n; n = n->next) {
        bool is_pose = strcmp(n->key, "position") == 0 || strcmp(n->key, "rotation") == 0;
        if (find_key(IN_KEY, n->key)->kinds != IN_KEY &&
            (!find_key(about->kind, n->key) || (about->kind == IN_BODY && !is_pose)))
            return mistake(n, r->error, "\"%s\" cannot be keyed on %s. Remove it.", n->key, kind_name(about->kind));
    }
    return true;
}

// An actor's `about` becomes its take.
static bool cast_take(reading *r, entry *take) {
    word_list names;
    const node *where = source_of(take, take->nodes ? "actors" : "name");
    bool well = split_words(take->nodes ? take->nodes : where->text, &names, r->error);
    for (uint32_t i = 0; well && i < names.count; i++) {
        const char *name = names.words[i];
        entry *actor = add_prefix(r, take, &name) ? resolve(r, where, name, &r->scene->actors, 1, "actor") : NULL;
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
static bool cast_the_rest(reading *r) {
    entry *rest = named(r->scene->takes, "scene");
    EACH (actor, r->scene->actors) {
        if (actor->about || !actor->is_visible)
            continue;
        if (!rest) {
            node *nothing = pool_alloc(r->pool, 1, sizeof *nothing, r->error);
            if (!nothing)
                return false;
            *nothing = (node){NODE_OBJECT, .file = actor->source->file, .line = actor->source->line};
            if (!append(&r->scene->takes, rest = new_entry(r, nothing, IN_TAKE, &r->scene->top)))
                return false;
            rest->name = "scene";
        }
        actor->about = rest;
    }
    return true;
}

static bool resolve_all(reading *r) {
    scene *sc = r->scene;
    bool well = true;
    EACH (e, sc->hits) {
        well = well && aim_at_structure(r, e);
    }
    EACH (e, sc->fields) {
        well = well && aim_at_structure(r, e);
    }
    EACH (e, sc->keys) {
        well = well && aim_key(r, e);
    }
    EACH (e, sc->cuts) {
        well = well && (e->about = resolve(r, source_of(e, "cut"), e->cut, &sc->cameras, 1, "camera"));
    }
    EACH (e, sc->takes) {
        well = well && cast_take(r, e);
    }
    return well && cast_the_rest(r);
}

static bool read_outputs(reading *r) {
    scene *sc = r->scene;
    const node *stills = member(sc->outputs.source, "stills");
    uint32_t count = 0;
    double time;
    for (const node *n = stills && stills->count == BR_STILLS ? stills->first : NULL;
         n && read_quantity(n->text, TIME, &time) && fabs(time) < 1e9; n = n->next)
        sc->stills[count++] = (float)time;
    if (stills && count != BR_STILLS)
        return mistake(stills, r->error, "\"stills\" needs a list of %d times.", BR_STILLS);
    return !sc->outputs.video || ends_with(sc->outputs.video, ".mp4") ||
           mistake(source_of(&sc->outputs, "video"), r->error, "\"video\" is written as MP4. End its name with .mp4.");
}

bool read_scene(const node *file, scene *out, pool *p, brunt_error *error) {
    reading *r = pool_alloc(p, 1, sizeof *r, error);
    if (!r)
        return false;
    *out = (scene){default_entry(IN_SCENE)};
    r->scene = out;
    r->pool = p;
    r->error = error;
    if (!realpath(file->file, r->open_files[0]))
        r->open_files[0][0] = '\0';
    if (!read_content(r, file, &out->top))
        return false;
    out->top = *out->files.first;
    if (!out->actors.count)
        return mistake(
            file, error,
            "the scene has no \"actors\". Add one, such as {\"name\": \"wall\", \"model\": \"builtin:wall\"}.");
    return read_inner(&out->top, "physics", &out->physics, p, error) &&
           read_inner(&out->top, "budget", &out->budget, p, error) &&
           read_inner(&out->top, "ground", &out->ground, p, error) &&
           read_inner(&out->top, "outputs", &out->outputs, p, error) && read_outputs(r) && resolve_all(r);
}
