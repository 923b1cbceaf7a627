#include "common.h"

#include <stdlib.h>
#include <string.h>

bool br_preview_no_memory(brunt_error *error) {
    return refuse(error, BRUNT_ERROR_MEMORY, "The preview ran out of memory. Leave it out with --no-preview.");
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
