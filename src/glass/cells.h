// The patterns that glass breaks in, as convex cells in a pane's plane.
#ifndef BR_CELLS_H
#define BR_CELLS_H

#include "base/random.h"

enum { BR_MOST_CELL_CORNERS = 20 };

// Anticlockwise, with z at 0.
typedef struct br_glass_cell {
    br_vec corners[BR_MOST_CELL_CORNERS];
    uint32_t count;
} br_glass_cell;

typedef void br_cell_fn(void *context, const br_glass_cell *cell);

// Both cover the box, and may overhang it.
void br_crumble(br_bounds box, double grain, uint64_t seed, br_cell_fn *visit, void *context);
void br_splinter(br_bounds box, br_vec impact, uint64_t seed, br_cell_fn *visit, void *context);

#endif
