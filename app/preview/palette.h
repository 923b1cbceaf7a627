// One palette for a whole animation, and a dither that is fixed to the picture, so that what is still does not shimmer.
#ifndef BR_PALETTE_H
#define BR_PALETTE_H

#include "common.h"

// One short of a GIF's 256, which leaves an index for "as in the frame before".
enum { BR_PALETTE_SIZE = 255 };

typedef struct br_color_mix br_color_mix;

typedef struct br_palette {
    uint8_t colors[BR_PALETTE_SIZE][3];
    int count;
    br_color_mix *mixes; // Worked out as colours are met. Free it afterwards.
} br_palette;

bool br_palette_make(br_palette *palette, const br_picture *samples, int sample_count, brunt_error *error);

// The index to show for a colour at a pixel.
uint8_t br_palette_index(br_palette *palette, const uint8_t rgb[3], int x, int y);

#endif
