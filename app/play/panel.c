// The values of whatever is selected. A change is made in the text of the file that holds it, which is then played.
#include "desk.h"
#include "play/json_edit.h"
#include "play/sandbox.h"

#include "brunt/files.h"

// They would make it another actor, or mean nothing without some other key.
static const char UNLISTED[] =
    "|type|up|forward|shape|aim|until|start|visible|loop|count|along|spacing|driver|glass|kind|height|map_size|";

static bool is_listed(const key *k) {
    char word[BRUNT_NAME_SIZE];
    format_text(word, sizeof word, "|%s|", k->name);
    return k->kind <= KEY_CHOICE && !strstr(UNLISTED, word);
}

// `place` has the file, and where in it the object is.
static void add_row(panel *p, const key *k, const void *field, row place) {
    place.key = *k;
    for (int axis = 0; axis < (k->kind == KEY_VECTOR ? 3 : 1); axis++)
        place.values[axis] = (k->kind == KEY_FLAG     ? *(const bool *)field
                              : k->kind <= KEY_VECTOR ? (double)((const float *)field)[axis]
                                                      : *(const uint32_t *)field) /
                             units_of(k->quantity).bare_size;
    for (; place.axis < (k->kind == KEY_VECTOR ? 3 : 1) && p->row_count < MOST_ROWS; place.axis++)
        p->rows[p->row_count++] = place;
}

static void add_rows(panel *p, const key *keys, kind_set kind, const void *values, row place) {
    for (const key *k = keys; k->name; k++)
        if (k->kinds & kind && is_listed(k))
            add_row(p, k, (const char *)values + k->offset, place);
}

static row place_of(const node *object, const char *inner) {
    return (row){.file = object->file, .inner = inner, .begin = object->begin};
}

// Those that a reader would refuse for this actor.
static bool suits(const entry *e, const key *k) {
    static const char *const OPTIONAL[] = {"speed", "radius", "size", "headway"};
    for (size_t i = 0; i < sizeof OPTIONAL / sizeof *OPTIONAL; i++)
        if (strcmp(k->name, OPTIONAL[i]) == 0)
            return has_key(e, k->name);
    return strcmp(k->name, "scale") != 0 || has_key(e, "scale") || e->kind & (IN_STRUCTURE | IN_BODY);
}

static void list_actor(panel *p, const player *own) {
    static const key PIECES = {"pieces", .kind = KEY_COUNT, .least = 1, .most = BRUNT_MAX_PIECES,
                               .help = "That it is cut into"};
    static const key CAR_MASS = {"mass", .quantity = MASS, .least = 1, .most = 1e6, .help = "Of the whole car"};
    const entry *e = own->entry;
    const garage *g = own->costume->garage;
    format_text(p->title, sizeof p->title, "%s: %s", e->name, kind_name(e->kind));
    if (e->kind == IN_STRUCTURE && !member(member(e->source, "fracture"), "steps"))
        add_row(p, &PIECES, &own->costume->workshop.settings.pieces, place_of(e->source, "fracture"));
    if (g && g->file) {
        add_row(p, &CAR_MASS, &g->def.mass, (row){.file = g->file->file});
        add_rows(p, VEHICLE_TABLE.keys, OF_HANDLING, &g->def.handling,
                 (row){.file = g->file->file, .inner = "handling"});
    }
    // Its own kind's keys come before those that place it.
    for (int late = 0; late < 2; late++)
        for (const key *k = KEYS; k->name; k++)
            if (k->kinds & e->kind && is_listed(k) && suits(e, k) && (k->kind == KEY_VECTOR) == late)
                add_row(p, k, (const char *)e + k->offset, place_of(e->source, NULL));
}

