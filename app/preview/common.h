// Errors, memory and pictures, for every part of the preview.
#ifndef BR_PREVIEW_COMMON_H
#define BR_PREVIEW_COMMON_H

#include "text.h"

enum { BR_CHANNELS = 4 };

// sRGB RGBA, top row first.
typedef struct br_picture {
    int width, height;
    uint8_t *pixels;
} br_picture;

// A file in the making. Start from all zero, and free `bytes`.
typedef struct br_output {
    uint8_t *bytes;
    size_t size, capacity;
    bool out_of_memory;
} br_output;

// Returns false, as refuse does.
bool br_preview_no_memory(brunt_error *error);

// Free `pixels` afterwards.
bool br_picture_make(br_picture *picture, int width, int height, brunt_error *error);

static inline size_t br_picture_bytes(br_picture picture) {
    return (size_t)picture.width * (size_t)picture.height * BR_CHANNELS;
}

void br_output_append(br_output *output, const void *bytes, size_t size);

#endif
