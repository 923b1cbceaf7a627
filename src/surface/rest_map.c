// Bakes the reference pose into a texture, through the model's own UVs if no two places share a texel.
#include "surface/rest_map.h"

#include "geometry/charts.h"
#include "physics/checks.h"

enum { PADDING = 2, SMALLEST = 16 };

#define MOST_SHARED 0.005 // Of the texels that are used.
#define LEAST_USED 0.1    // Of them all. A palette's UVs cover next to none.
#define GRAIN 1e-6        // Of its size.

typedef struct baking {
    br_arena arena, *scratch;
    const br_figure *f;
    uint32_t size;
    float *uvs, *positions, *gaps; // A gap is in texels, from the texel's middle to its triangle.
    uint32_t used, shared;
    br_rest_map *made;
} baking;

static void bake_texel(baking *b, uint32_t triangle, const br_vec flat[3], uint32_t x, uint32_t y) {
    br_vec at = {x + 0.5, y + 0.5, 0}, rest = {0};
    double area = br_area_vector(flat[0], flat[1], flat[2]).z, shares[3], gap = -INFINITY, sum = 0;
    for (int k = 0; k < 3; k++) {
        br_vec from = flat[(k + 1) % 3], to = flat[(k + 2) % 3];
        shares[k] = br_area_vector(at, from, to).z / area;
        gap = br_max(gap, -shares[k] * fabs(area) / br_length(br_sub(to, from)));
        sum += shares[k] = br_max(shares[k], 0);
    }
    size_t texel = (size_t)y * b->size + x;
    b->shared += gap < 0 && b->gaps[texel] < 0;
    b->used += gap < 0 && b->gaps[texel] >= 0;
    if (gap >= b->gaps[texel])
        return;
    for (int k = 0; k < 3; k++)
        rest = br_add_scaled(rest, br_rest_corner(b->f, triangle, k), shares[k] / sum);
    b->gaps[texel] = (float)gap;
    br_store(b->positions + 4 * texel, rest);
    b->positions[4 * texel + 3] =
        (float)br_corner_bone(b->f, triangle, br_dominant_axis((br_vec){shares[0], shares[1], shares[2]}));
}

// Texels just outside a triangle take its nearest point, so that filtering shows no seam.
static void bake(baking *b) {
    size_t count = (size_t)b->size * b->size;
    b->used = b->shared = 0;
    for (size_t i = 0; i < count; i++) {
        br_store(b->positions + 4 * i, br_splat(0));
        b->positions[4 * i + 3] = -1;
        b->gaps[i] = PADDING;
    }
    for (uint32_t t = 0; t < b->f->mesh->triangle_count && b->shared < count; t++) {
        br_vec flat[3];
        br_bounds box = br_bounds_empty();
        for (size_t k = 0; k < 3; k++)
            box = br_bounds_add(
                box, flat[k] =
                         br_scale((br_vec){b->uvs[6 * (size_t)t + 2 * k], b->uvs[6 * (size_t)t + 2 * k + 1]}, b->size));
        box = br_bounds_pad(box, PADDING);
        for (uint32_t y = (uint32_t)br_clamp(box.min.y, 0, b->size);
             br_area_vector(flat[0], flat[1], flat[2]).z != 0 && y < b->size && y < box.max.y; y++)
            for (uint32_t x = (uint32_t)br_clamp(box.min.x, 0, b->size); x < b->size && x < box.max.x; x++)
                bake_texel(b, t, flat, x, y);
    }
}

static bool try_own_uvs(baking *b) {
    const brunt_mesh *mesh = b->f->mesh;
    for (size_t i = 0; mesh->uvs[0].data && i < 6 * (size_t)mesh->triangle_count; i++) {
        b->uvs[i] = brunt_stream_at(mesh->uvs[0], 2, mesh->indices[i / 2])[i % 2];
        if (!(b->uvs[i] >= 0 && b->uvs[i] <= 1))
            return false;
    }
    if (mesh->uvs[0].data)
        bake(b);
    return b->used > LEAST_USED * b->size * b->size && b->shared <= MOST_SHARED * b->used;
}

static void make_atlas(baking *b) {
    const brunt_mesh *mesh = b->f->mesh;
    uint32_t *chart_of = BR_NEW(b->scratch, uint32_t, mesh->triangle_count);
    br_charts charts = br_make_charts(b->scratch, mesh, BR_ZEROED(b->scratch, uint32_t, mesh->triangle_count),
                                      GRAIN * b->f->shown.size, chart_of);
    double texel = br_pack_charts(b->scratch, charts, b->size, PADDING);
    if (texel == 0)
        br_fail(&b->arena, BRUNT_ERROR_LIMIT, "A map of %u texels a side has no room for %u charts. Make it larger.",
                b->size, charts.count);
    for (size_t i = 0; i < 6 * (size_t)mesh->triangle_count; i++) {
        const br_chart *c = chart_of[i / 6] == BRUNT_NONE ? NULL : &charts.at[chart_of[i / 6]];
        br_vec rest = br_rest_point(b->f, mesh->indices[i / 2]);
        b->uvs[i] =
            c ? (float)((c->place[i % 2] + PADDING + (br_dot(rest, i % 2 ? c->v : c->u) - c->low[i % 2]) / texel) /
                        b->size)
              : 0;
    }
    bake(b);
}

static void bound_tiles(baking *b, br_rest_map *map) {
    uint32_t across = map->tiles_across = (b->size + BR_MAP_TILE - 1) / BR_MAP_TILE;
    map->tiles = BR_NEW(&b->arena, brunt_box, (size_t)across * across);
    for (uint32_t i = 0; i < across * across; i++)
        map->tiles[i] = br_box_of(br_bounds_empty());
    for (size_t i = 0; i < (size_t)b->size * b->size; i++) {
        brunt_box *tile = &map->tiles[i / b->size / BR_MAP_TILE * across + i % b->size / BR_MAP_TILE];
        if (b->positions[4 * i + 3] >= 0)
            *tile = br_box_of(br_bounds_add(br_bounds_of(*tile), br_load(b->positions + 4 * i)));
    }
}

static void make_map(void *context) {
    baking *b = context;
    b->scratch = br_arena_open(&b->arena);
    b->uvs = BR_NEW(&b->arena, float, 6 * (size_t)b->f->mesh->triangle_count);
    b->positions = BR_NEW(&b->arena, float, 4 * (size_t)b->size * b->size);
    b->gaps = BR_NEW(b->scratch, float, (size_t)b->size * b->size);
    bool is_generated = !try_own_uvs(b);
    if (is_generated)
        make_atlas(b);
    br_arena_close(b->scratch);
    b->made = BR_NEW(&b->arena, br_rest_map, 1);
    b->made->shown = (brunt_rest_map){&b->f->shown, b->size, is_generated, b->uvs, b->positions};
    bound_tiles(b, b->made);
}

brunt_rest_map *brunt_rest_map_create(const brunt_figure *figure, uint32_t size, const brunt_allocator *allocator,
                                      brunt_error *error) {
    baking b = {br_arena_make(allocator), .f = br_figure_of(figure), .size = size};
    if (!br_check_given(figure, "figure", error) ||
        !br_check_range(size, SMALLEST, BRUNT_MAX_CANVAS_SIZE, "rest map's size", error) ||
        !br_try(&b.arena, make_map, &b, error)) {
        br_arena_close(&b.arena);
        return NULL;
    }
    b.made->arena = b.arena;
    return &b.made->shown;
}

void brunt_rest_map_destroy(brunt_rest_map *map) {
    if (!map)
        return;
    br_close_owner(&((br_rest_map *)map)->arena);
}
