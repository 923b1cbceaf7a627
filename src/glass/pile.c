// Shards that are in or on a surface, as a position-based pile in that surface's own space.
//
// Each keeps the few triangles that it lies against, as planes. It casts a ray at the mesh only when it has moved a
// little way from the last place that is known to be clear, so a pile that lies still casts none.
#include "base/angle.h"
#include "glass/grains.h"

enum { ITERATIONS = 2 };

#define FRICTION 0.32
#define LAG 0.015           // m, that it moves before it checks its path
#define SWERVE 0.006        // m, likewise off the line along which it last looked ahead
#define RISE 0.03           // m, that a surface may bend up through it in a step
#define LEAVING_MARGIN 0.06 // m, outside its carrier's box
#define FASTEST_PUSH 0.4    // m/s, that being pushed out of something adds
#define GRAIN_SHARE 0.45    // Of its width, the radius by which it meets other shards...
#define LARGEST_GRAIN 0.008 // ...up to this many m.

// A pile settles when it has been calm for the first of these seconds and is still, or for the second in any case.
#define SETTLING 0.3
#define LONGEST_STIR 2.5
#define STILL 0.04 // m/s
#define SLOW 0.5
#define STILL_SHARE 0.8

void br_join_pile(br_spray *spray, uint32_t index, br_worn *carrier, br_vec came_from) {
    br_shard *shard = &spray->shards[index];
    shard->carrier = br_worn_index(carrier);
    shard->local = br_pose_mul(br_pose_inverse(carrier->d->pose), br_shard_pose(spray, index));
    shard->anchor = br_narrow(br_untransform(carrier->d->last_pose, came_from));
    shard->heading = (brunt_vec3){0};
    shard->support_count = 0;
    shard->is_flat = shard->is_borne = false;
    spray->carriers |= br_carrier_bit(shard->carrier);
    carrier->calm = 0;
    br_set_shard_phase(spray, index, BR_PILED);
}

static br_frame frame_of(brunt_quat q) {
    return (br_frame){
        {br_rotate(q, (br_vec){1, 0, 0}), br_rotate(q, (br_vec){0, 1, 0}), br_rotate(q, (br_vec){0, 0, 1})}};
}

typedef struct piling {
    brunt_wear *w;
    br_worn *carrier;
    br_damage *d;
    br_frame now, before; // The carrier's axes.
    br_vec moved;         // Of its origin.
    br_vec up;            // As it feels it.
} piling;

static void gather(const piling *p, br_spray *spray) {
    brunt_wear *w = p->w;
    BR_RESERVE(&w->arena, w->grains, spray->counts[BR_PILED]);
    for (uint32_t i = 0; i < spray->shown.count; i++) {
        br_shard *shard = &spray->shards[i];
        if (shard->phase != BR_PILED || shard->carrier != br_worn_index(p->carrier))
            continue;
        br_vec from = br_widen(shard->local.position),
               velocity = br_add_scaled(br_lane_vec(spray->lanes[i / 4].velocity, i), w->gravity, w->seconds);
        br_vec at = br_into_frame(
            &p->now, br_add_scaled(br_sub(br_out_of_frame(&p->before, from), p->moved), velocity, w->seconds));
        w->grains.at[w->grains.count++] =
            (br_grain){at,
                       from,
                       br_min(GRAIN_SHARE * (shard->half.x + shard->half.y) / 2 + shard->half.z, LARGEST_GRAIN),
                       br_length(br_sub(at, from)),
                       spray,
                       shard,
                       i};
    }
}

static void press_on(br_grain *g, const br_support *support) {
    br_vec normal = br_widen(support->normal);
    double depth = support->offset + support->clearance - br_dot(g->at, normal);
    if (depth <= 0)
        return;
    br_vec slide = br_sub(g->at, g->from);
    slide = br_add_scaled(slide, normal, -br_dot(slide, normal));
    g->at = br_add_scaled(br_add_scaled(g->at, normal, depth), slide, -br_held_share(slide, FRICTION * depth));
    g->bearing = br_add_scaled(g->bearing, normal, depth);
}

static void press_on_all(br_grain *g) {
    for (uint32_t k = 0; k < g->shard->support_count; k++)
        press_on(g, &g->shard->supports[k]);
}

static br_support support_at(const br_shard *shard, const br_strike_site *found, br_vec point) {
    return (br_support){found->site.triangle, br_narrow(found->normal), (float)br_dot(found->normal, point),
                        (float)br_support_of(shard, shard->local.rotation, found->normal)};
}

