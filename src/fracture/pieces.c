#include "fracture/pieces.h"

#include "base/sort.h"
#include "fracture/mass.h"

#include <string.h>

enum { PIECES_PER_TASK = 8, POSITION_WIDTH = 3 };
// The cosine of 25 degrees. Curved walls that meet at less are shaded as one.
static const double CREASE = 0.9;

typedef struct assembly {
    const br_cut *cut;
    double density;
    uint32_t piece_count;
    br_groups faces;        // By piece
    uint32_t *sheer_halves; // For each point, a half-edge that leaves it on a sheer triangle. NULL if there are none.
    brunt_piece *pieces;
    struct workshop *workshops; // One for each worker, so that their memory can be told from the results.
} assembly;

// Vertices are found through their point. Those of one point form a list, and `look` tells them apart cheaply.
typedef struct vertex_link {
    uint32_t point, look, next;
} vertex_link;

typedef struct workshop {
    br_arena *arena;
    const br_surface *surface;
    uint32_t *first_vertex; // By point
    BR_ARRAY(vertex_link) links;
    BR_ARRAY(float) vertices;
    br_indices indices, materials;
    uint32_t triangle_count;
    br_bounds bounds;
    BR_ARRAY(br_ranked) order;
    BR_ARRAY(bool) is_cut;
    br_points facings;  // For each vertex of a curved wall, the sum of its triangles' area vectors.
    uint32_t look_side; // The wall and side that `look` is for.
    br_flat_look look;
} workshop;

// Marks a look that is a wall's side rather than a row.
#define WALL_LOOK 0x80000000u

static uint32_t vertex_width(const br_surface *s) {
    return POSITION_WIDTH + s->layout.width;
}

