// A mesh is concave where two of its faces see each other. The plane halfway between the worst such pair runs through
// the inner corner of an L, between the arms of a U, and square across a curved shell.
#include "geometry/decompose.h"

#include <string.h>

enum { FIRST_GUESSES = 8 };
// As shares of a mesh's diagonal. A shallower hollow is never split; a deeper one is, even when that gains nothing yet,
// as the first cut of a ring does not.
static const double SHALLOWEST = 0.02, DEEP = 0.15;
// More hulls are kept only if they are smaller by this share.
static const double LEAST_GAIN = 0.08;
// As a share of a part's diagonal: faces that lie on a split go to neither half, and thinner faces have no sure normal.
static const double SLIVER = 1e-4;
// As a share of a hull's length. A point that stands out less costs a physics engine more than it is worth.
static const double HULL_SLACK = 0.001;

void br_round_to_floats(br_points points) {
    br_bounds box = br_point_bounds(points.at, points.count);
    double reach = br_max(br_largest(br_abs(box.min)), br_largest(br_abs(box.max)));
    double step = points.count && reach > 0 ? br_power_of_two_below(reach) * 0x1p-23 : 1;
    for (uint32_t i = 0; i < points.count; i++)
        points.at[i] = br_scale(br_round_vec(br_scale(points.at[i], 1 / step)), step);
}

void br_fill_hull(br_huller *huller, br_points points, uint32_t budget, br_hull_room *hull) {
    br_make_hull(huller, points.at, points.count, budget, HULL_SLACK);
    const uint32_t *corners = huller->corners.at, *t = huller->triangles.at;
    hull->point_count = huller->corners.count;
    hull->triangle_count = huller->triangles.count / 3;
    hull->volume = 0;
    for (uint32_t i = 0; i < hull->point_count; i++)
        hull->points[i] = br_narrow(points.at[corners[i]]);
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++)
        hull->triangles[i] = (uint8_t)t[i];
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i += 3)
        hull->volume += br_cone_volume(points.at[corners[0]], points.at[corners[t[i]]], points.at[corners[t[i + 1]]],
                                       points.at[corners[t[i + 2]]]);
}

void br_copy_hull(const brunt_hull *from, br_hull_room *hull) {
    memcpy(hull->points, from->points, from->point_count * sizeof *from->points);
    memcpy(hull->triangles, from->triangles, 3 * from->triangle_count);
    hull->point_count = from->point_count;
    hull->triangle_count = from->triangle_count;
}

static double diagonal_of(const br_patch *patch) {
    return br_length(br_bounds_size(br_point_bounds(patch->points.at, patch->points.count)));
}

static void list_faces(br_decomposer *d, const br_patch *patch, double sliver) {
    const br_vec *at = patch->points.at;
    d->faces.count = 0;
    for (const uint32_t *t = patch->corners.at; t < patch->corners.at + patch->corners.count; t += 3) {
        br_vec vector = br_area_vector(at[t[0]], at[t[1]], at[t[2]]);
        double square = br_dot(vector, vector);
        if (square >
            sliver * sliver * (br_distance_squared(at[t[0]], at[t[1]]) + br_distance_squared(at[t[0]], at[t[2]])))
            BR_PUSH(d->arena, d->faces,
                    (br_face_sample){br_scale(br_add(br_add(at[t[0]], at[t[1]]), at[t[2]]), 1.0 / 3),
                                     br_scale(vector, 1 / sqrt(square))});
    }
}

typedef struct facing_pair {
    uint32_t faces[2];
    double score; // The product of each one's height over the other.
} facing_pair;

static facing_pair best_partner(const br_decomposer *d, uint32_t face, facing_pair best) {
    br_face_sample own = d->faces.at[face];
    for (uint32_t i = 0; i < d->faces.count; i++) {
        br_vec between = br_sub(d->faces.at[i].center, own.center);
        double score = br_max(br_dot(own.normal, between), 0) * -br_dot(d->faces.at[i].normal, between);
        if (score > best.score)
            best = (facing_pair){{face, i}, score};
    }
    return best;
}

