// A texture that is cut short is left out with a warning. It is never shown with made-up pixels.
#include "samples.h"

#include "brunt/files.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <webp/encode.h>

enum { WIDTH = 5, HEIGHT = 3, SIZE = 4 * WIDTH * HEIGHT };
typedef enum format { PNG, JPEG, WEBP, BMP, TGA, PACKED_TGA, FORMATS } format;

static void collect(void *to, void *from, int size) {
    add_bytes(to, from, (size_t)size);
}

static bytes image_in(format kind) {
    uint8_t pixels[SIZE], *webp = NULL;
    for (int i = 0; i < SIZE; i++)
        pixels[i] = (uint8_t)(UINT8_MAX - i / 8 * 9); // In runs of two.
    bytes file = {0};
    stbi_write_tga_with_rle = kind == PACKED_TGA;
    if (kind == PNG)
        stbi_write_png_to_func(collect, &file, WIDTH, HEIGHT, 4, pixels, 0);
    if (kind == JPEG)
        stbi_write_jpg_to_func(collect, &file, WIDTH, HEIGHT, 4, pixels, 90);
    if (kind == BMP)
        stbi_write_bmp_to_func(collect, &file, WIDTH, HEIGHT, 3, pixels);
    if (kind >= TGA)
        stbi_write_tga_to_func(collect, &file, WIDTH, HEIGHT, 4, pixels);
    if (kind == WEBP) {
        size_t size = WebPEncodeLosslessRGBA(pixels, WIDTH, HEIGHT, 4 * WIDTH, &webp);
        add_bytes(&file, webp, size);
    }
    WebPFree(webp);
    return file;
}

// One model has a material for each length, the whole file first, since a load costs far more than a texture.
static brunt_model *load_at_every_length(const bytes *file) {
    FILE *obj = fopen("images/a.obj", "w"), *mtl = fopen("images/a.mtl", "w");
    assert_true(obj && mtl);
    (void)fputs("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", obj);
    for (size_t kept = file->size + 1; kept-- > 0;) {
        bytes path = {0};
        add_text(&path, "images/%zu", kept);
        save(path.at, file->at, kept);
        (void)fprintf(obj, "usemtl %zu\nf 1 2 3\n", kept);
        (void)fprintf(mtl, "newmtl %zu\nmap_Kd %zu\n", kept, kept);
    }
    assert_int_equal(fclose(obj) | fclose(mtl), 0);
    return load("images/a.obj");
}

TEST(a_texture_at_any_length_is_whole_or_left_out) {
    assert_true(brunt_make_folder("images", NULL));
    for (format kind = 0; kind < FORMATS; kind++) {
        bytes file = image_in(kind);
        brunt_model *model = load_at_every_length(&file);
        const brunt_image *whole = model->materials[0]->base_color_map.image;
        assert_non_null(whole);
        assert_int_equal(model->interior_material, file.size + 1);
        assert_contains(model->warnings[0], "cannot be decoded");
        for (size_t lost = 1; lost <= file.size; lost++) {
            const brunt_image *image = model->materials[lost]->base_color_map.image;
            if (image &&
                (image->width != WIDTH || image->height != HEIGHT || memcmp(image->pixels, whole->pixels, SIZE) != 0))
                fail_msg("Format %d is misread without the last %zu of its %zu bytes.", kind, lost, file.size);
        }
        brunt_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_texture_at_any_length_is_whole_or_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
