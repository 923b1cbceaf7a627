// The inside of a crowd. All that may fail in a step does so through its arena.
#ifndef BR_CROWD_H
#define BR_CROWD_H

#include "base/archive.h"
#include "brunt/crowd.h"
#include "character/ragdoll.h"
#include "physics/drive.h"
#include "physics/world.h"

// In the index of a character's id, so that it is never a structure's or a car's.
#define BR_CHARACTER_ID 0x20000000u

enum { BR_MOST_HOLDS = 5 };

typedef struct br_movement {
    br_vec linear, spin;
} br_movement;

// One body of one character.
typedef struct br_doll_body {
    brunt_body_settings now; // With whatever reaction is playing.
    brunt_body_state state;
    brunt_pose target, last_target;  // For the end of the step, and for its start.
    brunt_quat animated;             // Where the animation alone would have it.
    br_movement motion, last_motion; // Of its target, over this step and the last.
    brunt_quat bend, fallen_bend;    // From its parent: as its animation has it, and as it lay.
    br_vec anchor;                   // Of its joint, in its parent's space.
    br_vec slip; // How far it would move if every joint above it were closed. A drive that chased this would turn it.
    br_vec impulse, twist; // That wait for the step.

    brunt_body_def body; // As the engine has it.
    brunt_joint_id joint;
    brunt_joint_def joint_def;
    brunt_quat opened_for; // The turn that its limits were last opened for.
    uint32_t meets;        // A bit for each earlier body that it collides with.
    double arriving;       // s left, for a kinematic one to reach its target
} br_doll_body;

typedef enum br_reaction { BR_CALM, BR_FLINCHING, BR_STAGGERING, BR_FALLING, BR_DYING, BR_RISING } br_reaction;

typedef struct br_character {
    brunt_character_status status;
    brunt_character_def def;
    const br_ragdoll *r;
    brunt_actor_id id;
    br_arena *arena;

    brunt_pose *animation, *shown; // World poses.
    brunt_pose *riding;            // Each bone from its owner's, or a body's own from its parent's.
    brunt_body_settings settings[BRUNT_MAX_RAGDOLL_BODIES];
    brunt_body_id bodies[BRUNT_MAX_RAGDOLL_BODIES];
    br_doll_body members[BRUNT_MAX_RAGDOLL_BODIES];
    brunt_pose root, fallen_root; // The pelvis, as for a member's bends.
    uint32_t history;             // How many steps of targets it has, up to 2.
    bool has_jumped, has_news, has_riders;

    br_reaction reaction;
    double age;      // s, of that
    uint32_t struck; // The bodies that it concerns.
    double crouch;   // rad, by which its knees give
    double level;    // s, that it has neither risen nor dropped in a fall
    double floor;    // m, that it lay on
    double calm;     // s, since anything disturbed it
    uint32_t nudges; // That have tried to lay it down since it was last told anything.
    double creeping; // s, that it has hardly moved while slack

    brunt_play_def hold; // A hang or a carry, or BRUNT_PLAY_ANIMATE.
    uint32_t holders;
    brunt_control_id holds[BR_MOST_HOLDS];
    double hold_age;
} br_character;

typedef struct br_crowd_kit {
    const br_ragdoll *ragdoll;
    brunt_shape_id shapes[BRUNT_MAX_RAGDOLL_BODIES];
} br_crowd_kit;

typedef struct br_passer {
    br_vec center;
    double reach;
} br_passer;

typedef struct br_crowd_slot {
    br_character *character; // NULL where there is none.
    uint32_t number;         // Its generation, or which of its bodies this is.
} br_crowd_slot;

struct brunt_crowd {
    br_arena arena;
    brunt_crowd_def def;
    brunt_physics *physics;
    br_vec gravity, up;
    double time;
    float seconds; // Of the step that has begun, or 0.
    brunt_error error, failure;

    BR_ARRAY(br_crowd_kit) kits;
    BR_ARRAY(br_crowd_slot) characters;
    BR_ARRAY(br_crowd_slot) owners; // By a body's index.
    BR_ARRAY(br_passer) passers;
    BR_ARRAY(brunt_hit) hits;
    BR_ARRAY(brunt_event) events;
};

