#include "fracture/fragments.h"

#include "base/sets.h"
#include "base/sort.h"
#include "geometry/rays.h"

enum { CELLS_PER_TASK = 16 };
// In grains: how far rounding can put a cavity outside the box of the island around it.
static const double BOX_SLACK = 16;

typedef BR_ARRAY(br_fragment) fragment_list;

typedef struct finder {
    const br_cut *cut;
    br_groups triangles; // By cell
    br_groups sides;     // By cell: 2 * wall + the cell's place in it.
    uint32_t *of_face;   // Counted within the face's batch, at first.
    fragment_list *batches;
} finder;

typedef struct point_visit {
    uint32_t cell, face; // The cell that last used the point, and the place in its list of the last face that did.
} point_visit;

// One worker's memory.
typedef struct bench {
    br_arena *arena;
    const br_cut *cut;
    point_visit *visits;
    br_indices faces, islands, owners;
} bench;

static void list_faces(const finder *f, bench *b, uint32_t cell) {
    b->faces.count = 0;
    for (uint32_t i = 0; i < br_group_size(f->triangles, cell); i++)
        BR_PUSH(b->arena, b->faces, br_group_items(f->triangles, cell)[i]);
    for (uint32_t i = 0; i < br_group_size(f->sides, cell); i++) {
        uint32_t side = br_group_items(f->sides, cell)[i];
        for (uint32_t cap = f->cut->first_cap[side / 2]; cap < f->cut->first_cap[side / 2 + 1]; cap++)
            BR_PUSH(b->arena, b->faces, br_cap_face(f->cut, cap, side % 2));
    }
}

// Faces that share a point are one island. Most of the time they are already known to be, which the first test catches.
static uint32_t number_islands(bench *b, uint32_t cell) {
    BR_RESIZE(b->arena, b->islands, b->faces.count);
    uint32_t *sets = b->islands.at;
    for (uint32_t i = 0; i < b->faces.count; i++) {
        uint32_t points[3], earlier[3], lowest = i;
        br_face_points(b->cut, b->faces.at[i], points);
        sets[i] = i;
        for (int k = 0; k < 3; k++) {
            point_visit visit = b->visits[points[k]];
            earlier[k] = sets[visit.cell == cell ? visit.face : i];
            lowest = earlier[k] < lowest ? earlier[k] : lowest;
        }
        sets[i] = lowest;
        for (int k = 0; k < 3; k++) {
            if (sets[earlier[k]] != lowest)
                br_sets_join(sets, lowest, earlier[k]);
            b->visits[points[k]] = (point_visit){cell, i};
        }
    }
    return br_sets_number(sets, b->faces.count);
}

static inline void face_corners(const bench *b, uint32_t place, br_vec corners[3]) {
    uint32_t points[3];
    br_face_points(b->cut, b->faces.at[place], points);
    for (int k = 0; k < 3; k++)
        corners[k] = b->cut->surface->points.at[points[k]];
}

static void measure_islands(const bench *b, br_fragment *islands) {
    br_vec origin = br_splat(0);
    for (uint32_t i = 0; i < b->faces.count; i++) {
        br_fragment *island = &islands[b->islands.at[i]];
        br_vec c[3];
        face_corners(b, i, c);
        origin = i ? origin : c[0];
        br_vec vector = br_area_vector(c[0], c[1], c[2]);
        island->area += br_length(vector) / 2;
        island->volume += br_dot(br_sub(c[0], origin), vector) / 6;
        island->bounds =
            br_bounds_join(island->bounds, br_bounds_add(br_bounds_add((br_bounds){c[0], c[0]}, c[1]), c[2]));
    }
}

static br_vec middle_of_largest_face(const bench *b, uint32_t island) {
    br_vec c[3], middle = br_splat(0);
    double largest = 0;
    for (uint32_t i = 0; i < b->faces.count; i++) {
        if (b->islands.at[i] != island)
            continue;
        face_corners(b, i, c);
        double size = br_length(br_area_vector(c[0], c[1], c[2]));
        if (size > largest) {
            largest = size;
            middle = br_scale(br_add(br_add(c[0], c[1]), c[2]), 1.0 / 3);
        }
    }
    return middle;
}

