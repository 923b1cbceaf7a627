// Sums the moments of the cones from one point to each triangle.
#include "fracture/mass.h"

#include "base/vec.h"

// Second moments: (xx, yy, zz) and (yz, zx, xy).
typedef struct moments {
    br_vec squares, products;
} moments;

static inline moments outer(br_vec v) {
    return (moments){{v.x * v.x, v.y * v.y, v.z * v.z}, {v.y * v.z, v.z * v.x, v.x * v.y}};
}

static inline moments add(moments a, moments b) {
    return (moments){br_add(a.squares, b.squares), br_add(a.products, b.products)};
}

static inline moments add_scaled(moments a, moments b, double weight) {
    return add(a, (moments){br_scale(b.squares, weight), br_scale(b.products, weight)});
}

void br_weigh_piece(brunt_piece *piece, double density) {
    const brunt_mesh *mesh = &piece->mesh;
    br_vec origin = br_bounds_center(br_bounds_of(piece->bounds)), first = br_splat(0);
    moments second = {0};
    double volume = 0;
    const float *positions = mesh->positions.data;
    size_t step = mesh->positions.stride / sizeof(float);
    for (const uint32_t *t = mesh->indices, *end = t + 3 * (size_t)mesh->triangle_count; t < end; t += 3) {
        br_vec a = br_sub(br_load(positions + step * t[0]), origin);
        br_vec b = br_sub(br_load(positions + step * t[1]), origin);
        br_vec c = br_sub(br_load(positions + step * t[2]), origin);
        double cone = br_dot(a, br_cross(b, c)) * (1.0 / 6), weight = cone * (1.0 / 20);
        volume += cone;
        first = br_add_scaled(first, br_add(br_add(a, b), c), cone / 4);
        second = add_scaled(second, add(add(outer(br_add(a, b)), outer(br_add(b, c))), outer(br_add(c, a))), weight);
    }
    br_vec center = volume > 0 ? br_scale(first, 1 / volume) : br_splat(0);
    second = add_scaled(second, outer(center), -volume);
    br_vec s = br_scale(second.squares, density), p = br_scale(second.products, -density);
    br_store(piece->inertia, (br_vec){s.y + s.z, p.z, p.y});
    br_store(piece->inertia + 3, (br_vec){p.z, s.z + s.x, p.x});
    br_store(piece->inertia + 6, (br_vec){p.y, p.x, s.x + s.y});
    piece->center = br_narrow(br_add(origin, center));
    piece->volume = (float)volume;
    piece->mass = (float)(volume * density);
}
