// The mesh that the cutter works on. Topology runs through points; what a corner looks like is a row of attributes,
// indexed apart from its point, so that seams and hard edges survive every change of topology.
#ifndef BR_SURFACE_H
#define BR_SURFACE_H

#include "base/array.h"
#include "base/vec.h"
#include "brunt/mesh.h"

// A row starts with the normal, then the UV sets, then the tangent and the colour where the mesh has them.
enum { BR_ROW_UV = 3, BR_WIDEST_ROW = BR_ROW_UV + 2 * BRUNT_MAX_UV_SETS + 4 + 4 };

typedef struct br_layout {
    uint32_t uv_sets;
    uint32_t tangent, color; // Offsets in the row, or 0 for none.
    uint32_t width;
} br_layout;

static inline br_layout br_make_layout(uint32_t uv_sets, bool tangents, bool colors) {
    uint32_t plain = BR_ROW_UV + 2 * uv_sets;
    return (br_layout){uv_sets, tangents ? plain : 0, colors ? plain + 4 * tangents : 0,
                       plain + 4 * tangents + 4 * colors};
}

static inline br_layout br_layout_of(const brunt_mesh *mesh) {
    uint32_t uv_sets = 1;
    while (uv_sets < BRUNT_MAX_UV_SETS && mesh->uvs[uv_sets].data)
        uv_sets++;
    return br_make_layout(uv_sets, mesh->tangents.data, mesh->colors.data);
}

static inline br_vec br_mesh_point(const brunt_mesh *mesh, uint32_t vertex) {
    return br_load(brunt_stream_at(mesh->positions, 3, vertex));
}

// The mesh is indexed.
static inline void br_mesh_corners(const brunt_mesh *mesh, uint32_t triangle, br_vec corners[3]) {
    for (int k = 0; k < 3; k++)
        corners[k] = br_mesh_point(mesh, mesh->indices[3 * (size_t)triangle + k]);
}

// Whether a triangle is too thin to have a sure normal.
static inline bool br_is_sliver(const br_vec c[3], double grain) {
    br_vec vector = br_area_vector(c[0], c[1], c[2]);
    return br_dot(vector, vector) <=
           grain * grain * (br_distance_squared(c[0], c[1]) + br_distance_squared(c[0], c[2]));
}

enum {
    BR_ADDED = 1,     // Made by a repair, so it gives way to a source triangle in the same place.
    BR_SHEER = 2,     // Its material can be seen through.
    BR_TWO_SIDED = 4, // The source had both sides of it.
    BR_DROPPED = 8,   // Goes at the next br_drop_triangles.
    BR_CUT_FACE = 16  // Made by an earlier cut.
};

typedef struct br_triangle {
    uint32_t points[3];
    uint32_t rows[3];
    uint32_t reverse; // For BR_TWO_SIDED, the index of the other side's look. As loaded, its place in the mesh.
    uint16_t material;
    uint16_t flags;
} br_triangle;

typedef struct br_edge {
    uint32_t from, to;
} br_edge;

typedef BR_ARRAY(br_vec) br_points;
typedef BR_ARRAY(br_triangle) br_triangles;
typedef BR_ARRAY(br_edge) br_edges;

typedef struct br_surface {
    br_arena *arena;
    br_points points;
    br_triangles triangles;
    br_triangles reverses;
    br_layout layout;
    BR_ARRAY(float) values;
    uint32_t row_count;

    br_bounds bounds;  // Of the source.
    double grain;      // m. Rounding the source to floats blurs anything smaller; every other small length follows it.
    double tile;       // m per unit of generated UVs
    br_vec fibre;      // Generated UVs have U along this where they can. It is a unit vector, or zero.
    uint16_t interior; // The material of generated faces.
} br_surface;

// Half-edge 3t + k runs from corner k of triangle t to the next corner.
static inline uint32_t br_next(uint32_t half) {
    return half % 3 == 2 ? half - 2 : half + 1;
}

static inline uint32_t br_from(const br_surface *s, uint32_t half) {
    return s->triangles.at[half / 3].points[half % 3];
}

