// stb_image reads on past the end of a BMP or a TGA, and returns black, or whatever the heap held, as if all were well.
#include "import/images.h"

#include <stdlib.h>

enum { BMP_PIXELS_AT = 10, BMP_HEADER_SIZE_AT = 14, BMP_WIDTH_AT = 18, BMP_OLD_HEADER_SIZE = 12 };
enum {
    TGA_KIND_AT = 2,
    TGA_MAP_LENGTH_AT = 5,
    TGA_MAP_BITS_AT = 7,
    TGA_WIDTH_AT = 12,
    TGA_BITS_AT = 16,
    TGA_HEADER_SIZE = 18
};
enum { TGA_PACKED = 8, TGA_LAST_KIND = 3, TGA_REPEAT = 0x80 };

// Little-endian. What is past the end counts as 0.
static uint64_t number_at(br_bytes file, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = at + size; i-- > at;)
        number = number << 8 | (i < file.size ? file.at[i] : 0);
    return number;
}

static uint64_t bytes_for(uint64_t bits) {
    return (bits + 7) / 8;
}

// Rows are padded to four bytes, though some writers leave that off the last.
static uint64_t bmp_size(br_bytes file) {
    size_t field = number_at(file, BMP_HEADER_SIZE_AT, 4) == BMP_OLD_HEADER_SIZE ? 2 : 4;
    uint64_t row = bytes_for(number_at(file, BMP_WIDTH_AT, field) * number_at(file, BMP_WIDTH_AT + 2 * field + 2, 2));
    uint64_t height = (uint64_t)llabs((int32_t)number_at(file, BMP_WIDTH_AT + field, field));
    return number_at(file, BMP_PIXELS_AT, 4) + (height - 1) * ((row + 3) / 4 * 4) + row;
}

static uint64_t tga_size(br_bytes file) {
    uint64_t pixels = number_at(file, TGA_WIDTH_AT, 2) * number_at(file, TGA_WIDTH_AT + 2, 2);
    uint64_t each = bytes_for(number_at(file, TGA_BITS_AT, 1)), at = TGA_HEADER_SIZE + file.at[0];
    if (file.at[1])
        at += number_at(file, TGA_MAP_LENGTH_AT, 2) * bytes_for(number_at(file, TGA_MAP_BITS_AT, 1));
    if (!(file.at[TGA_KIND_AT] & TGA_PACKED))
        return at + pixels * each;
    while (pixels && at < file.size) {
        uint64_t run = file.at[at] % TGA_REPEAT + 1;
        run = run < pixels ? run : pixels;
        at += 1 + (file.at[at] & TGA_REPEAT ? 1 : run) * each;
        pixels -= run;
    }
    return at + pixels;
}

// A TGA has no signature, but every other format's second byte is a letter or above.
bool br_image_is_cut_short(br_bytes file) {
    if (file.size <= TGA_KIND_AT)
        return true;
    if (file.at[0] == 'B' && file.at[1] == 'M')
        return bmp_size(file) > file.size;
    return file.at[1] <= 1 && (file.at[TGA_KIND_AT] & ~TGA_PACKED) <= TGA_LAST_KIND && tga_size(file) > file.size;
}
