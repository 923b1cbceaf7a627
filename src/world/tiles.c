// The static bodies of what still stands.
#include "world/world.h"

static br_shape borrowed(br_shape shape) {
    shape.is_own = false;
    return shape;
}

static void clear_tile(brunt_world *world, br_tile *tile) {
    br_remove_body(world, &tile->body);
    br_shape_drop(world, &tile->shape);
}

// What stands must be solid, so where the engine is full, the debris gives way.
static bool make_room(brunt_world *world) {
    for (uint32_t i = 0; i < world->movers.count; i++) {
        br_mover *mover = &world->movers.at[i];
        if (BR_IS_ID(mover->body)) {
            mover->is_rubble = true;
            br_disembody(world, mover);
            if (mover->phase == BR_RIGID)
                br_make_debris(world, mover);
            return true;
        }
    }
    return false;
}

// Returns false if the engine has no room for it.
static bool set_tile(brunt_world *world, br_place place, br_tile *tile, br_shape shape) {
    const br_actor *actor = &world->actors.at[place.actor];
    br_shape_drop(world, &tile->shape);
    tile->shape = shape;
    brunt_body_def def = br_body_def(world, actor, BRUNT_BODY_STATIC);
    def.shape = shape.id;
    if (BR_IS_ID(tile->body))
        br_require(world, brunt_physics_change_body(world->physics, tile->body, &def, &world->error));
    while (!BR_IS_ID(tile->body)) {
        tile->body = br_add_body(world, &def, (brunt_body_state){actor->def.pose},
                                 (br_owner){BR_OWNER_TILE, place.actor, place.index});
        if (!BR_IS_ID(tile->body) && !make_room(world))
            return false;
    }
    return true;
}

void br_stand_whole(brunt_world *world, uint32_t actor) {
    br_actor *own = &world->actors.at[actor];
    br_require(world, set_tile(world, (br_place){actor, BRUNT_NONE}, &own->whole, borrowed(own->kit->whole)));
}

static void mark(brunt_world *world, br_place place) {
    br_tile *tile = &world->actors.at[place.actor].tiles[place.index];
    if (!tile->is_dirty)
        BR_PUSH(&world->arena, world->dirty_tiles, place);
    tile->is_dirty = true;
}

void br_dirty_tile(brunt_world *world, uint32_t actor, uint32_t piece) {
    br_actor *own = &world->actors.at[actor];
    if (!own->tiles) {
        own->tiles = BR_ZEROED(own->arena, br_tile, own->kit->tile_shapes.count);
        for (uint32_t i = 0; i < own->kit->tile_shapes.count; i++)
            mark(world, (br_place){actor, i});
    }
    mark(world, (br_place){actor, own->kit->tile_of[piece]});
}

// One that finds no room stays dirty, and is tried again in the next step.
static void rebuild_tile(brunt_world *world, br_place place) {
    br_actor *actor = &world->actors.at[place.actor];
    const br_kit *kit = actor->kit;
    br_tile *tile = &actor->tiles[place.index];
    clear_tile(world, &actor->whole);
    tile->is_dirty = false;
    world->pieces.count = 0;
    for (uint32_t i = kit->tiles.first[place.index]; i < kit->tiles.first[place.index + 1]; i++)
        if (!br_mover_of(world, place.actor, kit->tiles.items[i]))
            BR_PUSH(&world->arena, world->pieces, kit->tiles.items[i]);
    if (!world->pieces.count)
        clear_tile(world, tile);
    else if (world->pieces.count == br_group_size(kit->tiles, place.index))
        tile->is_dirty = !set_tile(world, place, tile, borrowed(kit->tile_shapes.at[place.index]));
    else
        tile->is_dirty = !set_tile(world, place, tile, br_shape_of(world, kit, world->pieces.at, world->pieces.count));
}

void br_rebuild_tiles(brunt_world *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->dirty_tiles.count; i++) {
        br_place place = world->dirty_tiles.at[i];
        rebuild_tile(world, place);
        if (world->actors.at[place.actor].tiles[place.index].is_dirty)
            world->dirty_tiles.at[kept++] = place;
    }
    world->dirty_tiles.count = kept;
}

void br_clear_tiles(brunt_world *world, br_actor *actor) {
    clear_tile(world, &actor->whole);
    for (uint32_t i = 0; actor->tiles && i < actor->kit->tile_shapes.count; i++)
        clear_tile(world, &actor->tiles[i]);
}
