// The life of a set of effects, its definitions, and the order of its step.
#include "effects/effects.h"

#include "geometry/lens.h"

#include <string.h>

#define SWIRL_PERIOD 12.0 // s, after which the curl noise repeats

enum { MOST_SOURCES = 1000000, STAGGER = 80 }; // Floats between streams, so that they share no line of the cache.

static bool check_air(const brunt_air *air, brunt_error *error) {
    return br_check_given(air, "air", error) && br_check_vector(air->gravity, "air's gravity", error) &&
           br_check_vector(air->wind, "air's wind", error) &&
           br_check_range(air->ground, -BRUNT_UNLIMITED, BRUNT_PHYSICS_RANGE, "air's ground", error);
}

static void make_sources(void *context) {
    brunt_effects *effects = context;
    effects->sources = BR_ZEROED(&effects->arena, br_source, effects->def.max_sources);
    effects->slots = BR_NEW(&effects->arena, uint32_t, effects->def.max_sources);
    for (uint32_t i = 0; i < effects->def.max_sources; i++)
        effects->slots[i] = i;
}

brunt_effects *brunt_effects_create(const brunt_effects_def *def, brunt_error *error) {
    brunt_effects_def full = brunt_effects_def_default();
    brunt_effects *effects = NULL;
    if (!br_read_def(&full, def, "brunt_effects_def", error) || !check_air(&full.air, error) ||
        !br_check_range(full.max_sources, 1, MOST_SOURCES, "max_sources", error) ||
        !(effects = BR_NEW_OWNER(brunt_effects, &full.allocator, error)))
        return NULL;
    effects->def = full;
    effects->stats.air = full.air;
    for (int i = 0; i < BR_TINTS; i++)
        effects->tints[i] = (brunt_vec3){1, 1, 1};
    if (br_try(&effects->arena, make_sources, effects, error) &&
        (!full.has_standard || br_add_standard(effects, error)))
        return effects;
    brunt_effects_destroy(effects);
    return NULL;
}

void brunt_effects_destroy(brunt_effects *effects) {
    if (effects)
        br_close_owner(&effects->arena);
}

bool brunt_effects_set_air(brunt_effects *effects, const brunt_air *air, brunt_error *error) {
    if (!br_check_given(effects, "set of effects", error) || !check_air(air, error))
        return false;
    effects->stats.air = *air;
    return br_succeed(error);
}

bool brunt_effects_set_depths(brunt_effects *effects, const brunt_depth_map *depths, brunt_error *error) {
    const uint32_t largest = 1u << 15;
    if (!br_check_given(effects, "set of effects", error) ||
        (depths && !(br_check_lens(&depths->lens, error) && br_check_given(depths->ranges, "list of ranges", error) &&
                     br_check_range(depths->width, 2, largest, "depth map's width", error) &&
                     br_check_range(depths->height, 2, largest, "depth map's height", error))))
        return false;
    effects->depths = depths ? *depths : (brunt_depth_map){0};
    return br_succeed(error);
}

br_effect *br_find_effect(const brunt_effects *effects, const char *name, brunt_error *error) {
    for (uint32_t i = 0; i < effects->effects.count; i++)
        if (strcmp(((br_effect *)effects->effects.at[i])->name, name) == 0)
            return effects->effects.at[i];
    br_error(error, BRUNT_ERROR_ARGUMENT, "There is no effect \"%s\". Define it first, or use a standard one.", name);
    return NULL;
}

typedef struct defining {
    brunt_effects *effects;
    const char *name;
    uint32_t count;
    br_pool fresh[BRUNT_MAX_EMITTERS];
} defining;

static void allocate_pool(brunt_effects *effects, br_pool *pool) {
    const brunt_emitter *e = &pool->emitter;
    size_t room = (e->capacity + 3) / 4 * 4, stride = room + STAGGER;
    pool->arena = br_arena_open(&effects->arena);
    pool->shown.is_on_gpu = effects->def.uses_gpu && e->is_cosmetic && e->form != BRUNT_FORM_RIBBON;
    if (pool->shown.is_on_gpu) {
        pool->shown.births = pool->births = BR_NEW(pool->arena, brunt_birth, BR_GPU_BIRTHS);
        return;
    }
    pool->left = BR_ZEROED(pool->arena, float, 7 * stride);
    for (size_t axis = 0; axis < 3; axis++) {
        pool->positions[axis] = pool->left + (1 + axis) * stride;
        pool->velocities[axis] = pool->left + (4 + axis) * stride;
    }
    pool->traits = BR_NEW(pool->arena, br_trait, room);
    pool->has_dead = BR_ZEROED(pool->arena, bool, room / BR_CHUNK + 1);
    pool->planes = e->collision && effects->def.physics ? BR_ZEROED(pool->arena, br_plane, room) : NULL;
}

