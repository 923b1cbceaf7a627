// Where a hit or a field acts, and how strongly.
#ifndef BR_REGION_H
#define BR_REGION_H

#include "base/pose.h"
#include "brunt/hit.h"

typedef enum br_region_shape { BR_BALL, BR_CAPSULE, BR_BOX, BR_HALF_SPACE } br_region_shape;

typedef struct br_region {
    br_region_shape shape;
    brunt_falloff falloff;
    brunt_pose pose;
    br_vec extent; // A capsule's far end, or a box's half size, in the pose's space.
    double radius;
} br_region;

// Fills out a short hit, and checks it.
bool br_read_whole_hit(brunt_hit *hit, const brunt_hit *given, brunt_error *error);

// The same, for what cannot trace a bullet, which becomes a point.
bool br_read_hit(brunt_hit *hit, const brunt_hit *given, brunt_error *error);

// By kind and then by actor, for lists that are short or nearly in order.
void br_sort_few_events(brunt_event *events, uint32_t count);

br_region br_region_of(const brunt_hit *hit);

// The region as it is seen from a frame that has this pose.
static inline br_region br_region_within(br_region region, brunt_pose frame) {
    region.pose = br_pose_mul(br_pose_inverse(frame), region.pose);
    return region;
}

br_bounds br_region_bounds(const br_region *region);

// For any shape but a ball: 0 in the middle, and 1 at the edge.
double br_outwardness(const br_region *region, br_vec point, double slack);

// From 1 in the middle to 0 outside, at the nearest point of a ball of radius `slack`.
static inline double br_region_weight(const br_region *region, br_vec point, double slack) {
    double square = br_distance_squared(point, br_widen(region->pose.position)), reach = region->radius + slack;
    if (region->shape == BR_BALL && square >= reach * reach)
        return 0;
    double share = br_clamp(
        1 - (region->shape == BR_BALL ? (sqrt(square) - slack) / region->radius : br_outwardness(region, point, slack)),
        0, 1);
    return region->falloff == BRUNT_FALLOFF_NONE     ? share > 0
           : region->falloff == BRUNT_FALLOFF_LINEAR ? share
                                                     : share * share;
}

#endif
