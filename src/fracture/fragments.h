// The connected parts of each cell, and how they become pieces.
#ifndef BR_FRAGMENTS_H
#define BR_FRAGMENTS_H

#include "base/job.h"
#include "brunt/fracture.h"
#include "geometry/contacts.h"
#include "geometry/cut.h"

// Every triangle of every cell is a face. Faces below the surface's triangle count are its triangles. After them come
// two for each cap: as it is, and reversed.
static inline uint32_t br_cap_face(const br_cut *cut, uint32_t cap, uint32_t reversed) {
    return cut->surface->triangles.count + 2 * cap + reversed;
}

static inline uint32_t br_face_count(const br_cut *cut) {
    return br_cap_face(cut, cut->first_cap[cut->walls.count], 0);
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

typedef struct br_fragments {
    BR_ARRAY(br_fragment) list; // In order of cell.
    uint32_t *of_face;          // BRUNT_NONE for a face that is in no cell.
    br_contacts contacts;       // Between fragments
} br_fragments;

// A cavity belongs to the fragment around it.
br_fragments br_find_fragments(br_job *job, const br_cut *cut);

typedef struct br_grouping {
    uint32_t *piece_of_fragment; // BRUNT_NONE for a speck with no volume and no neighbour.
    uint32_t piece_count;
    uint32_t crumbs_merged;
} br_grouping;

typedef struct br_crumb_rule {
    double size;     // As a share of the mean piece.
    uint32_t fewest; // Crumbs that have some body stay pieces if that is needed to have this many.
    bool graded;     // A crumb must be that small beside its neighbour too.
} br_crumb_rule;

// Merges each crumb into a neighbour.
br_grouping br_merge_crumbs(br_arena *arena, const br_cut *cut, const br_fragments *fragments, br_crumb_rule rule);

#endif
