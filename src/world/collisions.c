// Turns hard contacts into damage.
//
// The engine has already stopped both sides as if they were unbreakable. Where one gives way, they get back the speed
// that breaking it did not take, which is how a projectile carries on, and how a slab goes on crumbling as it lands.
#include "world/world.h"

#define LEAST_IMPACT 1.0 // m/s

// m/s. With the density and the closing speed, it gives the stress of a blow. It is well below the speed of sound in a
// solid, as things crush before they ring.
#define SHOCK_SPEED 500.0

// Of a collision's energy, what goes into cracks.
#define CRACKING_SHARE 0.3

// In piece sizes. Further off, it is for the stress solver to find the few cracks that a heavy landing makes.
#define WIDEST_CRUSH 2.5

// Of its speed, the most that a section keeps as its near side crumbles.
#define MOST_KEPT 0.8

// Of the closing speed, how fast crumbs squirt out sideways.
#define SPREAD 0.3

// m/s that a blow would give something frozen, from which it wakes. Rubble must not keep itself awake.
#define WAKING_BLOW 1.0
#define FOREIGN_WAKING_BLOW 0.03
#define STRAIGHT_DOWN 0.7 // A cosine.

typedef struct side {
    br_party party;
    br_vec inward;       // Unit length, into it.
    br_vec velocity;     // At the contact, before the step.
    double inverse_mass; // Along the normal, at the contact.
    double reach;        // m, about how far it extends.
    bool is_dynamic, is_frozen;

    // If it gave way.
    uint32_t section, first_new, end_new;
    br_region crush;
    double crumbs; // kg
} side;

typedef struct collision {
    side sides[2];
    br_vec point;
    double speed, mass, energy;
    double cracked; // J
} collision;

static side side_of(const brunt_world *world, const br_touch *touch, int which) {
    side s = {touch->parties[which], br_scale(br_widen(touch->contact->normal), which ? 1 : -1), .reach = INFINITY};
    if (s.party.actor == BRUNT_NONE) {
        const br_slot *slot = &world->physics->bodies.list.at[s.party.body.index];
        s.is_dynamic = slot->body.kind == BRUNT_BODY_DYNAMIC;
        s.velocity = slot->body.kind == BRUNT_BODY_STATIC
                         ? s.velocity
                         : br_widen(world->owners.at[s.party.body.index].before.linear);
        s.inverse_mass = s.is_dynamic ? 1 / slot->body.mass : 0;
        s.reach = br_largest(br_bounds_size(br_bounds_of(slot->bounds))) / 2;
        return s;
    }
    const br_mover *mover = br_mover_of(world, s.party.actor, s.party.piece);
    if (!mover)
        return s;
    br_vec point = br_widen(touch->contact->point),
           lever = br_cross(br_sub(point, br_widen(mover->pose.position)), s.inward);
    s.is_frozen = mover->phase == BR_FROZEN;
    s.is_dynamic = !s.is_frozen;
    s.velocity = br_velocity_at(mover->before, mover->pose.position, point);
    s.inverse_mass = 1 / mover->mass + br_dot(lever, br_spin_from(mover, lever));
    s.reach = mover->radius;
    return s;
}

static collision collision_of(const brunt_world *world, const br_touch *touch) {
    collision c = {
        {side_of(world, touch, 0), side_of(world, touch, 1)}, br_widen(touch->contact->point), touch->contact->speed};
    double inverse_mass = c.sides[0].inverse_mass + c.sides[1].inverse_mass;
    c.mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
    c.energy = c.mass * c.speed * c.speed / 2;
    return c;
}

// Pa, or 0 if the side cannot break, or takes no harm from so little.
static double stress_on(const brunt_world *world, const collision *c, const side *s) {
    if (s->party.actor == BRUNT_NONE)
        return 0;
    const br_actor *actor = &world->actors.at[s->party.actor];
    const brunt_structure *structure = actor->structure;
    double stress = actor->def.fragility * structure->blueprint->model->density * SHOCK_SPEED * c->speed;
    bool can_break = structure->sections.at[structure->members[s->party.piece].section].shown.piece_count > 1;
    return can_break && stress > structure->blueprint->def.strength.tension ? stress : 0;
}

