#include "world/world.h"

#include "base/job.h"

enum { PIECES_IN_TILE = 48 };

// An anchor of this many mean pieces may be all of a building but a bite, which no few hulls could follow.
#define BULKY 8.0

// Hulls that fit exactly would wedge a cracked structure together, and cost a contact on every face.
#define SHRINKING 0.02
#define MOST_SHRINKING 0.01 // m

static bool is_bulky(const brunt_blueprint *b, const brunt_piece *piece) {
    return piece->anchored && (!piece->hull_count || br_cube_root(piece->volume / BULKY) > b->piece_size);
}

// No id if the engine refuses the points.
static brunt_shape_id try_hull(brunt_world *world, const br_collider *collider, const brunt_vec3 *points,
                               uint32_t count) {
    brunt_vec3 placed[BRUNT_MAX_SHAPE_POINTS];
    double scale = 1 - br_min(SHRINKING, MOST_SHRINKING / collider->radius);
    for (uint32_t i = 0; i < count; i++)
        placed[i] = br_narrow(br_add_scaled(collider->center, br_widen(points[i]), scale));
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = BRUNT_SHAPE_HULL;
    def.points = placed;
    def.count = count;
    def.rounding = 0; // The engine would work out a rounded hull afresh for every contact.
    brunt_shape_id id = brunt_physics_add_shape(world->physics, &def, &world->error);
    br_require(world, world->error.code != BRUNT_ERROR_MEMORY);
    return id;
}

static uint32_t hull_count(const br_kit *kit, uint32_t piece) {
    return kit->first_hull[piece + 1] - kit->first_hull[piece];
}

static void add_hulls(brunt_world *world, br_kit *kit, uint32_t index) {
    const br_collider *collider = &kit->colliders[index];
    for (uint32_t i = 0; i < hull_count(kit, index); i++) {
        const br_collider_part *part = &collider->parts[i];
        brunt_shape_id id = try_hull(world, collider, part->points, part->point_count);
        id = BR_IS_ID(id) ? id : try_hull(world, collider, part->box, BR_COUNT_OF(part->box));
        br_require(world, BR_IS_ID(id));
        kit->hulls.at[kit->hulls.count++] = id;
    }
}

// Several pieces are whole together, so that their cut faces cannot be reached.
static br_shape mesh_of(brunt_world *world, const br_kit *kit, const uint32_t *pieces, uint32_t count) {
    BR_ARRAY(brunt_vec3) points = {0};
    br_indices owners = {0};
    for (uint32_t i = 0; i < count; i++) {
        const brunt_piece *piece = &kit->blueprint->pieces[pieces[i]];
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
            if (count > 1 && piece->is_cut[t])
                continue;
            BR_PUSH(&world->arena, owners, pieces[i]);
            for (uint32_t k = 3 * t; k < 3 * t + 3; k++)
                BR_PUSH(&world->arena, points,
                        br_narrow(br_load(brunt_stream_at(piece->mesh.positions, 3, piece->mesh.indices[k]))));
        }
    }
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = BRUNT_SHAPE_MESH;
    def.mesh = &(brunt_mesh){points.count, owners.count, {(const float *)points.at}};
    br_shape shape = {brunt_physics_add_shape(world->physics, &def, &world->error), owners.at, pieces[0], true};
    br_free(&world->arena, points.at);
    br_require(world, BR_IS_ID(shape.id));
    return shape;
}

br_shape br_shape_of(brunt_world *world, const br_kit *kit, const uint32_t *pieces, uint32_t count) {
    if (count == 1 && hull_count(kit, pieces[0]) == 1)
        return (br_shape){kit->hulls.at[kit->first_hull[pieces[0]]], NULL, pieces[0]};
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!hull_count(kit, pieces[i]))
            return mesh_of(world, kit, pieces, count);
        total += hull_count(kit, pieces[i]);
    }
    br_shape shape = {.pieces = BR_NEW(&world->arena, uint32_t, total), .is_own = true};
    BR_RESIZE(&world->arena, world->children, total);
    for (uint32_t i = 0, part = 0; i < count; i++) {
        for (uint32_t k = kit->first_hull[pieces[i]]; k < kit->first_hull[pieces[i] + 1]; k++, part++) {
            world->children.at[part] = (brunt_shape_child){kit->hulls.at[k], {.rotation = BR_NO_TURN}};
            shape.pieces[part] = pieces[i];
        }
    }
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = BRUNT_SHAPE_COMPOUND;
    def.children = world->children.at;
    def.count = total;
    shape.id = brunt_physics_add_shape(world->physics, &def, &world->error);
    br_require(world, BR_IS_ID(shape.id));
    return shape;
}

