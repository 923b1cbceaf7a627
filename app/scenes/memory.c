// What a performance remembers between steps, as the `extra` of a state. The layout is a released format.
#include "hash.h"
#include "scenes/performance.h"

#include <string.h>

enum { MEMORY_VERSION = 1 };

// It writes, or reads, or with no bytes measures.
typedef struct ledger {
    performance *run;
    uint8_t *out;
    const uint8_t *in;
    size_t size, at;
} ledger;

static void keep_bytes(ledger *l, void *field, size_t size) {
    if (l->in && l->at + size <= l->size)
        memcpy(field, l->in + l->at, size);
    if (l->out)
        memcpy(l->out + l->at, field, size);
    l->at += size;
}

// For numbers, and structs of nothing else that have no padding.
#define KEEP(l, field) keep_bytes(l, &(field), sizeof(field))

static void keep_flag(ledger *l, bool *flag) {
    uint8_t byte = *flag;
    KEEP(l, byte);
    *flag = byte;
}

static void keep_playing(ledger *l, playing *p) {
    KEEP(l, p->clip);
    KEEP(l, p->clock);
    KEEP(l, p->stride);
}

static void keep_scar(ledger *l, scar *s) {
    keep_bytes(l, &s->def, offsetof(brunt_wound_def, healing) + sizeof s->def.healing);
    KEEP(l, s->time);
    keep_flag(l, &s->is_painted);
}

static bool keep_scars(ledger *l, player *p) {
    uint32_t count = p->acting.scar_count;
    KEEP(l, count);
    if (!l->in) {
        for (scar *s = p->acting.first_scar; s; s = s->next)
            keep_scar(l, s);
        return true;
    }
    p->acting.first_scar = p->acting.last_scar = NULL;
    p->acting.scar_count = 0;
    for (uint32_t i = 0; i < count && l->at < l->size; i++) {
        scar s = {0};
        keep_scar(l, &s);
        if (!add_scar(l->run, p, &s.def, s.time, s.is_painted))
            return false;
    }
    return true;
}

static void keep_acting(ledger *l, acting *a) {
    double *times[] = {&a->first_hit, &a->last_hit, &a->bumped, &a->strayed, &a->rested, &a->squares};
    keep_playing(l, &a->now);
    keep_playing(l, &a->before);
    KEEP(l, a->fade);
    KEEP(l, a->walked);
    KEEP(l, a->mount);
    KEEP(l, a->seated);
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        KEEP(l, *times[i]);
    KEEP(l, a->tracked_steps);
    KEEP(l, a->peak);
    KEEP(l, a->gap);
    keep_flag(l, &a->has_fallen_off);
    keep_flag(l, &a->is_back);
}

static bool has_clip(const player *p, const playing *clip) {
    return clip->clip == BRUNT_NONE || clip->clip < figure_of(p)->model->skin->clip_count;
}

static bool keep_player(ledger *l, player *p) {
    KEEP(l, p->body);
    KEEP(l, p->outcome.fastest);
    KEEP(l, p->outcome.fastest_back);
    keep_flag(l, &p->is_removed);
    keep_flag(l, &p->has_driver);
    KEEP(l, p->wear.id);
    if (p->entry->kind == IN_BODY)
        KEEP(l, p->actor);
    // The world no longer knows where it lies, but a camera or a weapon may still go by that.
    if (p->is_removed || (p->entry->kind == IN_BODY && !p->body.generation))
        keep_bytes(l, p->poses, p->pose_count * sizeof *p->poses);
    if (is_character(p))
        keep_acting(l, &p->acting);
    if (is_character(p) && !(has_clip(p, &p->acting.now) && has_clip(p, &p->acting.before)))
        return refuse(l->run->error, BRUNT_ERROR_FORMAT,
                      "\"%s\" plays a clip that it lacks. Use the model that saved it.", p->entry->name);
    return keep_scars(l, p);
}

static void keep_fixtures(ledger *l) {
    performance *run = l->run;
    const scene *sc = &run->show->scene;
    for (fastening *f = run->joints; f < run->joints + sc->joints.count; f++) {
        KEEP(l, f->id);
        keep_bytes(l, &f->yield, offsetof(brunt_yield_def, break_torque) + sizeof f->yield.break_torque);
        KEEP(l, f->broke_at);
        keep_flag(l, &f->is_made);
    }
    EACH (e, sc->controls) {
        KEEP(l, run->controls[e->index].id);
        if (e->about->kind == IN_CHARACTER)
            keep_flag(l, &run->controls[e->index].has_roused);
    }
    for (gunner *g = run->show->crew.gunners; g < run->show->crew.gunners + sc->weapons.count; g++) {
        KEEP(l, g->last_round);
        KEEP(l, g->last_place);
    }
    KEEP(l, run->grip);
    KEEP(l, run->stirring);
}

// What must be the same in the scene for the state to fit it. Its timeline may differ.
static uint64_t cast_of(const scene *sc) {
    const uint32_t counts[] = {MEMORY_VERSION, sc->joints.count, sc->controls.count, sc->weapons.count,
                               sc->fields.count};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        uint32_t n = counts[i];
        hash = mix_hash(hash, (uint8_t[]){(uint8_t)n, (uint8_t)(n >> 8), (uint8_t)(n >> 16), (uint8_t)(n >> 24)},
                        sizeof n);
    }
    hash = mix_hash(hash, &sc->physics.step_rate, sizeof sc->physics.step_rate);
    EACH (e, sc->actors) {
        hash = mix_hash(hash, e->name, strlen(e->name) + 1);
    }
    return hash;
}

static bool keep_all(ledger *l) {
    performance *run = l->run;
    show *sh = run->show;
    uint32_t version = MEMORY_VERSION;
    uint64_t cast = cast_of(&sh->scene);
    KEEP(l, version);
    KEEP(l, cast);
    if (l->in && (l->at > l->size || version != MEMORY_VERSION || cast != cast_of(&sh->scene)))
        return refuse(run->error, BRUNT_ERROR_ARGUMENT,
                      "Another scene or program saved it. Keep the same actors, joints, controls, fields, weapons and "
                      "step rate.");
    KEEP(l, run->hash);
    KEEP(l, run->most_bodies);
    KEEP(l, run->most_debris);
    keep_fixtures(l);
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
        if (!keep_player(l, p))
            return false;
    return true;
}

blob write_memory(performance *run) {
    ledger l = {run};
    keep_all(&l);
    l = (ledger){run, pool_alloc(&run->show->session->memory, l.at, 1, run->error)};
    keep_all(&l);
    return (blob){l.out, l.at};
}

bool read_memory(performance *run, const void *bytes, size_t size) {
    ledger l = {run, NULL, bytes, size};
    return keep_all(&l) && (l.at == size || refuse(run->error, BRUNT_ERROR_FORMAT, "It is damaged. Use another copy."));
}
