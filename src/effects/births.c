// Makes particles. It is the twin of brunt_bear_particle in shaders/particles.glsl.
#include "base/angle.h"
#include "effects/effects.h"

// What all of one birth share.
typedef struct cradle {
    br_vec axis, across, over;
    double cosines[2], pace;
} cradle;

static double between(brunt_span span, double share) {
    return span.low + (span.high - span.low) * share;
}

static br_vec way_of(const cradle *c, br_vec draw) {
    double cosine = c->cosines[0] + (c->cosines[1] - c->cosines[0]) * draw.x, turn = 2 * BR_PI * draw.y;
    br_vec outward = br_add_scaled(br_scale(c->across, br_cosine(turn)), c->over, br_sine(turn));
    return br_add_scaled(br_scale(c->axis, cosine), outward, sqrt(br_max(1 - cosine * cosine, 0)));
}

// In a ball of radius 1, and denser towards its middle.
static br_vec scatter_of(uint32_t seed) {
    br_vec cube = br_add_scaled(br_splat(-1), br_draw_of(seed, BR_DRAW_PLACE), 2);
    return br_scale(br_unit(cube), br_largest(br_abs(cube)));
}

static void bear(br_pool *pool, const brunt_birth *b, const cradle *c, uint32_t number, uint32_t strand) {
    const brunt_emitter *e = &pool->emitter;
    uint32_t seed = (b->seed + number) % BR_SEEDS, at = pool->shown.count;
    double share = b->count > 1 ? (double)number / (b->count - 1) : 0,
           age = b->oldest + (b->newest - b->oldest) * share;
    br_vec sizes = br_draw_of(seed, BR_DRAW_SIZES), position = br_lerp(br_widen(b->from), br_widen(b->to), share);
    double speed = between(e->speed, sizes.x) * c->pace, life = between(e->life, sizes.y) * c->pace;
    br_vec velocity =
        br_add_scaled(br_scale(way_of(c, br_draw_of(seed, BR_DRAW_WAY)), speed), br_widen(b->velocity), e->inherit);
    life = b->reach > 0 && speed > 0 ? br_min(life, b->reach / speed) : life;
    if (life <= age)
        return;
    if (e->scatter > 0)
        position = br_add_scaled(position, scatter_of(seed), e->scatter * b->scale);
    br_set_lanes(pool->positions, at, br_add_scaled(position, velocity, age));
    br_set_lanes(pool->velocities, at, velocity);
    pool->left[at] = (float)(life - age);
    pool->traits[at] =
        (br_trait){(float)life, (float)(between(e->radius, sizes.z) * b->scale), -1, seed, (uint32_t)b->tint, strand};
    if (pool->planes)
        pool->planes[at] = (br_plane){0};
    pool->shown.count++;
}

// On the GPU the newest particles take the places of the oldest.
static uint32_t list_birth(br_pool *pool, brunt_birth birth) {
    birth.count = birth.count < pool->emitter.capacity ? birth.count : pool->emitter.capacity;
    if (pool->shown.birth_count == BR_GPU_BIRTHS)
        return 0;
    pool->births[pool->shown.birth_count++] = birth;
    return birth.count;
}

static uint32_t bear_all(br_pool *pool, const brunt_birth *birth, uint32_t strand) {
    const brunt_emitter *e = &pool->emitter;
    cradle c = {br_widen(birth->direction), .cosines = {br_cosine(e->cone.low), br_cosine(e->cone.high)},
                .pace = sqrt((double)birth->scale)};
    c.across = br_unit(br_cross(c.axis, fabs(c.axis.y) < 0.9 ? (br_vec){0, 1, 0} : (br_vec){1, 0, 0}));
    c.over = br_cross(c.axis, c.across);
    uint32_t number = 0;
    for (; number < birth->count && pool->shown.count < e->capacity; number++)
        bear(pool, birth, &c, number, strand);
    return number;
}

void br_give_birth(brunt_effects *effects, br_pool *pool, brunt_birth birth, uint32_t strand) {
    if (!birth.count)
        return;
    uint32_t born = pool->shown.is_on_gpu ? list_birth(pool, birth) : bear_all(pool, &birth, strand);
    effects->stats.born += born;
    effects->stats.dropped += birth.count - born;
}
