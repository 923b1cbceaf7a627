// The framebuffers that a picture passes through.
#ifndef BR_TARGETS_H
#define BR_TARGETS_H

#include "context.h"

typedef struct br_target {
    GLuint framebuffer, texture;
    GLsizei width, height;
} br_target;

enum { BR_GLOW_LEVELS = 5 };

// For effects. They are made when a picture first needs them, and are of its size unless they say otherwise.
typedef struct br_post_targets {
    br_target ranges; // m
    br_target lit, spare;
    br_target motions, tiles, neighbors;         // pixels. The last two have a texel for each tile.
    br_target glows[BR_GLOW_LEVELS], streaks[2]; // From half its size.
    br_target pelt;                              // See shaders/reference/motes.vert.
    GLsizei tile_side;
    bool is_made;
} br_post_targets;

typedef struct br_targets {
    br_target sun, far_sun, overhead; // Depth.
    br_target scene;                  // Supersampled depth, and linear light with premultiplied alpha.
    br_target occlusion, blurred;     // Half the picture's size.
    br_target picture;
    br_post_targets post;
    GLuint tests; // The sampler that compares depths.
} br_targets;

// Leaves the textures of the depths and of the scene bound to their units for good.
bool br_targets_create(br_targets *targets, uint32_t width, uint32_t height, uint32_t supersampling,
                       brunt_error *error);

void br_targets_destroy(br_targets *targets);

bool br_need_post_targets(br_targets *targets, brunt_error *error);

void br_target_bind(const br_target *target);
// Binds it, for premultiplied things that face either way. The caller turns GL_BLEND off again.
void br_begin_overlay(const br_target *target);

void br_bind_texture(GLuint unit, GLuint texture);
// On a unit that a material may have left its sampler on.
void br_bind_plain(GLuint unit, GLuint texture);
// Makes the one that br_data_texture has just returned linear.
void br_filter_texture(void);
// The first so many attributes of the bound vertex array become the vec4s of each vertex in the bound buffer.
void br_bind_texel_attributes(GLuint count);
// An unfiltered texture with one level, left bound to unit 0. `texels` may be NULL.
GLuint br_data_texture(GLenum storage, GLenum channels, GLsizei width, GLsizei height, const float *texels);

#endif
