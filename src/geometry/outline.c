// Chains edges into rings, and joins each hole to the ring around it by a bridge (D. Eberly, "Triangulation by Ear
// Clipping", 2002).
#include "geometry/outline.h"

#include <string.h>

typedef br_outline_node node;

// Onto the two axes that the normal has least of, in the order that keeps the winding.
typedef struct projection {
    const br_vec *points;
    int x, y;
} projection;

static projection projection_along(const br_vec *points, br_vec normal) {
    int axis = br_dominant_axis(normal), x = (axis + 1) % 3, y = (axis + 2) % 3;
    return br_component(normal, axis) < 0 ? (projection){points, y, x} : (projection){points, x, y};
}

static node project(const projection *flat, uint32_t point) {
    br_vec p = flat->points[point];
    return (node){br_component(p, flat->x), br_component(p, flat->y), point, BRUNT_NONE, BRUNT_NONE, BRUNT_NONE};
}

static uint32_t slot_of(uint32_t point, uint32_t mask) {
    return (point * 0x9e3779b1u >> 8) & mask;
}

// Where solids touch at a point, the sharpest left turn stays with the same one.
static bool turns_further_left(const node *from, const node *at, const node *a, const node *b) {
    bool a_left = br_turn(from, at, a) > 0, b_left = br_turn(from, at, b) > 0;
    return a_left != b_left ? a_left : br_turn(at, b, a) > 0;
}

static uint32_t find_sequel(const br_filler *f, const projection *flat, uint32_t edge) {
    const node *nodes = f->nodes.at;
    uint32_t end = f->edges.at[edge].to, mask = f->table.count - 1, best = BRUNT_NONE;
    for (uint32_t slot = slot_of(end, mask), next; (next = f->table.at[slot]) != BRUNT_NONE; slot = (slot + 1) & mask) {
        if (nodes[next].point != end || nodes[next].previous != BRUNT_NONE)
            continue;
        if (best != BRUNT_NONE) {
            node onward = project(flat, f->edges.at[next].to), best_onward = project(flat, f->edges.at[best].to);
            if (!turns_further_left(&nodes[edge], &nodes[next], &onward, &best_onward))
                continue;
        }
        best = next;
    }
    return best;
}

// Node i is where edge i starts. Each edge is followed by one that starts where it ends and has no forerunner yet.
static bool chain_nodes(br_filler *f, const projection *flat) {
    uint32_t size = 8;
    while (size < 2 * f->nodes.count)
        size *= 2;
    BR_RESIZE(f->arena, f->table, size);
    uint32_t *table = memset(f->table.at, 0xff, size * sizeof *table), mask = size - 1;
    node *nodes = f->nodes.at;
    for (uint32_t i = 0; i < f->nodes.count; i++) {
        uint32_t slot = slot_of(nodes[i].point, mask);
        while (table[slot] != BRUNT_NONE)
            slot = (slot + 1) & mask;
        table[slot] = i;
    }
    for (uint32_t i = 0; i < f->nodes.count; i++) {
        uint32_t next = find_sequel(f, flat, i);
        if (next == BRUNT_NONE)
            return false;
        nodes[i].next = next;
        nodes[next].previous = i;
    }
    return true;
}

static void label_ring(node *nodes, uint32_t start, uint32_t ring) {
    uint32_t at = start;
    do {
        nodes[at].ring = ring;
        at = nodes[at].next;
    } while (at != start);
}

// A ring too thin to have a sure direction is filled on its own, and takes no part in bridging.
static void classify_ring(br_filler *f, uint32_t start, uint32_t *seen) {
    node *nodes = f->nodes.at;
    double area = 0, border = 0;
    uint32_t rightmost = start;
    for (uint32_t at = start; !seen[at]; at = nodes[at].next) {
        const node *next = &nodes[nodes[at].next];
        seen[at] = true;
        area += br_turn(&nodes[start], &nodes[at], next);
        border += fabs(next->x - nodes[at].x) + fabs(next->y - nodes[at].y);
        if (nodes[at].x > nodes[rightmost].x)
            rightmost = at;
    }
    double doubt = f->tolerance * border / 2;
    if (area < -doubt)
        BR_PUSH(f->arena, f->holes, (br_ranked){-nodes[rightmost].x, rightmost});
    else
        BR_PUSH(f->arena, f->rings, start);
    if (area > doubt)
        label_ring(nodes, start, start);
}

// The nearest rising edge of an outer ring to the right of `from`, and where it is met.
static uint32_t edge_to_the_right(const br_filler *f, const node *from, double *hit_x) {
    uint32_t nearest = BRUNT_NONE;
    *hit_x = INFINITY;
    for (uint32_t i = 0; i < f->nodes.count; i++) {
        const node *a = &f->nodes.at[i], *b = &f->nodes.at[a->next];
        if (a->ring == BRUNT_NONE || a->y > from->y || b->y < from->y || a->y == b->y)
            continue;
        double x = a->x + (from->y - a->y) / (b->y - a->y) * (b->x - a->x);
        double slack = f->tolerance * sqrt(br_gap_squared(a, b));
        if (br_turn(a, b, from) >= -slack && br_max(a->x, b->x) >= from->x - f->tolerance && x < *hit_x) {
            *hit_x = x;
            nearest = i;
        }
    }
    return nearest;
}

