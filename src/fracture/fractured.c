#include "fracture/fractured.h"

#include "base/sort.h"

#include <string.h>

typedef struct step_call {
    const br_fractured *source;
    br_step_fn *step;
    void *context;
    br_fractured *result;
} step_call;

brunt_mesh br_interleaved_mesh(const br_layout *layout, const float *vertices, uint32_t vertex_count,
                               const uint32_t *indices, uint32_t triangle_count) {
    const float *row = vertices + 3;
    uint32_t stride = (3 + layout->width) * sizeof(float);
    brunt_mesh mesh = {vertex_count,  triangle_count,     {vertices, stride},
                       {row, stride}, .indices = indices, .materials = indices + 3 * (size_t)triangle_count};
    for (uint32_t set = 0; set < layout->uv_sets; set++)
        mesh.uvs[set] = (brunt_stream){row + BR_ROW_UV + 2 * set, stride};
    if (layout->tangent)
        mesh.tangents = (brunt_stream){row + layout->tangent, stride};
    if (layout->color)
        mesh.colors = (brunt_stream){row + layout->color, stride};
    return mesh;
}

static brunt_stream moved_stream(brunt_stream stream, const float *from, const float *to) {
    return (brunt_stream){stream.data ? to + (stream.data - from) : NULL, stream.stride};
}

brunt_mesh br_copy_interleaved(br_arena *arena, const brunt_mesh *mesh) {
    const float *from = mesh->positions.data, *to = br_clone(arena, from, mesh->vertex_count, mesh->positions.stride);
    brunt_mesh copy = *mesh;
    copy.positions.data = to;
    copy.normals = moved_stream(mesh->normals, from, to);
    copy.tangents = moved_stream(mesh->tangents, from, to);
    copy.colors = moved_stream(mesh->colors, from, to);
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        copy.uvs[set] = moved_stream(mesh->uvs[set], from, to);
    size_t count = mesh->triangle_count;
    uint32_t *indices = BR_NEW(arena, uint32_t, 4 * count);
    copy.indices = memcpy(indices, mesh->indices, 3 * count * sizeof *indices);
    copy.materials = memcpy(indices + 3 * count, mesh->materials, count * sizeof *indices);
    return copy;
}

brunt_piece br_copy_piece(br_arena *arena, const brunt_piece *piece) {
    brunt_piece copy = *piece;
    copy.mesh = br_copy_interleaved(arena, &piece->mesh);
    copy.is_cut = br_clone(arena, piece->is_cut, piece->mesh.triangle_count, sizeof(bool));
    brunt_hull *hulls = piece->hull_count ? br_clone(arena, piece->hulls, piece->hull_count, sizeof *hulls) : NULL;
    for (uint32_t i = 0; i < piece->hull_count; i++) {
        hulls[i].points = br_clone(arena, hulls[i].points, hulls[i].point_count, sizeof(brunt_vec3));
        hulls[i].triangles = br_clone(arena, hulls[i].triangles, hulls[i].triangle_count, 3);
    }
    copy.hulls = hulls;
    copy.bonds = NULL;
    copy.bond_count = 0;
    return copy;
}

void br_list_bonds(br_arena *keep, br_fractured *model) {
    uint32_t sides = 2 * model->shown.bond_count, *owners = BR_NEW(keep, uint32_t, sides);
    for (uint32_t i = 0; i < sides; i++)
        owners[i] = model->bonds[i / 2].pieces[i % 2];
    br_groups lists = br_group(keep, owners, sides, model->shown.piece_count);
    for (uint32_t i = 0; i < sides; i++)
        lists.items[i] /= 2;
    for (uint32_t i = 0; i < model->shown.piece_count; i++) {
        model->pieces[i].bonds = br_group_items(lists, i);
        model->pieces[i].bond_count = br_group_size(lists, i);
    }
    br_free(keep, lists.first);
    br_free(keep, owners);
}

