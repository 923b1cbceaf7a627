// A solid after a cut: each outer triangle belongs to a cell, and each wall between two cells is capped once for both.
// So neighbours match to the bit, and every cell is closed by construction. divide.h and blade.h both make one.
#ifndef BR_CUT_H
#define BR_CUT_H

#include "geometry/surface.h"

// A triangle of a cut face. It faces out of the wall's first cell, and the second cell uses it reversed.
typedef struct br_cap {
    uint32_t points[3];
    uint32_t wall;
} br_cap;

typedef struct br_cut_wall {
    uint32_t cells[2]; // Either may be BRUNT_NONE, for a side that is left empty.
    br_vec normal;     // Any length. A curved wall's UVs are projected along it.
} br_cut_wall;

typedef BR_ARRAY(br_cap) br_caps;
typedef BR_ARRAY(br_cut_wall) br_cut_walls;

typedef struct br_cut {
    br_surface *surface;
    uint32_t cell_count;
    br_indices cells; // For each triangle. BRUNT_NONE for one that has been replaced by its parts, or removed.

    br_cut_walls walls;
    br_cap *caps;
    uint32_t *first_cap;   // For each wall, and one past the last.
    uint32_t first_corner; // Points from here on lie inside the solid.

    double grain; // m. Features smaller than this are rounding noise, to the cut's grid or to the surface.
    double gap;   // m. If it is above 0, each wall has only one cell.
    bool curved;  // The walls are not flat.
} br_cut;

// Makes `caps` and `first_cap` from batches that are in order of wall.
void br_gather_caps(br_cut *cut, const br_caps *batches, uint32_t batch_count);

#endif
