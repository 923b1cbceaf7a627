// Charts each piece, packs the charts of all, and gives every mesh the new UV set.
#include "fracture/texels.h"

#include "base/map.h"
#include "fracture/shapes.h"
#include "geometry/charts.h"

#include <string.h>

enum { LEAST_RESOLUTION = 16 };
// With no resolution given, an atlas has 1,024 texels a side, and twice as many from each of these counts of charts.
enum { AUTO_RESOLUTION = 1024, MANY_CHARTS = 200, VERY_MANY_CHARTS = 20000 };

typedef struct piece_charts {
    br_charts charts;
    uint32_t *chart_of; // For each triangle
    uint32_t first;     // Among the charts of all.
} piece_charts;

typedef struct mapping {
    br_fractured *model;
    const brunt_atlas_def *def;
    piece_charts *pieces;
    br_charts all;
    br_layout layout;   // With the atlas.
    brunt_mesh *meshes; // The pieces', then the exemplars'.
} mapping;

static void chart_piece(void *context, uint32_t index, br_worker *worker) {
    const mapping *m = context;
    const brunt_piece *piece = &m->model->pieces[index];
    uint32_t count = piece->mesh.triangle_count, *kinds = BR_NEW(&worker->arena, uint32_t, count);
    for (uint32_t t = 0; t < count; t++)
        kinds[t] = piece->is_cut[t] || m->def->outside ? piece->is_cut[t] : BRUNT_NONE;
    piece_charts *out = &m->pieces[index];
    out->chart_of = BR_NEW(&worker->arena, uint32_t, count);
    out->charts = br_make_charts(&worker->arena, &piece->mesh, kinds, br_model_grain(&m->model->shown), out->chart_of);
    br_free(&worker->arena, kinds);
}

static void copy_attribute(float *out, brunt_stream stream, uint32_t width, uint32_t vertex) {
    if (stream.data)
        memcpy(out, brunt_stream_at(stream, width, vertex), width * sizeof *out);
}

static void write_vertex(const mapping *m, const brunt_mesh *mesh, uint32_t vertex, uint32_t chart, float *out) {
    const brunt_atlas *atlas = &m->model->shown.atlas;
    float *row = out + 3, *uv = row + BR_ROW_UV + 2 * atlas->uv_set;
    copy_attribute(out, mesh->positions, 3, vertex);
    copy_attribute(row, mesh->normals, 3, vertex);
    for (uint32_t set = 0; set < m->layout.uv_sets; set++)
        copy_attribute(row + BR_ROW_UV + 2 * set, mesh->uvs[set], 2, vertex);
    copy_attribute(row + m->layout.tangent, mesh->tangents, 4, vertex);
    copy_attribute(row + m->layout.color, mesh->colors, 4, vertex);
    uv[0] = uv[1] = 0;
    for (int k = 0; k < 2 && chart != BRUNT_NONE; k++) {
        const br_chart *c = &m->all.at[chart];
        double texels = c->size[k] / atlas->texel,
               along = (br_dot(br_load(out), k ? c->v : c->u) - c->low[k]) / atlas->texel;
        uv[k] = (float)((c->place[k] + atlas->padding + (floor(texels) + 1 - texels) / 2 + along) / atlas->width);
    }
}

static void remake_mesh(void *context, uint32_t index, br_worker *worker) {
    const mapping *m = context;
    uint32_t pieces = m->model->shown.piece_count, width = 3 + m->layout.width;
    const brunt_mesh *mesh = index < pieces ? &m->model->pieces[index].mesh : &m->model->exemplars[index - pieces];
    uint32_t count = mesh->triangle_count,
             *indices = br_clone(&worker->arena, mesh->indices, 4 * (size_t)count, sizeof *indices);
    br_arena *scratch = br_arena_open(&worker->arena);
    br_map known = br_map_make(scratch, mesh->vertex_count);
    BR_ARRAY(float) values = {0};
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t own = index < pieces ? m->pieces[index].chart_of[i / 3] : BRUNT_NONE, made = (uint32_t)known.count;
        indices[i] = br_map_claim(&known, br_key(mesh->indices[i], own), made);
        if (indices[i] < made)
            continue;
        BR_RESERVE(scratch, values, width);
        write_vertex(m, mesh, mesh->indices[i], own == BRUNT_NONE ? own : m->pieces[index].first + own,
                     values.at + values.count);
        values.count += width;
    }
    m->meshes[index] = br_interleaved_mesh(&m->layout, br_clone(&worker->arena, values.at, values.count, sizeof(float)),
                                           (uint32_t)known.count, indices, count);
    br_arena_close(scratch);
}

