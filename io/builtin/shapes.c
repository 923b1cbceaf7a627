#include "builtin/shapes.h"

#include <stdlib.h>

static br_vec turned(br_vec v, uint32_t quarter_turns) {
    for (uint32_t i = 0; i < quarter_turns; i++)
        v = (br_vec){v.z, v.y, 0 - v.x};
    return v;
}

void br_shapes_place(br_shapes *shapes, uint32_t quarter_turns, br_vec origin) {
    shapes->quarter_turns = quarter_turns;
    shapes->origin = turned(origin, quarter_turns);
}

void br_shapes_name(br_shapes *shapes, const char *name) {
    BR_PUSH(shapes->arena, shapes->parts, (br_shape_part){name, shapes->finishes.count});
}

static br_vec placed(const br_shapes *shapes, br_vec v) {
    return br_add(turned(v, shapes->quarter_turns), shapes->origin);
}

void br_shapes_polygon(br_shapes *shapes, const br_shape_vertex *corners, uint32_t count, br_finish finish) {
    uint32_t first = shapes->vertices.count;
    for (uint32_t i = 0; i < count; i++)
        BR_PUSH(shapes->arena, shapes->vertices, corners[i]);
    for (uint32_t i = 2; i < count; i++) {
        BR_PUSH(shapes->arena, shapes->indices, first);
        BR_PUSH(shapes->arena, shapes->indices, first + i - 1);
        BR_PUSH(shapes->arena, shapes->indices, first + i);
        BR_PUSH(shapes->arena, shapes->finishes, finish);
    }
}

// Flat, with the texture upright: U is level, and V runs down the slope.
static void add_face(br_shapes *shapes, const br_vec *points, uint32_t count, br_finish finish) {
    br_vec normal = turned(br_unit(br_area_vector(points[0], points[1], points[2])), shapes->quarter_turns);
    br_vec right = fabs(normal.y) > 0.999 ? (br_vec){1, 0, 0} : br_unit(br_cross((br_vec){0, 1, 0}, normal));
    br_vec down = br_cross(right, normal);
    double tile = br_finish_tile(finish);
    br_shape_vertex corners[4];
    for (uint32_t i = 0; i < count; i++) {
        br_vec at = placed(shapes, points[i]);
        corners[i] = (br_shape_vertex){at, normal, {br_dot(at, right) / tile, br_dot(at, down) / tile}};
    }
    br_shapes_polygon(shapes, corners, count, finish);
}

static void add_quad(br_shapes *shapes, br_vec a, br_vec b, br_vec c, br_vec d, br_finish finish) {
    add_face(shapes, (br_vec[]){a, b, c, d}, 4, finish);
}

static br_vec at_depth(br_flat point, double z) {
    return (br_vec){point.x, point.y, z};
}

static void add_side(br_shapes *shapes, br_flat from, br_flat to, double back, double front, br_finish finish) {
    add_quad(shapes, at_depth(from, back), at_depth(to, back), at_depth(to, front), at_depth(from, front), finish);
}

// The same anticlockwise triangle or quad, on the front and on the back.
static void add_ends(br_shapes *shapes, const br_flat *points, uint32_t count, double back, double front,
                     br_finish finish) {
    br_vec on_front[4] = {0}, on_back[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        on_front[i] = at_depth(points[i], front);
        on_back[i] = at_depth(points[count - 1 - i], back);
    }
    add_face(shapes, on_front, count, finish);
    add_face(shapes, on_back, count, finish);
}

void br_add_prism(br_shapes *shapes, const br_flat *outline, uint32_t count, double back, double front,
                  br_finish finish, br_finish top) {
    for (uint32_t i = 0; i < count; i++) {
        br_flat from = outline[i], to = outline[(i + 1) % count];
        add_side(shapes, from, to, back, front, to.x < from.x ? top : finish);
    }
    for (uint32_t low = 0, high = count - 1; low + 1 < high; low++, high--) {
        br_flat rung[4] = {outline[high], outline[low], outline[low + 1], outline[high - 1]};
        add_ends(shapes, rung, low + 2 < high ? 4 : 3, back, front, finish);
    }
}

void br_add_box(br_shapes *shapes, br_vec min, br_vec max, br_finish finish) {
    br_flat outline[] = {{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}};
    br_add_prism(shapes, outline, 4, min.z, max.z, finish, finish);
}

void br_add_frame(br_shapes *shapes, br_vec min, br_vec max, double border, br_finish finish) {
    br_vec low = br_add(min, br_splat(border)), high = br_sub(max, br_splat(border));
    br_flat outer[] = {{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}};
    br_flat inner[] = {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        add_side(shapes, outer[i], outer[next], min.z, max.z, finish);
        add_side(shapes, inner[next], inner[i], min.z, max.z, finish);
        add_ends(shapes, (br_flat[]){outer[i], outer[next], inner[next], inner[i]}, 4, min.z, max.z, finish);
    }
}

