// The life of a pane's shards, and those that only go with a surface: held in its frame, or riding in it.
#include "glass/wear.h"

#include <string.h>

#define LONGEST_FLIGHT 30.0 // s. After that it has fallen out of the world.

void br_set_shard_phase(br_spray *spray, uint32_t index, br_shard_phase phase) {
    spray->counts[spray->shards[index].phase]--;
    spray->counts[spray->shards[index].phase = (uint8_t)phase]++;
    spray->lanes[index / 4].pace[index % 4] = phase == BR_FLYING;
}

void br_set_shard_pose(br_spray *spray, uint32_t index, brunt_pose pose) {
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    br_set_lane_vec(lanes->position, index, br_widen(pose.position));
    br_set_lane_vec(lanes->turn, index, (br_vec){pose.rotation.x, pose.rotation.y, pose.rotation.z});
    lanes->turn[3][index % 4] = pose.rotation.w;
    spray->poses[index] = (brunt_shard_pose){pose.rotation, pose.position};
}

void br_remove_spray(brunt_wear *w, uint32_t index) {
    br_arena_close(((br_spray *)w->sprays.at[index])->arena);
    memmove(w->sprays.at + index, w->sprays.at + index + 1, (--w->sprays.count - index) * sizeof *w->sprays.at);
}

static void make_room(brunt_wear *w, uint64_t total) {
    for (uint32_t i = 0; i < w->sprays.count; i++)
        total += ((br_spray *)w->sprays.at[i])->shown.count;
    while (w->sprays.count && total > w->def.max_shards) {
        total -= ((br_spray *)w->sprays.at[0])->shown.count;
        br_remove_spray(w, 0);
    }
}

void br_add_spray(brunt_wear *w, br_spray *spray) {
    uint32_t count = spray->shown.count, padded = (count + 3) / 4 * 4,
             carrier = spray->shown.surface.index ^ BR_SURFACE_ID;
    brunt_pose part = br_part_in_world(w->surfaces.at[carrier].d, spray->part);
    spray->lanes = BR_ZEROED(spray->arena, br_shard_lanes, padded / 4);
    spray->shown.poses = spray->poses = BR_NEW(spray->arena, brunt_shard_pose, padded);
    spray->shown.serial = w->sprays_made++;
    spray->counts[BR_HELD] = count;
    spray->carriers = br_carrier_bit(carrier);
    for (uint32_t i = 0; i < padded; i++) {
        br_shard *shard = &spray->shards[i < count ? i : 0];
        br_shard_lanes *lanes = &spray->lanes[i / 4];
        shard->carrier = carrier;
        br_set_shard_pose(spray, i, br_pose_mul(part, shard->local));
        br_clear_plane(lanes->planes[BR_FLOOR], i);
        br_clear_plane(lanes->planes[BR_AHEAD], i);
        lanes->reach[i % 4] = (float)br_length(br_widen(shard->half));
        spray->shown.radius = fmaxf(spray->shown.radius, lanes->reach[i % 4]);
    }
    make_room(w, count);
    BR_PUSH(&w->arena, w->sprays, spray);
}

void br_knock_out(br_spray *spray, uint32_t index, br_vec push) {
    float(*velocity)[4] = spray->lanes[index / 4].velocity;
    spray->due += spray->shards[index].release == INFINITY;
    spray->shards[index].release = 0;
    br_set_lane_vec(velocity, index, br_add(br_lane_vec(velocity, index), push));
}

void br_drop_shards_of(brunt_wear *w, const br_worn *worn) {
    for (uint32_t k = 0; k < w->sprays.count; k++) {
        br_spray *spray = w->sprays.at[k];
        for (uint32_t i = 0; i < spray->shown.count; i++) {
            const br_shard *shard = &spray->shards[i];
            if (shard->carrier != br_worn_index(worn) ||
                (shard->phase != BR_HELD && shard->phase != BR_PILED && shard->phase != BR_RIDING))
                continue;
            spray->due -= shard->phase == BR_HELD && shard->release < INFINITY;
            spray->stirred = w->time;
            br_set_shard_phase(spray, i, BR_FLYING);
        }
    }
}

// It leaves with the velocity that its place in the frame has.
static void hold(brunt_wear *w, br_spray *spray, uint32_t index, br_worn *worn) {
    br_shard *shard = &spray->shards[index];
    brunt_pose pose = br_pose_mul(br_part_in_world(worn->d, spray->part), shard->local);
    br_set_shard_pose(spray, index, pose);
    if (shard->release == INFINITY || (shard->release -= (float)w->seconds) > 0)
        return;
    float(*velocity)[4] = spray->lanes[index / 4].velocity;
    br_vec before = br_transform(br_part_a_step_ago(worn->d, spray->part), br_widen(shard->local.position));
    br_set_lane_vec(
        velocity, index,
        br_add_scaled(br_lane_vec(velocity, index), br_sub(br_widen(pose.position), before), 1 / w->seconds));
    if (br_is_bare(worn->d))
        br_set_shard_phase(spray, index, BR_FLYING);
    else
        br_join_pile(spray, index, worn, before);
    spray->due--;
    spray->stirred = w->time;
}

