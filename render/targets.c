#include "targets.h"

#include "programs.h"
#include "support.h"

enum { MIN_SUN_SIZE = 256, MAX_SUN_SIZE = 4096, OVERHEAD_SIZE = 256 };

static GLint limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLint at_most(GLint value, GLint most) {
    return value < most ? value : most;
}

void br_bind_texture(GLuint unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

GLuint br_data_texture(GLenum storage, GLenum channels, GLsizei width, GLsizei height, const float *texels) {
    GLuint texture;
    glGenTextures(1, &texture);
    br_bind_texture(0, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)storage, width, height, 0, channels, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static void begin_target(br_target *target, GLsizei width, GLsizei height) {
    *target = (br_target){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_color_target(br_target *target, GLenum storage, GLenum channels, GLsizei width, GLsizei height) {
    begin_target(target, width, height);
    target->texture = br_data_texture(storage, channels, width, height, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    return is_complete();
}

static bool make_depth_target(br_target *target, GLuint unit, GLsizei width, GLsizei height) {
    begin_target(target, width, height);
    target->texture = br_data_texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, width, height, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    br_bind_texture(unit, target->texture);
    return is_complete();
}

static void attach_samples(const br_target *target, GLenum attachment, GLenum storage, GLsizei samples) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, storage, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static bool make_scene_target(br_target *target, GLsizei width, GLsizei height, GLsizei samples) {
    begin_target(target, width, height);
    attach_samples(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach_samples(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
    return is_complete();
}

// The sun's depths are read a second way, through the hardware's filtered comparison.
static void bind_sun_tests(GLuint texture) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(BR_UNIT_SUN_TESTS, sampler);
    br_bind_texture(BR_UNIT_SUN_TESTS, texture);
}

bool br_targets_create(br_targets *targets, uint32_t width, uint32_t height, uint32_t samples, brunt_error *error) {
    GLsizei w = (GLsizei)width, h = (GLsizei)height;
    // About one texel to a pixel, for a scene twice as wide as the picture.
    GLsizei sun = at_most(2 * (w > h ? w : h), at_most(MAX_SUN_SIZE, limit(GL_MAX_TEXTURE_SIZE)));
    sun = sun < MIN_SUN_SIZE ? MIN_SUN_SIZE : sun;
    uint32_t most_samples = (uint32_t)limit(GL_MAX_SAMPLES);
    if (!make_depth_target(&targets->sun, BR_UNIT_SUN_DEPTHS, sun, sun) ||
        !make_depth_target(&targets->overhead, BR_UNIT_OVERHEAD_DEPTHS, OVERHEAD_SIZE, OVERHEAD_SIZE) ||
        !make_scene_target(&targets->scene, w, h, (GLsizei)(samples < most_samples ? samples : most_samples)) ||
        !make_depth_target(&targets->depth, BR_UNIT_CAMERA_DEPTHS, w, h) ||
        !make_color_target(&targets->occlusion, GL_RG32F, GL_RG, (w + 1) / 2, (h + 1) / 2) ||
        !make_color_target(&targets->blurred, GL_RG32F, GL_RG, (w + 1) / 2, (h + 1) / 2) ||
        !make_color_target(&targets->picture, GL_RGBA8, GL_RGBA, w, h))
        return br_render_fail(error, BRUNT_ERROR_GRAPHICS,
                              "The OpenGL driver cannot make a picture of %u by %u pixels. Try a smaller one.", width,
                              height);
    bind_sun_tests(targets->sun.texture);
    return true;
}

void br_target_bind(const br_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void br_target_copy(const br_target *from, const br_target *to, GLbitfield buffers) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height, buffers, GL_NEAREST);
}
