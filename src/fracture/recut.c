// Each piece is cut in a job of its own, which gives back its memory as soon as it is done.
#include "fracture/recut.h"

#include "base/random.h"
#include "fracture/knife.h"
#include "fracture/pieces.h"
#include "fracture/shapes.h"

// With fewer pieces than this, each has all the threads in turn.
enum { FEWEST_TO_SHARE = 4 };

typedef struct recutting {
    br_job *job;
    const br_fractured *model;
    const brunt_fracture_def *def;
    const uint32_t *chosen;
    const br_knife *knife; // NULL if each piece has cells of its own.
    uint32_t *cell_counts;
    br_fractured *shards; // For each chosen piece. `pieces` is NULL if it stays as it is.
} recutting;

typedef struct piece_cut {
    const recutting *all;
    uint32_t index;
    br_arena *home;
} piece_cut;

static void cut_piece(br_job *job, void *context) {
    const piece_cut *call = context;
    const recutting *all = call->all;
    const brunt_fractured *model = &all->model->shown;
    br_solid solid =
        br_reload_piece(&job->arena, model, &all->model->pieces[all->chosen[call->index]], all->def->repair);
    brunt_fracture_def def = *all->def;
    br_knife own = {0};
    if (!all->knife) {
        def.pieces = all->cell_counts[call->index];
        def.seed += br_mix(all->chosen[call->index]);
        own = br_make_knife(job, &solid, &def);
    }
    br_arena *keep = br_arena_open(&job->arena);
    br_fractured *shards = &all->shards[call->index];
    shards->shown.density = model->density;
    br_cut_solid(job, keep, &solid, all->knife ? all->knife : &own, def.crumb_size, shards);
    shards->shown.gap = (float)own.blade.gap;
    br_arena_adopt(call->home, keep);
}

static void run_piece(const recutting *all, uint32_t index, const brunt_tasks *tasks, br_arena *home) {
    brunt_error error;
    if ((all->knife || all->cell_counts[index] > 1) &&
        !br_run_job(&home->allocator, tasks, cut_piece, &(piece_cut){all, index, home}, &error))
        br_fail(home, error.code, "%s", error.message);
}

static void run_piece_on_worker(void *context, uint32_t index, br_worker *worker) {
    run_piece(context, index, NULL, &worker->arena);
}

// By volume, and at least one each. Rounding is carried from piece to piece, so that the total is right.
static uint32_t *share_cells(br_arena *arena, const br_fractured *model, const uint32_t *chosen, uint32_t count,
                             uint32_t cells) {
    uint32_t *shares = BR_NEW(arena, uint32_t, count);
    double volume = 0, left = cells;
    for (uint32_t i = 0; i < count; i++)
        volume += model->pieces[chosen[i]].volume;
    for (uint32_t i = 0; i < count; i++) {
        double own = model->pieces[chosen[i]].volume, fair = volume > own ? br_round(left * own / volume) : left;
        shares[i] = (uint32_t)br_max(1, br_min(fair, left - (count - 1 - i)));
        left -= shares[i];
        volume -= own;
    }
    return shares;
}

static void free_piece(br_arena *keep, const brunt_piece *piece) {
    br_free(keep, (void *)piece->mesh.positions.data);
    br_free(keep, (void *)piece->mesh.indices);
    br_free(keep, (void *)piece->is_cut);
}

typedef BR_ARRAY(brunt_piece) piece_list;

static void add_shards(br_arena *keep, piece_list *pieces, const br_fractured *shards, uint32_t cluster,
                       bool anchored) {
    for (uint32_t i = 0; i < shards->shown.piece_count; i++) {
        BR_PUSH(keep, *pieces, shards->pieces[i]);
        pieces->at[pieces->count - 1].cluster = cluster;
        pieces->at[pieces->count - 1].anchored |= anchored;
    }
    br_free(keep, shards->pieces);
}

