#include "export/files.h"
#include "playback/scene.h"
#include "support/hooks.h"
#include "support/test.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

enum { PAINT, UNUSED, GLOW, INTERIOR, MATERIALS };

static const uint8_t PIXELS[] = {255, 0, 0, 255, 0, 255, 0, 128, 0,   0,   255, 0,
                                 9,   8, 7, 6,   1, 2,   3, 4,   250, 251, 252, 253};

// A cube with every kind of attribute, and materials with every kind of setting.
typedef struct dressed {
    brunt_image image, unused_image;
    brunt_material materials[MATERIALS];
    const brunt_material *list[MATERIALS];
    brunt_model model;
    scene scene;
} dressed;

static void dress_materials(dressed *d) {
    d->image = d->unused_image = (brunt_image){"tiles", 2, 3, PIXELS};
    for (int i = 0; i < MATERIALS; i++) {
        d->materials[i] = brunt_material_default();
        d->list[i] = &d->materials[i];
    }
    brunt_material *paint = &d->materials[PAINT], *glow = &d->materials[GLOW];
    paint->name = "paint";
    paint->base_color_map = (brunt_texture){&d->image, 0, {BRUNT_WRAP_CLAMP, BRUNT_WRAP_MIRROR}, true, {2, 3}, 0.5f};
    paint->normal_map.image = paint->occlusion_map.image = &d->image;
    paint->occlusion_map.uv_set = 1;
    paint->alpha = BRUNT_ALPHA_MASK;
    glow->emissive[0] = 4;
    glow->double_sided = true;
    d->materials[UNUSED].base_color_map.image = &d->unused_image;
    d->materials[INTERIOR].name = "interior_stone";
    d->model = (brunt_model){.materials = d->list, .material_count = MATERIALS, .copyright = "\xc2\xa9 A. Maker"};
}

static void dress(dressed *d) {
    dress_materials(d);
    shape cube = {0};
    shape_box(&cube, (br_vec){10, 0, -3}, (br_vec){11, 1, -2});
    for (uint32_t t = 0; t < cube.count; t++)
        cube.materials[t] = t < 6 ? PAINT : GLOW;
    brunt_mesh mesh = shape_mesh(&cube);
    // Colours past 1 and tangents that are not of unit length, which glTF forbids.
    mesh.uvs[1] = mesh.colors = mesh.tangents = mesh.positions;
    d->scene = scene_make(&mesh, 12, 16, (br_vec){1, 2, 3});
    shape_free(&cube);
}

static void assert_holds_piece(const glb *file, const brunt_piece *piece, uint32_t index) {
    char name[32];
    (void)snprintf(name, sizeof name, "piece_%u", index);
    assert_string_equal(text_at(file->json, "/nodes/%u/name", index), name);
    assert_true((float)number_at(file->json, "/nodes/%u/translation/0", index) == piece->center.x);
    assert_true((float)number_at(file->json, "/nodes/%u/extras/mass", index) == piece->mass);
    assert_int_equal(length_at(file->json, "/nodes/%u/extras/neighbors", index), piece->bond_count);
    brunt_stream stored = glb_stream(file, count_at(file->json, "/meshes/%u/primitives/0/attributes/POSITION", index));
    for (uint32_t v = 0; v < piece->mesh.vertex_count; v++) {
        const float *p = brunt_stream_at(piece->mesh.positions, 3, v), *q = brunt_stream_at(stored, 3, v);
        assert_true(q[0] == p[0] - piece->center.x && q[1] == p[1] - piece->center.y && q[2] == p[2] - piece->center.z);
    }
    json_object *primitives = json_at(file->json, "/meshes/%u/primitives", index);
    uint32_t corners = 0, materials = 0;
    for (uint32_t i = 0; i < json_object_array_length(primitives); i++) {
        corners += count_at(file->json, "/accessors/%u/count", count_at(primitives, "/%u/indices", i));
        assert_false(materials >> count_at(primitives, "/%u/material", i) & 1);
        materials |= 1u << count_at(primitives, "/%u/material", i);
    }
    assert_int_equal(corners, 3 * piece->mesh.triangle_count);
}

static json_object *material_named(const glb *file, const char *name) {
    uint32_t i = 0;
    while (strcmp(text_at(file->json, "/materials/%u/name", i), name) != 0)
        i++;
    return json_at(file->json, "/materials/%u", i);
}

