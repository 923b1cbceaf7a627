// Follows a bullet through surfaces, characters, Masked VATs and bodies, and fires weapons.
#include "character/crowd.h"
#include "glass/wear.h"
#include "vehicle/traffic/traffic.h"
#include "world/world.h"

#define TOKEN_IMPULSE 1e-6 // N s. It tells a character which way the bullet came.
#define CLEARANCE 0.005    // m, past what it has left

// m of solid, that each costs a bullet to go through.
#define PANEL 0.03
#define FLESH 0.15

enum { MOST_STOPS = 8 };

typedef struct stop {
    brunt_event shot;
    bool is_found, is_told;
    brunt_body_id body;
    const br_exhibit *exhibit;
    double cost; // m, unless a body or an exhibit says
} stop;

// An unhurt character has no bodies, so its skin is traced.
static void stop_at_characters(const brunt_crowd *crowd, brunt_hit *bullet, stop *first) {
    BR_EACH_CHARACTER (c, crowd) {
        brunt_trace trace;
        brunt_vec3 travel = br_narrow(br_sub(br_widen(bullet->end), br_widen(bullet->position)));
        if (!brunt_figure_trace(c->r->shown.figure, c->shown, bullet->position, travel, &trace, NULL) ||
            trace.entry.bone == BRUNT_NONE)
            continue;
        bullet->end = trace.point;
        *first = (stop){{.actor = c->id,
                         .piece = c->r->shown.owners[trace.entry.bone],
                         .material = c->def.material,
                         .normal = br_narrow(br_rotate(trace.entry.turn, br_widen(trace.entry.normal)))},
                        true,
                        .cost = FLESH};
    }
}

static void stop_at_exhibits(const brunt_world *world, brunt_hit *bullet, stop *first) {
    for (uint32_t i = 0; i < world->exhibits.count; i++) {
        const br_exhibit *e = &world->exhibits.at[i];
        brunt_piece_hit met = br_cast_at_exhibit(e, br_widen(bullet->position), br_widen(bullet->end));
        if (met.piece == BRUNT_NONE)
            continue;
        bullet->end = met.point;
        *first = (stop){
            {.actor = e->id, .piece = met.piece, .material = e->material, .normal = met.normal, .frame = e->pose},
            true,
            .exhibit = e};
    }
}

// The rest of the world takes a puppet's bodies for the host's.
static br_place find_puppet_piece(const brunt_world *world, brunt_body_id body) {
    for (uint32_t p = 0; p < world->puppets.count; p++) {
        const br_actor *actor = &world->actors.at[world->puppets.at[p]];
        for (uint32_t i = 0; i < actor->def.blueprint->piece_count; i++)
            if (actor->puppet[i].body.index == body.index && actor->puppet[i].body.generation == body.generation)
                return (br_place){world->puppets.at[p], i};
    }
    return (br_place){BRUNT_NONE};
}

// Its actor is BRUNT_NONE for a body of the host's.
static br_place find_piece(const brunt_world *world, brunt_body_id body, uint32_t part) {
    const br_owner *owner = body.index < world->owners.count ? &world->owners.at[body.index] : NULL;
    if (!owner || owner->kind == BR_FOREIGN)
        return find_puppet_piece(world, body);
    const br_actor *actor = &world->actors.at[owner->actor];
    const br_shape *shape = owner->kind == BR_OWNER_MOVER ? &world->movers.at[owner->index].shape
                            : owner->index == BRUNT_NONE  ? &actor->whole.shape
                                                          : &actor->tiles[owner->index].shape;
    return (br_place){owner->actor, br_shape_piece(shape, part)};
}

