// Chooses which sections get a stress solve in this step, and works out what presses on them.
//
// Engines do not report the forces of contacts. Their sum on a body shows in how its velocity changed, though, and it
// is shared between the contacts in the way that needs the least force.
#include "world/world.h"

// A blow is over in one step only because the bodies are rigid. Real ones crush, and take several times as long.
#define BLOW_SHARE 0.25

// A standing section is solved again when what lies on it grows by this share, plus a share of its own weight.
#define LOAD_GROWTH 1.3
#define NOTICED_WEIGHT 0.05

// A loose one is not solved while its weight times its length, times this, is within its strength.
#define SLENDERNESS 6.0

// s between solves of a loose section that bears its load, since it may have tipped.
#define SOLVE_INTERVAL 0.4

// Of its speed from before a blow, what a section that the blow breaks keeps.
#define KEPT_SPEED 0.5

// What a solve costs, in full-sized ones.
#define LEAST_COST 0.15
#define COST_OF_PIECE (1.0 / 3000)

void br_make_due(brunt_world *world, br_place section) {
    const br_actor *actor = &world->actors.at[section.actor];
    br_section_record *record = &actor->sections.at[section.index];
    if (record->mover != BRUNT_NONE) {
        br_mover *mover = &world->movers.at[record->mover];
        mover->safe_load = 0;
        if (!br_is_vetted(world, mover))
            br_thaw(world, mover);
    } else if (!record->is_due && actor->def.stress) {
        BR_PUSH(&world->arena, world->due_sections, section);
        record->is_due = true;
    }
}

static double softening(double force, double weight) {
    return force > weight ? (weight + BLOW_SHARE * (force - weight)) / force : 1;
}

// The sum of the contact forces on a body.
static br_vec support_of(const brunt_world *world, br_velocity before, brunt_vec3 now, double mass) {
    br_vec change = br_scale(br_sub(br_widen(now), br_widen(before.linear)), 1 / world->seconds);
    return br_scale(br_sub(change, world->gravity), mass);
}

static bool may_fail(const brunt_world *world, const br_mover *mover, double acceleration) {
    const br_actor *actor = &world->actors.at[mover->actor];
    const brunt_blueprint *b = actor->def.blueprint;
    return actor->def.stress && actor->structure->is_damaged && world->def.budget.solves && !mover->is_rubble &&
           SLENDERNESS * b->model->density * acceleration * 2 * mover->radius > b->def.strength.tension &&
           br_section_of(world, mover)->piece_count > 1;
}

bool br_is_vetted(const brunt_world *world, const br_mover *mover) {
    return mover->safe_load > 0 || !may_fail(world, mover, br_length(world->gravity));
}

// What one side of a touch puts on the other, which stands.
static br_vec weight_on(brunt_world *world, const br_party *party) {
    const br_owner *owner = &world->owners.at[party->body.index];
    const br_slot *slot = &world->physics->bodies.list.at[party->body.index];
    brunt_body_state state;
    if (slot->body.kind != BRUNT_BODY_DYNAMIC)
        return br_splat(0);
    br_require(world, brunt_physics_get_state(world->physics, party->body, &state, &world->error));
    br_velocity before = owner->kind == BR_FOREIGN ? owner->before : world->movers.at[owner->index].before;
    br_vec force = support_of(world, before, state.velocity, slot->body.mass);
    return br_scale(force,
                    -softening(br_length(force), slot->body.mass * br_length(world->gravity)) / owner->contact_count);
}

// NULL unless the party stands, and may fail.
static br_section_record *standing_record(const brunt_world *world, const br_party *party) {
    const br_actor *actor = party->actor == BRUNT_NONE ? NULL : &world->actors.at[party->actor];
    if (!actor || !actor->structure->is_damaged || actor->structure->anchored[party->piece])
        return NULL;
    br_section_record *record = &actor->sections.at[actor->structure->members[party->piece].section];
    return record->mover == BRUNT_NONE ? record : NULL;
}

