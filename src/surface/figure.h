// The inside of a figure.
#ifndef BR_FIGURE_H
#define BR_FIGURE_H

#include "base/angle.h"
#include "base/array.h"
#include "base/simd.h"
#include "base/sort.h"
#include "brunt/figure.h"
#include "brunt/physics.h"

// A few triangles that lie together. However they are posed, they stay near where their bones put their sphere.
typedef struct br_patch_of_skin {
    brunt_vec3 center;
    float radius;
    uint32_t first_triangle, triangle_count, first_bone, bone_count; // In `triangles` and `patch_bones`.
} br_patch_of_skin;

// Where two bones' skins meet.
typedef struct br_seam {
    brunt_box box;
    uint32_t bones[2];
} br_seam;

typedef struct br_figure {
    brunt_figure shown;
    br_arena arena;
    const brunt_mesh *mesh;
    const brunt_skin *skin;
    brunt_pose *unbinds; // The inverse of each bone's bind pose.

    BR_ARRAY(br_patch_of_skin) patches;
    BR_ARRAY(br_patch_of_skin) regions; // Each is a run of patches.
    br_indices region_ends;             // The patch after each one's last.
    uint32_t *triangles;
    br_indices patch_bones;

    BR_ARRAY(br_seam) seams; // Each is there both ways round.
    br_groups seams_of;      // By their first bone.
} br_figure;

static inline const br_figure *br_figure_of(const brunt_figure *shown) {
    return (const br_figure *)shown;
}

static inline br_vec br_rest_point(const br_figure *f, uint32_t vertex) {
    return br_load(brunt_stream_at(f->mesh->positions, 3, vertex));
}

static inline br_vec br_rest_corner(const br_figure *f, uint32_t triangle, int corner) {
    return br_rest_point(f, f->mesh->indices[3 * (size_t)triangle + corner]);
}

static inline uint32_t br_corner_bone(const br_figure *f, uint32_t triangle, int corner) {
    return f->shown.influences[f->mesh->indices[3 * (size_t)triangle + corner]].bones[0];
}

// From the reference pose to the world, by columns.
typedef struct br_bone_matrix {
    br_f4 x, y, z, origin;
} br_bone_matrix;

// skinning.c
bool br_check_world_pose(const br_figure *f, const brunt_pose *world, brunt_error *error);
// `origin` is taken off the results, so that they keep their precision far from the world's.
void br_bone_matrices(const br_figure *f, const brunt_pose *world, br_vec origin, br_bone_matrix *matrices);

static inline br_f4 br_turn_by(const br_bone_matrix *m, const float *v) {
    return br_f4_add(br_f4_add(br_f4_mul(m->x, br_f4_splat(v[0])), br_f4_mul(m->y, br_f4_splat(v[1]))),
                     br_f4_mul(m->z, br_f4_splat(v[2])));
}

static inline br_vec br_lanes(br_f4 v) {
    float lanes[4];
    br_f4_store(lanes, v);
    return br_load(lanes);
}

static inline br_f4 br_skin_vector(const br_bone_matrix *matrices, const brunt_influence *in, const float *v,
                                   bool is_point) {
    br_f4 sum = br_f4_splat(0);
    for (int k = 0; k < 4 && in->weights[k] > 0; k++) {
        const br_bone_matrix *m = &matrices[in->bones[k]];
        br_f4 moved = is_point ? br_f4_add(br_turn_by(m, v), m->origin) : br_turn_by(m, v);
        sum = br_f4_add(sum, br_f4_mul(moved, br_f4_splat(in->weights[k])));
    }
    return sum;
}

// patches.c
void br_divide_skin(br_figure *f, br_arena *arena);

#endif
