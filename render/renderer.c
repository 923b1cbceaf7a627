// The renderer's life, its list of draws, and reading a picture back.
#include "passes.h"

#include <string.h>

enum { FIRST_DRAW_CAPACITY = 16, MAX_SUPERSAMPLING = 4 };

static bool check_def(const brunt_renderer_def *def, brunt_error *error) {
    if (!def->width || !def->height || def->width > BRUNT_MAX_PICTURE_SIZE || def->height > BRUNT_MAX_PICTURE_SIZE)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The picture is %u by %u. Each side must be from 1 to %u.",
                              def->width, def->height, BRUNT_MAX_PICTURE_SIZE);
    if (!def->supersampling || def->supersampling > MAX_SUPERSAMPLING)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "supersampling is %u. Use 1 to %d.", def->supersampling,
                              MAX_SUPERSAMPLING);
    if (!def->allocator.allocate != !def->allocator.release)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The allocator needs both of its functions, or neither.");
    return true;
}

// The state that no pass changes.
static void set_lasting_state(brunt_renderer *renderer) {
    GLuint stage_buffer;
    glGenBuffers(1, &stage_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(br_stage_uniforms), &(br_stage_uniforms){0}, GL_STREAM_DRAW);
    glGenVertexArrays(1, &renderer->no_vertices);
    glEnable(GL_DEPTH_TEST);
    // Streams that a mesh lacks read as zero, except colour.
    glVertexAttrib4f(BR_IN_COLOR, 1, 1, 1, 1);
}

static bool start(brunt_renderer *renderer, brunt_error *error) {
    const brunt_renderer_def *def = &renderer->def;
    if (!br_context_create(&renderer->context, error) || !br_context_enter(&renderer->context, error))
        return false;
    set_lasting_state(renderer);
    bool made = br_targets_create(&renderer->targets, def->width, def->height, def->supersampling, error);
    return br_context_leave(&renderer->context, made, error);
}

brunt_renderer *brunt_renderer_create(const brunt_renderer_def *def, brunt_error *error) {
    brunt_renderer_def options = brunt_renderer_def_default();
    if (!br_render_read_def(&options, def, "brunt_renderer_def", error) || !check_def(&options, error))
        return NULL;
    brunt_renderer *renderer = br_render_alloc(&options.allocator, 1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->def = options;
    renderer->grey.values = brunt_material_default();
    for (int channel = 0; channel < 3; channel++)
        renderer->grey.values.base_color[channel] = 0.5f;
    if (start(renderer, error))
        return renderer;
    brunt_renderer_destroy(renderer);
    return NULL;
}

void brunt_renderer_destroy(brunt_renderer *renderer) {
    if (!renderer)
        return;
    brunt_allocator allocator = renderer->def.allocator;
    br_context_destroy(&renderer->context);
    for (brunt_drawable *drawable = renderer->drawables, *next; drawable; drawable = next) {
        next = drawable->next;
        br_render_free(&allocator, drawable->pieces);
        br_render_free(&allocator, drawable);
    }
    for (brunt_material_set *set = renderer->material_sets, *next; set; set = next) {
        next = set->next;
        br_render_free(&allocator, set);
    }
    br_free_cars(renderer);
    br_free_effects(renderer);
    for (size_t i = 0; i < BR_MOST_SHADERS; i++)
        br_render_free(&allocator, renderer->programs.edits[i]);
    br_render_free(&allocator, renderer->lines.items);
    br_render_free(&allocator, renderer->decal_sheets.items);
    br_render_free(&allocator, renderer->draws);
    br_render_free(&allocator, renderer);
}

bool br_check_renderer(const brunt_renderer *renderer, brunt_error *error) {
    return renderer || br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The call needs a renderer, and got NULL.");
}

bool brunt_renderer_resize(brunt_renderer *renderer, uint32_t width, uint32_t height, uint32_t supersampling,
                           brunt_error *error) {
    if (!br_check_renderer(renderer, error))
        return false;
    brunt_renderer_def def = {
        sizeof def, width, height, supersampling, renderer->def.allocator, renderer->def.simplifies};
    if (!check_def(&def, error) || !br_context_enter(&renderer->context, error))
        return false;
    br_targets_destroy(&renderer->targets);
    bool made = br_targets_create(&renderer->targets, width, height, supersampling, error);
    renderer->def = made ? def : renderer->def;
    if (!made) {
        br_targets_destroy(&renderer->targets);
        br_targets_create(&renderer->targets, renderer->def.width, renderer->def.height, renderer->def.supersampling,
                          NULL);
    }
    return br_context_leave(&renderer->context, made, error);
}

const brunt_render_stats *brunt_renderer_get_stats(const brunt_renderer *renderer) {
    return renderer ? &renderer->stats : NULL;
}

static bool make_room_for_draw(brunt_renderer *renderer, brunt_error *error) {
    if (renderer->draw_count < renderer->draw_capacity)
        return true;
    uint32_t capacity = renderer->draw_capacity ? renderer->draw_capacity * 2 : FIRST_DRAW_CAPACITY;
    br_draw *draws = br_render_alloc(&renderer->def.allocator, capacity, sizeof *draws, error);
    if (!draws)
        return false;
    if (renderer->draws)
        memcpy(draws, renderer->draws, renderer->draw_count * sizeof *draws);
    br_render_free(&renderer->def.allocator, renderer->draws);
    renderer->draws = draws;
    renderer->draw_capacity = capacity;
    return true;
}

static bool is_pose(const brunt_pose *pose) {
    brunt_quat q = pose->rotation;
    return br_render_finite(pose->position) && fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01f;
}

bool brunt_draw(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose, brunt_error *error) {
    if (!renderer || !drawable || drawable->renderer != renderer)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "Drawing needs a renderer, and a drawable uploaded to it.");
    if (pose && !is_pose(pose))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "A pose needs a finite position and a unit quaternion.");
    if (!make_room_for_draw(renderer, error))
        return false;
    renderer->latest = renderer->draw_count;
    renderer->draws[renderer->draw_count++] =
        (br_draw){.drawable = drawable, .pose = pose ? *pose : (brunt_pose){.rotation.w = 1}};
    return br_render_succeed(error);
}

