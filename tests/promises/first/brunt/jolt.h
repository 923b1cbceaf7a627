/// The physics back end on Jolt. Link brunt::jolt.
///
/// Each physics on it belongs to one thread at a time, and may run tasks on others.
#ifndef BRUNT_JOLT_H
#define BRUNT_JOLT_H

#include "physics.h"

/// The table, which lasts for ever; or NULL where the processor or the installed Jolt cannot run it. Any thread may
/// call this. Jolt's allocator and type registry are process-wide: the first call sets them up, unless the host has.
BRUNT_API const brunt_physics_backend *brunt_jolt_backend(brunt_error *error);

/// A Jolt world that the host owns and steps.
typedef struct brunt_jolt_host {
    uint32_t size; ///< sizeof(brunt_jolt_host)
    void *system;  ///< The JPH::PhysicsSystem, which must outlive Brunt's world, and have the same gravity.

    /// The host's object layers for Brunt's static bodies and for all its others. The second must collide with both.
    uint32_t still_layer, moving_layer;
} brunt_jolt_host;

/// A table whose world lives in the host's. `host` must last until brunt_physics_create returns. Put each Update
/// between brunt_physics_begin_step and brunt_physics_end_step. The system's contact listener goes on being called, and
/// must not be replaced meanwhile. For brunt_physics_adopt_body, `native` is a BodyID's GetIndexAndSequenceNumber().
static inline brunt_physics_backend brunt_jolt_hosted(const brunt_physics_backend *jolt, brunt_jolt_host *host) {
    brunt_physics_backend table = *jolt;
    table.user = host;
    return table;
}

#endif
