#include "measure.h"

#include "support/test.h"

#include <stdlib.h>

static uint32_t vertex_of(const brunt_mesh *mesh, uint32_t triangle, uint32_t k) {
    return mesh->indices ? mesh->indices[3 * triangle + k] : 3 * triangle + k;
}

br_vec corner_of(const brunt_mesh *mesh, uint32_t triangle, uint32_t k) {
    return br_load(brunt_stream_at(mesh->positions, 3, vertex_of(mesh, triangle, k)));
}

br_vec area_vector_of(const brunt_mesh *mesh, uint32_t t) {
    return br_scale(br_area_vector(corner_of(mesh, t, 0), corner_of(mesh, t, 1), corner_of(mesh, t, 2)), 0.5);
}

br_vec centroid_of(const brunt_mesh *mesh, uint32_t t) {
    return br_scale(br_add(br_add(corner_of(mesh, t, 0), corner_of(mesh, t, 1)), corner_of(mesh, t, 2)), 1.0 / 3);
}

typedef struct edge {
    float ends[6];
} edge;

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(edge));
}

bool is_closed(const brunt_mesh *mesh) {
    size_t count = 3 * (size_t)mesh->triangle_count;
    edge *edges = calloc(2 * count + 1, sizeof *edges), *opposites = edges + count;
    assert_non_null(edges);
    for (uint32_t i = 0; i < count; i++) {
        br_vec from = br_add(corner_of(mesh, i / 3, i % 3), br_splat(0)),
               to = br_add(corner_of(mesh, i / 3, (i + 1) % 3), br_splat(0));
        br_store(edges[i].ends, from);
        br_store(edges[i].ends + 3, to);
        br_store(opposites[i].ends, to);
        br_store(opposites[i].ends + 3, from);
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    qsort(opposites, count, sizeof *edges, compare_edges);
    bool closed = true;
    for (size_t i = 0; i < count; i++)
        closed &= compare_edges(&edges[i], &opposites[i]) == 0;
    free(edges);
    return closed;
}

double volume_of(const brunt_mesh *mesh) {
    double volume = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        volume += br_dot(br_sub(corner_of(mesh, t, 0), corner_of(mesh, 0, 0)), area_vector_of(mesh, t)) / 3;
    return volume;
}

double winding_number(const brunt_mesh *mesh, br_vec point) {
    double angle = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        br_vec a = br_unit(br_sub(corner_of(mesh, t, 0), point)), b = br_unit(br_sub(corner_of(mesh, t, 1), point));
        br_vec c = br_unit(br_sub(corner_of(mesh, t, 2), point));
        angle += 2 * atan2(br_dot(a, br_cross(b, c)), 1 + br_dot(a, b) + br_dot(b, c) + br_dot(c, a));
    }
    return angle / (4 * BR_PI);
}

double total_volume(const brunt_fractured *model) {
    double volume = 0;
    for (uint32_t i = 0; i < model->piece_count; i++)
        volume += volume_of(&brunt_fractured_piece(model, i)->mesh);
    return volume;
}

double area_of_material(const brunt_fractured *model, uint32_t material) {
    double area = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_mesh *mesh = &brunt_fractured_piece(model, i)->mesh;
        for (uint32_t t = 0; t < mesh->triangle_count; t++)
            area += mesh->materials[t] == material ? br_length(area_vector_of(mesh, t)) : 0;
    }
    return area;
}

double backward_area(const brunt_fractured *model) {
    double area = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_mesh *mesh = &brunt_fractured_piece(model, i)->mesh;
        for (uint32_t t = 0; t < mesh->triangle_count; t++)
            area += br_max(
                0, -br_dot(area_vector_of(mesh, t), br_load(brunt_stream_at(mesh->normals, 3, vertex_of(mesh, t, 0)))));
    }
    return area;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

uint64_t hash_of(const brunt_fractured *model) {
    uint64_t hash = hash_bytes(0xcbf29ce484222325u, &model->report, sizeof model->report);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *p = brunt_fractured_piece(model, i);
        hash = hash_bytes(hash, p->mesh.positions.data, (size_t)p->mesh.vertex_count * p->mesh.positions.stride);
        hash = hash_bytes(hash, p->mesh.indices, 3 * sizeof(uint32_t) * p->mesh.triangle_count);
        hash = hash_bytes(hash, p->mesh.materials, sizeof(uint32_t) * p->mesh.triangle_count);
        hash = hash_bytes(hash, p->inertia, sizeof p->inertia);
        hash = hash_bytes(hash, p->hulls->points, sizeof(brunt_vec3) * p->hulls->point_count);
        hash = hash_bytes(hash, p->hulls->triangles, 3 * (size_t)p->hulls->triangle_count);
    }
    for (uint32_t i = 0; i < model->bond_count; i++)
        hash = hash_bytes(hash, brunt_fractured_bond(model, i), sizeof(brunt_bond));
    return hash;
}

brunt_fractured *break_mesh(const brunt_mesh *mesh, const brunt_fracture_def *def) {
    brunt_error error;
    brunt_fractured *model = brunt_fracture(mesh, def, &error);
    if (!model)
        fail_msg("%s", error.message);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        assert_true(is_closed(&brunt_fractured_piece(model, i)->mesh));
        assert_true(volume_of(&brunt_fractured_piece(model, i)->mesh) > 0);
    }
    // Rounding to floats moves each face by about a millionth of the model's reach.
    double reach = br_max(br_length(br_widen(model->report.bounds.min)), br_length(br_widen(model->report.bounds.max)));
    assert_near(total_volume(model), model->report.volume, 1e-6 * reach * model->report.area);
    assert_int_equal(model->report.repairs[BRUNT_REPAIR_OVERLAPS_LEFT], 0);
    return model;
}

brunt_fractured *break_into(const shape *s, uint32_t pieces) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    return break_mesh(&mesh, &def);
}

brunt_fractured *break_at(const shape *s, const brunt_vec3 *sites, uint32_t count) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.sites = sites;
    def.site_count = count;
    return break_mesh(&mesh, &def);
}
