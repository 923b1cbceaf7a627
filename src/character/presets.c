// Presets, which are settings that suit any rig, and reactions, which weaken those for a while.
#include "character/crowd.h"

// Hz
#define TRACKING 8.0f
#define MUSCLE 5.0f
#define TONE 1.1f // Of one that falls or hangs.

// s
#define FLINCH 0.7
#define STAGGER 1.15
#define SHORTEST_FALL 1.5
#define LONGEST_FALL 4.0
#define DYING 0.9
#define RISING 1.7
#define LINGERING 0.4 // Before it gives its bodies up.

#define BUCKLE 0.42 // rad
#define SQUAT 1.15
#define STRAIGHTENING 3.0 // rad/s

// Feet that follow a clip scrape through the ground, and must not catch on it.
static bool treads(const br_ragdoll *r, uint32_t body) {
    return r->standing >> body & 1 && r->def.bodies[body].role != BRUNT_ROLE_THIGH &&
           r->def.bodies[body].role != BRUNT_ROLE_UPPER_ARM;
}

brunt_body_settings br_first_settings(const br_ragdoll *r, uint32_t body) {
    brunt_body_settings s = {{brunt_drive_make(TRACKING, TRACKING), brunt_drive_make(0, 0)},
                             {BRUNT_MOVE_ON_DEMAND, 1, 1, !treads(r, body), true, .target.rotation.w = 1}};
    s.drives[BRUNT_SPACE_WORLD].support = 1;
    return s;
}

static void slacken(brunt_body_settings *s, float tone) {
    s->drives[BRUNT_SPACE_WORLD] = brunt_drive_make(0, 0);
    s->drives[BRUNT_SPACE_PARENT] = brunt_drive_make(0, tone);
    s->modifier.movement = BRUNT_MOVE_SIMULATED;
    s->modifier.collides = true;
    s->modifier.has_target = false;
}

// Its legs and hips are only just held to the clip, and all above them flops on soft springs.
static void wobble(const br_ragdoll *r, uint32_t body, brunt_body_settings *s) {
    brunt_role role = r->def.bodies[body].role;
    bool is_held = body == 0 || r->standing >> body & 1, is_trunk = role <= BRUNT_ROLE_HEAD;
    brunt_drive *world = &s->drives[BRUNT_SPACE_WORLD], *parent = &s->drives[BRUNT_SPACE_PARENT];
    *world = is_held    ? brunt_drive_make(body ? 3.5f : 2.2f, body ? 3.5f : 1.6f)
             : is_trunk ? brunt_drive_make(0.9f, 0.9f)
                        : brunt_drive_make(0, 0);
    world->linear.damping_ratio = world->angular.damping_ratio = body && is_held ? 0.6f : 0.15f;
    world->support = is_held ? 0.7f : 0.5f;
    *parent = brunt_drive_make(0, is_held ? 0 : is_trunk ? 0.8f : 0.55f);
    parent->angular.damping_ratio = 0.12f;
}

static brunt_body_settings settings_for(const br_ragdoll *r, uint32_t body, brunt_character_preset preset) {
    brunt_body_settings s = br_first_settings(r, body);
    s.modifier.movement = preset == BRUNT_PLAY_ANIMATE ? BRUNT_MOVE_ON_DEMAND : BRUNT_MOVE_SIMULATED;
    if (preset == BRUNT_PLAY_WOBBLE)
        wobble(r, body, &s);
    if (preset == BRUNT_PLAY_PARENT) {
        s.drives[BRUNT_SPACE_WORLD] = brunt_drive_make(0, 0);
        s.drives[BRUNT_SPACE_PARENT] = brunt_drive_make(0, MUSCLE);
        s.modifier.movement = body ? BRUNT_MOVE_SIMULATED : BRUNT_MOVE_KINEMATIC;
    }
    if (preset == BRUNT_PLAY_LIMP || preset == BRUNT_PLAY_DEATH) {
        slacken(&s, 0);
        s.modifier.uses_animation = false;
    }
    return s;
}

// The last body of each limb in a set. With no set that is its hands, or the head of one that walks on them.
static uint32_t holders_of(const br_ragdoll *r, const brunt_play_def *def, uint32_t bodies) {
    uint32_t arms =
        br_with_roles(r, BRUNT_ROLE_UPPER_ARM, BRUNT_ROLE_HAND) & ~(def->preset == BRUNT_PLAY_CARRY ? r->standing : 0);
    uint32_t head = br_with_roles(r, BRUNT_ROLE_HEAD, BRUNT_ROLE_HEAD), holders = 0;
    bodies = bodies != r->all ? bodies : arms ? arms : head ? head : 1;
    for (uint32_t i = 0, count = 0; i < r->def.body_count && count < BR_MOST_HOLDS - 1; i++) {
        bool is_last = (r->segments[i].limb & bodies) == 1u << i;
        holders |= (uint32_t)is_last << i;
        count += is_last;
    }
    return holders;
}

