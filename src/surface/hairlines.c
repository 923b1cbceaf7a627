// The twin of shaders/hairlines.glsl. Its numbers were chosen by eye.
#include "brunt/surfaces.h"

#include "base/lattice_noise.h"

brunt_hairlines brunt_hairlines_make(const brunt_fractured *model) {
    if (!model)
        return (brunt_hairlines){.fine = 1, .coarse = 1};
    br_bounds box = br_bounds_of(model->report.bounds);
    double diagonal = br_length(br_bounds_size(box)),
           unit = model->atlas.edge_range > 0 ? model->atlas.edge_range : diagonal / 50;
    return (brunt_hairlines){br_narrow(br_bounds_center(box)), (float)(diagonal / 2 + 4 * unit), (float)(0.8 * unit),
                             (float)(4 * unit), (float)(0.06 * unit)};
}

static double crack_distance(br_vec point) {
    point = br_add_scaled(br_add_scaled(point, br_lattice_noise(br_scale(point, 3.1)), 0.09),
                          br_lattice_noise(br_scale(point, 9.7)), 0.03);
    br_vec corner = br_floor_vec(point), within = br_sub(point, corner);
    double nearest = 8, second = 8;
    for (int k = 0; k < 27; k++) {
        int x = k % 3, y = k / 3 % 3, z = k / 9;
        br_vec side = {x - 1, y - 1, z - 1};
        double square = br_distance_squared(
            br_add_scaled(br_add(side, br_splat(0.1)), br_lattice_draw(br_add(corner, side)), 0.8), within);
        second = br_min(second, br_max(square, nearest));
        nearest = br_min(nearest, square);
    }
    return (sqrt(second) - sqrt(nearest)) / 2;
}

static double crack_line(br_vec position, double spacing, double width) {
    return width > 0 ? 1 - br_smooth_step(0, 1, crack_distance(br_scale(position, 1 / spacing)) * spacing / width) : 0;
}

float brunt_hairline(const brunt_hairlines *hairlines, float edge, float curvature, brunt_vec3 position, float time) {
    if (!hairlines)
        return 0;
    br_vec at = br_widen(position);
    double grown = br_clamp(((double)hairlines->speed * time - br_length(br_sub(at, br_widen(hairlines->origin)))) /
                                hairlines->coarse,
                            0, 1);
    double near = br_max(1 - edge, 0.7 * fabs(2.0 * curvature - 1));
    return (float)br_max(
        crack_line(at, hairlines->coarse, hairlines->width * grown),
        crack_line(at, hairlines->fine, 0.7 * hairlines->width * grown * br_smooth_step(0.05, 0.7, near)));
}
