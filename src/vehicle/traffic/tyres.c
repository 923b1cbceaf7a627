// Suspension and tyres, on one ray for each wheel.
//
// A tyre's force grows with its slip, and at low speed so steeply that an explicit step would shake. So each spring and
// tyre is a soft constraint, and a few passes solve them together for the velocity at the end of the step. All is in
// the car's own axes.
#include "vehicle/traffic/traffic.h"

enum { PASSES = 2, SLEEPING_LOOKS = 8 };
enum { UP, ALONG, ACROSS, ROWS };

#define HEADROOM 0.6       // Radii above its highest, from which a wheel's ray starts.
#define STEEPEST_ROAD 0.35 // A cosine.
#define ORDINARY_ROAD 0.6  // The friction from which a road gives full grip.

#define BUMP_STOP 14.0    // Times the spring.
#define DEEPEST_BUMP 0.08 // m

#define WHEEL_MASS 0.013  // Of the car's: its inertia, as a mass at its rim.
#define SLIDING_LOSS 0.18 // Of its grip.
#define ASSIST_LIMIT 0.92 // Of the grip that cornering leaves.
#define AIR_DENSITY 1.2   // kg/m³
#define STANDARD_GRAVITY 9.81
#define DISTURBED 0.02 // m, by which the ground must move to wake a car

// Of a flat tyre: the share of its radius and of its grip that it has lost, and how long that takes.
#define FLAT_SINKING 0.26
#define FLAT_SLIPPING 0.55
#define DEFLATING 0.2 // s

#define SKIDDING 5.0     // m/s of slip
#define SKID_PERIOD 0.05 // s

typedef struct row {
    br_vec way, lever, turn;
    double give;   // The inverse of the mass that it meets.
    double ground; // m/s
    double impulse;
} row;

typedef struct contact {
    bool is_down;
    brunt_body_id body;
    br_vec point; // In the world.
    br_vec normal;
    row rows[ROWS];
    double lift, grip;
    double spring, damper; // N s, and N s for each m/s
    double softness;       // m/s of slip for each N s
    double rim;            // m/s
} contact;

typedef struct solver {
    brunt_traffic *t;
    br_car *car;
    double seconds, inverse_mass, wheel_mass;
    br_vec velocity, spin;
    contact contacts[BRUNT_MAX_WHEELS];
} solver;

static void find_ground(solver *s, uint32_t index) {
    const br_car *car = s->car;
    const brunt_wheel *w = &car->v->def.wheels[index];
    double travel = car->v->def.handling.travel, above = travel + HEADROOM * w->radius,
           length = above + travel + w->radius;
    brunt_cast_def ray = brunt_cast_def_default();
    ray.start.position =
        br_narrow(br_transform(car->state.pose, br_add(car->tyres[index].fit.center, (br_vec){0, above, 0})));
    ray.travel = br_narrow(br_rotate(car->state.pose.rotation, (br_vec){0, -length, 0}));
    ray.mask = s->t->def.mask & ~s->t->def.part_layers;
    ray.skip = car->status.body;
    brunt_cast_hit hit = {.fraction = 1};
    brunt_physics *physics = s->t->physics;
    br_insist(s->t, physics->backend.cast(physics->world, &ray, &hit, &s->t->error));
    contact *c = &s->contacts[index];
    c->normal = br_unrotate(car->state.pose.rotation, br_widen(hit.normal));
    c->is_down = BR_IS_ID(hit.body) && hit.fraction > 0 && c->normal.y > STEEPEST_ROAD;
    c->lift = c->is_down ? above + w->radius * (1 - FLAT_SINKING * car->tyres[index].flatness) - hit.fraction * length
                         : -travel;
    c->body = hit.body;
    c->point = br_widen(hit.point);
}

static br_vec ground_velocity(solver *s, const contact *c) {
    const br_slot *slot = &s->t->physics->bodies.list.at[c->body.index];
    brunt_body_state state;
    if (slot->body.kind == BRUNT_BODY_STATIC)
        return br_splat(0);
    br_insist(s->t, brunt_physics_get_state(s->t->physics, c->body, &state, &s->t->error));
    br_vec arm = br_sub(c->point, br_transform(state.pose, br_widen(slot->body.center)));
    return br_unrotate(s->car->state.pose.rotation,
                       br_add(br_widen(state.velocity), br_cross(br_widen(state.spin), arm)));
}

