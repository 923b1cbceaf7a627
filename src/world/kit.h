// The collision shapes of one blueprint in one world. They are all in the model's space, and are built before any hit.
#ifndef BR_KIT_H
#define BR_KIT_H

#include "brunt/world.h"
#include "structure/blueprint.h"
#include "structure/collider.h"

// A shape, and the piece that each of its parts belongs to.
typedef struct br_shape {
    brunt_shape_id id;
    uint32_t *pieces; // NULL where all of it is `piece`.
    uint32_t piece;
    bool is_own; // It is not the kit's, and must be dropped.
} br_shape;

typedef struct br_kit {
    const brunt_blueprint *blueprint;
    br_collider *colliders;
    uint32_t *first_hull; // For each piece, and one more. A bulky anchor has none, and is a tile by itself.
    BR_ARRAY(brunt_shape_id) hulls;

    br_shape whole;

    // What stands of a broken structure is a static body for each tile, so that a hit rebuilds only a few.
    br_groups tiles;
    uint32_t *tile_of, tile_count;
    BR_ARRAY(br_shape) tile_shapes;
} br_kit;

// Adds one that has room for its shapes, but none of them yet.
br_kit *br_plan_kit(brunt_world *world, const brunt_blueprint *blueprint);
br_kit *br_kit_for(brunt_world *world, const brunt_blueprint *blueprint);
void br_kit_release(brunt_world *world, br_kit *kit);

br_shape br_shape_of(brunt_world *world, const br_kit *kit, const uint32_t *pieces, uint32_t count);
void br_shape_drop(brunt_world *world, br_shape *shape);

static inline uint32_t br_shape_piece(const br_shape *shape, uint32_t part) {
    return shape->pieces ? shape->pieces[part] : shape->piece;
}

#endif
