#include "scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A lump with hollows, ridges and grain, from a point on a cube.
static brunt_vec3 lump(const int cube[3]) {
    double length = sqrt(cube[0] * cube[0] + cube[1] * cube[1] + cube[2] * cube[2]);
    double x = cube[0] / length, y = cube[1] / length, z = cube[2] / length;
    double radius = 1 + 0.3 * sin(3 * x + 1) * sin(4 * y) + 0.15 * sin(7 * z + 2 * x) +
                    0.04 * sin(23 * y) * sin(19 * z) + 0.004 * sin(131 * x + 97 * y) * sin(113 * z);
    return (brunt_vec3){(float)(0.7 * radius * x), (float)(radius * y), (float)(0.85 * radius * z)};
}

brunt_mesh bench_make_scan(int side) {
    uint32_t row_length = (uint32_t)side + 1, count = 6 * row_length * row_length, triangles = 0, state = 1;
    brunt_vec3 *points = calloc(count, sizeof *points);
    uint32_t(*indices)[3] = calloc(2 * (size_t)count, sizeof *indices);
    if (!points || !indices)
        exit(1);
    for (uint32_t p = 0; p < count; p++) {
        int column = (int)(p % row_length), row = (int)(p / row_length % row_length),
            face = (int)(p / row_length / row_length);
        int cube[3], sign = face % 2 ? -1 : 1;
        cube[face / 2] = sign * side;
        cube[(face / 2 + 1) % 3] = sign * (2 * column - side);
        cube[(face / 2 + 2) % 3] = 2 * row - side;
        points[p] = lump(cube);
        if (column < side && row < side) {
            memcpy(indices[triangles++], (uint32_t[]){p, p + 1, p + row_length + 1}, sizeof *indices);
            memcpy(indices[triangles++], (uint32_t[]){p, p + row_length + 1, p + row_length}, sizeof *indices);
        }
    }
    for (uint32_t t = 1; t < triangles; t++) {
        uint32_t held[3], other = ((state = state * 1664525u + 1013904223u) >> 8) % (t + 1);
        memcpy(held, indices[t], sizeof held);
        memmove(indices[t], indices[other], sizeof held);
        memcpy(indices[other], held, sizeof held);
    }
    return (brunt_mesh){count, triangles, {&points->x}, .indices = indices[0]};
}

void bench_free_scan(brunt_mesh *scan) {
    free((void *)scan->positions.data);
    free((void *)scan->indices);
}
