/// Things that can be damaged, live in a physics world: hits go in, and poses and events come out.
///
/// The ground, projectiles and kinematic supports are ordinary bodies of the brunt_physics, and need no registering.
/// A world belongs to one thread at a time. The same calls give the same bits on any number of threads.
#ifndef BRUNT_WORLD_H
#define BRUNT_WORLD_H

#include "crowd.h"
#include "decals.h"
#include "masked_vat.h"
#include "physics.h"
#include "structure.h"
#include "traffic.h"
#include "weapon.h"
#include "wear.h"

typedef struct brunt_world brunt_world;

/// What a world may spend. Each is a count and not a time, so that the result is the same on every machine.
typedef struct brunt_budget {
    uint32_t bodies;     ///< Loose sections that the physics engine moves at once. The smallest of the rest are debris.
    uint32_t new_bodies; ///< Made in one step. The others fly as debris until their turn.
    uint32_t collisions; ///< That may do damage in one step, the hardest first.
    uint32_t solves;     ///< Stress solves of a full-sized section in one step. 0 turns stress off.
    float debris_size;   ///< m. A section that is shorter than this is always debris.
} brunt_budget;

typedef struct brunt_world_def {
    uint32_t size;

    /// As in brunt_body_def, for its bodies. No other body may have these layers, since pieces pass through them for a
    /// moment as they break away. Debris collides with what `mask` sees.
    uint32_t layers, mask;

    /// For those pieces, and for settled debris. The host's bodies meet them, and the world's own pass through.
    uint32_t rubble_layers;

    uint64_t seed;
    brunt_budget budget;
    brunt_allocator allocator;
    bool timed; ///< It fills its stats' `seconds`.
} brunt_world_def;

static inline brunt_world_def brunt_world_def_default(void) {
    brunt_world_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.layers = 1u << 30;
    def.mask = UINT32_MAX;
    def.rubble_layers = 1u << 31;
    def.seed = 1;
    def.budget.bodies = 150;
    def.budget.new_bodies = 24;
    def.budget.collisions = 4;
    def.budget.solves = 1;
    def.budget.debris_size = 0.2f;
    return def;
}

/// `physics` must outlive the world. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_world *brunt_world_create(brunt_physics *physics, const brunt_world_def *def, brunt_error *error);

/// Takes its bodies and shapes out of the physics too. NULL is allowed.
BRUNT_API void brunt_world_destroy(brunt_world *world);

/// It holds from the next step on.
BRUNT_API bool brunt_world_set_budget(brunt_world *world, const brunt_budget *budget, brunt_error *error);

typedef struct brunt_structure_def {
    uint32_t size;
    const brunt_blueprint *blueprint; ///< It must outlive the world, and its model needs collision hulls.
    brunt_pose pose;                  ///< Takes the model's space to the world's.
    brunt_vec3 velocity;              ///< m/s, for a model with no anchors, which is a rigid body from the start.
    brunt_vec3 spin;                  ///< rad/s, likewise
    float friction;
    float restitution;
    float fragility;   ///< Multiplies the damage that collisions do to it. 0 for none.
    uint32_t material; ///< Any number, such as a brunt_preset. Events repeat it.
    bool stress;       ///< Once it is damaged, it can fail under its own weight and what lies on it.
} brunt_structure_def;

static inline brunt_structure_def brunt_structure_def_default(void) {
    brunt_structure_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pose.rotation.w = 1.0f;
    def.friction = 0.7f;
    def.restitution = 0.05f;
    def.fragility = 1.0f;
    def.stress = true;
    return def;
}

/// It is one body until it breaks. The first of each blueprint builds all the shapes that any will need, so add it
/// while the level loads. Returns no id on failure.
BRUNT_API brunt_actor_id brunt_world_add_structure(brunt_world *world, const brunt_structure_def *def,
                                                   brunt_error *error);

/// Pieces that go where they are told, as when a take plays. They push what is live, and nothing moves or breaks them.
/// Of the def it reads `blueprint`, `pose`, `friction` and `restitution`. Returns no id on failure.
BRUNT_API brunt_actor_id brunt_world_add_puppet(brunt_world *world, const brunt_structure_def *def, brunt_error *error);

/// Where each piece of a puppet is to be at the end of the next step, as brunt_world_get_poses gives them. With `jump`
/// they are put there at once, and strike nothing on the way.
BRUNT_API bool brunt_world_pose_puppet(brunt_world *world, brunt_actor_id id, const brunt_pose *poses, bool jump,
                                       brunt_error *error);

/// Hits of 1 MPa or more eject its pieces, on the world's clock, and bullets stop in it. It has no body, so nothing
/// else meets it. The instance must last until it is removed. Returns no id on failure.
BRUNT_API brunt_actor_id brunt_world_add_masked_vat(brunt_world *world, brunt_masked_vat *instance, brunt_pose pose,
                                                    uint32_t material, brunt_error *error);

