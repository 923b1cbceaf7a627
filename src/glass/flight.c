// Shards in the air, four at a time. Each meets the world as the two planes that it last saw: see looks.c.
#include "base/angle.h"
#include "glass/wear.h"

#define DRAG 0.4 // 1/s
#define RESTITUTION 0.28
#define FRICTION 0.55
#define LEAST_BOUNCE 0.8 // m/s
#define LEAST_SLIDE 0.04 // m/s
#define FLOOR_SLOPE 0.6  // The least cosine between a floor's normal and up.

// m. A plane that a shard is further behind than this, and one step's travel, is out of date.
#define STALE_DEPTH 0.1

#define TOPPLING 1.4         // m/s at its tip
#define BOARDING_MARGIN 0.05 // m

double br_support_of(const br_shard *shard, brunt_quat turn, br_vec way) {
    br_vec own = br_unrotate(turn, way);
    double x = own.x * shard->half.x, y = own.y * shard->half.y;
    return fabs(own.z) * shard->half.z + sqrt(x * x + y * y);
}

brunt_quat br_topple(br_shard *shard, brunt_quat turn, br_vec normal, double seconds) {
    br_vec face = br_rotate(turn, (br_vec){0, 0, 1}), wanted = br_unit(br_add(normal, br_widen(shard->lean)));
    wanted = br_scale(wanted, br_dot(face, wanted) < 0 ? -1 : 1);
    double apart = br_length(br_sub(wanted, face)), most = TOPPLING * seconds / br_max(shard->half.x, 1e-3);
    shard->is_flat = apart <= most;
    return br_quat_unit(br_quat_mul(
        br_quat_between(face, shard->is_flat ? wanted : br_unit(br_lerp(face, wanted, most / apart))), turn));
}

// Its flat side sends each shard off in a way of its own.
static br_vec rebound(const br_shard *shard, br_vec velocity, br_vec normal, double seconds, double weight) {
    double closing = br_max(-br_dot(velocity, normal), 0);
    br_vec slide = br_add_scaled(velocity, normal, -br_dot(velocity, normal));
    double speed = br_length(slide), lost = br_min(FRICTION * br_max(closing, weight * seconds), speed);
    br_vec kept =
        br_scale(slide, speed > 0 ? 1 - (closing > LEAST_BOUNCE ? br_min(lost / speed, 0.4) : lost / speed) : 0);
    if (closing < LEAST_BOUNCE)
        return kept;
    return br_add_scaled(kept, br_add_scaled(normal, br_widen(shard->lean), 2.5),
                         RESTITUTION * closing * br_min(0.04 / shard->half.x, 1));
}

static bool meet_plane(const brunt_wear *w, br_spray *spray, uint32_t index, float (*plane)[4]) {
    br_shard *shard = &spray->shards[index];
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    brunt_pose pose = br_shard_pose(spray, index);
    br_vec normal = br_lane_vec(plane, index), velocity = br_lane_vec(lanes->velocity, index);
    double height = br_dot(br_widen(pose.position), normal) - plane[3][index % 4];
    if (height > lanes->reach[index % 4] || height > br_support_of(shard, pose.rotation, normal) + 1e-4)
        return false;
    if (height < -STALE_DEPTH - br_length(velocity) * w->seconds) {
        br_clear_plane(plane, index);
        return false;
    }
    bool is_floor = br_dot(normal, w->up) > FLOOR_SLOPE, bounces = -br_dot(velocity, normal) >= LEAST_BOUNCE;
    velocity = br_dot(velocity, normal) < 0 ? rebound(shard, velocity, normal, w->seconds, -br_dot(w->gravity, normal))
                                            : velocity;
    br_set_lane_vec(lanes->velocity, index, velocity);
    br_set_lane_vec(lanes->spin, index, br_scale(br_lane_vec(lanes->spin, index), bounces ? -0.6 : 0));
    shard->is_flat = false;
    if (is_floor && !bounces)
        pose.rotation = br_topple(shard, pose.rotation, normal, w->seconds);
    pose.position =
        br_narrow(br_add_scaled(br_widen(pose.position), normal, br_support_of(shard, pose.rotation, normal) - height));
    br_set_shard_pose(spray, index, pose);
    if (shard->phase == BR_FLYING && shard->is_flat && br_length(velocity) < LEAST_SLIDE)
        br_set_shard_phase(spray, index, BR_LANDED);
    return is_floor;
}

