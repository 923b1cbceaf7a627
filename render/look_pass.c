// The motes and lightning of what erodes, and the ghosts of what dodges. Shaders make their sprites afresh for each
// picture, so any moment can be drawn without those before it.
#include "passes.h"

enum { BOLT_LENGTHS = 14, TRIANGLE_TEXELS = 4 };

static bool draw_made(const br_scene *s, uint32_t count) {
    const br_style style = {BRUNT_FORM_STREAK, .is_unlit = true};
    br_end_feedback(&s->renderer->effects.made);
    br_begin_overlay(&s->renderer->targets.post.lit);
    bool drawn = br_draw_run(s, &style, s->renderer->effects.made.texture, 0, count);
    glDisable(GL_BLEND);
    return drawn;
}

// Its low corner and its size, from -1 to 1. It is the whole screen for what reaches behind the eye.
static vec4s box_on_screen(const br_scene *s, const br_draw *draw) {
    brunt_box bounds = br_draw_bounds(draw), seen = br_render_empty_box();
    for (int corner = 0; corner < 8; corner++)
        br_render_grow_box(&seen, brunt_lens_project(&s->stage->lens, br_render_box_corner(bounds, corner)));
    if (seen.min.z <= 0)
        return (vec4s){{-1, -1, 2, 2}};
    float left = fmaxf(seen.min.x, -1), bottom = fmaxf(seen.min.y, -1);
    return (vec4s){{left, bottom, fminf(seen.max.x, 1) - left, fminf(seen.max.y, 1) - bottom}};
}

static bool draw_pelt(const br_scene *s, const br_draw *draw, vec4s box) {
    mat4s crop = glms_translate(glms_scale_make((vec3s){{2 / box.z, 2 / box.w, 1}}),
                                (vec3s){{-box.x - box.z / 2, -box.y - box.w / 2, 0}});
    mat4s to_clip = glms_mat4_mul(crop, s->stage->to_clip[BR_CAMERA]);
    br_target_bind(&s->renderer->targets.post.pelt);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const br_item *it = s->items; it < s->items + s->item_count; it++)
        if (it->draw == draw && !br_draw_item(s, it, BR_PASS_PELT, &to_clip))
            return false;
    return true;
}

static bool draw_motes(const br_scene *s, const br_draw *draw) {
    const br_target *pelt = &s->renderer->targets.post.pelt;
    vec4s box = box_on_screen(s, draw);
    if (!(box.z > 0 && box.w > 0) || draw->erosion.time > draw->erosion.duration + draw->erosion.mote_life)
        return true;
    GLuint program =
        draw_pelt(s, draw, box) ? br_use_program(&s->renderer->programs, BR_PROGRAM_MOTES, 0, s->error) : 0;
    if (!program)
        return false;
    uint32_t count = (uint32_t)(pelt->width * pelt->height) + BOLT_LENGTHS * draw->erosion.bolts;
    br_target_bind(&s->renderer->targets.picture);
    br_bind_erosion(&draw->erosion, program);
    glUniform4fv(glGetUniformLocation(program, "box"), 1, box.raw);
    br_bind_plain(BR_UNIT_SECOND, pelt->texture);
    glBindVertexArray(s->renderer->no_vertices);
    br_begin_feedback(&s->renderer->effects.made, count, BR_SPRITE_TEXELS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    return draw_made(s, count);
}

// Its middle and its area, its normal, and the bones and weights of its first corner.
static void describe_triangle(const brunt_figure *figure, uint32_t triangle, vec4s texels[TRIANGLE_TEXELS]) {
    const brunt_mesh *mesh = &figure->model->mesh;
    const brunt_influence *influence = &figure->influences[mesh->indices[3 * (size_t)triangle]];
    vec3s c[3];
    for (size_t k = 0; k < 3; k++) {
        const float *at = brunt_stream_at(mesh->positions, 3, mesh->indices[3 * (size_t)triangle + k]);
        c[k] = (vec3s){{at[0], at[1], at[2]}};
    }
    vec3s twice = glms_vec3_cross(glms_vec3_sub(c[1], c[0]), glms_vec3_sub(c[2], c[0]));
    texels[0] = glms_vec4(glms_vec3_divs(glms_vec3_add(glms_vec3_add(c[0], c[1]), c[2]), 3), glms_vec3_norm(twice) / 2);
    texels[1] = glms_vec4(glms_vec3_norm(twice) > 0 ? br_axes_from(twice).back : (vec3s){{0, 1, 0}}, 0);
    for (int k = 0; k < 4; k++) {
        texels[2].raw[k] = influence->bones[k];
        texels[3].raw[k] = influence->weights[k];
    }
}

static bool upload_triangles(const br_scene *s, brunt_drawable *drawable) {
    uint32_t count = drawable->figure->model->mesh.triangle_count;
    vec4s *texels = br_render_alloc(&s->renderer->def.allocator, count, TRIANGLE_TEXELS * sizeof *texels, s->error);
    if (!texels)
        return false;
    for (uint32_t t = 0; t < count; t++)
        describe_triangle(drawable->figure, t, texels + (size_t)TRIANGLE_TEXELS * t);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *texels * TRIANGLE_TEXELS), texels, GL_STATIC_DRAW);
    glGenVertexArrays(1, &drawable->triangles);
    glBindVertexArray(drawable->triangles);
    br_bind_texel_attributes(TRIANGLE_TEXELS);
    br_render_free(&s->renderer->def.allocator, texels);
    return true;
}