// If the point is still over its triangle, it takes that triangle's plane as it is now.
static bool follow_triangle(const br_damage *d, br_support *support, br_vec point, bool has_bent) {
    if (support->triangle == BRUNT_NONE || br_is_gone(d, support->triangle))
        return false;
    const br_placed_part *part = &d->parts[d->p->parts[support->triangle]];
    br_vec c[3];
    br_net_corners(&d->net, support->triangle, c);
    for (int k = 0; k < 3 && !part->is_fixed; k++)
        c[k] = br_transform(part->pose, c[k]);
    br_vec vector = br_area_vector(c[0], c[1], c[2]);
    for (int k = 0; k < 3; k++)
        if (!(br_dot(br_area_vector(c[k], c[(k + 1) % 3], point), vector) > 0))
            return false;
    if (has_bent || !part->is_fixed) {
        br_vec normal = br_scale(br_unit(vector), br_dot(vector, br_widen(support->normal)) < 0 ? -1 : 1);
        support->normal = br_narrow(normal);
        support->offset = (float)br_dot(normal, c[0]);
    }
    return true;
}

// Each support becomes whatever lies that way now, or goes.
static void renew_supports(const piling *p, br_grain *g) {
    br_shard *shard = g->shard;
    uint32_t kept = 0;
    for (uint32_t k = 0; k < shard->support_count; k++) {
        br_support own = shard->supports[k];
        br_vec normal = br_widen(own.normal);
        double lift = p->carrier->has_bent ? RISE : 0;
        br_vec from = br_add_scaled(g->at, normal, lift), travel = br_scale(normal, -(lift + own.clearance + LAG));
        br_strike_site found;
        if (br_dot(g->at, normal) - own.offset > own.clearance + 2 * LAG)
            continue;
        if (follow_triangle(p->d, &own, g->at, p->carrier->has_bent))
            shard->supports[kept++] = own;
        else if (br_cast_within(p->d, from, travel, 0, &found))
            shard->supports[kept++] = support_at(shard, &found, br_add_scaled(from, travel, found.fraction));
    }
    shard->support_count = (uint8_t)kept;
}

// It takes the place of one that faces the same way, or else of the newest.
static void add_support(br_shard *shard, br_support support) {
    const double alike = 0.95;
    uint32_t place = 0;
    while (place < shard->support_count && place + 1 < BR_SUPPORTS &&
           br_dot(br_widen(shard->supports[place].normal), br_widen(support.normal)) < alike)
        place++;
    shard->supports[place] = support;
    shard->support_count += place == shard->support_count;
    shard->is_flat = false;
}

// Returns whether its path was clear.
static bool check_path(const piling *p, br_grain *g) {
    br_vec from = br_widen(g->shard->anchor), path = br_sub(g->at, from);
    double length = br_length(path), beyond = br_max(g->shard->half.x, LAG + g->shard->half.z);
    br_vec travel = br_scale(path, length > 0 ? 1 + beyond / length : 0);
    br_strike_site found;
    if (!br_cast_within(p->d, from, travel, 0, &found))
        return true;
    br_support support = support_at(g->shard, &found, br_add_scaled(from, travel, found.fraction));
    add_support(g->shard, support);
    press_on(g, &support);
    return found.fraction * (length + beyond) > length;
}

// A surface that bends may have risen through it, and through the place where it was clear.
static void rise_with_surface(const piling *p, br_grain *g) {
    br_shard *shard = g->shard;
    if (!shard->support_count && shard->is_borne)
        shard->supports[shard->support_count++] =
            (br_support){BRUNT_NONE, br_narrow(p->up), (float)br_dot(p->up, g->at)};
    renew_supports(p, g);
    press_on_all(g);
    br_grain anchor = {br_widen(shard->anchor), br_widen(shard->anchor), .shard = shard};
    press_on_all(&anchor);
    shard->anchor = br_narrow(anchor.at);
}

// Being turned aside may put it through something else. In a corner, it goes back to where it was clear.
static void verify(const piling *p, br_grain *g) {
    br_shard *shard = g->shard;
    if (p->carrier->has_bent)
        rise_with_surface(p, g);
    br_vec path = br_sub(g->at, br_widen(shard->anchor)), heading = br_widen(shard->heading);
    br_vec aside = br_add_scaled(path, heading, -br_max(br_dot(path, heading), 0));
    if (br_dot(path, path) < LAG * LAG && br_dot(aside, aside) < SWERVE * SWERVE)
        return;
    shard->heading = br_narrow(br_unit(path));
    bool is_clear = false;
    for (int tries = 0; tries < BR_SUPPORTS && !is_clear; tries++)
        is_clear = check_path(p, g);
    g->at = is_clear ? g->at : br_widen(shard->anchor);
    if (!p->carrier->has_bent)
        renew_supports(p, g);
    shard->anchor = br_narrow(g->at);
}