static void assert_keeps_the_look(const glb *file, uint32_t second_uv_set) {
    json_object *paint = material_named(file, "paint"),
                *map = json_at(paint, "/pbrMetallicRoughness/baseColorTexture", 0);
    uint32_t sampler = count_at(file->json, "/textures/%u/sampler", count_at(map, "/index", 0));
    assert_string_equal(text_at(file->json, "/asset/copyright", 0), "\xc2\xa9 A. Maker");
    assert_int_equal(length_at(file->json, "/materials", 0), 3);
    assert_int_equal(length_at(file->json, "/textures", 0), 2);
    assert_int_equal(length_at(file->json, "/images", 0), 1);
    assert_int_equal(count_at(file->json, "/samplers/%u/wrapT", sampler), 33648);
    assert_int_equal(count_at(file->json, "/samplers/%u/magFilter", sampler), 9728);
    assert_int_equal(count_at(map, "/extensions/KHR_texture_transform/scale/1", 0), 3);
    assert_int_equal(count_at(paint, "/occlusionTexture/texCoord", 0), second_uv_set);
    assert_string_equal(text_at(paint, "/alphaMode", 0), "MASK");
    json_object *glow = material_named(file, "default");
    assert_int_equal(count_at(glow, "/extensions/KHR_materials_emissive_strength/emissiveStrength", 0), 4);

    uint32_t view = count_at(file->json, "/images/0/bufferView", 0);
    int width, height, channels, size = (int)count_at(file->json, "/bufferViews/%u/byteLength", view);
    uint8_t *pixels = stbi_load_from_memory(glb_view(file, view), size, &width, &height, &channels, 4);
    assert_true(pixels && width == 2 && height == 3);
    assert_memory_equal(pixels, PIXELS, sizeof PIXELS);
    stbi_image_free(pixels);
}

TEST(pieces_keep_their_shape_mass_and_look) {
    dressed d;
    dress(&d);
    brunt_exporter *exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_true(brunt_export_pieces(exporter, d.scene.fractured, "pieces.glb", NULL));
    assert_true(brunt_export_vat(exporter, d.scene.vat, "dressed", NULL, NULL, NULL));
    glb pieces = glb_open("pieces.glb"), vat = glb_open("dressed/mesh.glb");
    assert_int_equal(length_at(pieces.json, "/nodes", 0), d.scene.fractured->piece_count);
    for (uint32_t i = 0; i < d.scene.fractured->piece_count; i++)
        assert_holds_piece(&pieces, brunt_fractured_piece(d.scene.fractured, i), i);
    assert_keeps_the_look(&pieces, 1);
    assert_keeps_the_look(&vat, 4);
    glb_close(&pieces);
    glb_close(&vat);
    brunt_exporter_destroy(exporter);
    scene_free(&d.scene);
}

static void assert_animates_piece(const glb *file, const scene *s, uint32_t piece) {
    json_object *samplers = json_at(file->json, "/animations/0/samplers", 0);
    uint32_t input = count_at(samplers, "/%u/input", 2 * piece),
             count = count_at(file->json, "/accessors/%u/count", input);
    const float *times = glb_stream(file, input).data;
    const brunt_vec3 *positions = (const void *)glb_stream(file, count_at(samplers, "/%u/output", 2 * piece)).data;
    const brunt_quat *rotations = (const void *)glb_stream(file, count_at(samplers, "/%u/output", 2 * piece + 1)).data;
    assert_int_equal(count_at(file->json, "/animations/0/channels/%u/target/node", 2 * piece + 1), piece);
    // One key goes from the rest at the end, and those inside the wait.
    assert_int_equal(count, s->motion.frame_count - 1 - (scene_wait(piece) ? scene_wait(piece) - 1 : 0));
    for (uint32_t frame = 0, key = 0; frame < s->motion.frame_count; frame++) {
        if (key + 1 < count && times[key + 1] * SCENE_RATE < (float)frame + 0.01f)
            key++;
        assert_memory_equal(&positions[key], &s->poses[frame * s->motion.piece_count + piece].position,
                            sizeof *positions);
        assert_near(fabs(br_quat_dot(rotations[key], scene_pose(s, piece, frame).rotation)), 1, 1e-6);
        assert_true(key == 0 || br_quat_dot(rotations[key - 1], rotations[key]) > 0);
    }
}

TEST(the_animation_has_every_pose_with_no_idle_key_or_sign_flip) {
    dressed d;
    dress(&d);
    brunt_exporter *exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_true(brunt_export_animation(exporter, d.scene.fractured, &d.scene.motion, "animation.glb", NULL));
    glb file = glb_open("animation.glb");
    for (uint32_t i = 0; i < d.scene.fractured->piece_count; i++) {
        assert_holds_piece(&file, brunt_fractured_piece(d.scene.fractured, i), i);
        assert_animates_piece(&file, &d.scene, i);
    }
    glb_close(&file);
    brunt_exporter_destroy(exporter);
    scene_free(&d.scene);
}

