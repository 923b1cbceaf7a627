// Draws wakes, and then all other sprites from back to front, over the lit scene.
#include "passes.h"

#include <string.h>

enum { TABLE_WIDTH = 64 };

// For a pyro flipbook with no palette of its own: a black body's colours, times its steeply rising light.
static const brunt_gradient FIRE = {9,
                                    {{0, 0, 0},
                                     {0.002f, 0.0001f, 0},
                                     {0.025f, 0.002f, 0},
                                     {0.085f, 0.015f, 0},
                                     {0.19f, 0.058f, 0.001f},
                                     {0.34f, 0.15f, 0.006f},
                                     {0.54f, 0.31f, 0.025f},
                                     {0.76f, 0.52f, 0.08f},
                                     {1, 0.78f, 0.22f}}};

static bool is_pyro(const br_style *style) {
    return style->picture && style->picture->book.packing == BRUNT_PACKING_PYRO;
}

static GLuint lookup_table(const br_style *style) {
    brunt_vec3 texels[TABLE_WIDTH];
    for (int i = 0; i < TABLE_WIDTH; i++)
        texels[i] = brunt_gradient_at(is_pyro(style) && !style->palette.count ? &FIRE : &style->palette,
                                      (float)i / (TABLE_WIDTH - 1));
    GLuint texture = br_data_texture(GL_RGBA16F, GL_RGB, TABLE_WIDTH, 1, &texels->x);
    br_filter_texture();
    return texture;
}

static br_program_kind program_of(const br_style *style) {
    return style->form == BRUNT_FORM_STREAK   ? BR_PROGRAM_STREAK
           : style->form == BRUNT_FORM_RIBBON ? BR_PROGRAM_RIBBON
           : style->form == BRUNT_FORM_WAKE   ? BR_PROGRAM_WAKE
           : is_pyro(style)                   ? BR_PROGRAM_PYRO
           : style->picture                   ? BR_PROGRAM_GREY
                                              : BR_PROGRAM_DOT;
}

bool br_draw_run(const br_scene *s, const br_style *style, GLuint sprites, uint32_t first, uint32_t count) {
    GLuint program = br_use_program(&s->renderer->programs, program_of(style), 0, s->error);
    if (!program)
        return false;
    brunt_flipbook book = style->picture ? style->picture->book : brunt_flipbook_default();
    glUniform4f(glGetUniformLocation(program, "book_layout"), (float)book.columns, (float)book.rows,
                (float)book.frame_count, book.loops);
    br_set_floats(program, (br_float[]){{"plays_once", style->plays_once},
                                        {"softness", style->softness},
                                        {"lighting", !style->is_unlit},
                                        {0}});
    br_bind_plain(BR_UNIT_SECOND, style->picture ? style->picture->texture : 0);
    br_bind_plain(BR_UNIT_THIRD, style->table);
    br_bind_plain(BR_UNIT_SPRITES, sprites);
    glBindVertexArray(s->renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, (GLint)(6 * first), (GLsizei)(6 * count));
    return true;
}

// The sprites that are not meshes, each with its style, and room to sort them.
typedef struct sorting {
    brunt_sprite *given, *sorted;
    uint32_t *styles, *order;
    uint32_t count;
    GLuint texture;
} sorting;

static bool is_smoke(const br_scene *s, const sorting *all, uint32_t index) {
    return all->given[index].glow == 0 &&
           ((const br_style *)s->renderer->effects.styles.items)[all->styles[index]].picture;
}

// Layers of smoke cost a software rasteriser more than all else. It keeps fewer puffs, and makes those denser.
static void thin_out(const br_scene *s, sorting *all) {
    const float most_layers = 1; // Over the whole picture.
    const brunt_lens *lens = &s->stage->lens;
    float layers = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        brunt_vec3 seen = brunt_lens_project(lens, all->given[i].position);
        float span = all->given[i].radius / fmaxf(seen.z, all->given[i].radius);
        layers += is_smoke(s, all, i) && seen.z > 0 ? fminf(span * span / (lens->slope_x * lens->slope_y), 1) : 0;
    }
    float share = most_layers / fmaxf(layers, most_layers);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        bool is_thinned = is_smoke(s, all, i);
        all->styles[kept] = all->styles[i];
        all->given[kept] = all->given[i];
        all->given[kept].opacity =
            is_thinned ? 1 - powf(1 - fminf(all->given[i].opacity, 1), 1 / sqrtf(share)) : all->given[i].opacity;
        kept += !is_thinned || all->given[i].variant <= share;
    }
    all->count = kept;
}

