// A glTF file's JSON and data, and the plain GLB that is written from them for Assimp.
//
// The plain file has one buffer, float attributes and numbered names. That covers what Assimp lacks: meshopt,
// quantised attributes, GPU instances and default morph weights. Materials are read straight from the JSON, since a
// brunt_material is a glTF material already.
#ifndef BR_IMPORT_GLTF_H
#define BR_IMPORT_GLTF_H

#include "import/formats.h"
#include "import/text.h"

#include <json.h>

enum {
    BR_GLTF_BYTE = 5120,
    BR_GLTF_UNSIGNED_BYTE = 5121,
    BR_GLTF_SHORT = 5122,
    BR_GLTF_UNSIGNED_SHORT = 5123,
    BR_GLTF_UNSIGNED_INT = 5125,
    BR_GLTF_FLOAT = 5126
};

typedef struct br_gltf {
    br_importer *importer;
    br_arena *arena;
    json_object *root;
    br_bytes chunk;            // The binary part of a GLB.
    br_bytes *buffers, *views; // Each is loaded or decoded on first use.

    // The plain file. The two lists are JSON, with a comma after each item.
    br_buffer out_data, out_views, out_accessors;
    uint32_t out_view_count, out_accessor_count;
    bool has_wide_draco;
} br_gltf;

// An accessor's values, with sparse ones applied and normalised ones scaled.
typedef struct br_gltf_values {
    double *at;
    uint32_t count, width;
} br_gltf_values;

// gltf_file.c. A lookup in NULL, or in a value of the wrong kind, finds nothing.
json_object *br_json_get(json_object *object, const char *key);
json_object *br_json_at(json_object *array, size_t index);
uint32_t br_json_length(json_object *array);
json_object *br_json_extension(json_object *object, const char *name);
const char *br_json_text(json_object *object, const char *key, const char *fallback);
double br_json_number(json_object *value, double fallback);
// BRUNT_NONE unless the value is a whole number from 0 up.
uint32_t br_json_index(json_object *value);

br_gltf *br_gltf_open(br_importer *importer, br_bytes file);
// The item of a top-level list that `reference` points to. Fails if there is none.
json_object *br_gltf_item(br_gltf *gltf, const char *list, json_object *reference);
// Whether `uri` is a data URI. If so, `bytes` is its content.
bool br_gltf_data_uri(br_gltf *gltf, const char *uri, br_bytes *bytes);
// The path that a URI means, which is the URI itself if a careless exporter did not encode it.
const char *br_gltf_uri_path(br_gltf *gltf, const char *uri);

// gltf_data.c
br_bytes br_gltf_view(br_gltf *gltf, json_object *reference);
uint32_t br_gltf_width(br_gltf *gltf, json_object *accessor);
br_gltf_values br_gltf_read(br_gltf *gltf, json_object *reference);
uint32_t br_gltf_write_view(br_gltf *gltf, const void *bytes, size_t size);
// `view` may be BRUNT_NONE, for data that Draco will supply.
uint32_t br_gltf_write_accessor(br_gltf *gltf, uint32_t view, int component, uint32_t count, uint32_t width);
// As floats, unsigned shorts or unsigned ints. Frees the values, and returns the accessor.
uint32_t br_gltf_write(br_gltf *gltf, br_gltf_values values, int component);
// Ends a list or an object whose items each have a comma after them.
void br_gltf_close(br_gltf *gltf, br_buffer *out, const char *ending);

// gltf_mesh.c. Appends a mesh and a comma, unless it has no triangles.
bool br_gltf_write_mesh(br_gltf *gltf, json_object *mesh, br_buffer *out);

// gltf_clips.c
br_animations br_gltf_animations(br_gltf *gltf);

// gltf_material.c. For br_source: `context` is a br_gltf.
brunt_material br_gltf_read_material(void *context, uint32_t number);

#endif
