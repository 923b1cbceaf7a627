#include "import/images.h"

#include "import/find.h"
#include "import/text.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

enum { MAX_SIDE = BRUNT_MAX_TEXTURE_SIZE, OPAQUE = 255, RED = 0, GREEN = 1, BLUE = 2, ALPHA = 3 };

static bool is_png_or_jpeg(br_bytes file) {
    return file.size >= 4 && (memcmp(file.at, "\x89PNG", 4) == 0 || memcmp(file.at, "\xff\xd8\xff", 3) == 0);
}

static bool decode_by_stb(br_bytes file, uint8_t *pixels, int width, int height) {
    int decoded_width, decoded_height, channels;
    uint8_t *decoded = stbi_load_from_memory(file.at, (int)file.size, &decoded_width, &decoded_height, &channels, 4);
    bool whole = decoded && decoded_width == width && decoded_height == height;
    if (whole)
        memcpy(pixels, decoded, (size_t)width * height * 4);
    stbi_image_free(decoded);
    return whole;
}

static const brunt_image *decode(br_importer *importer, const char *name, br_bytes file) {
    br_arena *arena = importer->kept;
    int width = 0, height = 0, channels;
    if (!file.size || file.size > INT_MAX)
        return NULL;
    bool webp = WebPGetInfo(file.at, file.size, &width, &height);
    if (!webp && !stbi_info_from_memory(file.at, (int)file.size, &width, &height, &channels))
        return NULL;
    // A BMP with its top row first reports a negative height.
    height = height < 0 && height >= -MAX_SIDE ? -height : height;
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE)
        return NULL;
    size_t size = (size_t)width * height * 4;
    if ((!webp && br_image_is_cut_short(file)) || !br_import_may_unpack(importer, size))
        return NULL;
    // Allocated before decoding, so that a jump leaks nothing of the decoder's.
    uint8_t *pixels = BR_NEW(arena, uint8_t, size);
    if (webp ? !WebPDecodeRGBAInto(file.at, file.size, pixels, size, width * 4)
             : !decode_by_stb(file, pixels, width, height)) {
        br_free(arena, pixels);
        return NULL;
    }
    brunt_image image = {br_valid_name(arena, name), (uint32_t)width, (uint32_t)height, pixels};
    if (is_png_or_jpeg(file)) {
        image.file = br_clone(arena, file.at, file.size, 1);
        image.file_size = file.size;
    }
    return br_clone(arena, &image, 1, sizeof image);
}

const br_known_image *br_image_known(const br_importer *importer, const char *key) {
    for (uint32_t i = 0; i < importer->images.count; i++)
        if (strcmp(importer->images.at[i].key, key) == 0)
            return &importer->images.at[i];
    return NULL;
}

const brunt_image *br_image_decode(br_importer *importer, const char *key, const char *name, br_bytes file) {
    const br_known_image *known = br_image_known(importer, key);
    if (known)
        return known->image;
    const brunt_image *image = decode(importer, br_stem_of(importer->scratch, br_file_name_of(name)), file);
    if (!image)
        br_import_warn(importer,
                       "The texture \"%s\" cannot be decoded, and is left out. Save it as PNG, JPEG or WebP, "
                       "at most %d pixels a side.",
                       name, MAX_SIDE);
    BR_PUSH(importer->scratch, importer->images, (br_known_image){key, image});
    return image;
}

const brunt_image *br_image_load(br_importer *importer, const char *folder, const char *name) {
    const char *path = br_find_file(importer, folder, name);
    if (!path) {
        br_import_warn(importer, "The texture \"%s\" is missing, and is left out. Put it beside the model.", name);
        return NULL;
    }
    const br_known_image *known = br_image_known(importer, path);
    if (known)
        return known->image;
    br_bytes file;
    brunt_error error;
    if (!br_import_read(importer, path, &file, &error)) {
        br_import_warn(importer, "A texture is left out. %s", error.message);
        return NULL;
    }
    const brunt_image *image = br_image_decode(importer, path, name, file);
    br_free(importer->scratch, file.at);
    return image;
}

