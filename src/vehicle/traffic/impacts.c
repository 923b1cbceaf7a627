// Turns the engine's collisions into dents.
//
// The engine treats a car as rigid, and stops it within one step. That leaves the same velocities as a crumpling car
// ends with, and tells how much energy was lost. The sensors' sliders are then sunk until their work equals it, so the
// depth depends on neither the step's length nor the solver's iterations. pulses.c spreads the stop over its true time.
#include "vehicle/traffic/press.h"

#define LEAST_IMPACT 0.6 // m/s
#define KEPT_BY_REBOUND 0.07

// A scrape drags at the metal too. This share of its work goes into dents, for sliding up to this fast.
#define SCRAPING_SHARE 0.2
#define FASTEST_SCRAPE 12.0 // m/s

#define MOST_FLEX 0.02      // m
#define SHORTEST_PULSE 0.03 // s
#define LONGEST_PULSE 0.15

// A cosine. What presses down on a car this steeply has the ground behind it to press against.
#define FROM_ABOVE 0.7

#define BRACED 0.5 // Of the blow: a car that takes less in speed has something behind it.
#define BRACED_SHARE 0.4

typedef struct impact {
    const brunt_contact *contact;
    br_car *cars[2]; // NULL for what is no live car.
    br_vec pushes[2], changes[2];
    double impulse, energy;
} impact;

static br_car *live_car(const brunt_traffic *t, brunt_body_id body) {
    br_car *car = br_car_with(t, body);
    return car && car->status.body.index == body.index && !car->def.puppet ? car : NULL;
}

// kg, or infinite.
static double mass_of(const brunt_traffic *t, brunt_body_id body) {
    const br_slot *slot = &t->physics->bodies.list.at[body.index];
    return slot->body.kind == BRUNT_BODY_DYNAMIC ? slot->body.mass : INFINITY;
}

// J, against something that is fixed.
static double scraping(const br_car *car, br_vec change, br_vec push) {
    double slide = br_length(br_cross(br_widen(car->before.velocity), push));
    return SCRAPING_SHARE * car->v->def.mass * br_length(br_cross(change, push)) * br_min(slide, FASTEST_SCRAPE);
}

// The impulse shows in how each car's velocity changed.
static impact measure(const brunt_traffic *t, const brunt_contact *contact) {
    impact im = {contact};
    double masses[2] = {mass_of(t, contact->bodies[0]), mass_of(t, contact->bodies[1])};
    for (int k = 0; k < 2; k++) {
        const br_car *car = im.cars[k] = live_car(t, contact->bodies[k]);
        im.pushes[k] = br_scale(br_widen(contact->normal), k ? 1 : -1);
        if (!car)
            continue;
        br_vec expected = br_add_scaled(br_widen(car->before.velocity), t->gravity, car->before.awake * t->seconds);
        im.changes[k] = br_sub(br_widen(car->state.velocity), expected);
        double own = masses[k] * br_dot(im.changes[k], im.pushes[k]);
        im.energy += masses[!k] == INFINITY && own > 0 ? scraping(car, im.changes[k], im.pushes[k]) : 0;
        bool is_pinned = -br_dot(im.pushes[k], t->up) > FROM_ABOVE && masses[!k] < INFINITY && own > 0;
        im.impulse = br_max(im.impulse, is_pinned ? masses[!k] * contact->speed : own);
    }
    double heaviest = br_max(masses[0] < INFINITY ? masses[0] : 0, masses[1] < INFINITY ? masses[1] : 0);
    double most = br_min(masses[0], masses[1]) < heaviest / 8 && !(im.cars[masses[1] < masses[0]])
                      ? br_min(masses[0], masses[1])
                      : heaviest;
    im.impulse = br_min(im.impulse, (1 + KEPT_BY_REBOUND) * most * contact->speed);
    im.energy += (1 - KEPT_BY_REBOUND) * im.impulse * contact->speed / 2;
    return im;
}

// Its change of velocity is handed back once, however many things struck it in the step.
static void hand_back(const impact *im, int k, double share, br_pulse *pulse) {
    br_car *car = im->cars[k];
    pulse->linear = br_scale(im->changes[k], -share);
    pulse->spin = br_scale(br_sub(br_widen(car->before.spin), br_widen(car->state.spin)), share);
    for (uint32_t i = 0; i < car->pulse_count; i++)
        if (car->pulses[i].age == 0 && br_length(car->pulses[i].linear) > 0)
            pulse->linear = pulse->spin = br_splat(0);
}

