#include "geometry/blade.h"

#include "base/map.h"
#include "base/sort.h"

// Steadies a point whose faces nearly share a plane or a line. It costs a plain corner about this share of its move.
static const double STEADYING = 1e-3;

void br_add_polygon(br_blade *blade, const br_vec *corners, uint32_t count) {
    uint32_t first = blade->points.count;
    for (uint32_t k = 0; k < count; k++)
        BR_PUSH(blade->arena, blade->points, corners[k]);
    for (uint32_t k = 2; k < count; k++)
        BR_PUSH(blade->arena, blade->faces, (br_cap){{first, first + k - 1, first + k}, blade->walls.count - 1});
}

void br_weld_blade(br_blade *blade, br_bounds bounds) {
    br_vec *points = blade->points.at;
    uint32_t count = blade->points.count, kept = 0;
    blade->grid = br_grid_over(br_bounds_join(bounds, br_point_bounds(points, count)));
    br_arena *scratch = br_arena_open(blade->arena);
    uint32_t *triples = BR_NEW(scratch, uint32_t, 3 * (size_t)count), *numbers = BR_NEW(scratch, uint32_t, count);
    for (uint32_t p = 0; p < count; p++) {
        points[p] = br_round_vec(br_to_grid(blade->grid, points[p]));
        for (int axis = 0; axis < 3; axis++)
            triples[3 * (size_t)p + axis] = (uint32_t)(br_component(points[p], axis) + BR_GRID_REACH);
    }
    blade->points.count = br_number_triples(scratch, triples, count, numbers);
    for (uint32_t p = 0; p < count; p++)
        points[numbers[p]] = br_from_grid(blade->grid, points[p]);
    for (uint32_t i = 0; i < blade->faces.count; i++) {
        br_cap face = blade->faces.at[i];
        uint32_t a = numbers[face.points[0]], b = numbers[face.points[1]], c = numbers[face.points[2]];
        if (a != b && b != c && c != a)
            blade->faces.at[kept++] = (br_cap){{a, b, c}, face.wall};
    }
    blade->faces.count = kept;
    br_arena_close(scratch);
}

// The normal equations of "move one unit along each of these normals".
typedef struct mitre {
    br_vec rows[3], sum;
} mitre;

static void add_plane(mitre *m, br_vec normal) {
    for (int axis = 0; axis < 3; axis++)
        m->rows[axis] = br_add_scaled(m->rows[axis], normal, br_component(normal, axis));
    m->sum = br_add(m->sum, normal);
}

static br_vec solve_mitre(const mitre *m) {
    br_vec a = m->rows[0], b = m->rows[1], c = m->rows[2];
    double steadying = STEADYING * (a.x + b.y + c.z) / 3;
    a.x += steadying;
    b.y += steadying;
    c.z += steadying;
    br_vec move = br_add_scaled(br_add_scaled(br_scale(br_cross(b, c), m->sum.x), br_cross(c, a), m->sum.y),
                                br_cross(a, b), m->sum.z);
    double volume = br_dot(a, br_cross(b, c));
    return volume > 0 ? br_scale(move, 1 / br_max(volume, br_length(move) / BR_LONGEST_SHRINK)) : br_splat(0);
}

static br_vec face_normal(const br_blade *blade, const br_cap *face) {
    const br_vec *at = blade->points.at;
    const uint32_t *p = face->points;
    return br_unit(blade->curved ? br_area_vector(at[p[0]], at[p[1]], at[p[2]]) : blade->walls.at[face->wall].normal);
}

br_vec *br_shrinking_moves(br_arena *arena, const br_blade *blade) {
    size_t count = 6 * (size_t)blade->faces.count;
    br_vec *moves = BR_NEW(arena, br_vec, count);
    br_arena *scratch = br_arena_open(arena);
    br_map places = br_map_make(scratch, blade->faces.count);
    uint32_t *place_of = BR_NEW(scratch, uint32_t, count);
    BR_ARRAY(mitre) mitres = {BR_NEW(scratch, mitre, blade->points.count), 0, blade->points.count};
    for (size_t i = 0; i < count; i++) {
        const br_cap *face = &blade->faces.at[i / 6];
        uint32_t cell = blade->walls.at[face->wall].cells[i % 2];
        place_of[i] = br_map_claim(&places, br_key(cell, face->points[i / 2 % 3]), mitres.count);
        if (place_of[i] == mitres.count)
            BR_PUSH(scratch, mitres, (mitre){.sum = {0}});
        add_plane(&mitres.at[place_of[i]], br_scale(face_normal(blade, face), i % 2 ? 1 : -1));
    }
    for (uint32_t i = 0; i < mitres.count; i++)
        mitres.at[i].sum = solve_mitre(&mitres.at[i]);
    for (size_t i = 0; i < count; i++)
        moves[i] = mitres.at[place_of[i]].sum;
    br_arena_close(scratch);
    return moves;
}