static void notice_new_loads(brunt_world *world) {
    for (uint32_t i = 0; i < 4 * world->touches.count; i++) {
        const br_party *parties = world->touches.at[i / 2 % world->touches.count].parties, *party = &parties[i % 2];
        br_section_record *record = standing_record(world, party);
        if (!record)
            continue;
        record->bearing =
            i < 2 * world->touches.count ? 0 : record->bearing + (float)br_length(weight_on(world, &parties[!(i % 2)]));
        const brunt_structure *s = world->actors.at[party->actor].structure;
        uint32_t section = s->members[party->piece].section;
        double side = s->blueprint->piece_size,
               own = side * side * side * s->blueprint->model->density * s->sections.at[section].shown.piece_count;
        if (record->bearing > LOAD_GROWTH * record->borne + NOTICED_WEIGHT * own * br_length(world->gravity))
            br_make_due(world, (br_place){party->actor, section});
    }
}

static const brunt_damage *solve(brunt_world *world, br_place section, brunt_quat turned) {
    brunt_structure *s = world->actors.at[section.actor].structure;
    uint32_t pieces = s->sections.at[section.index].shown.piece_count;
    const brunt_damage *damage =
        brunt_structure_stress(s, section.index, br_narrow(br_unrotate(turned, world->gravity)), world->loads.at,
                               world->loads.count, &world->error);
    br_follow_damage(world, section.actor, damage);
    world->solve_credit -=
        br_max(LEAST_COST, (double)s->stress_nodes_used / s->blueprint->def.stress_nodes) + COST_OF_PIECE * pieces;
    world->stats.solves++;
    return damage;
}

static void solve_standing(brunt_world *world) {
    br_place section = world->due_sections.at[0];
    for (uint32_t i = 1; i < world->due_sections.count; i++)
        world->due_sections.at[i - 1] = world->due_sections.at[i];
    world->due_sections.count--;
    const br_actor *actor = &world->actors.at[section.actor];
    br_section_record *record = &actor->sections.at[section.index];
    record->is_due = false;
    record->borne = 0;
    if (record->mover != BRUNT_NONE)
        return;
    world->loads.count = 0;
    for (uint32_t i = 0; i < 2 * world->touches.count; i++) {
        const br_touch *touch = &world->touches.at[i / 2];
        if (standing_record(world, &touch->parties[i % 2]) != record)
            continue;
        br_vec force = br_unrotate(actor->def.pose.rotation, weight_on(world, &touch->parties[!(i % 2)]));
        br_vec at = br_untransform(actor->def.pose, br_widen(touch->contact->point));
        BR_PUSH(&world->arena, world->loads,
                (brunt_load){touch->parties[i % 2].piece, br_narrow(at), br_narrow(force)});
        record->borne += (float)br_length(force);
    }
    solve(world, section, actor->def.pose.rotation);
}

// A wide patch, as under a slab that lies flat, bears on every piece along it.
static void list_patch(brunt_world *world, const br_mover *mover, const brunt_contact *contact, uint32_t struck) {
    const br_actor *actor = &world->actors.at[mover->actor];
    br_vec point = br_untransform(br_model_pose(mover), br_widen(contact->point));
    br_vec normal = br_unrotate(mover->pose.rotation, br_widen(contact->normal));
    uint32_t before = world->loads.count;
    for (uint32_t piece = contact->radius > actor->kit->colliders[struck].radius
                              ? br_section_of(world, mover)->first_piece
                              : BRUNT_NONE;
         piece != BRUNT_NONE; piece = actor->structure->members[piece].next) {
        const br_collider *collider = &actor->kit->colliders[piece];
        br_vec offset = br_sub(collider->center, point);
        double height = br_dot(offset, normal);
        br_vec along = br_add_scaled(offset, normal, -height);
        if (fabs(height) < collider->radius && br_length(along) < contact->radius)
            BR_PUSH(&world->arena, world->loads, (brunt_load){piece, br_narrow(br_add(point, along))});
    }
    if (world->loads.count == before)
        BR_PUSH(&world->arena, world->loads, (brunt_load){struck, br_narrow(point)});
}

// Like the bolts of a flange: each takes an equal share of the force, and of the torque by its distance.
static void share_load(brunt_world *world, const br_mover *mover, br_vec force, br_vec torque) {
    brunt_load *loads = world->loads.at;
    uint32_t count = world->loads.count;
    br_vec middle = {0};
    for (uint32_t i = 0; i < count; i++)
        middle = br_add_scaled(middle, br_widen(loads[i].position), 1.0 / count);
    double least = world->actors.at[mover->actor].def.blueprint->piece_size;
    br_tensor moments = br_tensor_scale((br_tensor){1, 1, 1}, least * least / 4);
    for (uint32_t i = 0; i < count; i++)
        moments = br_tensor_add_scaled(moments, br_outer(br_sub(br_widen(loads[i].position), middle)), 1);
    br_vec twist =
        br_solve(br_inertia_of(moments), br_sub(torque, br_cross(br_sub(middle, br_widen(mover->center)), force)));
    for (uint32_t i = 0; i < count; i++)
        loads[i].force =
            br_narrow(br_add_scaled(br_cross(twist, br_sub(br_widen(loads[i].position), middle)), force, 1.0 / count));
}

