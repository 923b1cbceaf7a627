// Lids for the holes of a surface.
#ifndef BR_LIDS_H
#define BR_LIDS_H

#include "geometry/links.h"

typedef struct br_lid {
    uint32_t shell;
    uint32_t first, count; // Its triangles, at the end of the surface's.
    double area;
    bool in_wall; // The hole has four corners or more, and the surface lies level with most of its rim: a window.
} br_lid;

typedef BR_ARRAY(br_lid) br_lids;

// Appends triangles, flagged BR_ADDED, that close every open shell. No two shells may share a point. Holes that nest
// in one plane, as at the end of a pipe, get one lid between them. A shell's lids are listed together.
br_lids br_add_lids(br_arena *arena, br_surface *s, const br_links *links, const br_shells *shells);

#endif
