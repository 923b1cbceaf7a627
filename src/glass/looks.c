// How shards learn of the world. They take turns to cast two rays, one down and one along their path, and keep the
// planes that those find. The more there are the longer they wait, and the further ahead they look, so the cost of a
// step stays within the def's budget.
#include "glass/wear.h"

enum { RAYS_IN_A_LOOK = 2, SHORTEST_WAIT = 4 };

#define DEEPEST 200.0    // m, that a shard looks down
#define FORESIGHT 1.5    // Waits, that it looks ahead.
#define LEAST_SPEED 0.05 // m/s sideways or up, for it to look ahead at all
#define SKIMMING 0.005   // m over its floor
#define WALL_SLOPE 0.3   // A cosine to up. A plane with less is a wall, which it keeps in mind within so many m.
#define BESIDE 0.1
#define LANDING_SLACK 0.02 // m

static brunt_cast_hit cast(brunt_wear *w, br_vec from, br_vec travel) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit hit = {0};
    def.start.position = br_narrow(from);
    def.travel = br_narrow(travel);
    def.mask = w->def.mask;
    w->stats.casts++;
    // A shard that has left the physics' range sees nothing, and one that is within a body passes through it.
    if (!brunt_physics_cast(w->physics, &def, &hit, NULL) || hit.fraction == 0)
        hit.body = (brunt_body_id){0};
    return hit;
}

static void keep_plane(float (*plane)[4], uint32_t index, const brunt_cast_hit *hit) {
    br_set_lane_vec(plane, index, br_widen(hit->normal));
    plane[3][index % 4] = (float)br_dot(br_widen(hit->normal), br_widen(hit->point));
}

void br_share_floor(brunt_wear *w, br_spray *spray, br_vec point) {
    brunt_cast_hit hit = cast(w, point, br_scale(w->up, -DEEPEST));
    for (uint32_t i = 0; BR_IS_ID(hit.body) && i < spray->shown.count; i++)
        if (br_dot(br_sub(br_widen(spray->poses[i].position), br_widen(hit.point)), br_widen(hit.normal)) > 0)
            keep_plane(spray->lanes[i / 4].planes[BR_FLOOR], i, &hit);
}

// It may have slid off an edge since it last looked. On a body that can move it keeps watch, and within one it stays.
static void confirm_landing(brunt_wear *w, br_spray *spray, uint32_t index, const brunt_cast_hit *floor) {
    if (floor->fraction == 0) {
        br_set_shard_phase(spray, index, BR_RESTING);
        return;
    }
    double height =
        br_dot(br_sub(br_widen(spray->poses[index].position), br_widen(floor->point)), br_widen(floor->normal));
    if (!BR_IS_ID(floor->body) ||
        height > br_support_of(&spray->shards[index], spray->poses[index].rotation, br_widen(floor->normal)) +
                     LANDING_SLACK) {
        br_set_shard_phase(spray, index, BR_FLYING);
        br_clear_plane(spray->lanes[index / 4].planes[BR_AHEAD], index);
        spray->stirred = w->time;
    } else if (w->physics->bodies.list.at[floor->body.index].body.kind == BRUNT_BODY_STATIC) {
        br_set_shard_phase(spray, index, BR_RESTING);
    }
}

// The path is kept above its floor, along which it may bounce on into something else.
static void look_ahead(brunt_wear *w, br_spray *spray, uint32_t index, double horizon) {
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    float(*floor)[4] = lanes->planes[BR_FLOOR], (*ahead)[4] = lanes->planes[BR_AHEAD];
    br_vec at = br_lane_vec(lanes->position, index), velocity = br_lane_vec(lanes->velocity, index);
    brunt_cast_hit hit = {0};
    if (br_length(br_add_scaled(velocity, w->up, br_max(-br_dot(velocity, w->up), 0))) > LEAST_SPEED) {
        br_vec travel = br_scale(br_add_scaled(velocity, w->gravity, horizon / 3), horizon),
               normal = br_lane_vec(floor, index);
        travel = br_add_scaled(travel, normal,
                               br_max(floor[3][index % 4] + SKIMMING - br_dot(br_add(at, travel), normal), 0));
        hit = cast(w, at,
                   br_add_scaled(travel, br_unit(br_add_scaled(travel, normal, -br_dot(travel, normal))),
                                 lanes->reach[index % 4]));
    }
    br_vec facing = br_lane_vec(ahead, index);
    bool is_beside_a_wall = br_dot(facing, w->up) < WALL_SLOPE && br_dot(at, facing) - ahead[3][index % 4] < BESIDE;
    if (BR_IS_ID(hit.body))
        keep_plane(ahead, index, &hit);
    else if (!is_beside_a_wall)
        br_clear_plane(ahead, index);
}

static void look(brunt_wear *w, br_spray *spray, uint32_t index, double horizon) {
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    brunt_cast_hit floor = cast(w, br_lane_vec(lanes->position, index), br_scale(w->up, -DEEPEST));
    if (BR_IS_ID(floor.body))
        keep_plane(lanes->planes[BR_FLOOR], index, &floor);
    else if (floor.fraction > 0)
        br_clear_plane(lanes->planes[BR_FLOOR], index);
    if (spray->shards[index].phase == BR_LANDED)
        confirm_landing(w, spray, index, &floor);
    else
        look_ahead(w, spray, index, horizon);
}

static bool wants_look(const br_shard *shard) {
    return shard->phase == BR_FLYING || shard->phase == BR_LANDED || (shard->phase == BR_PILED && !shard->is_borne);
}

static uint32_t count_lookers(const br_spray *spray) {
    uint32_t count = spray->counts[BR_FLYING] + spray->counts[BR_LANDED];
    for (uint32_t i = 0; i < spray->shown.count && spray->counts[BR_PILED]; i++)
        count += spray->shards[i].phase == BR_PILED && !spray->shards[i].is_borne;
    return count;
}

void br_look_at_world(brunt_wear *w) {
    uint32_t total = 0, so_far = 0, looks = w->def.casts / RAYS_IN_A_LOOK;
    w->stats.casts = 0;
    for (uint32_t k = 0; k < w->sprays.count; k++)
        total += ((br_spray *)w->sprays.at[k])->lookers = count_lookers(w->sprays.at[k]);
    uint32_t wait = (uint32_t)br_max(ceil((double)total / looks), SHORTEST_WAIT), turn = w->steps % wait;
    for (uint32_t k = 0; k < w->sprays.count; k++) {
        br_spray *spray = w->sprays.at[k];
        // The remainders go to each spray in turn.
        uint32_t quota = (so_far + spray->lookers + turn) / wait - (so_far + turn) / wait;
        so_far += spray->lookers;
        for (uint32_t tried = 0; quota && tried < spray->shown.count; tried++) {
            spray->cursor = spray->cursor + 1 < spray->shown.count ? spray->cursor + 1 : 0;
            if (!wants_look(&spray->shards[spray->cursor]))
                continue;
            look(w, spray, spray->cursor, FORESIGHT * wait * w->seconds);
            quota--;
        }
    }
}
