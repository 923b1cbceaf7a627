// Which physics engine a command runs on.
#ifndef APP_PHYSICS_H
#define APP_PHYSICS_H

#include "session.h"

#include "brunt/physics.h"

#define PHYSICS_WORDS "auto|jolt|bullet"
enum { PHYSICS_AUTO, PHYSICS_JOLT, PHYSICS_BULLET };

// --physics overrules `scene_choice`. The engine goes in the report. NULL, with the session's error set, if it is
// missing.
const brunt_physics_backend *choose_physics(session *s, uint32_t scene_choice);

// For a scene that a command writes: the member of "physics" that keeps --physics, with a comma before it, or nothing.
const char *physics_member(const settings *asked);

#endif
