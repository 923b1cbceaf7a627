// Binary FBX 7.4, for static meshes.
#ifndef BR_FBX_H
#define BR_FBX_H

#include "export/buffer.h"
#include "export/exporter.h"

// The meshes as one object, in centimetres with Y up. It has the attributes of the first, and the materials that the
// first uses, with their colour and normal maps inside. The other meshes take its last material.
br_bytes br_make_fbx(br_job *job, brunt_exporter *exporter, const char *name, const brunt_mesh *meshes, uint32_t count);

// fbx_nodes.c: the tree that such a file is.
enum { BR_FBX_VERSION = 7400, BR_FBX_DEPTH = 8 };

typedef struct br_fbx {
    br_buffer out;
    uint32_t starts[BR_FBX_DEPTH], depth; // Of the nodes that are open.
} br_fbx;

br_fbx br_fbx_begin(br_arena *arena);
br_bytes br_fbx_finish(br_fbx *f);

// Each letter of `kinds` takes a value: S a string, I an int, L an int64_t and D a double. N takes a name and a class,
// and R a pointer and a size_t. d and i take an array of doubles or of int32_t, and a size_t for how many.
void br_fbx_leaf(br_fbx *f, const char *name, const char *kinds, ...);
// The same for a node with children, up to br_fbx_close.
void br_fbx_open(br_fbx *f, const char *name, const char *kinds, ...);
void br_fbx_close(br_fbx *f);

#endif