static void copy_model(br_arena *keep, br_fractured *model, const br_fractured *source) {
    brunt_fractured *shown = &model->shown;
    *shown = source->shown;
    shown->sites = br_clone(keep, shown->sites, shown->site_count, sizeof(brunt_vec3));
    if (shown->atlas.masks)
        shown->atlas.masks = br_clone(keep, shown->atlas.masks, (size_t)shown->atlas.width * shown->atlas.height, 4);
    model->pieces = BR_NEW(keep, brunt_piece, shown->piece_count);
    for (uint32_t i = 0; i < shown->piece_count; i++)
        model->pieces[i] = br_copy_piece(keep, &source->pieces[i]);
    model->bonds = br_clone(keep, source->bonds, shown->bond_count, sizeof(brunt_bond));
    br_list_bonds(keep, model);
    model->clusters = br_clone(keep, source->clusters, shown->cluster_count, sizeof(brunt_cluster));
    for (brunt_cluster *c = model->clusters; c < model->clusters + shown->cluster_count; c++)
        c->pieces = br_clone(keep, c->pieces, c->piece_count, sizeof *c->pieces);
    model->exemplars = BR_NEW(keep, brunt_mesh, shown->exemplar_count);
    for (uint32_t i = 0; i < shown->exemplar_count; i++)
        model->exemplars[i] = br_copy_interleaved(keep, &source->exemplars[i]);
    model->embedded = br_clone(keep, source->embedded, shown->embedded_count, sizeof(brunt_embedded));
    const char **names = BR_NEW(keep, const char *, shown->material_name_count);
    for (uint32_t i = 0; i < shown->material_name_count; i++)
        names[i] = br_clone(keep, shown->material_names[i], strlen(shown->material_names[i]) + 1, 1);
    shown->material_names = names;
}

static void run_step(br_job *job, void *context) {
    step_call *call = context;
    br_arena *keep = br_arena_open(&job->arena);
    br_fractured *model = BR_NEW(keep, br_fractured, 1);
    *model = (br_fractured){.shown = {.level_count = 1, .atlas = {.uv_set = BRUNT_NONE}}};
    if (call->source)
        copy_model(keep, model, call->source);
    call->step(job, keep, model, call->context);
    model->arena = br_arena_make(&job->arena.allocator);
    br_arena_adopt(&model->arena, keep);
    call->result = model;
}

brunt_fractured *br_make_fractured(const brunt_fractured *source, const brunt_allocator *allocator,
                                   const brunt_tasks *tasks, br_step_fn *step, void *context, brunt_error *error) {
    step_call call = {br_inside(source), step, context};
    return br_run_job(allocator, tasks, run_step, &call, error) ? &call.result->shown : NULL;
}

void brunt_fractured_destroy(brunt_fractured *model) {
    if (!model)
        return;
    // A copy, since the arena holds the struct that it is in.
    br_close_owner(&br_inside(model)->arena);
}

const brunt_piece *brunt_fractured_piece(const brunt_fractured *model, uint32_t index) {
    return model && index < model->piece_count ? &br_inside(model)->pieces[index] : NULL;
}

const brunt_bond *brunt_fractured_bond(const brunt_fractured *model, uint32_t index) {
    return model && index < model->bond_count ? &br_inside(model)->bonds[index] : NULL;
}

const brunt_cluster *brunt_fractured_cluster(const brunt_fractured *model, uint32_t index) {
    return model && index < model->cluster_count ? &br_inside(model)->clusters[index] : NULL;
}

const brunt_mesh *brunt_fractured_exemplar(const brunt_fractured *model, uint32_t index) {
    return model && index < model->exemplar_count ? &br_inside(model)->exemplars[index] : NULL;
}

const brunt_embedded *brunt_fractured_embedded(const brunt_fractured *model, uint32_t index) {
    return model && index < model->embedded_count ? &br_inside(model)->embedded[index] : NULL;
}