static void hand_over(br_pool *pool, br_pool *fresh, const br_effect *effect) {
    uint32_t room = fresh->left ? fresh->emitter.capacity : 0;
    size_t count = fresh->shown.count = pool->shown.count < room ? pool->shown.count : room;
    for (size_t axis = 0; axis < 3 && count; axis++) {
        memcpy(fresh->positions[axis], pool->positions[axis], count * sizeof(float));
        memcpy(fresh->velocities[axis], pool->velocities[axis], count * sizeof(float));
    }
    if (count) {
        memcpy(fresh->left, pool->left, count * sizeof(float));
        memcpy(fresh->traits, pool->traits, count * sizeof(br_trait));
    }
    if (pool->arena)
        br_arena_close(pool->arena);
    *pool = *fresh;
    pool->shown.effect = effect->name;
    pool->shown.emitter = &pool->emitter;
}

// All that can fail comes before the first change.
static void define(void *context) {
    defining *d = context;
    brunt_effects *effects = d->effects;
    br_effect *known = br_find_effect(effects, d->name, NULL);
    br_effect *effect = known ? known : BR_ZEROED(&effects->arena, br_effect, 1);
    uint32_t more = d->count > effect->made ? d->count - effect->made : 0;
    br_pool *added = more ? BR_ZEROED(&effects->arena, br_pool, more) : NULL;
    BR_RESERVE(&effects->arena, effects->effects, 1);
    BR_RESERVE(&effects->arena, effects->pools, more);
    for (uint32_t i = 0; i < d->count; i++)
        allocate_pool(effects, &d->fresh[i]);

    br_copy_name(effect->name, d->name);
    if (!known)
        effects->effects.at[effects->effects.count++] = effect;
    for (uint32_t i = 0; i < more; i++)
        effects->pools.at[effects->pools.count++] = effect->pools[effect->made++] = &added[i];
    effect->count = d->count;
    for (uint32_t i = 0; i < effect->made; i++)
        hand_over(effect->pools[i], i < d->count ? &d->fresh[i] : &(br_pool){.emitter = brunt_emitter_default()},
                  effect);
}

bool brunt_effects_define(brunt_effects *effects, const char *name, const brunt_emitter *emitters, uint32_t count,
                          brunt_error *error) {
    defining d = {effects, name, count};
    if (!br_check_given(effects, "set of effects", error) || !br_check_given(name, "effect's name", error) ||
        !br_check_range((double)strlen(name), 1, BRUNT_NAME_SIZE - 1, "length of the effect's name", error) ||
        !br_check_range(count, 1, BRUNT_MAX_EMITTERS, "number of emitters", error) ||
        !br_check_given(emitters, "list of emitters", error))
        return false;
    // Those of an older header are shorter, and so lie closer together.
    for (uint32_t i = 0; i < count; i++)
        if (!brunt_emitter_check((const void *)((const char *)emitters + (size_t)i * emitters->size),
                                 &d.fresh[i].emitter, error))
            return false;
    if (br_try(&effects->arena, define, &d, error))
        return true;
    for (uint32_t i = 0; i < count; i++)
        if (d.fresh[i].arena)
            br_arena_close(d.fresh[i].arena);
    return false;
}

bool brunt_effects_step(brunt_effects *effects, float seconds, brunt_error *error) {
    if (!br_check_given(effects, "set of effects", error) || !br_check_range(seconds, 1e-6, 1, "step's length", error))
        return false;
    brunt_effects_stats *stats = &effects->stats;
    stats->step = seconds;
    stats->phase = (float)(fmod(stats->time, SWIRL_PERIOD) / SWIRL_PERIOD);
    if (!br_cast_ahead(effects, error))
        return false;
    for (uint32_t i = 0; i < effects->pools.count; i++) {
        br_pool *pool = effects->pools.at[i];
        pool->shown.birth_count = 0;
        br_move_pool(effects, pool);
        br_bury_dead(pool);
    }
    br_run_sources(effects, seconds);
    stats->time += seconds;
    stats->particles = 0;
    for (uint32_t i = 0; i < effects->pools.count; i++)
        stats->particles += brunt_effects_batch(effects, i)->count;
    return br_succeed(error);
}

uint32_t brunt_effects_batch_count(const brunt_effects *effects) {
    return effects ? effects->pools.count : 0;
}

const brunt_batch *brunt_effects_batch(const brunt_effects *effects, uint32_t index) {
    return index < brunt_effects_batch_count(effects) ? &((br_pool *)effects->pools.at[index])->shown : NULL;
}

const brunt_effects_stats *brunt_effects_get_stats(const brunt_effects *effects) {
    return effects ? &effects->stats : NULL;
}

uint64_t brunt_effects_hash(const brunt_effects *effects) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < brunt_effects_batch_count(effects); i++) {
        const brunt_batch *batch = brunt_effects_batch(effects, i);
        for (uint32_t k = 0; k < batch->count; k++) {
            brunt_particle particle = brunt_batch_particle(batch, k);
            uint32_t words[sizeof particle / sizeof(uint32_t)];
            memcpy(words, &particle, sizeof words);
            for (size_t w = 0; w < BR_COUNT_OF(words); w++)
                hash = br_mix(hash + words[w] + 1);
        }
    }
    return hash;
}