static double speed_of(const solver *s, const row *r) {
    return br_dot(s->velocity, r->way) + br_dot(s->spin, r->lever) - r->ground;
}

static void set_impulse(solver *s, row *r, double impulse) {
    s->velocity = br_add_scaled(s->velocity, r->way, (impulse - r->impulse) * s->inverse_mass);
    s->spin = br_add_scaled(s->spin, r->turn, impulse - r->impulse);
    r->impulse = impulse;
}

// The inner wheel turns further, so that all roll about one point.
static double steer_of(const br_vehicle *v, const brunt_wheel *w, double steer) {
    double angle = steer * w->steer;
    if (angle == 0)
        return 0;
    double sine = br_sine(angle);
    return br_angle_of(sine, br_max(br_cosine(angle) - sine * w->center.x / v->wheelbase, 0.2));
}

static void make_rows(solver *s, uint32_t index) {
    const br_car *car = s->car;
    contact *c = &s->contacts[index];
    double heading = car->pose.wheels[index].steer + car->tyres[index].fit.toe / 4;
    br_vec axle = heading == 0 ? (br_vec){1, 0, 0} : (br_vec){br_cosine(heading), 0, -br_sine(heading)};
    br_vec along = br_unit(br_cross(axle, c->normal)), ways[ROWS] = {c->normal, along, br_cross(c->normal, along)};
    br_vec arm = br_sub(br_untransform(car->state.pose, c->point), br_center_of(car)), ground = ground_velocity(s, c);
    br_vec inertia = car->v->inertia;
    for (int k = 0; k < ROWS; k++) {
        br_vec lever = br_cross(arm, ways[k]), turn = {lever.x / inertia.x, lever.y / inertia.y, lever.z / inertia.z};
        c->rows[k] = (row){ways[k], lever, turn, s->inverse_mass + br_dot(lever, turn), br_dot(ground, ways[k]), 0};
    }
}

static void tune_spring(solver *s, uint32_t index) {
    const br_vehicle *v = s->car->v;
    const brunt_handling *h = &v->def.handling;
    contact *c = &s->contacts[index];
    double mass = v->def.mass * v->loads[index], rate = 2 * BR_PI * h->frequency, stiffness = mass * rate * rate;
    double bump = br_clamp(c->lift - h->travel, 0, DEEPEST_BUMP),
           twist = c->lift - s->contacts[v->partners[index]].lift;
    double stroke =
        br_min(c->lift, h->travel) + h->anti_roll * br_clamp(twist, -h->travel, h->travel) + BUMP_STOP * bump;
    c->spring = s->seconds * (mass * br_length(s->t->gravity) + stiffness * stroke);
    c->damper = s->seconds * (2 * h->damping * mass * rate + (bump > 0) * BUMP_STOP * stiffness * s->seconds);
}

// Its force is a curve of its slip, which levels off at its grip. The softness is that curve's chord at the present
// slip.
static void tune_tyre(solver *s, uint32_t index) {
    const br_car *car = s->car;
    const brunt_handling *h = &car->v->def.handling;
    contact *c = &s->contacts[index];
    double usual = car->v->def.mass * STANDARD_GRAVITY * car->v->loads[index];
    double load = br_max(c->spring / s->seconds, 0.1 * usual), heft = load / usual;
    double along = speed_of(s, &c->rows[ALONG]), across = speed_of(s, &c->rows[ACROSS]);
    double slip = sqrt((c->rim - along) * (c->rim - along) + across * across), speed = fabs(along);
    double road = br_min(s->t->physics->bodies.list.at[c->body.index].body.friction / ORDINARY_ROAD, 1);
    c->grip = h->grip * car->grip * road * (1 - FLAT_SLIPPING * car->tyres[index].flatness) *
              br_max(1 - h->load_sensitivity * (heft - 1), 0.5) *
              (1 - SLIDING_LOSS * br_ease(0.2, 0.8, slip / (speed + 2)));
    double linear = speed / h->cornering, sliding = 0.9 * slip / br_max(c->grip, 1e-3);
    c->softness = sqrt(linear * linear + sliding * sliding * br_ease(0, 1, speed)) / (load * s->seconds);
    s->car->status.slip[index] = (float)slip;
}

static double braked(double rim, double most) {
    return rim - br_clamp(rim, -most, most);
}

