// The twin of shaders/flat_noise.glsl.
#ifndef BR_FLAT_NOISE_H
#define BR_FLAT_NOISE_H

#include "base/lattice_noise.h"

static inline br_vec br_flat_noise(double x, double y, double seed) {
    double left = floor(x), top = floor(y), across = br_smooth_step(0, 1, x - left);
    br_vec rows[2];
    for (int k = 0; k < 2; k++)
        rows[k] = br_lerp(br_lattice_draw((br_vec){left, top + k, seed}),
                          br_lattice_draw((br_vec){left + 1, top + k, seed}), across);
    return br_lerp(rows[0], rows[1], br_smooth_step(0, 1, y - top));
}

typedef struct br_flat_cell {
    br_vec draw;
    double distance;
} br_flat_cell;

static inline br_flat_cell br_flat_cell_at(double x, double y, double seed, double soft) {
    br_flat_cell first = {br_splat(9), 9}, second = first;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            br_vec corner = {floor(x) + column, floor(y) + row, seed}, draw = br_lattice_draw(corner);
            br_vec mixed = br_scale((br_vec){draw.z, draw.x, draw.y}, 7.3);
            br_flat_cell own = {br_sub(mixed, br_floor_vec(mixed)),
                                br_length((br_vec){corner.x + draw.x - x, corner.y + draw.y - y, 0})};
            second = own.distance < first.distance ? first : own.distance < second.distance ? own : second;
            first = own.distance < first.distance ? own : first;
        }
    }
    double border = (second.distance - first.distance) / 2;
    return (br_flat_cell){
        br_add_scaled(br_splat(-1), br_lerp(second.draw, first.draw, br_smooth_step(-soft, soft, border)), 2), border};
}

#endif
