// A layout is found by rays. Each ray of a grid puts an instance under every face that it meets squarely, lying in that
// face's plane, so that bars follow a curved deck as they do a flat wall.
#include "brunt/embed.h"

#include "base/sort.h"
#include "fracture/exemplars.h"
#include "fracture/shapes.h"
#include "geometry/frame.h"
#include "geometry/rays.h"

enum { MOST_RAYS = 1 << 24, PROBES = 128, INSTANCES_PER_TASK = 256, MOST_TRIES = 3 };
static const float SHRINKING = 0.65f;
// The cosine of the steepest face that a ray lays bars under. Every face is that square to one of the three.
static const double SQUARE_ENOUGH = 0.6;
// In covers. A thinner wall has one layer, in its middle.
static const double ROOM_FOR_TWO = 3.5;

// By kind: spacing and length in piece widths, and the diameter in spacings.
static const struct {
    double spacing, length, diameter;
} PROPORTIONS[] = {{0.42, 1.3, 0.075}, {0.6, 2.2, 0.08}, {0.22, 0.9, 0.06}};

typedef BR_ARRAY(brunt_embedded) instances;

// One grid of rays, in the frame (along the bars, across them, along the rays).
typedef struct layout {
    const br_fractured *model;
    const brunt_embed_def *def;
    const br_solid *outside;
    uint32_t first_exemplar;
    br_bounds reach; // Of the pieces that can move. Nothing beyond it could ever show.
    br_frame frame;
    br_bounds box;
    double steps[2], sink; // `sink` keeps crossing bars out of each other.
    uint32_t counts[2];
    instances *rows;
} layout;

typedef struct hits {
    br_arena *arena;
    BR_ARRAY(br_ranked) list;
} hits;

static double note_hit(void *context, br_hit hit, double reach) {
    hits *found = context;
    BR_PUSH(found->arena, found->list, (br_ranked){hit.distance, hit.triangle});
    return reach;
}

static brunt_quat rotation_of(br_vec x, br_vec y) {
    br_vec z = br_cross(x, y);
    // Four times each component, times the whole quaternion. The largest is the most precise.
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int k = 1; k < 4; k++)
        best = rows[k][k] > rows[best][best] ? k : best;
    const double *q = rows[best], length = 2 * sqrt(q[best]);
    return (brunt_quat){(float)(q[0] / length), (float)(q[1] / length), (float)(q[2] / length), (float)(q[3] / length)};
}

// Its origin is inside, so it is too if nothing stands between that and its vertices.
static bool is_hidden(const layout *l, const brunt_embedded *e) {
    const brunt_mesh *mesh = &l->model->exemplars[e->exemplar];
    const br_surface *s = &l->outside->surface;
    br_vec origin = br_widen(e->pose.position);
    for (uint32_t v = 0; v < mesh->vertex_count; v += 1 + mesh->vertex_count / PROBES)
        if (br_meets_segment(s, &l->outside->bvh, origin, br_placed_point(e, br_mesh_point(mesh, v))))
            return false;
    return true;
}

static void try_instance(const layout *l, br_vec at, br_vec normal, br_random *random, br_arena *arena,
                         instances *out) {
    if (fabs(br_dot(normal, l->frame.axes[2])) < SQUARE_ENOUGH || br_bounds_gap(l->reach, (br_bounds){at, at}) > 0)
        return;
    uint64_t draw = br_random_bits(random);
    br_vec along = br_scale(br_across(l->frame.axes[0], normal), draw >> 63 ? 1 : -1);
    uint32_t exemplar = l->first_exemplar + (uint32_t)draw % (l->model->shown.exemplar_count - l->first_exemplar);
    brunt_embedded e = {exemplar, BRUNT_NONE, {1, 1, 1}, {br_narrow(at), rotation_of(along, normal)}};
    if (is_hidden(l, &e))
        BR_PUSH(arena, *out, e);
}

