// The file formats. Each checks its file and restates it in the plainest form, and Assimp reads that.
//
// Assimp is never shown a user's glTF, OBJ, STL or PLY as it came: given a damaged or unusual one it may crash, spin or
// quietly read other numbers. It opens no files either, so that paths are resolved in one place.
#ifndef BR_IMPORT_FORMATS_H
#define BR_IMPORT_FORMATS_H

#include "import/affine.h"
#include "import/importer.h"

typedef enum br_channel_path { BR_TRANSLATION, BR_ROTATION, BR_SCALE } br_channel_path;

typedef struct br_channel {
    uint32_t node;
    br_channel_path path;
    uint32_t count;
    double *times, *values; // s; and 3 or 4 numbers for each, or three times that if it is cubic
    bool is_stepped, is_cubic;
} br_channel;

typedef struct br_animation {
    const char *name;
    BR_ARRAY(br_channel) channels;
} br_animation;

typedef BR_ARRAY(br_animation) br_animations;

typedef struct br_source {
    const void *bytes;
    size_t size;
    const char *extension; // Tells Assimp the format.

    // If set, each node is named "n" and an index into this.
    const char *const *node_names;

    // If set, each material is named "m" and a number that this takes. Otherwise materials are Assimp's.
    brunt_material (*read_material)(void *context, uint32_t number);
    void *context;

    // If set, the colour map of triangles that have no material.
    const char *only_texture;

    // If set, this replaces the root node's transform.
    br_affine (*root_transform)(const br_importer *importer);

    // If set, the rest of the message, after the path, should Assimp refuse the file.
    const char *likely_fault;

    // With `node_names`, the file's animations, whose nodes are those indices.
    br_animations animations;

    bool srgb_colors;   // Vertex colours need converting to linear.
    bool no_colors;     // Vertex colours are not to be trusted.
    bool facet_normals; // A normal that disagrees with its triangle is a placeholder, and is dropped.
} br_source;

// These may change the bytes of `file`.
br_source br_gltf_source(br_importer *importer, br_bytes file);
br_source br_fbx_source(br_importer *importer, br_bytes file);
br_source br_obj_source(br_importer *importer, br_bytes file);
br_source br_stl_source(br_importer *importer, br_bytes file);
br_source br_ply_source(br_importer *importer, br_bytes file);

// fbx_check.c: the file as Assimp should see it. Fails if it is cut short, or asks for too much.
br_bytes br_checked_fbx(br_importer *importer, br_bytes file);

// Fills the importer's mesh, parts and materials.
void br_read_source(br_importer *importer, const br_source *source);

_Noreturn void br_fail_no_triangles(br_importer *importer);
void br_warn_points_and_lines(br_importer *importer);

#endif
