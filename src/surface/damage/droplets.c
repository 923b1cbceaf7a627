// Water on a surface. A droplet clings until gravity and wind overcome its hold, and then runs at a steady speed.
#include "base/angle.h"
#include "base/lattice_noise.h"
#include "physics/checks.h"
#include "surface/damage/damage.h"

// For a droplet of the usual radius, in m: the pull that frees it, in m/s², and the s for which any more accelerates
// it.
#define USUAL_RADIUS 0.002
#define HOLD 8.0
#define MOBILITY 0.03

#define FASTEST 1.5      // m/s
#define WIND_GRIP 2.2e-4 // Its acceleration is this, times the wind's speed squared, over its radius.
#define SHARPEST 0.2     // A cosine. It drips off a sharper edge.

// Dirt turns it aside by up to this share of its speed, in patches of this many metres.
#define WANDER 0.5
#define DIRT_SIZE 0.03

// In the part's space.
static br_vec velocity_of(const br_damage *d, brunt_site site, double radius, br_vec gravity, br_vec wind) {
    br_vec normal = br_unit(br_net_vector(&d->net, site.triangle));
    br_vec pull = br_add_scaled(gravity, wind, WIND_GRIP * br_length(wind) / radius);
    pull = br_add_scaled(pull, normal, -br_dot(pull, normal));
    double size = radius / USUAL_RADIUS,
           speed = br_clamp(MOBILITY * (br_length(pull) * size * size - HOLD), 0, FASTEST);
    double aside = WANDER * br_lattice_noise(br_scale(br_site_point(&d->p->net, site), 1 / DIRT_SIZE)).x;
    return br_scale(br_unit(br_add_scaled(pull, br_cross(normal, pull), aside)), speed);
}

static void move_droplet(const br_damage *d, brunt_droplet *drop, brunt_site site, br_vec gravity, br_vec wind,
                         double seconds) {
    brunt_pose pose = br_part_in_world(d, d->p->parts[site.triangle]);
    br_vec velocity =
        velocity_of(d, site, drop->radius, br_unrotate(pose.rotation, gravity), br_unrotate(pose.rotation, wind));
    br_walker walker = br_walker_at(site, velocity);
    bool drips =
        br_walk(&d->net, &walker, br_length(velocity) * seconds, SHARPEST) > 0 || br_is_gone(d, walker.triangle);
    site = br_site_of(&walker);
    br_vec normal = br_unit(br_net_vector(&d->net, site.triangle));
    drop->site = (brunt_site){drips ? BRUNT_NONE : d->p->originals[site.triangle], {site.weights[0], site.weights[1]}};
    drop->velocity = br_narrow(br_rotate(pose.rotation, br_scale(walker.way, br_length(velocity))));
    drop->pose = br_pose_mul(
        pose, (brunt_pose){br_narrow(br_site_point(&d->net, site)),
                           br_dot(normal, normal) > 0 ? br_quat_between((br_vec){0, 0, 1}, normal) : BR_NO_TURN});
}

bool brunt_surface_drip(const brunt_surface *surface, brunt_droplet *droplets, uint32_t count, brunt_vec3 gravity,
                        brunt_vec3 wind, float seconds, brunt_error *error) {
    const br_damage *d = (const br_damage *)surface;
    if (!br_check_given(surface, "surface", error) ||
        (count && !br_check_given(droplets, "array of droplets", error)) ||
        !br_check_vector(gravity, "gravity", error) || !br_check_vector(wind, "wind", error) ||
        !br_check_range(seconds, 0, 1, "step's length", error))
        return false;
    // All are checked before any moves.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            brunt_site site = droplets[i].site;
            if (site.triangle == BRUNT_NONE)
                continue;
            if (!br_read_site(d, &site, error) ||
                !br_check_range(droplets[i].radius, 1e-5, 1, "droplet's radius", error))
                return false;
            if (pass)
                move_droplet(d, &droplets[i], site, br_widen(gravity), br_widen(wind), seconds);
        }
    }
    return br_succeed(error);
}
