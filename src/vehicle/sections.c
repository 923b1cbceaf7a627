// All the nodes of a column share one push and one amount of folding, so those are found for each column, and the
// nodes cost two multiplies and two adds in SIMD.
#include "vehicle/sections.h"

#include "base/simd.h"

// Folds grow as a buckled strip's height does: with the root of the length that it has lost.
#define FOLD_HEIGHT 0.4
#define FULLY_BUCKLED 0.1 // m

// Of the squeezed length: folds fade out between these.
#define FOLDS_FADE 0.65f
#define FOLDS_END 1.3f

typedef struct strip {
    br_squeeze squeeze;
    float folding, outline;
} strip;

static float folding_of(float depth) {
    return (float)(FOLD_HEIGHT * sqrtf(depth) * br_min(depth * (1 / FULLY_BUCKLED), 1));
}

static void replace_column(const br_vehicle *v, const br_zone *zone, uint32_t x, uint32_t z, const float wanted[4],
                           float *columns, float *lattice) {
    size_t column = (size_t)z * zone->size[0] + x;
    float *held = columns + 4 * column;
    if (held[0] == wanted[0] && held[1] == wanted[1] && held[2] == wanted[2] && held[3] == wanted[3])
        return;
    br_f4 push = br_f4_load((float[]){wanted[0] - held[0], wanted[1] - held[1], wanted[2] - held[2], 0});
    br_f4 folding = br_f4_splat(wanted[3] - held[3]);
    for (int i = 0; i < 4; i++)
        held[i] = wanted[i];
    const uint32_t *size = v->shown.lattice_size, count = zone->size[1];
    const float *folds = zone->folds + 4 * column * count, *heights = zone->heights + zone->first[1];
    float *nodes =
        lattice + 4 * (((size_t)(zone->first[2] + z) * size[0] + zone->first[0] + x) * size[1] + zone->first[1]);
    for (size_t y = 0; y < count; y++) {
        br_f4 change =
            br_f4_add(br_f4_mul(push, br_f4_splat(heights[y])), br_f4_mul(folding, br_f4_load(folds + 4 * y)));
        br_f4_store(nodes + 4 * y, br_f4_add(br_f4_load(nodes + 4 * y), change));
    }
}

static strip strip_at(const br_vehicle *v, brunt_face face, const br_imprint *imprints, uint32_t count, uint32_t node) {
    const br_zone *zone = &v->zones[face];
    float across = (float)br_node_at(v, br_across_axis(face), node), depth = 0;
    for (uint32_t i = 0; i < count; i++)
        depth = (float)br_max(depth, br_imprint_across(&imprints[i], across));
    br_squeeze squeeze = br_squeeze_of(depth, zone->outline[node] - zone->floor);
    return (strip){squeeze, folding_of(squeeze.depth), zone->outline[node]};
}

static void evaluate_wall(const br_vehicle *v, brunt_face face, const br_imprint *imprints, uint32_t count,
                          float *columns, float *lattice) {
    const br_zone *zone = &v->zones[face];
    int axis = br_face_axis(face), across = br_across_axis(face);
    float sign = (float)br_face_sign(face), spacing = v->shown.lattice_spacing;
    float first = (float)br_node_at(v, axis, zone->first[axis]);
    for (uint32_t a = 0; a < zone->size[across]; a++) {
        strip s = strip_at(v, face, imprints, count, a);
        for (uint32_t d = 0; d < zone->size[axis]; d++) {
            // Nodes outside the surface carry its slope on, so that the surface between goes in by the whole depth.
            float behind = s.outline - sign * (first + (float)d * spacing), wanted[4] = {0};
            behind = behind > -spacing ? behind : -spacing;
            float fade = (FOLDS_END - behind * s.squeeze.per_length) * (1 / (FOLDS_END - FOLDS_FADE));
            wanted[axis] = -sign * br_squeezed(s.squeeze, behind);
            wanted[3] = fade > 1 ? s.folding : fade > 0 ? fade * s.folding : 0;
            replace_column(v, zone, axis == 0 ? d : a, axis == 0 ? a : d, wanted, columns, lattice);
        }
    }
}

static void evaluate_roof(const br_vehicle *v, const br_imprint *imprints, uint32_t count, float *columns,
                          float *lattice) {
    const br_zone *zone = &v->zones[BRUNT_FACE_ROOF];
    float deepest = (float)(BR_TIGHTEST * (zone->outline[0] - zone->floor));
    float across[BRUNT_MAX_LINKS][BR_LONGEST_LATTICE];
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t x = 0; x < zone->size[0]; x++)
            across[i][x] = (float)br_min(br_imprint_across(&imprints[i], (float)br_node_at(v, 0, x)), deepest);
    for (uint32_t z = 0; z < zone->size[2]; z++) {
        float depths[BR_LONGEST_LATTICE] = {0}, lean = 0;
        for (uint32_t i = 0; i < count; i++) {
            float along = br_imprint_along(&imprints[i], (float)br_node_at(v, 2, z));
            lean = fabsf(along * imprints[i].lean) > fabsf(lean) ? along * imprints[i].lean : lean;
            for (uint32_t x = 0; x < zone->size[0]; x++)
                depths[x] = along * across[i][x] > depths[x] ? along * across[i][x] : depths[x];
        }
        for (uint32_t x = 0; x < zone->size[0]; x++)
            replace_column(v, zone, x, z, (float[]){lean, -depths[x], 0, folding_of(depths[x])}, columns, lattice);
    }
}

void br_evaluate_section(const br_vehicle *v, brunt_face face, const brunt_dent *dents, float *columns,
                         float *lattice) {
    br_imprint imprints[BRUNT_MAX_LINKS];
    uint32_t count = br_list_imprints(v, dents, face, imprints);
    if (face == BRUNT_FACE_ROOF)
        evaluate_roof(v, imprints, count, columns, lattice);
    else
        evaluate_wall(v, face, imprints, count, columns, lattice);
}
