#include "interior/looks.h"

#include "base/array.h"
#include "brunt/surfaces.h"
#include "import/importer.h"
#include "import/srgb.h"

// How many thicknesses of a layer its texture spans, so that its stones suit it.
static const double TILE_OF_LAYER = 9;
// As a share of the thinnest layer.
static const double RAGGED = 0.3;

typedef struct dressing {
    const brunt_model *model;
    const brunt_fractured *fractured;
    brunt_interior_def def;
    br_arena *arena;
    br_owned_model *result;
} dressing;

// The core comes last.
typedef struct layer_bake {
    const brunt_fractured *fractured;
    brunt_layers layers;
    brunt_material materials[BRUNT_MAX_LAYERS + 1];
    double repeats[BRUNT_MAX_LAYERS + 1]; // Of each texture, in one unit of the pieces' UVs.
    br_vec tints[BRUNT_MAX_LAYERS + 1];   // sRGB
    uint8_t *pixels;
} layer_bake;

// From 0 to 255. Looks are all grain, so the nearest texel serves.
static br_vec color_of(const layer_bake *b, int layer, const double uv[2]) {
    const brunt_image *image = b->materials[layer].base_color_map.image;
    br_vec tint = b->tints[layer];
    if (!image || !image->pixels)
        return br_scale(tint, 255);
    double u = uv[0] * b->repeats[layer], v = uv[1] * b->repeats[layer];
    size_t x = (size_t)br_clamp((u - floor(u)) * image->width, 0, image->width - 1),
           y = (size_t)br_clamp((v - floor(v)) * image->height, 0, image->height - 1);
    const uint8_t *pixel = image->pixels + 4 * (y * image->width + x);
    return (br_vec){pixel[0] * tint.x, pixel[1] * tint.y, pixel[2] * tint.z};
}

static void bake_texel(void *user, const brunt_texel *texel) {
    const layer_bake *b = user;
    const brunt_atlas *atlas = &b->fractured->atlas;
    const brunt_piece *piece = brunt_fractured_piece(b->fractured, texel->piece);
    if (!piece->is_cut[texel->triangle])
        return;
    size_t at = 4 * ((size_t)texel->y * atlas->width + texel->x);
    double uv[2] = {0, 0};
    for (int k = 0; k < 6; k++)
        uv[k % 2] += br_component(br_widen(texel->weights), k / 2) *
                     brunt_stream_at(piece->mesh.uvs[0], 2, piece->mesh.indices[3 * texel->triangle + k / 2])[k % 2];
    float weights[BRUNT_MAX_LAYERS + 1];
    uint8_t depth = atlas->masks[at + BRUNT_MASK_LAYER_DEPTH];
    brunt_layer_weights(&b->layers, depth == UINT8_MAX ? INFINITY : depth * atlas->depth_range / UINT8_MAX,
                        texel->position, weights);
    br_vec color = br_splat(0.5);
    for (int layer = 0; layer <= (int)BRUNT_MAX_LAYERS; layer++)
        if (weights[layer] > 0)
            color = br_add_scaled(color, color_of(b, layer, uv), weights[layer]);
    for (int i = 0; i < 3; i++)
        b->pixels[at + i] = (uint8_t)br_clamp(br_component(color, i), 0, 255);
}

static layer_bake plan_layers(br_arena *scratch, const dressing *d, const brunt_material *core) {
    layer_bake b = {d->fractured, {.ragged = INFINITY}};
    float depth = 0;
    for (uint32_t i = 0; i <= BRUNT_MAX_LAYERS; i++) {
        const brunt_layer *layer = i < d->def.layer_count ? &d->def.layers[i] : NULL;
        b.materials[i] = !layer        ? *core
                         : layer->look ? br_look_material(scratch, layer->look, NULL)
                                       : *d->model->materials[d->model->interior_material];
        // Stones of under three texels would be mere static.
        b.repeats[i] = layer ? d->fractured->interior_tile /
                                   br_max(TILE_OF_LAYER * layer->thickness, 64 * d->fractured->atlas.texel)
                             : 1;
        const float *tint = b.materials[i].base_color;
        b.tints[i] = (br_vec){br_linear_to_srgb(tint[0]), br_linear_to_srgb(tint[1]), br_linear_to_srgb(tint[2])};
        if (layer)
            b.layers.ragged = (float)br_min(b.layers.ragged, RAGGED * layer->thickness);
        if (i < BRUNT_MAX_LAYERS)
            b.layers.bottoms[i] = depth += layer ? layer->thickness : 0;
    }
    return b;
}

static brunt_texture atlas_texture(const dressing *d, const char *name, const uint8_t *pixels) {
    const brunt_atlas *atlas = &d->fractured->atlas;
    const brunt_image *image =
        br_clone(d->arena, &(brunt_image){name, atlas->width, atlas->height, pixels}, 1, sizeof *image);
    return (brunt_texture){image, atlas->uv_set, {BRUNT_WRAP_CLAMP, BRUNT_WRAP_CLAMP}, .scale = {1, 1}};
}

