// Plays each take's particles to any time, for the report and for the film.
#include "report.h"
#include "scenes/show.h"

#include "brunt/export.h"

#include <string.h>

static const float LONGEST_AFTERMATH = 8; // s, of the standard effects

static bool set_rules(const show *sh, brunt_effects *effects, brunt_error *error) {
    EACH (e, sh->scene.rules) {
        brunt_rule rule = e->rule;
        rule.kind = (brunt_event_kind)e->variety;
        rule.material = has_key(e, "material") ? e->stain : BRUNT_NONE;
        rule.scale = e->scale;
        format_text(rule.effect, sizeof rule.effect, "%s", e->asset->edition->effect);
        if (!define_effects(e->asset->edition, effects, error) || !brunt_effects_set_rule(effects, &rule, error))
            return false;
    }
    return true;
}

// The standard effects are there for cues, even with no standard rules.
static bool define_standard(brunt_effects *effects, brunt_error *error) {
    brunt_emitter emitters[BRUNT_MAX_EMITTERS];
    const char *name;
    for (uint32_t i = 0; (name = brunt_standard_effect_name(i)); i++)
        if (!brunt_effects_define(effects, name, emitters, brunt_standard_effect(name, emitters), error))
            return false;
    return true;
}

static bool rewind_theatre(show *sh, theatre *t, bool uses_gpu, brunt_error *error) {
    const scene *sc = &sh->scene;
    brunt_effects_def def = brunt_effects_def_default();
    if (!build_scenery(sh, error))
        return false;
    def.physics = sh->crew.scenery;
    def.air = air_of(sh);
    def.has_standard = sc->effects.is_automatic;
    def.uses_gpu = uses_gpu;
    def.seed = sc->top.seed + (uint64_t)(t - sh->crew.theatres);
    brunt_effects_destroy(t->effects);
    t->played = NULL;
    t->steps = 0;
    bool well = (t->effects = brunt_effects_create(&def, error)) &&
                (def.has_standard || define_standard(t->effects, error)) && set_rules(sh, t->effects, error);
    for (gpu_batch *own = t->gpu; well && own; own = own->next)
        well = brunt_gpu_set(own->particles, NULL, 0, error);
    return well;
}

brunt_air air_of(const show *sh) {
    return (brunt_air){sh->scene.physics.gravity, sh->scene.effects.velocity,
                       sh->scene.ground.is_solid ? sh->ground_height : -BRUNT_UNLIMITED};
}

static bool play_edition(const note *n, brunt_effects *effects, brunt_error *error) {
    bool is_defined = define_effects(n->change.edition, effects, error);
    if (!is_defined || !n->change.tag)
        return is_defined;
    brunt_weapon *weapon = brunt_weapon_create(&n->change.edition->weapon, n->change.tag, NULL, error);
    bool well = weapon && brunt_weapon_teach(weapon, effects, error);
    brunt_weapon_destroy(weapon);
    return well;
}

static bool play_note(note *n, brunt_effects *effects, brunt_error *error) {
    if (n->kind == NOTE_MOVE)
        brunt_effects_move(effects, n->move.start->start.id, n->move.position);
    return n->kind == NOTE_EVENT ? brunt_effects_answer(effects, &n->event, error)
           : n->kind == NOTE_CUE ? brunt_effects_start(effects, &n->start.cue, &n->start.id, error)
                                 : n->kind == NOTE_MOVE || play_edition(n, effects, error);
}

static bool step_theatre(const show *sh, theatre *t, brunt_error *error) {
    for (note *n = t->played ? t->played->next : t->first; n && n->step <= t->steps; n = n->next)
        if (!play_note(t->played = n, t->effects, error))
            return false;
    t->steps++;
    return brunt_effects_step(t->effects, 1 / sh->scene.physics.step_rate, error);
}

bool report_effects(show *sh) {
    session *s = sh->session;
    uint64_t born = 0, dropped = 0, most = 0;
    for (theatre *t = sh->crew.theatres; t < sh->crew.theatres + sh->scene.takes.count; t++) {
        uint32_t own_most = 0;
        if (!t->has_action)
            continue;
        bool well = rewind_theatre(sh, t, false, &s->error);
        const brunt_effects_stats *stats = brunt_effects_get_stats(t->effects);
        while (well && t->steps < sh->crew.steps && (well = step_theatre(sh, t, &s->error)))
            own_most = stats->particles > own_most ? stats->particles : own_most;
        if (!well)
            return false;
        born += stats->born;
        dropped += stats->dropped;
        most += own_most;
        t->has_action = stats->born > 0;
    }
    close_theatres(sh);
    json_object *own = put(s->report, "particles", json_object_new_object());
    put_count(own, "born", born);
    put_count(own, "dropped", dropped);
    put_count(own, "most", most);
    return true;
}

void close_theatres(show *sh) {
    for (uint32_t i = 0; sh->crew.theatres && i < sh->scene.takes.count; i++) {
        brunt_effects_destroy(sh->crew.theatres[i].effects);
        sh->crew.theatres[i].effects = NULL;
        sh->crew.theatres[i].gpu = NULL;
    }
    for (artwork *own = sh->crew.armoury.artworks; own; own = own->next)
        own->drawable = NULL;
}

