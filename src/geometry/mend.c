#include "geometry/mend.h"

#include "base/map.h"
#include "base/sets.h"

// A patch is the wrong way round when this much of its border says so. Less is two shells that happen to meet.
static const double CLASH_SHARE = 0.5;

// For each triangle, a number that it shares with those on the same points: even for one way round, odd for the other.
static uint32_t *number_by_corners(br_arena *arena, const br_surface *s) {
    uint32_t count = s->triangles.count, *sorted = BR_NEW(arena, uint32_t, 3 * (size_t)count);
    uint32_t *numbers = BR_NEW(arena, uint32_t, count);
    bool *reversed = BR_NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *p = s->triangles.at[i].points;
        int k = p[0] < p[1] && p[0] < p[2] ? 0 : p[1] < p[2] ? 1 : 2;
        reversed[i] = p[(k + 1) % 3] > p[(k + 2) % 3];
        sorted[3 * i] = p[k];
        sorted[3 * i + 1] = p[(k + 1 + reversed[i]) % 3];
        sorted[3 * i + 2] = p[(k + 2 - reversed[i]) % 3];
    }
    br_number_triples(arena, sorted, count, numbers);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = 2 * numbers[i] + reversed[i];
    return numbers;
}

// Keeps `back` as the look of the other side of `front`, which moves to points that only two-sided triangles use.
static void make_two_sided(br_surface *s, br_triangle *front, br_triangle back, uint32_t *sheet_points) {
    br_triangle reverse = back;
    for (int k = 0; k < 3; k++)
        for (int j = 0; j < 3; j++)
            if (back.points[j] == front->points[(3 - k) % 3])
                reverse.rows[k] = back.rows[j];
    reverse.flags |= BR_TWO_SIDED;
    front->flags |= BR_TWO_SIDED;
    front->reverse = s->reverses.count;
    BR_PUSH(s->arena, s->reverses, reverse);
    for (int k = 0; k < 3; k++) {
        uint32_t *moved = &sheet_points[front->points[k]];
        if (*moved == BRUNT_NONE)
            *moved = br_add_point(s, br_corner(s, front, k));
        front->points[k] = *moved;
    }
}

static void drop_duplicates(br_surface *s, br_links *links, brunt_mesh_report *report) {
    br_arena *scratch = br_arena_open(s->arena);
    uint32_t *numbers = number_by_corners(scratch, s);
    bool *seen = BR_ZEROED(scratch, bool, 2 * (size_t)s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        if (seen[numbers[i]])
            s->triangles.at[i].flags |= BR_DROPPED;
        seen[numbers[i]] = true;
    }
    report->repairs[BRUNT_REPAIR_DUPLICATE_TRIANGLES] = br_drop_triangles(s);
    if (report->repairs[BRUNT_REPAIR_DUPLICATE_TRIANGLES])
        br_link(s, links);
    br_arena_close(scratch);
}

// Triangles that lie back to back are one sheet if their shell folds onto itself, or if one shell lines the other.
// Between two outward shells they are where solids touch, as voxels do, and are left for the union.
static bool are_one_sheet(const br_shells *shells, uint32_t a, uint32_t b) {
    const br_shell *first = &shells->at[shells->of_triangle[a]], *second = &shells->at[shells->of_triangle[b]];
    return first == second || (!first->open && first->volume < 0) || (!second->open && second->volume < 0);
}

static void part_two_sided_sheets(br_surface *s, br_links *links) {
    br_arena *scratch = br_arena_open(s->arena);
    br_shells shells = br_find_shells(scratch, s, links);
    uint32_t *numbers = number_by_corners(scratch, s), *triangles = BR_NONES(scratch, 2 * (size_t)s->triangles.count);
    uint32_t *sheet_points = BR_NONES(scratch, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        uint32_t opposite = triangles[numbers[i] ^ 1];
        triangles[numbers[i]] = i;
        if (opposite != BRUNT_NONE && are_one_sheet(&shells, i, opposite)) {
            make_two_sided(s, &s->triangles.at[opposite], s->triangles.at[i], sheet_points);
            s->triangles.at[i].flags |= BR_DROPPED;
        }
    }
    if (br_drop_triangles(s))
        br_link(s, links);
    br_arena_close(scratch);
}

static double half_length(const br_surface *s, uint32_t half) {
    return sqrt(br_distance_squared(s->points.at[br_from(s, half)], s->points.at[br_to(s, half)]));
}

// For each patch, whether enough of its border clashes to call for a flip of it or of its neighbours.
static bool *find_clashing_patches(br_arena *arena, const br_surface *s, const br_links *links,
                                   const br_shells *patches) {
    double *balance = BR_ZEROED(arena, double, patches->count);
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++)
        if (links->twins[half] == BRUNT_NONE)
            balance[patches->of_triangle[half / 3]] -= CLASH_SHARE * half_length(s, half);
    for (uint32_t i = 0; i < links->clashes.count; i++) {
        br_edge clash = links->clashes.at[i];
        balance[patches->of_triangle[clash.from / 3]] += half_length(s, clash.from);
        balance[patches->of_triangle[clash.to / 3]] += half_length(s, clash.to);
    }
    bool *clashing = BR_NEW(arena, bool, patches->count);
    for (uint32_t i = 0; i < patches->count; i++)
        clashing[i] = balance[i] > 0;
    return clashing;
}

