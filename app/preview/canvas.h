// Flat drawing on a picture. Positions are in pixels from the top left, and all is clipped to the picture.
#ifndef BR_CANVAS_H
#define BR_CANVAS_H

#include "common.h"

typedef struct br_color {
    uint8_t r, g, b;
} br_color;

#define BR_WHITE ((br_color){255, 255, 255})

void br_fill(br_picture picture, br_color color);
void br_paste(br_picture picture, br_picture source, int x, int y);
void br_draw_ring(br_picture picture, float x, float y, float radius, float thickness, br_color color);

// Text is UTF-8. Bad bytes show as a replacement character, and control characters as spaces. `size` is in pixels.
float br_text_width(const char *text, size_t length, float size);
void br_draw_text(br_picture picture, const char *text, size_t length, float size, float x, int baseline,
                  br_color color);

// How many bytes of `text` make a line no wider than `width`, ending at a space where it can. Never 0 unless the text
// is empty.
size_t br_text_line(const char *text, float size, float width);

#endif
