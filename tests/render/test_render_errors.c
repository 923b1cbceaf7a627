// Bad input and lack of memory give errors, and leave the renderer usable.
#include "collapse.h"
#include "studio.h"
#include "support/hooks.h"

static brunt_error error;
static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const brunt_mesh triangle = {.vertex_count = 3, .triangle_count = 1, .positions = {corners}};

#define assert_refused(call, status, words)                                                                            \
    do {                                                                                                               \
        assert_false(call);                                                                                            \
        assert_int_equal(error.code, status);                                                                          \
        assert_contains(error.message, words);                                                                         \
    } while (0)

TEST(bad_renderer_defs) {
    const brunt_renderer_def good = brunt_renderer_def_default();
    brunt_renderer_def def = {0};
    assert_refused(brunt_renderer_create(&def, &error), BRUNT_ERROR_ARGUMENT, "brunt_renderer_def_default");
    def = good;
    def.width = 0;
    assert_refused(brunt_renderer_create(&def, &error), BRUNT_ERROR_ARGUMENT, "0 by 800");
    def.width = BRUNT_MAX_PICTURE_SIZE + 1;
    assert_refused(brunt_renderer_create(&def, &error), BRUNT_ERROR_ARGUMENT, "8193");
    def = good;
    def.supersampling = 5;
    assert_refused(brunt_renderer_create(&def, &error), BRUNT_ERROR_ARGUMENT, "supersampling");
    brunt_renderer_destroy(NULL);
}

TEST(bad_meshes) {
    assert_refused(brunt_upload_mesh(studio, NULL, NULL, &error), BRUNT_ERROR_ARGUMENT, "mesh");
    assert_refused(brunt_upload_vat(studio, NULL, NULL, &error), BRUNT_ERROR_ARGUMENT, "VAT");
    assert_refused(brunt_upload_mesh(studio, &(brunt_mesh){0}, NULL, &error), BRUNT_ERROR_MESH, "no triangles");
    brunt_mesh mesh = triangle;
    mesh.indices = (const uint32_t[]){0, 1, 3};
    assert_refused(brunt_upload_mesh(studio, &mesh, NULL, &error), BRUNT_ERROR_MESH, "vertex 3");
    mesh = triangle;
    mesh.positions.stride = 13;
    assert_refused(brunt_upload_mesh(studio, &mesh, NULL, &error), BRUNT_ERROR_MESH, "stride");
    mesh.positions = (brunt_stream){(const float[]){0, 0, 0, 1, NAN, 0, 0, 1, 0}};
    assert_refused(brunt_upload_mesh(studio, &mesh, NULL, &error), BRUNT_ERROR_MESH, "Vertex 1");
}

TEST(bad_materials) {
    brunt_material material = brunt_material_default();
    const brunt_material *list = &material;
    brunt_model model = {.materials = &list, .material_count = 1};
    brunt_image image = {"empty", 1, 1};
    material.normal_map.image = &image;
    assert_refused(brunt_upload_materials(studio, &model, &error), BRUNT_ERROR_ARGUMENT, "no pixels");
    image = (brunt_image){"wide", 1u << 30, 1, (const uint8_t[4]){0}};
    assert_refused(brunt_upload_materials(studio, &model, &error), BRUNT_ERROR_LIMIT, "Shrink");
    image.width = 1;
    material.normal_map.uv_set = BRUNT_MAX_UV_SETS;
    assert_refused(brunt_upload_materials(studio, &model, &error), BRUNT_ERROR_ARGUMENT, "UV set");
    material.roughness = NAN;
    assert_refused(brunt_upload_materials(studio, &model, &error), BRUNT_ERROR_ARGUMENT, "not finite");
}

TEST(bad_draws) {
    const brunt_drawable *drawable = brunt_upload_mesh(studio, &triangle, NULL, &error);
    assert_refused(brunt_draw(studio, drawable, &(brunt_pose){0}, &error), BRUNT_ERROR_ARGUMENT, "unit quaternion");
    assert_refused(brunt_draw_masked_vat(studio, drawable, NULL, NULL, 0, &error), BRUNT_ERROR_ARGUMENT,
                   "brunt_upload_vat");
    brunt_renderer *other = studio_renderer(1);
    assert_refused(brunt_draw(other, drawable, NULL, &error), BRUNT_ERROR_ARGUMENT, "uploaded to it");
    const brunt_material_set *foreign = brunt_upload_materials(other, &(brunt_model){0}, &error);
    assert_refused(brunt_upload_mesh(studio, &triangle, foreign, &error), BRUNT_ERROR_ARGUMENT, "another renderer");
    brunt_renderer_destroy(other);
}

