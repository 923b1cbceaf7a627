// The three ways in, and the rounds of cutting that they share: a bite, then the pattern, then the further levels.
#include "brunt/fracture.h"

#include "base/random.h"
#include "fracture/fracture_def.h"
#include "fracture/hulls.h"
#include "fracture/knife.h"
#include "fracture/recut.h"
#include "fracture/shapes.h"

typedef struct fracture_call {
    brunt_fracture_def def;
    brunt_repair_def repair;
    const brunt_mesh *mesh;
    const br_fractured *source;
    uint32_t piece;
} fracture_call;

typedef struct rounds {
    br_job *job;
    br_arena *keep;
    br_fractured *model;
    const brunt_fracture_def *def;
    br_solid *solid; // What the first round cuts, if the model has no pieces yet.
    bool *open;      // For each piece: whether the next round cuts it.
    br_hull_job hulls;
} rounds;

// The def of one level's round. Each level has the same number of times as many cells as the one before.
static brunt_fracture_def def_of_level(const brunt_fracture_def *def, uint32_t level, uint32_t so_far) {
    brunt_fracture_def own = *def;
    double factor = br_root(def->pieces, def->levels), cells = factor;
    for (uint32_t i = 0; i < level; i++)
        cells *= factor;
    own.cutter = NULL;
    own.pieces = level + 1 == def->levels ? def->pieces : (uint32_t)br_min(br_max(br_round(cells), 2), def->pieces);
    if (level == 0)
        return own;
    own.seed = br_mix(def->seed + level);
    own.pattern = def->pattern == BRUNT_PATTERN_SPLINTER ? def->pattern : BRUNT_PATTERN_UNIFORM;
    // Sites set the first level's count, and leave the others to go by.
    own.pieces =
        def->site_count ? (uint32_t)br_min(br_max(br_round(factor), 2) * so_far, BRUNT_MAX_PIECES) : own.pieces;
    own.site_count = 0;
    return own;
}

static void cut_first(rounds *r, const brunt_fracture_def *def) {
    br_knife knife = br_make_knife(r->job, r->solid, def);
    r->hulls.convex_cells = br_cut_solid(r->job, r->keep, r->solid, &knife, def->crumb_size, r->model);
    br_note_knife(r->keep, &knife, r->model);
    r->solid = NULL;
    r->open = br_alloc_filled(&r->job->arena, r->model->shown.piece_count, sizeof(bool), true);
}

// Afterwards the shards are open, in place of the pieces that they came from. Returns how many are.
static uint32_t cut_round(rounds *r, const brunt_fracture_def *def) {
    br_fractured *model = r->model;
    r->hulls.convex_cells = NULL;
    if (r->solid)
        cut_first(r, def);
    else
        r->open = br_recut(r->job, r->keep, model, r->open, def);
    if (!model->shown.piece_count)
        br_fail(r->keep, BRUNT_ERROR_MESH,
                "The mesh is too thin to give pieces with a volume. Give it a greater thickness%s.",
                def->gap > 0 ? ", or a smaller gap" : "");
    uint32_t open = 0;
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        open += r->open[i] &= !(def->cutter && model->pieces[i].anchored);
    if (!open)
        br_fail(r->keep, BRUNT_ERROR_ARGUMENT,
                def->cutter ? "The cutter bites nothing. Move it, or make it larger. If any pieces are anchored, it "
                              "takes only from those."
                            : "The gap leaves nothing of the pieces that were cut. Use a smaller one.");
    return open;
}

static void cut_all_rounds(rounds *r) {
    const brunt_fracture_def *def = r->def;
    uint32_t open = def->cutter ? cut_round(r, def) : 0;
    for (uint32_t level = 0; level < def->levels && (r->solid || def->pieces > 1); level++) {
        brunt_fracture_def own = def_of_level(def, level, open);
        open = cut_round(r, &own);
    }
    r->hulls =
        (br_hull_job){r->job, r->keep, r->model, def, r->hulls.convex_cells, r->hulls.source, r->hulls.source_piece};
    br_fit_hulls(&r->hulls);
}

