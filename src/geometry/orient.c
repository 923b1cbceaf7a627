// An inward shell is a cavity if a solid surrounds it, and inside out if not. Shells are judged from the largest down,
// since only a larger one can surround another.
#include "geometry/enclose.h"

#include "geometry/rays.h"

enum { SAMPLES = 24 };

typedef struct nesting {
    const br_shells *shells;
    int *signs;             // For each shell: 0 until it is judged, then 1 if it stays as it is and -1 if it turns.
    int as_given, as_fixed; // Winding numbers among the judged shells.
} nesting;

static double count_crossing(void *context, br_hit hit, double reach) {
    nesting *n = context;
    int sign = n->signs[n->shells->of_triangle[hit.triangle]];
    n->as_given += sign ? hit.crossing : 0;
    n->as_fixed += sign * hit.crossing;
    return reach;
}

// A shell lines a cavity when it is wholly inside solid, and the file wound it against the shell around it.
static bool lines_cavity(const br_surface *s, const br_bvh *bvh, nesting *n, uint32_t shell) {
    br_random random = br_random_for(0, shell);
    br_sample samples[SAMPLES];
    br_groups triangles = n->shells->triangles;
    if (s->triangles.at[*br_group_items(triangles, shell)].flags & BR_TWO_SIDED)
        return false; // Which way it faces is chance.
    uint32_t count =
        br_scatter(s, br_group_items(triangles, shell), br_group_size(triangles, shell), &random, samples, SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        n->as_given = n->as_fixed = 0;
        br_trace(s, bvh, samples[i].point, br_random_direction(&random), count_crossing, n);
        if (n->as_fixed < 1 || n->as_given * n->shells->at[shell].volume >= 0)
            return false;
    }
    return count > 0;
}

bool br_orient_shells(br_surface *s, const br_shells *shells, brunt_mesh_report *report) {
    bool any_inward = false;
    for (uint32_t i = 0; i < shells->count; i++)
        any_inward |= shells->at[i].volume < 0;
    if (!any_inward)
        return false;

    br_arena *scratch = br_arena_open(s->arena);
    br_ranked *order = BR_NEW(scratch, br_ranked, shells->count);
    for (uint32_t i = 0; i < shells->count; i++)
        order[i] = (br_ranked){-fabs(shells->at[i].volume), i};
    br_sort_ranked(scratch, order, shells->count);
    br_bvh bvh = shells->count > 1 ? br_triangle_bvh(scratch, s) : (br_bvh){0};
    nesting n = {.shells = shells, .signs = BR_ZEROED(scratch, int, shells->count)};
    for (uint32_t i = 0; i < shells->count; i++) {
        uint32_t shell = order[i].item;
        bool cavity = i > 0 && lines_cavity(s, &bvh, &n, shell), turn = cavity != (shells->at[shell].volume < 0);
        n.signs[shell] = turn ? -1 : 1;
        report->repairs[BRUNT_REPAIR_CAVITIES_KEPT] += cavity;
        report->repairs[BRUNT_REPAIR_SHELLS_TURNED] += turn;
    }
    for (uint32_t i = 0; i < s->triangles.count; i++)
        if (n.signs[shells->of_triangle[i]] < 0)
            br_flip(s, &s->triangles.at[i]);
    br_arena_close(scratch);
    return report->repairs[BRUNT_REPAIR_SHELLS_TURNED] > 0;
}
