// Particles that live in buffers, and are stepped by transform feedback through shaders/particles.glsl.
#include "renderer.h"

#include <string.h>

enum { STATE_TEXELS = 3, POSE_TEXELS = 2 };

static void make_buffers(brunt_gpu_particles *gpu) {
    glGenBuffers(2, gpu->states);
    glGenVertexArrays(2, gpu->vertex_arrays);
    for (int k = 0; k < 2; k++) {
        glBindBuffer(GL_ARRAY_BUFFER, gpu->states[k]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(gpu->capacity * sizeof(brunt_particle)), NULL, GL_DYNAMIC_COPY);
        glBindVertexArray(gpu->vertex_arrays[k]);
        br_bind_texel_attributes(STATE_TEXELS);
    }
}

brunt_gpu_particles *brunt_upload_emitter(brunt_renderer *renderer, const brunt_emitter *emitter, brunt_error *error) {
    brunt_emitter whole;
    brunt_gpu_particles *gpu = NULL;
    if (!br_check_renderer(renderer, error) || !brunt_emitter_check(emitter, &whole, error) ||
        (whole.form == BRUNT_FORM_RIBBON &&
         !br_render_fail(error, BRUNT_ERROR_ARGUMENT, "A ribbon cannot run on the GPU. Use another form.")) ||
        !(gpu = br_render_alloc(&renderer->def.allocator, 1, sizeof *gpu, error)))
        return NULL;
    *gpu = (brunt_gpu_particles){renderer, renderer->effects.gpus, whole, whole.capacity};
    renderer->effects.gpus = gpu;
    if (!br_context_enter(&renderer->context, error))
        return NULL;
    make_buffers(gpu);
    return br_context_leave(&renderer->context, true, error) ? gpu : NULL;
}

bool brunt_gpu_set(brunt_gpu_particles *gpu, const brunt_particle *particles, uint32_t count, brunt_error *error) {
    if (!gpu || (count && !particles) || count > gpu->capacity)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_gpu_set needs uploaded particles, and no more than their capacity.");
    if (!br_context_enter(&gpu->renderer->context, error))
        return false;
    gpu->steps.count = gpu->births.count = 0;
    gpu->used = count;
    gpu->cursor = count % gpu->capacity;
    glBindBuffer(GL_ARRAY_BUFFER, gpu->states[0]);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(count * sizeof *particles), particles);
    return br_context_leave(&gpu->renderer->context, true, error);
}

bool brunt_gpu_step(brunt_gpu_particles *gpu, const brunt_effects_stats *stats, const brunt_batch *batch,
                    brunt_error *error) {
    if (!gpu || !stats || (batch && gpu->shards))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_gpu_step needs uploaded particles and the effects' stats. Shards take no batch.");
    const brunt_allocator *allocator = &gpu->renderer->def.allocator;
    uint32_t count = batch ? batch->birth_count : 0;
    brunt_birth *births = br_list_extend(&gpu->births, allocator, count, sizeof *births, error);
    br_gpu_step *step = births ? br_list_extend(&gpu->steps, allocator, 1, sizeof *step, error) : NULL;
    if (!step) {
        gpu->births.count -= births ? count : 0;
        return false;
    }
    *step = (br_gpu_step){*stats, count};
    if (count)
        memcpy(births, batch->births, count * sizeof *births);
    if (batch && batch->is_on_gpu)
        gpu->emitter = *batch->emitter;
    return br_render_succeed(error);
}

static GLuint use(const brunt_gpu_particles *gpu, br_program_kind kind, float seconds, brunt_error *error) {
    GLuint program = br_use_program(&gpu->renderer->programs, kind, 0, error);
    if (program)
        glUniform1f(glGetUniformLocation(program, "seconds"), seconds);
    glBindVertexArray(kind == BR_PROGRAM_BEAR ? gpu->renderer->no_vertices : gpu->vertex_arrays[0]);
    return program;
}

static bool move(brunt_gpu_particles *gpu, const brunt_effects_stats *stats, bool sees_depths, brunt_error *error) {
    GLuint program = use(gpu, BR_PROGRAM_MOVE, stats->step, error);
    if (!program)
        return false;
    const brunt_air *air = &stats->air;
    glUniform4f(glGetUniformLocation(program, "gravity_and_ground"), air->gravity.x, air->gravity.y, air->gravity.z,
                air->ground);
    glUniform4f(glGetUniformLocation(program, "wind_and_phase"), air->wind.x, air->wind.y, air->wind.z, stats->phase);
    glUniform1f(glGetUniformLocation(program, "sees_depths"), sees_depths && gpu->emitter.collision);
    br_begin_capture(gpu->states[1], 0, gpu->used * sizeof(brunt_particle));
    glDrawArrays(GL_POINTS, 0, (GLsizei)gpu->used);
    br_end_capture();
    GLuint state = gpu->states[0], vertex_array = gpu->vertex_arrays[0];
    gpu->states[0] = gpu->states[1];
    gpu->vertex_arrays[0] = gpu->vertex_arrays[1];
    gpu->states[1] = state;
    gpu->vertex_arrays[1] = vertex_array;
    return true;
}

