// Picks its sites from a denser even scatter, favouring those near a few centres.
#include "fracture/patterns/pattern.h"

#include "base/random.h"
#include "base/sort.h"

// A clump can be at most this many times as dense as the mean.
enum { CANDIDATES_PER_SITE = 10, MOST_CANDIDATES = 4 * BRUNT_MAX_PIECES };
static const double USUAL_VARIABILITY = 0.5;
// As a share of the distance between clumps.
static const double CLUMP_RADIUS = 0.13;
// How much likelier a site is at the heart of a clump than far from all.
static const double CLUMP_WEIGHT = 60;

typedef struct clump {
    br_vec center;
    double radius;
} clump;

static clump *place_clumps(const br_pattern *p, br_points candidates, uint32_t count, br_random *random) {
    clump *clumps = BR_NEW(&p->job->arena, clump, count);
    double variability = br_variability(p, USUAL_VARIABILITY), radius = CLUMP_RADIUS * br_pattern_width(p, count);
    for (uint32_t i = 0; i < count; i++) {
        // Candidates come in an order that follows space, so one from each stretch spreads the clumps out.
        clumps[i].center =
            candidates.at[(uint32_t)((i + br_random_unit(random)) / count * candidates.count) % candidates.count];
        clumps[i].radius = radius * (1 + 0.7 * variability * br_random_between(random, -1, 1));
    }
    if (p->def->impact)
        clumps[0] = (clump){br_widen(*p->def->impact), radius * (1 + 0.7 * variability)};
    return clumps;
}

static double weight_at(br_vec point, const clump *clumps, uint32_t count) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        nearest = br_min(nearest, br_distance_squared(point, clumps[i].center) / (clumps[i].radius * clumps[i].radius));
    return 1 + CLUMP_WEIGHT / (1 + nearest * nearest * nearest);
}

br_points br_clustered_sites(const br_pattern *p) {
    const brunt_fracture_def *def = p->def;
    br_arena *arena = &p->job->arena;
    br_points candidates =
        br_scatter_sites(p, (uint32_t)br_min((double)CANDIDATES_PER_SITE * def->pieces, MOST_CANDIDATES));
    uint32_t count = def->clumps ? def->clumps : def->impact ? 1 : (uint32_t)br_round(0.7 * br_cube_root(def->pieces));
    br_random random = br_random_for(def->seed, UINT64_MAX);
    const clump *clumps = place_clumps(p, candidates, count, &random);
    br_ranked *order = BR_NEW(arena, br_ranked, candidates.count);
    for (uint32_t i = 0; i < candidates.count; i++)
        order[i] = (br_ranked){br_random_unit(&random) / weight_at(candidates.at[i], clumps, count), i};
    br_sort_ranked(arena, order, candidates.count);
    br_points sites = {0};
    for (uint32_t i = 0; i < def->pieces; i++)
        BR_PUSH(arena, sites, candidates.at[order[i].item]);
    br_free(arena, order);
    br_free(arena, candidates.at);
    return sites;
}
