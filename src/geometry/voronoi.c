#include "geometry/voronoi.h"

#include "base/map.h"
#include "geometry/bvh.h"

// Cells, and so pieces, are numbered along a Morton curve: those that one hit reaches are then close in memory.
static const uint64_t *order_sites(br_arena *arena, const br_vec *sites, uint32_t count) {
    brunt_box *boxes = BR_NEW(arena, brunt_box, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = br_box_of((br_bounds){sites[i], sites[i]});
    return br_morton_order(arena, boxes, count);
}

static void place_sites(br_arena *arena, br_voronoi *v, const br_vec *sites, uint32_t count, br_bounds bounds) {
    for (uint32_t i = 0; i < count; i++)
        bounds = br_bounds_add(bounds, sites[i]);
    v->grid = br_grid_over(bounds);
    v->sites = BR_NEW(arena, br_vec, count + BR_FAR_SITES);
    br_arena *scratch = br_arena_open(arena);
    const uint64_t *order = order_sites(scratch, sites, count);
    uint32_t *triples = BR_NEW(scratch, uint32_t, 3 * (size_t)count), *numbers = BR_NEW(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        v->sites[i] = br_round_vec(br_to_grid(v->grid, sites[(uint32_t)order[i]]));
        for (int axis = 0; axis < 3; axis++)
            triples[3 * i + axis] = (uint32_t)(br_component(v->sites[i], axis) + BR_GRID_REACH);
    }
    v->site_count = br_number_triples(arena, triples, count, numbers);
    for (uint32_t i = 0; i < count; i++)
        v->sites[numbers[i]] = v->sites[i];
    br_arena_close(scratch);
}

static uint32_t slot_of(const br_tetrahedron *t, uint32_t site) {
    return (1u * (t->sites[1] == site) + 2u * (t->sites[2] == site) + 3u * (t->sites[3] == site)) % 4;
}

// For slots a and b of a tetrahedron, the slot c that makes (a, b, c, d) an even permutation. Seen from b towards a,
// c to d is anticlockwise, so the way on round the edge ab is through the facet opposite c.
static const uint8_t ONWARD[4][4] = {{0, 2, 3, 1}, {3, 0, 0, 2}, {1, 3, 0, 0}, {2, 0, 1, 0}};

static void trace_wall(br_arena *arena, br_voronoi *v, uint16_t *traced, uint32_t start, br_wall wall) {
    uint32_t at = start;
    do {
        const br_tetrahedron *t = &v->tetrahedra.at[at];
        uint32_t a = slot_of(t, wall.sites[0]), b = slot_of(t, wall.sites[1]), c = ONWARD[a][b], d = ONWARD[b][a];
        traced[at] |= 1u << (4 * a + b);
        BR_PUSH(arena, v->edges, (br_wall_edge){4 * at + c, t->sites[d]});
        at = t->twins[c] / 4;
    } while (at != start);
    wall.count = v->edges.count - wall.first;
    BR_PUSH(arena, v->walls, wall);
}

// Walls that a far site has are left out: they lie beyond the grid.
static void trace_walls(br_arena *arena, br_voronoi *v) {
    uint16_t *traced = BR_ZEROED(arena, uint16_t, v->tetrahedra.count);
    BR_RESERVE(arena, v->edges, 6 * (size_t)v->tetrahedra.count);
    BR_RESERVE(arena, v->walls, (size_t)v->tetrahedra.count + v->site_count);
    for (uint32_t i = 0; i < v->tetrahedra.count; i++) {
        const uint32_t *sites = v->tetrahedra.at[i].sites;
        uint32_t pairs = 0;
        for (uint32_t pair = 0; pair < 16; pair++)
            pairs |= (uint32_t)((sites[pair / 4] < sites[pair % 4]) & (sites[pair % 4] < v->site_count)) << pair;
        for (pairs = sites[0] == BRUNT_NONE ? 0 : pairs & ~traced[i]; pairs;) {
            uint32_t pair = br_take_lane(&pairs);
            trace_wall(arena, v, traced, i, (br_wall){{sites[pair / 4], sites[pair % 4]}, v->edges.count, 0});
        }
    }
    br_free(arena, traced);
}

static void list_neighbours(br_arena *arena, br_voronoi *v) {
    uint32_t sides = 2 * v->walls.count, *sites = BR_NEW(arena, uint32_t, sides);
    for (uint32_t i = 0; i < sides; i++)
        sites[i] = v->walls.at[i / 2].sites[i % 2];
    br_groups of_site = br_group(arena, sites, sides, v->site_count);
    v->first_neighbour = of_site.first;
    v->neighbours = BR_NEW(arena, br_neighbour, sides);
    for (uint32_t i = 0; i < sides; i++)
        v->neighbours[i] = (br_neighbour){sites[of_site.items[i] ^ 1], of_site.items[i] / 2};
    br_free(arena, of_site.items);
    br_free(arena, sites);
}

br_voronoi br_make_voronoi(br_arena *arena, const br_vec *sites, uint32_t count, br_bounds bounds) {
    br_voronoi v = {0};
    place_sites(arena, &v, sites, count, bounds);
    v.tetrahedra = br_delaunay(arena, v.sites, v.site_count);
    trace_walls(arena, &v);
    list_neighbours(arena, &v);
    return v;
}

uint32_t br_find_cell(const br_voronoi *v, br_vec point, uint32_t guess) {
    double least = br_distance_squared(point, v->sites[guess]);
    for (uint32_t cell = BRUNT_NONE; cell != guess;) {
        cell = guess;
        for (uint32_t i = v->first_neighbour[cell]; i < v->first_neighbour[cell + 1]; i++) {
            uint32_t site = v->neighbours[i].site;
            double distance = br_distance_squared(point, v->sites[site]);
            if (distance < least || (distance == least && site < guess)) {
                least = distance;
                guess = site;
            }
        }
    }
    return guess;
}
