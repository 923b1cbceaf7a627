// A scene's nodes as bones, and its animations as clips.
#ifndef BR_IMPORT_SKELETON_H
#define BR_IMPORT_SKELETON_H

#include "base/angle.h"
#include "import/assimp_scene.h"

// skeleton.c

// Chooses the bones, and moves the nodes' `world` into the bind pose, so that the meshes are baked there.
void br_bind_skeleton(br_importer *importer, const br_source *source, br_scene_nodes *nodes);
// Fills each bone's pose from its parent, given each node's place in the world.
void br_local_poses(const br_importer *importer, const br_scene_nodes *nodes, const br_affine *worlds,
                    brunt_pose *local);
// Scales the skin and turns it, as the mesh was.
void br_place_skin(br_importer *importer);

// clips.c

// The animations that Assimp has read.
br_animations br_assimp_animations(br_importer *importer, const br_scene_nodes *nodes);
void br_sample_clips(br_importer *importer, const br_scene_nodes *nodes, br_animations animations);

#endif
