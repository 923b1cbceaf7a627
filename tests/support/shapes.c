#include "support/shapes.h"

#include "base/angle.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

static void *resized(void *memory, size_t bytes) {
    void *moved = realloc(memory, bytes);
    if (!moved)
        abort();
    return moved;
}

static void add_triangle(shape *s, const br_vec corners[3], const float uvs[6]) {
    if (s->count == s->capacity) {
        s->capacity = 2 * s->capacity + 64;
        s->vertices = resized(s->vertices, 3 * sizeof(shape_vertex) * s->capacity);
        s->materials = resized(s->materials, sizeof(uint32_t) * s->capacity);
    }
    br_vec normal = br_unit(br_area_vector(corners[0], corners[1], corners[2]));
    for (size_t k = 0; k < 3; k++) {
        shape_vertex *vertex = &s->vertices[3 * (size_t)s->count + k];
        br_store(vertex->position, corners[k]);
        br_store(vertex->normal, normal);
        memcpy(vertex->uv, uvs + 2 * k, sizeof vertex->uv);
    }
    s->materials[s->count++] = s->material;
}

void shape_triangle(shape *s, br_vec a, br_vec b, br_vec c) {
    add_triangle(s, (br_vec[]){a, b, c}, (float[]){0, 0, 1, 0, 1, 1});
}

void shape_quad(shape *s, br_vec a, br_vec b, br_vec c, br_vec d) {
    shape_triangle(s, a, b, c);
    add_triangle(s, (br_vec[]){a, c, d}, (float[]){0, 0, 1, 1, 0, 1});
}

void shape_box(shape *s, br_vec min, br_vec max) {
    static const int FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    br_vec c[8];
    for (int i = 0; i < 8; i++)
        c[i] = (br_vec){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    for (int f = 0; f < 6; f++)
        shape_quad(s, c[FACES[f][0]], c[FACES[f][1]], c[FACES[f][2]], c[FACES[f][3]]);
}

// Not by libm's sine, so that it is the same sphere on every platform.
void shape_sphere(shape *s, br_vec center, double radius, uint32_t rings) {
    for (uint32_t ring = 0; ring < rings; ring++) {
        for (uint32_t step = 0; step < 2 * rings; step++) {
            br_vec p[4];
            for (uint32_t k = 0; k < 4; k++) {
                uint32_t row = ring + k / 2, column = (step + (k == 1 || k == 2)) % (2 * rings);
                double down = BR_PI * row / rings, round = BR_PI * column / rings,
                       wide = row % rings ? br_sine(down) : 0;
                p[k] = br_add_scaled(center, (br_vec){wide * br_cosine(round), br_cosine(down), wide * br_sine(round)},
                                     radius);
            }
            if (ring > 0)
                shape_triangle(s, p[0], p[1], p[2]);
            if (ring + 1 < rings)
                shape_triangle(s, p[0], p[2], p[3]);
        }
    }
}

void shape_remove(shape *s, uint32_t first, uint32_t count) {
    size_t from = (size_t)first + count, after = s->count - from;
    memmove(s->vertices + 3 * (size_t)first, s->vertices + 3 * from, 3 * after * sizeof(shape_vertex));
    memmove(s->materials + first, s->materials + from, after * sizeof(uint32_t));
    s->count -= count;
}

void shape_flip(shape *s, uint32_t first, uint32_t count) {
    for (size_t t = first; t < (size_t)first + count; t++) {
        shape_vertex *corners = s->vertices + 3 * t;
        BR_SWAP(shape_vertex, corners[1], corners[2]);
        for (int k = 0; k < 3; k++)
            br_store(corners[k].normal, br_scale(br_load(corners[k].normal), -1));
    }
}

void shape_move(shape *s, uint32_t first, brunt_pose pose) {
    for (size_t v = 3 * (size_t)first; v < 3 * (size_t)s->count; v++) {
        br_store(s->vertices[v].position, br_transform(pose, br_load(s->vertices[v].position)));
        br_store(s->vertices[v].normal, br_rotate(pose.rotation, br_load(s->vertices[v].normal)));
    }
}

brunt_mesh shape_mesh(const shape *s) {
    return (brunt_mesh){.vertex_count = 3 * s->count,
                        .triangle_count = s->count,
                        .positions = {s->vertices->position, sizeof(shape_vertex)},
                        .normals = {s->vertices->normal, sizeof(shape_vertex)},
                        .uvs = {{s->vertices->uv, sizeof(shape_vertex)}},
                        .materials = s->materials};
}

void shape_free(shape *s) {
    free(s->vertices);
    free(s->materials);
    *s = (shape){0};
}
