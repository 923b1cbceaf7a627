// Damage maps, holes and shards.
#include "renderer.h"

enum { SHARDS_IN_ROW = 512 };

const brunt_drawable *brunt_upload_laid_mesh(brunt_renderer *renderer, const brunt_laid_mesh *mesh,
                                             const brunt_material_set *materials, brunt_error *error) {
    if (!renderer || !mesh) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_laid_mesh needs a renderer and a mesh.");
        return NULL;
    }
    brunt_drawable *drawable =
        br_upload_tagged(renderer, &mesh->panels.mesh, mesh->panels.parts, mesh->uvs, mesh->coats, materials, error);
    if (drawable)
        drawable->is_laid_out = true;
    return drawable;
}

bool br_check_marks(const brunt_marks *marks, brunt_error *error) {
    return (marks && marks->proxy && marks->proxy->ready && marks->hole_count <= BRUNT_MAX_HOLES &&
            (marks->holes || !marks->hole_count)) ||
           br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                          "The marks lack their proxy or their holes. Pass a brunt_surface's, or a copy.");
}

bool brunt_draw_marked(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose,
                       const brunt_marks *marks, brunt_error *error) {
    if (!drawable || !drawable->is_laid_out)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_marked needs a drawable from brunt_upload_laid_mesh.");
    if (!br_check_marks(marks, error) || !brunt_draw(renderer, drawable, pose, error))
        return false;
    renderer->draws[renderer->draw_count - 1].marks = marks;
    return true;
}

const brunt_drawable *brunt_upload_shards(brunt_renderer *renderer, const brunt_shards *shards,
                                          const brunt_material_set *materials, brunt_error *error) {
    if (!renderer || !shards || !shards->count) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_shards needs a renderer and some shards.");
        return NULL;
    }
    brunt_drawable *drawable =
        br_upload_tagged(renderer, &shards->mesh, shards->numbers, (brunt_stream){0}, shards->edges, materials, error);
    if (drawable) {
        drawable->shard_count = shards->count;
        drawable->has_edges = shards->edges.data;
        drawable->center = (brunt_vec3){0};
    }
    return drawable;
}

bool brunt_draw_shards(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_shard_pose *poses,
                       brunt_error *error) {
    if (!drawable || !drawable->shard_count || !poses)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_shards needs a drawable from brunt_upload_shards, and poses.");
    if (!brunt_draw(renderer, drawable, NULL, error))
        return false;
    renderer->draws[renderer->draw_count - 1].shards = poses;
    return true;
}

uint32_t br_features_of_marks(const br_draw *draw, bool is_lit) {
    const brunt_marks *m = draw->marks;
    return !m ? 0
              : BR_FEATURE_WORN | (is_lit && m->pixels ? BR_FEATURE_DAMAGE_MAP : 0) |
                    (is_lit && m->hole_count ? BR_FEATURE_HOLES : 0) | (m->dissolve > 0 ? BR_FEATURE_DISSOLVE : 0);
}

// The whole map, because taking its changes would hide them from the host's own renderer.
bool br_upload_marks(const brunt_renderer *renderer, br_draw *draw, brunt_error *error) {
    const brunt_marks *m = draw->marks;
    if (m && m->pixels) {
        GLsizei side = (GLsizei)m->proxy->map_size;
        draw->damage_map = br_data_texture(GL_RGBA8, GL_RGBA, side, side, NULL);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, m->pixels);
    }
    if (m && m->hole_count)
        draw->holes = br_data_texture(GL_RGBA32F, GL_RGBA, sizeof *m->holes / sizeof(float[4]), (GLsizei)m->hole_count,
                                      &m->holes->position.x);
    return !draw->shards ||
           (draw->mask = br_list_texture(renderer, draw->shards, 2 * (size_t)draw->drawable->shard_count,
                                         2 * SHARDS_IN_ROW, error));
}

void br_bind_marks(const br_draw *draw, const brunt_damage_look *look, GLuint program) {
    const brunt_marks *m = draw->marks;
    const br_float numbers[] = {{"damage_look.crease_size", look->crease_size},
                                {"damage_look.crease_depth", look->crease_depth},
                                {"damage_look.cracking", look->cracking},
                                {"damage_look.flaking", look->flaking},
                                {"damage_look.scratches", look->scratches},
                                {"damage_look.transfer", look->transfer},
                                {"map_width", m->proxy->texel * (float)m->proxy->map_size},
                                {"dissolve", m->dissolve},
                                {0}};
    br_set_floats(program, numbers);
    glUniform3fv(glGetUniformLocation(program, "damage_look.primer"), 1, &look->primer.x);
    glUniform3fv(glGetUniformLocation(program, "damage_look.metal"), 1, &look->metal.x);
    glUniform3fv(glGetUniformLocation(program, "paints"), BRUNT_MAX_PAINTS, &m->paints->x);
    glUniform1i(glGetUniformLocation(program, "hole_count"), (GLint)m->hole_count);
    glUniform2ui(glGetUniformLocation(program, "panes_gone"), (GLuint)m->gone, (GLuint)(m->gone >> 32));
    br_bind_texture(BR_UNIT_CANVAS, draw->damage_map);
    br_bind_texture(BR_UNIT_VAT_ROTATIONS, draw->holes);
}