bool br_meet_world(const brunt_wear *w, br_spray *spray, uint32_t index) {
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    bool met_ahead = meet_plane(w, spray, index, lanes->planes[BR_AHEAD]);
    bool met_floor = meet_plane(w, spray, index, lanes->planes[BR_FLOOR]) || met_ahead;
    spray->shards[index].is_grounded |= met_floor;
    return met_floor;
}

static void spin_lanes(br_shard_lanes *l, br_f4 seconds, br_f4 q[4]) {
    br_f4 s[3], was[4], half = br_f4_mul(seconds, br_f4_splat(0.5f));
    for (int k = 0; k < 4; k++)
        was[k] = br_f4_load(l->turn[k]);
    for (int k = 0; k < 3; k++)
        s[k] = br_f4_mul(br_f4_load(l->spin[k]), half);
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3, last = (k + 2) % 3;
        q[k] = br_f4_add(br_f4_add_product(was[k], s[k], was[3]),
                         br_f4_sub(br_f4_mul(s[next], was[last]), br_f4_mul(s[last], was[next])));
    }
    q[3] = br_f4_sub(was[3], br_f4_dot(s, was));
    // A lane that does not fly is scaled by exactly 1.
    br_f4 one = br_f4_splat(1), scale = br_f4_div(one, br_f4_sqrt(br_f4_add_product(br_f4_dot(q, q), q[3], q[3])));
    scale = br_f4_add_product(one, br_f4_sub(scale, one), br_f4_load(l->pace));
    for (int k = 0; k < 4; k++)
        br_f4_store(l->turn[k], q[k] = br_f4_mul(q[k], scale));
}

// Returns the lanes that are near one of their planes. It grows `box`.
static uint32_t fly_lanes(br_shard_lanes *l, const br_f4 gravity[3], br_f4 step, br_f4 box[2][3],
                          brunt_shard_pose *poses) {
    br_f4 seconds = br_f4_mul(step, br_f4_load(l->pace)),
          kept = br_f4_sub(br_f4_splat(1), br_f4_mul(seconds, br_f4_splat((float)DRAG)));
    br_f4 at[4] = {[3] = br_f4_splat(0)}, turn[4];
    for (int k = 0; k < 3; k++) {
        br_f4 velocity = br_f4_add_product(br_f4_mul(br_f4_load(l->velocity[k]), kept), gravity[k], seconds);
        br_f4_store(l->velocity[k], velocity);
        br_f4_store(l->position[k], at[k] = br_f4_add_product(br_f4_load(l->position[k]), velocity, seconds));
        box[0][k] = br_f4_min(box[0][k], at[k]);
        box[1][k] = br_f4_max(box[1][k], at[k]);
    }
    uint32_t near = 0;
    for (int i = 0; i < BR_WORLD_PLANES; i++) {
        const br_f4 normal[3] = {br_f4_load(l->planes[i][0]), br_f4_load(l->planes[i][1]), br_f4_load(l->planes[i][2])};
        near |= br_f4_at_most(br_f4_dot(at, normal), br_f4_add(br_f4_load(l->planes[i][3]), br_f4_load(l->reach)));
    }
    spin_lanes(l, seconds, turn);
    br_f4_transpose(at);
    br_f4_transpose(turn);
    for (int lane = 0; lane < 4; lane++) {
        br_f4_store((float *)(void *)&poses[lane], turn[lane]);
        br_f4_store((float *)(void *)&poses[lane] + 4, at[lane]);
    }
    return near;
}

