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
    br_target scene;              // Supersampled depth, and colour with premultiplied alpha.
    br_target occlusion, blurred; // Half the picture's size.
    br_target picture;
} br_targets;

// Leaves the textures of the depths and of the scene bound to their units for good.
bool br_targets_create(br_targets *targets, uint32_t width, uint32_t height, uint32_t supersampling,
                       brunt_error *error);

void br_target_bind(const br_target *target);

void br_bind_texture(GLuint unit, GLuint texture);
// An unfiltered texture with one level, left bound to unit 0. `texels` may be NULL.
GLuint br_data_texture(GLenum storage, GLenum channels, GLsizei width, GLsizei height, const float *texels);

#endif