// Whether `target` lies in the solid angle at a node. It tells apart the copies that earlier bridges left.
static bool faces(const node *nodes, const node *at, const node *target) {
    const node *before = &nodes[at->previous], *after = &nodes[at->next];
    bool left_of_in = br_turn(before, at, target) >= 0, left_of_out = br_turn(at, after, target) >= 0;
    return br_turn(before, at, after) >= 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
}

// The edge's far end can be seen from the hole unless nodes stand between. Then the one nearest the ray can.
static uint32_t visible_node(const br_filler *f, const node *hole, uint32_t edge, double hit_x) {
    const node *nodes = f->nodes.at, hit = {.x = hit_x, .y = hole->y};
    uint32_t other = nodes[edge].next, best = nodes[edge].x > nodes[other].x ? edge : other;
    if (hit_x - hole->x <= f->tolerance)
        return br_gap_squared(hole, &nodes[edge]) < br_gap_squared(hole, &nodes[other]) ? edge : other;
    const node end = nodes[best];
    double sign = end.y >= hole->y ? 1 : -1, best_slope = INFINITY;
    for (uint32_t i = 0; i < f->nodes.count; i++) {
        const node *n = &nodes[i];
        if (n->ring != end.ring || n->x <= hole->x || n->x > br_max(end.x, hit_x) || sign * (n->y - hole->y) < 0 ||
            sign * br_turn(&hit, &end, n) < 0 || sign * br_turn(&end, hole, n) < 0 || !faces(nodes, n, hole))
            continue;
        double slope = fabs(n->y - hole->y) / (n->x - hole->x);
        if (slope < best_slope || (slope == best_slope && n->x < nodes[best].x)) {
            best_slope = slope;
            best = i;
        }
    }
    return best;
}

static void bridge(br_filler *f, uint32_t outer, uint32_t hole) {
    BR_RESERVE(f->arena, f->nodes, 2);
    node *nodes = f->nodes.at;
    label_ring(nodes, hole, nodes[outer].ring);
    uint32_t outer_copy = f->nodes.count++, hole_copy = f->nodes.count++;
    nodes[outer_copy] = nodes[outer];
    nodes[hole_copy] = nodes[hole];
    nodes[nodes[outer].next].previous = outer_copy;
    nodes[nodes[hole].previous].next = hole_copy;
    nodes[outer].next = hole;
    nodes[hole].previous = outer;
    nodes[hole_copy].next = outer_copy;
    nodes[outer_copy].previous = hole_copy;
}

// From right to left, so that each hole's ray meets only rings that are already joined.
static void bridge_holes(br_filler *f) {
    br_sort_ranked(f->arena, f->holes.at, f->holes.count);
    for (uint32_t i = 0; i < f->holes.count; i++) {
        uint32_t hole = f->holes.at[i].item;
        double hit_x;
        uint32_t edge = edge_to_the_right(f, &f->nodes.at[hole], &hit_x);
        if (edge == BRUNT_NONE)
            BR_PUSH(f->arena, f->rings, hole);
        else
            bridge(f, visible_node(f, &f->nodes.at[hole], edge, hit_x), hole);
    }
}

bool br_fill_outline(br_filler *f, const br_vec *points, br_vec normal, double tolerance) {
    f->triangles.count = f->holes.count = f->rings.count = 0;
    f->tolerance = tolerance;
    projection flat = projection_along(points, normal);
    BR_RESIZE(f->arena, f->nodes, f->edges.count);
    for (uint32_t i = 0; i < f->edges.count; i++)
        f->nodes.at[i] = project(&flat, f->edges.at[i].from);
    if (!chain_nodes(f, &flat))
        return false;
    uint32_t *seen = memset(f->table.at, 0, f->nodes.count * sizeof *seen);
    for (uint32_t i = 0; i < f->nodes.count; i++)
        if (!seen[i])
            classify_ring(f, i, seen);
    bridge_holes(f);
    for (uint32_t i = 0; i < f->rings.count; i++)
        br_clip_ears(f, f->rings.at[i]);
    return true;
}

void br_fill_cut(br_filler *f, const br_vec *points, br_vec normal, double tolerance) {
    if (!br_fill_outline(f, points, normal, tolerance))
        br_fail(f->arena, BRUNT_ERROR_MESH,
                "A cut face did not close, which exact arithmetic rules out. Build Brunt without fast-math or fused "
                "multiply-adds, and run it with the default rounding mode.");
}