static void ride(brunt_wear *w, br_spray *spray, uint32_t index, const br_worn *worn, bool may_wake) {
    const br_shard *shard = &spray->shards[index];
    br_vec before = br_transform(worn->d->last_pose, br_widen(shard->local.position));
    br_set_shard_pose(spray, index, br_pose_mul(worn->d->pose, shard->local));
    br_set_lane_vec(spray->lanes[index / 4].velocity, index,
                    br_scale(br_sub(br_widen(spray->poses[index].position), before), 1 / w->seconds));
    if (worn->calm > 0 || !may_wake)
        return;
    br_set_shard_phase(spray, index, BR_PILED);
    br_clear_plane(spray->lanes[index / 4].planes[BR_AHEAD], index);
    spray->stirred = w->time;
}

// What is left in a frame falls out when that bends again.
static void shake_frame(const brunt_wear *w, br_spray *spray, uint32_t index, const br_worn *worn) {
    const double farthest_move = 0.015; // m
    const br_pane_sheet *sheet = &worn->d->p->sheets[spray->shown.pane];
    br_shard *shard = &spray->shards[index];
    double least = INFINITY;
    br_vec pin = {0};
    for (int k = 0; k < BR_PANE_PINS; k++) {
        double square =
            br_distance_squared(br_load(worn->d->p->net.points[sheet->pins[k]].at), br_widen(shard->local.position));
        pin = square < least ? br_load(worn->d->net.points[sheet->pins[k]].at) : pin;
        least = br_min(square, least);
    }
    if (!shard->knows_frame)
        shard->anchor = br_narrow(pin);
    shard->knows_frame = true;
    if (br_distance_squared(pin, br_widen(shard->anchor)) > farthest_move * farthest_move)
        br_knock_out(spray, index, br_scale(w->gravity, w->seconds));
}

// A pane's shards wake together, if the budget has room for them all.
static void carry(brunt_wear *w, br_spray *spray) {
    uint32_t riding = spray->counts[BR_RIDING];
    bool may_wake = (uint64_t)w->stats.piled + riding <= w->def.piled;
    for (uint32_t i = 0; i < spray->shown.count; i++) {
        const br_shard *shard = &spray->shards[i];
        br_worn *worn = &w->surfaces.at[shard->carrier];
        if (shard->phase == BR_HELD && shard->release == INFINITY && (worn->has_bent || !shard->knows_frame))
            shake_frame(w, spray, i, worn);
        if (shard->phase == BR_HELD)
            hold(w, spray, i, worn);
        else if (shard->phase == BR_RIDING)
            ride(w, spray, i, worn, may_wake);
    }
    w->stats.piled += riding - spray->counts[BR_RIDING];
    spray->shown.version++;
}

static void abandon(br_spray *spray) {
    for (uint32_t i = 0; i < spray->shown.count; i++)
        if (spray->shards[i].phase == BR_FLYING)
            br_set_shard_phase(spray, i, BR_RESTING);
}

static void count_shards(brunt_wear *w) {
    brunt_wear_stats *s = &w->stats;
    *s = (brunt_wear_stats){.casts = s->casts};
    for (uint32_t k = 0; k < w->sprays.count; k++) {
        const uint32_t *counts = ((br_spray *)w->sprays.at[k])->counts;
        s->held += counts[BR_HELD];
        s->flying += counts[BR_FLYING];
        s->piled += counts[BR_PILED];
        s->riding += counts[BR_RIDING];
        s->resting += counts[BR_LANDED] + counts[BR_RESTING];
    }
}

// Each phase moves a shard to the end of the step, and hands it on only after the later ones have run.
void br_step_sprays(brunt_wear *w) {
    uint64_t restless = 0, piles = 0;
    br_look_at_world(w);
    for (uint32_t k = 0; k < w->sprays.count; k++)
        piles |= ((br_spray *)w->sprays.at[k])->counts[BR_PILED] ? ((br_spray *)w->sprays.at[k])->carriers : 0;
    for (uint32_t k = 0; k < w->sprays.count; k++)
        br_fly(w, w->sprays.at[k]);
    BR_EACH_WORN (worn, w) {
        if (piles & br_carrier_bit(br_worn_index(worn)))
            br_step_pile(w, worn);
        restless |= worn->d->has_moved || worn->calm == 0 ? br_carrier_bit(br_worn_index(worn)) : 0;
    }
    for (uint32_t k = 0; k < w->sprays.count; k++) {
        br_spray *spray = w->sprays.at[k];
        br_board_surfaces(w, spray);
        if (spray->due || (restless & spray->carriers && spray->counts[BR_HELD] + spray->counts[BR_RIDING]))
            carry(w, spray);
        if (spray->counts[BR_FLYING] && w->time > spray->stirred + LONGEST_FLIGHT)
            abandon(spray);
    }
    count_shards(w);
}
