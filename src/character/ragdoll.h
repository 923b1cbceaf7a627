// The inside of a ragdoll. Each body's own space is its capsule's: about its middle, and along Y.
#ifndef BR_RAGDOLL_H
#define BR_RAGDOLL_H

#include "brunt/ragdoll.h"
#include "surface/figure.h"

typedef struct br_segment {
    brunt_pose offset, unoffset; // From its bone, and back.
    double half_length;
    br_vec inertia;
    brunt_quat frames[2]; // Of its joint, in its parent's space and in its own.
    br_vec anchor;        // Of its joint, in its own space.
    double limb_inertia;  // About its joint, of all that hangs on that.
    uint32_t limb;        // A bit for it, and for each body that hangs on it.
} br_segment;

typedef struct br_ragdoll {
    brunt_ragdoll shown;
    brunt_ragdoll_def def;
    br_arena arena;
    br_segment segments[BRUNT_MAX_RAGDOLL_BODIES];
    uint32_t all, standing; // The second is the bodies of the limbs that it stands on.
    uint32_t ends;          // Those on which nothing hangs.
    double size;            // m
} br_ragdoll;

static inline const br_ragdoll *br_ragdoll_of(const brunt_ragdoll *shown) {
    return (const br_ragdoll *)shown;
}

static inline br_vec br_capsule_end(const br_ragdoll *r, uint32_t body, brunt_pose pose, double sign) {
    return br_transform(pose, (br_vec){0, sign * r->segments[body].half_length, 0});
}

static inline double br_lowest_of(const br_ragdoll *r, uint32_t body, brunt_pose pose, br_vec up) {
    return br_min(br_dot(br_capsule_end(r, body, pose, -1), up), br_dot(br_capsule_end(r, body, pose, 1), up)) -
           r->def.bodies[body].radius;
}

static inline br_vec br_nearest_between(br_vec p, br_vec a, br_vec b) {
    br_vec span = br_sub(b, a);
    return br_add_scaled(a, span, br_clamp(br_dot(br_sub(p, a), span) / br_max(br_dot(span, span), 1e-12), 0, 1));
}

// On its axis.
static inline br_vec br_nearest_in(const br_ragdoll *r, uint32_t body, brunt_pose pose, br_vec point) {
    return br_nearest_between(point, br_capsule_end(r, body, pose, -1), br_capsule_end(r, body, pose, 1));
}

// A bit for each body whose role is in a range.
uint32_t br_with_roles(const br_ragdoll *r, brunt_role first, brunt_role last);

#endif
