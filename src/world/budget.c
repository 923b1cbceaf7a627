// Decides which loose sections the physics engine gets: the heaviest, and only so many in a step.
#include "world/world.h"

// A newcomer takes the body of one that is this many times lighter.
#define OUTWEIGHS 3.0

// After this many steps as debris it may lie inside something, and stays debris.
enum { LONGEST_WAIT = 10 };

// Straight on, glancing off, and straight back. The last two keep this share of the speed.
enum { WAYS_OUT = 3 };
#define REBOUND 0.6
#define CLEAR_RADII 3.0

// An intact structure is never debris, whatever the budget.
static bool is_intact(const brunt_world *world, const br_mover *mover) {
    return world->actors.at[mover->actor].structure->sections.count == 1;
}

static bool is_counted(const brunt_world *world, const br_mover *mover) {
    return !mover->is_asleep && !is_intact(world, mover);
}

static void refuse_body(brunt_world *world, br_mover *mover) {
    mover->is_rubble = true;
    br_disembody(world, mover);
    br_make_debris(world, mover);
}

// Makes debris of the lightest body, if it is below the mass.
static bool evict(brunt_world *world, double mass) {
    br_mover *lightest = NULL;
    for (uint32_t i = 0; i < world->lists[BR_RIGID].count; i++) {
        br_mover *mover = &world->movers.at[world->lists[BR_RIGID].at[i]];
        if (mover->mass < mass && is_counted(world, mover)) {
            lightest = mover;
            mass = mover->mass;
        }
    }
    if (lightest)
        refuse_body(world, lightest);
    return lightest;
}

typedef struct account {
    uint32_t moving;
    bool is_full; // Of bodies that none of the rest outweighs.
} account;

static bool deserves_body(const brunt_world *world, const br_mover *mover, const account *a) {
    return !mover->is_rubble && !a->is_full && 2 * mover->radius >= world->def.budget.debris_size &&
           world->stats.steps - mover->queued_step <= LONGEST_WAIT;
}

// It may pass through the edges of its hole, but not head into the solid. What is driven against that comes back out.
static void find_way_out(brunt_world *world, br_mover *mover) {
    br_vec thrown = br_widen(mover->velocity.linear), way = thrown;
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position = mover->pose.position;
    ray.mask = world->def.layers;
    for (int attempt = 0; attempt < WAYS_OUT; attempt++) {
        brunt_cast_hit hit;
        ray.travel = br_narrow(br_scale(br_unit(way), CLEAR_RADII * mover->radius));
        br_require(world, brunt_physics_cast(world->physics, &ray, &hit, &world->error));
        if (!BR_IS_ID(hit.body)) {
            mover->velocity.linear = br_narrow(way);
            return;
        }
        if (world->physics->bodies.list.at[hit.body.index].body.kind != BRUNT_BODY_STATIC)
            break;
        br_vec normal = br_widen(hit.normal);
        way = br_scale(attempt ? br_scale(thrown, -1) : br_add_scaled(way, normal, -2 * br_dot(way, normal)), REBOUND);
    }
    mover->leaving = 0;
}

// Returns whether it stays in the queue.
static bool place(brunt_world *world, br_mover *mover, account *a) {
    const brunt_budget *budget = &world->def.budget;
    bool admitted = is_intact(world, mover) && !mover->is_rubble;
    if (!admitted && deserves_body(world, mover, a)) {
        if (!BR_IS_ID(mover->body) && world->bodies_made >= budget->new_bodies) {
            br_make_debris(world, mover);
            return true;
        }
        admitted = a->moving < budget->bodies || evict(world, mover->mass / OUTWEIGHS);
        a->moving += a->moving < budget->bodies;
        a->is_full = !admitted;
    }
    if (admitted && mover->leaving > 0 && !BR_IS_ID(mover->body))
        find_way_out(world, mover);
    if (admitted && br_embody(world, mover, BRUNT_BODY_DYNAMIC))
        br_set_phase(world, mover, BR_RIGID);
    else
        refuse_body(world, mover);
    return false;
}

static void place_queue(brunt_world *world, account *a) {
    uint32_t count = world->queue.count;
    BR_RESIZE(&world->arena, world->ranking, count);
    for (uint32_t i = 0; i < count; i++)
        world->ranking.at[i] = (br_ranked){-world->movers.at[world->queue.at[i]].mass, world->queue.at[i]};
    br_sort_ranked(&world->arena, world->ranking.at, count);
    world->queue.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        br_mover *mover = &world->movers.at[world->ranking.at[i].item];
        mover->is_queued = (mover->phase == BR_PENDING || mover->phase == BR_DEBRIS) && place(world, mover, a);
        if (mover->is_queued)
            world->queue.at[world->queue.count++] = world->ranking.at[i].item;
    }
}

static void hand_over_velocity(brunt_world *world, br_mover *mover) {
    brunt_body_state state;
    br_require(world, brunt_physics_get_state(world->physics, mover->body, &state, &world->error));
    state.velocity = mover->velocity.linear;
    state.spin = mover->velocity.spin;
    br_require(world, brunt_physics_set_state(world->physics, mover->body, &state, &world->error));
    mover->is_pushed = false;
}

void br_spend_budget(brunt_world *world) {
    const br_indices *rigid = &world->lists[BR_RIGID];
    account a = {0};
    for (uint32_t i = rigid->count; i-- > 0;) {
        br_mover *mover = &world->movers.at[rigid->at[i]];
        if (mover->is_crushed && !is_intact(world, mover))
            refuse_body(world, mover);
        else
            a.moving += is_counted(world, mover);
    }
    while (a.moving > world->def.budget.bodies && evict(world, INFINITY))
        a.moving--;
    if (world->queue.count)
        place_queue(world, &a);
    for (uint32_t i = 0; i < rigid->count; i++) {
        br_mover *mover = &world->movers.at[rigid->at[i]];
        if (mover->leaving > 0 && (mover->leaving -= world->seconds) <= 0)
            br_embody(world, mover, BRUNT_BODY_DYNAMIC);
        if (mover->is_pushed)
            hand_over_velocity(world, mover);
        mover->before = mover->velocity;
    }
}
