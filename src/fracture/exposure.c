// An instance rides with its own piece, so it shows only where it reaches out of that.
#include "brunt/embed.h"

#include "fracture/shapes.h"

enum { PROBES = 48, INSTANCES_PER_TASK = 64 };
// As a share of the way from an instance's origin to a probe: two pieces that part by less show nothing between them.
static const double HAIRLINE = 0.01;

typedef struct filter {
    const br_fractured *model;
    const brunt_motion *motion;
    br_solid pieces;
    bool *shown;
} filter;

static br_vec moved(const filter *f, uint32_t frame, uint32_t piece, br_vec point) {
    brunt_pose pose = f->motion->poses[(size_t)frame * f->motion->piece_count + piece];
    return br_transform(pose, br_sub(point, br_widen(f->model->pieces[piece].center)));
}

static bool ever_part(const filter *f, const brunt_embedded *e, uint32_t other, br_vec point) {
    if (!f->motion)
        return !(f->model->pieces[e->piece].anchored && f->model->pieces[other].anchored);
    double least = HAIRLINE * HAIRLINE * br_distance_squared(point, br_widen(e->pose.position));
    // Pieces that part mostly stay apart, so the end is the place to start.
    for (uint32_t frame = f->motion->frame_count; frame-- > 0;)
        if (br_distance_squared(moved(f, frame, e->piece, point), moved(f, frame, other, point)) >
            least + f->pieces.surface.grain * f->pieces.surface.grain)
            return true;
    return false;
}

static bool is_shown(const filter *f, const brunt_embedded *e) {
    const brunt_mesh *mesh = &f->model->exemplars[e->exemplar];
    for (uint32_t v = 0; v < mesh->vertex_count; v += 1 + mesh->vertex_count / PROBES) {
        br_vec point = br_placed_point(e, br_mesh_point(mesh, v));
        uint32_t holder = br_piece_at(&f->pieces, point);
        if (holder == BRUNT_NONE || (holder != e->piece && ever_part(f, e, holder, point)))
            return true;
    }
    return false;
}

static void judge_some(void *context, uint32_t index, br_worker *worker) {
    (void)worker;
    const filter *f = context;
    br_range range = br_chunk(f->model->shown.embedded_count, INSTANCES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++)
        f->shown[i] = is_shown(f, &f->model->embedded[i]);
}

static void keep_exposed(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    (void)keep;
    filter *f = context;
    uint32_t count = model->shown.embedded_count;
    f->model = model;
    f->pieces = br_gather_pieces(&job->arena, model, NULL, count ? model->shown.piece_count : 0, BR_ALL_FACES);
    f->shown = BR_NEW(&job->arena, bool, count);
    br_parallel(job, br_chunk_count(count, INSTANCES_PER_TASK), judge_some, f);
    model->shown.embedded_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (f->shown[i])
            model->embedded[model->shown.embedded_count++] = model->embedded[i];
}

brunt_fractured *brunt_keep_exposed(const brunt_fractured *model, const brunt_motion *motion,
                                    const brunt_allocator *allocator, const brunt_tasks *tasks, brunt_error *error) {
    if (!br_check_model(model, error))
        return NULL;
    if (motion && (!motion->poses || motion->piece_count != model->piece_count)) {
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 "The motion has %u pieces and the model has %u. Use the motion that was recorded for it.",
                 motion->poses ? motion->piece_count : 0, model->piece_count);
        return NULL;
    }
    return br_make_fractured(model, allocator, tasks, keep_exposed, &(filter){.motion = motion}, error);
}
