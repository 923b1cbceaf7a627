// Writing glTF files. JSON is given with single quotes, which become double ones.
#ifndef TEST_GLTF_BUILDER_H
#define TEST_GLTF_BUILDER_H

#include "samples.h"

enum { BYTE = 5120, UNSIGNED_BYTE = 5121, SHORT = 5122, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

// Start from all zero. Views and accessors are numbered in the order that they are added.
typedef struct gltf_builder {
    bytes data, views, accessors;
    int view_count;
} gltf_builder;

// `more` is further JSON members, each with a comma before it.
int add_view(gltf_builder *b, const void *data, size_t size, const char *more);
void add_accessor(gltf_builder *b, int view, int component, const char *type, int count, const char *more);
// A view and an accessor.
void add_floats(gltf_builder *b, const float *values, int count, int width);

// Accessors 0 and 1 are the tetrahedron's positions and indices.
gltf_builder tetra_builder(void);
#define TETRA_PRIMITIVE "'attributes':{'POSITION':0},'indices':1"
#define TETRA_MESH "'meshes':[{'primitives':[{" TETRA_PRIMITIVE "}]}]"

// `members` are the top-level ones, other than the asset, buffers, views and accessors.
bytes glb_of(const gltf_builder *b, const char *members);
// With a NULL `buffer_uri`, the data is inside.
bytes gltf_of(const gltf_builder *b, const char *members, const char *buffer_uri);
brunt_model *load_glb(const gltf_builder *b, const char *path, const char *members);

#endif