static void take_hold(br_character *c, const brunt_play_def *def, uint32_t bodies) {
    c->hold = *def;
    c->hold.set = NULL;
    c->holders = holders_of(c->r, def, bodies);
    c->hold_age = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        bool is_holding = c->r->segments[i].limb & c->holders && c->r->def.bodies[i].role >= BRUNT_ROLE_HEAD;
        if (def->preset == BRUNT_PLAY_HANG || (is_holding && c->r->def.bodies[i].role != BRUNT_ROLE_HEAD))
            slacken(&c->settings[i], is_holding ? TONE / 2 : TONE);
    }
}

static void share_impulse(br_character *c, uint32_t bodies, br_vec impulse) {
    double mass = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        mass += bodies >> i & 1 ? c->r->def.bodies[i].mass : 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        if (bodies >> i & 1)
            br_push_member(c, i, br_scale(impulse, c->r->def.bodies[i].mass / mass),
                           br_widen(br_member_pose(c, i).position));
}

uint32_t br_top_of_trunk(const br_ragdoll *r) {
    uint32_t top = 0;
    for (uint32_t i = 0; i < r->def.body_count; i++)
        top = r->def.bodies[i].role <= BRUNT_ROLE_CHEST ? i : top;
    return top;
}

void br_keel_over(const brunt_crowd *crowd, br_character *c, br_vec way) {
    const double tipping = 0.3; // Of its size each second, for the whole body.
    uint32_t top = br_top_of_trunk(c->r);
    br_vec at = br_widen(br_member_pose(c, top).position), left = br_cross(crowd->up, way);
    double side = br_dot(br_sub(at, br_widen(br_member_pose(c, 0).position)), left) < 0 ? -1 : 1;
    br_push_member(
        c, top, br_scale(br_add_scaled(br_scale(way, 0.5), left, side), tipping * c->r->size * c->r->shown.mass), at);
}

void br_apply_preset(brunt_crowd *crowd, br_character *c, const brunt_play_def *def, uint32_t bodies) {
    bool holds = def->preset == BRUNT_PLAY_HANG || def->preset == BRUNT_PLAY_CARRY;
    c->has_news = true;
    c->nudges = 0;
    c->calm = br_min(c->calm, c->status.is_simulated ? 0 : INFINITY);
    if (br_length(br_widen(def->impulse)) > 0)
        share_impulse(c, bodies, br_widen(def->impulse));
    if (def->preset >= BRUNT_PLAY_FLINCH) {
        br_react(c, BR_FLINCHING + (def->preset - BRUNT_PLAY_FLINCH), bodies);
        return;
    }
    if (holds || bodies & c->holders) {
        br_let_go(crowd, c);
        c->hold.preset = BRUNT_PLAY_ANIMATE;
        c->holders = 0;
    }
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        if (holds || bodies >> i & 1)
            c->settings[i] = settings_for(c->r, i, holds ? BRUNT_PLAY_WORLD : def->preset);
    if (holds)
        take_hold(c, def, bodies);
    bool falls = def->preset == BRUNT_PLAY_LIMP || def->preset == BRUNT_PLAY_DEATH || def->preset == BRUNT_PLAY_HANG;
    if (bodies & 1 && (falls || c->status.is_down)) {
        c->reaction = !falls ? BR_FALLING : def->preset == BRUNT_PLAY_DEATH && !c->status.is_down ? BR_DYING : BR_CALM;
        c->age = falls ? 0 : SHORTEST_FALL;
        if (c->reaction == BR_DYING && br_length(br_widen(def->impulse)) == 0)
            br_keel_over(crowd, c, br_facing_of(crowd, c));
    }
}

void br_react(br_character *c, br_reaction reaction, uint32_t struck) {
    bool is_held_up = c->settings->drives[BRUNT_SPACE_WORLD].linear.strength > 0 ||
                      c->settings->modifier.movement > BRUNT_MOVE_SIMULATED;
    if (!is_held_up || (reaction < c->reaction && !(c->reaction == BR_RISING && reaction == BR_FALLING)))
        return;
    c->struck = (c->reaction == reaction ? c->struck : 0) | struck;
    c->reaction = reaction;
    c->age = 0;
}

static void weaken(brunt_drive *drive, double weakest, double damping_ratio, double recovered) {
    brunt_spring *springs[] = {&drive->linear, &drive->angular};
    for (int i = 0; i < 2; i++) {
        springs[i]->strength =
            (float)br_min(springs[i]->strength, weakest + (springs[i]->strength - weakest) * recovered);
        springs[i]->damping_ratio = (float)br_min(
            springs[i]->damping_ratio, damping_ratio + (springs[i]->damping_ratio - damping_ratio) * recovered);
    }
}

