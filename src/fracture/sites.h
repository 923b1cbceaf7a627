// Where the cells of a fracture go.
#ifndef BR_SITES_H
#define BR_SITES_H

#include "geometry/solid.h"

// Scatters sites evenly through the solid, however thin or hollow it is. Builds the solid's BVH if it has none.
br_vec *br_scatter_sites(br_job *job, br_solid *solid, uint32_t count, uint64_t seed);

#endif
