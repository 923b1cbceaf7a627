/// The physics back end on Bullet. Link brunt::bullet.
///
/// Each physics on it belongs to one thread at a time.
#ifndef BRUNT_BULLET_H
#define BRUNT_BULLET_H

#include "physics.h"

/// The table, which lasts for ever. It never fails, and takes `error` to match brunt_jolt_backend. Any thread may call
/// this. Its worlds step on the calling thread, and take their memory from the C++ heap.
BRUNT_API const brunt_physics_backend *brunt_bullet_backend(brunt_error *error);

#endif
