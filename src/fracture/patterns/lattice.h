// Three families of planes, which divide a box into blocks. One or more blocks make a cell.
#ifndef BR_LATTICE_H
#define BR_LATTICE_H

#include "base/random.h"
#include "fracture/patterns/pattern.h"

// For br_block_key.
enum { BR_MOST_BLOCKS = 1 << 20 };

// Where dot(normal, point - the box's centre) is `offset`, in the lattice's frame.
typedef struct br_lattice_plane {
    br_vec normal;
    double offset;
} br_lattice_plane;

typedef struct br_lattice {
    const br_pattern *pattern;
    br_frame frame;
    br_bounds box; // Of the solid, in the frame.
    uint32_t counts[3];
    br_lattice_plane *planes[3]; // One more than the blocks.

    // Gives the blocks of one cell the same key.
    uint64_t (*cell_key)(const void *context, const uint32_t block[3]);
    const void *context;

    br_points samples; // Of the solid, for br_count_lattice.
} br_lattice;

static inline uint64_t br_block_key(uint32_t x, uint32_t y, uint32_t z) {
    return ((uint64_t)x * 2 * BR_MOST_BLOCKS + y) * 2 * BR_MOST_BLOCKS + z;
}

// With axis 1 along the unit vector `up`, and axis 0 along the unit vector `along`. It has no planes yet.
br_lattice br_make_lattice(const br_pattern *p, br_vec along, br_vec up);

// Lays planes `step` apart from the low side of the box. Each is shifted, and tilted, by up to that share of a step.
void br_lay_planes(br_lattice *l, int axis, double step, double shift, double tilt, br_random *random);

// Roughly how many cells hold some of the solid. Slivers are missed.
uint32_t br_count_lattice(br_lattice *l);

// Only blocks that are near the solid are made.
void br_lattice_blade(const br_lattice *l, br_blade *blade);

#endif