static uint32_t flying_lanes(const br_shard_lanes *l) {
    return br_f4_at_most(br_f4_splat(1), br_f4_load(l->pace));
}

void br_fly(brunt_wear *w, br_spray *spray) {
    spray->swarm = br_box_of(br_bounds_empty());
    if (!spray->counts[BR_FLYING])
        return;
    br_f4 gravity[3], box[2][3];
    for (int k = 0; k < 3; k++) {
        gravity[k] = br_f4_splat((float)br_component(w->gravity, k));
        box[0][k] = br_f4_splat(INFINITY);
        box[1][k] = br_f4_splat(-INFINITY);
    }
    for (uint32_t first = 0; first < spray->shown.count; first += 4) {
        br_shard_lanes *lanes = &spray->lanes[first / 4];
        uint32_t flying = flying_lanes(lanes);
        for (flying &=
             flying ? fly_lanes(lanes, gravity, br_f4_splat((float)w->seconds), box, spray->poses + first) : 0;
             flying;)
            br_meet_world(w, spray, first + br_take_lane(&flying));
    }
    br_f4 low[4] = {box[0][0], box[0][1], box[0][2], box[0][2]}, high[4] = {box[1][0], box[1][1], box[1][2], box[1][2]};
    br_f4_transpose(low);
    br_f4_transpose(high);
    spray->swarm = br_box_between(br_f4_min(br_f4_min(low[0], low[1]), br_f4_min(low[2], low[3])),
                                  br_f4_max(br_f4_max(high[0], high[1]), br_f4_max(high[2], high[3])));
    spray->shown.version++;
}

static uint32_t lanes_within(const br_shard_lanes *l, br_f4 box[2][3]) {
    uint32_t within = flying_lanes(l);
    for (int k = 0; k < 3; k++)
        within &=
            br_f4_at_most(box[0][k], br_f4_load(l->position[k])) & br_f4_at_most(br_f4_load(l->position[k]), box[1][k]);
    return within;
}

// One that has gone right through a thin surface in a step is caught by its path.
static void board(const brunt_wear *w, br_spray *spray, uint32_t index, br_worn *worn) {
    if (spray->shards[index].is_grounded)
        return;
    br_vec at = br_widen(spray->poses[index].position),
           before = br_add_scaled(at, br_lane_vec(spray->lanes[index / 4].velocity, index), -w->seconds);
    br_vec now = br_untransform(worn->d->pose, at), then = br_untransform(worn->d->last_pose, before);
    if (br_bounds_gap(worn->d->core, br_bounds_add((br_bounds){now, now}, then)) < BOARDING_MARGIN)
        br_join_pile(spray, index, worn, before);
}

void br_board_surfaces(brunt_wear *w, br_spray *spray) {
    const double fastest = 15; // m/s, between a shard and a surface that it is sure to meet
    for (uint32_t k = 0; k < w->surfaces.count && spray->counts[BR_FLYING]; k++) {
        br_worn *worn = &w->surfaces.at[k];
        if (!worn->d || br_is_bare(worn->d))
            continue;
        brunt_box box = br_box_of(br_bounds_pad(br_bounds_of(worn->box), BOARDING_MARGIN + fastest * w->seconds));
        if (!br_boxes_meet(box, spray->swarm))
            continue;
        br_f4 sides[2][3] = {{br_f4_splat(box.min.x), br_f4_splat(box.min.y), br_f4_splat(box.min.z)},
                             {br_f4_splat(box.max.x), br_f4_splat(box.max.y), br_f4_splat(box.max.z)}};
        for (uint32_t first = 0; first < spray->shown.count; first += 4)
            for (uint32_t lanes = lanes_within(&spray->lanes[first / 4], sides); lanes;)
                board(w, spray, first + br_take_lane(&lanes), worn);
    }
}
