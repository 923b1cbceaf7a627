#include "workshop.h"

#include "fixtures.h"

#include "brunt/asset.h"
#include "brunt/clusters.h"
#include "brunt/embed.h"
#include "brunt/surfaces.h"

#include <stdlib.h>

static brunt_fractured *in_place_of(brunt_fractured *old, brunt_fractured *next) {
    brunt_fractured_destroy(old);
    return next;
}

static brunt_fractured *bite_and_cut(brunt_fracture_def def, brunt_error *error) {
    shape wall = {0}, cutter = {0};
    shape_box(&wall, br_splat(0), (br_vec){2, 1, 0.3});
    shape_box(&cutter, (br_vec){0.7, 0.2, -1}, br_splat(3));
    brunt_mesh mesh = shape_mesh(&wall), bite = shape_mesh(&cutter);
    def.cutter = &bite;
    def.noise = 0.5f;
    def.noise_detail = 1;
    def.noise_size = 1.2f;
    def.gap = def.pattern == BRUNT_PATTERN_SLICE ? 0.01f : 0;
    def.hull_points = 8;
    brunt_fractured *model = brunt_fracture(&mesh, &def, error);
    shape_free(&wall);
    shape_free(&cutter);
    return model;
}

brunt_fractured *run_workshop(brunt_pattern pattern, brunt_allocator allocator, brunt_tasks tasks, brunt_error *error) {
    brunt_fracture_def cut = def_of(pattern, 4);
    brunt_anchor_def anchor = brunt_anchor_def_default();
    brunt_cluster_def cluster = brunt_cluster_def_default();
    brunt_atlas_def atlas = brunt_atlas_def_default();
    brunt_embed_def embed = brunt_embed_def_default();
    cut.allocator = anchor.allocator = cluster.allocator = atlas.allocator = embed.allocator = allocator;
    cut.tasks = atlas.tasks = embed.tasks = tasks;
    anchor.ground = cluster.replace = true;
    cluster.elongation = 2;
    atlas.resolution = 48;
    atlas.padding = 1;
    embed.kind = BRUNT_EMBED_CABLE;
    embed.length = 0.5f;
    brunt_fractured *model = bite_and_cut(cut, error);
    cut.pattern = BRUNT_PATTERN_UNIFORM;
    cut.pieces = 8;
    cut.hull_points = 8;
    model = model ? in_place_of(model, brunt_refracture(model, &cut, error)) : NULL;
    model = model ? in_place_of(model, brunt_anchor(model, &anchor, error)) : NULL;
    model = model ? in_place_of(model, brunt_make_clusters(model, &cluster, error)) : NULL;
    model = model ? in_place_of(model, brunt_embed(model, &embed, error)) : NULL;
    model = model ? in_place_of(model, brunt_keep_exposed(model, NULL, &allocator, &tasks, error)) : NULL;
    return model ? in_place_of(model, brunt_make_atlas(model, &atlas, error)) : NULL;
}

uint8_t *save_asset(const brunt_fractured *model, size_t *size) {
    *size = brunt_fractured_save(model, NULL, NULL, 0, NULL);
    uint8_t *bytes = malloc(*size + 1);
    assert_non_null(bytes);
    assert_int_equal(brunt_fractured_save(model, NULL, bytes, *size, NULL), *size);
    return bytes;
}
