// Builds the bodies, and throws each in its turn.
#include "structure/smash/debris.h"

enum { GROUND_LAYER = 1, PIECE_LAYER = 2 };

// Room for contacts: a snug solid has about seven for each piece, and a heap of cards can have more.
enum { CONTACTS_PER_PIECE = 24, SPARE_CONTACTS = 20000 };

#define ROUNDING (2 * BR_STAGE_TOLERANCE)
#define PUSH_OUT 1.5f // m/s
#define RESTITUTION 0.15f

// An iterative solver cannot hold a boulder up on a crumb, so masses stay within this factor of the mean.
#define MASS_SPREAD 6.0

// A piece passes through others for this share of the time that gravity takes to match its speed, up to a limit.
#define LEAVING_SHARE 0.6
#define MAX_LEAVING 0.3 // s

void br_debris_require(br_debris *debris, bool succeeded) {
    if (!succeeded)
        br_fail(debris->arena, debris->error.code, "%s", debris->error.message);
}

static brunt_body_def body_def(const br_debris *debris, uint32_t piece, br_phase phase) {
    const br_collider *collider = &debris->stage->colliders[piece];
    brunt_body_def def = brunt_body_def_default();
    def.kind = phase == BR_LEAVING || phase == BR_LOOSE ? BRUNT_BODY_DYNAMIC : BRUNT_BODY_STATIC;
    def.mass = (float)br_clamp(collider->weight, 1 / MASS_SPREAD, MASS_SPREAD);
    for (int i = 0; i < 9; i++)
        def.inertia[i] = (float)(collider->gyration[i] * def.mass);
    def.layers = PIECE_LAYER;
    def.mask = debris->def->pieces_collide && phase != BR_LEAVING ? GROUND_LAYER | PIECE_LAYER : GROUND_LAYER;
    def.friction = debris->def->friction;
    def.restitution = RESTITUTION;
    def.can_sleep = false; // An engine lets a heap sleep only as a whole; settle.c fixes it piece by piece.
    return def;
}

void br_debris_set_phase(br_debris *debris, uint32_t piece, br_phase phase) {
    br_shard *shard = &debris->shards[piece];
    brunt_body_def def = body_def(debris, piece, phase);
    br_debris_require(debris, brunt_physics_change_body(debris->physics, shard->body, &def, &debris->error));
    shard->phase = phase;
}

// No wider than the throw needs, because contacts with a huge box are imprecise.
static void add_ground(br_debris *debris) {
    debris->ground_reach = BR_STAGE_SIZE * (4 + 3.0 * debris->def->force * debris->def->force);
    float half_width = (float)(debris->ground_reach + 2 * BR_STAGE_SIZE);
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_BOX;
    shape.half_size = (brunt_vec3){half_width, BR_STAGE_SIZE, half_width};
    shape.rounding = 10 * ROUNDING;
    brunt_body_def def = brunt_body_def_default();
    def.kind = BRUNT_BODY_STATIC;
    def.shape = brunt_physics_add_shape(debris->physics, &shape, &debris->error);
    br_debris_require(debris, def.shape.generation);
    def.layers = GROUND_LAYER;
    def.friction = debris->def->friction;
    brunt_body_state state = {.pose = {{0, -shape.half_size.y, 0}, {0, 0, 0, 1}}};
    br_debris_require(debris, brunt_physics_add_body(debris->physics, &def, &state, &debris->error).generation);
}

// No id if the engine refuses the points.
static brunt_shape_id try_hull(br_debris *debris, const brunt_vec3 *points, uint32_t count) {
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_HULL;
    shape.points = points;
    shape.count = count;
    shape.rounding = ROUNDING;
    brunt_shape_id id = brunt_physics_add_shape(debris->physics, &shape, &debris->error);
    br_debris_require(debris, debris->error.code != BRUNT_ERROR_MEMORY);
    return id;
}

static brunt_shape_id add_hulls(br_debris *debris, const br_collider *collider) {
    brunt_shape_child children[BRUNT_MAX_HULLS] = {0};
    for (uint32_t i = 0; i < collider->part_count; i++) {
        const br_collider_part *part = &collider->parts[i];
        children[i] = (brunt_shape_child){try_hull(debris, part->points, part->point_count), {.rotation.w = 1}};
        if (!children[i].shape.generation)
            children[i].shape = try_hull(debris, part->box, BR_COUNT_OF(part->box));
        br_debris_require(debris, children[i].shape.generation);
    }
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_COMPOUND;
    shape.children = children;
    shape.count = collider->part_count;
    return shape.count == 1 ? children[0].shape : brunt_physics_add_shape(debris->physics, &shape, &debris->error);
}

// An anchor may be all of a building but a bite, which no few hulls could follow. It never moves, so it needs none.
static brunt_shape_id add_triangles(br_debris *debris, const brunt_piece *piece) {
    brunt_vec3 *points = BR_NEW(debris->arena, brunt_vec3, piece->mesh.vertex_count);
    for (uint32_t v = 0; v < piece->mesh.vertex_count; v++)
        points[v] =
            br_narrow(br_scale(br_sub(br_load(brunt_stream_at(piece->mesh.positions, 3, v)), br_widen(piece->center)),
                               debris->stage->scale));
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_MESH;
    shape.mesh = &(brunt_mesh){
        piece->mesh.vertex_count, piece->mesh.triangle_count, {&points->x}, .indices = piece->mesh.indices};
    brunt_shape_id id = brunt_physics_add_shape(debris->physics, &shape, &debris->error);
    br_free(debris->arena, points);
    return id;
}

