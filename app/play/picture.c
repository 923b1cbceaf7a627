// Draws the scene at the clock's time, with its debug views, into the window's picture.
#include "play/sandbox.h"

static const float DEBUG_REACH = 2.5f; // Of the camera's distance.
static const double EASY_FRAME = 6;    // ms to draw at low quality, which leaves time for the best
enum { LINES_AT_ONCE = 256, TRIAL_FRAMES = 30 };
enum { SHADOW_FRAMES = 3 }; // That one shadow map serves for, at low quality.

typedef struct line_batch {
    brunt_renderer *renderer;
    brunt_line lines[LINES_AT_ONCE];
    uint32_t count;
} line_batch;

// Past the renderer's limit, the rest are left out.
static void flush_lines(line_batch *batch) {
    brunt_draw_lines(batch->renderer, batch->lines, batch->count, NULL);
    batch->count = 0;
}

static void take_line(void *user, const brunt_line *line) {
    line_batch *batch = user;
    batch->lines[batch->count++] = *line;
    if (batch->count == LINES_AT_ONCE)
        flush_lines(batch);
}

static void outline(line_batch *batch, const player *p) {
    brunt_box box = NO_BOX;
    grow_to_hold(&box, p);
    vec3s ends[] = {to_glm(box.min), to_glm(box.max)};
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            const float bracket = 0.15f; // Of each side.
            vec3s at = {{ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z}}, to = at;
            to.raw[axis] = glm_lerp(at.raw[axis], ends[!(corner >> axis & 1)].raw[axis], bracket);
            take_line(batch, &(brunt_line){from_glm(at), from_glm(to), INK_ACCENT});
        }
    }
}

// The world knows only the present, so the past has no debug views.
static bool draw_lines(sandbox *b, brunt_error *error) {
    line_batch batch = {b->renderer};
    brunt_debug_def def = {sizeof def, b->views, from_glm(b->eye.target), DEBUG_REACH * b->eye.distance,
                           take_line,  &batch};
    if (b->panel.topic == TOPIC_ACTOR)
        outline(&batch, &show_of(b)->players[b->panel.actor]);
    bool well = !b->views || is_in_past(b) || brunt_world_debug_draw(b->now->run.world, &def, error);
    flush_lines(&batch);
    return well;
}

static bool fit_renderer(sandbox *b, brunt_error *error) {
    uint32_t shrink = b->quality == QUALITY_LOW ? 2 : 1;
    uint32_t size[] = {((uint32_t)b->window.picture.width + shrink - 1) / shrink,
                       ((uint32_t)b->window.picture.height + shrink - 1) / shrink, b->quality == QUALITY_HIGH ? 2 : 1};
    if (memcmp(size, b->drawn_size, sizeof size) == 0)
        return true;
    memcpy(b->drawn_size, size, sizeof size);
    b->now->shadow_age = 0;
    return brunt_renderer_resize(b->renderer, size[0], size[1], size[2], error);
}

static bool render(sandbox *b, brunt_error *error) {
    footage *f = &b->now->footage;
    const entry *camera = b->eye.is_directed ? camera_at(&f->show->scene, b->clock) : NULL;
    uint64_t hash = 0;
    brunt_view_def last = f->view;
    f->width = b->drawn_size[0];
    f->view.camera = camera_of(&b->eye);
    f->view.draft = b->quality == QUALITY_LOW;
    bool well = pose_footage(f, camera, b->clock, &hash, error) && draw_footage(f, camera, b->clock, error);
    if (camera)
        look_through(&b->eye, f->view.camera);
    f->view.keeps_shadows = f->view.draft && b->now->shadow_age++ % SHADOW_FRAMES;
    f->view.bounds = f->view.keeps_shadows ? last.bounds : f->view.bounds;
    f->view.far_bounds = f->view.keeps_shadows ? last.far_bounds : f->view.far_bounds;
    f->view.bloom = f->view.draft ? 0 : f->view.bloom;
    // A broken world can show no lines, and the picture is still wanted.
    if (well)
        draw_lines(b, NULL);
    return brunt_render(b->renderer, &f->view, b->window.picture.pixels, well ? error : NULL) && well;
}

// An edited shader may fail only once some new kind of surface needs it.
static bool drop_shader_edits(sandbox *b) {
    bool well = true;
    for (uint32_t i = 0; well && brunt_shader_name(i); i++)
        well = brunt_renderer_set_shader(b->renderer, brunt_shader_name(i), NULL, NULL);
    return well;
}

static uint32_t mean_of(uint32_t a, uint32_t b) {
    const uint32_t low_bits = 0x01010101;
    return (a & b) + (((a ^ b) & ~low_bits) >> 1);
}

// The small picture lies at the start of the large one's memory, so it is doubled from its end backwards.
static void enlarge(br_picture picture, size_t width, size_t height) {
    uint32_t *pixels = (void *)picture.pixels, line[BRUNT_MAX_PICTURE_SIZE / 2] = {0};
    for (size_t y = (size_t)picture.height; y-- > 0;) {
        const uint32_t *above = pixels + y / 2 * width, *below = pixels + SDL_min((y + 1) / 2, height - 1) * width;
        for (size_t x = 0; x < width; x++)
            line[x] = mean_of(above[x], below[x]);
        for (size_t x = 0; x < (size_t)picture.width && width; x++)
            pixels[y * (size_t)picture.width + x] = mean_of(line[x / 2], line[SDL_min((x + 1) / 2, width - 1)]);
    }
}

bool draw_picture(sandbox *b) {
    brunt_error *error = &b->session->error;
    double began = now_ms();
    if (!fit_renderer(b, error))
        return false;
    if (!render(b, error) && (or_complain(b, false), !drop_shader_edits(b) || !render(b, error)))
        return false;
    if (b->quality == QUALITY_LOW)
        enlarge(b->window.picture, b->drawn_size[0], b->drawn_size[1]);
    gauge_frame(b, now_ms() - began);
    if (b->chooses_quality && b->frames == TRIAL_FRAMES && b->gauges.draw_ms < EASY_FRAME)
        b->quality = QUALITY_HIGH;
    return true;
}
