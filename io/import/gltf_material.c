// glTF materials, with the extensions that a brunt_material can express.
#include "import/gltf.h"

#include "import/images.h"

#include <float.h>
#include <string.h>

enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };

// Clear glass is drawn blended, and keeps this much opacity so that it can still be seen.
#define GLASS_OPACITY 0.3f
#define GLASS_BRIGHTNESS 0.15f

static float float_or(json_object *value, float fallback) {
    double number = br_json_number(value, fallback);
    return fabs(number) <= FLT_MAX ? (float)number : fallback;
}

static float factor(json_object *object, const char *key, float fallback) {
    return float_or(br_json_get(object, key), fallback);
}

static void read_floats(json_object *object, const char *key, float *out, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = float_or(br_json_at(br_json_get(object, key), i), out[i]);
}

// Unlike geometry, a texture that points at nothing is only a warning.
static json_object *item_or_warn(br_gltf *gltf, const char *list, json_object *reference) {
    json_object *item = br_json_at(br_json_get(gltf->root, list), br_json_index(reference));
    if (!item)
        br_import_warn(gltf->importer, "A texture is left out: the file has no %s[%.20s].", list,
                       json_object_to_json_string(reference));
    return item;
}

static const brunt_image *image_of(br_gltf *gltf, json_object *reference) {
    json_object *image = item_or_warn(gltf, "images", reference);
    if (!image)
        return NULL;
    const char *key = br_format(gltf->arena, "image_%u", br_json_index(reference));
    const br_known_image *known = br_image_known(gltf->importer, key);
    if (known)
        return known->image;
    const char *uri = br_json_text(image, "uri", NULL);
    br_bytes bytes = {0};
    if (uri && !br_gltf_data_uri(gltf, uri, &bytes))
        return br_image_load(gltf->importer, gltf->importer->folder, br_gltf_uri_path(gltf, uri));
    if (!uri && item_or_warn(gltf, "bufferViews", br_json_get(image, "bufferView")))
        bytes = br_gltf_view(gltf, br_json_get(image, "bufferView"));
    return br_image_decode(gltf->importer, key, br_json_text(image, "name", key), bytes);
}

// The plain source comes first, because exports can keep a PNG or JPEG as it is.
static const brunt_image *source_of(br_gltf *gltf, json_object *texture) {
    json_object *plain = br_json_get(texture, "source");
    json_object *webp = br_json_get(br_json_extension(texture, "EXT_texture_webp"), "source");
    if (!plain && !webp)
        br_import_warn(gltf->importer, "Textures in KTX2, AVIF or DDS are left out. Export with PNG, JPEG or WebP.");
    const brunt_image *image = plain ? image_of(gltf, plain) : NULL;
    return image || !webp ? image : image_of(gltf, webp);
}

static brunt_wrap wrap_of(json_object *sampler, const char *key) {
    uint32_t mode = br_json_index(br_json_get(sampler, key));
    return mode == WRAP_CLAMP ? BRUNT_WRAP_CLAMP : mode == WRAP_MIRROR ? BRUNT_WRAP_MIRROR : BRUNT_WRAP_REPEAT;
}

static void read_texture(br_gltf *gltf, json_object *owner, const char *key, brunt_texture *out) {
    json_object *info = br_json_get(owner, key);
    json_object *texture = info ? item_or_warn(gltf, "textures", br_json_get(info, "index")) : NULL;
    if (!texture)
        return;
    out->image = source_of(gltf, texture);
    json_object *sampler =
        br_json_at(br_json_get(gltf->root, "samplers"), br_json_index(br_json_get(texture, "sampler")));
    out->wrap[0] = wrap_of(sampler, "wrapS");
    out->wrap[1] = wrap_of(sampler, "wrapT");
    out->nearest = br_json_index(br_json_get(sampler, "magFilter")) == FILTER_NEAREST;
    json_object *transform = br_json_extension(info, "KHR_texture_transform");
    json_object *uv_set = br_json_get(br_json_get(transform, "texCoord") ? transform : info, "texCoord");
    out->uv_set = uv_set ? br_json_index(uv_set) : 0;
    out->rotation = factor(transform, "rotation", 0);
    read_floats(transform, "scale", out->scale, 2);
    read_floats(transform, "offset", out->offset, 2);
}

