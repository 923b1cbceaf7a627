// Gives a flat blade its noise and its gap.
#ifndef BR_ROUGHEN_H
#define BR_ROUGHEN_H

#include "geometry/blade.h"
#include "geometry/warp.h"

// Space with a grain: lengths along `axis` count for 1 / `factor`.
typedef struct br_stretch {
    br_vec axis;
    double factor;
} br_stretch;

static inline br_vec br_stretched(br_stretch s, br_vec v) {
    return br_add_scaled(v, s.axis, (s.factor - 1) * br_dot(v, s.axis));
}

static inline br_vec br_squashed(br_stretch s, br_vec v) {
    return br_stretched((br_stretch){s.axis, 1 / s.factor}, v);
}

typedef struct br_roughness {
    br_warp warp; // In squashed space.
    br_stretch stretch;
    double gap;
} br_roughness;

// The longest edge, in squashed space, that a rough wall has near the solid.
static inline double br_rough_edge(const br_roughness *r) {
    const double steps_per_edge = 1.2;
    return r->warp.octave_count ? steps_per_edge * r->warp.octaves[r->warp.octave_count - 1].step : INFINITY;
}

// How far a point of the blade can move, in squashed space. Walls that have only one cell must stand further than this
// from the solid.
static inline double br_rough_reach(const br_roughness *r) {
    return r->warp.reach + BR_LONGEST_SHRINK * r->gap / 2;
}

// Replaces the welded blade's points, faces and walls. It needs welding again. Detail is spent only near the solid.
void br_roughen_blade(br_job *job, br_blade *blade, const br_roughness *roughness, const br_surface *s,
                      const br_bvh *bvh);

#endif
