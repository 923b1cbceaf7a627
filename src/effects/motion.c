// Moves particles four at a time, and clears away the dead. It is the twin of brunt_move_particle in
// shaders/particles.glsl.
#include "base/job.h"
#include "base/simd.h"
#include "effects/effects.h"

// Curl noise as a sum of waves. Each blows square to the way that it runs, so the field has no divergence, and
// particles neither gather nor thin out in it.
static const struct {
    float run[3], blow[3], laps;
} WAVES[] = {{{0.8f, 0.6f, 0}, {-0.36f, 0.48f, 0.5f}, 2},    {{0, -0.7f, 0.9f}, {0.55f, 0.45f, 0.35f}, -3},
             {{-0.9f, 0, -0.8f}, {0.4f, -0.5f, -0.45f}, 1},  {{1.9f, -1.2f, 0.7f}, {0.24f, 0.38f, 0}, -5},
             {{-0.6f, 1.7f, 1.9f}, {0, 0.304f, -0.272f}, 7}, {{1.1f, 2.1f, -2.3f}, {0.322f, 0, 0.154f}, 4}};

typedef struct moving {
    const brunt_effects *effects;
    br_pool *pool;
} moving;

// Like a sine of whole turns. Adding and taking away this constant rounds a float to a whole number.
static br_f4 wave(br_f4 turns) {
    const br_f4 rounder = br_f4_splat(0x1.8p23f), half = br_f4_splat(0.5f);
    br_f4 t = br_f4_sub(turns, br_f4_sub(br_f4_add(turns, rounder), rounder));
    br_f4 size = br_f4_min(br_f4_max(t, br_f4_sub(br_f4_splat(0), t)), half);
    return br_f4_mul(br_f4_mul(br_f4_splat(16), t), br_f4_sub(half, size));
}

static void swirl(br_pool *pool, br_range range, float seconds, float phase) {
    br_f4 density = br_f4_splat(1 / pool->emitter.swirl_size), push = br_f4_splat(pool->emitter.swirl * seconds);
    for (uint32_t i = range.begin; i < range.end; i += 4) {
        br_f4 at[3], sum[3];
        for (int k = 0; k < 3; k++) {
            at[k] = br_f4_mul(br_f4_load(pool->positions[k] + i), density);
            sum[k] = br_f4_splat(0);
        }
        for (size_t w = 0; w < BR_COUNT_OF(WAVES); w++) {
            const br_f4 run[3] = {br_f4_splat(WAVES[w].run[0]), br_f4_splat(WAVES[w].run[1]),
                                  br_f4_splat(WAVES[w].run[2])};
            br_f4 strength = wave(br_f4_add(br_f4_dot(at, run), br_f4_splat(WAVES[w].laps * phase)));
            for (int k = 0; k < 3; k++)
                sum[k] = br_f4_add_product(sum[k], strength, br_f4_splat(WAVES[w].blow[k]));
        }
        for (int k = 0; k < 3; k++)
            br_f4_store(pool->velocities[k] + i, br_f4_add_product(br_f4_load(pool->velocities[k] + i), sum[k], push));
    }
}

// Returns whether any has died.
static bool fly(const br_pool *pool, br_range range, const brunt_air *air, float seconds) {
    const brunt_emitter *e = &pool->emitter;
    float *const positions[3] = {pool->positions[0], pool->positions[1], pool->positions[2]};
    float *const velocities[3] = {pool->velocities[0], pool->velocities[1], pool->velocities[2]}, *left = pool->left;
    br_vec pull =
        br_scale(br_add_scaled(br_scale(br_widen(air->gravity), e->gravity), br_widen(air->wind), e->drag), seconds);
    const br_f4 pulls[3] = {br_f4_splat((float)pull.x), br_f4_splat((float)pull.y), br_f4_splat((float)pull.z)};
    br_f4 kept = br_f4_splat(1 / (1 + e->drag * seconds)), step = br_f4_splat(seconds), least = br_f4_splat(1);
    for (uint32_t i = range.begin; i < range.end; i += 4) {
        for (int k = 0; k < 3; k++) {
            br_f4 velocity = br_f4_mul(br_f4_add(br_f4_load(velocities[k] + i), pulls[k]), kept);
            br_f4_store(velocities[k] + i, velocity);
            br_f4_store(positions[k] + i, br_f4_add_product(br_f4_load(positions[k] + i), velocity, step));
        }
        br_f4 own = br_f4_sub(br_f4_load(left + i), step);
        br_f4_store(left + i, own);
        least = br_f4_min(least, own);
    }
    return br_f4_at_most(least, br_f4_splat(0));
}

static void move_chunk(void *context, uint32_t index, uint32_t worker) {
    const moving *m = context;
    const brunt_effects_stats *stats = &m->effects->stats;
    br_range range = br_chunk(m->pool->shown.count, BR_CHUNK, index);
    (void)worker;
    if (m->pool->emitter.swirl > 0)
        swirl(m->pool, range, stats->step, stats->phase);
    m->pool->has_dead[index] =
        fly(m->pool, range, &stats->air, stats->step) || m->pool->emitter.collision == BRUNT_COLLIDE_DIE;
    if (m->pool->emitter.collision)
        br_collide(m->effects, m->pool, range.begin, range.end);
}

void br_move_pool(const brunt_effects *effects, br_pool *pool) {
    br_run_tasks(&effects->def.tasks, br_chunk_count(pool->shown.count, BR_CHUNK), move_chunk,
                 &(moving){effects, pool});
}

static void copy_particle(br_pool *pool, uint32_t to, uint32_t from) {
    for (int k = 0; k < 3; k++) {
        pool->positions[k][to] = pool->positions[k][from];
        pool->velocities[k][to] = pool->velocities[k][from];
    }
    pool->left[to] = pool->left[from];
    pool->traits[to] = pool->traits[from];
    if (pool->planes)
        pool->planes[to] = pool->planes[from];
}

// A ribbon's particles must stay in the order of their birth.
static void close_ranks(br_pool *pool) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->shown.count; i++)
        if (pool->left[i] > 0)
            copy_particle(pool, kept++, i);
    pool->shown.count = kept;
}

// From the end, so that whatever fills a gap is alive.
void br_bury_dead(br_pool *pool) {
    uint32_t count = pool->shown.count;
    if (pool->emitter.form == BRUNT_FORM_RIBBON) {
        close_ranks(pool);
        return;
    }
    for (uint32_t chunk = br_chunk_count(count, BR_CHUNK); chunk-- > 0;) {
        br_range range = br_chunk(count, BR_CHUNK, chunk);
        for (uint32_t i = (range.end + 3) / 4 * 4; pool->has_dead[chunk] && i > range.begin; i -= 4) {
            uint32_t dead = br_f4_at_most(br_f4_load(pool->left + i - 4), br_f4_splat(0));
            for (uint32_t lane = 4; dead && lane-- > 0;)
                if (dead >> lane & 1 && i - 4 + lane < count)
                    copy_particle(pool, i - 4 + lane, --pool->shown.count);
        }
    }
}
