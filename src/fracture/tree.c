// The tree of clusters, from the parent of each piece and cluster.
#include "fracture/fractured.h"

#include "base/vec.h"

// Each cluster's new number, or that of its nearest ancestor if it has fewer than two children that hold a piece.
static uint32_t *number_clusters(br_arena *arena, br_fractured *model, const uint32_t *parents, uint32_t count) {
    uint32_t *children = BR_ZEROED(arena, uint32_t, count), *numbers = BR_NEW(arena, uint32_t, count), kept = 0;
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        if (model->pieces[i].cluster != BRUNT_NONE)
            children[model->pieces[i].cluster]++;
    for (uint32_t i = count; i-- > 0;)
        if (parents[i] != BRUNT_NONE)
            children[parents[i]] += children[i] > 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = parents[i] == BRUNT_NONE ? BRUNT_NONE : numbers[parents[i]];
        numbers[i] = children[i] > 1 ? kept++ : parent;
        if (children[i] > 1)
            model->clusters[numbers[i]] = (brunt_cluster){
                .parent = parent, .level = parent == BRUNT_NONE ? 0 : model->clusters[parent].level + 1};
    }
    for (uint32_t i = 0; i < kept; i++)
        if (model->clusters[i].level >= BRUNT_MAX_DEPTH)
            br_fail(arena, BRUNT_ERROR_LIMIT, "The clusters would be over %u levels deep. Use fewer levels.",
                    BRUNT_MAX_DEPTH);
    model->shown.cluster_count = kept;
    return numbers;
}

static void list_pieces(br_arena *keep, br_arena *scratch, br_fractured *model) {
    brunt_cluster *clusters = model->clusters;
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        for (uint32_t c = model->pieces[i].cluster; c != BRUNT_NONE; c = clusters[c].parent)
            clusters[c].piece_count++;
    uint32_t **ends = BR_NEW(scratch, uint32_t *, model->shown.cluster_count);
    for (uint32_t c = 0; c < model->shown.cluster_count; c++)
        clusters[c].pieces = ends[c] = BR_NEW(keep, uint32_t, clusters[c].piece_count);
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        for (uint32_t c = model->pieces[i].cluster; c != BRUNT_NONE; c = clusters[c].parent)
            *ends[c]++ = i;
}

static void weigh_cluster(brunt_cluster *cluster, const brunt_piece *pieces) {
    br_bounds bounds = br_bounds_empty();
    br_vec moment = br_splat(0);
    double mass = 0;
    for (uint32_t i = 0; i < cluster->piece_count; i++) {
        const brunt_piece *piece = &pieces[cluster->pieces[i]];
        bounds = br_bounds_join(bounds, br_bounds_of(piece->bounds));
        moment = br_add_scaled(moment, br_widen(piece->center), piece->mass);
        mass += piece->mass;
    }
    cluster->bounds = br_box_of(bounds);
    cluster->center = br_narrow(mass > 0 ? br_scale(moment, 1 / mass) : br_bounds_center(bounds));
    cluster->mass = (float)mass;
}

void br_build_tree(br_arena *keep, br_fractured *model, const uint32_t *parents, uint32_t count) {
    br_arena *scratch = br_arena_open(keep);
    model->clusters = BR_NEW(keep, brunt_cluster, count);
    const uint32_t *numbers = number_clusters(scratch, model, parents, count);
    for (brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++)
        piece->cluster = piece->cluster == BRUNT_NONE ? BRUNT_NONE : numbers[piece->cluster];
    list_pieces(keep, scratch, model);
    model->shown.level_count = 1;
    for (brunt_cluster *c = model->clusters; c < model->clusters + model->shown.cluster_count; c++) {
        weigh_cluster(c, model->pieces);
        model->shown.level_count = c->level + 2 > model->shown.level_count ? c->level + 2 : model->shown.level_count;
    }
    br_arena_close(scratch);
}
