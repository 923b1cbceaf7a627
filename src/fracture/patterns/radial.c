// Sites on nested spheres about the impact. In a sheet only their equators find any solid, which leaves a plain web.
#include "fracture/patterns/pattern.h"

#include "geometry/rays.h"

static const double RINGS_PER_SPOKE = 0.45, USUAL_VARIABILITY = 0.5;
// The outermost ring's radius over the innermost's, for each ring that there is.
static const double SPREAD_PER_RING = 2;
// In steps between rings or spokes, at a variability of 1.
static const double RING_JITTER = 0.5, SPOKE_JITTER = 0.35, SITE_JITTER = 0.2;
// In steps between spokes: how far apart the bands of a sphere are, and how near the solid a site must be.
static const double BAND_STEP = 1.25, EQUATOR_REACH = 0.5, BAND_REACH = 0.15;

typedef struct spinner {
    const br_pattern *pattern;
    br_aim aim;
    br_points sites;
    br_random random;
    double variability;
    uint32_t sure; // Sites that are near enough to the solid to be sure of a piece.
} spinner;

// Sites at one radius and one elevation.
typedef struct band {
    double radius, growth; // The next ring's radius is `growth` times this one's.
    br_vec elevation;      // (cos, sin, 0)
    uint32_t spokes;
    double reach; // As a share of the radius.
} band;

static void add_band(spinner *s, band b) {
    const br_pattern *p = s->pattern;
    double height = b.radius * b.elevation.y, slack = b.radius * (b.reach + fabs(b.elevation.y) * (b.growth - 1));
    if (height - slack > s->aim.bounds.max.z || height + slack < s->aim.bounds.min.z)
        return;
    for (uint32_t spoke = 0; spoke < b.spokes; spoke++) {
        br_random of_spoke = br_random_for(p->def->seed, spoke + 1);
        br_vec jitter = br_scale(br_random_in_cube(&s->random), s->variability);
        double turn =
            spoke + SPOKE_JITTER * s->variability * br_random_between(&of_spoke, -1, 1) + SITE_JITTER * jitter.x;
        double radius = b.radius * (1 + RING_JITTER * jitter.y * (b.growth - 1) / b.growth);
        br_vec local = br_scale(br_on_circle((turn + 0.5) / b.spokes), b.elevation.x);
        local.z = b.elevation.y + SITE_JITTER * jitter.z * b.reach;
        br_vec site = br_add_scaled(s->aim.point, br_out_of_frame(&s->aim.frame, local), radius);
        br_bounds near = br_bounds_about(site, br_splat(b.reach * radius));
        if (br_bounds_gap(near, p->bounds) > 0 || !br_box_meets_solid(&p->solid->surface, &p->solid->bvh, near))
            continue;
        BR_PUSH(&p->job->arena, s->sites, site);
        s->sure +=
            br_nearest_triangle(&p->solid->surface, &p->solid->bvh, site, b.reach * radius).triangle != BRUNT_NONE ||
            br_is_in_solid(&p->solid->surface, &p->solid->bvh, site);
    }
    br_limit_cells(p, s->sites.count);
}

static uint32_t spin_web(void *context, br_web web) {
    spinner *s = context;
    br_bounds box = s->aim.bounds;
    br_vec low = br_abs(box.min), high = br_abs(box.max);
    double furthest = br_length((br_vec){br_max(low.x, high.x), br_max(low.y, high.y), br_max(low.z, high.z)});
    double spread = 1 + SPREAD_PER_RING * web.rings, growth = br_root(spread, web.rings), step = 1.0 / web.spokes;
    double radius = br_max(furthest / spread, br_bounds_gap(box, (br_bounds){0}));
    growth = br_min(growth, br_root(furthest / radius, web.rings));
    int bands = (int)(0.25 / (BAND_STEP * step));
    s->sites.count = s->sure = 0;
    s->random = br_random_for(s->pattern->def->seed, 0);
    for (uint32_t ring = 0; ring < web.rings; ring++) {
        for (int i = -bands; i <= bands; i++) {
            br_vec elevation = br_on_circle(i * BAND_STEP * step);
            add_band(s, (band){radius, growth, elevation, (uint32_t)br_max(1, br_round(web.spokes * elevation.x)),
                               (i ? BAND_REACH : EQUATOR_REACH) * br_min(2 * BR_PI * step, 1)});
        }
        radius *= growth;
    }
    return s->sure;
}

br_points br_radial_sites(const br_pattern *p) {
    spinner s = {p, br_take_aim(p), .variability = br_variability(p, USUAL_VARIABILITY)};
    br_fit_web(p, RINGS_PER_SPOKE, spin_web, &s);
    if (!s.sites.count)
        BR_PUSH(&p->job->arena, s.sites, s.aim.point);
    return s.sites;
}
