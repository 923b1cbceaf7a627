// A world's life, the order of its step, and what it tells the host.
#include "world/world.h"

#include "base/clock.h"

#include <string.h>

static bool check_budget(const brunt_budget *budget, brunt_error *error) {
    return br_check_given(budget, "budget", error) &&
           br_check_range(budget->new_bodies, 1, UINT32_MAX, "budget's new_bodies", error) &&
           br_check_range(budget->debris_size, 0, BRUNT_PHYSICS_RANGE, "budget's debris_size", error);
}

brunt_world *brunt_world_create(brunt_physics *physics, const brunt_world_def *def, brunt_error *error) {
    brunt_world_def full = brunt_world_def_default();
    if (!br_check_given(physics, "physics world", error) || !br_read_def(&full, def, "brunt_world_def", error) ||
        !check_budget(&full.budget, error))
        return NULL;
    brunt_world *world = BR_NEW_OWNER(brunt_world, &full.allocator, error);
    if (!world)
        return NULL;
    *world = (brunt_world){world->arena, full, physics, br_widen(physics->def.gravity), br_up_of(physics)};
    world->arena.reserve = &physics->reserve;
    return world;
}

void brunt_world_destroy(brunt_world *world) {
    if (!world)
        return;
    br_end_wear(world);
    brunt_crowd_destroy(world->crowd);
    brunt_traffic_destroy(world->traffic);
    for (uint32_t i = 0; i < world->movers.count; i++)
        br_disembody(world, &world->movers.at[i]);
    for (uint32_t i = 0; i < world->actors.count; i++)
        br_clear_actor(world, i);
    for (uint32_t i = 0; i < world->kits.count; i++)
        br_kit_release(world, world->kits.at[i]);
    br_close_owner(&world->arena);
}

