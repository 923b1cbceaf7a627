// Finished pieces as geometry again, for the steps that come after a cut.
#ifndef BR_FRACTURE_SHAPES_H
#define BR_FRACTURE_SHAPES_H

#include "fracture/fractured.h"
#include "geometry/solid.h"

static inline br_vec br_mesh_point(const brunt_mesh *mesh, uint32_t vertex) {
    return br_load(brunt_stream_at(mesh->positions, 3, vertex));
}

static inline void br_mesh_corners(const brunt_mesh *mesh, uint32_t triangle, br_vec corners[3]) {
    for (int k = 0; k < 3; k++)
        corners[k] = br_mesh_point(mesh, mesh->indices[3 * (size_t)triangle + k]);
}

static inline double br_model_grain(const brunt_fractured *model) {
    return br_grain_of(br_bounds_of(model->report.bounds));
}

typedef enum br_faces { BR_OUTER_FACES = 1, BR_CUT_FACES = 2, BR_ALL_FACES = 3 } br_faces;

// Some faces of the listed pieces, or of the first `count` if `pieces` is NULL. It has positions only, is not welded,
// and has its BVH: it is for rays and distances. Each triangle's `reverse` is its piece.
br_solid br_gather_pieces(br_arena *arena, const br_fractured *model, const uint32_t *pieces, uint32_t count,
                          br_faces faces);

// One piece with all its attributes, ready to cut. It needs no repair.
br_solid br_reload_piece(br_arena *arena, const brunt_fractured *model, const brunt_piece *piece,
                         const brunt_repair_def *repair);

#endif
