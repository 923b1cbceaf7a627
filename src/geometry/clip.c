#include "geometry/clip.h"

#include "geometry/exact.h"

static br_clip_side side_after(const br_clip_side *previous, br_clip_side side) {
    side.weights = br_cross(previous->line, side.line);
    side.doubt = br_scale(br_cross_size(previous->line, side.line), BR_DETERMINANT_ERROR);
    return side;
}

// The corner lies exactly on the line. Moving a site away adds (1, 1, 1) to its line, and moving the cell's own site
// takes that from every wall's line. The latest site whose move changes the determinant decides.
static bool break_tie(const br_clip_side *rows[3], uint32_t cell) {
    const br_vec ones = {1, 1, 1}, a = rows[0]->line, b = rows[1]->line, c = rows[2]->line;
    br_vec a_less = rows[0]->site == BRUNT_NONE ? a : br_sub(a, c),
           b_less = rows[1]->site == BRUNT_NONE ? b : br_sub(b, c);
    const double changes[4] = {br_determinant(ones, b, c), br_determinant(a, ones, c), br_determinant(a, b, ones),
                               -br_determinant(a_less, b_less, ones)};
    const uint32_t sites[4] = {rows[0]->site, rows[1]->site, rows[2]->site, cell};
    int decider = 2; // Its change is never zero, since the first two lines do meet.
    for (int i = 0; i < 4; i++)
        if (sites[i] != BRUNT_NONE && changes[i] != 0 && sites[i] > sites[decider])
            decider = i;
    return changes[decider] > 0;
}

static bool keeps_corner_exactly(const br_clip_sides *polygon, uint32_t k, const br_clip_side *cut, uint32_t cell) {
    const br_clip_side *side = &polygon->at[k], *previous = &polygon->at[(k ? k : polygon->count) - 1];
    double value = br_exact_determinant(previous->line, side->line, cut->line);
    return value != 0 ? value > 0 : break_tie((const br_clip_side *[]){previous, side, cut}, cell);
}

static inline bool keeps_corner(const br_clip_sides *polygon, uint32_t k, const br_clip_side *cut, uint32_t cell) {
    double value = br_dot(polygon->at[k].weights, cut->line);
    return fabs(value) > br_dot(polygon->at[k].doubt, br_abs(cut->line)) ? value > 0
                                                                         : keeps_corner_exactly(polygon, k, cut, cell);
}

static void cut_polygon(br_clipper *c, const br_clip_side *cut, uint32_t cell) {
    uint32_t count = c->polygon.count, leaves = BRUNT_NONE, enters = BRUNT_NONE;
    bool first_kept = keeps_corner(&c->polygon, 0, cut, cell), kept = first_kept;
    for (uint32_t k = 0; k < count; k++) {
        bool next_kept = k + 1 < count ? keeps_corner(&c->polygon, k + 1, cut, cell) : first_kept;
        leaves = kept > next_kept ? k : leaves;
        enters = kept < next_kept ? k : enters;
        kept = next_kept;
    }
    // The cell is known to meet the triangle, so a line that crosses no side has the whole polygon inside it.
    if (leaves == BRUNT_NONE || enters == BRUNT_NONE)
        return;
    BR_RESIZE(c->arena, c->spare, count + 1);
    br_clip_side *out = c->spare.at;
    *out++ = side_after(&c->polygon.at[leaves], *cut);
    *out++ = side_after(cut, c->polygon.at[enters]);
    for (uint32_t k = enters; k != leaves;) {
        k = k + 1 < count ? k + 1 : 0;
        *out++ = c->polygon.at[k];
    }
    c->spare.count = (uint32_t)(out - c->spare.at);
    BR_SWAP(br_clip_sides, c->polygon, c->spare);
}

static br_vec distances_squared(const br_vec corners[3], br_vec site) {
    return (br_vec){br_distance_squared(corners[0], site), br_distance_squared(corners[1], site),
                    br_distance_squared(corners[2], site)};
}

static void clip_to_cell(br_clipper *c, const br_vec corners[3], uint32_t cell) {
    static const br_clip_side WHOLE[3] = {{.line = {0, 0, 1}, .weights = {1, 0, 0}, .site = BRUNT_NONE, .wall = 0},
                                          {.line = {1, 0, 0}, .weights = {0, 1, 0}, .site = BRUNT_NONE, .wall = 1},
                                          {.line = {0, 1, 0}, .weights = {0, 0, 1}, .site = BRUNT_NONE, .wall = 2}};
    const br_voronoi *v = c->voronoi;
    BR_RESIZE(c->arena, c->polygon, 3);
    for (int k = 0; k < 3; k++)
        c->polygon.at[k] = WHOLE[k];
    br_vec own = distances_squared(corners, v->sites[cell]);
    for (uint32_t i = v->first_neighbour[cell]; i < v->first_neighbour[cell + 1]; i++) {
        br_neighbour next = v->neighbours[i];
        br_vec line = br_sub(distances_squared(corners, v->sites[next.site]), own);
        if (br_min(line.x, br_min(line.y, line.z)) <= 0)
            cut_polygon(c, &(br_clip_side){.line = line, .site = next.site, .wall = next.wall}, cell);
    }
}

void br_clip_triangle(br_clipper *c, const br_vec corners[3], uint32_t cell, br_polygon_fn *visit, void *context) {
    if (!c->visits)
        c->visits = BR_ZEROED(c->arena, uint32_t, c->voronoi->site_count);
    c->visits[cell] = ++c->calls;
    BR_PUSH(c->arena, c->todo, cell);
    while (c->todo.count) {
        cell = c->todo.at[--c->todo.count];
        clip_to_cell(c, corners, cell);
        visit(context, cell, c->polygon.at, c->polygon.count);
        for (uint32_t k = 0; k < c->polygon.count; k++) {
            uint32_t across = c->polygon.at[k].site;
            if (across != BRUNT_NONE && c->visits[across] != c->calls) {
                c->visits[across] = c->calls;
                BR_PUSH(c->arena, c->todo, across);
            }
        }
    }
}
