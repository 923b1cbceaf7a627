// Lloyd's method (1982), with groups that grow along the links so that each stays in one piece.
#include "fracture/groups.h"

#include "base/random.h"
#include "geometry/bvh.h"
#include "geometry/roughen.h"

enum { ROUNDS = 16 };

typedef struct offer {
    double cost;
    uint32_t node, group;
} offer;

typedef struct group {
    br_vec center, axis;
    double mass, least;
    uint32_t seed;
} group;

typedef struct grouping {
    br_arena *arena;
    const br_graph *graph;
    br_group_rule rule;
    br_groups links; // By node
    BR_ARRAY(offer) heap;
    BR_ARRAY(group) groups;
    uint32_t *group_of;
    double *progress; // For each node, how far along the structure it is. NULL if that is not needed.
} grouping;

static void push(grouping *g, offer o) {
    BR_PUSH(g->arena, g->heap, o);
    for (uint32_t at = g->heap.count - 1; at && g->heap.at[(at - 1) / 2].cost > o.cost; at = (at - 1) / 2)
        BR_SWAP(offer, g->heap.at[at], g->heap.at[(at - 1) / 2]);
}

static offer pop(grouping *g) {
    offer *heap = g->heap.at, best = heap[0];
    heap[0] = heap[--g->heap.count];
    for (uint32_t at = 0, child; (child = 2 * at + 1) < g->heap.count; at = child) {
        child += child + 1 < g->heap.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= heap[at].cost)
            break;
        BR_SWAP(offer, heap[at], heap[child]);
    }
    return best;
}

static uint32_t neighbour(const grouping *g, uint32_t node, uint32_t i) {
    return g->graph->edges.at[br_group_items(g->links, node)[i]].to;
}

// Dijkstra's walk over the nodes whose distance is still below 0. Returns the furthest.
static uint32_t walk_from(grouping *g, uint32_t start, double *distances) {
    const br_vec *centers = g->graph->centers;
    uint32_t last = start;
    for (push(g, (offer){0, start}); g->heap.count;) {
        offer o = pop(g);
        if (distances[o.node] >= 0)
            continue;
        distances[last = o.node] = o.cost;
        for (uint32_t i = 0; i < br_group_size(g->links, o.node); i++) {
            uint32_t next = neighbour(g, o.node, i);
            if (distances[next] < 0)
                push(g, (offer){o.cost + br_length(br_sub(centers[next], centers[o.node])), next});
        }
    }
    return last;
}

// The difference of the distances from the two ends has no bend near either.
static void measure_progress(grouping *g) {
    uint32_t count = g->graph->count;
    double *distances = BR_NEW(g->arena, double, 3 * (size_t)count), *first = distances + count,
           *second = first + count;
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        distances[i] = -1;
    for (uint32_t i = 0; i < count; i++)
        if (distances[i] < 0)
            walk_from(g, walk_from(g, walk_from(g, i, distances), first), second);
    for (uint32_t i = 0; i < count; i++)
        distances[i] = first[i] - second[i];
    g->progress = distances;
}

static double cost_of(const grouping *g, uint32_t node, uint32_t index) {
    const group *own = &g->groups.at[index];
    br_vec offset =
        br_squashed((br_stretch){own->axis, g->rule.elongation}, br_sub(g->graph->centers[node], own->center));
    return br_dot(offset, offset);
}

static void flood(grouping *g) {
    while (g->heap.count) {
        offer o = pop(g);
        if (g->group_of[o.node] != BRUNT_NONE)
            continue;
        g->group_of[o.node] = o.group;
        for (uint32_t i = 0; i < br_group_size(g->links, o.node); i++) {
            uint32_t next = neighbour(g, o.node, i);
            if (g->group_of[next] == BRUNT_NONE)
                push(g, (offer){cost_of(g, next, o.group), next, o.group});
        }
    }
}

static void grow_groups(grouping *g) {
    for (uint32_t i = 0; i < g->graph->count; i++)
        g->group_of[i] = BRUNT_NONE;
    for (uint32_t i = 0; i < g->groups.count; i++)
        push(g, (offer){-1, g->groups.at[i].seed, i});
    flood(g);
}

