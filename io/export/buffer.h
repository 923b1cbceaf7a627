// Bytes that grow in an arena. Numbers are little-endian in GLB and EXR alike, as they are on every host we build for.
#ifndef BR_BUFFER_H
#define BR_BUFFER_H

#include "base/array.h"

#include <string.h>

typedef struct br_buffer {
    br_arena *arena;
    BR_ARRAY(uint8_t) bytes;
} br_buffer;

// Returns the new bytes, which are not initialised, and which move when the buffer next grows.
static inline uint8_t *br_buffer_extend(br_buffer *buffer, size_t size) {
    if (size >= UINT32_MAX - buffer->bytes.count)
        br_fail(buffer->arena, BRUNT_ERROR_LIMIT, "The file would pass 4 GB. Use fewer triangles, pieces or frames.");
    BR_RESERVE(buffer->arena, buffer->bytes, size + 1);
    buffer->bytes.count += (uint32_t)size;
    return buffer->bytes.at + (buffer->bytes.count - size);
}

static inline void br_buffer_add(br_buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(br_buffer_extend(buffer, size), bytes, size);
}

static inline void br_buffer_add_word(br_buffer *buffer, uint32_t word) {
    br_buffer_add(buffer, &word, sizeof word);
}

// To a multiple of four bytes.
static inline void br_buffer_pad(br_buffer *buffer, uint8_t filler) {
    while (buffer->bytes.count % 4)
        br_buffer_add(buffer, &filler, 1);
}

#endif
