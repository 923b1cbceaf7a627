// Draws of one drawable that differ only in their pose, their bones and their paint are made copies in a squad, which
// shares its textures, and so can be one call.
#include "passes.h"

#include <string.h>

enum { COPY_TEXELS = 5 }; // As surface.vert reads them.

static bool can_be_copy(const br_draw *draw) {
    return draw->views && !draw->instance && !draw->poses && !draw->bones && !draw->marks && !draw->shards &&
           !draw->shell && !draw->decal_sheet && !br_is_particles(draw) && !draw->rain.size && !draw->erosion.size &&
           !(draw->rig && draw->rig->lattice);
}

void br_form_squads(brunt_renderer *renderer) {
    br_draw *end = renderer->draws + renderer->draw_count;
    for (br_draw *draw = renderer->draws; draw < end; draw++)
        ((brunt_drawable *)draw->drawable)->forming = NULL;
    for (br_draw *draw = renderer->draws; draw < end; draw++) {
        br_draw **forming = &((brunt_drawable *)draw->drawable)->forming;
        draw->head = draw;
        draw->copy_count = 1;
        if (!can_be_copy(draw))
            continue;
        if (!*forming || (*forming)->copy_count == BR_MOST_COPIES) {
            *forming = draw;
            continue;
        }
        draw->head = *forming;
        draw->copy = draw->head->copy_count++;
        draw->next_copy = draw->head->next_copy;
        draw->head->next_copy = draw;
    }
}

static bool upload_bones(const brunt_renderer *renderer, br_draw *head, brunt_error *error) {
    size_t parts = head->rig->vehicle->def->part_count;
    brunt_car_bone *bones = br_render_alloc(&renderer->def.allocator, head->copy_count, parts * sizeof *bones, error);
    if (!bones)
        return false;
    for (const br_draw *draw = head; draw; draw = draw->next_copy)
        memcpy(bones + parts * draw->copy, draw->rig->bones, parts * sizeof *bones);
    head->mask = br_data_texture(GL_RGBA32F, GL_RGBA, sizeof *bones / sizeof(vec4s),
                                 (GLsizei)(parts * head->copy_count), &bones->rotation.x);
    br_render_free(&renderer->def.allocator, bones);
    return true;
}

bool br_upload_squad(const br_scene *s, br_draw *head) {
    vec4s texels[BR_MOST_COPIES][COPY_TEXELS];
    GLsizei count = (GLsizei)head->copy_count;
    for (const br_draw *draw = head; draw; draw = draw->next_copy) {
        mat4s to_stage = br_stage_place(s->stage, draw);
        memcpy(texels[draw->copy], &to_stage, sizeof to_stage);
        texels[draw->copy][COPY_TEXELS - 1] = glms_vec4(br_to_glm(draw->paint), 1);
    }
    head->copies = br_data_texture(GL_RGBA32F, GL_RGBA, COPY_TEXELS, count, texels[0][0].raw);
    return !head->rig || upload_bones(s->renderer, head, s->error);
}

void br_bind_squad(const br_item *it, const GLint *copies, uint32_t count, GLuint program) {
    const br_draw *head = it->draw->head;
    bool repaints = it->batch->material == head->repainted;
    br_bind_texture(BR_UNIT_VAT_ROTATIONS, head->copies);
    br_bind_texture(BR_UNIT_VAT_MASK, head->mask);
    glUniform1iv(glGetUniformLocation(program, "copies"), (GLsizei)count, copies);
    glUniform1i(glGetUniformLocation(program, "part_count"),
                head->rig ? (GLint)head->rig->vehicle->def->part_count : 0);
    glUniform1f(glGetUniformLocation(program, "repaints"), repaints);
    if (repaints)
        glUniform4f(glGetUniformLocation(program, "base_color"), 1, 1, 1, head->repainted->values.base_color[3]);
}