static void pack(br_arena *arena, mapping *m) {
    for (piece_charts *p = m->pieces; p < m->pieces + m->model->shown.piece_count; p++) {
        p->first = m->all.count;
        for (uint32_t i = 0; i < p->charts.count; i++)
            BR_PUSH(arena, m->all, p->charts.at[i]);
    }
    uint32_t side = m->def->resolution ? m->def->resolution
                                       : (uint32_t)AUTO_RESOLUTION
                                             << ((m->all.count >= MANY_CHARTS) + (m->all.count >= VERY_MANY_CHARTS));
    brunt_atlas *atlas = &m->model->shown.atlas;
    atlas->width = atlas->height = side;
    atlas->padding = m->def->padding;
    atlas->has_outside = m->def->outside;
    double texel = br_pack_charts(arena, m->all, side, atlas->padding);
    if (texel == 0)
        br_fail(arena, BRUNT_ERROR_LIMIT,
                "An atlas of %u texels a side has no room for %u charts. Make it larger, or cut fewer pieces.", side,
                m->all.count);
    atlas->texel = (float)texel;
}

static void make_atlas(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    uint32_t pieces = model->shown.piece_count, meshes = pieces + model->shown.exemplar_count,
             set = model->shown.atlas.uv_set;
    br_layout old = br_layout_of(&model->pieces[0].mesh);
    if (set == BRUNT_NONE && old.uv_sets == BRUNT_MAX_UV_SETS)
        br_fail(keep, BRUNT_ERROR_LIMIT, "The model uses all %d UV sets, which leaves none for an atlas. Remove one.",
                BRUNT_MAX_UV_SETS);
    br_free(keep, (void *)model->shown.atlas.masks);
    model->shown.atlas = (brunt_atlas){.uv_set = set == BRUNT_NONE ? old.uv_sets : set};
    mapping m = {model, context, BR_NEW(&job->arena, piece_charts, pieces),
                 .layout = br_make_layout(old.uv_sets + (set == BRUNT_NONE), old.tangent, old.color),
                 .meshes = BR_NEW(&job->arena, brunt_mesh, meshes)};
    br_parallel(job, pieces, chart_piece, &m);
    br_job_collect(job, &job->arena);
    pack(&job->arena, &m);
    br_parallel(job, meshes, remake_mesh, &m);
    br_job_collect(job, keep);
    for (uint32_t i = 0; i < meshes; i++) {
        brunt_mesh *mesh = i < pieces ? &model->pieces[i].mesh : &model->exemplars[i - pieces];
        br_free(keep, (void *)mesh->positions.data);
        br_free(keep, (void *)mesh->indices);
        *mesh = m.meshes[i];
    }
    if (m.def->masks)
        br_bake_masks(job, keep, model, m.def);
}

static bool check_def(const brunt_atlas_def *def, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    if (def->resolution && (def->resolution < LEAST_RESOLUTION || def->resolution > BRUNT_MAX_ATLAS_SIZE))
        return br_error(error, bad, "An atlas cannot be %u texels wide. Give %d to %u, or 0.", def->resolution,
                        LEAST_RESOLUTION, BRUNT_MAX_ATLAS_SIZE);
    if (def->padding < 1 || def->padding > BR_MOST_PADDING)
        return br_error(error, bad, "A padding of %u cannot be used. Give 1 to %d texels.", def->padding,
                        BR_MOST_PADDING);
    const float ranges[] = {def->depth_range, def->edge_range};
    for (size_t i = 0; i < BR_COUNT_OF(ranges); i++)
        if (ranges[i] != BRUNT_AUTO && !(ranges[i] > 0 && isfinite(ranges[i])))
            return br_error(error, bad, "A mask cannot span %g m. Give metres above 0, or BRUNT_AUTO.", ranges[i]);
    return (br_is_finite(br_widen(def->layer_up)) && (def->layer_materials || !def->layer_material_count)) ||
           br_error(error, bad, "layer_up must be finite, and layer_materials may be NULL only if its count is 0.");
}

brunt_fractured *brunt_make_atlas(const brunt_fractured *model, const brunt_atlas_def *def, brunt_error *error) {
    brunt_atlas_def own = brunt_atlas_def_default();
    if (!br_read_def(&own, def, "brunt_atlas_def", error) || !br_check_model(model, error) || !check_def(&own, error))
        return NULL;
    return br_make_fractured(model, &own.allocator, &own.tasks, make_atlas, &own, error);
}
