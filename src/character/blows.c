// What hits, and things that are thrown, do to characters.
#include "character/crowd.h"
#include "physics/region.h"

// m/s, that a blow would give the whole body.
#define STAGGERING 0.5
#define FELLING 2.6

#define FASTEST_PART 5.0  // m/s. What would send a body faster passes on to its parent.
#define USUAL_STRESS 20e6 // Pa, of a hit that leaves the default wound
#define USUAL_ENERGY 500  // J, of that hit
#define EMBERS 20.0f      // s, that a burn glows for
#define USUAL_SIZE 1.8    // m, likewise of a figure
#define BLAST_SHARE 0.6
#define LEAST_PASSER 0.5 // m/s
#define LEAST_BLOW 1.2
#define LOOK_AHEAD 2.5 // Steps.

typedef struct queueing {
    brunt_crowd *crowd;
    brunt_hit hit;
} queueing;

static void queue_hit(void *context) {
    queueing *q = context;
    BR_PUSH(&q->crowd->arena, q->crowd->hits, q->hit);
}

bool brunt_crowd_hit(brunt_crowd *crowd, const brunt_hit *hit, brunt_error *error) {
    queueing q = {crowd};
    return br_crowd_enter(crowd, error) && br_read_hit(&q.hit, hit, error) &&
           (!BR_IS_ID(q.hit.target) || br_find_character(crowd, q.hit.target, error)) &&
           br_try(&crowd->arena, queue_hit, &q, error);
}

void br_push_member(br_character *c, uint32_t body, br_vec impulse, br_vec point) {
    c->has_news = true;
    c->calm = 0;
    uint32_t first = body;
    do {
        double most = FASTEST_PART * c->r->def.bodies[body].mass;
        br_vec own = br_scale(impulse, body ? most / br_max(br_length(impulse), most) : 1);
        c->members[body].impulse = br_add(c->members[body].impulse, own);
        if (body == first)
            c->members[body].twist = br_add(c->members[body].twist,
                                            br_cross(br_sub(point, br_widen(br_member_pose(c, body).position)), own));
        impulse = br_sub(impulse, own);
        body = c->r->def.bodies[body].parent;
    } while (body != BRUNT_NONE);
}

static void take_blow(br_character *c, uint32_t body, double speed) {
    if (c->def.reacts)
        br_react(c, speed > FELLING ? BR_FALLING : speed > STAGGERING ? BR_STAGGERING : BR_FLINCHING, 1u << body);
}

static brunt_wound_def wound_for(const brunt_crowd *crowd, const br_character *c, const brunt_hit *hit,
                                 const brunt_spot *spot) {
    brunt_wound_def def = brunt_wound_def_default();
    def.radius *= (float)(c->r->size / USUAL_SIZE);
    def.damage = (float)br_clamp(hit->stress / USUAL_STRESS, 0.05, 9);
    brunt_wound_aim(&def, spot, br_narrow(br_scale(crowd->up, -1)));
    return def;
}

static void add_wound(brunt_crowd *crowd, br_character *c, const brunt_hit *hit, const brunt_wound_def *def) {
    uint32_t place = c->def.bleeds && hit->stress > 0 && def->spot.bone != BRUNT_NONE
                         ? brunt_wounds_add(c->status.wounds, def, crowd->time, NULL)
                         : BRUNT_NONE;
    if (place != BRUNT_NONE)
        br_report_event(crowd, c,
                        (brunt_event){BRUNT_EVENT_WOUND, .piece = place,
                                      .position = brunt_figure_place(c->r->shown.figure, c->shown, &def->spot),
                                      .energy = def->stain == BRUNT_STAIN_BLOOD ? USUAL_ENERGY * def->damage : 0,
                                      .normal = br_narrow(br_rotate(def->spot.turn, br_widen(def->spot.normal)))});
}

// The body whose surface is nearest to a point, and the place on its axis.
static uint32_t nearest_member(const br_character *c, br_vec point, br_vec *within, double *distance) {
    uint32_t nearest = 0;
    *distance = INFINITY;
    *within = point;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_vec at = br_nearest_in(c->r, i, br_member_pose(c, i), point);
        double own = br_length(br_sub(at, point)) - c->r->def.bodies[i].radius;
        nearest = own < *distance ? i : nearest;
        *within = own < *distance ? at : *within;
        *distance = br_min(own, *distance);
    }
    return nearest;
}

