#include "geometry/thicken.h"

#include "geometry/links.h"
#include "geometry/rays.h"

// The default thickness follows the sheet, so that a leaf stays a leaf and a wall gets some body.
static const double SHARE_OF_SHEET = 0.01, SHARE_OF_SHEER_SHEET = 0.003;
static const double THINNEST_OF_MODEL = 0.0005, THICKEST_OF_MODEL = 0.01;
// A panel must not come out through the one behind it, except perhaps near the edges where they meet.
static const double SHARE_OF_ROOM = 0.5;
enum { ROOM_SAMPLES = 40, CRAMPED_ONE_IN = 20 };
// In grains. Anything thinner would be lost in the tolerances of the cut.
static const double THINNEST = 64;

// What stands around the sheets: the sheets themselves, and the solids.
typedef struct surroundings {
    br_surface surface;
    br_bvh bvh;
} surroundings;

static surroundings survey(br_arena *arena, const br_surface *sheets, br_triangles solids) {
    surroundings all = {*sheets};
    all.surface.triangles = (br_triangles){0};
    for (uint32_t i = 0; i < sheets->triangles.count + solids.count; i++)
        BR_PUSH(arena, all.surface.triangles, i < solids.count ? solids.at[i] : sheets->triangles.at[i - solids.count]);
    all.bvh = br_triangle_bvh(arena, &all.surface);
    return all;
}

// How far most of a sheet can grow backwards before it meets another surface.
static double room_behind(br_arena *arena, const br_surface *s, const surroundings *around, br_groups triangles,
                          uint32_t sheet) {
    br_random random = br_random_for(0, sheet);
    br_sample samples[ROOM_SAMPLES];
    br_ranked gaps[ROOM_SAMPLES];
    uint32_t count = br_scatter(s, br_group_items(triangles, sheet), br_group_size(triangles, sheet), &random, samples,
                                ROOM_SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        br_vec back = br_scale(samples[i].normal, -1),
               start = br_add_scaled(samples[i].point, back, THINNEST * s->grain);
        br_hit hit = br_first_hit(&around->surface, &around->bvh, start, back, BR_ADDED);
        gaps[i] = (br_ranked){hit.triangle != BRUNT_NONE && hit.crossing > 0 ? hit.distance : INFINITY, i};
    }
    br_sort_ranked(arena, gaps, count);
    return count ? gaps[count / CRAMPED_ONE_IN].rank : INFINITY;
}

static double *choose_thicknesses(br_arena *arena, const br_surface *s, const br_shells *sheets, br_triangles solids,
                                  double asked) {
    double *thicknesses = BR_NEW(arena, double, sheets->count), size = br_length(br_bounds_size(s->bounds));
    surroundings around = asked > 0 ? (surroundings){0} : survey(arena, s, solids);
    for (uint32_t i = 0; i < sheets->count; i++) {
        double chosen = asked;
        if (!(asked > 0)) {
            bool sheer = s->triangles.at[*br_group_items(sheets->triangles, i)].flags & BR_SHEER;
            chosen = (sheer ? SHARE_OF_SHEER_SHEET : SHARE_OF_SHEET) * sqrt(sheets->at[i].area);
            chosen = br_min(chosen, SHARE_OF_ROOM * room_behind(arena, s, &around, sheets->triangles, i));
            chosen = br_clamp(chosen, THINNEST_OF_MODEL * size, THICKEST_OF_MODEL * size);
        }
        thicknesses[i] = br_max(chosen, THINNEST * s->grain);
    }
    return thicknesses;
}

// Copies the triangles onto new points, and leaves them as the surface's only ones.
static void isolate(br_surface *s, br_arena *scratch, br_triangles fronts) {
    uint32_t *copies = BR_NONES(scratch, s->points.count);
    s->triangles = (br_triangles){0};
    for (uint32_t i = 0; i < fronts.count; i++) {
        br_triangle t = fronts.at[i];
        for (int k = 0; k < 3; k++) {
            if (copies[t.points[k]] == BRUNT_NONE)
                copies[t.points[k]] = br_add_point(s, br_corner(s, &t, k));
            t.points[k] = copies[t.points[k]];
        }
        BR_PUSH(s->arena, s->triangles, t);
    }
}

static void add_rim(br_surface *s, br_triangles *out, const br_triangle *front, int k, const uint32_t *backs) {
    uint32_t a = front->points[k], b = front->points[(k + 1) % 3];
    br_vec outward = br_unit(br_cross(br_sub(s->points.at[b], s->points.at[a]), br_triangle_vector(s, front)));
    uint32_t row_a = br_turn_row(s, front->rows[k], outward), row_b = br_turn_row(s, front->rows[(k + 1) % 3], outward);
    uint16_t flags = BR_ADDED | (front->flags & BR_SHEER);
    BR_PUSH(s->arena, *out, (br_triangle){{b, a, backs[a]}, {row_b, row_a, row_a}, 0, front->material, flags});
    BR_PUSH(s->arena, *out, (br_triangle){{b, backs[a], backs[b]}, {row_b, row_a, row_b}, 0, front->material, flags});
}

uint32_t br_add_slabs(br_surface *s, br_triangles fronts, double thickness) {
    br_arena *scratch = br_arena_open(s->arena);
    br_triangles out = s->triangles;
    br_links links = {0};
    isolate(s, scratch, fronts);
    br_link(s, &links);
    br_separate_fans(s, &links);
    br_shells sheets = br_find_shells(scratch, s, &links);
    const double *thicknesses = choose_thicknesses(scratch, s, &sheets, out, thickness);
    br_vec *moves = br_outward_moves(scratch, s, 1);
    uint32_t *backs = BR_NONES(scratch, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_triangle front = s->triangles.at[i], back = front;
        double depth = thicknesses[sheets.of_triangle[i]];
        br_flip(s, &back);
        back.flags |= BR_ADDED;
        for (int k = 0; k < 3; k++) {
            uint32_t point = back.points[k];
            if (backs[point] == BRUNT_NONE)
                backs[point] = br_add_point(s, br_add_scaled(s->points.at[point], moves[point], -depth));
            back.points[k] = backs[point];
        }
        BR_PUSH(s->arena, out, front);
        BR_PUSH(s->arena, out, back);
        for (int k = 0; k < 3; k++)
            if (links.twins[3 * i + k] == BRUNT_NONE)
                add_rim(s, &out, &front, k, backs);
    }
    br_free(s->arena, s->triangles.at);
    s->triangles = out;
    br_arena_close(scratch);
    return sheets.count;
}
