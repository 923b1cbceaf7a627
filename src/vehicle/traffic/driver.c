// A driver who holds a speed and follows a path, by steering for a point ahead on it, until a knock ends that.
#include "vehicle/traffic/traffic.h"

#define LOOK_AHEAD 3.5       // m
#define LOOK_AHEAD_TIME 0.45 // s, besides
#define SLOWING 4.0          // m/s², that it plans for
#define LONGEST_BEND 12.0    // m, over which a corner between long straights is taken
#define THROTTLE_GAIN 1.5    // For each m/s too slow.
#define BRAKE_GAIN 0.4
#define CRAWL 0.5 // m/s

#define STANDING_GAP 2.5 // m, that it stops short of what is ahead
#define SQUARE_ON 0.5    // The cosine from which something static is in its way, and is no slope or barrier.
enum { STEPS_IN_GLANCE = 6 };

#define SLOWEST_SWERVE 7.0 // m/s. Below it a driver only brakes.
#define WRECK_BRAKE 0.22

static uint32_t segment_count(const brunt_driver_def *def) {
    return def->point_count - !def->loop;
}

static br_vec point_at(const brunt_driver_def *def, uint32_t index) {
    return br_widen(def->path[index % def->point_count]);
}

// From 0 at a segment's start to 1 at its end.
static double place_on(const brunt_driver_def *def, uint32_t segment, br_vec at) {
    br_vec span = br_sub(point_at(def, segment + 1), point_at(def, segment));
    return br_dot(span, span) > 0 ? br_dot(br_sub(at, point_at(def, segment)), span) / br_dot(span, span) : 1;
}

static double speed_before(double speed, double distance) {
    return sqrt(speed * speed + 2 * SLOWING * distance);
}

// Each bend's own limit, and then what can still brake for the next. A loop is gone round twice for that.
static void plan_speeds(const brunt_driver_def *def, float *limits) {
    uint32_t count = def->point_count;
    for (uint32_t i = 0; i < count; i++) {
        br_vec in = br_sub(point_at(def, i), point_at(def, i + count - 1)),
               out = br_sub(point_at(def, i + 1), point_at(def, i));
        double turn = br_angle_of(br_length(br_cross(in, out)), br_dot(in, out));
        double length = br_min((br_length(in) + br_length(out)) / 2, LONGEST_BEND);
        limits[i] = (float)sqrt(def->cornering * length / br_max(turn, 1e-6));
    }
    if (!def->loop) {
        limits[0] = BRUNT_PHYSICS_RANGE;
        limits[count - 1] = 0;
    }
    for (uint32_t i = def->loop ? 2 * count : count - 1; i-- > 0;)
        limits[i % count] =
            (float)br_min(limits[i % count], speed_before(limits[(i + 1) % count],
                                                          br_length(br_sub(point_at(def, i + 1), point_at(def, i)))));
}

void br_seat_driver(br_car *car, const brunt_driver_def *def) {
    br_driver driver = {true, *def, .clear_speed = INFINITY};
    uint32_t count = def->point_count;
    // One allocation, so that a failure leaves the old driver as it was.
    driver.limits = BR_NEW(car->arena, float, 4 * (size_t)count);
    brunt_vec3 *path = (brunt_vec3 *)(void *)(driver.limits + count);
    for (uint32_t i = 0; i < count; i++)
        path[i] = def->path[i];
    driver.def.path = path;
    double nearest = INFINITY;
    br_vec at = br_widen(car->pose.body.position);
    for (uint32_t i = 0; count && i < segment_count(def); i++) {
        br_vec on = br_lerp(point_at(def, i), point_at(def, i + 1), br_clamp(place_on(def, i, at), 0, 1));
        driver.segment = br_distance_squared(on, at) < nearest ? i : driver.segment;
        nearest = br_min(nearest, br_distance_squared(on, at));
    }
    if (count)
        plan_speeds(def, driver.limits);
    br_free(car->arena, car->driver.limits);
    car->driver = driver;
    car->status.out_of_control = false;
}

// Past the end of a path, it runs straight on.
static br_vec point_ahead(const brunt_driver_def *def, uint32_t segment, double place, double distance) {
    for (uint32_t passed = 0;; passed++, segment++, place = 0) {
        br_vec from = point_at(def, segment), to = point_at(def, segment + 1);
        double length = br_length(br_sub(to, from)), left = (1 - place) * length;
        if (distance <= left || passed >= def->point_count || (!def->loop && segment + 1 == segment_count(def)))
            return br_lerp(from, to, place + distance / br_max(length, 1e-6));
        distance -= left;
    }
}

// Returns the speed that the path allows.
static double follow_path(br_car *car, brunt_controls *controls) {
    br_driver *d = &car->driver;
    br_vec axle = br_transform(car->state.pose, (br_vec){0, 0, car->v->pivot});
    double reach = LOOK_AHEAD + LOOK_AHEAD_TIME * fabsf(car->status.speed);
    // A corner is cut, so the car may never come level with its point.
    for (uint32_t i = 0; i < d->def.point_count && (d->def.loop || d->segment + 1 < segment_count(&d->def)); i++) {
        bool is_near = br_length(br_sub(axle, point_at(&d->def, d->segment + 1))) < reach;
        if (place_on(&d->def, d->segment, axle) < 1 && !(is_near && place_on(&d->def, d->segment + 1, axle) > 0.1))
            break;
        d->segment = (d->segment + 1) % d->def.point_count;
    }
    double place = br_clamp(place_on(&d->def, d->segment, axle), 0, 1);
    br_vec aim = br_unrotate(car->state.pose.rotation, br_sub(point_ahead(&d->def, d->segment, place, reach), axle));
    double square = br_max(aim.x * aim.x + aim.z * aim.z, 1),
           angle = br_angle_of(2 * aim.x * car->v->wheelbase, square);
    controls->steer += (float)(aim.z < 0 ? (aim.x < 0 ? -1 : 1) : angle / br_max(car->v->lock, 0.01));
    double left = (1 - place) * br_length(br_sub(point_at(&d->def, d->segment + 1), point_at(&d->def, d->segment)));
    double allowed = speed_before(d->limits[(d->segment + 1) % d->def.point_count], br_max(left - reach / 2, 0));
    return allowed < CRAWL && !d->def.loop && d->segment + 1 == segment_count(&d->def) ? 0 : allowed;
}

