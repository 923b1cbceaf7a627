// What the patterns that spread from a hit share.
#include "fracture/patterns/pattern.h"

#include "geometry/rays.h"

enum { FEWEST_SPOKES = 3 };
// A shape is a slab if its shortest side is under this share of the next.
static const double SLAB = 0.3;

static br_vec line_of_hit(const br_pattern *p) {
    const br_surface *s = &p->solid->surface;
    br_frame fit = br_fit_frame(s, br_splat(0));
    br_vec size = br_bounds_size(br_bounds_in_frame(&fit, s->points.at, s->points.count));
    if (size.z < SLAB * size.y)
        return fit.axes[2];
    if (p->def->impact) {
        br_hit near = br_nearest_triangle(s, &p->solid->bvh, br_widen(*p->def->impact), INFINITY);
        br_vec normal = br_unit(br_triangle_vector(s, &s->triangles.at[near.triangle]));
        if (br_dot(normal, normal) > 0)
            return normal;
    }
    // Things that stand are hit from the side.
    return fit.axes[br_dominant_axis(fit.axes[2]) == 1 ? 1 : 2];
}

// Where a shot at the middle lands. Should it pass through an opening, the nearest surface is taken.
static br_vec middle_of_side(const br_pattern *p, const br_frame *frame) {
    const br_surface *s = &p->solid->surface;
    br_bounds box = br_bounds_in_frame(frame, s->points.at, s->points.count);
    br_vec middle = br_bounds_center(box), inward = br_scale(frame->axes[2], -1);
    br_vec front = br_out_of_frame(frame, (br_vec){middle.x, middle.y, box.max.z + 16 * s->grain});
    br_hit hit = br_first_hit(s, &p->solid->bvh, front, inward, 0);
    if (hit.triangle != BRUNT_NONE && hit.distance < br_bounds_size(box).z / 2)
        return br_add_scaled(front, inward, hit.distance);
    const br_triangle *t = &s->triangles.at[br_nearest_triangle(s, &p->solid->bvh, front, INFINITY).triangle];
    return br_nearest_on_triangle(front, br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2));
}

br_aim br_take_aim(const br_pattern *p) {
    const br_surface *s = &p->solid->surface;
    br_vec axis = br_unit(br_widen(p->def->axis));
    br_aim aim = {.frame = br_frame_about(br_dot(axis, axis) > 0 ? axis : line_of_hit(p))};
    aim.point = p->def->impact ? br_widen(*p->def->impact) : middle_of_side(p, &aim.frame);
    br_bounds box = br_bounds_in_frame(&aim.frame, s->points.at, s->points.count);
    br_vec origin = br_into_frame(&aim.frame, aim.point);
    aim.bounds = (br_bounds){br_sub(box.min, origin), br_sub(box.max, origin)};
    return aim;
}

typedef struct web_fit {
    const brunt_fracture_def *def;
    double rings_per_spoke;
    br_web_fn *draw;
    void *context;
} web_fit;

// The count of rings takes up what the rounding of spokes leaves over.
static uint32_t lay_web(void *context, double cells) {
    const web_fit *f = context;
    double spokes = f->def->spokes  ? f->def->spokes
                    : f->def->rings ? cells / f->def->rings
                                    : sqrt(cells / f->rings_per_spoke);
    spokes = br_clamp(br_round(spokes), FEWEST_SPOKES, BRUNT_MAX_RINGS);
    double rings = f->def->rings ? f->def->rings : br_clamp(br_round(cells / spokes), 1, BRUNT_MAX_RINGS);
    return f->draw(f->context, (br_web){(uint32_t)rings, (uint32_t)spokes});
}

void br_fit_web(const br_pattern *p, double rings_per_spoke, br_web_fn *draw, void *context) {
    web_fit fit = {p->def, rings_per_spoke, draw, context};
    // It starts low, since a bulky solid holds many more cells than a sheet does.
    double root = br_cube_root(p->def->pieces), guess = br_min(p->def->pieces, 3 * root * root);
    if (p->def->rings && p->def->spokes)
        lay_web(&fit, 0);
    else
        br_fit_count(p, guess, lay_web, &fit);
}
