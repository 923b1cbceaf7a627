// Reads a scene and those that it includes, and checks that its parts agree.
#include "armoury/armoury.h"
#include "hash.h"
#include "scenes/reading.h"
#include "smash_scene.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_ENTRIES = 100000, NAME_BITS = 1 << 21, BITS_PER_NAME = 3 };

bool read_inner(const entry *outer, const char *name, entry *inner, pool *p, brunt_error *error) {
    *inner = default_entry(find_key(outer->kind, name)->inner);
    inner->source = outer->source;
    return !member(outer->source, name) || read_entry(member(outer->source, name), inner, p, error);
}

entry *new_entry(reading *r, const node *object, kind_set kind, const entry *place) {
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
    bool well = read_entry(object, e, r->pool, r->error) && add_prefix(e, &e->name, r->pool, r->error) &&
                add_prefix(e, &e->target, r->pool, r->error);
    e->at += e->delay;
    return well ? e : NULL;
}

static bool append(entries *list, entry *e) {
    if (e)
        append_entry(list, e);
    return e;
}

bool needs(reading *r, const entry *e, const char *name) {
    return has_key(e, name) || mistake(e->source, r->error, "%s needs \"%s\". %s.", kind_name(e->kind), name,
                                       find_key(e->kind, name)->help);
}

