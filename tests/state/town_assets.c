// What a town is made of. The kept states were saved with these, so they must stay as they are.
#include "town.h"

#include "brunt/import.h"
#include "playback/scene.h"

#include <stdlib.h>

enum { WALL_PIECES = 40, VAT_PIECES = 24, VAT_FRAMES = 30, MAP_SIZE = 64 };

static town_assets assets;
static brunt_model *sedan, *mannequin;
static brunt_fractured *wall;
static brunt_figure *figure;
static scene baked;

static void free_assets(void) {
    for (int i = 0; i < TOWN_PROXIES; i++)
        brunt_proxy_destroy((brunt_proxy *)assets.proxies[i]);
    brunt_ragdoll_destroy((brunt_ragdoll *)assets.ragdoll);
    brunt_vehicle_destroy((brunt_vehicle *)assets.vehicle);
    brunt_blueprint_destroy((brunt_blueprint *)assets.blueprint);
    brunt_figure_destroy(figure);
    brunt_fractured_destroy(wall);
    brunt_model_destroy(sedan);
    brunt_model_destroy(mannequin);
    scene_free(&baked);
}

static void make_proxies(void) {
    brunt_proxy_def def = brunt_proxy_def_default();
    def.map_size = MAP_SIZE;
    assert_done(assets.proxies[0] = brunt_vehicle_proxy(assets.vehicle, &def, &last_error));
    shape pane = {0};
    uint8_t substances[12];
    shape_box(&pane, (br_vec){-0.3, 0, -0.003}, (br_vec){0.3, 0.6, 0.003});
    memset(substances, BRUNT_SUBSTANCE_PLATE, sizeof substances);
    assert_done(assets.proxies[1] = brunt_proxy_create(&(brunt_panels){shape_mesh(&pane), .substances = substances},
                                                       &def, &last_error));
    shape_free(&pane);
}

const town_assets *assets_of_town(void) {
    if (wall)
        return &assets;
    brunt_import_def skinned = brunt_import_def_default();
    skinned.skinned = true;
    wall = standing_wall(WALL_PIECES);
    baked = scene_wall(VAT_PIECES, VAT_FRAMES);
    assets.vat = baked.vat;
    assets.piece_count = wall->piece_count;
    assert_done(assets.blueprint = brunt_blueprint_create(wall, NULL, &last_error));
    assert_done(sedan = brunt_model_read("builtin:sedan", NULL, &last_error));
    assert_done(assets.vehicle = brunt_vehicle_create(sedan, NULL, &last_error));
    assert_done(mannequin = brunt_model_read("builtin:mannequin", &skinned, &last_error));
    assert_done(figure = brunt_figure_create(mannequin, NULL, &last_error));
    assert_done(assets.ragdoll = brunt_ragdoll_create(figure, NULL, &last_error));
    make_proxies();
    assert_int_equal(atexit(free_assets), 0);
    return &assets;
}
