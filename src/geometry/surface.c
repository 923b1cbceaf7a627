#include "geometry/surface.h"

#include "base/sets.h"
#include "base/sort.h"

#include <string.h>

enum { MITRE_PASSES = 3 };
static const double LONGEST_MITRE = 3;
static const double MITRE_SLACK = 0.05;

uint32_t br_add_row(br_surface *s, const float *values) {
    uint32_t width = s->layout.width;
    BR_RESERVE(s->arena, s->values, width);
    memcpy(s->values.at + s->values.count, values, width * sizeof *values);
    s->values.count += width;
    return s->row_count++;
}

uint32_t br_copy_row(br_surface *s, uint32_t row) {
    BR_RESERVE(s->arena, s->values, s->layout.width); // Now, so that the row stays put while it is read.
    return br_add_row(s, br_row(s, row));
}

// Directions shrink when they are blended. Where they cancel, the first corner's stands in.
static void restore_length(float *direction, const float *fallback) {
    br_vec unit = br_unit(br_load(direction));
    br_store(direction, br_dot(unit, unit) > 0 ? unit : br_load(fallback));
}

static uint32_t add_blend(br_surface *s, const float *a, const float *b, const float *c, br_vec weights) {
    float values[BR_WIDEST_ROW] = {0};
    for (uint32_t i = 0; i < s->layout.width; i++)
        values[i] = (float)(a[i] + ((double)b[i] - a[i]) * weights.y + ((double)c[i] - a[i]) * weights.z);
    restore_length(values, a);
    if (s->layout.tangent) {
        float *tangent = values + s->layout.tangent;
        restore_length(tangent, a + s->layout.tangent);
        tangent[3] = tangent[3] < 0 ? -1.0f : 1.0f;
    }
    return br_add_row(s, values);
}

uint32_t br_mix_rows(br_surface *s, uint32_t a, uint32_t b, double t) {
    return add_blend(s, br_row(s, a), br_row(s, b), br_row(s, a), (br_vec){1 - t, t, 0});
}

uint32_t br_blend_rows(br_surface *s, const br_triangle *t, br_vec weights) {
    return add_blend(s, br_row(s, t->rows[0]), br_row(s, t->rows[1]), br_row(s, t->rows[2]), weights);
}

uint32_t br_turn_row(br_surface *s, uint32_t row, br_vec normal) {
    if (br_dot(normal, normal) == 0)
        return row;
    uint32_t turned = br_copy_row(s, row);
    float *values = br_row(s, turned);
    br_store(values, normal);
    if (s->layout.tangent) {
        float *tangent = values + s->layout.tangent;
        if (fabs(br_dot(br_load(tangent), normal)) > 0.5)
            br_store(tangent, br_perpendicular(normal));
        else
            tangent[3] = -tangent[3]; // Keeps the bitangent where it was, now that the normal is reversed.
    }
    return turned;
}

br_flat_look br_flat_look_of(const br_surface *s, br_vec normal) {
    if (br_dot(normal, normal) == 0)
        normal.y = 1;
    normal = br_unit(normal);
    br_vec u = br_scale(br_across(s->fibre, normal), 1 / s->tile);
    return (br_flat_look){normal, u, br_cross(u, normal)};
}

static void swap_with_reverse(br_surface *s, br_triangle *t) {
    br_triangle other = s->reverses.at[t->reverse], shown = *t;
    // The other side is stored corner for corner with the flipped triangle, and this side must be left so too.
    BR_SWAP(uint32_t, shown.rows[1], shown.rows[2]);
    memcpy(t->rows, other.rows, sizeof t->rows);
    t->material = other.material;
    t->flags = other.flags;
    t->reverse = s->reverses.count;
    BR_PUSH(s->arena, s->reverses, shown);
}

void br_flip(br_surface *s, br_triangle *t) {
    BR_SWAP(uint32_t, t->points[1], t->points[2]);
    BR_SWAP(uint32_t, t->rows[1], t->rows[2]);
    if (t->flags & BR_TWO_SIDED) {
        swap_with_reverse(s, t);
        return;
    }
    // A file's normals may have been right all along, with only its winding wrong.
    br_vec facing = br_triangle_vector(s, t);
    for (int k = 0; k < 3; k++) {
        br_vec normal = br_load(br_row(s, t->rows[k]));
        if (br_dot(normal, facing) < 0)
            t->rows[k] = br_turn_row(s, t->rows[k], br_scale(normal, -1));
    }
}

uint32_t br_drop_triangles(br_surface *s) {
    uint32_t kept = 0, before = s->triangles.count;
    for (uint32_t i = 0; i < before; i++) {
        const br_triangle *t = &s->triangles.at[i];
        const uint32_t *p = t->points;
        if (!(t->flags & BR_DROPPED) && p[0] != p[1] && p[1] != p[2] && p[2] != p[0])
            s->triangles.at[kept++] = *t;
    }
    s->triangles.count = kept;
    return before - kept;
}

uint32_t br_merge_points(br_surface *s, uint32_t *sets) {
    for (uint32_t i = 0; i < s->triangles.count; i++)
        for (int k = 0; k < 3; k++)
            s->triangles.at[i].points[k] = br_sets_find(sets, s->triangles.at[i].points[k]);
    return br_drop_triangles(s);
}

