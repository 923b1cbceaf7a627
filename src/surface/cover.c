// What shaders/wounds.glsl does, on the processor.
#include "base/lattice_noise.h"
#include "surface/wound.h"

#define GRAIN 75.0     // Bumps along a figure's size.
#define SOFTNESS 0.14  // Of its radius: the width of a wound's edge.
#define STREAKS 2.6    // In a radius.
#define DENT_WIDTH 3.0 // Cores.
#define COOLED 0.05    // The dryness at which a burn has stopped glowing.

static br_vec nearest_on_line(br_vec p, br_vec a, br_vec b) {
    br_vec span = br_sub(b, a);
    return br_add_scaled(a, span, br_clamp(br_dot(br_sub(p, a), span) / br_max(br_dot(span, span), 1e-12), 0, 1));
}

static br_vec nearest_on_face(br_vec p, br_vec a, br_vec b, br_vec c) {
    br_vec normal = br_area_vector(a, b, c), corners[3] = {a, b, c}, nearest = a;
    bool is_over = br_dot(normal, normal) > 1e-16;
    for (int k = 0; k < 3; k++) {
        br_vec on_edge = nearest_on_line(p, corners[k], corners[(k + 1) % 3]);
        nearest = br_distance_squared(p, on_edge) < br_distance_squared(p, nearest) ? on_edge : nearest;
        is_over &= br_dot(br_area_vector(corners[k], corners[(k + 1) % 3], p), normal) >= 0;
    }
    return is_over ? br_add_scaled(p, normal, -br_dot(br_sub(p, a), normal) / br_dot(normal, normal)) : nearest;
}

// From the shape to the point.
static br_vec offset_from(const br_wound_texels *w, br_vec p) {
    br_vec a = br_widen(w->a), b = br_widen(w->b);
    if (w->shape != BRUNT_WOUND_QUAD)
        return br_sub(p, nearest_on_line(p, a, b));
    br_vec first = br_sub(p, nearest_on_face(p, a, b, br_widen(w->c))),
           second = br_sub(p, nearest_on_face(p, a, br_widen(w->c), br_widen(w->d)));
    return br_dot(first, first) < br_dot(second, second) ? first : second;
}

double br_skin_height(br_vec rest, double figure_size) {
    br_vec p = br_scale(rest, GRAIN / figure_size);
    return 0.65 * br_lattice_noise(br_scale(p, 0.45)).x + 0.35 * br_lattice_noise(br_scale(p, 1.4)).y;
}

// Above 0 within a streak. Each line down the skin has its own length.
static double streak_at(const br_wound_texels *w, br_vec rest, br_vec offset) {
    br_vec run = br_widen(w->run);
    double length = br_length(run), along = br_dot(offset, run) / br_max(length * length, 1e-12);
    if (!(along > 0 && along < 1))
        return -1;
    br_vec aside = br_add_scaled(rest, run, -br_dot(rest, run) / (length * length));
    double reach = 0.45 + 0.75 * br_lattice_noise(br_scale(aside, STREAKS / w->radius)).z;
    double off = br_length(offset_from(w, br_add_scaled(rest, run, -along))) / w->radius;
    return br_min(reach * (1.15 - off * off) - along, 1 - off);
}

static double stamp_at(const br_wound_texels *w, br_vec rest, const brunt_image *stamps) {
    br_vec offset = br_sub(rest, br_widen(w->a));
    br_vec at = {br_dot(offset, br_widen(w->b)), br_dot(offset, br_widen(w->c)), br_dot(offset, br_widen(w->d))};
    if (!stamps || !stamps->pixels || br_largest(br_abs(at)) >= 1 ||
        (w->core + 1) * (double)stamps->height > stamps->width)
        return 0;
    double side = stamps->height, x = br_clamp((at.x + 1) / 2 * side - 0.5, 0, side - 1),
           y = br_clamp((at.y + 1) / 2 * side - 0.5, 0, side - 1), red = 0;
    for (int k = 0; k < 4; k++) {
        double column = br_min(floor(x) + (k & 1), side - 1), row = br_min(floor(y) + (k >> 1), side - 1);
        red += (k & 1 ? x - floor(x) : 1 - x + floor(x)) * (k >> 1 ? y - floor(y) : 1 - y + floor(y)) *
               stamps->pixels[4 * ((size_t)row * stamps->width + (size_t)(w->core * side + column))];
    }
    return red / 255 * br_smooth_step(1, 0.6, fabs(at.z));
}

