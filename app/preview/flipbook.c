#include "flipbook.h"

#include "reel.h"

#include "brunt/render_effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LENGTH = 2.5;                          // s
static const float VIEW_HEIGHT = 1.15f, VIEW_DISTANCE = 4; // Of all that the frames show.

typedef struct showing {
    const brunt_flipbook *book;
    brunt_emitter emitter;
    brunt_renderer *renderer;
    const brunt_picture *uploaded;
    br_picture picture;
    float bottom, top;
} showing;

static bool open_showing(void *user, int width, int height, brunt_error *error) {
    showing *s = user;
    brunt_renderer_def def = {sizeof def, (uint32_t)width, (uint32_t)height, 1};
    return (s->renderer = brunt_renderer_create(&def, error)) && br_picture_make(&s->picture, width, height, error) &&
           (s->uploaded = brunt_upload_flipbook(s->renderer, s->book, error));
}

static void close_showing(void *user) {
    showing *s = user;
    brunt_renderer_destroy(s->renderer);
    free(s->picture.pixels);
}

// Each frame goes back to where it was in the grid, so that the smoke rises and grows as it was simulated.
static bool show_frame(void *user, double time, br_picture *picture, bool *changed, brunt_error *error) {
    showing *s = user;
    float share = (float)(time / LENGTH), place = share * (float)(s->book->frame_count - 1),
          rest = place - floorf(place);
    const brunt_framing *a = &s->book->framings[(uint32_t)place], *b = share < 1 ? a + 1 : a;
    brunt_sprite sprite = {{a->x + (b->x - a->x) * rest, a->y + (b->y - a->y) * rest, 0},
                           (a->side + (b->side - a->side) * rest) / 2,
                           .color = brunt_gradient_at(&s->emitter.color, share),
                           .opacity = 1,
                           .frame = share,
                           .glow = s->emitter.glow.count ? s->emitter.glow.keys[0] : 0};
    float height = VIEW_HEIGHT * (s->top - s->bottom), middle = (s->top + s->bottom) / 2;
    brunt_view_def view = brunt_view_def_default();
    view.camera = (brunt_camera){{0, middle, VIEW_DISTANCE * height}, {0, middle, 0}, 2 * atanf(0.5f / VIEW_DISTANCE)};
    view.ground_height = &(float){s->bottom - height / 4};
    view.shadows = view.occlusion = false;
    view.bloom = 1;
    *picture = s->picture;
    *changed = true;
    return brunt_draw_sprites(s->renderer, &s->emitter, s->uploaded, &sprite, 1, error) &&
           brunt_render(s->renderer, &view, s->picture.pixels, error);
}

bool br_film_flipbook(const brunt_flipbook *book, const char *name, const char *gif, const char *sheet,
                      brunt_error *error) {
    static const br_still STILLS[BR_STILLS] = {{0.1}, {0.3}, {0.6}, {1}, {1.6}, {2.5}};
    brunt_emitter emitters[BRUNT_MAX_EMITTERS] = {brunt_emitter_default()};
    brunt_standard_effect(name, emitters);
    showing s = {book, emitters[0], .bottom = INFINITY, .top = -INFINITY};
    s.emitter.frame_rate = 0;
    if (!s.emitter.color.count)
        s.emitter.color = (brunt_gradient){1, {{0.52f, 0.48f, 0.42f}}};
    for (const brunt_framing *f = book->framings; f < book->framings + book->frame_count; f++) {
        s.bottom = fminf(s.bottom, f->y - f->side / 2);
        s.top = fmaxf(s.top, f->y + f->side / 2);
    }
    return br_produce(
        &(br_reel){&s, open_showing, close_showing, show_frame, NULL, LENGTH, STILLS, name, NULL, gif, sheet}, error);
}
