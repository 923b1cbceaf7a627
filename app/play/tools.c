// What the pointer's button does: it fires, throws, drags or selects.
#include "play/sandbox.h"

// m from the eye, at which a gun is held, so that its tracers show.
static const float GUN_AHEAD = 1.2f, GUN_RIGHT = 0.3f, GUN_DOWN = 0.3f;
static const float TRIGGER_DELAY = 0.2f; // s, after which a click is a held trigger
static const float LEAST_MOVE = 0.02f;   // m, that is worth a deed

// m/s at the least; s that a throw may take, so that it still carries from afar; and how fast it tumbles in deg/s.
static const float THROW_SPEED = 24, LONGEST_FLIGHT = 0.8f;
enum { TUMBLE = 200 };

typedef struct point_text {
    char text[64];
} point_text;

static point_text spelt(vec3s v) {
    point_text own;
    format_text(own.text, sizeof own.text, "[%.3f, %.3f, %.3f]", v.x, v.y, v.z);
    return own;
}

const entry *player_weapon(const sandbox *b, tool which) {
    char name[LONGEST_LINE];
    format_text(name, sizeof name, "%s %s", b->player,
                which == TOOL_CANNON ? "cannon" : brunt_standard_weapon_name(SDL_min(which, TOOL_RIFLE + 2)));
    return which < TOOL_THROW ? named(show_of(b)->scene.weapons, name) : NULL;
}

const char *tool_name(const sandbox *b, tool which) {
    static const char *const OTHERS[] = {"cannon", "throw", "drag", "select"};
    const entry *cannon = which == TOOL_CANNON ? player_weapon(b, which) : NULL;
    return cannon && cannon->asset->reference->kind == NODE_TEXT ? "your own"
           : which < TOOL_CANNON                                 ? brunt_standard_weapon_name(which)
                                                                 : OTHERS[which - TOOL_CANNON];
}

// A weapon that could not reach so far is brought nearer.
static vec3s grip_for(const brunt_weapon_def *def, const pick *at, float gravity) {
    vec3s right = glms_vec3_normalize((vec3s){{-at->way.z, 0, at->way.x}});
    float reach = def->kind == BRUNT_KIND_THROWN
                      ? fminf(def->speed * def->speed / fmaxf(gravity, 1), def->speed * def->fuse) / 2
                      : 0.8f * def->range;
    if (glms_vec3_distance(at->eye, at->point) > reach)
        return glms_vec3_sub(at->point, glms_vec3_scale(at->way, reach));
    return glms_vec3_add(glms_vec3_add(at->eye, glms_vec3_scale(at->way, GUN_AHEAD)),
                         (vec3s){{GUN_RIGHT * right.x, -GUN_DOWN, GUN_RIGHT * right.z}});
}

static bool fire(sandbox *b, const pick *at, bool holds) {
    hand *h = &b->hand;
    const entry *weapon = player_weapon(b, h->tool);
    if (!weapon)
        return refuse(&b->session->error, BRUNT_ERROR_FORMAT, "The set has lost that weapon. Put it back in %s.",
                      b->set.text);
    vec3s from =
        grip_for(&weapon->asset->edition->weapon, at, glms_vec3_norm(to_glm(show_of(b)->scene.physics.gravity)));
    if (h->is_firing && glms_vec3_distance(from, h->from) + glms_vec3_distance(at->point, h->to) < LEAST_MOVE)
        return true;
    h->from = from;
    h->to = at->point;
    h->is_firing = holds;
    return do_deed(b, "\"fire\": { \"of\": \"%s\", \"position\": %s, \"aim\": %s%s }", weapon->name, spelt(from).text,
                   spelt(at->point).text, holds ? ", \"over\": 3600" : "");
}

static bool throw_prop(sandbox *b, const pick *at) {
    vec3s from = glms_vec3_add(at->eye, glms_vec3_scale(at->way, 2 * GUN_AHEAD)), span = glms_vec3_sub(at->point, from);
    float flight = glm_clamp(glms_vec3_norm(span) / THROW_SPEED, (float)step_length(b), LONGEST_FLIGHT);
    vec3s velocity = glms_vec3_sub(glms_vec3_divs(span, flight),
                                   glms_vec3_scale(to_glm(show_of(b)->scene.physics.gravity), flight / 2));
    velocity =
        glms_vec3_scale_as(velocity, fminf(glms_vec3_norm(velocity), (float)find_key(IN_THROW, "speed")->most / 2));
    return do_deed(b,
                   "\"throw\": { \"of\": \"%s prop %u\", \"position\": %s, \"velocity\": %s, \"spin\": [%d, 0, %d] }",
                   b->player, b->hand.thrown++ % PROPS + 1, spelt(from).text, spelt(velocity).text, TUMBLE, TUMBLE / 2);
}

static bool take_hold(sandbox *b, const pick *at) {
    const player *p = at->actor == BRUNT_NONE ? NULL : &show_of(b)->players[at->actor];
    b->hand.holds = true;
    b->hand.to = at->point;
    b->hand.reach = glms_vec3_distance(at->eye, at->point);
    return (!p || !is_character(p) ||
            do_deed(b, "\"direct\": { \"of\": \"%s\", \"preset\": \"limp\" }", p->entry->name)) &&
           do_deed(b, "\"drag\": { \"from\": %s, \"to\": %s }", spelt(at->eye).text, spelt(at->point).text);
}

bool press_tool(sandbox *b) {
    hand *h = &b->hand;
    if (h->tool != TOOL_SELECT && !take_over(b))
        return false;
    restore_present(show_of(b));
    pick at = pick_at_hand(b);
    if (h->tool == TOOL_SELECT) {
        select_topic(b, at.actor == BRUNT_NONE ? TOPIC_SCENE : TOPIC_ACTOR, at.actor);
        return true;
    }
    h->is_down = true;
    h->pressed_at = b->clock;
    return h->tool == TOOL_THROW ? throw_prop(b, &at) : h->tool == TOOL_DRAG ? take_hold(b, &at) : fire(b, &at, false);
}

bool hold_tool(sandbox *b) {
    hand *h = &b->hand;
    if (!h->is_down || h->tool == TOOL_THROW || (!h->holds && b->clock < h->pressed_at + TRIGGER_DELAY))
        return true;
    restore_present(show_of(b));
    pick at = pick_at_hand(b);
    if (!h->holds)
        return fire(b, &at, true);
    vec3s to = glms_vec3_add(at.eye, glms_vec3_scale(at.way, h->reach));
    if (glms_vec3_distance(to, h->to) < LEAST_MOVE)
        return true;
    h->to = to;
    return do_deed(b, "\"drag\": { \"to\": %s }", spelt(to).text);
}

bool release_tool(sandbox *b) {
    hand was = b->hand;
    b->hand.is_down = b->hand.is_firing = b->hand.holds = false;
    return (!was.holds || do_deed(b, "\"drag\": {}")) &&
           (!was.is_firing || !player_weapon(b, was.tool) ||
            do_deed(b, "\"fire\": { \"of\": \"%s\", \"rounds\": 0 }", player_weapon(b, was.tool)->name));
}
