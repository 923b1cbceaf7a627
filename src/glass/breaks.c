// What each kind of glass does when it is struck, or when its frame bends.
#include "base/angle.h"
#include "glass/wear.h"

#define DENSITY 2500.0    // kg/m³
#define CRACK_ENERGY 60.0 // J for each m² of a pane

// m, that a frame bends before each kind gives way, and then before laminated glass cracks again.
static const double MOST_BEND[] = {
    [BRUNT_SUBSTANCE_TEMPERED] = 0.015, [BRUNT_SUBSTANCE_LAMINATED] = 0.006, [BRUNT_SUBSTANCE_PLATE] = 0.005};
#define FURTHER_BEND 0.02
#define BURST 1.2 // m/s, at which a bent pane throws its glass

// m: the radii of a bullet's cracks and of a blow's, and how far apart those of two blows are at least.
#define BULLET_WEB 0.2
#define BLOW_WEB 0.6
#define WEBS_APART 0.3

#define SCATTER 0.45    // m/s, that every shard has
#define LEAST_SHARE 0.1 // Of the blow's push, that reaches the whole pane.
#define TUMBLE 0.25     // m/s at its tip
#define COLLAPSE 0.35   // s for each metre from the blow, that a shard may hang for

// The chance that a shard on the rim stays there. None does within this share of the pane's size from the blow.
#define CRUMB_STAYS 0.3
#define SPLINTER_STAYS 0.6
#define CLEARED 0.25

static void announce_pane(brunt_wear *w, const br_worn *worn, brunt_event_kind kind, const brunt_impact *at) {
    const brunt_pane *pane = &worn->d->p->panes[at->pane];
    br_announce(w, worn,
                (brunt_event){kind, .piece = at->pane, .position = at->position,
                              .energy = (float)(CRACK_ENERGY * pane->area),
                              .mass = kind == BRUNT_EVENT_SHATTER ? (float)(DENSITY * pane->area * pane->thickness) : 0,
                              .normal = at->normal, .substance = pane->substance});
}

static bool has_web_near(const br_damage *d, brunt_site site) {
    for (const brunt_hole *h = d->holes; h && h < d->holes + d->shown.marks.hole_count; h++)
        if (h->bore == 0 && h->coat == (float)d->p->coats[site.triangle] &&
            br_distance_squared(br_widen(h->position), br_site_point(&d->p->net, site)) < WEBS_APART * WEBS_APART)
            return true;
    return false;
}

static void crack(brunt_wear *w, br_worn *worn, const br_blow *blow, const brunt_impact *at) {
    if (blow->bore == 0 && has_web_near(worn->d, blow->site))
        return;
    br_random random = br_random_for(w->def.seed, worn->d->holes_made);
    double radius = (blow->bore > 0 ? BULLET_WEB : BLOW_WEB) * br_random_between(&random, 0.75, 1.25);
    br_wear_insist(w, brunt_surface_pierce(&worn->d->shown, at->site, (float)br_min(blow->bore, radius), (float)radius,
                                           &w->error));
    announce_pane(w, worn, BRUNT_EVENT_CRACK, at);
}

static void throw_shard(br_spray *spray, uint32_t index, const br_blow *blow, double distance, br_random *random) {
    br_shard_lanes *lanes = &spray->lanes[index / 4];
    double near = 1 / (1 + distance * distance / (blow->radius * blow->radius)), speed = near * br_length(blow->push);
    br_vec kick = br_scale(blow->push, br_max(near, LEAST_SHARE) * br_random_between(random, 0.1, 1.3));
    br_set_lane_vec(lanes->velocity, index, br_add_scaled(kick, br_random_in_cube(random), SCATTER + speed / 4));
    br_set_lane_vec(lanes->spin, index,
                    br_scale(br_random_in_cube(random), (TUMBLE + speed / 8) / br_max(lanes->reach[index % 4], 0.01)));
    spray->shards[index].release = (float)(COLLAPSE * distance * (1 - near) * br_random_unit(random));
}

static void shatter(brunt_wear *w, br_worn *worn, const br_blow *blow, const brunt_impact *at) {
    br_damage *d = worn->d;
    const bool *on_rim;
    br_spray *spray = br_cut_pane(w, worn, at->pane, blow->site, &on_rim);
    d->shown.marks.gone |= (uint64_t)1 << at->pane;
    d->shown.version++;
    announce_pane(w, worn, BRUNT_EVENT_SHATTER, at);
    if (!spray)
        return;
    br_add_spray(w, spray);
    br_random random = br_random_for(w->def.seed + 1, spray->shown.serial);
    br_vec impact = br_site_point(&d->net, blow->site);
    double cleared = br_max(CLEARED * sqrt((double)d->p->panes[at->pane].area), blow->radius);
    double chance = worn->def.is_frameless ? 0 : at->substance == BRUNT_SUBSTANCE_PLATE ? SPLINTER_STAYS : CRUMB_STAYS;
    for (uint32_t i = 0; i < spray->shown.count; i++) {
        br_shard *shard = &spray->shards[i];
        double distance = br_length(br_sub(br_widen(shard->local.position), impact));
        throw_shard(spray, i, blow, distance, &random);
        if (on_rim[i] && distance > cleared && br_random_unit(&random) < chance)
            shard->release = INFINITY;
        spray->due += shard->release < INFINITY;
    }
    br_share_floor(w, spray, br_add_scaled(br_widen(at->position), br_unit(blow->push), 0.5));
}

