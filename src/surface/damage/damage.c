// A surface's life, its place, and its map's bookkeeping.
#include "surface/damage/damage.h"

#include "physics/checks.h"

#include <string.h>

br_arena *br_harm_arena(br_damage *d) {
    return d->harm ? d->harm : (d->harm = br_arena_open(&d->arena));
}

void br_clear_map(uint8_t *pixels, uint32_t side) {
    const uint8_t blank[BR_MAP_CHANNELS] = {[BR_SCRATCH_CODE] = UINT8_MAX};
    for (size_t i = 0; i < (size_t)side * side; i++)
        memcpy(pixels + BR_MAP_CHANNELS * i, blank, sizeof blank);
}

void br_need_map(br_damage *d) {
    uint32_t side = d->p->shown.map_size;
    if (d->pixels)
        return;
    d->pixels = BR_NEW(br_harm_arena(d), uint8_t, (size_t)BR_MAP_CHANNELS * side * side);
    br_clear_map(d->pixels, side);
}

void br_need_holes(void *damage) {
    br_damage *d = damage;
    d->holes = d->holes ? d->holes : BR_ZEROED(br_harm_arena(d), brunt_hole, BRUNT_MAX_HOLES);
}

void br_soil_block(br_damage *d, const br_sensor_block *block) {
    br_texel_span *span = &d->dirty[block->view];
    const uint32_t corner[2] = {block->x, block->y};
    for (int k = 0; k < 2; k++) {
        span->low[k] = span->high[k] && span->low[k] < corner[k] ? span->low[k] : corner[k];
        span->high[k] = span->high[k] > corner[k] ? span->high[k] : corner[k] + BR_BLOCK_SIDE;
    }
    d->shown.marks.pixels = d->pixels;
    d->shown.version++;
}

uint32_t brunt_surface_take_changes(brunt_surface *surface, brunt_rect rects[BRUNT_MAX_DIRTY]) {
    uint32_t count = 0;
    for (int view = 0; surface && rects && view < BR_VIEWS; view++) {
        br_texel_span *s = &((br_damage *)surface)->dirty[view];
        if (s->high[0])
            rects[count++] = (brunt_rect){s->low[0], s->low[1], s->high[0] - s->low[0], s->high[1] - s->low[1]};
        *s = (br_texel_span){{0}};
    }
    return count;
}

void br_measure_reach(br_damage *d) {
    d->whole = d->core = br_bounds_empty();
    for (uint32_t i = 0; i < d->p->shown.part_count; i++) {
        const br_placed_part *part = &d->parts[i];
        br_bounds box = br_bounds_of(d->shingle_trees.tops[i]);
        box = part->is_hidden || !d->shingle_trees.trees[i].item_count ? br_bounds_empty()
              : part->is_fixed                                         ? box
                                                                       : br_bounds_posed(part->pose, box);
        d->reaches[i] = br_box_of(box);
        d->reach_lanes[i / 4].lanes |= 1u << i % 4;
        for (int axis = 0; axis < 3; axis++) {
            d->reach_lanes[i / 4].min[axis][i % 4] = (float)br_component(box.min, axis);
            d->reach_lanes[i / 4].max[axis][i % 4] = (float)br_component(box.max, axis);
        }
        d->whole = br_bounds_join(d->whole, box);
        if (br_boxes_meet(d->reaches[i], d->p->shown.bounds) || part->is_fixed)
            d->core = br_bounds_join(d->core, box);
    }
}