// The core's normal map stays, on its tiling UVs, and gives all the layers a grain finer than the atlas.
static void bake_layers(const dressing *d, brunt_material *interior) {
    const brunt_atlas *atlas = &d->fractured->atlas;
    br_arena *scratch = br_arena_open(d->arena);
    layer_bake b = plan_layers(scratch, d, interior);
    size_t count = (size_t)atlas->width * atlas->height;
    b.pixels = br_alloc_filled(d->arena, count, 4, UINT8_MAX);
    // Distant mipmaps reach past the padding, and should find the core there.
    br_vec blank = color_of(&b, BRUNT_MAX_LAYERS, (double[]){0, 0});
    for (size_t i = 0; i < 4 * count; i++)
        b.pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)br_component(blank, (int)(i % 4));
    brunt_error error;
    if (!brunt_visit_texels(d->fractured, bake_texel, &b, &d->def.allocator, &error))
        br_fail(d->arena, error.code, "%s", error.message);
    br_arena_close(scratch);
    interior->base_color_map = atlas_texture(d, "interior_layers", b.pixels);
    interior->base_color[0] = interior->base_color[1] = interior->base_color[2] = 1;
}

static void dress(void *context) {
    dressing *d = context;
    uint32_t count = d->model->material_count;
    brunt_material *materials = BR_NEW(d->arena, brunt_material, (size_t)count + 1),
                   *interior = &materials[d->model->interior_material];
    for (uint32_t i = 0; i < count; i++)
        materials[i] = *d->model->materials[i];
    materials[count] = br_steel_material();
    if (d->def.core != BRUNT_LOOK_OWN)
        *interior = br_look_material(d->arena, d->def.core, d->def.color);
    if (d->def.layer_count)
        bake_layers(d, interior);
    brunt_texture masks =
        d->fractured->atlas.masks ? atlas_texture(d, "masks", d->fractured->atlas.masks) : materials[count].mask_map;
    const brunt_material **list =
        BR_NEW(d->arena, const brunt_material *, (size_t)count + 1); // NOLINT(bugprone-sizeof-expression): pointers
    for (uint32_t i = 0; i <= count; i++) {
        materials[i].mask_map = i < count ? masks : materials[i].mask_map;
        list[i] = &materials[i];
    }
    d->result = BR_ZEROED(d->arena, br_owned_model, 1);
    d->result->model = *d->model;
    d->result->model.materials = list;
    d->result->model.material_count = count + (d->fractured->exemplar_count > 0);
}

static bool check_layers(const brunt_interior_def *def, const brunt_atlas *atlas, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    if (def->layer_count > BRUNT_MAX_LAYERS || !def->layers)
        return br_error(error, bad, "Cannot bake %u layers. Give a list of at most %u.", def->layer_count,
                        BRUNT_MAX_LAYERS);
    if (!atlas->masks)
        return br_error(error, bad, "Layers need a depth mask. Make an atlas with masks first.");
    double depth = 0;
    for (uint32_t i = 0; i < def->layer_count; i++) {
        if ((unsigned)def->layers[i].look >= BRUNT_LOOKS || !(def->layers[i].thickness > 0))
            return br_error(error, bad, "Layer %u needs a brunt_look value, and a thickness above 0.", i);
        depth += def->layers[i].thickness;
    }
    return depth <= atlas->depth_range ||
           br_error(error, bad, "The layers are %g m deep, and the depth mask spans only %g m. Raise its depth range.",
                    depth, atlas->depth_range);
}

static bool check_arguments(const dressing *d, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    if (!d->model || !d->fractured || !d->model->materials || d->model->interior_material >= d->model->material_count ||
        d->model->interior_material != d->fractured->interior_material)
        return br_error(error, bad, "brunt_dress needs a model, and pieces that were cut with its interior_material.");
    for (uint32_t i = 0; i < d->model->material_count; i++)
        if (!d->model->materials[i])
            return br_error(error, bad, "Material %u is NULL. Start it from brunt_material_default().", i);
    for (int i = 0; i < 3 && d->def.color; i++)
        if (!(d->def.color[i] >= 0 && d->def.color[i] <= 1))
            return br_error(error, bad, "The interior colour has a part of %g. Use 0 to 1.", d->def.color[i]);
    if ((unsigned)d->def.core >= BRUNT_LOOKS)
        return br_error(error, bad, "core is not one of the brunt_look values.");
    return !d->def.layer_count || check_layers(&d->def, &d->fractured->atlas, error);
}

brunt_model *brunt_dress(const brunt_model *model, const brunt_fractured *fractured, const brunt_interior_def *def,
                         brunt_error *error) {
    dressing d = {model, fractured, brunt_interior_def_default()};
    if (!br_read_def(&d.def, def, "brunt_interior_def", error) || !check_arguments(&d, error))
        return NULL;
    br_arena arena = br_arena_make(&d.def.allocator);
    d.arena = &arena;
    if (!br_try(&arena, dress, &d, error)) {
        br_arena_close(&arena);
        return NULL;
    }
    d.result->arena = arena;
    return &d.result->model;
}
