// From the caller's strided arrays to a surface.
#ifndef BR_LOAD_H
#define BR_LOAD_H

#include "geometry/surface.h"

typedef struct br_load_options {
    brunt_repair_def repair;
    uint32_t interior_material; // Or BRUNT_NONE.
    float tile;                 // Or BRUNT_AUTO.
} br_load_options;

// m. See br_surface.
static inline double br_grain_of(br_bounds bounds) {
    double reach = br_max(br_largest(br_abs(bounds.min)), br_largest(br_abs(bounds.max)));
    return br_max(br_largest(br_bounds_size(bounds)) * 0x1p-21, reach * 0x1p-23);
}

// These fail the arena: for a mesh's counts and strides, and for one corner's index and position.
void br_check_mesh(br_arena *arena, const brunt_mesh *mesh);
br_vec br_checked_corner(br_arena *arena, const brunt_mesh *mesh, uint32_t triangle, uint32_t k, uint32_t *index);

// Checks the mesh, welds equal positions, and generates missing normals and UVs. Fails the arena on a bad mesh.
br_surface br_load_surface(br_arena *arena, const brunt_mesh *mesh, const br_load_options *options,
                           brunt_mesh_report *report);

// Flags the triangles whose materials the def lists as sheer.
void br_mark_sheer(br_surface *s, br_arena *scratch, const brunt_repair_def *def);

// The last step of br_load_surface. `project` replaces UV set 0 by a box projection.
void br_complete_rows(br_surface *s, bool project, brunt_mesh_report *report);

#endif
