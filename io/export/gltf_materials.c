// Materials, textures and images, each written only if a primitive uses it.
#include "base/vec.h"
#include "export/gltf.h"

enum { NEAREST = 9728, LINEAR = 9729, LINEAR_MIPMAP_LINEAR = 9987 };
enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648, REPEAT = 10497 };

static float from_0_to_1(float x) {
    return (float)br_clamp(x, 0, 1);
}

static uint32_t file_image(br_gltf *g, const brunt_image *image) {
    uint32_t wanted = br_find_image(g->exporter, image);
    if (wanted == BRUNT_NONE)
        br_fail(&g->job->arena, BRUNT_ERROR_ARGUMENT, "The model's images have changed. Create a new exporter.");
    for (uint32_t i = 0; i < g->images.count; i++)
        if (g->images.at[i] == wanted)
            return i;
    BR_PUSH(&g->job->arena, g->images, wanted);
    return g->images.count - 1;
}

static uint32_t file_texture(br_gltf *g, const brunt_texture *map) {
    br_gltf_texture wanted = {file_image(g, map->image), {map->wrap[0], map->wrap[1]}, map->nearest};
    for (uint32_t i = 0; i < g->textures.count; i++) {
        const br_gltf_texture *t = &g->textures.at[i];
        if (t->image == wanted.image && t->wrap[0] == wanted.wrap[0] && t->wrap[1] == wanted.wrap[1] &&
            t->nearest == wanted.nearest)
            return i;
    }
    BR_PUSH(&g->job->arena, g->textures, wanted);
    return g->textures.count - 1;
}

// A texture that names a set which the mesh lacks falls back to the first, because glTF forbids that.
static uint32_t file_uv_set(const br_gltf *g, uint32_t set) {
    if (set < BRUNT_MAX_UV_SETS && g->vat_uv_sets)
        set = brunt_vat_uv_set(set);
    return set < BRUNT_MAX_UV_SETS && g->offsets[BR_FIRST_UV + set] != BRUNT_NONE ? set : 0;
}

// `amount_key` is NULL for the maps that have no scale or strength.
static void put_map(br_gltf *g, const char *key, const brunt_texture *map, const char *amount_key, float amount) {
    br_buffer *out = &g->materials;
    if (!map->image)
        return;
    br_json_print(out, "\"%s\":{\"index\":%u,\"texCoord\":%u", key, file_texture(g, map), file_uv_set(g, map->uv_set));
    if (amount_key)
        br_json_put_float(out, amount_key, amount);
    if (map->scale[0] != 1 || map->scale[1] != 1 || map->rotation != 0 || map->offset[0] != 0 || map->offset[1] != 0) {
        g->uses_texture_transform = true;
        br_json_print(out, "\"extensions\":{\"KHR_texture_transform\":{");
        br_json_put_floats(out, "offset", map->offset, 2);
        br_json_put_float(out, "rotation", map->rotation);
        br_json_put_floats(out, "scale", map->scale, 2);
        br_json_print(out, "}}");
    }
    br_json_print(out, "}");
}

// The factor stops at 1, and an extension carries the rest.
static void put_emission(br_gltf *g, const brunt_material *m) {
    float strength = (float)br_max(br_largest(br_load(m->emissive)), 1), factor[3];
    for (int i = 0; i < 3; i++)
        factor[i] = from_0_to_1(m->emissive[i] / strength);
    br_json_put_floats(&g->materials, "emissiveFactor", factor, 3);
    put_map(g, "emissiveTexture", &m->emissive_map, NULL, 0);
    if (strength > 1) {
        g->uses_emissive_strength = true;
        br_json_print(&g->materials, "\"extensions\":{\"KHR_materials_emissive_strength\":{");
        br_json_put_float(&g->materials, "emissiveStrength", strength);
        br_json_print(&g->materials, "}}");
    }
}