// Most names are new, and this spares comparing each with all the others. It may be wrong only in saying yes.
static bool may_be_taken(reading *r, const entry *e) {
    if (!e->name || !r->name_bits)
        return e->name;
    uint64_t hash = FIRST_HASH;
    for (const char *c = e->name; *c; c++)
        hash = mix_hash(hash, &(uint8_t){(uint8_t)tolower((unsigned char)*c)}, 1);
    bool was_met = true;
    for (int k = 0; k < BITS_PER_NAME; k++) {
        // Stirred again, since names that differ only at their ends have hashes that are alike.
        hash = mix_hash(hash, &(uint64_t){hash}, sizeof hash);
        uint64_t place = hash / (UINT64_MAX / NAME_BITS + 1);
        uint8_t *byte = &r->name_bits[place / CHAR_BIT], bit = (uint8_t)(1u << place % CHAR_BIT);
        was_met = was_met && *byte & bit;
        *byte |= bit;
    }
    return was_met;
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

bool is_unique(reading *r, const entry *e) {
    if (!may_be_taken(r, e))
        return true;
    return is_new_name(r, e, r->scene->actors) && is_new_name(r, e, r->scene->fields) &&
           is_new_name(r, e, r->scene->cameras) && is_new_name(r, e, r->scene->joints) &&
           is_new_name(r, e, r->scene->controls);
}

bool only_if(reading *r, const entry *e, const char *name, bool applies, const char *what) {
    return applies || !has_key(e, name) ||
           mistake(source_of(e, name), r->error, "\"%s\" is only for %s. Remove it, or change that.", name, what);
}

static bool add_cars(reading *r, entry *e, const entry *place) {
    static const char *const OF_LINE[] = {"spacing", "models", "colors"};
    bool well = only_if(r, e, "along", has_key(e, "path") && !has_key(e, "position"),
                        "a car with a \"path\" and no \"position\"") &&
                (!e->count || needs(r, e, "along"));
    for (size_t i = 0; well && i < sizeof OF_LINE / sizeof *OF_LINE; i++)
        well = only_if(r, e, OF_LINE[i], e->count, "a car with a \"count\"");
    for (uint32_t i = 0; well && i < e->count; i++) {
        entry *car = new_entry(r, e->source, IN_CAR, place);
        well =
            car && make_fleet_car(e, i, car, r->pool, r->error) && is_unique(r, car) && append(&r->scene->actors, car);
    }
    return well && (e->count || append(&r->scene->actors, e));
}

static bool read_car(reading *r, const node *object, const entry *place) {
    static const char *const OF_MODEL[] = {"model", "models", "nodes", "scale", "up", "forward"};
    entry *e = new_entry(r, object, IN_CAR, place), inner;
    const node *path = member(object, "path");
    bool well = e && needs(r, e, "name") && is_unique(r, e) && (e->rig || has_key(e, "models") || needs(r, e, "model"));
    if (well && e->path && ends_with(e->path, ".json"))
        return mistake(source_of(e, "model"), r->error, "\"model\" is for a mesh. Give a vehicle.json as \"vehicle\".");
    for (size_t i = 0; well && i < sizeof OF_MODEL / sizeof *OF_MODEL; i++)
        well = only_if(r, e, OF_MODEL[i], !e->rig, "a car with no \"vehicle\"");
    if (well && path && (path->kind != NODE_LIST || path->count < 2))
        return mistake(path, r->error, "\"path\" needs two or more points, such as [[0, 0, 0], [0, 0, 50]].");
    return well && only_if(r, e, "loop", path, "a car with a \"path\"") &&
           read_inner(e, "play", &inner, r->pool, r->error) && (!has_key(e, "play") || needs(r, &inner, "take")) &&
           only_if(r, e, "headway", has_key(e, "speed") || path, "a car with a driver") && add_cars(r, e, place);
}

static bool read_character_entry(reading *r, const node *object, const entry *place) {
    static const char *const OF_MODEL[] = {"model", "nodes", "scale", "up"};
    entry *e = new_entry(r, object, IN_CHARACTER, place), inner;
    bool well = e && needs(r, e, "name") && is_unique(r, e) && (e->rig || needs(r, e, "model"));
    if (well && e->path && ends_with(e->path, ".json"))
        return mistake(source_of(e, "model"), r->error, "\"model\" is for a mesh. Give a ragdoll.json as \"ragdoll\".");
    for (size_t i = 0; well && i < sizeof OF_MODEL / sizeof *OF_MODEL; i++)
        well = only_if(r, e, OF_MODEL[i], !e->rig, "a character with no \"ragdoll\"");
    return well && add_prefix(e, &e->held, r->pool, r->error) &&
           only_if(r, e, "rides", !has_key(e, "play"), "a character that plays no take") &&
           read_inner(e, "play", &inner, r->pool, r->error) && (!has_key(e, "play") || needs(r, &inner, "take")) &&
           append(&r->scene->actors, e);
}

bool check_inner(reading *r, const entry *e) {
    entry inner;
    for (const node *n = e->source->first; n; n = n->next)
        if (n->kind == NODE_OBJECT && find_key(e->kind, n->key)->inner &&
            (!read_inner(e, n->key, &inner, r->pool, r->error) || !check_inner(r, &inner)))
            return false;
    return true;
}

static bool read_control(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_CONTROL, place);
    return e && needs(r, e, "name") && is_unique(r, e) && needs(r, e, "bodies") && needs(r, e, "position") &&
           check_inner(r, e) && append(&r->scene->controls, e);
}

static bool read_joint(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_JOINT, place), axis;
    bool well = e && needs(r, e, "name") && is_unique(r, e) && needs(r, e, "bodies") && needs(r, e, "position");
    for (const node *n = object->first; well && n; n = n->next)
        well = find_key(IN_JOINT, n->key)->kind != KEY_OBJECT ||
               (read_inner(e, n->key, &axis, r->pool, r->error) &&
                (axis.plasticity.mode ? needs(r, &axis, "yield")
                                      : only_if(r, &axis, "yield", false, "an axis that is \"plastic\"")));
    return well && append(&r->scene->joints, e);
}

