// What a host does at a site: finds it, walks from it, and makes a hole there.
#include "base/map.h"
#include "base/random.h"
#include "brunt/physics.h"
#include "physics/checks.h"
#include "surface/damage/damage.h"

enum { SEEDS = 4096 };

#define WEIGHT_SLACK 1e-4
#define WIDEST_HOLE 10.0 // m

bool br_read_site(const br_damage *d, brunt_site *site, brunt_error *error) {
    const float *w = site->weights;
    if (site->triangle >= d->p->given_count || d->p->places[site->triangle] == BRUNT_NONE)
        return br_error(
            error, BRUNT_ERROR_ARGUMENT,
            "The site's triangle, %u, is not in the mesh or has no area. Take a site from a trace or a sensor.",
            site->triangle);
    if (!(w[0] >= -WEIGHT_SLACK && w[1] >= -WEIGHT_SLACK && w[0] + w[1] <= 1 + WEIGHT_SLACK))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The site's weights are %g and %g. Each must be from 0, and their sum at most 1.", w[0], w[1]);
    *site = (brunt_site){d->p->places[site->triangle], {fmaxf(w[0], 0), fmaxf(w[1], 0)}};
    return true;
}

bool brunt_surface_locate(const brunt_surface *surface, brunt_site site, brunt_impact *impact, brunt_error *error) {
    const br_damage *d = (const br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_check_given(impact, "place for the impact", error) ||
        !br_read_site(d, &site, error))
        return false;
    *impact = br_impact_at(d, site);
    return br_succeed(error);
}

bool brunt_surface_walk(const brunt_surface *surface, brunt_site *site, brunt_vec3 *direction, float *distance,
                        brunt_error *error) {
    const br_damage *d = (const br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_check_given(site, "site", error) ||
        !br_check_given(direction, "direction", error) || !br_check_given(distance, "distance", error))
        return false;
    brunt_site start = *site;
    if (!br_read_site(d, &start, error) || !br_check_vector(*direction, "walk's direction", error) ||
        !br_check_range(*distance, 0, BRUNT_PHYSICS_RANGE, "walk's distance", error))
        return false;
    brunt_quat turn = br_part_in_world(d, d->p->parts[start.triangle]).rotation;
    br_walker walker = br_walker_at(start, br_unrotate(turn, br_widen(*direction)));
    *distance = (float)br_walk(&d->net, &walker, *distance, BR_ANY_TURN);
    *direction = br_narrow(br_rotate(turn, walker.way));
    *site = br_site_of(&walker);
    site->triangle = d->p->originals[site->triangle];
    return br_succeed(error);
}

bool brunt_surface_pierce(brunt_surface *surface, brunt_site site, float bore, float radius, brunt_error *error) {
    br_damage *d = (br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_read_site(d, &site, error) ||
        !br_check_range(radius, 1e-4, WIDEST_HOLE, "hole's radius", error) ||
        !br_check_range(bore, 0, radius, "hole's bore", error))
        return false;
    uint8_t coat = d->p->coats[site.triangle];
    if (coat == BRUNT_COAT_PLAIN || br_is_gone(d, site.triangle))
        return br_succeed(error);
    if (!d->holes && !br_try(&d->arena, br_need_holes, d, error))
        return false;
    d->holes[d->holes_made % BRUNT_MAX_HOLES] =
        (brunt_hole){br_narrow(br_site_point(&d->p->net, site)),
                     radius,
                     br_narrow(br_unit(br_net_vector(&d->p->net, site.triangle))),
                     coat,
                     bore,
                     (float)(br_mix(br_key(site.triangle, d->holes_made)) % SEEDS)};
    d->holes_made++;
    surface->marks.holes = d->holes;
    surface->marks.hole_count += surface->marks.hole_count < BRUNT_MAX_HOLES;
    surface->version++;
    return br_succeed(error);
}
