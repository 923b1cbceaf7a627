#include "passes.h"

#include <stdlib.h>

// The alpha from which a blended surface casts a shadow, and from which it hides what is behind it. The second lets
// foliage that was marked as blended sort by depth.
#define BLEND_CASTS 0.5f
#define BLEND_HIDES 0.98f

typedef enum pass_kind { PASS_MAP, PASS_DEPTH, PASS_SOLID, PASS_BLENDED } pass_kind;

typedef struct item {
    const br_draw *draw;
    const br_batch *batch;
    mat4s to_stage;
    float distance; // From the eye, for what is blended; otherwise 0.
    size_t order;
} item;

typedef struct frame {
    brunt_renderer *renderer;
    const br_stage *stage;
    item *items;
    size_t item_count;
    brunt_error *error;
} frame;

static bool is_blended(const br_batch *batch) {
    return batch->material->values.alpha == BRUNT_ALPHA_BLEND;
}

static int farthest_first(const void *left, const void *right) {
    const item *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool list_items(frame *f) {
    const brunt_renderer *renderer = f->renderer;
    size_t count = 0;
    for (uint32_t i = 0; i < renderer->draw_count; i++)
        count += renderer->draws[i].drawable->batch_count;
    f->items = br_render_alloc(&renderer->def.allocator, count, sizeof(item), f->error);
    if (!f->items)
        return false;
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        const br_draw *draw = &renderer->draws[i];
        mat4s to_stage = br_stage_place(f->stage, draw);
        for (uint32_t b = 0; b < draw->drawable->batch_count; b++, f->item_count++) {
            const br_batch *batch = &draw->drawable->batches[b];
            vec3s offset = glms_vec3_sub(br_to_glm(batch->center), br_to_glm(draw->drawable->center));
            offset = draw->shards ? br_to_glm(draw->shards->position) : offset;
            float distance = glms_vec3_distance(glms_mat4_mulv3(to_stage, offset, 1), f->stage->uniforms.eye);
            f->items[f->item_count] = (item){draw, batch, to_stage, is_blended(batch) ? distance : 0, f->item_count};
        }
    }
    qsort(f->items, f->item_count, sizeof(item), farthest_first);
    return true;
}

