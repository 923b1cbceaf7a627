// Decals, on meshes and on the ground.
#include "stage.h"

#include <string.h>

typedef float sheet[BRUNT_DECAL_TEXELS][4];

// Returns its place from 1, or 0 on failure.
static uint32_t keep_sheet(brunt_renderer *renderer, const float *texels, brunt_error *error) {
    void *copy = br_list_extend(&renderer->decal_sheets, &renderer->def.allocator, 1, sizeof(sheet), error);
    if (copy)
        memcpy(copy, texels, sizeof(sheet));
    return copy && br_render_succeed(error) ? renderer->decal_sheets.count : 0;
}

bool brunt_set_decals(brunt_renderer *renderer, const float *texels, brunt_error *error) {
    if (!renderer || !texels || renderer->latest >= renderer->draw_count)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_set_decals needs texels from brunt_decals_gather, and something just drawn.");
    br_draw *draw = &renderer->draws[renderer->latest];
    if (draw->bones || draw->rig || draw->shards || br_is_particles(draw))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "Decals are for a mesh, pieces or a Masked VAT. Give a figure wounds, and a car marks.");
    return (draw->decal_sheet = keep_sheet(renderer, texels, error));
}

bool brunt_set_ground_decals(brunt_renderer *renderer, const float *texels, brunt_vec3 origin, brunt_error *error) {
    if (!renderer || !texels || !br_render_finite(origin))
        return br_render_fail(
            error, BRUNT_ERROR_ARGUMENT,
            "brunt_set_ground_decals needs a renderer, texels from brunt_decals_gather, and a finite origin.");
    renderer->ground_origin = origin;
    return (renderer->ground_sheet = keep_sheet(renderer, texels, error));
}

GLuint br_decal_texture(const brunt_renderer *renderer, uint32_t place) {
    const sheet *sheets = (const sheet *)renderer->decal_sheets.items;
    return place ? br_data_texture(GL_RGBA32F, GL_RGBA, BRUNT_DECAL_TEXELS, 1, sheets[place - 1][0]) : 0;
}

void br_bind_ground_decals(const brunt_renderer *renderer, const br_stage *stage, GLuint program) {
    vec3s middle = glms_vec3_sub(br_to_glm(stage->origin), br_to_glm(renderer->ground_origin));
    br_bind_texture(BR_UNIT_DECALS, renderer->ground_decals);
    glUniform3fv(glGetUniformLocation(program, "ground_middle"), 1, middle.raw);
}
