// Each part of a glTF material, on a square that fills the picture.
#include "studio.h"

static const float positions[] = {-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0};
static const float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0}, mirrored_uvs[] = {1, 0, 1, 1, 0, 1, 0, 0};
static const uint32_t front[] = {0, 1, 2, 0, 2, 3}, back[] = {0, 2, 1, 0, 3, 2};

// Red and green above; blue and clear black below.
static const uint8_t quarter_pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
static const brunt_image quarters = {"quarters", 2, 2, quarter_pixels};

static brunt_mesh square(void) {
    return (brunt_mesh){
        .vertex_count = 4, .triangle_count = 2, .positions = {positions}, .uvs = {{uvs}}, .indices = front};
}

static brunt_material painted(float red, float green, float blue, float alpha) {
    brunt_material material = brunt_material_default();
    memcpy(material.base_color, (float[]){red, green, blue, alpha}, sizeof material.base_color);
    return material;
}

static brunt_material quartered(void) {
    brunt_material material = brunt_material_default();
    material.base_color_map.image = &quarters;
    material.base_color_map.nearest = true;
    return material;
}

static photo shoot_in_sun(brunt_mesh mesh, brunt_material material, brunt_vec3 sun) {
    brunt_view_def view = studio_front_view();
    view.sun = sun;
    studio_draw(&mesh, &material, NULL);
    return studio_shoot(&view);
}

static photo shoot(brunt_mesh mesh, brunt_material material) {
    return shoot_in_sun(mesh, material, (brunt_vec3){0, 0, 1});
}

static photo shoot_sky(void) {
    brunt_view_def view = studio_front_view();
    return studio_shoot(&view);
}

// The channel that stands out, or -1.
static int hue(const photo *p, double x, double y) {
    const uint8_t *pixel = photo_at(p, x, y);
    for (int c = 0; c < 3; c++)
        if (pixel[c] > pixel[(c + 1) % 3] + 80 && pixel[c] > pixel[(c + 2) % 3] + 80)
            return c;
    return -1;
}

TEST(an_image_is_upright_and_opaque_materials_ignore_its_alpha) {
    photo p = shoot(square(), quartered());
    assert_int_equal(hue(&p, -0.1, 0.1), RED);
    assert_int_equal(hue(&p, 0.1, 0.1), GREEN);
    assert_int_equal(hue(&p, -0.1, -0.1), BLUE);
    assert_true(photo_light(&p, 0.5, -0.5) < 50);
    assert_int_equal(photo_at(&p, 0.5, -0.5)[3], 255);
}

TEST(a_colour_image_is_srgb) {
    const brunt_image grey = {"grey", 1, 1, (const uint8_t[]){128, 128, 128, 255}};
    brunt_material material = brunt_material_default();
    material.base_color_map.image = &grey;
    photo mapped = shoot(square(), material), plain = shoot(square(), painted(0.216f, 0.216f, 0.216f, 1));
    assert_int_equal(photo_differences(&mapped, &plain, 2), 0);
}

TEST(a_map_reads_its_own_uv_set_and_is_left_out_without_it) {
    brunt_material material = quartered();
    material.base_color_map.uv_set = 2;
    brunt_mesh mesh = square();
    photo without = shoot(mesh, material), white = shoot(mesh, brunt_material_default());
    assert_int_equal(photo_differences(&without, &white, 0), 0);
    mesh.uvs[1].data = uvs;
    mesh.uvs[2].data = mirrored_uvs;
    photo with = shoot(mesh, material);
    assert_int_equal(hue(&with, -0.5, 0.5), GREEN);
}

TEST(uvs_are_scaled_then_rotated_then_offset) {
    brunt_material material = quartered();
    material.base_color_map.scale[0] = 2;
    material.base_color_map.rotation = (float)M_PI / 2;
    material.base_color_map.offset[1] = 0.5f;
    // (u, v) becomes (v, 0.5 - 2u).
    photo p = shoot(square(), material);
    assert_int_equal(hue(&p, -0.75, 0.5), RED);
    assert_int_equal(hue(&p, -0.75, -0.5), GREEN);
    assert_int_equal(hue(&p, -0.25, 0.5), BLUE);
}

TEST(wrap_modes) {
    const int expected[][2] = {
        [BRUNT_WRAP_REPEAT] = {RED, GREEN}, [BRUNT_WRAP_CLAMP] = {GREEN, GREEN}, [BRUNT_WRAP_MIRROR] = {GREEN, RED}};
    for (int wrap = 0; wrap < 3; wrap++) {
        brunt_material material = quartered();
        material.base_color_map.offset[0] = 1;
        material.base_color_map.wrap[0] = (brunt_wrap)wrap;
        photo p = shoot(square(), material);
        assert_int_equal(hue(&p, -0.5, 0.5), expected[wrap][0]);
        assert_int_equal(hue(&p, 0.5, 0.5), expected[wrap][1]);
    }
}

