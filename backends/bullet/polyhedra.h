// The points, faces and cores of boxes and hulls.
#ifndef BR_BULLET_POLYHEDRA_H
#define BR_BULLET_POLYHEDRA_H

#include "shapes.h"

namespace brunt_bullet {

void make_box(Convex &box, const brunt_shape_def &def);

// It has no core yet.
void make_hull(Convex &hull, const brunt_shape_def &def);

// A flat side whose corners have been rounded to floats comes out as triangles, and nothing could rest on just one.
void merge_faces(Convex &hull, double inner_radius);

void shrink_core(Convex &hull, const btVector3 &center, double rounding);

} // namespace brunt_bullet

#endif
