// The batches of a picture in the order that they are drawn, and how each is drawn in any pass.
#include "passes.h"

#include <stdlib.h>

// The alpha from which a blended surface casts a shadow, and from which it hides what is behind it. The second lets
// foliage that was marked as blended sort by depth.
#define BLEND_CASTS 0.5f
#define BLEND_HIDES 0.98f

#define ROUGHEST_POLISH 0.38f // As in lighting.glsl.

static bool is_blended(const br_batch *batch) {
    return batch->material->values.alpha == BRUNT_ALPHA_BLEND;
}

static int farthest_first(const void *left, const void *right) {
    const br_item *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : a->draw < b->draw ? -1 : 1;
}

bool br_list_items(br_scene *s) {
    const brunt_renderer *renderer = s->renderer;
    size_t count = 0;
    for (uint32_t i = 0; i < renderer->draw_count; i++)
        count += renderer->draws[i].views ? renderer->draws[i].drawable->batch_count : 0;
    s->items = br_render_alloc(&renderer->def.allocator, count, sizeof(br_item), s->error);
    if (!s->items)
        return false;
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        const br_draw *draw = &renderer->draws[i];
        mat4s to_stage = br_stage_place(s->stage, draw);
        for (uint32_t b = 0; draw->views && b < draw->drawable->batch_count; b++, s->item_count++) {
            size_t order = (size_t)(draw->head - renderer->draws) * (BRUNT_MAX_MATERIALS + 1) + b;
            const br_batch *batch = &draw->drawable->batches[b];
            vec3s offset = glms_vec3_sub(br_to_glm(batch->center), br_to_glm(draw->drawable->center));
            offset = draw->shards ? br_to_glm(draw->shards->position) : offset;
            float distance = glms_vec3_distance(glms_mat4_mulv3(to_stage, offset, 1), s->stage->uniforms.eye);
            s->items[s->item_count] = (br_item){draw, batch, to_stage, is_blended(batch) ? distance : 0, order};
        }
    }
    qsort(s->items, s->item_count, sizeof(br_item), farthest_first);
    return true;
}

static GLuint use(const br_scene *s, br_program_kind kind, uint32_t features, const mat4s *to_clip) {
    GLuint program = br_use_program(&s->renderer->programs, kind, features, s->error);
    if (program && to_clip)
        glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, (const float *)to_clip);
    return program;
}

static void set_enabled(GLenum what, bool enabled) {
    if (enabled)
        glEnable(what);
    else
        glDisable(what);
}

static const brunt_hairlines *hairlines_of(const br_scene *s, const br_draw *draw) {
    return draw->poses ? draw->hairlines : s->stage->hairlines;
}

static uint32_t features_of(const br_scene *s, const br_item *it, br_pass pass) {
    uint32_t maps = it->batch->maps & ~(hairlines_of(s, it->draw) ? 0 : 1u << BR_MAP_MASKS);
    bool is_polished = !s->stage->is_draft && (it->batch->material->values.roughness < ROUGHEST_POLISH ||
                                               maps >> BR_MAP_METALLIC_ROUGHNESS & 1);
    maps &= ~(s->stage->is_draft ? 1u << BR_MAP_NORMAL : 0);
    if (pass == BR_PASS_SOLID || pass == BR_PASS_BLENDED)
        return BR_FEATURE_LIT | s->stage->lighting | (is_polished ? BR_FEATURE_POLISH : 0) | maps |
               (pass == BR_PASS_BLENDED ? BR_FEATURE_BLEND : 0) | (it->draw->decals ? BR_FEATURE_DECALS : 0);
    if (pass == BR_PASS_MOTION || pass == BR_PASS_PELT)
        return pass == BR_PASS_MOTION ? BR_FEATURE_MOTION : BR_FEATURE_PELT;
    if (it->batch->material->values.alpha == BRUNT_ALPHA_OPAQUE)
        return 0;
    return BR_FEATURE_CUT_OUT | (it->batch->maps & 1u << BR_MAP_BASE_COLOR);
}