static size_t pixel_count(const brunt_image *image) {
    return (size_t)image->width * image->height;
}

static bool has_alpha(const brunt_image *image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->pixels[4 * i + ALPHA] != OPAQUE)
            return true;
    return false;
}

// Normals mostly point out of the surface, which is blue. Heights are grey.
static bool holds_normals(const brunt_image *image) {
    size_t bluish = 0;
    for (size_t i = 0; i < pixel_count(image); i++) {
        const uint8_t *pixel = image->pixels + 4 * i;
        bluish += 2 * pixel[BLUE] > pixel[RED] + pixel[GREEN] + 64;
    }
    return 2 * bluish > pixel_count(image);
}

// A white image as large as `like`.
static brunt_image *blank_like(br_importer *importer, const brunt_image *like, uint8_t **pixels) {
    br_arena *arena = importer->kept;
    br_import_unpack(importer, 4 * pixel_count(like));
    *pixels = br_alloc_filled(arena, pixel_count(like), 4, OPAQUE);
    return br_clone(arena, &(brunt_image){like->name, like->width, like->height, *pixels}, 1, sizeof *like);
}

// Stretches one channel of `from` over one channel of `pixels`, which belong to `to`.
static void copy_channel(const brunt_image *to, uint8_t *pixels, int to_channel, const brunt_image *from, int channel) {
    for (size_t y = 0; y < to->height; y++) {
        const uint8_t *row = from->pixels + y * from->height / to->height * from->width * 4;
        for (size_t x = 0; x < to->width; x++)
            pixels[(y * to->width + x) * 4 + to_channel] = row[x * from->width / to->width * 4 + channel];
    }
}

static void pack_opacity(br_importer *importer, brunt_texture opacity, brunt_material *material) {
    const brunt_image *color = material->base_color_map.image;
    bool in_alpha = has_alpha(opacity.image);
    // Exporters name the colour map here whether or not it has any alpha.
    if (opacity.image == color && !in_alpha)
        return;
    if (material->alpha == BRUNT_ALPHA_OPAQUE)
        material->alpha = BRUNT_ALPHA_MASK;
    material->double_sided = true;
    if (opacity.image == color)
        return;
    uint8_t *pixels;
    const brunt_image *packed = blank_like(importer, color ? color : opacity.image, &pixels);
    if (color)
        memcpy(pixels, color->pixels, pixel_count(color) * 4);
    else
        material->base_color_map = opacity;
    copy_channel(packed, pixels, ALPHA, opacity.image, in_alpha ? ALPHA : RED);
    material->base_color_map.image = packed;
}

static void pack_metallic_roughness(br_importer *importer, const br_loose_maps *maps, brunt_material *material) {
    brunt_texture texture = maps->roughness.image ? maps->roughness : maps->metallic;
    uint8_t *pixels;
    texture.image = blank_like(importer, texture.image, &pixels);
    if (maps->roughness.image) {
        copy_channel(texture.image, pixels, GREEN, maps->roughness.image, GREEN);
        material->roughness = 1;
    }
    if (maps->metallic.image) {
        copy_channel(texture.image, pixels, BLUE, maps->metallic.image, BLUE);
        material->metallic = 1;
    }
    material->metallic_roughness_map = texture;
}

void br_pack_maps(br_importer *importer, const br_loose_maps *maps, brunt_material *material) {
    if (maps->opacity.image)
        pack_opacity(importer, maps->opacity, material);
    if (maps->roughness.image || maps->metallic.image)
        pack_metallic_roughness(importer, maps, material);
    if (!maps->bump.image || material->normal_map.image)
        return;
    if (holds_normals(maps->bump.image))
        material->normal_map = maps->bump;
    else
        br_import_warn(importer, "The bump map \"%s\" holds heights, and is left out. Bake it to a normal map.",
                       maps->bump.image->name);
}

void br_set_v_up_transform(brunt_texture *texture, const float scale[2], const float offset[2]) {
    texture->scale[0] = scale[0];
    texture->scale[1] = scale[1];
    texture->offset[0] = offset[0];
    texture->offset[1] = 1 - scale[1] - offset[1];
}
