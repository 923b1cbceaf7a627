// A skeleton as its flesh shows it: which bones carry skin, and what hangs on what.
#ifndef BR_ANATOMY_H
#define BR_ANATOMY_H

#include "base/match.h"
#include "brunt/ragdoll.h"
#include "surface/figure.h"

enum { BR_MOST_NOTES = 8 };

typedef struct br_flesh {
    double area;
    br_vec sum; // Of its points, by area.
    br_bounds box;
} br_flesh;

typedef struct br_anatomy {
    br_arena *arena;
    const br_figure *f;
    uint32_t count, root;
    double *areas;              // For each vertex. Gear has none.
    uint32_t *parents;          // A stray, such as a foot on the root, hangs on the bone that it lies against.
    br_flesh *own, *whole;      // For each bone; and with all that hangs on it.
    br_vec side;                // Square to the plane of symmetry. Once forward is known, to the left.
    double middle, size, floor; // Of that plane, along `side`.

    brunt_ragdoll_def *def;
    uint32_t legs, arms, strays, gear, hinges_by_clips;
} br_anatomy;

// anatomy.c
void br_study_flesh(br_anatomy *a);
// limbs.c: the bodies' names, roles, bones and parents; the sets; and forward.
void br_find_limbs(br_anatomy *a);
// fitting.c: their capsules, masses and joints.
void br_fit_bodies(br_anatomy *a);

static inline br_vec br_bone_origin(const br_anatomy *a, uint32_t bone) {
    return br_widen(a->f->skin->bones[bone].bind.position);
}

static inline br_vec br_flesh_center(br_flesh flesh) {
    return br_scale(flesh.sum, flesh.area > 0 ? 1 / flesh.area : 0);
}

// m, from the plane of symmetry.
static inline double br_aside(const br_anatomy *a, br_vec point) {
    return br_dot(point, a->side) - a->middle;
}

// The body whose bone is the nearest at or above this one.
static inline uint32_t br_body_over(const br_anatomy *a, uint32_t bone) {
    for (; bone != BRUNT_NONE; bone = a->parents[bone])
        for (uint32_t i = 0; i < a->def->body_count; i++)
            if (a->def->bodies[i].bone == bone)
                return i;
    return 0;
}

#endif