static bool are_same(brunt_pose a, brunt_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z &&
           a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

void br_hold_still(br_damage *d) {
    d->last_pose = d->pose;
    for (uint32_t i = 0; d->has_moved && i < d->p->shown.part_count; i++)
        d->parts[i].last_pose = d->parts[i].pose;
    d->has_moved = false;
}

static bool is_hiding(brunt_pose pose) {
    return br_quat_dot(pose.rotation, pose.rotation) == 0;
}

static void place_parts(br_damage *d, const brunt_pose *poses) {
    bool has_changed = false;
    for (uint32_t i = 0; i < d->p->shown.part_count; i++) {
        br_placed_part *part = &d->parts[i];
        bool is_hidden = is_hiding(poses[i]);
        if (is_hidden ? part->is_hidden : !part->is_hidden && are_same(poses[i], part->pose))
            continue;
        brunt_pose pose = is_hidden ? part->pose : poses[i];
        *part = (br_placed_part){pose, part->is_hidden ? pose : part->pose,
                                 are_same(pose, (brunt_pose){.rotation.w = 1}), is_hidden};
        has_changed = true;
    }
    if (has_changed)
        br_measure_reach(d);
    d->has_moved |= has_changed;
}

bool brunt_surface_place(brunt_surface *surface, brunt_pose pose, const brunt_pose *parts, brunt_error *error) {
    br_damage *d = (br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_check_pose(&pose, "surface's pose", error))
        return false;
    for (uint32_t i = 0; parts && i < d->p->shown.part_count; i++)
        if (!is_hiding(parts[i]) && !are_same(parts[i], d->parts[i].pose) &&
            !br_check_pose(&(brunt_pose){parts[i].position, parts[i].rotation}, "part's pose", error))
            return false;
    br_hold_still(d);
    d->pose = pose;
    d->has_moved = !are_same(pose, d->last_pose);
    if (parts)
        place_parts(d, parts);
    return br_succeed(error);
}

void brunt_surface_reset(brunt_surface *surface) {
    br_damage *d = (br_damage *)surface;
    if (!d)
        return;
    if (d->harm)
        br_arena_close(d->harm);
    d->shown = (brunt_surface){{&d->p->shown, .paint_count = 1}, .sensor_visits = d->shown.sensor_visits};
    d->harm = NULL;
    d->followed = NULL;
    d->net = d->p->net;
    d->shingle_trees = d->p->shingle_trees;
    d->block_trees = d->p->block_trees;
    d->bent = (br_bent){0};
    d->pixels = NULL;
    d->holes = NULL;
    d->holes_made = 0;
    d->shape++;
    memset(d->dirty, 0, sizeof d->dirty);
    br_measure_reach(d);
}

bool br_check_paint(brunt_vec3 paint, brunt_error *error) {
    return paint.x == BRUNT_AUTO || (br_check_range(paint.x, 0, 1, "paint's red", error) &&
                                     br_check_range(paint.y, 0, 1, "paint's green", error) &&
                                     br_check_range(paint.z, 0, 1, "paint's blue", error));
}

static void allocate_parts(void *context) {
    br_damage *d = context;
    d->parts = BR_NEW(&d->arena, br_placed_part, d->p->shown.part_count);
    d->reaches = BR_NEW(&d->arena, brunt_box, d->p->shown.part_count);
    d->reach_lanes = BR_ZEROED(&d->arena, br_bvh_node, (d->p->shown.part_count + 3) / 4);
    for (uint32_t i = 0; i < d->p->shown.part_count; i++)
        d->parts[i] = (br_placed_part){{.rotation.w = 1}, {.rotation.w = 1}, true};
}

brunt_surface *brunt_surface_create(const brunt_proxy *proxy, const brunt_surface_def *def, brunt_error *error) {
    brunt_surface_def full = brunt_surface_def_default();
    br_damage *d = NULL;
    if (!br_check_proxy(proxy, error) || !br_read_def(&full, def, "brunt_surface_def", error) ||
        !br_check_pose(&full.pose, "surface's pose", error) || !br_check_paint(full.paint, error) ||
        !br_check_range(full.budget, 1, UINT32_MAX, "surface's budget", error) ||
        !(d = BR_NEW_OWNER(br_damage, &full.allocator, error)))
        return NULL;
    d->p = br_proxy_of(proxy);
    d->paint = full.paint;
    d->budget = full.budget;
    d->pose = d->last_pose = full.pose;
    if (!br_try(&d->arena, allocate_parts, d, error)) {
        br_close_owner(&d->arena);
        return NULL;
    }
    brunt_surface_reset(&d->shown);
    return &d->shown;
}

void brunt_surface_destroy(brunt_surface *surface) {
    if (surface)
        br_close_owner(&((br_damage *)surface)->arena);
}
