// Repairs that make the most of the triangles that a surface has, before any are added.
#ifndef BR_MEND_H
#define BR_MEND_H

#include "geometry/links.h"

// Closes cracks and T-junctions, drops duplicates, parts two-sided sheets from the rest, and makes neighbours face the
// same way. `links` is up to date before and after.
void br_mend(br_surface *s, br_links *links, brunt_mesh_report *report);

// The first step of br_mend.
void br_close_cracks(br_surface *s, br_links *links, brunt_mesh_report *report);

// For a closed surface: leaves exactly two triangles on each edge and one fan at each point, by giving new points to
// parts that touch. `links` is up to date before and after.
void br_make_manifold(br_surface *s, br_links *links);

#endif
