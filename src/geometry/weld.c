#include "geometry/weld.h"

#include <string.h>

static inline uint32_t hash_of(const float *p) {
    const float unsigned_zeros[3] = {p[0] + 0.0f, p[1] + 0.0f, p[2] + 0.0f};
    uint32_t bits[3];
    memcpy(bits, unsigned_zeros, sizeof bits);
    return (uint32_t)((bits[0] * 0x9e3779b97f4a7c15u + bits[1] * 0xc2b2ae3d27d4eb4fu + bits[2] * 0x94d049bb133111ebu) >>
                      32);
}

void br_weld(br_arena *arena, br_welder *w, const brunt_mesh *mesh, br_points *points) {
    uint32_t size = 16, count = 0;
    while (size < 2 * mesh->vertex_count)
        size *= 2;
    BR_RESIZE(arena, w->table, size);
    BR_RESIZE(arena, w->numbers, mesh->vertex_count);
    BR_RESIZE(arena, *points, mesh->vertex_count);
    uint32_t *table = memset(w->table.at, 0xff, size * sizeof *table), *numbers = w->numbers.at;
    const brunt_stream positions = mesh->positions;
    br_vec *at = points->at;
    for (uint32_t v = 0, end = mesh->vertex_count; v < end; v++) {
        const float *p = brunt_stream_at(positions, 3, v);
        uint32_t slot = hash_of(p) & (size - 1), point;
        while ((point = table[slot]) != BRUNT_NONE &&
               !(at[point].x == p[0] && at[point].y == p[1] && at[point].z == p[2]))
            slot = (slot + 1) & (size - 1);
        if (point == BRUNT_NONE)
            at[table[slot] = point = count++] = br_load(p);
        numbers[v] = point;
    }
    points->count = count;
}
