// Takes sprites for the next picture.
#include "renderer.h"

#include <string.h>

GLuint br_list_texture(const brunt_renderer *renderer, const void *texels, size_t count, GLsizei width,
                       brunt_error *error) {
    size_t rows = count / (size_t)width + 1;
    float *whole = br_render_alloc(&renderer->def.allocator, rows, (size_t)width * sizeof(float[4]), error);
    if (!whole)
        return 0;
    memcpy(whole, texels, count * sizeof(float[4]));
    GLuint texture = br_data_texture(GL_RGBA32F, GL_RGBA, width, (GLsizei)rows, whole);
    br_render_free(&renderer->def.allocator, whole);
    return texture;
}

br_style *br_add_style(brunt_renderer *renderer, const brunt_emitter *e, const brunt_picture *picture,
                       brunt_error *error) {
    br_style *style = br_list_extend(&renderer->effects.styles, &renderer->def.allocator, 1, sizeof *style, error);
    if (style)
        *style = (br_style){e->form, picture, e->palette, e->softness, e->frame_rate == 0};
    return style;
}

// Returns where they are to be written, or NULL.
static brunt_sprite *add_sprites(brunt_renderer *renderer, const brunt_emitter *given, const brunt_picture *picture,
                                 uint32_t count, brunt_error *error) {
    br_list *all = &renderer->effects.sprites;
    brunt_emitter e;
    uint32_t first = all->count;
    brunt_sprite *sprites = NULL;
    if (!brunt_emitter_check(given, &e, error) || !br_picture_for(renderer, &e, &picture, error) ||
        !(sprites = br_list_extend(all, &renderer->def.allocator, count, sizeof *sprites, error)))
        return NULL;
    br_style *style = NULL;
    if (e.form != BRUNT_FORM_MESH && (style = br_add_style(renderer, &e, picture, error))) {
        style->first = first;
        style->count = count;
        return sprites;
    }
    if (e.form != BRUNT_FORM_MESH || !brunt_draw(renderer, picture->mesh, NULL, error))
        return NULL;
    br_last_draw(renderer)->first_sprite = first;
    br_last_draw(renderer)->sprite_count = count;
    return sprites;
}

bool brunt_draw_sprites(brunt_renderer *renderer, const brunt_emitter *emitter, const brunt_picture *picture,
                        const brunt_sprite *sprites, uint32_t count, brunt_error *error) {
    if (!renderer || (count && !sprites) || count > BRUNT_MAX_PARTICLES)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_draw_sprites needs a renderer, and up to %u sprites.",
                              BRUNT_MAX_PARTICLES);
    brunt_sprite *room = count ? add_sprites(renderer, emitter, picture, count, error) : NULL;
    if (room)
        memcpy(room, sprites, count * sizeof *room);
    return (room || !count) && br_render_succeed(error);
}

bool brunt_draw_effects(brunt_renderer *renderer, const brunt_effects *effects, float ahead, brunt_error *error) {
    if (!renderer || !effects)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_draw_effects needs a renderer and some effects.");
    for (uint32_t i = 0; i < brunt_effects_batch_count(effects); i++) {
        const brunt_batch *batch = brunt_effects_batch(effects, i);
        brunt_sprite *room = batch->count ? add_sprites(renderer, batch->emitter, NULL, batch->count, error) : NULL;
        if (batch->count && !room)
            return false;
        brunt_batch_sprites(batch, ahead, room);
    }
    return br_render_succeed(error);
}
