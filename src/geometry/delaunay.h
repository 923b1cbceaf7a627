// The Delaunay tetrahedra of sites on an integer grid, built with exact predicates.
//
// Ties are broken by simulation of simplicity (Edelsbrunner and Mücke, 1990): every site counts as infinitesimally
// further from everything than the sites before it. All code that compares distances to sites must do the same.
#ifndef BR_DELAUNAY_H
#define BR_DELAUNAY_H

#include "base/array.h"
#include "geometry/grid.h"

// Four more sites stand far outside the grid, after the real ones. Their cells never reach into it.
enum { BR_FAR_SITES = 4 };

// Facet 4t + k of tetrahedron t is the one opposite its site k.
typedef struct br_tetrahedron {
    uint32_t sites[4]; // The last is in front of the first three. sites[0] is BRUNT_NONE in an unused slot.
    uint32_t twins[4]; // The same facet as the neighbour numbers it, or BRUNT_NONE on the outside.
} br_tetrahedron;

typedef BR_ARRAY(br_tetrahedron) br_tetrahedra;

// The `count` sites are distinct, and have room after them for the far ones, which this fills in. It is quick
// when sites that are close in the list are close in space.
br_tetrahedra br_delaunay(br_arena *arena, br_vec *sites, uint32_t count);

// The centre of the sphere through a tetrahedron's sites.
br_vec br_circumcenter(const br_vec *sites, const br_tetrahedron *t);

#endif
