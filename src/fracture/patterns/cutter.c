// A blade from the user's mesh, which is repaired as any model is.
#include "fracture/patterns/pattern.h"

#include "base/sets.h"
#include "geometry/links.h"

// The cosine of the widest bend within one wall.
static const double GENTLE_BEND = 0.9;

typedef struct repair {
    const br_pattern *pattern;
    br_solid solid;
} repair;

static void repair_cutter(void *context) {
    repair *r = context;
    br_load_options options = {brunt_repair_def_default(), BRUNT_NONE, BRUNT_AUTO};
    options.repair.open_shells = BRUNT_OPEN_FILL;
    br_make_solid(r->pattern->job, r->pattern->def->cutter, &options, &r->solid);
}

// A wall has one projection for its UVs, so all of it must face much the same way.
static uint32_t *find_walls(br_surface *s) {
    br_links links = {0};
    br_link(s, &links);
    uint32_t *sets = br_sets_make(s->arena, s->triangles.count);
    for (uint32_t half = 0; half < 3 * s->triangles.count; half++) {
        if (links.twins[half] > half)
            continue;
        br_vec a = br_unit(br_triangle_vector(s, &s->triangles.at[half / 3]));
        br_vec b = br_unit(br_triangle_vector(s, &s->triangles.at[links.twins[half] / 3]));
        if (br_dot(a, b) > GENTLE_BEND && br_dominant_axis(a) == br_dominant_axis(b))
            br_sets_join(sets, half / 3, links.twins[half] / 3);
    }
    return sets;
}

double br_cutter_blade(const br_pattern *p, br_blade *blade) {
    repair r = {p};
    brunt_error error;
    if (!br_try(&p->job->arena, repair_cutter, &r, &error))
        br_fail(&p->job->arena, error.code, "The cutter cannot be used. %s", error.message);
    br_surface *s = &r.solid.surface;
    uint32_t *sets = find_walls(s), count = br_sets_number(sets, s->triangles.count);
    br_groups walls = br_group(s->arena, sets, s->triangles.count, count);
    for (uint32_t wall = 0; wall < count; wall++) {
        br_vec normal = br_splat(0);
        for (uint32_t i = 0; i < br_group_size(walls, wall); i++) {
            const br_triangle *t = &s->triangles.at[br_group_items(walls, wall)[i]];
            normal = br_add(normal, br_triangle_vector(s, t));
            BR_PUSH(blade->arena, blade->faces, (br_cap){{t->points[0], t->points[1], t->points[2]}, wall});
        }
        br_begin_wall(blade, 0, 1, normal);
    }
    blade->points = s->points;
    blade->cell_count = 2;
    blade->outer_cell = 1;
    blade->curved = true;
    return r.solid.report.volume;
}
