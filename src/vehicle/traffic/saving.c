// A traffic's cars in an archive.
#include "physics/saving.h"
#include "vehicle/rig.h"
#include "vehicle/traffic/traffic.h"

void br_keep_traffic_def(br_archive *a, brunt_traffic_def *def) {
    BR_KEEP(a, def->layers, def->mask, def->part_layers, def->seed);
}

static void keep_cells(br_archive *a, brunt_shape_id *cells) {
    for (int i = 0; i < BR_CELLS; i++)
        BR_KEEP(a, cells[i]);
}

static bool keep_body(br_archive *a, brunt_traffic *t, br_car *car, brunt_body_id *body) {
    if (!br_keep_own_body(a, body))
        return false;
    while (t->owners.count <= body->index)
        BR_PUSH(&t->arena, t->owners, NULL);
    t->owners.at[body->index] = car;
    return true;
}

static void keep_def(br_archive *a, br_car *car) {
    brunt_car_def *def = &car->def;
    car->v = br_kept_vehicle(a, car->v);
    def->vehicle = &car->v->shown;
    BR_KEEP(a, def->material, def->clip_speed, def->swerve, def->lift, def->puppet);
    BR_KEEP(a, car->random.state, car->grip, car->steering);
    br_expect(a, car->grip > 0 && car->grip < 2, "car");
}

static void keep_status(br_archive *a, br_car *car) {
    brunt_car_status *s = &car->status;
    s->pose = &car->pose;
    s->sliders = car->sliders;
    s->joints = car->joints;
    BR_KEEP(a, s->velocity, s->spin, s->speed, s->engine, s->wheels_down, s->shots);
    BR_KEEP(a, s->deformed, s->asleep, s->out_of_control, s->disabled, s->rolled_over, s->flat_tyres);
    BR_KEEP_FLOATS(a, s->slip);
    s->gear = 1 + br_kept_below(a, s->gear - 1, (uint32_t)br_max(car->v->def.handling.gear_count, 1), "gear");
}

static void keep_driver(br_archive *a, br_car *car) {
    br_driver *d = &car->driver;
    brunt_driver_def def = d->def;
    brunt_error error;
    def.point_count = br_kept_count(a, def.point_count, sizeof *def.path);
    def.path = a->is_loading ? BR_NEW(a->arena, brunt_vec3, def.point_count) : def.path;
    br_keep_floats(a, (void *)def.path, def.point_count * sizeof *def.path);
    BR_KEEP(a, def.speed, def.cornering, def.loop, def.headway);
    br_expect_success(a, br_check_driver(&def, &error), &error);
    if (a->is_loading)
        br_seat_driver(car, &def);
    BR_KEEP_BELOW(a, d->segment, def.point_count ? def.point_count - !def.loop : 1);
    br_keep_endless_double(a, &d->clear_speed);
}

static void keep_driving(br_archive *a, br_car *car) {
    brunt_controls *c = &car->controls;
    br_panic *p = &car->panic;
    c->size = sizeof *c;
    BR_KEEP(a, c->throttle, c->brake, c->handbrake, c->steer, c->center);
    BR_KEEP_BELOW(a, c->gear, car->v->def.handling.gear_count + 1);
    if (br_kept_flag(a, car->driver.is_in))
        keep_driver(a, car);
    BR_KEEP(a, p->age, p->steer, p->period, p->lift, p->pulls_handbrake);
    BR_KEEP(a, car->shifting, car->rotor_loss);
    BR_KEEP_BELOW(a, car->bursting, 1u << car->v->def.wheel_count);
    for (br_tyre *tyre = car->tyres; tyre < car->tyres + car->v->def.wheel_count; tyre++) {
        br_keep_wheel_fit(a, &tyre->fit);
        BR_KEEP(a, tyre->spin, tyre->forces[0], tyre->forces[1], tyre->forces[2], tyre->flatness);
    }
}

static void keep_crumpling(br_archive *a, br_car *car) {
    uint32_t count = car->v->def.sensor_count;
    for (uint32_t i = 0; i < count; i++)
        br_keep_plasticity(a, &car->sliders[i]);
    br_keep_dents(a, car->v, car->dents);
    br_keep_floats(a, car->shaped, count * sizeof(float));
    keep_cells(a, car->cells);
    BR_KEEP_BELOW(a, car->pulse_count, BR_MOST_PULSES + 1);
    for (br_pulse *p = car->pulses; p < car->pulses + car->pulse_count; p++) {
        BR_KEEP(a, p->age, p->duration, p->linear, p->spin);
        br_expect(a, p->age >= 0 && p->duration > 0, "blow");
        br_keep_floats(a, p->sinking, count * sizeof(float));
        br_keep_floats(a, p->flexing, count * sizeof(float));
    }
}

static void keep_parts(br_archive *a, brunt_traffic *t, br_car *car) {
    for (uint32_t i = 1; i < car->v->def.part_count; i++) {
        br_part_body *part = &car->parts[i];
        bool has_body = keep_body(a, t, car, &part->body);
        br_expect(a, has_body == (!car->def.puppet && br_has_own_pose(&car->pose.parts[i])), "car's part");
        car->part_bodies += has_body && a->is_loading;
        BR_KEEP(a, part->wear, part->pending);
        for (int k = 0; k < BR_PINS; k++)
            br_expect(a, !br_keep_own_joint(a, &car->joints[BR_PINS * i + k]) || has_body, "car's part");
    }
    BR_KEEP(a, car->parts->wear, car->parts->pending);
    uint32_t trigger_count = br_kept_below(a, car->v->def.trigger_count, BRUNT_MAX_TRIGGERS + 1, "trigger");
    for (uint32_t i = 0; i < trigger_count; i++)
        BR_KEEP(a, car->is_spent[i]);
}

static void keep_car(br_archive *a, brunt_traffic *t, br_car *car) {
    keep_def(a, car);
    br_expect(a, keep_body(a, t, car, &car->status.body), "car");
    br_keep_car_pose(a, car->v, &car->pose);
    BR_KEEP(a, car->state, car->before, car->shift, car->jolt, car->creeping, car->most_tipped);
    BR_KEEP(a, car->has_news, car->has_pending, car->needs_refitting, car->flashes);
    keep_driving(a, car);
    keep_status(a, car);
    keep_crumpling(a, car);
    keep_parts(a, t, car);
}

void br_keep_traffic(br_archive *a, brunt_traffic *t) {
    BR_KEEP(a, t->time, t->steps);
    BR_KEEP_COUNT(a, &t->arena, t->kits, BR_CELLS);
    for (uint32_t i = 0; i < t->kits.count; i++) {
        t->kits.at[i].vehicle = br_kept_vehicle(a, t->kits.at[i].vehicle);
        keep_cells(a, t->kits.at[i].cells);
        BR_KEEP(a, t->kits.at[i].whole);
    }
    br_keep_indices(a, &t->arena, &t->generations, UINT32_MAX);
    for (uint32_t i = 0; i < t->generations.count; i++) {
        if (a->is_loading)
            BR_PUSH(&t->arena, t->cars, NULL);
        if (!br_kept_flag(a, t->cars.at[i]))
            continue;
        if (a->is_loading) {
            br_arena *arena = br_arena_open(&t->arena);
            br_car *car = t->cars.at[i] = BR_ZEROED(arena, br_car, 1);
            car->arena = arena;
            car->id = (brunt_actor_id){i | BR_CAR_ID, t->generations.at[i]};
        }
        keep_car(a, t, t->cars.at[i]);
    }
    BR_KEEP_EACH(a, &t->arena, t->hits, br_keep_hit);
}
