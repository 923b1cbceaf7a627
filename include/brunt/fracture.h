/// Breaks any triangle mesh into closed pieces, each with its mass, a collision hull and bonds to its neighbours.
#ifndef BRUNT_FRACTURE_H
#define BRUNT_FRACTURE_H

#include "mesh.h"

#define BRUNT_MAX_PIECES 1000000u
#define BRUNT_MAX_HULL_POINTS 255u

typedef struct brunt_fracture_def {
    uint32_t size;

    /// How many Voronoi cells to scatter through the solid. A cell that holds separate islands gives several pieces.
    uint32_t pieces;
    uint64_t seed;

    /// Your own cell centres, in the mesh's space. When `site_count` is not 0 they replace `pieces` and `seed`.
    const brunt_vec3 *sites;
    uint32_t site_count;

    float density;    ///< kg/m³
    float crumb_size; ///< A scrap below this share of the mean piece's volume joins a neighbour. 0 to 1.

    /// The most points in a collision hull: 4 to BRUNT_MAX_HULL_POINTS, or 0 for no hulls.
    uint32_t hull_points;

    /// The material of cut faces and of closed holes. BRUNT_NONE takes one past the mesh's highest.
    uint32_t interior_material;
    float interior_tile; ///< m per unit of generated UVs. BRUNT_AUTO scales it to the model.

    const brunt_repair_def *repair; ///< NULL for the defaults.
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_fracture_def;

static inline brunt_fracture_def brunt_fracture_def_default(void) {
    brunt_fracture_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pieces = 100;
    def.seed = 1;
    def.density = 2000.0f;
    def.crumb_size = 0.04f;
    def.hull_points = 48;
    def.interior_material = BRUNT_NONE;
    def.interior_tile = BRUNT_AUTO;
    return def;
}

/// One piece. Everything is in the source mesh's space, where the pieces fit together.
typedef struct brunt_piece {
    /// Closed when welded by exact position. It is indexed, its streams are interleaved in one buffer that starts at
    /// `positions.data`, it always has normals and UVs, and its triangles are sorted by material.
    brunt_mesh mesh;
    brunt_box bounds;
    brunt_vec3 center; ///< m, the centre of mass
    float volume;      ///< m³
    float mass;        ///< kg
    float inertia[9];  ///< kg m², the symmetric tensor about `center`

    const brunt_vec3 *hull_points; ///< m
    const uint8_t *hull_triangles; ///< 3 indices each, anticlockwise from outside
    uint32_t hull_point_count;
    uint32_t hull_triangle_count;

    const uint32_t *bonds; ///< Indices for brunt_fractured_bond.
    uint32_t bond_count;
} brunt_piece;

/// The face that two pieces share.
typedef struct brunt_bond {
    uint32_t pieces[2]; ///< The lower index first.
    float area;         ///< m²
    brunt_vec3 normal;  ///< Unit length, from the first piece into the second.
    brunt_vec3 center;  ///< m
} brunt_bond;

/// A fractured model. It is immutable, so any number of threads may read it. The library may append fields to this
/// struct, to brunt_piece and to brunt_bond: reach them through the pointers that it returns.
typedef struct brunt_fractured {
    uint32_t piece_count;
    uint32_t bond_count;
    uint32_t interior_material;
    uint32_t crumbs_merged;
    const brunt_vec3 *sites; ///< m, the cell centres that were used, in Brunt's own order
    uint32_t site_count;
    brunt_mesh_report report; ///< The source, and the repairs that it needed.
} brunt_fractured;

/// Repairs and cuts a mesh. The same mesh and def give the same bits on any number of threads. Nothing of `mesh` or
/// `def` is kept except the allocator. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_fracture(const brunt_mesh *mesh, const brunt_fracture_def *def, brunt_error *error);

/// Frees the model and every piece of it. NULL is allowed.
BRUNT_API void brunt_fractured_destroy(brunt_fractured *model);

/// These return NULL for an index that is out of range.
BRUNT_API const brunt_piece *brunt_fractured_piece(const brunt_fractured *model, uint32_t index);
BRUNT_API const brunt_bond *brunt_fractured_bond(const brunt_fractured *model, uint32_t index);

#endif
