// Text and boxes over the sandbox's picture. Each plain letter is drawn once and kept, since there are a thousand a
// frame.
#ifndef APP_LETTERING_H
#define APP_LETTERING_H

#include "preview/canvas.h"

enum { LETTER_CELL = 20, LINE_HEIGHT = 16, PLAIN_LETTERS = 128 };

typedef struct rect {
    int x, y, width, height;
} rect;

// Start from all zero.
typedef struct lettering {
    uint8_t covers[PLAIN_LETTERS][LETTER_CELL][LETTER_CELL];
    int advances[PLAIN_LETTERS]; // 0 until it has been drawn.
} lettering;

// `y` is the top of its line. It stops short of `right`, and returns the x that it came to.
int write_text(lettering *l, br_picture picture, int x, int y, int right, uint32_t color, const char *text);
int measure_text(lettering *l, const char *text);

// Colours are 0xRRGGBB.
void tint_rect(br_picture picture, rect r, uint32_t color, uint8_t opacity);

static inline bool is_within(rect r, int x, int y) {
    return x >= r.x && y >= r.y && x < r.x + r.width && y < r.y + r.height;
}

#endif
