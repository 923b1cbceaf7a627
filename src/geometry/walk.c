#include "geometry/walk.h"

// Edges that are crossed with no progress, as happens around a vertex, and in all.
enum { MOST_STALLS = 64, MOST_CROSSINGS = 1 << 22, NO_CORNER = 3 };

// Moves on within the triangle, and returns the corner that is opposite the edge that it reached, if it reached one.
static uint32_t cross_triangle(const br_vec c[3], br_walker *w, uint32_t behind, double *distance) {
    br_vec vector = br_area_vector(c[0], c[1], c[2]), across = br_cross(w->way, vector);
    double rates[3], step = *distance, scale = 1 / br_dot(vector, vector);
    uint32_t reached = NO_CORNER;
    for (uint32_t k = 0; k < 3; k++) {
        rates[k] = br_dot(br_sub(c[(k + 2) % 3], c[(k + 1) % 3]), across) * scale;
        if (k != behind && w->weights[k] < -rates[k] * step) {
            step = w->weights[k] / -rates[k];
            reached = k;
        }
    }
    for (uint32_t k = 0; k < 3; k++)
        w->weights[k] = k == reached ? 0 : br_clamp(w->weights[k] + rates[k] * step, 0, 1);
    *distance -= step;
    return reached;
}

double br_walk(const br_net *net, br_walker *w, double distance, double sharpest) {
    br_vec c[3];
    br_net_corners(net, w->triangle, c);
    br_vec normal = br_unit(br_area_vector(c[0], c[1], c[2]));
    if (br_dot(normal, normal) == 0)
        return distance;
    w->way = br_across(w->way, normal);
    for (uint32_t crossings = 0, stalls = 0, behind = NO_CORNER; crossings < MOST_CROSSINGS && stalls < MOST_STALLS;
         crossings++) {
        double before = distance;
        uint32_t reached = cross_triangle(c, w, behind, &distance);
        if (reached == NO_CORNER)
            return 0;
        stalls = distance < before ? 0 : stalls + 1;
        uint32_t from = (reached + 1) % 3, to = (reached + 2) % 3, twin = net->twins[3 * (size_t)w->triangle + from];
        if (twin == BRUNT_NONE)
            break;
        br_vec edge = br_unit(br_sub(c[to], c[from]));
        br_net_corners(net, twin / 3, c);
        br_vec next = br_unit(br_area_vector(c[0], c[1], c[2]));
        if (br_dot(next, next) == 0 || br_dot(normal, next) < sharpest)
            break;
        double along = br_dot(w->way, edge), onwards = sqrt(br_max(1 - along * along, 0));
        br_walker beyond = {twin / 3, {0}, br_add_scaled(br_scale(edge, along), br_cross(edge, next), onwards)};
        beyond.weights[twin % 3] = w->weights[to];
        beyond.weights[(twin + 1) % 3] = w->weights[from];
        *w = beyond;
        behind = (twin + 2) % 3;
        normal = next;
    }
    return distance;
}