static void fracture(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    const fracture_call *call = context;
    const brunt_fracture_def *def = &call->def;
    br_solid solid;
    br_make_solid(job, call->mesh, &(br_load_options){call->repair, def->interior_material, def->interior_tile},
                  &solid);
    model->shown.interior_material = solid.surface.interior;
    model->shown.interior_tile = (float)solid.surface.tile;
    model->shown.density = def->density;
    model->shown.strength = def->strength;
    model->shown.report = solid.report;
    cut_all_rounds(&(rounds){job, keep, model, def, &solid});
}

static bool *choose_pieces(br_arena *arena, const br_fractured *model, const brunt_fracture_def *def) {
    uint32_t count = model->shown.piece_count, anchored = 0;
    bool *open = BR_ZEROED(arena, bool, count);
    for (uint32_t i = 0; i < def->only_count; i++) {
        if (def->only[i] >= count)
            br_fail(arena, BRUNT_ERROR_ARGUMENT, "There is no piece %u to cut. The model has %u.", def->only[i], count);
        open[def->only[i]] = true;
    }
    if (def->only_count)
        return open;
    for (uint32_t i = 0; i < count; i++)
        anchored += model->pieces[i].anchored;
    if (anchored == count && !def->cutter)
        br_fail(arena, BRUNT_ERROR_ARGUMENT,
                "Every piece is anchored, so none is cut. Cut before you anchor, or list the pieces to cut.");
    for (uint32_t i = 0; i < count; i++)
        open[i] = def->cutter ? model->pieces[i].anchored || !anchored : !model->pieces[i].anchored;
    return open;
}

static void refracture(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    const fracture_call *call = context;
    cut_all_rounds(&(rounds){job, keep, model, &call->def, NULL, choose_pieces(&job->arena, model, &call->def)});
}

static void fracture_piece(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    const fracture_call *call = context;
    const brunt_fractured *source = &call->source->shown;
    model->shown.interior_material = source->interior_material;
    model->shown.interior_tile = source->interior_tile;
    model->shown.density = source->density;
    model->shown.strength = source->strength;
    model->shown.report = source->report;
    br_solid solid = br_reload_piece(&job->arena, source, &call->source->pieces[call->piece], &call->repair);
    model->shown.report.volume = solid.report.volume;
    model->shown.report.area = solid.report.area;
    cut_all_rounds(&(rounds){job, keep, model, &call->def, &solid,
                             .hulls = {.source = call->source, .source_piece = call->piece}});
}

static brunt_fractured *run(fracture_call *call, const brunt_fracture_def *def, const brunt_fractured *copied,
                            br_step_fn *step, brunt_error *error) {
    if (!br_read_fracture_def(&call->def, &call->repair, def, error))
        return NULL;
    return br_make_fractured(copied, &call->def.allocator, &call->def.tasks, step, call, error);
}

brunt_fractured *brunt_fracture(const brunt_mesh *mesh, const brunt_fracture_def *def, brunt_error *error) {
    return run(&(fracture_call){.mesh = mesh}, def, NULL, fracture, error);
}

brunt_fractured *brunt_refracture(const brunt_fractured *model, const brunt_fracture_def *def, brunt_error *error) {
    if (!model || model->atlas.uv_set != BRUNT_NONE || model->embedded_count) {
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 model ? "The model has an atlas or embedded geometry, which a cut would spoil. Cut first, and add "
                         "those afterwards."
                       : "There is no model to cut. Pass what brunt_fracture returned.");
        return NULL;
    }
    return run(&(fracture_call){0}, def, model, refracture, error);
}

brunt_fractured *brunt_fracture_piece(const brunt_fractured *model, uint32_t piece, const brunt_fracture_def *def,
                                      brunt_error *error) {
    if (!brunt_fractured_piece(model, piece)) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "There is no piece %u to cut. The model has %u.", piece,
                 model ? model->piece_count : 0);
        return NULL;
    }
    return run(&(fracture_call){.source = br_inside(model), .piece = piece}, def, NULL, fracture_piece, error);
}