void br_shape_drop(brunt_world *world, br_shape *shape) {
    if (shape->is_own) {
        brunt_physics_remove_shape(world->physics, shape->id, NULL);
        br_free(&world->arena, shape->pieces);
    }
    *shape = (br_shape){0};
}

static void lay_tiles(brunt_world *world, br_kit *kit) {
    const brunt_blueprint *b = kit->blueprint;
    br_arena *scratch = br_arena_open(&world->arena);
    brunt_box *boxes = BR_NEW(scratch, brunt_box, b->piece_count);
    for (uint32_t i = 0; i < b->piece_count; i++)
        boxes[i] = b->pieces[i].bounds;
    const uint64_t *order = br_morton_order(scratch, boxes, b->piece_count);
    kit->tile_of = BR_NEW(&world->arena, uint32_t, b->piece_count);
    uint32_t tiles = 0, filling = 0;
    for (uint32_t i = 0, placed = 0; i < b->piece_count; i++) {
        uint32_t piece = (uint32_t)order[i];
        filling = hull_count(kit, piece) && placed++ % PIECES_IN_TILE == 0 ? tiles++ : filling;
        kit->tile_of[piece] = hull_count(kit, piece) ? filling : tiles++;
    }
    br_arena_close(scratch);
    kit->tiles = br_group(&world->arena, kit->tile_of, b->piece_count, tiles);
    kit->tile_count = tiles;
}

br_kit *br_plan_kit(brunt_world *world, const brunt_blueprint *blueprint) {
    br_kit *kit = BR_ZEROED(&world->arena, br_kit, 1);
    BR_PUSH(&world->arena, world->kits, kit); // NOLINT(bugprone-sizeof-expression): the items are pointers.
    kit->blueprint = blueprint;
    kit->colliders = BR_NEW(&world->arena, br_collider, blueprint->piece_count);
    kit->first_hull = BR_ZEROED(&world->arena, uint32_t, blueprint->piece_count + 1);
    for (uint32_t i = 0; i < blueprint->piece_count; i++) {
        const brunt_piece *piece = &blueprint->pieces[i];
        kit->colliders[i] = br_collider_make(&world->arena, piece, 1);
        kit->colliders[i].center = br_widen(piece->center);
        kit->first_hull[i + 1] = kit->first_hull[i] + (is_bulky(blueprint, piece) ? 0 : kit->colliders[i].part_count);
    }
    lay_tiles(world, kit);
    BR_RESERVE(&world->arena, kit->hulls, kit->first_hull[blueprint->piece_count]);
    BR_RESERVE(&world->arena, kit->tile_shapes, kit->tile_count);
    return kit;
}

static void check_hulls(brunt_world *world, const brunt_blueprint *b) {
    for (uint32_t i = 0; i < b->piece_count; i++)
        if (b->pieces[i].hull_count)
            return;
    br_fail(&world->arena, BRUNT_ERROR_ARGUMENT,
            "The pieces have no collision hulls. Fracture with hull_points above 0.");
}

br_kit *br_kit_for(brunt_world *world, const brunt_blueprint *blueprint) {
    for (uint32_t i = 0; i < world->kits.count; i++)
        if (world->kits.at[i]->blueprint == blueprint && BR_IS_ID(world->kits.at[i]->whole.id))
            return world->kits.at[i];
    check_hulls(world, blueprint);
    br_kit *kit = br_plan_kit(world, blueprint);
    for (uint32_t i = 0; i < blueprint->piece_count; i++)
        add_hulls(world, kit, i);
    for (uint32_t t = 0; t < kit->tile_count; t++) {
        kit->tile_shapes.at[t] = br_shape_of(world, kit, br_group_items(kit->tiles, t), br_group_size(kit->tiles, t));
        kit->tile_shapes.count++;
    }
    kit->whole = br_shape_of(world, kit, kit->tiles.items, blueprint->piece_count);
    return kit;
}

void br_kit_release(brunt_world *world, br_kit *kit) {
    br_shape_drop(world, &kit->whole);
    for (uint32_t i = 0; i < kit->tile_shapes.count; i++)
        br_shape_drop(world, &kit->tile_shapes.at[i]);
    for (uint32_t i = 0; i < kit->hulls.count; i++)
        brunt_physics_remove_shape(world->physics, kit->hulls.at[i], NULL);
}