static void add_group(grouping *g, uint32_t seed) {
    BR_PUSH(g->arena, g->groups, (group){g->graph->centers[seed], g->rule.axis, .seed = seed});
}

// Evenly along a Morton curve. Lloyd's method barely moves groups past each other, so they must start in the shape
// that is wanted: the curve runs through space that is squashed already.
static void sow(grouping *g) {
    const br_graph *graph = g->graph;
    brunt_box *boxes = BR_NEW(g->arena, brunt_box, graph->count);
    br_vec axis = g->rule.axis;
    for (uint32_t i = 0; i < graph->count && g->progress; i++)
        axis = br_add_scaled(axis, br_sub(graph->centers[i], graph->centers[0]), g->progress[i]);
    for (uint32_t i = 0; i < graph->count; i++)
        boxes[i] = br_box_of(br_bounds_about(
            br_squashed((br_stretch){br_unit(axis), g->rule.elongation}, graph->centers[i]), br_splat(0)));
    const uint64_t *order = br_morton_order(g->arena, boxes, graph->count);
    br_random random = br_random_for(g->rule.seed, 0);
    for (uint64_t i = 0; i < g->rule.count; i++) {
        uint64_t first = i * graph->count / g->rule.count, end = (i + 1) * graph->count / g->rule.count;
        add_group(g, (uint32_t)order[first + (uint64_t)(br_random_unit(&random) * (double)(end - first))]);
    }
}

static void turn_groups(grouping *g) {
    const br_graph *graph = g->graph;
    for (uint32_t i = 0; i < g->groups.count; i++)
        g->groups.at[i].axis = br_splat(0);
    for (const br_edge *e = graph->edges.at; e < graph->edges.at + graph->edges.count; e++) {
        group *own = g->group_of[e->from] == BRUNT_NONE ? NULL : &g->groups.at[g->group_of[e->from]];
        if (own)
            own->axis = br_add_scaled(own->axis, br_sub(graph->centers[e->to], graph->centers[e->from]),
                                      g->progress[e->to] - g->progress[e->from]);
    }
    for (uint32_t i = 0; i < g->groups.count; i++)
        g->groups.at[i].axis = br_unit(g->groups.at[i].axis);
}

static void center_groups(grouping *g) {
    const br_graph *graph = g->graph;
    for (group *own = g->groups.at; own < g->groups.at + g->groups.count; own++)
        *own = (group){own->center, own->axis, 0, INFINITY, own->seed};
    for (uint32_t i = 0; i < graph->count; i++) {
        group *own = g->group_of[i] == BRUNT_NONE ? NULL : &g->groups.at[g->group_of[i]];
        if (own && (own->mass += graph->masses[i]) > 0)
            own->center = br_lerp(own->center, graph->centers[i], graph->masses[i] / own->mass);
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        group *own = g->group_of[i] == BRUNT_NONE ? NULL : &g->groups.at[g->group_of[i]];
        if (own && cost_of(g, i, g->group_of[i]) < own->least) {
            own->least = cost_of(g, i, g->group_of[i]);
            own->seed = i;
        }
    }
}

uint32_t br_find_groups(br_arena *arena, const br_graph *graph, br_group_rule rule, uint32_t *group_of) {
    grouping g = {br_arena_open(arena), graph, rule, .group_of = group_of};
    g.links = br_group_by(g.arena, graph->edges.count ? &graph->edges.at->from : NULL, sizeof(br_edge),
                          graph->edges.count, graph->count);
    if (rule.elongation > 1 && br_dot(rule.axis, rule.axis) == 0)
        measure_progress(&g);
    sow(&g);
    grow_groups(&g);
    for (int round = 0; round < ROUNDS; round++) {
        if (g.progress)
            turn_groups(&g);
        center_groups(&g);
        grow_groups(&g);
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        if (group_of[i] != BRUNT_NONE)
            continue;
        push(&g, (offer){0, i, g.groups.count});
        add_group(&g, i);
        flood(&g);
    }
    uint32_t count = g.groups.count;
    br_arena_close(g.arena);
    return count;
}
