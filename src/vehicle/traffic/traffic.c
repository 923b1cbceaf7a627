// A traffic's life, and the order of its step.
#include "vehicle/traffic/traffic.h"

#include "physics/region.h"

#define FLASH_PERIOD 0.8 // s
#define ROLLED_OVER 0.2  // The cosine of its tilt.

brunt_traffic *brunt_traffic_create(brunt_physics *physics, const brunt_traffic_def *def, brunt_error *error) {
    brunt_traffic_def full = brunt_traffic_def_default();
    if (!br_check_given(physics, "physics world", error) || !br_read_def(&full, def, "brunt_traffic_def", error))
        return NULL;
    brunt_traffic *t = BR_NEW_OWNER(brunt_traffic, &full.allocator, error);
    if (!t)
        return NULL;
    *t = (brunt_traffic){t->arena, full, physics, br_widen(physics->def.gravity), br_up_of(physics)};
    t->arena.reserve = &physics->reserve;
    return t;
}

void brunt_traffic_destroy(brunt_traffic *traffic) {
    if (!traffic)
        return;
    BR_EACH_CAR (car, traffic) {
        br_remove_chassis(traffic, car);
    }
    br_release_kits(traffic);
    br_close_owner(&traffic->arena);
}

bool br_traffic_enter(const brunt_traffic *t, brunt_error *error) {
    if (!t)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no traffic. Pass what brunt_traffic_create returned.");
    if (t->failure.code)
        return br_error(error, t->failure.code, "The traffic failed earlier, and must be destroyed. %.400s",
                        t->failure.message);
    if (t->seconds > 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The traffic is in a step. End that first.");
    return br_succeed(error);
}

br_car *br_find_car(const brunt_traffic *t, brunt_actor_id id, brunt_error *error) {
    uint32_t index = id.index ^ BR_CAR_ID;
    br_car *car = t && index < t->cars.count ? t->cars.at[index] : NULL;
    if (car && car->id.generation == id.generation)
        return car;
    br_error(error, BRUNT_ERROR_ARGUMENT, "The car's id is stale, or was never given out. Use one from this traffic.");
    return NULL;
}

void br_insist(brunt_traffic *t, bool succeeded) {
    if (!succeeded)
        br_fail(&t->arena, t->error.code, "%s", t->error.message);
}

void br_tell(brunt_traffic *t, const br_car *car, brunt_event_kind kind, uint32_t piece, br_vec position,
             double energy) {
    bool is_part = kind == BRUNT_EVENT_BREAK || kind == BRUNT_EVENT_LOOSEN || kind == BRUNT_EVENT_SPAWN;
    BR_PUSH(&t->arena, t->events,
            (brunt_event){kind, car->id, piece, car->def.material, br_narrow(position), (float)energy,
                          is_part ? car->v->def.parts[piece].mass : car->v->def.mass, .velocity = car->state.velocity});
}

bool br_is_in_traffic(const brunt_traffic *t, uint32_t body) {
    return t && body < t->owners.count && t->owners.at[body];
}

static void read_state(brunt_traffic *t, br_car *car) {
    br_insist(t, brunt_physics_get_state(t->physics, car->status.body, &car->state, &t->error));
    if (br_is_lost(car->state.pose.position))
        br_stop_body(t, car->status.body, &car->state);
}

static void begin_step(void *context) {
    brunt_traffic *t = context;
    t->events.count = 0;
    br_land_car_hits(t);
    BR_EACH_CAR (car, t) {
        read_state(t, car);
        if (car->def.puppet) {
            br_insist(t, brunt_physics_steer(t->physics, car->status.body, car->pose.body, t->seconds, &t->error));
            continue;
        }
        br_deflate_tyres(t, car);
        br_turn_rotors(t, car);
        brunt_controls controls = br_gather_controls(t, car);
        br_shift_center(t, car, controls.center);
        br_drive(t, car, &controls);
        car->before = car->state;
    }
}

static void show_car(brunt_traffic *t, br_car *car) {
    brunt_car_status *status = &car->status;
    car->pose.body = car->state.pose;
    car->pose.hazards = car->flashes && t->time / FLASH_PERIOD - floor(t->time / FLASH_PERIOD) < 0.5;
    status->speed = (float)br_unrotate(car->state.pose.rotation, br_widen(status->velocity)).z;
    status->asleep = !car->state.awake;
    double upright = br_dot(br_rotate(car->state.pose.rotation, (br_vec){0, 1, 0}), t->up);
    car->has_news |= upright < car->most_tipped;
    car->most_tipped = br_min(upright, car->most_tipped);
    status->rolled_over = car->most_tipped < ROLLED_OVER;
}

static void end_step(void *context) {
    brunt_traffic *t = context;
    t->time += t->seconds;
    t->steps++;
    BR_EACH_CAR (car, t) {
        read_state(t, car);
    }
    br_feel_impacts(t);
    BR_EACH_CAR (car, t) {
        car->status.velocity = car->state.velocity;
        car->status.spin = car->state.spin;
        if (car->def.puppet)
            continue;
        br_run_pulses(t, car);
        show_car(t, car);
        br_run_triggers(t, car);
        br_read_parts(t, car);
        br_settle_wreck(t, car);
    }
    br_sort_few_events(t->events.at, t->events.count);
}

bool br_traffic_try(brunt_traffic *t, void (*work)(void *context), void *context, brunt_error *error) {
    return br_try_to_finish(&t->arena, work, context, &t->failure, error);
}

bool brunt_traffic_begin_step(brunt_traffic *traffic, float seconds, brunt_error *error) {
    if (!br_traffic_enter(traffic, error) || !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    traffic->seconds = seconds;
    return br_traffic_try(traffic, begin_step, traffic, error);
}

bool brunt_traffic_end_step(brunt_traffic *traffic, brunt_error *error) {
    if (!traffic || traffic->failure.code)
        return br_traffic_enter(traffic, error);
    if (traffic->seconds == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "No step has begun. Call brunt_traffic_begin_step first.");
    bool ended = br_traffic_try(traffic, end_step, traffic, error);
    traffic->seconds = 0;
    return ended;
}

bool brunt_traffic_step(brunt_traffic *traffic, float seconds, brunt_error *error) {
    if (!brunt_traffic_begin_step(traffic, seconds, error))
        return false;
    bool stepped = brunt_physics_step(traffic->physics, seconds, error);
    return brunt_traffic_end_step(traffic, stepped ? error : NULL) && stepped;
}

uint32_t brunt_traffic_event_count(const brunt_traffic *traffic) {
    return traffic ? traffic->events.count : 0;
}

const brunt_event *brunt_traffic_event(const brunt_traffic *traffic, uint32_t index) {
    return index < brunt_traffic_event_count(traffic) ? &traffic->events.at[index] : NULL;
}

uint64_t brunt_traffic_hash(const brunt_traffic *traffic) {
    uint64_t hash = 1;
    if (!traffic)
        return hash;
    BR_EACH_CAR (car, traffic) {
        hash = br_mix_words(hash, &car->pose, sizeof car->pose);
    }
    return hash;
}
