// Sections with no body. Every few steps each casts a ray down and one ahead, and until the next time those two planes
// are all that it knows of the world. So it meets any shape that the engine has, at a fraction of a body's cost.
#include "world/world.h"

enum { PROBE_INTERVAL = 6, RAY_ATTEMPTS = 2 };

#define DEEPEST_FLOOR 500.0 // m
#define NOWHERE (-1e9f)

// A cosine. What is steeper is a wall, and as an endless floor it would stand in the way.
#define STEEPEST_FLOOR 0.5

#define LEAST_IMPACT 1.5 // m/s
#define TOUCHING 0.01f   // m

// The longer it is on the floor, the more it drags, so that nothing rocks or rolls for ever.
#define DRAG_GROWTH 4.0f // 1/s²
#define MOST_DRAG 25.0f  // 1/s
#define AIRBORNE 0.5f    // Of its radius: higher than this, it starts afresh.

// Each corner is the point furthest from those before it.
static void choose_corners(brunt_world *world, br_mover *mover) {
    const br_actor *actor = &world->actors.at[mover->actor];
    br_vec chosen[BR_CORNERS + 1] = {{0}};
    for (int count = 1; count <= BR_CORNERS; count++) {
        double most = -1;
        BR_EACH_PIECE (piece, actor->structure, mover->section) {
            const br_collider *collider = &actor->kit->colliders[piece];
            br_vec offset = br_sub(collider->center, br_widen(mover->center));
            for (uint32_t i = 0; i < collider->point_count; i++) {
                br_vec point = br_add(offset, br_widen(collider->points[i]));
                double least = INFINITY;
                for (int k = count > 1; k < count && least > most; k++)
                    least = br_min(least, br_distance_squared(point, chosen[k]));
                chosen[count] = least > most ? point : chosen[count];
                most = br_max(most, least);
            }
        }
        mover->tumbler.corners[count - 1] = br_narrow(chosen[count]);
    }
}

void br_make_debris(brunt_world *world, br_mover *mover) {
    if (mover->phase == BR_DEBRIS)
        return;
    br_tumbler *t = &mover->tumbler;
    if (t->nimbleness == 0) {
        double gyration = br_trace(mover->inertia) / (3 * mover->mass);
        *t = (br_tumbler){.nimbleness = (float)(1 / gyration), .core = (float)sqrt(gyration)};
        t->friction = world->actors.at[mover->actor].def.friction;
        t->floor = (br_barrier){br_narrow(world->up), NOWHERE};
        choose_corners(world, mover);
    }
    t->drag = 0;
    t->gap = INFINITY;
    mover->probe_in = 0;
    br_set_phase(world, mover, BR_DEBRIS);
}

// A ray that starts inside something, as under a slab that has just landed, looks past it.
static bool look(brunt_world *world, const br_mover *mover, br_vec travel, brunt_cast_hit *hit) {
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position = mover->pose.position;
    ray.travel = br_narrow(travel);
    ray.mask = world->def.mask;
    for (int attempt = 0; attempt < RAY_ATTEMPTS; attempt++) {
        if (!brunt_physics_cast(world->physics, &ray, hit, NULL))
            return false; // It has fallen out of range.
        if (hit->fraction > 0)
            return true;
        ray.skip = hit->body;
    }
    return false;
}

static br_barrier barrier_at(br_vec point, br_vec normal) {
    return (br_barrier){br_narrow(normal), (float)br_dot(point, normal)};
}

static bool is_static(const brunt_world *world, brunt_body_id body) {
    return world->physics->bodies.list.at[body.index].body.kind == BRUNT_BODY_STATIC;
}

