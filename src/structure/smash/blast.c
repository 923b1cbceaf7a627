// A piece leaves along the normal of the ellipsoid that best fits the model's mass. That is radial for a boulder, away
// from the axis for a column, and out of the faces for a wall, with no case for any of them.
#include "structure/smash/blast.h"

#include "base/random.h"

// In units of sqrt(gravity * size), the speed that carries one model size at 45 degrees. Pieces from high up fly for
// longer, and need less.
#define SPEED_AT_GROUND 0.66
#define SPEED_AT_FULL_HEIGHT 0.42

#define SCATTER 0.6   // Of the direction, in standard deviations of the mass.
#define FAN 0.7       // How much pieces also head away from the centre, per model size off it.
#define MIN_CLIMB 0.2 // Rise over run.
#define MAX_CLIMB 0.6
#define ROOF_CLIMB 0.6 // More, for a piece that faces straight up.

// The speed at a piece's rim, as a share of its centre's.
#define MIN_TUMBLE 0.15
#define MAX_TUMBLE 0.7

// Seconds for the shock front to cross the model. A hit spreads more slowly, so that the eye finds it.
#define BLAST_CROSSING 0.25
#define HIT_CROSSING 0.45

#define HIT_REACH (0.22 * BR_STAGE_SIZE) // Where half of a hit's extra speed is left.
#define FAR_FROM_HIT 0.4                 // The share of the speed that every piece gets.
#define NEAR_HIT 1.2                     // The extra at the point itself.
#define SPALL 0.2                        // The share of pieces there that spray back.

// The covariance of the mass is L Lᵀ, with L lower triangular. L⁻¹ turns the model into a ball.
typedef struct ellipsoid {
    br_vec center;
    double xx, yx, yy, zx, zy, zz;
} ellipsoid;

static br_vec center_of_mass(const br_smash_stage *stage) {
    br_vec sum = {0};
    for (uint32_t i = 0; i < stage->count; i++)
        sum = br_add_scaled(sum, stage->colliders[i].center, stage->colliders[i].weight / stage->loose_count);
    return sum;
}

static double safe_root(double square) {
    return sqrt(br_max(square, BR_STAGE_TOLERANCE * BR_STAGE_TOLERANCE));
}

static ellipsoid fit_ellipsoid(const br_smash_stage *stage) {
    ellipsoid e = {.center = center_of_mass(stage)};
    double covariance[9] = {0};
    for (uint32_t i = 0; i < stage->count; i++) {
        const br_collider *collider = &stage->colliders[i];
        const double *g = collider->gyration;
        br_vec offset = br_sub(collider->center, e.center);
        for (int k = 0; k < 9; k++) {
            double own = (k % 4 ? 0 : (g[0] + g[4] + g[8]) / 2) - g[k];
            covariance[k] += (own + br_component(offset, k / 3) * br_component(offset, k % 3)) * collider->weight /
                             stage->loose_count;
        }
    }
    e.xx = safe_root(covariance[0]);
    e.yx = covariance[3] / e.xx;
    e.zx = covariance[6] / e.xx;
    e.yy = safe_root(covariance[4] - e.yx * e.yx);
    e.zy = (covariance[7] - e.zx * e.yx) / e.yy;
    e.zz = safe_root(covariance[8] - e.zx * e.zx - e.zy * e.zy);
    return e;
}

static br_vec to_ball(const ellipsoid *e, br_vec point) {
    br_vec offset = br_sub(point, e->center);
    double x = offset.x / e->xx, y = (offset.y - e->yx * x) / e->yy;
    return (br_vec){x, y, (offset.z - e->zx * x - e->zy * y) / e->zz};
}

// The ellipsoid's normal at a point of the ball.
static br_vec outward(const ellipsoid *e, br_vec in_ball) {
    double z = in_ball.z / e->zz, y = (in_ball.y - e->zy * z) / e->yy;
    return br_unit((br_vec){(in_ball.x - e->yx * y - e->zx * z) / e->xx, y, z});
}

typedef struct plan {
    const br_blast_def *def;
    ellipsoid shape;
    br_vec origin;
    double nearest; // From the origin to a piece. The front starts there, and a near miss counts as a hit.
    br_vec thrust;  // Into the model at the impact. It fades to nothing for an impact at the centre.
} plan;

