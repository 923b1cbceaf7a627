// Sums the moments of the cones from one point to each triangle.
#include "fracture/mass.h"

#include "base/vec.h"

// Second moments: (xx, yy, zz) and (yz, zx, xy).
typedef struct moments {
    br_vec squares, products;
} moments;

static moments add_outer(moments sum, br_vec v, double weight) {
    return (moments){br_add_scaled(sum.squares, (br_vec){v.x * v.x, v.y * v.y, v.z * v.z}, weight),
                     br_add_scaled(sum.products, (br_vec){v.y * v.z, v.z * v.x, v.x * v.y}, weight)};
}

void br_weigh_piece(brunt_piece *piece, double density) {
    const brunt_mesh *mesh = &piece->mesh;
    br_vec origin = br_bounds_center(br_bounds_of(piece->bounds)), first = br_splat(0);
    moments second = {0};
    double volume = 0;
    for (const uint32_t *t = mesh->indices, *end = t + 3 * (size_t)mesh->triangle_count; t < end; t += 3) {
        br_vec a = br_sub(br_load(brunt_stream_at(mesh->positions, 3, t[0])), origin);
        br_vec b = br_sub(br_load(brunt_stream_at(mesh->positions, 3, t[1])), origin);
        br_vec c = br_sub(br_load(brunt_stream_at(mesh->positions, 3, t[2])), origin), sum = br_add(br_add(a, b), c);
        double cone = br_dot(a, br_cross(b, c)) * (1.0 / 6), weight = cone * (1.0 / 20);
        volume += cone;
        first = br_add_scaled(first, sum, cone / 4);
        second = add_outer(add_outer(add_outer(add_outer(second, a, weight), b, weight), c, weight), sum, weight);
    }
    br_vec center = volume > 0 ? br_scale(first, 1 / volume) : br_splat(0);
    second = add_outer(second, center, -volume);
    br_vec s = br_scale(second.squares, density), p = br_scale(second.products, -density);
    br_store(piece->inertia, (br_vec){s.y + s.z, p.z, p.y});
    br_store(piece->inertia + 3, (br_vec){p.z, s.z + s.x, p.x});
    br_store(piece->inertia + 6, (br_vec){p.y, p.x, s.x + s.y});
    piece->center = br_narrow(br_add(origin, center));
    piece->volume = (float)volume;
    piece->mass = (float)(volume * density);
}