static void put_material(br_gltf *g, const brunt_material *m) {
    br_buffer *out = &g->materials;
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = from_0_to_1(m->base_color[i]);
    br_json_print(out, "{");
    br_json_put_text(out, "name", m->name);
    br_json_print(out, "\"pbrMetallicRoughness\":{");
    br_json_put_floats(out, "baseColorFactor", color, 4);
    br_json_put_float(out, "metallicFactor", from_0_to_1(m->metallic));
    br_json_put_float(out, "roughnessFactor", from_0_to_1(m->roughness));
    put_map(g, "baseColorTexture", &m->base_color_map, NULL, 0);
    put_map(g, "metallicRoughnessTexture", &m->metallic_roughness_map, NULL, 0);
    br_json_print(out, "}");
    put_map(g, "normalTexture", &m->normal_map, "scale", m->normal_scale);
    put_map(g, "occlusionTexture", &m->occlusion_map, "strength", from_0_to_1(m->occlusion_strength));
    put_emission(g, m);
    if (m->alpha != BRUNT_ALPHA_OPAQUE)
        br_json_print(out, "\"alphaMode\":\"%s\"", m->alpha == BRUNT_ALPHA_MASK ? "MASK" : "BLEND");
    if (m->alpha == BRUNT_ALPHA_MASK)
        br_json_put_float(out, "alphaCutoff", (float)br_max(m->alpha_cutoff, 0));
    if (m->double_sided)
        br_json_print(out, "\"doubleSided\":true");
    br_json_print(out, "}");
}

// For cut faces that the fracture gave the index after the model's last, as it does by default.
static brunt_material plain_interior(void) {
    brunt_material grey = brunt_material_default();
    grey.name = "interior";
    grey.base_color[0] = grey.base_color[1] = grey.base_color[2] = 0.5f;
    return grey;
}

uint32_t br_gltf_material(br_gltf *g, uint32_t material) {
    const brunt_model *model = g->exporter->model;
    if (material > model->material_count)
        br_fail(&g->job->arena, BRUNT_ERROR_ARGUMENT,
                "The pieces use material %u, and the model has only %u. Export with the model that they were cut from.",
                material, model->material_count);
    if (g->file_materials[material] == BRUNT_NONE) {
        brunt_material interior = plain_interior();
        put_material(g, material < model->material_count ? model->materials[material] : &interior);
        g->file_materials[material] = g->material_count++;
    }
    return g->file_materials[material];
}

static int wrap_code(brunt_wrap wrap) {
    return wrap == BRUNT_WRAP_CLAMP ? CLAMP_TO_EDGE : wrap == BRUNT_WRAP_MIRROR ? MIRRORED_REPEAT : REPEAT;
}

void br_gltf_put_materials(br_gltf *g, br_buffer *json, uint32_t first_image_view) {
    br_buffer textures = {json->arena}, samplers = {json->arena}, images = {json->arena}, extensions = {json->arena};
    for (uint32_t i = 0; i < g->textures.count; i++) {
        const br_gltf_texture *t = &g->textures.at[i];
        br_json_print(&textures, "{\"source\":%u,\"sampler\":%u}", t->image, i);
        br_json_print(&samplers, "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                      t->nearest ? NEAREST : LINEAR, LINEAR_MIPMAP_LINEAR, wrap_code(t->wrap[0]),
                      wrap_code(t->wrap[1]));
    }
    for (uint32_t i = 0; i < g->images.count; i++) {
        const br_export_image *image = &g->exporter->images.at[g->images.at[i]];
        br_json_print(&images, "{\"bufferView\":%u,\"mimeType\":\"%s\"", first_image_view + i, image->mime_type);
        if (image->source->name)
            br_json_put_text(&images, "name", image->source->name);
        br_json_print(&images, "}");
    }
    if (g->uses_emissive_strength)
        br_json_print(&extensions, "\"KHR_materials_emissive_strength\"");
    if (g->uses_texture_transform)
        br_json_print(&extensions, "\"KHR_texture_transform\"");
    br_json_put_list(json, "materials", &g->materials);
    br_json_put_list(json, "textures", &textures);
    br_json_put_list(json, "samplers", &samplers);
    br_json_put_list(json, "images", &images);
    br_json_put_list(json, "extensionsUsed", &extensions);
}
