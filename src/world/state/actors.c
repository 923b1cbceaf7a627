// A world's kits and actors in an archive.
#include "world/state/saving.h"

static uint32_t part_count(br_archive *a, brunt_shape_id id) {
    br_expect(a, br_find_shape(a->physics, id, NULL), "shape");
    const brunt_shape_def *def = &a->physics->shape_defs.at[id.index];
    return def->kind >= BRUNT_SHAPE_COMPOUND ? def->count : 1;
}

static uint32_t *pieces_in_kit(br_archive *a, const br_kit *kit, brunt_shape_id id) {
    if (kit->whole.id.index == id.index)
        return kit->whole.pieces;
    for (uint32_t i = 0; i < kit->tile_shapes.count; i++)
        if (kit->tile_shapes.at[i].id.index == id.index)
            return kit->tile_shapes.at[i].pieces;
    br_archive_fail(a, "shape");
}

static void keep_shape(br_archive *a, brunt_world *world, const br_kit *kit, br_shape *shape) {
    uint32_t piece_count = kit->blueprint->piece_count;
    if (!br_kept_flag(a, BR_IS_ID(shape->id)))
        return;
    BR_KEEP(a, shape->id, shape->is_own);
    BR_KEEP_BELOW(a, shape->piece, piece_count);
    uint32_t parts = part_count(a, shape->id);
    if (!br_kept_flag(a, shape->pieces))
        return;
    if (a->is_loading)
        shape->pieces = shape->is_own ? BR_ZEROED(&world->arena, uint32_t, parts) : pieces_in_kit(a, kit, shape->id);
    for (uint32_t i = 0; shape->is_own && i < parts; i++)
        BR_KEEP_BELOW(a, shape->pieces[i], piece_count);
}

bool br_keep_embodied(br_archive *a, brunt_world *world, br_owner owner, brunt_body_id *body, br_shape *shape) {
    keep_shape(a, world, world->actors.at[owner.actor].kit, shape);
    if (!br_keep_own_body(a, body))
        return false;
    br_expect(a, BR_IS_ID(shape->id) && a->physics->body_records.at[body->index].def.shape.index == shape->id.index,
              "shape");
    if (a->is_loading) {
        br_owner *own = br_owner_of(world, body->index);
        own->kind = owner.kind;
        own->actor = owner.actor;
        own->index = owner.index;
        world->stats.engine_bodies++;
    }
    return true;
}

static void keep_kit(br_archive *a, brunt_world *world, br_kit *kit) {
    const brunt_blueprint *blueprint = br_kept_blueprint(a, kit ? kit->blueprint : NULL);
    kit = kit ? kit : br_plan_kit(world, blueprint);
    kit->hulls.count = kit->first_hull[blueprint->piece_count];
    for (uint32_t i = 0; i < kit->hulls.count; i++) {
        brunt_shape_id id = a->is_loading ? (brunt_shape_id){0} : kit->hulls.at[i];
        BR_KEEP(a, id);
        br_expect(a, part_count(a, kit->hulls.at[i] = id) == 1, "shape");
    }
    kit->tile_shapes.count = kit->tile_count;
    for (uint32_t i = 0; a->is_loading && i < kit->tile_count; i++)
        kit->tile_shapes.at[i] = (br_shape){0};
    for (uint32_t i = 0; i <= kit->tile_count; i++) {
        br_shape *shape = i < kit->tile_count ? &kit->tile_shapes.at[i] : &kit->whole;
        keep_shape(a, world, kit, shape);
        br_expect(a, BR_IS_ID(shape->id), "shape");
    }
}

// One that a failure left half made is of no use, and is left out. Returns the others.
static br_indices keep_kits(br_archive *a, brunt_world *world) {
    br_indices whole = {0};
    for (uint32_t i = 0; i < world->kits.count; i++)
        if (BR_IS_ID(world->kits.at[i]->whole.id))
            BR_PUSH(a->arena, whole, i);
    BR_KEEP_COUNT(a, a->arena, whole, sizeof(uint32_t));
    for (uint32_t i = 0; i < whole.count; i++) {
        whole.at[i] = a->is_loading ? i : whole.at[i];
        keep_kit(a, world, a->is_loading ? NULL : world->kits.at[whole.at[i]]);
    }
    return whole;
}

static void keep_puppet(br_archive *a, brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    uint32_t count = actor->def.blueprint->piece_count;
    if (a->is_loading)
        actor->puppet = BR_ZEROED(actor->arena, br_puppet_piece, count);
    for (br_puppet_piece *own = actor->puppet; own < actor->puppet + count; own++) {
        BR_KEEP(a, own->target, own->is_moving);
        br_keep_embodied(a, world, (br_owner){BR_FOREIGN, index}, &own->body, &own->shape);
    }
}

