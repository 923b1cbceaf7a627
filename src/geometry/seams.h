// Where the triangles of a closed manifold surface pass through each other.
//
// Real models are full of faces that touch or lie in one plane, where "through" has no answer. So every question is
// put, exactly, to a nudged copy of the points: each shell is swollen by a grain or two, which makes touching shells
// overlap, and each point is shaken by much less, which leaves no ties. This is controlled perturbation (Halperin and
// Shelton, 1998). A tie that survives is detected, and the caller tries another seed. No nudge reaches the output.
#ifndef BR_SEAMS_H
#define BR_SEAMS_H

#include "base/job.h"
#include "geometry/bvh.h"
#include "geometry/links.h"

// Nudged points are integers, each coordinate within this of 0.
#define BR_NUDGED_REACH 0x1p49

// Where an edge passes through a triangle. If `triangle` is BRUNT_NONE, the point where the half-edge starts instead.
typedef struct br_seam_end {
    uint32_t half, triangle;
} br_seam_end;

// The segment that two triangles share. It has the part of triangles[0] that is in front of triangles[1] on its left.
typedef struct br_seam {
    uint32_t triangles[2];
    br_seam_end ends[2];
} br_seam;

typedef struct br_seams {
    br_vec *nudged;
    BR_ARRAY(br_seam) list;
    uint32_t shell_count;
    bool tied; // The nudge left a tie, so the list cannot be trusted.
} br_seams;

// `moves` are from br_outward_moves, and say which way each point swells.
br_seams br_find_seams(br_job *job, br_arena *arena, const br_surface *s, const br_links *links, const br_bvh *bvh,
                       const br_vec *moves, uint64_t seed);

// Whether the line through p and q passes inside the triangle. Sets *tied if it meets the border.
bool br_line_pierces(br_vec p, br_vec q, const br_vec triangle[3], bool *tied);

// From real space to nudged space: subtract the centre of the surface's bounds, and multiply by this.
double br_nudged_scale(const br_surface *s);

static inline void br_nudged_corners(const br_surface *s, const br_vec *nudged, uint32_t triangle, br_vec corners[3]) {
    for (int k = 0; k < 3; k++)
        corners[k] = nudged[s->triangles.at[triangle].points[k]];
}

#endif
