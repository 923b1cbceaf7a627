/// A fractured model: closed pieces, the bonds between them, and all that later steps add to them.
///
/// Any number of threads may read one, until it is destroyed.
#ifndef BRUNT_PIECES_H
#define BRUNT_PIECES_H

#include "mesh.h"

#define BRUNT_MAX_PIECES 1000000u
#define BRUNT_MAX_HULL_POINTS 255u
#define BRUNT_MAX_HULLS 64u
#define BRUNT_MAX_DEPTH 32u ///< Of clusters within clusters.
#define BRUNT_MAX_ATLAS_SIZE 8192u
#define BRUNT_MAX_EMBEDDED 1000000u

/// A convex collision shape.
typedef struct brunt_hull {
    const brunt_vec3 *points; ///< m
    const uint8_t *triangles; ///< 3 indices each, anticlockwise from outside
    uint32_t point_count;
    uint32_t triangle_count;
} brunt_hull;

/// One piece. Everything is in the source mesh's space, where the pieces fit together.
typedef struct brunt_piece {
    /// Closed when welded by exact position. It is indexed, its streams are interleaved in one buffer that starts at
    /// `positions.data`, it always has normals and UVs, and its triangles are sorted by material.
    brunt_mesh mesh;
    const bool *is_cut; ///< For each triangle: true on a cut face, false on the outside of the whole model.
    brunt_box bounds;
    brunt_vec3 center; ///< m, the centre of mass
    float volume;      ///< m³
    float mass;        ///< kg
    float inertia[9];  ///< kg m², the symmetric tensor about `center`

    const brunt_hull *hulls;
    uint32_t hull_count;

    const uint32_t *bonds; ///< Indices for brunt_fractured_bond.
    uint32_t bond_count;

    uint32_t cluster; ///< The smallest cluster that holds it, or BRUNT_NONE.
    bool anchored;    ///< It never moves, and holds up what is bonded to it.
} brunt_piece;

/// The face that two pieces share.
typedef struct brunt_bond {
    uint32_t pieces[2]; ///< The lower index first.
    float area;         ///< m²
    brunt_vec3 normal;  ///< Unit length, from the first piece into the second.
    brunt_vec3 center;  ///< m
} brunt_bond;

/// Pieces that come away together before they come apart. Clusters form a tree, whose root is the whole model and is
/// not listed. A cluster comes after its parent.
typedef struct brunt_cluster {
    uint32_t parent;        ///< BRUNT_NONE at the top.
    uint32_t level;         ///< 0 at the top.
    const uint32_t *pieces; ///< All that it holds at any depth, in rising order. There are at least two.
    uint32_t piece_count;
    brunt_box bounds;
    brunt_vec3 center; ///< m, the centre of mass
    float mass;        ///< kg
} brunt_cluster;

/// Pa. A bond bears its area times these.
typedef struct brunt_strength {
    float tension, compression, shear;
} brunt_strength;

/// A UV set in which no two of the chosen faces overlap, and the masks that were baked into it.
typedef struct brunt_atlas {
    uint32_t uv_set;        ///< BRUNT_NONE where the model has no atlas.
    uint32_t width, height; ///< texels
    uint32_t padding;       ///< Texels around each chart.
    bool has_outside;       ///< The model's outside has charts too, and not only its cut faces.
    float texel;            ///< m along one texel

    const uint8_t *masks; ///< RGBA, top row first, or NULL.
    float depth_range;    ///< m that the depth channels span
    float edge_range;     ///< m that the edge channel spans
} brunt_atlas;

/// An instance of an exemplar, such as a length of rebar, that rides with a piece.
typedef struct brunt_embedded {
    uint32_t exemplar; ///< An index for brunt_fractured_exemplar.
    uint32_t piece;
    brunt_vec3 scale; ///< Applied before the pose.
    brunt_pose pose;  ///< In the model's space.
} brunt_embedded;

/// A fractured model. It is immutable, so any number of threads may read it, and each step that changes it returns a
/// new one. The library may append fields to every struct here that it returns singly: reach them through its pointers.
typedef struct brunt_fractured {
    uint32_t piece_count;
    uint32_t bond_count;
    uint32_t cluster_count;
    uint32_t level_count; ///< 1 with no clusters, and one more for each level of them.
    uint32_t exemplar_count;
    uint32_t embedded_count;

    uint32_t interior_material;
    float interior_tile; ///< m per unit of the UVs on cut faces
    float density;       ///< kg/m³
    brunt_strength strength;
    float gap; ///< m, the widest that any cut left between its pieces
    brunt_atlas atlas;

    uint32_t crumbs_merged;
    const brunt_vec3 *sites; ///< m, the Voronoi cell centres of the last cut, if it had one set of them
    uint32_t site_count;
    brunt_mesh_report report; ///< The source, and the repairs that it needed.

    const char *const *material_names; ///< Only a model that was loaded from an asset has them.
    uint32_t material_name_count;
} brunt_fractured;

/// Frees the model and every piece of it. NULL is allowed.
BRUNT_API void brunt_fractured_destroy(brunt_fractured *model);

/// These return NULL for an index that is out of range.
BRUNT_API const brunt_piece *brunt_fractured_piece(const brunt_fractured *model, uint32_t index);
BRUNT_API const brunt_bond *brunt_fractured_bond(const brunt_fractured *model, uint32_t index);
BRUNT_API const brunt_cluster *brunt_fractured_cluster(const brunt_fractured *model, uint32_t index);
BRUNT_API const brunt_mesh *brunt_fractured_exemplar(const brunt_fractured *model, uint32_t index);
BRUNT_API const brunt_embedded *brunt_fractured_embedded(const brunt_fractured *model, uint32_t index);

#endif