// Where the skin faces a point: along the way that is given, or else towards the nearest body.
static brunt_trace find_skin(const br_character *c, br_vec point, br_vec way, double reach) {
    brunt_trace trace = {.entry.bone = BRUNT_NONE};
    br_vec within;
    double distance, span = br_min(reach, c->r->size);
    uint32_t body = nearest_member(c, point, &within, &distance);
    if (distance > reach + c->r->size / 4)
        return trace;
    if (br_length(way) > 0)
        brunt_figure_trace(c->r->shown.figure, c->shown, br_narrow(br_add_scaled(point, way, -span)),
                           br_narrow(br_scale(way, 2 * span)), &trace, NULL);
    if (trace.entry.bone != BRUNT_NONE || distance > reach)
        return trace;
    br_vec inwards = br_length(br_sub(within, point)) > 1e-4 ? br_unit(br_sub(within, point))
                     : br_length(way) > 0                    ? way
                                                             : (br_vec){0, 0, -1};
    double outside = 2 * c->r->def.bodies[body].radius;
    brunt_figure_trace(c->r->shown.figure, c->shown, br_narrow(br_add_scaled(within, inwards, -outside)),
                       br_narrow(br_scale(inwards, outside)), &trace, NULL);
    trace.exit.bone = BRUNT_NONE;
    if (trace.entry.bone == BRUNT_NONE) {
        trace.point = br_narrow(br_add_scaled(within, inwards, -outside / 2));
        trace.entry = brunt_figure_spot(c->r->shown.figure, c->shown, c->r->def.bodies[body].bone, trace.point,
                                        br_narrow(br_scale(inwards, -1)));
    }
    return trace;
}

static void strike(brunt_crowd *crowd, br_character *c, const brunt_trace *trace, br_vec impulse) {
    uint32_t body = c->r->shown.owners[trace->entry.bone];
    double mass = c->r->shown.mass;
    br_report(crowd, c, BRUNT_EVENT_IMPACT, body, br_widen(trace->point), br_dot(impulse, impulse) / (2 * mass));
    if (br_length(impulse) == 0)
        return;
    br_push_member(c, body, impulse, br_widen(trace->point));
    take_blow(c, body, br_length(impulse) / mass);
}

// A hit of at least the usual stress goes through, and leaves a larger wound behind.
static void land_point(brunt_crowd *crowd, br_character *c, const brunt_hit *hit) {
    brunt_trace trace = find_skin(c, br_widen(hit->position), br_unit(br_widen(hit->impulse)), hit->radius);
    if (trace.entry.bone == BRUNT_NONE)
        return;
    brunt_wound_def in = wound_for(crowd, c, hit, &trace.entry), out = wound_for(crowd, c, hit, &trace.exit);
    out.damage *= 1.8f;
    add_wound(crowd, c, hit, &in);
    if (hit->stress >= USUAL_STRESS)
        add_wound(crowd, c, hit, &out);
    strike(crowd, c, &trace, br_widen(hit->impulse));
}

// The blade is followed along its length, and each stretch of skin under it is one slash.
static void land_blade(brunt_crowd *crowd, br_character *c, const brunt_hit *hit) {
    enum { PLACES = 8 };
    brunt_trace last = {.entry.bone = BRUNT_NONE}, middle = last;
    double step = br_length(br_sub(br_widen(hit->end), br_widen(hit->position))) / PLACES;
    for (int i = 0; i <= PLACES; i++) {
        brunt_trace trace = find_skin(c, br_lerp(br_widen(hit->position), br_widen(hit->end), (double)i / PLACES),
                                      br_unit(br_widen(hit->impulse)), hit->radius);
        double apart = br_length(br_sub(br_widen(trace.entry.position), br_widen(last.entry.position)));
        if (trace.entry.bone != BRUNT_NONE && last.entry.bone != BRUNT_NONE && apart < 2 * step) {
            brunt_wound_def def = wound_for(crowd, c, hit, &last.entry);
            def.shape = BRUNT_WOUND_CAPSULE;
            def.corners[0] = trace.entry.position;
            def.radius /= 2;
            add_wound(crowd, c, hit, &def);
        }
        middle =
            trace.entry.bone != BRUNT_NONE && (middle.entry.bone == BRUNT_NONE || i <= PLACES / 2) ? trace : middle;
        last = trace;
    }
    if (middle.entry.bone != BRUNT_NONE)
        strike(crowd, c, &middle, br_widen(hit->impulse));
}

