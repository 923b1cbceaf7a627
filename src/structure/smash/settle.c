// Brings debris to rest. A piece is fixed once it and all that it touches lie still, and only against the ground or a
// piece that is fixed already, so that every resting piece has a chain of support down to the ground.
#include "structure/smash/debris.h"

// A piece that the step left deeper in the ground than this is lifted back. That is cheaper than sweeping every body,
// and it also catches a corner that spins in.
#define MAX_SINK (4 * BR_STAGE_TOLERANCE)

#define TOUCHING_GAP (2 * BR_STAGE_TOLERANCE)
#define IMPACT_SPEED 1.5 // m/s

// Still means that no point has strayed this far in this many steps.
#define STILL_DISTANCE (4 * BR_STAGE_TOLERANCE)
enum { STILL_STEPS = 16 };

// For this long after it lands, a piece only loses spin, as rough things do. Then drag and the measure of stillness
// keep growing, so that nothing rocks, rolls, slides or trembles for ever.
#define PATIENCE 1.0     // s
#define ROLLING_DRAG 1.2 // 1/s
#define DRAG_GROWTH 2.5  // 1/s²
#define STILL_GROWTH 1.5 // 1/s²

static double seconds_overdue(const br_debris *debris, const br_shard *shard) {
    return shard->landed_step ? br_max(0, (debris->steps - shard->landed_step) * BR_STAGE_STEP - PATIENCE) : 0;
}

static bool is_still(const br_debris *debris, const br_shard *shard) {
    return shard->phase == BR_LOOSE && debris->steps - shard->anchor_step >= STILL_STEPS;
}

// About how far any point of the piece is from where the anchor puts it.
static double distance_strayed(const br_shard *shard, double radius) {
    brunt_quat a = shard->anchor.rotation, b = shard->state.pose.rotation;
    double sign = br_quat_dot(a, b) < 0 ? -1 : 1, w = a.w - sign * b.w;
    br_vec turn = {a.x - sign * b.x, a.y - sign * b.y, a.z - sign * b.z};
    return br_length(br_sub(br_widen(shard->anchor.position), br_widen(shard->state.pose.position))) +
           2 * radius * sqrt(br_dot(turn, turn) + w * w);
}

// Returns whether the state needed correcting.
static bool keep_on_ground(const br_debris *debris, uint32_t piece) {
    br_shard *shard = &debris->shards[piece];
    brunt_body_state *state = &shard->state;
    brunt_vec3 *position = &state->pose.position;
    bool at_edge = br_max(fabsf(position->x), fabsf(position->z)) > debris->ground_reach;
    if (at_edge)
        state->velocity.x = state->velocity.z = 0;
    const br_collider *collider = &debris->stage->colliders[piece];
    if (position->y > collider->radius)
        return at_edge;
    br_convex hull = {collider->points, collider->point_count, 1, state->pose};
    double depth = -br_convex_support(&hull, (br_vec){0, -1, 0}).y;
    if (depth <= MAX_SINK)
        return at_edge;
    position->y += (float)(depth - MAX_SINK / 2);
    return true;
}

static void write_back(br_debris *debris, const br_shard *shard) {
    br_debris_require(debris, brunt_physics_set_state(debris->physics, shard->body, &shard->state, &debris->error));
}

static void follow(br_debris *debris, uint32_t piece) {
    br_shard *shard = &debris->shards[piece];
    br_debris_require(debris, brunt_physics_get_state(debris->physics, shard->body, &shard->state, &debris->error));
    shard->touches = 0;
    if (keep_on_ground(debris, piece))
        write_back(debris, shard);
    double overdue = seconds_overdue(debris, shard);
    double allowed = STILL_DISTANCE * (1 + STILL_GROWTH * overdue * overdue);
    if (!(distance_strayed(shard, debris->stage->colliders[piece].radius) <= allowed)) {
        shard->anchor = shard->state.pose;
        shard->anchor_step = debris->steps;
    }
}

// NULL is the ground.
static br_shard *shard_of(const br_debris *debris, brunt_body_id body) {
    uint32_t piece = debris->piece_of_body[body.index];
    return piece == BRUNT_NONE ? NULL : &debris->shards[piece];
}

static uint32_t touch_of(const br_debris *debris, const br_shard *other) {
    if (!other || other->phase == BR_RESTING)
        return BR_TOUCHES_SUPPORT;
    return is_still(debris, other) ? BR_TOUCHES_STILL : BR_TOUCHES_RESTLESS;
}

// A blow shows in the contacts of a few steps running, and counts once.
static void note_contact(br_debris *debris, const brunt_contact *contact) {
    br_shard *sides[2] = {shard_of(debris, contact->bodies[0]), shard_of(debris, contact->bodies[1])};
    bool is_new_blow = false;
    for (int i = 0; i < 2; i++) {
        br_shard *shard = sides[i];
        if (!shard || !br_is_moving(shard))
            continue;
        if (contact->depth > -TOUCHING_GAP)
            shard->touches |= touch_of(debris, sides[1 - i]);
        if (contact->speed > IMPACT_SPEED) {
            is_new_blow = is_new_blow || !shard->struck_step || debris->steps - shard->struck_step > 1;
            shard->struck_step = debris->steps;
        }
    }
    debris->events[BRUNT_EVENT_IMPACT] += is_new_blow;
}

// A bump in mid-air is no landing, and nor is the first slow lean of something that was only let go.
static bool has_landed(const br_shard *shard) {
    return shard->touches & (BR_TOUCHES_SUPPORT | BR_TOUCHES_STILL) ||
           (shard->struck_step && br_length(br_widen(shard->state.velocity)) < IMPACT_SPEED);
}

// Falling is never slowed.
static void calm(br_debris *debris, br_shard *shard) {
    double drag = DRAG_GROWTH * seconds_overdue(debris, shard);
    brunt_body_state *state = &shard->state;
    state->spin = br_narrow(br_scale(br_widen(state->spin), 1 / (1 + (ROLLING_DRAG + drag) * BR_STAGE_STEP)));
    state->velocity.x = (float)(state->velocity.x / (1 + drag * BR_STAGE_STEP));
    state->velocity.z = (float)(state->velocity.z / (1 + drag * BR_STAGE_STEP));
    write_back(debris, shard);
}

void br_debris_settle(br_debris *debris) {
    for (uint32_t i = 0; i < debris->stage->count; i++)
        if (br_is_moving(&debris->shards[i]))
            follow(debris, i);
    for (uint32_t i = 0, count = brunt_physics_contact_count(debris->physics); i < count; i++)
        note_contact(debris, brunt_physics_contact(debris->physics, i));
    for (uint32_t i = 0; i < debris->stage->count; i++) {
        br_shard *shard = &debris->shards[i];
        if (shard->phase != BR_LOOSE || !shard->touches)
            continue;
        if (!shard->landed_step && has_landed(shard))
            shard->landed_step = debris->steps;
        if (is_still(debris, shard) && (shard->touches & ~BR_TOUCHES_STILL) == BR_TOUCHES_SUPPORT) {
            br_debris_set_phase(debris, i, BR_RESTING);
            debris->events[BRUNT_EVENT_REST]++;
        } else {
            calm(debris, shard);
        }
    }
}
