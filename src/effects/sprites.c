// From particles to what is drawn. It is the twin of brunt_particle_sprite in shaders/particles.glsl.
#include "base/angle.h"
#include "effects/effects.h"

#include <string.h>

#define LYING_DOWN 0.12 // s

brunt_particle brunt_batch_particle(const brunt_batch *batch, uint32_t index) {
    const br_pool *pool = (const br_pool *)batch;
    if (!batch || index >= batch->count)
        return (brunt_particle){0};
    const br_trait *t = &pool->traits[index];
    return (brunt_particle){br_narrow(br_lane_vec(pool->positions, index)),
                            pool->left[index],
                            br_narrow(br_lane_vec(pool->velocities, index)),
                            t->life,
                            t->radius,
                            (float)t->seed,
                            (float)t->tint,
                            t->rested};
}

static brunt_quat tumble_of(const br_trait *t, double angle, double age) {
    br_vec draw = br_draw_of(t->seed, BR_DRAW_AXIS);
    brunt_quat flying = br_quat_of_turn(br_scale(br_unit(br_sub(draw, br_splat(0.5))), angle));
    brunt_quat lying = br_quat_of_turn((br_vec){0, 2 * BR_PI * draw.x, 0});
    return t->rested < 0 ? flying : br_quat_blend(flying, lying, br_clamp((age - t->rested) / LYING_DOWN, 0, 1));
}

static brunt_sprite sprite_of(const br_pool *pool, uint32_t i, float ahead) {
    const brunt_emitter *e = &pool->emitter;
    const br_trait *t = &pool->traits[i];
    ahead = fminf(ahead, pool->left[i]);
    float age = t->life - pool->left[i] + ahead, share = age / t->life;
    br_vec velocity = br_lane_vec(pool->velocities, i), draw = br_draw_of(t->seed, BR_DRAW_TURN);
    brunt_vec3 color = brunt_gradient_at(&e->color, share);
    const float step = 1.0f / UINT8_MAX;
    brunt_sprite s = {br_narrow(br_add_scaled(br_lane_vec(pool->positions, i), velocity, ahead)),
                      t->radius * brunt_curve_at(&e->growth, share),
                      .color = {color.x * step * (float)(t->tint & 255), color.y * step * (float)(t->tint >> 8 & 255),
                                color.z * step * (float)(t->tint >> 16)},
                      .opacity = brunt_curve_at(&e->opacity, share),
                      .frame = e->frame_rate > 0 ? age * e->frame_rate : share,
                      .angle = (float)(e->tilt * (2 * draw.x - 1) +
                                       e->spin * (2 * draw.y - 1) * (t->rested < 0 ? age : fminf(age, t->rested))),
                      .glow = e->glow.count ? brunt_curve_at(&e->glow, share) : 0,
                      .variant = (float)draw.z,
                      .rotation.w = 1};
    s.tail_radius = s.radius;
    if (e->form == BRUNT_FORM_STREAK)
        s.tail = br_narrow(br_scale(velocity, -fminf(e->stretch, age)));
    if (e->form == BRUNT_FORM_WAKE)
        s.tail = br_narrow(br_scale(br_unit(velocity), e->stretch * s.radius));
    if (e->form == BRUNT_FORM_MESH)
        s.rotation = tumble_of(t, s.angle, age);
    return s;
}

// The first of a strand has no length, and is not seen.
static void join_ribbons(const br_pool *pool, brunt_sprite *sprites) {
    enum { MOST_STRANDS = 64 };
    uint32_t latest[MOST_STRANDS];
    memset(latest, 0xff, sizeof latest);
    for (uint32_t i = 0; i < pool->shown.count; i++) {
        uint32_t *before = &latest[pool->traits[i].strand % MOST_STRANDS];
        brunt_sprite *s = &sprites[i];
        if (*before != BRUNT_NONE && pool->traits[*before].strand == pool->traits[i].strand) {
            const brunt_sprite *other = &sprites[*before];
            s->tail = br_narrow(br_sub(br_widen(other->position), br_widen(s->position)));
            s->tail_radius = other->radius;
            s->rotation = (brunt_quat){other->tail.x, other->tail.y, other->tail.z, other->opacity};
        }
        *before = i;
    }
}

void brunt_batch_sprites(const brunt_batch *batch, float ahead, brunt_sprite *sprites) {
    const br_pool *pool = (const br_pool *)batch;
    if (!batch || !sprites)
        return;
    for (uint32_t i = 0; i < batch->count; i++)
        sprites[i] = sprite_of(pool, i, ahead > 0 ? ahead : 0);
    if (pool->emitter.form == BRUNT_FORM_RIBBON)
        join_ribbons(pool, sprites);
}

// A radix sort by the bits of each range. Those of a positive float rise with it.
void brunt_sort_sprites(const brunt_sprite *sprites, uint32_t count, const brunt_lens *lens, uint32_t *order) {
    enum { DIGITS = 256 };
    if (!sprites || !lens || !order)
        return;
    uint32_t *from = order, *to = order + 2 * (size_t)count;
    for (uint32_t i = 0; i < count; i++) {
        float range =
            (float)br_dot(br_sub(br_widen(sprites[i].position), br_widen(lens->eye)), br_widen(lens->forward));
        range = range > 0 ? range : 0;
        from[i] = i;
        memcpy(&from[count + i], &range, sizeof range);
    }
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[1 + (~from[count + i] >> shift) % DIGITS]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) {
            uint32_t place = starts[(~from[count + i] >> shift) % DIGITS]++;
            to[place] = from[i];
            to[count + place] = from[count + i];
        }
        BR_SWAP(uint32_t *, from, to);
    }
}