static bool *splice(br_arena *keep, br_fractured *model, const recutting *all, uint32_t count) {
    piece_list pieces = {0};
    br_indices parents = {0};
    BR_ARRAY(bool) open = {0};
    bool bite = all->def->cutter;
    for (uint32_t c = 0; c < model->shown.cluster_count; c++)
        BR_PUSH(&all->job->arena, parents, model->clusters[c].parent);
    for (uint32_t i = 0, next = 0; i < model->shown.piece_count; i++) {
        const brunt_piece *old = &model->pieces[i];
        const br_fractured *shards = next < count && all->chosen[next] == i ? &all->shards[next++] : NULL;
        for (uint32_t k = 0; k < (shards && shards->pieces ? shards->shown.piece_count : 1); k++)
            BR_PUSH(&all->job->arena, open, shards != NULL);
        if (!shards || !shards->pieces) {
            BR_PUSH(keep, pieces, *old);
            continue;
        }
        // The whole model is the root of the tree, which is not listed.
        bool becomes_cluster = !bite && model->shown.piece_count > 1;
        add_shards(keep, &pieces, shards, becomes_cluster ? parents.count : old->cluster, old->anchored && !bite);
        if (becomes_cluster)
            BR_PUSH(&all->job->arena, parents, old->cluster);
        model->shown.crumbs_merged += shards->shown.crumbs_merged;
        model->shown.gap = (float)br_max(model->shown.gap, shards->shown.gap);
        free_piece(keep, old);
    }
    if (pieces.count > BRUNT_MAX_PIECES)
        br_fail(keep, BRUNT_ERROR_LIMIT, "That makes over %u pieces. Ask for fewer.", BRUNT_MAX_PIECES);
    br_free(keep, model->pieces);
    model->pieces = pieces.at;
    model->shown.piece_count = pieces.count;
    br_build_tree(keep, model, parents.at, parents.count);
    return open.at;
}

// The shards on either side of an old cut share no triangles, so they are matched by where they lie.
static void find_bonds(br_job *job, br_arena *keep, br_fractured *model) {
    br_owned_triangles faces = {0};
    for (uint32_t i = 0; i < model->shown.piece_count; i++) {
        for (uint32_t t = 0; t < model->pieces[i].mesh.triangle_count; t++) {
            br_vec c[3];
            br_mesh_corners(&model->pieces[i].mesh, t, c);
            if (model->pieces[i].is_cut[t])
                BR_PUSH(&job->arena, faces,
                        (br_owned_triangle){{br_narrow(c[0]), br_narrow(c[1]), br_narrow(c[2])}, i});
        }
    }
    double grain = br_model_grain(&model->shown);
    br_free(keep, model->bonds);
    br_build_bonds(keep, model, br_find_contacts(job, faces, model->shown.gap, grain), NULL, grain);
    br_free(&job->arena, faces.at);
}

static bool has_own_cells(const brunt_fracture_def *def) {
    return !def->cutter && !def->site_count &&
           (def->pattern == BRUNT_PATTERN_UNIFORM || def->pattern == BRUNT_PATTERN_SPLINTER);
}

bool *br_recut(br_job *job, br_arena *keep, br_fractured *model, const bool *open, const brunt_fracture_def *def) {
    uint32_t *chosen = BR_NEW(&job->arena, uint32_t, model->shown.piece_count), count = 0;
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        if (open[i])
            chosen[count++] = i;
    brunt_fracture_def own = *def;
    br_knife knife = {0};
    recutting all = {job, model, &own, chosen, .shards = BR_ZEROED(&job->arena, br_fractured, count)};
    if (def->pattern == BRUNT_PATTERN_SPLINTER && br_length(br_widen(def->axis)) == 0) {
        // The grain is the whole model's.
        br_solid whole = br_gather_pieces(&job->arena, model, NULL, model->shown.piece_count, BR_OUTER_FACES);
        own.axis =
            br_narrow(whole.surface.triangles.count ? br_fit_frame(&whole.surface, br_splat(0)).axes[0] : br_splat(0));
    }
    if (has_own_cells(def)) {
        all.cell_counts = share_cells(&job->arena, model, chosen, count, def->pieces);
    } else {
        br_solid together = br_gather_pieces(&job->arena, model, chosen, count, BR_ALL_FACES);
        knife = br_make_knife(job, &together, def);
        knife.fewest = count == 1 ? knife.fewest : 0;
        all.knife = &knife;
    }
    for (uint32_t i = 0; i < count && count < FEWEST_TO_SHARE; i++)
        run_piece(&all, i, &job->tasks, keep);
    br_parallel(job, count < FEWEST_TO_SHARE ? 0 : count, run_piece_on_worker, &all);
    br_job_collect(job, keep);
    br_note_knife(keep, &knife, model);
    bool *still_open = splice(keep, model, &all, count);
    find_bonds(job, keep, model);
    return still_open;
}
