#include "common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool br_preview_fail(brunt_error *error, brunt_status code, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
    // ffmpeg's complaints have many lines.
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = ' ';
    return false;
}

bool br_preview_no_memory(brunt_error *error) {
    return br_preview_fail(error, BRUNT_ERROR_MEMORY, "The preview ran out of memory. Leave it out with --no-preview.");
}

bool br_picture_make(br_picture *picture, int width, int height, brunt_error *error) {
    *picture = (br_picture){width, height, calloc((size_t)width * (size_t)height, BR_CHANNELS)};
    return picture->pixels || br_preview_no_memory(error);
}

void br_output_append(br_output *output, const void *bytes, size_t size) {
    if (output->out_of_memory || !size)
        return;
    if (size > output->capacity - output->size) {
        size_t capacity = 2 * (output->size + size);
        uint8_t *grown = realloc(output->bytes, capacity);
        output->out_of_memory = !grown;
        if (!grown)
            return;
        output->bytes = grown;
        output->capacity = capacity;
    }
    memcpy(output->bytes + output->size, bytes, size);
    output->size += size;
}