static void crumple(brunt_traffic *t, const impact *im) {
    br_press presses[2];
    br_pulse pulses[2] = {{0}};
    double depths[2], closing = 0;
    for (int k = 0; k < 2; k++) {
        br_press *p = &presses[k];
        p->car = im->cars[k];
        p->count = 0;
        p->deepest = p->spring = 0;
        if (p->car)
            br_find_press(t, p, im->contact->bodies[!k], im->contact, im->pushes[k], im->cars[!k] ? 0.5 : 1);
    }
    double spring = presses[0].spring + presses[1].spring;
    br_share_energy(presses, im->energy - spring, depths);
    for (int k = 0; k < 2; k++)
        if (im->cars[k])
            closing += br_apply_press(&presses[k], depths[k], MOST_FLEX * sqrt(br_min(im->energy / (spring + 1), 1)),
                                      &pulses[k]);
    // A stop along a quarter of a sine covers 2 / pi of speed times time. Some may have been covered as overlap.
    double duration = br_clamp(BR_PI / 2 * closing / im->contact->speed, SHORTEST_PULSE, LONGEST_PULSE);
    double share = br_max(closing - br_max(im->contact->depth, 0), 0) / (2 / BR_PI * im->contact->speed * duration);
    for (int k = 0; k < 2; k++) {
        if (!im->cars[k])
            continue;
        pulses[k].duration = duration;
        hand_back(im, k, br_min(share, 1), &pulses[k]);
        br_start_pulse(t, im->cars[k], &pulses[k]);
    }
}

// A contact that pushes a car the other way, and did not close fast enough to be a blow itself.
static const brunt_contact *find_brace(const brunt_traffic *t, const br_car *car, br_vec push) {
    for (uint32_t i = 0; fabs(br_dot(push, t->up)) < FROM_ABOVE && i < brunt_physics_contact_count(t->physics); i++) {
        const brunt_contact *c = brunt_physics_contact(t->physics, i);
        for (int own = 0; own < 2 && c->speed <= LEAST_IMPACT; own++)
            if (c->bodies[own].index == car->status.body.index &&
                br_dot(br_widen(c->normal), push) * (own ? -1 : 1) > FROM_ABOVE)
                return c;
    }
    return NULL;
}

// A car that is pinned has both ends under the same force, so each takes a share of the energy. That includes what a
// car behind has lost by being stopped through it.
static void crumple_braced_end(brunt_traffic *t, impact *im, int k) {
    const br_car *car = im->cars[k];
    if (!car)
        return;
    const brunt_contact *found = find_brace(t, car, im->pushes[k]);
    if (!found)
        return;
    brunt_contact brace = *found;
    brace.speed = im->contact->speed;
    impact behind = measure(t, &brace);
    int other = behind.cars[0] == car;
    double stopped = behind.cars[other] ? br_max(br_dot(behind.changes[other], behind.pushes[other]), 0) : 0;
    bool is_held = car->v->def.mass * br_dot(im->changes[k], im->pushes[k]) < BRACED * im->impulse;
    if (!is_held && stopped < LEAST_IMPACT)
        return;
    im->energy += behind.cars[other] ? behind.cars[other]->v->def.mass * stopped * brace.speed / 2 : 0;
    behind.energy = BRACED_SHARE * im->energy;
    im->energy -= behind.energy;
    crumple(t, &behind);
}

static void feel(brunt_traffic *t, const brunt_contact *given) {
    const double least_share = 0.02; // Of a car's mass, for a blow to be worth a look.
    brunt_contact own = *given, *contact = &own;
    br_dig_in(t, (br_car *[]){live_car(t, own.bodies[0]), live_car(t, own.bodies[1])}, contact);
    impact im = measure(t, contact);
    bool is_felt = false;
    for (int k = 0; k < 2 && im.energy > 0; k++) {
        br_car *car = im.cars[k];
        if (!car)
            continue;
        br_tell(t, car, BRUNT_EVENT_IMPACT, 0, br_widen(contact->point), im.energy);
        is_felt |= im.energy > least_share * car->v->def.mass;
        // A scrape underneath is no knock.
        if (br_unrotate(car->state.pose.rotation, im.pushes[k]).y < FROM_ABOVE)
            br_lose_control(car, im.impulse / car->v->def.mass);
    }
    for (int k = 0; k < 2 && is_felt; k++)
        crumple_braced_end(t, &im, k);
    if (is_felt)
        crumple(t, &im);
}

static bool is_same_pair(const brunt_contact *a, const brunt_contact *b) {
    return b && a->bodies[0].index == b->bodies[0].index && a->bodies[1].index == b->bodies[1].index;
}

// A pair's contacts lie together. One that only nearly touches yields to one that does.
void br_feel_impacts(brunt_traffic *t) {
    for (uint32_t next = 0; next < brunt_physics_contact_count(t->physics);) {
        const brunt_contact *hardest = brunt_physics_contact(t->physics, next++);
        for (const brunt_contact *c; is_same_pair(hardest, c = brunt_physics_contact(t->physics, next)); next++)
            hardest = c->speed + c->depth / t->seconds > hardest->speed + hardest->depth / t->seconds ? c : hardest;
        if (hardest->speed > LEAST_IMPACT && (live_car(t, hardest->bodies[0]) || live_car(t, hardest->bodies[1])))
            feel(t, hardest);
    }
}