TEST(awkward_names_stay_text_and_awkward_values_become_legal) {
    dressed d;
    dress(&d);
    brunt_material *paint = &d.materials[PAINT];
    paint->name = "\"},%s\\\n\xe9\xed\xa0\x80\xf0\x9f\xa7\xb1\xc3";
    paint->roughness = NAN;
    paint->base_color[0] = 7;
    paint->emissive[1] = INFINITY;
    paint->normal_map.uv_set = 6;
    paint->alpha_cutoff = -1;
    brunt_exporter *exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_true(brunt_export_pieces(exporter, d.scene.fractured, "awkward.glb", NULL));
    glb file = glb_open("awkward.glb");
#define LOST "\xef\xbf\xbd"
    json_object *found = material_named(&file, "\"},%s\\\n" LOST LOST LOST LOST "\xf0\x9f\xa7\xb1" LOST);
    assert_int_equal(count_at(found, "/normalTexture/texCoord", 0), 0);
    glb_close(&file);
    brunt_exporter_destroy(exporter);
    scene_free(&d.scene);
}

TEST(an_image_is_encoded_once_and_an_original_file_is_kept) {
    static const uint8_t JPEG[] = {0xff, 0xd8, 0xff, 0xe0, 1, 2, 3};
    uint8_t pixels[sizeof PIXELS];
    memcpy(pixels, PIXELS, sizeof pixels);
    dressed d;
    dress(&d);
    d.image.pixels = pixels;
    brunt_exporter *exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_true(brunt_export_pieces(exporter, d.scene.fractured, "first.glb", NULL));
    memset(pixels, 0, sizeof pixels);
    assert_true(brunt_export_pieces(exporter, d.scene.fractured, "second.glb", NULL));
    assert_same_file("first.glb", "second.glb");
    brunt_exporter_destroy(exporter);

    d.image.file = JPEG;
    d.image.file_size = sizeof JPEG;
    exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_true(brunt_export_pieces(exporter, d.scene.fractured, "second.glb", NULL));
    glb file = glb_open("second.glb");
    assert_string_equal(text_at(file.json, "/images/0/mimeType", 0), "image/jpeg");
    assert_memory_equal(glb_view(&file, count_at(file.json, "/images/0/bufferView", 0)), JPEG, sizeof JPEG);
    glb_close(&file);
    brunt_exporter_destroy(exporter);
    scene_free(&d.scene);
}

TEST(bad_input_writes_nothing) {
    dressed d;
    dress(&d);
    brunt_error error;
    brunt_exporter *exporter = brunt_exporter_create(plain_model(), NULL, NULL, NULL);
    assert_false(brunt_export_pieces(exporter, d.scene.fractured, "never.glb", &error));
    assert_contains(error.message, "the model has only 1");
    assert_false(brunt_export_pieces(exporter, NULL, "never.glb", NULL));
    assert_false(brunt_export_pieces(NULL, d.scene.fractured, "never.glb", NULL));
    assert_false(brunt_export_animation(exporter, d.scene.fractured, NULL, "never.glb", NULL));
    assert_false(brunt_export_vat(exporter, d.scene.vat, "never", NULL, NULL, NULL));
    assert_false(file_exists("never.glb") || file_exists("never"));
    brunt_exporter_destroy(exporter);

    exporter = brunt_exporter_create(&d.model, NULL, NULL, NULL);
    assert_false(brunt_export_pieces(exporter, d.scene.fractured, "no/such/folder.glb", &error));
    assert_int_equal(error.code, BRUNT_ERROR_FILE);
    brunt_exporter_destroy(exporter);
    d.image.pixels = NULL;
    assert_null(brunt_exporter_create(&d.model, NULL, NULL, &error));
    assert_contains(error.message, "\"paint\" is empty");
    scene_free(&d.scene);
}

TEST(lack_of_memory_is_an_error_and_leaks_nothing) {
    dressed d;
    dress(&d);
    brunt_error error = {BRUNT_ERROR_MEMORY};
    for (size_t fail_at = 1; error.code != BRUNT_OK; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        brunt_allocator allocator = test_allocator(&heap);
        brunt_exporter *exporter = brunt_exporter_create(&d.model, &allocator, NULL, &error);
        bool written = exporter &&
                       brunt_export_animation(exporter, d.scene.fractured, &d.scene.motion, "scarce.glb", &error) &&
                       brunt_export_vat(exporter, d.scene.vat, "scarce", NULL, NULL, &error);
        brunt_vat *vat = written ? brunt_vat_read("scarce", &allocator, &error) : NULL;
        assert_int_equal(error.code, vat ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_vat_destroy(vat);
        brunt_exporter_destroy(exporter);
        assert_int_equal(heap.live_bytes, 0);
    }
    scene_free(&d.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_keep_their_shape_mass_and_look),
        cmocka_unit_test(the_animation_has_every_pose_with_no_idle_key_or_sign_flip),
        cmocka_unit_test(awkward_names_stay_text_and_awkward_values_become_legal),
        cmocka_unit_test(an_image_is_encoded_once_and_an_original_file_is_kept),
        cmocka_unit_test(bad_input_writes_nothing),
        cmocka_unit_test(lack_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
