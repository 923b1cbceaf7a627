// Normals and UVs for a mesh that came without them.
#include "geometry/load.h"

#include "base/sort.h"

#include <string.h>

// Generated normals are smooth across edges that turn by less than 35 degrees.
static const double CREASE_COSINE = 0.819, HALF_CREASE_COSINE = 0.954;
// Past this many triangles at a point, smoothing would cost their square.
enum { MOST_SMOOTHED = 256 };

static bool lacks_normal(const br_surface *s, uint32_t row) {
    const float *normal = br_row(s, row);
    return normal[0] == 0 && normal[1] == 0 && normal[2] == 0;
}

static uint32_t count_lacking_normals(const br_surface *s) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        const uint32_t *rows = s->triangles.at[i].rows;
        count += lacks_normal(s, rows[0]) || lacks_normal(s, rows[1]) || lacks_normal(s, rows[2]);
    }
    return count;
}

typedef struct facet {
    brunt_vec3 normal;
    float area;
    uint32_t side; // Of a box, that it faces most: 2 * axis, plus 1 for the negative one.
} facet;

// A neighbour that is wound the wrong way still counts, turned round.
static br_vec smooth_normal(const facet *facets, const uint32_t *corners, uint32_t count, uint32_t own) {
    br_vec normal = br_widen(facets[own / 3].normal), sum = br_splat(0);
    for (uint32_t i = 0; i < count && count <= MOST_SMOOTHED; i++) {
        const facet *other = &facets[corners[i] / 3];
        double cosine = br_dot(normal, br_widen(other->normal));
        if (fabs(cosine) > CREASE_COSINE)
            sum = br_add_scaled(sum, br_widen(other->normal), cosine > 0 ? other->area : -other->area);
    }
    return br_dot(sum, sum) > 0 ? br_unit(sum) : br_dot(normal, normal) > 0 ? normal : (br_vec){0, 1, 0};
}

// The normal that all of a point's corners share when no crease can pass through it, or else zero.
static br_vec shared_normal(const facet *facets, const uint32_t *corners, uint32_t count) {
    br_vec sum = br_splat(0);
    for (uint32_t i = 0; i < count; i++)
        sum = br_add_scaled(sum, br_widen(facets[corners[i] / 3].normal), facets[corners[i] / 3].area);
    br_vec mean = br_unit(sum);
    double least = 1;
    for (uint32_t i = 0; i < count; i++)
        least = br_min(least, br_dot(mean, br_widen(facets[corners[i] / 3].normal)));
    return least > HALF_CREASE_COSINE ? mean : br_splat(0);
}

// Each side of the box reads upright from outside.
static void project_uv(const br_surface *s, uint32_t side, br_vec point, float *uv) {
    br_vec p = br_scale(br_sub(point, s->bounds.min), 1 / s->tile);
    double sign = side % 2 ? -1 : 1;
    uv[0] = (float)(side / 2 == 0 ? -sign * p.z : sign * p.x);
    uv[1] = (float)(side / 2 == 1 ? p.z : -p.y);
}

static void complete_point(br_surface *s, const facet *facets, br_groups at_point, uint32_t point, bool project) {
    const uint32_t *corners = br_group_items(at_point, point);
    uint32_t count = br_group_size(at_point, point), made = BRUNT_NONE, made_from = BRUNT_NONE, made_side = 0;
    br_vec shared = shared_normal(facets, corners, count);
    bool creased = br_dot(shared, shared) == 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *row = &s->triangles.at[corners[i] / 3].rows[corners[i] % 3], side = facets[corners[i] / 3].side;
        if (creased || *row != made_from || side != made_side) {
            bool smooth = lacks_normal(s, *row);
            if (!smooth && !project)
                continue;
            made_from = *row;
            made_side = side;
            made = br_copy_row(s, *row);
            if (smooth)
                br_store(br_row(s, made), creased ? smooth_normal(facets, corners, count, corners[i]) : shared);
            if (project)
                project_uv(s, side, s->points.at[point], br_row(s, made) + BR_ROW_UV);
        }
        *row = made;
    }
}

static void complete_points(br_surface *s, br_arena *scratch, bool project) {
    facet *facets = BR_NEW(scratch, facet, s->triangles.count);
    uint32_t *points = BR_NEW(scratch, uint32_t, 3 * (size_t)s->triangles.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_vec vector = br_triangle_vector(s, &s->triangles.at[i]);
        int axis = br_dominant_axis(vector);
        facets[i] =
            (facet){br_narrow(br_unit(vector)), (float)br_length(vector), 2 * axis + (br_component(vector, axis) < 0)};
        memcpy(points + 3 * (size_t)i, s->triangles.at[i].points, 3 * sizeof *points);
    }
    br_groups at_point = br_group(scratch, points, 3 * s->triangles.count, s->points.count);
    for (uint32_t point = 0; point < s->points.count; point++)
        complete_point(s, facets, at_point, point, project);
}

void br_complete_rows(br_surface *s, bool project, brunt_mesh_report *report) {
    report->repairs[BRUNT_REPAIR_NORMALS_GENERATED] = count_lacking_normals(s);
    report->repairs[BRUNT_REPAIR_UVS_GENERATED] = project ? s->triangles.count : 0;
    if (!project && !report->repairs[BRUNT_REPAIR_NORMALS_GENERATED])
        return;
    br_arena *scratch = br_arena_open(s->arena);
    complete_points(s, scratch, project);
    br_arena_close(scratch);
}