// Every shape is in its model's space, so a body's pose is the frame of all its pieces.
static brunt_event shot_at_body(const brunt_world *world, const brunt_cast_hit *met) {
    brunt_event shot = {.position = met->point, .normal = met->normal};
    brunt_body_state state;
    br_place piece = find_piece(world, met->body, met->part);
    if (brunt_physics_get_state(world->physics, met->body, &state, NULL))
        shot.frame = state.pose;
    if (piece.actor == BRUNT_NONE) {
        shot.body = met->body;
        shot.material = br_is_in_traffic(world->traffic, met->body.index) ? BRUNT_MATTER_METAL : BRUNT_MATTER_UNKNOWN;
        return shot;
    }
    shot.actor = (brunt_actor_id){piece.actor, world->actors.at[piece.actor].generation};
    shot.piece = piece.index;
    shot.material = world->actors.at[piece.actor].def.material;
    return shot;
}

// The wear does not say which part of the body it was, so a short ray asks again.
static stop stop_at_body(const brunt_world *world, const br_shot_end *end, br_vec way) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit again = {0};
    def.start.position = br_narrow(br_add_scaled(end->position, way, -CLEARANCE));
    def.travel = br_narrow(br_scale(way, 2 * CLEARANCE));
    brunt_physics_cast(world->physics, &def, &again, NULL);
    brunt_cast_hit met = {end->body, again.body.index == end->body.index ? again.part : 0, .normal = end->normal};
    return (stop){shot_at_body(world, &met), true, .body = end->body};
}

bool brunt_world_find_site(brunt_world *world, brunt_vec3 from, brunt_vec3 travel, brunt_decal_site *site) {
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit met = {0};
    if (!site || !br_world_enter(world, NULL))
        return false;
    def.start.position = from;
    def.travel = travel;
    def.mask = world->crowd ? ~world->crowd->def.layers : def.mask;
    if (!brunt_physics_cast(world->physics, &def, &met, NULL))
        return false;
    stop first = BR_IS_ID(met.body) ? (stop){shot_at_body(world, &met), true} : (stop){0};
    brunt_hit ray = {.position = from,
                     .end = first.is_found ? met.point : br_narrow(br_add(br_widen(from), br_widen(travel)))};
    stop_at_exhibits(world, &ray, &first);
    const brunt_event *e = &first.shot;
    if (first.is_found)
        *site = (brunt_decal_site){e->actor, e->body, e->material, e->frame, ray.end, e->normal};
    return first.is_found;
}

// Cuts the bullet's flight short where it stops.
static bool find_stop(brunt_world *world, brunt_hit *bullet, stop *first, brunt_error *error) {
    br_shot_end end = {.tells_of_bodies = true};
    br_vec way = br_unit(br_sub(br_widen(bullet->end), br_widen(bullet->position)));
    *first = (stop){0};
    if (world->crowd)
        stop_at_characters(world->crowd, bullet, first);
    stop_at_exhibits(world, bullet, first);
    if (!br_shoot(world->wear, bullet, world->traffic ? world->traffic->def.layers : 0, &end, error))
        return false;
    if (end.is_stopped)
        *first = BR_IS_ID(end.body) ? stop_at_body(world, &end, way)
                                    : (stop){.is_found = true, .is_told = true, .cost = PANEL};
    bullet->end = br_narrow(end.position);
    return true;
}

// m to where it would come out, by looking back from as far as it could go. Infinity if that is still inside.
static double thickness_of(brunt_world *world, const stop *s, br_vec entry, br_vec way, double most) {
    br_vec beyond = br_add_scaled(entry, way, most);
    if (s->exhibit) {
        if (brunt_masked_vat_piece_at(s->exhibit->instance, br_narrow(br_untransform(s->exhibit->pose, beyond))) !=
            BRUNT_NONE)
            return INFINITY;
        brunt_piece_hit met = br_cast_at_exhibit(s->exhibit, beyond, entry);
        return met.piece != BRUNT_NONE && met.distance < most - CLEARANCE ? most - met.distance : INFINITY;
    }
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit met = {0};
    def.start.position = br_narrow(beyond);
    def.travel = br_narrow(br_scale(way, -most));
    brunt_physics_cast(world->physics, &def, &met, NULL);
    return BR_IS_ID(met.body) && met.fraction > 0 && br_dot(br_widen(met.normal), way) > 0 ? most * (1 - met.fraction)
                                                                                           : INFINITY;
}

