// Paints wounds into a texture, through a rest map.
#include "physics/checks.h"
#include "surface/rest_map.h"

#include <string.h>

typedef struct owned_canvas {
    brunt_canvas shown;
    br_arena arena;
    uint8_t *pixels;
} owned_canvas;

static void fill(void *owner, const void *given) {
    owned_canvas *canvas = owner;
    const brunt_rest_map *map = given;
    canvas->pixels = BR_ZEROED(&canvas->arena, uint8_t, 4 * (size_t)map->size * map->size);
    canvas->shown = (brunt_canvas){map, canvas->pixels};
}

brunt_canvas *brunt_canvas_create(const brunt_rest_map *map, const brunt_allocator *allocator, brunt_error *error) {
    return br_check_given(map, "rest map", error)
               ? (brunt_canvas *)BR_BUILD_OWNER(owned_canvas, allocator, fill, map, error)
               : NULL;
}

void brunt_canvas_destroy(brunt_canvas *canvas) {
    if (!canvas)
        return;
    br_close_owner(&((owned_canvas *)canvas)->arena);
}

void brunt_canvas_clear(brunt_canvas *canvas) {
    if (!canvas)
        return;
    memset(((owned_canvas *)canvas)->pixels, 0, 4 * (size_t)canvas->map->size * canvas->map->size);
    *canvas = (brunt_canvas){canvas->map, canvas->pixels, {0, 0}, {canvas->map->size, canvas->map->size}};
}

typedef struct splatting {
    owned_canvas *canvas;
    br_wound_texels wound;
    const brunt_image *stamps;
    bool reaches[BRUNT_MAX_BONES];
} splatting;

static void mark_dirty(brunt_canvas *c, const uint32_t at[2]) {
    bool was_clean = c->dirty_to[0] <= c->dirty_from[0];
    for (int k = 0; k < 2; k++) {
        c->dirty_from[k] = was_clean || at[k] < c->dirty_from[k] ? at[k] : c->dirty_from[k];
        c->dirty_to[k] = was_clean || at[k] >= c->dirty_to[k] ? at[k] + 1 : c->dirty_to[k];
    }
}

static void paint_texel(splatting *s, uint32_t x, uint32_t y) {
    const brunt_rest_map *map = s->canvas->shown.map;
    size_t texel = 4 * ((size_t)y * map->size + x);
    const float *rest = map->positions + texel;
    if (rest[3] < 0 || !s->reaches[(uint32_t)rest[3]])
        return;
    brunt_cover cover = {0};
    br_add_cover(&cover, &s->wound, br_load(rest), br_skin_height(br_load(rest), map->figure->size), s->stamps);
    int stain = (int)s->wound.stain;
    double amount = cover.stains[stain];
    amount = stain == BRUNT_STAIN_BURN  ? amount / 2
             : stain == BRUNT_STAIN_ASH ? br_min(2 * amount, (1 + amount) / 2)
                                        : amount;
    uint8_t *channel = s->canvas->pixels + texel + (stain < BRUNT_STAIN_BURN ? stain : BRUNT_STAIN_BURN),
            value = (uint8_t)(255 * amount);
    if (value <= *channel)
        return;
    *channel = value;
    mark_dirty(&s->canvas->shown, (uint32_t[]){x, y});
}

bool brunt_canvas_splat(brunt_canvas *canvas, const brunt_wound_def *def, const brunt_image *stamps,
                        brunt_error *error) {
    brunt_wound_def full;
    if (!br_check_given(canvas, "canvas", error) ||
        !br_read_wound(br_figure_of(canvas->map->figure), &full, def, error))
        return false;
    const br_rest_map *map = (const br_rest_map *)canvas->map;
    full.flow = 0;
    full.drying = full.healing = BRUNT_FOR_EVER;
    splatting s = {(owned_canvas *)canvas, br_wound_at(&full, 0), stamps};
    uint16_t bones[BRUNT_MAX_BONES];
    for (uint32_t i = br_wound_bones(br_figure_of(map->shown.figure), &full, bones); i-- > 0;)
        s.reaches[bones[i]] = true;
    br_bounds reach = br_wound_bounds(&full);
    for (uint32_t tile = 0; tile < map->tiles_across * map->tiles_across; tile++) {
        for (uint32_t i = br_bounds_gap(reach, br_bounds_of(map->tiles[tile])) > 0 ? 0 : BR_MAP_TILE * BR_MAP_TILE;
             i-- > 0;) {
            uint32_t x = tile % map->tiles_across * BR_MAP_TILE + i % BR_MAP_TILE,
                     y = tile / map->tiles_across * BR_MAP_TILE + i / BR_MAP_TILE;
            if (x < map->shown.size && y < map->shown.size)
                paint_texel(&s, x, y);
        }
    }
    return true;
}