static inline uint32_t br_to(const br_surface *s, uint32_t half) {
    return br_from(s, br_next(half));
}

static inline br_vec br_corner(const br_surface *s, const br_triangle *t, int k) {
    return s->points.at[t->points[k]];
}

// Twice the area, along the normal.
static inline br_vec br_triangle_vector(const br_surface *s, const br_triangle *t) {
    return br_area_vector(br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2));
}

static inline double br_triangle_area(const br_surface *s, const br_triangle *t) {
    return br_length(br_triangle_vector(s, t)) / 2;
}

// The signed volume of the cone from `apex` to the triangle.
static inline double br_cone_volume(br_vec apex, br_vec a, br_vec b, br_vec c) {
    return br_dot(br_sub(a, apex), br_area_vector(a, b, c)) / 6;
}

static inline br_vec br_blend_points(const br_surface *s, const br_triangle *t, br_vec weights) {
    br_vec a = br_corner(s, t, 0);
    return br_add_scaled(br_add_scaled(a, br_sub(br_corner(s, t, 1), a), weights.y), br_sub(br_corner(s, t, 2), a),
                         weights.z);
}

static inline br_bounds br_point_bounds(const br_vec *points, uint32_t count) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t p = 0; p < count; p++)
        bounds = br_bounds_add(bounds, points[p]);
    return bounds;
}

static inline float *br_row(const br_surface *s, uint32_t row) {
    return s->values.at + (size_t)row * s->layout.width;
}

static inline uint32_t br_add_point(br_surface *s, br_vec point) {
    BR_PUSH(s->arena, s->points, point);
    return s->points.count - 1;
}

// `values` must not point into the surface, whose rows may move.
uint32_t br_add_row(br_surface *s, const float *values);
uint32_t br_copy_row(br_surface *s, uint32_t row);

// A new row between two others. Swapping them, and t for 1 - t, need not give the same bits.
uint32_t br_mix_rows(br_surface *s, uint32_t a, uint32_t b, double t);
uint32_t br_blend_rows(br_surface *s, const br_triangle *t, br_vec weights);

// A new row like another, lit as if it faced along the unit `normal`.
uint32_t br_turn_row(br_surface *s, uint32_t row, br_vec normal);

// How the corners of a generated flat face look: projected UVs, and white.
typedef struct br_flat_look {
    br_vec normal, u, v;
} br_flat_look;

br_flat_look br_flat_look_of(const br_surface *s, br_vec normal);

static inline void br_flat_row(const br_surface *s, const br_flat_look *look, br_vec point, float *values) {
    br_vec local = br_sub(point, s->bounds.min);
    br_store(values, look->normal);
    for (uint32_t set = 0; set < s->layout.uv_sets; set++) {
        values[BR_ROW_UV + 2 * set] = (float)br_dot(local, look->u);
        values[BR_ROW_UV + 2 * set + 1] = (float)br_dot(local, look->v);
    }
    if (s->layout.tangent) {
        br_store(values + s->layout.tangent, br_scale(look->u, s->tile));
        values[s->layout.tangent + 3] = 1;
    }
    for (uint32_t i = 0; s->layout.color && i < 4; i++)
        values[s->layout.color + i] = 1;
}

// Turns a triangle to face the other way, with normals to match. It need not be in the surface yet.
void br_flip(br_surface *s, br_triangle *t);

// Removes triangles that are flagged BR_DROPPED or use a point twice, and returns how many went.
uint32_t br_drop_triangles(br_surface *s);

// Replaces each point by the root of its set, then drops the triangles that collapse. Closed surfaces stay closed.
uint32_t br_merge_points(br_surface *s, uint32_t *sets);

// For each point, a move that takes each triangle around it about one unit along its normal. BR_ADDED triangles move
// `added_share` of that. Corners are mitred, within a limit.
br_vec *br_outward_moves(br_arena *arena, const br_surface *s, double added_share);

// A point to put on a half-edge, a share `along` of the way.
typedef struct br_split {
    uint32_t half, point;
    double along;
} br_split;

typedef BR_ARRAY(br_split) br_splits;

void br_split_edges(br_surface *s, br_splits splits);

#endif
