// Writes down what starts particles, while a scene is simulated.
#include "scenes/performance.h"

#include <string.h>

static const double WATCH_INTERVAL_MS = 50;

static bool load_entry_asset(show *sh, entry *e, unsigned kind, const char *key_name, const char *usual) {
    node *standard = pool_alloc(&sh->session->memory, 1, sizeof *standard, &sh->session->error);
    if (!standard)
        return false;
    *standard = (node){NODE_TEXT, usual, .file = e->source->file, .line = e->source->line};
    return (e->asset =
                load_asset(&sh->crew.armoury, kind, has_key(e, key_name) ? member(e->source, key_name) : standard));
}

bool load_effects(show *sh) {
    const scene *sc = &sh->scene;
    session *s = sh->session;
    sh->crew.armoury.session = s;
    bool well = (sh->crew.theatres = pool_alloc(&s->memory, sc->takes.count, sizeof(theatre), &s->error)) &&
                (sh->crew.gunners = pool_alloc(&s->memory, sc->weapons.count, sizeof(gunner), &s->error));
    EACH (e, sc->weapons) {
        well = well && load_entry_asset(sh, e, OF_WEAPON, "weapon", "handgun");
    }
    EACH (e, sc->markers) {
        well = well && load_entry_asset(sh, e, OF_MARKER, "style", "target");
    }
    EACH (e, sc->rules) {
        well = well && load_entry_asset(sh, e, OF_EFFECT, "effect", "none");
    }
    EACH (e, sc->shows) {
        well = well && (e->kind != IN_EFFECT || load_entry_asset(sh, e, OF_EFFECT, "effect", "none"));
    }
    return well;
}

// What belongs to no actor keeps the time of the first take.
theatre *theatre_of(const show *sh, const entry *actor) {
    return sh->scene.takes.count ? &sh->crew.theatres[actor && actor->about ? actor->about->index : 0] : NULL;
}

bool add_note(performance *run, theatre *t, note made) {
    note *kept = t ? pool_alloc(&run->show->session->memory, 1, sizeof *kept, run->error) : NULL;
    if (!kept)
        return !t;
    *kept = made;
    kept->step = run->step;
    *(t->last ? &t->last->next : &t->first) = kept;
    t->last = kept;
    t->has_action |= made.kind != NOTE_EDITION;
    return true;
}

bool note_edition(performance *run, const edition *e, uint32_t tag) {
    bool well = true;
    for (uint32_t i = 0; well && i < run->show->scene.takes.count; i++)
        well = add_note(run, &run->show->crew.theatres[i], (note){NOTE_EDITION, .change = {e, tag}});
    return well;
}

bool open_effects(performance *run) {
    uint32_t files = 0;
    for (const asset *own = run->show->crew.armoury.assets; own; own = own->next) {
        for (const watched_file *file = own->files; file; file = file->next)
            files++;
        if (own->kind == OF_EFFECT && !note_edition(run, own->edition, 0))
            return false;
    }
    if (run->show->session->settings.real_time)
        say(run->show->session, "Running in real time. Files watched: %u.", files);
    return true;
}

bool watch_assets(performance *run) {
    armoury *a = &run->show->crew.armoury;
    if (now_ms() < run->watched_at + WATCH_INTERVAL_MS)
        return true;
    run->watched_at = now_ms();
    for (asset *own = a->assets; own; own = own->next)
        if (reload_asset(a, own) && own->kind == OF_EFFECT && !note_edition(run, own->edition, 0))
            return false;
    return true;
}

static bool place_of(performance *run, const entry *e, brunt_vec3 *place) {
    *place = point_of(e, e->values.position);
    return !e->about || point_on(&run->show->players[e->about->index], e, e->values.position, place, run->error);
}

static bool land_effect(performance *run, const entry *e) {
    effects_crew *crew = &run->show->crew;
    theatre *t = theatre_of(run->show, e->about);
    brunt_cue cue = brunt_cue_make(e->asset->edition->effect, (brunt_vec3){0});
    cue.direction = direction_of(e, e->values.direction);
    cue.velocity = direction_of(e, e->velocity);
    cue.tint = has_key(e, "color") ? e->color : cue.tint;
    cue.scale = e->scale;
    cue.amount = e->amount;
    cue.duration = has_key(e, "over") ? e->duration : cue.duration;
    if (!*cue.effect || !t)
        return true;
    if (!place_of(run, e, &cue.position) || !add_note(run, t, (note){NOTE_CUE, .start = {cue}}))
        return false;
    follower *own = e->about ? pool_alloc(&run->show->session->memory, 1, sizeof *own, run->error) : NULL;
    if (own) {
        *own = (follower){e, t->last, crew->followers};
        crew->followers = own;
    }
    return own || !e->about;
}

bool direct_effects(performance *run, double end) {
    bool well = watch_assets(run);
    for (const entry *e; well && (e = next_due(run, run->show->scene.shows, run->last_show, end));)
        well = (e->kind == IN_FIRE ? give_order : land_effect)(run, run->last_show = e);
    return well && fire_weapons(run, end);
}

static const entry *actor_of(const show *sh, brunt_actor_id id) {
    for (const player *p = sh->players; id.generation && p < sh->players + sh->scene.actors.count; p++)
        if (p->actor.index == id.index && p->actor.generation == id.generation)
            return p->entry;
    return NULL;
}

bool read_effects(performance *run) {
    show *sh = run->show;
    bool well = true;
    for (uint32_t i = 0; well && i < brunt_world_event_count(run->world); i++) {
        const brunt_event *event = brunt_world_event(run->world, i);
        const entry *actor = actor_of(sh, event->actor);
        well =
            (actor && !actor->is_visible) || add_note(run, theatre_of(sh, actor), (note){NOTE_EVENT, .event = *event});
    }
    for (const follower *own = sh->crew.followers; well && own; own = own->next) {
        note moved = {NOTE_MOVE, .move = {own->start}};
        well =
            place_of(run, own->entry, &moved.move.position) && add_note(run, theatre_of(sh, own->entry->about), moved);
    }
    return well && read_weapons(run);
}
