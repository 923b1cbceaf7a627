// Every channel is a true distance in space, so a mask follows any shape and is continuous across charts and pieces.
#include "fracture/texels.h"

#include "fracture/shapes.h"
#include "geometry/charts.h"
#include "geometry/rays.h"

#include <string.h>

// Cosines: of the tilt up to which a face carries layers, and of the bend from which an edge is a ridge or a valley.
static const double CARRIES_LAYERS = 0.7071, SHARP = 0.8;
// In edge ranges: how far a sharp edge's curvature spreads, and the radius of a curve that reads as fully bent.
static const double CREASE_REACH = 0.5, FULL_BEND = 0.25;
// As a share of a channel's range: about one of its levels.
static const double CLOSE_ENOUGH = 0.004;
// In piece widths.
static const double EDGE_RANGE = 0.22;

// Triangles or, with two corners the same, segments.
typedef struct targets {
    br_surface surface;
    br_bvh bvh;
} targets;

typedef struct oven {
    const br_fractured *model;
    targets outside, layered;
    br_texel_claims claims;
    uint8_t *masks;
} oven;

typedef struct piece_bake {
    const oven *oven;
    targets breaks, creases;
    BR_ARRAY(double) bends; // For each crease: 1 for a square ridge or sharper, -1 for such a valley.
    double *curvatures;     // For each triangle, 1/m.
    uint32_t last[4];       // By channel: the nearest target of the last texel.
} piece_bake;

static void add_target(targets *to, br_vec a, br_vec b, br_vec c) {
    br_surface *s = &to->surface;
    br_triangle t = {0};
    t.points[0] = br_add_point(s, a);
    t.points[1] = br_add_point(s, b);
    t.points[2] = br_add_point(s, c);
    BR_PUSH(s->arena, s->triangles, t);
}

static bool carries_layers(const brunt_atlas_def *def, br_vec normal, uint32_t material) {
    br_vec up = br_unit(br_widen(def->layer_up));
    bool listed = !def->layer_material_count;
    for (uint32_t i = 0; i < def->layer_material_count; i++)
        listed |= def->layer_materials[i] == material;
    return listed && (br_dot(up, up) == 0 || br_dot(normal, up) >= CARRIES_LAYERS);
}

static void gather_outside(br_arena *arena, oven *o, const brunt_atlas_def *def) {
    o->outside.surface = o->layered.surface = (br_surface){arena, .grain = br_model_grain(&o->model->shown)};
    for (const brunt_piece *piece = o->model->pieces; piece < o->model->pieces + o->model->shown.piece_count; piece++) {
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
            br_vec c[3];
            br_mesh_corners(&piece->mesh, t, c);
            if (!piece->is_cut[t])
                add_target(&o->outside, c[0], c[1], c[2]);
            if (!piece->is_cut[t] && !br_is_sliver(c, o->outside.surface.grain) &&
                carries_layers(def, br_unit(br_area_vector(c[0], c[1], c[2])), piece->mesh.materials[t]))
                add_target(&o->layered, c[0], c[1], c[2]);
        }
    }
    o->outside.bvh = br_triangle_bvh(arena, &o->outside.surface);
    o->layered.bvh = br_triangle_bvh(arena, &o->layered.surface);
}

static br_vec normal_at(const brunt_mesh *mesh, uint32_t half) {
    return br_load(brunt_stream_at(mesh->normals, 3, mesh->indices[half]));
}

// Shading normals are used throughout, as slivers have no others, and rough faces have too many.
static void survey_piece(br_arena *arena, piece_bake *b, const brunt_piece *piece) {
    const brunt_mesh *mesh = &piece->mesh;
    const uint32_t *twins = br_find_twins(arena, mesh);
    b->breaks.surface = b->creases.surface = (br_surface){arena, .grain = b->oven->outside.surface.grain};
    b->curvatures = BR_NEW(arena, double, mesh->triangle_count);
    double turning = 0, squares = 0;
    for (uint32_t half = 0; half < 3 * mesh->triangle_count; half++) {
        br_vec from = br_mesh_point(mesh, mesh->indices[half]), to = br_mesh_point(mesh, mesh->indices[br_next(half)]),
               own = normal_at(mesh, half);
        turning = (half % 3 ? turning : 0) + br_dot(br_sub(normal_at(mesh, br_next(half)), own), br_sub(to, from));
        squares = (half % 3 ? squares : 0) + br_distance_squared(from, to);
        b->curvatures[half / 3] = squares > 0 ? turning / squares : 0;
        if (twins[half] >= half)
            continue;
        if (piece->is_cut[half / 3] != piece->is_cut[twins[half] / 3])
            add_target(&b->breaks, from, to, to);
        br_vec other = normal_at(mesh, br_next(twins[half]));
        if (br_dot(own, other) < SHARP) {
            add_target(&b->creases, from, to, to);
            BR_PUSH(arena, b->bends,
                    br_min(1 - br_dot(own, other), 1) * (br_dot(br_cross(own, other), br_sub(to, from)) > 0 ? 1 : -1));
        }
    }
    b->breaks.bvh = br_triangle_bvh(arena, &b->breaks.surface);
    b->creases.bvh = br_triangle_bvh(arena, &b->creases.surface);
}

