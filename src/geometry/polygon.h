// Small convex polygons, for clipping one triangle by a few planes.
#ifndef BR_POLYGON_H
#define BR_POLYGON_H

#include "base/vec.h"

enum { BR_MOST_POLYGON_CORNERS = 12 };

typedef struct br_polygon {
    br_vec corners[BR_MOST_POLYGON_CORNERS];
    int count;
} br_polygon;

// Keeps the side of the plane through `origin` that `inward` points to.
static inline void br_clip_polygon(br_polygon *polygon, br_vec origin, br_vec inward) {
    br_vec kept[BR_MOST_POLYGON_CORNERS];
    int count = 0;
    for (int k = 0; k < polygon->count && count + 2 <= BR_MOST_POLYGON_CORNERS; k++) {
        br_vec from = polygon->corners[k], to = polygon->corners[k + 1 < polygon->count ? k + 1 : 0];
        double start = br_dot(br_sub(from, origin), inward), end = br_dot(br_sub(to, origin), inward);
        if (start >= 0)
            kept[count++] = from;
        if ((start >= 0) != (end >= 0))
            kept[count++] = br_lerp(from, to, start / (start - end));
    }
    for (polygon->count = 0; polygon->count < count; polygon->count++)
        polygon->corners[polygon->count] = kept[polygon->count];
}

#endif
