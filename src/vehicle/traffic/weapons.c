// What hits do to cars.
#include "physics/region.h"
#include "vehicle/traffic/traffic.h"

// Each shot of a machine gun leaves this share of a sensor's strength, and wears a part's joints by this much.
#define SENSOR_KEPT 0.94f
#define WEAR 0.125f
#define LATCH_GONE 0.3f

#define TYRE_MARGIN 0.03 // m about a wheel, within which a shot bursts its tyre

#define BLAST_SHARE 0.6   // Of a blast's speed, that a car takes.
#define DENTING_TIME 0.05 // s

typedef struct queueing {
    brunt_traffic *t;
    brunt_hit hit;
} queueing;

static void queue_hit(void *context) {
    queueing *q = context;
    BR_PUSH(&q->t->arena, q->t->hits, q->hit);
}

bool brunt_traffic_hit(brunt_traffic *traffic, const brunt_hit *hit, brunt_error *error) {
    queueing q = {traffic};
    return br_traffic_enter(traffic, error) && br_read_hit(&q.hit, hit, error) &&
           (!BR_IS_ID(q.hit.target) || br_find_car(traffic, q.hit.target, error)) &&
           br_try(&traffic->arena, queue_hit, &q, error);
}

static br_vec nearest_in(brunt_box box, br_vec p) {
    return (br_vec){br_clamp(p.x, box.min.x, box.max.x), br_clamp(p.y, box.min.y, box.max.y),
                    br_clamp(p.z, box.min.z, box.max.z)};
}

// The point of a box that a region, in the car's frame, has most hold on.
static br_vec most_exposed(const br_region *region, brunt_box box) {
    br_vec from = br_widen(region->pose.position), span = br_sub(br_transform(region->pose, region->extent), from);
    br_vec at = br_bounds_center(br_bounds_of(box));
    for (int i = 0; i < 3; i++) {
        double along =
            region->shape == BR_CAPSULE ? br_clamp(br_dot(br_sub(at, from), span) / br_dot(span, span), 0, 1) : 0;
        at = nearest_in(box, br_add_scaled(from, span, along));
    }
    return at;
}

static uint32_t nearest_sensor(const br_car *car, br_vec point) {
    uint32_t nearest = BRUNT_NONE;
    double least = INFINITY;
    for (uint32_t i = 0; i < car->v->def.sensor_count * BR_PROBES; i++) {
        double square = br_distance_squared(point, br_widen(car->v->probes[i / BR_PROBES][i % BR_PROBES]));
        nearest = square < least ? i / BR_PROBES : nearest;
        least = br_min(square, least);
    }
    return nearest;
}

// A worn part gets what the vehicle's triggers would do to it, if they would do anything.
static void shoot_loose(br_car *car, uint32_t part) {
    const brunt_vehicle_def *def = &car->v->def;
    for (const brunt_trigger *t = def->triggers; t < def->triggers + def->trigger_count; t++)
        for (uint32_t k = 0; k < t->part_count; k++)
            if (t->parts[k] == part && t->action < BRUNT_ACTION_DISABLE)
                br_request(car, t->action, part);
}

static void strafe(br_car *car, const br_region *region, br_vec point) {
    uint32_t sensor = nearest_sensor(car, point);
    if (sensor != BRUNT_NONE) {
        car->sliders[sensor].yield *= SENSOR_KEPT;
        car->sliders[sensor].hardening *= SENSOR_KEPT;
    }
    for (uint32_t part = 1; part < car->v->def.part_count; part++) {
        uint32_t owner = car->v->def.parts[part].kind == BRUNT_PART_SHARD ? car->v->def.parts[part].parent : part;
        if (!br_can_move(&car->v->def.parts[part]) || !car->v->part_hulls[part].count ||
            br_region_weight(region, most_exposed(region, car->v->part_bounds[part]), 0) == 0)
            continue;
        car->needs_refitting = true;
        if ((car->parts[owner].wear += WEAR) > LATCH_GONE)
            shoot_loose(car, owner);
    }
}

// m, that a slider gives for this much energy.
static double depth_for(const br_car *car, uint32_t sensor, double energy) {
    const brunt_plasticity *s = &car->sliders[sensor];
    double force = s->yield + s->hardening * car->dents[sensor].depth;
    energy -= s->hardening > 0 ? (double)s->yield * s->yield / (2 * s->hardening) : 0;
    return energy > 0 && s->mode != BRUNT_PLASTIC_NONE
               ? 2 * energy / (force + sqrt(force * force + 2 * s->hardening * energy) + 1e-9)
               : 0;
}

