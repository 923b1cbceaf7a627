// The concrete frame of a tower of six storeys, 21 m tall, which stands on nine columns.
#include "builtin/shapes.h"

enum { STOREYS = 6, ROWS = 3 };

// m
static const double BAY = 4, HALF_COLUMN = 0.3, STOREY = 3.2, LOBBY = 4.2, SLAB = 0.35, EAVES = 0.55;
static const double SILL = 0.9, WALL = 0.22, SUNK = 0.05;

void br_add_tower(br_shapes *shapes) {
    double edge = BAY + EAVES, top = LOBBY + (STOREYS - 1) * STOREY;
    br_shapes_name(shapes, "columns");
    for (int i = 0; i < ROWS * ROWS; i++) {
        int row = i / ROWS;
        double x = (i % ROWS - 1) * BAY, z = (row - 1) * BAY;
        br_add_box(shapes, (br_vec){x - HALF_COLUMN, 0, z - HALF_COLUMN},
                   (br_vec){x + HALF_COLUMN, top - SUNK, z + HALF_COLUMN}, BR_CAST_CONCRETE);
    }
    br_shapes_name(shapes, "floors");
    for (int storey = 0; storey < STOREYS; storey++) {
        double floor = LOBBY + storey * STOREY;
        br_add_box(shapes, (br_vec){-edge, floor - SLAB, -edge}, (br_vec){edge, floor, edge}, BR_CAST_CONCRETE);
    }
    br_shapes_name(shapes, "walls");
    for (uint32_t i = 0; i < 4 * STOREYS; i++) {
        uint32_t storey = i / 4;
        double floor = LOBBY + storey * STOREY, face = edge - SUNK;
        br_shapes_place(shapes, i % 4, br_splat(0));
        br_add_box(shapes, (br_vec){-face, floor - SUNK, face - WALL}, (br_vec){face - SUNK, floor + SILL, face},
                   BR_BRICK);
    }
}
