// The blade is what the Voronoi cut makes of a plain box.
#include "geometry/voronoi_blade.h"

#include "base/sort.h"
#include "geometry/divide.h"

static br_surface make_box(br_arena *arena, br_bounds box) {
    static const uint32_t QUADS[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    br_surface s = {arena, .layout = {.width = BR_ROW_UV}, .bounds = box, .grain = br_grid_grain(br_grid_over(box))};
    br_add_row(&s, (float[BR_ROW_UV]){0, 1, 0});
    for (int k = 0; k < 8; k++)
        br_add_point(
            &s, (br_vec){k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y, k & 4 ? box.max.z : box.min.z});
    for (uint16_t side = 0; side < 6; side++)
        for (int k = 1; k < 3; k++)
            BR_PUSH(arena, s.triangles,
                    (br_triangle){{QUADS[side][0], QUADS[side][k], QUADS[side][k + 1]}, .material = side});
    return s;
}

// One wall for each cell on each side of the box.
static void add_outer_walls(br_arena *scratch, const br_cut *cut, br_blade *blade) {
    const br_triangles *triangles = &cut->surface->triangles;
    uint32_t *keys = BR_NEW(scratch, uint32_t, triangles->count);
    for (uint32_t t = 0; t < triangles->count; t++)
        keys[t] = cut->cells.at[t] == BRUNT_NONE ? BRUNT_NONE : 6 * cut->cells.at[t] + triangles->at[t].material;
    br_groups groups = br_group(scratch, keys, triangles->count, 6 * cut->cell_count);
    for (uint32_t key = 0; key < 6 * cut->cell_count; key++) {
        double sign = key % 2 ? 1 : -1;
        if (br_group_size(groups, key))
            br_begin_wall(blade, key / 6, BRUNT_NONE,
                          br_scale((br_vec){key % 6 < 2, key % 6 / 2 == 1, key % 6 >= 4}, sign));
        for (uint32_t i = 0; i < br_group_size(groups, key); i++) {
            const uint32_t *p = triangles->at[br_group_items(groups, key)[i]].points;
            BR_PUSH(blade->arena, blade->faces, (br_cap){{p[0], p[1], p[2]}, blade->walls.count - 1});
        }
    }
}

void br_voronoi_blade(br_job *job, br_points sites, br_stretch stretch, const br_frame *frame, br_bounds box,
                      br_blade *blade) {
    br_arena *scratch = br_arena_open(&job->arena);
    br_vec *squashed = BR_NEW(scratch, br_vec, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        squashed[i] = br_into_frame(frame, br_squashed(stretch, sites.at[i]));
    br_voronoi voronoi = br_make_voronoi(scratch, squashed, sites.count, box);
    br_surface s = make_box(scratch, box);
    br_cut cut = br_cut_by_voronoi(job, &s, &voronoi, br_outward_moves(scratch, &s, 1));
    for (uint32_t wall = 0; wall < cut.walls.count; wall++) {
        if (cut.first_cap[wall] < cut.first_cap[wall + 1])
            BR_PUSH(blade->arena, blade->walls, cut.walls.at[wall]);
        for (uint32_t i = cut.first_cap[wall]; i < cut.first_cap[wall + 1]; i++) {
            const br_cap *cap = &cut.caps[i];
            BR_PUSH(blade->arena, blade->faces,
                    (br_cap){{cap->points[0], cap->points[1], cap->points[2]}, blade->walls.count - 1});
        }
    }
    add_outer_walls(scratch, &cut, blade);
    // Normals bend the opposite way to points.
    for (uint32_t wall = 0; wall < blade->walls.count; wall++)
        blade->walls.at[wall].normal = br_squashed(stretch, br_out_of_frame(frame, blade->walls.at[wall].normal));
    for (uint32_t p = 0; p < s.points.count; p++)
        BR_PUSH(blade->arena, blade->points, br_stretched(stretch, br_out_of_frame(frame, s.points.at[p])));
    blade->cell_count = cut.cell_count;
    br_arena_close(scratch);
}
