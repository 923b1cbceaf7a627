// Rays against a surface's triangles, and points spread over them. For judgements that need not be exact.
#ifndef BR_RAYS_H
#define BR_RAYS_H

#include "base/random.h"
#include "geometry/bvh.h"
#include "geometry/surface.h"

// The boxes are padded enough to hold the triangles when br_unite has nudged them.
br_bvh br_triangle_bvh(br_arena *arena, const br_surface *s);

// A unit vector that no face of a real model is likely to lie along.
#define BR_OFF_EVERY_AXIS br_unit((br_vec){0.2683, 0.8111, 0.5197})

typedef struct br_hit {
    uint32_t triangle;
    double distance;
    int crossing; // 1 where the ray leaves the solid through the triangle's back, -1 where it enters by the front.
} br_hit;

// Returns how far to go on looking.
typedef double br_hit_fn(void *context, br_hit hit, double reach);

// Visits hits in no set order. `direction` is a unit vector.
void br_trace(const br_surface *s, const br_bvh *bvh, br_vec origin, br_vec direction, br_hit_fn *visit, void *context);

// The nearest hit on a triangle that has none of the `ignored` flags. Its triangle is BRUNT_NONE if there is none.
br_hit br_first_hit(const br_surface *s, const br_bvh *bvh, br_vec origin, br_vec direction, uint16_t ignored);

// Whether the ray meets the triangle abc. Fills all of `hit` but its triangle.
bool br_ray_meets(br_vec origin, br_vec direction, br_vec a, br_vec b, br_vec c, br_hit *hit);

bool br_meets_segment(const br_surface *s, const br_bvh *bvh, br_vec from, br_vec to);
bool br_is_in_solid(const br_surface *s, const br_bvh *bvh, br_vec point);

// Whether a box may hold some of the solid. It can err towards yes.
bool br_box_meets_solid(const br_surface *s, const br_bvh *bvh, br_bounds box);

// The point of the triangle abc that is nearest to p.
br_vec br_nearest_on_triangle(br_vec p, br_vec a, br_vec b, br_vec c);

// The nearest triangle within `reach`, or BRUNT_NONE with a distance of `reach`. `crossing` is left at 0.
br_hit br_nearest_triangle(const br_surface *s, const br_bvh *bvh, br_vec point, double reach);

typedef struct br_sample {
    br_vec point, normal;
} br_sample;

br_sample br_sample_triangle(const br_surface *s, const br_triangle *t, br_random *random);

// Spreads `count` samples evenly by area over the listed triangles, or over the first `triangle_count` if `triangles`
// is NULL. Returns how many it made, which is 0 if they have no area.
uint32_t br_scatter(const br_surface *s, const uint32_t *triangles, uint32_t triangle_count, br_random *random,
                    br_sample *samples, uint32_t count);

#endif
