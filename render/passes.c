// The order of a picture's passes.
#include "passes.h"

static void draw_strip(const br_scene *s, GLsizei vertices) {
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glDepthFunc(GL_LEQUAL);
    glBindVertexArray(s->renderer->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertices);
}

void br_cover_target(const br_scene *s) {
    draw_strip(s, 3);
}

// For the shaders that make their own vertices.
static bool draw_shape(const br_scene *s, br_program_kind kind) {
    bool is_lit = kind == BR_PROGRAM_FINISH || kind == BR_PROGRAM_RESOLVE;
    uint32_t features = is_lit ? s->stage->lighting | (s->renderer->ground_decals ? BR_FEATURE_DECALS : 0) : 0;
    GLuint program = br_use_program(&s->renderer->programs, kind, features, s->error);
    if (!program)
        return false;
    if (features & BR_FEATURE_DECALS)
        br_bind_ground_decals(s->renderer, s->stage, program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE,
                       (const float *)&s->stage->to_clip[BR_CAMERA]);
    draw_strip(s, kind == BR_PROGRAM_GROUND ? 4 : 3);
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

static bool draw_map(const br_scene *s, const br_target *target, br_view view) {
    if (!(s->stage->views >> view & 1))
        return true;
    begin_depths(target);
    // What has left the bounds towards the light still casts its shadow.
    glEnable(GL_DEPTH_CLAMP);
    bool drawn = br_draw_items(s, BR_PASS_MAP, view, false);
    glDisable(GL_DEPTH_CLAMP);
    return drawn;
}

static bool run_gpu_particles(const br_scene *s) {
    br_target_bind(&s->renderer->targets.picture);
    for (brunt_gpu_particles *gpu = s->renderer->effects.gpus; gpu; gpu = gpu->next)
        if (gpu->is_drawn && !(br_run_gpu_steps(gpu, true, s->error) && br_present_gpu_particles(gpu, s->error)))
            return false;
    return true;
}

// With depth laid first, each pixel is lit once, however many cut faces lie behind it. Particles come after the ranges
// have been read, or those on the GPU would collide with themselves.
static bool draw_depths(const br_scene *s, bool has_post) {
    begin_depths(&s->renderer->targets.scene);
    if (!br_draw_items(s, BR_PASS_DEPTH, BR_CAMERA, false) ||
        (s->stage->uniforms.ground && !draw_shape(s, BR_PROGRAM_GROUND)) ||
        (has_post && !(br_find_ranges(s) && run_gpu_particles(s))))
        return false;
    br_target_bind(&s->renderer->targets.scene);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    return br_draw_items(s, BR_PASS_DEPTH, BR_CAMERA, true);
}

static bool draw_occlusion(const br_scene *s) {
    const br_targets *targets = &s->renderer->targets;
    if (!draw_map(s, &targets->overhead, BR_OVERHEAD))
        return false;
    begin_colors(&targets->occlusion);
    if (!draw_shape(s, BR_PROGRAM_OCCLUSION))
        return false;
    begin_colors(&targets->blurred);
    br_bind_texture(BR_UNIT_OCCLUSION, targets->occlusion.texture);
    bool drawn = draw_shape(s, BR_PROGRAM_OCCLUSION_BLUR);
    br_bind_texture(BR_UNIT_OCCLUSION, targets->blurred.texture);
    return drawn;
}

static bool draw_light(const br_scene *s) {
    begin_colors(&s->renderer->targets.scene);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!br_draw_items(s, BR_PASS_SOLID, BR_CAMERA, false))
        return false;
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bool drawn = br_draw_items(s, BR_PASS_BLENDED, BR_CAMERA, false);
    glDisable(GL_BLEND);
    return drawn;
}

// Sprites come after motion blur, since the motion that is known at a pixel is that of what lies behind them.
static bool finish(const br_scene *s, bool has_post) {
    const br_targets *targets = &s->renderer->targets;
    begin_colors(has_post ? &targets->post.lit : &targets->picture);
    if (!has_post)
        return draw_shape(s, BR_PROGRAM_FINISH);
    br_bind_plain(BR_UNIT_RANGES, targets->post.ranges.texture);
    return draw_shape(s, BR_PROGRAM_RESOLVE) && br_blur_motion(s) && br_draw_looks(s) && br_draw_sprite_lists(s) &&
           br_develop(s);
}

