#include "import/importer.h"

#include "import/text.h"

#include <string.h>

enum { MAX_WARNINGS = 100 };

// A blank PNG of one bit a pixel unpacks 33,000 times, but real models stay under 100.
enum { FREE_MEGABYTES = 512, MOST_EXPANSION = 8192 };

bool br_import_may_unpack(br_importer *importer, uint64_t bytes) {
    uint64_t budget = ((uint64_t)FREE_MEGABYTES << 20) + MOST_EXPANSION * importer->bytes_read;
    if (importer->bytes_unpacked + bytes > budget)
        return false;
    importer->bytes_unpacked += bytes;
    return true;
}

void br_import_unpack(br_importer *importer, uint64_t bytes) {
    if (!br_import_may_unpack(importer, bytes))
        br_fail(
            importer->kept, BRUNT_ERROR_LIMIT,
            "\"%s\" would unpack to over %d MB and over %d times its size, so it is likely damaged. Export it again.",
            importer->path, FREE_MEGABYTES, MOST_EXPANSION);
}

void br_check_corners(br_importer *importer, uint32_t corners) {
    if (corners > BRUNT_MAX_FACE_CORNERS)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" has a face of over %u corners. Export it as triangles.",
                importer->path, BRUNT_MAX_FACE_CORNERS);
}

void br_import_warn(br_importer *importer, const char *format, ...) {
    if (importer->warnings.count > MAX_WARNINGS)
        return;
    brunt_error line;
    va_list arguments;
    va_start(arguments, format);
    br_error_list(&line, BRUNT_OK, format, arguments);
    va_end(arguments);
    const char *text = br_valid_name(
        importer->kept, importer->warnings.count < MAX_WARNINGS ? line.message : "Further warnings are left out.");
    for (uint32_t i = 0; i < importer->warnings.count; i++)
        if (strcmp(importer->warnings.at[i], text) == 0)
            return;
    BR_PUSH(importer->kept, importer->warnings, text);
}

void br_import_damaged(br_importer *importer, const char *format, ...) {
    brunt_error cause;
    va_list arguments;
    va_start(arguments, format);
    br_error_list(&cause, BRUNT_ERROR_FORMAT, format, arguments);
    va_end(arguments);
    br_fail(importer->kept, BRUNT_ERROR_FORMAT, "Cannot load \"%s\": %s. Export the model again.", importer->path,
            cause.message);
}

static float finite_or(float value, float fallback) {
    return isfinite(value) ? value : fallback;
}

static float share_or(float value, float fallback) {
    return (float)br_clamp(finite_or(value, fallback), 0, 1);
}

static void settle_texture(const br_import_mesh *mesh, brunt_texture *texture) {
    if (texture->uv_set >= BRUNT_MAX_UV_SETS || !mesh->uvs[texture->uv_set])
        texture->uv_set = 0;
    texture->rotation = finite_or(texture->rotation, 0);
    for (int i = 0; i < 2; i++) {
        texture->scale[i] = finite_or(texture->scale[i], 1);
        texture->offset[i] = finite_or(texture->offset[i], 0);
    }
}

void br_check_materials(br_importer *importer, uint32_t count) {
    if (count > BRUNT_MAX_MATERIALS)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" has more than %u materials. Merge some of them.",
                importer->path, BRUNT_MAX_MATERIALS - 1);
}

uint32_t br_import_add_material(br_importer *importer, brunt_material material) {
    br_check_materials(importer, importer->materials.count + 1);
    material.name = br_valid_name(importer->kept, material.name);
    for (int i = 0; i < 4; i++)
        material.base_color[i] = share_or(material.base_color[i], 1);
    // A glow that is too strong keeps its hue.
    double glow = br_max(1, br_largest(br_load(material.emissive)));
    for (int i = 0; i < 3; i++)
        material.emissive[i] = share_or((float)(material.emissive[i] / glow), 0);
    material.metallic = share_or(material.metallic, 0);
    material.roughness = share_or(material.roughness, 1);
    material.occlusion_strength = share_or(material.occlusion_strength, 1);
    material.alpha_cutoff = share_or(material.alpha_cutoff, 0.5f);
    material.normal_scale = finite_or(material.normal_scale, 1);
    brunt_texture *textures[] = {&material.base_color_map, &material.metallic_roughness_map, &material.normal_map,
                                 &material.occlusion_map, &material.emissive_map};
    for (size_t i = 0; i < 5; i++)
        settle_texture(&importer->mesh, textures[i]);
    const brunt_material *copy = br_clone(importer->kept, &material, 1, sizeof material);
    BR_PUSH(importer->kept, importer->materials, copy); // NOLINT(bugprone-sizeof-expression): the items are pointers.
    return importer->materials.count - 1;
}

void br_import_add_part(br_importer *importer, const char *name, uint32_t first_triangle, uint32_t triangle_count) {
    if (!triangle_count)
        return;
    brunt_part *part = BR_NEW(importer->kept, brunt_part, 1);
    *part = (brunt_part){br_valid_name(importer->kept, name), first_triangle, triangle_count};
    BR_PUSH(importer->kept, importer->parts, part); // NOLINT(bugprone-sizeof-expression): the items are pointers.
}

brunt_material br_plain_material(bool colored) {
    // A terracotta glaze: darker and smoother than the interior, so that cut faces stand out.
    static const float GLAZE[3] = {0.50f, 0.15f, 0.07f};
    brunt_material material = brunt_material_default();
    material.roughness = colored ? 0.8f : 0.5f;
    if (!colored)
        memcpy(material.base_color, GLAZE, sizeof GLAZE);
    return material;
}

bool br_import_read(br_importer *importer, const char *path, br_bytes *bytes, brunt_error *error) {
    if (!br_read_file(importer->scratch, path, bytes, error))
        return false;
    importer->bytes_read += bytes->size;
    const char *copy = br_format(importer->kept, "%s", path);
    BR_PUSH(importer->kept, importer->files, copy);
    return true;
}