// They are kept in the user's own scene, if there is one.
static void list_scene(panel *p, const sandbox *b) {
    const scene *sc = &show_of(b)->scene;
    const char *file = sc->top.path;
    EACH (e, sc->files) {
        if (e->kind == IN_SCENE)
            break;
        file = e->path;
    }
    format_text(p->title, sizeof p->title, "The scene");
    add_row(p, find_key(IN_SCENE, "seed"), &sc->top.seed,
            (row){.file = has_key(&sc->top, "seed") ? member(sc->top.source, "seed")->file : file});
    add_rows(p, KEYS, IN_PHYSICS, &sc->physics, (row){.file = file, .inner = "physics"});
    add_rows(p, KEYS, IN_BUDGET, &sc->budget, (row){.file = file, .inner = "budget"});
    add_rows(p, KEYS, IN_WEAR, &sc->wear, (row){.file = file, .inner = "wear"});
    add_row(p, find_key(IN_OUTPUTS, "exposure"), &sc->outputs.exposure, (row){.file = file, .inner = "outputs"});
}

static void list_weapon(panel *p, const sandbox *b) {
    const entry *e = player_weapon(b, b->hand.tool < TOOL_THROW ? b->hand.tool : TOOL_CANNON);
    const watched_file *first = e ? e->asset->files : NULL;
    while (first && first->next)
        first = first->next;
    format_text(p->title, sizeof p->title, "%s", e ? e->name : "");
    if (e && (e->asset->reference->kind == NODE_OBJECT || first))
        add_rows(p, ASSET_KEYS.keys, OF_WEAPON, &e->asset->edition->weapon,
                 e->asset->reference->kind == NODE_OBJECT ? place_of(e->asset->reference, NULL)
                                                          : (row){.file = first->path});
}

void fill_panel(sandbox *b) {
    panel *p = &b->panel;
    p->row_count = 0;
    p->topic = p->topic == TOPIC_ACTOR && p->actor >= show_of(b)->scene.actors.count ? TOPIC_NONE : p->topic;
    if (p->topic == TOPIC_ACTOR)
        list_actor(p, &show_of(b)->players[p->actor]);
    if (p->topic == TOPIC_SCENE)
        list_scene(p, b);
    if (p->topic == TOPIC_WEAPON)
        list_weapon(p, b);
    p->row = p->row < p->row_count ? p->row : 0;
}

void select_topic(sandbox *b, topic which, uint32_t actor) {
    apply_edits(b);
    b->panel.topic = which;
    b->panel.actor = actor;
    b->panel.row = b->panel.first_shown = 0;
    fill_panel(b);
    if (b->panel.topic != TOPIC_NONE)
        say(b->session, "Selected %s.", b->panel.title);
}

// Props that still wait to be thrown are passed over.
void select_next(sandbox *b, int way) {
    const show *sh = show_of(b);
    int count = TOPIC_ACTOR + (int)sh->scene.actors.count,
        place = (int)b->panel.topic + (b->panel.topic == TOPIC_ACTOR ? (int)b->panel.actor : 0);
    do
        place = (place + way + count) % count;
    while (place >= TOPIC_ACTOR && sh->players[place - TOPIC_ACTOR].entry->at > LONGEST_PLAY &&
           !sh->players[place - TOPIC_ACTOR].body.generation);
    select_topic(b, (topic)SDL_min(place, TOPIC_ACTOR), (uint32_t)(place - TOPIC_ACTOR));
}

static int count_words(const char *words) {
    int count = 1;
    for (; *words; words++)
        count += *words == '|';
    return count;
}

static void spell_value(const key *k, double value, char *text, size_t size) {
    const char *word = k->words;
    for (int i = 0; word && i < (int)value; i++)
        word += strcspn(word, "|") + 1;
    if (k->kind == KEY_CHOICE && word)
        format_text(text, size, "%.*s", (int)strcspn(word, "|"), word);
    else if (k->kind == KEY_FLAG)
        format_text(text, size, "%s", value > 0 ? "true" : "false");
    else
        format_text(text, size, k->kind == KEY_COUNT ? "%.0f" : "%.5g", value);
}

void format_row(const row *r, char *name, char *value, size_t size) {
    char number[BRUNT_NAME_SIZE];
    spell_value(&r->key, r->values[r->axis], number, sizeof number);
    format_text(name, size, r->key.kind == KEY_VECTOR ? "%s %c" : "%s", r->key.name, "xyz"[r->axis]);
    format_text(value, size, "%s %s",
                r->values[r->axis] * units_of(r->key.quantity).bare_size >= BRUNT_UNLIMITED / 2 ? "unlimited" : number,
                r->key.quantity ? units_of(r->key.quantity).bare : "");
}

