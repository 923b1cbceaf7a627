#include "sheet.h"

#include "canvas.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Pixels.
enum { GAP = 8, LINE_HEIGHT = 30, BASELINE = 22, TEXT_SIZE = 17, INDENT = 4 };
enum { COLUMNS = 3, ROWS = BR_STILLS / COLUMNS, MOST_NOTE_LINES = 4 };

#define PAPER ((br_color){24, 26, 30})
#define INK ((br_color){232, 234, 238})
#define FAINT_INK ((br_color){150, 156, 166})

static void draw_still(br_picture sheet, const br_still *still, br_picture picture, int x, int y) {
    char time[BR_CAPTION_SIZE];
    (void)snprintf(time, sizeof time, "%.2f s", still->time);
    int baseline = y + picture.height + BASELINE;
    float room = (float)(picture.width - 2 * INDENT) - br_text_width(time, strlen(time), TEXT_SIZE);
    br_paste(sheet, picture, x, y);
    br_draw_text(sheet, still->caption, br_text_line(still->caption, TEXT_SIZE, room), TEXT_SIZE, (float)(x + INDENT),
                 baseline, INK);
    br_draw_text(sheet, time, strlen(time), TEXT_SIZE, (float)(x + INDENT) + room, baseline, FAINT_INK);
}

// Wraps a note from `y` down, and returns its height. A sheet of no height only measures it.
static int draw_note(br_picture sheet, const char *text, int y, br_color color) {
    int lines = 0;
    for (; text && *text && lines < MOST_NOTE_LINES; lines++) {
        size_t length = br_text_line(text, TEXT_SIZE, (float)(sheet.width - 2 * (GAP + INDENT)));
        br_draw_text(sheet, text, length, TEXT_SIZE, GAP + INDENT, y + lines * LINE_HEIGHT + BASELINE, color);
        text += length;
    }
    return lines * LINE_HEIGHT;
}

static void append(void *png, void *bytes, int size) {
    br_output_append(png, bytes, (size_t)size);
}

bool br_make_sheet(const br_still stills[BR_STILLS], const br_picture pictures[BR_STILLS], const char *title,
                   const char *copyright, br_output *png, brunt_error *error) {
    int across = pictures[0].width + GAP, down = pictures[0].height + LINE_HEIGHT + GAP;
    br_picture sheet = {.width = GAP + COLUMNS * across};
    int top = GAP + draw_note(sheet, title, 0, INK), bottom = top + ROWS * down;
    int credit_height = draw_note(sheet, copyright, 0, INK);
    if (!br_picture_make(&sheet, sheet.width, bottom + credit_height, error))
        return false;
    br_fill(sheet, PAPER);
    draw_note(sheet, title, GAP / 4, INK);
    for (int i = 0; i < BR_STILLS; i++)
        draw_still(sheet, &stills[i], pictures[i], GAP + i % COLUMNS * across, top + i / COLUMNS * down);
    draw_note(sheet, copyright, bottom - GAP / 2, FAINT_INK);
    bool written = stbi_write_png_to_func(append, png, sheet.width, sheet.height, BR_CHANNELS, sheet.pixels, 0);
    free(sheet.pixels);
    return (written && !png->out_of_memory) || br_preview_no_memory(error);
}
