// What the writer and the reader of a VAT folder agree on.
#ifndef BR_VAT_FOLDER_H
#define BR_VAT_FOLDER_H

#include "brunt/export.h"
#include "playback/texels.h"

enum { BR_VAT_ENCODINGS = 3, BR_BYTE_MAX = 255 };

// As bounds.json spells it.
static inline const char *br_encoding_name(brunt_vat_encoding encoding) {
    static const char *const NAMES[BR_VAT_ENCODINGS] = {"hdr", "normalized", "8-bit"};
    return NAMES[encoding];
}

static inline const char *br_texture_extension(brunt_vat_encoding encoding) {
    return encoding == BRUNT_VAT_8_BIT ? "png" : "exr";
}

// Turns a pair of texels that run from 0 to 1 into HDR mode. `bounds` are those of data.json.
static inline void br_expand_texels(float *position, float *rotation, br_bounds bounds) {
    for (int axis = 0; axis < 3; axis++)
        position[axis] =
            (float)(br_component(bounds.min, axis) + position[axis] * br_component(br_bounds_size(bounds), axis));
    for (int i = 0; i < BR_TEXEL; i++)
        rotation[i] = (float)(2.0 * rotation[i] - 1);
}

#endif
