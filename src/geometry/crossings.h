// Where a solid and a blade pass through each other, and which cells of each the other's points are in.
//
// Every answer is exact, on the blade's grid. Ties are broken as if the blade were moved by (e, e^2, e^3), for an
// infinitesimal e (Edelsbrunner and Mücke, 1990). The two shapes are treated alike: the solid is a blade of one cell.
#ifndef BR_CROSSINGS_H
#define BR_CROSSINGS_H

#include "base/sort.h"
#include "geometry/blade.h"

enum { BR_SOLID = 0, BR_BLADE = 1 };

// One numbering covers all points: the solid's, then the blade's.
typedef struct br_overlay {
    const br_surface *surface;
    const br_blade *blade;
    const br_vec *on_grid;
    uint32_t first_point[3];     // By shape, and one past the last.
    uint32_t triangle_counts[2]; // By shape
} br_overlay;

static inline void br_overlay_corners(const br_overlay *o, int shape, uint32_t triangle, uint32_t points[3]) {
    const uint32_t *own =
        shape == BR_SOLID ? o->surface->triangles.at[triangle].points : o->blade->faces.at[triangle].points;
    for (int k = 0; k < 3; k++)
        points[k] = o->first_point[shape] + own[k];
}

// The cells behind and in front of a triangle.
static inline const uint32_t *br_overlay_cells(const br_overlay *o, int shape, uint32_t triangle) {
    static const uint32_t OF_SOLID[2] = {0, BRUNT_NONE};
    return shape == BR_SOLID ? OF_SOLID : o->blade->walls.at[o->blade->faces.at[triangle].wall].cells;
}

// Where an edge of one shape passes through a triangle of the other.
typedef struct br_puncture {
    uint32_t from, to; // The lower first.
    uint32_t triangle;
    bool dives;     // From the triangle's front to its back.
    double along;   // The share of the way.
    br_vec weights; // Barycentric. Only for an edge of the blade.
} br_puncture;

// The segment that two triangles share. It has the part of the solid's triangle that is in front of the blade's on
// its left.
typedef struct br_crossing {
    uint32_t triangles[2]; // By shape
    uint32_t ends[2];      // Punctures
} br_crossing;

typedef struct br_crossings {
    BR_ARRAY(br_crossing) list;
    BR_ARRAY(br_puncture) punctures;
    br_groups of_triangle[2]; // By shape
} br_crossings;

br_crossings br_find_crossings(br_job *job, br_arena *arena, const br_overlay *o, const br_bvh *solid_bvh);

// Whether the segment between two grid points passes through a triangle of `shape`: 1 from its front to its back, -1
// the other way, or 0.
int br_passes_through(const br_overlay *o, br_vec from, br_vec to, int shape, uint32_t index);

// How many times a cell winds around a point. In a sound blade, one cell does so once.
typedef struct br_winding {
    uint32_t cell;
    int count;
} br_winding;

typedef BR_ARRAY(br_winding) br_winding_list;

// Adds a step through a triangle whose cells these are to the windings from `first` on. Zeros are left out.
void br_wind(br_arena *arena, br_winding_list *list, uint32_t first, const uint32_t cells[2], int step);

// Points that uncrossed edges join form a region, and share its windings.
typedef struct br_windings {
    uint32_t *regions; // For each point
    uint32_t *first;   // For each region, and one past the last.
    br_winding_list list;
} br_windings;

br_windings br_find_windings(br_job *job, br_arena *arena, const br_overlay *o, const br_crossings *crossings);

#endif