// As far as the energy pays for, and if it nearly does, far enough to let the other side through.
static double crush_radius(const br_actor *actor, const collision *c, const side *s, const side *other) {
    const double half_ball = 2.1, stretch = 2;
    const brunt_blueprint *b = actor->def.blueprint;
    double paid = br_cube_root(CRACKING_SHARE * actor->def.fragility * c->energy / (half_ball * b->crack_energy));
    double piece = br_min(actor->kit->colliders[s->party.piece].radius, 2 * b->piece_size);
    double way_through = other->is_dynamic && other->reach < s->reach / 2 ? other->reach + 2 * piece : 0;
    return br_max(br_min(paid, WIDEST_CRUSH * br_max(b->piece_size, piece)), br_min(way_through, stretch * paid));
}

static br_mover *fragment(const brunt_world *world, const side *s, uint32_t index) {
    const br_actor *actor = &world->actors.at[s->party.actor];
    uint32_t mover = actor->sections.at[index < s->end_new ? index : s->section].mover;
    return mover == BRUNT_NONE ? NULL : &world->movers.at[mover];
}

static double crushed_share(const side *s, const br_mover *mover) {
    return mover->radius < s->crush.radius ? br_region_weight(&s->crush, br_widen(mover->pose.position), mover->radius)
                                           : 0;
}

static void strike(brunt_world *world, collision *c, side *s, const side *other) {
    double stress = stress_on(world, c, s);
    if (stress == 0 || !(c->energy > 0))
        return;
    br_actor *actor = &world->actors.at[s->party.actor];
    const br_mover *mover = br_mover_of(world, s->party.actor, s->party.piece);
    s->section = actor->structure->members[s->party.piece].section;
    s->crush = (br_region){
        BR_BALL, BRUNT_FALLOFF_LINEAR, {br_narrow(c->point), BR_NO_TURN}, .radius = crush_radius(actor, c, s, other)};
    br_strike blow = {br_region_within(s->crush, mover ? br_model_pose(mover) : actor->def.pose), stress, true,
                      s->section};
    const brunt_damage *damage = br_structure_strike(actor->structure, &blow, &world->error);
    br_follow_damage(world, s->party.actor, damage);
    c->cracked += damage->energy;
    s->first_new = damage->first_section;
    s->end_new = damage->first_section + damage->section_count;
    const br_mover *struck = br_mover_of(world, s->party.actor, s->party.piece);
    for (uint32_t i = s->first_new; struck && s->end_new > s->first_new && i <= s->end_new; i++) {
        const br_mover *part = fragment(world, s, i);
        s->crumbs += !part ? 0 : part == struck ? part->mass : crushed_share(s, part) * part->mass;
    }
}

static void set_velocity(brunt_world *world, br_mover *mover, br_vec linear, br_vec spin) {
    br_push_mover(world, mover, br_sub(linear, br_widen(mover->velocity.linear)),
                  br_sub(spin, br_widen(mover->velocity.spin)));
}

// Crumbs go with what struck them. The rest of the section has felt only some of the blow.
static void scatter_fragments(brunt_world *world, const collision *c, const side *s, br_vec striker, double kept) {
    for (uint32_t i = s->first_new; i <= s->end_new; i++) {
        br_mover *mover = fragment(world, s, i);
        if (!mover)
            continue;
        double share = crushed_share(s, mover);
        br_vec linear = br_lerp(br_widen(mover->velocity.linear), br_widen(mover->before.linear), kept);
        br_vec spin = br_lerp(br_widen(mover->velocity.spin), br_widen(mover->before.spin), kept);
        br_vec out = br_across(br_sub(br_widen(mover->pose.position), c->point), s->inward);
        br_random random = br_random_of(world, mover);
        double squirt = share > 0 ? SPREAD * c->speed * br_random_between(&random, 0.3, 1) : 0;
        linear = br_add_scaled(br_lerp(linear, striker, share), br_unit(out), squirt);
        set_velocity(world, mover, linear,
                     br_add_scaled(spin, br_random_in_cube(&random), squirt / (2 * mover->radius)));
        if (share > 0)
            br_let_leave(mover, br_length(br_sub(linear, s->velocity)));
        mover->before = mover->velocity;
    }
}

// Gives a side that held its velocity from before the step, changed by this much.
static void carry_on(brunt_world *world, const side *s, br_vec change) {
    br_mover *mover = s->party.actor == BRUNT_NONE ? NULL : br_mover_of(world, s->party.actor, s->party.piece);
    if (!s->is_dynamic)
        return;
    br_velocity *before = mover ? &mover->before : &world->owners.at[s->party.body.index].before;
    before->linear = br_narrow(br_add(br_widen(before->linear), change));
    if (mover) {
        set_velocity(world, mover, br_widen(before->linear), br_widen(before->spin));
        return;
    }
    brunt_body_state state;
    br_require(world, brunt_physics_get_state(world->physics, s->party.body, &state, &world->error));
    state.velocity = before->linear;
    state.spin = before->spin;
    br_require(world, brunt_physics_set_state(world->physics, s->party.body, &state, &world->error));
}