static GLuint use(const frame *f, br_program_kind kind, uint32_t features, const mat4s *to_clip) {
    GLuint program = br_use_program(&f->renderer->programs, kind, features, f->error);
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

static const brunt_hairlines *hairlines_of(const frame *f, const br_draw *draw) {
    return draw->poses ? draw->hairlines : f->stage->hairlines;
}

static uint32_t features_of(const frame *f, const item *it, pass_kind pass) {
    uint32_t maps = it->batch->maps & ~(hairlines_of(f, it->draw) ? 0 : 1u << BR_MAP_MASKS);
    if (pass == PASS_SOLID || pass == PASS_BLENDED)
        return BR_FEATURE_LIT | maps | (pass == PASS_BLENDED ? BR_FEATURE_BLEND : 0);
    if (it->batch->material->values.alpha == BRUNT_ALPHA_OPAQUE)
        return 0;
    return BR_FEATURE_CUT_OUT | (it->batch->maps & 1u << BR_MAP_BASE_COLOR);
}

static uint32_t motion_of(const br_draw *draw) {
    return (draw->instance ? BR_FEATURE_VAT : 0) | (draw->poses || draw->shards ? BR_FEATURE_PIECES : 0) |
           (draw->shards && draw->drawable->has_edges ? BR_FEATURE_SHARDS : 0) | (draw->rig ? BR_FEATURE_BONES : 0) |
           (draw->lattice ? BR_FEATURE_CRUMPLE : 0) | (draw->shell ? BR_FEATURE_WHEEL_BLUR : 0) |
           (draw->bones ? BR_FEATURE_SKIN : 0) | (draw->wounds ? BR_FEATURE_WOUNDS : 0) |
           (draw->canvas ? BR_FEATURE_CANVAS : 0);
}

static void bind_vat(const br_draw *draw, GLuint program) {
    const br_vat_textures *vat = &draw->drawable->vat;
    br_bind_texture(BR_UNIT_VAT_POSITIONS, vat->positions);
    br_bind_texture(BR_UNIT_VAT_ROTATIONS, vat->rotations);
    br_bind_texture(BR_UNIT_VAT_MASK, draw->mask);
    glUniform1f(glGetUniformLocation(program, "vat_clock"), brunt_masked_vat_clock(draw->instance, draw->time));
    glUniform1f(glGetUniformLocation(program, "vat_frame_rate"), vat->frame_rate);
}

static void bind_hairlines(const frame *f, const br_draw *draw, GLuint program) {
    const brunt_hairlines *h = hairlines_of(f, draw);
    glUniform3f(glGetUniformLocation(program, "hairlines.origin"), h->origin.x, h->origin.y, h->origin.z);
    glUniform1f(glGetUniformLocation(program, "hairlines.speed"), h->speed);
    glUniform1f(glGetUniformLocation(program, "hairlines.fine"), h->fine);
    glUniform1f(glGetUniformLocation(program, "hairlines.coarse"), h->coarse);
    glUniform1f(glGetUniformLocation(program, "hairlines.width"), h->width);
    glUniform1f(glGetUniformLocation(program, "hairline_time"),
                draw->poses ? draw->hairline_time : f->stage->hairline_time);
}

static void draw_triangles(const br_batch *batch, GLenum culled) {
    set_enabled(GL_CULL_FACE, culled != GL_NONE);
    glCullFace(culled == GL_NONE ? GL_BACK : culled);
    uintptr_t offset = (uintptr_t)batch->first_triangle * 3 * sizeof(uint32_t);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    glDrawElements(GL_TRIANGLES, (GLsizei)batch->triangle_count * 3, GL_UNSIGNED_INT, (const void *)offset);
}

static bool draw_item(const frame *f, const item *it, pass_kind pass, const mat4s *to_clip) {
    const brunt_material *material = &it->batch->material->values;
    if (it->draw->shell && pass != PASS_BLENDED)
        return true;
    uint32_t features = features_of(f, it, pass) | motion_of(it->draw) |
                        br_features_of_marks(it->draw, pass == PASS_SOLID || pass == PASS_BLENDED);
    GLuint program = use(f, BR_PROGRAM_SURFACE, features, to_clip);
    if (!program)
        return false;
    brunt_vec3 center = it->draw->drawable->center;
    glUniform3f(glGetUniformLocation(program, "mesh_center"), center.x, center.y, center.z);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_stage"), 1, GL_FALSE, (const float *)&it->to_stage);
    float blend_cutoff = pass == PASS_MAP ? BLEND_CASTS : BLEND_HIDES;
    glUniform1f(glGetUniformLocation(program, "alpha_cutoff"),
                is_blended(it->batch) ? blend_cutoff : material->alpha_cutoff);
    br_material_bind(it->batch->material, features, program);
    if (it->draw->instance)
        bind_vat(it->draw, program);
    if (it->draw->marks)
        br_bind_marks(it->draw, &f->stage->damage_look, program);
    if (it->draw->poses || it->draw->shards)
        br_bind_texture(BR_UNIT_VAT_MASK, it->draw->mask);
    if (it->draw->rig || it->draw->shell)
        br_bind_car(it->draw, it->batch->material, program);
    if (it->draw->bones)
        br_bind_figure(f->renderer, it->draw, program);
    if (features >> BR_MAP_MASKS & 1)
        bind_hairlines(f, it->draw, program);
    glBindVertexArray(it->batch->vertex_array);
    // A masked surface was cut out in the depth pass, so it is lit just where it left its own depth.
    glDepthFunc(pass == PASS_SOLID && material->alpha == BRUNT_ALPHA_MASK ? GL_EQUAL : GL_LEQUAL);

    if (pass == PASS_BLENDED && material->double_sided)
        draw_triangles(it->batch, GL_FRONT);
    // An open mesh must cast a shadow whichever way it faces. Pieces are closed. A wreck shows its
    // panels from behind.
    bool both_sides = (pass == PASS_MAP && !it->draw->drawable->vat.positions && !it->draw->poses) ||
                      ((material->double_sided || it->draw->lattice || (it->draw->marks && it->draw->marks->gone)) &&
                       pass != PASS_BLENDED);
    draw_triangles(it->batch, both_sides ? GL_NONE : GL_BACK);
    return true;
}

static bool draw_items(const frame *f, pass_kind pass, const mat4s *to_clip) {
    bool lit = pass == PASS_SOLID || pass == PASS_BLENDED;
    for (const item *it = f->items; it < f->items + f->item_count; it++)
        if ((!lit || is_blended(it->batch) == (pass == PASS_BLENDED)) && !draw_item(f, it, pass, to_clip))
            return false;
    return true;
}

// For the shaders that make their own vertices.
static bool draw_shape(const frame *f, br_program_kind kind) {
    bool ground = kind == BR_PROGRAM_GROUND;
    if (!use(f, kind, 0, &f->stage->camera_to_clip))
        return false;
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glDepthFunc(GL_LEQUAL);
    glBindVertexArray(f->renderer->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, ground ? 4 : 3);
    return true;
}

static void begin_depths(const br_target *target) {
    br_target_bind(target);
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void begin_colors(const br_target *target) {
    br_target_bind(target);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static bool draw_map(const frame *f, const br_target *target, const mat4s *to_clip) {
    begin_depths(target);
    // What has left the bounds towards the light still casts its shadow.
    glEnable(GL_DEPTH_CLAMP);
    bool drawn = draw_items(f, PASS_MAP, to_clip);
    glDisable(GL_DEPTH_CLAMP);
    return drawn;
}

// With depth laid first, each pixel is lit once, however many cut faces lie behind it.
static bool draw_depths(const frame *f) {
    begin_depths(&f->renderer->targets.scene);
    return draw_items(f, PASS_DEPTH, &f->stage->camera_to_clip) &&
           (!f->stage->uniforms.ground || draw_shape(f, BR_PROGRAM_GROUND));
}

static bool draw_occlusion(const frame *f) {
    const br_targets *targets = &f->renderer->targets;
    if (!draw_map(f, &targets->overhead, &f->stage->overhead_to_clip))
        return false;
    begin_colors(&targets->occlusion);
    if (!draw_shape(f, BR_PROGRAM_OCCLUSION))
        return false;
    begin_colors(&targets->blurred);
    br_bind_texture(BR_UNIT_OCCLUSION, targets->occlusion.texture);
    bool drawn = draw_shape(f, BR_PROGRAM_OCCLUSION_BLUR);
    br_bind_texture(BR_UNIT_OCCLUSION, targets->blurred.texture);
    return drawn;
}

static bool draw_light(const frame *f) {
    const mat4s *to_clip = &f->stage->camera_to_clip;
    begin_colors(&f->renderer->targets.scene);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!draw_items(f, PASS_SOLID, to_clip))
        return false;
    glEnable(GL_BLEND);
    bool drawn = draw_items(f, PASS_BLENDED, to_clip);
    glDisable(GL_BLEND);
    begin_colors(&f->renderer->targets.picture);
    return drawn && draw_shape(f, BR_PROGRAM_FINISH);
}

// Whole, because a mask is tiny, and taking its changes would hide them from the host's own renderer.
static bool upload_masks(brunt_renderer *renderer, brunt_error *error) {
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        br_draw *draw = &renderer->draws[i];
        const br_vat_textures *vat = &draw->drawable->vat;
        if (draw->instance)
            draw->mask = br_data_texture(GL_R32F, GL_RED, vat->width, vat->rows_per_frame,
                                         brunt_masked_vat_mask(draw->instance));
        if (draw->rig)
            br_upload_rig(draw);
        if (!br_upload_marks(renderer, draw, error))
            return false;
        if (draw->bones && !br_upload_figure_state(renderer, draw, error))
            return false;
        if (draw->poses && !(draw->mask = br_pose_texture(renderer, draw, error)))
            return false;
    }
    return true;
}

bool br_run_passes(brunt_renderer *renderer, const br_stage *stage, brunt_error *error) {
    const br_targets *targets = &renderer->targets;
    frame f = {.renderer = renderer, .stage = stage, .error = error};
    glBufferData(GL_UNIFORM_BUFFER, sizeof stage->uniforms, &stage->uniforms, GL_STREAM_DRAW);
    bool drawn = upload_masks(renderer, error) && list_items(&f) &&
                 (!stage->uniforms.shadows || draw_map(&f, &targets->sun, &stage->sun_to_clip)) && draw_depths(&f) &&
                 (!stage->uniforms.occlusion || draw_occlusion(&f)) && draw_light(&f);
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        const br_draw *draw = &renderer->draws[i];
        glDeleteTextures(7, (GLuint[]){draw->mask, draw->lattice, draw->wounds, draw->stamps, draw->canvas,
                                       draw->damage_map, draw->holes});
    }
    br_render_free(&renderer->def.allocator, f.items);
    return drawn;
}
