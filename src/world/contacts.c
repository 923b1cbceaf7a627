// What the engine's other bodies are doing, and what touches what.
#include "world/world.h"

// m. A kinematic body wakes what is frozen this near it.
#define KINEMATIC_MARGIN 0.05

// An iterative solver cannot hold a boulder up on a crumb. The two would sink into each other, and shake for ever.
#define CRUSHING_RATIO 25.0
#define CRUSHING_DEPTH 0.03f // m

// A collision is only known afterwards, and then needs the velocity from before it.
void br_watch_foreign_bodies(brunt_world *world) {
    const br_slots *bodies = &world->physics->bodies;
    for (uint32_t i = 0; i < bodies->list.count; i++) {
        const br_slot *slot = &bodies->list.at[i];
        if (slot->body.kind == BRUNT_BODY_STATIC || !br_slot_in_use(slot) || br_owner_of(world, i)->kind != BR_FOREIGN)
            continue;
        brunt_body_state state;
        br_require(world, brunt_physics_get_state(world->physics, (brunt_body_id){i, slot->generation}, &state,
                                                  &world->error));
        world->owners.at[i].before = (br_velocity){state.velocity, state.spin};
        double speed = br_length(br_widen(state.velocity));
        if (slot->body.kind == BRUNT_BODY_KINEMATIC && speed + br_length(br_widen(state.spin)) > 0)
            br_disturb(world,
                       br_bounds_pad(br_bounds_posed(state.pose, br_bounds_of(slot->bounds)),
                                     KINEMATIC_MARGIN + speed * world->seconds),
                       false);
    }
}

static br_party party_of(brunt_world *world, const brunt_contact *contact, int side) {
    const br_owner *owner = br_owner_of(world, contact->bodies[side].index);
    if (owner->kind == BR_FOREIGN)
        return (br_party){contact->bodies[side], BRUNT_NONE, BRUNT_NONE};
    const br_actor *actor = &world->actors.at[owner->actor];
    const br_shape *shape = owner->kind == BR_OWNER_MOVER ? &world->movers.at[owner->index].shape
                            : owner->index == BRUNT_NONE  ? &actor->whole.shape
                                                          : &actor->tiles[owner->index].shape;
    return (br_party){contact->bodies[side], owner->actor, br_shape_piece(shape, contact->parts[side])};
}

static uint32_t touch_of(const brunt_world *world, brunt_body_id body) {
    const br_owner *owner = &world->owners.at[body.index];
    if (world->physics->bodies.list.at[body.index].body.kind == BRUNT_BODY_STATIC)
        return BR_TOUCHES_STATIC;
    return owner->kind == BR_FOREIGN                         ? BR_TOUCHES_FOREIGN
           : br_is_restless(&world->movers.at[owner->index]) ? BR_TOUCHES_RESTLESS
                                                             : 0;
}

// The engine may find a gap that this step does not close.
static bool is_touching(const brunt_world *world, const brunt_contact *contact) {
    const double slack = 0.005; // m
    return contact->depth + br_max(contact->speed, 0) * world->seconds > -slack;
}

static void note_crushing(brunt_world *world, const brunt_contact *contact) {
    const br_owner *a = &world->owners.at[contact->bodies[0].index], *b = &world->owners.at[contact->bodies[1].index];
    if (a->kind != BR_OWNER_MOVER || b->kind != BR_OWNER_MOVER || contact->depth < CRUSHING_DEPTH)
        return;
    br_mover *first = &world->movers.at[a->index], *second = &world->movers.at[b->index];
    first->is_crushed |= first->phase == BR_RIGID && second->mass > CRUSHING_RATIO * first->mass;
    second->is_crushed |= second->phase == BR_RIGID && first->mass > CRUSHING_RATIO * second->mass;
}

void br_read_contacts(brunt_world *world) {
    uint32_t count = brunt_physics_contact_count(world->physics);
    world->touches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const brunt_contact *contact = brunt_physics_contact(world->physics, i);
        for (int side = 0; side < 2; side++)
            br_owner_of(world, contact->bodies[side].index)->contact_count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const brunt_contact *contact = brunt_physics_contact(world->physics, i);
        br_touch touch = {contact, {party_of(world, contact, 0), party_of(world, contact, 1)}};
        if (!is_touching(world, contact))
            continue;
        for (int side = 0; side < 2; side++) {
            br_owner *owner = &world->owners.at[contact->bodies[side].index];
            owner->touches = (owner->contact_count++ ? owner->touches : 0) | touch_of(world, contact->bodies[!side]);
        }
        note_crushing(world, contact);
        if (touch.parties[0].actor != BRUNT_NONE || touch.parties[1].actor != BRUNT_NONE)
            BR_PUSH(&world->arena, world->touches, touch);
    }
}