// What was struck goes soft, with all that hangs on it. In a stagger, so does all that it does not stand on.
static void reel(const br_character *c, uint32_t body, brunt_body_settings *s) {
    const br_ragdoll *r = c->r;
    bool is_stagger = c->reaction == BR_STAGGERING, is_struck = false;
    for (uint32_t i = 0; i < r->def.body_count; i++)
        is_struck |= c->struck >> i & 1 &&
                     ((i && r->segments[i].limb >> body & 1) || r->def.bodies[i].parent == body || i == body);
    double recovered = br_ease(0.35, 1.1, c->age / (is_stagger ? STAGGER : FLINCH));
    double weakest = r->standing >> body & 1 ? (is_struck             ? 1.6
                                                : r->ends >> body & 1 ? TRACKING
                                                                      : 1.4)
                     : is_stagger            ? (body ? 0.65 : 1)
                     : is_struck             ? 1.5
                                             : 3;
    for (int space = 0; space < 2; space++)
        weaken(&s->drives[space], weakest * (space == BRUNT_SPACE_PARENT ? 1.5 : 1), 0.55, recovered * recovered);
}

static double crouch_of(const br_character *c) {
    double stagger = c->age / STAGGER;
    return c->reaction == BR_STAGGERING ? BUCKLE * br_ease(0, 0.25, stagger) * br_ease(1, 0.35, stagger)
           : c->reaction == BR_DYING    ? SQUAT * br_ease(0, DYING / 2, c->age)
           : c->reaction == BR_RISING   ? SQUAT * br_ease(1, 0.5, c->age / RISING)
                                        : 0;
}

double br_risen(const br_character *c) {
    return c->reaction == BR_RISING ? br_ease(0, 0.6, c->age / RISING) : 1;
}

// It must have stopped falling for a moment, or it would get up at the top of a bounce.
static bool has_landed(const brunt_crowd *crowd, br_character *c) {
    const double lying_still = 0.25, moment = 0.15; // m/s and s
    br_vec velocity = br_widen(c->members->state.velocity);
    c->level = fabs(br_dot(velocity, crowd->up)) < lying_still ? c->level + crowd->seconds : 0;
    return c->level > moment && c->age > (br_length(velocity) < lying_still ? SHORTEST_FALL : LONGEST_FALL);
}

static void advance(brunt_crowd *crowd, br_character *c) {
    static const double DURATIONS[] = {0, FLINCH, STAGGER, 0, DYING, RISING};
    c->age += crowd->seconds;
    if (c->reaction == BR_FALLING ? !has_landed(crowd, c) : c->age < DURATIONS[c->reaction])
        return;
    c->level = 0;
    bool rises = c->reaction == BR_FALLING && c->status.is_simulated;
    c->reaction = rises ? BR_RISING : BR_CALM;
    c->age = 0;
    if (rises)
        br_begin_rising(crowd, c);
}

bool br_run_reaction(brunt_crowd *crowd, br_character *c) {
    advance(crowd, c);
    // A second blow starts the reaction again, and must not snap its knees straight.
    c->crouch =
        br_max(crouch_of(c),
               c->crouch - (c->reaction == BR_STAGGERING && c->age < STAGGER / 4 ? 0 : STRAIGHTENING) * crowd->seconds);
    bool is_wanted = c->reaction != BR_CALM;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        brunt_body_settings *s = &c->members[i].now;
        if (c->status.is_simulated || c->has_news || c->reaction != BR_CALM)
            *s = c->settings[i];
        is_wanted |= s->modifier.movement != BRUNT_MOVE_ON_DEMAND;
        if (c->reaction == BR_FLINCHING || c->reaction == BR_STAGGERING)
            reel(c, i, s);
        if (c->reaction == BR_FALLING || c->reaction == BR_DYING)
            slacken(s, (float)(TONE * (c->reaction == BR_DYING ? 2 * br_ease(DYING, 0, c->age)
                                                               : br_ease(SHORTEST_FALL, 0, c->age))));
        if (c->reaction == BR_RISING) {
            s->drives[BRUNT_SPACE_WORLD] = br_first_settings(c->r, i).drives[BRUNT_SPACE_WORLD];
            s->modifier.collides = false;
        }
    }
    c->status.is_down = c->reaction == BR_FALLING || br_is_slack(c->members);
    c->status.pace = c->status.is_down ? 0 : c->reaction == BR_RISING ? (float)br_ease(0.7, 1, c->age / RISING) : 1;
    c->calm = is_wanted ? 0 : c->calm + crowd->seconds;
    return c->calm < LINGERING;
}
