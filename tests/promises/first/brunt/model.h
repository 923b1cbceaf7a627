/// A mesh with its materials and textures, as plain data. Importers fill one; exporters and renderers read it.
#ifndef BRUNT_MODEL_H
#define BRUNT_MODEL_H

#include "mesh.h"
#include "skeleton.h"

#define BRUNT_NAME_SIZE 48u ///< Bytes, for the names in a vehicle or a ragdoll.

typedef struct brunt_image {
    const char *name;
    uint32_t width, height;
    const uint8_t *pixels; ///< RGBA, 8 bits each, top row first. The UV (0, 0) is its top left corner, as in glTF.
    const uint8_t *file;   ///< The PNG or JPEG that it came from, so that exports lose nothing; otherwise NULL.
    size_t file_size;
} brunt_image;

typedef enum brunt_wrap { BRUNT_WRAP_REPEAT = 0, BRUNT_WRAP_CLAMP = 1, BRUNT_WRAP_MIRROR = 2 } brunt_wrap;

typedef struct brunt_texture {
    const brunt_image *image; ///< NULL for no texture.
    uint32_t uv_set;
    brunt_wrap wrap[2];
    bool nearest; ///< Magnify without filtering.

    /// As in KHR_texture_transform: the UV is scaled, rotated (radians), then offset.
    float scale[2], rotation, offset[2];
} brunt_texture;

typedef enum brunt_alpha { BRUNT_ALPHA_OPAQUE = 0, BRUNT_ALPHA_MASK = 1, BRUNT_ALPHA_BLEND = 2 } brunt_alpha;

/// A glTF metallic-roughness material. Colours are linear; colour and emissive images are sRGB.
typedef struct brunt_material {
    const char *name; ///< UTF-8, never NULL
    float base_color[4];
    float emissive[3];
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    brunt_alpha alpha;
    float alpha_cutoff;
    bool double_sided;
    brunt_texture base_color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;

    /// A fractured model's masks, for hairline cracks. glTF has no place for it, so exports leave it out.
    brunt_texture mask_map;
} brunt_material;

/// Matt white, with no textures.
static inline brunt_material brunt_material_default(void) {
    brunt_material material = BRUNT_ZERO;
    brunt_texture none = BRUNT_ZERO;
    none.scale[0] = none.scale[1] = 1.0f;
    material.name = "default";
    for (int i = 0; i < 4; i++)
        material.base_color[i] = 1.0f;
    material.roughness = material.normal_scale = material.occlusion_strength = 1.0f;
    material.alpha_cutoff = 0.5f;
    material.base_color_map = material.metallic_roughness_map = material.normal_map = none;
    material.occlusion_map = material.emissive_map = material.mask_map = none;
    return material;
}

/// The triangles of one mesh node or object in the file.
typedef struct brunt_part {
    const char *name; ///< UTF-8, never NULL. It may be empty, and need not be unique.
    uint32_t first_triangle, triangle_count;
} brunt_part;

typedef struct brunt_model {
    brunt_mesh mesh; ///< Every node's triangles together, in the model's space. `mesh.materials` indexes `materials`.
    const brunt_material *const *materials;
    uint32_t material_count;

    /// The material for cut faces, whose name starts with "interior". Pass it on in brunt_fracture_def.
    uint32_t interior_material;

    const char *copyright;       ///< The file's own credit, which exports repeat. NULL if it has none.
    const char *const *warnings; ///< What could not be read, such as a missing texture. One line each.
    uint32_t warning_count;

    /// In order, covering every triangle once. In a fractured model they are named "piece_0" and so on.
    const brunt_part *const *parts;
    uint32_t part_count;

    const brunt_skin *skin; ///< NULL unless it is a character, whose mesh is then in the reference pose.
} brunt_model;

#endif
