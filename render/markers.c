// Target markers, which are drawn after motion blur and tone mapping, and so stay crisp.
#include "passes.h"

enum { QUAD_TEXELS = 3 };

bool brunt_draw_markers(brunt_renderer *renderer, const brunt_marker_style *style, const brunt_marker *markers,
                        uint32_t count, brunt_error *error) {
    const uint32_t most = 500000;
    if (!renderer || !style || style->layer_count > BRUNT_MAX_MARKER_LAYERS || (count && !markers) || count > most)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_markers needs a renderer, a style of up to %u layers, and up to %u markers.",
                              BRUNT_MAX_MARKER_LAYERS, most);
    br_list *all = &renderer->effects.quads;
    brunt_marker_quad *quads =
        br_list_extend(all, &renderer->def.allocator, count * style->layer_count, sizeof *quads, error);
    if (quads)
        all->count -= count * style->layer_count - brunt_marker_quads(style, markers, count, quads);
    return quads && br_render_succeed(error);
}

bool br_draw_marker_quads(const br_scene *s) {
    const br_list *all = &s->renderer->effects.quads;
    if (!all->count)
        return true;
    GLuint texture = br_list_texture(s->renderer, all->items, (size_t)all->count * QUAD_TEXELS,
                                     QUAD_TEXELS * BR_SPRITES_IN_ROW, s->error);
    bool well = texture && br_use_program(&s->renderer->programs, BR_PROGRAM_MARKERS, 0, s->error);
    if (well) {
        br_begin_overlay(&s->renderer->targets.picture);
        br_bind_plain(BR_UNIT_SPRITES, texture);
        glBindVertexArray(s->renderer->no_vertices);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)all->count);
        glDisable(GL_BLEND);
    }
    glDeleteTextures(1, &texture);
    return well;
}
