#include "geometry/load.h"

#include "base/map.h"
#include "base/random.h"
#include "geometry/bvh.h"

#include <string.h>

// Generated UVs repeat at least this often across the model, and less than twice as often.
static const double TILES_ACROSS = 2;
// Volumes and inertias, which are third and fifth powers, must fit in floats.
static const double LARGEST_COORDINATE = 1e7, SMALLEST_EXTENT = 1e-6;

static void check_stream(br_arena *arena, brunt_stream stream, uint32_t width, const char *name) {
    if (stream.data && stream.stride && (stream.stride % sizeof(float) || stream.stride < width * sizeof(float)))
        br_fail(arena, BRUNT_ERROR_ARGUMENT,
                "The mesh's %s have a stride of %u bytes. Use 0, or a multiple of 4 from %u.", name, stream.stride,
                width * 4);
}

void br_check_mesh(br_arena *arena, const brunt_mesh *mesh) {
    if (!mesh || !mesh->positions.data || !mesh->triangle_count)
        br_fail(arena, BRUNT_ERROR_MESH, "The mesh has no triangles. Give it positions and a triangle_count.");
    if (mesh->triangle_count > BRUNT_MAX_TRIANGLES)
        br_fail(arena, BRUNT_ERROR_LIMIT, "The mesh has %u triangles. Reduce it to %u or fewer.", mesh->triangle_count,
                BRUNT_MAX_TRIANGLES);
    check_stream(arena, mesh->positions, 3, "positions");
    check_stream(arena, mesh->normals, 3, "normals");
    check_stream(arena, mesh->tangents, 4, "tangents");
    check_stream(arena, mesh->colors, 4, "colors");
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        check_stream(arena, mesh->uvs[set], 2, "UVs");
}

// A NaN in an attribute becomes 0: it spoils a look, where a NaN in a position would spoil the shape.
static void copy_attribute(float *out, brunt_stream stream, uint32_t width, uint32_t vertex) {
    const float *in = stream.data ? brunt_stream_at(stream, width, vertex) : NULL;
    for (uint32_t i = 0; i < width; i++)
        out[i] = in && isfinite(in[i]) ? in[i] : 0;
}

// Leaves a direction that is already of unit length with its own bits.
static void normalise(float *direction) {
    br_vec v = br_load(direction);
    if (br_dot(v, v) > 0 && fabs(br_dot(v, v) - 1) > 1e-4)
        br_store(direction, br_unit(v));
}

static void read_row(const br_surface *s, const brunt_mesh *mesh, uint32_t vertex, float *row) {
    copy_attribute(row, mesh->normals, 3, vertex);
    normalise(row);
    for (uint32_t set = 0; set < s->layout.uv_sets; set++)
        copy_attribute(row + BR_ROW_UV + 2 * set, mesh->uvs[set], 2, vertex);
    if (s->layout.color)
        copy_attribute(row + s->layout.color, mesh->colors, 4, vertex);
    if (s->layout.tangent) {
        float *tangent = row + s->layout.tangent;
        copy_attribute(tangent, mesh->tangents, 4, vertex);
        normalise(tangent);
        if (br_length(br_load(tangent)) == 0)
            tangent[0] = 1;
        tangent[3] = tangent[3] < 0 ? -1.0f : 1.0f;
    }
}

static uint32_t vertex_at(const brunt_mesh *mesh, uint32_t triangle, uint32_t k) {
    return mesh->indices ? mesh->indices[3 * triangle + k] : 3 * triangle + k;
}

br_vec br_checked_corner(br_arena *arena, const brunt_mesh *mesh, uint32_t triangle, uint32_t k, uint32_t *index) {
    uint32_t vertex = *index = vertex_at(mesh, triangle, k);
    if (vertex >= mesh->vertex_count)
        br_fail(arena, BRUNT_ERROR_MESH, "Triangle %u uses vertex %u of %u. Check the indices and counts.", triangle,
                vertex, mesh->vertex_count);
    br_vec p = br_load(brunt_stream_at(mesh->positions, 3, vertex));
    if (fabs(p.x) <= LARGEST_COORDINATE && fabs(p.y) <= LARGEST_COORDINATE && fabs(p.z) <= LARGEST_COORDINATE)
        return p;
    if (!br_is_finite(p))
        br_fail(arena, BRUNT_ERROR_MESH, "Vertex %u has a position that is not a finite number. Fix or remove it.",
                vertex);
    br_fail(arena, BRUNT_ERROR_LIMIT, "Vertex %u is over %g m from the origin. Scale the model down.", vertex,
            LARGEST_COORDINATE);
}

// Scans list their triangles in any order. Along a Morton curve, neighbours in space are neighbours in memory, which
// makes every later step several times faster.
static const uint64_t *check_and_order_triangles(br_surface *s, br_arena *scratch, const brunt_mesh *mesh) {
    brunt_box *boxes = BR_NEW(scratch, brunt_box, mesh->triangle_count);
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t material = mesh->materials ? mesh->materials[i] : 0;
        if (material >= BRUNT_MAX_MATERIALS)
            br_fail(s->arena, BRUNT_ERROR_MESH, "Triangle %u has material %u. Number materials from 0 to %u.", i,
                    material, BRUNT_MAX_MATERIALS - 1);
        if (material >= s->interior)
            s->interior = (uint16_t)(material + 1);
        br_bounds bounds = br_bounds_empty();
        for (uint32_t k = 0; k < 3; k++)
            bounds = br_bounds_add(bounds, br_checked_corner(s->arena, mesh, i, k, &(uint32_t){0}));
        boxes[i] = br_box_of(bounds);
        all = br_bounds_join(all, bounds);
    }
    s->bounds = all;
    const uint64_t *order = br_morton_order(scratch, boxes, mesh->triangle_count);
    br_free(scratch, boxes);
    return order;
}

