// A piece's hulls and inertia, made sturdy enough for any physics engine.
#ifndef BR_COLLIDER_H
#define BR_COLLIDER_H

#include "base/arena.h"
#include "base/vec.h"
#include "brunt/pieces.h"

// m. Thinner colliders are padded to this. An engine's own tolerances would swallow them.
#define BR_MIN_THICKNESS 0.02

// One hull, about its piece's centre of mass. It is never flat.
typedef struct br_collider_part {
    brunt_vec3 *points;
    uint32_t point_count;
    brunt_vec3 box[8]; // The corners of a box about the hull, for when an engine refuses that.
    br_vec middle;
} br_collider_part;

typedef struct br_collider {
    br_vec center; // Of mass, at rest.
    br_collider_part *parts;
    uint32_t part_count;
    brunt_vec3 *points; // Of all the parts.
    uint32_t point_count;
    bool anchored;
    double radius;      // About `center`.
    double weight;      // Its mass over that of the mean piece that can move. 0 if it is anchored.
    double gyration[9]; // Its inertia over its mass.
} br_collider;

// `scale` multiplies every length. It leaves `center` and `weight` to the caller.
br_collider br_collider_make(br_arena *arena, const brunt_piece *piece, double scale);

#endif
