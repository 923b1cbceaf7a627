#include "fracture/shapes.h"

#include "base/map.h"
#include "fracture/patterns/pattern.h"
#include "geometry/rays.h"
#include "geometry/weld.h"

#include <string.h>

// The share of a piece's volume that may face away from its hub.
static const double NEARLY_A_STAR = 0.02;

static void add_faces(br_solid *solid, const brunt_piece *piece, uint32_t index, br_faces faces) {
    br_surface *s = &solid->surface;
    uint32_t first = s->points.count;
    for (uint32_t v = 0; v < piece->mesh.vertex_count; v++)
        br_add_point(s, br_mesh_point(&piece->mesh, v));
    for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
        const uint32_t *v = piece->mesh.indices + 3 * (size_t)t;
        if (faces & (piece->is_cut[t] ? BR_CUT_FACES : BR_OUTER_FACES))
            BR_PUSH(s->arena, s->triangles,
                    (br_triangle){{first + v[0], first + v[1], first + v[2]},
                                  .reverse = index,
                                  .flags = piece->is_cut[t] ? BR_CUT_FACE : 0});
    }
}

static float area_of(const br_surface *s) {
    double area = 0;
    for (uint32_t t = 0; t < s->triangles.count; t++)
        area += br_triangle_area(s, &s->triangles.at[t]);
    return (float)area;
}

br_solid br_gather_pieces(br_arena *arena, const br_fractured *model, const uint32_t *pieces, uint32_t count,
                          br_faces faces) {
    br_solid solid = {
        {arena, .bounds = br_bounds_of(model->shown.report.bounds), .grain = br_model_grain(&model->shown)}};
    double volume = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = pieces ? pieces[i] : i;
        add_faces(&solid, &model->pieces[index], index, faces);
        volume += model->pieces[index].volume;
    }
    solid.report.volume = (float)volume;
    // Faces between the pieces are no part of their outside.
    solid.report.area = (float)br_min(area_of(&solid.surface), model->shown.report.area);
    solid.bvh = br_triangle_bvh(arena, &solid.surface);
    return solid;
}

// The nearest way out, and the nearest way in. Where pieces touch, the two are as near as each other.
typedef struct doors {
    br_hit out, in;
    double grain;
} doors;

static double note_door(void *context, br_hit hit, double reach) {
    doors *d = context;
    br_hit *nearest = hit.crossing > 0 ? &d->out : &d->in;
    *nearest = hit.distance < nearest->distance ? hit : *nearest;
    return br_min(reach, hit.distance + d->grain);
}

uint32_t br_piece_at(const br_solid *pieces, br_vec point) {
    const br_surface *s = &pieces->surface;
    doors d = {{BRUNT_NONE, INFINITY}, {BRUNT_NONE, INFINITY}, 16 * s->grain};
    br_trace(s, &pieces->bvh, point, BR_OFF_EVERY_AXIS, note_door, &d);
    return d.out.triangle != BRUNT_NONE && d.out.distance <= d.in.distance + d.grain
               ? s->triangles.at[d.out.triangle].reverse
               : BRUNT_NONE;
}

double br_piece_width(const br_fractured *model) {
    const brunt_mesh_report *report = &model->shown.report;
    double volume = 0, count = 0, longest = br_largest(br_bounds_size(br_bounds_of(report->bounds)));
    for (const brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++) {
        volume += piece->anchored ? 0 : piece->volume;
        count += !piece->anchored;
    }
    double cells = count > 0 ? count * report->volume / volume : model->shown.piece_count;
    return br_min(br_cell_width(report->volume, report->area, longest, cells), longest / 4);
}

// A piece that came from a file may be anything. In a closed one, the hashes of the edges cancel.
static bool is_closed(const br_surface *s) {
    uint64_t sum = 0;
    for (const br_triangle *t = s->triangles.at; t < s->triangles.at + s->triangles.count; t++) {
        uint64_t a = br_mix(t->points[0] + 1ull), b = br_mix(t->points[1] + 1ull), c = br_mix(t->points[2] + 1ull);
        sum += a * (b >> 32) - b * (a >> 32) + b * (c >> 32) - c * (b >> 32) + c * (a >> 32) - a * (c >> 32);
    }
    return sum == 0;
}

// A piece's vertices are rows already, behind their positions.
static void copy_mesh(br_surface *s, const brunt_piece *piece) {
    const brunt_mesh *mesh = &piece->mesh;
    uint32_t width = s->layout.width;
    br_welder welder = {0};
    // With room for the cut to add to, which saves a copy.
    BR_RESERVE(s->arena, s->points, 3 * (size_t)mesh->vertex_count);
    BR_RESERVE(s->arena, s->triangles, 4 * (size_t)mesh->triangle_count);
    BR_RESERVE(s->arena, s->values, 4 * (size_t)mesh->vertex_count * width);
    br_weld(s->arena, &welder, mesh, &s->points);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        memcpy(br_row(s, v), brunt_stream_at(mesh->normals, 3, v), width * sizeof(float));
    s->row_count = mesh->vertex_count;
    s->values.count = s->row_count * width;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *v = mesh->indices + 3 * (size_t)t, *points = welder.numbers.at;
        s->triangles.at[t] = (br_triangle){{points[v[0]], points[v[1]], points[v[2]]},
                                           {v[0], v[1], v[2]},
                                           0,
                                           (uint16_t)mesh->materials[t],
                                           piece->is_cut[t] ? BR_CUT_FACE : 0};
    }
    s->triangles.count = mesh->triangle_count;
    br_drop_triangles(s);
}

static void measure(br_solid *solid, const brunt_piece *piece) {
    const br_surface *s = &solid->surface;
    double area = 0, hidden = 0;
    solid->hub = br_widen(piece->center);
    for (const br_triangle *t = s->triangles.at; t < s->triangles.at + s->triangles.count; t++) {
        br_vec vector = br_triangle_vector(s, t);
        area += br_length(vector) / 2;
        hidden += br_max(0, br_dot(br_sub(solid->hub, br_corner(s, t, 0)), vector)) / 6;
    }
    solid->is_star = hidden <= NEARLY_A_STAR * piece->volume;
    solid->report.volume = piece->volume;
    solid->report.area = (float)area;
}

br_solid br_reload_piece(br_arena *arena, const brunt_fractured *model, const brunt_piece *piece,
                         const brunt_repair_def *repair) {
    br_solid solid = {{arena, .layout = br_layout_of(&piece->mesh), .bounds = br_bounds_of(model->report.bounds),
                       .grain = br_model_grain(model), .tile = model->interior_tile,
                       .interior = (uint16_t)model->interior_material},
                      .is_piece = true};
    copy_mesh(&solid.surface, piece);
    measure(&solid, piece);
    if (!(solid.report.area > 0) || !is_closed(&solid.surface))
        br_fail(arena, BRUNT_ERROR_MESH,
                "A piece is not closed, so it cannot be cut. Fracture the source model again.");
    br_mark_sheer(&solid.surface, arena, repair);
    return solid;
}
