#include "geometry/crossings.h"

#include "base/map.h"
#include "geometry/exact.h"

enum { FACES_PER_TASK = 512, PUNCTURES_PER_TASK = 2048 };
// In grid units: covers the solid's draw-in, with its mitres, and rounding.
static const double BOX_PADDING = 24;
// In grains: covers that too, and the floats in which a box is tested against a plane.
static const double PLANE_SLACK = 16;

// Names a puncture in a way that all who have it agree on: from, to, triangle.
typedef struct puncture_name {
    uint32_t words[3];
} puncture_name;

typedef struct batch {
    BR_ARRAY(br_crossing) crossings;
    BR_ARRAY(puncture_name) names; // Two for each crossing.
} batch;

typedef struct search {
    const br_overlay *overlay;
    const br_bvh *bvh;
    batch *batches;
    br_crossings *result;
} search;

typedef struct triangle {
    int shape;
    uint32_t index, points[3];
    br_vec corners[3], normal;
} triangle;

static inline triangle triangle_of(const br_overlay *o, int shape, uint32_t index) {
    triangle t = {shape, index};
    br_overlay_corners(o, shape, index, t.points);
    for (int k = 0; k < 3; k++)
        t.corners[k] = o->on_grid[t.points[k]];
    t.normal = br_area_vector(t.corners[0], t.corners[1], t.corners[2]);
    return t;
}

// The sign of (a x b) . c once the blade has moved, where c runs from a point of `shape` to one of the other shape.
// `cross` is a x b, which is exact. It is 0 only if `cross` is.
static inline int moved_sign(br_vec a, br_vec b, br_vec cross, br_vec c, int shape) {
    double value = br_dot(cross, c);
    if (fabs(value) <= BR_DETERMINANT_ERROR * br_dot(br_abs(cross), br_abs(c))) {
        value = br_exact_determinant(a, b, c);
        if (value == 0)
            value = (cross.x != 0 ? cross.x : cross.y != 0 ? cross.y : cross.z) * (shape == BR_SOLID ? 1 : -1);
    }
    return (value > 0) - (value < 0);
}

// 1 in front, -1 behind, and 0 if the triangle has no area.
static inline int side_of(const triangle *t, br_vec point) {
    const br_vec *c = t->corners;
    return moved_sign(br_sub(c[1], c[0]), br_sub(c[2], c[0]), t->normal, br_sub(point, c[0]), t->shape);
}

// For a segment from the triangle's front to its back.
static bool dives_within(const triangle *t, br_vec from, br_vec to) {
    br_vec along = br_sub(to, from);
    for (int k = 0; k < 3; k++) {
        br_vec edge = br_sub(t->corners[k == 2 ? 0 : k + 1], t->corners[k]);
        if (moved_sign(edge, along, br_cross(edge, along), br_sub(from, t->corners[k]), t->shape) < 0)
            return false;
    }
    return true;
}

int br_passes_through(const br_overlay *o, br_vec from, br_vec to, int shape, uint32_t index) {
    triangle t = triangle_of(o, shape, index);
    int start = side_of(&t, from);
    if (start == side_of(&t, to))
        return 0;
    return (start > 0 ? dives_within(&t, from, to) : dives_within(&t, to, from)) ? start : 0;
}

// Returns false if all three are strictly on one side.
static inline bool find_sides(const triangle *t, const triangle *plane, int sides[3]) {
    for (int k = 0; k < 3; k++)
        sides[k] = side_of(plane, t->corners[k]);
    return !sides[0] || sides[0] != sides[1] || sides[0] != sides[2];
}

// An edge of the solid that dives behind the blade starts the crossing. For the blade's edges it is the reverse.
static int name_ends(const triangle *t, const int sides[3], const triangle *other, puncture_name ends[2]) {
    int found = 0;
    for (int k = 0; k < 3; k++) {
        int next = k == 2 ? 0 : k + 1, front = sides[k] > 0 ? k : next;
        if (sides[k] == sides[next] || !dives_within(other, t->corners[front], t->corners[k + next - front]))
            continue;
        uint32_t a = t->points[k], b = t->points[next];
        ends[(sides[k] > 0) != (t->shape == BR_SOLID)] = (puncture_name){{a < b ? a : b, a < b ? b : a, other->index}};
        found++;
    }
    return found;
}

static void test_pair(br_arena *arena, batch *out, const triangle *solid, const triangle *face) {
    int solid_sides[3], face_sides[3];
    puncture_name ends[2] = {0};
    if (!find_sides(solid, face, solid_sides) || !find_sides(face, solid, face_sides) ||
        name_ends(solid, solid_sides, face, ends) + name_ends(face, face_sides, solid, ends) != 2)
        return;
    BR_PUSH(arena, out->crossings, (br_crossing){{solid->index, face->index}});
    BR_PUSH(arena, out->names, ends[0]);
    BR_PUSH(arena, out->names, ends[1]);
}

