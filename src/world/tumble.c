#include "world/tumble.h"

#include "base/simd.h"

#include <string.h>

enum {
    PASSES = 2,
    FLOATS = sizeof(br_tumbler) / sizeof(float),
    CHANGED = offsetof(br_tumbler, corners) / sizeof(float)
};

#define PUSH_OUT 1.5f // m/s
#define BOUNCE 0.15f  // Off the wall.
#define TINY 1e-12f

typedef struct v3 {
    br_f4 x, y, z;
} v3;

typedef struct plane {
    v3 normal;
    br_f4 offset;
} plane;

// br_tumbler, with a lane for each body.
typedef struct lanes {
    v3 position, axis;
    br_f4 w;
    v3 velocity, spin;
    br_f4 gap;
    v3 corners[BR_CORNERS];
    br_f4 nimbleness, core, friction, drag;
    plane floor, wall;
    v3 floor_velocity;
} lanes;
_Static_assert(sizeof(lanes) == BR_LANES * sizeof(br_tumbler), "The two must have the same fields.");

static inline br_f4 mul_add(br_f4 a, br_f4 b, br_f4 c) {
    return br_f4_add(br_f4_mul(a, b), c);
}

static inline v3 add_scaled(v3 a, v3 b, br_f4 s) {
    return (v3){mul_add(b.x, s, a.x), mul_add(b.y, s, a.y), mul_add(b.z, s, a.z)};
}

static inline v3 add(v3 a, v3 b) {
    return (v3){br_f4_add(a.x, b.x), br_f4_add(a.y, b.y), br_f4_add(a.z, b.z)};
}

static inline v3 scale(v3 a, br_f4 s) {
    return (v3){br_f4_mul(a.x, s), br_f4_mul(a.y, s), br_f4_mul(a.z, s)};
}

static inline br_f4 dot(v3 a, v3 b) {
    return mul_add(a.x, b.x, mul_add(a.y, b.y, br_f4_mul(a.z, b.z)));
}

static inline v3 cross(v3 a, v3 b) {
    return (v3){br_f4_sub(br_f4_mul(a.y, b.z), br_f4_mul(a.z, b.y)),
                br_f4_sub(br_f4_mul(a.z, b.x), br_f4_mul(a.x, b.z)),
                br_f4_sub(br_f4_mul(a.x, b.y), br_f4_mul(a.y, b.x))};
}

static inline br_f4 times(br_f4 a, float s) {
    return br_f4_mul(a, br_f4_splat(s));
}

static inline br_f4 positive(br_f4 a) {
    return br_f4_max(a, br_f4_splat(0));
}

// A corner may close its gap in this step, and no more. Velocities are relative to the floor here.
static inline void meet_floor(lanes *b, v3 arm, br_f4 allowed) {
    br_f4 one = br_f4_splat(1);
    v3 moving = add(b->velocity, cross(b->spin, arm)), lever = cross(arm, b->floor.normal);
    br_f4 sinking = times(dot(moving, b->floor.normal), -1);
    br_f4 push = br_f4_div(positive(br_f4_sub(sinking, allowed)), mul_add(b->nimbleness, dot(lever, lever), one));
    v3 sliding = add_scaled(moving, b->floor.normal, sinking);
    br_f4 speed = br_f4_sqrt(br_f4_add(dot(sliding, sliding), br_f4_splat(TINY)));
    br_f4 grip = br_f4_min(br_f4_div(br_f4_mul(b->friction, push), speed),
                           br_f4_div(one, mul_add(b->nimbleness, dot(arm, arm), one)));
    v3 impulse = add_scaled(scale(b->floor.normal, push), sliding, times(grip, -1));
    b->velocity = add(b->velocity, impulse);
    b->spin = add_scaled(b->spin, cross(arm, impulse), b->nimbleness);
}