static void add_piece(br_debris *debris, uint32_t piece) {
    const br_collider *collider = &debris->stage->colliders[piece];
    br_shard *shard = &debris->shards[piece];
    shard->phase = collider->anchored ? BR_RESTING : BR_WAITING;
    brunt_body_def def = body_def(debris, piece, shard->phase);
    def.shape = collider->anchored ? add_triangles(debris, brunt_fractured_piece(debris->fractured, piece))
                                   : add_hulls(debris, collider);
    br_debris_require(debris, def.shape.generation);
    shard->state.pose = (brunt_pose){br_narrow(collider->center), {0, 0, 0, 1}};
    shard->previous = shard->anchor = shard->state.pose;
    shard->body = brunt_physics_add_body(debris->physics, &def, &shard->state, &debris->error);
    br_debris_require(debris, shard->body.generation);
    debris->piece_of_body[shard->body.index] = piece;
}

void br_debris_start(br_debris *debris, const brunt_physics_backend *backend) {
    uint32_t count = debris->stage->count;
    double parts = 0;
    for (uint32_t i = 0; i < count; i++)
        parts += debris->stage->colliders[i].part_count;
    // A mesh gives a contact for each patch that is touched, so only convex pairs can be counted.
    double pairs = debris->stage->loose_count < count ? INFINITY
                   : debris->def->pieces_collide      ? 0.5 * parts * (parts + 1)
                                                      : parts;
    brunt_physics_def def = brunt_physics_def_default();
    def.max_bodies = count + 1;
    def.max_contacts = (uint32_t)br_min(br_min(pairs, CONTACTS_PER_PIECE * parts + SPARE_CONTACTS), BRUNT_MAX_CONTACTS);
    def.gravity.y = (float)-BR_STAGE_GRAVITY;
    def.tolerance = (float)BR_STAGE_TOLERANCE;
    def.push_out = PUSH_OUT;
    def.allocator = debris->def->allocator;
    def.tasks = debris->def->tasks;
    debris->physics = brunt_physics_create(backend, &def, &debris->error);
    br_debris_require(debris, debris->physics);
    debris->shards = BR_ZEROED(debris->arena, br_shard, count);
    debris->piece_of_body = BR_NONES(debris->arena, def.max_bodies);
    add_ground(debris);
    for (uint32_t i = 0; i < count; i++)
        add_piece(debris, i);
    if (debris->def->pieces_collide)
        br_debris_find_tangles(debris);
}

static double time_to_leave(const br_launch *launch) {
    return br_min(LEAVING_SHARE * br_length(launch->velocity) / BR_STAGE_GRAVITY, MAX_LEAVING);
}

static void throw_piece(br_debris *debris, uint32_t piece) {
    const brunt_piece *source = brunt_fractured_piece(debris->fractured, piece);
    for (uint32_t i = 0; i < source->bond_count; i++) {
        const uint32_t *ends = brunt_fractured_bond(debris->fractured, source->bonds[i])->pieces;
        uint32_t other = ends[ends[0] == piece];
        debris->events[BRUNT_EVENT_BREAK] +=
            debris->shards[other].phase == BR_WAITING || debris->stage->colliders[other].anchored;
    }
    br_shard *shard = &debris->shards[piece];
    br_debris_set_phase(debris, piece, BR_LEAVING);
    shard->state.velocity = br_narrow(debris->launches[piece].velocity);
    shard->state.spin = br_narrow(debris->launches[piece].spin);
    shard->state.awake = true;
    shard->anchor_step = debris->steps;
    br_debris_require(debris, brunt_physics_set_state(debris->physics, shard->body, &shard->state, &debris->error));
}

void br_debris_step(br_debris *debris) {
    double step_end = (debris->steps + 1) * BR_STAGE_STEP;
    for (uint32_t i = 0; i < debris->stage->count; i++) {
        const br_launch *launch = &debris->launches[i];
        br_shard *shard = &debris->shards[i];
        shard->previous = shard->state.pose;
        if (shard->phase == BR_WAITING && launch->delay < step_end)
            throw_piece(debris, i);
        if (shard->phase == BR_LEAVING && launch->delay + time_to_leave(launch) < step_end)
            br_debris_set_phase(debris, i, BR_LOOSE);
    }
    if (!brunt_physics_step(debris->physics, (float)BR_STAGE_STEP, &debris->error) &&
        debris->error.code == BRUNT_ERROR_PHYSICS)
        br_fail(debris->arena, BRUNT_ERROR_PHYSICS,
                "The physics cannot step so dense a heap. Use fewer pieces, or let them pass through each other. (%s)",
                debris->error.message);
    br_debris_require(debris, debris->error.code == BRUNT_OK);
    debris->steps++;
    br_debris_settle(debris);
    br_debris_untangle(debris);
}
