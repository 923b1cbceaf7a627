#include "vehicle/traffic/press.h"

enum { HALVINGS = 14 };

#define LEAST_FACING 0.35
#define RAY_START 0.35   // m inside the surface
#define NEAR_ENOUGH 0.9  // m from the contact, for a strip to be taken for the one that it touches
#define FIRST_TOUCH 0.05 // m
#define ENGAGED 0.25     // m. A sensor with a strip this near takes its share of a harmless blow.

// A dent drags the metal beside it in, less by this much for each metre away.
#define SHOULDER_SLOPE 1.2

// Of a sensor's deepest strip: those that go in further than this make its dent.
#define PRESSED 0.45

static double cast_gap(brunt_traffic *t, const br_car *car, brunt_body_id other, br_vec point, br_vec push,
                       double reach) {
    brunt_cast_def ray = brunt_cast_def_default();
    brunt_cast_hit hit;
    ray.start.position = br_narrow(br_add_scaled(br_transform(car->state.pose, point), push, RAY_START));
    ray.travel = br_narrow(br_scale(push, -RAY_START - reach));
    ray.mask = t->def.mask & ~t->def.part_layers;
    ray.skip = car->status.body;
    br_insist(t, brunt_physics_cast(t->physics, &ray, &hit, &t->error));
    return BR_IS_ID(hit.body) && hit.body.index == other.index ? hit.fraction * (RAY_START + reach) - RAY_START
                                                               : INFINITY;
}

static double travel_left(const br_car *car, uint32_t sensor) {
    return br_max(car->sliders[sensor].travel - car->dents[sensor].depth, 0);
}

// Rays go at the height of the contact, which a low rail or a high bumper needs.
static br_vec strip_point(const br_car *car, uint32_t index, int probe, br_vec contact) {
    const brunt_sensor *sensor = &car->v->def.sensors[index];
    br_vec point =
        br_add_scaled(br_widen(car->v->probes[index][probe]), br_face_normal(sensor->face), -car->shaped[index]);
    if (sensor->face != BRUNT_FACE_ROOF)
        point.y = br_clamp(contact.y, sensor->patch.max.y / 3, sensor->patch.max.y);
    return point;
}

// Something thin slips between the rays, but not past the engine's own contact.
static void add_contact(br_press *press, br_vec contact) {
    br_strip *nearest = NULL;
    double least = NEAR_ENOUGH, first_gap = INFINITY;
    for (br_strip *s = press->strips; s < press->strips + press->count; s++) {
        const brunt_sensor *sensor = &press->car->v->def.sensors[s->sensor];
        br_vec way = br_sub(contact, s->point);
        way.z /= sensor->face == BRUNT_FACE_ROOF ? 2 : 1;
        bool is_on_face = br_dot(way, br_face_normal(sensor->face)) > -ENGAGED;
        if (br_length(way) < least && is_on_face) {
            least = br_length(way);
            nearest = s;
        }
        first_gap = br_min(first_gap, s->gap);
    }
    for (br_strip *s = press->strips; s < press->strips + press->count; s++)
        s->gap -= first_gap < FIRST_TOUCH ? first_gap : 0;
    if (nearest && first_gap >= FIRST_TOUCH) {
        nearest->gap = 0;
        nearest->point = contact;
    }
}

static void draw_neighbours(br_press *press, double gap_share) {
    const brunt_sensor *sensors = press->car->v->def.sensors;
    for (br_strip *s = press->strips; s < press->strips + press->count; s++)
        s->gap *= gap_share;
    for (br_strip *s = press->strips; s < press->strips + press->count; s++) {
        s->drawn = s->gap;
        for (const br_strip *o = press->strips; o < press->strips + press->count; o++)
            if (sensors[o->sensor].face == sensors[s->sensor].face)
                s->drawn = br_min(s->drawn, o->gap + SHOULDER_SLOPE * br_length(br_sub(s->point, o->point)));
        if (s->gap <= FIRST_TOUCH)
            press->deepest = br_max(press->deepest, s->gap + travel_left(press->car, s->sensor) / s->facing);
    }
    for (uint32_t first = 0; first < press->count; first += BR_PROBES) {
        const brunt_plasticity *slider = &press->car->sliders[press->strips[first].sensor];
        bool is_engaged = false;
        for (uint32_t i = first; i < first + BR_PROBES; i++)
            is_engaged |= press->strips[i].gap < ENGAGED;
        if (is_engaged && slider->hardening > 0)
            press->spring += (double)slider->yield * slider->yield / (2 * slider->hardening);
    }
}

// A beam that clears the bonnet meets the windscreen, and is nothing to the nose.
static bool passes_over(const br_car *car, uint32_t index, br_vec contact) {
    const brunt_sensor *sensor = &car->v->def.sensors[index];
    double behind =
        br_dot(br_sub(br_widen(car->v->probes[index][BR_PROBES / 2]), contact), br_face_normal(sensor->face));
    return sensor->face != BRUNT_FACE_ROOF && contact.y > sensor->patch.max.y &&
           behind - car->shaped[index] > NEAR_ENOUGH;
}

