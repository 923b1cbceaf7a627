#include "gif.h"

#include <stdlib.h>
#include <string.h>

// A pixel keeps its index until a channel has drifted further than this, so that faint changes of light cost nothing.
// Detail hides more: a share of the contrast with its neighbours is allowed on top.
enum { UNSEEN_DRIFT = 2, MOST_DRIFT = 14, CONTRAST_PER_DRIFT = 3 };

static int append(void *context, const uint8_t *bytes, const size_t size) {
    br_output *output = context;
    br_output_append(output, bytes, size);
    return output->out_of_memory ? -1 : 0;
}

bool br_gif_open(br_gif *gif, const br_picture *samples, int sample_count, br_output *output, brunt_error *error) {
    int width = samples[0].width, height = samples[0].height;
    *gif = (br_gif){.output = output, .indices = calloc((size_t)width, (size_t)height)};
    if (!br_palette_make(&gif->palette, samples, sample_count, error) ||
        !br_picture_make(&gif->shown, width, height, error))
        return false;
    CGIF_Config config = {.pGlobalPalette = gif->palette.colors[0],
                          .numGlobalPaletteEntries = (uint16_t)gif->palette.count,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = append,
                          .pContext = output};
    gif->encoder = cgif_newgif(&config);
    return (gif->indices && gif->encoder) || br_preview_no_memory(error);
}

void br_gif_close(br_gif *gif) {
    if (gif->encoder)
        cgif_close(gif->encoder);
    free(gif->palette.mixes);
    free(gif->shown.pixels);
    free(gif->indices);
}

// Writing to memory, libcgif can fail for no other reason than the lack of it.
static bool write_waiting(br_gif *gif, brunt_error *error) {
    CGIF_FrameConfig frame = {.pImageData = gif->indices,
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = (uint16_t)(gif->waiting_frames * (100 / BR_GIF_FRAME_RATE))};
    gif->waiting_frames = 0;
    return !frame.delay || cgif_addframe(gif->encoder, &frame) == CGIF_OK || br_preview_no_memory(error);
}

static int allowed_drift(br_picture picture, int x, int y) {
    const uint8_t *green = picture.pixels + ((size_t)y * (size_t)picture.width + (size_t)x) * BR_CHANNELS + 1;
    int across = x > 0 ? abs(green[-BR_CHANNELS] - *green) : 0;
    int upward = y > 0 ? abs(green[-BR_CHANNELS * picture.width] - *green) : 0;
    // The lesser of the two, so that a clean edge against the ground leaves no trail.
    int drift = UNSEEN_DRIFT + 2 * (across < upward ? across : upward) / CONTRAST_PER_DRIFT;
    return drift < MOST_DRIFT ? drift : MOST_DRIFT;
}

// Alpha counts too: it is 0 in a pixel that has not been shown yet.
static bool has_drifted(const uint8_t *shown, const uint8_t *wanted, int allowed) {
    for (int c = 0; c < BR_CHANNELS; c++)
        if (abs(shown[c] - wanted[c]) > allowed)
            return true;
    return false;
}

static void update_indices(br_gif *gif, br_picture picture) {
    size_t at = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++, at++) {
            const uint8_t *wanted = picture.pixels + at * BR_CHANNELS;
            uint8_t *shown = gif->shown.pixels + at * BR_CHANNELS;
            if (has_drifted(shown, wanted, allowed_drift(picture, x, y))) {
                memcpy(shown, wanted, BR_CHANNELS);
                gif->indices[at] = br_palette_index(&gif->palette, wanted, x, y);
            }
        }
    }
}

bool br_gif_add(br_gif *gif, br_picture picture, bool changed, brunt_error *error) {
    if (changed || !gif->waiting_frames) {
        if (!write_waiting(gif, error))
            return false;
        update_indices(gif, picture);
    }
    gif->waiting_frames++;
    return true;
}

bool br_gif_finish(br_gif *gif, brunt_error *error) {
    if (!write_waiting(gif, error))
        return false;
    int result = cgif_close(gif->encoder);
    gif->encoder = NULL;
    return (result == CGIF_OK && !gif->output->out_of_memory) || br_preview_no_memory(error);
}
