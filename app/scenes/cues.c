// Reads and checks the entries of a timeline.
#include "scenes/reading.h"

// After those of the same time.
static void insert_by_time(entries *list, entry *e) {
    if (!list->last || list->last->at <= e->at) {
        append_entry(list, e);
        return;
    }
    entry **link = &list->first;
    while ((*link)->at <= e->at)
        link = &(*link)->next;
    e->next = *link;
    *link = e;
    e->index = list->count++;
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
    if (e->variety == BRUNT_HIT_BULLET && has_key(e, "target"))
        return mistake(source_of(e, "target"), r->error, "a bullet hits whatever is in its way. Remove \"target\".");
    return (has_key(e, "on") ? needs(r, e, "target") : needs(r, e, "position")) &&
           only_if(r, e, "on", e->variety == BRUNT_HIT_POINT, "a point") &&
           only_if(r, e, "penetration", e->variety == BRUNT_HIT_BULLET, "a bullet") &&
           only_if(r, e, "speed", e->variety == BRUNT_HIT_BLAST, "a hit whose \"kind\" is blast") &&
           (e->variety == BRUNT_HIT_CAPSULE || e->variety == BRUNT_HIT_BULLET
                ? needs(r, e, "end")
                : only_if(r, e, "end", false, "a hit whose \"kind\" is capsule or bullet"));
}

static bool check_direction(reading *r, entry *e) {
    bool is_preset = has_key(e, "preset"), hangs = is_preset && e->variety == BRUNT_PLAY_HANG,
         carries = is_preset && e->variety == BRUNT_PLAY_CARRY;
    static const char *const FADING[] = {"clip", "world", "parent", "gravity", "physics_weight", "has_target"};
    bool has_target = !is_preset && has_key(e, "position"), can_fade = has_target;
    for (size_t i = 0; i < sizeof FADING / sizeof *FADING; i++)
        can_fade |= has_key(e, FADING[i]);
    if (has_key(e, "has_target") && e->modifier.has_target != has_target)
        return mistake(
            source_of(e, "has_target"), r->error,
            "a \"position\" with no preset sets a target, and \"has_target\": false clears it. Give one of those.");
    return check_inner(r, e) && add_prefix(e, &e->held, r->pool, r->error) &&
           only_if(r, e, "over", can_fade,
                   "a change of \"clip\", a drive, \"gravity\", \"physics_weight\" or a target") &&
           only_if(r, e, "impulse", is_preset, "a \"preset\"") &&
           only_if(r, e, "body", hangs || carries, "hang and carry") &&
           only_if(r, e, "position", hangs || !is_preset, "hang, or a target") && (!carries || needs(r, e, "body")) &&
           (!hangs || e->held || needs(r, e, "position"));
}

bool check_attached(reading *r, const entry *e) {
    return only_if(r, e, "on", e->target, "what is \"of\" an actor") && (e->target || needs(r, e, "position"));
}

static bool check_order(reading *r, entry *e) {
    return needs(r, e, "of") && add_prefix(e, &e->held, r->pool, r->error) &&
           only_if(r, e, "on", e->held, "an order with a \"target\"") &&
           only_if(r, e, "sweep", has_key(e, "over") && (e->held || has_key(e, "aim")),
                   "an order with \"over\", and an \"aim\" or a \"target\"") &&
           only_if(r, e, "position", e->held || has_key(e, "aim"), "an order with an \"aim\" or a \"target\"") &&
           only_if(r, e, "distance", e->is_staged, "staged fire") && only_if(r, e, "cone", e->is_staged, "staged fire");
}

static bool check_look(reading *r, const entry *e) {
    static const struct {
        const char *key;
        uint32_t kind;
    } OWN[] = {{"into", LOOK_RAIN},         {"hold", LOOK_RAIN},         {"glyph_size", LOOK_RAIN},
               {"position", LOOK_DISSOLVE}, {"velocity", LOOK_DISSOLVE}, {"bolts", LOOK_DISSOLVE},
               {"ghosts", LOOK_DODGE},      {"lean", LOOK_DODGE}};
    static const char *const NAMES[] = {"text rain", "a dissolve", "a dodge"};
    bool well = needs(r, e, "kind") && (e->into || needs(r, e, "of")) &&
                only_if(r, e, "into", !e->holds, "rain that does not \"hold\"") &&
                only_if(r, e, "color", e->variety != LOOK_DODGE, "text rain and a dissolve");
    for (size_t i = 0; well && i < sizeof OWN / sizeof *OWN; i++)
        well = only_if(r, e, OWN[i].key, e->variety == OWN[i].kind, NAMES[OWN[i].kind]);
    return well;
}

