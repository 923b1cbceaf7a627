// Bullets that are staged for a camera. A view is convex, so one that starts and ends inside it lands inside it.
#include "weapon/weapon.h"

#define NEAREST 0.3 // m from the eye
#define RAISED 0.6  // Of the way to the top of what may be filled. From there a bullet meets what faces upwards.
#define GLANCING 0.05

enum { TRIES = 24 };

// m, that a ray from inside goes before it leaves the part of the view that may be filled.
static double way_out(const brunt_staging *s, br_vec from, br_vec way) {
    const brunt_lens *lens = &s->lens;
    br_vec forward = br_widen(lens->forward), offset = br_sub(from, br_widen(lens->eye));
    double least = br_dot(way, forward) < 0
                       ? (br_dot(offset, forward) - br_min(NEAREST, s->distance / 2)) / -br_dot(way, forward)
                       : s->distance;
    for (int side = 0; side < 4; side++) {
        br_vec outward = br_scale(br_widen(side < 2 ? lens->right : lens->up), side % 2 ? -1 : 1);
        outward = br_add_scaled(outward, forward, -s->fill * (side < 2 ? lens->slope_x : lens->slope_y));
        if (br_dot(way, outward) > 0)
            least = br_min(least, -br_dot(offset, outward) / br_dot(way, outward));
    }
    return br_max(least, 0);
}

// The point ahead comes nearer if something stands in the way of it.
static br_vec apex_of(br_weapon *w) {
    const brunt_staging *s = &w->staging;
    br_vec eye = br_widen(s->lens.eye);
    br_vec apex = br_widen(brunt_lens_unproject(&s->lens, (brunt_vec3){0, (float)(RAISED * s->fill), s->distance}));
    double share = br_weapon_cast(w, eye, apex).fraction;
    return share < 1 && share > 0 ? br_lerp(eye, apex, 0.9 * share) : apex;
}

// It takes the first ray that meets something in sight of the eye, or failing that one that meets anything.
void br_stage_bullet(br_weapon *w, br_random *random, brunt_hit *hit) {
    br_vec eye = br_widen(w->staging.lens.eye), apex = apex_of(w), back = br_unit(br_sub(eye, apex));
    int best = -1;
    for (int i = 0; i < (w->physics ? TRIES : 1) && best < 2; i++) {
        br_vec way = br_stray(random, back, w->staging.cone),
               end = br_add_scaled(apex, way, way_out(&w->staging, apex, way));
        brunt_cast_hit met = br_weapon_cast(w, apex, end);
        bool faces =
            met.body.generation && br_dot(br_widen(met.normal), br_unit(br_sub(eye, br_widen(met.point)))) > GLANCING;
        int score =
            (met.body.generation != 0) + (faces && br_weapon_cast(w, eye, br_widen(met.point)).fraction > 0.99f);
        if (score <= best)
            continue;
        best = score;
        *hit = br_hit_of(w, BRUNT_HIT_BULLET, apex, way);
        hit->end = br_narrow(end);
    }
}