bool br_world_enter(const brunt_world *world, brunt_error *error) {
    if (!world)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no world. Pass what brunt_world_create returned.");
    if (world->failure.code)
        return br_error(error, world->failure.code, "The world failed earlier, and must be destroyed. %.400s",
                        world->failure.message);
    if (world->seconds > 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The world is in a step. Call brunt_world_end_step first.");
    return br_succeed(error);
}

bool br_world_try(brunt_world *world, void (*work)(void *context), void *context, brunt_error *error) {
    return br_try_to_finish(&world->arena, work, context, &world->failure, error);
}

void br_require(brunt_world *world, bool succeeded) {
    if (!succeeded)
        br_fail(&world->arena, world->error.code, "%s", world->error.message);
}

br_owner *br_owner_of(brunt_world *world, uint32_t body_index) {
    while (world->owners.count <= body_index)
        BR_PUSH(&world->arena, world->owners, (br_owner){BR_FOREIGN});
    return &world->owners.at[body_index];
}

brunt_body_def br_body_def(const brunt_world *world, const br_actor *actor, brunt_body_kind kind) {
    brunt_body_def def = brunt_body_def_default();
    def.kind = kind;
    def.layers = world->def.layers;
    def.mask = world->def.mask & ~world->def.rubble_layers;
    def.friction = actor->def.friction;
    def.restitution = actor->def.restitution;
    return def;
}

brunt_body_id br_add_body(brunt_world *world, const brunt_body_def *def, brunt_body_state state, br_owner owner) {
    br_owner_of(world, world->physics->bodies.list.count); // So that no body is left without a record.
    brunt_body_id body = brunt_physics_add_body(world->physics, def, &state, &world->error);
    br_require(world, BR_IS_ID(body) || world->error.code == BRUNT_ERROR_PHYSICS);
    if (BR_IS_ID(body)) {
        world->owners.at[body.index] = owner;
        world->stats.engine_bodies++;
    }
    return body;
}

void br_remove_body(brunt_world *world, brunt_body_id *body) {
    if (!BR_IS_ID(*body))
        return;
    brunt_physics_remove_body(world->physics, *body, NULL);
    world->owners.at[body->index] = (br_owner){BR_FOREIGN};
    world->stats.engine_bodies--;
    *body = (brunt_body_id){0};
}

bool brunt_world_set_budget(brunt_world *world, const brunt_budget *budget, brunt_error *error) {
    if (!br_world_enter(world, error) || !check_budget(budget, error))
        return false;
    world->def.budget = *budget;
    return true;
}

brunt_traffic *brunt_world_traffic(brunt_world *world, const brunt_traffic_def *def, brunt_error *error) {
    if (!br_world_enter(world, error))
        return NULL;
    brunt_traffic_def own = brunt_traffic_def_default();
    own.seed = world->def.seed;
    own.allocator = world->def.allocator;
    if (!world->traffic)
        world->traffic = brunt_traffic_create(world->physics, def ? def : &own, error);
    return world->traffic;
}

brunt_crowd *brunt_world_crowd(brunt_world *world, const brunt_crowd_def *def, brunt_error *error) {
    if (!br_world_enter(world, error))
        return NULL;
    brunt_crowd_def own = brunt_crowd_def_default();
    own.allocator = world->def.allocator;
    if (!world->crowd)
        world->crowd = brunt_crowd_create(world->physics, def ? def : &own, error);
    return world->crowd;
}

void br_add_event(brunt_world *world, brunt_event event) {
    BR_PUSH(&world->arena, world->events, event);
    world->stats.events[event.kind]++;
}

void br_emit(brunt_world *world, brunt_event_kind kind, br_place piece, br_vec position, double energy, double mass) {
    const br_actor *actor = &world->actors.at[piece.actor];
    const br_mover *mover = actor->structure ? br_mover_of(world, piece.actor, piece.index) : NULL;
    br_add_event(world, (brunt_event){kind,
                                      {piece.actor, actor->generation},
                                      piece.index,
                                      actor->def.material,
                                      br_narrow(position),
                                      (float)energy,
                                      (float)mass,
                                      .velocity = mover ? mover->velocity.linear : (brunt_vec3){0},
                                      .size = 2 * actor->kit->colliders[piece.index].radius});
}

static void sort_events(brunt_world *world) {
    uint32_t count = world->events.count;
    if (count < 2)
        return;
    BR_RESIZE(&world->arena, world->ranking, count);
    brunt_event *given = br_clone(&world->arena, world->events.at, count, sizeof *given);
    for (uint32_t i = 0; i < count; i++)
        world->ranking.at[i] = (br_ranked){(double)given[i].kind * UINT32_MAX + given[i].actor.index, i};
    br_sort_ranked(&world->arena, world->ranking.at, count);
    for (uint32_t i = 0; i < count; i++)
        world->events.at[i] = given[world->ranking.at[i].item];
    br_free(&world->arena, given);
}

const char *brunt_system_name(brunt_system system) {
    static const char *const NAMES[BRUNT_SYSTEMS] = {"physics",  "structures", "stress",  "debris",
                                                     "vehicles", "characters", "surfaces"};
    return (unsigned)system < BRUNT_SYSTEMS ? NAMES[system] : NULL;
}

// Puts the time since the last call down to a system.
static void charge(brunt_world *world, brunt_system system) {
    double now = world->def.timed ? br_seconds_now() : 0;
    world->stats.seconds[system] += br_max(now - world->charged_at, 0);
    world->charged_at = now;
}

static void end_others(brunt_world *world) {
    br_require(world, !world->traffic || brunt_traffic_end_step(world->traffic, &world->error));
    charge(world, BRUNT_SYSTEM_VEHICLES);
    br_require(world, !world->crowd || brunt_crowd_end_step(world->crowd, &world->error));
    charge(world, BRUNT_SYSTEM_CHARACTERS);
    br_step_wear(world);
    charge(world, BRUNT_SYSTEM_SURFACES);
    for (uint32_t i = 0; i < brunt_traffic_event_count(world->traffic); i++)
        br_add_event(world, *brunt_traffic_event(world->traffic, i));
    for (uint32_t i = 0; i < brunt_crowd_event_count(world->crowd); i++)
        br_add_event(world, *brunt_crowd_event(world->crowd, i));
    for (uint32_t i = 0; i < brunt_wear_event_count(world->wear); i++)
        br_add_event(world, *brunt_wear_event(world->wear, i));
}

// Damage changes only the world's own records. The engine hears of it all at once, here, before it steps.
static void begin_step(void *context) {
    brunt_world *world = context;
    world->charged_at = world->def.timed ? br_seconds_now() : 0;
    memset(world->stats.seconds, 0, sizeof world->stats.seconds);
    world->events.count = world->bodies_made = 0;
    for (uint32_t i = 0; i < world->next_events.count; i++)
        br_add_event(world, world->next_events.at[i]);
    world->next_events.count = 0;
    br_land_hits(world);
    br_apply_fields(world);
    br_steer_puppets(world);
    charge(world, BRUNT_SYSTEM_STRUCTURES);
    br_require(world, !world->traffic || brunt_traffic_begin_step(world->traffic, world->seconds, &world->error));
    charge(world, BRUNT_SYSTEM_VEHICLES);
    br_require(world, !world->crowd || brunt_crowd_begin_step(world->crowd, world->seconds, &world->error));
    charge(world, BRUNT_SYSTEM_CHARACTERS);
    br_watch_foreign_bodies(world);
    br_wake_disturbed(world);
    br_rebuild_tiles(world);
    br_spend_budget(world);
    charge(world, BRUNT_SYSTEM_STRUCTURES);
}

static void end_step(void *context) {
    brunt_world *world = context;
    charge(world, BRUNT_SYSTEM_PHYSICS);
    br_read_bodies(world);
    br_read_contacts(world);
    charge(world, BRUNT_SYSTEM_STRUCTURES);
    br_move_debris(world);
    charge(world, BRUNT_SYSTEM_DEBRIS);
    br_solve_stresses(world);
    charge(world, BRUNT_SYSTEM_STRESS);
    br_resolve_collisions(world);
    br_settle(world);
    charge(world, BRUNT_SYSTEM_STRUCTURES);
    end_others(world);
    sort_events(world);
    world->stats.debris = world->lists[BR_DEBRIS].count;
    world->stats.frozen = world->lists[BR_FROZEN].count;
    world->stats.time += world->seconds;
    world->stats.steps++;
}

bool brunt_world_begin_step(brunt_world *world, float seconds, brunt_error *error) {
    if (!br_world_enter(world, error) || !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    world->seconds = seconds;
    return br_world_try(world, begin_step, world, error);
}

bool brunt_world_end_step(brunt_world *world, brunt_error *error) {
    if (!world || world->failure.code)
        return br_world_enter(world, error);
    if (world->seconds == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "No step has begun. Call brunt_world_begin_step first.");
    bool ended = br_world_try(world, end_step, world, error);
    world->seconds = 0;
    return ended;
}

// Bodies move even in a step that finds too many contacts, so it is ended either way.
bool brunt_world_step(brunt_world *world, float seconds, brunt_error *error) {
    if (!brunt_world_begin_step(world, seconds, error))
        return false;
    bool stepped = brunt_physics_step(world->physics, seconds, error);
    return brunt_world_end_step(world, stepped ? error : NULL) && stepped;
}

uint32_t brunt_world_event_count(const brunt_world *world) {
    return world ? world->events.count : 0;
}

const brunt_event *brunt_world_event(const brunt_world *world, uint32_t index) {
    return index < brunt_world_event_count(world) ? &world->events.at[index] : NULL;
}

const brunt_world_stats *brunt_world_get_stats(const brunt_world *world) {
    return world ? &world->stats : NULL;
}

uint64_t brunt_world_hash(const brunt_world *world) {
    uint64_t hash = brunt_traffic_hash(world ? world->traffic : NULL) + brunt_crowd_hash(world ? world->crowd : NULL) +
                    brunt_wear_hash(world ? world->wear : NULL);
    for (uint32_t i = 0; world && i < world->movers.count; i++)
        if (world->movers.at[i].phase != BR_UNUSED)
            hash = br_mix_words(hash, &world->movers.at[i].pose, sizeof(brunt_pose));
    for (uint32_t i = 0; world && i < world->actors.count; i++) {
        const brunt_structure *s = world->actors.at[i].structure;
        for (uint32_t k = 0; s && k < s->blueprint->bond_count; k++)
            hash = br_mix(hash + s->health[k]);
    }
    return hash;
}
