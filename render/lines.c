// Debug lines, which are drawn over the finished picture.
#include "passes.h"

enum { LINES_IN_ROW = 512, MOST_LINES = 4000000 };

typedef struct line_end {
    brunt_vec3 position;
    float color; // Its 24 bits, as a whole number.
} line_end;

bool brunt_draw_lines(brunt_renderer *renderer, const brunt_line *lines, uint32_t count, brunt_error *error) {
    const uint32_t color_bits = 0xffffff;
    if (!renderer || (count && !lines) || count > MOST_LINES - renderer->lines.count)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_lines needs a renderer, and up to %d lines in a picture.", MOST_LINES);
    line_end *ends =
        count ? br_list_extend(&renderer->lines, &renderer->def.allocator, count, sizeof(line_end[2]), error) : NULL;
    for (size_t i = 0; ends && i < 2 * (size_t)count; i++)
        ends[i] = (line_end){i % 2 ? lines[i / 2].to : lines[i / 2].from, (float)(lines[i / 2].color & color_bits)};
    return (ends || !count) && br_render_succeed(error);
}

bool br_draw_line_list(const br_scene *s) {
    const br_list *all = &s->renderer->lines;
    if (!all->count)
        return true;
    GLuint texture = br_list_texture(s->renderer, all->items, 2 * (size_t)all->count, 2 * LINES_IN_ROW, s->error);
    GLuint program = texture ? br_use_program(&s->renderer->programs, BR_PROGRAM_LINES, 0, s->error) : 0;
    if (program) {
        br_begin_overlay(&s->renderer->targets.picture);
        br_bind_plain(BR_UNIT_SPRITES, texture);
        glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE,
                           (const float *)&s->stage->to_clip[BR_CAMERA]);
        glBindVertexArray(s->renderer->no_vertices);
        glDrawArrays(GL_LINES, 0, 2 * (GLsizei)all->count);
        glDisable(GL_BLEND);
    }
    glDeleteTextures(1, &texture);
    return program;
}