static inline bool rows_match(const float *a, const float *b, uint32_t width) {
    for (uint32_t i = 0; i < width; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static uint32_t add_vertex(workshop *w, uint32_t point, uint32_t look) {
    const br_surface *s = w->surface;
    uint32_t width = vertex_width(s), first = w->first_vertex[point];
    BR_RESERVE(w->arena, w->vertices, width);
    float *vertex = w->vertices.at + w->vertices.count, *row = vertex + POSITION_WIDTH;
    if (look & WALL_LOOK) {
        br_flat_row(s, &w->look, s->points.at[point], row);
    } else {
        // Two rows may hold the same values, as they do on either side of a cut edge.
        for (uint32_t v = first; v != BRUNT_NONE; v = w->links.at[v].next) {
            if (!(w->links.at[v].look & WALL_LOOK) &&
                rows_match(br_row(s, w->links.at[v].look), br_row(s, look), s->layout.width)) {
                w->links.at[v].look = look;
                return v;
            }
        }
        memcpy(row, br_row(s, look), s->layout.width * sizeof *row);
    }
    br_store(vertex, s->points.at[point]);
    if (first == BRUNT_NONE)
        w->bounds = br_bounds_add(w->bounds, s->points.at[point]);
    w->vertices.count += width;
    w->first_vertex[point] = w->links.count;
    BR_PUSH(w->arena, w->links, (vertex_link){point, look, first});
    return w->links.count - 1;
}

static inline uint32_t find_vertex(workshop *w, uint32_t point, uint32_t look) {
    for (uint32_t v = w->first_vertex[point]; v != BRUNT_NONE; v = w->links.at[v].next)
        if (w->links.at[v].look == look)
            return v;
    return add_vertex(w, point, look);
}

static inline bool meet_in_floats(const br_vec *a, const br_vec *b) {
    return (float)a->x == (float)b->x && (float)a->y == (float)b->y && (float)a->z == (float)b->z;
}

// Such a triangle's edges cancel when the piece is welded, so the piece is as closed without it.
static bool collapses_in_floats(const br_surface *s, const uint32_t points[3]) {
    const br_vec *a = &s->points.at[points[0]], *b = &s->points.at[points[1]], *c = &s->points.at[points[2]];
    return meet_in_floats(a, b) || meet_in_floats(b, c) || meet_in_floats(c, a);
}

// A cap whose points on the surface are all sheer looks as that surface does. Returns its material.
static uint32_t sheer_looks(const assembly *a, const uint32_t points[3], uint32_t looks[3]) {
    const br_surface *s = a->cut->surface;
    uint32_t any = BRUNT_NONE;
    for (int k = 0; k < 3; k++) {
        if (a->sheer_halves[points[k]] != BRUNT_NONE)
            any = a->sheer_halves[points[k]];
        else if (points[k] < a->cut->first_corner)
            return s->interior;
    }
    if (any == BRUNT_NONE)
        return s->interior;
    for (int k = 0; k < 3; k++) {
        uint32_t half = a->sheer_halves[points[k]] != BRUNT_NONE ? a->sheer_halves[points[k]] : any;
        looks[k] = s->triangles.at[half / 3].rows[half % 3];
    }
    return s->triangles.at[any / 3].material;
}

static void add_face(const assembly *a, workshop *w, uint32_t face) {
    const br_surface *s = w->surface;
    uint32_t points[3], looks[3], material = s->interior;
    br_face_points(a->cut, face, points);
    if (collapses_in_floats(s, points))
        return;
    if (face < s->triangles.count) {
        memcpy(looks, s->triangles.at[face].rows, sizeof looks);
        material = s->triangles.at[face].material;
    } else {
        uint32_t reversed = (face - s->triangles.count) % 2, wall = a->cut->caps[(face - s->triangles.count) / 2].wall;
        if (w->look_side != 2 * wall + reversed)
            w->look = br_flat_look_of(s, br_scale(a->cut->walls.at[wall].normal, reversed ? -1 : 1));
        w->look_side = 2 * wall + reversed;
        looks[0] = looks[1] = looks[2] = WALL_LOOK | w->look_side;
        if (a->sheer_halves)
            material = sheer_looks(a, points, looks);
    }
    uint32_t count = w->triangle_count++, *indices = w->indices.at + 3 * (size_t)count;
    indices[0] = find_vertex(w, points[0], looks[0]);
    indices[1] = find_vertex(w, points[1], looks[1]);
    indices[2] = find_vertex(w, points[2], looks[2]);
    w->materials.at[count] = material;
    w->is_cut.at[count] = face >= s->triangles.count || s->triangles.at[face].flags & BR_CUT_FACE;
}

static void sum_facings(workshop *w) {
    uint32_t width = vertex_width(w->surface);
    BR_RESIZE(w->arena, w->facings, w->links.count);
    for (uint32_t v = 0; v < w->links.count; v++)
        w->facings.at[v] = br_splat(0);
    for (const uint32_t *t = w->indices.at; t < w->indices.at + 3 * (size_t)w->triangle_count; t += 3) {
        if (!(w->links.at[t[0]].look & WALL_LOOK))
            continue;
        const float *at = w->vertices.at;
        br_vec vector =
            br_area_vector(br_load(at + t[0] * width), br_load(at + t[1] * width), br_load(at + t[2] * width));
        for (int k = 0; k < 3; k++)
            w->facings.at[t[k]] = br_add(w->facings.at[t[k]], vector);
    }
}

// Replaces the flat normals of cut faces, and bends their tangents to match.
static void smooth_walls(workshop *w, double grain) {
    const br_layout *layout = &w->surface->layout;
    sum_facings(w);
    for (uint32_t v = 0; v < w->links.count; v++) {
        br_vec own = w->facings.at[v], sum = br_splat(0);
        double size = br_length(own);
        if (size <= grain * grain)
            continue;
        for (uint32_t u = w->first_vertex[w->links.at[v].point]; u != BRUNT_NONE; u = w->links.at[u].next)
            if (u == v || br_dot(own, w->facings.at[u]) > CREASE * size * br_length(w->facings.at[u]))
                sum = br_add(sum, w->facings.at[u]);
        float *row = w->vertices.at + (size_t)v * vertex_width(w->surface) + POSITION_WIDTH;
        br_vec normal = br_unit(sum);
        br_store(row, normal);
        if (layout->tangent)
            br_store(row + layout->tangent, br_across(br_load(row + layout->tangent), normal));
    }
}

static void write_sorted_triangles(workshop *w, uint32_t *indices, uint32_t *materials, bool *is_cut) {
    uint32_t count = w->triangle_count;
    bool sorted = true;
    for (uint32_t i = 1; i < count; i++)
        sorted &= w->materials.at[i - 1] <= w->materials.at[i];
    if (sorted && count) {
        memcpy(indices, w->indices.at, 3 * (size_t)count * sizeof *indices);
        memcpy(materials, w->materials.at, count * sizeof *materials);
        memcpy(is_cut, w->is_cut.at, count * sizeof *is_cut);
        return;
    }
    BR_RESIZE(w->arena, w->order, count);
    for (uint32_t i = 0; i < count; i++)
        w->order.at[i] = (br_ranked){w->materials.at[i], i};
    br_sort_ranked(w->arena, w->order.at, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = w->order.at[i].item;
        materials[i] = w->materials.at[from];
        is_cut[i] = w->is_cut.at[from];
        memcpy(indices + 3 * (size_t)i, w->indices.at + 3 * (size_t)from, 3 * sizeof *indices);
    }
}

static brunt_mesh write_mesh(workshop *w, br_arena *arena, bool *is_cut) {
    uint32_t count = w->triangle_count, *indices = BR_NEW(arena, uint32_t, 4 * (size_t)count);
    write_sorted_triangles(w, indices, indices + 3 * (size_t)count, is_cut);
    return br_interleaved_mesh(&w->surface->layout, br_clone(arena, w->vertices.at, w->vertices.count, sizeof(float)),
                               w->links.count, indices, count);
}

static void build_piece(const assembly *a, workshop *w, br_arena *arena, uint32_t index) {
    uint32_t faces = br_group_size(a->faces, index);
    w->links.count = w->vertices.count = w->triangle_count = 0;
    w->bounds = br_bounds_empty();
    BR_RESIZE(w->arena, w->indices, 3 * faces);
    BR_RESIZE(w->arena, w->materials, faces);
    BR_RESIZE(w->arena, w->is_cut, faces);
    for (uint32_t i = 0; i < faces; i++)
        add_face(a, w, br_group_items(a->faces, index)[i]);
    if (a->cut->curved)
        smooth_walls(w, a->cut->grain);
    for (uint32_t v = 0; v < w->links.count; v++)
        w->first_vertex[w->links.at[v].point] = BRUNT_NONE;
    brunt_piece *piece = &a->pieces[index];
    bool *is_cut = BR_NEW(arena, bool, w->triangle_count);
    *piece = (brunt_piece){
        .mesh = write_mesh(w, arena, is_cut), .is_cut = is_cut, .bounds = br_box_of(w->bounds), .cluster = BRUNT_NONE};
    br_weigh_piece(piece, a->density);
}

static void build_some_pieces(void *context, uint32_t index, br_worker *worker) {
    const assembly *a = context;
    workshop *w = &a->workshops[worker->index];
    if (!w->arena) {
        br_arena *arena = br_arena_open(&worker->arena);
        *w = (workshop){.arena = arena, .surface = a->cut->surface, .look_side = BRUNT_NONE};
        w->first_vertex = BR_NONES(arena, w->surface->points.count);
    }
    br_range range = br_chunk(a->piece_count, PIECES_PER_TASK, index);
    for (uint32_t i = range.begin; i < range.end; i++)
        build_piece(a, w, &worker->arena, i);
}

// A cap between two fragments of one piece is inside it, and goes.
static br_groups group_faces(br_arena *arena, const br_cut *cut, const br_fragments *fragments,
                             const br_grouping *grouping) {
    uint32_t count = br_face_count(cut), *pieces = BR_NEW(arena, uint32_t, count);
    for (uint32_t face = 0; face < count; face++)
        pieces[face] =
            fragments->of_face[face] == BRUNT_NONE ? BRUNT_NONE : grouping->piece_of_fragment[fragments->of_face[face]];
    for (uint32_t face = br_cap_face(cut, 0, 0); face < count; face += 2)
        if (pieces[face] == pieces[face + 1])
            pieces[face] = pieces[face + 1] = BRUNT_NONE;
    br_groups groups = br_group(arena, pieces, count, grouping->piece_count);
    br_free(arena, pieces);
    return groups;
}

static uint32_t *find_sheer_halves(br_arena *arena, const br_surface *s) {
    uint32_t *halves = NULL;
    for (uint32_t t = 0; t < s->triangles.count; t++) {
        for (uint32_t k = 0; k < 3 && s->triangles.at[t].flags & BR_SHEER; k++) {
            if (!halves)
                halves = BR_NONES(arena, s->points.count);
            halves[s->triangles.at[t].points[k]] = 3 * t + k;
        }
    }
    return halves;
}

brunt_piece *br_build_pieces(br_job *job, br_arena *keep, const br_cut *cut, const br_fragments *fragments,
                             const br_grouping *grouping, double density) {
    br_arena *scratch = br_arena_open(&job->arena);
    assembly a = {cut,
                  density,
                  grouping->piece_count,
                  group_faces(scratch, cut, fragments, grouping),
                  find_sheer_halves(scratch, cut->surface),
                  BR_NEW(keep, brunt_piece, grouping->piece_count),
                  BR_ZEROED(scratch, workshop, job->worker_count)};
    br_parallel(job, br_chunk_count(grouping->piece_count, PIECES_PER_TASK), build_some_pieces, &a);
    for (uint32_t i = 0; i < job->worker_count; i++)
        if (a.workshops[i].arena)
            br_arena_close(a.workshops[i].arena);
    br_job_collect(job, keep);
    br_arena_close(scratch);
    return a.pieces;
}
