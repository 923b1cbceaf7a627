// What a direction does to a character's drives and modifiers, at once or over a time.
//
// A fade remembers nothing: each step closes its share of the gap from the settings that the character has. So it goes
// on from a saved state as it would have.
#include "scenes/performance.h"

static const char *const SPACES[] = {"world", "parent"};

typedef struct change {
    performance *run;
    const player *p;
    const entry *e;
    float share; // Of the gap.
} change;

// Each of the things that can fade, as the bodies that it still applies to.
typedef struct reach {
    uint32_t drives[2], gravity, physics_weight, target;
} reach;

static uint32_t bodies_of(const player *p, const entry *e, brunt_error *error) {
    const node *set = member(e->source, "set");
    return brunt_ragdoll_find(ragdoll_of(p), set ? set->text : NULL, error);
}

static bool sets_target(const entry *e) {
    return !has_key(e, "preset") && has_key(e, "position");
}

static reach reach_of(const entry *e, uint32_t bodies) {
    return (reach){{has_key(e, "world") ? bodies : 0, has_key(e, "parent") ? bodies : 0},
                   has_key(e, "gravity") ? bodies : 0,
                   has_key(e, "physics_weight") ? bodies : 0,
                   sets_target(e) || has_key(e, "has_target") ? bodies : 0};
}

// What a later direction sets is no longer this one's to fade. A preset that lasts sets everything.
static reach reach_left(const change *c) {
    reach left = reach_of(c->e, bodies_of(c->p, c->e, NULL));
    for (const entry *e = c->e->next; e && e != c->run->last_act->next; e = e->next) {
        uint32_t bodies = e->kind == IN_DIRECTION && e->about == c->e->about ? bodies_of(c->p, e, NULL) : 0;
        reach taken = has_key(e, "preset") && e->variety < BRUNT_PLAY_FLINCH
                          ? (reach){{bodies, bodies}, bodies, bodies, bodies}
                          : reach_of(e, bodies);
        left = (reach){{left.drives[0] & ~taken.drives[0], left.drives[1] & ~taken.drives[1]},
                       left.gravity & ~taken.gravity,
                       left.physics_weight & ~taken.physics_weight,
                       left.target & ~taken.target};
    }
    return left;
}

static float towards(float from, float to, float share) {
    return share < 1 ? glm_lerp(from, to, share) : to;
}

// There is no half way to no limit, so the spring has none for as long as it fades.
static brunt_spring spring_towards(brunt_spring a, brunt_spring b, float share) {
    bool is_unlimited = share < 1 && fmaxf(a.limit, b.limit) >= BRUNT_UNLIMITED;
    return (brunt_spring){towards(a.strength, b.strength, share),
                          towards(a.damping_ratio, b.damping_ratio, share),
                          is_unlimited ? BRUNT_UNLIMITED : towards(a.limit, b.limit, share),
                          {towards(a.multiplier.x, b.multiplier.x, share),
                           towards(a.multiplier.y, b.multiplier.y, share),
                           towards(a.multiplier.z, b.multiplier.z, share)},
                          towards(a.velocity_multiplier, b.velocity_multiplier, share)};
}

static const brunt_body_settings *settings_of(const change *c, uint32_t body) {
    return &brunt_character_get_status(c->run->crowd, c->p->actor)->settings[body];
}

static bool change_drives(const change *c, brunt_space space, uint32_t bodies) {
    performance *run = c->run;
    const brunt_ragdoll_def *def = ragdoll_of(c->p)->def;
    entry inner;
    brunt_drive goal;
    bool well = read_inner(c->e, SPACES[space], &inner, &run->show->session->memory, run->error) &&
                read_drive(run, &inner, &goal);
    for (uint32_t i = 0; well && i < def->body_count; i++) {
        brunt_drive now = settings_of(c, i)->drives[space];
        brunt_drive next = {goal.kind, goal.turn_mode, spring_towards(now.linear, goal.linear, c->share),
                            spring_towards(now.angular, goal.angular, c->share),
                            towards(now.support, goal.support, c->share)};
        well = !(bodies >> i & 1) ||
               brunt_character_set_drive(run->crowd, c->p->actor, def->bodies[i].name, space, &next, run->error);
    }
    return well;
}

// A new target sets out from where the bone is, and one that is cleared goes back to the animation first.
static void move_target(const change *c, uint32_t body, brunt_modifier *m) {
    uint32_t bone = ragdoll_of(c->p)->def->bodies[body].bone;
    if (!sets_target(c->e) && !m->has_target)
        return;
    brunt_pose goal = sets_target(c->e) ? pose_of(c->e, &c->e->values) : c->p->acting.pose[bone];
    if (!sets_target(c->e)) {
        brunt_vec3 drift = brunt_character_get_status(c->run->crowd, c->p->actor)->drift;
        goal.position = from_glm(glms_vec3_add(to_glm(goal.position), to_glm(drift)));
    }
    m->target = c->share < 1 ? between_poses(m->has_target ? m->target : c->p->poses[bone], goal, c->share) : goal;
    m->has_target = sets_target(c->e) || c->share < 1;
}

// Keys that are left out keep what the body has.
static void set_switches(const entry *e, brunt_modifier *m) {
    const brunt_modifier *given = &e->modifier;
    m->movement = has_key(e, "movement") ? (brunt_movement)e->motion : m->movement;
    m->collides = has_key(e, "collides") ? given->collides : m->collides;
    m->uses_animation = has_key(e, "uses_animation") ? given->uses_animation : m->uses_animation;
    m->follows_simulation = has_key(e, "follows_simulation") ? given->follows_simulation : m->follows_simulation;
}

// `switched` are the bodies that also take what cannot fade.
static bool apply(const change *c, reach r, uint32_t switched) {
    const brunt_ragdoll_def *def = ragdoll_of(c->p)->def;
    const brunt_modifier *given = &c->e->modifier;
    bool well = true;
    for (brunt_space space = BRUNT_SPACE_WORLD; well && space <= BRUNT_SPACE_PARENT; space++)
        well = !r.drives[space] || change_drives(c, space, r.drives[space]);
    for (uint32_t i = 0; well && i < def->body_count; i++) {
        brunt_modifier m = settings_of(c, i)->modifier;
        m.gravity = r.gravity >> i & 1 ? towards(m.gravity, given->gravity, c->share) : m.gravity;
        if (r.physics_weight >> i & 1)
            m.physics_weight = towards(m.physics_weight, given->physics_weight, c->share);
        if (r.target >> i & 1)
            move_target(c, i, &m);
        if (switched >> i & 1)
            set_switches(c->e, &m);
        well = !((switched | r.gravity | r.physics_weight | r.target) >> i & 1) ||
               brunt_character_set_modifier(c->run->crowd, c->p->actor, def->bodies[i].name, &m, c->run->error);
    }
    return well;
}

bool change_settings(performance *run, const player *p, const entry *e) {
    uint32_t bodies = bodies_of(p, e, run->error);
    return bodies && apply(&(change){run, p, e, 1}, is_gradual(run, e) ? (reach){0} : reach_of(e, bodies), bodies);
}

bool fade_directions(performance *run, double end) {
    for (const entry *e = run->show->scene.acts.first; run->last_act && e != run->last_act->next; e = e->next) {
        float share = e->kind == IN_DIRECTION && is_gradual(run, e) ? share_of_rest(e, end - run->seconds, end) : 0;
        if (share == 0)
            continue;
        change c = {run, &run->show->players[e->about->index], e, share};
        if (!c.p->is_removed && !apply(&c, reach_left(&c), 0))
            return mistake(e->source, run->error, "%s", run->error->message);
    }
    return true;
}
