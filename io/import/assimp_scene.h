// What the files that read Assimp's scene share.
#ifndef BR_IMPORT_ASSIMP_SCENE_H
#define BR_IMPORT_ASSIMP_SCENE_H

#include "import/formats.h"

#include <assimp/scene.h>

typedef struct br_scene_node {
    const struct aiNode *node;
    br_affine world, local;
    uint32_t parent;

    // For a character.
    uint32_t bone; // Its own, or else the nearest above it.
    bool is_bone, is_animated;
} br_scene_node;

// Every node, parents first.
typedef BR_ARRAY(br_scene_node) br_scene_nodes;

static inline br_affine br_affine_of(const struct aiMatrix4x4 *m) {
    return (br_affine){{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

// Appends the triangles of one placed mesh to the importer's, which has room for them, and leaves their materials
// unset.
void br_bake_mesh(br_importer *importer, const br_source *source, const br_scene_nodes *nodes,
                  const struct aiMesh *mesh, const br_scene_node *holder);

// By Assimp's name for it, or BRUNT_NONE.
uint32_t br_find_node(const br_scene_nodes *nodes, const char *name);
const char *br_scene_node_name(const br_importer *importer, const br_source *source, const struct aiNode *node);

brunt_material br_assimp_material(br_importer *importer, const struct aiMaterial *from);

#endif
