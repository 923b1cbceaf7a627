// Gives sheets a thickness.
#ifndef BR_THICKEN_H
#define BR_THICKEN_H

#include "geometry/surface.h"

// Adds the triangles to the surface as closed slabs, on points of their own. Each front stays where it is; the back
// and the rim take its material. `thickness` may be BRUNT_AUTO. Returns the number of slabs.
uint32_t br_add_slabs(br_surface *s, br_triangles fronts, double thickness);

#endif
