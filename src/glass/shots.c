// What hits do to surfaces.
#include "glass/wear.h"
#include "physics/region.h"

enum { MOST_BODIES_PASSED = 8 };

#define DENT_RADII 6.0     // Of a bore, that its dent reaches.
#define BULLET_PUSH 6.0    // m/s, of the glass that a bullet meets
#define BULLET_RADIUS 0.06 // m, at which that has halved
#define LEAST_BLAST 1.5    // m/s, that breaks glass

typedef struct shooting {
    brunt_wear *w;
    brunt_hit hit;
    const br_worn *target; // NULL for any.
    uint32_t layers;
    br_shot_end *end;
} shooting;

typedef struct meeting {
    br_worn *worn;
    br_strike_site found;
} meeting;

static meeting first_surface(const shooting *s, br_vec from, br_vec travel) {
    meeting first = {NULL, {.fraction = INFINITY}};
    BR_EACH_WORN (worn, s->w) {
        br_strike_site found;
        if ((!s->target || s->target == worn) && br_cast_at(worn->d, from, travel, worn->passed, &found) &&
            found.fraction < first.found.fraction)
            first = (meeting){worn, found};
    }
    return first;
}

// A body that has a surface is coarser than that, so the bullet goes on through it.
static brunt_cast_hit first_body(const shooting *s, br_vec from, br_vec to) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit hit = {.point = br_narrow(from)};
    def.mask = s->w->def.mask | s->layers;
    for (int passed = 0; passed < MOST_BODIES_PASSED; passed++) {
        def.skip = hit.body;
        def.start.position = hit.point;
        def.travel = br_narrow(br_sub(to, br_widen(hit.point)));
        if (br_length(br_widen(def.travel)) == 0)
            break;
        br_wear_insist(s->w, brunt_physics_cast(s->w->physics, &def, &hit, &s->w->error));
        if (!BR_IS_ID(hit.body) || !br_worn_with(s->w, hit.body))
            return hit;
    }
    return (brunt_cast_hit){0};
}

// Returns whether it was glass.
static bool strike(const shooting *s, meeting m, br_vec way, bool is_bullet) {
    brunt_wear *w = s->w;
    brunt_impact at = br_impact_of(m.worn->d, &m.found);
    if (is_bullet)
        br_announce(w, m.worn,
                    (brunt_event){BRUNT_EVENT_SHOT, .piece = at.part, .position = at.position,
                                  .energy = BR_BULLET_ENERGY, .normal = at.normal, .substance = at.substance,
                                  .tag = s->hit.tag});
    if (at.pane == BRUNT_NONE) {
        if (is_bullet)
            br_wear_insist(w, brunt_surface_pierce(&m.worn->d->shown, at.site, w->def.bore,
                                                   (float)(DENT_RADII * w->def.bore), &w->error));
        return false;
    }
    m.worn->passed |= (uint64_t)1 << at.pane;
    br_strike_pane(w, m.worn, at.pane,
                   &(br_blow){m.found.site, br_scale(way, is_bullet ? BULLET_PUSH : BULLET_PUSH / 2),
                              is_bullet ? BULLET_RADIUS : br_max(s->hit.radius, BULLET_RADIUS),
                              is_bullet ? w->def.bore : 0});
    return true;
}

// A blast's speed is along the way from its middle, and any other's along `push`.
static void knock_out_held(const shooting *s, const br_region *region, br_vec push, double speed) {
    for (uint32_t k = 0; k < s->w->sprays.count; k++) {
        br_spray *spray = s->w->sprays.at[k];
        for (uint32_t i = 0; i < spray->shown.count && spray->counts[BR_HELD] > spray->due; i++) {
            const br_shard *shard = &spray->shards[i];
            br_vec at = br_widen(spray->poses[i].position);
            bool stays = shard->phase == BR_HELD && shard->release == INFINITY &&
                         (!s->target || shard->carrier == br_worn_index(s->target));
            double weight = stays ? br_region_weight(region, at, (shard->half.x + shard->half.y) / 2) : 0;
            if (weight > 0)
                br_knock_out(spray, i,
                             br_add_scaled(push, br_unit(br_sub(at, br_widen(region->pose.position))), speed * weight));
        }
    }
}

// Returns where it stopped, as a share of the way, or infinity.
static double pass_through(const shooting *s, br_vec from, br_vec to, bool is_bullet) {
    br_vec travel = br_sub(to, from);
    knock_out_held(s,
                   &(br_region){BR_CAPSULE, BRUNT_FALLOFF_NONE, {br_narrow(from), BR_NO_TURN}, travel, s->w->def.bore},
                   br_unit(travel), 0);
    meeting m = first_surface(s, from, travel);
    while (m.worn && strike(s, m, br_unit(travel), is_bullet))
        m = first_surface(s, from, travel);
    BR_EACH_WORN (worn, s->w) {
        worn->passed = 0;
    }
    return m.found.fraction;
}