static bool read_actor(reading *r, const node *object, const entry *place) {
    const node *type = member(object, "type");
    if (type ? strcasecmp(type->text, "car") == 0 : member(object, "vehicle") != NULL)
        return read_car(r, object, place);
    if (type ? strcasecmp(type->text, "character") == 0 : member(object, "ragdoll") != NULL)
        return read_character_entry(r, object, place);
    bool is_body = type ? strcasecmp(type->text, "structure") != 0 : member(object, "shape") != NULL;
    entry *e = new_entry(r, object, is_body ? IN_BODY : IN_STRUCTURE, place), inner;
    if (!e || !needs(r, e, "name") || !is_unique(r, e) || (!has_key(e, "shape") && !needs(r, e, "model")))
        return false;
    if (!has_key(e, "shape") != !!e->path)
        return mistake(object, r->error, "a body has both a \"shape\" and a \"model\". Remove one.");
    bool moves = e->motion == BRUNT_BODY_DYNAMIC && !has_key(e, "play") && !e->is_baked;
    return only_if(r, e, "radius", !e->path && e->shape == SHAPE_SPHERE, "a sphere") &&
           only_if(r, e, "size", e->shape != SHAPE_SPHERE, "a box or a cylinder") &&
           only_if(r, e, "speed", has_key(e, "aim"), "an actor with an \"aim\", or whose \"type\" is car") &&
           (!has_key(e, "aim") || needs(r, e, "speed")) && only_if(r, e, "aim", moves, "what moves freely") &&
           only_if(r, e, "velocity", moves, "what moves freely") && only_if(r, e, "color", !e->path, "a shape") &&
           only_if(r, e, "nodes", e->path, "a model") &&
           only_if(r, e, "play", !e->is_baked, "what is no \"masked_vat\"") &&
           (is_body ||
            (read_inner(e, "hairlines", &inner, r->pool, r->error) &&
             read_inner(e, "play", &inner, r->pool, r->error) && (!has_key(e, "play") || needs(r, &inner, "take")))) &&
           append(&r->scene->actors, e);
}

static bool read_camera(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_CAMERA, place);
    return e && needs(r, e, "position") && needs(r, e, "look_at") &&
           only_if(r, e, "ride", e->target, "a camera with \"follow\"") &&
           only_if(r, e, "alone", e->target, "a camera with \"follow\"") && is_unique(r, e) &&
           append(&r->scene->cameras, e);
}

static bool read_take(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_TAKE, place);
    return e && needs(r, e, "name") && (!may_be_taken(r, e) || is_new_name(r, e, r->scene->takes)) &&
           append(&r->scene->takes, e);
}

static bool read_weapon_entry(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_WEAPON, place);
    return e && needs(r, e, "name") && (!may_be_taken(r, e) || is_new_name(r, e, r->scene->weapons)) &&
           needs(r, e, "weapon") && check_attached(r, e) && append(&r->scene->weapons, e);
}

static bool read_marker(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_MARKER, place);
    return e && check_attached(r, e) && append(&r->scene->markers, e);
}

static bool read_rules(reading *r) {
    const node *list = member(r->scene->effects.source, "rules");
    for (const node *n = list ? list->first : NULL; n; n = n->next) {
        entry *e = new_entry(r, n, IN_RULE, &r->scene->top);
        if (!e || !needs(r, e, "event") || !needs(r, e, "effect") || !append(&r->scene->rules, e))
            return false;
    }
    return true;
}

static bool read_content(reading *r, const node *file, const entry *place);