// `pull` and `hold` are the engine's and the brakes' impulses at the rim.
static void solve_contact(solver *s, contact *c, double pull, double hold) {
    row *up = &c->rows[UP], *along = &c->rows[ALONG], *across = &c->rows[ACROSS];
    set_impulse(
        s, up,
        br_max((c->spring - c->damper * (speed_of(s, up) - up->give * up->impulse)) / (1 + c->damper * up->give), 0));
    double most = c->grip * up->impulse, free_rim = c->rim + pull / s->wheel_mass;
    double road = speed_of(s, along) - along->give * along->impulse, forwards = -road / (c->softness + along->give);
    double needed = s->wheel_mass * free_rim - br_clamp(forwards, -most, most);
    if (fabs(needed) > hold)
        forwards = (free_rim - (needed > 0 ? hold : -hold) / s->wheel_mass - road) /
                   (c->softness + along->give + 1 / s->wheel_mass);
    double sideways = (across->give * across->impulse - speed_of(s, across)) / (c->softness + across->give);
    double size = sqrt(forwards * forwards + sideways * sideways), share = size > most ? most / size : 1;
    set_impulse(s, along, share * forwards);
    set_impulse(s, across, share * sideways);
}

static void push_ground(solver *s, const contact *c) {
    const br_slot *slot = &s->t->physics->bodies.list.at[c->body.index];
    brunt_body_state state;
    if (slot->body.kind != BRUNT_BODY_DYNAMIC)
        return;
    br_vec impulse = {0};
    for (int k = 0; k < ROWS; k++)
        impulse = br_add_scaled(impulse, c->rows[k].way, -c->rows[k].impulse);
    // The solver took the ground to be immovable, so something light would be shot away.
    impulse =
        br_scale(br_rotate(s->car->state.pose.rotation, impulse), br_min(8 * slot->body.mass * s->inverse_mass, 1));
    br_insist(s->t, brunt_physics_get_state(s->t->physics, c->body, &state, &s->t->error));
    br_vec arm = br_sub(c->point, br_transform(state.pose, br_widen(slot->body.center)));
    br_insist(s->t, brunt_physics_push(s->t->physics, c->body, br_narrow(impulse), br_narrow(br_cross(arm, impulse)),
                                       &s->t->error));
}

// Turns the drivetrain's forces into impulses, within what the assists allow.
static void prepare_wheel(solver *s, uint32_t i, br_torques *torques) {
    contact *c = &s->contacts[i];
    const br_tyre *tyre = &s->car->tyres[i];
    double limit = INFINITY;
    c->rim = tyre->spin * s->car->v->def.wheels[i].radius;
    s->car->status.slip[i] = 0;
    if (c->is_down) {
        make_rows(s, i);
        tune_spring(s, i);
        tune_tyre(s, i);
        double most = c->grip * br_max(tyre->forces[UP], c->spring / s->seconds / 2),
               taken = 0.8 * tyre->forces[ACROSS];
        limit = s->car->v->def.handling.assists
                    ? ASSIST_LIMIT * sqrt(br_max(most * most - taken * taken, most * most / 9))
                    : limit;
    }
    torques->drive[i] = s->seconds * br_clamp(torques->drive[i], -limit, limit);
    torques->brake[i] = s->seconds * (br_min(torques->brake[i], limit) + torques->lock[i]);
}

static void finish_wheel(solver *s, uint32_t i, const br_torques *torques) {
    const contact *c = &s->contacts[i];
    br_tyre *tyre = &s->car->tyres[i];
    double pull = torques->drive[i] - (c->is_down ? c->rows[ALONG].impulse : 0),
           travel = s->car->v->def.handling.travel;
    tyre->spin =
        braked(c->rim + pull / s->wheel_mass, torques->brake[i] / s->wheel_mass) / s->car->v->def.wheels[i].radius;
    for (int k = 0; k < ROWS; k++)
        tyre->forces[k] = c->is_down ? c->rows[k].impulse / s->seconds : 0;
    s->car->pose.wheels[i].lift = (float)br_min(c->lift, travel + DEEPEST_BUMP);
    s->car->status.wheels_down += c->is_down;
    if (c->is_down)
        push_ground(s, c);
    double slip = s->car->status.slip[i], rubbing = br_length((br_vec){0, tyre->forces[ALONG], tyre->forces[ACROSS]});
    if (slip > SKIDDING && floor((s->t->time + s->seconds) / SKID_PERIOD) > floor(s->t->time / SKID_PERIOD))
        br_tell(s->t, s->car, BRUNT_EVENT_SKID, i, c->point, slip * rubbing * SKID_PERIOD);
}

