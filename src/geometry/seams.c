#include "geometry/seams.h"

#include "base/random.h"
#include "base/sets.h"
#include "geometry/exact.h"

// In grains. Shells swell by different amounts, so that of two flush faces one is wholly in front.
static const double LEAST_SWELL = 1, MOST_SWELL = 2, SHAKE = 1.0 / 32;
enum { SEARCH_PARTS = 128 };

double br_nudged_scale(const br_surface *s) {
    br_vec center = br_bounds_center(s->bounds);
    double reach = 0;
    for (uint32_t p = 0; p < s->points.count; p++)
        reach = br_max(reach, br_largest(br_abs(br_sub(s->points.at[p], center))));
    return br_power_of_two_below(BR_NUDGED_REACH / (reach + 16 * s->grain));
}

static br_seams nudge_points(br_arena *arena, const br_surface *s, const br_vec *moves, uint64_t seed) {
    uint32_t *shells = br_sets_make(arena, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_sets_join(shells, s->triangles.at[i].points[0], s->triangles.at[i].points[1]);
        br_sets_join(shells, s->triangles.at[i].points[0], s->triangles.at[i].points[2]);
    }
    // A point that no triangle uses is a set of its own, but no shell.
    bool *used = BR_ZEROED(arena, bool, br_sets_number(shells, s->points.count));
    uint32_t shell_count = 0;
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        shell_count += !used[shells[s->triangles.at[i].points[0]]];
        used[shells[s->triangles.at[i].points[0]]] = true;
    }
    br_vec *nudged = BR_NEW(arena, br_vec, s->points.count), center = br_bounds_center(s->bounds);
    double scale = br_nudged_scale(s);
    br_random shake = br_random_for(seed, UINT64_MAX);
    for (uint32_t p = 0; p < s->points.count; p++) {
        br_random of_shell = br_random_for(seed, shells[p]);
        br_vec move = br_scale(moves[p], br_random_between(&of_shell, LEAST_SWELL, MOST_SWELL));
        move = br_add_scaled(move, br_random_in_cube(&shake), SHAKE);
        nudged[p] = br_round_vec(br_scale(br_add_scaled(br_sub(s->points.at[p], center), move, s->grain), scale));
    }
    br_free(arena, shells);
    return (br_seams){.nudged = nudged, .shell_count = shell_count};
}

// Counts how often each point's fan goes round its outward direction. A fan that goes round once, with every triangle
// facing that way, cannot cross itself. That settles most neighbouring pairs with no test of their own.
static uint8_t *count_fan_turns(br_arena *arena, const br_surface *s, const br_vec *nudged, const br_vec *moves) {
    enum { TANGLED = 2 };
    uint8_t *turns = BR_ZEROED(arena, uint8_t, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_vec c[3];
        br_nudged_corners(s, nudged, i, c);
        br_vec sides[3] = {br_sub(c[1], c[0]), br_sub(c[2], c[1]), br_sub(c[0], c[2])};
        br_vec normal = br_cross(sides[0], sides[1]);
        double doubt = 1e-12 * (br_dot(sides[0], sides[0]) + br_dot(sides[1], sides[1]));
        for (int k = 0; k < 3; k++) {
            uint32_t point = s->triangles.at[i].points[k];
            br_vec across = br_cross(moves[point], (br_vec){0.4319, 0.7177, -0.5462});
            bool passes = br_dot(sides[k], across) < 0 && br_dot(sides[k ? k - 1 : 2], across) <= 0;
            turns[point] =
                br_dot(normal, moves[point]) <= doubt || turns[point] == TANGLED ? TANGLED : turns[point] + passes;
        }
    }
    return turns;
}

typedef struct search {
    const br_surface *surface;
    const uint32_t *twins;
    const br_bvh *bvh;
    const br_vec *nudged;
    const uint8_t *fan_turns;
    br_bvh_pairs parts;
    br_seams *found; // One for each part.
} search;

typedef struct part {
    const search *search;
    br_arena *arena;
    br_seams *found;
} part;

// One triangle of a pair under test.
typedef struct contender {
    uint32_t index;
    br_vec corners[3];
    int shared;   // The corner that the other triangle has too, or -1.
    int sides[3]; // 1 in front of the other triangle, -1 behind it, 0 for the shared corner.
} contender;

bool br_line_pierces(br_vec p, br_vec q, const br_vec triangle[3], bool *tied) {
    br_vec along = br_sub(q, p), to[3] = {br_sub(triangle[0], p), br_sub(triangle[1], p), br_sub(triangle[2], p)};
    int positive = 0, negative = 0;
    for (int k = 0; k < 3 && !(positive && negative); k++) {
        double side = br_determinant(to[k], to[(k + 1) % 3], along);
        positive += side > 0;
        negative += side < 0;
    }
    *tied |= !(positive && negative) && positive + negative < 3;
    return positive == 3 || negative == 3;
}

