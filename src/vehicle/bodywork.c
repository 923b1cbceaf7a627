#include "vehicle/bodywork.h"

#include "base/map.h"
#include "base/sets.h"
#include "geometry/load.h"

br_surface br_load_bodywork(br_arena *arena, const brunt_model *model) {
    if (!model || (model->material_count && !model->materials) || (model->part_count && !model->parts))
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "A vehicle needs a model, with the materials and parts that it counts.");
    brunt_mesh_report report = {0};
    return br_load_surface(arena, &model->mesh, &(br_load_options){brunt_repair_def_default(), BRUNT_NONE, BRUNT_AUTO},
                           &report);
}

br_frame br_car_axes(br_vec forward, br_vec up) {
    up = br_unit(up);
    forward = br_across(forward, up);
    return (br_frame){{br_cross(up, forward), up, forward}};
}

void br_move_bodywork(br_surface *s, const br_frame *frame, br_vec origin, double scale) {
    for (uint32_t p = 0; p < s->points.count; p++)
        s->points.at[p] = br_scale(br_into_frame(frame, br_sub(s->points.at[p], origin)), scale);
    for (uint32_t r = 0; r < s->row_count; r++) {
        float *row = br_row(s, r), *tangent = row + s->layout.tangent;
        br_store(row, br_into_frame(frame, br_load(row)));
        if (s->layout.tangent)
            br_store(tangent, br_into_frame(frame, br_load(tangent)));
    }
    s->bounds = br_point_bounds(s->points.at, s->points.count);
    s->grain = br_grain_of(s->bounds);
}

br_bounds br_bodywork_bounds(const br_surface *s, uint16_t ignored) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++)
        if (!(s->triangles.at[half / 3].flags & ignored))
            bounds = br_bounds_add(bounds, s->points.at[br_from(s, half)]);
    return bounds;
}

uint32_t br_number_shells(br_arena *scratch, const br_surface *s, const uint32_t *keys, uint32_t *shells) {
    br_map firsts = br_map_make(scratch, s->points.count);
    for (uint32_t t = 0; t < s->triangles.count; t++)
        shells[t] = t;
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++)
        br_sets_join(shells, half / 3, br_map_claim(&firsts, br_key(br_from(s, half), keys[half / 3]), half / 3));
    return br_sets_number(shells, s->triangles.count);
}

// Within about 2% of sRGB's curve, from square roots alone.
static br_vec from_linear(br_vec color) {
    double out[3];
    for (int i = 0; i < 3; i++) {
        double root = sqrt(br_clamp(br_component(color, i), 0, 1));
        out[i] = br_max(0, root * (0.72 + 0.28 * root) + 0.62 * (sqrt(root) - root) * root);
    }
    return (br_vec){out[0], out[1], out[2]};
}

static br_vec blend_row(const br_surface *s, const br_triangle *t, br_vec weights, uint32_t offset, uint32_t width) {
    br_vec sum = {0};
    for (int k = 0; k < 3; k++) {
        const float *v = br_row(s, t->rows[k]) + offset;
        sum = br_add_scaled(sum, (br_vec){v[0], v[1], width > 2 ? v[2] : 0}, br_component(weights, k));
    }
    return sum;
}

static uint32_t texel_at(double place, uint32_t size, brunt_wrap wrap) {
    place = !isfinite(place) ? 0 : wrap == BRUNT_WRAP_CLAMP ? place : place - floor(place);
    return (uint32_t)br_clamp(place * size, 0, size - 1);
}

static br_vec sample(const brunt_texture *map, br_vec uv) {
    const brunt_image *image = map->image;
    double c = br_cosine(map->rotation), s = br_sine(map->rotation), u = uv.x * map->scale[0], v = uv.y * map->scale[1];
    size_t x = texel_at(c * u + s * v + map->offset[0], image->width, map->wrap[0]);
    size_t y = texel_at(c * v - s * u + map->offset[1], image->height, map->wrap[1]);
    const uint8_t *pixel = image->pixels + 4 * (y * image->width + x);
    return br_scale((br_vec){pixel[0], pixel[1], pixel[2]}, 1 / 255.0);
}

static br_vec product(br_vec a, br_vec b) {
    return (br_vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

br_vec br_color_at(const brunt_model *model, const br_surface *s, const br_triangle *t, br_vec weights) {
    br_vec color = s->layout.color ? blend_row(s, t, weights, s->layout.color, 3) : br_splat(1);
    if (t->material >= model->material_count)
        return from_linear(color);
    const brunt_material *material = model->materials[t->material];
    const brunt_texture *map = &material->base_color_map;
    color = from_linear(product(color, br_load(material->base_color)));
    if (!map->image || !map->image->pixels || !map->image->width || !map->image->height ||
        map->uv_set >= s->layout.uv_sets)
        return color;
    return product(color, sample(map, blend_row(s, t, weights, BR_ROW_UV + 2 * map->uv_set, 2)));
}

// Within about 0.005, and with no call into libm.
static double linear_of(double srgb) {
    return srgb * (srgb * (0.3 * srgb + 0.69) + 0.01);
}

brunt_vec3 br_commonest_paint(const brunt_model *model, const br_surface *s, uint32_t material) {
    enum { LEVELS = 3, BINS = LEVELS * LEVELS * LEVELS };
    br_vec sums[BINS] = {{0}};
    double areas[BINS] = {0};
    int best = 0;
    for (const br_triangle *t = s->triangles.at; t < s->triangles.at + s->triangles.count; t++) {
        br_vec vector = br_triangle_vector(s, t);
        if (t->material != material || t->flags & (BR_OFF_OUTLINE | BR_INSIDE) || br_unit(vector).y < -0.5)
            continue;
        br_vec color = br_color_at(model, s, t, br_splat(1 / 3.0));
        int bin = 0;
        for (int k = 0; k < 3; k++)
            bin = bin * LEVELS + (int)br_clamp(br_component(color, k) * LEVELS, 0, LEVELS - 1);
        sums[bin] = br_add_scaled(sums[bin], color, br_length(vector));
        areas[bin] += br_length(vector);
        best = areas[bin] > areas[best] ? bin : best;
    }
    br_vec mean = br_scale(sums[best], areas[best] > 0 ? 1 / areas[best] : 0);
    return br_narrow((br_vec){br_clamp(linear_of(mean.x), 0, 1), br_clamp(linear_of(mean.y), 0, 1),
                              br_clamp(linear_of(mean.z), 0, 1)});
}