static bool holds_point(const bench *b, uint32_t island, br_vec point) {
    const br_vec direction = BR_OFF_EVERY_AXIS;
    int winding = 0;
    for (uint32_t i = 0; i < b->faces.count; i++) {
        br_vec c[3];
        br_hit hit;
        face_corners(b, i, c);
        if (b->islands.at[i] == island && br_ray_meets(point, direction, c[0], c[1], c[2], &hit))
            winding += hit.crossing;
    }
    return winding > 0;
}

static bool could_hold(const bench *b, const br_fragment *island, const br_fragment *cavity) {
    br_bounds room = br_bounds_pad(island->bounds, BOX_SLACK * b->cut->grain);
    br_vec low = br_sub(room.min, cavity->bounds.min), high = br_sub(cavity->bounds.max, room.max);
    return island->volume > -cavity->volume && br_largest(low) <= 0 && br_largest(high) <= 0;
}

// The smallest island that holds the cavity. Boxes nearly always leave only one, and rays decide when they do not.
static uint32_t island_around(const bench *b, const br_fragment *islands, uint32_t count, uint32_t cavity) {
    uint32_t around = cavity, candidates = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (could_hold(b, &islands[i], &islands[cavity])) {
            candidates++;
            around = islands[i].volume > islands[around].volume ? i : around;
        }
    }
    if (candidates < 2)
        return around;
    br_vec point = middle_of_largest_face(b, cavity);
    for (uint32_t i = 0; i < count; i++)
        if (islands[i].volume < islands[around].volume && could_hold(b, &islands[i], &islands[cavity]) &&
            holds_point(b, i, point))
            around = i;
    return around;
}

// Fills `owners` with the island that each belongs to, and leaves each cavity's own entry empty.
static void fold_cavities(bench *b, br_fragment *islands, uint32_t count) {
    BR_RESIZE(b->arena, b->owners, count);
    for (uint32_t i = 0; i < count; i++) {
        bool hollow = islands[i].volume < -b->cut->grain * islands[i].area;
        b->owners.at[i] = hollow ? island_around(b, islands, count, i) : i;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (b->owners.at[i] == i)
            continue;
        islands[b->owners.at[i]].volume += islands[i].volume;
        islands[b->owners.at[i]].area += islands[i].area;
        islands[i].volume = islands[i].area = 0;
    }
}

static void split_cells(void *context, uint32_t index, br_worker *worker) {
    const finder *f = context;
    if (!worker->state) {
        bench fresh = {&worker->arena, f->cut,
                       br_alloc_filled(&worker->arena, f->cut->surface->points.count, sizeof(point_visit), 0xff)};
        worker->state = br_clone(&worker->arena, &fresh, 1, sizeof fresh);
    }
    bench *b = worker->state;
    fragment_list *out = &f->batches[index];
    br_range range = br_chunk(f->cut->cell_count, CELLS_PER_TASK, index);
    for (uint32_t cell = range.begin; cell < range.end; cell++) {
        list_faces(f, b, cell);
        if (!b->faces.count)
            continue;
        uint32_t first = out->count, count = number_islands(b, cell);
        for (uint32_t i = 0; i < count; i++)
            BR_PUSH(b->arena, *out, (br_fragment){.bounds = br_bounds_empty(), .cell = cell});
        measure_islands(b, out->at + first);
        fold_cavities(b, out->at + first, count);
        for (uint32_t i = 0; i < b->faces.count; i++)
            f->of_face[b->faces.at[i]] = first + b->owners.at[b->islands.at[i]];
    }
}

static void gather_batches(br_arena *arena, const finder *f, uint32_t batch_count, br_fragments *all) {
    const br_cut *cut = f->cut;
    uint32_t *starts = BR_NEW(arena, uint32_t, batch_count);
    for (uint32_t i = 0; i < batch_count; i++) {
        starts[i] = all->list.count;
        for (uint32_t k = 0; k < f->batches[i].count; k++)
            BR_PUSH(arena, all->list, f->batches[i].at[k]);
    }
    for (uint32_t t = 0; t < cut->cells.count; t++)
        if (cut->cells.at[t] != BRUNT_NONE)
            all->of_face[t] += starts[cut->cells.at[t] / CELLS_PER_TASK];
    for (uint32_t side = 0; side < 2 * cut->first_cap[cut->walls.count]; side++) {
        uint32_t cell = cut->walls.at[cut->caps[side / 2].wall].cells[side % 2];
        if (cell != BRUNT_NONE)
            all->of_face[cut->cells.count + side] += starts[cell / CELLS_PER_TASK];
    }
    br_free(arena, starts);
}