void br_find_press(brunt_traffic *t, br_press *press, brunt_body_id other, const brunt_contact *contact, br_vec push,
                   double gap_share) {
    const br_car *car = press->car;
    br_vec at = br_untransform(car->state.pose, br_widen(contact->point)),
           inward = br_unrotate(car->state.pose.rotation, push);
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
        double facing = -br_dot(inward, br_face_normal(car->v->def.sensors[i].face));
        facing = passes_over(car, i, at) ? 0 : facing;
        for (int k = 0; k < BR_PROBES && facing > LEAST_FACING && car->sliders[i].mode != BRUNT_PLASTIC_NONE; k++) {
            br_vec point = strip_point(car, i, k, at);
            press->strips[press->count++] =
                (br_strip){i, point, facing,
                           cast_gap(t, car, other, point, push, car->sliders[i].travel / gap_share + FIRST_TOUCH)};
        }
    }
    add_contact(press, at);
    draw_neighbours(press, gap_share);
}

typedef struct effort {
    double force, work;
} effort;

static effort effort_at(const br_press *press, double depth) {
    effort sum = {0};
    for (const br_strip *s = press->strips; s < press->strips + press->count; s++) {
        if (!(depth > s->drawn))
            continue;
        const brunt_plasticity *slider = &press->car->sliders[s->sensor];
        double given = br_min((depth - s->drawn) * s->facing, travel_left(press->car, s->sensor));
        double start = slider->yield + slider->hardening * press->car->dents[s->sensor].depth;
        sum.force += (start + slider->hardening * given) * s->facing / BR_PROBES;
        sum.work += (start + slider->hardening * given / 2) * given / BR_PROBES;
    }
    return sum;
}

static double depth_under(const br_press *press, double force) {
    double low = 0, high = press->deepest;
    for (int i = 0; i < HALVINGS && high > 0; i++)
        *(effort_at(press, (low + high) / 2).force > force ? &high : &low) = (low + high) / 2;
    return low;
}

static double work_of(const br_press presses[2], const double depths[2], double share) {
    return effort_at(&presses[0], share * depths[0]).work + effort_at(&presses[1], share * depths[1]).work;
}

void br_share_energy(const br_press presses[2], double energy, double depths[2]) {
    double low = 0, high = 0;
    for (int k = 0; k < 2; k++) {
        depths[k] = energy > 0 ? presses[k].deepest : 0;
        high = br_max(high, effort_at(&presses[k], depths[k]).force);
    }
    for (int i = 0; i < HALVINGS && depths[0] > 0 && presses[1].deepest > 0 && energy > 0; i++) {
        double force = (low + high) / 2, tried[2] = {depth_under(&presses[0], force), depth_under(&presses[1], force)};
        bool is_enough = work_of(presses, tried, 1) >= energy;
        *(is_enough ? &high : &low) = force;
        for (int k = 0; k < 2 && is_enough; k++)
            depths[k] = br_max(tried[k], 1e-9);
    }
    // With no hardening, one force fits many depths.
    low = 0;
    high = 1;
    for (int i = 0; i < HALVINGS && energy > 0; i++)
        *(work_of(presses, depths, (low + high) / 2) > energy ? &high : &low) = (low + high) / 2;
    depths[0] *= high;
    depths[1] *= high;
}

// Over one sensor's strips.
static brunt_dent dent_of(const br_press *press, const br_strip *strips, double depth) {
    const brunt_sensor *sensor = &press->car->v->def.sensors[strips->sensor];
    double from = br_across_patch(sensor->patch, sensor->face, -1),
           to = br_across_patch(sensor->patch, sensor->face, 1);
    double nearest = INFINITY, sum = 0, count = 0, low = 1, high = -1;
    for (int k = 0; k < BR_PROBES; k++)
        nearest = br_min(nearest, strips[k].gap);
    for (int k = 0; k < BR_PROBES && depth > nearest; k++) {
        if (depth - strips[k].gap < PRESSED * (depth - nearest))
            continue;
        double place =
            2 * (br_component(strips[k].point, br_across_axis(sensor->face)) - from) / br_max(to - from, 1e-6) - 1;
        low = br_min(low, place - 1.0 / BR_PROBES);
        high = br_max(high, place + 1.0 / BR_PROBES);
        sum += depth - strips[k].gap;
        count++;
    }
    return (brunt_dent){count > 0 ? (float)(sum / count * strips->facing) : 0, (float)br_clamp(low, -1, 1),
                        (float)br_clamp(high, -1, 1)};
}

double br_apply_press(const br_press *press, double depth, double flex, br_pulse *pulse) {
    double room[BRUNT_FACES] = {0}, sum = 0;
    for (const br_strip *s = press->strips; s < press->strips + press->count; s += BR_PROBES) {
        brunt_dent dent = dent_of(press, s, depth), touched = dent_of(press, s, FIRST_TOUCH);
        if (dent.depth > 0 || touched.depth > 0) {
            dent = dent.depth > 0 ? dent : (brunt_dent){0, touched.from, touched.to};
            br_sink(press->car, pulse, s->sensor, dent);
            pulse->flexing[s->sensor] = (float)(flex * s->facing);
        }
        brunt_face face = press->car->v->def.sensors[s->sensor].face;
        room[face] = br_max(room[face], pulse->sinking[s->sensor] * s->facing);
    }
    for (int face = 0; face < BRUNT_FACES; face++)
        sum += room[face];
    return br_min(sum, depth);
}
