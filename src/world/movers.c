// A loose section's mass, phase and body.
#include "world/world.h"

#define LEAST_MASS 1e-6 // kg

// What the engine and the debris path are sure to take.
#define MOST_SPEED 500.0 // m/s
#define MOST_SPIN 60.0   // rad/s

// m/s². A push that would give less over a step leaves what is frozen alone.
#define WAKING_PUSH 1.5

// Concrete does not roll far.
#define SPIN_DAMPING 0.15f // 1/s

// It could pass through something as thick as itself in a step of a 60th of a second.
#define SWEPT_SPEED 60.0 // radii/s

// It is clear of its hole after this many radii. If that would take longer than this, it is not leaving at all.
#define LEAVING_REACH 2.5
#define LONGEST_LEAVING 0.35 // s

void br_measure_mover(brunt_world *world, br_mover *mover) {
    const br_actor *actor = &world->actors.at[mover->actor];
    br_vec center = {0};
    br_tensor inertia = {0}, moments = {0};
    br_bounds bounds = br_bounds_empty();
    double total = 0;
    BR_EACH_PIECE (index, actor->structure, mover->section) {
        const brunt_piece *piece = &actor->def.blueprint->pieces[index];
        const double *g = actor->kit->colliders[index].gyration;
        double mass = br_max(piece->mass, LEAST_MASS), share = mass / (total + mass);
        br_vec offset = br_sub(br_widen(piece->center), center);
        moments = br_tensor_add_scaled(moments, br_outer(offset), total * share);
        inertia = br_tensor_add_scaled(inertia, (br_tensor){g[0], g[4], g[8], g[1], g[2], g[5]}, mass);
        center = br_add_scaled(center, offset, share);
        bounds = br_bounds_join(bounds, br_bounds_of(piece->bounds));
        total += mass;
    }
    br_vec position = br_carry(mover, br_narrow(center));
    mover->velocity.linear = br_narrow(br_velocity_at(mover->velocity, mover->pose.position, position));
    mover->before.linear = br_narrow(br_velocity_at(mover->before, mover->pose.position, position));
    mover->pose.position = br_narrow(position);
    mover->center = br_narrow(center);
    mover->bounds = br_box_of(bounds);
    mover->inertia = br_tensor_add_scaled(inertia, br_inertia_of(moments), 1);
    mover->mass = total;
    const brunt_section *section = br_section_of(world, mover);
    mover->radius = (float)(section->piece_count == 1 ? actor->kit->colliders[section->first_piece].radius
                                                      : br_length(br_bounds_size(bounds)) / 2);
    mover->is_stale = true;
    mover->safe_load = mover->tumbler.nimbleness = 0;
}

uint32_t br_add_mover(brunt_world *world, br_place section, const br_mover *from) {
    br_mover made = {section.actor,   section.index, BR_PENDING,   .pose = from->pose,
                     from->velocity,  from->before,  from->center, .is_rubble = from->is_rubble,
                     .has_left = true};
    br_measure_mover(world, &made);
    // Removing must not fail, so it finds its room ready.
    BR_RESERVE(&world->arena, world->free_movers, world->movers.count + 1);
    if (!world->free_movers.count) {
        BR_PUSH(&world->arena, world->movers, (br_mover){.phase = BR_UNUSED});
        world->free_movers.at[world->free_movers.count++] = world->movers.count - 1;
    }
    uint32_t index = world->free_movers.at[--world->free_movers.count];
    made.is_queued = world->movers.at[index].is_queued;
    world->movers.at[index] = made;
    world->actors.at[section.actor].sections.at[section.index].mover = index;
    br_enqueue(world, &world->movers.at[index]);
    return index;
}

void br_remove_mover(brunt_world *world, uint32_t index) {
    br_mover *mover = &world->movers.at[index];
    br_disembody(world, mover);
    br_set_phase(world, mover, BR_UNUSED);
    world->actors.at[mover->actor].sections.at[mover->section].mover = BRUNT_NONE;
    world->free_movers.at[world->free_movers.count++] = index;
}

void br_set_phase(brunt_world *world, br_mover *mover, br_phase phase) {
    if (phase == mover->phase)
        return;
    if ((int)phase < BR_LISTED_PHASES)
        BR_RESERVE(&world->arena, world->lists[phase], 1);
    if ((int)mover->phase < BR_LISTED_PHASES) {
        br_indices *list = &world->lists[mover->phase];
        list->at[mover->place] = list->at[--list->count];
        world->movers.at[list->at[mover->place]].place = mover->place;
    }
    if ((int)phase < BR_LISTED_PHASES) {
        mover->place = world->lists[phase].count++;
        world->lists[phase].at[mover->place] = (uint32_t)(mover - world->movers.at);
    }
    mover->phase = phase;
    mover->still.seconds = mover->caught.seconds = 0;
    mover->is_asleep = false;
}