typedef struct aim {
    br_vec direction;
    double strength;
} aim;

static double distance_from_origin(const plan *p, const br_collider *collider) {
    return br_length(br_sub(collider->center, p->origin));
}

// Outer pieces are faster, so that those behind them have room.
static aim aim_from_within(const plan *p, const br_collider *collider, br_random *random) {
    br_vec in_ball = to_ball(&p->shape, collider->center);
    br_vec normal = outward(&p->shape, br_add_scaled(in_ball, br_random_direction(random), SCATTER));
    return (aim){br_add_scaled(normal, br_sub(collider->center, p->shape.center), FAN / BR_STAGE_SIZE),
                 br_min(0.6 + 0.25 * br_length(in_ball), 1.1)};
}

static aim aim_from_hit(const plan *p, const br_collider *collider, br_random *random) {
    double reaches = (distance_from_origin(p, collider) - p->nearest) / HIT_REACH;
    double closeness = 1 / (1 + reaches * reaches);
    br_vec away = br_unit(br_sub(collider->center, p->origin));
    br_vec direction = br_scale(br_add(aim_from_within(p, collider, random).direction, away), 0.5);
    double thrust = br_random_unit(random) < SPALL * closeness ? -1 : 0.4 + closeness;
    return (aim){br_add_scaled(direction, p->thrust, thrust), FAR_FROM_HIT + NEAR_HIT * closeness};
}

// Nothing is thrown at the ground, nor straight up to fall back through what still stands.
static br_vec into_arc(br_vec direction, br_random *random) {
    br_vec heading = br_unit((br_vec){direction.x, 0, direction.z});
    heading.y = br_random_between(random, MIN_CLIMB, MAX_CLIMB) + ROOF_CLIMB * br_max(0, br_unit(direction).y);
    return br_unit(heading);
}

static br_launch launch(const plan *p, const br_collider *collider, br_random random) {
    const br_blast_def *def = p->def;
    aim a = def->impact ? aim_from_hit(p, collider, &random) : aim_from_within(p, collider, &random);
    double heaviness = br_clamp(sqrt(sqrt(collider->weight)), 0.75, 1.6);
    double speed = SPEED_AT_GROUND + (SPEED_AT_FULL_HEIGHT - SPEED_AT_GROUND) * collider->center.y / BR_STAGE_SIZE;
    speed *= sqrt(BR_STAGE_GRAVITY * BR_STAGE_SIZE) * a.strength / heaviness;
    speed *= br_random_between(&random, 0.65, 1.3);
    double spin = br_min(speed / collider->radius, def->max_spin / MAX_TUMBLE);
    spin *= br_random_between(&random, MIN_TUMBLE, MAX_TUMBLE);

    // A gentle push has no front to speak of, and pieces left waiting would hang in the air.
    double gentleness = br_min(def->force, 1), crossing = def->impact ? HIT_CROSSING : BLAST_CROSSING;
    br_launch result = {gentleness * crossing * (distance_from_origin(p, collider) - p->nearest) / BR_STAGE_SIZE};
    result.velocity = br_scale(into_arc(a.direction, &random), def->force * speed);
    result.spin = br_scale(br_random_direction(&random), gentleness * spin);
    return result;
}

br_blast br_blast_plan(br_arena *arena, const br_smash_stage *stage, const br_blast_def *def) {
    plan p = {.def = def, .shape = fit_ellipsoid(stage), .nearest = INFINITY};
    p.origin = def->impact ? *def->impact : p.shape.center;
    br_vec in_ball = to_ball(&p.shape, p.origin);
    p.thrust = br_scale(outward(&p.shape, in_ball), -br_min(br_length(in_ball), 1));
    for (uint32_t i = 0; i < stage->count; i++)
        if (!stage->colliders[i].anchored)
            p.nearest = br_min(p.nearest, distance_from_origin(&p, &stage->colliders[i]));
    br_blast blast = {BR_NEW(arena, br_launch, stage->count), p.origin};
    for (uint32_t i = 0; i < stage->count; i++)
        blast.launches[i] = launch(&p, &stage->colliders[i], br_random_for(def->seed, i));
    return blast;
}