static void add_contacts(br_arena *arena, const br_cut *cut, uint32_t wall, br_fragments *all) {
    uint32_t first = all->contacts.count;
    br_vec normal = br_unit(cut->walls.at[wall].normal);
    for (uint32_t cap = cut->first_cap[wall]; cap < cut->first_cap[wall + 1]; cap++) {
        const uint32_t *pair = &all->of_face[br_cap_face(cut, cap, 0)], *p = cut->caps[cap].points;
        if (pair[0] == BRUNT_NONE || pair[1] == BRUNT_NONE)
            continue;
        uint32_t at = all->contacts.count;
        while (at > first &&
               (all->contacts.at[at - 1].owners[0] != pair[0] || all->contacts.at[at - 1].owners[1] != pair[1]))
            at--;
        if (at == first) {
            BR_PUSH(arena, all->contacts, (br_contact){.owners = {pair[0], pair[1]}});
            at = all->contacts.count;
        }
        br_contact *contact = &all->contacts.at[at - 1];
        br_vec a = cut->surface->points.at[p[0]], b = cut->surface->points.at[p[1]], c = cut->surface->points.at[p[2]];
        br_vec vector = br_scale(br_area_vector(a, b, c), 0.5);
        double area = cut->curved ? br_length(vector) : br_dot(vector, normal);
        contact->area += area;
        contact->normal = cut->curved ? br_add(contact->normal, vector) : br_scale(normal, contact->area);
        contact->center = br_add_scaled(contact->center, br_add(br_add(a, b), c), area / 3);
    }
}

// The two sides of a gap share no cap, so they are matched by where they lie.
static br_contacts find_contacts_across_gaps(br_job *job, const br_cut *cut, const br_fragments *all) {
    br_owned_triangles faces = {0};
    BR_RESERVE(&job->arena, faces, cut->first_cap[cut->walls.count]);
    for (uint32_t face = br_cap_face(cut, 0, 0); face < br_face_count(cut); face++) {
        uint32_t p[3];
        br_face_points(cut, face, p);
        const br_vec *at = cut->surface->points.at;
        if (all->of_face[face] != BRUNT_NONE)
            BR_PUSH(&job->arena, faces,
                    (br_owned_triangle){{br_narrow(at[p[0]]), br_narrow(at[p[1]]), br_narrow(at[p[2]])},
                                        all->of_face[face]});
    }
    br_contacts contacts = br_find_contacts(job, faces, cut->gap, cut->grain);
    br_free(&job->arena, faces.at);
    return contacts;
}

static br_groups group_sides(br_arena *arena, const br_cut *cut) {
    uint32_t count = 2 * cut->walls.count, *cells = BR_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = cut->first_cap[i / 2] < cut->first_cap[i / 2 + 1] ? cut->walls.at[i / 2].cells[i % 2] : BRUNT_NONE;
    return br_group(arena, cells, count, cut->cell_count);
}

br_fragments br_find_fragments(br_job *job, const br_cut *cut) {
    br_arena *arena = &job->arena, *scratch = br_arena_open(arena);
    uint32_t batch_count = br_chunk_count(cut->cell_count, CELLS_PER_TASK);
    br_fragments all = {.of_face = BR_NONES(arena, br_face_count(cut))};
    finder f = {cut, br_group(scratch, cut->cells.at, cut->cells.count, cut->cell_count), group_sides(scratch, cut),
                all.of_face, BR_ZEROED(scratch, fragment_list, batch_count)};
    br_parallel(job, batch_count, split_cells, &f);
    br_job_collect(job, scratch);
    gather_batches(arena, &f, batch_count, &all);
    br_arena_close(scratch);
    if (cut->gap > 0) {
        all.contacts = find_contacts_across_gaps(job, cut, &all);
        return all;
    }
    BR_RESERVE(arena, all.contacts, cut->walls.count);
    for (uint32_t wall = 0; wall < cut->walls.count; wall++)
        add_contacts(arena, cut, wall, &all);
    return all;
}
