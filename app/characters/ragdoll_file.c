// ragdoll.json, read over the guess and written from the def. ragdoll.h explains each key.
#include "characters/wardrobe.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

enum { OF_RAGDOLL = 1, OF_BODY = 2, OF_SET = 4 };

#define FAR 1000 // m

// clang-format off
static const key RAGDOLL_KEYS[] = {
    {"format", OF_RAGDOLL, BY_HAND(KEY_OTHER)},
    {"version", OF_RAGDOLL, BY_HAND(KEY_OTHER)},
    {"model", OF_RAGDOLL, BY_HAND(KEY_OTHER)},
    {"nodes", OF_RAGDOLL, BY_HAND(KEY_LIST)},
    {"scale", OF_RAGDOLL, BY_HAND(KEY_OTHER)},
    {"up", OF_RAGDOLL, BY_HAND(KEY_OTHER)},
    {"guesses", OF_RAGDOLL, BY_HAND(KEY_LIST)},
    {"forward", OF_RAGDOLL, FIELD_VECTOR(brunt_ragdoll_def, forward, PLAIN, 1e6)},
    {"friction", OF_RAGDOLL, FIELD_NUMBER(brunt_ragdoll_def, friction, PLAIN, 0, 10)},
    {"bodies", OF_RAGDOLL | OF_SET, BY_HAND(KEY_LIST)},
    {"sets", OF_RAGDOLL, BY_HAND(KEY_LIST)},

    {"name", OF_BODY | OF_SET, BY_HAND(KEY_OTHER)},
    {"bone", OF_BODY, BY_HAND(KEY_OTHER)},
    {"parent", OF_BODY, BY_HAND(KEY_OTHER)},
    {"role", OF_BODY, FIELD_CHOICE(brunt_ragdoll_body, role,
                                   "pelvis|spine|chest|neck|head|tail|upper_arm|forearm|hand|thigh|shank|foot")},
    {"from", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, from, LENGTH, FAR)},
    {"to", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, to, LENGTH, FAR)},
    {"radius", OF_BODY, FIELD_NUMBER(brunt_ragdoll_body, radius, LENGTH, 1e-4, FAR)},
    {"mass", OF_BODY, FIELD_NUMBER(brunt_ragdoll_body, mass, MASS, 1e-4, 1e9)},
    {"axis", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, axis, PLAIN, 1e6)},
    {"across", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, across, PLAIN, 1e6)},
    {"middle", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, middle, PLAIN, 1e6)},
    {"lower", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, lower, ANGLE, 3)},
    {"upper", OF_BODY, FIELD_VECTOR(brunt_ragdoll_body, upper, ANGLE, 3)},
    {0},
};
// clang-format on

static const key_table TABLE = {RAGDOLL_KEYS, (const char *const[]){"a ragdoll", "a body", "a set"},
                                "docs/ragdoll-file.md", OF_BODY};
static const key SCALE = {"scale", .kind = KEY_NUMBER, .least = 1e-9, .most = 1e9},
                 UP = {"up", .kind = KEY_CHOICE, .words = "auto|y|z|x"};

bool name_figure(const node *file, session *workshop) {
    const node *scale = member(file, "scale"), *up = member(file, "up");
    return read_source(file, RAGDOLL_FORMAT, RAGDOLL_VERSION, workshop) &&
           (!scale || read_key_value(scale, &SCALE, &workshop->settings.scale, &workshop->memory, &workshop->error)) &&
           (!up || read_key_value(up, &UP, &workshop->settings.up, &workshop->memory, &workshop->error));
}

static uint32_t find_body(const brunt_ragdoll_def *def, const node *name, brunt_error *error) {
    return find_name((const char *)def->bodies, sizeof *def->bodies, def->body_count, name, "earlier body", error);
}

static uint32_t first_named(const brunt_skin *skin, const char *name, suggestion *meant) {
    for (uint32_t i = 0; i < skin->bone_count; i++) {
        if (strcmp(skin->bones[i].name, name) == 0)
            return i;
        offer(meant, skin->bones[i].name);
    }
    return BRUNT_NONE;
}

// A bare number is its index, for a bone whose name is not its own.
static bool read_bone(wardrobe *w, const node *n, uint32_t *bone) {
    const brunt_skin *skin = w->figure->model->skin;
    suggestion meant = {n->text, strlen(n->text)};
    if (n->kind == NODE_WORD)
        return read_key_value(n, &(key){"bone", .kind = KEY_COUNT, .most = skin->bone_count - 1}, bone,
                              &w->workshop->memory, &w->workshop->error);
    return (*bone = first_named(skin, n->text, &meant)) != BRUNT_NONE ||
           mistake(n, &w->workshop->error, "the model has no bone \"%s\". %s%s%s", n->text,
                   meant.best ? "Did you mean \"" : "brunt info lists them.", meant.best ? meant.best : "",
                   meant.best ? "\"?" : "");
}

