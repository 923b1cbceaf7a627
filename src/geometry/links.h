// Which triangles of a surface meet along each edge, and the shells that this makes of them.
#ifndef BR_LINKS_H
#define BR_LINKS_H

#include "base/sort.h"
#include "geometry/surface.h"

typedef struct br_links {
    uint32_t *twins;        // For each half-edge, the one that runs back along it, or BRUNT_NONE.
    uint32_t unpaired;      // Half-edges with no twin.
    uint32_t open_edges;    // Edges of one triangle.
    uint32_t crowded_edges; // Edges of three or more.
    br_edges clashes;       // Pairs of half-edges that are alone on their edge, but run the same way.
} br_links;

// Replaces `links`, which starts as all zero. On a crowded edge, each triangle is paired with the one across the
// solid from it, so that shells which only touch stay apart.
void br_link(br_surface *s, br_links *links);

static inline bool br_is_watertight(const br_links *links) {
    return !links->unpaired && !links->crowded_edges;
}

// Gives each fan of triangles its own point, where several meet at one. The twins stay valid.
void br_separate_fans(br_surface *s, const br_links *links);

typedef struct br_shell {
    double area, volume; // The volume is signed, and means something only once the shell is closed.
    br_vec origin;       // A point on it, from which volumes are measured.
    bool open;
} br_shell;

typedef struct br_shells {
    br_shell *at;
    uint32_t count;
    uint32_t *of_triangle;
    br_groups triangles;
} br_shells;

br_shells br_find_shells(br_arena *arena, const br_surface *s, const br_links *links);

#endif