// A series, because libm's sine differs between platforms.
br_vec br_heading(double share) {
    double angle = 2 * BR_PI * (share - br_round(share)), sine = 0, cosine = 0, term = 1;
    for (int power = 0; power < 30; power += 2) {
        cosine += term;
        term *= angle / (power + 1);
        sine += term;
        term *= -angle / (power + 2);
    }
    return (br_vec){sine, 0, cosine};
}

static br_vec turned_point(br_flat at, uint32_t side, uint32_t sides, double flute_depth) {
    static const double FLUTE[4] = {0, 0.75, 1, 0.75};
    br_vec point = br_scale(br_heading((double)(side % sides) / sides), at.x * (1 - flute_depth * FLUTE[side % 4]));
    return (br_vec){point.x, at.y, point.z};
}

void br_add_turned(br_shapes *shapes, const br_flat *profile, uint32_t count, uint32_t sides, double flute_depth,
                   br_finish finish) {
    double tile = br_finish_tile(finish), tiles_round = br_max(1, br_round(2 * BR_PI * profile[0].x / tile));
    for (uint32_t side = 0; side < sides; side++) {
        for (uint32_t ring = 0; ring + 1 < count; ring++) {
            br_flat low = profile[ring], high = profile[ring + 1];
            br_shape_vertex corners[4];
            for (uint32_t i = 0; i < 4; i++) {
                uint32_t at_side = side + (i == 1 || i == 2);
                br_flat at = i < 2 ? low : high;
                br_vec outward = br_scale(br_heading((double)at_side / sides), high.y - low.y);
                br_vec normal = br_unit(br_add(outward, (br_vec){0, low.x - high.x, 0}));
                corners[i] = (br_shape_vertex){placed(shapes, turned_point(at, at_side, sides, flute_depth)),
                                               turned(normal, shapes->quarter_turns),
                                               {tiles_round * at_side / sides, -at.y / tile}};
            }
            br_vec flat = br_unit(br_area_vector(corners[0].position, corners[1].position, corners[2].position));
            for (uint32_t i = 0; i < 4 && flute_depth > 0; i++)
                corners[i].normal = flat;
            br_shapes_polygon(shapes, corners, 4, finish);
        }
        for (uint32_t is_top = 0; is_top < 2; is_top++) {
            br_flat rim = profile[is_top ? count - 1 : 0];
            br_vec slice[] = {{0, rim.y, 0},
                              turned_point(rim, side + !is_top, sides, flute_depth),
                              turned_point(rim, side + is_top, sides, flute_depth)};
            add_face(shapes, slice, 3, finish);
        }
    }
}

// A cube's face, divided evenly and blown out onto the ball, so that there are no poles.
static br_shape_vertex ball_corner(uint32_t face, double across, double down, double radius, double tile) {
    br_vec on_cube = face < 4    ? turned((br_vec){across, -down, 1}, face)
                     : face == 4 ? (br_vec){across, 1, down}
                                 : (br_vec){across, -1, -down};
    br_vec normal = br_unit(on_cube), position = br_scale(br_add(normal, (br_vec){0, 1, 0}), radius);
    return (br_shape_vertex){position, normal, {(across + 2 * face) * radius / tile, down * radius / tile}};
}

void br_add_ball(br_shapes *shapes, double radius, br_finish finish) {
    enum { STEPS = 16 };
    for (uint32_t quad = 0; quad < 6 * STEPS * STEPS; quad++) {
        br_shape_vertex corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t column = quad % STEPS + (i >= 2), row = quad / STEPS % STEPS + (i == 1 || i == 2);
            corners[i] = ball_corner(quad / (STEPS * STEPS), 2.0 * column / STEPS - 1, 2.0 * row / STEPS - 1, radius,
                                     br_finish_tile(finish));
        }
        br_shapes_polygon(shapes, corners, 4, finish);
    }
}

static br_vec at_station(br_station station, br_flat point) {
    return br_add(br_add_scaled(station.origin, station.right, point.x), (br_vec){0, point.y, 0});
}