// A notch is a round number, of about a tenth of the value. Places and turns move evenly.
static double nudged(const key *k, double value, int notches) {
    double bare = units_of(k->quantity).bare_size, least = k->least / bare, most = k->most / bare;
    if (k->kind == KEY_FLAG || k->kind == KEY_CHOICE)
        return fmod(value + (notches > 0 ? 1
                             : k->words  ? count_words(k->words) - 1
                                         : 1),
                    k->words ? count_words(k->words) : 2);
    value = fmin(value, most);
    double finest = k->kind == KEY_COUNT ? 1
                    : value == 0         ? 0.1
                                         : 1e-4,
           power = pow(10, floor(log10(fabs(value) * (notches * value < 0 ? 0.999 : 1.001) + 1e-9)));
    double notch = k->kind == KEY_VECTOR ? (k->quantity == ANGLE || k->quantity == SPIN ? 5 : 0.25)
                                         : fmax(power * (fabs(value) < 3 * power ? 0.1 : 0.5), finest);
    return fmin(fmax(notch * (round(value / notch) + notches), least), most);
}

static bool keep_undo(panel *p, const char *file, brunt_error *error) {
    const char *text = text_on_desk(file);
    return p->undo_path || ((p->undo_path = strdup(file)) && (!text || (p->undo_text = strdup(text)))) ||
           refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
}

bool change_row(sandbox *b, int notches) {
    panel *p = &b->panel;
    if (p->undo_path && p->row_count && strcmp(p->undo_path, p->rows[p->row].file) != 0)
        apply_edits(b);
    if (!p->row_count)
        return true;
    row *r = &p->rows[p->row];
    char words[3][BRUNT_NAME_SIZE], value[LONGEST_LINE];
    double changed = nudged(&r->key, r->values[r->axis], notches);
    for (int i = 0, axis = r->axis; i < (r->key.kind == KEY_VECTOR ? 3 : 1); i++)
        r[i - axis].values[axis] = changed;
    for (int axis = 0; axis < 3; axis++)
        spell_value(&r->key, r->values[axis], words[axis], sizeof words[axis]);
    format_text(value, sizeof value,
                r->key.kind == KEY_VECTOR   ? "[%s, %s, %s]"
                : r->key.kind == KEY_CHOICE ? "\"%s\""
                                            : "%s",
                words[0], words[1], words[2]);
    b->edited_at = now_ms();
    return keep_undo(p, r->file, &b->session->error) &&
           edit_file(r->file, r->begin, r->inner, r->key.name, value, &b->session->error);
}

void apply_edits(sandbox *b) {
    panel *p = &b->panel;
    if (!p->undo_path)
        return;
    if (or_complain(b, rebuild(b, b->now->run.step)))
        tell(b, "Changed %s. Ctrl+S saves it.", p->undo_path);
    else
        put_on_desk(p->undo_path, p->undo_text, NULL);
    free(p->undo_path);
    free(p->undo_text);
    p->undo_path = p->undo_text = NULL;
    fill_panel(b);
}

// A set that has a base is saved too, since it has the player's weapons.
bool save_edits(sandbox *b) {
    brunt_error *error = &b->session->error;
    apply_edits(b);
    if (!path_on_desk(0))
        tell(b, "All is saved.");
    while (path_on_desk(0)) {
        file_path path;
        format_text(path.text, sizeof path.text, "%s", path_on_desk(0));
        const char *text = text_on_desk(path.text);
        if (!brunt_make_folder(folder_of(path.text).text, error) ||
            !brunt_write_file(path.text, text, strlen(text), error))
            return false;
        put_on_desk(path.text, NULL, NULL);
        b->now->stamp = stamp_production(b->now);
        tell(b, "Saved %s.", path.text);
    }
    return true;
}
