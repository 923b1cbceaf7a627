// Makes decals, from events or by hand, and keeps the latest.
#include "surface/decals/decals.h"

#include "base/pose.h"
#include "physics/checks.h"

enum { MOST_DECALS = 1000000, SEEDS = 4096, FLIGHT_STEPS = 12 };

#define LEAST_RADIUS 1e-4 // m
#define MOST_RADIUS 100.0 // m
#define VARIETY 0.2       // Of a radius, either way.
#define LONGEST_STRETCH 2.2
#define GRAIN_STRETCH 1.9
#define RUN 0.75 // Radii, down an upright wall.

#define FLIGHT_STEP 0.08   // s
#define USUAL_ENERGY 500.0 // J, of a wound
#define SCATTER 0.12       // Of its speed.
#define DRIP_SPEED 0.12    // Of a spray's...
#define DRIP_RADIUS 0.55   // ...and likewise.

static bool check_def(const brunt_decals_def *def, brunt_error *error) {
    const double fastest = 1e3, longest = 1e30;
    return br_check_range(def->capacity, 1, MOST_DECALS, "decals' capacity", error) &&
           br_check_range(def->bullet_radius, 0, MOST_RADIUS, "decals' bullet_radius", error) &&
           br_check_range(def->blood_radius, 0, MOST_RADIUS, "decals' blood_radius", error) &&
           br_check_range(def->blood_speed, 0, fastest, "decals' blood_speed", error) &&
           br_check_range(def->drying, 0, (float)longest, "decals' drying", error) &&
           br_check_vector(def->gravity, "decals' gravity", error) &&
           (!def->allocator.allocate == !def->allocator.release ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The allocator needs both of its functions, or neither."));
}

static void make_ring(void *context) {
    brunt_decals *d = context;
    d->ring = BR_NEW(&d->arena, br_decal, d->def.capacity);
}

brunt_decals *brunt_decals_create(const brunt_decals_def *def, brunt_error *error) {
    brunt_decals_def full = brunt_decals_def_default();
    brunt_decals *d = br_read_def(&full, def, "brunt_decals_def", error) && check_def(&full, error)
                          ? BR_NEW_OWNER(brunt_decals, &full.allocator, error)
                          : NULL;
    if (!d)
        return NULL;
    d->def = full;
    brunt_decals_clear(d);
    if (br_try(&d->arena, make_ring, d, error))
        return d;
    brunt_decals_destroy(d);
    return NULL;
}

void brunt_decals_destroy(brunt_decals *decals) {
    if (decals)
        br_close_owner(&decals->arena);
}

void brunt_decals_clear(brunt_decals *decals) {
    if (!decals)
        return;
    decals->made = 0;
    decals->entry = (brunt_event){0};
    decals->random = br_random_for(decals->def.seed, 0);
}

uint32_t brunt_decals_count(const brunt_decals *decals, brunt_decal_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; decals && i < br_decals_held(decals); i++)
        count += kind == (decals->ring[i].texels.look == BR_BLOOD_LOOK ? BRUNT_DECAL_BLOOD : BRUNT_DECAL_BULLET);
    return count;
}

// Wood is taken to have its grain upright.
static br_decal_texels texels_of(brunt_decals *d, const brunt_decal_def *def) {
    const brunt_decal_site *site = &def->site;
    bool is_blood = def->kind == BRUNT_DECAL_BLOOD;
    br_vec normal = br_unit(br_widen(site->normal)), down = br_unit(br_widen(d->def.gravity));
    br_vec way = is_blood ? br_unit(br_widen(def->travel)) : down, along = br_across(way, normal);
    double slant = br_length(br_cross(way, normal));
    return (br_decal_texels){br_narrow(br_untransform(site->frame, br_widen(site->position))),
                             def->radius,
                             br_narrow(br_unrotate(site->frame.rotation, normal)),
                             is_blood ? BR_BLOOD_LOOK
                                      : (float)(site->material < BRUNT_MATTERS ? site->material : BRUNT_MATTER_UNKNOWN),
                             br_narrow(br_unrotate(site->frame.rotation, along)),
                             (float)(is_blood                              ? 1 + (LONGEST_STRETCH - 1) * slant * slant
                                     : site->material == BRUNT_MATTER_WOOD ? GRAIN_STRETCH
                                                                           : 1),
                             {(float)(RUN * br_dot(down, along)), (float)(RUN * br_dot(down, br_cross(normal, along)))},
                             (float)(br_random_bits(&d->random) % SEEDS)};
}

static bool check_time(double time, brunt_error *error) {
    return isfinite(time) || br_error(error, BRUNT_ERROR_ARGUMENT, "A decal's time must be finite.");
}

