// A car's compact state. Each field has a fixed place, so that a delta holds only what has changed.
#include "brunt/compact.h"
#include "base/packet.h"
#include "vehicle/rig.h"
#include "vehicle/traffic/traffic.h"

#define DEEPEST 4.094 // m, in steps of a millimetre
enum { DEPTH_BITS = 12, EDGE_BITS = 6, SWING_BITS = 6 };

typedef struct harm {
    brunt_traffic *t;
    br_car *car;
    brunt_dent dents[BRUNT_MAX_SENSORS];
    br_part_harm parts[BRUNT_MAX_CAR_PARTS];
    uint32_t flat_tyres;
    bool is_disabled, flashes;
} harm;

static br_part_harm pack_part(br_packet *p, const brunt_car_part *part, br_part_harm own) {
    own.is_gone = br_pack_bits(p, own.is_gone, 1);
    if (part->swing == 0)
        return (br_part_harm){own.is_gone};
    own.is_hinged = br_pack_bits(p, own.is_hinged, 1);
    if (part->kind == BRUNT_PART_BUMPER)
        own.lost_pins = br_pack_below(p, own.lost_pins, (1u << BR_PINS) - 1);
    else
        own.swing = br_pack_between(p, own.swing, 0, part->swing, SWING_BITS);
    return own;
}

static void keep(br_packet *p, void *context) {
    harm *h = context;
    const brunt_vehicle_def *def = &h->car->v->def;
    h->is_disabled = br_pack_bits(p, h->is_disabled, 1);
    h->flashes = br_pack_bits(p, h->flashes, 1);
    h->flat_tyres = br_pack_bits(p, h->flat_tyres, def->wheel_count);
    for (uint32_t i = 0; i < def->sensor_count; i++) {
        brunt_dent *d = &h->dents[i];
        d->depth = br_pack_between(p, d->depth, 0, DEEPEST, DEPTH_BITS);
        d->from = br_pack_between(p, d->from, -1, 1, EDGE_BITS);
        d->to = br_pack_between(p, d->to, -1, 1, EDGE_BITS);
        p->is_damaged |= d->to < d->from;
    }
    for (uint32_t i = 1; i < def->part_count; i++)
        if (br_can_move(&def->parts[i]))
            h->parts[i] = pack_part(p, &def->parts[i], h->parts[i]);
}

static br_packing packing_of(harm *h) {
    return (br_packing){BR_PACKET_CAR, br_print_vehicle(h->car->v), keep, h};
}

size_t brunt_car_save_damage(const brunt_traffic *traffic, brunt_actor_id id, void *bytes, size_t capacity,
                             brunt_error *error) {
    br_car *car = br_traffic_enter(traffic, error) ? br_find_car(traffic, id, error) : NULL;
    if (!car)
        return 0;
    harm h = {.car = car, .flat_tyres = car->status.flat_tyres | car->bursting, car->status.disabled, car->flashes};
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++)
        h.dents[i] = car->def.puppet ? car->pose.dents[i] : car->dents[i];
    for (uint32_t i = 1; i < car->v->def.part_count; i++) {
        h.parts[i] = br_harm_of_part(car, i);
        if (h.parts[car->v->def.parts[i].parent].is_gone)
            h.parts[i] = (br_part_harm){true};
    }
    return br_save_packet(packing_of(&h), bytes, capacity, error);
}

static void inflict(void *context) {
    harm *h = context;
    br_car *car = h->car;
    const brunt_vehicle_def *def = &car->v->def;
    uint32_t events = h->t->events.count;
    car->pulse_count = 0;
    for (uint32_t i = 0; i < def->sensor_count; i++) {
        car->pose.dents[i] = car->dents[i] = h->dents[i];
        car->status.deformed |= h->dents[i].depth > 0;
    }
    br_reshape(h->t, car, car->dents);
    br_spend_crush_triggers(car);
    for (uint32_t i = 1; i < def->part_count; i++) {
        h->parts[i].is_gone |= h->parts[def->parts[i].parent].is_gone;
        if (br_can_move(&def->parts[i]))
            br_harm_part(h->t, car, i, h->parts[i]);
    }
    for (uint32_t i = 0; i < def->wheel_count; i++)
        car->tyres[i].flatness = h->flat_tyres >> i & 1 ? 1 : car->tyres[i].flatness;
    car->status.flat_tyres |= h->flat_tyres;
    car->status.disabled |= h->is_disabled;
    car->flashes |= h->flashes;
    car->status.asleep = false;
    h->t->events.count = events;
    br_insist(h->t,
              brunt_physics_push(h->t->physics, car->status.body, (brunt_vec3){0}, (brunt_vec3){0}, &h->t->error));
}

bool brunt_car_load_damage(brunt_traffic *traffic, brunt_actor_id id, const void *bytes, size_t size,
                           brunt_error *error) {
    harm h = {traffic, br_traffic_enter(traffic, error) ? br_find_car(traffic, id, error) : NULL};
    return h.car && br_check_packet(packing_of(&h), bytes, size, error) && br_traffic_try(traffic, inflict, &h, error);
}
