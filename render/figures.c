// A skinned figure, with its wounds and its canvas.
#include "camera.h"
#include "renderer.h"

enum { STAMP_SIZE = 128, BONE_TEXELS = 3 };

// The bone that carries skin and is nearest to its middle. The figure is placed by that one.
static uint32_t central_bone(const brunt_figure *figure) {
    vec3s middle = glms_vec3_center(br_to_glm(figure->bounds.min), br_to_glm(figure->bounds.max));
    uint32_t central = 0;
    float nearest = INFINITY;
    for (uint32_t v = 0; v < figure->model->mesh.vertex_count; v++) {
        uint32_t bone = figure->influences[v].bones[0];
        float distance = glms_vec3_distance(middle, br_to_glm(figure->model->skin->bones[bone].bind.position));
        central = distance < nearest ? bone : central;
        nearest = fminf(distance, nearest);
    }
    return central;
}

const brunt_drawable *brunt_upload_figure(brunt_renderer *renderer, const brunt_figure *figure,
                                          const brunt_rest_map *map, brunt_error *error) {
    if (!renderer || !figure || (map && map->figure != figure)) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                       "brunt_upload_figure needs a renderer and a figure, and any map must be that figure's.");
        return NULL;
    }
    const brunt_mesh *mesh = &figure->model->mesh;
    const brunt_material_set *materials = brunt_upload_materials(renderer, figure->model, error);
    float *bones =
        materials ? br_render_alloc(&renderer->def.allocator, mesh->vertex_count, sizeof(float[4]), error) : NULL;
    for (size_t i = 0; bones && i < mesh->vertex_count; i++)
        for (size_t k = 0; k < 4; k++)
            bones[4 * i + k] = figure->influences[i].bones[k];
    brunt_drawable *drawable =
        bones ? br_upload_skinned(renderer, mesh, (brunt_stream){bones},
                                  (brunt_stream){figure->influences->weights, sizeof(brunt_influence)},
                                  map ? map->uvs : NULL, materials, error)
              : NULL;
    br_render_free(&renderer->def.allocator, bones);
    if (drawable) {
        drawable->figure = figure;
        drawable->map = map;
        drawable->central_bone = central_bone(figure);
    }
    return drawable;
}

static versors versor_of(brunt_quat q) {
    return (versors){{q.x, q.y, q.z, q.w}};
}

// From the reference pose to the world.
static brunt_pose move_of(const brunt_figure *figure, const brunt_pose *world, uint32_t bone) {
    brunt_pose bind = figure->model->skin->bones[bone].bind;
    versors q = glms_quat_normalize(
        glms_quat_mul(versor_of(world[bone].rotation), glms_quat_conjugate(versor_of(bind.rotation))));
    vec3s at = glms_vec3_sub(br_to_glm(world[bone].position), glms_quat_rotatev(q, br_to_glm(bind.position)));
    return (brunt_pose){{at.x, at.y, at.z}, {q.x, q.y, q.z, q.w}};
}

bool brunt_draw_figure(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *world,
                       const brunt_figure_look *look, brunt_error *error) {
    brunt_figure_look full = brunt_figure_look_default();
    if (!br_render_read_def(&full, look, "brunt_figure_look", error))
        return false;
    if (!drawable || !drawable->figure || !world || (full.wounds && full.wounds->figure != drawable->figure) ||
        (full.canvas && full.canvas->map != drawable->map) || (full.stamps && !full.stamps->pixels))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_figure needs a drawable from brunt_upload_figure and a pose. "
                              "Its wounds must be that figure's, and its canvas of the map that it was uploaded with.");
    brunt_pose pose = move_of(drawable->figure, world, drawable->central_bone);
    if (!brunt_draw(renderer, drawable, &pose, error))
        return false;
    br_draw *draw = &renderer->draws[renderer->draw_count - 1];
    draw->bones = world;
    draw->look = full;
    draw->look.wounds = full.wounds && full.wounds->count ? full.wounds : NULL;
    return true;
}

static GLuint picture_texture(uint32_t width, uint32_t height, const uint8_t *pixels) {
    GLuint texture = br_data_texture(GL_RGBA8, GL_RGBA, (GLsizei)width, (GLsizei)height, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    br_filter_texture();
    return texture;
}

static bool upload_own_stamps(brunt_renderer *renderer, brunt_error *error) {
    uint8_t *pixels = renderer->stamps
                          ? NULL
                          : br_render_alloc(&renderer->def.allocator, BRUNT_STAMPS, 4 * STAMP_SIZE * STAMP_SIZE, error);
    if (pixels) {
        brunt_standard_stamps(STAMP_SIZE, pixels);
        renderer->stamps = picture_texture(BRUNT_STAMPS * STAMP_SIZE, STAMP_SIZE, pixels);
        br_render_free(&renderer->def.allocator, pixels);
    }
    return renderer->stamps;
}

// Bones are measured from the draw's own pose, so that they keep their precision far from the origin.
bool br_upload_figure_state(brunt_renderer *renderer, br_draw *draw, brunt_error *error) {
    const brunt_figure *figure = draw->drawable->figure;
    const brunt_figure_look *look = &draw->look;
    vec4s *texels = br_render_alloc(&renderer->def.allocator, figure->bone_count, BONE_TEXELS * sizeof *texels, error);
    if (!texels)
        return false;
    versors back = glms_quat_conjugate(versor_of(draw->pose.rotation));
    for (size_t i = 0; i < figure->bone_count; i++) {
        brunt_pose move = move_of(figure, draw->bones, (uint32_t)i);
        versors q = glms_quat_mul(back, versor_of(move.rotation));
        texels[BONE_TEXELS * i] = (vec4s){{q.x, q.y, q.z, q.w}};
        texels[BONE_TEXELS * i + 1] = glms_vec4(
            glms_quat_rotatev(back, glms_vec3_sub(br_to_glm(move.position), br_to_glm(draw->pose.position))), 0);
        for (int k = 0; k < 4 && look->wounds; k++)
            texels[BONE_TEXELS * i + 2].raw[k] = (float)(look->wounds->masks[i] >> 16 * k & UINT16_MAX);
    }
    draw->mask = br_data_texture(GL_RGBA32F, GL_RGBA, BONE_TEXELS, (GLsizei)figure->bone_count, texels->raw);
    br_render_free(&renderer->def.allocator, texels);
    if (look->wounds)
        draw->wounds = br_data_texture(GL_RGBA32F, GL_RGBA, BRUNT_WOUND_TEXELS, BRUNT_MAX_WOUNDS, look->wounds->texels);
    if (look->wounds && look->stamps)
        draw->stamps = picture_texture(look->stamps->width, look->stamps->height, look->stamps->pixels);
    if (look->canvas)
        draw->canvas = picture_texture(look->canvas->map->size, look->canvas->map->size, look->canvas->pixels);
    return !look->wounds || look->stamps || upload_own_stamps(renderer, error);
}

void br_bind_figure(const brunt_renderer *renderer, const br_draw *draw, GLuint program) {
    br_bind_texture(BR_UNIT_VAT_MASK, draw->mask);
    br_bind_texture(BR_UNIT_VAT_POSITIONS, draw->wounds);
    br_bind_texture(BR_UNIT_VAT_ROTATIONS, draw->stamps ? draw->stamps : renderer->stamps);
    br_bind_texture(BR_UNIT_CANVAS, draw->canvas);
    glUniform1f(glGetUniformLocation(program, "figure_size"), draw->drawable->figure->size);
    glUniform3fv(glGetUniformLocation(program, "tint"), 1, draw->look.tint ? &draw->look.tint->x : (float[]){1, 1, 1});
}
