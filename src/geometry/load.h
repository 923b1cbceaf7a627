// From the caller's strided arrays to a surface.
#ifndef BR_LOAD_H
#define BR_LOAD_H

#include "geometry/surface.h"

typedef struct br_load_options {
    brunt_repair_def repair;
    uint32_t interior_material; // Or BRUNT_NONE.
    float tile;                 // Or BRUNT_AUTO.
} br_load_options;

// Checks the mesh, welds equal positions, and generates missing normals and UVs. Fails the arena on a bad mesh.
br_surface br_load_surface(br_arena *arena, const brunt_mesh *mesh, const br_load_options *options,
                           brunt_mesh_report *report);

// The last step of br_load_surface. `project` replaces UV set 0 by a box projection.
void br_complete_rows(br_surface *s, bool project, brunt_mesh_report *report);

#endif
