// The physics engine that a test runs on: the one that BRUNT_PHYSICS names, or else the best that is built.
#ifndef TEST_ENGINE_H
#define TEST_ENGINE_H

#include "brunt/physics.h"

const brunt_physics_backend *test_engine(void);

#endif