static void keep_tile(br_archive *a, brunt_world *world, br_place place, br_tile *tile) {
    br_keep_embodied(a, world, (br_owner){BR_OWNER_TILE, place.actor, place.index}, &tile->body, &tile->shape);
    br_expect(a, !BR_IS_ID(tile->body) || a->physics->bodies.list.at[tile->body.index].body.kind == BRUNT_BODY_STATIC,
              "tile");
    BR_KEEP(a, tile->is_dirty);
}

static void keep_live(br_archive *a, brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    if (a->is_loading) {
        actor->structure = brunt_structure_create(actor->def.blueprint, &world->arena.allocator, &world->error);
        br_expect_success(a, actor->structure, &world->error);
        br_archive_own(a, &actor->structure->arena);
    }
    br_keep_structure(a, actor->structure);
    for (uint32_t i = 0; i < actor->structure->sections.count; i++) {
        if (a->is_loading)
            BR_PUSH(actor->arena, actor->sections, (br_section_record){BRUNT_NONE});
        BR_KEEP(a, actor->sections.at[i].is_due, actor->sections.at[i].borne, actor->sections.at[i].bearing);
    }
    keep_tile(a, world, (br_place){index, BRUNT_NONE}, &actor->whole);
    if (!br_kept_flag(a, actor->tiles))
        return;
    if (a->is_loading)
        actor->tiles = BR_ZEROED(actor->arena, br_tile, actor->kit->tile_count);
    for (uint32_t i = 0; i < actor->kit->tile_count; i++)
        keep_tile(a, world, (br_place){index, i}, &actor->tiles[i]);
}

static void keep_actor(br_archive *a, brunt_world *world, uint32_t index, br_indices kits) {
    br_actor *actor = &world->actors.at[index];
    brunt_structure_def *def = &actor->def;
    if (!kits.at)
        br_archive_fail(a, "actor");
    uint32_t kit = 0;
    while (!a->is_loading && world->kits.at[kits.at[kit]] != actor->kit)
        kit++;
    BR_KEEP_BELOW(a, kit, kits.count);
    actor->kit = world->kits.at[kits.at[kit]];
    def->blueprint = actor->kit->blueprint;
    BR_KEEP(a, def->pose, def->friction, def->restitution, def->fragility, def->material, def->stress);
    BR_KEEP(a, actor->bounds, actor->has_field_anchors);
    br_expect_success(a, br_check_structure_def(def, &world->error), &world->error);
    if (a->is_loading)
        actor->arena = br_arena_open(&world->arena);
    (br_kept_flag(a, actor->puppet) ? keep_puppet : keep_live)(a, world, index);
}

static void keep_lists(br_archive *a, brunt_world *world) {
    uint32_t count = world->actors.count;
    bool *is_listed = BR_ZEROED(a->arena, bool, count);
    br_keep_indices(a, &world->arena, &world->free_actors, count);
    for (uint32_t i = 0; i < world->free_actors.count; i++) {
        uint32_t index = world->free_actors.at[i];
        br_expect(a, !(world->actors.at[index].generation & 1) && !is_listed[index], "list of free ids");
        is_listed[index] = true;
    }
    if (a->is_loading)
        BR_RESERVE(&world->arena, world->free_actors, count);
    br_keep_indices(a, &world->arena, &world->puppets, count);
    for (uint32_t i = 0; i < world->puppets.count; i++)
        br_expect(a, world->actors.at[world->puppets.at[i]].puppet, "puppet");
}

static void keep_chores(br_archive *a, brunt_world *world) {
    BR_KEEP_COUNT(a, &world->arena, world->dirty_tiles, 2);
    for (uint32_t i = 0; i < world->dirty_tiles.count; i++) {
        br_place *place = &world->dirty_tiles.at[i];
        const br_actor *actor = &world->actors.at[BR_KEEP_BELOW(a, place->actor, world->actors.count)];
        BR_KEEP_BELOW(a, place->index, actor->tiles ? actor->kit->tile_count : 0);
    }
    BR_KEEP_COUNT(a, &world->arena, world->due_sections, 2);
    for (uint32_t i = 0; i < world->due_sections.count; i++) {
        br_place *place = &world->due_sections.at[i];
        const br_actor *actor = &world->actors.at[BR_KEEP_BELOW(a, place->actor, world->actors.count)];
        BR_KEEP_BELOW(a, place->index, actor->sections.count);
    }
}

void br_keep_actors(br_archive *a, brunt_world *world) {
    br_indices kits = keep_kits(a, world);
    BR_KEEP_COUNT(a, &world->arena, world->actors, 1);
    for (uint32_t i = 0; i < world->actors.count; i++) {
        BR_KEEP(a, world->actors.at[i].generation);
        if (world->actors.at[i].generation & 1)
            keep_actor(a, world, i, kits);
    }
    keep_lists(a, world);
    keep_chores(a, world);
}