static bool upload_earlier(brunt_renderer *renderer, br_draw *draw, brunt_error *error) {
    br_draw then = {draw->drawable, draw->pose, .poses = draw->before, .bones = draw->before};
    if (draw->bones && !br_upload_figure_state(renderer, &then, error))
        return false;
    return (draw->earlier = draw->bones ? then.mask : br_pose_texture(renderer, &then, error));
}

// Whole, because a mask is tiny, and taking its changes would hide them from the host's own renderer.
static bool upload_state(brunt_renderer *renderer, br_draw *draw, brunt_error *error) {
    const br_vat_textures *vat = &draw->drawable->vat;
    const brunt_sprite *sprites = renderer->effects.sprites.items;
    if (draw->instance)
        draw->mask =
            br_data_texture(GL_R32F, GL_RED, vat->width, vat->rows_per_frame, brunt_masked_vat_mask(draw->instance));
    if (draw->rig)
        br_upload_rig(draw);
    draw->decals = br_decal_texture(renderer, draw->decal_sheet);
    return br_upload_marks(renderer, draw, error) && (!draw->bones || br_upload_figure_state(renderer, draw, error)) &&
           (!draw->poses || (draw->mask = br_pose_texture(renderer, draw, error))) &&
           (!draw->before || !(draw->poses || draw->bones) || upload_earlier(renderer, draw, error)) &&
           (!draw->sprite_count || (draw->mask = br_list_texture(renderer, sprites + draw->first_sprite,
                                                                 (size_t)draw->sprite_count * BR_SPRITE_TEXELS,
                                                                 BR_SPRITE_TEXELS * BR_SPRITES_IN_ROW, error)));
}

static bool needs_post(const brunt_renderer *renderer, const br_stage *stage) {
    bool needs = stage->bloom > 0 || stage->camera_moves || renderer->effects.styles.count;
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        const br_draw *draw = &renderer->draws[i];
        needs |= draw->before || draw->gpu || draw->sheds_motes || draw->dodge.ghosts;
    }
    return needs;
}

static bool prepare_draws(const br_scene *s) {
    brunt_renderer *renderer = s->renderer;
    renderer->stats = (brunt_render_stats){renderer->draw_count};
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        br_cull(s->stage, &renderer->draws[i]);
        renderer->stats.culled += !(renderer->draws[i].views >> BR_CAMERA & 1);
    }
    br_form_squads(renderer);
    renderer->ground_decals = br_decal_texture(renderer, renderer->ground_sheet);
    bool well = true;
    for (uint32_t i = 0; well && i < renderer->draw_count; i++) {
        br_draw *draw = &renderer->draws[i];
        well = br_is_copy(draw) ? draw->head != draw || br_upload_squad(s, draw)
                                : !draw->views || upload_state(renderer, draw, s->error);
    }
    return well;
}

bool br_run_passes(brunt_renderer *renderer, const br_stage *stage, brunt_error *error) {
    br_targets *targets = &renderer->targets;
    br_scene s = {.renderer = renderer, .stage = stage, .error = error};
    glBufferData(GL_UNIFORM_BUFFER, sizeof stage->uniforms, &stage->uniforms, GL_STREAM_DRAW);
    bool has_post = needs_post(renderer, stage), drawn = !has_post || br_need_post_targets(targets, error);
    drawn = drawn && prepare_draws(&s) && br_list_items(&s) && draw_depths(&s, has_post) &&
            draw_map(&s, &targets->sun, BR_SUN) && draw_map(&s, &targets->far_sun, BR_FAR_SUN) &&
            (!stage->uniforms.occlusion || draw_occlusion(&s)) && draw_light(&s) && finish(&s, has_post) &&
            br_draw_line_list(&s) && br_draw_marker_quads(&s);
    for (uint32_t i = 0; i < renderer->draw_count; i++) {
        const br_draw *draw = &renderer->draws[i];
        const GLuint textures[] = {draw->mask,       draw->lattice, draw->wounds,  draw->stamps, draw->canvas,
                                   draw->damage_map, draw->holes,   draw->earlier, draw->copies, draw->decals};
        glDeleteTextures(sizeof textures / sizeof *textures, textures);
    }
    glDeleteTextures(1, &renderer->ground_decals);
    renderer->ground_decals = 0;
    br_render_free(&renderer->def.allocator, s.items);
    return drawn;
}
