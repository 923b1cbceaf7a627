// A hit breaks what it reaches, and then throws what is loose.
#include "character/crowd.h"
#include "glass/wear.h"
#include "vehicle/traffic/traffic.h"
#include "world/world.h"

// A piece is reached this share of its radius before its centre is.
#define PIECE_REACH 0.6

// No blast is even. These are shares of the speed that it gives.
#define SCATTER 0.3
#define TUMBLE 0.35

typedef struct queueing {
    brunt_world *world;
    brunt_hit hit;
} queueing;

static void queue_hit(void *context) {
    queueing *q = context;
    BR_PUSH(&q->world->arena, q->world->hits, q->hit);
}

typedef struct telling {
    brunt_world *world;
    brunt_event event;
} telling;

static void queue_event(void *context) {
    telling *t = context;
    BR_PUSH(&t->world->arena, t->world->next_events, t->event);
}

bool br_tell_next_step(brunt_world *world, brunt_event event, brunt_error *error) {
    return br_try(&world->arena, queue_event, &(telling){world, event}, error);
}

bool br_queue_everywhere(brunt_world *world, const brunt_hit *hit, brunt_error *error) {
    queueing q = {world, *hit};
    if (world->traffic && q.hit.target.index & BR_CAR_ID)
        return brunt_traffic_hit(world->traffic, hit, error);
    if (q.hit.target.index & BR_CHARACTER_ID && world->crowd)
        return brunt_crowd_hit(world->crowd, hit, error);
    if (BR_IS_ID(q.hit.target))
        return (br_find_exhibit(world, q.hit.target) || br_find_actor(world, q.hit.target, error)) &&
               br_try(&world->arena, queue_hit, &q, error);
    if (!br_try(&world->arena, queue_hit, &q, error))
        return false;
    bool is_passed_on = !world->traffic || brunt_traffic_hit(world->traffic, hit, error);
    if (is_passed_on && world->crowd && !(is_passed_on = brunt_crowd_hit(world->crowd, hit, error)) && world->traffic)
        world->traffic->hits.count--;
    world->hits.count -= !is_passed_on;
    return is_passed_on;
}

bool brunt_world_hit(brunt_world *world, const brunt_hit *hit, brunt_error *error) {
    brunt_hit full;
    if (!br_world_enter(world, error) || !br_read_whole_hit(&full, hit, error))
        return false;
    bool is_for_surface = world->wear && full.target.index & BR_SURFACE_ID;
    if (is_for_surface)
        return brunt_wear_hit(world->wear, &full, error);
    if (full.kind == BRUNT_HIT_BULLET)
        return br_fly_bullet(world, &full, &(brunt_vec3){0}, error);
    brunt_event blast = {BRUNT_EVENT_BLAST, full.target, .position = full.position, .size = 2 * full.radius,
                         .tag = full.tag};
    bool reaches_wear = world->wear && (!BR_IS_ID(full.target) || br_find_worn(world->wear, full.target));
    return br_queue_everywhere(world, &full, error) && (!reaches_wear || brunt_wear_hit(world->wear, &full, error)) &&
           (full.kind != BRUNT_HIT_BLAST || br_tell_next_step(world, blast, error));
}

typedef struct momentum {
    br_vec linear, angular;
    double mass; // Weighted, of the pieces in reach.
} momentum;

static momentum add_up(const brunt_world *world, const br_mover *mover, const br_region *region, br_kick_fn *kick,
                       const void *context) {
    const br_actor *actor = &world->actors.at[mover->actor];
    momentum sum = {0};
    if (!br_is_live(mover) || br_region_weight(region, br_widen(mover->pose.position), 2 * mover->radius) == 0)
        return sum;
    BR_EACH_PIECE (index, actor->structure, mover->section) {
        const brunt_piece *piece = &actor->def.blueprint->pieces[index];
        br_vec position = br_carry(mover, piece->center);
        double weight = br_region_weight(region, position, PIECE_REACH * actor->kit->colliders[index].radius);
        if (weight == 0)
            continue;
        br_vec impulse = br_scale(kick(context, position, weight), piece->mass);
        sum.linear = br_add(sum.linear, impulse);
        sum.angular = br_add(sum.angular, br_cross(br_sub(position, br_widen(mover->pose.position)), impulse));
        sum.mass += weight * piece->mass;
    }
    return sum;
}

