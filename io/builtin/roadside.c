// What stands beside 400 m of a road along Z: a verge from x = 0, with lamps that reach towards -X, trees and blocks.
#include "builtin/paint.h"
#include "builtin/shapes.h"

enum { LAMPS = 10, TREES = 24, BLOCKS = 9, BLOCK_ROWS = 2 };

// m
static const double HALF_LENGTH = 200, DEPTH = 130, VERGE = 0.1, SUNK = 0.05, STOREY = 3.5;

// One in each of `count` equal lengths. `shift` is a share of such a length.
static double place_along(uint32_t index, uint32_t count, double shift) {
    return HALF_LENGTH * (2 * (index + 0.5 + shift) / count - 1);
}

// No two are quite in line, or the verge between them would be cut into slivers.
static void add_lamp(br_shapes *shapes, uint32_t index) {
    static const br_flat POST[] = {{0.13, SUNK}, {0.06, 8.6}};
    static const br_flat ARM[] = {{-2.2, 8.9}, {0.02, 8.4}, {0.02, 8.52}, {-2.2, 9}};
    br_shapes_place(shapes, 0, (br_vec){0.7 + 0.7 * br_scatter(index, 0, 10), 0, place_along(index, LAMPS, 0)});
    br_add_turned(shapes, POST, BR_COUNT_OF(POST), 6, 0, BR_ALLOY);
    br_add_prism(shapes, ARM, BR_COUNT_OF(ARM), -0.04, 0.04, BR_ALLOY, BR_ALLOY);
    br_add_box(shapes, (br_vec){-3, 8.87, -0.16}, (br_vec){-2.1, 9.04, 0.16}, BR_GUNMETAL);
}

// A poplar, or with a wider crown a lime.
static void add_tree(br_shapes *shapes, uint32_t index) {
    enum { RINGS = 7 };
    static const double WIDTHS[RINGS] = {0.25, 0.75, 0.97, 1, 0.85, 0.55, 0.12};
    double height = 5.5 + 4 * br_scatter(index, 0, 1), radius = 1.4 + 1.5 * br_scatter(index, 0, 2), clear = 1.8;
    br_flat crown[RINGS];
    for (uint32_t i = 0; i < RINGS; i++)
        crown[i] =
            (br_flat){radius * WIDTHS[i] * (0.9 + 0.2 * br_scatter(index, i, 3)), clear + height * i / (RINGS - 1)};
    br_shapes_place(
        shapes, 0,
        (br_vec){9 + 9 * br_scatter(index, 0, 4), 0, place_along(index, TREES, 0.5 * br_scatter(index, 0, 5) - 0.25)});
    br_add_turned(shapes, (br_flat[]){{0.24, SUNK}, {0.15, clear + 0.4}}, 2, 6, 0, BR_UNDERSEAL);
    br_add_turned(shapes, crown, RINGS, 9, 0, BR_LEAVES);
}

// The back row is taller, and stands in the gaps of the front one.
static void add_block(br_shapes *shapes, uint32_t index, uint32_t row) {
    static const br_finish WALLS[] = {BR_OFFICES, BR_FLATS, BR_CURTAIN_WALL};
    double storeys = br_round(row ? 8 + 14 * br_scatter(index, row, 6) : 3 + 5 * br_scatter(index, row, 6));
    double half = STOREY * br_round(3 + 1.6 * br_scatter(index, row, 7)), top = STOREY * storeys;
    double front = STOREY * br_round((row ? 24 : 10) + 3 * br_scatter(index, row, 8)), back = front + 6 * STOREY;
    double middle = STOREY * br_round(place_along(index, BLOCKS, row ? 0.1 : -0.1) / STOREY);
    br_shapes_place(shapes, 0, (br_vec){0, 0, middle});
    br_add_box(shapes, (br_vec){front, SUNK, -half}, (br_vec){back, top + SUNK, half},
               WALLS[(index + row + (br_scatter(index, row, 9) > 0.6)) % BR_COUNT_OF(WALLS)]);
    br_add_box(shapes, (br_vec){front - 0.3, top, -half - 0.3}, (br_vec){back + 0.3, top + 0.9, half + 0.3},
               BR_CAST_CONCRETE);
    br_add_box(shapes, (br_vec){front + 6, top + 0.5, -half / 2}, (br_vec){back - 7, top + 3.6, half / 4},
               BR_CAST_CONCRETE);
}

void br_add_roadside(br_shapes *shapes) {
    br_shapes_name(shapes, "verge");
    br_add_box(shapes, (br_vec){0, 0, -HALF_LENGTH}, (br_vec){DEPTH, VERGE, HALF_LENGTH}, BR_GRASS);
    br_shapes_name(shapes, "lamps");
    for (uint32_t i = 0; i < LAMPS; i++)
        add_lamp(shapes, i);
    br_shapes_name(shapes, "trees");
    for (uint32_t i = 0; i < TREES; i++)
        add_tree(shapes, i);
    br_shapes_name(shapes, "blocks");
    for (uint32_t i = 0; i < BLOCKS * BLOCK_ROWS; i++)
        add_block(shapes, i % BLOCKS, i / BLOCKS);
}
