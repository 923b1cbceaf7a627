// Adds levels to the tree of clusters, from the bottom up.
#include "brunt/clusters.h"

#include "fracture/fractured.h"
#include "fracture/groups.h"
#include "fracture/patterns/pattern.h"

// What stands at the top of the tree: clusters with no parent, and pieces with no cluster.
typedef struct top {
    uint32_t *of_cluster, *of_piece; // A node of the graph, or BRUNT_NONE for an anchored piece and for lower clusters.
    br_graph graph;
    double volume;
} top;

static uint32_t add_node(br_graph *graph, brunt_vec3 center, float mass) {
    graph->centers[graph->count] = br_widen(center);
    graph->masses[graph->count] = mass;
    return graph->count++;
}

static top find_top(br_arena *arena, const br_fractured *model) {
    uint32_t pieces = model->shown.piece_count;
    top t = {BR_NONES(arena, model->shown.cluster_count),
             BR_NONES(arena, pieces),
             {0, BR_NEW(arena, br_vec, pieces), BR_NEW(arena, double, pieces)}};
    for (uint32_t i = 0; i < pieces; i++) {
        const brunt_piece *piece = &model->pieces[i];
        uint32_t root = piece->cluster;
        if (piece->anchored)
            continue;
        while (root != BRUNT_NONE && model->clusters[root].parent != BRUNT_NONE)
            root = model->clusters[root].parent;
        if (root != BRUNT_NONE && t.of_cluster[root] == BRUNT_NONE)
            t.of_cluster[root] = add_node(&t.graph, model->clusters[root].center, model->clusters[root].mass);
        t.of_piece[i] = root == BRUNT_NONE ? add_node(&t.graph, piece->center, piece->mass) : t.of_cluster[root];
        t.volume += piece->volume;
    }
    for (uint32_t side = 0; side < 2 * model->shown.bond_count; side++) {
        const uint32_t *ends = model->bonds[side / 2].pieces;
        br_edge edge = {t.of_piece[ends[side % 2]], t.of_piece[ends[!(side % 2)]]};
        if (edge.from != edge.to && edge.from != BRUNT_NONE && edge.to != BRUNT_NONE)
            BR_PUSH(arena, t.graph.edges, edge);
    }
    return t;
}

// The inverse of br_cell_width.
static double count_of_width(const brunt_fractured *model, double volume, const brunt_cluster_def *def) {
    double w = def->width, share = volume / model->report.volume,
           length = br_largest(br_bounds_size(br_bounds_of(model->report.bounds)));
    return br_max(br_max(volume / (w * w * w), share * model->report.area / (2 * w * w)), share * length / w) /
           def->elongation;
}

// Each of the levels that are left divides the count by the same factor.
static uint32_t count_for_level(const brunt_fractured *model, const top *t, const brunt_cluster_def *def,
                                uint32_t levels_left) {
    double nodes = t->graph.count, last = def->count                 ? def->count
                                          : def->width != BRUNT_AUTO ? count_of_width(model, t->volume, def)
                                                                     : br_root(nodes, levels_left + 1);
    return (uint32_t)br_max(1, br_round(nodes / br_root(nodes / br_clamp(last, 1, nodes), levels_left)));
}

// A bite that has been cut is one cluster, which leaves nothing to group until it is opened.
static bool is_too_few(const brunt_fractured *model, const top *t, const brunt_cluster_def *def) {
    double wanted = def->count ? def->count : def->width != BRUNT_AUTO ? count_of_width(model, t->volume, def) : 2;
    return t->graph.count < 2 * wanted;
}

