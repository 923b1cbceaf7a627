#include "studio.h"

#include <stdlib.h>

brunt_renderer *studio;

brunt_renderer *studio_renderer(uint32_t supersampling) {
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = PHOTO_SIZE;
    def.supersampling = supersampling;
    brunt_error error;
    brunt_renderer *renderer = brunt_renderer_create(&def, &error);
    if (!renderer)
        fail_msg("%s", error.message);
    return renderer;
}

int studio_open(void **state __attribute__((unused))) {
    studio = studio_renderer(2);
    return 0;
}

int studio_close(void **state __attribute__((unused))) {
    brunt_renderer_destroy(studio);
    return 0;
}

void studio_draw(const brunt_mesh *mesh, const brunt_material *material, const brunt_pose *pose) {
    brunt_model model = {.materials = &material, .material_count = 1};
    const brunt_material_set *materials = brunt_upload_materials(studio, &model, NULL);
    assert_non_null(materials);
    assert_true(brunt_draw(studio, brunt_upload_mesh(studio, mesh, materials, NULL), pose, NULL));
}

photo studio_shoot(const brunt_view_def *view) {
    photo result;
    brunt_error error;
    if (!brunt_render(studio, view, &result.pixels[0][0][0], &error))
        fail_msg("%s", error.message);
    return result;
}

brunt_view_def studio_front_view(void) {
    brunt_view_def view = brunt_view_def_default();
    view.camera = (brunt_camera){.eye = {0, 0, 4}, .fov = 2 * atanf(0.25f)};
    view.sun = (brunt_vec3){0, 0, 1};
    view.ground = false;
    return view;
}

const uint8_t *photo_at(const photo *p, double x, double y) {
    return p->pixels[(int)((1 - y) / 2 * PHOTO_SIZE)][(int)((1 + x) / 2 * PHOTO_SIZE)];
}

int photo_light(const photo *p, double x, double y) {
    const uint8_t *pixel = photo_at(p, x, y);
    return (pixel[RED] + pixel[GREEN] + pixel[BLUE]) / 3;
}

int photo_differences(const photo *a, const photo *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < PHOTO_SIZE; y++) {
        for (int x = 0; x < PHOTO_SIZE; x++) {
            bool differs = false;
            for (int c = 0; c < 4; c++)
                differs |= abs(a->pixels[y][x][c] - b->pixels[y][x][c]) > tolerance;
            count += differs;
        }
    }
    return count;
}
