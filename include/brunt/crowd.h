/// Characters that follow their animation, reel, fall and bleed in a physics world. Use it alone, or through
/// brunt_world_crowd.
///
/// It belongs to one thread at a time. The same calls give the same bits on any number of threads. Wherever a call
/// takes a `set`, that is a name for brunt_ragdoll_find.
#ifndef BRUNT_CROWD_H
#define BRUNT_CROWD_H

#include "control.h"
#include "hit.h"
#include "ragdoll.h"
#include "wounds.h"

typedef struct brunt_crowd brunt_crowd;

typedef struct brunt_crowd_def {
    uint32_t size;
    uint32_t layers, mask; ///< As in brunt_body_def.
    brunt_allocator allocator;
} brunt_crowd_def;

static inline brunt_crowd_def brunt_crowd_def_default(void) {
    brunt_crowd_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.layers = 1u << 27;
    def.mask = UINT32_MAX;
    return def;
}

/// `physics` must outlive it. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_crowd *brunt_crowd_create(brunt_physics *physics, const brunt_crowd_def *def, brunt_error *error);

/// Takes its bodies out of the physics too. NULL is allowed.
BRUNT_API void brunt_crowd_destroy(brunt_crowd *crowd);

typedef struct brunt_character_def {
    uint32_t size;
    const brunt_ragdoll *ragdoll; ///< It must outlive the crowd.
    const brunt_pose *pose;       ///< The world pose that it starts in.
    uint32_t material;            ///< Any number. Events repeat it.
    bool reacts;                  ///< A blow makes it flinch, stagger or fall, by how hard it is.
    bool bleeds;                  ///< A hit wounds it.
} brunt_character_def;

static inline brunt_character_def brunt_character_def_default(void) {
    brunt_character_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.material = BRUNT_MATTER_FLESH;
    def.reacts = def.bleeds = true;
    return def;
}

/// This one call gives every body its two controls and its modifier. Returns no id on failure.
BRUNT_API brunt_actor_id brunt_crowd_add_character(brunt_crowd *crowd, const brunt_character_def *def,
                                                   brunt_error *error);
BRUNT_API bool brunt_crowd_remove_character(brunt_crowd *crowd, brunt_actor_id character, brunt_error *error);

/// The world pose that its animation has at the end of the next step. With `jump` it is put there at once.
BRUNT_API bool brunt_character_animate(brunt_crowd *crowd, brunt_actor_id character, const brunt_pose *pose, bool jump,
                                       brunt_error *error);

/// In world space. It lands at the start of the next step. A point is traced along its impulse, for `radius` each way.
BRUNT_API bool brunt_crowd_hit(brunt_crowd *crowd, const brunt_hit *hit, brunt_error *error);

/// Steps the physics too. If memory and the physics's `reserve` both run out, the crowd can only be destroyed.
BRUNT_API bool brunt_crowd_step(brunt_crowd *crowd, float seconds, brunt_error *error);

/// For a host that calls brunt_physics_step itself: call these before and after it instead.
BRUNT_API bool brunt_crowd_begin_step(brunt_crowd *crowd, float seconds, brunt_error *error);
BRUNT_API bool brunt_crowd_end_step(brunt_crowd *crowd, brunt_error *error);

/// The last step's events, sorted by kind and then by character. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_crowd_event_count(const brunt_crowd *crowd);
BRUNT_API const brunt_event *brunt_crowd_event(const brunt_crowd *crowd, uint32_t index);

/// Of every character's pose.
BRUNT_API uint64_t brunt_crowd_hash(const brunt_crowd *crowd);

typedef enum brunt_space {
    BRUNT_SPACE_WORLD = 0, ///< Each body is driven to its own place.
    BRUNT_SPACE_PARENT = 1 ///< Each joint is driven to its angle, as by a muscle. Only the angular spring counts.
} brunt_space;

typedef enum brunt_movement {
    /// Simulated while anything disturbs the character. While all its bodies are so and nothing does, it has none.
    BRUNT_MOVE_ON_DEMAND = 0,
    BRUNT_MOVE_SIMULATED = 1,
    BRUNT_MOVE_KINEMATIC = 2, ///< It goes exactly to its target.
    BRUNT_MOVE_STATIC = 3     ///< It stays where it is.
} brunt_movement;

