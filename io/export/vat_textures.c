// A VAT's two texture files, back into the arrays of a brunt_vat_def.
#include "export/image_files.h"
#include "export/vat_folder.h"

#include <string.h>

enum { WIDEST = 16384 };

// Four times what deflate can reach with the smallest texel, so that a damaged size cannot ask for gigabytes.
enum { MOST_TEXELS_PER_BYTE = 1024 };

static float *read_texture(br_arena *arena, const char *path, br_vat_format *format, const brunt_vat_def *def,
                           uint32_t columns) {
    br_bytes file = br_load_file(arena, path);
    bool png = format->encoding == BRUNT_VAT_8_BIT;
    int64_t size[2];
    if (!(png ? br_measure_png : br_measure_exr)(file, size))
        br_fail(arena, BRUNT_ERROR_FORMAT, "\"%s\" is not an RGBA image as a VAT has them. Export the VAT again.",
                path);
    int64_t rows = (int64_t)br_chunk_count(def->piece_count, columns) * def->frame_count;
    bool fits = size[0] >= columns && size[1] >= rows && size[0] <= WIDEST && size[1] <= BRUNT_VAT_MAX_HEIGHT;
    bool is_padding = size[0] < 2 * (int64_t)columns && size[1] < 2 * rows;
    if (!fits || !is_padding || (format->width && (size[0] != format->width || size[1] != format->height)))
        br_fail(arena, BRUNT_ERROR_FORMAT,
                "\"%s\" is %lld by %lld, and %u pieces in %u frames need %u by %lld. Use the files of one export, "
                "unresized.",
                path, (long long)size[0], (long long)size[1], def->piece_count, def->frame_count,
                format->width ? format->width : columns, (long long)(format->width ? format->height : rows));
    format->width = (uint32_t)size[0];
    format->height = (uint32_t)size[1];
    size_t count = (size_t)size[0] * (size_t)size[1];
    float *texels = count / MOST_TEXELS_PER_BYTE <= file.size ? BR_NEW(arena, float, count *BR_TEXEL) : NULL;
    if (!texels || !(png ? br_decode_png : br_decode_exr)(file, texels))
        br_fail(arena, BRUNT_ERROR_FORMAT, "\"%s\" is cut short or damaged. Export the VAT again.", path);
    br_free(arena, file.at);
    return texels;
}

void br_read_vat_textures(br_arena *arena, const char *const paths[2], br_vat_format format, uint32_t columns,
                          brunt_vat_def *def) {
    float *stored[2], *laid[2];
    size_t in_frame = (size_t)br_vat_width(def->piece_count) * br_vat_rows(def->piece_count);
    for (int k = 0; k < 2; k++) {
        stored[k] = read_texture(arena, paths[k], &format, def, columns);
        laid[k] = BR_ZEROED(arena, float, in_frame * def->frame_count * BR_TEXEL);
    }
    for (size_t frame = 0; frame < def->frame_count; frame++)
        for (size_t i = 0; i < def->piece_count; i++) {
            size_t row = frame * br_chunk_count(def->piece_count, columns) + i / columns,
                   to = (frame * in_frame + i) * BR_TEXEL;
            for (int k = 0; k < 2; k++)
                memcpy(laid[k] + to, stored[k] + (row * format.width + i % columns) * BR_TEXEL,
                       sizeof(float[BR_TEXEL]));
            br_unpack_texels(&format, laid[0] + to, laid[1] + to);
        }
    def->positions = laid[0];
    def->rotations = laid[1];
}
