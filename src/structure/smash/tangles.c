// Hulls do not overlap, but thin ones are padded, and may then reach deep into a neighbour. An engine would force the
// two apart, so they ignore each other until they part of their own accord.
#include "structure/smash/debris.h"

#include "geometry/bvh.h"

// Hulls that still overlap when shrunk to this are more than touching.
#define SHRUNK 0.96

static br_convex shrunk_part(const br_debris *debris, uint32_t piece, const br_collider_part *part) {
    brunt_pose pose = debris->shards[piece].state.pose;
    pose.position = br_narrow(br_transform(pose, br_scale(part->middle, 1 - SHRUNK)));
    return (br_convex){part->points, part->point_count, SHRUNK, pose};
}

static bool overlap_deeply(const br_debris *debris, const br_tangle *tangle) {
    const br_collider *first = &debris->stage->colliders[tangle->pieces[0]],
                      *second = &debris->stage->colliders[tangle->pieces[1]];
    for (uint32_t i = 0; i < first->part_count * second->part_count; i++) {
        br_convex a = shrunk_part(debris, tangle->pieces[0], &first->parts[i % first->part_count]);
        br_convex b = shrunk_part(debris, tangle->pieces[1], &second->parts[i / first->part_count]);
        if (br_convex_overlap(&a, &b))
            return true;
    }
    return false;
}

static void set_ignored(br_debris *debris, const br_tangle *tangle, bool ignored) {
    brunt_body_id a = debris->shards[tangle->pieces[0]].body, b = debris->shards[tangle->pieces[1]].body;
    br_debris_require(debris, brunt_physics_ignore_pair(debris->physics, a, b, ignored, &debris->error));
}

static void consider_pair(void *context, uint32_t a, uint32_t b) {
    br_debris *debris = context;
    br_tangle tangle = {{a < b ? a : b, a < b ? b : a}};
    if (debris->stage->colliders[a].anchored || debris->stage->colliders[b].anchored ||
        !overlap_deeply(debris, &tangle))
        return;
    set_ignored(debris, &tangle, true);
    BR_PUSH(debris->arena, debris->tangles, tangle);
}

static brunt_box bounds_of(const br_collider *collider) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t i = 0; i < collider->point_count; i++)
        bounds = br_bounds_add(bounds, br_add(collider->center, br_widen(collider->points[i])));
    return br_box_of(bounds);
}

void br_debris_find_tangles(br_debris *debris) {
    const br_smash_stage *stage = debris->stage;
    br_arena *scratch = br_arena_open(debris->arena);
    brunt_box *boxes = BR_NEW(scratch, brunt_box, stage->count);
    for (uint32_t i = 0; i < stage->count; i++)
        boxes[i] = bounds_of(&stage->colliders[i]);
    br_bvh bvh = br_bvh_build(scratch, boxes, stage->count);
    br_bvh_visit_pairs(&bvh, (br_bvh_pair){0, 0}, consider_pair, debris);
    br_arena_close(scratch);
}

void br_debris_untangle(br_debris *debris) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < debris->tangles.count; i++) {
        br_tangle tangle = debris->tangles.at[i];
        bool moved = br_is_moving(&debris->shards[tangle.pieces[0]]) || br_is_moving(&debris->shards[tangle.pieces[1]]);
        if (moved && !overlap_deeply(debris, &tangle))
            set_ignored(debris, &tangle, false);
        else
            debris->tangles.at[kept++] = tangle;
    }
    debris->tangles.count = kept;
}
