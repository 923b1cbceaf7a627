// Divides a graph of things in space into connected groups of like size.
#ifndef BR_GROUPS_H
#define BR_GROUPS_H

#include "base/sort.h"
#include "geometry/surface.h"

typedef struct br_graph {
    uint32_t count;
    br_vec *centers;
    double *masses;
    br_edges edges; // Each link twice, once from either end.
} br_graph;

typedef struct br_group_rule {
    uint32_t count;
    double elongation;
    br_vec axis; // A unit vector, or zero to follow the graph from end to end.
    uint64_t seed;
} br_group_rule;

// Fills `group_of`, and returns how many groups there are.
uint32_t br_find_groups(br_arena *arena, const br_graph *graph, br_group_rule rule, uint32_t *group_of);

#endif
