// Finished pieces as geometry again, for the steps that come after a cut.
#ifndef BR_FRACTURE_SHAPES_H
#define BR_FRACTURE_SHAPES_H

#include "fracture/fractured.h"
#include "geometry/solid.h"

static inline double br_model_grain(const brunt_fractured *model) {
    return br_grain_of(br_bounds_of(model->report.bounds));
}

typedef enum br_faces { BR_OUTER_FACES = 1, BR_CUT_FACES = 2, BR_ALL_FACES = 3 } br_faces;

// Some faces of the listed pieces, or of the first `count` if `pieces` is NULL. It has positions only, is not welded,
// and has its BVH: it is for rays and distances. Each triangle's `reverse` is its piece.
br_solid br_gather_pieces(br_arena *arena, const br_fractured *model, const uint32_t *pieces, uint32_t count,
                          br_faces faces);

// The piece that holds a point, among those gathered with all their faces, or BRUNT_NONE.
uint32_t br_piece_at(const br_solid *pieces, br_vec point);

// m across a usual piece that is not anchored.
double br_piece_width(const br_fractured *model);

static inline br_vec br_placed_point(const brunt_embedded *e, br_vec point) {
    return br_transform(e->pose, (br_vec){point.x * e->scale.x, point.y * e->scale.y, point.z * e->scale.z});
}

static inline bool br_is_sound_placing(const brunt_embedded *e) {
    return e->scale.x > 0 && e->scale.y > 0 && e->scale.z > 0 &&
           br_is_finite(br_add(br_widen(e->scale), br_widen(e->pose.position))) &&
           fabs(br_quat_dot(e->pose.rotation, e->pose.rotation) - 1) < 1e-3;
}

// One piece with all its attributes, ready to cut. It needs no repair.
br_solid br_reload_piece(br_arena *arena, const brunt_fractured *model, const brunt_piece *piece,
                         const brunt_repair_def *repair);

#endif
