#include "geometry/thicken.h"

#include "geometry/links.h"

// The default thickness follows the sheet, so that a leaf stays a leaf and a wall gets some body.
static const double SHARE_OF_SHEET = 0.01, SHARE_OF_SHEER_SHEET = 0.003;
static const double THINNEST_OF_MODEL = 0.0005, THICKEST_OF_MODEL = 0.01;
// In grains. Anything thinner would be lost in the tolerances of the cut.
static const double THINNEST = 64;

static double thickness_of(const br_surface *s, const br_shell *sheet, bool sheer, double asked) {
    double size = br_length(br_bounds_size(s->bounds));
    double chosen = br_clamp((sheer ? SHARE_OF_SHEER_SHEET : SHARE_OF_SHEET) * sqrt(sheet->area),
                             THINNEST_OF_MODEL * size, THICKEST_OF_MODEL * size);
    return br_max(asked > 0 ? asked : chosen, THINNEST * s->grain);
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
    br_vec *moves = br_outward_moves(scratch, s, 1);
    uint32_t *backs = BR_NONES(scratch, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_triangle front = s->triangles.at[i], back = front;
        double depth = thickness_of(s, &sheets.at[sheets.of_triangle[i]], front.flags & BR_SHEER, thickness);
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
