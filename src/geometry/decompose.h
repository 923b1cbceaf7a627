// Covers a closed mesh with a few convex hulls that do not overlap each other.
#ifndef BR_DECOMPOSE_H
#define BR_DECOMPOSE_H

#include "brunt/pieces.h"
#include "geometry/halve.h"
#include "geometry/hull.h"

// A hull with room for the most points that one may have.
typedef struct br_hull_room {
    brunt_vec3 points[BRUNT_MAX_HULL_POINTS];
    uint8_t triangles[6 * BRUNT_MAX_HULL_POINTS];
    uint32_t point_count, triangle_count;
    double volume;
} br_hull_room;

// A hull must be found among its points as they will be stored, or it is not quite convex. This moves them to a grid
// that floats hold exactly.
void br_round_to_floats(br_points points);

// It has no points if the given ones lie in a plane.
void br_fill_hull(br_huller *huller, br_points points, uint32_t budget, br_hull_room *hull);

void br_copy_hull(const brunt_hull *from, br_hull_room *hull);

typedef struct br_mesh_part {
    br_patch patch;
    br_hull_room hull;
    br_plane split;
    double hollowness; // m², 0 if it is convex, and below 0 until it has been measured.
} br_mesh_part;

typedef struct br_face_sample {
    br_vec center, normal;
} br_face_sample;

// Start from all zero but the first four fields, and keep it between meshes to reuse its memory.
typedef struct br_decomposer {
    br_arena *arena;
    uint32_t most_hulls, most_points;
    double tolerance; // The share of the hulls that may be empty.

    br_patch mesh;                  // In. It is used up.
    BR_ARRAY(br_hull_room *) hulls; // Out

    br_huller huller;
    br_halver halver;
    BR_ARRAY(br_mesh_part *) parts; // Those past `part_count` are spare.
    uint32_t part_count;
    BR_ARRAY(br_face_sample) faces;
} br_decomposer;

// `volume` is the mesh's, and `surroundings` that of all that touches it, or INFINITY. A hollow is judged against the
// lesser, so a large mesh keeps a small one that has something in it. A mesh that is flat gives no hull.
void br_decompose(br_decomposer *d, double volume, double surroundings);

#endif
