// The shards of one pile, as balls that keep one another apart.
#ifndef BR_GRAINS_H
#define BR_GRAINS_H

#include "glass/wear.h"

// In its carrier's space.
struct br_grain {
    br_vec at, from;
    double radius;
    double free_step; // m, that it would have moved with nothing in its way
    br_spray *spray;
    br_shard *shard;
    uint32_t index;
    br_vec bearing; // The sum of the pushes that it has had in this step.
};

// A grain as the search for its neighbours reads it.
struct br_ball {
    float at[3], radius;
    uint32_t next; // In its bucket.
};

// The share of a slide that friction takes back, if that can take this many metres.
static inline double br_held_share(br_vec slide, double grip) {
    double square = br_dot(slide, slide);
    return square <= grip * grip ? 1 : grip / sqrt(square);
}

// Lists the wear's grains that touch, or nearly do.
void br_pair_grains(brunt_wear *w);

// Pushes each pair apart once.
void br_part_grains(brunt_wear *w, br_vec up);

#endif
