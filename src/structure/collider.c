#include "structure/collider.h"

#include "base/array.h"
#include "brunt/physics.h"

// Every axis gains this share of the inertia's trace, or a needle would whirl about its length at the least touch.
#define STEADYING 0.01

// A box in its own axes: the thinnest first, the longest last.
typedef struct slab {
    br_vec axes[3];
    double low[3], high[3];
} slab;

static void measure_axis(slab *s, int k, br_vec axis, const br_collider_part *part) {
    s->axes[k] = axis;
    s->low[k] = INFINITY;
    s->high[k] = -INFINITY;
    for (uint32_t i = 0; i < part->point_count; i++) {
        double reach = br_dot(br_widen(part->points[i]), axis);
        s->low[k] = br_min(s->low[k], reach);
        s->high[k] = br_max(s->high[k], reach);
    }
}

static double width(const slab *s, int k) {
    return s->high[k] - s->low[k];
}

static slab fit_slab(const br_collider_part *part, const brunt_hull *hull) {
    slab best, trial;
    measure_axis(&best, 0, (br_vec){0, 1, 0}, part);
    for (uint32_t t = 0; hull && t < hull->triangle_count; t++) {
        const uint8_t *corners = hull->triangles + 3 * t;
        br_vec normal = br_area_vector(br_widen(part->points[corners[0]]), br_widen(part->points[corners[1]]),
                                       br_widen(part->points[corners[2]]));
        if (!(br_dot(normal, normal) > 0))
            continue;
        measure_axis(&trial, 0, br_unit(normal), part);
        if (width(&trial, 0) < width(&best, 0))
            measure_axis(&best, 0, trial.axes[0], part);
    }
    br_vec thin = best.axes[0], longest = br_scale(br_perpendicular(thin), BR_MIN_THICKNESS);
    for (uint32_t i = 0; i < part->point_count; i++) {
        br_vec point = br_sub(br_widen(part->points[i]), part->middle),
               across = br_add_scaled(point, thin, -br_dot(point, thin));
        if (br_dot(across, across) > br_dot(longest, longest))
            longest = across;
    }
    measure_axis(&best, 2, br_unit(longest), part);
    measure_axis(&best, 1, br_cross(best.axes[2], thin), part);
    return best;
}

static double padding(const slab *s, int k) {
    return br_max(0, BR_MIN_THICKNESS - width(s, k)) / 2;
}

static void set_box(br_collider_part *part, const slab *s) {
    for (int corner = 0; corner < 8; corner++) {
        br_vec point = {0};
        for (int k = 0; k < 3; k++)
            point = br_add_scaled(point, s->axes[k],
                                  corner >> k & 1 ? s->high[k] + padding(s, k) : s->low[k] - padding(s, k));
        part->box[corner] = br_narrow(point);
    }
}

// A card becomes a prism with its outline, whose flat faces let it lie still.
static void thicken(br_arena *arena, br_collider_part *part, const slab *s) {
    uint32_t given = part->point_count;
    uint32_t kept = given < BRUNT_MAX_SHAPE_POINTS / 2 ? given : BRUNT_MAX_SHAPE_POINTS / 2;
    brunt_vec3 *points = BR_NEW(arena, brunt_vec3, 2 * kept);
    for (uint32_t i = 0; i < kept; i++) {
        br_vec point = br_widen(part->points[i * given / kept]);
        double height = br_dot(point, s->axes[0]);
        points[2 * i] = br_narrow(br_add_scaled(point, s->axes[0], s->low[0] - padding(s, 0) - height));
        points[2 * i + 1] = br_narrow(br_add_scaled(point, s->axes[0], s->high[0] + padding(s, 0) - height));
    }
    part->points = points;
    part->point_count = 2 * kept;
}

// A speck too small to have a hull stands in its bounding box.
static void copy_points(br_arena *arena, br_collider_part *part, const brunt_piece *piece, const brunt_hull *hull,
                        double scale) {
    part->point_count = hull ? hull->point_count : 8;
    part->points = BR_NEW(arena, brunt_vec3, part->point_count);
    brunt_vec3 low = piece->bounds.min, high = piece->bounds.max;
    for (uint32_t i = 0; i < part->point_count; i++) {
        brunt_vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        part->points[i] =
            br_narrow(br_scale(br_sub(br_widen(hull ? hull->points[i] : corner), br_widen(piece->center)), scale));
        part->middle = br_add_scaled(part->middle, br_widen(part->points[i]), 1.0 / part->point_count);
    }
}

static void set_part(br_arena *arena, br_collider_part *part, const brunt_piece *piece, const brunt_hull *hull,
                     double scale) {
    copy_points(arena, part, piece, hull, scale);
    slab s = fit_slab(part, hull);
    set_box(part, &s);
    if (padding(&s, 1) > 0 || padding(&s, 2) > 0) {
        part->points = part->box;
        part->point_count = 8;
    } else if (padding(&s, 0) > 0) {
        thicken(arena, part, &s);
    }
}

static void set_shape(br_arena *arena, br_collider *collider, const brunt_piece *piece, double scale) {
    BR_ARRAY(brunt_vec3) points = {0};
    collider->part_count = piece->hull_count ? piece->hull_count : 1;
    collider->parts = BR_ZEROED(arena, br_collider_part, collider->part_count);
    for (uint32_t k = 0; k < collider->part_count; k++) {
        br_collider_part *part = &collider->parts[k];
        set_part(arena, part, piece, piece->hull_count ? &piece->hulls[k] : NULL, scale);
        for (uint32_t i = 0; i < part->point_count; i++) {
            BR_PUSH(arena, points, part->points[i]);
            collider->radius = br_max(collider->radius, br_length(br_widen(part->points[i])));
        }
    }
    collider->points = points.at;
    collider->point_count = points.count;
}

static bool is_positive_definite(const double m[9]) {
    br_vec rows[3] = {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}};
    double determinant = br_dot(rows[0], br_cross(rows[1], rows[2]));
    return m[0] > 0 && m[0] * m[4] > m[1] * m[3] && determinant > 0 && isfinite(determinant);
}

// At extreme scales a piece's own figures leave the range of floats. It then turns as a ball would.
static void set_gyration(br_collider *collider, const brunt_piece *piece, double scale) {
    double *g = collider->gyration, square = collider->radius * collider->radius;
    for (int i = 0; i < 9; i++)
        g[i] = piece->mass > 0 ? piece->inertia[i] * scale * scale / piece->mass : 0;
    double steadying = STEADYING * br_max(g[0] + g[4] + g[8], square);
    for (int i = 0; i < 9; i += 4)
        g[i] += steadying;
    if (is_positive_definite(g))
        return;
    for (int i = 0; i < 9; i++)
        g[i] = i % 4 ? 0 : square / 4;
}

br_collider br_collider_make(br_arena *arena, const brunt_piece *piece, double scale) {
    br_collider collider = {.anchored = piece->anchored};
    set_shape(arena, &collider, piece, scale);
    set_gyration(&collider, piece, scale);
    return collider;
}
