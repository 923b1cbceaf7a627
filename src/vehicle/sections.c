// All the nodes of a column share one push and one amount of folding, so those are found for each column, and the
// nodes cost two multiplies and two adds in SIMD.
#include "vehicle/sections.h"

#include "base/simd.h"

enum { LANES = 4 };

// Folds grow as a buckled strip's height does: with the root of the length that it has lost.
#define FOLD_HEIGHT 0.4f
#define FULLY_BUCKLED 0.1f // m

// Of the squeezed length: folds fade out between these.
#define FOLDS_FADE 0.65f
#define FOLDS_END 1.3f

typedef struct strip {
    br_squeeze squeeze;
    float folding, outline;
} strip;

static br_f4 foldings_of(br_f4 depths) {
    br_f4 buckled = br_f4_min(br_f4_mul(depths, br_f4_splat(1 / FULLY_BUCKLED)), br_f4_splat(1));
    return br_f4_mul(br_f4_mul(br_f4_splat(FOLD_HEIGHT), br_f4_sqrt(depths)), buckled);
}

static float folding_of(float depth) {
    float lanes[LANES];
    br_f4_store(lanes, foldings_of(br_f4_splat(depth)));
    return lanes[0];
}

// One section, as it is evaluated.
typedef struct sweep {
    const br_vehicle *v;
    const br_zone *zone;
    float *columns, *lattice; // The lattice from the zone's first node.
    br_imprint imprints[BRUNT_MAX_LINKS];
    uint32_t imprint_count;
    br_f4 inwards, sideways, heights[BR_LONGEST_LATTICE];
} sweep;

// The lattice is the sum of all sections, so a column's change is added to it.
static inline void replace_column(const sweep *s, uint32_t x, uint32_t z, float depth, float lean, float folding) {
    const uint32_t *size = s->v->shown.lattice_size, *first = s->zone->first;
    size_t column = (size_t)z * s->zone->size[0] + x,
           reached = s->v->column_heights[(first[2] + z) * size[0] + first[0] + x];
    float *held = s->columns + 4 * column;
    if (reached <= first[1] || (held[0] == depth && held[1] == lean && held[2] == folding))
        return;
    br_f4 push = br_f4_add(br_f4_mul(s->inwards, br_f4_splat(depth - held[0])),
                           br_f4_mul(s->sideways, br_f4_splat(lean - held[1])));
    br_f4 fold = br_f4_splat(folding - held[2]);
    held[0] = depth;
    held[1] = lean;
    held[2] = folding;
    const float *folds = s->zone->folds + 4 * column * s->zone->size[1];
    float *nodes = s->lattice + 4 * ((size_t)z * size[0] + x) * size[1];
    for (size_t y = 0; y < reached - first[1]; y++) {
        br_f4 change = br_f4_add(br_f4_mul(push, s->heights[y]), br_f4_mul(fold, br_f4_load(folds + 4 * y)));
        br_f4_store(nodes + 4 * y, br_f4_add(br_f4_load(nodes + 4 * y), change));
    }
}

static strip strip_at(const sweep *s, brunt_face face, uint32_t node) {
    float across = (float)br_node_at(s->v, br_across_axis(face), node), depth = 0;
    for (uint32_t i = 0; i < s->imprint_count; i++)
        depth = (float)br_max(depth, br_imprint_across(&s->imprints[i], across));
    br_squeeze squeeze = br_squeeze_of(depth, s->zone->outline[node] - s->zone->floor);
    return (strip){squeeze, folding_of(squeeze.depth), s->zone->outline[node]};
}

// Columns are taken in the order of memory.
static void evaluate_wall(const sweep *s, brunt_face face) {
    const br_zone *zone = s->zone;
    int axis = br_face_axis(face);
    float sign = (float)br_face_sign(face), spacing = s->v->shown.lattice_spacing;
    float first = (float)br_node_at(s->v, axis, zone->first[axis]);
    strip strips[BR_LONGEST_LATTICE];
    for (uint32_t i = 0; i < zone->size[axis == 0 ? 2 : 0]; i++)
        strips[i] = strip_at(s, face, i);
    for (uint32_t z = 0; z < zone->size[2]; z++) {
        for (uint32_t x = 0; x < zone->size[0]; x++) {
            const strip *own = &strips[axis == 0 ? z : x];
            // Nodes outside the surface carry its slope on, so that the surface between goes in by the whole depth.
            float behind = own->outline - sign * (first + (float)(axis == 0 ? x : z) * spacing);
            behind = behind > -spacing ? behind : -spacing;
            float fade = (FOLDS_END - behind * own->squeeze.per_length) * (1 / (FOLDS_END - FOLDS_FADE));
            fade = fade < 1 ? fade : 1;
            replace_column(s, x, z, br_squeezed(own->squeeze, behind), 0, fade > 0 ? fade * own->folding : 0);
        }
    }
}

static void evaluate_roof(const sweep *s) {
    const br_zone *zone = s->zone;
    float deepest = (float)(BR_TIGHTEST * (zone->outline[0] - zone->floor));
    float across[BRUNT_MAX_LINKS][BR_LONGEST_LATTICE + LANES];
    for (uint32_t i = 0; i < s->imprint_count; i++)
        for (uint32_t x = 0; x < zone->size[0] + LANES; x++)
            across[i][x] = (float)br_min(br_imprint_across(&s->imprints[i], (float)br_node_at(s->v, 0, x)), deepest);
    for (uint32_t z = 0; z < zone->size[2]; z++) {
        float alongs[BRUNT_MAX_LINKS], lean = 0;
        for (uint32_t i = 0; i < s->imprint_count; i++) {
            alongs[i] = br_imprint_along(&s->imprints[i], (float)br_node_at(s->v, 2, z));
            lean = fabsf(alongs[i] * s->imprints[i].lean) > fabsf(lean) ? alongs[i] * s->imprints[i].lean : lean;
        }
        for (uint32_t x = 0; x < zone->size[0]; x += LANES) {
            br_f4 depth = br_f4_splat(0);
            for (uint32_t i = 0; i < s->imprint_count; i++)
                depth = br_f4_max(depth, br_f4_mul(br_f4_splat(alongs[i]), br_f4_load(across[i] + x)));
            float depths[LANES], foldings[LANES];
            br_f4_store(depths, depth);
            br_f4_store(foldings, foldings_of(depth));
            for (uint32_t k = 0; k < LANES && x + k < zone->size[0]; k++)
                replace_column(s, x + k, z, depths[k], lean, foldings[k]);
        }
    }
}

void br_evaluate_section(const br_vehicle *v, brunt_face face, const brunt_dent *dents, float *columns,
                         float *lattice) {
    const uint32_t *size = v->shown.lattice_size, *first = v->zones[face].first;
    float inwards[LANES] = {0};
    br_store(inwards, br_scale(br_face_normal(face), -1));
    sweep s;
    s.v = v;
    s.zone = &v->zones[face];
    s.columns = columns;
    s.lattice = lattice + 4 * (((size_t)first[2] * size[0] + first[0]) * size[1] + first[1]);
    s.imprint_count = br_list_imprints(v, dents, face, s.imprints);
    s.inwards = br_f4_load(inwards);
    s.sideways = br_f4_load((float[LANES]){1});
    for (uint32_t y = 0; y < s.zone->size[1]; y++)
        s.heights[y] = br_f4_splat(s.zone->heights[first[1] + y]);
    if (face == BRUNT_FACE_ROOF)
        evaluate_roof(&s);
    else
        evaluate_wall(&s, face);
}