static void add_swept_side(br_shapes *shapes, br_flat from, br_flat to, const br_station *path, uint32_t stations,
                           br_finish finish) {
    double tile = br_finish_tile(finish), travelled = 0;
    bool is_level = fabs(to.x - from.x) > fabs(to.y - from.y);
    for (uint32_t s = 0; s + 1 < stations; s++) {
        double step = br_length(br_sub(path[s + 1].origin, path[s].origin));
        br_shape_vertex corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t at = s + (i < 2);
            br_flat point = i == 1 || i == 2 ? to : from;
            br_vec ahead = br_sub(path[at + (at + 1 < stations)].origin, path[at - (at > 0)].origin);
            br_vec across = br_sub(at_station(path[at], to), at_station(path[at], from));
            double along = (travelled + (i < 2) * step) / tile;
            br_flat uv = is_level ? (br_flat){0.5 + point.x / tile, -along} : (br_flat){along, -point.y / tile};
            corners[i] = (br_shape_vertex){placed(shapes, at_station(path[at], point)),
                                           turned(br_unit(br_cross(ahead, across)), shapes->quarter_turns), uv};
        }
        br_shapes_polygon(shapes, corners, 4, finish);
        travelled += step;
    }
}

void br_add_swept(br_shapes *shapes, const br_flat *outline, uint32_t count, const br_station *path, uint32_t stations,
                  br_finish finish, br_finish top) {
    for (uint32_t i = 0; i < count; i++) {
        br_flat from = outline[i], to = outline[(i + 1) % count];
        add_swept_side(shapes, from, to, path, stations, to.x < from.x ? top : finish);
    }
    for (uint32_t low = 0, high = count - 1; low + 1 < high; low++, high--) {
        br_flat rung[4] = {outline[high], outline[low], outline[low + 1], outline[high - 1]};
        uint32_t corners = low + 2 < high ? 4 : 3;
        br_vec first[4] = {0}, last[4] = {0};
        for (uint32_t i = 0; i < corners; i++) {
            first[i] = at_station(path[0], rung[i]);
            last[i] = at_station(path[stations - 1], rung[corners - 1 - i]);
        }
        add_face(shapes, first, corners, finish);
        add_face(shapes, last, corners, finish);
    }
}

// Every plane that bounds a box cuts the whole solid, so faces meet corner to corner with no T-junctions.
typedef struct grid {
    br_bounds solid;
    const br_bounds *hollows;
    uint32_t hollow_count;
    BR_ARRAY(double) planes[3];
} grid;

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_plane(br_arena *arena, grid *g, int axis, br_vec corner) {
    double at =
        br_clamp(br_component(corner, axis), br_component(g->solid.min, axis), br_component(g->solid.max, axis));
    for (uint32_t i = 0; i < g->planes[axis].count; i++)
        if (g->planes[axis].at[i] == at)
            return;
    BR_PUSH(arena, g->planes[axis], at);
    qsort(g->planes[axis].at, g->planes[axis].count, sizeof at, compare_doubles);
}

static bool holds(br_bounds box, br_vec point) {
    return br_bounds_gap(box, (br_bounds){point, point}) == 0;
}

static bool is_solid(const grid *g, br_vec point) {
    for (uint32_t i = 0; i < g->hollow_count; i++)
        if (holds(g->hollows[i], point))
            return false;
    return holds(g->solid, point);
}

// The corner of a cell that is high on each axis whose bit is set.
static br_vec cell_corner(br_bounds cell, int bits) {
    return (br_vec){bits & 1 ? cell.max.x : cell.min.x, bits & 2 ? cell.max.y : cell.min.y,
                    bits & 4 ? cell.max.z : cell.min.z};
}

static void add_bare_faces(br_shapes *shapes, const grid *g, br_bounds cell, br_finish_fn *finish) {
    static const int FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const double step = 1e-4; // m, less than any cell.
    for (int f = 0; f < 6 && is_solid(g, br_bounds_center(cell)); f++) {
        br_vec points[4];
        for (int i = 0; i < 4; i++)
            points[i] = cell_corner(cell, FACES[f][i]);
        br_vec normal = br_unit(br_area_vector(points[0], points[1], points[2]));
        br_vec center = br_lerp(points[0], points[2], 0.5);
        if (!is_solid(g, br_add_scaled(center, normal, step)))
            add_face(shapes, points, 4, finish(center, normal));
    }
}

void br_add_carved(br_shapes *shapes, br_bounds solid, const br_bounds *hollows, uint32_t count, br_finish_fn *finish) {
    grid g = {solid, hollows, count};
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i <= count; i++) {
            add_plane(shapes->arena, &g, axis, i < count ? hollows[i].min : solid.min);
            add_plane(shapes->arena, &g, axis, i < count ? hollows[i].max : solid.max);
        }
    }
    const double *x = g.planes[0].at, *y = g.planes[1].at, *z = g.planes[2].at;
    for (uint32_t j = 1; j < g.planes[1].count; j++)
        for (uint32_t k = 1; k < g.planes[2].count; k++)
            for (uint32_t i = 1; i < g.planes[0].count; i++)
                add_bare_faces(shapes, &g, (br_bounds){{x[i - 1], y[j - 1], z[k - 1]}, {x[i], y[j], z[k]}}, finish);
}