// crowd.c
// Fails for no crowd, one that has failed, or one in the middle of a step.
bool br_crowd_enter(const brunt_crowd *crowd, brunt_error *error);
br_character *br_find_character(const brunt_crowd *crowd, brunt_actor_id id, brunt_error *error);
// Passes on the error of a call that was given `&crowd->error`.
void br_demand(brunt_crowd *crowd, bool succeeded);
void br_report(brunt_crowd *crowd, const br_character *c, brunt_event_kind kind, uint32_t piece, br_vec position,
               double energy);
// Fills in its actor, its material and its mass.
void br_report_event(brunt_crowd *crowd, const br_character *c, brunt_event event);
bool br_is_in_crowd(const brunt_crowd *crowd, uint32_t body);

// saving.c. The def comes first, as a load makes the crowd from it.
void br_keep_crowd_def(br_archive *a, brunt_crowd_def *def);
void br_keep_crowd(br_archive *a, brunt_crowd *crowd);

// presets.c
brunt_body_settings br_first_settings(const br_ragdoll *r, uint32_t body);
void br_apply_preset(brunt_crowd *crowd, br_character *c, const brunt_play_def *def, uint32_t bodies);
// Begins a reaction, unless a graver one is playing.
void br_react(br_character *c, br_reaction reaction, uint32_t struck);
// Fills each member's settings for this step, and returns whether it needs bodies.
bool br_run_reaction(brunt_crowd *crowd, br_character *c);
uint32_t br_top_of_trunk(const br_ragdoll *r);
// One that sinks straight down would be left squatting. This tips it a little along a level way, and more to the side
// that it already leans to.
void br_keel_over(const brunt_crowd *crowd, br_character *c, br_vec way);
// From 0 to 1, how far it has got up.
double br_risen(const br_character *c);

// targets.c
void br_follow_animation(br_character *c);
void br_aim_targets(brunt_crowd *crowd, br_character *c);
void br_begin_rising(brunt_crowd *crowd, br_character *c);
void br_show_pose(br_character *c);
// Level, and of unit length: the way that its pelvis is meant to face.
br_vec br_facing_of(const brunt_crowd *crowd, const br_character *c);

// members.c
void br_add_members(brunt_crowd *crowd, br_character *c);
void br_remove_members(brunt_crowd *crowd, br_character *c);
void br_release_crowd_kits(brunt_crowd *crowd);
void br_modify_members(brunt_crowd *crowd, br_character *c);
void br_read_members(brunt_crowd *crowd, br_character *c);

// muscles.c
void br_drive_members(brunt_crowd *crowd, br_character *c);

// holds.c
void br_run_holds(brunt_crowd *crowd, br_character *c);
void br_let_go(brunt_crowd *crowd, br_character *c);

// blows.c
void br_land_character_hits(brunt_crowd *crowd);
void br_push_member(br_character *c, uint32_t body, br_vec impulse, br_vec point);
void br_watch_passers(brunt_crowd *crowd);
void br_feel_blows(brunt_crowd *crowd);

// NOLINTBEGIN(bugprone-macro-parentheses): `c` is a name.
#define BR_EACH_CHARACTER(c, crowd)                                                                                    \
    for (uint32_t each = 0; each < (crowd)->characters.count; each++)                                                  \
        for (br_character *c = (crowd)->characters.at[each].character; (c); (c) = NULL)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool br_is_slack(const br_doll_body *m) {
    return m->now.modifier.movement <= BRUNT_MOVE_SIMULATED && m->now.drives[BRUNT_SPACE_WORLD].linear.strength == 0 &&
           m->now.drives[BRUNT_SPACE_WORLD].angular.strength == 0;
}

// Where it is now, whether or not it is simulated.
static inline brunt_pose br_member_pose(const br_character *c, uint32_t body) {
    return br_pose_mul(c->shown[c->r->def.bodies[body].bone], c->r->segments[body].offset);
}

#endif