static bool sort_sprites(const br_scene *s, sorting *all) {
    const br_effects *e = &s->renderer->effects;
    const brunt_allocator *allocator = &s->renderer->def.allocator;
    if (!(all->given = br_render_alloc(allocator, e->sprites.count, 2 * sizeof *all->given, s->error)) ||
        !(all->styles = br_render_alloc(allocator, e->sprites.count, 5 * sizeof *all->styles, s->error)))
        return false;
    all->sorted = all->given + e->sprites.count;
    all->order = all->styles + e->sprites.count;
    for (uint32_t i = 0; i < e->styles.count; i++) {
        const br_style *style = (const br_style *)e->styles.items + i;
        for (uint32_t k = 0; k < style->count; k++, all->count++) {
            all->given[all->count] = ((const brunt_sprite *)e->sprites.items)[style->first + k];
            all->styles[all->count] = i;
        }
    }
    if (s->stage->is_draft)
        thin_out(s, all);
    brunt_sort_sprites(all->given, all->count, &s->stage->lens, all->order);
    for (uint32_t i = 0; i < all->count; i++)
        all->sorted[i] = all->given[all->order[i]];
    return (all->texture = br_list_texture(s->renderer, all->sorted, (size_t)all->count * BR_SPRITE_TEXELS,
                                           BR_SPRITE_TEXELS * BR_SPRITES_IN_ROW, s->error));
}

// Neighbours in the order that share a style are one call.
static bool draw_some(const br_scene *s, const sorting *all, bool wakes) {
    const br_style *styles = s->renderer->effects.styles.items;
    for (uint32_t first = 0, end = 0; first < all->count; first = end) {
        const br_style *style = &styles[all->styles[all->order[first]]];
        while (end < all->count && &styles[all->styles[all->order[end]]] == style)
            end++;
        if ((style->form == BRUNT_FORM_WAKE) == wakes && !br_draw_run(s, style, all->texture, first, end - first))
            return false;
    }
    for (const br_style *style = styles; style < styles + s->renderer->effects.styles.count; style++)
        if (style->gpu && (style->form == BRUNT_FORM_WAKE) == wakes &&
            !br_draw_run(s, style, style->gpu->drawn.texture, 0, style->gpu->used))
            return false;
    return true;
}

// Wakes read the scene that they are drawn over, so they need a copy of it.
static void copy_scene(const br_scene *s) {
    const br_post_targets *t = &s->renderer->targets.post;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, t->lit.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, t->spare.framebuffer);
    glBlitFramebuffer(0, 0, t->lit.width, t->lit.height, 0, 0, t->lit.width, t->lit.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    br_bind_plain(BR_UNIT_SOURCE, t->spare.texture);
}

bool br_draw_sprite_lists(const br_scene *s) {
    br_style *styles = s->renderer->effects.styles.items;
    uint32_t count = s->renderer->effects.styles.count;
    sorting all = {0};
    bool has_wakes = false;
    if (!count)
        return true;
    for (uint32_t i = 0; i < count; i++) {
        has_wakes |= styles[i].form == BRUNT_FORM_WAKE;
        styles[i].table = styles[i].picture ? lookup_table(&styles[i]) : 0;
    }
    if (has_wakes)
        copy_scene(s);
    br_begin_overlay(&s->renderer->targets.post.lit);
    bool drawn = sort_sprites(s, &all) && draw_some(s, &all, true) && draw_some(s, &all, false);
    glDisable(GL_BLEND);
    for (uint32_t i = 0; i < count; i++)
        glDeleteTextures(1, &styles[i].table);
    glDeleteTextures(1, &all.texture);
    br_render_free(&s->renderer->def.allocator, all.given);
    br_render_free(&s->renderer->def.allocator, all.styles);
    return drawn;
}
