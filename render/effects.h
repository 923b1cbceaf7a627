// What the renderer keeps of particles, looks and markers.
#ifndef BR_RENDER_EFFECTS_H
#define BR_RENDER_EFFECTS_H

#include "brunt/render_effects.h"
#include "support.h"
#include "targets.h"

enum { BR_SPRITE_TEXELS = 5, BR_SPRITES_IN_ROW = 400 };

struct brunt_picture {
    const brunt_renderer *renderer;
    brunt_picture *next;
    char name[BRUNT_NAME_SIZE];
    const brunt_drawable *mesh; // NULL for a flipbook.
    brunt_flipbook book;        // Without its pixels.
    GLuint texture;
};

// How some sprites of the next picture are drawn.
typedef struct br_style {
    brunt_form form;
    const brunt_picture *picture;
    brunt_gradient palette;
    float softness;
    bool plays_once, is_unlit;
    uint32_t first, count;    // Among the picture's sprites.
    brunt_gpu_particles *gpu; // Instead of those.
    GLuint table;             // While it is rendered.
} br_style;

// A buffer that shaders fill with texels, and the texture that they are then copied to.
typedef struct br_feedback {
    GLuint buffer, texture;
    GLsizei width, rows;
} br_feedback;

typedef struct br_gpu_step {
    brunt_effects_stats stats;
    uint32_t birth_count;
} br_gpu_step;

struct brunt_gpu_particles {
    brunt_renderer *renderer;
    brunt_gpu_particles *next;
    brunt_emitter emitter;
    uint32_t capacity, used, cursor;
    GLuint states[2], vertex_arrays[2]; // The first of each is the present.
    br_feedback drawn;
    br_list steps, births;
    bool is_drawn; // In the next picture.
    float ahead;

    const brunt_drawable *shards; // NULL unless that is what they are.
    GLuint first_turns;
    brunt_quat laying_flat;
};

typedef struct br_effects {
    brunt_picture *pictures;
    brunt_gpu_particles *gpus;
    br_list styles, sprites, quads; // Of the next picture.
    br_feedback made;               // For motes and ghosts.
} br_effects;

// pictures.c
// The one that an emitter names, or NULL for a soft dot. False on failure.
bool br_picture_for(brunt_renderer *renderer, const brunt_emitter *emitter, const brunt_picture **picture,
                    brunt_error *error);
void br_free_effects(brunt_renderer *renderer);

// sprites.c
// For sprites that are not meshes. NULL on failure.
br_style *br_add_style(brunt_renderer *renderer, const brunt_emitter *emitter, const brunt_picture *picture,
                       brunt_error *error);
// Texels of any number, in rows of this width. 0 on failure.
GLuint br_list_texture(const brunt_renderer *renderer, const void *texels, size_t count, GLsizei width,
                       brunt_error *error);

// feedback.c
// Makes room for so many items, and has the current program write them there. The caller draws points in between.
void br_begin_feedback(br_feedback *f, uint32_t count, GLsizei texels_each);
void br_end_feedback(const br_feedback *f);
// The same, into part of any buffer.
void br_begin_capture(GLuint buffer, size_t offset, size_t bytes);
void br_end_capture(void);

// gpu_particles.c: runs the steps that wait. The context is current.
bool br_run_gpu_steps(brunt_gpu_particles *gpu, bool sees_depths, brunt_error *error);
// Fills `drawn`.
bool br_present_gpu_particles(brunt_gpu_particles *gpu, brunt_error *error);

#endif