typedef struct loaded_vertex {
    uint32_t point, row;
} loaded_vertex;

// The key is a hash of the position. On the rare clash, the next key is tried.
static uint32_t point_at(br_surface *s, br_map *points, const float *position) {
    float unsigned_zeros[3] = {position[0] + 0.0f, position[1] + 0.0f, position[2] + 0.0f};
    uint32_t bits[3];
    memcpy(bits, unsigned_zeros, sizeof bits);
    for (uint64_t key = br_mix(br_key(bits[0], bits[1])) + bits[2];; key++) {
        uint32_t point = br_map_claim(points, key, s->points.count);
        if (point == s->points.count)
            return br_add_point(s, br_load(position));
        if (br_distance_squared(s->points.at[point], br_load(position)) == 0)
            return point;
    }
}

// Many formats repeat a vertex for each triangle that uses it, so a point's latest row is worth comparing with.
static loaded_vertex load_vertex(br_surface *s, const brunt_mesh *mesh, uint32_t vertex, br_map *points,
                                 br_indices *latest_rows) {
    uint32_t point = point_at(s, points, brunt_stream_at(mesh->positions, 3, vertex));
    float row[BR_WIDEST_ROW];
    read_row(s, mesh, vertex, row);
    if (point == latest_rows->count)
        BR_PUSH(points->arena, *latest_rows, br_add_row(s, row));
    else if (memcmp(row, br_row(s, latest_rows->at[point]), s->layout.width * sizeof *row) != 0)
        latest_rows->at[point] = br_add_row(s, row);
    return (loaded_vertex){point, latest_rows->at[point]};
}

// Points and rows are made as triangles first use them, so that unused vertices count for nothing.
static void load_triangles(br_surface *s, br_arena *scratch, const brunt_mesh *mesh) {
    const uint64_t *order = check_and_order_triangles(s, scratch, mesh);
    br_map points = br_map_make(scratch, mesh->triangle_count / 2);
    br_indices latest_rows = {BR_NEW(scratch, uint32_t, mesh->triangle_count), 0, mesh->triangle_count};
    loaded_vertex *loaded = br_alloc_filled(scratch, mesh->vertex_count, sizeof *loaded, 0xff);
    // With room for the cut to add to, which saves a copy.
    BR_RESERVE(s->arena, s->triangles, 2 * (size_t)mesh->triangle_count);
    BR_RESERVE(s->arena, s->points, mesh->triangle_count);
    BR_RESERVE(s->arena, s->values, 2 * (size_t)mesh->triangle_count * s->layout.width);
    // A loop of its own lets the processor wait for many scattered reads at once.
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t from = (uint32_t)order[i];
        s->triangles.at[i] =
            (br_triangle){.rows = {vertex_at(mesh, from, 0), vertex_at(mesh, from, 1), vertex_at(mesh, from, 2)},
                          .reverse = from,
                          .material = (uint16_t)(mesh->materials ? mesh->materials[from] : 0)};
    }
    s->triangles.count = mesh->triangle_count;
    for (br_triangle *t = s->triangles.at; t < s->triangles.at + s->triangles.count; t++) {
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = t->rows[k];
            if (loaded[vertex].row == BRUNT_NONE)
                loaded[vertex] = load_vertex(s, mesh, vertex, &points, &latest_rows);
            t->points[k] = loaded[vertex].point;
            t->rows[k] = loaded[vertex].row;
        }
    }
}

void br_mark_sheer(br_surface *s, br_arena *scratch, const brunt_repair_def *def) {
    if (!def->sheer_material_count)
        return;
    bool *sheer = BR_ZEROED(scratch, bool, BRUNT_MAX_MATERIALS);
    for (uint32_t i = 0; i < def->sheer_material_count; i++)
        if (def->sheer_materials[i] < BRUNT_MAX_MATERIALS)
            sheer[def->sheer_materials[i]] = true;
    for (uint32_t i = 0; i < s->triangles.count; i++)
        if (sheer[s->triangles.at[i].material])
            s->triangles.at[i].flags |= BR_SHEER;
}

static void set_scales(br_surface *s, const br_load_options *options) {
    double extent = br_largest(br_bounds_size(s->bounds));
    if (!s->triangles.count || extent < SMALLEST_EXTENT)
        br_fail(s->arena, BRUNT_ERROR_MESH,
                "Every triangle has collapsed to a line or a point. Check the model's scale.");
    s->grain = br_grain_of(s->bounds);
    s->tile = options->tile > 0 ? options->tile : br_power_of_two_below(extent) / TILES_ACROSS;
    if (options->interior_material != BRUNT_NONE)
        s->interior = (uint16_t)options->interior_material;
}

br_surface br_load_surface(br_arena *arena, const brunt_mesh *mesh, const br_load_options *options,
                           brunt_mesh_report *report) {
    br_check_mesh(arena, mesh);
    br_surface s = {.arena = arena, .layout = br_layout_of(mesh), .bounds = br_bounds_empty()};
    br_arena *scratch = br_arena_open(arena);
    load_triangles(&s, scratch, mesh);
    report->repairs[BRUNT_REPAIR_DEGENERATE_TRIANGLES] = br_drop_triangles(&s);
    report->bounds = br_box_of(s.bounds);
    set_scales(&s, options);
    br_mark_sheer(&s, scratch, &options->repair);
    br_arena_close(scratch);
    br_complete_rows(&s, !mesh->uvs[0].data, report);
    return s;
}