TEST(vertex_colours_tint_and_may_be_strided) {
    const float colors[] = {1, 0, 0, 1, 9, 1, 0, 0, 1, 9, 0, 0, 1, 1, 9, 0, 0, 1, 1, 9};
    brunt_mesh mesh = square();
    mesh.colors = (brunt_stream){colors, 5 * sizeof(float)};
    photo p = shoot(mesh, brunt_material_default());
    assert_int_equal(hue(&p, -0.95, 0), RED);
    assert_int_equal(hue(&p, 0.95, 0), BLUE);
}

static int light_on_bumps(brunt_mesh mesh, const uint8_t texel[4], float scale, float sun_x, float sun_y) {
    const brunt_image bumps = {"bumps", 1, 1, texel};
    brunt_material material = painted(0.4f, 0.4f, 0.4f, 1);
    material.normal_map.image = &bumps;
    material.normal_scale = scale;
    photo p = shoot_in_sun(mesh, material, (brunt_vec3){sun_x, sun_y, 0.7f});
    return photo_light(&p, 0, 0);
}

TEST(a_normal_map_tilts_the_light_with_or_without_tangents) {
    const uint8_t right[] = {218, 128, 218, 255}, up[] = {128, 218, 218, 255};
    brunt_mesh mesh = square();
    assert_true(light_on_bumps(mesh, right, 1, 1, 0) > light_on_bumps(mesh, right, 1, -1, 0) + 50);
    assert_true(light_on_bumps(mesh, up, 1, 0, 1) > light_on_bumps(mesh, up, 1, 0, -1) + 50);
    assert_near(light_on_bumps(mesh, right, 0, 1, 0), light_on_bumps(mesh, right, 0, -1, 0), 1);

    mesh.uvs[0].data = mirrored_uvs;
    assert_true(light_on_bumps(mesh, right, 1, -1, 0) > light_on_bumps(mesh, right, 1, 1, 0) + 50);
    assert_true(light_on_bumps(mesh, up, 1, 0, 1) > light_on_bumps(mesh, up, 1, 0, -1) + 50);

    // Given tangents win over the UVs: these point up, and their handedness makes green point right.
    mesh.tangents.data = (const float[]){0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1};
    assert_true(light_on_bumps(mesh, right, 1, 0, 1) > light_on_bumps(mesh, right, 1, 0, -1) + 50);
    assert_true(light_on_bumps(mesh, up, 1, 1, 0) > light_on_bumps(mesh, up, 1, -1, 0) + 50);
}

TEST(roughness_is_green_and_metal_is_blue) {
    const uint8_t glossy[] = {255, 51, 0, 255}, metal[] = {0, 255, 255, 255};
    brunt_material plain = painted(0.2f, 0.2f, 0.2f, 1), mapped = plain;
    mapped.metallic = 1;
    photo matt = shoot(square(), plain);

    mapped.metallic_roughness_map.image = &(brunt_image){"glossy", 1, 1, glossy};
    photo highlight = shoot(square(), mapped);
    assert_true(photo_light(&highlight, 0, 0) > photo_light(&matt, 0, 0) + 50);
    assert_near(photo_light(&highlight, 0.9, 0.9), photo_light(&matt, 0.9, 0.9), 8);

    mapped.metallic_roughness_map.image = &(brunt_image){"metal", 1, 1, metal};
    photo dull_metal = shoot(square(), mapped);
    assert_true(photo_light(&dull_metal, 0, 0) < photo_light(&matt, 0, 0) - 30);
}

TEST(occlusion_dims_the_sky_and_emission_needs_no_light) {
    const brunt_vec3 behind = {0, 0, -1};
    brunt_material material = brunt_material_default();
    material.occlusion_map = quartered().base_color_map;
    photo occluded = shoot_in_sun(square(), material, behind);
    assert_true(photo_light(&occluded, -0.5, 0.5) > 120);
    assert_true(photo_light(&occluded, 0.5, 0.5) < 10);

    material = painted(0, 0, 0, 1);
    material.emissive_map = quartered().base_color_map;
    material.emissive[GREEN] = 1;
    photo glowing = shoot_in_sun(square(), material, behind);
    assert_int_equal(hue(&glowing, 0.5, 0.5), GREEN);
    assert_true(photo_light(&glowing, -0.5, 0.5) < 30);
}

TEST(a_mask_cuts_the_surface_and_its_shadow) {
    brunt_material material = quartered();
    material.alpha = BRUNT_ALPHA_MASK;
    photo p = shoot(square(), material), sky = shoot_sky();
    assert_int_equal(hue(&p, -0.5, 0.5), RED);
    assert_memory_equal(photo_at(&p, 0.5, -0.5), photo_at(&sky, 0.5, -0.5), 4);

    // Behind the camera, where only the sun sees it.
    brunt_mesh mesh = square();
    studio_draw(&mesh, &material, &(brunt_pose){{0, 0, 5}, {0, 0, 0, 1}});
    photo shaded = shoot(mesh, painted(0.4f, 0.4f, 0.4f, 1));
    assert_true(photo_light(&shaded, 0.5, -0.5) > photo_light(&shaded, -0.5, -0.5) + 50);
}