static void land_bullet(const shooting *s) {
    br_vec from = br_widen(s->hit.position);
    brunt_cast_hit wall = first_body(s, from, br_widen(s->hit.end));
    br_vec to = br_widen(BR_IS_ID(wall.body) ? wall.point : s->hit.end);
    double share = br_distance_squared(from, to) > 0 ? pass_through(s, from, to, true) : INFINITY;
    *s->end =
        (br_shot_end){share <= 1 || BR_IS_ID(wall.body), s->end->tells_of_bodies, br_lerp(from, to, br_min(share, 1)),
                      share > 1 ? wall.body : (brunt_body_id){0}, wall.normal};
    if (BR_IS_ID(s->end->body) && !s->end->tells_of_bodies)
        br_announce(s->w, NULL,
                    (brunt_event){BRUNT_EVENT_SHOT, .position = wall.point, .energy = BR_BULLET_ENERGY,
                                  .normal = wall.normal, .tag = s->hit.tag});
}

// It comes along its impulse, or else towards the middle of each surface. A weapon's leaves a hole.
static void land_point(shooting *s) {
    br_vec at = br_widen(s->hit.position);
    const br_worn *only = s->target;
    BR_EACH_WORN (worn, s->w) {
        br_bounds box = br_bounds_posed(worn->d->pose, br_bounds_of(worn->d->p->shown.bounds));
        br_vec way = br_unit(br_length(br_widen(s->hit.impulse)) > 0 ? br_widen(s->hit.impulse)
                                                                     : br_sub(br_bounds_center(box), at));
        way = br_dot(way, way) > 0 ? way : br_rotate(worn->d->pose.rotation, (br_vec){0, 0, -1});
        s->target = worn;
        if ((!only || only == worn) && br_bounds_gap(box, (br_bounds){at, at}) < s->hit.radius)
            pass_through(s, br_add_scaled(at, way, -s->hit.radius), br_add_scaled(at, way, s->hit.radius),
                         s->hit.weapon != BRUNT_WEAPON_NONE);
    }
}

static void land_blast(const shooting *s) {
    br_region region = br_region_of(&s->hit);
    knock_out_held(s, &region, br_splat(0), s->hit.speed);
    BR_EACH_WORN (worn, s->w) {
        for (uint32_t i = 0; i < worn->d->p->shown.pane_count && (!s->target || s->target == worn); i++) {
            const brunt_pane *pane = &worn->d->p->panes[i];
            br_vec center = br_transform(br_part_in_world(worn->d, pane->part), br_widen(pane->center));
            double size = sqrt((double)pane->area), speed = s->hit.speed * br_region_weight(&region, center, size / 2);
            if (speed > LEAST_BLAST)
                br_strike_pane(s->w, worn, i,
                               &(br_blow){br_site_in_pane(worn, i, br_widen(s->hit.position)),
                                          br_scale(br_unit(br_sub(center, br_widen(s->hit.position))), speed), size});
        }
    }
}

// It breaks what it runs through, and what its side is swung against.
static void land_capsule(shooting *s) {
    br_vec from = br_widen(s->hit.position), to = br_widen(s->hit.end);
    bool is_long = br_distance_squared(from, to) > 0;
    if (is_long)
        pass_through(s, from, to, false);
    s->hit.position = br_narrow(br_lerp(from, to, 0.5));
    if (!is_long || br_length(br_widen(s->hit.impulse)) > 0)
        land_point(s);
}

static void land(void *context) {
    shooting *s = context;
    if (s->hit.kind == BRUNT_HIT_BULLET)
        land_bullet(s);
    else if (s->hit.kind == BRUNT_HIT_BLAST)
        land_blast(s);
    else if (s->hit.kind == BRUNT_HIT_CAPSULE)
        land_capsule(s);
    else
        land_point(s);
}

bool br_shoot(brunt_wear *w, const brunt_hit *hit, uint32_t more_layers, br_shot_end *end, brunt_error *error) {
    shooting s = {w, .layers = more_layers, .end = end};
    return br_wear_enter(w, error) && br_read_whole_hit(&s.hit, hit, error) &&
           (!BR_IS_ID(s.hit.target) || (s.target = br_need_worn(w, s.hit.target, error))) &&
           br_wear_try(w, land, &s, error);
}

bool brunt_wear_hit(brunt_wear *wear, const brunt_hit *hit, brunt_error *error) {
    return br_shoot(wear, hit, 0, &(br_shot_end){0}, error);
}