// Returns whether there was any cluster to open.
static bool open_top_clusters(br_arena *keep, br_arena *arena, br_fractured *model, const top *t) {
    uint32_t count = model->shown.cluster_count, *parents = BR_NEW(arena, uint32_t, count);
    bool any = false;
    for (uint32_t c = 0; c < count; c++) {
        uint32_t parent = model->clusters[c].parent;
        parents[c] = parent != BRUNT_NONE && t->of_cluster[parent] == BRUNT_NONE ? parent : BRUNT_NONE;
        any |= t->of_cluster[c] != BRUNT_NONE;
    }
    for (brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++)
        if (piece->cluster != BRUNT_NONE && t->of_cluster[piece->cluster] != BRUNT_NONE)
            piece->cluster = BRUNT_NONE;
    br_build_tree(keep, model, parents, count);
    return any;
}

// The new clusters come first, since a cluster must follow its parent.
static void add_level(br_arena *keep, br_arena *arena, br_fractured *model, const brunt_cluster_def *def,
                      uint32_t levels_left) {
    top t = find_top(arena, model);
    if (!t.graph.count)
        return;
    br_group_rule rule = {count_for_level(&model->shown, &t, def, levels_left), def->elongation,
                          br_unit(br_widen(def->axis)), def->seed + levels_left};
    uint32_t *groups = BR_NEW(arena, uint32_t, t.graph.count), added = br_find_groups(arena, &t.graph, rule, groups);
    uint32_t count = added + model->shown.cluster_count, *parents = BR_NONES(arena, count);
    for (uint32_t c = 0; c < model->shown.cluster_count; c++) {
        if (model->clusters[c].parent != BRUNT_NONE)
            parents[added + c] = added + model->clusters[c].parent;
        else if (t.of_cluster[c] != BRUNT_NONE)
            parents[added + c] = groups[t.of_cluster[c]];
    }
    for (uint32_t i = 0; i < model->shown.piece_count; i++) {
        if (model->pieces[i].cluster != BRUNT_NONE)
            model->pieces[i].cluster += added;
        else if (t.of_piece[i] != BRUNT_NONE)
            model->pieces[i].cluster = groups[t.of_piece[i]];
    }
    br_build_tree(keep, model, parents, count);
}

static void make_clusters(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    const brunt_cluster_def *def = context;
    for (uint32_t i = 0; i < model->shown.piece_count && def->replace; i++)
        model->pieces[i].cluster = BRUNT_NONE;
    if (def->replace)
        br_build_tree(keep, model, NULL, 0);
    for (bool opened = true; opened;) {
        top t = find_top(&job->arena, model);
        opened = is_too_few(&model->shown, &t, def) && open_top_clusters(keep, &job->arena, model, &t);
    }
    for (uint32_t left = def->levels; left > 0; left--) {
        br_arena *scratch = br_arena_open(&job->arena);
        add_level(keep, scratch, model, def, left);
        br_arena_close(scratch);
    }
}

static bool check_def(const brunt_fractured *model, const brunt_cluster_def *def, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    if (!br_check_model(model, error))
        return false;
    if (def->levels < 1 || def->levels > BRUNT_MAX_LEVELS)
        return br_error(error, bad, "Cannot add %u levels of clusters. Ask for 1 to %u.", def->levels,
                        BRUNT_MAX_LEVELS);
    if (def->width != BRUNT_AUTO && !(def->width > 0 && isfinite(def->width)))
        return br_error(error, bad, "A cluster cannot be %g m wide. Give metres above 0, or BRUNT_AUTO.", def->width);
    if (!(def->elongation >= 1 && def->elongation <= BRUNT_MAX_ELONGATION))
        return br_error(error, bad, "An elongation of %g cannot be used. Give 1 to %g.", def->elongation,
                        BRUNT_MAX_ELONGATION);
    return br_is_finite(br_widen(def->axis)) || br_error(error, bad, "The clusters' axis must be finite numbers.");
}

brunt_fractured *brunt_make_clusters(const brunt_fractured *model, const brunt_cluster_def *def, brunt_error *error) {
    brunt_cluster_def own = brunt_cluster_def_default();
    if (!br_read_def(&own, def, "brunt_cluster_def", error) || !check_def(model, &own, error))
        return NULL;
    return br_make_fractured(model, &own.allocator, NULL, make_clusters, &own, error);
}