void br_enqueue(brunt_world *world, br_mover *mover) {
    if (!mover->is_queued)
        BR_PUSH(&world->arena, world->queue, (uint32_t)(mover - world->movers.at));
    mover->is_queued = true;
    mover->queued_step = world->stats.steps;
    br_set_phase(world, mover, BR_PENDING);
}

static void reshape(brunt_world *world, br_mover *mover) {
    const br_actor *actor = &world->actors.at[mover->actor];
    br_shape_drop(world, &mover->shape);
    mover->is_stale = false;
    if (actor->structure->sections.count == 1) {
        mover->shape = actor->kit->whole;
        mover->shape.is_own = false;
        return;
    }
    world->pieces.count = 0;
    BR_EACH_PIECE (piece, actor->structure, mover->section) {
        BR_PUSH(&world->arena, world->pieces, piece);
    }
    mover->shape = br_shape_of(world, actor->kit, world->pieces.at, world->pieces.count);
}

static brunt_body_def def_of(const brunt_world *world, const br_mover *mover, brunt_body_kind kind) {
    brunt_body_def def = br_body_def(world, &world->actors.at[mover->actor], kind);
    br_tensor t = mover->inertia;
    const double inertia[9] = {t.xx, t.xy, t.xz, t.xy, t.yy, t.yz, t.xz, t.yz, t.zz};
    for (int i = 0; i < 9; i++)
        def.inertia[i] = (float)inertia[i];
    def.shape = mover->shape.id;
    def.mass = (float)mover->mass;
    def.center = mover->center;
    def.layers = mover->is_rubble || mover->leaving > 0 ? world->def.rubble_layers : def.layers;
    def.mask &= mover->leaving > 0 ? ~world->def.layers : UINT32_MAX;
    def.angular_damping = SPIN_DAMPING;
    def.continuous = br_length(br_widen(mover->velocity.linear)) > SWEPT_SPEED * mover->radius;
    return def;
}

bool br_embody(brunt_world *world, br_mover *mover, brunt_body_kind kind) {
    if (mover->is_stale)
        reshape(world, mover);
    brunt_body_def def = def_of(world, mover, kind);
    brunt_body_state state = {br_model_pose(mover), mover->velocity.linear, mover->velocity.spin,
                              kind == BRUNT_BODY_DYNAMIC};
    mover->is_pushed = false;
    if (BR_IS_ID(mover->body)) {
        br_require(world,
                   brunt_physics_change_body(world->physics, mover->body, &def, &world->error) &&
                       (!state.awake || brunt_physics_set_state(world->physics, mover->body, &state, &world->error)));
        return true;
    }
    world->bodies_made++;
    mover->body =
        br_add_body(world, &def, state, (br_owner){BR_OWNER_MOVER, mover->actor, (uint32_t)(mover - world->movers.at)});
    return BR_IS_ID(mover->body);
}

void br_disembody(brunt_world *world, br_mover *mover) {
    br_remove_body(world, &mover->body);
    br_shape_drop(world, &mover->shape);
    mover->is_stale = true;
}

static brunt_vec3 limited(br_vec v, double most) {
    double length = br_length(v);
    return br_narrow(length > most ? br_scale(v, most / length) : v);
}

bool br_push_mover(brunt_world *world, br_mover *mover, br_vec linear, br_vec spin) {
    double speed = br_length(linear) + br_length(spin) * mover->radius;
    if (!br_is_live(mover) || mover->is_held ||
        !(speed > (mover->phase == BR_FROZEN ? WAKING_PUSH * world->seconds : 0)))
        return false;
    br_thaw(world, mover);
    mover->velocity = (br_velocity){limited(br_add(br_widen(mover->velocity.linear), linear), MOST_SPEED),
                                    limited(br_add(br_widen(mover->velocity.spin), spin), MOST_SPIN)};
    mover->is_pushed = true;
    mover->still.seconds = mover->caught.seconds = 0;
    mover->probe_in = speed > 1 ? 0 : mover->probe_in;
    return true;
}

void br_let_leave(br_mover *mover, double speed) {
    double time = LEAVING_REACH * mover->radius / speed;
    if (mover->phase == BR_PENDING && !BR_IS_ID(mover->body) && time < LONGEST_LEAVING)
        mover->leaving = (float)time;
}

void br_read_bodies(brunt_world *world) {
    const br_indices *rigid = &world->lists[BR_RIGID];
    world->stats.bodies = 0;
    for (uint32_t i = 0; i < rigid->count; i++) {
        br_mover *mover = &world->movers.at[rigid->at[i]];
        brunt_body_state state;
        br_require(world, brunt_physics_get_state(world->physics, mover->body, &state, &world->error));
        mover->pose = (brunt_pose){br_narrow(br_transform(state.pose, br_widen(mover->center))), state.pose.rotation};
        mover->velocity = (br_velocity){state.velocity, state.spin};
        mover->is_asleep = !state.awake;
        world->stats.bodies += state.awake;
    }
}