static bool read_body(wardrobe *w, const node *object) {
    session *s = w->workshop;
    brunt_ragdoll_body body = {.parent = BRUNT_NONE};
    bool is_first = !w->def.body_count;
    bool well = read_fields(&TABLE, s, object, OF_BODY, &body) &&
                needs_fields(&TABLE, s, object, OF_BODY,
                             (const char *[]){"name", "role", "bone", "radius", "mass", is_first ? NULL : "parent",
                                              "axis", NULL}) &&
                read_own_name(s, object, body.name, find_body(&w->def, member(object, "name"), NULL) != BRUNT_NONE) &&
                read_bone(w, member(object, "bone"), &body.bone) &&
                (!member(object, "parent") ||
                 (body.parent = find_body(&w->def, member(object, "parent"), &s->error)) != BRUNT_NONE);
    if (well && (body.lower.x > body.upper.x || body.lower.y > body.upper.y || body.lower.z > body.upper.z))
        return mistake(object, &s->error, "\"lower\" is above \"upper\". Swap them.");
    for (uint32_t i = 0; well && i < w->def.body_count; i++)
        if (w->def.bodies[i].bone == body.bone)
            return mistake(member(object, "bone"), &s->error, "\"%s\" is on this bone already. Give each body its own.",
                           w->def.bodies[i].name);
    w->def.bodies[w->def.body_count++] = body;
    return well;
}

static bool read_set(wardrobe *w, const node *object) {
    session *s = w->workshop;
    brunt_ragdoll_def *def = &w->def;
    brunt_body_set set = {0};
    bool well = read_fields(&TABLE, s, object, OF_SET, &set) &&
                needs_fields(&TABLE, s, object, OF_SET, (const char *[]){"name", "bodies", NULL}) &&
                read_own_name(s, object, set.name,
                              find_name((const char *)def->sets, sizeof set, def->set_count, member(object, "name"),
                                        "set", NULL) != BRUNT_NONE);
    for (const node *n = well ? member(object, "bodies")->first : NULL; well && n; n = n->next)
        if ((well = find_body(def, n, &s->error) != BRUNT_NONE))
            set.bodies |= 1u << find_body(def, n, NULL) % BRUNT_MAX_RAGDOLL_BODIES;
    def->sets[def->set_count++] = set;
    return well;
}

// The guess's sets are of its own bodies, so they go when those do.
bool read_ragdoll(wardrobe *w) {
    const node *bodies = member(w->file, "bodies"), *sets = member(w->file, "sets");
    bool well = read_fields(&TABLE, w->workshop, w->file, OF_RAGDOLL, &w->def);
    if (well && ((bodies && bodies->count > BRUNT_MAX_RAGDOLL_BODIES) || (sets && sets->count > BRUNT_MAX_SETS)))
        return mistake(w->file, &w->workshop->error, "a ragdoll has up to %u bodies and %u sets. Use fewer.",
                       BRUNT_MAX_RAGDOLL_BODIES, BRUNT_MAX_SETS);
    w->def.body_count = bodies ? 0 : w->def.body_count;
    w->def.set_count = bodies || sets ? 0 : w->def.set_count;
    for (const node *n = bodies ? bodies->first : NULL; well && n; n = n->next)
        well = read_body(w, n);
    for (const node *n = sets ? sets->first : NULL; well && n; n = n->next)
        well = read_set(w, n);
    return well;
}

static json_object *add_named(json_object *list, const char *name) {
    json_object *object = json_object_new_object();
    json_object_array_add(list, object);
    put_text(object, "name", name);
    return object;
}

json_object *describe_ragdoll(const wardrobe *w, const char *folder) {
    const brunt_ragdoll_def *def = &w->def;
    const brunt_skin *skin = w->figure->model->skin;
    json_object *file = json_object_new_object();
    put_text(file, "format", RAGDOLL_FORMAT);
    put_count(file, "version", RAGDOLL_VERSION);
    put_source(w->workshop, folder, file);
    put_float(file, "scale", w->workshop->settings.scale);
    put(file, "up", json_word(UP.words, w->workshop->settings.up));
    report_ragdoll_guess(NULL, w, file);
    json_object *list = put(put_fields(&TABLE, file, OF_RAGDOLL, def), "bodies", json_object_new_array());
    for (const brunt_ragdoll_body *b = def->bodies; b < def->bodies + def->body_count; b++) {
        json_object *object = add_named(list, b->name);
        const char *name = skin->bones[b->bone].name;
        put(object, "bone",
            first_named(skin, name, &(suggestion){""}) == b->bone ? json_text(name) : json_object_new_uint64(b->bone));
        if (b->parent != BRUNT_NONE)
            put_text(object, "parent", def->bodies[b->parent].name);
        put_fields(&TABLE, object, OF_BODY, b);
    }
    list = put(file, "sets", json_object_new_array());
    for (const brunt_body_set *set = def->sets; set < def->sets + def->set_count; set++) {
        json_object *names = put(add_named(list, set->name), "bodies", json_object_new_array());
        for (uint32_t i = 0; i < def->body_count; i++)
            if (set->bodies >> i & 1)
                json_object_array_add(names, json_text(def->bodies[i].name));
    }
    return file;
}