static bool read_include(reading *r, const node *object, const entry *place) {
    entry *e = new_entry(r, object, IN_INCLUDE, place);
    if (!e || !needs(r, e, "scene"))
        return false;
    if (r->depth == DEEPEST_INCLUDE)
        return mistake(object, r->error, "includes are nested over %d deep. Flatten some.", DEEPEST_INCLUDE);
    const node *file = read_other_scene(source_of(e, "scene"), e->path, r->scene, r->pool, r->error);
    if (!file)
        return false;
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

bool check_scene_format(const node *file, brunt_error *error) {
    if (member(file, "format") && strcmp(member(file, "format")->text, "brunt-vehicle") == 0)
        return mistake(file, error, "this is a vehicle, and no scene. Give it to brunt crash.");
    if (member(file, "format") && strcmp(member(file, "format")->text, "brunt-ragdoll") == 0)
        return mistake(file, error, "this is a ragdoll, and no scene. Give it to brunt shoot.");
    if (kind_of_asset(file))
        return mistake(file, error, "this is an asset, and no scene. Name it in a scene, or give it to brunt info.");
    if (member(file, "smash"))
        return mistake(file, error, "the scene of a smash cannot be included or played. Make an actor of its model.");
    return check_format(file, SCENE_FORMAT, SCENE_VERSION, error);
}

static bool read_content(reading *r, const node *file, const entry *place) {
    static const struct {
        const char *name;
        bool (*read)(reading *r, const node *object, const entry *place);
    } LISTS[] = {{"cameras", read_camera}, {"actors", read_actor},     {"include", read_include},
                 {"joints", read_joint},   {"controls", read_control}, {"weapons", read_weapon_entry},
                 {"markers", read_marker}, {"timeline", read_cue},     {"takes", read_take}};
    file = check_scene_format(file, r->error) ? unfold_base(file, r->scene, r->pool, r->error) : NULL;
    entry *top = file ? new_entry(r, file, IN_SCENE, place) : NULL;
    if (!append(&r->scene->files, top))
        return false;
    top->path = file->file;
    r->scene->top = r->depth ? r->scene->top : *top;
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++)
        for (const node *n = member(file, LISTS[i].name) ? member(file, LISTS[i].name)->first : NULL; n; n = n->next)
            if (!LISTS[i].read(r, n, place))
                return false;
    return true;
}

static bool read_shots(reading *r) {
    const node *list = member(r->scene->outputs.source, "shots");
    for (const node *n = list ? list->first : NULL; n; n = n->next) {
        entry *e = new_entry(r, n, IN_SHOT, &r->scene->top);
        if (!e || !needs(r, e, "to"))
            return false;
        e->at = has_key(e, "from") || !r->scene->shots.last ? e->at : r->scene->shots.last->duration;
        if (e->at == e->duration)
            return mistake(n, r->error, "a shot ends where it begins. Change its \"from\" or its \"to\".");
        append(&r->scene->shots, e);
    }
    return true;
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

static bool check_wear(reading *r) {
    const entry *wear = &r->scene->wear;
    EACH (e, r->scene->actors) {
        if (!only_if(r, e, "glass", wear->has_marks, "a scene whose \"wear\" has \"marks\"") ||
            !only_if(r, e, "droplets", wear->has_marks, "a scene whose \"wear\" has \"marks\""))
            return false;
    }
    if (!only_if(r, wear, "decal_radius", wear->has_decals, "a scene with \"decals\"") ||
        !only_if(r, wear, "blood_radius", wear->has_decals, "a scene with \"decals\""))
        return false;
    return wear->width % 4 == 0 ||
           mistake(source_of(wear, "map_size"), r->error, "\"map_size\" is %u. Use a multiple of 4.", wear->width);
}

bool read_scene(const node *file, scene *out, pool *p, brunt_error *error) {
    reading *r = &(reading){out, p, error, .open_files = pool_alloc(p, DEEPEST_INCLUDE + 1, PATH_MAX, error)};
    if (!r->open_files || !(r->name_bits = pool_alloc(p, NAME_BITS / CHAR_BIT, 1, error)))
        return false;
    *out = (scene){default_entry(IN_SCENE)};
    if (!realpath(file->file, r->open_files[0]))
        r->open_files[0][0] = '\0';
    if (!read_content(r, file, &out->top))
        return false;
    if (!out->actors.count)
        return mistake(
            file, error,
            "the scene has no \"actors\". Add one, such as {\"name\": \"wall\", \"model\": \"builtin:wall\"}.");
    return read_inner(&out->top, "physics", &out->physics, p, error) &&
           read_inner(&out->top, "budget", &out->budget, p, error) &&
           read_inner(&out->top, "ground", &out->ground, p, error) &&
           read_inner(&out->top, "wear", &out->wear, p, error) && check_wear(r) &&
           read_inner(&out->top, "effects", &out->effects, p, error) && read_rules(r) &&
           read_inner(&out->top, "outputs", &out->outputs, p, error) && read_outputs(r) && read_shots(r) &&
           resolve_scene(out, p, error);
}
