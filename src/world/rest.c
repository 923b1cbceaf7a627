// Freezes what has settled, and wakes it when what it lies on goes.
//
// An engine lets a heap sleep only as a whole. Here it freezes from the ground up, a section at a time.
#include "world/world.h"

// It has settled when no point has strayed this far for this long.
#define LINGERING_REACH 0.02 // m
#define LINGERING_SHARE 0.01 // Of its radius, besides.
#define LINGERING_TIME 0.3f  // s

// What shakes in a cranny, or lies by something that still moves, has settled once it has stayed this near for this
// long.
#define CAUGHT_REACH 0.08 // m
#define CAUGHT_DEBRIS_REACH 0.4
#define PATIENCE 1.5f // s

// m. Something that was frozen has left when it is this far away.
#define LEAVING_REACH 0.05

#define VACATED_MARGIN 0.05 // m

double br_mover_movement(const br_mover *mover, brunt_pose from) {
    return br_length(br_sub(br_widen(mover->pose.position), br_widen(from.position))) +
           mover->radius * br_length(br_turn_between(from.rotation, mover->pose.rotation));
}

bool br_is_restless(const br_mover *mover) {
    return mover->still.seconds < LINGERING_TIME / 2 && !mover->is_asleep;
}

void br_freeze(brunt_world *world, br_mover *mover) {
    if (mover->phase == BR_FROZEN)
        return;
    mover->before = mover->velocity = (br_velocity){0};
    mover->leaving = 0;
    if (BR_IS_ID(mover->body) || 2 * mover->radius >= world->def.budget.debris_size)
        br_embody(world, mover, BRUNT_BODY_STATIC);
    br_set_phase(world, mover, BR_FROZEN);
    mover->frozen_pose = mover->pose;
    mover->frozen_bounds = br_box_of(br_mover_bounds(mover));
    mover->has_left = false;
    br_emit(world, BRUNT_EVENT_REST, (br_place){mover->actor, br_section_of(world, mover)->first_piece},
            br_widen(mover->pose.position), 0, mover->mass);
}

void br_disable(brunt_world *world, br_mover *mover) {
    br_disembody(world, mover);
    mover->before = mover->velocity = (br_velocity){0};
    br_set_phase(world, mover, BR_DISABLED);
}

void br_thaw(brunt_world *world, br_mover *mover) {
    if (mover->phase == BR_FROZEN && !mover->is_held)
        br_enqueue(world, mover);
}

void br_disturb(brunt_world *world, br_bounds box, bool is_vacated) {
    if (world->lists[BR_FROZEN].count)
        BR_PUSH(&world->arena, world->disturbances,
                (br_disturbance){br_box_of(br_bounds_pad(box, VACATED_MARGIN)), is_vacated});
}

// What is vacated wakes only the bodies that could have lain on it, so that one stone does not wake a whole heap.
// Debris is cheap to wake.
static bool is_woken_by(const brunt_world *world, const br_mover *mover, const br_disturbance *d) {
    br_vec above = br_sub(br_widen(mover->pose.position), br_bounds_center(br_bounds_of(d->box)));
    double half_height = br_dot(br_bounds_size(br_bounds_of(d->box)), br_abs(world->up)) / 2;
    return !d->is_vacated || mover->is_rubble || br_dot(above, world->up) > -half_height / 2;
}

void br_wake_disturbed(brunt_world *world) {
    if (!world->disturbances.count)
        return;
    br_arena *scratch = br_arena_open(&world->arena);
    brunt_box *boxes = BR_NEW(scratch, brunt_box, world->disturbances.count);
    for (uint32_t i = 0; i < world->disturbances.count; i++)
        boxes[i] = world->disturbances.at[i].box;
    br_bvh bvh = br_bvh_build(scratch, boxes, world->disturbances.count);
    for (uint32_t i = world->lists[BR_FROZEN].count; i-- > 0;) {
        br_mover *mover = &world->movers.at[world->lists[BR_FROZEN].at[i]];
        world->found.count = 0;
        br_bvh_query(&bvh, mover->frozen_bounds, &world->arena, &world->found);
        for (uint32_t k = 0; k < world->found.count && mover->phase == BR_FROZEN; k++)
            if (is_woken_by(world, mover, &world->disturbances.at[world->found.at[k]]))
                br_thaw(world, mover);
    }
    br_arena_close(scratch);
    world->disturbances.count = 0;
}

void br_vacate(brunt_world *world, br_mover *mover) {
    if (!mover->has_left)
        br_disturb(world, br_bounds_of(mover->frozen_bounds), true);
    mover->has_left = true;
}

static void time_stay(const brunt_world *world, const br_mover *mover, br_stay *stay, double reach) {
    if (stay->seconds == 0 || br_mover_movement(mover, stay->pose) > reach + LINGERING_SHARE * mover->radius)
        *stay = (br_stay){mover->pose};
    stay->seconds += world->seconds;
}

static void watch(brunt_world *world, br_mover *mover) {
    if (!mover->has_left && br_mover_movement(mover, mover->frozen_pose) > LEAVING_REACH)
        br_vacate(world, mover);
    time_stay(world, mover, &mover->still, LINGERING_REACH);
    time_stay(world, mover, &mover->caught, mover->phase == BR_DEBRIS ? CAUGHT_DEBRIS_REACH : CAUGHT_REACH);
}

// A sleeping body has no contacts, so it is judged by those that it last had.
static bool has_settled(const brunt_world *world, const br_mover *mover) {
    bool is_caught = mover->caught.seconds > PATIENCE;
    if (mover->still.seconds < LINGERING_TIME && !is_caught)
        return false;
    if (mover->phase == BR_DEBRIS)
        return mover->has_just_probed && mover->is_on_static && world->bodies_made < world->def.budget.new_bodies &&
               (mover->tumbler.gap < LINGERING_REACH || mover->still.seconds >= LINGERING_TIME);
    uint32_t touches = world->owners.at[mover->body.index].touches;
    bool is_patient = !is_caught && !mover->is_asleep;
    return touches & BR_TOUCHES_STATIC && !(touches & BR_TOUCHES_FOREIGN) &&
           !(is_patient && (touches & BR_TOUCHES_RESTLESS || !br_is_vetted(world, mover)));
}

void br_settle(brunt_world *world) {
    for (br_phase phase = BR_RIGID; phase <= BR_DEBRIS; phase++) {
        for (uint32_t i = world->lists[phase].count; i-- > 0;) {
            br_mover *mover = &world->movers.at[world->lists[phase].at[i]];
            watch(world, mover);
            if (br_is_lost(mover->pose.position))
                br_disable(world, mover);
            else if (has_settled(world, mover))
                br_freeze(world, mover);
        }
    }
}
