// The door from plain C, which runs anywhere, into the code that is built for Jolt's instruction set.
#ifndef BR_JOLT_START_H
#define BR_JOLT_START_H

#include "brunt/physics.h"

// Sets Jolt up, once. NULL, with `*problem` set to a sentence, if it cannot be used.
typedef const brunt_physics_backend *br_jolt_start_fn(const char **problem);

// The module's only export.
BRUNT_API __attribute__((visibility("default"))) br_jolt_start_fn br_jolt_start;

#endif