// It is lifted out of the floor straight up, where no wall can be.
static void lie_on_floor(lanes *b, v3 up, float seconds) {
    v3 arms[BR_CORNERS];
    br_f4 allowed[BR_CORNERS], height = br_f4_sub(dot(b->position, b->floor.normal), b->floor.offset);
    for (int i = 0; i < BR_CORNERS; i++) {
        v3 corner = b->corners[i];
        arms[i] = add_scaled(corner, cross(b->axis, add_scaled(cross(b->axis, corner), corner, b->w)), br_f4_splat(2));
        br_f4 gap = br_f4_add(height, dot(arms[i], b->floor.normal));
        b->gap = i ? br_f4_min(b->gap, gap) : gap;
        allowed[i] = times(positive(gap), 1 / seconds);
    }
    br_f4 kept = positive(mul_add(b->drag, br_f4_splat(-seconds), br_f4_splat(1)));
    b->velocity = scale(add_scaled(b->velocity, b->floor_velocity, br_f4_splat(-1)), kept);
    b->spin = scale(b->spin, kept);
    for (int i = 0; i < PASSES * BR_CORNERS; i++)
        meet_floor(b, arms[i % BR_CORNERS], allowed[i % BR_CORNERS]);
    b->velocity = add(b->velocity, b->floor_velocity);
    b->position = add_scaled(b->position, up, br_f4_min(positive(times(b->gap, -1)), br_f4_splat(PUSH_OUT * seconds)));
    b->floor.offset = mul_add(dot(b->floor_velocity, b->floor.normal), br_f4_splat(seconds), b->floor.offset);
}

static void meet_wall(lanes *b, float seconds) {
    br_f4 gap = positive(br_f4_sub(dot(b->position, b->wall.normal), br_f4_add(b->wall.offset, b->core)));
    br_f4 excess = positive(times(mul_add(gap, br_f4_splat(1 / seconds), dot(b->velocity, b->wall.normal)), -1));
    b->velocity = add_scaled(b->velocity, b->wall.normal, times(excess, 1 + BOUNCE));
    br_f4 depth = br_f4_sub(mul_add(b->core, br_f4_splat(0.5f), b->wall.offset), dot(b->position, b->wall.normal));
    b->position = add_scaled(b->position, b->wall.normal, br_f4_min(positive(depth), br_f4_splat(PUSH_OUT * seconds)));
}

static void advance(lanes *b, float seconds) {
    b->position = add_scaled(b->position, b->velocity, br_f4_splat(seconds));
    v3 half = scale(b->spin, br_f4_splat(seconds / 2));
    v3 axis = add_scaled(add(b->axis, cross(half, b->axis)), half, b->w);
    br_f4 w = br_f4_sub(b->w, dot(half, b->axis));
    br_f4 unit = br_f4_div(br_f4_splat(1), br_f4_sqrt(mul_add(w, w, dot(axis, axis))));
    b->axis = scale(axis, unit);
    b->w = br_f4_mul(w, unit);
}

void br_tumble(br_tumbler *const bodies[BR_LANES], brunt_vec3 gravity, brunt_vec3 up, float seconds) {
    union {
        lanes b;
        float floats[FLOATS][BR_LANES];
    } all;
    for (int lane = 0; lane < BR_LANES; lane++)
        for (size_t i = 0; i < FLOATS; i++)
            memcpy(&all.floats[i][lane], (const char *)bodies[lane] + i * sizeof(float), sizeof(float));
    v3 pull = {br_f4_splat(gravity.x), br_f4_splat(gravity.y), br_f4_splat(gravity.z)};
    all.b.velocity = add_scaled(all.b.velocity, pull, br_f4_splat(seconds));
    meet_wall(&all.b, seconds);
    lie_on_floor(&all.b, (v3){br_f4_splat(up.x), br_f4_splat(up.y), br_f4_splat(up.z)}, seconds);
    advance(&all.b, seconds);
    for (int lane = 0; lane < BR_LANES; lane++) {
        for (size_t i = 0; i < CHANGED; i++)
            memcpy((char *)bodies[lane] + i * sizeof(float), &all.floats[i][lane], sizeof(float));
        bodies[lane]->floor.offset = all.floats[offsetof(br_tumbler, floor.offset) / sizeof(float)][lane];
    }
}
