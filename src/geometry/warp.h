// A seeded bending of space that never folds it, so surfaces that did not cross before do not cross after.
#ifndef BR_WARP_H
#define BR_WARP_H

#include "base/vec.h"

enum { BR_MOST_OCTAVES = 4 };

typedef struct br_octave {
    br_vec axes[3];
    double step, height; // m between the noise's lattice points, and its greatest value
    uint64_t seed;
} br_octave;

typedef struct br_warp {
    br_octave octaves[BR_MOST_OCTAVES];
    uint32_t octave_count;
    br_vec origin;
    double reach; // m. No point moves further.
} br_warp;

// `roughness` is 0 to 1, and `size` is from one large bump to the next.
br_warp br_make_warp(uint64_t seed, double roughness, double size, uint32_t octaves, br_vec origin);

br_vec br_warp_point(const br_warp *warp, br_vec point);

#endif
