// The inside of a rest map.
#ifndef BR_REST_MAP_H
#define BR_REST_MAP_H

#include "surface/wound.h"

enum { BR_MAP_TILE = 8 };

typedef struct br_rest_map {
    brunt_rest_map shown;
    br_arena arena;
    uint32_t tiles_across;
    brunt_box *tiles; // Of each square of texels, in the reference pose.
} br_rest_map;

#endif