static void turn(const piling *p, const br_grain *g) {
    br_shard *shard = g->shard;
    float(*spin)[4] = g->spray->lanes[g->index / 4].spin;
    shard->is_borne = br_dot(g->bearing, p->up) > 0;
    if (shard->is_borne && shard->is_flat)
        return;
    if (shard->is_borne) {
        shard->local.rotation = br_topple(
            shard, shard->local.rotation,
            br_unit(br_add(br_unit(g->bearing), br_scale(p->up, shard->support_count ? 0 : 1))), p->w->seconds);
        br_set_lane_vec(spin, g->index, br_splat(0));
    } else {
        shard->local.rotation = br_quat_unit(
            br_quat_mul(br_quat_of_turn(br_scale(br_lane_vec(spin, g->index), p->w->seconds)), shard->local.rotation));
    }
    for (uint32_t k = 0; k < shard->support_count; k++)
        shard->supports[k].clearance =
            (float)br_support_of(shard, shard->local.rotation, br_widen(shard->supports[k].normal));
}

static void finish(const piling *p, br_grain *g) {
    br_shard *shard = g->shard;
    br_vec step = br_sub(g->at, g->from);
    double length = br_length(step), most = g->free_step + FASTEST_PUSH * p->w->seconds;
    br_vec start = length > most ? br_add_scaled(g->at, step, -most / length) : g->from;
    br_vec arm = br_out_of_frame(&p->now, g->at);
    turn(p, g);
    shard->local.position = br_narrow(g->at);
    br_set_lane_vec(g->spray->lanes[g->index / 4].velocity, g->index,
                    br_scale(br_add(br_sub(arm, br_out_of_frame(&p->before, start)), p->moved), 1 / p->w->seconds));
    br_set_shard_pose(g->spray, g->index,
                      (brunt_pose){br_narrow(br_add(arm, br_widen(p->d->pose.position))),
                                   br_quat_mul(p->d->pose.rotation, shard->local.rotation)});
    if (!shard->is_borne && (br_meet_world(p->w, g->spray, g->index) ||
                             br_bounds_gap(p->d->core, (br_bounds){g->at, g->at}) > LEAVING_MARGIN)) {
        br_set_shard_phase(g->spray, g->index, BR_FLYING);
        g->spray->stirred = p->w->time;
    }
}

static bool is_slower(const piling *p, const br_grain *g, double speed) {
    return br_distance_squared(g->at, g->from) < speed * speed * p->w->seconds * p->w->seconds;
}

// Some always jitter or roll on, so the still ones settle once they are most of it. One that is wedged is never borne
// for long, so in the end all that are slow do. Over the budget, whatever is borne and slow settles at once.
static void settle(const piling *p) {
    const brunt_wear *w = p->w;
    uint32_t still = 0;
    for (uint32_t i = 0; i < w->grains.count; i++)
        still += is_slower(p, &w->grains.at[i], STILL);
    bool is_overdue = p->carrier->calm >= LONGEST_STIR, is_crowded = w->stats.piled > w->def.piled;
    if (!is_overdue && !is_crowded && (p->carrier->calm < SETTLING || still < STILL_SHARE * w->grains.count))
        return;
    for (br_grain *g = w->grains.at; g < w->grains.at + w->grains.count; g++) {
        if (g->shard->phase != BR_PILED || !is_slower(p, g, is_overdue || is_crowded ? SLOW : STILL) ||
            !(is_overdue || g->shard->is_borne))
            continue;
        check_path(p, g);
        g->shard->local.position = br_narrow(g->at);
        br_set_shard_pose(g->spray, g->index, br_pose_mul(p->d->pose, g->shard->local));
        br_set_shard_phase(g->spray, g->index, BR_RIDING);
    }
}

void br_step_pile(brunt_wear *w, br_worn *carrier) {
    br_damage *d = carrier->d;
    piling p = {w,
                carrier,
                d,
                frame_of(d->pose.rotation),
                frame_of(d->last_pose.rotation),
                br_sub(br_widen(d->pose.position), br_widen(d->last_pose.position)),
                br_scale(br_unit(carrier->felt), -1)};
    w->grains.count = 0;
    for (uint32_t k = 0; k < w->sprays.count; k++) {
        br_spray *spray = w->sprays.at[k];
        if (!spray->counts[BR_PILED] || !(spray->carriers & br_carrier_bit(br_worn_index(carrier))))
            continue;
        gather(&p, spray);
        spray->shown.version++;
    }
    br_grain *grains = w->grains.at;
    for (uint32_t i = 0; i < w->grains.count; i++)
        press_on_all(&grains[i]);
    br_pair_grains(w);
    for (int pass = 0; pass < ITERATIONS && w->pairs.count; pass++) {
        br_part_grains(w, p.up);
        for (uint32_t i = 0; i < w->grains.count; i++)
            press_on_all(&grains[i]);
    }
    for (uint32_t i = 0; i < w->grains.count; i++) {
        verify(&p, &grains[i]);
        finish(&p, &grains[i]);
    }
    settle(&p);
}