// The last texel's nearest is mostly this one's too, and leaves the search very little room.
static br_hit nearest_of(const targets *t, uint32_t *last, br_vec point, double reach) {
    br_hit best = {BRUNT_NONE, reach};
    if (*last != BRUNT_NONE) {
        const br_vec *c = t->surface.points.at + 3 * (size_t)*last;
        double distance = br_length(br_sub(br_nearest_on_triangle(point, c[0], c[1], c[2]), point));
        best = distance < reach ? (br_hit){*last, distance} : best;
    }
    br_hit nearer = br_nearest_triangle(&t->surface, &t->bvh, point, best.distance - CLOSE_ENOUGH * reach);
    best = nearer.triangle != BRUNT_NONE && best.distance > CLOSE_ENOUGH * reach ? nearer : best;
    *last = best.triangle;
    return best;
}

// What stands on a road is near it, but not under it.
static double layer_depth(const targets *layered, uint32_t *last, br_vec point, double reach) {
    br_hit hit = nearest_of(layered, last, point, reach);
    if (hit.triangle == BRUNT_NONE)
        return reach;
    const br_surface *s = &layered->surface;
    const br_triangle *t = &s->triangles.at[hit.triangle];
    double height = br_dot(br_sub(point, br_corner(s, t, 0)), br_unit(br_triangle_vector(s, t)));
    return height > CLOSE_ENOUGH * reach - hit.distance / 4 ? reach : hit.distance;
}

static uint8_t to_byte(double share) {
    return (uint8_t)(255 * br_clamp(share, 0, 1) + 0.5);
}

static void bake_texel(void *user, const brunt_texel *texel) {
    piece_bake *b = user;
    const oven *o = b->oven;
    const brunt_atlas *atlas = &o->model->shown.atlas;
    uint8_t *out = o->masks + 4 * ((size_t)texel->y * atlas->width + texel->x);
    br_vec at = br_widen(texel->position);
    double depth = o->model->pieces[texel->piece].is_cut[texel->triangle]
                       ? nearest_of(&o->outside, &b->last[BRUNT_MASK_DEPTH], at, atlas->depth_range).distance
                       : 0;
    out[BRUNT_MASK_DEPTH] = to_byte(depth / atlas->depth_range);
    out[BRUNT_MASK_LAYER_DEPTH] =
        depth < atlas->depth_range
            ? to_byte(layer_depth(&o->layered, &b->last[BRUNT_MASK_LAYER_DEPTH], at, atlas->depth_range) /
                      atlas->depth_range)
            : UINT8_MAX;
    out[BRUNT_MASK_EDGE] =
        depth < atlas->edge_range
            ? to_byte(nearest_of(&b->breaks, &b->last[BRUNT_MASK_EDGE], at, atlas->edge_range).distance /
                      atlas->edge_range)
            : UINT8_MAX;
    double reach = CREASE_REACH * atlas->edge_range,
           bend = b->curvatures[texel->triangle] * FULL_BEND * atlas->edge_range;
    br_hit crease = nearest_of(&b->creases, &b->last[BRUNT_MASK_CURVATURE], at, reach);
    if (crease.triangle < b->bends.count)
        bend += b->bends.at[crease.triangle] * (1 - crease.distance / reach);
    out[BRUNT_MASK_CURVATURE] = to_byte((1 + bend) / 2);
}

static void bake_piece(void *context, uint32_t index, br_worker *worker) {
    const oven *o = context;
    br_arena *scratch = br_arena_open(&worker->arena);
    piece_bake b = {o, .last = {BRUNT_NONE, BRUNT_NONE, BRUNT_NONE, BRUNT_NONE}};
    survey_piece(scratch, &b, &o->model->pieces[index]);
    br_visit_piece_texels(scratch, o->model, index, o->claims, bake_texel, &b);
    br_arena_close(scratch);
}

void br_bake_masks(br_job *job, br_arena *keep, br_fractured *model, const brunt_atlas_def *def) {
    static const uint8_t BLANK[4] = {0, UINT8_MAX, UINT8_MAX, 128};
    brunt_atlas *atlas = &model->shown.atlas;
    const brunt_mesh_report *report = &model->shown.report;
    atlas->depth_range = def->depth_range == BRUNT_AUTO ? 2 * report->volume / report->area : def->depth_range;
    atlas->edge_range = def->edge_range == BRUNT_AUTO ? (float)(EDGE_RANGE * br_piece_width(model)) : def->edge_range;
    size_t count = (size_t)atlas->width * atlas->height;
    oven o = {model, .claims = br_make_texel_claims(&job->arena, atlas), .masks = br_alloc(keep, count, sizeof BLANK)};
    for (size_t i = 0; i < count; i++)
        memcpy(o.masks + 4 * i, BLANK, sizeof BLANK);
    gather_outside(&job->arena, &o, def);
    br_parallel(job, model->shown.piece_count, bake_piece, &o);
    atlas->masks = o.masks;
}
