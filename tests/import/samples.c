#include "samples.h"

#include "brunt/files.h"

#include <stb_image_write.h>
#include <stdio.h>

const float TETRA_POSITIONS[12] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
const uint32_t TETRA_INDICES[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
const uint8_t RED_THEN_CLEAR_BLUE[8] = {255, 0, 0, 255, 0, 0, 255, 16};

void add_bytes(bytes *to, const void *from, size_t size) {
    assert_true(to->size + size < sizeof to->at);
    memcpy(to->at + to->size, from, size);
    to->size += size;
    to->at[to->size] = '\0';
}

void add_text(bytes *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->size += (size_t)vsnprintf(to->at + to->size, sizeof to->at - to->size, format, arguments);
    va_end(arguments);
    assert_true(to->size < sizeof to->at);
}

void add_base64(bytes *to, const void *from, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *in = from;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = in[i] << 16 | (i + 1 < size ? in[i + 1] << 8 : 0) | (i + 2 < size ? in[i + 2] : 0);
        for (size_t k = 0; k < 4; k++)
            add_text(to, "%c", i + k <= size ? DIGITS[bits >> (18 - 6 * k) & 63] : '=');
    }
}

void save(const char *path, const void *content, size_t size) {
    bytes folder = {0};
    add_text(&folder, "./%s", path);
    *strrchr(folder.at, '/') = '\0';
    assert_true(brunt_make_folder(folder.at, NULL));
    assert_true(brunt_write_file(path, content, size, NULL));
}

void save_text(const char *path, const char *text) {
    save(path, text, strlen(text));
}

static void collect(void *to, void *from, int size) {
    add_bytes(to, from, (size_t)size);
}

bytes png_of(const uint8_t *rgba, int width) {
    bytes png = {0};
    assert_true(stbi_write_png_to_func(collect, &png, width, 1, 4, rgba, 0));
    return png;
}

void save_png(const char *path, const uint8_t *rgba, int width) {
    bytes png = png_of(rgba, width);
    save(path, png.at, png.size);
}

brunt_model *load(const char *path) {
    brunt_error error;
    brunt_model *model = brunt_model_read(path, NULL, &error);
    if (!model)
        fail_msg("%s", error.message);
    assert_int_equal(error.code, BRUNT_OK);
    return model;
}

brunt_model *load_text(const char *path, const char *text) {
    save_text(path, text);
    return load(path);
}

void assert_refused(const char *path, brunt_status code, const char *message_part) {
    brunt_error error;
    if (brunt_model_read(path, NULL, &error))
        fail_msg("%s loaded, where \"%s\" was expected", path, message_part);
    assert_contains(error.message, message_part);
    assert_int_equal(error.code, code);
}

void assert_text_refused(const char *path, const char *text, const char *message_part) {
    save_text(path, text);
    assert_refused(path, BRUNT_ERROR_FORMAT, message_part);
}

uint32_t load_every_truncation(const char *path, const void *content, size_t size, size_t step) {
    uint32_t loaded = 0;
    for (size_t kept = 0; kept < size; kept += step) {
        save(path, content, kept);
        brunt_error error;
        brunt_model *model = brunt_model_read(path, NULL, &error);
        loaded += model != NULL;
        if (!model)
            assert_contains(error.message, path);
        assert_null(strchr(error.message, '\n'));
        brunt_model_destroy(model);
    }
    return loaded;
}

br_bounds bounds_of(const brunt_mesh *mesh) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        bounds = br_bounds_add(bounds, br_load(brunt_stream_at(mesh->positions, 3, v)));
    return bounds;
}

const float *at_corner(const brunt_model *model, brunt_stream stream, uint32_t width, uint32_t corner) {
    assert_non_null(stream.data);
    return brunt_stream_at(stream, width, model->mesh.indices[corner]);
}