bool br_kick_mover(brunt_world *world, br_mover *mover, const br_region *region, br_kick_fn *kick,
                   const void *context) {
    momentum sum = add_up(world, mover, region, kick, context);
    return sum.mass > 0 &&
           br_push_mover(world, mover, br_scale(sum.linear, 1 / mover->mass), br_spin_from(mover, sum.angular));
}

typedef struct throwing {
    br_vec origin, velocity;
    double speed;
} throwing;

static br_vec throw_piece(const void *context, br_vec position, double weight) {
    const throwing *t = context;
    br_vec away = br_sub(position, t->origin);
    double distance = br_length(away);
    return br_scale(br_add_scaled(t->velocity, away, distance > 0 ? t->speed / distance : 0), weight);
}

static void scatter(brunt_world *world, br_mover *mover, double speed) {
    br_random random = br_random_of(world, mover);
    speed /= sqrt(br_section_of(world, mover)->piece_count);
    br_vec linear = br_scale(br_random_in_cube(&random), SCATTER * speed);
    br_push_mover(world, mover, linear, br_scale(br_random_in_cube(&random), TUMBLE * speed / mover->radius));
}

static void throw_foreign_bodies(brunt_world *world, const br_region *region, const throwing *t) {
    const br_slots *bodies = &world->physics->bodies;
    for (uint32_t i = 0; i < bodies->list.count; i++) {
        const br_slot *slot = &bodies->list.at[i];
        brunt_body_id id = {i, slot->generation};
        brunt_body_state state;
        if (!br_slot_in_use(slot) || slot->body.kind != BRUNT_BODY_DYNAMIC ||
            br_owner_of(world, i)->kind != BR_FOREIGN || br_is_in_traffic(world->traffic, i) ||
            br_is_in_crowd(world->crowd, i))
            continue;
        br_require(world, brunt_physics_get_state(world->physics, id, &state, &world->error));
        br_vec center = br_transform(state.pose, br_widen(slot->body.center));
        double weight = br_region_weight(region, center, 0);
        if (weight > 0)
            br_require(world, brunt_physics_push(world->physics, id,
                                                 br_narrow(br_scale(throw_piece(t, center, weight), slot->body.mass)),
                                                 (brunt_vec3){0}, &world->error));
    }
}

static void land(brunt_world *world, const brunt_hit *hit) {
    br_region region = br_region_of(hit);
    if (hit->stress > 0)
        br_strike_all(world, (br_strike){region, hit->stress, true}, hit->target);
    throwing t = {br_widen(hit->position), .speed = hit->kind == BRUNT_HIT_BLAST ? hit->speed : 0};
    if (t.speed > 0 && !BR_IS_ID(hit->target))
        throw_foreign_bodies(world, &region, &t);
    double mass = 0;
    for (uint32_t i = 0; i < world->movers.count && br_length(br_widen(hit->impulse)) > 0; i++)
        if (br_is_target(hit->target, world->movers.at[i].actor))
            mass += add_up(world, &world->movers.at[i], &region, throw_piece, &t).mass;
    t.velocity = br_scale(br_widen(hit->impulse), mass > 0 ? 1 / mass : 0);
    for (uint32_t i = 0; i < world->movers.count && (t.speed > 0 || mass > 0); i++) {
        br_mover *mover = &world->movers.at[i];
        br_vec before = br_widen(mover->velocity.linear);
        if (!br_is_target(hit->target, mover->actor) || !br_kick_mover(world, mover, &region, throw_piece, &t))
            continue;
        double gained = br_length(br_sub(br_widen(mover->velocity.linear), before));
        br_let_leave(mover, gained);
        if (t.speed > 0)
            scatter(world, mover, gained);
    }
}

void br_land_hits(brunt_world *world) {
    for (uint32_t i = 0; i < world->hits.count; i++) {
        const brunt_hit *hit = &world->hits.at[i];
        if (!BR_IS_ID(hit->target) || br_find_actor(world, hit->target, NULL))
            land(world, hit);
        br_strike_exhibits(world, hit);
    }
    world->hits.count = 0;
}
