// Saves a scene's world as it runs, and goes on from one that was saved.
#include "report.h"
#include "scenes/performance.h"

#include "brunt/state.h"

#include <unistd.h>

// An asset that several actors share is listed for each, which does no harm.
static bool list_assets(performance *run, brunt_state_def *def) {
    const show *sh = run->show;
    pool *memory = &sh->session->memory;
    size_t count = sh->scene.actors.count, each = sizeof(void *);
    const brunt_blueprint **blueprints = pool_alloc(memory, count, each, run->error);
    const brunt_vehicle **vehicles = pool_alloc(memory, count, each, run->error);
    const brunt_ragdoll **ragdolls = pool_alloc(memory, count, each, run->error);
    const brunt_proxy **proxies = pool_alloc(memory, count, each, run->error);
    brunt_masked_vat **vats = pool_alloc(memory, count, each, run->error);
    brunt_weapon **weapons = pool_alloc(memory, sh->scene.weapons.count, each, run->error);
    *def = (brunt_state_def){sizeof *def, .blueprints = blueprints, vehicles, ragdolls,
                             proxies,     .masked_vats = vats,      weapons};
    if (!blueprints || !vehicles || !ragdolls || !proxies || !vats || !weapons)
        return false;
    for (const player *p = sh->players; p < sh->players + count; p++) {
        blueprints[def->blueprint_count++] = p->blueprint;
        vehicles[def->vehicle_count++] = is_car(p) ? vehicle_of(p) : NULL;
        ragdolls[def->ragdoll_count++] = is_character(p) ? ragdoll_of(p) : NULL;
        proxies[def->proxy_count++] = p->costume->proxy;
        if (p->baked)
            vats[def->masked_vat_count++] = p->baked;
    }
    for (; def->weapon_count < sh->scene.weapons.count; def->weapon_count++)
        weapons[def->weapon_count] = sh->crew.gunners[def->weapon_count].weapon;
    return true;
}

bool save_if_due(performance *run) {
    session *s = run->show->session;
    blob *state = &run->show->state;
    double step = round((double)s->settings.save_at / run->seconds);
    if (!was_given(&s->settings, "save-at") || state->size)
        return true;
    if (step < run->first_step || step > run->step_count)
        return refuse(run->error, BRUNT_ERROR_ARGUMENT, "--save-at %g is outside the run. Give a time from %g to %g s.",
                      s->settings.save_at, (double)run->first_step * run->seconds,
                      (double)run->step_count * run->seconds);
    if (run->step < step)
        return true;
    brunt_state_def def;
    blob memory = write_memory(run);
    if (!memory.bytes || !list_assets(run, &def))
        return false;
    def.extra = memory.bytes;
    def.extra_size = memory.size;
    if (!(state->size = brunt_world_save(run->world, &def, NULL, 0, run->error)) ||
        !(state->bytes = pool_alloc(&s->memory, state->size, 1, run->error)))
        return false;
    double began = now_ms();
    bool saved = brunt_world_save(run->world, &def, state->bytes, state->size, run->error);
    put_milliseconds(s->report, "save_ms", now_ms() - began);
    put_count(s->report, "state_bytes", state->size);
    return saved;
}

// It goes on bit for bit if it can, and otherwise says so.
static bool swap_world(performance *run, blob state, brunt_state_def def) {
    for (def.exact = true;; def.exact = false) {
        close_performance(run);
        run->world = NULL;
        double began = now_ms();
        if ((run->physics = create_physics(run)))
            run->world = brunt_world_restore(run->physics, state.bytes, state.size, &def, run->error);
        put_milliseconds(run->show->session->report, "restore_ms", now_ms() - began);
        if (run->world && !def.exact)
            warn(run->show->session, "The state was saved with another physics or other settings, so it will not go on "
                                     "exactly as it would have.");
        if (run->world || !def.exact || run->error->code != BRUNT_ERROR_PHYSICS)
            return run->world;
    }
}

