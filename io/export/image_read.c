#include "export/image_files.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>
#include <tinyexr.h>

enum { CHANNELS = 4 };

bool br_measure_png(br_bytes file, int64_t size[2]) {
    int width = 0, height = 0, channels = 0;
    bool parsed = file.size <= INT_MAX && stbi_info_from_memory(file.at, (int)file.size, &width, &height, &channels);
    size[0] = width;
    size[1] = height;
    return parsed;
}

bool br_decode_png(br_bytes file, float *pixels) {
    int width, height, channels;
    uint8_t *levels = stbi_load_from_memory(file.at, (int)file.size, &width, &height, &channels, CHANNELS);
    if (!levels)
        return false;
    for (size_t i = 0; i < (size_t)width * (size_t)height * CHANNELS; i++)
        pixels[i] = (float)levels[i] / UINT8_MAX;
    stbi_image_free(levels);
    return true;
}

// Accepts scanlines of RGBA floats, full or half, in which the channels come in alphabetical order. Free the header
// either way.
static bool parse_exr_header(br_bytes file, EXRHeader *header) {
    static const char *const NAMES[CHANNELS] = {"A", "B", "G", "R"};
    EXRVersion version;
    InitEXRHeader(header);
    if (ParseEXRVersionFromMemory(&version, file.at, file.size) != TINYEXR_SUCCESS || version.multipart ||
        version.non_image || ParseEXRHeaderFromMemory(header, &version, file.at, file.size, NULL) != TINYEXR_SUCCESS ||
        header->tiled || header->num_channels != CHANNELS)
        return false;
    for (int i = 0; i < CHANNELS; i++) {
        if (strcmp(header->channels[i].name, NAMES[i]) != 0 || header->pixel_types[i] == TINYEXR_PIXELTYPE_UINT)
            return false;
        header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
    }
    return true;
}

bool br_measure_exr(br_bytes file, int64_t size[2]) {
    EXRHeader header;
    bool parsed = parse_exr_header(file, &header);
    size[0] = (int64_t)header.data_window.max_x - header.data_window.min_x + 1;
    size[1] = (int64_t)header.data_window.max_y - header.data_window.min_y + 1;
    FreeEXRHeader(&header);
    return parsed;
}

// tinyexr's one-call loader leaks the header of a damaged file, so this takes the steps itself.
bool br_decode_exr(br_bytes file, float *pixels) {
    EXRHeader header;
    EXRImage image;
    InitEXRImage(&image);
    // A load that fails frees this many planes, and would otherwise not have set the count yet.
    image.num_channels = CHANNELS;
    bool loaded = parse_exr_header(file, &header) &&
                  LoadEXRImageFromMemory(&image, &header, file.at, file.size, NULL) == TINYEXR_SUCCESS;
    FreeEXRHeader(&header);
    if (!loaded)
        return false;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
        for (size_t channel = 0; channel < CHANNELS; channel++)
            pixels[i * CHANNELS + channel] = ((const float *)(void *)image.images[CHANNELS - 1 - channel])[i];
    FreeEXRImage(&image);
    return true;
}
