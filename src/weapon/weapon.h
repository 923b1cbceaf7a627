// What stands behind brunt_weapon.
#ifndef BR_WEAPON_H
#define BR_WEAPON_H

#include "base/angle.h"
#include "base/archive.h"
#include "base/random.h"
#include "brunt/weapon.h"
#include "physics/checks.h"

typedef struct br_fired {
    brunt_round shown;
    uint32_t tracer; // Among the cues, or BRUNT_NONE.
} br_fired;

typedef struct br_weapon {
    brunt_weapon shown;
    br_arena arena;
    brunt_weapon_def def;
    brunt_vec3 velocity;
    brunt_staging staging; // Its size is 0 while there is none.
    uint32_t thrown;

    // The next round is due at `anchor` and `since` over the rate. Counting from there leaves no error to add up.
    double anchor; // s
    uint64_t since;

    // Of the step that is running, or the last.
    brunt_physics *physics;
    double end; // s
    brunt_error error;
    BR_ARRAY(br_fired) rounds;
    BR_ARRAY(brunt_cue) cues;
    BR_ARRAY(brunt_projectile) projectiles;
} br_weapon;

// saving.c
void br_keep_weapon(br_archive *a, brunt_weapon *weapon);

// firing.c
void br_fire_due(br_weapon *w);
// Within an angle of a unit vector.
br_vec br_stray(br_random *random, br_vec way, double angle);
brunt_hit br_hit_of(const br_weapon *w, brunt_hit_kind kind, br_vec position, br_vec way);
// Returns its index, or BRUNT_NONE for an empty name.
uint32_t br_add_cue(br_weapon *w, const char *effect, br_vec position, br_vec way, double time);
// A miss if there is no physics.
brunt_cast_hit br_weapon_cast(br_weapon *w, br_vec from, br_vec to);

// staging.c: moves a bullet's start and end.
void br_stage_bullet(br_weapon *w, br_random *random, brunt_hit *hit);

// throwing.c
void br_throw(br_weapon *w, br_vec from, br_vec way, double time);
void br_fly_projectiles(br_weapon *w);

#endif
