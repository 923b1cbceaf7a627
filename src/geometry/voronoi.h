// The Voronoi diagram as one shared structure: two cells name the same wall, and three walls the same edge.
// A corner is the centre of a Delaunay tetrahedron, and an edge runs through one of its facets to the next.
#ifndef BR_VORONOI_H
#define BR_VORONOI_H

#include "base/sort.h"
#include "geometry/delaunay.h"

// An edge of a wall, from the corner of tetrahedron facet / 4 to that of its neighbour across the facet.
typedef struct br_wall_edge {
    uint32_t facet;
    uint32_t third_site; // The other cell along the edge.
} br_wall_edge;

typedef struct br_wall {
    uint32_t sites[2];     // The lower first.
    uint32_t first, count; // Its edges, anticlockwise as seen from sites[1].
} br_wall;

typedef struct br_neighbour {
    uint32_t site, wall;
} br_neighbour;

typedef struct br_voronoi {
    br_grid grid;
    br_vec *sites; // On the grid.
    uint32_t site_count;
    br_tetrahedra tetrahedra;
    BR_ARRAY(br_wall) walls;
    BR_ARRAY(br_wall_edge) edges;
    uint32_t *first_neighbour; // For each site, and one past the last.
    br_neighbour *neighbours;
} br_voronoi;

// The grid covers `bounds` and the sites. Sites are reordered, and those that fall on one grid point become one.
br_voronoi br_make_voronoi(br_arena *arena, const br_vec *sites, uint32_t count, br_bounds bounds);

// The cell that holds a grid point, found by walking from the cell `guess`.
uint32_t br_find_cell(const br_voronoi *v, br_vec point, uint32_t guess);

static inline br_vec br_wall_normal(const br_voronoi *v, uint32_t wall) {
    return br_sub(v->sites[v->walls.at[wall].sites[1]], v->sites[v->walls.at[wall].sites[0]]);
}

static inline uint32_t br_twin_facet(const br_voronoi *v, uint32_t facet) {
    return v->tetrahedra.at[facet / 4].twins[facet % 4];
}

#endif