static uint32_t motion_of(const br_draw *draw) {
    bool is_shards = draw->shards || (draw->gpu && draw->gpu->shards);
    return (draw->instance ? BR_FEATURE_VAT : 0) | (draw->poses || is_shards ? BR_FEATURE_PIECES : 0) |
           (is_shards && draw->drawable->has_edges ? BR_FEATURE_SHARDS : 0) | (draw->rig ? BR_FEATURE_BONES : 0) |
           (draw->lattice ? BR_FEATURE_CRUMPLE : 0) | (draw->shell ? BR_FEATURE_WHEEL_BLUR : 0) |
           (draw->bones ? BR_FEATURE_SKIN : 0) | (draw->wounds ? BR_FEATURE_WOUNDS : 0) |
           (draw->canvas ? BR_FEATURE_CANVAS : 0) | (br_is_particles(draw) && !is_shards ? BR_FEATURE_INSTANCED : 0);
}

static void bind_vat(const br_draw *draw, GLuint program) {
    const br_vat_textures *vat = &draw->drawable->vat;
    br_bind_texture(BR_UNIT_VAT_POSITIONS, vat->positions);
    br_bind_texture(BR_UNIT_VAT_ROTATIONS, vat->rotations);
    br_bind_texture(BR_UNIT_VAT_MASK, draw->mask);
    glUniform1f(glGetUniformLocation(program, "vat_clock"), brunt_masked_vat_clock(draw->instance, draw->time));
    glUniform1f(glGetUniformLocation(program, "vat_frame_rate"), vat->frame_rate);
}

static void bind_hairlines(const br_scene *s, const br_draw *draw, GLuint program) {
    const brunt_hairlines *h = hairlines_of(s, draw);
    glUniform3f(glGetUniformLocation(program, "hairlines.origin"), h->origin.x, h->origin.y, h->origin.z);
    glUniform1f(glGetUniformLocation(program, "hairlines.speed"), h->speed);
    glUniform1f(glGetUniformLocation(program, "hairlines.fine"), h->fine);
    glUniform1f(glGetUniformLocation(program, "hairlines.coarse"), h->coarse);
    glUniform1f(glGetUniformLocation(program, "hairlines.width"), h->width);
    glUniform1f(glGetUniformLocation(program, "hairline_time"),
                draw->poses ? draw->hairline_time : s->stage->hairline_time);
}

static bool is_lit(br_pass pass) {
    return pass == BR_PASS_SOLID || pass == BR_PASS_BLENDED;
}

static void draw_triangles(const br_scene *s, const br_item *it, br_pass pass, uint32_t copies, GLenum culled) {
    const br_batch *batch = it->batch;
    const brunt_gpu_particles *gpu = it->draw->gpu;
    uint32_t instances = gpu && !gpu->shards ? gpu->used : it->draw->sprite_count ? it->draw->sprite_count : copies;
    uint32_t count = s->stage->is_draft ? batch->coarse_count : batch->triangle_count;
    brunt_render_stats *stats = &s->renderer->stats;
    stats->all_draws++;
    stats->draws += is_lit(pass);
    stats->triangles += is_lit(pass) ? (uint64_t)count * instances : 0;
    set_enabled(GL_CULL_FACE, culled != GL_NONE);
    glCullFace(culled == GL_NONE ? GL_BACK : culled);
    uintptr_t offset =
        (uintptr_t)(s->stage->is_draft ? batch->first_coarse : batch->first_triangle) * 3 * sizeof(uint32_t);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *start = (const void *)offset;
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count * 3, GL_UNSIGNED_INT, start, (GLsizei)instances);
}

static uint32_t looks_of(const br_draw *draw) {
    return (draw->rain.size ? BR_FEATURE_RAIN : 0) | (draw->erosion.size ? BR_FEATURE_EROSION : 0);
}

static void bind_motion(const br_scene *s, const br_item *it, GLuint program) {
    const br_draw *draw = it->draw;
    mat4s to_clip =
        glms_mat4_mul(s->stage->earlier_to_clip, draw->earlier ? it->to_stage : br_stage_place_before(s->stage, draw));
    glUniformMatrix4fv(glGetUniformLocation(program, "earlier_to_clip"), 1, GL_FALSE, (const float *)&to_clip);
    br_bind_plain(BR_UNIT_SECOND, draw->earlier);
}

