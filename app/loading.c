#include "loading.h"

#include "guard.h"
#include "inputs.h"
#include "json_tree.h"
#include "staging.h"

#include <dirent.h>
#include <stb_image.h>

typedef struct image_request {
    int channels;
    int *width, *height;
} image_request;

static void *decode_model(const char *path, const void *options, const brunt_allocator *allocator, brunt_error *error) {
    brunt_import_def def = options ? *(const brunt_import_def *)options : brunt_import_def_default();
    def.allocator = *allocator;
    return brunt_model_read(path, &def, error);
}

static void *decode_vat(const char *path, const void *options, const brunt_allocator *allocator, brunt_error *error) {
    (void)options;
    return brunt_vat_read(path, allocator, error);
}

static void *decode_vat_model(const char *path, const void *options, const brunt_allocator *allocator,
                              brunt_error *error) {
    (void)options;
    return brunt_vat_read_model(path, allocator, error);
}

static void *decode_flipbook(const char *path, const void *options, const brunt_allocator *allocator,
                             brunt_error *error) {
    (void)options;
    return brunt_flipbook_read(path, allocator, error);
}

static void *decode_image(const char *path, const void *options, const brunt_allocator *allocator, brunt_error *error) {
    (void)allocator;
    const image_request *asked = options;
    const int most = BRUNT_MAX_TEXTURE_SIZE;
    int width = 0, height = 0;
    // A BMP with its top row first reports a negative height.
    bool fits = stbi_info(path, &width, &height, NULL) && width <= most && height <= most && height >= -most;
    uint8_t *pixels = fits ? stbi_load(path, asked->width, asked->height, NULL, asked->channels) : NULL;
    if (pixels && *asked->width > 0 && *asked->height > 0)
        return pixels;
    stbi_image_free(pixels);
    refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" cannot be read. Give a PNG or a JPEG of up to %d pixels a side.", path,
           most);
    return NULL;
}

static brunt_model *noted(brunt_model *model) {
    for (uint32_t i = 0; brunt_model_file(model, i); i++)
        note_input(brunt_model_file(model, i));
    return model;
}

brunt_model *load_noted_model(const char *path, const brunt_import_def *def, brunt_error *error) {
    return noted(decode_guarded(decode_model, path, def, error));
}

// Not all that the folder holds, which may include the outputs of an earlier run.
static void note_vat_files(const char *folder) {
    static const char *const ENDINGS[] = {"bounds.json", "data.json", "mesh.glb", "pos.exr",
                                          "rot.exr",     "pos.png",   "rot.png"};
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));)
        for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
            if (ends_with(item->d_name, ENDINGS[i]))
                note_input(join_path(folder, item->d_name).text);
    if (listing)
        closedir(listing);
}

brunt_vat *load_noted_vat(const char *folder, brunt_error *error) {
    note_vat_files(folder);
    note_vat_files(join_path(folder, "data").text);
    note_vat_files(join_path(folder, "tex").text);
    return decode_guarded(decode_vat, folder, NULL, error);
}

brunt_model *load_noted_vat_model(const char *folder, brunt_error *error) {
    return noted(decode_guarded(decode_vat_model, folder, NULL, error));
}

brunt_flipbook *load_noted_flipbook(const char *path, brunt_error *error) {
    brunt_flipbook *book = decode_guarded(decode_flipbook, path, NULL, error);
    pool memory = {0};
    brunt_error unused;
    const node *image = book ? member(read_json(path, &memory, &unused), "image") : NULL;
    const char *picture = image ? locate_path(image, &memory, &unused) : NULL;
    if (picture)
        note_input(picture);
    pool_free(&memory);
    return book;
}

uint8_t *load_noted_image(const char *path, int channels, int *width, int *height, brunt_error *error) {
    note_input(path);
    return decode_guarded(decode_image, path, &(image_request){channels, width, height}, error);
}
