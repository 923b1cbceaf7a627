/// Triangle meshes as Brunt takes and returns them, and the repairs that turn any of them into a solid.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_MESH_H
#define BRUNT_MESH_H

#include "base.h"

#define BRUNT_MAX_UV_SETS 8
#define BRUNT_MAX_TRIANGLES 50000000u
#define BRUNT_MAX_MATERIALS 65535u

/// One vertex attribute, in memory that the mesh does not own.
typedef struct brunt_stream {
    const float *data; ///< NULL where the mesh lacks the attribute.
    uint32_t stride;   ///< Bytes from one vertex to the next, a multiple of 4; 0 means tightly packed.
} brunt_stream;

/// A view of triangles that wind anticlockwise when seen from outside. Only positions are required.
typedef struct brunt_mesh {
    uint32_t vertex_count;
    uint32_t triangle_count;
    brunt_stream positions;              ///< 3 floats, m
    brunt_stream normals;                ///< 3 floats. Missing and zero normals are generated.
    brunt_stream tangents;               ///< 4 floats; the last is the handedness, 1 or -1, as in glTF.
    brunt_stream colors;                 ///< 4 floats, linear RGBA
    brunt_stream uvs[BRUNT_MAX_UV_SETS]; ///< 2 floats each, from set 0 with no gaps. A missing set 0 is generated.
    const uint32_t *indices;             ///< 3 per triangle, or NULL for vertices taken in order.
    const uint32_t *materials;           ///< 1 per triangle, below BRUNT_MAX_MATERIALS, or NULL for all 0.
} brunt_mesh;

/// The floats of one vertex, in a stream of `width` floats per vertex.
static inline const float *brunt_stream_at(brunt_stream stream, uint32_t width, uint32_t vertex) {
    return stream.data + (size_t)vertex * (stream.stride ? stream.stride / sizeof(float) : width);
}

/// What to do with a shell that has open edges.
typedef enum brunt_open_shells {
    BRUNT_OPEN_AUTO = 0,   ///< Close its holes, unless it is flat or the lids would hide something: then thicken it.
    BRUNT_OPEN_FILL = 1,   ///< Close its holes whenever that encloses a volume.
    BRUNT_OPEN_THICKEN = 2 ///< Always give it a thickness, so that a vase stays hollow.
} brunt_open_shells;

typedef struct brunt_repair_def {
    uint32_t size;
    float thickness; ///< m, added behind each sheet. BRUNT_AUTO scales it to the sheet.
    brunt_open_shells open_shells;

    /// Materials that can be seen through, such as leaf cards and glass. Their open shells are sheets, and cuts
    /// through them keep the material, so that no opaque seam hangs in the air. May be NULL.
    const uint32_t *sheer_materials;
    uint32_t sheer_material_count;
} brunt_repair_def;

static inline brunt_repair_def brunt_repair_def_default(void) {
    brunt_repair_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.thickness = BRUNT_AUTO;
    return def;
}

/// The things that can be wrong with a mesh, and what Brunt does about each. Later versions may add more.
typedef enum brunt_repair {
    BRUNT_REPAIR_DEGENERATE_TRIANGLES = 0, ///< Dropped: two of their corners coincide.
    BRUNT_REPAIR_DUPLICATE_TRIANGLES = 1,  ///< Dropped: another triangle has the same corners.
    BRUNT_REPAIR_WELDED_VERTICES = 2,      ///< Moved by a hair to close a crack.
    BRUNT_REPAIR_T_JUNCTIONS = 3,          ///< Edges split where a neighbour's vertex lies on them.
    BRUNT_REPAIR_FLIPPED_TRIANGLES = 4,    ///< Turned to agree with their neighbours.
    BRUNT_REPAIR_NON_MANIFOLD_EDGES = 5,   ///< Edges of three or more triangles, sorted into separate shells.
    BRUNT_REPAIR_HOLES_CLOSED = 6,
    BRUNT_REPAIR_SHEETS_THICKENED = 7,
    BRUNT_REPAIR_SHELLS_TURNED = 8,      ///< Inside-out shells, turned the right way.
    BRUNT_REPAIR_CAVITIES_KEPT = 9,      ///< Inward shells that lie within a solid, and stay hollow.
    BRUNT_REPAIR_OVERLAPS_MERGED = 10,   ///< Pairs of triangles that crossed or touched, merged into one solid.
    BRUNT_REPAIR_BURIED_TRIANGLES = 11,  ///< Dropped: they lay wholly inside the solid.
    BRUNT_REPAIR_OVERLAPS_LEFT = 12,     ///< Pairs that could not be merged: closed still, but counted twice in mass.
    BRUNT_REPAIR_NORMALS_GENERATED = 13, ///< Triangles that were given normals.
    BRUNT_REPAIR_UVS_GENERATED = 14,     ///< Triangles that were given box-projected UVs.
    BRUNT_REPAIR_KINDS = 15
} brunt_repair;

/// What a mesh is, and what it takes to make a solid of it.
typedef struct brunt_mesh_report {
    brunt_box bounds;
    uint32_t shells;      ///< Connected surfaces, after cracks are closed.
    uint32_t open_edges;  ///< Edges of only one triangle, as the mesh arrived.
    float area;           ///< m², of the solid
    float volume;         ///< m³, of the solid
    uint32_t repairs[32]; ///< Counts, indexed by brunt_repair.
} brunt_mesh_report;

/// A stable name for reports, such as "holes_closed". NULL for an unknown kind.
BRUNT_API const char *brunt_repair_name(brunt_repair kind);

/// Runs the repairs that brunt_fracture would, and keeps only the report. `def`, `allocator` and `tasks` may be NULL.
BRUNT_API bool brunt_mesh_inspect(const brunt_mesh *mesh, const brunt_repair_def *def, const brunt_allocator *allocator,
                                  const brunt_tasks *tasks, brunt_mesh_report *report, brunt_error *error);

#endif
