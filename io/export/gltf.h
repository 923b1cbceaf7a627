// A GLB file under construction. All vertices share one interleaved buffer view, and all indices another.
#ifndef BR_GLTF_H
#define BR_GLTF_H

#include "export/exporter.h"
#include "export/glb.h"
#include "export/json_write.h"

typedef struct br_gltf_texture {
    uint32_t image; // In the file.
    brunt_wrap wrap[2];
    bool nearest;
} br_gltf_texture;

typedef struct br_gltf {
    br_job *job;
    brunt_exporter *exporter;
    bool vat_uv_sets; // The model's UV sets are where brunt_vat_uv_set puts them.

    uint32_t offsets[BR_ATTRIBUTES]; // In floats, or BRUNT_NONE for an attribute that the file lacks.
    uint32_t vertex_floats, vertex_count;
    br_buffer vertices, indices, keys;

    // The items of the JSON's arrays. Callers write `nodes`, `meshes` and `animations` themselves.
    br_buffer nodes, meshes, animations, skins, accessors, materials;
    br_buffer influences, binds;
    uint32_t joints_accessor; // With the weights' after it, if there are influences.
    br_buffer targets;        // Of the primitives that are added next.
    br_buffer extras;         // Further keys of asset.extras.brunt.
    uint32_t accessor_count, material_count;

    uint32_t *file_materials; // For each of the model's, its index in the file, or BRUNT_NONE.
    BR_ARRAY(br_gltf_texture) textures;
    br_indices images; // Of the exporter.
    bool uses_texture_transform, uses_emissive_strength;
} br_gltf;

// Vertices that primitives can draw from.
typedef struct br_gltf_vertices {
    uint32_t first_accessor, count;
} br_gltf_vertices;

// The file gets the attributes that `like` has.
br_gltf br_gltf_begin(br_job *job, brunt_exporter *exporter, brunt_mesh like);

// Appends a run of a mesh's vertices, measured from `origin`, and mends values that glTF forbids.
void br_gltf_add_vertices(br_gltf *g, brunt_mesh mesh, br_range run, brunt_vec3 origin);

// Makes accessors for the last `count` vertices.
br_gltf_vertices br_gltf_close_vertices(br_gltf *g, uint32_t count);

// Four bones and four weights for each vertex of the file's one mesh. Such a file also needs keys.
void br_gltf_add_influences(br_gltf *g, const uint16_t *bones, const float *weights, uint32_t count);
// The skin's inverse bind matrices, which a file with influences must have.
uint32_t br_gltf_add_binds(br_gltf *g, const float *matrices, uint32_t count);

// Writes one primitive to `meshes`. `material` is the model's.
void br_gltf_add_primitive(br_gltf *g, br_gltf_vertices vertices, const uint32_t *indices, uint32_t triangle_count,
                           uint32_t material);

// Returns the accessor. Values of width 1 are taken for times, which rise.
uint32_t br_gltf_add_keys(br_gltf *g, const float *values, uint32_t width, uint32_t count);

// Returns the accessor, of the weights of morph targets.
uint32_t br_gltf_add_weights(br_gltf *g, const float *values, uint32_t count);

// Returns the accessor, of `total` vectors that are zero but for those listed.
uint32_t br_gltf_add_sparse(br_gltf *g, uint32_t total, const uint32_t *indices, const brunt_vec3 *values,
                            uint32_t count);

// The first `node_count` nodes become the roots of the scene. `kind` names the file's purpose in its extras.
br_bytes br_gltf_finish(br_gltf *g, uint32_t node_count, const char *kind);

// The end of the run of triangles that share the material of `first`.
static inline uint32_t br_material_run_end(const brunt_mesh *mesh, uint32_t first) {
    uint32_t end = first + 1;
    while (end < mesh->triangle_count && mesh->materials[end] == mesh->materials[first])
        end++;
    return end;
}

// gltf_materials.c: the file's index for one of the model's materials, which is written on first use.
uint32_t br_gltf_material(br_gltf *g, uint32_t material);

// gltf_materials.c: the top-level keys that materials need. The images' views count from `first_image_view`.
void br_gltf_put_materials(br_gltf *g, br_buffer *json, uint32_t first_image_view);

#endif
