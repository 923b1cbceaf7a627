// The framebuffers that a picture passes through.
#ifndef BR_TARGETS_H
#define BR_TARGETS_H

#include "context.h"

typedef struct br_target {
    GLuint framebuffer, texture;
    GLsizei width, height;
} br_target;

typedef struct br_targets {
    br_target sun, overhead;      // Depth.
    br_target scene;              // Multisampled colour and depth, with no texture.
    br_target depth;              // The scene's, at one sample a pixel.
    br_target occlusion, blurred; // Half size.
    br_target picture;            // The scene's colour, resolved.
} br_targets;

// Leaves the depth textures bound to their units for good.
bool br_targets_create(br_targets *targets, uint32_t width, uint32_t height, uint32_t samples, brunt_error *error);

void br_target_bind(const br_target *target);
void br_target_copy(const br_target *from, const br_target *to, GLbitfield buffers);

void br_bind_texture(GLuint unit, GLuint texture);
// An unfiltered texture with one level, bound to the active unit. `texels` may be NULL.
GLuint br_data_texture(GLenum storage, GLenum channels, GLsizei width, GLsizei height, const float *texels);

#endif