static void bind_draw(const br_scene *s, const br_item *it, uint32_t features, GLuint program) {
    const br_draw *draw = it->draw;
    if (draw->instance)
        bind_vat(draw, program);
    if (draw->marks)
        br_bind_marks(draw, &s->stage->damage_look, program);
    if (features & (BR_FEATURE_PIECES | BR_FEATURE_INSTANCED))
        br_bind_texture(BR_UNIT_VAT_MASK, draw->gpu ? draw->gpu->drawn.texture : draw->mask);
    if (draw->rig || draw->shell)
        br_bind_car(draw, it->batch->material, program);
    if (draw->bones)
        br_bind_figure(s->renderer, draw, program);
    if (features >> BR_MAP_MASKS & 1)
        bind_hairlines(s, draw, program);
    if (features & BR_FEATURE_DECALS)
        br_bind_texture(BR_UNIT_DECALS, draw->decals);
    if (draw->rain.size)
        br_bind_rain(&draw->rain, program);
    if (draw->erosion.size)
        br_bind_erosion(&draw->erosion, program);
    if (features & BR_FEATURE_MOTION)
        bind_motion(s, it, program);
}

static float cutoff_of(const br_batch *batch, br_pass pass) {
    return !is_blended(batch) ? batch->material->values.alpha_cutoff : pass == BR_PASS_MAP ? BLEND_CASTS : BLEND_HIDES;
}

// `copies` are the places in its squad of all that go with it.
static bool draw_together(const br_scene *s, const br_item *it, const GLint *copies, uint32_t count, br_pass pass,
                          const mat4s *to_clip) {
    const br_draw *draw = it->draw;
    const brunt_material *material = &it->batch->material->values;
    if (draw->shell && pass != BR_PASS_BLENDED)
        return true;
    uint32_t features = features_of(s, it, pass) | motion_of(draw) | looks_of(draw) |
                        br_features_of_marks(draw, is_lit(pass)) | (br_is_copy(draw) ? BR_FEATURE_COPIES : 0);
    GLuint program = use(s, BR_PROGRAM_SURFACE, features, to_clip);
    if (!program)
        return false;
    glUniform3fv(glGetUniformLocation(program, "mesh_center"), 1, &draw->drawable->center.x);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_stage"), 1, GL_FALSE, (const float *)&it->to_stage);
    glUniform1f(glGetUniformLocation(program, "alpha_cutoff"), cutoff_of(it->batch, pass));
    br_material_bind(it->batch->material, features, program);
    bind_draw(s, it, features, program);
    if (br_is_copy(draw))
        br_bind_squad(it, copies, count, program);
    glBindVertexArray(it->batch->vertex_array);
    // A masked surface was cut out in the depth pass, so it is lit just where it left its own depth.
    glDepthFunc(pass == BR_PASS_SOLID && material->alpha == BRUNT_ALPHA_MASK ? GL_EQUAL : GL_LEQUAL);

    if (pass == BR_PASS_BLENDED && material->double_sided)
        draw_triangles(s, it, pass, count, GL_FRONT);
    // An open mesh must cast a shadow whichever way it faces. Pieces are closed. A wreck shows its panels from behind,
    // and what erodes shows its inside.
    bool is_open = material->double_sided || draw->lattice || draw->erosion.size || (draw->marks && draw->marks->gone);
    bool both_sides =
        (pass == BR_PASS_MAP && !draw->drawable->vat.positions && !draw->poses) || (is_open && pass != BR_PASS_BLENDED);
    draw_triangles(s, it, pass, count, both_sides ? GL_NONE : GL_BACK);
    return true;
}

bool br_draw_item(const br_scene *s, const br_item *it, br_pass pass, const mat4s *to_clip) {
    return draw_together(s, it, &(GLint){(GLint)it->draw->copy}, 1, pass, to_clip);
}

// What is too clear all over leaves no depth.
static bool is_in_pass(const br_item *it, br_pass pass, br_view view, bool of_particles) {
    if (!(it->draw->views >> view & 1))
        return false;
    if (is_lit(pass))
        return is_blended(it->batch) == (pass == BR_PASS_BLENDED);
    return (pass == BR_PASS_MAP || br_is_particles(it->draw) == of_particles) &&
           !(is_blended(it->batch) && it->batch->material->values.base_color[3] < cutoff_of(it->batch, pass));
}

bool br_draw_items(const br_scene *s, br_pass pass, br_view view, bool of_particles) {
    const br_item *end = s->items + s->item_count;
    for (const br_item *it = s->items, *first = it; it < end; first = it) {
        GLint copies[BR_MOST_COPIES];
        uint32_t count = 0;
        for (; it < end && it->order == first->order; it++)
            if (is_in_pass(it, pass, view, of_particles))
                copies[count++] = (GLint)it->draw->copy;
        if (count && !draw_together(s, first, copies, count, pass, &s->stage->to_clip[view]))
            return false;
    }
    return true;
}
