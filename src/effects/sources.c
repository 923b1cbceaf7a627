// Running cues, and how many particles each of their emitters owes in a step.
#include "effects/effects.h"

#define MOST_SCALE 1e4

brunt_cue brunt_cue_make(const char *effect, brunt_vec3 position) {
    brunt_cue cue = {sizeof cue, .position = position, .tint = {1, 1, 1},
                     .scale = 1, .amount = 1,          .duration = BRUNT_AUTO};
    br_copy_name(cue.effect, effect);
    return cue;
}

static bool read_cue(brunt_cue *cue, const brunt_cue *given, brunt_error *error) {
    *cue = brunt_cue_make(NULL, (brunt_vec3){0});
    return br_check_given(given, "cue", error) && br_read_def(cue, given, "brunt_cue", error) &&
           br_check_name(cue->effect, "cue's effect", error) &&
           br_check_vector(cue->position, "cue's position", error) &&
           br_check_vector(cue->direction, "cue's direction", error) &&
           br_check_vector(cue->velocity, "cue's velocity", error) && br_check_vector(cue->tint, "cue's tint", error) &&
           br_check_range(cue->scale, 1 / MOST_SCALE, MOST_SCALE, "cue's scale", error) &&
           br_check_range(cue->amount, 0, MOST_SCALE, "cue's amount", error) &&
           br_check_range(cue->delay, 0, BRUNT_PHYSICS_RANGE, "cue's delay", error) &&
           br_check_range(cue->reach, 0, BRUNT_PHYSICS_RANGE, "cue's reach", error) &&
           (cue->duration == BRUNT_AUTO || br_check_range(cue->duration, 0, BRUNT_UNLIMITED, "cue's duration", error));
}

bool brunt_effects_start(brunt_effects *effects, const brunt_cue *cue, brunt_source_id *id, brunt_error *error) {
    br_source source = {0};
    if (id)
        *id = (brunt_source_id){0};
    if (!br_check_given(effects, "set of effects", error) || !read_cue(&source.cue, cue, error) ||
        !(source.effect = br_find_effect(effects, source.cue.effect, error)))
        return false;
    if (effects->stats.sources == effects->def.max_sources)
        return br_succeed(error);
    uint32_t index = effects->slots[effects->stats.sources++];
    br_vec way = br_widen(source.cue.direction);
    source.cue.direction = br_length(way) > 0 ? br_narrow(br_unit(way)) : (brunt_vec3){0, 1, 0};
    source.generation = effects->sources[index].generation + 1;
    source.serial = effects->serial++;
    source.last_position = source.cue.position;
    source.age = -(double)source.cue.delay;
    effects->sources[index] = source;
    if (id)
        *id = (brunt_source_id){index, source.generation};
    return br_succeed(error);
}

static br_source *find_source(const brunt_effects *effects, brunt_source_id id) {
    return effects && id.index < effects->def.max_sources && id.generation & 1 &&
                   effects->sources[id.index].generation == id.generation && effects->sources[id.index].effect
               ? &effects->sources[id.index]
               : NULL;
}

bool brunt_effects_move(brunt_effects *effects, brunt_source_id id, brunt_vec3 position) {
    br_source *source = find_source(effects, id);
    if (source && br_check_vector(position, "", NULL))
        source->cue.position = position;
    return source;
}

void brunt_effects_stop(brunt_effects *effects, brunt_source_id id) {
    br_source *source = find_source(effects, id);
    if (source)
        source->effect = NULL;
}

// One emitter of one source, over one step. Times are on the emitter's own clock.
typedef struct spell {
    const br_source *source;
    const brunt_emitter *emitter;
    double begin, end; // s
} spell;

static brunt_vec3 place_at(const spell *s, double time) {
    const brunt_cue *cue = &s->source->cue;
    br_vec at = br_lerp(br_widen(s->source->last_position), br_widen(cue->position),
                        br_clamp((time - s->begin) / (s->end - s->begin), 0, 1));
    return br_narrow(
        br_add_scaled(at, br_widen(cue->direction), s->emitter->offset * cue->scale + s->emitter->travel * time));
}

static float packed_tint(brunt_vec3 tint) {
    double packed = 0;
    for (int channel = 2; channel >= 0; channel--)
        packed = 256 * packed + br_round(UINT8_MAX * br_clamp(br_component(br_widen(tint), channel), 0, 1));
    return (float)packed;
}

static brunt_birth birth_of(const spell *s, double count, double first, double last, uint64_t seed) {
    const brunt_cue *cue = &s->source->cue;
    return (brunt_birth){(uint32_t)br_min(count, BRUNT_MAX_PARTICLES),
                         (uint32_t)(seed % BR_SEEDS),
                         place_at(s, first),
                         place_at(s, last),
                         (float)(s->end - first),
                         (float)(s->end - last),
                         cue->direction,
                         cue->velocity,
                         cue->scale,
                         s->emitter->travel > 0 ? 0 : cue->reach,
                         packed_tint(s->emitter->is_tinted ? cue->tint : (brunt_vec3){1, 1, 1})};
}

// Particle n of a rate is born at n over the rate, whatever the steps. Returns whether there is more to come.
static bool run_emitter(brunt_effects *effects, const br_source *source, uint32_t index, float seconds) {
    br_pool *pool = source->effect->pools[index];
    const brunt_emitter *e = &pool->emitter;
    const brunt_cue *cue = &source->cue;
    double delay = e->delay * sqrt((double)cue->scale);
    spell s = {source, e, source->age - delay, source->age + seconds - delay};
    br_random random = br_random_for(effects->def.seed, (uint64_t)source->serial * BRUNT_MAX_EMITTERS + index);
    uint64_t seed = br_random_bits(&random) >> 1;
    uint32_t strand = cue->strand ? ~cue->strand : source->serial;
    if (s.begin <= 0 && s.end > 0)
        br_give_birth(
            effects, pool,
            birth_of(&s, floor((double)e->burst * cue->amount + br_random_unit(&random)), 0, 0, seed / BR_SEEDS),
            strand);
    double rate = (double)e->rate * cue->amount, duration = cue->duration == BRUNT_AUTO ? e->duration : cue->duration;
    if (e->travel > 0 && cue->reach > 0)
        duration = br_min(duration, (double)cue->reach / e->travel);
    double first = ceil(rate * br_max(s.begin, 0)), end = ceil(rate * br_clamp(s.end, 0, duration));
    if (end > first)
        br_give_birth(effects, pool,
                      birth_of(&s, end - first, first / rate, (end - 1) / rate, seed + (uint64_t)fmod(first, BR_SEEDS)),
                      strand);
    return s.end <= 0 || (rate > 0 && s.end < duration);
}

void br_run_sources(brunt_effects *effects, float seconds) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < effects->stats.sources; i++) {
        br_source *source = &effects->sources[effects->slots[i]];
        bool goes_on = false;
        for (uint32_t k = 0; source->effect && k < source->effect->count; k++)
            goes_on |= run_emitter(effects, source, k, seconds);
        source->age += seconds;
        source->last_position = source->cue.position;
        source->generation += !goes_on;
        if (goes_on) {
            BR_SWAP(uint32_t, effects->slots[kept], effects->slots[i]);
            kept++;
        }
    }
    effects->stats.sources = kept;
}
