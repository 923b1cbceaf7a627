// Bakes a wall's collapse, and shoots at it. docs/integrating.md shows this program whole.
#include <brunt/bullet.h>
#include <brunt/import.h>
#include <brunt/masked_vat.h>
#include <brunt/smash.h>

#include <stdio.h>

static brunt_vat *bake(const char *path, brunt_error *error) {
    brunt_model *model = brunt_model_read(path, NULL, error);
    brunt_fractured *pieces = model ? brunt_fracture(&model->mesh, NULL, error) : NULL;
    brunt_smashed *collapse = pieces ? brunt_smash(pieces, brunt_bullet_backend(error), NULL, error) : NULL;
    brunt_vat *vat = collapse ? brunt_vat_bake(pieces, &collapse->motion, NULL, error) : NULL;
    brunt_smashed_destroy(collapse);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
    return vat;
}

int main(void) {
    brunt_error error;
    brunt_vat *vat = bake("builtin:wall", &error);
    brunt_masked_vat *wall = vat ? brunt_masked_vat_create(vat, NULL, &error) : NULL;
    if (!wall) {
        puts(error.message);
        return 1;
    }
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(wall, (brunt_vec3){0, 1.5f, 10}, (brunt_vec3){0, 0, -1}, 100);
    brunt_masked_vat_eject_sphere(wall, hit.point, 0.5f, 0.0, &error);
    printf("The shot ejects %u of %u pieces.\n", brunt_masked_vat_ejected(wall).count, vat->piece_count);

    for (int frame = 0; frame <= 60; frame += 20) {
        brunt_vec3 at = brunt_masked_vat_pose(wall, hit.piece, frame / 60.0).position;
        printf("At frame %d the struck piece is at %.2f, %.2f, %.2f.\n", frame, at.x, at.y, at.z);
    }
    brunt_masked_vat_destroy(wall);
    brunt_vat_destroy(vat);
    return 0;
}
