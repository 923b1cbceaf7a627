/// The physics back end on Jolt. Link brunt::jolt.
#ifndef BRUNT_JOLT_H
#define BRUNT_JOLT_H

#include "physics.h"

/// The table, which lasts for ever; or NULL where the processor or the installed Jolt cannot run it. Any thread may
/// call this. Jolt's allocator and type registry are process-wide: the first call sets them up, unless the host has.
BRUNT_API const brunt_physics_backend *brunt_jolt_backend(brunt_error *error);

#endif
