// Ties down groups of pieces that share no face with anything anchored, such as a shutter a hair off its wall.
// Otherwise they would either hang in the air for good, or fall at the first hit anywhere.
#include "base/map.h"
#include "base/sets.h"
#include "playback/vat.h"

// Gaps that differ by less than this share of the model's diagonal count as equal.
#define HAIR_SHARE 0.002

// How many of a piece's vertices are measured against the other piece's triangles.
enum { PROBES = 24 };

typedef struct near_pair {
    uint32_t piece, other;
    double gap;
} near_pair;

typedef struct linker {
    br_arena *scratch;
    const br_vat *vat;
    double hair;
    uint32_t *groups; // Each piece's, as the round began.
    br_indices found;
    BR_ARRAY(near_pair) pairs;
} linker;

static double distance_to_segment(br_vec p, br_vec a, br_vec b) {
    br_vec along = br_sub(b, a);
    double square = br_dot(along, along), t = square > 0 ? br_clamp(br_dot(br_sub(p, a), along) / square, 0, 1) : 0;
    return sqrt(br_distance_squared(p, br_lerp(a, b, t)));
}

static double distance_to_triangle(br_vec p, const br_vec corners[3]) {
    br_vec normal = br_unit(br_area_vector(corners[0], corners[1], corners[2]));
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++)
        if (br_dot(br_area_vector(corners[i], corners[(i + 1) % 3], p), normal) <= 0)
            nearest = br_min(nearest, distance_to_segment(p, corners[i], corners[(i + 1) % 3]));
    return nearest < INFINITY ? nearest : fabs(br_dot(br_sub(p, corners[0]), normal));
}

static bool is_within(br_vec p, br_bounds box, double distance) {
    return br_largest(br_sub(box.min, p)) < distance && br_largest(br_sub(p, box.max)) < distance;
}

// Lowers `gap` to the distance from some of one piece's vertices to the other's surface. It stops once they touch.
static double probe(const linker *l, uint32_t piece, uint32_t other, double gap) {
    const brunt_vat *vat = &l->vat->shown;
    br_groups triangles = l->vat->triangles;
    br_vec points[PROBES], corners[3];
    uint32_t count = 0, available = 3 * br_group_size(triangles, piece);
    for (uint32_t i = 0; i < PROBES && i < available; i++) {
        uint32_t corner = available <= PROBES ? i : (uint32_t)((uint64_t)i * available / PROBES);
        br_vat_triangle(vat, br_group_items(triangles, piece)[corner / 3], corners);
        points[count] = corners[i % 3];
        count += is_within(points[count], br_bounds_of(vat->boxes[other]), gap);
    }
    for (uint32_t t = 0; count && gap > l->hair && t < br_group_size(triangles, other); t++) {
        br_vat_triangle(vat, br_group_items(triangles, other)[t], corners);
        br_bounds box = br_bounds_add(br_bounds_add((br_bounds){corners[0], corners[0]}, corners[1]), corners[2]);
        for (uint32_t i = 0; i < count; i++)
            if (is_within(points[i], box, gap))
                gap = br_min(gap, distance_to_triangle(points[i], corners));
    }
    return gap;
}

// The gap between two pieces if it is below `limit`, with 0 for any that is within a hair. Boxes alone would link
// pieces across the hollow of a concave one.
static double measure_gap(const linker *l, uint32_t piece, uint32_t other, double limit) {
    const br_vat *vat = l->vat;
    double gap = br_bounds_gap(br_bounds_of(vat->shown.boxes[piece]), br_bounds_of(vat->shown.boxes[other]));
    if (gap < limit && vat->triangles.first && br_group_size(vat->triangles, piece) &&
        br_group_size(vat->triangles, other))
        gap = probe(l, other, piece, probe(l, piece, other, limit));
    return gap <= l->hair ? 0 : gap;
}

// Collects pairs from the group to other groups that are nearer than `limit`, and returns the smallest gap.
static double find_pairs(linker *l, const uint32_t *members, uint32_t count, double limit) {
    double nearest = INFINITY;
    l->pairs.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t piece = members[i];
        br_bounds reach = br_bounds_pad(br_bounds_of(l->vat->shown.boxes[piece]), limit);
        l->found.count = 0;
        br_bvh_query(&l->vat->tree, br_box_of(reach), l->scratch, &l->found);
        for (uint32_t j = 0; j < l->found.count; j++) {
            uint32_t other = l->found.at[j];
            double gap = l->groups[other] == l->groups[piece] ? INFINITY : measure_gap(l, piece, other, limit);
            if (gap >= limit)
                continue;
            BR_PUSH(l->scratch, l->pairs, (near_pair){piece, other, gap});
            nearest = br_min(nearest, gap);
            limit = br_min(limit, gap + 2 * l->hair);
        }
    }
    return nearest;
}

// Links the group to everything that is as near as its nearest outsider.
static void link_group(linker *l, br_vat_builder *b, const uint32_t *members, uint32_t count) {
    double nearest = INFINITY, limit = l->hair;
    while (nearest + l->hair >= limit) {
        limit *= 2;
        nearest = find_pairs(l, members, count, limit);
    }
    for (uint32_t i = 0; i < l->pairs.count; i++)
        if (l->pairs.at[i].gap <= nearest + l->hair)
            BR_PUSH(b->scratch, b->links, br_pair_key(l->pairs.at[i].piece, l->pairs.at[i].other));
}

// Numbers the groups that links join, with every anchor in one. Returns how many there are.
static uint32_t number_groups(const br_vat_builder *b, uint32_t *groups, uint32_t *anchored_group) {
    const brunt_vat *vat = &b->vat->shown;
    uint32_t anchor = BRUNT_NONE;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        if (vat->anchors[i] && anchor == BRUNT_NONE)
            anchor = i;
        groups[i] = vat->anchors[i] ? anchor : i;
    }
    for (uint32_t i = 0; i < b->links.count; i++)
        br_sets_join(groups, (uint32_t)(b->links.at[i] >> 32), (uint32_t)b->links.at[i]);
    uint32_t count = br_sets_number(groups, vat->piece_count);
    *anchored_group = groups[anchor];
    return count;
}

uint32_t br_link_loose_groups(br_vat_builder *b) {
    uint32_t piece_count = b->vat->shown.piece_count, given = b->links.count, anchored;
    double diagonal = br_length(br_bounds_size(b->vat->rest_bounds));
    linker l = {b->scratch, b->vat, diagonal > 0 ? HAIR_SHARE * diagonal : 1,
                BR_NEW(b->scratch, uint32_t, piece_count)};
    // Every loose group joins another in each round, so their number at least halves.
    for (uint32_t count; (count = number_groups(b, l.groups, &anchored)) > 1;) {
        br_groups members = br_group(b->scratch, l.groups, piece_count, count);
        for (uint32_t group = 0; group < count; group++)
            if (group != anchored)
                link_group(&l, b, br_group_items(members, group), br_group_size(members, group));
    }
    // Two loose groups may each have found the same pair.
    br_map seen = br_map_make(b->scratch, b->links.count - given);
    for (uint32_t i = given; i < b->links.count; i++)
        br_map_claim(&seen, b->links.at[i], i);
    return (uint32_t)seen.count;
}