static void lay_along_ray(const layout *l, br_vec origin, hits *found, br_random *random, instances *out) {
    const br_surface *s = &l->outside->surface;
    br_vec ray = l->frame.axes[2];
    found->list.count = 0;
    br_trace(s, &l->outside->bvh, origin, ray, note_hit, found);
    br_sort_ranked(found->arena, found->list.at, found->list.count);
    for (uint32_t i = 1; i < found->list.count; i++) {
        br_ranked in = found->list.at[i - 1], leaving = found->list.at[i];
        br_vec front = br_unit(br_triangle_vector(s, &s->triangles.at[in.item])),
               back = br_unit(br_triangle_vector(s, &s->triangles.at[leaving.item]));
        if (br_dot(front, ray) >= 0 || br_dot(back, ray) <= 0)
            continue;
        double depth = l->def->cover + l->sink;
        if (l->def->kind == BRUNT_EMBED_CABLE || leaving.rank - in.rank < ROOM_FOR_TWO * l->def->cover) {
            double middle = (in.rank + leaving.rank) / 2 + l->sink;
            try_instance(l, br_add_scaled(origin, ray, middle), br_unit(br_sub(back, front)), random, found->arena,
                         out);
            continue;
        }
        try_instance(l, br_add_scaled(origin, ray, in.rank + depth / br_max(-br_dot(front, ray), SQUARE_ENOUGH)), front,
                     random, found->arena, out);
        try_instance(l, br_add_scaled(origin, ray, leaving.rank - depth / br_max(br_dot(back, ray), SQUARE_ENOUGH)),
                     back, random, found->arena, out);
    }
}

static void lay_row(void *context, uint32_t row, br_worker *worker) {
    const layout *l = context;
    br_random random = br_random_for(l->def->seed, row + 1);
    hits found = {&worker->arena};
    br_vec middle = br_bounds_center(l->box);
    // Joints are staggered from bar to bar, as they are on site.
    double shift = l->def->kind == BRUNT_EMBED_MESH || l->counts[0] < 3 ? 0 : br_random_between(&random, -0.5, 0.5);
    for (uint32_t i = 0; i < l->counts[0]; i++) {
        br_vec local = {middle.x + l->steps[0] * (i + shift - (l->counts[0] - 1) / 2.0),
                        middle.y + l->steps[1] * (row - (l->counts[1] - 1) / 2.0), l->box.min.z - l->def->cover};
        lay_along_ray(l, br_out_of_frame(&l->frame, local), &found, &random, &l->rows[row]);
    }
}

// The solid's box in the frame, less what is out of reach across the rays.
static br_bounds box_to_cover(const layout *l) {
    const br_surface *s = &l->outside->surface;
    br_bounds all = br_bounds_in_frame(&l->frame, s->points.at, s->points.count), near = br_bounds_empty();
    br_vec low = l->reach.min, high = l->reach.max;
    for (int k = 0; k < 8; k++)
        near = br_bounds_add(near, br_into_frame(&l->frame, (br_vec){k & 1 ? high.x : low.x, k & 2 ? high.y : low.y,
                                                                     k & 4 ? high.z : low.z}));
    return (br_bounds){{br_max(all.min.x, near.min.x), br_max(all.min.y, near.min.y), all.min.z},
                       {br_min(all.max.x, near.max.x), br_min(all.max.y, near.max.y), all.max.z}};
}

static br_bounds bounds_of_loose(const br_fractured *model) {
    br_bounds loose = br_bounds_empty();
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        loose = model->pieces[i].anchored ? loose : br_bounds_join(loose, br_bounds_of(model->pieces[i].bounds));
    return br_is_finite(loose.min) ? loose : br_bounds_of(model->shown.report.bounds);
}

static void lay_grid(br_job *job, layout *l, instances *all) {
    l->box = box_to_cover(l);
    br_vec size = br_sub(br_bounds_size(l->box), br_splat(2 * l->def->cover));
    double along = br_max(1, floor(size.x / l->steps[0])),
           across = br_max(1, floor(size.y / l->steps[1]) + (l->def->kind != BRUNT_EMBED_MESH));
    if (along * across > MOST_RAYS)
        br_fail(&job->arena, BRUNT_ERROR_LIMIT,
                "The embedded geometry is too fine for a model of this size. Raise its spacing or its length.");
    l->counts[0] = (uint32_t)along;
    l->counts[1] = (uint32_t)across;
    l->rows = BR_ZEROED(&job->arena, instances, l->counts[1]);
    br_parallel(job, l->counts[1], lay_row, l);
    for (uint32_t row = 0; row < l->counts[1]; row++)
        for (uint32_t i = 0; i < l->rows[row].count; i++)
            BR_PUSH(&job->arena, *all, l->rows[row].at[i]);
}

