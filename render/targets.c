#include "targets.h"

#include "programs.h"
#include "support.h"

enum { MIN_SUN_SIZE = 256, MAX_SUN_SIZE = 4096, OVERHEAD_SIZE = 384, PELT_SIZE = 224, TILES_HIGH = 50 };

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

void br_bind_plain(GLuint unit, GLuint texture) {
    br_bind_texture(unit, texture);
    glBindSampler(unit, 0);
}

void br_filter_texture(void) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void br_bind_texel_attributes(GLuint count) {
    for (GLuint i = 0; i < count; i++) {
        uintptr_t offset = i * sizeof(float[4]);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *start = (const void *)offset;
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)(count * sizeof(float[4])), start);
        glEnableVertexAttribArray(i);
    }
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

static bool attach(br_target *target, GLenum attachment, GLenum storage, GLenum channels) {
    target->texture = br_data_texture(storage, channels, target->width, target->height, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, target->texture, 0);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_color_target(br_target *target, GLenum storage, GLenum channels, GLsizei width, GLsizei height) {
    begin_target(target, width, height);
    return attach(target, GL_COLOR_ATTACHMENT0, storage, channels);
}

static bool make_map_target(br_target *target, GLuint unit, GLsizei size) {
    begin_target(target, size, size);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    bool complete = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
    br_bind_texture(unit, target->texture);
    return complete;
}

// Not multisampled: llvmpipe then shades even the fragments that fail the depth test, and a fractured model has many.
static bool make_scene_target(br_target *target, GLsizei width, GLsizei height) {
    bool complete = make_color_target(target, GL_RGBA16F, GL_RGBA, width, height);
    br_bind_texture(BR_UNIT_SCENE, target->texture);
    complete = complete && attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
    br_bind_texture(BR_UNIT_CAMERA_DEPTHS, target->texture);
    return complete;
}

// The sun's depths are read a second way, through the hardware's filtered comparison.
static void bind_sun_tests(br_targets *targets) {
    glGenSamplers(1, &targets->tests);
    glSamplerParameteri(targets->tests, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(targets->tests, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(targets->tests, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(targets->tests, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(BR_UNIT_SUN_TESTS, targets->tests);
    glBindSampler(BR_UNIT_FAR_TESTS, targets->tests);
    br_bind_texture(BR_UNIT_SUN_TESTS, targets->sun.texture);
}

static void destroy_target(const br_target *target) {
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    for (int i = 0; target->framebuffer && i < 2; i++) {
        GLint texture = 0;
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachments[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
                                              &texture);
        glDeleteTextures(1, &(GLuint){(GLuint)texture});
    }
    glDeleteFramebuffers(1, &target->framebuffer);
}

void br_targets_destroy(br_targets *targets) {
    const br_post_targets *t = &targets->post;
    const br_target all[] = {targets->sun,     targets->far_sun, targets->overhead, targets->scene, targets->occlusion,
                             targets->blurred, targets->picture, t->ranges,         t->lit,         t->spare,
                             t->motions,       t->tiles,         t->neighbors,      t->streaks[0],  t->streaks[1],
                             t->pelt};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        destroy_target(&all[i]);
    for (int level = 0; level < BR_GLOW_LEVELS; level++)
        destroy_target(&t->glows[level]);
    glDeleteSamplers(1, &targets->tests);
    *targets = (br_targets){0};
}

bool br_targets_create(br_targets *targets, uint32_t width, uint32_t height, uint32_t supersampling,
                       brunt_error *error) {
    GLsizei w = (GLsizei)width, h = (GLsizei)height;
    // About one texel to a pixel, for a scene twice as wide as the picture.
    GLsizei sun = at_most(2 * (w > h ? w : h), at_most(MAX_SUN_SIZE, limit(GL_MAX_TEXTURE_SIZE)));
    sun = sun < MIN_SUN_SIZE ? MIN_SUN_SIZE : sun;
    if (!make_map_target(&targets->sun, BR_UNIT_SUN_DEPTHS, sun) ||
        !make_map_target(&targets->far_sun, BR_UNIT_FAR_TESTS, sun) ||
        !make_map_target(&targets->overhead, BR_UNIT_OVERHEAD_DEPTHS, OVERHEAD_SIZE) ||
        !make_scene_target(&targets->scene, w * (GLsizei)supersampling, h * (GLsizei)supersampling) ||
        !make_color_target(&targets->occlusion, GL_RG32F, GL_RG, (w + 1) / 2, (h + 1) / 2) ||
        !make_color_target(&targets->blurred, GL_RG32F, GL_RG, (w + 1) / 2, (h + 1) / 2) ||
        !make_color_target(&targets->picture, GL_RGBA8, GL_RGBA, w, h))
        return br_render_fail(error, BRUNT_ERROR_GRAPHICS,
                              "The OpenGL driver cannot make a picture of %u by %u pixels. Try a smaller one.", width,
                              height);
    bind_sun_tests(targets);
    return true;
}

// With one texel for so many pixels each way.
static bool make_light_target(br_target *target, const br_target *picture, GLsizei shrink) {
    bool complete = make_color_target(target, GL_RGBA16F, GL_RGBA, (picture->width + shrink - 1) / shrink,
                                      (picture->height + shrink - 1) / shrink);
    br_filter_texture();
    return complete;
}

static bool make_pelt(br_target *target) {
    bool complete = make_color_target(target, GL_RG32F, GL_RG, PELT_SIZE, PELT_SIZE);
    br_target depths = *target;
    return complete && attach(&depths, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
}

bool br_need_post_targets(br_targets *targets, brunt_error *error) {
    br_post_targets *t = &targets->post;
    const br_target *picture = &targets->picture;
    if (t->is_made)
        return true;
    t->tile_side = picture->height / TILES_HIGH + 2;
    bool well = make_color_target(&t->ranges, GL_R32F, GL_RED, picture->width, picture->height) &&
                make_light_target(&t->lit, picture, 1) && make_light_target(&t->spare, picture, 1) &&
                make_light_target(&t->motions, picture, 1) && make_light_target(&t->tiles, picture, t->tile_side) &&
                make_light_target(&t->neighbors, picture, t->tile_side) &&
                make_light_target(&t->streaks[0], picture, 2) && make_light_target(&t->streaks[1], picture, 2) &&
                make_pelt(&t->pelt);
    for (int level = 0; well && level < BR_GLOW_LEVELS; level++)
        well = make_light_target(&t->glows[level], picture, 2 << level);
    t->is_made = well;
    return well || br_render_fail(error, BRUNT_ERROR_GRAPHICS,
                                  "The OpenGL driver has no room for effects. Try a smaller picture.");
}

void br_begin_overlay(const br_target *target) {
    br_target_bind(target);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void br_target_bind(const br_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}
