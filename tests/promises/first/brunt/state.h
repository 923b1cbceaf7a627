/// A whole world as bytes, from which it goes on as if it had never stopped: the .state format.
///
/// A state holds the world, its traffic, crowd and wear, and all of its physics, the host's own bodies and joints too.
/// Every id that was good at the save is good after the restore. Each call belongs to the world's thread.
#ifndef BRUNT_STATE_H
#define BRUNT_STATE_H

#include "world.h"

/// The newest version of the format. Every earlier one is read too.
#define BRUNT_STATE_VERSION 1u

/// What a state refers to, and the host owns. Give the same to the save and to the restore.
typedef struct brunt_state_def {
    uint32_t size;

    /// Assets are not stored. Each that the world uses must be listed, in any order, and is known again by its content.
    /// If one has been retuned since, as to another strength or handling, the restore takes that in its place.
    uint32_t blueprint_count, vehicle_count, ragdoll_count, proxy_count;
    const brunt_blueprint *const *blueprints;
    const brunt_vehicle *const *vehicles;
    const brunt_ragdoll *const *ragdolls;
    const brunt_proxy *const *proxies;

    /// These are stored, and a restore that succeeds overwrites them, so their order counts. Each Masked VAT in the
    /// world must be listed. A weapon keeps its def, its tag and its staging.
    uint32_t masked_vat_count, weapon_count;
    brunt_masked_vat *const *masked_vats;
    brunt_weapon *const *weapons;

    /// For a save: bytes of the host's own, which brunt_state_describe gives back.
    const void *extra;
    size_t extra_size;

    brunt_allocator allocator; ///< For a restore: the new world's.
    /// For a restore. The bits go on as they would have only in the same back end and engine version, with the same
    /// brunt_physics_def, assets and weapons' tags, and not in an engine that the host shares. Elsewhere bodies still
    /// keep their poses and velocities. With this, that is a BRUNT_ERROR_PHYSICS instead.
    bool exact;
} brunt_state_def;

static inline brunt_state_def brunt_state_def_default(void) {
    brunt_state_def def = BRUNT_ZERO;
    def.size = sizeof def;
    return def;
}

/// Between steps. Writes the state into `bytes` if `capacity` is enough, and returns how many bytes it needs either
/// way; 0 on failure. `bytes` may be NULL to measure, and `def` for a world with no assets. The world is unchanged.
/// Adopted bodies cannot be stored: remove them first.
BRUNT_API size_t brunt_world_save(brunt_world *world, const brunt_state_def *def, void *bytes, size_t capacity,
                                  brunt_error *error);

/// Makes a new world, for brunt_world_destroy, in a `physics` that nothing has been added to. The bytes need no
/// alignment, and are not kept. Damage of any kind is an error. The events and contacts of the last step are not there.
/// Returns NULL on failure, after which that physics can only be destroyed, and nothing else has changed.
BRUNT_API brunt_world *brunt_world_restore(brunt_physics *physics, const void *bytes, size_t size,
                                           const brunt_state_def *def, brunt_error *error);

typedef struct brunt_state_info {
    uint32_t version;
    uint32_t steps;
    double time;       ///< s, on the world's clock
    uint64_t hash;     ///< brunt_world_hash at the save.
    char backend[32];  ///< The name of the physics that it was saved from.
    const void *extra; ///< Within the bytes, and of no alignment.
    size_t extra_size;
    uint64_t reserved[4];
} brunt_state_info;

/// Checks a state's checksum and reads its heading, without its assets. It allocates nothing, on any thread.
BRUNT_API bool brunt_state_describe(const void *bytes, size_t size, brunt_state_info *info, brunt_error *error);

#endif
