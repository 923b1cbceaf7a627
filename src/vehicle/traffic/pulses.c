// Plays a blow out over the time that the metal takes to give.
//
// The engine already has the velocity that the blow ends with. Meanwhile the car is moved on by what it has not yet
// lost, which dies away as a cosine, and its sensors and its shape sink as the sine. So it travels just as far as its
// nose shortens, and no energy is ever added.
#include "vehicle/traffic/traffic.h"

void br_sink(br_car *car, br_pulse *pulse, uint32_t sensor, brunt_dent dent) {
    brunt_dent *own = &car->dents[sensor];
    float added = (float)br_clamp(car->sliders[sensor].travel - own->depth, 0, dent.depth);
    float share = own->depth > 0 ? added / (added + own->depth) : 1;
    double from = br_clamp(own->from + share * (dent.from - own->from), -1, 1);
    *own =
        (brunt_dent){own->depth + added, (float)from, (float)br_clamp(own->to + share * (dent.to - own->to), from, 1)};
    pulse->sinking[sensor] += added;
}

void br_start_pulse(brunt_traffic *t, br_car *car, const br_pulse *pulse) {
    bool has_effect = false;
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
        const brunt_plasticity *slider = &car->sliders[i];
        double added = pulse->sinking[i], force = slider->yield + slider->hardening * (car->dents[i].depth - added / 2);
        has_effect |= added + pulse->flexing[i] > 0;
        if (added > 0)
            br_tell(t, car, BRUNT_EVENT_CRUMPLE, i,
                    br_transform(car->state.pose, br_widen(car->v->probes[i][BR_PROBES / 2])), force * added);
    }
    if (!has_effect)
        return;
    if (br_length(pulse->linear) > br_length(car->jolt))
        car->jolt = pulse->linear;
    // With no room, the oldest ends at once.
    for (uint32_t i = 1; car->pulse_count == BR_MOST_PULSES && i < BR_MOST_PULSES; i++)
        car->pulses[i - 1] = car->pulses[i];
    car->pulse_count += car->pulse_count < BR_MOST_PULSES;
    car->pulses[car->pulse_count - 1] = *pulse;
}

static double phase_of(const br_pulse *pulse) {
    return BR_PI / 2 * pulse->age / pulse->duration;
}

static double progress_of(const br_pulse *pulse) {
    return pulse->age < pulse->duration ? br_sine(phase_of(pulse)) : 1;
}

static void move_on(brunt_traffic *t, br_car *car, br_vec way, br_vec turn) {
    if (br_length(way) + br_length(turn) == 0)
        return;
    brunt_pose move = br_pose_about(br_transform(car->state.pose, br_center_of(car)), br_quat_of_turn(turn));
    move.position = br_narrow(br_add(br_widen(move.position), way));
    car->state.pose = br_pose_mul(move, car->state.pose);
    car->state.pose.rotation = br_quat_unit(car->state.pose.rotation);
    br_insist(t, brunt_physics_set_state(t->physics, car->status.body, &car->state, &t->error));
    br_carry_parts(t, car, move);
}

// A pulse lasts twice its duration, as what has only flexed springs back.
static void show_dents(brunt_traffic *t, br_car *car) {
    brunt_dent sunk[BRUNT_MAX_SENSORS] = {{0}};
    car->status.deformed = car->part_bodies > 0;
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
        double depth = car->dents[i].depth, flex = 0;
        for (const br_pulse *p = car->pulses; p < car->pulses + car->pulse_count; p++) {
            depth -= p->sinking[i] * (1 - progress_of(p));
            flex = br_max(flex, p->flexing[i] * br_sine(phase_of(p)));
        }
        sunk[i] = (brunt_dent){(float)br_max(depth, 0), car->dents[i].from, car->dents[i].to};
        car->pose.dents[i] = (brunt_dent){(float)(sunk[i].depth + flex), sunk[i].from, sunk[i].to};
        car->status.deformed |= car->pose.dents[i].depth > 0;
    }
    br_reshape(t, car, sunk);
}

void br_run_pulses(brunt_traffic *t, br_car *car) {
    if (!car->pulse_count)
        return;
    br_vec way = {0}, turn = {0};
    uint32_t kept = 0;
    for (br_pulse *p = car->pulses; p < car->pulses + car->pulse_count; p++) {
        double before = progress_of(p);
        p->age += t->seconds;
        double time = (progress_of(p) - before) * p->duration * 2 / BR_PI;
        double left = p->age < p->duration ? br_cosine(phase_of(p)) : 0;
        way = br_add_scaled(way, p->linear, time);
        turn = br_add_scaled(turn, p->spin, time);
        car->status.velocity = br_narrow(br_add_scaled(br_widen(car->status.velocity), p->linear, left));
        car->status.spin = br_narrow(br_add_scaled(br_widen(car->status.spin), p->spin, left));
        if (p->age < 2 * p->duration)
            car->pulses[kept++] = *p;
    }
    car->pulse_count = kept;
    car->has_news = true;
    show_dents(t, car);
    move_on(t, car, way, turn);
}
