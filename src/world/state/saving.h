// The parts of a world in an archive, in the order that state.c keeps them.
#ifndef BR_WORLD_SAVING_H
#define BR_WORLD_SAVING_H

#include "brunt/state.h"
#include "physics/saving.h"
#include "world/world.h"

// actors.c: the kits, and what stands.
void br_keep_actors(br_archive *a, brunt_world *world);

// A body of the world's and its shape, either of which may be no id. Returns whether there is a body.
bool br_keep_embodied(br_archive *a, brunt_world *world, br_owner owner, brunt_body_id *body, br_shape *shape);

// movers.c
void br_keep_movers(br_archive *a, brunt_world *world);

// guests.c: the traffic, the crowd, the wear and the exhibits.
void br_keep_guests(br_archive *a, brunt_world *world);

// The host's Masked VATs and weapons.
void br_keep_borrowed(br_archive *a);

// ruin.c: a live structure's compact state, which is in no archive.
size_t br_save_ruin(const brunt_world *world, brunt_actor_id actor, void *bytes, size_t capacity, brunt_error *error);
bool br_load_ruin(brunt_world *world, brunt_actor_id actor, const void *bytes, size_t size, brunt_error *error);

#endif