bool brunt_draw_masked_vat(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose,
                           const brunt_masked_vat *instance, double time, brunt_error *error) {
    const brunt_vat *asset = brunt_masked_vat_asset(instance);
    if (!drawable || !asset || !isfinite(time) || asset->width != (uint32_t)drawable->vat.width ||
        asset->rows_per_frame != (uint32_t)drawable->vat.rows_per_frame)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_masked_vat needs a drawable from brunt_upload_vat, an instance of that VAT, "
                              "and a finite time.");
    if (!brunt_draw(renderer, drawable, pose, error))
        return false;
    br_draw *draw = &renderer->draws[renderer->draw_count - 1];
    draw->instance = instance;
    draw->time = time;
    return true;
}

bool brunt_draw_pieces(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *poses,
                       const brunt_hairlines *hairlines, float hairline_time, brunt_error *error) {
    if (!drawable || !drawable->piece_count || !poses)
        return br_render_fail(
            error, BRUNT_ERROR_ARGUMENT,
            "brunt_draw_pieces needs a drawable from brunt_upload_pieces, and a pose for each piece.");
    for (uint32_t i = 0; i < drawable->piece_count; i++)
        if (!is_pose(&poses[i]))
            return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                                  "Piece %u needs a finite position and a unit quaternion.", i);
    if (!brunt_draw(renderer, drawable, NULL, error))
        return false;
    br_draw *draw = &renderer->draws[renderer->draw_count - 1];
    draw->poses = poses;
    draw->hairlines = hairlines;
    draw->hairline_time = hairline_time;
    return true;
}

static bool render_draws(brunt_renderer *renderer, const brunt_view_def *def, uint8_t *pixels, brunt_error *error) {
    br_stage stage;
    if (!pixels)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_render needs somewhere to put its pixels.");
    if (!br_stage_make(&stage, renderer, def, error) || !br_context_enter(&renderer->context, error))
        return false;
    bool drawn = br_run_passes(renderer, &stage, error);
    if (drawn)
        glReadPixels(0, 0, (GLsizei)renderer->def.width, (GLsizei)renderer->def.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
    return br_context_leave(&renderer->context, drawn, error);
}

bool brunt_render(brunt_renderer *renderer, const brunt_view_def *def, uint8_t *pixels, brunt_error *error) {
    if (!br_check_renderer(renderer, error))
        return false;
    bool rendered = render_draws(renderer, def, pixels, error);
    br_effects *effects = &renderer->effects;
    renderer->draw_count = renderer->lines.count = effects->styles.count = effects->sprites.count =
        effects->quads.count = 0;
    renderer->decal_sheets.count = renderer->ground_sheet = 0;
    for (brunt_gpu_particles *gpu = effects->gpus; gpu; gpu = gpu->next)
        gpu->is_drawn = false;
    return rendered;
}
