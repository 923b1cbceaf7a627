// Assimp's Phong and PBR properties, as FBX files give them, mapped to metallic-roughness.
#include "import/assimp_scene.h"

#include "import/find.h"
#include "import/images.h"

#include <stdlib.h>
#include <string.h>

static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *path = scene->mTextures[i]->mFilename.data;
        if (strcmp(path, name) == 0)
            return scene->mTextures[i];
        if (!namesake && strcmp(br_file_name_of(path), br_file_name_of(name)) == 0)
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static const brunt_image *image_named(br_importer *importer, const char *name) {
    const struct aiTexture *texture = embedded_texture(importer->scene, name);
    // A height of 0 marks a whole file, whose size in bytes is the width.
    if (!texture || texture->mHeight)
        return br_image_load(importer, importer->folder, name);
    const char *own_name = texture->mFilename.length ? texture->mFilename.data : name;
    return br_image_decode(importer, br_format(importer->scratch, "embedded:%s", own_name), own_name,
                           (br_bytes){(uint8_t *)texture->pcData, texture->mWidth});
}

static brunt_wrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? BRUNT_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? BRUNT_WRAP_MIRROR
                                             : BRUNT_WRAP_CLAMP;
}

// From the first of the two slots that names a texture.
static brunt_texture texture_of(br_importer *importer, const struct aiMaterial *from, enum aiTextureType slot,
                                enum aiTextureType other_slot) {
    brunt_texture texture = brunt_material_default().base_color_map;
    enum aiTextureType type = aiGetMaterialTextureCount(from, slot) ? slot : other_slot;
    struct aiString name = {0};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    unsigned uv_set = 0;
    if (aiGetMaterialTexture(from, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) != aiReturn_SUCCESS ||
        !name.length)
        return texture;
    texture.image = image_named(importer, name.data);
    texture.uv_set = uv_set;
    texture.wrap[0] = wrap_of(modes[0]);
    texture.wrap[1] = wrap_of(modes[1]);
    float transform[5] = {0, 0, 1, 1, 0}; // Offset, scale and rotation.
    unsigned count = 5;
    aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM(type, 0), transform, &count);
    br_set_v_up_transform(&texture, transform + 2, transform);
    return texture;
}

static float number_or(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float fallback) {
    float value;
    unsigned count = 1;
    return aiGetMaterialFloatArray(from, key, type, index, &value, &count) == aiReturn_SUCCESS ? value : fallback;
}

static void read_color(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float rgb[3]) {
    struct aiColor4D color;
    if (aiGetMaterialColor(from, key, type, index, &color) == aiReturn_SUCCESS)
        br_store(rgb, (br_vec){color.r, color.g, color.b});
}

static void read_factors(const struct aiMaterial *from, brunt_material *material) {
    read_color(from, AI_MATKEY_COLOR_DIFFUSE, material->base_color);
    read_color(from, AI_MATKEY_BASE_COLOR, material->base_color);
    read_color(from, AI_MATKEY_COLOR_EMISSIVE, material->emissive);
    material->metallic = number_or(from, AI_MATKEY_METALLIC_FACTOR, 0);
    // The microfacet lobe that is as wide as a Blinn-Phong one (Walter and others, 2007).
    float shininess = fmaxf(number_or(from, AI_MATKEY_SHININESS, 0), 0);
    material->roughness = sqrtf(sqrtf(2 / (shininess + 2)));
    if (aiGetMaterialColor(from, AI_MATKEY_BASE_COLOR, &(struct aiColor4D){0}) == aiReturn_SUCCESS)
        material->roughness = number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, material->roughness);
    // Exporters disagree on which way transparency runs, so that solid surfaces often claim an opacity of 0.
    float opacity = number_or(from, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material->base_color[3] = opacity;
        material->alpha = BRUNT_ALPHA_BLEND;
    }
}

// Exporters leave black in the colour of a material whose texture takes its place. With the texture gone, that is all
// there would be to see.
static void replace_placeholder_black(br_importer *importer, const struct aiMaterial *from, brunt_material *material) {
    bool lost_texture = aiGetMaterialTextureCount(from, aiTextureType_DIFFUSE) > 0;
    if (br_largest(br_load(material->base_color)) > 0 || br_largest(br_load(material->emissive)) > 0 ||
        (!lost_texture && importer->scene->mNumMaterials > 1))
        return;
    br_store(material->base_color, br_load(br_plain_material(importer->mesh.colors != NULL).base_color));
    br_import_warn(importer, "The material \"%s\" is pure black with no texture, so it is given a plain colour.",
                   material->name);
}

brunt_material br_assimp_material(br_importer *importer, const struct aiMaterial *from) {
    brunt_material material = brunt_material_default();
    struct aiString name = {0};
    if (aiGetMaterialString(from, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS && name.length)
        material.name = br_format(importer->scratch, "%s", name.data);
    read_factors(from, &material);
    material.base_color_map = texture_of(importer, from, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    material.normal_map = texture_of(importer, from, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    material.emissive_map = texture_of(importer, from, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
    material.occlusion_map = texture_of(importer, from, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP);
    // Here a texture takes the place of its colour, where in glTF the two multiply.
    if (material.base_color_map.image)
        br_store(material.base_color, br_splat(1));
    if (material.emissive_map.image)
        br_store(material.emissive, br_splat(1));
    replace_placeholder_black(importer, from, &material);
    br_loose_maps maps;
    maps.opacity = texture_of(importer, from, aiTextureType_OPACITY, aiTextureType_OPACITY);
    maps.roughness = texture_of(importer, from, aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS);
    maps.metallic = texture_of(importer, from, aiTextureType_METALNESS, aiTextureType_METALNESS);
    maps.bump = texture_of(importer, from, aiTextureType_HEIGHT, aiTextureType_HEIGHT);
    br_pack_maps(importer, &maps, &material);
    return material;
}
