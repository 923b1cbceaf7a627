// From any triangles to one solid: a closed surface that faces outwards and does not pass through itself.
#ifndef BR_SOLID_H
#define BR_SOLID_H

#include "base/job.h"
#include "geometry/bvh.h"
#include "geometry/load.h"

typedef struct br_solid {
    br_surface surface;
    br_bvh bvh;    // Over its triangles. It has no nodes if the union outdated it.
    br_vec *moves; // From br_outward_moves. NULL if the union outdated them.
    brunt_mesh_report report;
    br_vec hub;
    bool is_star;  // All of it can be seen from the hub, or nearly. It is only looked for in a piece.
    bool is_piece; // Of an earlier cut.
} br_solid;

// Reads and checks the caller's def, which may be NULL.
bool br_read_repair_def(brunt_repair_def *def, const brunt_repair_def *given, brunt_error *error);

void br_make_solid(br_job *job, const brunt_mesh *mesh, const br_load_options *options, br_solid *solid);

#endif