// m/s² that its contacts give it, softened.
static double load_of(const brunt_world *world, const br_mover *mover) {
    double load = br_length(support_of(world, mover->before, mover->velocity.linear, 1));
    return load * softening(load, br_length(world->gravity));
}

static void keep_some_speed(brunt_world *world, br_mover *mover) {
    br_push_mover(world, mover,
                  br_scale(br_sub(br_widen(mover->before.linear), br_widen(mover->velocity.linear)), KEPT_SPEED),
                  br_scale(br_sub(br_widen(mover->before.spin), br_widen(mover->velocity.spin)), KEPT_SPEED));
}

static void solve_loose(brunt_world *world, uint32_t index) {
    br_mover *mover = &world->movers.at[index];
    world->loads.count = 0;
    for (uint32_t i = 0; i < 2 * world->touches.count; i++) {
        const br_party *party = &world->touches.at[i / 2].parties[i % 2];
        if (party->actor != BRUNT_NONE && br_mover_of(world, party->actor, party->piece) == mover)
            list_patch(world, mover, world->touches.at[i / 2].contact, party->piece);
    }
    brunt_quat turned = mover->pose.rotation;
    br_vec force = br_unrotate(turned, support_of(world, mover->before, mover->velocity.linear, mover->mass));
    br_vec spun = br_unrotate(turned, br_sub(br_widen(mover->velocity.spin), br_widen(mover->before.spin)));
    double load = load_of(world, mover), soft = softening(br_length(force), mover->mass * br_length(world->gravity));
    share_load(world, mover, br_scale(force, soft), br_scale(br_apply(mover->inertia, spun), soft / world->seconds));
    const brunt_damage *damage = solve(world, (br_place){mover->actor, mover->section}, turned);
    mover = &world->movers.at[index];
    mover->solved_step = world->stats.steps;
    mover->safe_load = damage->bond_count ? 0 : (float)(br_max(load, 1e-3) / br_max(damage->overload, 1e-3));
    const br_actor *actor = &world->actors.at[mover->actor];
    for (uint32_t i = 0; damage->bond_count && soft < 1 && i <= damage->section_count; i++)
        keep_some_speed(world, i < damage->section_count
                                   ? &world->movers.at[actor->sections.at[damage->first_section + i].mover]
                                   : mover);
}

// The one whose failure would show the most, or BRUNT_NONE.
static uint32_t most_urgent(const brunt_world *world) {
    uint32_t best = BRUNT_NONE;
    double most = 0;
    for (uint32_t i = 0; i < world->lists[BR_RIGID].count; i++) {
        const br_mover *mover = &world->movers.at[world->lists[BR_RIGID].at[i]];
        if (mover->is_asleep || !world->owners.at[mover->body.index].contact_count)
            continue;
        double load = load_of(world, mover), age = (double)(world->stats.steps - mover->solved_step) * world->seconds;
        double urgency = mover->mass * load * br_min(age, 1);
        if (urgency > most && (load > mover->safe_load || age > SOLVE_INTERVAL) && may_fail(world, mover, load)) {
            best = world->lists[BR_RIGID].at[i];
            most = urgency;
        }
    }
    return best;
}

// What stands and what is loose take turns to go first.
void br_solve_stresses(brunt_world *world) {
    world->solve_credit = br_min(world->solve_credit + world->def.budget.solves, world->def.budget.solves);
    notice_new_loads(world);
    uint32_t standing = world->due_sections.count;
    for (uint32_t turn = world->stats.steps; world->solve_credit > 0; turn++) {
        uint32_t loose = turn % 2 || !standing ? most_urgent(world) : BRUNT_NONE;
        if (loose != BRUNT_NONE)
            solve_loose(world, loose);
        else if (standing--)
            solve_standing(world);
        else
            return;
    }
}