static void lay_out(br_job *job, const br_fractured *model, const brunt_embed_def *def, uint32_t first_exemplar,
                    instances *all) {
    br_solid outside = br_gather_pieces(&job->arena, model, NULL, model->shown.piece_count, BR_OUTER_FACES);
    if (!outside.surface.triangles.count)
        return;
    br_vec axis = br_unit(br_widen(def->axis)), extent = br_splat(0);
    br_frame fit = br_fit_frame(&outside.surface, axis);
    int main_axis = br_dot(axis, axis) > 0 ? br_dominant_axis(br_into_frame(&fit, axis)) : 0;
    const brunt_mesh *first = &model->exemplars[first_exemplar];
    for (uint32_t v = 0; v < first->vertex_count; v++)
        extent = br_bounds_add((br_bounds){extent, extent}, br_scale(br_abs(br_mesh_point(first, v)), 2)).max;
    layout l = {model, def, &outside, first_exemplar,
                .steps = {def->exemplar_count ? br_max(extent.x, def->diameter) : def->length}};
    l.steps[1] = def->kind != BRUNT_EMBED_MESH ? def->spacing
                 : def->exemplar_count         ? br_max(extent.z, def->spacing)
                                               : def->length;
    l.reach = br_bounds_pad(bounds_of_loose(model), l.steps[0] / 2);
    instances grids[6] = {0};
    for (int pass = 0; pass < 6; pass++) {
        int ray = pass / 2, along = (ray + 1 + pass % 2) % 3, across = 3 - ray - along;
        bool leads = along == main_axis || (across != main_axis && along < across);
        l.frame = (br_frame){{fit.axes[along], fit.axes[across], fit.axes[ray]}};
        l.sink = leads ? 0 : def->diameter;
        if (def->kind == BRUNT_EMBED_REBAR || (def->kind == BRUNT_EMBED_MESH ? leads : along == main_axis))
            lay_grid(job, &l, &grids[pass]);
    }
    // Cables run through the middle, where two grids would meet, so only the fuller one stays.
    int fullest = 0;
    for (int pass = 1; pass < 6; pass++)
        fullest = grids[pass].count > grids[fullest].count ? pass : fullest;
    for (int pass = 0; pass < 6; pass++)
        for (uint32_t i = 0; i < grids[pass].count && (def->kind != BRUNT_EMBED_CABLE || pass == fullest); i++)
            BR_PUSH(&job->arena, *all, grids[pass].at[i]);
}

typedef struct attaching {
    const br_solid *pieces;
    instances all;
} attaching;

static void attach_some(void *context, uint32_t index, br_worker *worker) {
    (void)worker;
    const attaching *a = context;
    const br_surface *s = &a->pieces->surface;
    br_range range = br_chunk(a->all.count, INSTANCES_PER_TASK, index);
    for (brunt_embedded *e = a->all.at + range.begin; e < a->all.at + range.end; e++) {
        if (e->piece == BRUNT_NONE)
            e->piece = br_piece_at(a->pieces, br_widen(e->pose.position));
        if (e->piece == BRUNT_NONE)
            e->piece =
                s->triangles.at[br_nearest_triangle(s, &a->pieces->bvh, br_widen(e->pose.position), INFINITY).triangle]
                    .reverse;
    }
}

static void choose_sizes(const br_fractured *model, brunt_embed_def *def) {
    const brunt_mesh_report *report = &model->shown.report;
    double width = br_piece_width(model), thickness = 2 * report->volume / report->area;
    uint32_t highest = model->shown.interior_material;
    for (const brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++)
        highest = (uint32_t)br_max(highest, piece->mesh.materials[piece->mesh.triangle_count - 1]);
    def->spacing = def->spacing == BRUNT_AUTO ? (float)(PROPORTIONS[def->kind].spacing * width) : def->spacing;
    def->length = def->length == BRUNT_AUTO ? (float)(PROPORTIONS[def->kind].length * width) : def->length;
    def->diameter = def->diameter == BRUNT_AUTO
                        ? (float)br_min(PROPORTIONS[def->kind].diameter * def->spacing, thickness / 8)
                        : def->diameter;
    def->cover =
        def->cover == BRUNT_AUTO ? (float)br_max(br_min(0.3 * width, 0.26 * thickness), def->diameter) : def->cover;
    def->material = def->material == BRUNT_NONE ? (uint32_t)br_min(highest + 1, BRUNT_MAX_MATERIALS) : def->material;
}

