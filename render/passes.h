// One picture while it is rendered, and the passes that it goes through.
#ifndef BR_PASSES_H
#define BR_PASSES_H

#include "stage.h"

typedef enum br_pass {
    BR_PASS_MAP,
    BR_PASS_DEPTH,
    BR_PASS_SOLID,
    BR_PASS_BLENDED,
    BR_PASS_MOTION,
    BR_PASS_PELT
} br_pass;

typedef struct br_item {
    const br_draw *draw;
    const br_batch *batch;
    mat4s to_stage;
    float distance; // From the eye, for what is blended; otherwise 0.
    size_t order;   // That of its squad's head.
} br_item;

typedef struct br_scene {
    brunt_renderer *renderer;
    const br_stage *stage;
    br_item *items;
    size_t item_count;
    brunt_error *error;
} br_scene;

// passes.c. It leaves the picture's framebuffer bound.
bool br_run_passes(brunt_renderer *renderer, const br_stage *stage, brunt_error *error);
// Over the whole of the bound target, with the current program.
void br_cover_target(const br_scene *s);

// culling.c: fills its `views`.
void br_cull(const br_stage *stage, br_draw *draw);

// copies.c
void br_form_squads(brunt_renderer *renderer);
bool br_upload_squad(const br_scene *s, br_draw *head);
// Once its material is bound.
void br_bind_squad(const br_item *it, const GLint *copies, uint32_t count, GLuint program);

static inline bool br_is_copy(const br_draw *draw) {
    return draw->head->copy_count > 1;
}

// lines.c, over the picture.
bool br_draw_line_list(const br_scene *s);

// items.c
bool br_list_items(br_scene *s);
// All that a view shows. The depth pass takes either the particles or the rest. Copies that come together are one call.
bool br_draw_items(const br_scene *s, br_pass pass, br_view view, bool of_particles);
bool br_draw_item(const br_scene *s, const br_item *it, br_pass pass, const mat4s *to_clip);

// post.c
bool br_find_ranges(const br_scene *s);
bool br_blur_motion(const br_scene *s);
// Bloom and tone mapping, from the lit target to the picture.
bool br_develop(const br_scene *s);

// sprite_pass.c, over the lit target.
bool br_draw_sprite_lists(const br_scene *s);
bool br_draw_run(const br_scene *s, const br_style *style, GLuint sprites, uint32_t first, uint32_t count);

// look_pass.c: motes, lightning and ghosts, likewise.
bool br_draw_looks(const br_scene *s);

// markers.c, over the picture.
bool br_draw_marker_quads(const br_scene *s);

#endif