static bool has_all_actors(const performance *run) {
    const show *sh = run->show;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        const brunt_car_status *car = brunt_car_get_status(run->traffic, p->actor);
        const brunt_character_status *character = brunt_character_get_status(run->crowd, p->actor);
        bool is_there = is_car(p)         ? car != NULL
                        : is_character(p) ? character && character->wounds->figure == figure_of(p)
                                          : true;
        const brunt_surface *surface = brunt_wear_surface(run->wear, p->wear.id);
        bool has_own_surface =
            surface ? surface->marks.proxy == p->costume->proxy : !p->wear.id.generation || p->costume->proxy;
        if ((!is_there && !p->is_removed) || !has_own_surface)
            return refuse(run->error, BRUNT_ERROR_FORMAT, "It lacks \"%s\". Use the scene that saved it.",
                          p->entry->name);
    }
    return true;
}

// A state holds no droplets, and a body's would have begun with its cue.
static bool restart_rain(performance *run) {
    for (player *p = run->show->players; p < run->show->players + run->show->scene.actors.count; p++)
        if (p->entry->kind == IN_BODY && p->wear.id.generation && !start_rain(run, p))
            return false;
    return true;
}

static const entry *last_before(const performance *run, entries list) {
    const entry *last = NULL;
    for (const entry *e; (e = next_due(run, list, last, run->step / (double)run->show->scene.physics.step_rate));)
        last = e;
    return last;
}

static void skip_cues(performance *run) {
    const scene *sc = &run->show->scene;
    run->first_step = run->show->crew.steps = run->step;
    if (!run->step)
        return;
    run->last_hit = last_before(run, sc->hits);
    run->last_act = last_before(run, sc->acts);
    run->last_show = last_before(run, sc->shows);
    for (const entry *e = sc->shows.first; run->last_show && e != run->last_show->next; e = e->next)
        if (e->kind == IN_FIRE)
            note_order(run, e);
}

// There is nothing to film before the restore.
static bool cut_to_restore(performance *run) {
    scene *sc = &run->show->scene;
    if (sc->shots.count || run->step == run->step_count)
        return true;
    entry *shot = pool_alloc(&run->show->session->memory, 1, sizeof *shot, run->error);
    if (!shot)
        return false;
    *shot = default_entry(IN_SHOT);
    shot->at = (float)run->step * run->seconds;
    shot->duration = sc->top.duration;
    shot->amount = 1;
    append_entry(&sc->shots, shot);
    return true;
}

static bool restore_from(performance *run, blob state) {
    brunt_state_info info;
    brunt_state_def def;
    if (!brunt_state_describe(state.bytes, state.size, &info, run->error) ||
        !read_memory(run, info.extra, info.extra_size) || !list_assets(run, &def))
        return false;
    if (info.steps > run->step_count)
        return refuse(run->error, BRUNT_ERROR_ARGUMENT, "It is from %g s, after the end. Raise \"duration\".",
                      info.time);
    if (!swap_world(run, state, def))
        return false;
    run->traffic = run->traffic ? brunt_world_traffic(run->world, NULL, NULL) : NULL;
    run->crowd = run->crowd ? brunt_world_crowd(run->world, NULL, NULL) : NULL;
    run->wear = run->wear ? brunt_world_wear(run->world, NULL, NULL) : NULL;
    run->step = info.steps;
    skip_cues(run);
    return has_all_actors(run) && restart_rain(run) && cut_to_restore(run);
}

bool restore_state(performance *run) {
    session *s = run->show->session;
    if (!s->settings.restore)
        return true;
    file_path inner = join_path(s->settings.restore, STATE_FILE);
    const char *path = access(inner.text, F_OK) == 0 ? inner.text : s->settings.restore;
    blob state = read_blob(path, &s->memory, run->error);
    if (!state.bytes)
        return false;
    if (!restore_from(run, state))
        return refuse(run->error, run->error->code, "Cannot restore \"%s\". %s", path, run->error->message);
    say(s, "Going on from %s, at %g s.", path, (double)run->step * run->seconds);
    return true;
}
