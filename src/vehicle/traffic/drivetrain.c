// The engine, the gears and the brakes, as forces at each wheel's rim; and how the wheels seem to spin.
#include "vehicle/traffic/traffic.h"

// Of the redline: where the torque peaks, and where the gearbox changes up and down with no throttle and with all.
#define PEAK 0.6
#define UP_GENTLY 0.5
#define UP_HARD 0.95
#define DOWN_GENTLY 0.22
#define DOWN_HARD 0.5

#define TORQUE_DROP 0.45 // At a standstill.
#define ENGINE_DRAG 0.06 // Of its most torque, at the redline with no throttle.

// In g, for each wheel's own load.
#define ROLLING_DRAG 0.012
#define HANDBRAKE 3.0
#define JAMMED 0.5
#define FLAT_DRAG 0.2
#define STANDARD_GRAVITY 9.81

// A wheel that is too fast to follow seems to turn at up to this, forwards and backwards in turn.
#define DRIFT 3.5        // rad/s
#define DRIFT_PERIOD 3.1 // s
#define FULL_BLUR 3.0    // Times `drift_spin`.

#define RUNNING_DOWN 8.0 // s, for the rotors of what is disabled
#define MOST_TURNS 2000 // A rotor's angle starts again after these, since a take plays it straight from frame to frame.

// By the road's speed and not the wheels', so that a spinning one does not change gear.
static void choose_gear(br_car *car, const brunt_controls *controls, double seconds) {
    const brunt_handling *h = &car->v->def.handling;
    uint32_t gear = car->status.gear;
    double rolling = fabsf(car->status.speed) / car->v->def.wheels[car->v->def.wheel_count - 1].radius;
    double revs = rolling * h->gears[gear - 1] / h->redline, eager = fabsf(controls->throttle);
    double up = UP_GENTLY + (UP_HARD - UP_GENTLY) * eager, down = DOWN_GENTLY + (DOWN_HARD - DOWN_GENTLY) * eager;
    car->shifting = br_max(car->shifting - seconds, -1);
    if (controls->throttle < 0 || controls->gear)
        gear = controls->throttle < 0 ? 1 : controls->gear;
    else if (car->shifting > -1)
        return;
    else if (gear < h->gear_count && revs > up && revs * h->gears[gear] > down * h->gears[gear - 1])
        gear++;
    else if (gear > 1 && revs < down && revs * h->gears[gear - 2] < 0.9 * up * h->gears[gear - 1])
        gear--;
    car->shifting = gear != car->status.gear ? h->shift_time : car->shifting;
    car->status.gear = gear;
}

br_torques br_run_drivetrain(const brunt_traffic *t, br_car *car, const brunt_controls *controls) {
    const brunt_vehicle_def *def = &car->v->def;
    const brunt_handling *h = &def->handling;
    double drives = 1e-9, brakes = 1e-9, spin = 0;
    for (uint32_t i = 0; i < def->wheel_count; i++) {
        drives += def->wheels[i].drive;
        brakes += def->wheels[i].brake;
        spin += def->wheels[i].drive * car->tyres[i].spin;
    }
    choose_gear(car, controls, t->seconds);
    double ratio = h->gears[car->status.gear - 1], revs = fabs(spin) / drives * ratio / h->redline;
    double off_peak = revs / PEAK - 1, clutch = car->shifting > 0 ? 0 : ratio * h->torque / drives;
    double pull = controls->throttle * (1 - TORQUE_DROP * off_peak * off_peak) * br_ease(1.03, 0.97, revs);
    double drag = (1 - fabsf(controls->throttle)) * ENGINE_DRAG * br_min(revs, 2);
    car->status.engine = car->status.disabled ? 0 : (float)br_max(revs * h->redline, h->idle);
    br_torques out;
    for (uint32_t i = 0; i < def->wheel_count; i++) {
        const brunt_wheel *w = &def->wheels[i];
        double load = def->mass * STANDARD_GRAVITY * car->v->loads[i], geared = clutch * w->drive / w->radius;
        out.drive[i] = pull * geared;
        out.brake[i] = controls->brake * h->braking * def->mass * w->brake / brakes;
        out.lock[i] = drag * geared + load * (ROLLING_DRAG + HANDBRAKE * controls->handbrake * w->handbrake +
                                              JAMMED * car->tyres[i].fit.jam + FLAT_DRAG * car->tyres[i].flatness);
    }
    return out;
}

void br_turn_rotors(const brunt_traffic *t, br_car *car) {
    const double longest = 2 * BR_PI * MOST_TURNS;
    if (car->status.disabled)
        car->rotor_loss = br_min(car->rotor_loss + t->seconds / RUNNING_DOWN, 1);
    for (uint32_t i = 1; car->v->has_rotors && i < car->v->def.part_count; i++) {
        const brunt_car_part *part = &car->v->def.parts[i];
        double angle = car->pose.parts[i].swing + part->spin * (1 - car->rotor_loss) * t->seconds;
        if (part->kind == BRUNT_PART_ROTOR && car->pose.parts[i].phase == BRUNT_PHASE_FIXED)
            car->pose.parts[i].swing = (float)(fabs(angle) > longest ? angle - copysign(longest, angle) : angle);
    }
}

void br_show_wheels(const brunt_traffic *t, br_car *car) {
    double threshold = car->v->def.handling.drift_spin;
    double drift = DRIFT * br_sine(2 * BR_PI * t->time / DRIFT_PERIOD + car->id.index % BRUNT_MAX_CAR_PARTS);
    for (uint32_t i = 0; i < car->v->def.wheel_count; i++) {
        brunt_wheel_pose *pose = &car->pose.wheels[i];
        double spin = car->tyres[i].spin, share = br_ease(threshold, 2 * threshold, fabs(spin));
        double angle = pose->angle + (spin + (drift - spin) * share) * t->seconds;
        pose->angle = (float)(angle - 2 * BR_PI * br_round(angle / (2 * BR_PI)));
        pose->blur = (float)br_clamp((fabs(spin) / threshold - 0.5) / FULL_BLUR, 0, 1);
    }
}