static void read_surface(br_gltf *gltf, json_object *from, brunt_material *material) {
    json_object *glossy = br_json_extension(from, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        read_floats(glossy, "diffuseFactor", material->base_color, 4);
        read_texture(gltf, glossy, "diffuseTexture", &material->base_color_map);
        // A gloss map is not carried over. Its factor is usually 1, which alone would make a mirror.
        float map_mean = br_json_get(glossy, "specularGlossinessTexture") ? 0.5f : 1;
        material->roughness = 1 - factor(glossy, "glossinessFactor", 1) * map_mean;
        return;
    }
    json_object *pbr = br_json_get(from, "pbrMetallicRoughness");
    read_floats(pbr, "baseColorFactor", material->base_color, 4);
    read_texture(gltf, pbr, "baseColorTexture", &material->base_color_map);
    if (br_json_extension(from, "KHR_materials_unlit"))
        return;
    material->metallic = factor(pbr, "metallicFactor", 1);
    material->roughness = factor(pbr, "roughnessFactor", 1);
    read_texture(gltf, pbr, "metallicRoughnessTexture", &material->metallic_roughness_map);
    // The factor of a lost map would turn the whole surface to metal.
    if (br_json_get(pbr, "metallicRoughnessTexture") && !material->metallic_roughness_map.image)
        material->metallic = 0;
}

static void read_emission(br_gltf *gltf, json_object *from, brunt_material *material) {
    read_floats(from, "emissiveFactor", material->emissive, 3);
    read_texture(gltf, from, "emissiveTexture", &material->emissive_map);
    float strength = factor(br_json_extension(from, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    if (br_json_get(from, "emissiveTexture") && !material->emissive_map.image)
        strength = 0;
    for (int i = 0; i < 3; i++)
        material->emissive[i] *= strength;
}

static void read_alpha(json_object *from, brunt_material *material) {
    const char *mode = br_json_text(from, "alphaMode", "");
    material->alpha = br_word_is(mode, "MASK")    ? BRUNT_ALPHA_MASK
                      : br_word_is(mode, "BLEND") ? BRUNT_ALPHA_BLEND
                                                  : BRUNT_ALPHA_OPAQUE;
    material->alpha_cutoff = factor(from, "alphaCutoff", material->alpha_cutoff);
    json_object *glass = br_json_extension(from, "KHR_materials_transmission");
    float transmission = fminf(factor(glass, "transmissionFactor", 0), 1);
    if (transmission > 0 && material->alpha == BRUNT_ALPHA_OPAQUE && !br_json_get(glass, "transmissionTexture")) {
        material->alpha = BRUNT_ALPHA_BLEND;
        material->base_color[3] = 1 - transmission * (1 - GLASS_OPACITY);
        // Its colour tints what is seen through it. Left as it is, it would be lit like paint, and look milky.
        for (int i = 0; i < 3; i++)
            material->base_color[i] *= 1 - transmission * (1 - GLASS_BRIGHTNESS);
    }
}

brunt_material br_gltf_read_material(void *context, uint32_t number) {
    br_gltf *gltf = context;
    json_object *from = br_json_at(br_json_get(gltf->root, "materials"), number);
    brunt_material material = brunt_material_default();
    material.name = br_json_text(from, "name", br_format(gltf->arena, "material_%u", number));
    material.double_sided = json_object_get_boolean(br_json_get(from, "doubleSided"));
    read_surface(gltf, from, &material);
    read_emission(gltf, from, &material);
    read_alpha(from, &material);
    read_texture(gltf, from, "normalTexture", &material.normal_map);
    material.normal_scale = factor(br_json_get(from, "normalTexture"), "scale", 1);
    read_texture(gltf, from, "occlusionTexture", &material.occlusion_map);
    material.occlusion_strength = factor(br_json_get(from, "occlusionTexture"), "strength", 1);
    return material;
}
