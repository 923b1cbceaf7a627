// Uploads materials and their images, and binds them for drawing.
#include "renderer.h"

#include <math.h>
#include <string.h>

static const brunt_texture *map_of(const brunt_material *material, int map) {
    const brunt_texture *maps[BR_MAP_COUNT] = {&material->base_color_map, &material->metallic_roughness_map,
                                               &material->normal_map,     &material->occlusion_map,
                                               &material->emissive_map,   &material->mask_map};
    return maps[map];
}

static bool is_srgb(int map) {
    return map == BR_MAP_BASE_COLOR || map == BR_MAP_EMISSIVE;
}

static bool check_map(const brunt_texture *map, uint32_t material, brunt_error *error) {
    const brunt_image *image = map->image;
    if (!image)
        return true;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (!image->pixels || !image->width || !image->height)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "Material %u has an image with no pixels.", material);
    if (image->width > (uint32_t)largest || image->height > (uint32_t)largest)
        return br_render_fail(error, BRUNT_ERROR_LIMIT,
                              "Material %u has an image of %u by %u, and the OpenGL driver stops at %d. Shrink it.",
                              material, image->width, image->height, largest);
    if (map->uv_set >= BRUNT_MAX_UV_SETS || (unsigned)map->wrap[0] > BRUNT_WRAP_MIRROR ||
        (unsigned)map->wrap[1] > BRUNT_WRAP_MIRROR ||
        !isfinite(map->scale[0] + map->scale[1] + map->rotation + map->offset[0] + map->offset[1]))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "Material %u has a map whose UV set, wrap or transform is out of range.", material);
    return true;
}

static bool check_material(const brunt_material *m, uint32_t index, brunt_error *error) {
    if (!m)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "Material %u is NULL.", index);
    if (!isfinite(m->base_color[0] + m->base_color[1] + m->base_color[2] + m->base_color[3] + m->emissive[0] +
                  m->emissive[1] + m->emissive[2] + m->metallic + m->roughness + m->normal_scale +
                  m->occlusion_strength + m->alpha_cutoff))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "Material %u has a value that is not finite.", index);
    for (int map = 0; map < BR_MAP_COUNT; map++)
        if (!check_map(map_of(m, map), index, error))
            return false;
    return true;
}

// Materials often share an image, such as an atlas.
static GLuint find_texture(const brunt_material_set *set, const brunt_model *model, const brunt_image *image,
                           bool srgb) {
    for (uint32_t i = 0; i <= set->count; i++)
        for (int map = 0; map < BR_MAP_COUNT; map++)
            if (set->materials[i].textures[map] && map_of(model->materials[i], map)->image == image &&
                is_srgb(map) == srgb)
                return set->materials[i].textures[map];
    return 0;
}

static GLuint make_texture(const brunt_image *image, bool srgb) {
    GLuint texture;
    glGenTextures(1, &texture);
    br_bind_texture(0, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

static GLuint make_sampler(const brunt_renderer *renderer, const brunt_texture *map) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, map->nearest ? GL_NEAREST : GL_LINEAR);
    // Supersampling hides the steps between levels, and in software a second level costs as much as the first.
    bool supersampled = renderer->def.supersampling > 1;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        supersampled ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    return sampler;
}

// The rotation is anticlockwise in the image, whose V runs down.
static void make_transform(const brunt_texture *map, float out[6]) {
    float c = cosf(map->rotation), s = sinf(map->rotation);
    const float columns[6] = {c * map->scale[0], -s * map->scale[0], s * map->scale[1],
                              c * map->scale[1], map->offset[0],     map->offset[1]};
    memcpy(out, columns, sizeof columns);
}

static void add_material(brunt_material_set *set, const brunt_model *model) {
    br_material *material = &set->materials[set->count];
    material->values = *model->materials[set->count];
    for (int map = 0; map < BR_MAP_COUNT; map++) {
        const brunt_texture *source = map_of(&material->values, map);
        if (!source->image)
            continue;
        GLuint shared = find_texture(set, model, source->image, is_srgb(map));
        material->textures[map] = shared ? shared : make_texture(source->image, is_srgb(map));
        material->samplers[map] = make_sampler(set->renderer, source);
        material->uv_sets[map] = source->uv_set;
        make_transform(source, material->transforms[map]);
        material->maps |= 1u << map;
    }
    set->count++;
}

static brunt_material_set *upload(brunt_renderer *renderer, const brunt_model *model, brunt_error *error) {
    for (uint32_t i = 0; i < model->material_count; i++)
        if (!check_material(model->materials[i], i, error))
            return NULL;
    size_t bytes = sizeof(brunt_material_set) + model->material_count * sizeof(br_material);
    brunt_material_set *set = br_render_alloc(&renderer->def.allocator, 1, bytes, error);
    if (!set)
        return NULL;
    set->renderer = renderer;
    set->next = renderer->material_sets;
    renderer->material_sets = set;
    while (set->count < model->material_count)
        add_material(set, model);
    return set;
}

const brunt_material_set *brunt_upload_materials(brunt_renderer *renderer, const brunt_model *model,
                                                 brunt_error *error) {
    if (!renderer || !model || (model->material_count && !model->materials) ||
        model->material_count > BRUNT_MAX_MATERIALS) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                       "brunt_upload_materials needs a renderer, and a model with its materials: at most %u.",
                       BRUNT_MAX_MATERIALS);
        return NULL;
    }
    if (!br_context_enter(&renderer->context, error))
        return NULL;
    const brunt_material_set *set = upload(renderer, model, error);
    return br_context_leave(&renderer->context, set != NULL, error) ? set : NULL;
}

void br_material_bind(const br_material *material, uint32_t features, GLuint program) {
    const brunt_material *values = &material->values;
    for (GLuint map = 0; map < BR_MAP_COUNT; map++) {
        if (features >> map & 1) {
            br_bind_texture(map, material->textures[map]);
            glBindSampler(map, material->samplers[map]);
        }
    }
    glUniformMatrix3x2fv(glGetUniformLocation(program, "map_transforms"), BR_MAP_COUNT, GL_FALSE,
                         material->transforms[0]);
    glUniform4fv(glGetUniformLocation(program, "base_color"), 1, values->base_color);
    glUniform3fv(glGetUniformLocation(program, "emissive"), 1, values->emissive);
    glUniform1f(glGetUniformLocation(program, "metallic"), values->metallic);
    glUniform1f(glGetUniformLocation(program, "roughness"), values->roughness);
    glUniform1f(glGetUniformLocation(program, "normal_scale"), values->normal_scale);
    glUniform1f(glGetUniformLocation(program, "occlusion_strength"), values->occlusion_strength);
}
