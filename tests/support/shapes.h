// Small meshes for tests, as loose triangles.
#ifndef TEST_SHAPES_H
#define TEST_SHAPES_H

#include "base/vec.h"
#include "brunt/mesh.h"

typedef struct shape_vertex {
    float position[3], normal[3], uv[2];
} shape_vertex;

// Start from all zero. Each triangle has three vertices of its own, a flat normal, and the current `material`.
typedef struct shape {
    shape_vertex *vertices;
    uint32_t *materials;
    uint32_t count, capacity, material;
} shape;

void shape_triangle(shape *s, br_vec a, br_vec b, br_vec c);
// Two triangles, with UVs from 0 to 1.
void shape_quad(shape *s, br_vec a, br_vec b, br_vec c, br_vec d);
// Two triangles a face, in the order -x, +x, -y, +y, -z, +z.
void shape_box(shape *s, br_vec min, br_vec max);
void shape_sphere(shape *s, br_vec center, double radius, uint32_t rings);

void shape_remove(shape *s, uint32_t first, uint32_t count);
void shape_flip(shape *s, uint32_t first, uint32_t count);
// Moves the triangles from `first` on.
void shape_move(shape *s, uint32_t first, brunt_pose pose);

brunt_mesh shape_mesh(const shape *s);
void shape_free(shape *s);

#endif
