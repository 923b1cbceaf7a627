// The materials that brunt_dress makes.
#include "support/hooks.h"
#include "support/test.h"

#include "brunt/interior.h"
#include "brunt/surfaces.h"

static brunt_model *cube;
static brunt_fractured *plain, *mapped;
static brunt_error error;

static int cut_cube(void **state __attribute__((unused))) {
    brunt_fracture_def cut = brunt_fracture_def_default();
    brunt_atlas_def atlas = brunt_atlas_def_default();
    cube = brunt_model_read("builtin:cube", NULL, NULL);
    cut.pieces = 4;
    cut.interior_material = cube->interior_material;
    atlas.resolution = 256;
    atlas.depth_range = 0.5f;
    plain = brunt_fracture(&cube->mesh, &cut, NULL);
    mapped = brunt_make_atlas(plain, &atlas, NULL);
    return !mapped;
}

static int free_cube(void **state __attribute__((unused))) {
    brunt_fractured_destroy(plain);
    brunt_fractured_destroy(mapped);
    brunt_model_destroy(cube);
    return 0;
}

static double mean_of(const brunt_image *image, int channel) {
    double sum = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        sum += image->pixels[4 * i + channel];
    return sum / image->width / image->height;
}

TEST(each_look_replaces_the_interior_and_nothing_else) {
    double reds[BRUNT_LOOKS], blues[BRUNT_LOOKS];
    for (brunt_look look = 0; look < BRUNT_LOOKS; look++) {
        brunt_model *dressed =
            brunt_dress(cube, plain, &(brunt_interior_def){sizeof(brunt_interior_def), look}, &error);
        assert_non_null(dressed);
        const brunt_material *interior = dressed->materials[cube->interior_material];
        assert_string_equal(interior->name, "interior");
        assert_int_equal(dressed->material_count, cube->material_count);
        assert_ptr_equal(dressed->materials[0]->base_color_map.image, cube->materials[0]->base_color_map.image);
        assert_true((interior->normal_map.image == cube->materials[cube->interior_material]->normal_map.image) ==
                    (look == BRUNT_LOOK_OWN));
        reds[look] = mean_of(interior->base_color_map.image, 0);
        blues[look] = mean_of(interior->base_color_map.image, 2);
        brunt_model_destroy(dressed);
    }
    assert_true(reds[BRUNT_LOOK_ASPHALT] < 70 && reds[BRUNT_LOOK_CERAMIC] > 220);
    assert_true(reds[brunt_preset_look(BRUNT_PRESET_WOOD)] > 1.5 * blues[BRUNT_LOOK_WOOD] &&
                reds[BRUNT_LOOK_GLASS] < blues[BRUNT_LOOK_GLASS]);
}

typedef struct strata {
    const brunt_image *image;
    double sums[3], counts[3]; // Of red, in the asphalt, the plaster and the core.
} strata;

static void sample_strata(void *user, const brunt_texel *texel) {
    strata *s = user;
    double depth = 1 - texel->position.y;
    int stratum = depth < 0.06 ? 0 : depth > 0.14 && depth < 0.26 ? 1 : depth > 0.34 ? 2 : -1;
    if (stratum < 0)
        return;
    s->sums[stratum] += s->image->pixels[4 * (texel->y * s->image->width + texel->x)];
    s->counts[stratum]++;
}

TEST(layers_are_baked_in_order_under_the_top) {
    brunt_layer layers[] = {{BRUNT_LOOK_ASPHALT, 0.1f}, {BRUNT_LOOK_PLASTER, 0.2f}};
    brunt_interior_def def = {sizeof def, BRUNT_LOOK_CONCRETE, (float[]){0.2f, 0.2f, 0.2f}, layers, 2};
    brunt_model *dressed = brunt_dress(cube, mapped, &def, &error);
    assert_non_null(dressed);
    const brunt_texture *map = &dressed->materials[cube->interior_material]->base_color_map;
    assert_int_equal(map->uv_set, mapped->atlas.uv_set);
    assert_ptr_equal(dressed->materials[0]->mask_map.image->pixels, mapped->atlas.masks);
    strata s = {map->image};
    assert_true(brunt_visit_texels(mapped, sample_strata, &s, NULL, NULL));
    assert_near(s.sums[0] / s.counts[0], 50, 15);
    assert_near(s.sums[1] / s.counts[1], 228, 8);
    assert_near(s.sums[2] / s.counts[2], 124, 8);
    brunt_model_destroy(dressed);
    assert_null(brunt_dress(cube, plain, &def, &error));
    assert_contains(error.message, "depth mask");
    layers[1].thickness = 1;
    assert_null(brunt_dress(cube, mapped, &def, &error));
    assert_contains(error.message, "Raise its depth range");
}

TEST(dressing_can_run_out_of_memory) {
    brunt_interior_def def = {sizeof def, .layers = &(brunt_layer){BRUNT_LOOK_OWN, 0.1f}, .layer_count = 1};
    size_t failures = 0;
    for (bool finished = false; !finished; failures++) {
        test_heap heap = {.fail_at = failures + 1};
        def.allocator = test_allocator(&heap);
        brunt_model *dressed = brunt_dress(cube, mapped, &def, &error);
        finished = dressed;
        assert_int_equal(error.code, finished ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_model_destroy(dressed);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_look_replaces_the_interior_and_nothing_else),
        cmocka_unit_test(layers_are_baked_in_order_under_the_top),
        cmocka_unit_test(dressing_can_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, cut_cube, free_cube);
}
