// What is thrown: a point that falls and bounces, with no body of its own, until its fuse ends.
#include "physics/world.h"
#include "weapon/weapon.h"

#define CLEARANCE 0.04 // m
#define BOUNCE 0.3
#define GRIP 0.45  // The share of its speed along a surface that it loses.
#define TUMBLE 1.2 // rad for each metre that it flies

enum { STRANDS = 1021 }; // For each tag.

static const br_vec USUAL_GRAVITY = {0, -9.81, 0};

// A projectile's fuse counts from the start of the step, so one that is thrown later has that much more.
void br_throw(br_weapon *w, br_vec from, br_vec way, double time) {
    BR_PUSH(&w->arena, w->projectiles,
            (brunt_projectile){{br_narrow(from), w->shown.pose.rotation},
                               br_narrow(br_add_scaled(br_widen(w->velocity), way, w->def.speed)),
                               (float)(w->def.fuse + time - w->shown.time),
                               w->thrown});
    w->thrown++;
}

static void fly(br_weapon *w, brunt_projectile *p, double seconds) {
    br_vec pull = br_scale(w->physics ? br_widen(w->physics->def.gravity) : USUAL_GRAVITY, seconds),
           from = br_widen(p->pose.position);
    br_vec velocity = br_add(br_widen(p->velocity), pull),
           move = br_scale(br_add_scaled(velocity, pull, -0.5), seconds);
    brunt_cast_hit met = br_weapon_cast(w, from, br_add_scaled(br_add(from, move), br_unit(move), CLEARANCE));
    if (met.body.generation && met.fraction > 0) {
        br_vec normal = br_widen(met.normal);
        double inward = -br_dot(velocity, normal);
        velocity = br_add_scaled(br_scale(br_add_scaled(velocity, normal, inward), 1 - GRIP), normal, BOUNCE * inward);
        move = br_sub(br_add_scaled(br_widen(met.point), normal, CLEARANCE), from);
    }
    br_vec turn = br_scale(br_cross((br_vec){0, 1, 0}, move), TUMBLE);
    p->pose =
        (brunt_pose){br_narrow(br_add(from, move)), br_quat_unit(br_quat_mul(br_quat_of_turn(turn), p->pose.rotation))};
    p->velocity = br_narrow(velocity);
    // Its trail is one short cue for each step, which together make one line.
    uint32_t trail = br_add_cue(w, w->def.tracer, from, move, w->shown.time);
    if (trail == BRUNT_NONE)
        return;
    w->cues.at[trail].duration = (float)seconds;
    w->cues.at[trail].strand = w->shown.tag * STRANDS + p->serial % STRANDS;
}

void br_fly_projectiles(br_weapon *w) {
    double seconds = w->end - w->shown.time;
    uint32_t kept = 0;
    BR_RESERVE(&w->arena, w->rounds, w->projectiles.count);
    BR_RESERVE(&w->arena, w->cues, w->projectiles.count);
    for (uint32_t i = 0; i < w->projectiles.count; i++) {
        brunt_projectile p = w->projectiles.at[i];
        fly(w, &p, br_min(seconds, p.fuse));
        if (p.fuse <= seconds)
            w->rounds.at[w->rounds.count++] = (br_fired){
                {br_hit_of(w, BRUNT_HIT_BLAST, br_widen(p.pose.position), br_splat(0)), w->shown.time + p.fuse},
                BRUNT_NONE};
        p.fuse -= (float)seconds;
        if (p.fuse > 0)
            w->projectiles.at[kept++] = p;
    }
    w->projectiles.count = kept;
}