// `share` is what it has left of its force.
static bool land_at(brunt_world *world, const brunt_hit *hit, stop *s, br_vec way, double share, brunt_error *error) {
    brunt_hit point = *hit;
    point.kind = BRUNT_HIT_POINT;
    point.position = s->shot.position;
    point.stress *= (float)share;
    point.impulse = br_narrow(br_length(br_widen(hit->impulse)) > 0 ? br_scale(br_widen(hit->impulse), share)
                                                                    : br_scale(way, TOKEN_IMPULSE));
    s->shot.kind = BRUNT_EVENT_SHOT;
    s->shot.energy = BR_BULLET_ENERGY;
    s->shot.tag = hit->tag;
    return br_queue_everywhere(world, &point, error) && (s->is_told || br_tell_next_step(world, s->shot, error));
}

bool br_fly_bullet(brunt_world *world, const brunt_hit *hit, brunt_vec3 *end, brunt_error *error) {
    if (!brunt_world_wear(world, NULL, error))
        return false;
    br_vec way = br_unit(br_sub(br_widen(hit->end), br_widen(hit->position)));
    brunt_hit bullet = *hit;
    bullet.target = br_find_worn(world->wear, hit->target) ? hit->target : (brunt_actor_id){0};
    double left = hit->penetration;
    for (int i = 0; i < MOST_STOPS; i++) {
        stop s;
        if (!find_stop(world, &bullet, &s, error))
            return false;
        *end = s.shot.position = bullet.end;
        if (!s.is_found)
            break;
        double thickness = left == 0 || s.cost > 0 ? 0 : thickness_of(world, &s, br_widen(bullet.end), way, left);
        if (!land_at(world, hit, &s, way, i ? left / hit->penetration : 1, error))
            return false;
        left -= s.cost + thickness;
        br_vec exit = br_add_scaled(br_widen(bullet.end), way, br_min(thickness, hit->penetration) + CLEARANCE);
        if (!(left > 0) || br_dot(br_sub(br_widen(hit->end), exit), way) <= 0)
            break;
        bullet.position = br_narrow(exit);
        bullet.end = hit->end;
    }
    return br_succeed(error);
}

// An explosive round bursts a little way in, so that some of what it breaks comes back out.
static bool fly_round(brunt_world *world, const brunt_hit *hit, brunt_vec3 *end, brunt_error *error) {
    const double burial = 0.4; // Of its radius.
    if (!br_fly_bullet(world, hit, end, error))
        return false;
    if (hit->speed == 0 || br_length(br_sub(br_widen(*end), br_widen(hit->end))) == 0)
        return true;
    brunt_hit burst = *hit;
    br_vec way = br_unit(br_sub(br_widen(hit->end), br_widen(hit->position)));
    burst.kind = BRUNT_HIT_BLAST;
    burst.position = br_narrow(br_add_scaled(br_widen(*end), way, burial * hit->radius));
    burst.impulse = (brunt_vec3){0};
    return brunt_world_hit(world, &burst, error);
}

static bool land_rounds(brunt_world *world, brunt_weapon *weapon, brunt_error *error) {
    for (uint32_t i = 0; i < brunt_weapon_round_count(weapon); i++) {
        brunt_hit hit;
        brunt_vec3 end = {0};
        if (!br_read_whole_hit(&hit, &brunt_weapon_round(weapon, i)->hit, error) ||
            !(hit.kind == BRUNT_HIT_BULLET ? fly_round(world, &hit, &end, error) : brunt_world_hit(world, &hit, error)))
            return false;
        brunt_weapon_land(weapon, i, end);
    }
    return true;
}

// Rounds that have been fired cannot be taken back, so they land with the reserve open, as a step does.
bool brunt_world_fire(brunt_world *world, brunt_weapon *weapon, float seconds, brunt_error *error) {
    if (!br_world_enter(world, error) || !brunt_weapon_step(weapon, world->physics, seconds, error))
        return false;
    world->arena.reserve->open_count++;
    bool landed = land_rounds(world, weapon, error);
    world->arena.reserve->open_count--;
    return landed;
}
