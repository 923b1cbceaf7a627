// Sections with no body. Every few steps each casts a ray down and one ahead, and until the next time those two planes
// are all that it knows of the world. So it meets any shape that the engine has, at a fraction of a body's cost.
#include "world/world.h"

enum { PROBE_INTERVAL = 6, RAY_ATTEMPTS = 3 };

#define DEEPEST_FLOOR 500.0 // m
#define NOWHERE (-1e9f)

// A cosine. What is steeper is a wall, and as an endless floor it would stand in the way.
#define STEEPEST_FLOOR 0.5

// Of its core, between two probes.
#define CREEPING 0.05

#define LEAST_IMPACT 1.5 // m/s
#define TOUCHING 0.01f   // m

// The longer it is on the floor, the more it drags, so that nothing rocks or rolls for ever.
#define DRAG_GROWTH 4.0f // 1/s²
#define MOST_DRAG 25.0f  // 1/s
#define AIRBORNE 0.5f    // Of its radius: higher than this, it starts afresh.

#define FRESHLY_LANDED 0.25f // s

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
        double gyration = br_diagonal_sum(mover->inertia) / (3 * mover->mass);
        *t = (br_tumbler){.nimbleness = (float)(1 / gyration), .core = (float)sqrt(gyration)};
        t->friction = world->actors.at[mover->actor].def.friction;
        t->floor = (br_barrier){br_narrow(world->up), NOWHERE};
        choose_corners(world, mover);
    }
    t->wall = (br_barrier){br_narrow(world->up), NOWHERE};
    mover->grounded = t->drag = 0;
    t->gap = BRUNT_UNLIMITED;
    mover->probe_in = 0;
    br_set_phase(world, mover, BR_DEBRIS);
}

static bool is_static(const brunt_world *world, brunt_body_id body) {
    return world->physics->bodies.list.at[body.index].body.kind == BRUNT_BODY_STATIC;
}

// A ray that starts inside a piece, as under a slab that has just landed, looks past it. It is false if that fails, or
// if it starts inside anything else.
static bool look(brunt_world *world, br_vec start, br_vec travel, brunt_cast_hit *hit) {
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position = br_narrow(start);
    ray.travel = br_narrow(travel);
    ray.mask = world->def.mask;
    for (int attempt = 0; attempt < RAY_ATTEMPTS; attempt++) {
        if (!brunt_physics_cast(world->physics, &ray, hit, NULL))
            return false; // It has fallen out of range.
        if (hit->fraction > 0)
            return true;
        if (br_owner_of(world, hit->body.index)->kind == BR_FOREIGN && is_static(world, hit->body))
            return false;
        ray.mask &= attempt ? ~(world->def.layers | world->def.rubble_layers) : UINT32_MAX;
        ray.skip = hit->body;
    }
    return false;
}

static br_barrier barrier_at(br_vec point, br_vec normal) {
    return (br_barrier){br_narrow(normal), (float)br_dot(point, normal)};
}

static void find_floor(brunt_world *world, br_mover *mover, double near) {
    br_tumbler *t = &mover->tumbler;
    brunt_cast_hit hit;
    brunt_body_state state;
    br_vec center = br_widen(mover->pose.position), down = br_scale(world->up, -DEEPEST_FLOOR);
    // If it has slid into the ground, the surface is just above it.
    if (!look(world, center, down, &hit) && !look(world, br_add_scaled(center, world->up, near), down, &hit))
        return;
    t->floor_velocity = (brunt_vec3){0};
    t->floor = (br_barrier){br_narrow(world->up), NOWHERE};
    mover->is_on_static = BR_IS_ID(hit.body) && is_static(world, hit.body);
    if (!BR_IS_ID(hit.body))
        return;
    br_vec point = br_widen(hit.point), normal = br_widen(hit.normal);
    bool is_near = br_dot(br_sub(center, point), world->up) < near;
    t->floor = barrier_at(point, is_near && br_dot(normal, world->up) > STEEPEST_FLOOR ? normal : world->up);
    if (mover->is_on_static || !is_near)
        return;
    br_require(world, brunt_physics_get_state(world->physics, hit.body, &state, &world->error));
    center = br_transform(state.pose, br_widen(world->physics->bodies.list.at[hit.body.index].body.center));
    t->floor_velocity = br_narrow(br_velocity_at((br_velocity){state.velocity, state.spin}, br_narrow(center), point));
}

