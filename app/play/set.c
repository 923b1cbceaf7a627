// The set is the scene that the sandbox plays: the user's own as its base, what has been dropped in, and the player's
// weapons and props.
#include "desk.h"
#include "drafts.h"
#include "play/json_edit.h"
#include "play/sandbox.h"
#include "smash_scene.h"

#include <unistd.h>

static const char CANNON[] =
    "{ \"base\": \"rifle\", \"rate\": 4, \"magazine\": 0, \"radius\": 1.8, \"damage\": 60, "
    "\"impulse\": 1500, \"blast\": 14, \"penetration\": 0, \"shell\": \"none\", \"flash\": \"none\" }";

// In turn.
static const char *const PROP_SHAPES[] = {
    "\"shape\": \"sphere\", \"radius\": 0.35, \"mass\": 900, \"color\": \"#30343a\"",
    "\"shape\": \"box\", \"size\": [0.8, 0.8, 0.8], \"mass\": 500, \"color\": \"#a87c48\"",
    "\"shape\": \"cylinder\", \"size\": [0.6, 0.9, 0.6], \"mass\": 400, \"color\": \"#b03020\""};

// So that it means the same from wherever the set is saved.
static file_path absolute(const char *path) {
    file_path whole;
    if (is_built_in(path) || !realpath(path, whole.text))
        format_text(whole.text, sizeof whole.text, "%s", path);
    return whole;
}

// No file is there, so saving it replaces nothing.
static file_path fresh_set_path(const sandbox *b) {
    file_path path, folder = join_path(b->session->settings.output, ""), here;
    if (*folder.text != '/' && getcwd(here.text, sizeof here.text))
        folder = join_path(here.text, b->session->settings.output);
    for (int number = 1;; number++) {
        char name[BRUNT_NAME_SIZE];
        format_text(name, sizeof name, "sandbox-%d.json", number);
        path = join_path(folder.text, name);
        if (access(path.text, F_OK) != 0 && !text_on_desk(path.text))
            return path;
    }
}

// The base may be a recording, which has a player already.
static bool name_player(sandbox *b, const node *base, pool *p) {
    scene *sc = pool_alloc(p, 1, sizeof *sc, &b->session->error);
    if (!sc || (base && !read_scene(base, sc, p, &b->session->error)))
        return false;
    for (int number = 1;; number++) {
        char cannon[LONGEST_LINE];
        format_text(b->player, sizeof b->player, number == 1 ? "player" : "player %d", number);
        format_text(cannon, sizeof cannon, "%s cannon", b->player);
        if (!named(sc->weapons, cannon))
            return true;
    }
}

static void write_kit(const sandbox *b, const manuscript *m, const char *actor, const char *weapon) {
    write_line(m, "  \"weapons\": [");
    for (uint32_t i = 0; i < TOOL_CANNON; i++)
        write_line(m,
                   "    { \"name\": \"%s %s\", \"weapon\": { \"base\": \"%s\", \"magazine\": 0 }, \"position\": [0, 0, "
                   "0], \"visible\": false },",
                   b->player, brunt_standard_weapon_name(i), brunt_standard_weapon_name(i));
    write_line(m, "    { \"name\": \"%s cannon\", \"weapon\": %s, \"position\": [0, 0, 0], \"visible\": false }",
               b->player, weapon);
    write_line(m, "  ],\n  \"actors\": [\n    // These wait out of sight until they are thrown.");
    for (int i = 0; i < PROPS; i++)
        write_line(m, "    { \"name\": \"%s prop %d\", %s, \"position\": [0, -5000, 0], \"start\": 3600 }%s", b->player,
                   i + 1, PROP_SHAPES[i % (sizeof PROP_SHAPES / sizeof *PROP_SHAPES)],
                   i + 1 < PROPS || actor ? "," : "");
    if (actor)
        write_line(m, "    %s", actor);
    write_line(m, "  ]");
}

// `base` and `actor` are JSON, and one of them is NULL.
static const char *write_set(sandbox *b, const char *base, const char *actor, pool *p) {
    session *s = b->session;
    const char *weapon = s->settings.weapon ? quoted(absolute(s->settings.weapon).text, p, &s->error) : CANNON;
    manuscript m;
    open_manuscript(&m);
    write_line(&m, "{\n  \"format\": \"%s\",\n  \"version\": %d,", SCENE_FORMAT, SCENE_VERSION);
    if (base)
        write_line(&m, "  \"base\": %s,", base);
    if (was_given(&s->settings, "seed"))
        write_line(&m, "  \"seed\": %u,", (uint32_t)(s->settings.seed ^ s->settings.seed >> 32));

    write_kit(b, &m, actor, weapon ? weapon : CANNON);
    write_line(&m, "}");
    return close_manuscript(&m, s);
}

