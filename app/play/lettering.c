#include "play/lettering.h"

#include <math.h>
#include <string.h>

static const float TEXT_SIZE = 12; // pixels
enum { BASELINE = 12, BEARING = 2 };

static void blend(uint8_t *pixel, uint32_t color, unsigned opacity) {
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)((pixel[channel] * (256 - opacity) + (color >> 8 * (2 - channel) & UINT8_MAX) * opacity) >> 8);
}

static uint8_t *pixel_at(br_picture picture, int x, int y) {
    return picture.pixels + ((size_t)y * (size_t)picture.width + (size_t)x) * BR_CHANNELS;
}

static rect clipped(br_picture picture, rect r) {
    int left = r.x > 0 ? r.x : 0, top = r.y > 0 ? r.y : 0, right = r.x + r.width, bottom = r.y + r.height;
    return (rect){left, top, (right < picture.width ? right : picture.width) - left,
                  (bottom < picture.height ? bottom : picture.height) - top};
}

void tint_rect(br_picture picture, rect r, uint32_t color, uint8_t opacity) {
    r = clipped(picture, r);
    const uint32_t even = 0x00ff00ff, share = opacity + 1u;
    uint32_t paint;
    memcpy(&paint, (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, UINT8_MAX}, sizeof paint);
    // Two channels at a time.
    for (int y = r.y; y < r.y + r.height && r.width > 0; y++)
        for (uint32_t *own = (void *)pixel_at(picture, r.x, y), *end = own + r.width; own < end; own++)
            *own = (((*own & even) * (256 - share) + (paint & even) * share) >> 8 & even) |
                   (((*own >> 8 & even) * (256 - share) + (paint >> 8 & even) * share) & ~even);
}

// Of the character that starts the text, in bytes.
static size_t length_of_letter(const char *text) {
    size_t length = 1;
    while ((unsigned char)*text >= PLAIN_LETTERS && (text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

// Returns its place among the covers. One that is not plain is drawn each time, into the place of the terminator.
static int prepare_letter(lettering *l, const char *text) {
    int index = (unsigned char)*text < PLAIN_LETTERS ? *text : 0;
    if (index && l->advances[index])
        return index;
    uint8_t pixels[LETTER_CELL][LETTER_CELL][BR_CHANNELS] = {0};
    br_draw_text((br_picture){LETTER_CELL, LETTER_CELL, pixels[0][0]}, text, length_of_letter(text), TEXT_SIZE, BEARING,
                 BASELINE, BR_WHITE);
    for (int i = 0; i < LETTER_CELL * LETTER_CELL; i++)
        l->covers[index][i / LETTER_CELL][i % LETTER_CELL] = pixels[i / LETTER_CELL][i % LETTER_CELL][0];
    l->advances[index] = (int)lroundf(br_text_width(text, length_of_letter(text), TEXT_SIZE));
    return index;
}

int write_text(lettering *l, br_picture picture, int x, int y, int right, uint32_t color, const char *text) {
    for (; *text; text += length_of_letter(text)) {
        int index = prepare_letter(l, text);
        if (x + l->advances[index] > right)
            break;
        rect r = clipped(picture, (rect){x - BEARING, y, l->advances[index] + 2 * BEARING, LINE_HEIGHT});
        for (int row = r.y; row < r.y + r.height; row++)
            for (int column = r.x; column < r.x + r.width && column - x + BEARING < LETTER_CELL; column++)
                blend(pixel_at(picture, column, row), color, l->covers[index][row - y][column - x + BEARING]);
        x += l->advances[index];
    }
    return x;
}

int measure_text(lettering *l, const char *text) {
    int width = 0;
    for (; *text; text += length_of_letter(text))
        width += l->advances[prepare_letter(l, text)];
    return width;
}
