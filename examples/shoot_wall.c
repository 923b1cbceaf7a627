// Bakes a wall's collapse once, as a tool would, then knocks a hole in it with no physics, as a game would.
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/masked_vat.h>
#include <brunt/smash.h>

#include <math.h>
#include <stdio.h>

static brunt_vat *bake(const char *path, brunt_error *error) {
    const brunt_physics_backend *physics = brunt_jolt_backend(error);
    brunt_model *model = physics ? brunt_model_read(path, NULL, error) : NULL;
    brunt_fractured *pieces = model ? brunt_fracture(&model->mesh, NULL, error) : NULL;
    brunt_smashed *collapse = pieces ? brunt_smash(pieces, physics, NULL, error) : NULL;
    brunt_vat *vat = collapse ? brunt_vat_bake(pieces, &collapse->motion, NULL, error) : NULL;
    brunt_smashed_destroy(collapse);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
    return vat;
}

static bool shoot(brunt_masked_vat *wall, double game_time, brunt_error *error) {
    const brunt_vec3 muzzle = {0, 1.5f, 10}, aim = {0, 0, -1};
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(wall, muzzle, aim, INFINITY);
    if (hit.piece == BRUNT_NONE) {
        puts("The shot goes through the hole.");
        return true;
    }
    if (!brunt_masked_vat_eject_sphere(wall, hit.point, 0.5f, game_time, error))
        return false;
    // A game uploads these floats of brunt_masked_vat_mask, and gives its shader brunt_masked_vat_clock.
    brunt_mask_range changed = brunt_masked_vat_take_changes(wall);
    printf("The shot ejects %u pieces. Upload %u floats.\n", brunt_masked_vat_ejected(wall).count, changed.count);
    return true;
}

int main(void) {
    brunt_error error;
    brunt_vat *vat = bake("builtin:wall", &error);
    brunt_masked_vat *wall = vat ? brunt_masked_vat_create(vat, NULL, &error) : NULL;
    bool done = wall && shoot(wall, 1.0, &error) && shoot(wall, 2.0, &error);
    if (!done)
        puts(error.message);
    brunt_masked_vat_destroy(wall);
    brunt_vat_destroy(vat);
    return !done;
}