static void find_floor(brunt_world *world, br_mover *mover, double near) {
    br_tumbler *t = &mover->tumbler;
    brunt_cast_hit hit;
    brunt_body_state state;
    if (!look(world, mover, br_scale(world->up, -DEEPEST_FLOOR), &hit))
        return;
    t->floor_velocity = (brunt_vec3){0};
    t->floor = (br_barrier){br_narrow(world->up), NOWHERE};
    mover->is_on_static = BR_IS_ID(hit.body) && is_static(world, hit.body);
    if (!BR_IS_ID(hit.body))
        return;
    br_vec point = br_widen(hit.point), normal = br_widen(hit.normal);
    bool is_near = hit.fraction * DEEPEST_FLOOR < near;
    t->floor = barrier_at(point, is_near && br_dot(normal, world->up) > STEEPEST_FLOOR ? normal : world->up);
    if (mover->is_on_static || !is_near)
        return;
    br_require(world, brunt_physics_get_state(world->physics, hit.body, &state, &world->error));
    br_vec center = br_transform(state.pose, br_widen(world->physics->bodies.list.at[hit.body.index].body.center));
    t->floor_velocity = br_narrow(br_velocity_at((br_velocity){state.velocity, state.spin}, br_narrow(center), point));
}

static void probe(brunt_world *world, br_mover *mover, uint32_t index) {
    br_tumbler *t = &mover->tumbler;
    mover->probe_in = PROBE_INTERVAL - (world->stats.steps + index) % PROBE_INTERVAL;
    double ahead = PROBE_INTERVAL * world->seconds;
    br_vec travel = br_scale(br_add_scaled(br_widen(mover->velocity.linear), world->gravity, ahead / 2), ahead);
    find_floor(world, mover, 2 * mover->radius + br_length(travel));
    t->wall = (br_barrier){br_narrow(world->up), NOWHERE};
    brunt_cast_hit hit;
    if (br_length(br_cross(travel, world->up)) + br_max(0, br_dot(travel, world->up)) < t->core / 4)
        return;
    travel = br_add_scaled(travel, br_unit(travel), 2 * t->core);
    if (look(world, mover, travel, &hit) && BR_IS_ID(hit.body) && is_static(world, hit.body))
        t->wall = barrier_at(br_widen(hit.point), br_widen(hit.normal));
}

static void take_result(brunt_world *world, br_mover *mover) {
    br_tumbler *t = &mover->tumbler;
    br_vec change =
        br_sub(br_widen(t->velocity), br_add_scaled(br_widen(mover->velocity.linear), world->gravity, world->seconds));
    mover->pose = t->pose;
    mover->before = mover->velocity = (br_velocity){t->velocity, t->spin};
    if (t->gap < TOUCHING)
        t->drag = fminf(t->drag + DRAG_GROWTH * world->seconds, MOST_DRAG);
    else if (t->gap > AIRBORNE * mover->radius)
        t->drag = 0;
    if (br_dot(change, change) > LEAST_IMPACT * LEAST_IMPACT && t->drag < 1)
        br_emit(world, BRUNT_EVENT_IMPACT, (br_place){mover->actor, br_section_of(world, mover)->first_piece},
                br_widen(t->pose.position), mover->mass * br_dot(change, change) / 2, mover->mass);
}

void br_move_debris(brunt_world *world) {
    const br_indices *list = &world->lists[BR_DEBRIS];
    for (uint32_t first = 0; first < list->count; first += BR_LANES) {
        uint32_t count = list->count - first < BR_LANES ? list->count - first : BR_LANES;
        br_tumbler *bodies[BR_LANES];
        for (uint32_t lane = 0; lane < count; lane++) {
            br_mover *mover = &world->movers.at[list->at[first + lane]];
            if (!mover->probe_in)
                probe(world, mover, list->at[first + lane]);
            mover->probe_in--;
            bodies[lane] = &mover->tumbler;
            bodies[lane]->pose = mover->pose;
            bodies[lane]->velocity = mover->velocity.linear;
            bodies[lane]->spin = mover->velocity.spin;
        }
        for (uint32_t lane = count; lane < BR_LANES; lane++)
            bodies[lane] = bodies[0];
        br_tumble(bodies, br_narrow(world->gravity), world->seconds);
        for (uint32_t lane = 0; lane < count; lane++)
            take_result(world, &world->movers.at[list->at[first + lane]]);
    }
}