static bool check_act(reading *r, const entry *e) {
    bool weakens = e->variety == ACT_WEAKEN;
    return needs(r, e, "action") && only_if(r, e, "sensor", weakens, "weaken") &&
           only_if(r, e, "part", e->variety < ACT_WEAKEN, "an action on a part") &&
           only_if(r, e, "over", e->variety == ACT_STRAIGHTEN, "straighten") &&
           (weakens ? needs(r, e, "strength") : only_if(r, e, "strength", false, "weaken")) &&
           ((e->variety >= BRUNT_ACTION_DISABLE && e->variety != ACT_PUNCTURE) || needs(r, e, "part"));
}

static bool check_cue(reading *r, entry *e) {
    if (e->kind & (IN_FIRE | IN_LOOK))
        return e->kind == IN_FIRE ? check_order(r, e) : check_look(r, e);
    if (e->kind == IN_DRAG)
        return only_if(r, e, "from", has_key(e, "to"), "a drag with \"to\"");
    if (e->kind == IN_THROW)
        return needs(r, e, "of") && needs(r, e, "position") &&
               only_if(r, e, "speed", has_key(e, "aim"), "a throw with an \"aim\"") &&
               (!has_key(e, "aim") || needs(r, e, "speed"));
    if (e->kind == IN_EFFECT)
        return needs(r, e, "effect") && check_attached(r, e);
    if (e->kind & (IN_HIT | IN_FIELD))
        return e->kind == IN_HIT ? check_hit(r, e) : check_field(r, e);
    return needs(r, e, "of") && (e->kind != IN_DIRECTION || check_direction(r, e)) &&
           (e->kind != IN_WOUND ||
            (needs(r, e, "on") && only_if(r, e, "sweep", has_key(e, "along"), "a wound with \"along\""))) &&
           (e->kind != IN_ACT || check_act(r, e));
}

// An included scene's cuts are left out: the film is the outer one's.
bool read_cue(reading *r, const node *object, const entry *place) {
    static const char *const KINDS[] = {"hit",  "field",  "key",  "act",   "direct", "wound",
                                        "fire", "effect", "look", "throw", "drag",   "cut"};
    entry *cue = new_entry(r, object, IN_CUE, place);
    const char *name = NULL;
    int count = 0;
    for (size_t i = 0; cue && i < sizeof KINDS / sizeof *KINDS; i++) {
        name = has_key(cue, KINDS[i]) ? KINDS[i] : name;
        count += has_key(cue, KINDS[i]);
    }
    if (count != 1)
        return cue && mistake(object, r->error,
                              "a timeline entry needs just one of \"hit\", \"field\", \"key\", \"act\", \"direct\", "
                              "\"wound\", \"fire\", \"effect\", \"look\", \"throw\", \"drag\" and \"cut\".");
    if (cue->cut) {
        if (!r->depth)
            insert_by_time(&r->scene->cuts, cue);
        return true;
    }
    entry *e = new_entry(r, member(object, name), find_key(IN_CUE, name)->inner, place);
    if (!e || !check_cue(r, e))
        return false;
    e->at = cue->at;
    if (r->is_resolved && !resolve_cue(r->scene, e, r->pool, r->error))
        return false;
    insert_by_time(e->kind == IN_HIT                 ? &r->scene->hits
                   : e->kind == IN_FIELD             ? &r->scene->fields
                   : e->kind == IN_KEY               ? &r->scene->keys
                   : e->kind == IN_LOOK              ? &r->scene->looks
                   : e->kind & (IN_FIRE | IN_EFFECT) ? &r->scene->shows
                                                     : &r->scene->acts,
                   e);
    return true;
}

bool add_cue(scene *sc, const node *object, pool *p, brunt_error *error) {
    return read_cue(&(reading){sc, p, error, .is_resolved = true}, object, &sc->top);
}