typedef struct brunt_modifier {
    brunt_movement movement;
    float gravity;        ///< Multiplies the world's.
    float physics_weight; ///< 0 shows the animation's angle at its joint, and 1 the simulation's.
    bool collides;
    bool uses_animation;     ///< Without it, the target keeps the angle that it last had.
    bool follows_simulation; ///< The target keeps up with the body, and holds there once this is off.
    bool has_target;         ///< `target` takes the place of the animation's.
    brunt_pose target;       ///< In the world, of the body's bone.
    float reserved[4];
} brunt_modifier;

/// As a character's bodies start, but for its feet, which collide only once it is down.
static inline brunt_modifier brunt_modifier_default(void) {
    brunt_modifier modifier = BRUNT_ZERO;
    modifier.gravity = modifier.physics_weight = modifier.target.rotation.w = 1.0f;
    modifier.collides = modifier.uses_animation = true;
    return modifier;
}

typedef struct brunt_body_settings {
    brunt_drive drives[2]; ///< By brunt_space. Both may be on.
    brunt_modifier modifier;
} brunt_body_settings;

/// These change the settings of the bodies in `set` from the next step on. What they are given is copied.
BRUNT_API bool brunt_character_set_drive(brunt_crowd *crowd, brunt_actor_id character, const char *set,
                                         brunt_space space, const brunt_drive *drive, brunt_error *error);
BRUNT_API bool brunt_character_set_modifier(brunt_crowd *crowd, brunt_actor_id character, const char *set,
                                            const brunt_modifier *modifier, brunt_error *error);

/// Later versions may add more.
typedef enum brunt_character_preset {
    // These change the settings of `set`, until something else does.
    BRUNT_PLAY_ANIMATE = 0, ///< The settings that it started with. One that is down gets up.
    BRUNT_PLAY_WORLD = 1,   ///< Simulated, under world-space control.
    BRUNT_PLAY_PARENT = 2,  ///< Simulated, under parent-space control, on a kinematic pelvis.
    BRUNT_PLAY_LIMP = 3,
    BRUNT_PLAY_DEATH = 4, ///< Its knees buckle, and then it is limp.
    BRUNT_PLAY_WOBBLE = 5,
    BRUNT_PLAY_HANG = 6,  ///< From `point`, by the ends of `set` or else its hands. With `body` it is carried by that.
    BRUNT_PLAY_CARRY = 7, ///< Reaches for `body`, and holds it in front.

    // These pass, and leave the settings as they were. `set` is where it was struck, and takes the `impulse`.
    BRUNT_PLAY_FLINCH = 8,
    BRUNT_PLAY_STAGGER = 9,
    BRUNT_PLAY_KNOCK_DOWN = 10 ///< It falls, lies, and gets up there.
} brunt_character_preset;

typedef struct brunt_play_def {
    uint32_t size;
    brunt_character_preset preset;
    const char *set;
    brunt_vec3 impulse; ///< N s
    brunt_vec3 point;   ///< m, in the world or in the body's space
    brunt_body_id body;
} brunt_play_def;

/// For the whole character, with no impulse.
static inline brunt_play_def brunt_play_def_make(brunt_character_preset preset) {
    brunt_play_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.preset = preset;
    return def;
}

/// It begins at the next step. Nothing that the def points to is kept.
BRUNT_API bool brunt_character_play(brunt_crowd *crowd, brunt_actor_id character, const brunt_play_def *def,
                                    brunt_error *error);

/// The library may append fields.
typedef struct brunt_character_status {
    const brunt_pose *pose;              ///< The world pose to draw.
    brunt_wounds *wounds;                ///< Updated to `time`. You may add your own.
    double time;                         ///< s, on the crowd's clock
    const brunt_body_settings *settings; ///< For each body.
    const brunt_body_id *bodies;         ///< No ids while it is not simulated.

    /// Multiply your animation's clock and your locomotion by this. It is 0 while the character is down or hangs.
    float pace;
    brunt_vec3 drift; ///< m, that is added to its animation, since it got up away from that

    float tracking_error; ///< rad, the root mean square over its bodies, from the animation
    float joint_gap;      ///< m, of the widest
    bool is_simulated, is_down, asleep;
} brunt_character_status;

/// As of the last step. It lasts as long as the character. NULL for a stale id.
BRUNT_API const brunt_character_status *brunt_character_get_status(const brunt_crowd *crowd, brunt_actor_id character);

#endif
