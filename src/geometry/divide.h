// Cuts a solid along the walls of a Voronoi diagram. Each triangle goes to the cells that it passes through, so the
// cost follows the output.
#ifndef BR_DIVIDE_H
#define BR_DIVIDE_H

#include "base/job.h"
#include "geometry/cut.h"
#include "geometry/voronoi.h"

// Appends to the surface's points, rows and triangles. `moves` are from br_outward_moves, and are overwritten.
br_cut br_cut_by_voronoi(br_job *job, br_surface *s, const br_voronoi *voronoi, br_vec *moves);

// The rest is what its first half hands to its second.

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

typedef struct br_division {
    br_cut cut;
    const br_voronoi *voronoi;
    BR_ARRAY(br_trace_edge) traces;
    BR_ARRAY(br_piercing) piercings;
} br_division;

void br_cap_walls(br_job *job, br_division *division);

#endif
