// The public calls on one car.
#include "vehicle/traffic/traffic.h"

#define FASTEST 1000.0       // m/s
#define LONGEST_HEADWAY 60.0 // s
#define FURTHEST_SHIFT 20.0  // m

typedef struct adding {
    brunt_traffic *t;
    brunt_car_def def;
    br_arena *arena;
    br_car *car;
} adding;

static bool check_def(brunt_car_def *def, brunt_error *error) {
    return br_check_given(def->vehicle, "car's vehicle", error) && br_check_pose(&def->pose, "car's pose", error) &&
           br_check_range(br_length(br_widen(def->velocity)), 0, FASTEST, "car's speed", error) &&
           br_check_vector(def->spin, "car's spin", error) &&
           br_check_range(def->variation, 0, 0.5, "car's variation", error) &&
           br_check_range(def->clip_speed, 0, BRUNT_UNLIMITED, "car's clip_speed", error) &&
           br_check_range(def->swerve, 0, 1, "car's swerve", error) &&
           br_check_range(def->lift, 0, FURTHEST_SHIFT, "car's lift", error);
}

// It arrives rolling, in a gear to suit.
static void start_car(br_car *car) {
    const brunt_vehicle_def *def = &car->v->def;
    double speed = br_unrotate(car->def.pose.rotation, br_widen(car->def.velocity)).z;
    car->status = (brunt_car_status){&car->pose,
                                     car->sliders,
                                     car->joints,
                                     .velocity = car->def.velocity,
                                     .spin = car->def.spin,
                                     .speed = (float)speed,
                                     .gear = 1};
    while (car->status.gear < def->handling.gear_count &&
           speed / def->wheels->radius * def->handling.gears[car->status.gear - 1] > def->handling.redline / 2)
        car->status.gear++;
    car->pose.body = car->def.pose;
    car->state = (brunt_body_state){car->def.pose, car->def.velocity, car->def.spin, true};
    car->controls = brunt_controls_default();
    car->most_tipped = 1;
    car->has_news = true;
    car->grip = 1 + car->def.variation * br_random_between(&car->random, -1, 1);
    car->steering = 1 + car->def.variation * br_random_between(&car->random, -1, 1);
    for (uint32_t i = 0; i < def->wheel_count; i++)
        car->tyres[i] = (br_tyre){{br_widen(def->wheels[i].center)}, speed / def->wheels[i].radius};
    for (uint32_t i = 0; i < def->sensor_count; i++)
        car->sliders[i] = def->sensors[i].slider;
}

static void add_now(void *context) {
    adding *a = context;
    brunt_traffic *t = a->t;
    uint32_t index = 0;
    while (index < t->cars.count && t->cars.at[index])
        index++;
    if (index == t->cars.count) {
        BR_RESERVE(&t->arena, t->cars, 1);
        BR_PUSH(&t->arena, t->generations, 0);
        t->cars.at[t->cars.count++] = NULL;
    }
    a->arena = br_arena_open(&t->arena);
    br_car *car = a->car = BR_ZEROED(a->arena, br_car, 1);
    car->def = a->def;
    car->v = br_vehicle_of(a->def.vehicle);
    car->id = (brunt_actor_id){index | BR_CAR_ID, t->generations.at[index] + 1};
    car->arena = a->arena;
    car->random = br_random_for(t->def.seed, (uint64_t)car->id.generation << 32 | index);
    start_car(car);
    br_add_chassis(t, car);
    t->generations.at[index]++;
    t->cars.at[index] = car;
}

brunt_actor_id brunt_traffic_add_car(brunt_traffic *traffic, const brunt_car_def *def, brunt_error *error) {
    adding a = {traffic, brunt_car_def_default()};
    if (!br_traffic_enter(traffic, error) || !br_read_def(&a.def, def, "brunt_car_def", error) ||
        !check_def(&a.def, error))
        return (brunt_actor_id){0};
    if (br_try(&traffic->arena, add_now, &a, error))
        return a.car->id;
    if (a.arena)
        br_arena_close(a.arena);
    return (brunt_actor_id){0};
}

static br_car *enter_car(brunt_traffic *t, brunt_actor_id id, brunt_error *error) {
    return br_traffic_enter(t, error) ? br_find_car(t, id, error) : NULL;
}

bool brunt_traffic_remove_car(brunt_traffic *traffic, brunt_actor_id id, brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car)
        return false;
    br_remove_chassis(traffic, car);
    traffic->cars.at[id.index ^ BR_CAR_ID] = NULL;
    br_arena_close(car->arena);
    return true;
}

