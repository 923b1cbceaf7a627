/// Bones, skin weights and clips, as plain data. Bones are rigid: any scale is baked into the mesh.
#ifndef BRUNT_SKELETON_H
#define BRUNT_SKELETON_H

#include "base.h"

#define BRUNT_MAX_BONES 1024u

typedef struct brunt_bone {
    const char *name; ///< UTF-8, never NULL
    uint32_t parent;  ///< An earlier bone, or BRUNT_NONE.
    brunt_pose bind;  ///< In the model's space, where it lies in the mesh. This is the reference pose.
    brunt_pose rest;  ///< From its parent, when no clip plays.
} brunt_bone;

/// The bones that move one vertex. Unused places have a weight of 0.
typedef struct brunt_influence {
    uint16_t bones[4];
    float weights[4];
} brunt_influence;

typedef struct brunt_clip {
    const char *name;        ///< UTF-8, never NULL
    uint32_t frame_count;    ///< Evenly spread, with the first at 0 and the last at `duration`.
    float duration;          ///< s
    const brunt_pose *poses; ///< [frame * bone_count + bone], each from its parent
} brunt_clip;

typedef struct brunt_skin {
    uint32_t bone_count, clip_count;
    const brunt_bone *bones;
    const brunt_influence *influences; ///< For each of the mesh's vertices.
    const brunt_clip *clips;
} brunt_skin;

#endif