static void solve(solver *s, br_torques *torques) {
    uint32_t count = s->car->v->def.wheel_count;
    for (uint32_t i = 0; i < count; i++)
        prepare_wheel(s, i, torques);
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < ROWS && s->contacts[i].is_down; k++)
            set_impulse(s, &s->contacts[i].rows[k], s->car->tyres[i].forces[k] * s->seconds);
    // There and back, so that neither side always goes first.
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        for (uint32_t n = 0; n < count; n++) {
            uint32_t i = pass % 2 ? count - 1 - n : n;
            if (s->contacts[i].is_down)
                solve_contact(s, &s->contacts[i], torques->drive[i], torques->brake[i]);
        }
    }
    s->car->status.wheels_down = 0;
    for (uint32_t i = 0; i < count; i++)
        finish_wheel(s, i, torques);
}

// Nothing tells a sleeping car that the ground under its wheels has moved, so it looks now and then.
static bool sleeps_on(solver *s, const brunt_controls *controls) {
    const br_car *car = s->car;
    if (car->state.awake || controls->throttle != 0)
        return false;
    bool is_disturbed = false;
    for (uint32_t i = 0; (s->t->steps + car->id.index) % SLEEPING_LOOKS == 0 && i < car->v->def.wheel_count; i++) {
        find_ground(s, i);
        const contact *c = &s->contacts[i];
        bool would_roll = controls->brake + controls->handbrake == 0 &&
                          fabs(car->tyres[i].forces[ALONG]) > 0.03 * car->tyres[i].forces[UP];
        is_disturbed |=
            fabs(br_min(c->lift, car->v->def.handling.travel + DEEPEST_BUMP) - car->pose.wheels[i].lift) > DISTURBED ||
            (c->is_down && (would_roll || br_length(ground_velocity(s, c)) > DISTURBED));
    }
    return !is_disturbed;
}

void br_deflate_tyres(brunt_traffic *t, br_car *car) {
    uint32_t fresh = car->bursting & ~car->status.flat_tyres;
    car->status.flat_tyres |= fresh;
    car->bursting = 0;
    for (uint32_t i = 0; car->status.flat_tyres >> i; i++) {
        br_tyre *tyre = &car->tyres[i];
        if (car->status.flat_tyres >> i & 1)
            tyre->flatness = br_min(tyre->flatness + t->seconds / DEFLATING, 1);
        if (fresh >> i & 1)
            br_tell(t, car, BRUNT_EVENT_PUNCTURE, i, br_transform(car->state.pose, tyre->fit.center), 0);
    }
    if (fresh)
        br_lose_control(car, BRUNT_PHYSICS_RANGE);
}

void br_drive(brunt_traffic *t, br_car *car, const brunt_controls *controls) {
    const brunt_vehicle_def *def = &car->v->def;
    solver s;
    s.t = t;
    s.car = car;
    for (uint32_t i = 0; i < BRUNT_MAX_WHEELS; i++)
        s.contacts[i].is_down = false;
    for (uint32_t i = 0; i < def->wheel_count; i++)
        car->pose.wheels[i].steer = (float)steer_of(car->v, &def->wheels[i], controls->steer);
    if (sleeps_on(&s, controls))
        return;
    brunt_quat rotation = car->state.pose.rotation;
    br_vec velocity = br_widen(car->state.velocity), fall = br_scale(t->gravity, t->seconds);
    s.seconds = t->seconds;
    s.inverse_mass = 1.0 / def->mass;
    s.wheel_mass = WHEEL_MASS * def->mass;
    velocity = br_scale(
        velocity, 1 / (1 + AIR_DENSITY / 2 * def->handling.drag * br_length(velocity) * s.seconds * s.inverse_mass));
    s.velocity = br_unrotate(rotation, br_add(velocity, fall));
    s.spin = br_unrotate(rotation, br_widen(car->state.spin));
    for (uint32_t i = 0; i < def->wheel_count; i++)
        find_ground(&s, i);
    br_torques torques = br_run_drivetrain(t, car, controls);
    solve(&s, &torques);
    br_show_wheels(t, car);
    // Not as a push, which would keep the engine from ever letting it sleep.
    car->state = (brunt_body_state){car->state.pose, br_narrow(br_sub(br_rotate(rotation, s.velocity), fall)),
                                    br_narrow(br_rotate(rotation, s.spin)), true};
    br_insist(t, t->physics->backend.set_state(t->physics->world, car->status.body, &car->state, &t->error));
}