static void damage_both(brunt_world *world, collision *c) {
    for (int i = 0; i < 2; i++)
        strike(world, c, &c->sides[i], &c->sides[!i]);
    double left = sqrt(br_max(0, 1 - c->cracked / c->energy));
    for (int i = 0; i < 2; i++) {
        const side *s = &c->sides[i], *other = &c->sides[!i];
        if (s->crumbs == 0)
            continue;
        double slowing = other->is_dynamic ? 1 - left / (1 + s->crumbs * other->inverse_mass) : 0;
        br_vec change = br_scale(other->inward, slowing * c->speed);
        scatter_fragments(world, c, s, br_add(other->velocity, change), MOST_KEPT * left);
        if (other->crumbs == 0 && !s->is_dynamic + (other->reach < s->reach))
            carry_on(world, other, change);
    }
}

// What lies on the ground and is struck from above has nowhere to go.
static void wake_frozen(brunt_world *world, const collision *c, const side *s, const side *other) {
    bool is_foreign = other->party.actor == BRUNT_NONE;
    double gained = c->speed * c->mass * s->inverse_mass;
    br_mover *mover = br_mover_of(world, s->party.actor, s->party.piece);
    if (mover->phase != BR_FROZEN || gained < (is_foreign ? FOREIGN_WAKING_BLOW : WAKING_BLOW) ||
        -br_dot(s->inward, world->up) > STRAIGHT_DOWN)
        return;
    br_vec impulse = br_scale(s->inward, c->speed * c->mass);
    br_vec spin = br_spin_from(mover, br_cross(br_sub(c->point, br_widen(mover->pose.position)), impulse));
    if (br_push_mover(world, mover, br_scale(impulse, 1 / mover->mass), spin) && is_foreign)
        carry_on(world, other, br_scale(impulse, -other->inverse_mass));
}

// Of the contacts between two bodies, which lie together, the one that closed fastest.
static uint32_t hardest_of_pair(const brunt_world *world, uint32_t *next) {
    const br_touch *touches = world->touches.at, *first = &touches[*next];
    uint32_t hardest = *next;
    for (; *next < world->touches.count && touches[*next].parties[0].body.index == first->parties[0].body.index &&
           touches[*next].parties[1].body.index == first->parties[1].body.index;
         ++*next)
        hardest = touches[*next].contact->speed > touches[hardest].contact->speed ? *next : hardest;
    return hardest;
}

static void note_collision(brunt_world *world, uint32_t index) {
    collision c = collision_of(world, &world->touches.at[index]);
    for (int i = 0; i < 2; i++) {
        const side *s = &c.sides[i];
        const br_mover *mover =
            s->party.actor == BRUNT_NONE ? NULL : br_mover_of(world, s->party.actor, s->party.piece);
        if (s->party.actor != BRUNT_NONE && c.speed >= LEAST_IMPACT)
            br_emit(world, BRUNT_EVENT_IMPACT, (br_place){s->party.actor, s->party.piece}, c.point, c.energy,
                    mover ? mover->mass : 0);
    }
    bool harms = stress_on(world, &c, &c.sides[0]) + stress_on(world, &c, &c.sides[1]) > 0 && c.energy > 0;
    if (harms || c.sides[0].is_frozen || c.sides[1].is_frozen)
        BR_PUSH(&world->arena, world->ranking, (br_ranked){harms ? -c.energy : 0, index});
}

void br_resolve_collisions(brunt_world *world) {
    world->ranking.count = 0;
    for (uint32_t next = 0; next < world->touches.count;) {
        uint32_t index = hardest_of_pair(world, &next);
        if (world->touches.at[index].contact->speed > FOREIGN_WAKING_BLOW)
            note_collision(world, index);
    }
    br_sort_ranked(&world->arena, world->ranking.at, world->ranking.count);
    for (uint32_t i = 0; i < world->ranking.count; i++) {
        collision c = collision_of(world, &world->touches.at[world->ranking.at[i].item]);
        if (world->ranking.at[i].rank < 0 && i < world->def.budget.collisions && c.energy > 0)
            damage_both(world, &c);
        for (int k = 0; k < 2; k++)
            if (c.sides[k].is_frozen && c.sides[!k].is_dynamic)
                wake_frozen(world, &c, &c.sides[k], &c.sides[!k]);
    }
}