TEST(blended_surfaces_mix_from_back_to_front_in_any_order_of_drawing) {
    brunt_material red = painted(0.4f, 0, 0, 0.45f), green = painted(0, 0.4f, 0, 0.45f), black = painted(0, 0, 0, 1);
    red.alpha = green.alpha = BRUNT_ALPHA_BLEND;
    const brunt_pose nearest = {{0, 0, 1}, {0, 0, 0, 1}}, middle = {{0, 0, 0.5f}, {0, 0, 0, 1}};
    brunt_mesh mesh = square();
    studio_draw(&mesh, &red, &nearest);
    studio_draw(&mesh, &green, &middle);
    photo first = shoot(mesh, black);
    studio_draw(&mesh, &green, &middle);
    studio_draw(&mesh, &red, &nearest);
    photo second = shoot(mesh, black);
    assert_int_equal(photo_differences(&first, &second, 0), 0);
    const uint8_t *mixed = photo_at(&first, 0, 0);
    assert_true(mixed[RED] > mixed[GREEN] + 20 && mixed[GREEN] > mixed[BLUE] + 20);
}

TEST(a_back_face_shows_only_when_double_sided_and_is_lit_as_a_front) {
    brunt_material material = painted(0.4f, 0.1f, 0.1f, 1);
    brunt_mesh away = square();
    away.indices = back;
    away.normals.data = (const float[]){0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1};
    photo culled = shoot(away, material), sky = shoot_sky(), facing = shoot(square(), material);
    assert_int_equal(photo_differences(&culled, &sky, 0), 0);
    material.double_sided = true;
    photo shown = shoot(away, material);
    assert_int_equal(photo_differences(&shown, &facing, 1), 0);
}

TEST(a_material_that_the_set_lacks_is_grey) {
    brunt_mesh mesh = square();
    mesh.materials = (const uint32_t[]){7, 0};
    photo p = shoot(mesh, painted(0.4f, 0, 0, 1));
    assert_int_equal(hue(&p, 0.5, 0.5), RED);
    assert_int_equal(hue(&p, -0.5, -0.5), -1);
    assert_true(photo_light(&p, -0.5, -0.5) > 150);
}

TEST(hairlines_darken_a_masked_material_as_they_spread) {
    static const uint8_t at_a_break[] = {0, 0, 0, 128};
    static const brunt_image masks = {"masks", 1, 1, at_a_break};
    const brunt_hairlines cracks = {{0, 0, 0}, 1, 0.3f, 0.6f, 0.04f};
    brunt_material material = painted(0.5f, 0.5f, 0.5f, 1);
    brunt_mesh mesh = square();
    photo photos[4];
    for (int i = 0; i < 4; i++) {
        brunt_view_def view = studio_front_view();
        material.mask_map.image = i ? &masks : NULL;
        view.hairlines = &cracks;
        view.hairline_time = i == 1 ? 0 : i == 2 ? 0.7f : 3;
        studio_draw(&mesh, &material, NULL);
        photos[i] = studio_shoot(&view);
    }
    assert_int_equal(photo_differences(&photos[0], &photos[1], 1), 0);
    assert_in_range(photo_differences(&photos[0], &photos[2], 20), 50,
                    photo_differences(&photos[0], &photos[3], 20) / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_upright_and_opaque_materials_ignore_its_alpha),
        cmocka_unit_test(a_colour_image_is_srgb),
        cmocka_unit_test(a_map_reads_its_own_uv_set_and_is_left_out_without_it),
        cmocka_unit_test(uvs_are_scaled_then_rotated_then_offset),
        cmocka_unit_test(wrap_modes),
        cmocka_unit_test(vertex_colours_tint_and_may_be_strided),
        cmocka_unit_test(a_normal_map_tilts_the_light_with_or_without_tangents),
        cmocka_unit_test(roughness_is_green_and_metal_is_blue),
        cmocka_unit_test(occlusion_dims_the_sky_and_emission_needs_no_light),
        cmocka_unit_test(a_mask_cuts_the_surface_and_its_shadow),
        cmocka_unit_test(blended_surfaces_mix_from_back_to_front_in_any_order_of_drawing),
        cmocka_unit_test(a_back_face_shows_only_when_double_sided_and_is_lit_as_a_front),
        cmocka_unit_test(a_material_that_the_set_lacks_is_grey),
        cmocka_unit_test(hairlines_darken_a_masked_material_as_they_spread),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