static void find_split(br_decomposer *d, br_mesh_part *part) {
    list_faces(d, &part->patch, SLIVER * diagonal_of(&part->patch));
    facing_pair best = {.score = 0};
    uint32_t count = d->faces.count, guesses = FIRST_GUESSES;
    // A small hollow has few faces, so the search goes on until it has met one.
    for (uint32_t i = 0; i < count && (i < guesses || (best.score == 0 && i < 8 * guesses)); i++)
        best = best_partner(d, count <= guesses ? i : (uint32_t)((uint64_t)(i * 0x9e3779b9u) * count >> 32), best);
    part->hollowness = best.score;
    if (best.score == 0)
        return;
    best = best_partner(d, best.faces[1], best);
    br_face_sample a = d->faces.at[best.faces[0]], b = d->faces.at[best.faces[1]];
    double length = br_length(br_sub(a.normal, b.normal));
    part->split = (br_plane){br_unit(br_sub(a.normal, b.normal)),
                             (br_dot(a.normal, a.center) - br_dot(b.normal, b.center)) / length};
}

static br_mesh_part *add_part(br_decomposer *d) {
    if (d->part_count == d->parts.count)
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
        BR_PUSH(d->arena, d->parts, BR_ZEROED(d->arena, br_mesh_part, 1));
    d->parts.at[d->part_count]->hollowness = -1;
    return d->parts.at[d->part_count++];
}

// A part that has been split is left with no triangles, but keeps its hull.
static br_mesh_part *most_hollow(br_decomposer *d) {
    br_mesh_part *best = NULL;
    for (uint32_t i = 0; i < d->part_count; i++) {
        br_mesh_part *part = d->parts.at[i];
        if (part->hollowness < 0)
            find_split(d, part);
        if (part->patch.corners.count && (!best || part->hollowness > best->hollowness))
            best = part;
    }
    return best;
}

// Returns the change in the hulls' volume.
static double split_part(br_decomposer *d, br_mesh_part *whole) {
    double change = -whole->hull.volume, sliver = SLIVER * diagonal_of(&whole->patch);
    for (int side = -1; side <= 1; side += 2) {
        br_mesh_part *half = add_part(d);
        br_plane plane = {br_scale(whole->split.normal, side), whole->split.offset * side - sliver};
        br_halve(&d->halver, &whole->patch, plane, false, &half->patch);
        br_round_to_floats(half->patch.points);
        br_fill_hull(&d->huller, half->patch.points, d->most_points, &half->hull);
        change += half->hull.volume;
    }
    whole->patch.corners.count = 0;
    return change;
}

static void keep_hulls(br_decomposer *d) {
    d->hulls.count = 0;
    for (uint32_t i = 0; i < d->part_count; i++)
        if (d->parts.at[i]->patch.corners.count && d->parts.at[i]->hull.point_count)
            BR_PUSH(d->arena, d->hulls, &d->parts.at[i]->hull); // NOLINT(bugprone-sizeof-expression): pointers
}

void br_decompose(br_decomposer *d, double volume, double surroundings) {
    d->huller.arena = d->halver.arena = d->arena;
    d->part_count = 0;
    br_mesh_part *part = add_part(d);
    BR_SWAP(br_patch, part->patch, d->mesh);
    br_fill_hull(&d->huller, part->patch.points, d->most_points, &part->hull);
    keep_hulls(d);
    double total = part->hull.volume, kept = total, diagonal = diagonal_of(&part->patch);
    bool dwarfs = surroundings < volume / 2;
    for (uint32_t count = 1; count < d->most_hulls && total - volume > d->tolerance * br_min(total, surroundings);
         count++) {
        part = most_hollow(d);
        if (!part || sqrt(part->hollowness) <= (dwarfs ? 0 : SHALLOWEST * diagonal))
            return;
        double change = split_part(d, part), least_gain = LEAST_GAIN * br_min(kept, surroundings);
        total += change;
        // Parts have no lids, so one that is all but buried would lose solid.
        if (total < kept - least_gain && total > (1 - LEAST_GAIN) * volume) {
            keep_hulls(d);
            kept = total;
        } else if (!dwarfs && sqrt(part->hollowness) < DEEP * diagonal && -change < least_gain / 2) {
            return;
        }
    }
}
