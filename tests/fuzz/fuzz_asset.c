// .brunt files: brunt_fractured_load, and then what a game does with the pieces.
#include "fuzz/fuzz.h"

#include "fracture/asset.h"
#include "fracture/workshop.h"
#include "support/shapes.h"

#include "brunt/clusters.h"
#include "brunt/embed.h"
#include "brunt/structure.h"
#include "brunt/surfaces.h"
#include "brunt/take.h"

#include <stdlib.h>
#include <string.h>

enum { SEED_PIECES = 3, SEED_ATLAS = 32, SHARDS = 2 };

static fuzz_input saved(const brunt_fractured *model) {
    fuzz_input file;
    fuzz_require(model);
    file.bytes = save_asset(model, &file.size);
    return file;
}

static brunt_fractured *cut_tetrahedron(uint32_t pieces) {
    const br_vec o = {0, 0, 0}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    shape s = {0};
    shape_triangle(&s, o, y, x);
    shape_triangle(&s, o, x, z);
    shape_triangle(&s, o, z, y);
    shape_triangle(&s, x, y, z);
    brunt_mesh mesh = shape_mesh(&s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.hull_points = 4;
    brunt_fractured *model = brunt_fracture(&mesh, &def, NULL);
    shape_free(&s);
    return model;
}

// Between them the seeds have every section, and yet are small, so that mutations land on counts and indices.
void fuzz_prepare(void) {
    brunt_cluster_def cluster = brunt_cluster_def_default();
    brunt_atlas_def atlas = brunt_atlas_def_default();
    brunt_embed_def embed = brunt_embed_def_default();
    brunt_fractured *whole = cut_tetrahedron(1), *pair = cut_tetrahedron(2), *cut = cut_tetrahedron(SEED_PIECES);
    cluster.count = 2;
    atlas.resolution = SEED_ATLAS;
    atlas.padding = 1;
    embed.exemplars = &brunt_fractured_piece(whole, 0)->mesh;
    embed.instances = &(brunt_embedded){.scale = {1, 1, 1}, .pose.rotation.w = 1};
    embed.exemplar_count = embed.instance_count = 1;
    brunt_fractured *made[] = {whole, brunt_make_clusters(cut, &cluster, NULL), brunt_make_atlas(pair, &atlas, NULL),
                               brunt_embed(pair, &embed, NULL)};
    for (size_t i = 0; i < BR_COUNT_OF(made); i++) {
        fuzz_add_seed(saved(made[i]));
        brunt_fractured_destroy(made[i]);
    }
    brunt_fractured_destroy(pair);
    brunt_fractured_destroy(cut);
}

static void check_saving(const brunt_fractured *model) {
    fuzz_input first = saved(model);
    brunt_fractured *again = brunt_fractured_load(first.bytes, first.size, fuzz_allocator(), NULL);
    fuzz_input second = saved(again);
    fuzz_require(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    fuzz_require(brunt_take_model_hash(again) == brunt_take_model_hash(model));
    brunt_fractured_destroy(again);
    free(first.bytes);
    free(second.bytes);
}

static void strike(const brunt_fractured *model) {
    brunt_error error;
    brunt_blueprint_def def = brunt_blueprint_def_default();
    def.allocator = *fuzz_allocator();
    brunt_blueprint *blueprint = brunt_blueprint_create(model, &def, &error);
    brunt_structure *structure = blueprint ? brunt_structure_create(blueprint, fuzz_allocator(), &error) : NULL;
    if (fuzz_check_outcome(structure, &error)) {
        brunt_hit hit = brunt_hit_default();
        hit.position = brunt_fractured_piece(model, 0)->center;
        fuzz_check_outcome(brunt_structure_anchor(structure, model->piece_count - 1, true, &error), &error);
        fuzz_check_outcome(brunt_structure_stress(structure, 0, def.gravity, NULL, 0, &error), &error);
        fuzz_check_outcome(brunt_structure_hit(structure, BRUNT_NONE, &hit, &error), &error);
    }
    brunt_structure_destroy(structure);
    brunt_blueprint_destroy(blueprint);
}

static void cut_again(const brunt_fractured *model) {
    brunt_error error;
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = SHARDS;
    def.allocator = *fuzz_allocator();
    brunt_fractured *shards = brunt_fracture_piece(model, 0, &def, &error);
    fuzz_check_outcome(shards, &error);
    brunt_fractured_destroy(shards);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_input file = fuzz_copy(input, size);
    if (size >= BR_ASSET_HEADER_SIZE)
        br_write_word(file.bytes + BR_ASSET_SIZE_AT, (uint32_t)size);
    fuzz_repair_checksum(file, BR_ASSET_CHECKSUM_AT, BR_ASSET_SIZE_AT);
    brunt_error error;
    brunt_fractured *model = brunt_fractured_load(file.bytes, size, fuzz_allocator(), &error);
    free(file.bytes);
    if (!fuzz_check_outcome(model, &error))
        return false;
    for (uint32_t i = 0; i < model->piece_count; i++)
        fuzz_check_mesh(&brunt_fractured_piece(model, i)->mesh);
    check_saving(model);
    strike(model);
    cut_again(model);
    brunt_fractured_destroy(model);
    return true;
}