// Eight corners miss much of a hull, so the one that is highest gives way to the hull's lowest point.
static void take_lowest_point(const brunt_world *world, br_mover *mover) {
    const br_actor *actor = &world->actors.at[mover->actor];
    brunt_vec3 *corners = mover->tumbler.corners, *highest = corners;
    br_vec up = br_unrotate(mover->pose.rotation, br_widen(mover->tumbler.floor.normal));
    double lowest = INFINITY;
    for (brunt_vec3 *corner = corners; corner < corners + BR_CORNERS; corner++) {
        highest = br_dot(br_widen(*corner), up) > br_dot(br_widen(*highest), up) ? corner : highest;
        lowest = br_min(lowest, br_dot(br_widen(*corner), up) - TOUCHING / 4);
    }
    BR_EACH_PIECE (piece, actor->structure, mover->section) {
        const br_collider *collider = &actor->kit->colliders[piece];
        for (uint32_t i = 0; i < collider->point_count; i++) {
            br_vec point = br_add(br_sub(collider->center, br_widen(mover->center)), br_widen(collider->points[i]));
            *highest = br_dot(point, up) < lowest ? br_narrow(point) : *highest;
            lowest = br_min(lowest, br_dot(point, up));
        }
    }
}

static bool find_wall(brunt_world *world, br_mover *mover, br_vec travel) {
    brunt_cast_hit hit;
    bool found =
        look(world, br_widen(mover->pose.position), travel, &hit) && BR_IS_ID(hit.body) && is_static(world, hit.body);
    // The floor is no wall. As one it would hold the piece up by its core, with no friction.
    br_barrier floor = mover->tumbler.floor;
    found = found && (br_dot(br_widen(hit.normal), world->up) < STEEPEST_FLOOR ||
                      br_dot(br_widen(hit.point), br_widen(floor.normal)) - floor.offset > mover->tumbler.core / 2);
    if (found)
        mover->tumbler.wall = barrier_at(br_widen(hit.point), br_widen(hit.normal));
    return found;
}

static void probe(brunt_world *world, br_mover *mover, uint32_t index) {
    br_tumbler *t = &mover->tumbler;
    mover->probe_in = PROBE_INTERVAL - (world->stats.steps + index) % PROBE_INTERVAL;
    double ahead = PROBE_INTERVAL * world->seconds;
    br_vec travel = br_scale(br_add_scaled(br_widen(mover->velocity.linear), world->gravity, ahead / 2), ahead);
    find_floor(world, mover, 2 * mover->radius + br_length(travel));
    // On the floor it looks along it, or it would see nothing else. With nothing ahead, it checks the wall beside it.
    br_vec normal = br_widen(t->floor.normal), center = br_widen(mover->pose.position);
    if (t->gap < t->core)
        travel = br_add_scaled(travel, normal, -br_min(0, br_dot(travel, normal)));
    bool is_going = br_length(br_cross(travel, world->up)) + br_max(0, br_dot(travel, world->up)) > CREEPING * t->core;
    br_vec to_wall = br_scale(br_widen(t->wall.normal), -2 * t->core);
    bool is_beside_wall = br_dot(br_add(center, to_wall), br_widen(t->wall.normal)) < t->wall.offset;
    if (!(is_going && find_wall(world, mover, br_add_scaled(travel, br_unit(travel), 2 * t->core))) &&
        !(is_beside_wall && find_wall(world, mover, to_wall)))
        t->wall = (br_barrier){br_narrow(world->up), NOWHERE};
}

static void take_result(brunt_world *world, br_mover *mover) {
    br_tumbler *t = &mover->tumbler;
    br_vec change =
        br_sub(br_widen(t->velocity), br_add_scaled(br_widen(mover->velocity.linear), world->gravity, world->seconds));
    mover->pose = t->pose;
    mover->before = mover->velocity = (br_velocity){t->velocity, t->spin};
    mover->grounded = t->gap > AIRBORNE * mover->radius ? 0 : mover->grounded + world->seconds;
    mover->leaving -= mover->leaving > 0 ? world->seconds : 0;
    t->drag = t->gap < TOUCHING ? fminf(DRAG_GROWTH * mover->grounded, MOST_DRAG) : 0;
    // Once it is turned aside, its last look ahead was the wrong way.
    if (br_length(br_cross(change, world->up)) * PROBE_INTERVAL * world->seconds > t->core / 4)
        mover->probe_in = 0;
    if (br_dot(change, change) > LEAST_IMPACT * LEAST_IMPACT && mover->grounded < FRESHLY_LANDED)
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
            mover->has_just_probed = !mover->probe_in;
            if (mover->has_just_probed)
                probe(world, mover, list->at[first + lane]);
            if (mover->tumbler.gap < mover->tumbler.core && mover->probe_in % 2)
                take_lowest_point(world, mover);
            mover->probe_in--;
            bodies[lane] = &mover->tumbler;
            bodies[lane]->pose = mover->pose;
            bodies[lane]->velocity = mover->velocity.linear;
            bodies[lane]->spin = mover->velocity.spin;
        }
        for (uint32_t lane = count; lane < BR_LANES; lane++)
            bodies[lane] = bodies[0];
        br_tumble(bodies, br_narrow(world->gravity), br_narrow(world->up), world->seconds);
        for (uint32_t lane = 0; lane < count; lane++)
            take_result(world, &world->movers.at[list->at[first + lane]]);
    }
}