static const brunt_picture *upload_picture(show *sh, brunt_renderer *renderer, const char *name, brunt_error *error) {
    for (const artwork *own = sh->crew.armoury.artworks; own; own = own->next) {
        if (strcmp(own->name, name) != 0)
            continue;
        const brunt_material_set *materials = own->model ? brunt_upload_materials(renderer, own->model, error) : NULL;
        return own->book   ? brunt_upload_flipbook(renderer, own->book, error)
               : materials ? brunt_upload_particle_mesh(renderer, &own->model->mesh, materials, error)
                           : NULL;
    }
    brunt_flipbook *book =
        brunt_flipbook_recall(name, cache_folder(&sh->session->settings).text, NULL, &sh->session->tasks, error);
    const brunt_picture *picture = book ? brunt_upload_flipbook(renderer, book, error) : NULL;
    brunt_flipbook_destroy(book);
    return picture;
}

// Each is made when it is first seen, so that a scene pays only for the flipbooks that it shows.
static bool need_picture(show *sh, brunt_renderer *renderer, const brunt_emitter *e, brunt_error *error) {
    if (!*e->picture || brunt_standard_particle_mesh(e->picture) || brunt_find_picture(renderer, e->picture))
        return true;
    const brunt_picture *picture = upload_picture(sh, renderer, e->picture, error);
    return picture && brunt_name_picture(renderer, picture, e->picture, error);
}

static bool follow_on_gpu(show *sh, theatre *t, brunt_renderer *renderer, brunt_error *error) {
    for (uint32_t i = 0; i < brunt_effects_batch_count(t->effects); i++) {
        const brunt_batch *batch = brunt_effects_batch(t->effects, i);
        gpu_batch *own = t->gpu;
        while (own && own->index != i)
            own = own->next;
        if (!own && batch->birth_count) {
            if (!(own = pool_alloc(&sh->session->memory, 1, sizeof *own, error)) ||
                !(own->particles = brunt_upload_emitter(renderer, batch->emitter, error)))
                return false;
            own->index = i;
            own->next = t->gpu;
            t->gpu = own;
        }
        if (own && !(need_picture(sh, renderer, batch->emitter, error) &&
                     brunt_gpu_step(own->particles, brunt_effects_get_stats(t->effects), batch, error)))
            return false;
    }
    return true;
}

// Scrubbing cannot wait for the whole past to play again. What was over long before is left out.
static bool skip_ahead(const show *sh, theatre *t, uint32_t steps, brunt_error *error) {
    float rate = sh->scene.physics.step_rate;
    t->steps = (uint32_t)fmaxf((float)t->steps, (float)steps - LONGEST_AFTERMATH * rate);
    for (note *n = t->played ? t->played->next : t->first; n && n->step < t->steps; n = n->next) {
        bool lasts = n->kind == NOTE_CUE && (float)n->step + n->start.cue.duration * rate > (float)t->steps;
        t->played = n;
        if (n->kind == NOTE_CUE)
            n->start.id = (brunt_source_id){0};
        if ((lasts || n->kind == NOTE_EDITION) && !play_note(n, t->effects, error))
            return false;
    }
    return true;
}

bool play_theatres(show *sh, brunt_renderer *renderer, double time, uint64_t *hash, brunt_error *error) {
    const double slack = 1e-3; // Of a step.
    float rate = sh->scene.physics.step_rate;
    EACH (take, sh->scene.takes) {
        theatre *t = &sh->crew.theatres[take->index];
        double own = take_clock(sh, take, time);
        uint32_t steps = (uint32_t)(own * rate + slack);
        bool well = !t->has_action || (t->effects && steps >= t->steps) ||
                    rewind_theatre(sh, t, sh->scene.effects.uses_gpu, error);
        well = well && (!t->has_action || sh->viewing == VIEWING_FILM || skip_ahead(sh, t, steps, error));
        while (well && t->has_action && t->steps < steps)
            well = step_theatre(sh, t, error) && follow_on_gpu(sh, t, renderer, error);
        if (!well)
            return false;
        t->ahead = (float)(own - steps / (double)rate);
        *hash = mix_hash(*hash, &own,
                         t->effects && (t->gpu || brunt_effects_get_stats(t->effects)->particles) ? sizeof own : 0);
    }
    return true;
}

bool draw_theatres(show *sh, brunt_renderer *renderer, brunt_error *error) {
    bool well = true;
    for (const theatre *t = sh->crew.theatres; well && t < sh->crew.theatres + sh->scene.takes.count; t++) {
        for (uint32_t i = 0; well && i < brunt_effects_batch_count(t->effects); i++)
            well = !brunt_effects_batch(t->effects, i)->count ||
                   need_picture(sh, renderer, brunt_effects_batch(t->effects, i)->emitter, error);
        well = well && (!t->effects || brunt_draw_effects(renderer, t->effects, t->ahead, error));
        for (const gpu_batch *own = t->gpu; well && own; own = own->next)
            well = brunt_draw_gpu_particles(renderer, own->particles, t->ahead, error);
    }
    return well;
}

void free_effects(show *sh) {
    close_theatres(sh);
    brunt_physics_destroy(sh->crew.scenery);
    for (uint32_t i = 0; sh->crew.gunners && i < sh->scene.weapons.count; i++)
        brunt_weapon_destroy(sh->crew.gunners[i].weapon);
    clear_armoury(&sh->crew.armoury);
}
