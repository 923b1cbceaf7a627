// The whole of a VAT asset, and the steps that baking and creating one have in common.
#ifndef BR_VAT_H
#define BR_VAT_H

#include "base/sort.h"
#include "geometry/bvh.h"
#include "playback/texels.h"

typedef struct br_vat {
    brunt_vat shown; // First, so that the public pointer is this one.
    br_arena arena;
    br_bounds rest_bounds;
    br_bvh tree;         // Over the pieces' boxes, padded by a few roundings.
    br_groups triangles; // Of each piece, in `shown.mesh`. NULL arrays where there is no mesh.

    // Each piece's place in a breadth-first walk from the anchors, so every other piece has a neighbour of lower rank.
    // NULL when there is no anchor.
    const uint32_t *ranks;
    uint32_t anchor_count;
} br_vat;

static inline const br_vat *br_vat_of(const brunt_vat *vat) {
    return (const br_vat *)vat;
}

// Two pieces that hold each other, as br_pair_key gives them.
typedef BR_ARRAY(uint64_t) br_links;

// A VAT under construction. `arena` becomes the asset's; `scratch` goes when it is finished.
typedef struct br_vat_builder {
    br_arena *arena, *scratch;
    br_vat *vat;
    br_links links;
    const uint8_t *anchors;           // The caller's, or NULL.
    const brunt_fractured *fractured; // NULL unless the VAT is being baked.
    const uint32_t *lead_ins;         // Likewise.
    float still_distance;
} br_vat_builder;

// `fill` sets the textures, pivots, boxes, mesh and links. The rest is derived from them here.
typedef void br_vat_fill_fn(br_vat_builder *builder, const void *context);
brunt_vat *br_vat_build(uint32_t piece_count, uint32_t frame_count, float frame_rate, const brunt_allocator *allocator,
                        br_vat_fill_fn *fill, const void *context, brunt_error *error);

// Whether a motion is one that these pieces can play.
bool br_check_motion(const brunt_fractured *fractured, const brunt_motion *motion, brunt_error *error);

// vat_mesh.c. Both need the pivots.
void br_vat_mesh_from_pieces(br_vat_builder *builder, const brunt_fractured *fractured);
void br_vat_mesh_from_copy(br_vat_builder *builder, const brunt_mesh *mesh);

static inline void br_vat_triangle(const brunt_vat *vat, uint32_t triangle, br_vec corners[3]) {
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = br_load(brunt_stream_at(vat->mesh.positions, 3, vat->mesh.indices[3 * triangle + i]));
}

// links.c: adds links until every piece has a path to an anchor, and returns how many it added.
uint32_t br_link_loose_groups(br_vat_builder *builder);

// support.c: sets the anchors, neighbours and ranks.
void br_build_support(br_vat_builder *builder);

#endif
