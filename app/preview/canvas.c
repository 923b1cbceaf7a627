#include "canvas.h"

#include <math.h>
#include <stb_truetype.h>
#include <string.h>

extern const unsigned char br_preview_font[];

enum { REPLACEMENT = 0xfffd, LAST_CODE = 0x10ffff };

static void blend(br_picture picture, int x, int y, br_color color, float share) {
    if (x < 0 || y < 0 || x >= picture.width || y >= picture.height)
        return;
    uint8_t *pixel = picture.pixels + ((size_t)y * (size_t)picture.width + (size_t)x) * BR_CHANNELS;
    const uint8_t paint[BR_CHANNELS] = {color.r, color.g, color.b, UINT8_MAX};
    for (int i = 0; i < BR_CHANNELS; i++)
        pixel[i] = (uint8_t)lroundf((float)pixel[i] + (float)(paint[i] - pixel[i]) * share);
}

void br_fill(br_picture picture, br_color color) {
    const uint8_t paint[BR_CHANNELS] = {color.r, color.g, color.b, UINT8_MAX};
    for (size_t at = 0; at < br_picture_bytes(picture); at += BR_CHANNELS)
        memcpy(picture.pixels + at, paint, BR_CHANNELS);
}

void br_paste(br_picture picture, br_picture source, int x, int y) {
    const uint8_t *from = source.pixels;
    for (int row = 0; row < source.height; row++)
        for (int column = 0; column < source.width; column++, from += BR_CHANNELS)
            blend(picture, x + column, y + row, (br_color){from[0], from[1], from[2]}, 1);
}

void br_draw_ring(br_picture picture, float x, float y, float radius, float thickness, br_color color) {
    int reach = (int)(radius + thickness) + 2;
    for (int row = (int)y - reach; row <= (int)y + reach; row++) {
        for (int column = (int)x - reach; column <= (int)x + reach; column++) {
            float off = fabsf(hypotf((float)column + 0.5f - x, (float)row + 0.5f - y) - radius);
            float cover = fminf(thickness / 2 + 0.5f - off, fminf(thickness, 1));
            if (cover > 0)
                blend(picture, column, row, color, cover);
        }
    }
}

// Reads one character, and moves `at` past it. It stops at the string's terminator, which continues nothing.
static int next_code(const char *text, size_t *at) {
    unsigned lead = (unsigned char)text[(*at)++];
    if (lead < 0x80)
        return lead < ' ' || lead == 0x7f ? ' ' : (int)lead;
    if (lead < 0xc2 || lead > 0xf4)
        return REPLACEMENT;
    int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    unsigned code = lead & 0x3fu >> following;
    for (; following > 0; following--) {
        unsigned byte = (unsigned char)text[*at];
        if ((byte & 0xc0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (byte & 0x3f);
        ++*at;
    }
    return code <= LAST_CODE ? (int)code : REPLACEMENT;
}

typedef struct typeface {
    stbtt_fontinfo font;
    float scale;
} typeface;

static typeface open_typeface(float size) {
    typeface face;
    stbtt_InitFont(&face.font, br_preview_font, 0);
    face.scale = stbtt_ScaleForMappingEmToPixels(&face.font, size);
    return face;
}

static float advance_of(const typeface *face, int code) {
    int advance;
    stbtt_GetCodepointHMetrics(&face->font, code, &advance, NULL);
    return (float)advance * face->scale;
}

float br_text_width(const char *text, size_t length, float size) {
    typeface face = open_typeface(size);
    float width = 0;
    for (size_t at = 0; at < length;)
        width += advance_of(&face, next_code(text, &at));
    return width;
}

size_t br_text_line(const char *text, float size, float width) {
    typeface face = open_typeface(size);
    size_t at = 0, after_space = 0;
    while (text[at]) {
        size_t before = at;
        int code = next_code(text, &at);
        width -= advance_of(&face, code);
        after_space = code == ' ' ? at : after_space;
        if (width < 0 && before > 0)
            return after_space ? after_space : before;
    }
    return at;
}

void br_draw_text(br_picture picture, const char *text, size_t length, float size, float x, int baseline,
                  br_color color) {
    typeface face = open_typeface(size);
    for (size_t at = 0; at < length;) {
        int code = next_code(text, &at), width, height, left, top;
        uint8_t *cover = stbtt_GetCodepointBitmapSubpixel(&face.font, face.scale, face.scale, x - floorf(x), 0, code,
                                                          &width, &height, &left, &top);
        for (int i = 0; cover && i < width * height; i++)
            blend(picture, (int)floorf(x) + left + i % width, baseline + top + i / width, color,
                  (float)cover[i] / UINT8_MAX);
        stbtt_FreeBitmap(cover, NULL);
        x += advance_of(&face, code);
    }
}
