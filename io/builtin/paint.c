#include "builtin/paint.h"

#include "files.h"

double br_noise(double u, double v, uint32_t across, uint32_t down, uint32_t seed) {
    double x = (u + 1) * across, y = (v + 1) * down;
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    double s = x - column, t = y - row;
    s = s * s * (3 - 2 * s);
    t = t * t * (3 - 2 * t);
    uint32_t left = column & (across - 1), right = (column + 1) & (across - 1);
    uint32_t top = row & (down - 1), bottom = (row + 1) & (down - 1);
    double upper = br_scatter(left, top, seed) * (1 - s) + br_scatter(right, top, seed) * s;
    double lower = br_scatter(left, bottom, seed) * (1 - s) + br_scatter(right, bottom, seed) * s;
    return 2 * (upper * (1 - t) + lower * t) - 1;
}

double br_clouds(double u, double v, uint32_t bumps, uint32_t seed) {
    // The shifts keep the octaves' grids from lining up.
    return 0.55 * br_noise(u, v, bumps, bumps, seed) +
           0.3 * br_noise(u + 0.371, v + 0.613, 2 * bumps, 2 * bumps, seed + 101) +
           0.15 * br_noise(u + 0.737, v + 0.193, 4 * bumps, 4 * bumps, seed + 202);
}

br_cell br_cell_at(double u, double v, uint32_t cells, uint32_t seed) {
    double x = (u + 2) * cells, y = (v + 2) * cells, nearest = INFINITY, second = INFINITY;
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    br_cell cell = {0};
    for (uint32_t j = row - 1; j <= row + 1; j++) {
        for (uint32_t i = column - 1; i <= column + 1; i++) {
            // One draw gives three numbers, from its high, middle and low bits.
            double draw = br_scatter(i & (cells - 1), j & (cells - 1), seed);
            uint32_t bits = (uint32_t)(draw * 0x1p24);
            double dx = x - i - draw, dy = y - j - (bits >> 8 & 255) / 256.0, square = dx * dx + dy * dy;
            second = br_min(second, br_max(square, nearest));
            if (square < nearest) {
                nearest = square;
                cell = (br_cell){(bits & 255) / 256.0, 0, {dx, dy}};
            }
        }
    }
    cell.margin = (sqrt(second) - sqrt(nearest)) / 2;
    return cell;
}

static void put_pixel(uint8_t *pixel, br_vec color) {
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(br_clamp(br_component(color, i), 0, 1) * 255 + 0.5);
    pixel[3] = 255;
}

static const brunt_image *new_image(br_arena *arena, const char *name, uint32_t side, const uint8_t *pixels) {
    return br_clone(arena, &(brunt_image){name, side, side, pixels}, 1, sizeof(brunt_image));
}

void br_paint(br_arena *arena, br_pattern *pattern, uint32_t side, br_vec tint, brunt_material *material) {
    size_t count = (size_t)side * side, last = side - 1;
    uint8_t *colors = BR_NEW(arena, uint8_t, 4 * count), *normals = BR_NEW(arena, uint8_t, 4 * count);
    float *heights = BR_NEW(arena, float, count);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            br_texel texel = pattern((x + 0.5) / side, (y + 0.5) / side);
            br_vec color = {texel.color.x * tint.x, texel.color.y * tint.y, texel.color.z * tint.z};
            put_pixel(colors + 4 * ((size_t)y * side + x), color);
            heights[(size_t)y * side + x] = (float)texel.height;
        }
    }
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            // Green points up the picture, as in glTF.
            double rightwards = heights[y * side + ((x + 1) & last)] - heights[y * side + ((x - 1) & last)];
            double upwards = heights[((y - 1) & last) * side + x] - heights[((y + 1) & last) * side + x];
            br_vec normal = br_unit((br_vec){-rightwards, -upwards, 2.0 / side});
            put_pixel(normals + 4 * (y * side + x), br_add_scaled(br_splat(0.5), normal, 0.5));
        }
    }
    br_free(arena, heights);
    material->base_color_map.image = new_image(arena, br_format(arena, "%s_color", material->name), side, colors);
    material->normal_map.image = new_image(arena, br_format(arena, "%s_normal", material->name), side, normals);
}