TEST(an_instance_of_another_vat_is_refused) {
    collapse large = collapse_make((brunt_vec3){1, 1, 1}, 20, 0), small = collapse_make((brunt_vec3){1, 1, 1}, 3, 0);
    brunt_masked_vat *instance = brunt_masked_vat_create(small.vat, NULL, NULL);
    assert_ptr_equal(brunt_masked_vat_asset(instance), small.vat);
    assert_refused(
        brunt_draw_masked_vat(studio, brunt_upload_vat(studio, large.vat, NULL, NULL), NULL, instance, 0, &error),
        BRUNT_ERROR_ARGUMENT, "instance of that VAT");
    brunt_masked_vat_destroy(instance);
    collapse_free(&large);
    collapse_free(&small);
}

TEST(a_bad_view_is_refused_and_forgets_its_draws) {
    const brunt_view_def good = studio_front_view();
    brunt_view_def bad[] = {good, good, good, good, good};
    bad[0].camera.eye = good.camera.target;
    bad[1].camera.fov = 45;
    bad[2].sun.x = NAN;
    bad[3].exposure = 0;
    bad[4].bounds.min.x = 1;
    const char *const words[] = {"apart", "radians", "sun", "exposure", "bounds"};
    photo sky = studio_shoot(&good), p;
    for (int i = 0; i < 5; i++) {
        assert_true(brunt_draw(studio, brunt_upload_mesh(studio, &triangle, NULL, NULL), NULL, NULL));
        assert_refused(brunt_render(studio, &bad[i], &p.pixels[0][0][0], &error), BRUNT_ERROR_ARGUMENT, words[i]);
    }
    assert_refused(brunt_render(studio, &good, NULL, &error), BRUNT_ERROR_ARGUMENT, "pixels");
    p = studio_shoot(&good);
    assert_int_equal(photo_differences(&p, &sky, 0), 0);
}

TEST(bad_framing) {
    const brunt_vec3 from = {0, 0, 1}, points[] = {{0, 0, 0}, {INFINITY, 0, 0}};
    brunt_camera camera;
    assert_refused(brunt_frame_points(points, 0, from, 1, 1, 1, &camera, &error), BRUNT_ERROR_ARGUMENT, "points");
    assert_refused(brunt_frame_points(points, 1, points[0], 1, 1, 1, &camera, &error), BRUNT_ERROR_ARGUMENT,
                   "direction");
    assert_refused(brunt_frame_points(points, 2, from, 1, 1, 1, &camera, &error), BRUNT_ERROR_ARGUMENT, "Point 1");
}

// Of odd sides, which the half-size buffers must round up.
static bool render_from(test_heap *heap) {
    uint8_t pixels[3 * 5 * 4];
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = 3;
    def.height = 5;
    def.allocator = test_allocator(heap);
    brunt_renderer *renderer = brunt_renderer_create(&def, &error);
    const brunt_material_set *set = renderer ? brunt_upload_materials(renderer, &(brunt_model){0}, &error) : NULL;
    const brunt_drawable *drawable = set ? brunt_upload_mesh(renderer, &triangle, set, &error) : NULL;
    bool rendered =
        drawable && brunt_draw(renderer, drawable, NULL, &error) && brunt_render(renderer, NULL, pixels, &error);
    brunt_renderer_destroy(renderer);
    assert_int_equal(heap->live_bytes, 0);
    return rendered;
}

TEST(every_allocation_may_fail) {
    test_heap counted = {0};
    assert_true(render_from(&counted));
    assert_true(counted.calls > 0);
    for (size_t call = 1; call <= counted.calls; call++)
        assert_refused(render_from(&(test_heap){.fail_at = call}), BRUNT_ERROR_MEMORY, "memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_renderer_defs),
        cmocka_unit_test(bad_meshes),
        cmocka_unit_test(bad_materials),
        cmocka_unit_test(bad_draws),
        cmocka_unit_test(an_instance_of_another_vat_is_refused),
        cmocka_unit_test(a_bad_view_is_refused_and_forgets_its_draws),
        cmocka_unit_test(bad_framing),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