static void search_faces(void *context, uint32_t index, br_worker *worker) {
    const search *all = context;
    const br_overlay *o = all->overlay;
    double slack = PLANE_SLACK * br_max(o->surface->grain, br_grid_grain(o->blade->grid));
    br_indices near = {0};
    br_range range = br_chunk(o->triangle_counts[BR_BLADE], FACES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++) {
        triangle face = triangle_of(o, BR_BLADE, i);
        br_bounds box = br_bounds_pad(br_point_bounds(face.corners, 3), BOX_PADDING);
        box = (br_bounds){br_from_grid(o->blade->grid, box.min), br_from_grid(o->blade->grid, box.max)};
        near.count = 0;
        br_bvh_query_plane(all->bvh, br_box_of(box), br_from_grid(o->blade->grid, face.corners[0]),
                           br_unit(face.normal), slack, &worker->arena, &near);
        for (uint32_t k = 0; k < near.count; k++) {
            triangle solid = triangle_of(o, BR_SOLID, near.at[k]);
            test_pair(&worker->arena, &all->batches[index], &solid, &face);
        }
    }
    br_free(&worker->arena, near.at);
}

// Right to 30 bits, however nearly the three lie in a plane.
static double fine_determinant(br_vec a, br_vec b, br_vec c) {
    br_vec cross = br_cross(a, b);
    double value = br_dot(cross, c);
    return fabs(value) >= 0x1p-20 * br_dot(br_abs(cross), br_abs(c)) ? value : br_exact_determinant(a, b, c);
}

static void measure_puncture(const br_overlay *o, br_puncture *p) {
    triangle t = triangle_of(o, p->from < o->first_point[BR_BLADE] ? BR_BLADE : BR_SOLID, p->triangle);
    const br_vec *c = t.corners, from = o->on_grid[p->from], to = o->on_grid[p->to];
    br_vec u = br_sub(c[1], c[0]), v = br_sub(c[2], c[0]), along = br_sub(to, from);
    double start = fine_determinant(u, v, br_sub(from, c[0])), end = fine_determinant(u, v, br_sub(to, c[0]));
    p->dives = start > end;
    p->along = start / (start - end);
    if (t.shape == BR_BLADE)
        return;
    br_vec w = {fine_determinant(br_sub(c[1], from), br_sub(c[2], from), along),
                fine_determinant(br_sub(c[2], from), br_sub(c[0], from), along),
                fine_determinant(br_sub(c[0], from), br_sub(c[1], from), along)};
    p->weights = br_scale(w, 1 / (w.x + w.y + w.z));
}

static void measure_punctures(void *context, uint32_t index, br_worker *worker) {
    (void)worker;
    const search *all = context;
    br_range range = br_chunk(all->result->punctures.count, PUNCTURES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++)
        measure_puncture(all->overlay, &all->result->punctures.at[i]);
}

static void join_batches(br_arena *arena, br_arena *scratch, const batch *batches, uint32_t count, br_crossings *all) {
    BR_ARRAY(puncture_name) names = {0};
    size_t total = 1;
    for (uint32_t i = 0; i < count; i++)
        total += batches[i].crossings.count;
    BR_RESERVE(arena, all->list, total);
    BR_RESERVE(scratch, names, 2 * total);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < batches[i].crossings.count; k++)
            BR_PUSH(arena, all->list, batches[i].crossings.at[k]);
        for (uint32_t k = 0; k < batches[i].names.count; k++)
            BR_PUSH(scratch, names, batches[i].names.at[k]);
    }
    uint32_t *numbers = BR_NEW(scratch, uint32_t, names.count);
    uint32_t distinct = br_number_triples(scratch, (const uint32_t *)(const void *)names.at, names.count, numbers);
    BR_RESIZE(arena, all->punctures, distinct);
    for (uint32_t i = 0; i < names.count; i++) {
        const uint32_t *words = names.at[i].words;
        all->list.at[i / 2].ends[i % 2] = numbers[i];
        all->punctures.at[numbers[i]] = (br_puncture){words[0], words[1], words[2]};
    }
}

br_crossings br_find_crossings(br_job *job, br_arena *arena, const br_overlay *o, const br_bvh *solid_bvh) {
    br_arena *scratch = br_arena_open(arena);
    br_crossings result = {0};
    uint32_t batch_count = br_chunk_count(o->triangle_counts[BR_BLADE], FACES_PER_TASK);
    search all = {o, solid_bvh, BR_ZEROED(scratch, batch, batch_count), &result};
    br_parallel(job, batch_count, search_faces, &all);
    br_job_collect(job, scratch);
    join_batches(arena, scratch, all.batches, batch_count, &result);
    br_arena_close(scratch);
    br_parallel(job, br_chunk_count(result.punctures.count, PUNCTURES_PER_TASK), measure_punctures, &all);
    for (int shape = 0; shape < 2; shape++)
        result.of_triangle[shape] = br_group_by(arena, &result.list.at->triangles[shape], sizeof(br_crossing),
                                                result.list.count, o->triangle_counts[shape]);
    return result;
}