bool brunt_car_set_controls(brunt_traffic *traffic, brunt_actor_id id, const brunt_controls *controls,
                            brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    brunt_controls full = brunt_controls_default();
    if (!car || !br_read_def(&full, controls, "brunt_controls", error) ||
        !br_check_range(full.throttle, -1, 1, "throttle", error) || !br_check_range(full.brake, 0, 1, "brake", error) ||
        !br_check_range(full.handbrake, 0, 1, "handbrake", error) ||
        !br_check_range(full.steer, -1, 1, "steer", error) ||
        !br_check_range(full.gear, 0, car->v->def.handling.gear_count, "gear", error) ||
        !br_check_range(br_length(br_widen(full.center)), 0, FURTHEST_SHIFT, "shift of the centre of mass", error))
        return false;
    car->controls = full;
    return true;
}

typedef struct seating {
    br_car *car;
    brunt_driver_def def;
} seating;

static void seat(void *context) {
    seating *s = context;
    br_seat_driver(s->car, &s->def);
}

bool br_check_driver(const brunt_driver_def *def, brunt_error *error) {
    bool well = br_check_range(def->speed, 0, FASTEST, "driver's speed", error) &&
                br_check_range(def->cornering, 0.01, FASTEST, "driver's cornering", error) &&
                br_check_range(def->headway, 0, LONGEST_HEADWAY, "driver's headway", error) &&
                (!def->point_count ||
                 (br_check_range(def->point_count, 2, BRUNT_MAX_PATH_POINTS, "path's point_count", error) &&
                  br_check_given(def->path, "driver's path", error)));
    for (uint32_t i = 0; well && i < def->point_count; i++)
        well = br_check_vector(def->path[i], "path's point", error);
    return well;
}

bool brunt_car_set_driver(brunt_traffic *traffic, brunt_actor_id id, const brunt_driver_def *def, brunt_error *error) {
    seating s = {enter_car(traffic, id, error), brunt_driver_def_default()};
    if (s.car && !def)
        s.car->driver.is_in = s.car->status.out_of_control = false;
    return s.car && (!def || (br_read_def(&s.def, def, "brunt_driver_def", error) && br_check_driver(&s.def, error) &&
                              br_try(&traffic->arena, seat, &s, error)));
}

bool brunt_car_set_speed(brunt_traffic *traffic, brunt_actor_id id, float speed, brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car || !br_check_range(speed, 0, FASTEST, "driver's speed", error))
        return false;
    car->driver.def.speed = speed;
    return car->driver.is_in ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The car has no driver. Call brunt_car_set_driver first.");
}

bool brunt_car_act(brunt_traffic *traffic, brunt_actor_id id, brunt_action action, uint32_t part, brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car || !br_check_action(&car->v->def, action, part, error))
        return false;
    br_request(car, action, part);
    return true;
}

bool brunt_car_puncture(brunt_traffic *traffic, brunt_actor_id id, uint32_t wheel, brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car || !br_check_range(wheel, 0, car->v->def.wheel_count - 1.0, "wheel", error))
        return false;
    car->bursting |= 1u << wheel;
    return true;
}

bool brunt_car_set_slider(brunt_traffic *traffic, brunt_actor_id id, uint32_t sensor, const brunt_plasticity *slider,
                          brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car || !br_check_range(sensor, 0, car->v->def.sensor_count - 1.0, "sensor", error) ||
        !br_check_slider(slider, error))
        return false;
    car->sliders[sensor] = *slider;
    car->sliders[sensor].travel = (float)br_min(slider->travel, car->v->def.sensors[sensor].slider.travel);
    return true;
}

typedef struct posing {
    brunt_traffic *t;
    br_car *car;
} posing;

static void reshape_puppet(void *context) {
    posing *p = context;
    br_reshape(p->t, p->car, p->car->pose.dents);
}

bool brunt_car_set_pose(brunt_traffic *traffic, brunt_actor_id id, const brunt_car_pose *pose, bool jump,
                        brunt_error *error) {
    br_car *car = enter_car(traffic, id, error);
    if (!car || !br_check_car_pose(car->v, pose, error))
        return false;
    if (!car->def.puppet)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The car is live. Only one that was added as a puppet is posed.");
    car->pose = *pose;
    return br_try(&traffic->arena, reshape_puppet, &(posing){traffic, car}, error) &&
           (!jump ||
            brunt_physics_set_state(traffic->physics, car->status.body, &(brunt_body_state){pose->body}, error));
}

const brunt_car_status *brunt_car_get_status(const brunt_traffic *traffic, brunt_actor_id car) {
    const br_car *found = br_find_car(traffic, car, NULL);
    return found ? &found->status : NULL;
}
