// Adding, removing and reading actors.
#include "world/world.h"

#define MOST_FRAGILITY 1e6

typedef struct adding {
    brunt_world *world;
    brunt_structure_def def;
    void (*fill)(brunt_world *world, uint32_t actor);
    uint32_t index;
} adding;

br_actor *br_find_actor(const brunt_world *world, brunt_actor_id id, brunt_error *error) {
    if (world && id.index < world->actors.count && id.generation & 1 &&
        world->actors.at[id.index].generation == id.generation) {
        br_succeed(error);
        return &world->actors.at[id.index];
    }
    br_error(error, BRUNT_ERROR_ARGUMENT, "The actor's id is stale, or was never given out. Use one from this world.");
    return NULL;
}

bool br_check_structure_def(brunt_structure_def *def, brunt_error *error) {
    return br_check_given(def->blueprint, "structure's blueprint", error) &&
           br_check_pose(&def->pose, "structure's pose", error) &&
           br_check_vector(def->velocity, "structure's velocity", error) &&
           br_check_vector(def->spin, "structure's spin", error) &&
           br_check_range(def->friction, 0, BRUNT_PHYSICS_RANGE, "structure's friction", error) &&
           br_check_range(def->restitution, 0, 1, "structure's restitution", error) &&
           br_check_range(def->fragility, 0, MOST_FRAGILITY, "structure's fragility", error);
}

static void add_now(void *context) {
    adding *a = context;
    brunt_world *world = a->world;
    br_kit *kit = br_kit_for(world, a->def.blueprint);
    // Removing must not fail, so it finds its room ready.
    BR_RESERVE(&world->arena, world->free_actors, world->actors.count + 1);
    if (!world->free_actors.count) {
        BR_PUSH(&world->arena, world->actors, (br_actor){0});
        world->free_actors.at[world->free_actors.count++] = world->actors.count - 1;
    }
    br_arena *arena = br_arena_open(&world->arena);
    a->index = world->free_actors.at[--world->free_actors.count];
    br_actor *actor = &world->actors.at[a->index];
    *actor = (br_actor){actor->generation + 1, arena, a->def, kit,
                        br_box_of(br_bounds_posed(a->def.pose, a->def.blueprint->bounds))};
    a->fill(world, a->index);
}

void br_clear_actor(brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    if (!(actor->generation & 1))
        return;
    br_clear_tiles(world, actor);
    for (uint32_t i = 0; actor->puppet && i < actor->def.blueprint->piece_count; i++) {
        br_remove_body(world, &actor->puppet[i].body);
        br_shape_drop(world, &actor->puppet[i].shape);
    }
    brunt_structure_destroy(actor->structure);
    br_arena_close(actor->arena);
    *actor = (br_actor){actor->generation + 1};
}

static uint32_t without_actor(br_place *places, uint32_t count, uint32_t actor) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (places[i].actor != actor)
            places[kept++] = places[i];
    return kept;
}

static void remove_now(brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    for (uint32_t i = 0; i < actor->sections.count; i++)
        if (actor->sections.at[i].mover != BRUNT_NONE)
            br_remove_mover(world, actor->sections.at[i].mover);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->puppets.count; i++)
        if (world->puppets.at[i] != index)
            world->puppets.at[kept++] = world->puppets.at[i];
    world->puppets.count = kept;
    world->dirty_tiles.count = without_actor(world->dirty_tiles.at, world->dirty_tiles.count, index);
    world->due_sections.count = without_actor(world->due_sections.at, world->due_sections.count, index);
    br_clear_actor(world, index);
    world->free_actors.at[world->free_actors.count++] = index;
}

brunt_actor_id br_add_actor(brunt_world *world, const brunt_structure_def *def,
                            void (*fill)(brunt_world *world, uint32_t actor), brunt_error *error) {
    adding a = {world, brunt_structure_def_default(), fill, BRUNT_NONE};
    if (!br_world_enter(world, error) || !br_read_def(&a.def, def, "brunt_structure_def", error) ||
        !br_check_structure_def(&a.def, error))
        return (brunt_actor_id){0};
    if (br_try(&world->arena, add_now, &a, error))
        return (brunt_actor_id){a.index, world->actors.at[a.index].generation};
    if (a.index != BRUNT_NONE)
        remove_now(world, a.index);
    return (brunt_actor_id){0};
}

static void fill_structure(brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    actor->structure = brunt_structure_create(actor->def.blueprint, &world->arena.allocator, &world->error);
    br_require(world, actor->structure);
    actor->structure->arena.reserve = world->arena.reserve;
    BR_PUSH(actor->arena, actor->sections, (br_section_record){BRUNT_NONE});
    world->anchors_changed = true;
    if (actor->def.blueprint->anchor_count) {
        br_stand_whole(world, index);
        return;
    }
    uint32_t added = br_add_mover(world, (br_place){index, 0}, &(br_mover){.pose = actor->def.pose});
    br_mover *mover = &world->movers.at[added];
    mover->before = mover->velocity = (br_velocity){actor->def.velocity, actor->def.spin};
    if (!br_embody(world, mover, BRUNT_BODY_DYNAMIC))
        br_require(world, false);
    br_set_phase(world, mover, BR_RIGID);
}

brunt_actor_id brunt_world_add_structure(brunt_world *world, const brunt_structure_def *def, brunt_error *error) {
    return br_add_actor(world, def, fill_structure, error);
}

typedef struct removing {
    brunt_world *world;
    const br_actor *actor;
} removing;

static void wake_what_lies_on(void *context) {
    const removing *r = context;
    br_bounds bounds = br_bounds_of(r->actor->bounds);
    for (uint32_t i = 0; i < r->actor->sections.count; i++)
        if (r->actor->sections.at[i].mover != BRUNT_NONE)
            bounds = br_bounds_join(bounds, br_mover_bounds(&r->world->movers.at[r->actor->sections.at[i].mover]));
    br_disturb(r->world, bounds, false);
}

bool brunt_world_remove_actor(brunt_world *world, brunt_actor_id id, brunt_error *error) {
    br_exhibit *exhibit = br_world_enter(world, error) ? br_find_exhibit(world, id) : NULL;
    if (exhibit) {
        *exhibit = world->exhibits.at[--world->exhibits.count];
        return true;
    }
    removing r = {world, br_world_enter(world, error) ? br_find_actor(world, id, error) : NULL};
    if (!r.actor || !br_try(&world->arena, wake_what_lies_on, &r, error))
        return false;
    remove_now(world, id.index);
    return true;
}

const brunt_structure *brunt_world_structure(const brunt_world *world, brunt_actor_id id) {
    const br_actor *actor = br_find_actor(world, id, NULL);
    return actor ? actor->structure : NULL;
}

bool brunt_world_get_poses(brunt_world *world, brunt_actor_id id, brunt_pose *poses, brunt_error *error) {
    const br_actor *actor = br_world_enter(world, error) ? br_find_actor(world, id, error) : NULL;
    if (!actor || !br_check_given(poses, "place for the poses", error))
        return false;
    const br_collider *colliders = actor->kit->colliders;
    for (uint32_t i = 0; i < actor->def.blueprint->piece_count; i++) {
        const br_mover *mover = actor->puppet ? NULL : br_mover_of(world, id.index, i);
        brunt_pose frame = mover ? mover->pose : actor->def.pose;
        br_vec center = mover ? br_sub(colliders[i].center, br_widen(mover->center)) : colliders[i].center;
        poses[i] = actor->puppet ? actor->puppet[i].target
                                 : (brunt_pose){br_narrow(br_transform(frame, center)), frame.rotation};
    }
    return true;
}