static void bind_dodge(const br_scene *s, const br_draw *draw, GLuint program) {
    const brunt_dodge *d = &draw->dodge;
    const brunt_drawable *drawable = draw->drawable;
    brunt_box box = br_draw_bounds(draw);
    mat4s to_stage = br_stage_place(s->stage, draw);
    br_set_floats(program, (br_float[]){{"dodge.time", d->time},
                                        {"dodge.strength", d->strength},
                                        {"dodge.ghosts", (float)d->ghosts},
                                        {"dodge.lean", d->lean},
                                        {"dodge.rate", d->rate},
                                        {"dodge.smear", d->smear},
                                        {"dodge.opacity", d->opacity},
                                        {"dodge.height", drawable->figure->size},
                                        {0}});
    glUniform3f(glGetUniformLocation(program, "dodge.base"), (box.min.x + box.max.x) / 2,
                box.min.y + BR_FLESH * drawable->figure->size, (box.min.z + box.max.z) / 2);
    glUniform3fv(glGetUniformLocation(program, "mesh_center"), 1, &drawable->center.x);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_stage"), 1, GL_FALSE, (const float *)&to_stage);
}

static bool draw_ghosts(const br_scene *s, const br_draw *draw) {
    uint32_t triangles = draw->drawable->figure->model->mesh.triangle_count;
    bool is_ready = draw->drawable->triangles || upload_triangles(s, (brunt_drawable *)draw->drawable);
    GLuint program = is_ready ? br_use_program(&s->renderer->programs, BR_PROGRAM_GHOSTS, 0, s->error) : 0;
    if (!program)
        return false;
    bind_dodge(s, draw, program);
    br_target_bind(&s->renderer->targets.picture);
    br_bind_plain(BR_UNIT_SOURCE, s->renderer->targets.post.lit.texture);
    br_bind_texture(BR_UNIT_VAT_MASK, draw->mask);
    glBindVertexArray(draw->drawable->triangles);
    br_begin_feedback(&s->renderer->effects.made, triangles * draw->dodge.ghosts, BR_SPRITE_TEXELS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)triangles, (GLsizei)draw->dodge.ghosts);
    br_bind_plain(BR_UNIT_SOURCE, 0);
    return draw_made(s, triangles * draw->dodge.ghosts);
}

bool br_draw_looks(const br_scene *s) {
    for (uint32_t i = 0; i < s->renderer->draw_count; i++) {
        const br_draw *draw = &s->renderer->draws[i];
        if ((draw->dodge.ghosts && draw->dodge.strength > 0 && !draw_ghosts(s, draw)) ||
            (draw->sheds_motes && !draw_motes(s, draw)))
            return false;
    }
    return true;
}