static bool is_format(const node *file, const char *format) {
    return member(file, "format") && strcmp(member(file, "format")->text, format) == 0;
}

static bool is_scene(const node *file) {
    return file && !is_format(file, VEHICLE_FORMAT) && !is_format(file, RAGDOLL_FORMAT) && !member(file, "smash");
}

// From the file's name, as far as a name allows, with a number if that is taken.
static void name_actor(const sandbox *b, const char *path, char name[BRUNT_NAME_SIZE]) {
    const int longest = 32;
    const char *stem = path + strlen(path);
    while (stem > path && !strchr("/:", stem[-1]))
        stem--;
    int length = (int)strspn(stem, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    uint32_t count = b->now ? show_of(b)->scene.actors.count : 0;
    format_text(name, BRUNT_NAME_SIZE, count ? "%.*s %u" : "%.*s", length ? SDL_min(length, longest) : longest,
                length ? stem : "model", count + 1);
}

// `file` is what the path holds, if that is JSON.
static const char *cast_file(sandbox *b, const char *path, const node *file, settings asked, vec3s at, pool *p) {
    brunt_error *error = &b->session->error;
    char name[BRUNT_NAME_SIZE], *actor = pool_alloc(p, 2, PATH_MAX, error);
    asked.input = path;
    if (!actor || (member(file, "smash") && !read_smash_scene(file, &asked, p, error)))
        return NULL;
    file_path whole = absolute(asked.input);
    asked.input = whole.text;
    name_actor(b, asked.input, name);
    if (!file || member(file, "smash"))
        return cast_model(b, name, &asked, at, p);
    const char *rig = quoted(asked.input, p, error);
    return rig && format_text(actor, 2 * (size_t)PATH_MAX,
                              "{ \"name\": \"%s\", \"%s\": %s, \"position\": [%.3f, %.3f, %.3f] }", name,
                              is_format(file, VEHICLE_FORMAT) ? "vehicle" : "ragdoll", rig, at.x, at.y, at.z)
               ? actor
               : NULL;
}

static void arrive(sandbox *b) {
    const scene *sc = &show_of(b)->scene;
    b->hand = (hand){TOOL_RIFLE, b->window.picture.width / 2, b->window.picture.height / 2};
    EACH (e, sc->actors) {
        b->hand.tool = e->kind == IN_STRUCTURE || b->session->settings.weapon ? TOOL_CANNON : b->hand.tool;
    }
    b->eye = (viewpoint){.is_directed = sc->cuts.count};
    look_through(&b->eye, sc->cameras.count ? live_camera(show_of(b), 0) : b->now->footage.view.camera);
    select_topic(b, TOPIC_NONE, 0);
}

static bool open_set(sandbox *b, const char *input, const node *file, pool *p) {
    brunt_error *error = &b->session->error;
    bool has_base = is_scene(file);
    const char *first = has_base ? quoted(absolute(input).text, p, error)
                                 : cast_file(b, input, file, b->session->settings, glms_vec3_zero(), p);
    const char *text = first && name_player(b, has_base ? file : NULL, p)
                           ? write_set(b, has_base ? first : NULL, has_base ? NULL : first, p)
                           : NULL;
    b->set = fresh_set_path(b);
    return text && put_on_desk(b->set.text, text, error) && reset(b);
}

bool start_set(sandbox *b, const char *path) {
    const char *input = scene_in(path, &b->session->memory, &b->session->error);
    if (!input)
        return false;
    pool memory = {0};
    file_path old_set = b->set;
    char old_player[BRUNT_NAME_SIZE];
    memcpy(old_player, b->player, sizeof old_player);
    bool is_json = ends_with(input, ".json");
    const node *file = is_json ? read_json(input, &memory, &b->session->error) : NULL;
    bool well = (file || !is_json) && open_set(b, input, file, &memory);
    pool_free(&memory);
    if (strcmp(old_set.text, b->set.text) != 0)
        put_on_desk(well ? old_set.text : b->set.text, NULL, NULL);
    if (!well) {
        b->set = old_set;
        memcpy(b->player, old_player, sizeof old_player);
        return false;
    }
    arrive(b);
    tell(b, "Playing %s.", input);
    return true;
}

// It goes back to the text that it had if the new one does not build.
static bool try_set(sandbox *b, const char *text, bool starts_again, pool *p) {
    brunt_error *error = &b->session->error;
    bool was_on_desk = text_on_desk(b->set.text);
    const char *old = read_text_file(b->set.text, p, error);
    if (!old || !text || !put_on_desk(b->set.text, text, error))
        return false;
    if (starts_again ? reset(b) : rebuild(b, b->now->run.step))
        return true;
    put_on_desk(b->set.text, was_on_desk ? old : NULL, NULL);
    return false;
}

static bool add_to_set(sandbox *b, const char *path, const node *file, vec3s at, pool *p) {
    brunt_error *error = &b->session->error;
    const char *text = read_text_file(b->set.text, p, error);
    const node *root = text ? parse_json(text, b->set.text, p, error) : NULL;
    if (!root || !member(root, "actors"))
        return root && mistake(root, error, "the set has lost its \"actors\". Put them back.");
    if (is_format(file, WEAPON_FORMAT)) {
        const entry *cannon = player_weapon(b, TOOL_CANNON);
        const char *name = cannon ? quoted(absolute(path).text, p, error) : NULL;
        b->hand.tool = TOOL_CANNON;
        return name && try_set(b, set_member(text, cannon->source, "weapon", name, p, error), false, p);
    }
    const char *actor = cast_file(b, path, file, default_settings(), at, p);
    if (!actor || !try_set(b, set_member(text, member(root, "actors"), NULL, actor, p, error), false, p))
        return false;
    select_topic(b, TOPIC_ACTOR, show_of(b)->scene.actors.count - 1);
    return true;
}

bool drop_file(sandbox *b, const char *path, vec3s at) {
    pool memory = {0};
    bool is_json = ends_with(path, ".json");
    apply_edits(b);
    const node *file = is_json ? read_json(path, &memory, &b->session->error) : NULL;
    bool is_new_set = is_scene(file) && !is_format(file, WEAPON_FORMAT);
    bool well = (file || !is_json) && (is_new_set ? start_set(b, path) : add_to_set(b, path, file, at, &memory));
    pool_free(&memory);
    if (well && !is_new_set)
        tell(b, "Added %s. K makes it another kind of actor.", path);
    return well;
}

static role role_of(const entry *e) {
    return e->kind == IN_STRUCTURE ? ROLE_STRUCTURE
           : e->kind == IN_BODY    ? ROLE_BODY
           : e->kind == IN_CAR     ? ROLE_CAR
                                   : ROLE_CHARACTER;
}

// What has been done to it may make no sense for another kind, so the scene starts again.
static bool recast_as(sandbox *b, const player *p, role next, pool *memory) {
    const entry *e = p->entry;
    brunt_box box = NO_BOX;
    settings asked = default_settings();
    asked.input = e->path;
    asked.nodes = e->nodes;
    asked.up = e->up;
    asked.role = next;
    if (e->kind == IN_STRUCTURE || e->kind == IN_BODY)
        box = pieces_of(p)->report.bounds;
    vec3s at = to_glm(e->values.position);
    if (box.min.x <= box.max.x)
        at = glms_vec3_add(at, (vec3s){{(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2}});
    const char *text = read_text_file(b->set.text, memory, &b->session->error),
               *actor = text ? cast_model(b, e->name, &asked, at, memory) : NULL;
    return actor && try_set(b, replace_node(text, e->source, actor, memory, &b->session->error), true, memory);
}

bool recast(sandbox *b) {
    apply_edits(b);
    const show *sh = show_of(b);
    const player *p = &sh->players[b->panel.topic == TOPIC_ACTOR ? b->panel.actor : sh->scene.actors.count - 1];
    uint32_t index = p->entry->index;
    if (!p->entry->path || strcmp(p->entry->source->file, b->set.text) != 0)
        return refuse(&b->session->error, BRUNT_ERROR_ARGUMENT,
                      "Select a model that was dropped in. A scene's own actors have a \"type\" in its file.");
    pool memory = {0};
    bool well = false;
    role first = role_of(p->entry);
    for (uint32_t i = 1; !well && i < ROLES - 1; i++)
        well = recast_as(b, p, (role)((first - 1 + i) % (ROLES - 1) + 1), &memory);
    pool_free(&memory);
    if (!well)
        return false;
    select_topic(b, TOPIC_ACTOR, index);
    tell(b, "%s is now %s.", show_of(b)->players[index].entry->name, kind_name(show_of(b)->players[index].entry->kind));
    return true;
}
