// Whether two convex hulls overlap, and how far one reaches.
#ifndef BR_OVERLAP_H
#define BR_OVERLAP_H

#include "base/vec.h"

// The hull of some points, scaled about their origin and then posed.
typedef struct br_convex {
    const brunt_vec3 *points;
    uint32_t count; // At least 1.
    double scale;
    brunt_pose pose;
} br_convex;

// The hull's farthest point in a direction.
br_vec br_convex_support(const br_convex *hull, br_vec direction);

// Hulls that barely touch may give either answer.
bool br_convex_overlap(const br_convex *a, const br_convex *b);

#endif
