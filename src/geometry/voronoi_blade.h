// A Voronoi diagram as a blade, for the cuts that its own walls cannot make: rough ones, stretched ones, and gaps.
#ifndef BR_VORONOI_BLADE_H
#define BR_VORONOI_BLADE_H

#include "geometry/frame.h"
#include "geometry/roughen.h"

// The cells fill `box`, which is in `frame` and in squashed space. The sites and the blade are in real space.
void br_voronoi_blade(br_job *job, br_points sites, br_stretch stretch, const br_frame *frame, br_bounds box,
                      br_blade *blade);

#endif
