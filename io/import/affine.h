// Transforms that may scale, shear and mirror.
#ifndef BR_IMPORT_AFFINE_H
#define BR_IMPORT_AFFINE_H

#include "base/vec.h"

// Where the three axes and the origin go.
typedef struct br_affine {
    br_vec x, y, z, origin;
} br_affine;

static inline br_affine br_affine_scaling(double scale) {
    return (br_affine){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
}

static inline br_vec br_affine_vector(const br_affine *m, br_vec v) {
    return br_add_scaled(br_add_scaled(br_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline br_vec br_affine_point(const br_affine *m, br_vec p) {
    return br_add(br_affine_vector(m, p), m->origin);
}

// `inner` first, then `outer`.
static inline br_affine br_affine_join(const br_affine *outer, br_affine inner) {
    return (br_affine){br_affine_vector(outer, inner.x), br_affine_vector(outer, inner.y),
                       br_affine_vector(outer, inner.z), br_affine_point(outer, inner.origin)};
}

static inline br_affine br_affine_add_scaled(br_affine a, const br_affine *b, double s) {
    return (br_affine){br_add_scaled(a.x, b->x, s), br_add_scaled(a.y, b->y, s), br_add_scaled(a.z, b->z, s),
                       br_add_scaled(a.origin, b->origin, s)};
}

static inline bool br_affine_mirrors(const br_affine *m) {
    return br_dot(m->x, br_cross(m->y, m->z)) < 0;
}

// Along the inverse transpose, but by cofactors, which exist for a flattening transform too. Not of unit length.
static inline br_vec br_affine_normal(const br_affine *m, br_vec normal) {
    br_affine cofactors = {br_cross(m->y, m->z), br_cross(m->z, m->x), br_cross(m->x, m->y), {0, 0, 0}};
    return br_scale(br_affine_vector(&cofactors, normal), br_affine_mirrors(m) ? -1 : 1);
}

#endif
