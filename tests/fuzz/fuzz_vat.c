// VAT folders, as a bundle: brunt_vat_read and brunt_vat_read_model, and then a Masked VAT.
#include "fuzz/fuzz.h"

#include "export/engine_files.h"

#include "brunt/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIECES = 2, FRAMES = 7 };

// The list ends with NULL.
static void add_export(const scene *s, brunt_vat_export_def form, const char *const *names) {
    char name[FUZZ_NAME_SIZE];
    fuzz_input seed = {0};
    export_form(s->vat, fuzz_path("export"), form);
    for (; *names; names++) {
        (void)snprintf(name, sizeof name, "export/%s", *names);
        fuzz_input file = fuzz_read_file(fuzz_path(name));
        if (form.encoding == BRUNT_VAT_HDR && strcmp(*names, "mesh.glb") == 0)
            br_write_word(file.bytes + FUZZ_GLB_LENGTH_AT, 0);
        fuzz_pack(&seed, *names, file.bytes, file.size);
        free(file.bytes);
    }
    fuzz_add_seed(seed);
}

void fuzz_prepare(void) {
    const br_vec o = {0, 0, 0}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    shape tetrahedron = {0};
    shape_triangle(&tetrahedron, o, y, x);
    shape_triangle(&tetrahedron, o, x, z);
    shape_triangle(&tetrahedron, o, z, y);
    shape_triangle(&tetrahedron, x, y, z);
    scene s = scene_of_shape(&tetrahedron, PIECES, FRAMES, x);
    add_export(&s, (brunt_vat_export_def){0},
               (const char *[]){"bounds.json", "data.json", "pos.exr", "rot.exr", "mesh.glb", NULL});
    add_export(&s, (brunt_vat_export_def){0, BRUNT_VAT_8_BIT, BRUNT_ENGINE_UNREAL, BRUNT_VAT_2_1, true},
               (const char *[]){"bounds.json", "data.json", "pos.png", "rot.png", "mesh.glb", NULL});
    // With no bounds.json, it is read as Houdini's.
    add_export(&s, (brunt_vat_export_def){0, BRUNT_VAT_HALF},
               (const char *[]){"data.json", "pos.exr", "rot.exr", "mesh.glb", NULL});
    scene_free(&s);
}

static void play(const brunt_vat *vat) {
    brunt_error error;
    brunt_masked_vat *instance = brunt_masked_vat_create(vat, fuzz_allocator(), &error);
    if (!fuzz_check_outcome(instance, &error))
        return;
    const brunt_vec3 point = vat->pivots[0], down = {0.1f, -1, 0.2f};
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(instance, (brunt_vec3){0, 2, 0}, down, INFINITY);
    uint32_t within = brunt_masked_vat_piece_at(instance, point);
    fuzz_require(hit.piece + 1 <= vat->piece_count && within + 1 <= vat->piece_count);
    fuzz_check_outcome(brunt_masked_vat_eject_capsule(instance, point, down, 0.01f, 0, &error), &error);
    fuzz_check_outcome(brunt_masked_vat_eject_sphere(instance, point, 0.1f, 0, &error), &error);
    fuzz_require(brunt_masked_vat_eject_all(instance, 1, NULL));
    for (uint32_t i = 0; i < vat->piece_count; i++)
        fuzz_require(br_is_finite(br_widen(brunt_masked_vat_pose(instance, i, 1.1).position)));
    fuzz_touch(brunt_masked_vat_mask(instance), sizeof(float) * vat->width * vat->rows_per_frame);
    brunt_masked_vat_destroy(instance);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_bundle bundle = fuzz_split(input, size);
    if (fuzz_has_fbx(&bundle))
        return false;
    fuzz_unpack(&bundle);
    brunt_error error;
    brunt_vat *vat = brunt_vat_read(fuzz_path(""), fuzz_allocator(), &error);
    if (!fuzz_check_outcome(vat, &error))
        return false;
    fuzz_check_mesh(&vat->mesh);
    fuzz_touch(vat->positions, sizeof(float[4]) * vat->width * vat->height);
    fuzz_touch(vat->rotations, sizeof(float[4]) * vat->width * vat->height);
    play(vat);
    brunt_vat_destroy(vat);
    brunt_model *model = brunt_vat_read_model(fuzz_path(""), fuzz_allocator(), &error);
    fuzz_check_outcome(model, &error);
    brunt_model_destroy(model);
    return true;
}