// Fills in the sides, and returns whether the triangle has corners on both.
static bool straddles(contender *t, const contender *plane, bool *tied) {
    br_vec origin = plane->corners[0], u = br_sub(plane->corners[1], origin), v = br_sub(plane->corners[2], origin);
    br_vec normal = br_cross(u, v), size = br_scale(br_cross_size(u, v), BR_DETERMINANT_ERROR);
    int in_front = 0, behind = 0;
    for (int k = 0; k < 3; k++) {
        t->sides[k] = 0;
        if (k == t->shared)
            continue;
        br_vec offset = br_sub(t->corners[k], origin);
        double side = br_dot(normal, offset);
        if (fabs(side) <= br_dot(size, br_abs(offset)))
            side = br_exact_determinant(u, v, offset);
        *tied |= side == 0;
        t->sides[k] = side > 0 ? 1 : -1;
        in_front += side > 0;
        behind += side <= 0;
    }
    return in_front && behind;
}

// An edge of the first triangle that dives behind the second starts the seam. For the second's edges it is the reverse.
static int place_ends(const part *p, const contender *t, const contender *other, bool first, br_seam *seam) {
    int placed = 0;
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t next = (k + 1) % 3, half = 3 * t->index + k, twin = p->search->twins[half];
        if (t->sides[k] * t->sides[next] < 0 &&
            br_line_pierces(t->corners[k], t->corners[next], other->corners, &p->found->tied)) {
            seam->ends[(t->sides[k] > 0) != first] = (br_seam_end){half < twin ? half : twin, other->index};
            placed++;
        }
    }
    return placed;
}

static void test_pair(const part *p, contender *a, contender *b) {
    br_nudged_corners(p->search->surface, p->search->nudged, a->index, a->corners);
    br_nudged_corners(p->search->surface, p->search->nudged, b->index, b->corners);
    if (!straddles(a, b, &p->found->tied) || !straddles(b, a, &p->found->tied))
        return;
    br_seam_end corner = {a->shared < 0 ? BRUNT_NONE : 3 * a->index + (uint32_t)a->shared, BRUNT_NONE};
    br_seam seam = {{a->index, b->index}, {corner, corner}};
    if (place_ends(p, a, b, true, &seam) + place_ends(p, b, a, false, &seam) == 0)
        return;
    if (seam.ends[0].half == BRUNT_NONE || seam.ends[1].half == BRUNT_NONE)
        p->found->tied = true;
    else
        BR_PUSH(p->arena, p->found->list, seam);
}

static void visit_pair(void *context, uint32_t first, uint32_t second) {
    const part *p = context;
    if (first > second)
        BR_SWAP(uint32_t, first, second);
    const uint32_t *a = p->search->surface->triangles.at[first].points,
                   *b = p->search->surface->triangles.at[second].points;
    int in_b[3];
    for (int k = 0; k < 3; k++)
        in_b[k] = (a[k] == b[0]) + 2 * (a[k] == b[1]) + 3 * (a[k] == b[2]) - 1;
    int shared = (in_b[0] >= 0) + (in_b[1] >= 0) + (in_b[2] >= 0), corner = (in_b[1] >= 0) + 2 * (in_b[2] >= 0);
    if (shared > 1 || (shared && p->search->fan_turns[a[corner]] == 1))
        return;
    contender one, other;
    one.index = first;
    one.shared = shared ? corner : -1;
    other.index = second;
    other.shared = shared ? in_b[corner] : -1;
    test_pair(p, &one, &other);
}

static void search_part(void *context, uint32_t index, br_worker *worker) {
    const search *all = context;
    br_bvh_visit_pairs(all->bvh, all->parts.at[index], visit_pair, &(part){all, &worker->arena, &all->found[index]});
}

br_seams br_find_seams(br_job *job, br_arena *arena, const br_surface *s, const br_links *links, const br_bvh *bvh,
                       const br_vec *moves, uint64_t seed) {
    br_arena *scratch = br_arena_open(arena);
    br_seams seams = nudge_points(arena, s, moves, seed);
    search all = {s,
                  links->twins,
                  bvh,
                  seams.nudged,
                  count_fan_turns(scratch, s, seams.nudged, moves),
                  br_bvh_divide_pairs(bvh, scratch, SEARCH_PARTS)};
    all.found = BR_ZEROED(scratch, br_seams, all.parts.count);
    br_parallel(job, all.parts.count, search_part, &all);
    br_job_collect(job, scratch);
    for (uint32_t i = 0; i < all.parts.count; i++) {
        seams.tied |= all.found[i].tied;
        for (uint32_t k = 0; k < all.found[i].list.count; k++)
            BR_PUSH(arena, seams.list, all.found[i].list.at[k]);
    }
    br_arena_close(scratch);
    return seams;
}
