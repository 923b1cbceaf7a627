// The vehicle's triggers, and the actions that wait for a blow to end.
#include "vehicle/traffic/traffic.h"

// Actions on the whole car wait on part 0.
void br_request(br_car *car, brunt_action action, uint32_t part) {
    car->parts[action >= BRUNT_ACTION_DISABLE ? 0 : part].pending |= (uint8_t)(1 << action);
    car->has_pending = true;
}

static bool holds(const br_car *car, const brunt_trigger *trigger, double deepest) {
    double depth = trigger->sensor == BRUNT_NONE ? deepest : car->shaped[trigger->sensor];
    return depth >= trigger->distance && car->status.shots >= trigger->shots &&
           (trigger->rotation == 0 || car->most_tipped <= br_cosine(trigger->rotation));
}

static double deepest_dent(const br_car *car) {
    double deepest = 0;
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++)
        deepest = br_max(deepest, car->shaped[i]);
    return deepest;
}

void br_spend_crush_triggers(br_car *car) {
    const brunt_vehicle_def *def = &car->v->def;
    double deepest = deepest_dent(car);
    for (uint32_t i = 0; i < def->trigger_count; i++)
        car->is_spent[i] |= def->triggers[i].distance > 0 && holds(car, &def->triggers[i], deepest);
}

static void fire_triggers(br_car *car) {
    const brunt_vehicle_def *def = &car->v->def;
    double deepest = deepest_dent(car);
    for (uint32_t i = 0; i < def->trigger_count; i++) {
        const brunt_trigger *trigger = &def->triggers[i];
        if (car->is_spent[i] || !holds(car, trigger, deepest))
            continue;
        car->is_spent[i] = true;
        if (br_random_unit(&car->random) >= trigger->chance)
            continue;
        for (uint32_t k = 0; k == 0 || k < trigger->part_count; k++)
            br_request(car, trigger->action, trigger->parts[k]);
    }
}

static bool is_sinking(const br_car *car) {
    bool sinking = false;
    for (const br_pulse *p = car->pulses; p < car->pulses + car->pulse_count; p++)
        sinking |= p->age < p->duration;
    return sinking;
}

static void act_on_car(brunt_traffic *t, br_car *car, uint32_t pending) {
    car->flashes |= pending != 0;
    if (pending >> BRUNT_ACTION_DISABLE & 1 && !car->status.disabled) {
        car->status.disabled = true;
        br_tell(t, car, BRUNT_EVENT_DISABLE, 0, br_transform(car->state.pose, br_center_of(car)), 0);
    }
}

// A part becomes a body only once the metal has stopped giving, or it would start inside what the car has hit.
void br_run_triggers(brunt_traffic *t, br_car *car) {
    if (car->has_news)
        fire_triggers(car);
    car->has_news = false;
    act_on_car(t, car, car->parts[0].pending);
    if (is_sinking(car))
        return;
    if (car->needs_refitting)
        br_refit_parts(t, car);
    for (uint32_t part = 1; car->has_pending && part < car->v->def.part_count; part++) {
        for (brunt_action action = BRUNT_ACTION_ENABLE; action <= BRUNT_ACTION_SHATTER; action++)
            if (car->parts[part].pending >> action & 1)
                br_free_part(t, car, part, action);
        car->parts[part].pending = 0;
    }
    car->has_pending = car->needs_refitting = false;
    car->jolt = br_splat(0);
}