// What is all glass has no frame to hold its other sides up.
static void bring_down_the_rest(brunt_wear *w, br_worn *worn, const brunt_impact *at) {
    const br_proxy *p = worn->d->p;
    for (uint32_t i = 0; p->is_all_glass && i < p->shown.pane_count; i++) {
        if (worn->d->shown.marks.gone >> i & 1 || p->sheets[i].whole != p->sheets[at->pane].whole)
            continue;
        br_blow blow = {br_site_in_pane(worn, i, br_widen(at->position)), .radius = CLEARED};
        brunt_impact next = br_impact_at(worn->d, blow.site);
        shatter(w, worn, &blow, &next);
    }
}

void br_strike_pane(brunt_wear *w, br_worn *worn, uint32_t pane, const br_blow *blow) {
    brunt_impact at = br_impact_at(worn->d, blow->site);
    if (worn->d->shown.marks.gone >> pane & 1)
        return;
    if (at.substance == BRUNT_SUBSTANCE_LAMINATED) {
        crack(w, worn, blow, &at);
        return;
    }
    shatter(w, worn, blow, &at);
    bring_down_the_rest(w, worn, &at);
}

brunt_site br_site_in_pane(const br_worn *worn, uint32_t pane, br_vec point) {
    enum { STEPS = 4 };
    const br_damage *d = worn->d;
    const br_pane_sheet *sheet = &d->p->sheets[pane];
    brunt_site nearest = {0};
    double least = INFINITY;
    point = br_untransform(br_part_in_world(d, d->p->panes[pane].part), point);
    for (const br_pane_face *face = sheet->faces; face < sheet->faces + sheet->face_count; face++) {
        for (int row = 0; row < STEPS; row++) {
            for (int column = 0; row + column < STEPS; column++) {
                brunt_site site = {face->triangle,
                                   {((float)row + 1 / 3.0f) / STEPS, ((float)column + 1 / 3.0f) / STEPS}};
                double square = br_distance_squared(br_site_point(&d->net, site), point);
                nearest = square < least ? site : nearest;
                least = br_min(square, least);
            }
        }
    }
    return nearest;
}

// Its pins, in a frame that is fitted to them.
static void read_pins(const br_point4 *points, const br_pane_sheet *sheet, br_vec pins[BR_PANE_PINS]) {
    br_vec middle = {0}, normal = {0}, along = {0};
    for (int i = 0; i < BR_PANE_PINS; i++)
        middle = br_add_scaled(middle, pins[i] = br_load(points[sheet->pins[i]].at), 1.0 / BR_PANE_PINS);
    for (int i = 0; i < BR_PANE_PINS; i++) {
        normal = br_add(normal, br_area_vector(middle, pins[i], pins[(i + 1) % BR_PANE_PINS]));
        along = br_add_scaled(along, br_sub(pins[i], middle), br_cosine(2 * BR_PI * i / BR_PANE_PINS));
    }
    normal = br_unit(normal);
    along = br_across(along, normal);
    br_frame frame = {{along, br_cross(normal, along), normal}};
    for (int i = 0; i < BR_PANE_PINS; i++)
        pins[i] = br_into_frame(&frame, br_sub(pins[i], middle));
}

// m, the furthest that a pin is from where it would be if the pane had moved rigidly. `worst` is that pin.
static double bend_of(const br_damage *d, const br_pane_sheet *sheet, br_vec *worst) {
    br_vec now[BR_PANE_PINS], rest[BR_PANE_PINS];
    read_pins(d->net.points, sheet, now);
    read_pins(d->p->net.points, sheet, rest);
    int most = 0;
    for (int i = 1; i < BR_PANE_PINS; i++)
        most = br_distance_squared(now[i], rest[i]) > br_distance_squared(now[most], rest[most]) ? i : most;
    *worst = br_load(d->net.points[sheet->pins[most]].at);
    return br_length(br_sub(now[most], rest[most]));
}

void br_test_frames(brunt_wear *w, br_worn *worn) {
    const br_damage *d = worn->d;
    uint32_t sprays_before = w->sprays_made;
    for (uint32_t i = 0; i < d->p->shown.pane_count; i++) {
        if (w->sprays_made != sprays_before)
            return;
        const brunt_pane *pane = &d->p->panes[i];
        br_vec pin;
        double bend = d->shown.marks.gone >> i & 1 ? 0 : bend_of(d, &d->p->sheets[i], &pin);
        if (bend == 0 || bend < (worn->bends[i] > 0 ? worn->bends[i] + FURTHER_BEND : MOST_BEND[pane->substance]))
            continue;
        // The marks that came with a loaded dent already show what it did to the glass.
        if (d->loading_steps) {
            worn->bends[i] = (float)bend;
            continue;
        }
        br_random random = br_random_for(w->def.seed + i, d->holes_made);
        brunt_pose pose = br_part_in_world(d, pane->part);
        br_vec point =
            br_lerp(pin, br_widen(pane->center), br_random_between(&random, 0.15, worn->bends[i] > 0 ? 1.6 : 0.5));
        br_blow blow = {br_site_in_pane(worn, i, br_transform(pose, point)),
                        br_rotate(pose.rotation, br_scale(br_widen(pane->normal), BURST)),
                        CLEARED * sqrt((double)pane->area)};
        worn->bends[i] = (float)bend;
        br_strike_pane(w, worn, i, &blow);
    }
    worn->has_untested_frames = false;
}
