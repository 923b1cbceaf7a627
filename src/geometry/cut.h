// Cuts a solid along the walls of a Voronoi diagram.
//
// Each triangle goes to the cells that it passes through, and each wall is capped once for the two cells that share
// it. So the cost follows the output, neighbours match to the bit, and every cell is closed by construction.
#ifndef BR_CUT_H
#define BR_CUT_H

#include "base/job.h"
#include "geometry/surface.h"
#include "geometry/voronoi.h"

// A triangle of a cut face. It faces out of the wall's first cell, and the second cell uses it reversed.
typedef struct br_cap {
    uint32_t points[3];
    uint32_t wall;
} br_cap;

// Where a wall meets a triangle, directed as the outline of the wall's cap.
typedef struct br_trace_edge {
    uint32_t wall;
    br_edge edge;
} br_trace_edge;

// Where a Voronoi edge passes through a triangle.
typedef struct br_piercing {
    uint32_t facet; // The lower of the edge's two. The edge runs away from that facet's tetrahedron.
    uint32_t point;
    int step; // 1 into the solid, -1 out of it.
} br_piercing;

typedef struct br_cut {
    br_surface *surface;
    const br_voronoi *voronoi;
    br_indices cells; // For each triangle. BRUNT_NONE for one that has been replaced by its parts.
    BR_ARRAY(br_trace_edge) traces;
    BR_ARRAY(br_piercing) piercings;

    uint32_t first_corner; // Points from here on are Voronoi corners, inside the solid.
    br_cap *caps;
    uint32_t *first_cap; // For each wall, and one past the last.
} br_cut;

// Appends to the surface's points, rows and triangles, and fills all but the caps. `moves` are from br_outward_moves,
// and are overwritten.
br_cut br_divide_surface(br_job *job, br_surface *s, const br_voronoi *voronoi, br_vec *moves);

void br_cap_walls(br_job *job, br_cut *cut);

// m. Features smaller than this are rounding noise, to the grid or to the surface.
static inline double br_cut_grain(const br_cut *cut) {
    return br_max(cut->surface->grain, 4 / cut->voronoi->scale);
}

#endif
