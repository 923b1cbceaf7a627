// A physics world in an archive, and the ids and defs of it that the layers above hold.
#ifndef BR_PHYSICS_SAVING_H
#define BR_PHYSICS_SAVING_H

#include "base/archive.h"
#include "physics/world.h"

// Every shape, body and joint of the archive's physics, which a load builds again under their ids.
void br_keep_physics(br_archive *a);

// What the engine remembers besides. Returns whether the bits will go on as they would have.
bool br_keep_engine(br_archive *a);

// One that is the caller's alone, or no id. Returns whether it is an id.
bool br_keep_own_body(br_archive *a, brunt_body_id *id);
bool br_keep_own_joint(br_archive *a, brunt_joint_id *id);

// Without its shape.
void br_keep_body_def(br_archive *a, brunt_body_def *def);
// Without its bodies.
void br_keep_joint_def(br_archive *a, brunt_joint_def *def);
void br_keep_drive(br_archive *a, brunt_drive *drive);
void br_keep_plasticity(br_archive *a, brunt_plasticity *plasticity);
void br_keep_hit(br_archive *a, brunt_hit *hit);
void br_keep_event(br_archive *a, brunt_event *event);

// A BR_ARRAY, each of whose items takes at least a vector's bytes.
#define BR_KEEP_EACH(a, arena, array, keep)                                                                            \
    do {                                                                                                               \
        BR_KEEP_COUNT(a, arena, array, sizeof(brunt_vec3));                                                            \
        for (uint32_t each = 0; each < (array).count; each++)                                                          \
            keep(a, &(array).at[each]);                                                                                \
    } while (0)

#endif