// Slivers get no normal, as theirs is only rounding noise.
static br_vec *reliable_normals(br_arena *arena, const br_surface *s) {
    br_vec *normals = BR_NEW(arena, br_vec, s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        const br_triangle *t = &s->triangles.at[i];
        br_vec ab = br_sub(br_corner(s, t, 1), br_corner(s, t, 0)), ac = br_sub(br_corner(s, t, 2), br_corner(s, t, 0));
        br_vec normal = br_cross(ab, ac);
        double square = br_dot(normal, normal), blur = s->grain * s->grain * (br_dot(ab, ab) + br_dot(ac, ac));
        normals[i] = square > blur ? br_scale(normal, 1 / sqrt(square)) : br_splat(0);
    }
    return normals;
}

// One sweep of Kaczmarz's method: each triangle in turn corrects its points' moves along its own normal.
static bool mitre(const br_surface *s, const br_vec *normals, double added_share, br_vec *moves) {
    bool changed = false;
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        const br_triangle *t = &s->triangles.at[i];
        double wanted = t->flags & BR_ADDED ? added_share : 1;
        for (int k = 0; k < 3; k++) {
            br_vec *move = &moves[t->points[k]];
            double missing = wanted - br_dot(*move, normals[i]);
            if (missing > MITRE_SLACK || (wanted < 1 && missing < -MITRE_SLACK)) {
                *move = br_add_scaled(*move, normals[i], missing);
                changed = true;
            }
        }
    }
    return changed;
}

br_vec *br_outward_moves(br_arena *arena, const br_surface *s, double added_share) {
    br_vec *moves = BR_ZEROED(arena, br_vec, s->points.count), *normals = reliable_normals(arena, s);
    for (uint32_t i = 0; i < s->triangles.count; i++)
        for (int k = 0; k < 3; k++)
            moves[s->triangles.at[i].points[k]] = br_add(moves[s->triangles.at[i].points[k]], normals[i]);
    for (uint32_t p = 0; p < s->points.count; p++)
        moves[p] = br_unit(moves[p]);
    for (int pass = 0; pass < MITRE_PASSES; pass++)
        if (!mitre(s, normals, added_share, moves))
            break;
    for (uint32_t p = 0; p < s->points.count; p++)
        if (br_dot(moves[p], moves[p]) > LONGEST_MITRE * LONGEST_MITRE)
            moves[p] = br_scale(br_unit(moves[p]), LONGEST_MITRE);
    br_free(arena, normals);
    return moves;
}

// The points still to be put on one edge of a triangle, in order, with their rows.
typedef struct edge_stops {
    const uint32_t *points, *rows;
    uint32_t count;
} edge_stops;

static void split_triangle(br_surface *s, br_triangle t, const edge_stops stops[3]) {
    int k = stops[0].count ? 0 : stops[1].count ? 1 : 2, after = (k + 1) % 3, before = (k + 2) % 3;
    if (!stops[k].count) {
        BR_PUSH(s->arena, s->triangles, t);
        return;
    }
    uint32_t middle = stops[k].count / 2;
    br_triangle first = t, second = t;
    first.points[after] = second.points[k] = stops[k].points[middle];
    first.rows[after] = second.rows[k] = stops[k].rows[middle];
    edge_stops first_stops[3] = {0}, second_stops[3] = {0};
    first_stops[k] = (edge_stops){stops[k].points, stops[k].rows, middle};
    first_stops[before] = stops[before];
    second_stops[k] =
        (edge_stops){stops[k].points + middle + 1, stops[k].rows + middle + 1, stops[k].count - middle - 1};
    second_stops[after] = stops[after];
    split_triangle(s, first, first_stops);
    split_triangle(s, second, second_stops);
}

static edge_stops stops_on(br_surface *s, br_arena *arena, br_splits splits, br_groups by_half, uint32_t half) {
    uint32_t count = br_group_size(by_half, half), kept = 0;
    br_ranked *order = BR_NEW(arena, br_ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        br_split split = splits.at[br_group_items(by_half, half)[i]];
        order[i] = (br_ranked){split.along, split.point};
    }
    br_sort_ranked(arena, order, count);
    uint32_t *points = BR_NEW(arena, uint32_t, count), *rows = BR_NEW(arena, uint32_t, count);
    const uint32_t *ends = s->triangles.at[half / 3].rows;
    for (uint32_t i = 0; i < count; i++) {
        if (kept && points[kept - 1] == order[i].item)
            continue;
        points[kept] = order[i].item;
        rows[kept++] = br_mix_rows(s, ends[half % 3], ends[br_next(half) % 3], order[i].rank);
    }
    return (edge_stops){points, rows, kept};
}

void br_split_edges(br_surface *s, br_splits splits) {
    if (!splits.count)
        return;
    br_arena *scratch = br_arena_open(s->arena);
    uint32_t count = s->triangles.count;
    br_groups by_half = br_group_by(scratch, &splits.at->half, sizeof *splits.at, splits.count, 3 * count);
    for (uint32_t i = 0; i < count; i++) {
        if (by_half.first[3 * i] == by_half.first[3 * i + 3])
            continue;
        edge_stops stops[3];
        for (uint32_t k = 0; k < 3; k++)
            stops[k] = stops_on(s, scratch, splits, by_half, 3 * i + k);
        br_triangle whole = s->triangles.at[i];
        whole.flags &= ~BR_TWO_SIDED; // The other side's rows fit the whole triangle only.
        split_triangle(s, whole, stops);
        s->triangles.at[i].flags |= BR_DROPPED;
    }
    br_drop_triangles(s);
    br_arena_close(scratch);
}
