// The connected parts of each cell, and how they become pieces.
#ifndef BR_FRAGMENTS_H
#define BR_FRAGMENTS_H

#include "brunt/fracture.h"
#include "geometry/cut.h"

// Every triangle of every cell is a face. Faces below the surface's triangle count are its triangles. After them come
// two for each cap: as it is, and reversed.
static inline uint32_t br_cap_face(const br_cut *cut, uint32_t cap, uint32_t reversed) {
    return cut->surface->triangles.count + 2 * cap + reversed;
}

static inline uint32_t br_face_count(const br_cut *cut) {
    return br_cap_face(cut, cut->first_cap[cut->voronoi->walls.count], 0);
}

static inline void br_face_points(const br_cut *cut, uint32_t face, uint32_t points[3]) {
    uint32_t side = face - cut->surface->triangles.count;
    bool outer = face < cut->surface->triangles.count, reversed = !outer && side % 2;
    const uint32_t *source = outer ? cut->surface->triangles.at[face].points : cut->caps[side / 2].points;
    points[0] = source[0];
    points[1] = source[1 + reversed];
    points[2] = source[2 - reversed];
}

typedef struct br_fragment {
    double volume, area;
    br_bounds bounds;
    uint32_t cell;
} br_fragment;

// The caps that two fragments share.
typedef struct br_contact {
    uint32_t fragments[2];
    double area;
    br_vec normal, center; // Both multiplied by the area. The normal points into the second.
} br_contact;

typedef struct br_fragments {
    BR_ARRAY(br_fragment) list; // In order of cell.
    uint32_t *of_face;          // BRUNT_NONE for a triangle that was replaced.
    BR_ARRAY(br_contact) contacts;
} br_fragments;

// A cavity belongs to the fragment around it.
br_fragments br_find_fragments(br_job *job, const br_cut *cut);

typedef struct br_grouping {
    uint32_t *piece_of_fragment; // BRUNT_NONE for a speck with no volume and no neighbour.
    uint32_t piece_count;
    uint32_t crumbs_merged;
} br_grouping;

// Merges each crumb into a neighbour. Crumbs that have some body stay pieces if that is needed to have `fewest`.
br_grouping br_merge_crumbs(br_arena *arena, const br_cut *cut, const br_fragments *fragments, double crumb_size,
                            uint32_t fewest);

#endif
