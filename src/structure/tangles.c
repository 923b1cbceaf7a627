// The hull of a concave piece can reach deep into a neighbour, and an engine would force the two apart. Until they
// part of their own accord, bonded pieces have their hulls trimmed back to the face that they share, so that one can
// still stand on the other. Pieces with no such face ignore each other.
#include "structure/debris.h"

#include "geometry/bvh.h"

// Hulls that still overlap when shrunk to this are more than touching.
#define SHRUNK 0.96

typedef struct search {
    br_debris *debris;
    br_arena *scratch;
    brunt_vec3 **trimmed_points; // For each piece, or NULL.
} search;

static bool overlap_deeply(const br_debris *debris, const br_tangle *tangle) {
    br_convex a = br_debris_hull(debris, tangle->pieces[0], SHRUNK);
    br_convex b = br_debris_hull(debris, tangle->pieces[1], SHRUNK);
    return br_convex_overlap(&a, &b);
}

static void set_ignored(br_debris *debris, const br_tangle *tangle, bool ignored) {
    brunt_body_id a = debris->shards[tangle->pieces[0]].body, b = debris->shards[tangle->pieces[1]].body;
    br_debris_require(debris, brunt_physics_ignore_pair(debris->physics, a, b, ignored, &debris->error));
}

static const brunt_bond *bond_of(const brunt_fractured *fractured, const br_tangle *tangle) {
    const brunt_piece *first = brunt_fractured_piece(fractured, tangle->pieces[0]);
    for (uint32_t i = 0; i < first->bond_count; i++) {
        const brunt_bond *bond = brunt_fractured_bond(fractured, first->bonds[i]);
        if (bond->pieces[1] == tangle->pieces[1])
            return bond;
    }
    return NULL;
}

// Draws the points that lie beyond the plane in towards the centre, which keeps them inside the hull.
static void trim(search *s, uint32_t piece, br_vec normal, double distance) {
    const br_collider *collider = &s->debris->stage->colliders[piece];
    if (!s->trimmed_points[piece])
        s->trimmed_points[piece] = br_clone(s->scratch, collider->points, collider->point_count, sizeof(brunt_vec3));
    brunt_vec3 *points = s->trimmed_points[piece];
    for (uint32_t i = 0; i < collider->point_count; i++) {
        double reach = br_dot(br_widen(points[i]), normal);
        if (reach > distance)
            points[i] = br_narrow(br_scale(br_widen(points[i]), distance / reach));
    }
    s->debris->shards[piece].trims++;
}

// Fails unless the two share a face whose plane runs between their centres.
static bool trim_both(search *s, const br_tangle *tangle) {
    const br_smash_stage *stage = s->debris->stage;
    const brunt_bond *bond = bond_of(s->debris->fractured, tangle);
    if (!bond)
        return false;
    br_vec on_plane = br_to_stage(stage, br_widen(bond->center));
    br_vec normals[2] = {br_widen(bond->normal), br_scale(br_widen(bond->normal), -1)};
    double distances[2];
    for (int i = 0; i < 2; i++) {
        distances[i] = br_dot(br_sub(on_plane, stage->colliders[tangle->pieces[i]].center), normals[i]);
        if (!(distances[i] > BR_STAGE_TOLERANCE))
            return false;
    }
    for (int i = 0; i < 2; i++)
        trim(s, tangle->pieces[i], normals[i], distances[i]);
    return true;
}

static void consider_pair(void *context, uint32_t a, uint32_t b) {
    search *s = context;
    br_tangle tangle = {{a < b ? a : b, a < b ? b : a}};
    if (!overlap_deeply(s->debris, &tangle))
        return;
    tangle.trimmed = trim_both(s, &tangle);
    if (!tangle.trimmed)
        set_ignored(s->debris, &tangle, true);
    BR_PUSH(s->debris->arena, s->debris->tangles, tangle);
}

static brunt_box shrunk_bounds(const br_collider *collider) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t i = 0; i < collider->point_count; i++)
        bounds = br_bounds_add(bounds, br_add_scaled(collider->center, br_widen(collider->points[i]), SHRUNK));
    return br_box_of(bounds);
}

void br_debris_find_tangles(br_debris *debris) {
    const br_smash_stage *stage = debris->stage;
    br_arena *scratch = br_arena_open(debris->arena);
    search s = {debris, scratch, BR_ZEROED(scratch, brunt_vec3 *, stage->count)};
    brunt_box *boxes = BR_NEW(scratch, brunt_box, stage->count);
    for (uint32_t i = 0; i < stage->count; i++)
        boxes[i] = shrunk_bounds(&stage->colliders[i]);
    br_bvh bvh = br_bvh_build(scratch, boxes, stage->count);
    br_bvh_visit_pairs(&bvh, (br_bvh_pair){0, 0}, consider_pair, &s);
    // Should the engine refuse a trimmed hull, the whole one stays, and is eased out of its neighbour.
    for (uint32_t i = 0; i < stage->count; i++)
        if (s.trimmed_points[i])
            br_debris_set_shape(debris, i,
                                br_debris_add_hull(debris, s.trimmed_points[i], stage->colliders[i].point_count));
    br_arena_close(scratch);
}

static void dissolve(br_debris *debris, const br_tangle *tangle) {
    if (!tangle->trimmed) {
        set_ignored(debris, tangle, false);
        return;
    }
    for (int i = 0; i < 2; i++) {
        br_shard *shard = &debris->shards[tangle->pieces[i]];
        if (--shard->trims == 0)
            br_debris_set_shape(debris, tangle->pieces[i], shard->whole);
    }
}

void br_debris_untangle(br_debris *debris) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < debris->tangles.count; i++) {
        br_tangle tangle = debris->tangles.at[i];
        bool moved = br_is_moving(&debris->shards[tangle.pieces[0]]) || br_is_moving(&debris->shards[tangle.pieces[1]]);
        if (moved && !overlap_deeply(debris, &tangle))
            dissolve(debris, &tangle);
        else
            debris->tangles.at[kept++] = tangle;
    }
    debris->tangles.count = kept;
}