bool brunt_decals_add(brunt_decals *decals, const brunt_decal_def *def, double time, brunt_error *error) {
    brunt_decal_def full = brunt_decal_def_default();
    brunt_decal_site *site = &full.site;
    if (!br_check_given(decals, "decals", error) || !br_check_given(def, "decal", error) ||
        !br_read_def(&full, def, "brunt_decal_def", error) || !check_time(time, error) ||
        !br_check_range(full.kind, BRUNT_DECAL_BULLET, BRUNT_DECAL_BLOOD, "decal's kind", error) ||
        !br_check_range(full.radius, (float)LEAST_RADIUS, 2 * MOST_RADIUS, "decal's radius", error) ||
        !br_check_pose(&site->frame, "decal's frame", error) ||
        !br_check_vector(site->position, "decal's position", error) ||
        !br_check_vector(site->normal, "decal's normal", error) ||
        !br_check_vector(full.travel, "decal's travel", error))
        return false;
    if (br_length(br_widen(site->normal)) == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The decal's normal is zero. Point it out of the surface.");
    decals->ring[decals->made++ % decals->def.capacity] = (br_decal){
        site->actor, site->actor.generation ? (brunt_body_id){0} : site->body, time, texels_of(decals, &full)};
    return br_succeed(error);
}

static float vary(brunt_decals *d, double radius) {
    return (float)br_max(radius * br_random_between(&d->random, 1 - VARIETY, 1 + VARIETY), LEAST_RADIUS);
}

// A bullet that starts inside something meets no surface, and so has no normal.
static bool mark_shot(brunt_decals *d, const brunt_event *e, double time, brunt_error *error) {
    if (d->def.bullet_radius == 0 || br_quat_dot(e->frame.rotation, e->frame.rotation) == 0 ||
        br_length(br_widen(e->normal)) == 0)
        return br_succeed(error);
    brunt_decal_def def = {sizeof def,
                           BRUNT_DECAL_BULLET,
                           {e->actor, e->body, e->material, e->frame, e->position, e->normal},
                           vary(d, d->def.bullet_radius)};
    return brunt_decals_add(d, &def, time, error);
}

// It falls as it flies, so what finds no wall lands on the floor. It shows from when it gets there.
static bool throw_blood(brunt_decals *d, br_vec at, br_vec velocity, double radius, double time, brunt_error *error) {
    brunt_decal_def def = {sizeof def, BRUNT_DECAL_BLOOD, .radius = vary(d, radius)};
    velocity = br_add_scaled(velocity, br_random_direction(&d->random), SCATTER * br_length(velocity));
    for (int i = 0; i < FLIGHT_STEPS; i++) {
        br_vec travel =
            br_scale(br_add_scaled(velocity, br_widen(d->def.gravity), (i + 0.5) * FLIGHT_STEP), FLIGHT_STEP);
        def.travel = br_narrow(travel);
        if (br_length(travel) > 0 && d->def.find_site(d->def.user, br_narrow(at), def.travel, &def.site)) {
            double share = br_length(br_sub(br_widen(def.site.position), at)) / br_length(travel);
            return br_length(br_widen(def.site.normal)) == 0
                       ? br_succeed(error)
                       : brunt_decals_add(d, &def, time + (i + share) * FLIGHT_STEP, error);
        }
        at = br_add(at, travel);
    }
    return br_succeed(error);
}

// A hit that goes through tells of its way in and then of its way out, and the line between them is how it flew.
static bool bleed(brunt_decals *d, const brunt_event *e, double time, brunt_error *error) {
    const double least = 0.5, most = 1.3; // Of the usual radius.
    if (!br_check_vector(e->position, "event's position", error) ||
        !br_check_vector(e->normal, "event's normal", error))
        return false;
    br_vec at = br_widen(e->position), through = br_unit(br_sub(at, br_widen(d->entry.position)));
    bool is_exit = d->entry_time == time && d->entry.actor.index == e->actor.index &&
                   br_dot(through, br_widen(d->entry.normal)) < 0 && br_dot(through, br_widen(e->normal)) > 0;
    double radius = d->def.blood_radius * br_clamp(sqrt(sqrt(e->energy / USUAL_ENERGY)), least, most);
    d->entry =
        is_exit ? (brunt_event){0} : (brunt_event){.actor = e->actor, .position = e->position, .normal = e->normal};
    d->entry_time = time;
    return is_exit ? throw_blood(d, at, br_scale(through, d->def.blood_speed), radius, time, error)
                   : throw_blood(d, at, br_scale(br_unit(br_widen(e->normal)), DRIP_SPEED * d->def.blood_speed),
                                 DRIP_RADIUS * radius, time, error);
}

bool brunt_decals_answer(brunt_decals *decals, const brunt_event *event, double time, brunt_error *error) {
    if (!br_check_given(decals, "decals", error) || !br_check_given(event, "event", error) || !check_time(time, error))
        return false;
    if (event->kind == BRUNT_EVENT_SHOT)
        return mark_shot(decals, event, time, error);
    bool bleeds =
        event->kind == BRUNT_EVENT_WOUND && event->energy > 0 && decals->def.find_site && decals->def.blood_radius > 0;
    return bleeds ? bleed(decals, event, time, error) : br_succeed(error);
}
