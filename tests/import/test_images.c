// A texture that is cut short is left out with a warning. It is never shown with made-up pixels.
#include "samples.h"

#include <stb_image_write.h>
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

static const brunt_image *texture_of(const brunt_model *model) {
    return model->materials[0]->base_color_map.image;
}

TEST(a_texture_at_any_length_is_whole_or_left_out) {
    save_text("images/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl interior\nf 1 2 3\n");
    save_text("images/a.mtl", "newmtl interior\nmap_Kd texture\n");
    for (format kind = 0; kind < FORMATS; kind++) {
        bytes file = image_in(kind);
        save("images/texture", file.at, file.size);
        brunt_model *whole = load("images/a.obj");
        assert_non_null(texture_of(whole));
        for (size_t kept = 0; kept < file.size; kept++) {
            save("images/texture", file.at, kept);
            brunt_model *model = load("images/a.obj");
            const brunt_image *image = texture_of(model);
            if (!image)
                assert_contains(model->warnings[0], "cannot be decoded");
            if (image && (image->width != WIDTH || image->height != HEIGHT ||
                          memcmp(image->pixels, texture_of(whole)->pixels, SIZE) != 0))
                fail_msg("Format %d is misread at %zu of its %zu bytes.", kind, kept, file.size);
            brunt_model_destroy(model);
        }
        brunt_model_destroy(whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_texture_at_any_length_is_whole_or_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