// A blast presses on all that faces it, and a blow on the one place.
static void dent(brunt_traffic *t, br_car *car, const brunt_hit *hit, const br_region *region, br_vec point) {
    br_pulse pulse = {.duration = DENTING_TIME};
    double mass = car->v->def.mass, blow = br_dot(br_widen(hit->impulse), br_widen(hit->impulse)) / (2 * mass);
    uint32_t struck = nearest_sensor(car, point);
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
        br_vec at = br_widen(car->v->probes[i][BR_PROBES / 2]);
        double facing =
            br_dot(br_unit(br_sub(br_widen(region->pose.position), at)), br_face_normal(car->v->def.sensors[i].face));
        double speed =
            hit->kind == BRUNT_HIT_BLAST && facing > 0 ? BLAST_SHARE * hit->speed * br_region_weight(region, at, 0) : 0;
        double depth = depth_for(car, i, mass / 3 * speed * speed / 2 * facing + (i == struck) * blow);
        if (depth > 0)
            br_sink(car, &pulse, i, (brunt_dent){(float)br_min(depth, BRUNT_PHYSICS_RANGE), -0.7f, 0.7f});
    }
    br_start_pulse(t, car, &pulse);
}

// `at` is in the car's frame.
static void puncture(br_car *car, br_vec at) {
    for (uint32_t i = 0; i < car->v->def.wheel_count; i++) {
        const brunt_wheel *w = &car->v->def.wheels[i];
        br_vec arm = br_sub(at, br_add(car->tyres[i].fit.center, (br_vec){0, car->pose.wheels[i].lift, 0}));
        if (w->part != BRUNT_NONE && fabs(arm.x) < w->width / 2 + TYRE_MARGIN &&
            br_length((br_vec){0, arm.y, arm.z}) < w->radius + TYRE_MARGIN)
            car->bursting |= 1u << i;
    }
}

static void land(brunt_traffic *t, br_car *car, const brunt_hit *hit) {
    br_region region = br_region_within(br_region_of(hit), car->state.pose);
    br_vec point = most_exposed(&region, car->v->shown.bounds), center = br_center_of(car);
    double weight = br_region_weight(&region, point, 0), mass = car->v->def.mass;
    if (hit->weapon != BRUNT_WEAPON_NONE && hit->kind != BRUNT_HIT_BLAST)
        puncture(car, br_widen(region.pose.position));
    if (weight == 0)
        return;
    // From below, so that a blast lifts a car and does not only slide it.
    br_vec away = br_unit(br_add(br_unit(br_sub(center, br_widen(region.pose.position))), (br_vec){0, 0.5, 0}));
    double speed = hit->kind == BRUNT_HIT_BLAST ? BLAST_SHARE * hit->speed * weight : 0;
    br_vec impulse = br_add_scaled(br_widen(hit->impulse), br_rotate(car->state.pose.rotation, away), speed * mass);
    br_vec arm = br_rotate(car->state.pose.rotation, br_scale(br_sub(point, center), speed > 0 ? 0.4 : 1));
    if (br_length(impulse) > 0)
        br_insist(t, brunt_physics_push(t->physics, car->status.body, br_narrow(impulse),
                                        br_narrow(br_cross(arm, impulse)), &t->error));
    br_tell(t, car, BRUNT_EVENT_IMPACT, 0, br_transform(car->state.pose, point), br_dot(impulse, impulse) / (2 * mass));
    br_lose_control(car, br_length(impulse) / mass);
    dent(t, car, hit, &region, point);
    car->status.shots += hit->weapon == BRUNT_WEAPON_HANDGUN;
    car->has_news = true;
    if (hit->weapon == BRUNT_WEAPON_MACHINE_GUN)
        strafe(car, &region, point);
}

void br_land_car_hits(brunt_traffic *t) {
    for (uint32_t i = 0; i < t->hits.count; i++) {
        const brunt_hit *hit = &t->hits.at[i];
        BR_EACH_CAR (car, t) {
            if (!car->def.puppet && (!BR_IS_ID(hit->target) || br_find_car(t, hit->target, NULL) == car))
                land(t, car, hit);
        }
    }
    t->hits.count = 0;
}