/// For a structure, a puppet or a Masked VAT. Its pieces go with it, and what lay on them wakes.
BRUNT_API bool brunt_world_remove_actor(brunt_world *world, brunt_actor_id id, brunt_error *error);

/// The world's cars. The world steps and destroys it, passes hits on to it, and lists its events. It is made by the
/// first call, from `def`; with NULL that takes the world's seed and allocator. Returns NULL on failure.
BRUNT_API brunt_traffic *brunt_world_traffic(brunt_world *world, const brunt_traffic_def *def, brunt_error *error);

/// The world's characters, likewise.
BRUNT_API brunt_crowd *brunt_world_crowd(brunt_world *world, const brunt_crowd_def *def, brunt_error *error);

/// The world's surfaces and glass, likewise. The first bullet makes it too.
BRUNT_API brunt_wear *brunt_world_wear(brunt_world *world, const brunt_wear_def *def, brunt_error *error);

/// Gives a car of the world's traffic a surface in that wear, which the world then keeps on the car. `proxy` is from
/// brunt_vehicle_proxy, and `paint` is as in brunt_surface_def. Returns no id on failure.
BRUNT_API brunt_actor_id brunt_world_add_car_surface(brunt_world *world, brunt_actor_id car, const brunt_proxy *proxy,
                                                     brunt_vec3 paint, brunt_error *error);

/// In world space. It lands at the start of the next step, and on surfaces at once.
BRUNT_API bool brunt_world_hit(brunt_world *world, const brunt_hit *hit, brunt_error *error);

/// Steps a weapon, and lands its rounds. Call it before each step of the world, with the same length.
BRUNT_API bool brunt_world_fire(brunt_world *world, brunt_weapon *weapon, float seconds, brunt_error *error);

/// The first structure, Masked VAT or body on a ray, which passes through characters and harms nothing. Call it between
/// steps. Returns false if it meets none.
BRUNT_API bool brunt_world_find_site(brunt_world *world, brunt_vec3 from, brunt_vec3 travel, brunt_decal_site *site);

/// Steps the physics too. If memory and the physics's `reserve` both run out, the world can only be destroyed.
BRUNT_API bool brunt_world_step(brunt_world *world, float seconds, brunt_error *error);

/// For a host that calls brunt_physics_step itself: call these before and after it instead.
BRUNT_API bool brunt_world_begin_step(brunt_world *world, float seconds, brunt_error *error);
BRUNT_API bool brunt_world_end_step(brunt_world *world, brunt_error *error);

/// One pose for each piece, as in brunt_motion: where its centre of mass is in the world, and how it has turned from
/// the model's space.
BRUNT_API bool brunt_world_get_poses(brunt_world *world, brunt_actor_id id, brunt_pose *poses, brunt_error *error);

/// An actor's bonds and sections, to read. NULL for a puppet or a stale id.
BRUNT_API const brunt_structure *brunt_world_structure(const brunt_world *world, brunt_actor_id id);

/// The last step's events, sorted by kind and then by actor. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_world_event_count(const brunt_world *world);
BRUNT_API const brunt_event *brunt_world_event(const brunt_world *world, uint32_t index);

/// What a step's time goes on. Later versions may add more.
typedef enum brunt_system {
    BRUNT_SYSTEM_PHYSICS = 0,    ///< All that lies between the beginning of a step and its end.
    BRUNT_SYSTEM_STRUCTURES = 1, ///< Damage, fields, and the making of bodies.
    BRUNT_SYSTEM_STRESS = 2,
    BRUNT_SYSTEM_DEBRIS = 3,
    BRUNT_SYSTEM_VEHICLES = 4,
    BRUNT_SYSTEM_CHARACTERS = 5,
    BRUNT_SYSTEM_SURFACES = 6, ///< Damage maps and glass, with the rigs that they follow.
    BRUNT_SYSTEMS = 7
} brunt_system;

/// A stable name for reports, such as "stress". NULL for an unknown system.
BRUNT_API const char *brunt_system_name(brunt_system system);

/// The library may append fields.
typedef struct brunt_world_stats {
    double time; ///< s, the world's clock
    uint32_t steps;
    uint32_t bodies;        ///< Loose sections that the physics engine is moving.
    uint32_t debris;        ///< Those that move on the cheap path.
    uint32_t frozen;        ///< Those that have settled, and cost nothing.
    uint32_t engine_bodies; ///< All that the world has in the physics, still ones too.
    uint32_t solves;        ///< Of stress, so far.
    uint64_t events[32];    ///< So far, indexed by brunt_event_kind.
    double seconds[16];     ///< In the last step, indexed by brunt_system, if the world is `timed`.
} brunt_world_stats;

/// As of the last step. NULL for no world.
BRUNT_API const brunt_world_stats *brunt_world_get_stats(const brunt_world *world);

/// Of every section's pose, every bond's health, every car, and every mark. It visits them all, so it is not for each
/// step.
BRUNT_API uint64_t brunt_world_hash(const brunt_world *world);

#endif
