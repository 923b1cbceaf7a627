// The surfaces of the built-in models.
#ifndef BR_BUILTIN_FINISHES_H
#define BR_BUILTIN_FINISHES_H

#include "base/arena.h"
#include "brunt/model.h"

typedef enum br_finish {
    BR_BRICK,
    BR_ASHLAR, // Large dressed blocks.
    BR_STONE,  // One piece, with no joints.
    BR_SLATE,
    BR_PLASTER,
    BR_FLOORBOARDS,
    BR_PAINTED_BOARDS,
    BR_WHITE_PAINT,
    BR_CLAY,
    BR_GLASS,
    BR_CLEAR_GLASS,
    BR_ROAD,     // One tile spans both lanes.
    BR_MOTORWAY, // One tile spans all four.
    BR_CAST_CONCRETE,
    BR_TIMBER, // The grain runs along U.
    BR_AMBER_PAINT,
    BR_BLUE_PAINT,
    BR_PALE_PAINT,
    BR_GREEN_PAINT,
    BR_TINTED_GLASS,
    BR_BLACK_PLASTIC,
    BR_UNDERSEAL,
    BR_RUBBER,
    BR_ALLOY,
    BR_CLOTH,
    BR_HEADLIGHT,
    BR_TAIL_LIGHT,
    BR_GUNMETAL,
    BR_GRASS,
    BR_LEAVES,
    BR_OFFICES,      // One tile is four storeys high.
    BR_FLATS,        // Likewise.
    BR_CURTAIN_WALL, // Likewise.
    BR_FINISHES
} br_finish;

brunt_material br_finish_material(br_arena *arena, br_finish finish);

// The width of its texture, in metres.
double br_finish_tile(br_finish finish);

#endif
