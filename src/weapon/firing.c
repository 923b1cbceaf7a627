// When rounds are due, and what each one makes.
#include "brunt/crowd.h"
#include "weapon/weapon.h"

// Of the clock. A step's length is a float, so steps add up to a hair more or less than they were meant to.
#define CLOCK_SLACK 1e-7

#define STROKE_DROP 0.35 // Of a blade's arc, that it falls by.

br_vec br_stray(br_random *random, br_vec way, double angle) {
    double cosine = br_random_between(random, br_cosine(angle), 1);
    br_vec aside = br_across(br_random_direction(random), way);
    return angle > 0 ? br_add_scaled(br_scale(way, cosine), br_unit(aside), sqrt(br_max(1 - cosine * cosine, 0))) : way;
}

brunt_hit br_hit_of(const br_weapon *w, brunt_hit_kind kind, br_vec position, br_vec way) {
    brunt_hit hit = brunt_hit_default();
    hit.kind = kind;
    hit.position = br_narrow(position);
    hit.end = br_narrow(br_add_scaled(position, way, w->def.range));
    hit.radius = w->def.radius;
    hit.stress = w->def.damage;
    hit.impulse = br_narrow(br_scale(way, w->def.impulse));
    hit.speed = w->def.blast;
    hit.weapon = w->def.weapon_class;
    hit.penetration = w->def.penetration;
    hit.tag = w->shown.tag;
    return hit;
}

uint32_t br_add_cue(br_weapon *w, const char *effect, br_vec position, br_vec way, double time) {
    if (!*effect)
        return BRUNT_NONE;
    brunt_cue cue = brunt_cue_make(effect, br_narrow(position));
    cue.direction = br_narrow(way);
    cue.velocity = w->velocity;
    cue.delay = (float)br_max(time - w->shown.time, 0);
    BR_PUSH(&w->arena, w->cues, cue);
    return w->cues.count - 1;
}

// It passes through characters, or a grenade would bounce off the hand that threw it.
brunt_cast_hit br_weapon_cast(br_weapon *w, br_vec from, br_vec to) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit hit = {.fraction = 1};
    def.mask = ~brunt_crowd_def_default().layers;
    def.start.position = br_narrow(from);
    def.travel = br_narrow(br_sub(to, from));
    if (w->physics && br_length(br_widen(def.travel)) > 0 && !brunt_physics_cast(w->physics, &def, &hit, &w->error))
        br_fail(&w->arena, w->error.code, "%s", w->error.message);
    return hit;
}

static void shoot(br_weapon *w, br_random *random, br_vec muzzle, br_vec way, double time) {
    br_fired round = {{br_hit_of(w, BRUNT_HIT_BULLET, muzzle, way), time},
                      br_add_cue(w, w->def.tracer, muzzle, way, time)};
    if (round.tracer != BRUNT_NONE)
        w->cues.at[round.tracer].reach = w->def.range;
    if (w->staging.size) {
        br_stage_bullet(w, random, &round.shown.hit);
        round.tracer = BRUNT_NONE;
    }
    BR_PUSH(&w->arena, w->rounds, round);
}

// Strokes go from one side and then from the other.
static void slash(br_weapon *w, br_vec way, double time) {
    br_vec half = br_rotate(w->shown.pose.rotation,
                            br_scale((br_vec){w->shown.fired % 2 ? -1 : 1, -STROKE_DROP, 0}, w->def.arc / 2));
    br_vec middle = br_add_scaled(br_widen(w->shown.pose.position), way, w->def.range), from = br_sub(middle, half);
    br_fired round = {{br_hit_of(w, BRUNT_HIT_CAPSULE, from, way), time}, BRUNT_NONE};
    round.shown.hit.end = br_narrow(br_add(middle, half));
    uint32_t trail = br_add_cue(w, w->def.tracer, br_add_scaled(from, way, -w->def.radius), half, time);
    if (trail != BRUNT_NONE)
        w->cues.at[trail].reach = (float)br_max(2 * br_length(half), 1e-3);
    BR_PUSH(&w->arena, w->rounds, round);
}

static void fire(br_weapon *w, double time) {
    const brunt_weapon_def *d = &w->def;
    brunt_pose pose = w->shown.pose;
    br_random random = br_random_for(w->shown.tag, w->shown.fired);
    br_vec muzzle = br_transform(pose, br_widen(d->muzzle)), forward = br_rotate(pose.rotation, (br_vec){0, 0, 1});
    br_add_cue(w, d->flash, muzzle, forward, time);
    br_add_cue(w, d->shell, br_transform(pose, br_widen(d->port)),
               br_rotate(pose.rotation, br_widen(d->port_direction)), time);
    for (uint32_t i = 0; i < d->pellets; i++) {
        br_vec way = br_stray(&random, forward, d->spread);
        if (d->kind == BRUNT_KIND_GUN)
            shoot(w, &random, muzzle, way, time);
        else if (d->kind == BRUNT_KIND_BLADE)
            slash(w, way, time);
        else
            br_throw(w, muzzle, way, time);
    }
}

static double next_due(const br_weapon *w) {
    return w->anchor + (double)w->since / w->def.rate;
}

void br_fire_due(br_weapon *w) {
    brunt_weapon *shown = &w->shown;
    // One that has stood ready fires at once, and owes nothing for the wait.
    if (next_due(w) < shown->time * (1 - 2 * CLOCK_SLACK)) {
        w->anchor = shown->time;
        w->since = 0;
    }
    while (shown->wanted && next_due(w) < w->end * (1 - CLOCK_SLACK)) {
        fire(w, next_due(w));
        shown->wanted -= shown->wanted != BRUNT_NONE;
        shown->fired++;
        w->since++;
        if (++shown->spent >= w->def.magazine) {
            w->anchor += w->def.magazine ? w->def.reload : 0;
            shown->spent = 0;
        }
    }
}