// The speed from which it could still stop behind what is ahead, if that braked too. This is Gipps's rule (1981).
static double look_ahead(brunt_traffic *t, const br_car *car) {
    double speed = br_max(car->status.speed, car->driver.def.speed), slack = SLOWING * car->driver.def.headway;
    double reach = STANDING_GAP + speed * car->driver.def.headway + speed * speed / (2 * SLOWING);
    br_vec way = br_unit(br_across(br_rotate(car->state.pose.rotation, (br_vec){0, 0, 1}), t->up));
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position =
        br_narrow(br_transform(car->state.pose, (br_vec){0, car->v->def.center.y, car->v->shown.bounds.max.z}));
    ray.travel = br_narrow(br_scale(way, reach));
    ray.mask = t->def.mask & ~t->def.part_layers;
    ray.skip = car->status.body;
    brunt_cast_hit hit = {.fraction = 1};
    br_insist(t, t->physics->backend.cast(t->physics->world, &ray, &hit, &t->error));
    const br_car *other = BR_IS_ID(hit.body) ? br_car_with(t, hit.body) : NULL;
    if (!other && (!BR_IS_ID(hit.body) || br_dot(br_widen(hit.normal), way) > -SQUARE_ON))
        return INFINITY;
    double ahead = other ? br_max(br_dot(br_widen(other->status.velocity), way), 0) : 0;
    double allowed =
        sqrt(slack * slack + ahead * ahead + 2 * SLOWING * br_max(hit.fraction * reach - STANDING_GAP, 0)) - slack;
    return allowed < CRAWL ? 0 : allowed;
}

static void hold_speed(brunt_traffic *t, br_car *car, brunt_controls *controls) {
    if (car->driver.def.headway > 0 && (t->steps + car->id.index) % STEPS_IN_GLANCE == 0)
        car->driver.clear_speed = look_ahead(t, car);
    double wanted = br_min(car->driver.def.speed, car->driver.clear_speed);
    if (car->driver.def.point_count)
        wanted = br_min(wanted, follow_path(car, controls));
    double lack = wanted - car->status.speed;
    if (controls->brake == 0 && wanted > 0)
        controls->throttle += (float)br_clamp(THROTTLE_GAIN * lack, 0, 1);
    controls->brake += wanted == 0 ? 1 : (float)br_clamp(-BRAKE_GAIN * (lack + CRAWL), 0, 1);
}

void br_lose_control(br_car *car, double knock) {
    if (!car->driver.is_in || car->status.out_of_control || knock < car->def.clip_speed)
        return;
    br_panic *p = &car->panic;
    double side = br_random_unit(&car->random) < 0.5 ? -1 : 1, is_fast = fabsf(car->status.speed) > SLOWEST_SWERVE;
    p->age = 0;
    p->steer = is_fast * side * car->def.swerve * br_random_between(&car->random, 0.5, 1.3);
    p->period = is_fast * br_random_between(&car->random, 0.9, 1.5);
    p->lift = is_fast * car->def.lift * br_random_between(&car->random, 0, 2);
    p->pulls_handbrake = br_random_unit(&car->random) < 0.5;
    car->status.out_of_control = true;
}

// One way, then further the other as the weight comes up, and then the brakes.
static void flail(br_car *car, double seconds, brunt_controls *controls) {
    br_panic *p = &car->panic;
    double phase = p->period > 0 ? (p->age += seconds) / p->period : INFINITY;
    controls->steer +=
        (float)(p->steer * (br_ease(0, 0.1, phase) - 2.3 * br_ease(0.25, 0.45, phase) + 1.3 * br_ease(1.2, 2, phase)));
    controls->center.y += (float)(p->lift * (br_ease(0.2, 0.6, phase) - br_ease(1.2, 1.8, phase)));
    controls->handbrake += p->pulls_handbrake && phase > 0.3 && phase < 1;
    controls->brake += (float)(p->period > 0 ? 0.7 * br_ease(0.6, 1.1, phase) : WRECK_BRAKE);
}

brunt_controls br_gather_controls(brunt_traffic *t, br_car *car) {
    brunt_controls c = car->controls;
    if (car->status.out_of_control)
        flail(car, t->seconds, &c);
    else if (car->driver.is_in && !car->status.disabled)
        hold_speed(t, car, &c);
    c.throttle = car->status.disabled ? 0 : (float)br_clamp(c.throttle, -1, 1);
    c.brake = (float)br_clamp(c.brake, car->status.disabled ? WRECK_BRAKE : 0, 1);
    c.handbrake = (float)br_min(c.handbrake, 1);
    c.steer = (float)br_clamp(c.steer * car->steering, -1, 1);
    return c;
}