// Straight instances stand out of a curved or intricate model. A length that is left to us shrinks until enough fit.
static void fit_and_lay_out(br_job *job, br_arena *keep, br_fractured *model, brunt_embed_def *def, bool may_shrink,
                            instances *all) {
    uint32_t first_exemplar = model->shown.exemplar_count, before = all->count, loose = 0;
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        loose += !model->pieces[i].anchored;
    for (int tries = 1;; tries++) {
        br_add_exemplars(&job->arena, keep, model, def);
        lay_out(job, model, def, first_exemplar, all);
        if (!may_shrink || tries == MOST_TRIES || all->count - before >= loose)
            return;
        model->shown.exemplar_count = first_exemplar;
        all->count = before;
        def->length *= SHRINKING;
    }
}

static void embed(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    brunt_embed_def *def = context;
    uint32_t first_exemplar = model->shown.exemplar_count;
    bool may_shrink = def->length == BRUNT_AUTO && !def->exemplar_count;
    choose_sizes(model, def);
    instances all = {0};
    for (uint32_t i = 0; i < model->shown.embedded_count; i++)
        BR_PUSH(&job->arena, all, model->embedded[i]);
    if (def->instance_count)
        br_add_exemplars(&job->arena, keep, model, def);
    else
        fit_and_lay_out(job, keep, model, def, may_shrink, &all);
    for (uint32_t i = 0; i < def->instance_count; i++) {
        brunt_embedded e = def->instances[i];
        if (e.exemplar >= model->shown.exemplar_count - first_exemplar || !br_is_sound_placing(&e))
            br_fail(
                keep, BRUNT_ERROR_ARGUMENT,
                "Instance %u needs an exemplar that exists, a scale above 0, a finite position and a unit quaternion.",
                i);
        BR_PUSH(&job->arena, all, (brunt_embedded){first_exemplar + e.exemplar, BRUNT_NONE, e.scale, e.pose});
    }
    if (all.count > BRUNT_MAX_EMBEDDED)
        br_fail(keep, BRUNT_ERROR_LIMIT, "That embeds over %u instances. Raise their spacing or their length.",
                BRUNT_MAX_EMBEDDED);
    br_solid pieces = br_gather_pieces(&job->arena, model, NULL, model->shown.piece_count, BR_ALL_FACES);
    br_parallel(job, br_chunk_count(all.count, INSTANCES_PER_TASK), attach_some, &(attaching){&pieces, all});
    model->embedded = br_clone(keep, all.at, all.count, sizeof *all.at);
    model->shown.embedded_count = all.count;
}

static bool check_def(const brunt_embed_def *def, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    const float lengths[] = {def->spacing, def->length, def->diameter, def->cover};
    for (size_t i = 0; i < BR_COUNT_OF(lengths); i++)
        if (lengths[i] != BRUNT_AUTO && !(lengths[i] > 0 && isfinite(lengths[i])))
            return br_error(error, bad,
                            "Embedded geometry cannot have a length of %g. Give metres above 0, or BRUNT_AUTO.",
                            lengths[i]);
    if ((def->exemplar_count && !def->exemplars) || (def->instance_count && !def->instances))
        return br_error(error, bad, "exemplars or instances is NULL, but its count is not 0.");
    if (def->material != BRUNT_NONE && def->material > BRUNT_MAX_MATERIALS)
        return br_error(error, bad, "material is %u. Give 0 to %u, or BRUNT_NONE.", def->material, BRUNT_MAX_MATERIALS);
    return ((unsigned)def->kind <= BRUNT_EMBED_MESH && br_is_finite(br_widen(def->axis))) ||
           br_error(error, bad, "kind must be a brunt_embed_kind value, and axis finite numbers.");
}

brunt_fractured *brunt_embed(const brunt_fractured *model, const brunt_embed_def *def, brunt_error *error) {
    brunt_embed_def own = brunt_embed_def_default();
    if (!br_read_def(&own, def, "brunt_embed_def", error) || !br_check_model(model, error) || !check_def(&own, error))
        return NULL;
    return br_make_fractured(model, &own.allocator, &own.tasks, embed, &own, error);
}