void br_add_cover(brunt_cover *cover, const br_wound_texels *w, br_vec rest, double height, const brunt_image *stamps) {
    double depth; // Above 0 within it.
    if (!(w->radius > 0))
        return;
    if (w->shape == BRUNT_WOUND_STAMP) {
        depth = stamp_at(w, rest, stamps) * (1 + BR_RAGGED * height) - 0.4;
    } else {
        br_vec offset = offset_from(w, rest);
        double distance = br_length(offset);
        depth = br_max(1 - distance / w->radius + BR_RAGGED * height, streak_at(w, rest, offset));
        if (w->core > 0)
            cover->core = (float)br_max(cover->core, br_smooth_step(1, 0.6, distance / w->core - BR_RAGGED * height));
    }
    // It heals from the edge in, and fades at the last.
    double amount = br_smooth_step(0, SOFTNESS, depth - 0.7 * (1 - w->strength)) * br_smooth_step(0, 0.3, w->strength);
    int stain = (int)w->stain;
    if (stain == BRUNT_STAIN_BLOOD || stain == BRUNT_STAIN_MUD)
        cover->dry =
            (float)(cover->dry + (w->dry - cover->dry) * amount / br_max(br_max(cover->stains[stain], amount), 1e-6));
    amount *= stain == BRUNT_STAIN_WET ? 1 - w->dry : stain >= BRUNT_STAIN_BURN ? br_smooth_step(-0.3, 0.6, depth) : 1;
    cover->stains[stain] = (float)br_max(cover->stains[stain], amount);
}

static const br_wound_texels *wound_on(const brunt_wounds *wounds, uint32_t bone, uint32_t place) {
    return wounds && bone < wounds->figure->bone_count && wounds->masks[bone] >> place & 1
               ? (const br_wound_texels *)(const void *)wounds->texels + place
               : NULL;
}

brunt_cover brunt_wounds_cover(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest, const brunt_image *stamps) {
    brunt_cover cover = {0};
    double height = wounds ? br_skin_height(br_widen(rest), wounds->figure->size) : 0;
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++)
        if (wound_on(wounds, bone, i))
            br_add_cover(&cover, wound_on(wounds, bone, i), br_widen(rest), height, stamps);
    return cover;
}

// It is apart from brunt_cover, which is returned by value and so cannot grow.
float brunt_wounds_embers(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest, const brunt_image *stamps) {
    double embers = 0, height = wounds ? br_skin_height(br_widen(rest), wounds->figure->size) : 0;
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        const br_wound_texels *w = wound_on(wounds, bone, i);
        brunt_cover own = {0};
        if (!w)
            continue;
        br_add_cover(&own, w, br_widen(rest), height, stamps);
        embers = br_max(embers, own.stains[BRUNT_STAIN_BURN] * br_smooth_step(COOLED, 0, w->dry));
    }
    return (float)embers;
}

brunt_vec3 brunt_wounds_dent(const brunt_wounds *wounds, uint32_t bone, brunt_vec3 rest) {
    br_vec deepest = {0};
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        const br_wound_texels *w = wound_on(wounds, bone, i);
        if (!w || w->shape == BRUNT_WOUND_STAMP || !(w->radius > 0 && w->core > 0))
            continue;
        br_vec sink = br_scale(br_widen(w->sink),
                               br_smooth_step(DENT_WIDTH, 0, br_length(offset_from(w, br_widen(rest))) / w->core));
        deepest = br_dot(sink, sink) > br_dot(deepest, deepest) ? sink : deepest;
    }
    return br_narrow(deepest);
}