// It throws each body, and scorches the side that faces it.
static void land_blast(brunt_crowd *crowd, br_character *c, const brunt_hit *hit) {
    br_region region = br_region_of(hit);
    double speed = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_vec at = br_widen(br_member_pose(c, i).position),
               away = br_unit(br_add_scaled(br_unit(br_sub(at, br_widen(hit->position))), crowd->up, 0.5));
        double weight = br_region_weight(&region, at, 0), own = BLAST_SHARE * hit->speed * weight;
        c->members[i].impulse = br_add_scaled(c->members[i].impulse, away, own * c->r->def.bodies[i].mass);
        speed += own * c->r->def.bodies[i].mass / c->r->shown.mass;
        brunt_role role = c->r->def.bodies[i].role;
        if (weight < 0.3 || (role > BRUNT_ROLE_HEAD && role != BRUNT_ROLE_THIGH && role != BRUNT_ROLE_UPPER_ARM))
            continue;
        brunt_trace trace =
            find_skin(c, br_add_scaled(at, br_unit(br_sub(br_widen(hit->position), at)), c->r->def.bodies[i].radius),
                      br_splat(0), c->r->size);
        brunt_wound_def def = wound_for(crowd, c, hit, &trace.entry);
        def = (brunt_wound_def){
            def.size,    def.spot,         .stain = BRUNT_STAIN_BURN, .radius = 6 * def.radius, .damage = (float)weight,
            .spread = 1, .drying = EMBERS, .healing = BRUNT_FOR_EVER};
        add_wound(crowd, c, hit, &def);
    }
    if (speed == 0)
        return;
    br_push_member(c, 0, br_widen(hit->impulse), br_widen(br_member_pose(c, 0).position));
    br_report(crowd, c, BRUNT_EVENT_IMPACT, 0, br_widen(br_member_pose(c, 0).position),
              c->r->shown.mass * speed * speed / 2);
    take_blow(c, 0, speed);
}

void br_land_character_hits(brunt_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->hits.count; i++) {
        const brunt_hit *hit = &crowd->hits.at[i];
        BR_EACH_CHARACTER (c, crowd) {
            if (!BR_IS_ID(hit->target) || br_find_character(crowd, hit->target, NULL) == c)
                (hit->kind == BRUNT_HIT_POINT     ? land_point
                 : hit->kind == BRUNT_HIT_CAPSULE ? land_blade
                                                  : land_blast)(crowd, c, hit);
        }
    }
    crowd->hits.count = 0;
}

// Another character counts only while it is down, or two that walk together would keep each other simulated.
static void list_passers(brunt_crowd *crowd) {
    const br_slots *bodies = &crowd->physics->bodies;
    crowd->passers.count = 0;
    for (uint32_t i = 0; i < bodies->list.count; i++) {
        const br_slot *slot = &bodies->list.at[i];
        brunt_body_state state;
        if (!br_slot_in_use(slot) || slot->body.kind == BRUNT_BODY_STATIC ||
            (br_is_in_crowd(crowd, i) && !crowd->owners.at[i].character->status.is_down))
            continue;
        br_demand(crowd, crowd->physics->backend.get_state(crowd->physics->world, (brunt_body_id){i, slot->generation},
                                                           &state, &crowd->error));
        double speed = br_length(br_widen(state.velocity));
        if (speed > LEAST_PASSER)
            BR_PUSH(&crowd->arena, crowd->passers,
                    (br_passer){br_transform(state.pose, br_bounds_center(br_bounds_of(slot->bounds))),
                                br_length(br_bounds_size(br_bounds_of(slot->bounds))) / 2 +
                                    LOOK_AHEAD * speed * crowd->seconds});
    }
}

// A character with no bodies gets them just before something reaches it.
void br_watch_passers(brunt_crowd *crowd) {
    bool is_listed = false;
    BR_EACH_CHARACTER (c, crowd) {
        if (c->calm == 0)
            continue;
        if (!is_listed)
            list_passers(crowd);
        is_listed = true;
        br_vec center = br_widen(c->shown[c->r->def.bodies->bone].position);
        for (uint32_t i = 0; i < crowd->passers.count && c->calm > 0; i++) {
            double reach = crowd->passers.at[i].reach + 0.6 * c->r->size;
            c->calm = br_distance_squared(center, crowd->passers.at[i].center) < reach * reach ? 0 : c->calm;
        }
    }
}

void br_feel_blows(brunt_crowd *crowd) {
    for (uint32_t i = 0; i < brunt_physics_contact_count(crowd->physics); i++) {
        const brunt_contact *contact = brunt_physics_contact(crowd->physics, i);
        for (int k = 0; k < 2 && contact->speed > LEAST_BLOW; k++) {
            uint32_t own = contact->bodies[k].index, other = contact->bodies[!k].index;
            br_character *c = br_is_in_crowd(crowd, own) ? crowd->owners.at[own].character : NULL;
            const br_character *another = br_is_in_crowd(crowd, other) ? crowd->owners.at[other].character : NULL;
            if (!c || c == another)
                continue;
            const br_slot *slot = &crowd->physics->bodies.list.at[other];
            uint32_t body = crowd->owners.at[own].number;
            double mass = slot->body.kind != BRUNT_BODY_DYNAMIC ? INFINITY : slot->body.mass;
            br_report(crowd, c, BRUNT_EVENT_IMPACT, body, br_widen(contact->point),
                      br_min(mass, c->r->def.bodies[body].mass) * contact->speed * contact->speed / 2);
            if (slot->body.kind != BRUNT_BODY_STATIC)
                take_blow(c, body, contact->speed / (1 + c->r->shown.mass / mass));
        }
    }
}