// Patch p has two members: 2p as it is, and 2p + 1 flipped. A set holds choices that agree with each other.
static uint32_t *join_agreeing_choices(br_arena *arena, const br_surface *s, const br_links *links,
                                       const br_shells *patches) {
    bool *clashing = find_clashing_patches(arena, s, links, patches);
    uint32_t *choices = br_sets_make(arena, 2 * patches->count);
    for (uint32_t i = 0; i < links->clashes.count; i++) {
        uint32_t first = links->clashes.at[i].from / 3;
        uint32_t a = patches->of_triangle[first], b = patches->of_triangle[links->clashes.at[i].to / 3];
        bool flip = clashing[a] || clashing[b] || s->triangles.at[first].flags & BR_TWO_SIDED;
        // A Möbius strip would join a choice to its own opposite.
        if (flip && br_sets_find(choices, 2 * a) != br_sets_find(choices, 2 * b)) {
            br_sets_join(choices, 2 * a, 2 * b + 1);
            br_sets_join(choices, 2 * a + 1, 2 * b);
        }
    }
    return choices;
}

static void agree_on_facing(br_surface *s, br_links *links, brunt_mesh_report *report) {
    br_arena *scratch = br_arena_open(s->arena);
    br_shells patches = br_find_shells(scratch, s, links);
    uint32_t *choices = join_agreeing_choices(scratch, s, links, &patches);
    double *unflipped_area = BR_ZEROED(scratch, double, 2 * (size_t)patches.count);
    for (uint32_t p = 0; p < patches.count; p++)
        unflipped_area[br_sets_find(choices, 2 * p)] += patches.at[p].area;
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        uint32_t keep = br_sets_find(choices, 2 * patches.of_triangle[i]);
        uint32_t flip = br_sets_find(choices, 2 * patches.of_triangle[i] + 1);
        if (unflipped_area[flip] > unflipped_area[keep] ||
            (unflipped_area[flip] == unflipped_area[keep] && flip < keep)) {
            br_flip(s, &s->triangles.at[i]);
            report->repairs[BRUNT_REPAIR_FLIPPED_TRIANGLES] += !(s->triangles.at[i].flags & BR_TWO_SIDED);
        }
    }
    br_link(s, links);
    br_arena_close(scratch);
}

void br_mend(br_surface *s, br_links *links, brunt_mesh_report *report) {
    if (links->unpaired)
        br_close_cracks(s, links, report);
    drop_duplicates(s, links, report);
    part_two_sided_sheets(s, links);
    if (links->clashes.count)
        agree_on_facing(s, links, report);
    report->repairs[BRUNT_REPAIR_NON_MANIFOLD_EDGES] = links->crowded_edges;
}

// Triangles that lie back to back enclose nothing, and dropping both leaves the surface closed.
static void cancel_opposites(br_surface *s, br_arena *scratch) {
    uint32_t *numbers = number_by_corners(scratch, s), *waiting = BR_NONES(scratch, 2 * (size_t)s->triangles.count);
    uint32_t *earlier = BR_NEW(scratch, uint32_t, s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        uint32_t opposite = waiting[numbers[i] ^ 1];
        if (opposite == BRUNT_NONE) {
            earlier[i] = waiting[numbers[i]];
            waiting[numbers[i]] = i;
        } else {
            waiting[numbers[i] ^ 1] = earlier[opposite];
            s->triangles.at[i].flags |= BR_DROPPED;
            s->triangles.at[opposite].flags |= BR_DROPPED;
        }
    }
    br_drop_triangles(s);
}

// Two edges can still join the same two points when the fans are apart. A midpoint tells the second from the first.
static void split_repeated_edges(br_surface *s, br_arena *scratch, const br_links *links) {
    br_map firsts = br_map_make(scratch, 3 * (size_t)s->triangles.count / 2);
    br_splits splits = {0};
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++) {
        uint32_t from = br_from(s, half), to = br_to(s, half);
        if (from > to || br_map_claim(&firsts, br_key(from, to), half) == half)
            continue;
        uint32_t middle = br_add_point(s, br_lerp(s->points.at[from], s->points.at[to], 0.5));
        BR_PUSH(scratch, splits, (br_split){half, middle, 0.5});
        BR_PUSH(scratch, splits, (br_split){links->twins[half], middle, 0.5});
    }
    br_split_edges(s, splits);
}

void br_make_manifold(br_surface *s, br_links *links) {
    if (!links->crowded_edges) {
        br_separate_fans(s, links);
        return;
    }
    br_arena *scratch = br_arena_open(s->arena);
    cancel_opposites(s, scratch);
    br_link(s, links);
    br_separate_fans(s, links);
    split_repeated_edges(s, scratch, links);
    br_link(s, links);
    br_arena_close(scratch);
}