// The buffer is a ring, so a birth may come in two parts.
static bool bear(brunt_gpu_particles *gpu, const brunt_birth *b, brunt_error *error) {
    GLuint program = use(gpu, BR_PROGRAM_BEAR, 0, error);
    if (!program)
        return false;
    glUniform4f(glGetUniformLocation(program, "birth.from"), b->from.x, b->from.y, b->from.z, b->oldest);
    glUniform4f(glGetUniformLocation(program, "birth.to"), b->to.x, b->to.y, b->to.z, b->newest);
    glUniform3fv(glGetUniformLocation(program, "birth.direction"), 1, &b->direction.x);
    glUniform3fv(glGetUniformLocation(program, "birth.velocity"), 1, &b->velocity.x);
    glUniform2f(glGetUniformLocation(program, "birth.numbers"), (float)b->count, (float)b->seed);
    glUniform3f(glGetUniformLocation(program, "birth.scaling"), b->scale, b->reach, b->tint);
    for (uint32_t done = 0, count; done < b->count; done += count) {
        count = b->count - done < gpu->capacity - gpu->cursor ? b->count - done : gpu->capacity - gpu->cursor;
        br_begin_capture(gpu->states[0], gpu->cursor * sizeof(brunt_particle), count * sizeof(brunt_particle));
        glDrawArrays(GL_POINTS, (GLint)done, (GLsizei)count);
        br_end_capture();
        gpu->used = gpu->cursor + count > gpu->used ? gpu->cursor + count : gpu->used;
        gpu->cursor = (gpu->cursor + count) % gpu->capacity;
    }
    return true;
}

static GLuint bind_emitter(const brunt_gpu_particles *gpu) {
    float texels[BRUNT_EMITTER_ROWS * BRUNT_CURVE_KEYS * 4];
    brunt_emitter_texels(&gpu->emitter, texels);
    GLuint texture = br_data_texture(GL_RGBA32F, GL_RGBA, BRUNT_CURVE_KEYS, BRUNT_EMITTER_ROWS, texels);
    br_bind_plain(BR_UNIT_THIRD, texture);
    return texture;
}

bool br_run_gpu_steps(brunt_gpu_particles *gpu, bool sees_depths, brunt_error *error) {
    GLuint emitter = bind_emitter(gpu);
    bool well = true;
    for (uint32_t i = 0, birth = 0; well && i < gpu->steps.count; i++) {
        const br_gpu_step *step = (const br_gpu_step *)gpu->steps.items + i;
        well = !gpu->used || move(gpu, &step->stats, sees_depths, error);
        for (uint32_t k = 0; well && k < step->birth_count; k++)
            well = bear(gpu, (const brunt_birth *)gpu->births.items + birth++, error);
    }
    gpu->steps.count = gpu->births.count = 0;
    glDeleteTextures(1, &emitter);
    return well;
}

bool br_present_gpu_particles(brunt_gpu_particles *gpu, brunt_error *error) {
    GLuint program = use(gpu, gpu->shards ? BR_PROGRAM_SHARD_POSES : BR_PROGRAM_PARTICLE_SPRITES, gpu->ahead, error);
    if (!program)
        return false;
    GLuint emitter = bind_emitter(gpu);
    glUniform4fv(glGetUniformLocation(program, "laying_flat"), 1, &gpu->laying_flat.x);
    br_bind_plain(BR_UNIT_SECOND, gpu->first_turns);
    br_begin_feedback(&gpu->drawn, gpu->used, gpu->shards ? POSE_TEXELS : BR_SPRITE_TEXELS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)gpu->used);
    br_end_feedback(&gpu->drawn);
    glDeleteTextures(1, &emitter);
    return true;
}

bool brunt_draw_gpu_particles(brunt_renderer *renderer, brunt_gpu_particles *gpu, float ahead, brunt_error *error) {
    if (!gpu || gpu->renderer != renderer)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_gpu_particles needs particles that were uploaded to this renderer.");
    const brunt_picture *picture = NULL;
    br_style *style = NULL;
    if (!gpu->used && !gpu->births.count) {
        gpu->steps.count = 0;
        return br_render_succeed(error);
    }
    if (!gpu->shards && !br_picture_for(renderer, &gpu->emitter, &picture, error))
        return false;
    const brunt_drawable *mesh = picture ? picture->mesh : gpu->shards;
    if (mesh ? !brunt_draw(renderer, mesh, NULL, error)
             : !(style = br_add_style(renderer, &gpu->emitter, picture, error)))
        return false;
    *(style ? &style->gpu : &br_last_draw(renderer)->gpu) = gpu;
    gpu->is_drawn = true;
    gpu->ahead = ahead > 0 ? ahead : 0;
    return br_render_succeed(error);
}

bool brunt_gpu_read(brunt_gpu_particles *gpu, brunt_particle *particles, uint32_t count, brunt_error *error) {
    if (!gpu || (count && !particles))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_gpu_read needs uploaded particles, and room for them.");
    if (!br_context_enter(&gpu->renderer->context, error))
        return false;
    br_target_bind(&gpu->renderer->targets.picture);
    bool well = br_run_gpu_steps(gpu, false, error);
    uint32_t known = count < gpu->used ? count : gpu->used;
    glBindBuffer(GL_ARRAY_BUFFER, gpu->states[0]);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(known * sizeof *particles), particles);
    for (uint32_t i = known; i < count; i++)
        particles[i] = (brunt_particle){0};
    return br_context_leave(&gpu->renderer->context, well, error);
}
