/// Weapons: data goes in, and hits and the cues of their effects come out. A world fires one with brunt_world_fire.
///
/// A weapon's own space has its grip at the origin, and points along +Z. It belongs to one thread at a time.
#ifndef BRUNT_WEAPON_H
#define BRUNT_WEAPON_H

#include "effects.h"

#define BRUNT_MAX_PELLETS 64u

/// Later versions may add more.
typedef enum brunt_weapon_kind {
    BRUNT_KIND_GUN = 0,    ///< Each pellet is a bullet.
    BRUNT_KIND_THROWN = 1, ///< Each flies and bounces until its fuse ends, and is then a blast.
    BRUNT_KIND_BLADE = 2   ///< Each is a capsule across its arc.
} brunt_weapon_kind;

/// Its names are those of effects, and may be empty.
typedef struct brunt_weapon_def {
    uint32_t size;
    brunt_weapon_kind kind;
    brunt_weapon_class weapon_class;

    float rate;        ///< Rounds in a second, up to 1,000.
    uint32_t magazine; ///< Rounds between reloads, or 0 for no end.
    float reload;      ///< s, added to the wait for the next
    uint32_t pellets;  ///< In a round.
    float spread;      ///< rad, the most that one strays by
    float range;       ///< m, of a bullet or a blade

    // Of each pellet's hit.
    float damage;      ///< Pa, its stress
    float radius;      ///< m
    float impulse;     ///< N s
    float penetration; ///< m

    float speed; ///< m/s, of what is thrown
    float fuse;  ///< s
    float blast; ///< m/s, at which that then throws things. A gun that has one fires explosive rounds, in a world.
    float arc;   ///< m across, of a blade's stroke

    brunt_vec3 muzzle, port; ///< m, where bullets and shells leave it
    brunt_vec3 port_direction;

    char flash[BRUNT_NAME_SIZE], shell[BRUNT_NAME_SIZE];
    char tracer[BRUNT_NAME_SIZE];    ///< Along a bullet's flight or a blade's stroke, or behind what is thrown.
    char explosion[BRUNT_NAME_SIZE]; ///< Empty leaves it to the effects' own rules.
    char squibs[BRUNT_MATTERS][BRUNT_NAME_SIZE]; ///< By what is struck. Likewise.
} brunt_weapon_def;

/// The weapons that Brunt ships: "handgun", "smg", "shotgun", "rifle", "grenade" and "blade". Each has a built-in model
/// of its name. An index that is out of range gives NULL.
BRUNT_API const char *brunt_standard_weapon_name(uint32_t index);

/// Start your own from a copy of one of these. NULL for an unknown name.
BRUNT_API const brunt_weapon_def *brunt_standard_weapon(const char *name);

/// One pellet, stroke or blast.
typedef struct brunt_round {
    brunt_hit hit;
    double time; ///< s on the weapon's clock, which no step's length changes
} brunt_round;

typedef struct brunt_projectile {
    brunt_pose pose;
    brunt_vec3 velocity; ///< m/s
    float fuse;          ///< s left
    uint32_t serial;     ///< It counts up from 0.
} brunt_projectile;

/// The library may append fields.
typedef struct brunt_weapon {
    const brunt_weapon_def *def;
    uint32_t tag; ///< Of its hits.
    brunt_pose pose;
    double time;     ///< s
    uint64_t fired;  ///< Rounds so far.
    uint32_t spent;  ///< Of this magazine.
    uint32_t wanted; ///< Rounds that the trigger still asks for.
    uint32_t projectile_count;
    const brunt_projectile *projectiles;
} brunt_weapon;

/// `tag` is any number but 0, and seeds its spread. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_weapon *brunt_weapon_create(const brunt_weapon_def *def, uint32_t tag, const brunt_allocator *allocator,
                                            brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_weapon_destroy(brunt_weapon *weapon);

/// Changes its data, and keeps its clock, its trigger, its magazine and what is in flight. After a failure the old data
/// stays.
BRUNT_API bool brunt_weapon_redefine(brunt_weapon *weapon, const brunt_weapon_def *def, brunt_error *error);

/// Gives the effects rules for its squibs and its explosion, under its tag. Call it again after a redefinition.
BRUNT_API bool brunt_weapon_teach(const brunt_weapon *weapon, brunt_effects *effects, brunt_error *error);

/// `velocity` is in m/s, and is passed on to its flash, its shells and what it throws.
BRUNT_API bool brunt_weapon_place(brunt_weapon *weapon, brunt_pose pose, brunt_vec3 velocity, brunt_error *error);

/// The pose at `grip` from which its muzzle's line, or its throw under this gravity, meets a point.
BRUNT_API brunt_pose brunt_weapon_aim(const brunt_weapon_def *def, brunt_vec3 grip, brunt_vec3 target,
                                      brunt_vec3 gravity);

/// Asks for so many rounds from now on, at its rate. BRUNT_NONE holds the trigger, and 0 lets it go.
BRUNT_API void brunt_weapon_pull(brunt_weapon *weapon, uint32_t rounds);

/// Fire that is staged for a camera. Flash and tracer leave the gun as ever. Each bullet starts from a point ahead of
/// the view instead, and flies back within a cone until it would leave the picture.
typedef struct brunt_staging {
    uint32_t size;
    brunt_lens lens;
    float distance; ///< m from the eye to that point
    float cone;     ///< rad about the way back to the eye
    float fill;     ///< The share of the picture, about its middle, that bullets keep within.
} brunt_staging;

static inline brunt_staging brunt_staging_default(void) {
    brunt_staging def = BRUNT_ZERO;
    def.size = sizeof def;
    def.distance = 9.0f;
    def.cone = 1.2f;
    def.fill = 0.8f;
    return def;
}

/// It holds until the next call. NULL ends it.
BRUNT_API bool brunt_weapon_stage(brunt_weapon *weapon, const brunt_staging *staging, brunt_error *error);

/// Advances by up to one second. What is thrown falls and bounces in `physics`, and staged bullets look there for
/// something that faces the camera. It may be NULL, for the usual gravity and an empty world.
BRUNT_API bool brunt_weapon_step(brunt_weapon *weapon, brunt_physics *physics, float seconds, brunt_error *error);

/// The last step's hits. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_weapon_round_count(const brunt_weapon *weapon);
BRUNT_API const brunt_round *brunt_weapon_round(const brunt_weapon *weapon, uint32_t index);

/// Tells where one of those bullets stopped, so that its tracer stops there too.
BRUNT_API void brunt_weapon_land(brunt_weapon *weapon, uint32_t round, brunt_vec3 point);

/// The last step's flashes, shells and tracers, for brunt_effects_start. Their delays are from that step's start.
BRUNT_API uint32_t brunt_weapon_cue_count(const brunt_weapon *weapon);
BRUNT_API const brunt_cue *brunt_weapon_cue(const brunt_weapon *weapon, uint32_t index);

#endif
