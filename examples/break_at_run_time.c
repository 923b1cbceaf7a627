// Cuts a slab once and stores it, as a tool would. Then loads it and shatters the piece that is hit, as a game would.
#include <brunt/asset.h>
#include <brunt/fracture.h>

#include <stdio.h>
#include <stdlib.h>

static const float CORNERS[8][3] = {{0, 0, 0},    {2, 0, 0},    {0, 1, 0},    {2, 1, 0},
                                    {0, 0, 0.2f}, {2, 0, 0.2f}, {0, 1, 0.2f}, {2, 1, 0.2f}};
static const uint32_t FACES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

static void *make_asset(size_t *size, brunt_error *error) {
    const brunt_mesh slab = {8, 12, {CORNERS[0]}, .indices = FACES};
    brunt_fracture_def def = brunt_fracture_def_default();
    brunt_apply_preset(&def, BRUNT_PRESET_CONCRETE, NULL);
    def.pieces = 6;
    brunt_fractured *pieces = brunt_fracture(&slab, &def, error);
    *size = pieces ? brunt_fractured_save(pieces, NULL, NULL, 0, error) : 0;
    void *bytes = *size ? malloc(*size) : NULL;
    if (bytes)
        brunt_fractured_save(pieces, NULL, bytes, *size, error);
    brunt_fractured_destroy(pieces);
    return bytes;
}

int main(void) {
    brunt_error error = {.message = "Out of memory."};
    size_t size;
    void *bytes = make_asset(&size, &error);
    brunt_fractured *slab = bytes ? brunt_fractured_load(bytes, size, NULL, &error) : NULL, *shards = NULL;
    free(bytes);
    if (slab) {
        const uint32_t struck = 2;
        brunt_fracture_def def = brunt_fracture_def_default();
        def.pattern = BRUNT_PATTERN_CLUSTERED;
        def.impact = &brunt_fractured_piece(slab, struck)->center;
        def.pieces = 30;
        shards = brunt_fracture_piece(slab, struck, &def, &error);
    }
    if (shards)
        printf("From an asset of %zu bytes, one piece breaks into %u shards.\n", size, shards->piece_count);
    else
        puts(error.message);
    brunt_fractured_destroy(shards);
    brunt_fractured_destroy(slab);
    return !shards;
}
